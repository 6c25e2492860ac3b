//! `BitSet`: a set of small numbers, with a bit for each.

use std::cell::RefCell;

use crate::value::{
    Class, Expected, FromValue, JavaClass, Object, Operation, Result, Value, meter, number,
};

members! {
    BitSet {
        "new" Static fn() -> Value { Bits::of(vec![0]) }
            fn(size: i64) -> Value {
                let negative = |_| JavaClass::NegativeArraySizeException.throw(format!("nbits < 0: {size}"));
                let bits = Bits::default();
                bits.grow(u64::try_from(size).map_err(negative)?)?;
                Value::object(bits)
            }
        "get" Method fn(this: &Bits, index: Index) -> bool { this.word(index.0 / 64) >> (index.0 % 64) & 1 == 1 }
            fn(this: &Bits, from: Index, to: Index) -> Value {
                let (part, shift) = (Bits::default(), from.0 % 64);
                let pair = |index| u128::from(this.word(index + 1)) << 64 | u128::from(this.word(index));
                let words = (from.0 / 64..this.word_count()).map(|index| (pair(index) >> shift) as u64);
                part.0.replace(words.collect());
                part.fill(to.0.saturating_sub(from.0), u64::MAX, false)?;
                Value::object(part)
            }
        "set" Method fn(this: &Bits, index: Index) -> () { this.fill(index.0, index.0 + 1, true)? }
            fn(this: &Bits, from: Index, to_or_value: &Value) -> () {
                match to_or_value {
                    Value::True | Value::False => this.fill(from.0, from.0 + 1, to_or_value.is_truthy())?,
                    to => this.fill(from.0, Index::from_value(&mut to.clone())?.0, true)?,
                }
            }
            fn(this: &Bits, from: Index, to: Index, value: bool) -> () { this.fill(from.0, to.0, value)? }
        "clear" Method fn(this: &Bits) -> () { this.0.borrow_mut().fill(0) }
            fn(this: &Bits, index: Index) -> () { this.fill(index.0, index.0 + 1, false)? }
            fn(this: &Bits, from: Index, to: Index) -> () { this.fill(from.0, to.0, false)? }
        "flip" Method fn(this: &Bits, index: Index) -> () { this.change(index.0, index.0 + 1, |a, b| a ^ b)? }
            fn(this: &Bits, from: Index, to: Index) -> () { this.change(from.0, to.0, |a, b| a ^ b)? }
        "and" Method fn(this: &Bits, other: &Bits) -> () { this.combine(other, |a, b| a & b) }
        "andNot" Method fn(this: &Bits, other: &Bits) -> () { this.combine(other, |a, b| a & !b) }
        "or" Method fn(this: &Bits, other: &Bits) -> () { this.grow(other.length())?; this.combine(other, |a, b| a | b) }
        "xor" Method fn(this: &Bits, other: &Bits) -> () { this.grow(other.length())?; this.combine(other, |a, b| a ^ b) }
        "intersects" Method fn(this: &Bits, other: &Bits) -> bool {
            (0..this.word_count()).any(|index| this.word(index) & other.word(index) != 0)
        }
        "cardinality" Method fn(this: &Bits) -> Value {
            int(Some(this.0.borrow().iter().map(|word| u64::from(word.count_ones())).sum()))
        }
        "length" Method fn(this: &Bits) -> Value { int(Some(this.length())) }
        "size" Method fn(this: &Bits) -> Value { int(Some(this.word_count() * 64)) }
        "isEmpty" Method fn(this: &Bits) -> bool { this.next(0, true).is_none() }
        "nextSetBit" Method fn(this: &Bits, from: Index) -> Value { int(this.next(from.0, true)) }
        "nextClearBit" Method fn(this: &Bits, from: Index) -> Value { int(this.next(from.0, false)) }
        "previousSetBit" Method fn(this: &Bits, from: i64) -> Value {
            int(u64::try_from(from).ok().and_then(|from| this.previous(from)))
        }
        "clone" Method fn(this: &Bits) -> Value { Bits::of(this.0.borrow().clone()) }
    }
}

/// That of a bit. It fits in an `int`.
struct Index(u64);

impl FromValue<'_> for Index {
    fn from_value(argument: &mut Value) -> Result<Index> {
        let index = number::to_int(argument)?;
        let negative =
            |_| JavaClass::IndexOutOfBoundsException.throw(format!("bitIndex < 0: {index}"));
        index.try_into().map(Index).map_err(negative)
    }
}

