//! Makes a site of each written form, when code is compiled for watching. A first reading can skip this.

use std::rc::Rc;

use super::{Analyzer, Context};
use crate::eval::Meaning;
use crate::eval::tree::{Kind, Node};
use crate::eval::watch::{Local, Role, Site};
use crate::index::shapes::SPECIAL_FORMS;
use crate::source::Span;
use crate::value::{Result, Symbol, Value};

#[derive(Default)]
pub(super) struct Sites {
    /// Those being analysed, outermost first.
    open: Vec<Open>,
    /// Each read of a local so far: the name where it is read, and where it is bound.
    pub(super) reads: Vec<(Symbol, Symbol)>,
}

struct Open {
    span: Span,
    role: Role,
    head: Option<Span>,
    function_depth: usize,
    parts: usize,
}

impl Analyzer<'_> {
    pub(super) fn analyze_watched(&mut self, form: &Value, context: Context<'_>) -> Result<Node> {
        let Some(open) = self.open_site(form)? else { return self.analyze_form(form, context) };
        let around = self.sites.open.last();
        let is_body = around.map_or(0, |it| it.function_depth) < open.function_depth;
        let around = around.map(|it| (it.span.clone(), it.role.clone()));
        let first_read = self.sites.reads.len();
        self.sites.open.push(open);
        let node = self.analyze_form(form, context);
        let Open { span, role, parts, .. } = self.sites.open.remove(self.sites.open.len() - 1);
        let node = node?;
        if let Some(outer) = self.sites.open.last_mut().filter(|_| !matches!(role, Role::Local)) {
            outer.parts += 1;
        }
        let (locals, mut nodes) = self.outer_locals(first_read)?;
        let site = Site {
            form: form.clone(),
            span,
            role,
            locals,
            parts,
            around,
            is_body,
            is_tail: context.is_tail,
        };
        let known = node.known;
        nodes.push(node);
        Ok(Node {
            known,
            ..self.node(Kind::Watched(Rc::clone(&self.lisp.watch), site.into(), nodes))
        })
    }

    fn open_site(&self, form: &Value) -> Result<Option<Open>> {
        let (outer, function_depth) = (self.sites.open.last(), self.scope.function_depth());
        let head = if form.is_seq() { form.first()? } else { Value::Nil };
        // `->` makes a call of a bare name.
        let is_near = |span: &&Span| outer.is_some_and(|outer| outer.span.holds(span));
        let Some(span) = form.span().or(head.span().filter(is_near)) else { return Ok(None) };
        // The calls that take a value apart have the place of their pattern.
        if form.is_seq() && form.span().is_some_and(|it| it.text().starts_with(['[', '{'])) {
            return Ok(None);
        }
        let role = match form {
            Value::Symbol(name) if self.scope.has(name) => Role::Local,
            Value::Symbol(_) if outer.is_some_and(|it| it.head.as_ref() == Some(span)) => {
                return Ok(None);
            }
            Value::Symbol(_) => Role::Global,
            _ if form.is_seq() && !head.is_nil() => self.role_of(&head),
            _ => Role::Collection,
        };
        // A macro's expansion takes the place of its call.
        if outer.is_some_and(|it| it.span == *span && it.function_depth == function_depth) {
            return Ok(None);
        }
        Ok(Some(Open {
            span: span.clone(),
            role,
            head: head.span().cloned(),
            function_depth,
            parts: 0,
        }))
    }

    fn role_of(&self, head: &Value) -> Role {
        let Some(name) = head.as_symbol() else { return Role::Call(None) };
        match self.resolve(name) {
            _ if SPECIAL_FORMS.iter().any(|it| head.is_symbol(it)) => {
                Role::Syntax(name.name().into())
            }
            _ if self.scope.has(name) => Role::Call(None),
            Ok(Meaning::Var(var) | Meaning::Offered(var)) => match var.builtin.get() {
                _ if !var.is_macro.get() => Role::Call(Some(var)),
                Some(_) => Role::Syntax(var.name.name().into()),
                None => Role::OwnMacro,
            },
            _ => Role::Call(None),
        }
    }

    /// The locals that were read from `first_read` on and are still in scope, and code to read them.
    fn outer_locals(&mut self, first_read: usize) -> Result<(Vec<Local>, Vec<Node>)> {
        let (mut locals, mut reads) = (Vec::<Local>::new(), self.sites.reads.split_off(first_read));
        reads.retain(|(_, bound)| self.scope.still_means(bound));
        for (read, bound) in &reads {
            let index = locals.iter().position(|it| it.name == *bound).unwrap_or_else(|| {
                locals.push(Local { name: bound.clone(), reads: Vec::new() });
                locals.len() - 1
            });
            locals[index].reads.extend(read.notes().span().cloned());
        }
        let nodes = locals.iter().map(|it| self.symbol(&it.name)).collect::<Result<_>>()?;
        self.sites.reads.truncate(first_read);
        self.sites.reads.extend(reads);
        Ok((locals, nodes))
    }
}
