//! Where Roman's cards lie.

use arrayvec::ArrayVec;

use super::cards::{ByCard, FrenchCard};
use super::slots::{BySlot, CELLS, Cells, PYRAMID_SIZE, Pile, Slot, TAPE_SIZE};
use crate::Card;
use crate::model::bits::set_bits;

/// A position of Roman.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    /// The card that each slot started with. Only the sets change in play.
    cards: BySlot<FrenchCard>,
    /// The way back from a card to its slot.
    slots: ByCard<Slot>,
    pub(super) pyramid: Cells,
    /// The top card is the highest.
    pub(super) waste: Pile,
    /// The next card is the lowest.
    pub(super) stock: Pile,
}

impl Position {
    /// `cells` are the pyramid's in the order of [`CELLS`]; the waste's top card comes last.
    #[inline(always)]
    pub(super) fn new(
        cells: impl IntoIterator<Item = Option<FrenchCard>>,
        waste: impl IntoIterator<Item = FrenchCard>,
        stock: impl IntoIterator<Item = FrenchCard>,
    ) -> Self {
        let (cards, slots) = (BySlot::new([FrenchCard::NONE; _]), ByCard::new([Slot::NONE; _]));
        let mut new = Self { cards, slots, pyramid: Cells::EMPTY, waste: Pile::EMPTY, stock: Pile::EMPTY };
        for (cell, card) in CELLS.into_iter().zip(cells) {
            if let Some(card) = card {
                new.put(card, cell);
                new.pyramid = new.pyramid | Cells::at(cell.index());
            }
        }
        let mut append = |place, card| {
            new.put(card, Slot::on_tape(place));
            place + 1
        };
        let waste_end = waste.into_iter().fold(0, &mut append);
        let stock_end = stock.into_iter().fold(waste_end, append);
        new.waste = Pile::below(waste_end);
        new.stock = Pile::below(stock_end) - new.waste;
        new
    }

    #[inline(always)]
    fn put(&mut self, card: FrenchCard, slot: Slot) {
        self.cards[slot] = card;
        self.slots[card] = slot;
    }

    /// Swaps a card of the stock with the next one, and returns that one.
    #[inline(always)]
    pub(super) fn bring_next(&mut self, card: FrenchCard) -> FrenchCard {
        let (next_slot, slot) = (self.stock.first_slot(), self.slot_of(card));
        let next = self.card_in(next_slot);
        self.put(next, slot);
        self.put(card, next_slot);
        next
    }

    /// The card that `slot` started with, whether or not it is still there.
    #[inline(always)]
    pub(super) fn card_in(&self, slot: Slot) -> FrenchCard {
        self.cards[slot]
    }

    /// The slot in which `card` started.
    #[inline(always)]
    pub(super) fn slot_of(&self, card: FrenchCard) -> Slot {
        self.slots[card]
    }

    /// The top card of the waste, or [`FrenchCard::NONE`].
    #[inline(always)]
    pub(super) fn top_card(&self) -> FrenchCard {
        self.card_in(self.waste.top_slot())
    }

    /// The cell in which `card` still stands.
    pub(super) fn cell_of(&self, card: FrenchCard) -> Option<Slot> {
        Some(self.slot_of(card)).filter(|&slot| self.pyramid.contains(slot))
    }

    /// Takes a card off the pyramid or the waste, or puts it back. [`FrenchCard::NONE`] changes nothing.
    #[inline(always)]
    pub(super) fn toggle(&mut self, card: FrenchCard) {
        let (cell, on_tape) = self.slot_of(card).as_sets();
        self.pyramid = self.pyramid ^ cell;
        self.waste = self.waste ^ on_tape;
    }

    /// The pyramid's cards in the order of [`CELLS`].
    #[inline(always)]
    pub(super) fn cells(&self) -> [Option<FrenchCard>; PYRAMID_SIZE] {
        CELLS.map(|cell| self.pyramid.contains(cell).then(|| self.card_in(cell)))
    }

    /// The cards of [`Self::waste`] or [`Self::stock`], in the order of drawing.
    #[inline(always)]
    pub(super) fn pile(&self, pile: Pile) -> impl Iterator<Item = FrenchCard> {
        pile.slots().map(|slot| self.card_in(slot))
    }

    /// For each card by its number, 1 if it is in the stock, which is the end of the tape.
    #[inline(always)]
    pub(super) fn in_stock(&self) -> [u8; 64] {
        let (next_slot, mut flags) = (self.stock.first_slot(), [0; _]);
        for (flag, &slot) in flags.iter_mut().zip(&self.slots.0) {
            *flag = u8::from(slot >= next_slot);
        }
        flags
    }

    /// The stock's cards in the order of a fresh deck, which hides their own.
    #[inline(always)]
    pub(super) fn sorted_stock(&self) -> ArrayVec<FrenchCard, TAPE_SIZE> {
        let numbers = self.pile(self.stock).fold(0, |numbers, card| numbers | 1 << card.number());
        set_bits(numbers).map(FrenchCard::new).collect()
    }

    /// The waste, top card last.
    pub fn waste_cards(&self) -> Vec<Card> {
        self.pile(self.waste).map(FrenchCard::card).collect()
    }

    /// The free cards of the pyramid row by row, then the top of the waste.
    pub fn free_cards(&self) -> Vec<Card> {
        let cells = CELLS.into_iter().filter(|&cell| self.pyramid.free().contains(cell));
        let cards = cells.map(|cell| self.card_in(cell)).chain([self.top_card()]);
        cards.filter(|card| !card.is_none()).map(FrenchCard::card).collect()
    }

    /// How many cards are left to draw.
    #[inline(always)]
    pub fn stock_size(&self) -> usize {
        self.stock.len() as usize
    }
}