/// -1 stands for none.
fn int(n: Option<u64>) -> Value {
    Value::Integer(n.map_or(-1, |n| n as i64))
}

#[derive(Default)]
struct Bits(RefCell<Vec<u64>>);

impl Bits {
    fn of(words: Vec<u64>) -> Value {
        Value::object(Bits(words.into()))
    }

    fn word_count(&self) -> u64 {
        self.0.borrow().len() as u64
    }

    fn word(&self, index: u64) -> u64 {
        self.0.borrow().get(index as usize).copied().unwrap_or(0)
    }

    fn length(&self) -> u64 {
        self.previous(u64::MAX).map_or(0, |last| last + 1)
    }

    fn grow(&self, bits: u64) -> Result<()> {
        if bits.div_ceil(64) > self.word_count() {
            let count = bits.div_ceil(64).max(2 * self.word_count());
            let count = usize::try_from(count).unwrap_or(usize::MAX);
            meter::reserve(count.saturating_mul(8))?;
            self.0.borrow_mut().resize(count, 0);
        }
        Ok(())
    }

    fn fill(&self, from: u64, to: u64, value: bool) -> Result<()> {
        match value {
            true => self.change(from, to, |word, mask| word | mask),
            false => self.change(from, to.min(from.max(self.word_count() * 64)), |a, b| a & !b),
        }
    }

    /// `how` gets each word of the range, and a mask of the bits that are in the range.
    fn change(&self, from: u64, to: u64, how: fn(u64, u64) -> u64) -> Result<()> {
        if from > to {
            let message = format!("fromIndex: {from} > toIndex: {to}");
            return Err(JavaClass::IndexOutOfBoundsException.throw(message));
        } else if from < to {
            self.grow(to)?;
            let mut words = self.0.borrow_mut();
            for index in from / 64..to.div_ceil(64) {
                let (below, above) =
                    (from.saturating_sub(index * 64), (index * 64 + 64).saturating_sub(to));
                let word = &mut words[index as usize];
                *word = how(*word, u64::MAX << below & u64::MAX >> above);
            }
        }
        Ok(())
    }

    fn combine(&self, other: &Bits, how: fn(u64, u64) -> u64) {
        for index in 0..self.word_count() {
            let word = how(self.word(index), other.word(index));
            self.0.borrow_mut()[index as usize] = word;
        }
    }

    fn next(&self, from: u64, value: bool) -> Option<u64> {
        (from / 64..=self.word_count().max(from / 64)).find_map(|index| {
            let word = if value { self.word(index) } else { !self.word(index) };
            let word = word & u64::MAX << from.saturating_sub(index * 64);
            (word != 0).then(|| index * 64 + u64::from(word.trailing_zeros()))
        })
    }

    fn previous(&self, from: u64) -> Option<u64> {
        (0..self.word_count().min(from / 64 + 1)).rev().find_map(|index| {
            let word = self.word(index) & u64::MAX >> (index * 64 + 63).saturating_sub(from);
            word.checked_ilog2().map(|bit| index * 64 + u64::from(bit))
        })
    }

    fn text(&self) -> Result<Value> {
        let mut text = String::new();
        for bit in std::iter::successors(self.next(0, true), |bit| self.next(bit + 1, true)) {
            meter::check()?;
            text += &format!(", {bit}");
        }
        Ok(format!("{{{}}}", text.trim_start_matches(", ")).into())
    }
}

impl Object for Bits {
    fn class(&self) -> Class {
        JavaClass::BitSet.into()
    }

    fn perform(
        &self,
        _: &Value,
        operation: Operation,
        args: &mut [Value],
    ) -> Option<Result<Value>> {
        Some(Ok(match (operation, args) {
            (Operation::Equiv, [other]) => {
                let other = other.downcast::<Bits>()?;
                let mut indexes = 0..self.word_count().max(other.word_count());
                indexes.all(|index| self.word(index) == other.word(index)).into()
            }
            (Operation::Hash, _) => {
                let mix = |hash, index| hash ^ self.word(index).wrapping_mul(index + 1);
                let hash: u64 = (0..self.word_count()).fold(1234, mix);
                ((hash >> 32 ^ hash) as i32).into()
            }
            (Operation::ToString, _) => return Some(self.text()),
            _ => return None,
        }))
    }
}

object_parameter!(&Bits, Expected::Instance("java.util.BitSet"));
