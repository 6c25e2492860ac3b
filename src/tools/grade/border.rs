//! Carries values between the tests' interpreter and the submission's.
//!
//! Data is copied. A lazy sequence is copied as it is realised. Whatever holds code stays at home,
//! and the other side gets a [`Foreign`] that goes there for each use.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use crate::eval::{Interpreter, Var};
use crate::value::equality::sequences_equal;
use crate::value::seq::Step;
use crate::value::{
    Class, Cursor, Exception, Fault, JavaClass, Keyword, LazySeq, Map, Object, Operation, Result,
    Set, Symbol, Value, Vector, meter,
};

/// Each visit within a visit takes a stack.
const MAX_VISITS: usize = 32;
/// The key in its metadata under which the copy of a record keeps the record.
const RECORD: &str = "falken.internal/record";

thread_local! {
    static VISITS: Cell<usize> = const { Cell::new(0) };
}

/// One direction of the border.
///
/// Invariant: its methods are called while the side that it leads to is running. Building a set or
/// a map hashes its keys, which may run the code of whoever owns them.
#[derive(Clone)]
pub(super) struct Border {
    pub(super) from: Rc<Interpreter>,
    pub(super) to: Rc<Interpreter>,
}

impl Border {
    pub(super) fn back(&self) -> Border {
        Border { from: Rc::clone(&self.to), to: Rc::clone(&self.from) }
    }

    /// Does `work` on the far side. Its error is brought over, and its result is not.
    pub(super) fn visit<T>(&self, work: impl FnOnce() -> Result<T>) -> Result<T> {
        if VISITS.get() >= MAX_VISITS {
            return Err(Fault::StackOverflow.throw());
        }
        let bound = bound_twins(&self.to);
        VISITS.set(VISITS.get() + 1);
        let result = self.from.run(|| {
            let bindings =
                bound.into_iter().map(|(twin, value)| Ok((twin, self.back().bring(&value)?)));
            self.from.with_bindings(bindings.collect::<Result<_>>()?, work)
        });
        VISITS.set(VISITS.get() - 1);
        result.or_else(|thrown| Err(self.exception(&thrown.catch())?.rethrow()))
    }

    /// The value as this side may have it. It must be one of the far side's.
    pub(super) fn bring(&self, value: &Value) -> Result<Value> {
        let copy = meter::nested(|| self.copy(value))?;
        let meta = value.notes().map(|notes| notes.meta()).unwrap_or_default();
        if meta.is_nil()
            || copy.notes().is_none()
            || is_record(value)
            || self.record_of(value).is_some()
        {
            return Ok(copy);
        }
        copy.with_meta(meter::nested(|| self.bring(&meta))?)
    }

    /// Like `bring`, and the far side has the original's memory back.
    pub(super) fn take(&self, value: Value) -> Result<Value> {
        let copy = self.bring(&value);
        self.from.budget.account_for(|| drop(value));
        copy
    }

    pub(super) fn bring_all(&self, values: &[Value]) -> Result<Vec<Value>> {
        values.iter().map(|value| self.bring(value)).collect()
    }

    fn copy(&self, value: &Value) -> Result<Value> {
        Ok(match value {
            // A new one has no place in the source.
            Value::Symbol(symbol) => Symbol::new(symbol.namespace(), symbol.name()).into(),
            Value::Vector(vector) => {
                let mut items =
                    vector.iter().map(|item| self.bring(item)).collect::<Result<Vec<_>>>()?;
                match &mut items[..] {
                    [key, value] if vector.class() == JavaClass::MapEntry => {
                        Vector::entry(key.take(), value.take()).into()
                    }
                    _ => Value::vector(items),
                }
            }
            Value::Map(map) => self.map(value, map)?,
            Value::Set(set) => {
                let order = set.tree().and_then(|tree| plain_order(tree.comparator()));
                let mut copy = order.map_or_else(Set::default, Set::sorted);
                set.iter().try_for_each(|item| copy.insert(self.bring(item)?))?;
                copy.into()
            }
            Value::Cons(_) | Value::View(_) if value.is_instance(JavaClass::IPersistentList) => {
                Value::list(self.bring_all(&self.visit(|| value.to_vec())?)?)
            }
            Value::Cons(cell) => {
                let rest = value.clone().rest()?;
                Value::cons(self.bring(cell.first())?, self.lazily(JavaClass::LazySeq, rest))?
            }
            Value::View(view) => self.lazily(view.class(), value.clone()),
            Value::Lazy(lazy) => self.lazily(lazy.class(), value.clone()),
            Value::Reduced(inner) => Value::reduced(self.bring(&inner.get())?),
            Value::Native(_) | Value::Closure(_) => self.foreign(value),
            Value::Object(_) => {
                match (value.downcast::<Foreign>(), value.downcast_rc::<Exception>()) {
                    (Some(foreign), _) if foreign.is_from(&self.to) => foreign.value.clone(),
                    (_, Some(exception)) => self.exception(&exception)?.into(),
                    _ if is_inert(value) => value.clone(),
                    _ => self.foreign(value),
                }
            }
            _ => value.clone(),
        })
    }

