//! The learner's code around a fault, as it was written.
//!
//! Most beginners' slips are plain to see in the source and gone after macro expansion, so hints
//! parse the file again and look at that.

use std::ops::Range;
use std::rc::Rc;

use super::phrase::cut;
use crate::reader::syntax::{Kind, Node, Parser};
use crate::source::{SourceFile, Span};

/// A source file, parsed as far as it can be.
pub(super) struct Code {
    file: Rc<SourceFile>,
    /// Holds the top-level forms, so that they too have a parent and siblings.
    root: Node,
}

/// One form of a [`Code`].
#[derive(Clone, Copy)]
pub(super) struct Form<'code> {
    code: &'code Code,
    node: &'code Node,
}

impl Code {
    pub(super) fn of(file: &Rc<SourceFile>) -> Self {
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

    pub(super) fn form_at(&self, span: &Span) -> Option<Form<'_>> {
        let in_this_file = Rc::ptr_eq(span.file(), &self.file);
        self.around(span.range()).first().copied().filter(|_| in_this_file)
    }

    fn root(&self) -> Form<'_> {
        Form { code: self, node: &self.root }
    }
}

impl<'code> Form<'code> {
    pub(super) fn kind(self) -> Kind {
        self.node.kind
    }

    pub(super) fn range(self) -> Range<usize> {
        self.node.range.clone()
    }

    pub(super) fn span(self) -> Span {
        Span::new(&self.code.file, self.range())
    }

    pub(super) fn line(self) -> usize {
        self.code.file.line_at(self.node.range.start)
    }

