//! `for`. Each binding becomes a function of one item, which a generator calls.
//!
//! As on the JVM, the innermost binding is realised a chunk at a time where its collection is
//! chunked, and the outer ones an item at a time.

use super::generators::{SKIP, STOP};
use super::{binding_pairs, form, misuse};
use crate::eval::Interpreter;
use crate::value::error::BadForm;
use crate::value::{Result, Value, meter};

natives! { "clojure.core";
    /// A lazy sequence of the body's value for each item of a collection. Several bindings nest,
    /// the last one innermost. After a binding, `:when test` skips items, `:while test` ends that
    /// binding, and `:let [name value]` names a value.
    ///
    /// (for [x [1 2 3] :when (odd? x)] (* x x)) => (1 9)
    /// (for [file [:a :b] rank [1 2]] [file rank]) => ([:a 1] [:a 2] [:b 1] [:b 2])
    "for" fn(_whole: &Value, _env: &Value, seq_exprs: &Value, body_expr: &Value) -> Value {
        match binding_pairs("for", seq_exprs)?.as_slice() {
            [] | [(Value::Keyword(_), _), ..] => return Err(misuse(seq_exprs, BadForm::ForStart)),
            clauses => expand(clauses, body_expr)?,
        }
    }
}

/// The code for `clauses`, which follow a binding or start with one.
fn expand(clauses: &[(Value, Value)], body: &Value) -> Result<Value> {
    let Some(((head, value), later)) = clauses.split_first() else {
        // Bound to a name, the body is out of tail position, where the JVM has it.
        let name = Value::symbol("value");
        return Ok(match may_recur(body)? {
            true => form("let*", [Value::vector([name.clone(), body.clone()]), name]),
            false => body.clone(),
        });
    };
    let inner = meter::nested(|| expand(later, body))?;
    let Value::Keyword(modifier) = head else {
        let item = Interpreter::current().gensym("item__");
        let inner = form("clojure.core/let", [Value::vector([head.clone(), item.clone()]), inner]);
        let is_innermost = later.iter().all(|(head, _)| matches!(head, Value::Keyword(_)));
        let walk =
            if is_innermost { "falken.internal/for-each" } else { "falken.internal/for-all" };
        return Ok(form(walk, [value.clone(), form("fn*", [Value::vector([item]), inner])]));
    };
    Ok(match modifier.name() {
        "let" => form("clojure.core/let", [value.clone(), inner]),
        "when" => form("if", [value.clone(), inner, Value::Native(&SKIP)]),
        "while" => form("if", [value.clone(), inner, Value::Native(&STOP)]),
        _ => return Err(misuse(head, BadForm::Modifier("for".into(), head.into()))),
    })
}

/// Whether a `recur` may stand in the code's tail position, as far as can be told unexpanded.
fn may_recur(code: &Value) -> Result<bool> {
    if !code.is_seq() {
        return Ok(code.is_symbol("recur"));
    }
    let parts = code.to_vec()?;
    if parts.first().is_some_and(|head| ["loop", "fn", "fn*"].iter().any(|it| head.is_symbol(it))) {
        return Ok(false);
    }
    parts.iter().try_fold(false, |found, part| Ok(found || meter::nested(|| may_recur(part))?))
}
