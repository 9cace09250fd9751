//! Whether a relaxed game can be won, in which every card of the stock and the waste is free all the time.
//!
//! What is lost here is lost. With two redeals the reverse is nearly true as well, and this game is tiny: a state is
//! what is left of the pyramid, and for each value the number of *spares*, the cards outside it.
//!
//! `pairs/relaxed.rs` finds the highest value of the same game. Asking only for a win lets this search end at the
//! first one, and give up on a state as soon as one card is sure to stay.

use super::board::Board;
use crate::games::pairs::slots::{CELLS, COVERED, PYRAMID, TAPE, free_cells};
use crate::games::pairs::table::Table;
use crate::games::pyramid::moves::KING;
use crate::model::bits::set_bits;
use crate::{Halt, Meter};

/// For each cell, those that cover it or that it covers, directly or not. They are never free together.
const IN_LINE: [u64; CELLS] = {
    let mut sets = [0; CELLS];
    let mut pair = 0;
    while pair < CELLS * CELLS {
        let (lower, upper) = (pair / CELLS, pair % CELLS);
        if COVERED[lower] & 1 << upper != 0 {
            sets[lower] |= 1 << upper;
            sets[upper] |= 1 << lower;
        }
        pair += 1;
    }
    sets
};

#[derive(Default)]
pub(super) struct Relaxed {
    is_winnable: Table<bool>,
}

/// A state holds the pyramid's cells, and above them three bits for the spares of each value below the King's.
#[inline(always)]
fn one_spare(value: u8) -> u64 {
    1 << (CELLS as u8 + 3 * (value - 1))
}

#[inline(always)]
fn spares(state: u64, value: u8) -> u32 {
    (state / one_spare(value) % 8) as u32
}

impl Relaxed {
    /// Makes it ready for a board with other cards in its pyramid.
    pub(super) fn reset(&mut self) {
        self.is_winnable.clear();
    }

    pub(super) fn bytes(&self) -> usize {
        self.is_winnable.bytes()
    }

    /// `left` has no free King in the pyramid. The search's own tables hold `other_bytes`.
    #[inline(always)]
    pub(super) fn can_win(
        &mut self,
        board: &Board,
        left: u64,
        other_bytes: usize,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let outside = |value: u8| (left & TAPE & board.cards.slots_worth(value)).count_ones();
        let all_spares: u64 = (1..KING).map(|value| u64::from(outside(value)) * one_spare(value)).sum();
        let state = all_spares | left & PYRAMID;
        self.is_winnable.get(state).map_or_else(|| self.search(board, state, other_bytes, meter), Ok)
    }

    fn search(
        &mut self,
        board: &Board,
        state: u64,
        other_bytes: usize,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        if state & PYRAMID == 0 {
            return Ok(true);
        }
        if let Some(known) = self.is_winnable.get(state) {
            return Ok(known);
        }
        meter.spend(1)?;
        let free = if lacks_partners(board, state) { 0 } else { free_cells(state) };
        let partner = |cell: usize| KING - board.cards.values[cell];
        let with_cells = set_bits(free).flat_map(|cell| {
            set_bits(board.partners(cell) & free & !0 << cell).map(move |other| 1 << cell | 1 << other)
        });
        let with_spares = set_bits(free)
            .filter(|&cell| spares(state, partner(cell)) > 0)
            .map(|cell| 1 << cell | one_spare(partner(cell)));
        let mut is_winnable = false;
        for pair in with_cells.chain(with_spares) {
            let next = state - pair;
            let next = next & !PYRAMID | board.without_free_kings(next & PYRAMID);
            is_winnable = self.search(board, next, other_bytes, meter)?;
            if is_winnable {
                break;
            }
        }
        self.is_winnable.set(state, is_winnable, other_bytes, meter)?;
        Ok(is_winnable)
    }
}

/// Whether the pyramid's cards of some value cannot all have a partner.
#[inline(always)]
fn lacks_partners(board: &Board, state: u64) -> bool {
    let cells_worth = |value: u8| state & PYRAMID & board.cards.slots_worth(value);
    (1..KING).any(|value| {
        let own = cells_worth(value);
        let without_a_spare = own.count_ones().saturating_sub(spares(state, KING - value));
        without_a_spare > 0 && without_a_spare > most_pairs(own, cells_worth(KING - value))
    })
}

/// An upper bound on the pairs of one cell of each set.
#[inline(always)]
fn most_pairs(own: u64, theirs: u64) -> u32 {
    let mut own_with_a_partner = 0;
    let mut theirs_with_a_partner = 0;
    for cell in set_bits(own) {
        let partners = theirs & !IN_LINE[cell];
        own_with_a_partner += u32::from(partners != 0);
        theirs_with_a_partner |= partners;
    }
    own_with_a_partner.min(theirs_with_a_partner.count_ones())
}
