//! Order and equality among numbers.

use std::cmp::Ordering;

use num_bigint::{BigInt, Sign};

use super::tower::{Number, Pair, SmallPair};
use crate::value::{Result, Value};

/// How `x` lies to `y`, for `<` and `==`. A NaN has no place.
pub(crate) fn order(x: &Value, y: &Value) -> Result<Option<Ordering>> {
    Ok(match SmallPair::of(x, y) {
        Some(SmallPair::Longs(x, y) | SmallPair::SmallBigs(x, y)) => Some(x.cmp(&y)),
        Some(SmallPair::Fractions(x, y)) => Some(x.compare(y)),
        Some(SmallPair::Doubles(x, y)) => x.partial_cmp(&y),
        None => match (Number::of(x), Number::of(y)) {
            (Some(Number::Big(x)), Some(Number::Big(y))) => Some(x.cmp(y)),
            _ => return order_any(x, y),
        },
    })
}

#[inline(never)]
fn order_any(x: &Value, y: &Value) -> Result<Option<Ordering>> {
    Ok(match Pair::of(x, y)? {
        Pair::Integers(x, y) => Some(x.cmp(&y)),
        Pair::Fractions(x, y) => Some(x.compare(&y)?),
        Pair::Decimals(x, y) => Some(x.compare(&y)?),
        Pair::Doubles(x, y) => x.partial_cmp(&y),
    })
}

/// What `compare` gives: a NaN ties with everything.
pub(crate) fn compare(x: &Value, y: &Value) -> Result<Ordering> {
    Ok(order(x, y)?.unwrap_or(Ordering::Equal))
}

/// What `=` gives: integers, ratios, decimals and doubles equal only their own kind.
pub(crate) fn equiv(x: &Value, y: &Value) -> bool {
    use Number::*;
    let (Some(x), Some(y)) = (Number::of(x), Number::of(y)) else { return false };
    match (x, y) {
        (Long(x) | SmallBig(x), Long(y) | SmallBig(y)) => x == y,
        (Long(small) | SmallBig(small), Big(big)) | (Big(big), Long(small) | SmallBig(small)) => {
            *big == BigInt::from(small)
        }
        (Big(x), Big(y)) => x == y,
        (SmallRatio(x), SmallRatio(y)) => x == y,
        (Ratio(x), Ratio(y)) => x.numer() == y.numer() && x.denom() == y.denom(),
        (Decimal(x), Decimal(y)) => {
            super::big::or_when_stopped(x.compare(y).map(Ordering::is_eq), false)
        }
        (Double(x), Double(y)) => x == y,
        _ => false,
    }
}

/// How `x` lies to zero.
#[inline]
pub(crate) fn sign(x: &Value) -> Result<Option<Ordering>> {
    let of_big = |n: &BigInt| Some(n.sign().cmp(&Sign::NoSign));
    Ok(match Number::expect(x)? {
        Number::Long(n) | Number::SmallBig(n) => Some(n.cmp(&0)),
        Number::Big(n) => of_big(n),
        Number::SmallRatio(ratio) => Some(ratio.numerator().cmp(&0)),
        Number::Ratio(ratio) => of_big(ratio.numer()),
        Number::Decimal(decimal) => of_big(&decimal.unscaled),
        Number::Double(x) => x.partial_cmp(&0.0),
    })
}
