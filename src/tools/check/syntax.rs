//! The file as it is written, with what the analyzer found each name to mean.

use rustc_hash::FxHashMap;

use crate::reader::syntax::{Kind, Node, Parser};
use crate::source::{SourceFile, Span};
use crate::tools::survey::{Definition, Facts, key};
use std::rc::Rc;

pub(super) struct Syntax<'a> {
    file: &'a Rc<SourceFile>,
    entries: Vec<Entry>,
    /// By the offset of the name.
    meanings: FxHashMap<usize, Meaning<'a>>,
    /// The entry of the outermost form at each offset.
    starts: FxHashMap<usize, usize>,
    /// For the offset of a local's binding, those of its uses.
    reads: FxHashMap<usize, Vec<usize>>,
}

struct Entry {
    kind: Kind,
    range: std::ops::Range<usize>,
    parent: Option<usize>,
    /// Its place among its parent's items.
    position: usize,
    items: Vec<usize>,
}

#[derive(Clone, Copy)]
pub(super) enum Meaning<'a> {
    /// A function or macro of `clojure.core`.
    Core(&'a str),
    /// A function of `clojure.string`.
    Text,
    /// A var that is defined once, and cannot be rebound.
    Own(&'a Definition),
    /// A macro that is not built in.
    Macro,
    /// The offset of its binding.
    Local(usize),
    Other,
}

#[derive(Clone, Copy)]
pub(super) struct Form<'a> {
    syntax: &'a Syntax<'a>,
    index: usize,
}

impl<'a> Syntax<'a> {
    pub(super) fn new(file: &'a Rc<SourceFile>, facts: &'a Facts) -> Self {
        let is_here = |span: &Span| Rc::ptr_eq(span.file(), file);
        let mut only = FxHashMap::default();
        for definition in &facts.definitions {
            only.entry(key(&definition.var))
                .and_modify(|it| *it = None)
                .or_insert(Some(definition));
        }
        let (mut meanings, mut reads) = (FxHashMap::default(), FxHashMap::<_, Vec<_>>::default());
        for usage in facts.uses.iter().filter(|it| it.is_written && is_here(&it.span)) {
            let meaning = match only.get(&key(&usage.var)) {
                _ if usage.var.is_dynamic.get() => Meaning::Other,
                _ if usage.var.is_macro.get() && usage.var.builtin.get().is_none() => {
                    Meaning::Macro
                }
                Some(Some(definition)) if is_here(&definition.span) => Meaning::Own(definition),
                None if usage.var.namespace() == "clojure.core" => {
                    Meaning::Core(usage.var.name.name())
                }
                None if usage.var.namespace() == "clojure.string" => Meaning::Text,
                _ => Meaning::Other,
            };
            meanings.insert(usage.span.range().start, meaning);
        }
        for (read, binding) in facts.reads.iter().filter(|(a, b)| is_here(a) && is_here(b)) {
            meanings.insert(read.range().start, Meaning::Local(binding.range().start));
            reads.entry(binding.range().start).or_default().push(read.range().start);
        }
        let mut syntax =
            Syntax { file, entries: Vec::new(), meanings, starts: FxHashMap::default(), reads };
        Parser::new(file.text(), 0).map_while(Result::ok).for_each(|node| syntax.add(&node));
        syntax
    }

    fn add(&mut self, top: &Node) {
        let mut waiting = vec![(top, None::<usize>)];
        while let Some((mut node, parent)) = waiting.pop() {
            while let (Kind::Meta, Some(target)) = (node.kind, node.forms().next_back()) {
                node = target;
            }
            let index = self.entries.len();
            let position = parent.map_or(0, |parent| self.entries[parent].items.len());
            parent.inspect(|&parent| self.entries[parent].items.push(index));
            self.starts.entry(node.range.start).or_insert(index);
            let (kind, range) = (node.kind, node.range.clone());
            self.entries.push(Entry { kind, range, parent, position, items: Vec::new() });
            let head = node.forms().next().and_then(|it| self.meanings.get(&it.range.start));
            let is_macro_call = kind.is_call() && matches!(head, Some(Meaning::Macro));
            if !is_macro_call && !matches!(kind, Kind::Quote | Kind::SyntaxQuote | Kind::Discard) {
                waiting.extend(node.forms().rev().map(|item| (item, Some(index))));
            }
        }
    }

