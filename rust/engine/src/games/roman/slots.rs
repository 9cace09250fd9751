//! The places where Roman's cards lie, and sets of them.
//!
//! The pyramid is stored by diagonals: card `c` of row `r` is cell `c + 6 * (r - c)`. The two cards that
//! cover cell `i` are then `i + 1` and `i + 6`, and two shifts find every free card. The stock and the
//! waste are two sets over one *tape*, which holds their cards in the order of drawing.

use std::marker::PhantomData;

use crate::Square;
use crate::model::bits::{set_bits, set_operators};
use crate::model::lookup::Lookup;

pub(super) const ROWS: usize = 6;
pub(super) const PYRAMID_SIZE: usize = 21;
pub(super) const TAPE_SIZE: usize = 31;

/// A cell of the pyramid (below 32), [`Self::NONE`], or a place on the tape (from 33).
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Slot(u8);

/// An entry for each slot.
pub(super) type BySlot<T> = Lookup<Slot, T, 64>;

impl Slot {
    /// The slot that never holds a card. Scanning an empty set lands here, which saves a branch.
    pub(super) const NONE: Self = Self(32);

    pub(super) const fn cell(row: usize, column: usize) -> Self {
        Self((column + ROWS * (row - column)) as u8)
    }

    #[inline(always)]
    pub(super) const fn on_tape(place: usize) -> Self {
        Self(Tape::FIRST_SLOT + place as u8)
    }

    #[inline(always)]
    pub(super) const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline(always)]
    pub(super) const fn is_cell(self) -> bool {
        self.0 < Self::NONE.0
    }

    /// The row and column of a cell.
    pub(super) const fn square(self) -> Square {
        let column = self.index() % ROWS;
        (self.index() / ROWS + column, column)
    }

    /// This slot alone, in the set that it belongs to. The other set is empty.
    #[inline(always)]
    pub(super) const fn as_sets(self) -> (Cells, Pile) {
        let bit = 1u64 << self.0;
        (Cells::from_bits(bit as u32), Pile::from_bits((bit >> Tape::FIRST_SLOT) as u32))
    }
}

impl From<Slot> for usize {
    #[inline(always)]
    fn from(slot: Slot) -> Self {
        slot.index()
    }
}

/// The pyramid's cells row by row, which is the order of dealing.
pub(super) const CELLS: [Slot; PYRAMID_SIZE] = {
    let (mut cells, mut at, mut row, mut column) = ([Slot::NONE; PYRAMID_SIZE], 0, 0, 0);
    while at < PYRAMID_SIZE {
        cells[at] = Slot::cell(row, column);
        (row, column) = if column == row { (row + 1, 0) } else { (row, column + 1) };
        at += 1;
    }
    cells
};

/// For each cell, the cells that lie neither over it nor under it, directly or through others.
pub(super) const CAN_BE_FREE_WITH: [Cells; 32] = {
    let (mut beside, mut pair) = ([Cells::EMPTY; 32], 0);
    while pair < 32 * 32 {
        let (cell, other) = (pair / 32, pair % 32);
        let (right, left) = (other % ROWS > cell % ROWS, other / ROWS > cell / ROWS);
        let differ = other % ROWS != cell % ROWS && other / ROWS != cell / ROWS;
        beside[cell] = Cells::from_bits(beside[cell].bits() | ((differ && right != left) as u32) << other);
        pair += 1;
    }
    beside
};

/// The pyramid or the tape. A slot's *place* counts from the first slot of its area.
pub(super) trait Area: Copy + Default + PartialEq {
    const FIRST_SLOT: u8;
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Pyramid;
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Tape;

impl Area for Pyramid {
    const FIRST_SLOT: u8 = 0;
}

impl Area for Tape {
    const FIRST_SLOT: u8 = 33;
}

/// A set of the slots of one area: a bit for each place. `-` is the difference of sets. Nothing here
/// branches.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct SlotSet<A>(u32, PhantomData<A>);

/// Cells of the pyramid.
pub(super) type Cells = SlotSet<Pyramid>;
/// Places on the tape, such as the stock's or the waste's.
pub(super) type Pile = SlotSet<Tape>;

impl<A: Area> SlotSet<A> {
    pub(super) const EMPTY: Self = Self::from_bits(0);
    pub(super) const ALL: Self = Self::from_bits(u32::MAX);

    #[inline(always)]
    pub(super) const fn from_bits(bits: u32) -> Self {
        Self(bits, PhantomData)
    }

    #[inline(always)]
    pub(super) const fn bits(self) -> u32 {
        self.0
    }

    /// One place alone.
    #[inline(always)]
    pub(super) const fn at(place: usize) -> Self {
        Self::from_bits(1 << place)
    }

    /// Every place below this one.
    #[inline(always)]
    pub(super) const fn below(place: usize) -> Self {
        Self::from_bits((1 << place) - 1)
    }

    #[inline(always)]
    pub(super) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(super) const fn len(self) -> u32 {
        self.0.count_ones()
    }

    #[inline(always)]
    pub(super) fn has_at_most_one(self) -> bool {
        self == self.lowest()
    }

