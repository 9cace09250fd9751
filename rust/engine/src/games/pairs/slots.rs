//! The places of Pyramid's cards. A card never changes its slot, and a set of slots is a `u64`.
//!
//! The first 28 slots are the pyramid, row by row from the peak. The others are the *tape*: the waste from its
//! bottom up, and then the stock from its top down. A draw only moves the border between the two.

pub(crate) const ROWS: usize = 7;
pub(crate) const CELLS: usize = 28;
pub(crate) const SLOTS: usize = 52;
/// In place of the top of an empty pile. It is in no set.
pub(crate) const NO_SLOT: usize = 63;

pub(super) const EVERY_SLOT: u64 = u64::MAX;
pub(crate) const PYRAMID: u64 = (1 << CELLS) - 1;
pub(crate) const TAPE: u64 = (1 << SLOTS) - 1 - PYRAMID;

pub(crate) const fn cell(row: usize, column: usize) -> usize {
    row * (row + 1) / 2 + column
}

/// The slots before this one.
#[inline(always)]
pub(crate) const fn before(slot: usize) -> u64 {
    (1 << slot) - 1
}

/// The cells among `cards` that no card covers.
#[inline(always)]
pub(crate) fn free_cells(cards: u64) -> u64 {
    let pyramid = cards & PYRAMID;
    let covering = pyramid | pyramid >> 1;
    let covered = |row: usize| covering >> (row + 1) & (before(cell(row + 1, 0)) - before(cell(row, 0)));
    pyramid & !(0..ROWS - 1).fold(0, |all, row| all | covered(row))
}

/// The lowest of `slots`, or [`NO_SLOT`].
#[inline(always)]
pub(crate) const fn first(slots: u64) -> usize {
    (slots | 1 << NO_SLOT).trailing_zeros() as usize
}

/// The highest of `slots`, or [`NO_SLOT`].
#[inline(always)]
pub(crate) const fn last(slots: u64) -> usize {
    63u32.wrapping_sub(slots.leading_zeros()) as usize % 64
}

/// For each slot, the cells that its card covers, directly or through others.
pub(crate) const COVERED: [u64; NO_SLOT] = {
    let mut sets = [0; _];
    let mut row = 0;
    while row + 1 < ROWS {
        let mut column = 0;
        while column <= row {
            let covered = sets[cell(row, column)] | 1 << cell(row, column);
            sets[cell(row + 1, column)] |= covered;
            sets[cell(row + 1, column + 1)] |= covered;
            column += 1;
        }
        row += 1;
    }
    sets
};
