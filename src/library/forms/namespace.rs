//! The `ns` form. It is native because nearly every file starts with one.

use super::{form, misuse};
use crate::value::error::BadForm;
use crate::value::{Map, Result, Value};

const CLAUSES: &[&str] = &["import", "load", "refer", "refer-clojure", "require", "use"];

natives! { "clojure.core";
    /// Switches to the namespace `name`, making it if need be, with all of clojure.core at hand.
    /// After an optional docstring and map of metadata come clauses that work like the functions of
    /// the same names, without the quotes: :require, :use, :import, :refer-clojure and :load. For
    /// example: (ns board (:require [clojure.string :as str])).
    "ns" fn(_whole: &Value, _env: &Value, name: &Value; references) -> Value {
        if name.as_symbol().is_none_or(|symbol| symbol.namespace().is_some()) {
            return Err(misuse(name, BadForm::NotAName("ns".into(), name.into())));
        }
        let (metadata, clauses) = split_metadata(name, references)?;
        let mut calls = Vec::new();
        for clause in clauses {
            calls.extend(call_for(clause)?);
        }
        let refers_core = |call: &Value| {
            call.first().is_ok_and(|head| {
                head.as_symbol().is_some_and(|it| it.name() == "refer-clojure")
            })
        };
        if !calls.iter().any(refers_core) {
            calls.insert(0, form("clojure.core/refer", [Value::quoted(Value::symbol("clojure.core"))]));
        }
        calls.insert(0, form("clojure.core/in-ns", [Value::quoted(name.clone())]));
        calls.push(form("falken.internal/finish-namespace", [Value::quoted(name.clone()), Value::quoted(metadata)]));
        form("do", calls)
    }
}

/// The namespace's metadata, or nil, and the forms after the docstring and the map.
fn split_metadata<'a>(name: &Value, mut forms: &'a [Value]) -> Result<(Value, &'a [Value])> {
    let mut metadata = if let Value::Map(map) = name.meta()? { map } else { Map::default() };
    if let [doc @ Value::Str(_), rest @ ..] = forms {
        metadata.insert(Value::keyword("doc"), doc.clone())?;
        forms = rest;
    }
    if let [Value::Map(attributes), rest @ ..] = forms {
        attributes
            .iter()
            .try_for_each(|(key, value)| metadata.insert(key.clone(), value.clone()))?;
        forms = rest;
    }
    Ok(((!metadata.is_empty()).then_some(metadata).into(), forms))
}

/// The call that a clause stands for. `:gen-class` stands for none.
fn call_for(clause: &Value) -> Result<Option<Value>> {
    let items = if clause.is_sequential() { clause.to_vec()? } else { Vec::new() };
    match &items[..] {
        [Value::Keyword(kind), ..] if kind.name() == "gen-class" => Ok(None),
        [Value::Keyword(kind), args @ ..] if CLAUSES.contains(&kind.name()) => {
            let call = form(
                &format!("clojure.core/{}", kind.name()),
                args.iter().cloned().map(Value::quoted),
            );
            Ok(Some(clause.span().cloned().into_iter().fold(call, Value::with_span)))
        }
        _ => Err(misuse(clause, BadForm::NsClause(clause.into()))),
    }
}
