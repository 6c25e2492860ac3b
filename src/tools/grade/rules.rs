//! The spec's rules on what a submission must define, and what it may not write.

use std::cell::RefCell;
use std::rc::Rc;

use super::assignment::Assignment;
use crate::eval::observer::{Event, EventKind};
use crate::eval::{Interpreter, Meaning, Namespace, Var};
use crate::index::{Code, Form};
use crate::reader::syntax::{Kind, Node, Parser};
use crate::report::counted;
use crate::source::{SourceFile, Span};
use crate::tools::spec::pattern::fits;
use crate::tools::spec::{Forbidden, Required};
use crate::value::{JavaClass, Symbol, Value};

const MAX_BREACHES: usize = 50;

/// What the analyzer has seen the submission use and define.
pub(super) struct Conduct {
    forbidden: Forbidden,
    /// Each use of a built-in var that is forbidden, with the name that the spec has for it.
    uses: Vec<(Span, String)>,
    definitions: Vec<(Span, Rc<Var>)>,
}

impl Conduct {
    pub(super) fn watch(lisp: &Interpreter, forbidden: &Forbidden) -> Rc<RefCell<Conduct>> {
        let conduct =
            Conduct { forbidden: forbidden.clone(), uses: Vec::new(), definitions: Vec::new() };
        let conduct = Rc::new(RefCell::new(conduct));
        let seen = Rc::downgrade(&conduct);
        lisp.observers.borrow_mut().push(Rc::new(move |event| {
            seen.upgrade().inspect(|conduct| conduct.borrow_mut().see(event));
        }));
        conduct
    }

    fn see(&mut self, event: &Event<'_>) {
        let submitted = |span: Option<&Span>| span.filter(|it| !it.is_trusted()).cloned();
        match event.kind {
            EventKind::Use { var, symbol, .. } if var.builtin.get().is_some() => {
                let form = self.forbidden.forms.iter().find(|form| means(form, var));
                self.uses.extend(submitted(symbol.notes().span()).zip(form.cloned()));
            }
            EventKind::Define { var } => {
                self.definitions.extend(submitted(event.span).map(|it| (it, Rc::clone(var))))
            }
            _ => {}
        }
    }

    pub(super) fn has_definitions(&self) -> bool {
        !self.definitions.is_empty()
    }

    /// A line for each thing in the files that is forbidden.
    pub(super) fn breaches(&self, lisp: &Interpreter, files: &[Rc<SourceFile>]) -> Vec<String> {
        let mut uses = self.uses.clone();
        for file in files.iter().filter(|_| !self.forbidden.forms.is_empty()) {
            for top in Parser::new(file.text(), 0).map_while(Result::ok) {
                self.add_unresolved(lisp, file, &top, &mut uses);
            }
        }
        uses.sort_by_cached_key(|(span, _)| (span.file().name().to_owned(), span.range().start));
        let uses = uses
            .iter()
            .map(|(span, form)| format!("{span}: `{form}` may not be used in this assignment."));
        let names = self.definitions.iter().filter_map(|(form, var)| {
            let name = var.name.name();
            let pattern = self.forbidden.names.iter().find(|pattern| fits(pattern, name))?;
            let span = written_name(form, name)?;
            Some(format!("{span}: rename `{name}`: no name of yours may be of the form {pattern}."))
        });
        let mut lines: Vec<_> = uses.chain(names).collect();
        lines.dedup();
        lines.truncate(MAX_BREACHES);
        lines
    }