    #[inline(always)]
    pub(super) fn meets(self, other: Self) -> bool {
        !(self & other).is_empty()
    }

    #[inline(always)]
    pub(super) fn contains(self, slot: Slot) -> bool {
        self.0.unbounded_shr(slot.0.wrapping_sub(A::FIRST_SLOT).into()) & 1 != 0
    }

    /// This set if `condition` holds, or else the empty one.
    #[inline(always)]
    pub(super) fn keep_if(self, condition: bool) -> Self {
        Self::from_bits(self.0 & u32::from(condition).wrapping_neg())
    }

    #[inline(always)]
    pub(super) const fn lowest(self) -> Self {
        Self::from_bits(self.0 & self.0.wrapping_neg())
    }

    #[inline(always)]
    pub(super) const fn without_lowest(self) -> Self {
        Self::from_bits(self.0 & self.0.wrapping_sub(1))
    }

    /// The lowest slot and every place below it; every place, if there is none.
    #[inline(always)]
    pub(super) const fn up_to_lowest(self) -> Self {
        Self::from_bits(self.0 ^ self.0.wrapping_sub(1))
    }

    #[inline(always)]
    pub(super) const fn highest(self) -> Self {
        Self::from_bits((1u64 << 31 >> self.0.leading_zeros()) as u32)
    }

    /// [`Self::highest`] by shifts alone, because AVX2 cannot count leading zeros.
    #[inline(always)]
    pub(super) fn highest_in_lanes(self) -> Self {
        let up_to_highest = [1, 2, 4, 8, 16].into_iter().fold(self.0, |bits, shift| bits | bits >> shift);
        Self::from_bits(self.0 & !(up_to_highest >> 1))
    }

    /// The lowest place, or 32 if there is none.
    #[inline(always)]
    pub(super) const fn first_place(self) -> usize {
        self.0.trailing_zeros() as usize
    }

    /// The highest place, or 32 if there is none.
    #[inline(always)]
    pub(super) fn last_place(self) -> usize {
        self.0.checked_ilog2().unwrap_or(32) as usize
    }

    /// The lowest slot. For no cells that is [`Slot::NONE`], and for an empty pile it is past the tape.
    #[inline(always)]
    pub(super) const fn first_slot(self) -> Slot {
        Slot(A::FIRST_SLOT + self.first_place() as u8)
    }

    /// The places, lowest first.
    #[inline(always)]
    pub(super) fn places(self) -> impl Iterator<Item = usize> {
        set_bits(self.0.into())
    }

    /// The slots, lowest first.
    #[inline(always)]
    pub(super) fn slots(self) -> impl Iterator<Item = Slot> {
        self.places().map(|place| Slot(A::FIRST_SLOT + place as u8))
    }

    #[inline(always)]
    fn combine(self, other: Self, word: impl Fn(u32, u32) -> u32) -> Self {
        Self::from_bits(word(self.0, other.0))
    }
}

impl Cells {
    pub(super) const FULL: Self = Self::from_bits(0b1_000011_000111_001111_011111_111111);

    /// The cells of this pyramid that no card covers.
    #[inline(always)]
    pub(super) const fn free(self) -> Self {
        // Cell 5 is in the bottom row: the cell after it starts the next diagonal and does not cover it.
        let covered = ((self.0 >> 1) & !(1 << 5)) | (self.0 >> ROWS);
        Self::from_bits(self.0 & !covered)
    }

    /// This pyramid once those of `tens` that are free, or become so, have gone.
    ///
    /// Every search removes free Tens at once. A Ten pairs with nothing, and removing it only frees other cards.
    /// So any winning line can be reordered to remove it first.
    #[inline(always)]
    pub(super) fn without_free(self, tens: Self) -> Self {
        // The first layer goes without a test, which would be mispredicted.
        let mut pyramid = self - (self.free() & tens);
        while pyramid.free().meets(tens) {
            pyramid = pyramid - (pyramid.free() & tens);
        }
        pyramid
    }
}

impl Pile {
    /// The highest slot, or [`Slot::NONE`].
    #[inline(always)]
    pub(super) const fn top_slot(self) -> Slot {
        Slot(Slot::NONE.0 + (u32::BITS - self.0.leading_zeros()) as u8)
    }
}

set_operators!(SlotSet<A: Area>);

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cells_fill_the_pyramid_and_know_their_squares() {
        assert_eq!(CELLS.iter().fold(Cells::EMPTY, |cells, cell| cells | cell.as_sets().0), Cells::FULL);
        assert!(CELLS.map(Slot::square).into_iter().eq((0..ROWS).flat_map(|r| (0..=r).map(move |c| (r, c)))));
    }

    #[test]
    fn a_cell_is_covered_by_the_two_below_it_and_no_other() {
        for (upper, other) in CELLS.into_iter().flat_map(|a| CELLS.map(|b| (a, b))) {
            let (row, column) = upper.square();
            let covers = [(row + 1, column), (row + 1, column + 1)].contains(&other.square());
            let free = (upper.as_sets().0 | other.as_sets().0).free();
            assert_eq!(!free.contains(upper), covers, "{upper:?} {other:?}");
        }
    }
}