    /// Every form that is not quoted, or given to a macro that may make anything of it.
    pub(super) fn forms(&'a self) -> impl Iterator<Item = Form<'a>> {
        (0..self.entries.len()).map(|index| Form { syntax: self, index })
    }
}

impl<'a> Form<'a> {
    fn entry(self) -> &'a Entry {
        &self.syntax.entries[self.index]
    }

    fn at(self, offset: usize) -> Option<Form<'a>> {
        Some(Form { index: *self.syntax.starts.get(&offset)?, ..self })
    }

    pub(super) fn kind(self) -> Kind {
        self.entry().kind
    }

    pub(super) fn text(self) -> &'a str {
        &self.syntax.file.text()[self.entry().range.clone()]
    }

    pub(super) fn span(self) -> Span {
        Span::new(self.syntax.file, self.entry().range.clone())
    }

    pub(super) fn position(self) -> usize {
        self.entry().position
    }

    pub(super) fn parent(self) -> Option<Form<'a>> {
        Some(Form { index: self.entry().parent?, ..self })
    }

    pub(super) fn ancestors(self) -> impl Iterator<Item = Form<'a>> {
        std::iter::successors(self.parent(), |it| it.parent())
    }

    pub(super) fn items(
        self,
    ) -> impl DoubleEndedIterator<Item = Form<'a>> + ExactSizeIterator + Clone {
        self.entry().items.iter().map(move |&index| Form { index, ..self })
    }

    pub(super) fn item(self, position: usize) -> Option<Form<'a>> {
        Some(Form { index: *self.entry().items.get(position)?, ..self })
    }

    pub(super) fn is_last(self) -> bool {
        self.parent().is_some_and(|parent| parent.items().len() == self.position() + 1)
    }

    /// This form and all those within it.
    pub(super) fn walk(self) -> impl Iterator<Item = Form<'a>> {
        let (entries, end) = (&self.syntax.entries, self.entry().range.end);
        let within =
            (self.index..entries.len()).take_while(move |&it| entries[it].range.start < end);
        within.map(move |index| Form { index, ..self })
    }

    /// Absent unless this is a name that the analyzer took for code.
    pub(super) fn meaning(self) -> Option<Meaning<'a>> {
        let meaning = self.syntax.meanings.get(&self.entry().range.start).copied();
        meaning.filter(|_| self.kind() == Kind::Symbol)
    }

    /// The name in `clojure.core`, or the special form, that this calls with just the arguments that
    /// are written. Otherwise "".
    pub(super) fn calls(self) -> &'a str {
        let Some(head) = self.item(0).filter(|_| self.kind().is_call()) else { return "" };
        match (head.meaning(), head.text()) {
            _ if self.is_step() => "",
            (Some(Meaning::Core(name)), _)
            | (None, name @ ("if" | "do" | "try" | "recur" | "def")) => name,
            _ => "",
        }
    }

    /// Whether a macro such as `->` gives it another argument.
    pub(super) fn is_step(self) -> bool {
        let head = self.parent().filter(|it| it.kind().is_call()).and_then(|it| it.item(0));
        match head.and_then(Form::meaning) {
            Some(Meaning::Core(name)) => {
                self.position() > 1 && (name.contains("->") && name != "as->" || name == "doto")
            }
            _ => false,
        }
    }

    /// Where the local that this reads is bound.
    pub(super) fn binding(self) -> Option<Form<'a>> {
        let Meaning::Local(offset) = self.meaning()? else { return None };
        self.at(offset)
    }

    /// The uses of the local that this binds.
    pub(super) fn reads(self) -> impl Iterator<Item = Form<'a>> {
        let offsets = self.syntax.reads.get(&self.entry().range.start);
        offsets.into_iter().flatten().filter_map(move |&offset| self.at(offset))
    }

    /// The form that defines the var that this names.
    pub(super) fn definition(self) -> Option<Form<'a>> {
        let Meaning::Own(definition) = self.meaning()? else { return None };
        self.at(definition.span.range().start)
    }
}

/// On one line, and cut short.
impl std::fmt::Display for Form<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        const MAX_LENGTH: usize = 50;
        match (self.item(0), self.kind().closer()) {
            _ if self.text().len() <= MAX_LENGTH && !self.text().contains('\n') => {
                out.write_str(self.text())
            }
            (Some(head), Some(')')) if head.text().len() <= MAX_LENGTH => {
                write!(out, "({} …)", head.text())
            }
            _ => out.write_str("…"),
        }
    }
}
