//! The core functions whose common case the evaluator does in line.
//!
//! Each row gives only a short cut: what it declines, errors included, goes to the native of the
//! same name. The JVM compiles most of these in line too, and then ignores `with-redefs`; the rows
//! marked `redefinable` are those for which it does not.

use super::tree::{Known, Node};
use crate::value::Value::{Double, Long};
use crate::value::{Native, Result, Value, number};

/// Folding more operands than this would make a deep tree of a flat call.
pub(crate) const MAX_FOLDED: usize = 16;

pub(super) trait Operation: 'static {
    const IS_UNARY: bool = false;
    /// It gives a boolean.
    const IS_TEST: bool = false;
    /// Its short cut takes only values that need no dropping.
    const IS_NUMERIC: bool = false;
    const HEEDS_REDEFINITION: bool = false;

    /// A unary operation ignores `b`.
    fn quick(a: &Value, b: &Value) -> Option<Value>;

    #[inline(always)]
    fn call(function: &Value, a: Value, b: Value) -> Result<Value> {
        if Self::IS_UNARY { function.invoke([a]) } else { function.invoke([a, b]) }
    }
}

/// Receives a primitive as a type, so that code can be made for it alone.
pub(super) trait Visitor {
    type Output;
    fn visit<O: Operation>(self) -> Self::Output;
}

macro_rules! primitives {
    ($($id:ident $name:literal [$($flag:ident)*] |$a:pat_param, $b:pat_param| $quick:expr $(, else $call:expr)?;)*) => {
        #[derive(Clone, Copy, PartialEq, Eq)]
        pub(crate) enum Primitive { $($id,)* }

        $(struct $id;

        impl Operation for $id {
            $(primitives!(@flag $flag);)*

            #[inline(always)]
            fn quick($a: &Value, $b: &Value) -> Option<Value> {
                $quick.map(Value::from)
            }

            $(fn call(function: &Value, a: Value, b: Value) -> Result<Value> {
                $call(function, a, b)
            })?
        })*

        impl Primitive {
            fn named(name: &str, is_unary: bool) -> Option<Primitive> {
                $(if name == $name && is_unary == $id::IS_UNARY { return Some(Primitive::$id); })*
                None
            }

            pub(super) fn is_test(self) -> bool {
                match self { $(Primitive::$id => $id::IS_TEST,)* }
            }

            pub(super) fn visit<V: Visitor>(self, visitor: V) -> V::Output {
                match self { $(Primitive::$id => visitor.visit::<$id>(),)* }
            }
        }
    };
    (@flag unary) => { const IS_UNARY: bool = true; };
    (@flag test) => { const IS_TEST: bool = true; };
    (@flag numeric) => { const IS_NUMERIC: bool = true; };
    (@flag redefinable) => { const HEEDS_REDEFINITION: bool = true; };
}

