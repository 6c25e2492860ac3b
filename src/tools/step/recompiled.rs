//! Compiles the learner's functions again, for watching. The REPL's are compiled for speed.

use std::rc::Rc;

use crate::eval::{Interpreter, Namespace, Var};
use crate::library::stand_in_for;
use crate::reader::syntax;
use crate::source::Span;
use crate::tools::forms::{names_used_in, parts_of};
use crate::tools::trace::{own_functions, wrapped_by};
use crate::value::{Result, Symbol, Thrown, Value};

/// Dropping it puts the function back as it was, unless the program has defined it anew.
pub(super) struct Recompiled {
    var: Rc<Var>,
    original: Value,
    watched: Value,
}

impl Drop for Recompiled {
    fn drop(&mut self) {
        if self.var.if_loaded().is_some_and(|root| root.is_identical(&self.watched)) {
            self.var.set_root(self.original.take());
        }
    }
}

/// A function that cannot be compiled again stays as it is, and is one step.
pub(super) fn all_functions(lisp: &Interpreter) -> Vec<Recompiled> {
    let again = |var| recompile(lisp, var).map_err(Thrown::catch).ok().flatten();
    own_functions(lisp).into_iter().filter_map(again).collect()
}

/// Only if the source must mean now what it meant when it was compiled.
fn recompile(lisp: &Interpreter, var: Rc<Var>) -> Result<Option<Recompiled>> {
    let (original, meta) = (var.root()?, var.meta()?);
    let Value::Closure(closure) = wrapped_by(&original).unwrap_or(original.clone()) else {
        return Ok(None);
    };
    let span = closure.lambda.span.as_ref().filter(|span| is_top_level(span));
    let (Some(span), Some(home)) = (span, lisp.find_namespace(var.namespace())) else {
        return Ok(None);
    };
    lisp.with_bindings(vec![(Rc::clone(&lisp.ns_var), Rc::clone(&home).into())], || {
        let mut reader = Interpreter::code_reader(span.file(), true).skip_to(span.range().start);
        let form = reader.read(lisp)?.unwrap_or_default();
        let is_its_defn = matches!(&parts_of(&form)?[..], [head, name, ..]
            if (head.is_symbol("defn") || head.is_symbol("defn-")) && name.is_symbol(var.name.name()));
        if !is_its_defn || names_used_in(&form)?.iter().any(|it| may_have_changed(lisp, &home, it, span)) {
            return Ok(None);
        }
        lisp.eval(&form)?;
        var.set_meta(meta);
        Ok(Some(Recompiled { watched: var.root()?, var: Rc::clone(&var), original }))
    })
}

fn is_top_level(span: &Span) -> bool {
    let mut nodes = syntax::Parser::new(span.file().text(), 0).map_while(|node| node.ok());
    nodes.any(|node| node.range == span.range())
}

/// Whether the learner made `name` a macro, or took it from a builtin, after the code at `span`.
fn may_have_changed(lisp: &Interpreter, home: &Namespace, name: &Symbol, span: &Span) -> bool {
    let Some(var) = home.own_var(name.name()) else { return false };
    let Some(defined) = var.defined_at.borrow().clone() else { return false };
    let is_core_name = lisp.core.own_var(name.name()).is_some();
    if defined.file().name() != span.file().name() {
        return is_core_name;
    }
    (defined.line(), defined.column()) > (span.line(), span.column())
        && (is_core_name || var.is_macro.get() || stand_in_for(name.name()).is_some())
}
