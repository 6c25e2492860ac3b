//! Conversions between Lisp's values and Rust's.

use std::any::Any;
use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, Hash};
use std::rc::Rc;

use num_bigint::BigInt;
use num_rational::BigRational;

use super::runtime::plain_error;
use super::{Error, Result, Value};
use crate::value::Value as Inner;
use crate::value::{self, Class, JavaClass, Map, Object, number};

/// A Rust type that a Lisp value can become.
///
/// | Rust | Lisp |
/// |---|---|
/// | `()` | anything, which is ignored |
/// | `bool` | anything, by its truth |
/// | integers, `BigInt` | an integer that fits |
/// | `f64` | any number |
/// | `BigRational` | a ratio or an integer |
/// | `char`, `String`, [`Keyword`] | the same |
/// | `Option<T>` | nil, or a `T` |
/// | `Vec<T>`, `(A, B)` | a collection or a sequence |
/// | `HashMap`, `BTreeMap` | a map |
/// | [`Opaque<T>`] | what Rust handed over |
/// | [`Value`] | anything |
pub trait FromLisp: Sized {
    /// Converts the value, or says why it does not fit.
    fn from_lisp(value: Value) -> Result<Self>;
}

/// A Rust type that can become a Lisp value: those of [`FromLisp`], and `&str`. A `Vec` or a pair
/// becomes a vector, and `()` nil.
pub trait IntoLisp {
    /// Converts the value.
    fn into_lisp(self) -> Result<Value>;
}

/// The arguments of a call: a tuple of up to six, such as `()` or `(8,)`, or a `Vec<Value>`.
pub trait Arguments {
    /// Converts each argument.
    fn into_values(self) -> Result<Vec<Value>>;
}

/// A keyword, by its text without the colon.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Keyword(pub String);

/// A Rust value that Lisp can hold and pass back, but not look into.
///
/// ```
/// use std::{cell::Cell, rc::Rc};
/// use falken::{Interpreter, Opaque};
///
/// let (lisp, clicks) = (Interpreter::new()?, Rc::new(Cell::new(0)));
/// lisp.define("counter", Opaque(clicks.clone()))?;
/// lisp.register("click!", |Opaque(counter): Opaque<Cell<i32>>| Ok(counter.set(counter.get() + 1)))?;
/// lisp.eval::<()>("(dotimes [_ 3] (click! counter))")?;
/// assert_eq!(clicks.get(), 3);
/// # Ok::<(), falken::Error>(())
/// ```
#[derive(Debug)]
pub struct Opaque<T>(pub Rc<T>);

struct Foreign(Rc<dyn Any>);

impl Object for Foreign {
    fn class(&self) -> Class {
        JavaClass::Object.into()
    }
}

impl<T: 'static> FromLisp for Opaque<T> {
    fn from_lisp(value: Value) -> Result<Self> {
        let held = value
            .inner
            .downcast::<Foreign>()
            .and_then(|foreign| Rc::clone(&foreign.0).downcast().ok());
        held.map(Opaque).ok_or_else(|| value.is_not(&format!("a `{}`", std::any::type_name::<T>())))
    }
}

impl<T: 'static> IntoLisp for Opaque<T> {
    fn into_lisp(self) -> Result<Value> {
        Ok(Value::plain(Inner::object(Foreign(self.0))))
    }
}

/// Each row has the way from a Lisp value, what that expects, and the way back.
macro_rules! scalars {
    ($($type:ty: |$lisp:pat_param| $from:expr, $expected:expr, |$rust:ident| $into:expr;)*) => {$(
        impl FromLisp for $type {
            fn from_lisp(value: Value) -> Result<Self> {
                let $lisp = &value.inner;
                Option::ok_or_else($from, || value.is_not($expected))
            }
        }

        impl IntoLisp for $type {
            fn into_lisp(self) -> Result<Value> {
                let $rust = self;
                Ok(Value::plain($into))
            }
        }
    )*};
}

macro_rules! integers {
    ($($type:ty)*) => {
        scalars! {$(
            $type: |value| integer(value).and_then(|n| n.try_into().ok()),
                &format!("an integer from {} to {}", <$type>::MIN, <$type>::MAX),
                |n| smallest(n.into());
        )*}
    };
}

integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

scalars! {
    (): |_| Some(()), "", |nothing| nothing;
    bool: |value| Some(value.is_truthy()), "", |truth| truth;
    f64: |value| number::to_double(value).map_err(value::Thrown::catch).ok(), "a number", |x| x;
    BigInt: |value| integer(value), "an integer", |n| n;
    String: |value| value.as_str().map(str::to_owned), "a string", |text| text;
    Keyword: |value| keyword(value), "a keyword", |keyword| Inner::keyword(&keyword.0);
    char: |value| character(value), "a character", |character| one_unit(character)?;
    BigRational: |value| rational(value), "a ratio or an integer", |ratio| reduced(ratio)?;
}

fn keyword(value: &Inner) -> Option<Keyword> {
    let Inner::Keyword(keyword) = value else { return None };
    Some(Keyword(keyword.symbol().to_string()))
}

fn character(value: &Inner) -> Option<char> {
    let Inner::Char(character) = value else { return None };
    char::from_u32(character.unit().into())
}

