//! The game as the searches see it: suits do not matter, and the draws before a removal are part of it.
//!
//! A King that is free is removed at once. That costs no more than drawing it, and it can only be in the way.

use crate::Move;
use crate::games::pairs::cards::{Cards, without_free};
use crate::games::pairs::slots::{SLOTS, TAPE, before, first, free_cells, last};
pub(super) use crate::games::pairs::tree::State;
use crate::games::pyramid::Position;
use crate::games::pyramid::moves::{DRAW, KING, REDEAL, Removals, value};
use crate::model::bits::set_bits;

/// What stays the same throughout a search.
pub(super) struct Board {
    pub(super) cards: Cards,
    /// The slots that must be emptied.
    pub(super) goal: u64,
    /// The last pass through the stock, where the present one is 0.
    last_pass: u8,
    pub(super) start: State,
    /// Whether a King that the pyramid frees stays, and one from the stock may end a step.
    kings_are_steps: bool,
}

/// The state in which the stock starts at `border`.
#[inline(always)]
fn state_at(left: u64, pass: u8, border: usize) -> State {
    State { left, pass, top: (left & !before(border) | 1 << SLOTS).trailing_zeros() as u8 }
}

/// A removal, with the draws that lead to it.
#[derive(Clone, Copy)]
pub(super) struct Step {
    /// The state after it.
    pub(super) to: State,
    /// How many moves it takes, without those for the Kings that it frees in the pyramid.
    pub(super) moves: u16,
}

impl Board {
    pub(super) fn of(position: &Position, goal: u64) -> Self {
        let left = position.progress.left;
        let cards = Cards::new(KING, set_bits(left).map(|slot| (slot, value(position.card_in(slot)))));
        let start = state_at(left, 0, position.progress.border.into());
        Self { cards, goal, last_pass: position.redeals_left(), start, kings_are_steps: false }
    }

    /// For a search in which a line may end with any King, or leave one on the table.
    pub(super) fn with_kings_as_steps(self) -> Self {
        Self { kings_are_steps: true, ..self }
    }

    /// This board with blanks in `slots`: cards that can be drawn, but never removed.
    pub(super) fn with_blanks(mut self, slots: u64) -> Self {
        for slots_of_value in &mut self.cards.worth {
            *slots_of_value &= !slots;
        }
        // A King's value has no partner, and only a slot that is in `worth` goes as a King.
        for slot in set_bits(slots) {
            self.cards.values[slot] = KING;
        }
        self
    }

    #[inline(always)]
    pub(super) fn kings(&self) -> u64 {
        self.cards.slots_worth(KING)
    }

    /// The slots whose cards pair with the one in `slot`.
    #[inline(always)]
    pub(super) fn partners(&self, slot: usize) -> u64 {
        self.cards.partners(slot)
    }

    /// The slots whose cards have the value of the one in `slot`.
    #[inline(always)]
    pub(super) fn alike(&self, slot: usize) -> u64 {
        self.cards.slots_worth(self.cards.values[slot % 64])
    }

    /// `cards` without the Kings that are free in the pyramid, or become so.
    #[inline(always)]
    pub(super) fn without_free_kings(&self, cards: u64) -> u64 {
        if self.kings_are_steps { cards } else { without_free(cards, self.kings()) }
    }

    #[inline(always)]
    fn step(&self, left: u64, pass: u8, border: usize, moves: u16) -> Step {
        Step { to: state_at(self.without_free_kings(left), pass, border), moves }
    }

    /// Visits the steps from `state`, which has no free King in the pyramid, soonest first. It stops at the first
    /// `Some`.
    ///
    /// No step draws a card in order to use it from the waste: from the top of the stock it goes a move sooner.
    /// Nor does one draw round to the same place again.
    #[inline(always)]
    pub(super) fn try_steps<T>(&self, state: State, mut visit: impl FnMut(Step) -> Option<T>) -> Option<T> {
        let (free, waste_top) = (free_cells(state.left), last(state.waste()));
        let (mut wanted, mut cells, top) = (0, free, state.top.into());
        while cells != 0 {
            let (cell, partners) = (cells & cells.wrapping_neg(), self.partners(first(cells)));
            (wanted, cells) = (wanted | partners, cells ^ cell);
            for other in set_bits(partners & (cells | 1 << waste_top)) {
                if let found @ Some(_) = visit(self.step(state.left ^ cell ^ 1 << other, state.pass, top, 1))
                {
                    return found;
                }
            }
        }
        if self.kings() >> waste_top & 1 != 0
            && let found @ Some(_) = visit(self.step(state.left ^ 1 << waste_top, state.pass, top, 1))
        {
            return found;
        }
        let (mut left, mut below, mut moves) = (state.left, waste_top, 0);
        for (pass, slots) in [(state.pass, state.stock()), (state.pass + 1, state.left & TAPE & before(top))]
        {
            if pass > self.last_pass {
                break;
            }
            for slot in set_bits(slots) {
                let card = 1 << slot;
                moves += 1;
                if card & self.kings() != 0 {
                    left ^= card;
                    if (left & self.goal == 0 || self.kings_are_steps)
                        && let found @ Some(_) = visit(self.step(left, pass, slot, moves))
                    {
                        return found;
                    }
                    continue;
                }
                let cells = if card & wanted != 0 { free } else { 0 };
                for other in set_bits(self.partners(slot) & (cells | 1 << below)) {
                    if let found @ Some(_) = visit(self.step(left ^ card ^ 1 << other, pass, slot, moves)) {
                        return found;
                    }
                }
                below = slot;
            }
            // The redeal.
            (below, moves) = (last(0), moves + 1);
        }
        None
    }

    /// The moves from `position` through these states, each of which is a step from the one before it.
    pub(super) fn moves_through(
        &self,
        mut position: Position,
        states: impl Iterator<Item = State>,
    ) -> Vec<Move> {
        let mut moves = Vec::new();
        for state in states {
            while let extra @ 1.. = position.progress.left & !state.left {
                let left = position.progress.left;
                let (top, waste_top) = (1 << first(position.stock()), 1 << last(position.waste()));
                let ready = extra & (free_cells(left) | top | waste_top);
                let (kings, pair) = (ready & self.kings(), extra & !self.kings());
                let taken = if kings != 0 {
                    1 << first(kings)
                } else if ready & pair == pair {
                    pair
                } else {
                    0
                };
                let cards = set_bits(taken).map(|slot| Removals::of(position.card_in(slot)));
                let mv = match cards.reduce(|one, other| one | other) {
                    Some(removals) => removals.complete().first(),
                    None if position.stock() != 0 => DRAW,
                    None => REDEAL,
                };
                position.play(mv);
                moves.push(mv);
            }
        }
        moves
    }
}
