//! `fn`, `defn` and `defmacro`.

use super::destructure::destructure;
use super::{form, hints, misuse};
use crate::eval::Interpreter;
use crate::value::error::BadForm;
use crate::value::{Map, Result, Value};

natives! { "clojure.core";
    /// Makes a function: (fn name? [params] body), or a list of parameters and body for each
    /// number of arguments. After `&`, one name takes all the remaining arguments.
    ///
    /// ((fn [x] (* x x)) 5) => 25
    /// ((fn [x & more] more) 1 2 3) => (2 3)
    "fn" fn(whole: &Value, _env: &Value; sigs) -> Value {
        let is_named = matches!(sigs, [Value::Symbol(_), ..]);
        let (name, parts) = sigs.split_at(usize::from(is_named));
        let arities = arities("fn", "fn", whole, parts)?.into_iter().map(plain_arity);
        let arities = arities.collect::<Result<Vec<_>>>()?;
        let mut expansion = form("fn*", name.iter().cloned().chain(arities));
        expansion.set_notes(whole.notes().cloned().unwrap_or_default());
        expansion
    }

    /// Defines a function: (defn name "docstring"? [params] body), or with a list of parameters
    /// and body for each number of arguments. A map before the body may hold :pre and :post
    /// conditions.
    ///
    /// (do (defn square "Multiplies x by itself." [x] (* x x)) (square 7)) => 49
    "defn" fn(whole: &Value, _env: &Value, name: &Value; fdecl) -> Value {
        definition("defn", whole, name, fdecl, None)?
    }

    /// Like `defn`, for a function that only its own namespace may use.
    "defn-" fn(whole: &Value, _env: &Value, name: &Value; decls) -> Value {
        definition("defn-", whole, name, decls, Some("private"))?
    }

    /// Defines a macro, written as for `defn`: a function that gets its arguments as unevaluated
    /// forms, and gives the code to run in place of the call.
    ///
    /// (do (defmacro unless [test x] (list 'if test nil x)) (unless false 1)) => 1
    "defmacro" fn(whole: &Value, _env: &Value, name: &Value; fdecl) -> Value {
        definition("defmacro", whole, name, fdecl, Some("macro"))?
    }
}

struct Arity {
    parameters: Value,
    body: Vec<Value>,
}

impl Arity {
    fn into_form(mut self) -> Value {
        self.body.insert(0, self.parameters);
        Value::list(self.body)
    }
}

/// The maps of metadata that the docstring and the maps around the arities stand for, and the rest.
fn split_attributes(mut parts: &[Value]) -> (Vec<Value>, &[Value]) {
    let mut attributes = Vec::new();
    if let [doc @ Value::Str(_), rest @ ..] = parts {
        attributes.push(Map::with_keywords([("doc", doc.clone())]).into());
        parts = rest;
    }
    if let [map @ Value::Map(_), rest @ ..] = parts {
        attributes.push(map.clone());
        parts = rest;
    }
    // After a bare parameter vector, a last map is the body's value.
    if let [rest @ .., map @ Value::Map(_)] = parts
        && rest.first().is_some_and(Value::is_seq)
    {
        attributes.push(map.clone());
        parts = rest;
    }
    (attributes, parts)
}

/// `flag` is a key to set in the var's metadata.
fn definition(
    definer: &str,
    whole: &Value,
    name: &Value,
    parts: &[Value],
    flag: Option<&str>,
) -> Result<Value> {
    let Value::Symbol(symbol) = name else {
        return Err(misuse(name, BadForm::NotAName(definer.into(), name.into())));
    };
    let (mut attributes, parts) = split_attributes(parts);
    let mut arities = arities(symbol.name(), definer, whole, parts)?;
    let arglists = Value::list(arities.iter().map(|arity| arity.parameters.clone()));
    attributes.insert(0, Map::with_keywords([("arglists", form("quote", [arglists]))]).into());
    attributes.extend(flag.map(|flag| Map::with_keywords([(flag, Value::True)]).into()));
    attributes.insert(0, symbol.notes().meta());
    let meta = attributes.into_iter().try_fold(Map::default().into(), Value::conj)?;
    if flag == Some("macro") {
        for arity in &mut arities {
            arity.parameters = Value::vector(
                ["&form", "&env"].map(Value::symbol).into_iter().chain(arity.parameters.to_vec()?),
            );
        }
    }
    let function = form("clojure.core/fn", arities.into_iter().map(Arity::into_form));
    Ok(form("def", [name.clone().with_meta(meta)?, function]))
}

fn arities(name: &str, definer: &str, whole: &Value, parts: &[Value]) -> Result<Vec<Arity>> {
    let arity = |parts: &[Value], culprit: &Value| match parts {
        [parameters @ Value::Vector(_), body @ ..] => {
            Ok(Arity { parameters: parameters.clone(), body: body.to_vec() })
        }
        _ => Err(misuse(
            culprit,
            BadForm::NoParameters { definer: definer.into(), name: name.into() },
        )),
    };
    match parts.first() {
        Some(first) if first.is_seq() => parts
            .iter()
            .map(|part| arity(&if part.is_seq() { part.to_vec()? } else { Vec::new() }, part))
            .collect(),
        _ => Ok(vec![arity(parts, whole)?]),
    }
}

/// The arity for `fn*`: plain names for parameters, with patterns and conditions moved into the body.
fn plain_arity(Arity { parameters, body }: Arity) -> Result<Value> {
    let mut body = with_conditions(&parameters, body)?;
    let (mut names, mut patterns) = (Vec::new(), Vec::new());
    for parameter in parameters.to_vec()? {
        if let Value::Symbol(_) = &parameter {
            if let Some(cast) = hints::conversion(&parameter) {
                patterns.push((hints::removed(&parameter)?, form(cast, [parameter.clone()])));
            }
            names.push(parameter);
        } else if matches!(parameter, Value::Vector(_) | Value::Map(_)) {
            let name = Interpreter::current().gensym("p__");
            patterns.push((parameter, name.clone()));
            names.push(name);
        } else {
            return Err(misuse(&parameters, BadForm::NotAParameter((&parameter).into())));
        }
    }
    hints::check_parameters(&parameters, &names)?;
    if !patterns.is_empty() {
        body.insert(0, destructure(patterns)?);
        body = vec![form("let*", body)];
    }
    if let Some(cast) = hints::conversion(&parameters) {
        // The loop gives `recur` a target inside the cast.
        let plain = names.iter().filter(|name| !name.is_symbol("&"));
        body.insert(0, Value::vector(plain.flat_map(|name| [name.clone(), name.clone()])));
        body = vec![form(cast, [form("loop*", body)])];
    }
    body.insert(0, Value::vector(names));
    Ok(Value::list(body))
}

fn with_conditions(parameters: &Value, mut body: Vec<Value>) -> Result<Vec<Value>> {
    let conditions = if let [Value::Map(_), _, ..] = body.as_slice() {
        body.remove(0)
    } else {
        parameters.meta()?
    };
    let assertions = |key| -> Result<Vec<Value>> {
        let tests = conditions.get(&Value::keyword(key))?.unwrap_or_default().into_vec()?;
        Ok(tests.into_iter().map(|test| form("clojure.core/assert", [test])).collect())
    };
    if conditions.is_nil() {
        return Ok(body);
    }
    let afterwards = assertions("post")?;
    if !afterwards.is_empty() {
        let binding = Value::vector([Value::symbol("%"), form("do", body)]);
        body = vec![form("let*", [vec![binding], afterwards, vec![Value::symbol("%")]].concat())];
    }
    Ok([assertions("pre")?, body].concat())
}