primitives! {
    Add "+" [numeric] |a, b| arithmetic(a, b, i64::checked_add, |x, y| Some(x + y));
    Subtract "-" [numeric] |a, b| arithmetic(a, b, i64::checked_sub, |x, y| Some(x - y)),
        else subtracting_primitives;
    SubtractBoxed "-" [numeric] |a, b| Subtract::quick(a, b).filter(|_| long(b) != Some(i64::MIN));
    Multiply "*" [numeric] |a, b| arithmetic(a, b, i64::checked_mul, |x, y| Some(x * y));
    Divide "/" [numeric] |a, b| arithmetic(a, b, exact_quotient, |x, y| (y != 0.0).then(|| x / y));
    DivideDoubles "/" [numeric] |a, b| arithmetic(a, b, |_, _| None, |x, y| Some(x / y)),
        else |_, a: Value, b: Value| Ok((number::to_double(&a)? / number::to_double(&b)?).into());
    Quot "quot" [numeric] |a, b| longs(a, b).and_then(|(x, y)| x.checked_div(y));
    Rem "rem" [numeric] |a, b| longs(a, b).and_then(|(x, y)| x.checked_rem(y));
    QuotLongs "quot" [numeric] |a, b| Quot::quick(a, b), else dividing_longs;
    RemLongs "rem" [numeric] |a, b| Rem::quick(a, b), else dividing_longs;
    Mod "mod" [numeric redefinable] |a, b| longs(a, b).filter(|&(_, y)| y > 0).map(|(x, y)| x.rem_euclid(y));
    Max "max" [numeric] |a, b| longs(a, b).map(|(x, y)| x.max(y));
    Min "min" [numeric] |a, b| longs(a, b).map(|(x, y)| x.min(y));
    BitAnd "bit-and" [numeric] |a, b| longs(a, b).map(|(x, y)| x & y);
    BitOr "bit-or" [numeric] |a, b| longs(a, b).map(|(x, y)| x | y);
    BitXor "bit-xor" [numeric] |a, b| longs(a, b).map(|(x, y)| x ^ y);
    ShiftLeft "bit-shift-left" [numeric] |a, b| longs(a, b).map(|(x, y)| x.wrapping_shl(y as u32));
    ShiftRight "bit-shift-right" [numeric] |a, b| longs(a, b).map(|(x, y)| x.wrapping_shr(y as u32));
    Inc "inc" [numeric unary] |a, _| arithmetic(a, &Long(1), i64::checked_add, |x, y| Some(x + y));
    Dec "dec" [numeric unary] |a, _| arithmetic(a, &Long(1), i64::checked_sub, |x, y| Some(x - y));
    Negate "-" [numeric unary] |a, _| arithmetic(a, a, |x, _| x.checked_neg(), |x, _| Some(-x));
    Abs "abs" [numeric unary] |a, _| arithmetic(a, a, |x, _| x.checked_abs(), |x, _| Some(x.abs()));
    ToLong "long" [numeric unary] |a, _| long(a);
    ToDouble "double" [numeric unary] |a, _| arithmetic(a, a, |_, _| None, |x, _| Some(x)).or(long(a).map(|x| (x as f64).into()));

    Less "<" [numeric test] |a, b| comparison(a, b, i64::lt, f64::lt);
    AtMost "<=" [numeric test] |a, b| comparison(a, b, i64::le, f64::le);
    Greater ">" [numeric test] |a, b| comparison(a, b, i64::gt, f64::gt);
    AtLeast ">=" [numeric test] |a, b| comparison(a, b, i64::ge, f64::ge);
    Same "==" [numeric test] |a, b| comparison(a, b, i64::eq, f64::eq);
    IsZero "zero?" [numeric test unary] |a, _| long(a).map(|x| x == 0);
    IsPositive "pos?" [numeric test unary] |a, _| long(a).map(|x| x > 0);
    IsNegative "neg?" [numeric test unary] |a, _| long(a).map(|x| x < 0);
    IsEven "even?" [numeric test unary redefinable] |a, _| long(a).map(|x| x % 2 == 0);
    IsOdd "odd?" [numeric test unary redefinable] |a, _| long(a).map(|x| x % 2 != 0);

    Equal "=" [test] |a, b| equal(a, b);
    Unequal "not=" [test redefinable] |a, b| equal(a, b).map(|same| !same);
    Not "not" [test unary redefinable] |a, _| Some(!a.is_truthy());
    IsNil "nil?" [test unary] |a, _| Some(a.is_nil());
    IsEmpty "empty?" [test unary redefinable] |a, _| if let Value::Cons(_) = a { Some(false) } else { a.known_count().map(|count| count == 0) };
    Contains "contains?" [test redefinable] |a, b| a.get_quickly(b).map(|found| found.is_some());
    Get "get" [] |a, b| a.get_quickly(b).map(|found| found.cloned());
    Count "count" [unary] |a, _| a.known_count();
    First "first" [unary redefinable] |a, _| a.first_if_realised();
    Peek "peek" [unary redefinable] |a, _| if let Value::Vector(vector) = a { vector.last().cloned() } else { None };
    AsMap "as-map" [unary] |a, _| (!a.is_seq()).then(|| a.clone());
    Nth "nth" [] |a, b| item(a, b).flatten().cloned();
    NthOrNil "nth" [] |a, b| item(a, b).map(|found| found.cloned()),
        else |nth: &Value, a, b| nth.invoke([a, b, Value::Nil]);
}

impl Primitive {
    /// The primitive for a call of `native` with these operands, if there is one.
    pub(super) fn of(native: &Native, operands: &[Node]) -> Option<Primitive> {
        use Primitive::*;
        let primitive = Primitive::named(native.name, operands.len() == 1)
            .filter(|_| matches!(native.namespace, "clojure.core" | "falken.internal"))?;
        match (primitive, operands) {
            (_, [_] | [_, _]) => Some(primitive),
            (Nth, [_, _, default]) if default.as_const().is_some_and(Value::is_nil) => {
                Some(NthOrNil)
            }
            (Add | Subtract | Multiply | Divide | Max | Min | BitAnd | BitOr | BitXor, [_, ..]) => {
                (operands.len() <= MAX_FOLDED).then_some(primitive)
            }
            _ => None,
        }
    }

