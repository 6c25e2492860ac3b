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
//! becomes a value through `From`.

macro_rules! natives {
    ($namespace:literal; $(
        $(#[doc = $doc:literal])+
        $name:literal $(fn($($param:ident: $type:ty),* $(; $rest:ident)?) -> $result:ty $body:block)+
    )*) => {
        pub(in $crate::library) const NATIVES: $crate::eval::Part = $crate::eval::Part::Natives($namespace, {
            static TABLE: &[$crate::value::Native] = &[$($crate::value::Native {
                namespace: $namespace,
                name: $name,
                doc: concat!($($doc, "\n"),+),
                parameters: concat!($("[", $(stringify!($param), " ",)* $("& ", stringify!($rest),)? "]"),+),
                run: |native, args| {
                    $(#[allow(clippy::redundant_at_rest_pattern, reason = "an arity may have only a rest")]
                    if let Some([$($param,)* $($rest @ ..)?]) = Some(&mut *args) {
                        $(let $param = <$type as $crate::value::FromValue>::from_value($param)?;)*
                        let result: $result = $body;
                        return Ok($crate::value::Value::from(result));
                    })+
                    Err(native.wrong_arity(args.len()))
                },
            },)*];
            TABLE
        });
    };
}
