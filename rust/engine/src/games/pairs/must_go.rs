//! A lower bound on the moves to a target, from the cards that every line to it must remove.
//!
//! The relaxed game counts only removals. This bound also counts the draws that it takes to get at those cards.

use super::cards::Cards;
use super::objective::Objective;
use super::slots::{COVERED, PYRAMID, before, last};
use super::tree::State;
use crate::model::bits::set_bits;

/// The slots that every line to a target must empty.
#[derive(Clone, Copy)]
pub(super) struct MustGo {
    pub(super) slots: u64,
    /// The singles among them that lie in the pyramid.
    singles: u64,
}

impl MustGo {
    pub(super) fn of(cards: &Cards, objective: Objective, left: u64, target: u16) -> Self {
        let is_fatal = |staying: u64| objective.highest_leaving(cards, left, staying) < target;
        // A card of the pyramid that stays keeps all that it covers on the table too.
        let must_go = |&slot: &usize| is_fatal(1 << slot | COVERED[slot]);
        let slots = set_bits(left).filter(must_go).fold(0, |slots, slot| slots | 1 << slot);
        Self { slots, singles: slots & cards.singles() & PYRAMID }
    }

    /// The moves that it takes to remove the card of the stock or the waste that is furthest away, and the singles.
    ///
    /// A move takes at most one card off the stock and one off the waste, and removing a single from the pyramid
    /// takes none.
    #[inline(always)]
    pub(super) fn fewest_moves(self, state: State) -> u16 {
        let (stock, waste) = (state.stock(), state.waste());
        let deepest_in_stock = last(stock & self.slots);
        let mut furthest =
            if stock & self.slots == 0 { 0 } else { (stock & before(deepest_in_stock + 1)).count_ones() };
        for slot in set_bits(waste & self.slots) {
            let from_the_top = (waste & !before(slot)).count_ones();
            // The rest of the stock, the redeal, the cards that then come first, and the card itself.
            let after_a_redeal = stock.count_ones() + 1 + (waste & before(slot)).count_ones() + 1;
            furthest = furthest.max(from_the_top.min(after_a_redeal));
        }
        (furthest + (state.left & self.singles).count_ones()) as u16
    }
}