    /// A record has methods, so it comes as a map, and is a record again when it goes back.
    fn map(&self, value: &Value, map: &Map) -> Result<Value> {
        let order = map.tree().and_then(|tree| plain_order(tree.comparator()));
        let is_hashed = !map.is_array() && map.tree().is_none() && !is_record(value);
        let mut copy = match (self.record_of(value), order) {
            (Some(record), _) if record.iter().all(|(key, _)| has_keyword(map, key)) => record,
            (_, Some(order)) => Map::sorted(order),
            _ if is_hashed => Map::hashed(),
            _ => Map::default(),
        };
        map.iter()
            .try_for_each(|(key, value)| copy.insert(self.bring(key)?, self.bring(value)?))?;
        match is_record(value) {
            true => Value::from(copy)
                .with_meta(Map::with_keywords([(RECORD, self.foreign(value))]).into()),
            false => Ok(copy.into()),
        }
    }

    /// The record of this side's that the value is a copy of.
    fn record_of(&self, value: &Value) -> Option<Map> {
        let record = original_record(value)?;
        let record = record.downcast::<Foreign>().filter(|record| record.is_from(&self.to))?;
        if let Value::Map(record) = &record.value { Some(record.clone()) } else { None }
    }

    fn lazily(&self, class: JavaClass, items: Value) -> Value {
        let (border, mut items) = (self.clone(), Cursor::new(items));
        LazySeq::of_class(class, move |_: &mut Vec<Value>| -> Result<Step> {
            let item = border.visit(|| items.next())?;
            Ok(item.map(|item| border.take(item)).transpose()?.into())
        })
    }

    fn foreign(&self, value: &Value) -> Value {
        Value::object(Foreign { value: value.clone(), border: self.clone() })
    }

    /// Only `ex-data` gives a program a value out of an exception, so one with none comes as it is.
    fn exception(&self, exception: &Rc<Exception>) -> Result<Rc<Exception>> {
        let mut chain = std::iter::successors(Some(exception), |outer| outer.cause.as_ref());
        if chain.all(|link| link.data().is_nil()) {
            return Ok(Rc::clone(exception));
        }
        let (fault, data) = (&exception.fault, self.bring(&exception.data())?);
        let mut copy =
            Exception::from(Fault::Java { class: fault.class(), message: fault.message(), data });
        (copy.explanation, copy.hint) = (exception.explanation.clone(), exception.hint.clone());
        copy.cause = exception
            .cause
            .as_ref()
            .map(|cause| meter::nested(|| self.exception(cause)))
            .transpose()?;
        let trace = exception.trace().clone();
        Ok(trace.into_iter().fold(copy.throw(), |thrown, passage| thrown.through(passage)).catch())
    }
}

fn is_record(value: &Value) -> bool {
    matches!(value, Value::Map(map) if map.record_type().is_some())
}

/// What stands for the record, if the value is the copy of one.
pub(super) fn original_record(value: &Value) -> Option<Value> {
    let Value::Map(map) = value else { return None };
    let Value::Map(meta) = map.notes().meta() else { return None };
    meta.get_keyword(&Keyword::parse(RECORD)).cloned()
}

