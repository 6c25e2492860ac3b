//! The generators that the expansion of `for` calls.

use crate::value::seq::{Generator, Step};
use crate::value::{Cursor, Held, LazySeq, Native, Result, Trace, Tracer, Value};

/// What a binding's function gives in place of a value. Only their addresses matter.
pub(super) static SKIP: Native = marker(":when");
pub(super) static STOP: Native = marker(":while");

const fn marker(name: &'static str) -> Native {
    Native {
        namespace: "falken.internal",
        name,
        doc: "",
        parameters: "",
        apply: None,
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
        let inner = Cursor::new(Value::Nil);
        LazySeq::of(All { items: Cursor::new(coll), function: Held::new(f), inner })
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
    fn trace(&self, tracer: &mut Tracer) {
        self.items.trace(tracer);
        self.function.trace(tracer);
    }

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
    fn trace(&self, tracer: &mut Tracer) {
        self.items.trace(tracer);
        self.function.trace(tracer);
        self.inner.trace(tracer);
    }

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
