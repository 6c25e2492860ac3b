//! `java.math.BigInteger`, and Clojure's `BigInt` and `Ratio`.

use num_bigint::{BigInt, Sign};
use num_traits::{Signed, ToPrimitive, Zero};

use super::integers::radix_for_writing;
use super::{Int, arithmetic_error, no_overload, number_theory};
use crate::library::java::array::Array;
use crate::value::error::{BadJava, Takes};
use crate::value::number::{self, BigNumber, Decimal, big, parse};
use crate::value::{Exception, Expected, Fault, FromValue, JavaClass, Result, Value};

/// A parameter that takes only a `BigInteger`.
pub(super) struct In<'a>(pub(super) &'a BigInt);

/// A result that is a `BigInteger`.
pub(super) struct Out(pub(super) BigInt);

impl<'a> FromValue<'a> for In<'a> {
    fn from_value(argument: &'a mut Value) -> Result<In<'a>> {
        if let Some(BigNumber::JavaInt(n)) = argument.as_big() {
            return Ok(In(n));
        }
        let fault = Fault::WrongType {
            value: argument.clone(),
            expected: Expected::Instance("java.math.BigInteger"),
        };
        Err(Exception::from(fault).because(BadJava::NotABigInteger).throw())
    }
}

impl From<Out> for Value {
    fn from(n: Out) -> Value {
        Value::big_integer(n.0)
    }
}

members! {
    BigInteger {
        "ZERO" Field fn() -> Out { Out(0.into()) }
        "ONE" Field fn() -> Out { Out(1.into()) }
        "TWO" Field fn() -> Out { Out(2.into()) }
        "TEN" Field fn() -> Out { Out(10.into()) }
        "valueOf" Static fn(n: i64) -> Out { Out(n.into()) }
        "new" Static fn(source: &Value) -> Out {
            match source.downcast::<Array>() {
                Some(bytes) => Out(BigInt::from_signed_bytes_be(&bytes.bytes()?)),
                None => read(source, Int(10))?,
            }
        } fn(first: &Value, second: Value) -> Out {
            match second.downcast::<Array>() {
                Some(size) => Out(BigInt::from_bytes_be(Sign::Plus, &size.bytes()?) * number::to_long(first)?.signum()),
                None => read(first, Int(number::to_int(&second)?))?,
            }
        }
        "toString" Method fn(this: In) -> String { big::to_text(this.0, 10)? }
                          fn(this: In, radix: Int) -> String {
                              big::to_text(this.0, radix_for_writing(radix))?
                          }
        "compareTo" Method fn(this: In, other: In) -> Int { this.0.cmp(other.0).into() }
        "toByteArray" Method fn(this: In) -> Value {
            Array::of_bytes(&this.0.to_signed_bytes_be())?
        }
        "longValueExact" Method fn(this: In) -> i64 {
            this.0.to_i64().ok_or_else(|| arithmetic_error("BigInteger out of long range"))?
        }
        "intValueExact" Method fn(this: In) -> Int {
            Int(this.0.to_i32().ok_or_else(|| arithmetic_error("BigInteger out of int range"))?)
        }

        "add" Method fn(this: In, other: In) -> Out { Out(this.0 + other.0) }
        "subtract" Method fn(this: In, other: In) -> Out { Out(this.0 - other.0) }
        "multiply" Method fn(this: In, other: In) -> Out { Out(big::multiply(this.0, other.0)?) }
        "divide" Method fn(this: In, divisor: In) -> Out { Out(divide(this, divisor)?.0) }
        "remainder" Method fn(this: In, divisor: In) -> Out { Out(divide(this, divisor)?.1) }
        "divideAndRemainder" Method fn(this: In, divisor: In) -> Value {
            let (quotient, rest) = divide(this, divisor)?;
            Array::of(JavaClass::BigInteger, [quotient, rest].map(Value::big_integer))?
        }
        "negate" Method fn(this: In) -> Out { Out(-this.0) }
        "abs" Method fn(this: In) -> Out { Out(this.0.abs()) }
        "signum" Method fn(this: In) -> Int { this.0.sign().cmp(&Sign::NoSign).into() }
        "max" Method fn(this: In, other: In) -> Out { Out(this.0.max(other.0).clone()) }
        "min" Method fn(this: In, other: In) -> Out { Out(this.0.min(other.0).clone()) }
        "pow" Method fn(this: In, exponent: Int) -> Out {
            let exponent = exponent.0.try_into().map_err(|_| arithmetic_error("Negative exponent"));
            Out(big::pow(this.0, exponent?)?)
        }
        "sqrt" Method fn(this: In) -> Out { Out(number_theory::square_root(this.0)?) }

        "gcd" Method fn(this: In, other: In) -> Out { Out(number::gcd(this.0, other.0)?) }
        "mod" Method fn(this: In, modulus: In) -> Out {
            Out(number_theory::modulo(this.0, modulus.0)?)
        }
        "modPow" Method fn(this: In, exponent: In, modulus: In) -> Out {
            Out(number_theory::modular_power(this.0, exponent.0, modulus.0)?)
        }
        "modInverse" Method fn(this: In, modulus: In) -> Out {
            Out(number_theory::modular_inverse(this.0, modulus.0)?)
        }
        "isProbablePrime" Method fn(this: In, certainty: Int) -> bool {
            certainty.0 <= 0 || number_theory::is_prime(&this.0.abs())?
        }
        "nextProbablePrime" Method fn(this: In) -> Out { Out(number_theory::next_prime(this.0)?) }

        "and" Method fn(this: In, other: In) -> Out { Out(this.0 & other.0) }
        "or" Method fn(this: In, other: In) -> Out { Out(this.0 | other.0) }
        "xor" Method fn(this: In, other: In) -> Out { Out(this.0 ^ other.0) }
        "andNot" Method fn(this: In, other: In) -> Out { Out(this.0 & !other.0) }
        "not" Method fn(this: In) -> Out { Out(!this.0) }
        "shiftLeft" Method fn(this: In, places: Int) -> Out { shifted(this.0, places.0.into())? }
        "shiftRight" Method fn(this: In, places: Int) -> Out {
            shifted(this.0, -i64::from(places.0))?
        }
        "testBit" Method fn(this: In, bit: Int) -> bool { this.0.bit(bit_index(bit)?) }
        "setBit" Method fn(this: In, bit: Int) -> Out { Out(this.0 | mask(bit)?) }
        "clearBit" Method fn(this: In, bit: Int) -> Out { Out(this.0 & !mask(bit)?) }
        "flipBit" Method fn(this: In, bit: Int) -> Out { Out(this.0 ^ mask(bit)?) }
        "getLowestSetBit" Method fn(this: In) -> Int {
            Int(this.0.trailing_zeros().map_or(-1, |zeros| zeros as i32))
        }
        "bitCount" Method fn(this: In) -> Int {
            Int(unlike_sign(this.0).magnitude().count_ones() as i32)
        }
    }
    BigInteger | BigInt {
        "bitLength" Method fn(this: &Value) -> Int {
            Int(unlike_sign(&*number::to_big_integer(this)?).bits() as i32)
        }
    }
    BigInt {
        "toBigInteger" Method fn(this: &Value) -> Out {
            Out(number::to_big_integer(this)?.into_owned())
        }
        "toBigDecimal" Method fn(this: &Value) -> Decimal { number::to_decimal(this)?.into_owned() }
    }
    Ratio {
        "numerator" Method fn(this: &Value) -> Option<Out> {
            this.as_ratio().map(|parts| Out(parts.0))
        }
        "denominator" Method fn(this: &Value) -> Option<Out> {
            this.as_ratio().map(|parts| Out(parts.1))
        }
        "bigIntegerValue" Method fn(this: &Value) -> Out {
            Out(number::to_big_integer(this)?.into_owned())
        }
        "decimalValue" Method fn(this: &Value) -> Decimal { number::to_decimal(this)?.into_owned() }
    }
}

