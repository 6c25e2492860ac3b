//! Rewrites binding patterns as plain names, each bound to one step into the value.

use super::{form, misuse};
use crate::eval::Interpreter;
use crate::value::error::BadForm;
use crate::value::{Keyword, Map, Result, Symbol, Thrown, Value, Vector, meter};

natives! { "clojure.core";
    /// Rewrites a binding vector that has patterns as one that has only names.
    "destructure" fn(bindings: &Value) -> Value {
        let bindings = Value::vector(bindings.to_vec()?);
        destructure(super::binding_pairs("destructure", &bindings)?)?
    }
}

pub(super) mod runtime {
    use crate::eval::Interpreter;
    use crate::value::Value;

    natives! { "falken.internal";
        /// What a map pattern looks into: a sequence counts as keys and values in turn.
        "as-map" fn(x: Value) -> Value {
            if !x.is_seq() {
                return Ok(x);
            }
            Interpreter::current().call("clojure.core", "seq-to-map-for-destructuring", &mut [x])?
        }
    }
}

/// A vector for `let*`.
pub(super) fn destructure(pairs: Vec<(Value, Value)>) -> Result<Value> {
    let mut bindings = Bindings(Vec::new());
    pairs.into_iter().try_for_each(|(pattern, value)| bindings.bind(&pattern, value))?;
    Ok(Value::vector(bindings.0))
}

struct Bindings(Vec<Value>);

impl Bindings {
    fn bind(&mut self, pattern: &Value, value: Value) -> Result<()> {
        meter::check()?;
        match pattern {
            Value::Symbol(_) if !pattern.is_symbol("&") => {
                self.0.extend([pattern.clone(), value]);
            }
            Value::Vector(items) => self.bind_items(pattern, items, value)?,
            Value::Map(entries) => self.bind_entries(entries, value)?,
            _ => return Err(misuse(pattern, BadForm::NotAPattern(pattern.into()))),
        }
        Ok(())
    }

    fn fresh(&mut self, prefix: &str, value: Value) -> Value {
        let name = Interpreter::current().gensym(prefix);
        self.0.extend([name.clone(), value]);
        name
    }

    fn bind_items(&mut self, pattern: &Value, items: &Vector, value: Value) -> Result<()> {
        let items: Vec<Value> = items.iter().cloned().collect();
        let (items, alias) = match items.as_slice() {
            [items @ .., Value::Keyword(key), alias @ Value::Symbol(_)] if key.name() == "as" => {
                (items, Some(alias))
            }
            all => (all, None),
        };
        let whole = self.fresh("vec__", value);
        match items {
            [firsts @ .., marker, rest] if marker.is_symbol("&") => {
                let mut remaining = self.fresh("seq__", form("clojure.core/seq", [whole.clone()]));
                for item in firsts {
                    self.bind(item, form("clojure.core/first", [remaining.clone()]))?;
                    remaining = self.fresh("seq__", form("clojure.core/next", [remaining]));
                }
                self.bind(rest, remaining)?;
            }
            _ if items.iter().any(|item| item.is_symbol("&")) => {
                return Err(misuse(pattern, BadForm::AfterAmpersand(pattern.into())));
            }
            _ => {
                for (index, item) in items.iter().enumerate() {
                    self.bind(
                        item,
                        at(
                            pattern,
                            form("clojure.core/nth", [whole.clone(), index.into(), Value::Nil]),
                        ),
                    )?;
                }
            }
        }
        alias.map_or(Ok(()), |alias| self.bind(alias, whole))
    }

    fn bind_entries(&mut self, entries: &Map, value: Value) -> Result<()> {
        let whole = self.fresh("map__", form("falken.internal/as-map", [value]));
        let (mut lookups, mut shorthands, mut defaults) = (Vec::new(), Vec::new(), Value::Nil);
        for (left, right) in entries.iter() {
            match left {
                Value::Keyword(key) => match (key.name(), right) {
                    ("as", Value::Symbol(_)) => self.bind(right, whole.clone())?,
                    ("or", Value::Map(_)) => defaults = checked_defaults(right)?,
                    ("keys" | "strs" | "syms", Value::Vector(names)) => {
                        names.iter().try_for_each(|name| {
                            shorthand(key, name).map(|lookup| shorthands.push(lookup))
                        })?;
                    }
                    _ => return Err(bad_entry(left, right)),
                },
                _ => lookups.push((left.clone(), right.clone())),
            }
        }
        for (pattern, key) in lookups.into_iter().chain(shorthands) {
            let default = defaults.get(&pattern)?;
            self.bind(
                &pattern,
                form("clojure.core/get", [whole.clone(), key].into_iter().chain(default)),
            )?;
        }
        Ok(())
    }
}

/// The local and the key that `name` stands for under `:keys`, `:strs` or `:syms`.
fn shorthand(kind: &Keyword, name: &Value) -> Result<(Value, Value)> {
    let symbol = match name {
        Value::Symbol(symbol) => symbol,
        Value::Keyword(keyword) if kind.name() == "keys" => keyword.symbol(),
        _ => return Err(bad_entry(&kind.clone().into(), name)),
    };
    let namespace = kind.namespace().or(symbol.namespace());
    let key = match kind.name() {
        "keys" => Keyword::new(namespace, symbol.name()).into(),
        "syms" => form("quote", [Symbol::new(namespace, symbol.name()).into()]),
        _ => symbol.to_string().into(),
    };
    let mut local = Value::from(Symbol::new(None, symbol.name()));
    local.set_notes(symbol.notes().clone());
    Ok((local, key))
}

/// The map after `:or`, whose keys are the locals' names, not the keys that are looked up.
fn checked_defaults(defaults: &Value) -> Result<Value> {
    for entry in defaults.to_vec()? {
        let key = entry.first()?;
        if key.as_symbol().is_none_or(|name| name.namespace().is_some()) {
            return Err(misuse(defaults, BadForm::DefaultName((&key).into())));
        }
    }
    Ok(defaults.clone())
}

/// Makes an error in `step` point at the pattern.
fn at(pattern: &Value, step: Value) -> Value {
    match pattern.span() {
        Some(span) => step.with_span(span.clone()),
        None => step,
    }
}

fn bad_entry(key: &Value, value: &Value) -> Thrown {
    misuse(value, BadForm::MapPatternEntry(key.into(), value.into()))
}