    /// The primitive to use for these operands, and what is known of its value.
    pub(super) fn given(self, operands: &[Node]) -> (Primitive, Known) {
        use Primitive::*;
        let known = Known::of_all(operands);
        let is_by_constant =
            matches!(operands, [_, by] if by.as_const().and_then(long) > Some(i64::MIN));
        match (self, known) {
            (Divide, Known::Double) => (DivideDoubles, known),
            (Quot, Known::Long) => (QuotLongs, known),
            (Rem, Known::Long) => (RemLongs, known),
            (Subtract, Known::Nothing) if !is_by_constant => (SubtractBoxed, known),
            (Add | Subtract | Multiply | Inc | Dec | Negate | Abs, _) => (self, known),
            (Quot | Rem, _) if operands.iter().all(|operand| operand.known != Known::Nothing) => {
                (self, known)
            }
            (Max | Min, _) if operands.iter().all(|operand| operand.known == known) => {
                (self, known)
            }
            (ToLong | Count | BitAnd | BitOr | BitXor | ShiftLeft | ShiftRight, _) => {
                (self, Known::Long)
            }
            (ToDouble, _) => (self, Known::Double),
            _ => (self, Known::Nothing),
        }
    }
}

/// The JVM takes a boxed number away by adding its opposite, which the least long lacks.
fn subtracting_primitives(function: &Value, a: Value, b: Value) -> Result<Value> {
    let widened = a.as_fixed_integer().map(Long).or(a.as_floating().map(Value::from));
    widened.and_then(|a| Subtract::quick(&a, &b)).map_or_else(|| function.invoke([a, b]), Ok)
}

/// Here it is the JVM's own division that fails, with its own message.
fn dividing_longs(function: &Value, a: Value, b: Value) -> Result<Value> {
    if a.as_fixed_integer().is_some() && b.as_fixed_integer() == Some(0) {
        Err(number::long_division_by_zero())
    } else {
        function.invoke([a, b])
    }
}

#[inline(always)]
fn long(a: &Value) -> Option<i64> {
    if let Long(x) = a { Some(*x) } else { None }
}

#[inline(always)]
fn longs(a: &Value, b: &Value) -> Option<(i64, i64)> {
    long(a).zip(long(b))
}

#[inline(always)]
fn doubles(a: &Value, b: &Value) -> Option<(f64, f64)> {
    match (a, b) {
        (Double(x), Double(y)) => Some((x.get(), y.get())),
        (Double(x), Long(y)) => Some((x.get(), *y as f64)),
        (Long(x), Double(y)) => Some((*x as f64, y.get())),
        _ => None,
    }
}

#[inline(always)]
fn arithmetic(
    a: &Value,
    b: &Value,
    on_longs: impl Fn(i64, i64) -> Option<i64>,
    on_doubles: impl Fn(f64, f64) -> Option<f64>,
) -> Option<Value> {
    if let Some((x, y)) = longs(a, b) {
        return on_longs(x, y).map(Long);
    }
    std::hint::cold_path();
    doubles(a, b).and_then(|(x, y)| on_doubles(x, y)).map(Value::from)
}

#[inline(always)]
fn comparison(
    a: &Value,
    b: &Value,
    on_longs: impl Fn(&i64, &i64) -> bool,
    on_doubles: impl Fn(&f64, &f64) -> bool,
) -> Option<bool> {
    if let Some((x, y)) = longs(a, b) {
        return Some(on_longs(&x, &y));
    }
    std::hint::cold_path();
    doubles(a, b).map(|(x, y)| on_doubles(&x, &y))
}

#[inline(always)]
fn exact_quotient(x: i64, y: i64) -> Option<i64> {
    // With the least long, the JVM goes over to big integers.
    (x.checked_rem(y)? == 0 && x.min(y) != i64::MIN).then(|| x / y)
}

#[inline(always)]
fn equal(a: &Value, b: &Value) -> Option<bool> {
    match (a, b) {
        (Long(x), Long(y)) => Some(x == y),
        (Value::Keyword(x), Value::Keyword(y)) => Some(x == y),
        (Value::Char(x), Value::Char(y)) => Some(x == y),
        _ => None,
    }
}

/// A vector's item, if the operands are a vector and a long.
#[inline(always)]
fn item<'a>(a: &'a Value, b: &Value) -> Option<Option<&'a Value>> {
    if let (Value::Vector(vector), Long(index)) = (a, b) {
        Some(vector.get(crate::value::number::as_position(*index)))
    } else {
        None
    }
}
