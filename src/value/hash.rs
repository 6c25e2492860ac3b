//! The JVM's hash values, bit for bit: they decide the order in which maps and sets print.

use std::cell::Cell;

use super::{Operation, Result, Symbol, Value, meter, number};

pub(crate) const GOLDEN_RATIO: i32 = 0x9e37_79b9_u32 as i32;

impl Value {
    /// What `hash` gives.
    #[inline]
    pub(crate) fn hash(&self) -> Result<i32> {
        match self {
            Value::Long(n) => Ok(long(*n)),
            Value::Keyword(keyword) => Ok(keyword.hash()),
            _ => meter::deeper(|| self.hash_slowly()),
        }
    }

    fn hash_slowly(&self) -> Result<i32> {
        meter::check()?;
        Ok(match self {
            Value::Nil => 0,
            Value::False => 1237,
            Value::True => 1231,
            Value::Char(character) => character.unit().into(),
            Value::Str(text) => int(text.java_hash()),
            Value::Symbol(symbol) => symbol.hash(),
            Value::Vector(vector) => {
                cached(vector.hash_cache(), || ordered(vector.iter().map(Value::hash)))?
            }
            Value::Set(set) => cached(set.hash_cache(), || unordered(set.iter().map(Value::hash)))?,
            Value::Map(map) => cached(map.hash_cache(), || {
                let entries = unordered(
                    map.iter().map(|(key, value)| ordered([key.hash(), value.hash()].into_iter())),
                )?;
                Ok(entries
                    ^ map.record_type().map_or(0, |class| Symbol::new(None, &class.name).hash()))
            })?,
            _ if self.is_seq() => super::hashed_sequences::hash_of(self)?,
            _ if self.is_number() => number::hash(self),
            _ => match self.perform(Operation::Hash, &mut []) {
                Some(hash) => number::to_long(&hash?)? as i32,
                None => self.identity_hash(),
            },
        })
    }

    /// What stands for an object's address when it is printed.
    pub(crate) fn identity_hash(&self) -> i32 {
        long(self.address().unwrap_or(0) as i64) & i32::MAX
    }
}

fn cached(cache: &Cell<i32>, compute: impl FnOnce() -> Result<i32>) -> Result<i32> {
    if cache.get() == 0 {
        cache.set(compute()?);
    }
    Ok(cache.get())
}

/// The hash of a sequence, from those of its items.
pub(crate) fn ordered(hashes: impl Iterator<Item = Result<i32>>) -> Result<i32> {
    let (mut sum, mut count) = (1_i32, 0_i32);
    for hash in hashes {
        (sum, count) = (sum.wrapping_mul(31).wrapping_add(hash?), count.wrapping_add(1));
    }
    Ok(mix_collection(sum, count))
}

/// The hash of a set or map, from those of its items.
pub(crate) fn unordered(hashes: impl Iterator<Item = Result<i32>>) -> Result<i32> {
    let (mut sum, mut count) = (0_i32, 0_i32);
    for hash in hashes {
        (sum, count) = (sum.wrapping_add(hash?), count.wrapping_add(1));
    }
    Ok(mix_collection(sum, count))
}

pub(crate) fn mix_collection(sum: i32, count: i32) -> i32 {
    finish(absorb(0, sum as u32), count as u32)
}

/// Java's `String.hashCode`.
pub(crate) fn java_string(units: impl Iterator<Item = u16>) -> i32 {
    units.fold(0, |hash: i32, unit| hash.wrapping_mul(31).wrapping_add(unit.into()))
}

pub(crate) fn combine(seed: i32, hash: i32) -> i32 {
    seed ^ hash.wrapping_add(GOLDEN_RATIO).wrapping_add(seed << 6).wrapping_add(seed >> 2)
}

pub(super) fn symbol(namespace: Option<&str>, name: &str) -> i32 {
    let units: Vec<u16> = name.encode_utf16().collect();
    let state = units.chunks(2).fold(0, |state, pair| match *pair {
        [low, high] => absorb(state, u32::from(low) | u32::from(high) << 16),
        _ => state ^ scramble(pair[0].into()),
    });
    combine(
        finish(state, 2 * units.len() as u32),
        namespace.map_or(0, |text| java_string(text.encode_utf16())),
    )
}

#[inline]
pub(crate) fn long(n: i64) -> i32 {
    if n == 0 { 0 } else { finish(absorb(absorb(0, n as u32), (n >> 32) as u32), 8) }
}

fn int(n: i32) -> i32 {
    if n == 0 { 0 } else { finish(absorb(0, n as u32), 4) }
}

// The three steps of Austin Appleby's MurmurHash3, in its 32-bit form.

fn scramble(word: u32) -> u32 {
    word.wrapping_mul(0xcc9e_2d51).rotate_left(15).wrapping_mul(0x1b87_3593)
}

fn absorb(state: u32, word: u32) -> u32 {
    (state ^ scramble(word)).rotate_left(13).wrapping_mul(5).wrapping_add(0xe654_6b64)
}

fn finish(state: u32, length: u32) -> i32 {
    let mut state = state ^ length;
    state = (state ^ state >> 16).wrapping_mul(0x85eb_ca6b);
    state = (state ^ state >> 13).wrapping_mul(0xc2b2_ae35);
    (state ^ state >> 16) as i32
}