fn one_unit(character: char) -> Result<value::Char> {
    u16::try_from(character).map(value::Char::new).map_err(|_| {
        Error::new(format!("{character} is two characters to Clojure; pass it as a string"))
    })
}

fn rational(value: &Inner) -> Option<BigRational> {
    match value.as_ratio() {
        Some((top, bottom)) => Some(BigRational::new_raw(top, bottom)),
        None => integer(value).map(Into::into),
    }
}

/// A `BigRational` may have been made raw: not in lowest terms, or even with zero below.
fn reduced(ratio: BigRational) -> Result<Inner> {
    let (top, bottom) = ratio.into_raw();
    number::divide(&smallest(top), &smallest(bottom)).map_err(plain_error)
}

fn integer(value: &Inner) -> Option<BigInt> {
    value
        .is_integer()
        .then(|| number::to_big_integer(value).map_err(value::Thrown::catch).ok())?
        .map(|n| n.into_owned())
}

/// A long if it fits.
fn smallest(n: BigInt) -> Inner {
    i64::try_from(&n).map_or_else(|_| n.into(), Inner::Long)
}

impl IntoLisp for &str {
    fn into_lisp(self) -> Result<Value> {
        Ok(Value::plain(self))
    }
}

impl FromLisp for Value {
    fn from_lisp(value: Value) -> Result<Value> {
        Ok(value)
    }
}

impl IntoLisp for Value {
    fn into_lisp(self) -> Result<Value> {
        Ok(self)
    }
}

impl<T: FromLisp> FromLisp for Option<T> {
    fn from_lisp(value: Value) -> Result<Self> {
        if value.inner.is_nil() { Ok(None) } else { T::from_lisp(value).map(Some) }
    }
}

impl<T: IntoLisp> IntoLisp for Option<T> {
    fn into_lisp(self) -> Result<Value> {
        self.map_or(().into_lisp(), T::into_lisp)
    }
}

impl<T: FromLisp> FromLisp for Vec<T> {
    fn from_lisp(value: Value) -> Result<Self> {
        if !matches!(value.inner, Inner::Nil | Inner::Map(_) | Inner::Set(_))
            && !value.inner.is_sequential()
        {
            return Err(value.is_not("a collection"));
        }
        value.items()?.into_iter().map(T::from_lisp).collect()
    }
}

impl<T: IntoLisp> IntoLisp for Vec<T> {
    fn into_lisp(self) -> Result<Value> {
        Value::compose(self.into_iter().map(T::into_lisp).collect::<Result<_>>()?, |items| {
            Ok(Inner::vector(items))
        })
    }
}

impl<A: FromLisp, B: FromLisp> FromLisp for (A, B) {
    fn from_lisp(value: Value) -> Result<Self> {
        let [first, second]: [Value; 2] =
            value.get::<Vec<Value>>()?.try_into().map_err(|_| value.is_not("a pair"))?;
        Ok((A::from_lisp(first)?, B::from_lisp(second)?))
    }
}

impl<A: IntoLisp, B: IntoLisp> IntoLisp for (A, B) {
    fn into_lisp(self) -> Result<Value> {
        self.into_values()?.into_lisp()
    }
}

fn from_map<K: FromLisp, V: FromLisp, M: FromIterator<(K, V)>>(value: Value) -> Result<M> {
    if !matches!(value.inner, Inner::Nil | Inner::Map(_)) {
        return Err(value.is_not("a map"));
    }
    Ok(Vec::from_lisp(value)?.into_iter().collect())
}

fn into_map<K: IntoLisp, V: IntoLisp>(entries: impl IntoIterator<Item = (K, V)>) -> Result<Value> {
    let entries = entries.into_iter().map(IntoLisp::into_lisp).collect::<Result<_>>()?;
    Value::compose(entries, |entries| {
        entries.into_iter().try_fold(Map::default().into(), Inner::conj)
    })
}

impl<K: FromLisp + Eq + Hash, V: FromLisp, S: BuildHasher + Default> FromLisp for HashMap<K, V, S> {
    fn from_lisp(value: Value) -> Result<Self> {
        from_map(value)
    }
}

impl<K: IntoLisp, V: IntoLisp, S> IntoLisp for HashMap<K, V, S> {
    fn into_lisp(self) -> Result<Value> {
        into_map(self)
    }
}

impl<K: FromLisp + Ord, V: FromLisp> FromLisp for BTreeMap<K, V> {
    fn from_lisp(value: Value) -> Result<Self> {
        from_map(value)
    }
}

impl<K: IntoLisp, V: IntoLisp> IntoLisp for BTreeMap<K, V> {
    fn into_lisp(self) -> Result<Value> {
        into_map(self)
    }
}

impl Arguments for Vec<Value> {
    fn into_values(self) -> Result<Vec<Value>> {
        Ok(self)
    }
}

macro_rules! tuples {
    ($(($($type:ident $index:tt)*))*) => {$(
        impl<$($type: IntoLisp),*> Arguments for ($($type,)*) {
            fn into_values(self) -> Result<Vec<Value>> {
                Ok(vec![$(self.$index.into_lisp()?),*])
            }
        }
    )*};
}

tuples!(() (A 0) (A 0 B 1) (A 0 B 1 C 2) (A 0 B 1 C 2 D 3) (A 0 B 1 C 2 D 3 E 4) (A 0 B 1 C 2 D 3 E 4 F 5));