fn read(text: &Value, radix: Int) -> Result<Out> {
    match (text.as_str(), radix.0) {
        (Some(text), radix @ 2..=36) => parse::big_integer(text, radix as u32).map(Out),
        (Some(_), _) => Err(JavaClass::NumberFormatException.throw("Radix out of range")),
        _ => Err(no_overload("BigInteger.", &[text], Takes::Digits)),
    }
}

fn divide(n: In, divisor: In) -> Result<(BigInt, BigInt)> {
    match divisor.0.is_zero() {
        true => Err(arithmetic_error("BigInteger divide by zero")),
        false => big::div_rem(n.0, divisor.0),
    }
}

fn shifted(n: &BigInt, places: i64) -> Result<Out> {
    if places < 0 || n.is_zero() {
        return Ok(Out(n >> places.unsigned_abs()));
    }
    big::check_size(n.bits() + places.unsigned_abs())?;
    Ok(Out(n << places))
}

fn bit_index(bit: Int) -> Result<u64> {
    bit.0.try_into().map_err(|_| arithmetic_error("Negative bit address"))
}

fn mask(bit: Int) -> Result<BigInt> {
    Ok(shifted(&1.into(), bit_index(bit)? as i64)?.0)
}

/// The bits of `n`, in two's complement, that differ from its sign bit.
fn unlike_sign(n: &BigInt) -> BigInt {
    if n.is_negative() { !n } else { n.clone() }
}
