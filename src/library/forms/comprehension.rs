//! `for`. Each binding becomes a function of one item, which a generator calls.
//!
//! As on the JVM, the innermost binding is realised a chunk at a time where its collection is
//! chunked, and the outer ones an item at a time.

use super::{binding_pairs, form, misuse};
use crate::eval::Interpreter;
use crate::value::{Result, Value, meter, print};

const EXAMPLE: &str = "(for [x xs :when (odd? x)] (* x x))";

natives! { "clojure.core";
    /// A lazy sequence of the body's value for each item of a collection. Several bindings nest,
    /// the last one innermost. After a binding, `:when test` skips items, `:while test` ends that
    /// binding, and `:let [name value]` names a value.
    ///
    /// (for [x [1 2 3] :when (odd? x)] (* x x)) => (1 9)
    /// (for [file [:a :b] rank [1 2]] [file rank]) => ([:a 1] [:a 2] [:b 1] [:b 2])
    "for" fn(_whole: &Value, _env: &Value, seq_exprs: &Value, body_expr: &Value) -> Value {
        match binding_pairs("for", seq_exprs, EXAMPLE)?.as_slice() {
            [] | [(Value::Keyword(_), _), ..] => {
                return Err(misuse(seq_exprs, "`for` must start with a name and a collection", format!("write it like {EXAMPLE}.")));
            }
            clauses => expand(clauses, body_expr)?,
        }
    }
}

/// The code for `clauses`, which follow a binding or start with one.
fn expand(clauses: &[(Value, Value)], body: &Value) -> Result<Value> {
    let Some(((head, value), later)) = clauses.split_first() else { return Ok(body.clone()) };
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
        "when" => form("if", [value.clone(), inner, Value::Native(&runtime::SKIP)]),
        "while" => form("if", [value.clone(), inner, Value::Native(&runtime::STOP)]),
        _ => {
            let explanation = format!("`for` does not know the keyword {}", print::brief(head));
            return Err(misuse(head, explanation, "the keywords are :let, :when and :while."));
        }
    })
}

pub(super) mod runtime {
    use crate::value::seq::{Generator, Step};
    use crate::value::{Cursor, Held, LazySeq, Native, Result, Value};

    /// What a binding's function gives in place of a value. Only their addresses matter.
    pub(super) static SKIP: Native = marker(":when");
    pub(super) static STOP: Native = marker(":while");

    const fn marker(name: &'static str) -> Native {
        Native {
            namespace: "falken.internal",
            name,
            doc: "",
            parameters: "",
            run: |marker, args| Err(marker.wrong_arity(args.len())),
        }
    }

    natives! { "falken.internal";
        /// The innermost binding of a `for`.
        "for-each" fn(coll: Value, f: Value) -> Value {
            LazySeq::of(Each { items: Cursor::new(coll), function: Held::new(f) })
        }

        /// An outer binding of a `for`.
        "for-all" fn(coll: Value, f: Value) -> Value {
            LazySeq::of(All { items: Cursor::new(coll), function: Held::new(f), inner: Cursor::new(Value::Nil) })
        }
    }

    #[inline(always)]
    fn is(value: &Value, marker: &Native) -> bool {
        matches!(value, Value::Native(native) if std::ptr::eq(*native, marker))
    }

    struct Each {
        items: Cursor,
        function: Held,
    }

    impl Generator for Each {
        fn step(&mut self, chunk: &mut Vec<Value>) -> Result<Step> {
            match self.items.pull(chunk)? {
                Step::Item(item) => Ok(match self.function.invoke([item])? {
                    value if is(&value, &SKIP) => Step::Chunk,
                    value if is(&value, &STOP) => Step::End,
                    value => Step::Item(value),
                }),
                Step::Chunk => {
                    let mut kept = 0;
                    for index in 0..chunk.len() {
                        let value = self.function.invoke([chunk[index].take()])?;
                        if is(&value, &STOP) {
                            self.items = Cursor::new(Value::Nil);
                            break;
                        } else if is(&value, &SKIP) {
                            value.discard();
                        } else {
                            chunk[kept].set(value);
                            kept += 1;
                        }
                    }
                    chunk.drain(kept..).for_each(Value::discard);
                    Ok(Step::Chunk)
                }
                end => Ok(end),
            }
        }
    }

    struct All {
        items: Cursor,
        function: Held,
        inner: Cursor,
    }

    impl Generator for All {
        fn step(&mut self, chunk: &mut Vec<Value>) -> Result<Step> {
            loop {
                match self.inner.pull(chunk)? {
                    Step::End => {}
                    step => return Ok(step),
                }
                let Some(item) = self.items.next()? else { return Ok(Step::End) };
                match self.function.invoke([item])? {
                    value if is(&value, &SKIP) => {}
                    value if is(&value, &STOP) => return Ok(Step::End),
                    inner => self.inner = Cursor::new(inner),
                }
            }
        }
    }
}
