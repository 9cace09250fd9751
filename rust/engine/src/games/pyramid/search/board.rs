//! The game as the searches see it: suits do not matter, and the draws before a removal are part of it.
//!
//! A King that is free is removed at once. That costs no more than drawing it, and it can only be in the way.

use crate::Move;
use crate::games::pyramid::Position;
use crate::games::pyramid::moves::{DRAW, KING, REDEAL, Removals, value};
use crate::games::pyramid::slots::{CELLS, SLOTS, TAPE, before, first, free_cells, last};
use crate::model::bits::set_bits;

/// What stays the same throughout a search.
pub(super) struct Board {
    /// The value in each slot, and the slots of each value.
    pub(super) values: [u8; 64],
    pub(super) worth: [u64; 16],
    /// The slots that must be emptied.
    pub(super) goal: u64,
    /// The last pass through the stock, where the present one is 0.
    last_pass: u8,
    pub(super) start: State,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct State {
    pub(super) left: u64,
    pub(super) pass: u8,
    /// The slot of the stock's top card, or [`SLOTS`].
    pub(super) top: u8,
}

impl State {
    #[inline(always)]
    fn new(left: u64, pass: u8, border: usize) -> Self {
        Self { left, pass, top: (left & !before(border) | 1 << SLOTS).trailing_zeros() as u8 }
    }

    /// Of two states with the same cards, the one with the lower time can draw until it is the other.
    #[inline(always)]
    pub(super) fn time(self) -> u16 {
        u16::from(self.pass) << 5 | u16::from(self.top - CELLS as u8)
    }

    #[inline(always)]
    pub(super) fn stock(self) -> u64 {
        self.left & !before(self.top.into())
    }

    #[inline(always)]
    pub(super) fn waste(self) -> u64 {
        self.left & TAPE & before(self.top.into())
    }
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
        let (mut values, mut worth, left) = ([0; 64], [0; 16], position.progress.left);
        for slot in set_bits(left) {
            values[slot] = value(position.card_in(slot));
            worth[usize::from(values[slot])] |= 1 << slot;
        }
        let start = State::new(left, 0, position.progress.border.into());
        Self { values, worth, goal, last_pass: position.redeals_left(), start }
    }

    /// This board with blanks in `slots`: cards that can be drawn, but never removed.
    pub(super) fn with_blanks(mut self, slots: u64) -> Self {
        for slots_of_value in &mut self.worth {
            *slots_of_value &= !slots;
        }
        // A King's value has no partner, and only a slot that is in `worth` goes as a King.
        for slot in set_bits(slots) {
            self.values[slot] = KING;
        }
        self
    }

    #[inline(always)]
    pub(super) fn kings(&self) -> u64 {
        self.worth[usize::from(KING)]
    }

    /// The slots whose cards pair with the one in `slot`.
    #[inline(always)]
    pub(super) fn partners(&self, slot: usize) -> u64 {
        self.worth[usize::from(KING - self.values[slot % 64]) % 16] * u64::from(slot < SLOTS)
    }

    /// The slots whose cards have the value of the one in `slot`.
    #[inline(always)]
    pub(super) fn alike(&self, slot: usize) -> u64 {
        self.worth[usize::from(self.values[slot % 64]) % 16]
    }

    /// `cards` without the Kings that are free in the pyramid, or become so.
    #[inline(always)]
    pub(super) fn without_free_kings(&self, mut cards: u64) -> u64 {
        while let kings @ 1.. = free_cells(cards) & self.kings() {
            cards ^= kings;
        }
        cards
    }

    /// Visits the steps from `state`, which has no free King in the pyramid, soonest first. It stops at the first
    /// `Some`.
    ///
    /// No step draws a card in order to use it from the waste: from the top of the stock it goes a move sooner.
    /// Nor does one draw round to the same place again.
    #[inline(always)]
    pub(super) fn try_steps<T>(&self, state: State, mut visit: impl FnMut(Step) -> Option<T>) -> Option<T> {
        let (free, waste_top) = (free_cells(state.left), last(state.waste()));
        let mut visit = |left: u64, pass: u8, border: usize, moves: u32| {
            visit(Step { to: State::new(self.without_free_kings(left), pass, border), moves: moves as u16 })
        };
        let (mut wanted, mut cells, top) = (0, free, state.top.into());
        while cells != 0 {
            let (cell, partners) = (cells & cells.wrapping_neg(), self.partners(first(cells)));
            (wanted, cells) = (wanted | partners, cells ^ cell);
            for other in set_bits(partners & (cells | 1 << waste_top)) {
                if let found @ Some(_) = visit(state.left ^ cell ^ 1 << other, state.pass, top, 1) {
                    return found;
                }
            }
        }
        if self.kings() >> waste_top & 1 != 0
            && let found @ Some(_) = visit(state.left ^ 1 << waste_top, state.pass, top, 1)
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
                    if left & self.goal == 0
                        && let found @ Some(_) = visit(left, pass, slot, moves)
                    {
                        return found;
                    }
                    continue;
                }
                let cells = if card & wanted != 0 { free } else { 0 };
                for other in set_bits(self.partners(slot) & (cells | 1 << below)) {
                    if let found @ Some(_) = visit(left ^ card ^ 1 << other, pass, slot, moves) {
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
