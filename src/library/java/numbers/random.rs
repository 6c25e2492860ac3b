//! `java.util.Random`. Java specifies its generator, so a seed gives the same numbers here.

use std::cell::Cell;

use super::Int;
use crate::library::java::array::Array;
use crate::value::{Class, Expected, JavaClass, Object, Result, Value};

const MULTIPLIER: u64 = 0x5_DEEC_E66D;
const MASK: u64 = (1 << 48) - 1;

#[derive(Default)]
pub(in crate::library::java) struct Random {
    state: Cell<u64>,
    /// Normal deviates come in pairs.
    spare_gaussian: Cell<Option<f64>>,
}

impl Object for Random {
    fn class(&self) -> Class {
        JavaClass::Random.into()
    }
}

object_parameter!(&Random, Expected::Instance("java.util.Random"));

members! {
    ThreadLocalRandom { "current" Static fn() -> Value { Random::seeded(fastrand::i64(..)) } }
    Random {
        "new" Static fn() -> Value { Random::seeded(fastrand::i64(..)) }
                     fn(seed: i64) -> Value { Random::seeded(seed) }
        "setSeed" Method fn(this: &Random, seed: i64) -> () { this.set_seed(seed) }
        "nextBytes" Method fn(this: &Random, bytes: &Array) -> () {
            let random = std::iter::repeat_with(|| this.bits(32).to_le_bytes()).flatten();
            for (index, byte) in (0..bytes.len() as i64).zip(random) {
                bytes.set(index, &Value::Byte((byte as i8).into()))?;
            }
        }
        "nextBoolean" Method fn(this: &Random) -> bool { this.bits(1) != 0 }
        "nextInt" Method
            fn(this: &Random) -> Int { Int(this.bits(32)) }
            fn(this: &Random, bound: Int) -> Int { Int(this.below(bound.0)?) }
            fn(this: &Random, origin: Int, bound: Int) -> Int {
                Int(between(origin.0.into(), bound.0.into(), 32, || this.bits(32).into())? as i32)
            }
        "nextLong" Method
            fn(this: &Random) -> i64 { this.long() }
            fn(this: &Random, bound: i64) -> i64 { between(0, bound, 64, || this.long())? }
            fn(this: &Random, origin: i64, bound: i64) -> i64 {
                between(origin, bound, 64, || this.long())?
            }
        "nextFloat" Method fn(this: &Random) -> Value {
            Value::float(this.bits(24) as f32 / (1 << 24) as f32)
        }
        "nextDouble" Method
            fn(this: &Random) -> f64 { this.double() }
            fn(this: &Random, bound: f64) -> f64 { this.double_between(0.0, bound)? }
            fn(this: &Random, origin: f64, bound: f64) -> f64 {
                this.double_between(origin, bound)?
            }
        "nextGaussian" Method fn(this: &Random) -> f64 { this.gaussian() }
    }
}

impl Random {
    fn seeded(seed: i64) -> Value {
        let random = Random::default();
        random.set_seed(seed);
        Value::object(random)
    }

    fn set_seed(&self, seed: i64) {
        self.state.set((seed as u64 ^ MULTIPLIER) & MASK);
        self.spare_gaussian.set(None);
    }

    fn bits(&self, count: u32) -> i32 {
        self.state.set(self.state.get().wrapping_mul(MULTIPLIER).wrapping_add(11) & MASK);
        (self.state.get() >> (48 - count)) as i32
    }

    /// What `.nextInt` gives for a bound.
    pub(in crate::library::java) fn below(&self, bound: i32) -> Result<i32> {
        check_bounds(0 < bound, true)?;
        if bound.count_ones() == 1 {
            return Ok(((i64::from(bound) * i64::from(self.bits(31))) >> 31) as i32);
        }
        loop {
            // A draw from the last, incomplete run of `bound` numbers would favour the low ones.
            let draw = self.bits(31);
            if (draw - draw % bound).checked_add(bound - 1).is_some() {
                return Ok(draw % bound);
            }
        }
    }

    fn long(&self) -> i64 {
        (i64::from(self.bits(32)) << 32).wrapping_add(self.bits(32).into())
    }

    fn double(&self) -> f64 {
        ((i64::from(self.bits(26)) << 27) + i64::from(self.bits(27))) as f64 / (1u64 << 53) as f64
    }

    fn double_between(&self, origin: f64, bound: f64) -> Result<f64> {
        check_bounds(origin < bound && (bound - origin).is_finite(), origin == 0.0)?;
        Ok((self.double() * (bound - origin) + origin).min(bound.next_down()))
    }

    /// Marsaglia's polar method.
    fn gaussian(&self) -> f64 {
        if let Some(spare) = self.spare_gaussian.take() {
            return spare;
        }
        loop {
            let (x, y) = (2.0 * self.double() - 1.0, 2.0 * self.double() - 1.0);
            let square = x * x + y * y;
            if square > 0.0 && square < 1.0 {
                let factor = (-2.0 * libm::log(square) / square).sqrt();
                self.spare_gaussian.set(Some(y * factor));
                return x * factor;
            }
        }
    }
}

fn check_bounds(valid: bool, from_zero: bool) -> Result<()> {
    let message =
        if from_zero { "bound must be positive" } else { "bound must be greater than origin" };
    if valid { Ok(()) } else { Err(JavaClass::IllegalArgumentException.throw(message)) }
}

/// A number from `origin` up to `bound`, out of draws that are signed integers of `width` bits.
fn between(origin: i64, bound: i64, width: u32, draw: impl Fn() -> i64) -> Result<i64> {
    check_bounds(origin < bound, origin == 0)?;
    let (span, largest) = (bound.abs_diff(origin), u64::MAX >> (65 - width));
    loop {
        let drawn = draw();
        let halved = (drawn as u64 >> 1) & largest;
        if span.is_power_of_two() {
            return Ok(origin.wrapping_add_unsigned(drawn as u64 & (span - 1)));
        } else if span > largest {
            if (origin..bound).contains(&drawn) {
                return Ok(drawn);
            }
        } else if halved - halved % span + (span - 1) <= largest {
            return Ok(origin.wrapping_add_unsigned(halved % span));
        }
    }
}
