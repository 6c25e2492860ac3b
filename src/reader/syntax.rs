//! The reader's first stage: nests tokens into a tree that keeps everything as it was written.
//!
//! Comments and discarded forms are nodes too, and the text between two nodes is blank, so tools
//! can lay the source out again. Nothing here needs an interpreter, and nothing recurses.

use std::ops::{ControlFlow, Range};

pub(crate) use super::token::Kind;
use super::token::{Token, Tokens};
use crate::source::{SyntaxError, SyntaxErrorKind};

/// No tree is deeper than this. The JVM gives up at a few thousand levels.
pub(crate) const MAX_DEPTH: usize = crate::platform::stack::MAX_NESTING;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Node {
    pub(crate) kind: Kind,
    /// The node's bytes in the text, with its brackets or prefix.
    pub(crate) range: Range<usize>,
    /// All that it holds, comments and discarded forms included.
    pub(crate) children: Vec<Node>,
}

impl Node {
    /// The node as written in `source`, the text that it was parsed from.
    pub(crate) fn text<'text>(&self, source: &'text str) -> &'text str {
        &source[self.range.clone()]
    }

    /// The opening bracket or the prefix, as written: `(`, `#{`, `~@`, `#:name`.
    pub(crate) fn opener<'text>(&self, source: &'text str) -> &'text str {
        Tokens::new(source, self.range.start).next().map_or("", |(_, range)| &source[range])
    }

    /// The name that a call starts with, as written.
    pub(crate) fn head<'text>(&self, source: &'text str) -> Option<&'text str> {
        let first = self.forms().next().filter(|_| self.kind.is_call())?;
        (first.kind == Kind::Symbol).then(|| first.text(source))
    }

    /// False for a comment or a discarded form.
    pub(crate) fn is_form(&self) -> bool {
        !matches!(self.kind, Kind::Comment | Kind::Discard)
    }

    /// The children that are forms.
    pub(crate) fn forms(&self) -> impl DoubleEndedIterator<Item = &Node> + Clone {
        self.children.iter().filter(|child| child.is_form())
    }
}

/// All the top-level nodes of a text.
pub(crate) fn parse(text: &str) -> Result<Vec<Node>, SyntaxError> {
    Parser::new(text, 0).collect()
}

/// Gives one top-level node at a time, and looks no further than its end.
pub(crate) struct Parser<'text> {
    tokens: Tokens<'text>,
    /// The nodes begun and not yet ended, outermost first, each with its count of forms so far.
    /// Until a node ends, its range is that of its opener.
    open: Vec<(Node, usize)>,
}

impl<'text> Parser<'text> {
    pub(crate) fn new(text: &'text str, offset: usize) -> Self {
        Self { tokens: Tokens::new(text, offset), open: Vec::new() }
    }

    pub(crate) fn edn(mut self, edn: bool) -> Self {
        self.tokens.edn = edn;
        self
    }

    /// The end of the last node, or of the token that caused the last error.
    pub(crate) fn offset(&self) -> usize {
        self.tokens.offset
    }

    /// Takes one token, and breaks with what `next` gives once that is known.
    pub(super) fn step(&mut self) -> ControlFlow<Option<Result<Node, SyntaxError>>> {
        let Some((token, range)) = self.tokens.next() else {
            return ControlFlow::Break(self.unfinished().map(Err));
        };
        let finished = match token {
            Token::Leaf(kind) => Ok(Node { kind, range, children: Vec::new() }),
            Token::Open(_) if self.open.len() == MAX_DEPTH => {
                Err(self.error(SyntaxErrorKind::TooDeep, range))
            }
            Token::Open(kind) => {
                self.open.push((Node { kind, range, children: Vec::new() }, 0));
                return ControlFlow::Continue(());
            }
            Token::Close(bracket) => self.close(bracket, range),
            Token::Broken(kind) => Err(self.error(kind, range.start..range.start + 1)),
        };
        match finished.map(|node| self.attach(node)).transpose() {
            None => ControlFlow::Continue(()),
            outcome => ControlFlow::Break(outcome),
        }
    }

    /// The error at the end of the text, if a node is still open.
    fn unfinished(&mut self) -> Option<SyntaxError> {
        let (innermost, _) = self.open.last()?;
        let kind = match innermost.kind.closer() {
            Some(_) => SyntaxErrorKind::UnclosedBracket,
            None => SyntaxErrorKind::UnfinishedPrefix,
        };
        Some(self.error(kind, innermost.range.clone()))
    }

    /// Ends the innermost node at a closing bracket.
    fn close(&mut self, bracket: char, range: Range<usize>) -> Result<Node, SyntaxError> {
        if let Some((node, _)) = self.open.pop_if(|(node, _)| node.kind.closer() == Some(bracket)) {
            return Ok(Node { range: node.range.start..range.end, ..node });
        }
        let kind = match self.open.last() {
            None => SyntaxErrorKind::ExtraBracket,
            Some((node, _)) if node.kind.closer().is_some() => {
                SyntaxErrorKind::WrongBracket { open: node.range.clone() }
            }
            Some((node, _)) => SyntaxErrorKind::BracketAfterPrefix { prefix: node.range.clone() },
        };
        Err(self.error(kind, range))
    }

    /// Hands a node to its parent, and ends each prefix that now has its forms. Gives back a node
    /// that has no parent.
    fn attach(&mut self, mut node: Node) -> Option<Node> {
        while let Some((parent, forms)) = self.open.last_mut() {
            let end = node.range.end;
            *forms += usize::from(node.is_form());
            parent.children.push(node);
            (node, _) =
                self.open.pop_if(|(parent, forms)| parent.kind.operands() == Some(*forms))?;
            node.range.end = end;
        }
        Some(node)
    }

    fn error(&mut self, kind: SyntaxErrorKind, range: Range<usize>) -> SyntaxError {
        let form_start = self.open.first().map_or(range.start, |(node, _)| node.range.start);
        self.open.clear();
        SyntaxError { kind, range, form_start }
    }
}

impl Iterator for Parser<'_> {
    type Item = Result<Node, SyntaxError>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            if let ControlFlow::Break(outcome) = self.step() {
                return outcome;
            }
        }
    }
}
