//! What `vector-of` makes: a vector that converts each item as it comes.

use crate::value::{
    Class, Held, JavaClass, Object, Operation, Result, Trace, Tracer, Value, Vector, print,
};

natives! { "falken.internal";
    /// An empty vector that passes its items through the function `convert`.
    "typed-vector" fn(convert: Value) -> Value {
        Value::object(TypedVector { class: JavaClass::TypedVector, items: Held::new(Vector::default().into()), convert })
    }

    /// A map that always has the keys of the map `basis`, and has them first.
    "blank-struct" fn(basis: &crate::value::Map) -> Value {
        let entries = basis.iter().map(|(key, _)| (key.clone(), Value::Nil));
        crate::value::Map::structured(entries.collect()).into()
    }
}

struct TypedVector {
    /// `SubVector` for a part of another.
    class: JavaClass,
    items: Held,
    convert: Value,
}

/// A plain vector of the items of a typed one. Any other value stays as it is.
pub(super) fn untyped(value: Value) -> Value {
    value.downcast::<TypedVector>().map(|typed| typed.items.get()).unwrap_or(value)
}

/// What `subvec` gives for `part` of `whole`: one that converts its items, if `whole` does.
pub(super) fn part_of(whole: &Value, part: Vector) -> Value {
    match whole.downcast::<TypedVector>() {
        Some(typed) => typed.holding(JavaClass::SubVector, part.into()),
        None => part.into(),
    }
}

impl TypedVector {
    /// On the JVM an empty part is the plain empty vector.
    fn holding(&self, class: JavaClass, items: Value) -> Value {
        if class == JavaClass::SubVector && items.known_count() == Some(0) {
            return items;
        }
        Value::object(TypedVector { class, items: Held::new(items), convert: self.convert.clone() })
    }
}

impl Object for TypedVector {
    fn class(&self) -> Class {
        self.class.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        let items = self.items.get();
        let typed = |items| self.holding(self.class, items);
        let core = |name, args: &[Value]| {
            let mut all = [&[self.items.get()], args].concat();
            crate::eval::Interpreter::current().call("clojure.core", name, &mut all)
        };
        Some(match (operation, args) {
            (Operation::Conj, [item]) => {
                self.convert.invoke([item.take()]).and_then(|it| items.conj(it)).map(typed)
            }
            (Operation::Assoc, [index, item]) => self
                .convert
                .invoke([item.take()])
                .and_then(|it| items.assoc(index.take(), it))
                .map(typed),
            (Operation::Pop, _) => core("pop", &[]).map(typed),
            (Operation::Empty, _) => Ok(typed(Vector::default().into())),
            (Operation::WithMeta, [meta]) => items.with_meta(meta.take()).map(typed),
            (Operation::Equiv, [other]) => items.equiv(other).map(Value::from),
            (Operation::Compare, [other]) => items.compare(&untyped(other.take())).map(Value::from),
            (Operation::Hash, _) => items.hash().map(Value::from),
            (Operation::Print | Operation::ToString, _) => print::pr_str(&items).map(Value::from),
            (Operation::Seq, _) => Ok(items),
            (Operation::Count, _) => items.count().map(Value::from),
            (Operation::Meta, _) => items.meta(),
            (Operation::Lookup, args) => core("get", args),
            (Operation::Contains, args) => core("contains?", args),
            (Operation::Nth, args) => core("nth", args),
            (Operation::Find, args) => core("find", args),
            (Operation::ReduceEntries, [f, init]) if self.class == JavaClass::SubVector => {
                let args = &mut [f.take(), init.take(), items];
                crate::eval::Interpreter::current().call("clojure.core", "reduce-kv", args)
            }
            (Operation::Peek, args) => core("peek", args),
            (Operation::Reverse, args) => core("rseq", args),
            _ => return None,
        })
    }

    fn call(&self, _: &Value, args: &mut [Value]) -> Result<Value> {
        self.items.call(args)
    }

    fn trace(&self, tracer: &mut Tracer) {
        self.items.trace(tracer);
    }
}
