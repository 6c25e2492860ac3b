//! The learner's code around a fault, as it was written.
//!
//! Most beginners' slips are plain to see in the source and gone after macro expansion, so hints
//! parse the file again and look at that.

use std::ops::Range;
use std::rc::Rc;

use crate::reader::syntax::{Kind, Node, Parser};
use crate::report::Diagnostic;
use crate::report::layout::phrase::cut;
use crate::source::{SourceFile, Span};

/// A source file, parsed as far as it can be.
pub(crate) struct Code {
    file: Rc<SourceFile>,
    /// Holds the top-level forms, so that they too have a parent and siblings.
    root: Node,
}

/// One form of a [`Code`].
#[derive(Clone, Copy)]
pub(crate) struct Form<'code> {
    code: &'code Code,
    node: &'code Node,
}

impl Code {
    pub(crate) fn of(file: &Rc<SourceFile>) -> Self {
        let children = Parser::new(file.text(), 0).map_while(Result::ok).collect();
        let root = Node { kind: Kind::Discard, range: 0..file.text().len(), children };
        Self { file: Rc::clone(file), root }
    }

    /// The forms that hold `range`, innermost first.
    fn around(&self, range: Range<usize>) -> Vec<Form<'_>> {
        let holds = |node: &&Node| node.range.start <= range.start && range.end <= node.range.end;
        let nodes =
            std::iter::successors(Some(&self.root), |node| node.children.iter().find(holds));
        let mut forms: Vec<_> = nodes.skip(1).map(|node| Form { code: self, node }).collect();
        forms.reverse();
        forms
    }

    pub(crate) fn is_of(&self, file: &Rc<SourceFile>) -> bool {
        Rc::ptr_eq(file, &self.file)
    }

    /// A form whose items are the top-level forms.
    pub(crate) fn whole(&self) -> Form<'_> {
        Form { code: self, node: &self.root }
    }

    pub(crate) fn form_at(&self, span: &Span) -> Option<Form<'_>> {
        self.around(span.range()).first().copied().filter(|_| self.is_of(span.file()))
    }
}

impl<'code> Form<'code> {
    pub(crate) fn kind(self) -> Kind {
        self.node.kind
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.node.range.clone()
    }

    pub(crate) fn span(self) -> Span {
        Span::new(&self.code.file, self.range())
    }

    pub(crate) fn line(self) -> usize {
        self.code.file.line_at(self.node.range.start)
    }

