//! Java's number classes, `Math` and `java.util.Random`.

pub(super) mod big_decimal;
pub(super) mod big_integer;
pub(super) mod floating;
pub(super) mod integers;
pub(super) mod math;
mod number_theory;
pub(super) mod random;

use std::cmp::Ordering;

use crate::value::error::{BadJava, Takes};
use crate::value::{FromValue, JavaClass, Result, Thrown, Value, number};

/// A parameter or a result whose Java type is `int`.
#[derive(Clone, Copy)]
struct Int(i32);

impl FromValue<'_> for Int {
    fn from_value(argument: &mut Value) -> Result<Int> {
        number::to_int(argument).map(Int)
    }
}

impl From<Int> for Value {
    fn from(n: Int) -> Value {
        Value::integer(n.0)
    }
}

impl From<u32> for Int {
    fn from(count: u32) -> Int {
        Int(count as i32)
    }
}

impl From<Ordering> for Int {
    fn from(order: Ordering) -> Int {
        Int(order as i32)
    }
}

/// The error for arguments that fit none of the versions that Java has of `member`, which is
/// written like `Math/abs` or `Integer.`.
#[cold]
fn no_overload(member: &str, args: &[&Value], takes: Takes) -> Thrown {
    let message = match member.split_once('/') {
        Some((_, name)) => format!("No matching method {name} found taking {} args", args.len()),
        None => {
            let class = JavaClass::imported_by_default(member.trim_end_matches('.'));
            format!("No matching ctor found for class {}", class.map_or(member, |it| it.name()))
        }
    };
    let given = args.iter().copied().cloned().collect();
    BadJava::NoOverload { member: member.into(), takes, given }
        .throw(JavaClass::IllegalArgumentException, message)
}

fn arithmetic_error(message: impl Into<String>) -> Thrown {
    JavaClass::ArithmeticException.throw(message)
}