    /// Adds the uses that no var stands for: special forms, Java's members, and the names in a
    /// macro's template, which the analyzer meets only where the macro is called.
    fn add_unresolved(
        &self,
        lisp: &Interpreter,
        file: &Rc<SourceFile>,
        top: &Node,
        uses: &mut Vec<(Span, String)>,
    ) {
        let (text, mut waiting) = (file.text(), vec![(top, false)]);
        while let Some((node, is_template)) = waiting.pop() {
            let is_data =
                node.kind == Kind::Quote && !is_template || node.head(text) == Some("comment");
            if !node.is_form() || is_data {
                continue;
            }
            let is_template = node.kind == Kind::SyntaxQuote
                || is_template && !matches!(node.kind, Kind::Unquote | Kind::Splice);
            waiting.extend(node.forms().map(|part| (part, is_template)));
            let symbol = if is_template {
                Some(node)
            } else {
                node.forms().next().filter(|_| node.kind.is_call())
            };
            let Some(symbol) = symbol.filter(|it| it.kind == Kind::Symbol) else { continue };
            let written = Symbol::parse(symbol.text(text));
            let is_own = self.definitions.iter().any(|(_, var)| var.name.name() == written.name());
            let is_member = written.name().starts_with('.')
                || written.name().ends_with('.')
                || written.namespace().is_some_and(|it| lisp.find_class(&lisp.core, it).is_some());
            let is_special = crate::index::shapes::SPECIAL_FORMS.contains(&symbol.text(text));
            if is_special || is_member || is_template && !is_own {
                let form = self
                    .forbidden
                    .forms
                    .iter()
                    .find(|it| *it == symbol.text(text) || *it == written.name());
                uses.extend(form.map(|form| (Span::new(file, symbol.range.clone()), form.clone())));
            }
        }
    }
}

/// Whether a spec means the var by this name. It may have the end of a namespace's name in front.
fn means(name: &str, var: &Var) -> bool {
    let name = Symbol::parse(name);
    let last = var.namespace().rsplit('.').next().unwrap_or_default();
    name.name() == var.name.name()
        && name.namespace().is_none_or(|it| it == var.namespace() || last.starts_with(it))
}

/// Where the name stands in the form that defines it, unless a macro made it up.
fn written_name(form: &Span, name: &str) -> Option<Span> {
    let code = Code::of(form.file());
    code.form_at(form)?.walk().find(|part| part.text() == name).map(Form::span)
}

/// The submission's var of a required name, in a namespace where the tests look for it.
pub(crate) fn required_var(homes: &[Rc<Namespace>], name: &Symbol) -> Option<Rc<Var>> {
    let homes = homes.iter().filter(|home| name.namespace().is_none_or(|it| it == home.name));
    let mut vars = homes.filter_map(|home| match home.get(name.name())? {
        Meaning::Var(var) if var.builtin.get().is_none() => Some(var),
        _ => None,
    });
    vars.next()
}

/// The namespaces in which the tests look for the submission's names.
pub(crate) fn homes(lisp: &Interpreter, assignment: &Assignment) -> Vec<Rc<Namespace>> {
    let names = assignment.wanted.namespaces.iter().map(String::as_str).chain(["user"]);
    names.filter_map(|name| lisp.find_namespace(name)).collect()
}

/// A line for each required name that is missing, or that takes the wrong number of arguments.
pub(super) fn shortfalls(lisp: &Interpreter, assignment: &Assignment) -> Vec<String> {
    let homes = homes(lisp, assignment);
    let shortfall = |Required { name, arities }: &Required| {
        let symbol = Symbol::parse(name);
        let var = required_var(&homes, &symbol);
        let value =
            var.and_then(|var| Some((var.if_loaded()?, if var.is_macro.get() { 2 } else { 0 })));
        let Some((value, hidden)) = value else {
            let own: Vec<_> = homes.iter().flat_map(|home| home.own_vars()).collect();
            let near = own.iter().map(|var| var.name.name());
            let near =
                near.filter(|own| *own != symbol.name() && own.eq_ignore_ascii_case(symbol.name()));
            let note =
                near.min().map(|near| format!(" There is a `{near}`, but letter case matters."));
            let places = match (symbol.namespace(), &assignment.wanted.namespaces[..]) {
                (Some(_), _) => String::new(),
                (None, []) => " in the namespace `user`".into(),
                (None, wanted) => format!(" in `{}`", wanted.join("` or `")),
            };
            return Some(format!("`{name}` is not defined{places}.{}", note.unwrap_or_default()));
        };
        let arity = arities.iter().find(|&&arity| !takes(&value, arity + hidden))?;
        Some(format!("`{name}` must be a function of {}.", counted(*arity, "argument")))
    };
    assignment.spec.required.iter().filter_map(shortfall).collect()
}

fn takes(function: &Value, count: usize) -> bool {
    let Value::Closure(closure) = function else { return function.is_instance(JavaClass::IFn) };
    closure.accepts(count)
}
