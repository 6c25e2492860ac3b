//! `PersistentQueue`: items leave from one vector, and arrive in another.

use crate::value::equality::sequences_equal;
use crate::value::{
    Class, Cursor, Held, JavaClass, Object, Operation, Result, Trace, Tracer, Value, Vector, hash,
    trace_fields,
};

/// What `clojure.lang.PersistentQueue/EMPTY` gives.
pub(crate) fn empty() -> Value {
    Value::object(Queue::default())
}

/// Invariant: if no item is left in `front`, `rear` is empty too.
#[derive(Clone, Default)]
struct Queue {
    front: Vector,
    /// How many items of `front` have left.
    popped: usize,
    rear: Vector,
    meta: Held,
}

trace_fields!(Queue: front, rear, meta);

impl Queue {
    fn len(&self) -> usize {
        self.front.len() - self.popped + self.rear.len()
    }

    fn get(&self, index: usize) -> Option<&Value> {
        let index = index + self.popped;
        self.front.get(index).or_else(|| self.rear.get(index - self.front.len()))
    }

    fn conj(mut self, item: Value) -> Value {
        let end = if self.len() == 0 { &mut self.front } else { &mut self.rear };
        end.push(item);
        Value::object(self)
    }

    fn pop(mut self) -> Value {
        self.popped += 1;
        if self.popped >= self.front.len() {
            (self.front, self.popped) = (std::mem::take(&mut self.rear), 0);
        }
        Value::object(self)
    }

    fn seq(self) -> Value {
        let mut indexes = 0..self.len();
        crate::library::sequences::one_by_one_of(JavaClass::QueueSeq, self, move |queue| {
            Ok(indexes.next().and_then(|index| queue.get(index).cloned()))
        })
    }
}

impl Object for Queue {
    fn class(&self) -> Class {
        JavaClass::PersistentQueue.into()
    }

    fn trace(&self, tracer: &mut Tracer) {
        Trace::trace(self, tracer);
    }

    fn perform(
        &self,
        this: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        Some(Ok(match (operation, args) {
            (Operation::Count, _) => self.len().into(),
            (Operation::Seq, _) => self.clone().seq(),
            (Operation::Peek, _) => self.get(0).cloned().into(),
            (Operation::Pop, _) => self.clone().pop(),
            (Operation::Conj, [item]) => self.clone().conj(item.take()),
            (Operation::Empty, _) => {
                Value::object(Queue { meta: self.meta.clone(), ..Queue::default() })
            }
            (Operation::Meta, _) => self.meta.get(),
            (Operation::WithMeta, [meta]) => {
                Value::object(Queue { meta: Held::new(meta.take()), ..self.clone() })
            }
            (Operation::Equiv, [other]) if other.is_sequential() => {
                return Some(sequences_equal(this, other).map(Value::from));
            }
            (Operation::Hash, _) => {
                let hashes = Cursor::new(this.clone()).items().map(|item| item?.hash());
                return Some(hash::ordered(hashes).map(Value::from));
            }
            _ => return None,
        }))
    }
}
