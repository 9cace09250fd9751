//! The best score that a deal of Roman allows: its tree for the search that it shares with Pyramid.
//!
//! That search numbers the slots as Pyramid does: the cells row by row, and from [`CELLS`] on the waste from its
//! bottom up and then the stock from its top down.

use crate::games::pairs::Search;
use crate::games::pairs::cards::Cards;
use crate::games::pairs::objective::Objective;
use crate::games::pairs::slots::{CELLS, NO_SLOT, PYRAMID, before, free_cells, last};
use crate::games::pairs::tree::{State, Tree};
use crate::games::roman::Roman;
use crate::games::roman::cards::{ByCard, FrenchCard};
use crate::games::roman::moves::CARDS;
use crate::games::roman::position::Position;
use crate::games::roman::slots::TAPE_SIZE;
use crate::model::bits::set_bits;
use crate::{AnyGenerator, Halt, Maximise, Meter, Move, Rules, Wish};

const TEN: u8 = 10;
/// The slot after the tape.
const END: usize = CELLS + TAPE_SIZE;
pub(super) const SCORE: Objective = Objective::Score { slots: PYRAMID, full: Roman::FULL_SCORE as u16 };

impl Maximise for Roman {
    fn search_best(
        &self,
        position: &Position,
        _: &AnyGenerator,
        wish: Wish,
        line: &mut Vec<Move>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        Search::new(*self, *position, &RomanTree::of(self, position), SCORE).best(wish, line, meter)
    }
}

pub(super) struct RomanTree {
    cards: Cards,
    start: State,
    /// Each card's slot as a set, which is empty if the card is gone.
    slot_of_card: ByCard<u64>,
    draws_any_time: bool,
}

impl RomanTree {
    pub(super) fn of(rules: &Roman, position: &Position) -> Self {
        let cells = (0..).zip(position.cells()).filter_map(|(slot, card)| Some((slot, card?)));
        let tape = (CELLS..).zip(position.pile(position.waste).chain(position.pile(position.stock)));
        let placed: Vec<(usize, FrenchCard)> = cells.chain(tape).collect();
        let (mut slot_of_card, mut left) = (ByCard::new([0; _]), 0);
        for &(slot, card) in &placed {
            slot_of_card[card] = 1 << slot;
            left |= 1 << slot;
        }
        Self {
            cards: Cards::new(TEN, placed.iter().map(|&(slot, card)| (slot, card.points()))),
            start: state_at(left, CELLS + position.waste.len() as usize),
            slot_of_card,
            draws_any_time: rules.draws_any_time(),
        }
    }
}

/// The state in which the stock starts at `border`.
#[inline(always)]
fn state_at(left: u64, border: usize) -> State {
    State { left, pass: 0, top: (left & !before(border) | 1 << END).trailing_zeros() as u8 }
}

impl Tree for RomanTree {
    fn cards(&self) -> &Cards {
        &self.cards
    }

    fn start(&self) -> State {
        self.start
    }

    fn slots_of(&self, mv: Move) -> u64 {
        self.slot_of_card[CARDS[mv][0]] | self.slot_of_card[CARDS[mv][1]]
    }

    #[inline(always)]
    fn is_over(&self, state: State) -> bool {
        state.left & PYRAMID == 0
    }

    /// The waste goes from the top down, each card but a Ten with a pyramid card of its own. The first card for
    /// which none is left stays for good, and so do all below it.
    #[inline(always)]
    fn usable(&self, state: State) -> u64 {
        let (mut unclaimed, mut buried) = (state.left & PYRAMID, state.waste());
        while buried != 0 {
            let top = last(buried);
            let partners = self.cards.partners(top) & unclaimed;
            if partners == 0 && self.cards.values[top] != TEN {
                break;
            }
            unclaimed ^= partners & partners.wrapping_neg();
            buried ^= 1 << top;
        }
        state.left ^ buried
    }

    #[inline(always)]
    fn dominance_key(&self, state: State) -> u64 {
        // Where a state cannot draw at will, it stands only for itself. The unused seventh row holds its progress.
        let progress = if self.draws_any_time { 0 } else { state.stock_progress() };
        self.usable(state) | u64::from(progress) << Roman::FULL_SCORE
    }

    #[inline(always)]
    fn try_steps(
        &self,
        state: State,
        mut visit: impl FnMut(State, u16) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let free = free_cells(state.left);
        let mut is_stuck = free & self.cards.singles() == 0;
        let mut remove = |slots: u64| {
            is_stuck = false;
            visit(State { left: state.left ^ slots, ..state }, (slots.count_ones() - 1).max(1) as u16)
        };
        let mut wanted = 0;
        for cell in set_bits(free) {
            wanted |= self.cards.partners(cell);
            for other in set_bits(self.cards.partners(cell) & free & !1 << cell) {
                remove(1 << cell | 1 << other)?;
            }
        }
        // With free draws, the Tens on top of the waste are worth their moves only to get at the card under them.
        let tens = state.waste() & self.cards.singles();
        let waste_top = last(state.waste() & !tens);
        let tens_on_top = if waste_top == NO_SLOT { tens } else { tens & !before(waste_top) };
        if tens_on_top != 0 && !self.draws_any_time {
            return remove(1 << last(tens_on_top));
        }
        for cell in set_bits(self.cards.partners(waste_top) & free) {
            remove(tens_on_top | 1 << waste_top | 1 << cell)?;
        }

        let draws_to = |slot: usize| (state.stock() & before(slot + 1)).count_ones() as u16;
        if self.draws_any_time {
            for slot in set_bits(state.stock() & wanted) {
                for cell in set_bits(self.cards.partners(slot) & free) {
                    visit(state_at(state.left ^ 1 << slot ^ 1 << cell, slot), draws_to(slot) + 1)?;
                }
            }
        } else if is_stuck
            && let Some(slot) = set_bits(state.stock() & (wanted | self.cards.singles())).next()
        {
            visit(state_at(state.left, slot + 1), draws_to(slot))?;
        }
        Ok(())
    }
}