    pub(super) fn text(self) -> &'code str {
        self.node.text(self.code.file.text())
    }

    pub(super) fn is(self, other: Form<'_>) -> bool {
        std::ptr::eq(self.node, other.node)
    }

    pub(super) fn holds(self, other: Form<'_>) -> bool {
        self.node.range.start <= other.node.range.start
            && other.node.range.end <= self.node.range.end
    }

    /// Whether its value is plain from its text: a number, a string, a keyword.
    pub(super) fn is_constant(self) -> bool {
        let literal =
            matches!(self.kind(), Kind::Number | Kind::String | Kind::Keyword | Kind::Character);
        literal || matches!(self.text(), "nil" | "true" | "false")
    }

    /// The forms directly inside, without their metadata.
    pub(super) fn items(self) -> Vec<Form<'code>> {
        let bare = |mut node: &'code Node| {
            while let (Kind::Meta, Some(target)) = (node.kind, node.forms().next_back()) {
                node = target;
            }
            Form { node, ..self }
        };
        self.node.forms().map(bare).collect()
    }

    pub(super) fn item(self, index: usize) -> Option<Form<'code>> {
        self.items().get(index).copied()
    }

    pub(super) fn is_call(self) -> bool {
        self.kind().is_call()
    }

    /// The name that a call starts with, or else "".
    pub(super) fn head(self) -> &'code str {
        self.node.head(self.code.file.text()).unwrap_or_default()
    }

    /// All the items but the first.
    pub(super) fn arguments(self) -> Vec<Form<'code>> {
        self.items().into_iter().skip(1).collect()
    }

    /// The forms around this one, innermost first.
    pub(super) fn ancestors(self) -> Vec<Form<'code>> {
        let around = self.code.around(self.range()).into_iter();
        around.filter(|form| !form.is(self) && form.kind() != Kind::Meta).collect()
    }

    pub(super) fn parent(self) -> Option<Form<'code>> {
        self.ancestors().first().copied()
    }

    /// The `->` or `->>` that this form is a step of.
    pub(super) fn thread(self) -> Option<&'code str> {
        let thread = self
            .parent()
            .filter(|parent| parent.head().ends_with("->") || parent.head().ends_with("->>"))?;
        (thread.item(1)?.range().end <= self.range().start).then(|| thread.head())
    }

    pub(super) fn top_level(self) -> Form<'code> {
        self.ancestors().last().copied().unwrap_or(self)
    }

    /// The sibling that is `steps` after this form, or before it if negative.
    pub(super) fn sibling(self, steps: isize) -> Option<Form<'code>> {
        let siblings = self.parent().unwrap_or(self.code.root()).items();
        let index = siblings.iter().position(|sibling| sibling.is(self))?;
        siblings.get(index.checked_add_signed(steps)?).copied()
    }

    /// This form and all the forms within it, in source order.
    pub(super) fn walk(self) -> impl Iterator<Item = Form<'code>> {
        let mut pending = vec![self.node];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.forms().rev());
            Some(Form { node, ..self })
        })
    }

    /// The forms of this file that define something, each with the name that it defines.
    pub(super) fn definitions(self) -> impl Iterator<Item = (Form<'code>, Form<'code>)> {
        let definitions = self.code.root().walk().filter(|form| form.head().starts_with("def"));
        definitions.filter_map(|form| {
            Some((form, form.item(1).filter(|name| name.kind() == Kind::Symbol)?))
        })
    }

    /// The name in the last `ns` form above this one.
    pub(super) fn declared_namespace(self) -> Option<&'code str> {
        let is_declaration =
            |form: &Form<'_>| form.head() == "ns" && form.range().start < self.range().start;
        Some(self.code.root().items().into_iter().rfind(is_declaration)?.item(1)?.text())
    }

    /// The form of this file that defines `name`.
    pub(super) fn definition_of(self, name: &str) -> Option<Form<'code>> {
        self.definitions().find(|(_, defined)| defined.text() == name).map(|(form, _)| form)
    }

    /// The locals that this form binds, each with the form that a `let` gives it.
    pub(super) fn locals(self) -> Vec<(Form<'code>, Option<Form<'code>>)> {
        let vector =
            |form: Form<'code>| form.items().into_iter().find(|item| item.kind() == Kind::Vector);
        let patterns: Vec<_> = match self.head() {
            "fn" | "defn" | "defn-" | "defmacro" | "defmethod" => match vector(self) {
                Some(parameters) => vec![(parameters, None)],
                None => self
                    .items()
                    .into_iter()
                    .filter_map(|arity| Some((vector(arity)?, None)))
                    .collect(),
            },
            head if BINDERS.contains(&head) => {
                let bindings = vector(self).map(Form::items).unwrap_or_default();
                let given = |pair: &[Form<'code>]| pair.get(1).copied().filter(|_| head == "let");
                bindings.chunks(2).map(|pair| (pair[0], given(pair))).collect()
            }
            _ => Vec::new(),
        };
        let names = patterns.into_iter().flat_map(|(pattern, value)| {
            let names = pattern.walk().filter(|part| part.kind() == Kind::Symbol);
            names.map(move |name| (name, value.filter(|_| name.is(pattern))))
        });
        names.collect()
    }

    /// Where this symbol is bound as a local, and the form that a `let` gives it.
    pub(super) fn binding(self) -> Option<(Form<'code>, Option<Form<'code>>)> {
        let binds = |(name, value): &(Form<'_>, Option<Form<'_>>)| {
            name.text() == self.text() && value.unwrap_or(*name).range().end <= self.range().start
        };
        self.ancestors().into_iter().find_map(|form| form.locals().into_iter().rfind(binds))
    }
}

/// The forms that start with a vector of names and values.
pub(super) const BINDERS: [&str; 11] = [
    "let",
    "loop",
    "for",
    "doseq",
    "dotimes",
    "if-let",
    "when-let",
    "if-some",
    "when-some",
    "binding",
    "with-open",
];

/// On one line, and cut short.
impl std::fmt::Display for Form<'_> {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut lines = self.text().lines().map(str::trim);
        let text = cut(&lines.by_ref().take(20).collect::<Vec<_>>().join(" "));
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
pub(super) fn spaced(forms: &[Form<'_>]) -> String {
    const MOST: usize = 10;
    let shown = forms.iter().take(MOST).map(Form::to_string);
    shown.chain((forms.len() > MOST).then(|| "…".to_owned())).collect::<Vec<_>>().join(" ")
}

/// The text of a call.
pub(super) fn call(head: impl std::fmt::Display, arguments: &[Form<'_>]) -> String {
    if arguments.is_empty() {
        format!("({head})")
    } else {
        format!("({head} {})", spaced(arguments))
    }
}
