//! Syntax-quote: turns a template into the code that builds it.
//!
//! `` `(f ~x ~@ys) `` becomes `(seq (concat (list 'user/f) (list x) ys))`. A template inside another
//! has been expanded by the time the outer one is, so nesting needs no special care.

use rustc_hash::FxHashMap;

use super::Resolver;
use super::lower::Lowering;
use super::syntax::Node;
use crate::value::error::Misread;
use crate::value::{Result, Symbol, Thrown, Value, meter};

const UNQUOTE: &str = "unquote";
const SPLICE: &str = "unquote-splicing";

impl Lowering<'_> {
    pub(super) fn syntax_quote(&mut self, node: &Node) -> Result<Value> {
        let [form] = self.operands(node)?;
        let stray_splice = || self.error(node, Misread::SpliceOutsideList);
        Template {
            resolver: self.resolver,
            stray_splice: &stray_splice,
            generated: FxHashMap::default(),
        }
        .build(&form)
    }
}

struct Template<'a> {
    resolver: &'a dyn Resolver,
    stray_splice: &'a dyn Fn() -> Thrown,
    /// The fresh name that each `name#` has throughout this template.
    generated: FxHashMap<String, Symbol>,
}

impl Template<'_> {
    /// Code that builds `form`.
    fn build(&mut self, form: &Value) -> Result<Value> {
        meter::check()?;
        if let Some(code) = escaped(form, UNQUOTE)? {
            return Ok(code);
        }
        let code = match form {
            _ if escaped(form, SPLICE)?.is_some() => return Err((self.stray_splice)()),
            Value::Symbol(symbol) => {
                let name = Value::from(self.name(symbol));
                // The instructor's names keep their meaning wherever they are expanded.
                let span = form.span().filter(|span| span.is_trusted()).cloned();
                Value::quoted(span.into_iter().fold(name, Value::with_span))
            }
            Value::Vector(vector) => self.applied("vector", vector.iter())?,
            Value::Set(set) => self.applied("hash-set", set.iter())?,
            Value::Map(map) if map.record_type().is_some() => form.clone(),
            Value::Map(map) => {
                self.applied("hash-map", map.iter().flat_map(|(key, value)| [key, value]))?
            }
            _ if form.is_seq() => match form.to_vec()? {
                items if items.is_empty() => core("list", []),
                items => self.sequence(items.iter())?,
            },
            Value::Keyword(_) | Value::Str(_) | Value::Char(_) => form.clone(),
            _ if form.is_number() => form.clone(),
            _ => Value::quoted(form.clone()),
        };
        match form.notes().map(|notes| notes.meta()) {
            Some(metadata @ Value::Map(_)) => Ok(core("with-meta", [code, self.build(&metadata)?])),
            _ => Ok(code),
        }
    }

    fn applied<'form>(
        &mut self,
        constructor: &str,
        items: impl Iterator<Item = &'form Value>,
    ) -> Result<Value> {
        Ok(core("apply", [core_name(constructor), self.sequence(items)?]))
    }

    fn sequence<'form>(&mut self, items: impl Iterator<Item = &'form Value>) -> Result<Value> {
        let mut concat = vec![core_name("concat")];
        for item in items {
            concat.push(match escaped(item, SPLICE)? {
                Some(code) => code,
                None => core("list", [self.build(item)?]),
            });
        }
        Ok(core("seq", [Value::list(concat)]))
    }

    /// The symbol to put in the template. It has no span: made-up code is blamed on the macro's call.
    fn name(&mut self, symbol: &Symbol) -> Symbol {
        let name = symbol.name();
        let is_plain = symbol.namespace().is_none();
        if is_plain && let Some(stem) = name.strip_suffix('#') {
            let fresh =
                || Symbol::new(None, &format!("{stem}__{}__auto__", self.resolver.next_id()));
            return self.generated.entry(name.into()).or_insert_with(fresh).clone();
        }
        if is_plain && name.starts_with('.') {
            return Symbol::new(None, name);
        }
        if is_plain && let Some(class) = name.strip_suffix('.') {
            return Symbol::new(
                None,
                &format!("{}.", self.resolver.qualify(&Symbol::new(None, class)).name()),
            );
        }
        let qualified = self.resolver.qualify(symbol);
        Symbol::new(qualified.namespace(), qualified.name())
    }
}

/// The `x` of `~x` or `~@x`, which have been read as calls of `marker`.
fn escaped(form: &Value, marker: &str) -> Result<Option<Value>> {
    let Value::Cons(cell) = form else { return Ok(None) };
    match cell.first() {
        Value::Symbol(head)
            if head.name() == marker && head.namespace() == Some("clojure.core") =>
        {
            Ok(Some(form.clone().rest()?.first()?))
        }
        _ => Ok(None),
    }
}

fn core_name(name: &str) -> Value {
    Symbol::new(Some("clojure.core"), name).into()
}

fn core<const N: usize>(function: &str, arguments: [Value; N]) -> Value {
    Value::list(std::iter::once(core_name(function)).chain(arguments))
}
