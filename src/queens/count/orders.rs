//! Sets of the ways to fill a strip: five adjacent rows, on five chosen columns.
//!
//! The columns, from left to right, are the strip's slots. An order gives each row
//! a slot. There are 120, so a set of them fits in 128 bits, and one instruction
//! rules out every order that a queen attacks. The first `k!` orders move only the
//! first `k` slots, and so serve a strip of `k` rows.

use std::sync::LazyLock;

use wide::u64x2;

use super::MAX_SIZE;

pub(super) const STRIP: usize = 5;

/// A set of orders, with a bit for each.
pub(super) type Orders = u64x2;

/// An index into a strip's columns that needs no bounds check.
#[derive(Clone, Copy)]
pub(super) enum Slot {
    A,
    B,
    C,
    D,
    E,
}

pub(super) static TABLES: LazyLock<Tables> = LazyLock::new(Tables::new);

pub(super) struct Tables {
    /// `[order][row]`: the slot of that row's queen.
    pub(super) slots: [[Slot; STRIP]; 128],
    /// `[rows]`: the orders of a strip of so many rows.
    pub(super) of_rows: [Orders; STRIP + 1],
    /// `[row][slot]`: the orders with a queen on that square.
    pub(super) on_square: [[Orders; STRIP]; STRIP],
    /// `[rows][slot]`: the orders whose queen in that slot is within the first `rows`.
    pub(super) within: [[Orders; STRIP]; STRIP + 1],
    /// `[count][order]`: the rows whose queens are in the first `count` slots.
    pub(super) left_rows: [[u8; 128]; STRIP + 1],
    /// `[set of rows]`: the orders in which those rows take the first slots.
    pub(super) with_left_rows: [Orders; 1 << STRIP],
    /// `[distance between two columns]`
    pub(super) gaps: Vec<Gap>,
}

/// The orders in which the queens of two columns, a given distance apart, attack each other.
#[derive(Clone, Default)]
#[repr(align(32))]
pub(super) struct Gap {
    /// `[slot][rows between]`: when one is in that slot, and the other before the strip.
    /// The last entry only keeps each slot's aligned.
    pub(super) from_before: [[Orders; STRIP + 1]; STRIP],
    /// `[slot][other slot]`: when both are in the strip.
    pub(super) inside: [[Orders; STRIP]; STRIP],
}

impl Tables {
    fn new() -> Self {
        let mut tables = Self {
            slots: std::array::from_fn(nth_order),
            of_rows: std::array::from_fn(|rows| set((1 << factorial(rows)) - 1)),
            on_square: Default::default(),
            within: Default::default(),
            left_rows: [[0; 128]; STRIP + 1],
            with_left_rows: Default::default(),
            gaps: vec![Gap::default(); MAX_SIZE as usize],
        };
        (0..factorial(STRIP)).for_each(|order| tables.enter(order));
        tables
    }

    fn enter(&mut self, order: usize) {
        let (slots, only) = (self.slots[order].map(|slot| slot as usize), set(1 << order));
        for (row, &slot) in slots.iter().enumerate() {
            self.on_square[row][slot] |= only;
            for (other, &other_slot) in slots.iter().enumerate() {
                self.gaps[row.abs_diff(other)].inside[slot][other_slot] |= only;
            }
            for between in 0..STRIP {
                self.gaps[row + between + 1].from_before[slot][between] |= only;
            }
            self.within[row + 1..].iter_mut().for_each(|within| within[slot] |= only);
            self.left_rows[slot + 1..].iter_mut().for_each(|rows| rows[order] |= 1 << row);
        }
        for rows in &self.left_rows {
            self.with_left_rows[usize::from(rows[order])] |= only;
        }
    }
}

/// Reads `index` in the factorial number system. The leading digit picks the last
/// row's slot, counting from the right, and so on among the slots that remain.
fn nth_order(index: usize) -> [Slot; STRIP] {
    let mut order = [Slot::A, Slot::B, Slot::C, Slot::D, Slot::E];
    for row in (1..STRIP).rev() {
        let digit = index / factorial(row) % (row + 1);
        order[row - digit..=row].rotate_left(1);
    }
    order
}

pub(super) fn factorial(number: usize) -> usize {
    (1..=number).product()
}

fn set(bits: u128) -> Orders {
    Orders::from_array([bits as u64, (bits >> 64) as u64])
}
