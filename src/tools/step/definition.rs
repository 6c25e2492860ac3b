//! Finds the parameters and the body of a learner's function, as they were written.

use std::rc::Rc;

use super::labels::ByIdentity;
use super::scope::{Head, Scope};
use crate::eval::Interpreter;
use crate::library::stand_in_for;
use crate::reader::syntax;
use crate::source::Span;
use crate::tools::forms::{body_of, names_used_in, parts_of};
use crate::value::{Closure, Result, Symbol, Value};

/// The functions whose source has been looked for.
#[derive(Default)]
pub(super) struct Definitions(ByIdentity<Option<Rc<Definition>>>);

impl Definitions {
    /// Notes a function that the stepper has made itself, from the `parts` after its `fn`.
    pub(super) fn add(&mut self, function: &Value, parts: &[Value], scope: Scope) -> Result<()> {
        self.0.insert(function, Definition::parse(parts, scope)?);
        Ok(())
    }

    pub(super) fn of(
        &mut self,
        lisp: &Interpreter,
        function: &Value,
        closure: &Closure,
    ) -> Result<Option<Rc<Definition>>> {
        if let Some(known) = self.0.get(function) {
            return Ok(known.clone());
        }
        let definition = read_definition(lisp, closure)?;
        self.0.insert(function, definition.clone());
        Ok(definition)
    }
}

pub(super) struct Definition {
    arities: Vec<Arity>,
    pub(super) scope: Scope,
}

pub(super) struct Arity {
    /// Without the `&`.
    pub(super) parameters: Vec<Value>,
    pub(super) is_variadic: bool,
    pub(super) body: Value,
}

impl Definition {
    /// `parts` follow `fn` or `defn`. Conditions and converting hints are the evaluator's to apply.
    fn parse(parts: &[Value], scope: Scope) -> Result<Option<Rc<Definition>>> {
        let is_code = |part: &Value| part.is_seq() || matches!(part, Value::Vector(_));
        let parts = &parts[parts.iter().take_while(|part| !is_code(part)).count()..];
        let written = match parts {
            [Value::Vector(_), ..] => vec![parts.to_vec()],
            _ => parts
                .iter()
                .filter(|part| part.is_seq())
                .map(Value::to_vec)
                .collect::<Result<_>>()?,
        };
        let mut arities = Vec::new();
        for arity in &written {
            let [Value::Vector(list), body @ ..] = arity.as_slice() else { return Ok(None) };
            let has_conditions = matches!(body, [Value::Map(_), _, ..])
                || ["pre", "post"].iter().any(|key| list.notes().flag(key).is_truthy());
            let converts = list.iter().filter_map(Value::as_symbol).any(|name| {
                ["long", "double"].iter().any(|hint| name.notes().flag("tag").is_symbol(hint))
            });
            if has_conditions || converts {
                return Ok(None);
            }
            let parameters: Vec<Value> =
                list.iter().filter(|it| !it.is_symbol("&")).cloned().collect();
            let is_variadic = parameters.len() < list.len();
            arities.push(Arity { parameters, is_variadic, body: body_of(body) });
        }
        Ok(Some(Rc::new(Definition { arities, scope })))
    }

    pub(super) fn arity(&self, count: usize) -> Option<&Arity> {
        let find =
            |is_variadic| self.arities.iter().filter(move |it| it.is_variadic == is_variadic);
        find(false)
            .find(|arity| arity.parameters.len() == count)
            .or_else(|| find(true).find(|arity| arity.parameters.len() <= count + 1))
    }
}

/// Reads a function's source again, if it must mean now what it meant when it was compiled.
fn read_definition(lisp: &Interpreter, closure: &Closure) -> Result<Option<Rc<Definition>>> {
    let home = closure.lambda.name.namespace().and_then(|name| lisp.find_namespace(name));
    let (Some(span), Some(home)) =
        (closure.lambda.span.as_ref().filter(|it| sees_no_locals(it)), home)
    else {
        return Ok(None);
    };
    let mut scope = Scope::new(home);
    let mut reader = Interpreter::code_reader(span.file(), true).skip_to(span.range().start);
    let form = scope.in_namespace(lisp, || reader.read(lisp))?.unwrap_or_default();
    let items = parts_of(&form)?;
    match items.first().map(|head| scope.head(lisp, head)) {
        Some(Head::Syntax(name)) if matches!(name.as_str(), "defn" | "defn-") => {}
        Some(Head::Syntax(name)) if matches!(name.as_str(), "fn" | "fn*") => {
            if let Some(Value::Symbol(own_name)) = items.get(1) {
                scope = scope.with(own_name, Value::Closure(Rc::new(closure.clone())));
            }
        }
        _ => return Ok(None),
    }
    if names_used_in(&form)?.iter().any(|name| may_have_changed(lisp, &scope, name, span)) {
        return Ok(None);
    }
    Definition::parse(&items[1..], scope)
}

/// Whether the form at `span` is at the top level, or is the value of a `def` that is.
fn sees_no_locals(span: &Span) -> bool {
    let text = span.file().text();
    let mut nodes = syntax::Parser::new(text, 0).map_while(|node| node.ok());
    nodes.find(|node| node.range.end >= span.range().end).is_some_and(|node| {
        let is_def = node.head(text) == Some("def");
        node.range == span.range() || is_def && node.forms().any(|it| it.range == span.range())
    })
}

/// Whether the learner made `name` a macro, or took it from a builtin, after the code at `span`.
fn may_have_changed(lisp: &Interpreter, scope: &Scope, name: &Symbol, span: &Span) -> bool {
    let Some(var) = scope.namespace.own_var(name.name()) else { return false };
    let Some(defined) = var.defined_at.borrow().clone() else { return false };
    let is_core_name = lisp.core.own_var(name.name()).is_some();
    if defined.file().name() != span.file().name() {
        return is_core_name;
    }
    (defined.line(), defined.column()) > (span.line(), span.column())
        && (is_core_name || var.is_macro.get() || stand_in_for(name.name()).is_some())
}
