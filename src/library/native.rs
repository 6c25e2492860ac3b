//! Declares native functions. Name, arglists, arity check, docstring and examples are stated once.
//!
//! ```text
//! natives! { "clojure.core";
//!     /// The items of `coll` from the `n`-th on.
//!     ///
//!     /// (tail 1 [4 5]) => (5)
//!     "tail" fn(coll: Value) -> Value { … }
//!            fn(n: i64, coll: Value; more) -> Value { … }
//! }
//! ```
//!
//! This makes the constant `NATIVES`. Each parameter's type checks its argument through
//! [`FromValue`](crate::value::FromValue). A `Value` is moved out of the caller's hands, which
//! frees the head of a sequence and allows updates in place; a `&Value` is only looked at. A name
//! after `;` takes the remaining arguments, as `&mut [Value]`. A body may use `?`, and its result
//! becomes a value through `From`. After the doc comment, `#[apply(in_batches)]` or another function
//! of `sequences/applying.rs` says that `apply` need not hand over all the arguments at once.

use std::rc::Rc;

use crate::eval::Interpreter;
use crate::value::{Object, Value};

macro_rules! natives {
    ($namespace:literal; $(
        $(#[doc = $doc:literal])+
        $(#[apply($apply:ident)])?
        $name:literal $(fn $parameters:tt -> $result:ty $body:block)+
    )*) => {
        pub(in $crate::library) const NATIVES: $crate::eval::Part = {
            static TABLE: &[$crate::value::Native] = &[$(
                $crate::value::Native {
                    $(apply: Some($crate::library::sequences::applying::$apply),)?
                    ..native!($namespace, $name, concat!($($doc, "\n"),+), $($parameters $result $body)+)
                },
            )*];
            $crate::eval::Part::Natives($namespace, TABLE)
        };
    };
}

/// One entry of a table: of `natives!`, or of Java's `members!`.
macro_rules! native {
    ($namespace:expr, $name:expr, $doc:expr, $(
        ($($param:ident: $type:ty),* $(; $rest:ident)?) $result:ty $body:block
    )+) => {
        $crate::value::Native {
            namespace: $namespace,
            name: $name,
            doc: $doc,
            parameters: concat!(
                $("[", $(stringify!($param), " ",)* $("& ", stringify!($rest),)? "]"),+
            ),
            apply: None,
            run: |native, args| {
                $(
                    #[allow(clippy::redundant_at_rest_pattern, reason = "a rest may stand alone")]
                    if let Some([$($param,)* $($rest @ ..)?]) = Some(&mut *args) {
                        $(let $param = <$type as $crate::value::FromValue>::from_value($param)?;)*
                        let result: $result = $body;
                        return Ok($crate::value::Value::from(result));
                    }
                )+
                Err(native.wrong_arity(args.len()))
            },
        }
    };
}

/// Lets a parameter have the type `&T` or `Rc<T>`, for an [`Object`]. Any other argument is said
/// not to be `$expected`.
macro_rules! object_parameter {
    (&$type:ty, $expected:expr) => {
        impl<'a> $crate::value::FromValue<'a> for &'a $type {
            #[inline]
            fn from_value(argument: &'a mut $crate::value::Value) -> $crate::value::Result<Self> {
                argument.downcast().ok_or_else(|| argument.is_not($expected))
            }
        }
    };
    ($shared:ty, $expected:expr) => {
        impl $crate::value::FromValue<'_> for $shared {
            fn from_value(argument: &mut $crate::value::Value) -> $crate::value::Result<Self> {
                argument.downcast_rc().ok_or_else(|| argument.is_not($expected))
            }
        }
    };
}

/// The object, with any cycle through it broken once the program cannot reach it. Anything that can
/// come to hold a value that is younger than itself needs this.
pub(super) fn tracked<T: Object>(object: T) -> Rc<T> {
    let object = Rc::new(object);
    Interpreter::current().budget.cells.add(&object);
    object
}

/// The value after the last `:name` in a row of keywords and values, or nil.
pub(super) fn option(options: &[Value], name: &str) -> Value {
    let key = Value::keyword(name);
    let found = options.chunks_exact(2).rfind(|pair| pair[0].is_identical(&key));
    found.map_or(Value::Nil, |pair| pair[1].clone())
}