    pub(crate) fn text(self) -> &'code str {
        self.node.text(self.code.file.text())
    }

    pub(crate) fn is(self, other: Form<'_>) -> bool {
        std::ptr::eq(self.node, other.node)
    }

    pub(crate) fn holds(self, other: Form<'_>) -> bool {
        self.code.is_of(&other.code.file)
            && self.node.range.start <= other.node.range.start
            && other.node.range.end <= self.node.range.end
    }

    /// Whether its value is plain from its text: a number, a string, a keyword.
    pub(crate) fn is_constant(self) -> bool {
        let literal =
            matches!(self.kind(), Kind::Number | Kind::String | Kind::Keyword | Kind::Character);
        literal || matches!(self.text(), "nil" | "true" | "false")
    }

    /// The forms directly inside, without their metadata.
    pub(crate) fn items(self) -> Vec<Form<'code>> {
        let bare = |mut node: &'code Node| {
            while let (Kind::Meta, Some(target)) = (node.kind, node.forms().next_back()) {
                node = target;
            }
            Form { node, ..self }
        };
        self.node.forms().map(bare).collect()
    }

    pub(crate) fn item(self, index: usize) -> Option<Form<'code>> {
        self.items().get(index).copied()
    }

    pub(crate) fn is_call(self) -> bool {
        self.kind().is_call()
    }

    /// The name that a call starts with, or else "".
    pub(crate) fn head(self) -> &'code str {
        self.node.head(self.code.file.text()).unwrap_or_default()
    }

    /// All the items but the first.
    pub(crate) fn arguments(self) -> Vec<Form<'code>> {
        self.items().into_iter().skip(1).collect()
    }

    /// The forms around this one, innermost first.
    pub(crate) fn ancestors(self) -> Vec<Form<'code>> {
        let around = self.code.around(self.range()).into_iter();
        around.filter(|form| !form.is(self) && form.kind() != Kind::Meta).collect()
    }

    pub(crate) fn parent(self) -> Option<Form<'code>> {
        self.ancestors().first().copied()
    }

    /// The `->` or `->>` that this form is a step of.
    pub(crate) fn thread(self) -> Option<&'code str> {
        let thread = self
            .parent()
            .filter(|parent| parent.head().ends_with("->") || parent.head().ends_with("->>"))?;
        (thread.item(1)?.range().end <= self.range().start).then(|| thread.head())
    }

    pub(crate) fn top_level(self) -> Form<'code> {
        self.ancestors().last().copied().unwrap_or(self)
    }

    /// The sibling that is `steps` after this form, or before it if negative.
    pub(crate) fn sibling(self, steps: isize) -> Option<Form<'code>> {
        let siblings = self.parent().unwrap_or(self.file()).items();
        let index = siblings.iter().position(|sibling| sibling.is(self))?;
        siblings.get(index.checked_add_signed(steps)?).copied()
    }

    /// This form and all the forms within it, in source order.
    pub(crate) fn walk(self) -> impl Iterator<Item = Form<'code>> {
        let mut pending = vec![self.node];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.forms().rev());
            Some(Form { node, ..self })
        })
    }

    /// The first vector directly inside: a function's parameters, or the bindings of a `let`.
    pub(crate) fn vector(self) -> Option<Form<'code>> {
        self.items().into_iter().find(|item| item.kind() == Kind::Vector)
    }

    /// Whether this is one arity of a function, such as `([x] …)`.
    pub(crate) fn is_arity(self) -> bool {
        self.kind() == Kind::List && self.item(0).is_some_and(|first| first.kind() == Kind::Vector)
    }

    /// Whether this is `(fn …)` or `#(…)`.
    pub(crate) fn is_function_literal(self) -> bool {
        self.kind() == Kind::Lambda || self.head() == "fn"
    }

    /// Whether `next` follows with no space between.
    pub(crate) fn touches(self, next: Form<'_>) -> bool {
        self.node.range.end == next.node.range.start
    }

    /// The whole file, as a form whose items are the top-level forms.
    pub(crate) fn file(self) -> Form<'code> {
        self.code.whole()
    }

    /// A message that marks this form.
    pub(crate) fn fault(self, sentence: impl Into<String>, hint: impl Into<String>) -> Diagnostic {
        Diagnostic::new(sentence).mark(self.span(), "").hint(hint)
    }
}

/// On one line, and cut short.
impl std::fmt::Display for Form<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const MOST_LINES: usize = 20;
        let lines = self.text().lines().map(str::trim);
        let text = cut(&lines.take(MOST_LINES).collect::<Vec<_>>().join(" "));
        match self.kind().closer().filter(|_| text.ends_with('…') || self.text().contains(';')) {
            Some(closer) if self.head().is_empty() => {
                write!(out, "{}…{closer}", self.node.opener(self.code.file.text()))
            }
            Some(_) => write!(out, "({} …)", cut(self.head())),
            None => out.write_str(&text),
        }
    }
}

/// Forms with spaces between them.
pub(crate) fn spaced(forms: &[Form<'_>]) -> String {
    const MOST: usize = 10;
    let shown = forms.iter().take(MOST).map(Form::to_string);
    shown.chain((forms.len() > MOST).then(|| "…".to_owned())).collect::<Vec<_>>().join(" ")
}

/// The text of a call.
pub(crate) fn call(head: impl std::fmt::Display, arguments: &[Form<'_>]) -> String {
    if arguments.is_empty() {
        format!("({head})")
    } else {
        format!("({head} {})", spaced(arguments))
    }
}

/// The whole text of a call, to be run.
pub(crate) fn written(head: &str, arguments: &[Form<'_>]) -> String {
    format!("({head}{})", String::from_iter(arguments.iter().flat_map(|it| [" ", it.text()])))
}
