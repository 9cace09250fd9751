//! Where Roman's cards lie.
//!
//! The pyramid is stored by diagonals: card `c` of row `r` is cell `c + 6 * (r - c)`. The two cards that
//! cover cell `i` are then `i + 1` and `i + 6`, and two shifts find every free card. The stock and the
//! waste are two masks over one *tape*, which holds their cards in the order of drawing.

use crate::simd::lanes::lanes_in;
use crate::{Card, Square};

pub(super) const ROWS: usize = 6;
pub(super) const PYRAMID_SIZE: usize = 21;
pub(super) const TAPE_SIZE: usize = 31;
/// A card is its place in the fresh French deck, and this is none.
pub(super) const NO_CARD: u8 = 52;
/// The slot that always holds [`NO_CARD`]. Scanning an empty mask lands here, which saves a branch.
pub(super) const EMPTY_SLOT: u8 = 32;
/// Slots below 32 are the pyramid's cells, and the tape starts at this one.
pub(super) const TAPE_SLOT: u8 = 33;

pub(super) const fn cell_at(row: usize, column: usize) -> u8 {
    (column + ROWS * (row - column)) as u8
}

pub(super) const fn square_of(cell: u8) -> Square {
    let column = cell as usize % ROWS;
    (cell as usize / ROWS + column, column)
}

/// The pyramid's cells row by row, which is the order of dealing.
pub(super) const CELLS: [u8; PYRAMID_SIZE] = {
    let (mut cells, mut at, mut row, mut column) = ([0; PYRAMID_SIZE], 0, 0, 0);
    while at < PYRAMID_SIZE {
        cells[at] = cell_at(row, column);
        (row, column) = if column == row { (row + 1, 0) } else { (row, column + 1) };
        at += 1;
    }
    cells
};

pub(super) const FULL_PYRAMID: u32 = 0b1_000011_000111_001111_011111_111111;

/// For each cell, the cells that lie neither over it nor under it, directly or through others.
pub(super) const BESIDE: [u32; 32] = {
    let (mut beside, mut pair) = ([0; 32], 0);
    while pair < 32 * 32 {
        let (cell, other) = (pair / 32, pair % 32);
        let (right, left) = (other % ROWS > cell % ROWS, other / ROWS > cell / ROWS);
        let differ = other % ROWS != cell % ROWS && other / ROWS != cell / ROWS;
        beside[cell] |= ((differ && right != left) as u32) << other;
        pair += 1;
    }
    beside
};

/// The cells of `pyramid` that no card covers.
#[inline(always)]
pub(super) const fn free_cells(pyramid: u32) -> u32 {
    // Cell 5 is in the bottom row: the cell after it starts the next diagonal and does not cover it.
    pyramid & !((pyramid >> 1) & !(1 << 5) | pyramid >> ROWS)
}

/// What a card counts towards ten; 0 for [`NO_CARD`].
#[inline(always)]
pub(super) const fn value(card: u8) -> u8 {
    const VALUES: [u8; 64] = {
        let (mut values, mut card) = ([0; 64], 0);
        while card < NO_CARD as usize {
            values[card] = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 8, 9, 10][card % 13];
            card += 1;
        }
        values
    };
    VALUES[card as usize % 64]
}

/// The indices of the set bits, lowest first.
#[inline(always)]
pub(super) fn bits(mask: u32) -> impl Iterator<Item = u8> {
    lanes_in(mask.into()).map(|bit| bit as u8)
}

/// A position of Roman.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    /// The card that each slot started with. Only the masks change in play.
    cards: [u8; 64],
    /// The way back from a card to its slot.
    slots: [u8; 64],
    pub(super) pyramid: u32,
    /// The top card is the highest bit.
    pub(super) waste: u32,
    /// The next card is the lowest bit.
    pub(super) stock: u32,
}