fn has_keyword(map: &Map, key: &Value) -> bool {
    matches!(key, Value::Keyword(key) if map.iter().any(|(own, _)| matches!(own, Value::Keyword(own) if own == key)))
}

/// A comparator of the program's own could make any two keys equal, so it stays behind.
fn plain_order(comparator: &Value) -> Option<Value> {
    let is_plain = match comparator {
        Value::Native(native) => matches!(native.name, "compare" | "<" | ">"),
        other => other.is_nil(),
    };
    is_plain.then(|| comparator.clone())
}

/// Whether the object holds no values and no code, so that both sides may share it.
fn is_inert(object: &Value) -> bool {
    use JavaClass::{Date, LineNumberingPushbackReader, Pattern, StringReader, StringWriter, Uuid};
    matches!(object.downcast(), Some(Class::Java(_)))
        || matches!(
            object.class(),
            Some(Class::Java(
                Date | LineNumberingPushbackReader | Pattern | StringReader | StringWriter | Uuid
            ))
        )
}

/// Stands for a function or an object that lives on the other side.
pub(super) struct Foreign {
    value: Value,
    /// It leads from the value's home.
    border: Border,
}

impl Foreign {
    fn is_from(&self, side: &Rc<Interpreter>) -> bool {
        Rc::ptr_eq(&self.border.from, side)
    }

    /// Its own idea of equality counts only among its own kind, or it could equal every answer.
    fn equals(&self, this: &Value, other: &Value) -> Result<bool> {
        match other.downcast::<Foreign>() {
            Some(other) if other.is_from(&self.border.from) => {
                self.border.visit(|| self.value.equiv(&other.value))
            }
            _ if self.value.is_sequential() && other.is_sequential() => {
                sequences_equal(this, other)
            }
            _ => Ok(false),
        }
    }

    fn forward(&self, operation: Operation, args: &[Value]) -> Result<Option<Value>> {
        let result = self.border.visit(|| {
            self.value.perform(operation, &mut self.border.back().bring_all(args)?).transpose()
        })?;
        result.map(|result| self.border.take(result)).transpose()
    }
}

impl Object for Foreign {
    /// Never a type of the program's own, whose methods would run on this side.
    fn class(&self) -> Class {
        Class::Java(match self.value.class() {
            Some(Class::Java(class)) => class,
            _ if self.value.is_sequential() => JavaClass::Sequential,
            _ if self.value.is_instance(JavaClass::IFn) => JavaClass::AFn,
            _ => JavaClass::Object,
        })
    }

    fn perform(
        &self,
        this: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        match (operation, &*args) {
            (Operation::Equiv, [other]) => Some(self.equals(this, other).map(Value::from)),
            (Operation::Compare, [other]) if other.downcast::<Foreign>().is_none() => None,
            (Operation::Meta | Operation::WithMeta | Operation::Reduce | Operation::Status, _) => {
                None
            }
            _ => self.forward(operation, args).transpose(),
        }
    }

    fn call(&self, _: &Value, args: &mut [Value]) -> Result<Value> {
        call_across(&self.border, &self.value, args)
    }
}

/// Calls a function of the far side's with arguments of this side's.
pub(super) fn call_across(border: &Border, function: &Value, args: &[Value]) -> Result<Value> {
    border.take(border.visit(|| function.call(&mut border.back().bring_all(args)?))?)
}

/// Each dynamic var of this side that has a twin on the other, with that twin.
#[derive(Default)]
pub(super) struct Twins(pub(super) RefCell<Vec<(Rc<Var>, Rc<Var>)>>);

/// The twin of each var that `side` has bound, with the value that it has there.
fn bound_twins(side: &Interpreter) -> Vec<(Rc<Var>, Value)> {
    let (twins, bindings) = (side.state::<Twins>(), side.bindings.borrow());
    let twins = twins.0.borrow();
    let bound = bindings.places().iter().filter_map(|(var, place)| {
        let (_, twin) = twins.iter().find(|(own, _)| Rc::ptr_eq(own, var))?;
        Some((Rc::clone(twin), place.borrow().clone()))
    });
    bound.collect()
}
