//! Where Pyramid's cards lie.

use super::moves::{CARDS, DRAW, NO_CARD, REDEAL, Removals};
use crate::games::pairs::slots::{CELLS, NO_SLOT, PYRAMID, ROWS, TAPE, before, first, free_cells, last};
use crate::model::bits::set_bits;
use crate::{Card, Move};

/// All that a move changes.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    /// The slots that still have their card.
    pub(super) left: u64,
    /// Where the stock starts on the tape.
    pub(super) border: u8,
    pub(super) redeals_left: u8,
    /// Whether the stock is still in its first pass, so that only its top card has been seen.
    pub(super) hides_stock: bool,
}

/// A position of Pyramid.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    /// The card that each slot started with, and the way back.
    cards: [u8; 64],
    slots: [u8; 64],
    pub(super) progress: Progress,
    /// What the free cards of the pyramid take part in. Most moves leave it as it is.
    of_free_cells: Removals,
}

impl Position {
    /// The `tape` is the waste, of `waste_size` cards, and then the stock.
    #[inline(always)]
    pub(super) fn new(
        cells: impl IntoIterator<Item = Option<u8>>,
        tape: impl IntoIterator<Item = u8>,
        waste_size: usize,
        (redeals_left, hides_stock): (u8, bool),
    ) -> Self {
        let progress = Progress { left: 0, border: (CELLS + waste_size) as u8, redeals_left, hides_stock };
        let mut new = Self {
            cards: [NO_CARD; 64],
            slots: [NO_SLOT as u8; 64],
            progress,
            of_free_cells: Removals::default(),
        };
        let mut add = |slot, card| {
            new.put(card, slot);
            new.progress.left |= 1 << slot;
        };
        (0..).zip(cells).for_each(|(slot, card)| card.into_iter().for_each(|card| add(slot, card)));
        (CELLS..).zip(tape).for_each(|(slot, card)| add(slot, card));
        new.find_free_cells();
        new
    }

    #[inline(always)]
    pub(super) fn put(&mut self, card: u8, slot: usize) {
        (self.cards[slot % 64], self.slots[usize::from(card) % 64]) = (card, slot as u8);
    }

    #[inline(always)]
    fn find_free_cells(&mut self) {
        let (mut cells, mut removals) = (free_cells(self.progress.left), Removals::default());
        // No more can be free, and a loop of fixed length has no branch to mispredict.
        for _ in 0..ROWS {
            removals = removals | Removals::of(self.card_in(first(cells)));
            cells &= cells.wrapping_sub(1);
        }
        self.of_free_cells = removals;
    }

    #[inline(always)]
    pub(super) fn card_in(&self, slot: usize) -> u8 {
        self.cards[slot % 64]
    }

    /// The slot of a card, as a set that is empty once it is removed.
    #[inline(always)]
    pub(super) fn place_of(&self, card: u8) -> u64 {
        self.progress.left & 1 << (self.slots[usize::from(card) % 64] % 64)
    }

    #[inline(always)]
    pub(super) fn stock(&self) -> u64 {
        self.progress.left & !before(self.progress.border.into())
    }

    #[inline(always)]
    pub(super) fn waste(&self) -> u64 {
        self.progress.left & TAPE & before(self.progress.border.into())
    }

    /// The slots whose cards a player has not seen.
    #[inline(always)]
    pub(super) fn unseen(&self) -> u64 {
        if self.progress.hides_stock { self.stock() & self.stock().wrapping_sub(1) } else { 0 }
    }

    /// What the free cards take part in.
    #[inline(always)]
    pub(super) fn removals(&self) -> Removals {
        let tops =
            Removals::of(self.card_in(first(self.stock()))) | Removals::of(self.card_in(last(self.waste())));
        self.of_free_cells | tops
    }

    /// The slots that a legal move empties.
    #[inline(always)]
    pub(super) fn taken_by(&self, mv: Move) -> u64 {
        self.place_of(CARDS[mv][0]) | self.place_of(CARDS[mv][1])
    }

    #[inline(always)]
    pub(super) fn play(&mut self, mv: Move) {
        let (taken, after_draw) = (self.taken_by(mv), first(self.stock()) as u8 + 1);
        let progress = &mut self.progress;
        progress.border = std::hint::select_unpredictable(mv == DRAW, after_draw, progress.border);
        progress.left ^= taken;
        if mv == REDEAL {
            (progress.border, progress.hides_stock) = (CELLS as u8, false);
            progress.redeals_left -= 1;
        }
        if taken & PYRAMID != 0 {
            self.find_free_cells();
        }
    }

    pub(super) fn go_back_to(&mut self, progress: Progress) {
        self.progress = progress;
        self.find_free_cells();
    }

    pub(super) fn cards_in(&self, slots: u64) -> Vec<Card> {
        set_bits(slots).map(|slot| Card::from_french_number(self.card_in(slot))).collect()
    }

    /// The waste, top card last.
    pub fn waste_cards(&self) -> Vec<Card> {
        self.cards_in(self.waste())
    }

    /// The part of the stock that has been seen, top card first.
    pub fn seen_stock(&self) -> Vec<Card> {
        self.cards_in(self.stock() - self.unseen())
    }

    /// The free cards of the pyramid row by row, the top of the stock and the top of the waste.
    pub fn free_cards(&self) -> Vec<Card> {
        let top = |slot: usize| self.cards_in(self.progress.left & 1 << slot);
        [self.cards_in(free_cells(self.progress.left)), top(first(self.stock())), top(last(self.waste()))]
            .concat()
    }

    /// How many cards the stock has, with its top card.
    pub fn stock_size(&self) -> usize {
        self.stock().count_ones() as usize
    }

    /// How many redeals may still be made.
    pub fn redeals_left(&self) -> u8 {
        self.progress.redeals_left
    }
}