impl Position {
    /// `cells` are the pyramid's in the order of [`CELLS`]; the waste's top card comes last.
    #[inline(always)]
    pub(super) fn new(
        cells: impl IntoIterator<Item = Option<u8>>,
        waste: impl IntoIterator<Item = u8>,
        stock: impl IntoIterator<Item = u8>,
    ) -> Self {
        let mut new = Self { cards: [NO_CARD; 64], slots: [EMPTY_SLOT; 64], pyramid: 0, waste: 0, stock: 0 };
        for (cell, card) in CELLS.into_iter().zip(cells) {
            if let Some(card) = card {
                new.put(card, cell);
                new.pyramid |= 1 << cell;
            }
        }
        let mut append = |slot: u8, card| {
            new.put(card, slot);
            slot + 1
        };
        let waste_end = waste.into_iter().fold(TAPE_SLOT, &mut append);
        let stock_end = stock.into_iter().fold(waste_end, append);
        let before = |slot: u8| (1u32 << (slot - TAPE_SLOT)) - 1;
        (new.waste, new.stock) = (before(waste_end), before(stock_end) - before(waste_end));
        new
    }

    #[inline(always)]
    fn put(&mut self, card: u8, slot: u8) {
        self.cards[usize::from(slot % 64)] = card;
        self.slots[usize::from(card % 64)] = slot;
    }

    /// The card that `slot` started with, whether or not it is still there.
    #[inline(always)]
    pub(super) fn card_in(&self, slot: u8) -> u8 {
        self.cards[usize::from(slot % 64)]
    }

    #[inline(always)]
    pub(super) fn slot_of(&self, card: u8) -> u8 {
        self.slots[usize::from(card % 64)]
    }

    /// The slot of the waste's top card, or [`EMPTY_SLOT`].
    #[inline(always)]
    pub(super) fn top_slot(&self) -> u8 {
        64 - self.waste.leading_zeros() as u8
    }

    /// The cell in which `card` still stands.
    pub(super) fn cell_of(&self, card: u8) -> Option<u8> {
        Some(self.slot_of(card)).filter(|&slot| slot < EMPTY_SLOT && self.pyramid >> slot & 1 != 0)
    }

    /// Takes a card off the pyramid or the waste, or puts it back. [`NO_CARD`] changes nothing.
    #[inline(always)]
    pub(super) fn toggle(&mut self, card: u8) {
        let bit = 1u64 << (self.slot_of(card) % 64);
        self.pyramid ^= bit as u32;
        self.waste ^= (bit >> TAPE_SLOT) as u32;
    }

    /// The pyramid's cards in the order of [`CELLS`].
    #[inline(always)]
    pub(super) fn cells(&self) -> [Option<u8>; PYRAMID_SIZE] {
        CELLS.map(|cell| (self.pyramid >> cell & 1 != 0).then(|| self.card_in(cell)))
    }

    /// The cards of [`Self::waste`] or [`Self::stock`], in the order of drawing.
    #[inline(always)]
    pub(super) fn pile(&self, mask: u32) -> impl Iterator<Item = u8> {
        bits(mask).map(|at| self.card_in(TAPE_SLOT + at))
    }

    /// The waste, top card last.
    pub fn waste_cards(&self) -> Vec<Card> {
        self.pile(self.waste).map(Card::from_french_number).collect()
    }

    /// The free cards of the pyramid row by row, then the top of the waste.
    pub fn free_cards(&self) -> Vec<Card> {
        let free = free_cells(self.pyramid);
        let slots = CELLS.into_iter().filter(|cell| free >> cell & 1 != 0).chain([self.top_slot()]);
        let cards = slots.map(|slot| self.card_in(slot)).filter(|&card| card != NO_CARD);
        cards.map(Card::from_french_number).collect()
    }

    /// How many cards are left to draw.
    #[inline(always)]
    pub fn stock_size(&self) -> usize {
        self.stock.count_ones() as usize
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_cells_fill_the_pyramid_and_know_their_squares() {
        assert_eq!(CELLS.iter().fold(0, |mask, cell| mask | 1 << cell), FULL_PYRAMID);
        assert!(CELLS.map(square_of).into_iter().eq((0..ROWS).flat_map(|r| (0..=r).map(move |c| (r, c)))));
    }

    #[test]
    fn a_cell_is_covered_by_the_two_below_it_and_no_other() {
        for (upper, other) in CELLS.into_iter().flat_map(|a| CELLS.map(|b| (a, b))) {
            let (row, column) = square_of(upper);
            let covers = [(row + 1, column), (row + 1, column + 1)].contains(&square_of(other));
            assert_eq!(free_cells(1 << upper | 1 << other) >> upper & 1 == 0, covers, "{upper} {other}");
        }
    }
}
