//! Values: what programs compute with, and what code is made of.
//!
//! A value is two words, a tag and a payload, and so is a [`Result`] of one: both travel in
//! registers. That holds only while every payload is one integer or one thin pointer.
//!
//! Operations that "change" a collection take it by `&mut`, and copy only the parts that someone
//! else holds too. The evaluator moves a local at its last use, so often nobody does.

mod call;
pub(crate) mod class;
pub(crate) mod collection;
mod convert;
mod copy;
mod cycles;
pub(crate) mod equality;
pub(crate) mod error;
pub(crate) mod function;
pub(crate) mod hash;
mod hash_code;
mod hashed_sequences;
mod lookup;
pub(crate) mod meter;
mod name;
mod notes;
pub(crate) mod number;
mod object;
pub(crate) mod print;
pub(crate) mod regex;
mod release;
pub(crate) mod scrutiny;
pub(crate) mod seq;
mod text;
mod trace;
mod update;
pub(crate) mod user_type;
mod watchers;

use std::rc::Rc;

pub(crate) use class::{Class, JavaClass};
pub(crate) use collection::{Map, Set, Vector};
pub(crate) use convert::FromValue;
pub(crate) use copy::{ValueCell, check_layout};
pub(crate) use cycles::Cells;
pub(crate) use error::{Exception, Expected, Fault, Result, Thrown};
pub(crate) use function::{Closure, Native};
pub(crate) use name::{Keyword, Symbol};
pub(crate) use notes::Notes;
pub(crate) use object::{Object, ObjectBox, Operation};
pub(crate) use release::Held;
pub(crate) use seq::{Cons, Cursor, LazySeq, SeqView};
pub(crate) use text::Text;
pub(crate) use trace::{Trace, Tracer, trace_fields};
pub(crate) use watchers::Watchers;

#[derive(Default)]
#[repr(u64)]
pub(crate) enum Value {
    #[default]
    Nil,
    False,
    True,
    Long(i64),
    Double(Double),
    Char(Char),
    /// Java's narrower numbers. They differ from longs and doubles in class and little else.
    Integer(i64),
    Short(i64),
    Byte(i64),
    Float(Double),
    /// A `clojure.lang.BigInt` that fits in a long. One that fits is never `Big`.
    SmallBigInt(i64),
    SmallRatio(number::SmallRatio),
    EmptyList,
    Native(&'static Native),

    // Everything from here on is an `Rc`, and nothing above is: `copy.rs` relies on it.
    Big(Rc<number::BigNumber>) = copy::FIRST_COUNTED,
    Str(Text),
    Keyword(Keyword),
    Symbol(Symbol),
    /// A list, or any other sequence whose first item is known.
    Cons(Rc<Cons>),
    Lazy(Rc<LazySeq>),
    /// A sequence that reads a range, a vector, a string or a chunk in place.
    View(Rc<SeqView>),
    Vector(Vector),
    Map(Map),
    Set(Set),
    Closure(Rc<Closure>),
    Reduced(Rc<Held>),
    /// Anything else: atoms, vars, classes, exceptions, instances of a `deftype`.
    Object(Rc<ObjectBox>),
}

const _: () = assert!(size_of::<Value>() == 16 && size_of::<Result<Option<Value>>>() == 16);

/// A double, held as its bits so that it travels in an integer register.
#[derive(Clone, Copy)]
pub(crate) struct Double(u64);

impl Double {
    pub(crate) fn new(number: f64) -> Self {
        Self(number.to_bits())
    }

    pub(crate) fn get(self) -> f64 {
        f64::from_bits(self.0)
    }
}

/// A character as the JVM has it: one UTF-16 unit.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Char(u64);

impl Char {
    pub(crate) fn new(unit: u16) -> Self {
        Self(unit.into())
    }

    pub(crate) fn unit(self) -> u16 {
        self.0 as u16
    }
}

impl Value {
    /// Moves the value out, leaving nil.
    #[inline(always)]
    pub(crate) fn take(&mut self) -> Value {
        std::mem::take(self)
    }

    /// Assigns to a place that is known to hold nil.
    #[inline(always)]
    pub(crate) fn fill(&mut self, value: Value) {
        debug_assert!(self.is_nil());
        std::mem::forget(std::mem::replace(self, value));
    }

    #[inline(always)]
    pub(crate) fn is_truthy(&self) -> bool {
        !matches!(self, Value::Nil | Value::False)
    }

    #[inline(always)]
    pub(crate) fn is_nil(&self) -> bool {
        matches!(self, Value::Nil)
    }

    pub(crate) fn is_number(&self) -> bool {
        use Value::*;
        matches!(self, Long(_) | Double(_) | Integer(_) | Short(_) | Byte(_) | Float(_))
            || matches!(self, SmallBigInt(_) | SmallRatio(_) | Big(_))
    }

    /// Whether this is one of the built-in sequences, lists included.
    pub(crate) fn is_seq(&self) -> bool {
        matches!(self, Value::EmptyList | Value::Cons(_) | Value::Lazy(_) | Value::View(_))
    }

    pub(crate) fn is_sequential(&self) -> bool {
        match self {
            Value::Vector(_) => true,
            Value::Object(_) => self.is_instance(JavaClass::Sequential),
            _ => self.is_seq(),
        }
    }

    /// The value of an integer of any type, if it fits in a long.
    #[inline]
    pub(crate) fn as_long(&self) -> Option<i64> {
        use Value::*;
        match self {
            Long(n) | Integer(n) | Short(n) | Byte(n) | SmallBigInt(n) => Some(*n),
            Big(big) => big.as_long(),
            _ => None,
        }
    }

    pub(crate) fn as_str(&self) -> Option<&str> {
        if let Value::Str(text) = self { Some(text.as_str()) } else { None }
    }

    pub(crate) fn as_symbol(&self) -> Option<&Symbol> {
        if let Value::Symbol(symbol) = self { Some(symbol) } else { None }
    }

    /// Whether this is the symbol `name`, with no namespace.
    pub(crate) fn is_symbol(&self, name: &str) -> bool {
        self.as_symbol().is_some_and(|symbol| symbol.namespace().is_none() && symbol.name() == name)
    }

    /// The keyword written `:text`.
    pub(crate) fn keyword(text: &str) -> Value {
        Value::Keyword(Keyword::parse(text))
    }

    /// The symbol written `text`.
    pub(crate) fn symbol(text: &str) -> Value {
        Value::Symbol(Symbol::parse(text))
    }

    /// The form `'form`.
    pub(crate) fn quoted(form: Value) -> Value {
        Value::list([Value::symbol("quote"), form])
    }

    pub(crate) fn vector(items: impl IntoIterator<Item = Value>) -> Value {
        Value::Vector(items.into_iter().collect())
    }
}

impl std::fmt::Debug for Value {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        out.write_str(&print::brief(self))
    }
}
