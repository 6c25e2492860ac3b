//! How the queens of one half of the board fit in 64 bits.
//!
//! The low bits of a word are its signature: a bit for each diagonal that crosses
//! the cut, set if the half has a queen on it. Two halves on different columns make
//! a solution when their signatures share no diagonal. Bits above [`TIE`] mean nothing.

pub(super) type Word = u64;

/// The number of the bit that marks a half whose arm has the lowest key allowed
/// (see `task`). It is just above the longest signature.
pub(super) const TIE: u32 = signature_bits(super::MAX_SIZE);

/// The length of a signature on an `n` by `n` board. Bit `i` of one half and bit
/// `signature_bits(n) - 1 - i` of the other are the same diagonal.
pub(super) const fn signature_bits(n: u32) -> u32 {
    2 * n - 2
}

/// The word of a queen `row` rows out from the cut. The two directions interleave.
pub(super) fn queen(n: u32, row: u32, column: u32) -> Word {
    let diagonal = |index: u32| if index < n - 1 { 1 << (2 * index) } else { 0 };
    diagonal(row + column) | diagonal(row + n - 1 - column) << 1
}
