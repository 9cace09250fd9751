//! A relaxed game, in which every card of the stock and the waste is free all the time.
//!
//! What is lost here is lost. With two redeals the reverse is nearly true as well, and this game is tiny: a state is
//! what is left of the pyramid, and how many cards of each value are outside it.

use super::board::Board;
use super::table::Table;
use crate::games::pyramid::moves::KING;
use crate::games::pyramid::slots::{CELLS, PYRAMID, ROWS, TAPE, cell, first, free_cells};
use crate::model::bits::set_bits;
use crate::{Halt, Meter};

/// In place of a number of removals.
const LOST: u16 = u16::MAX;

/// For each cell, those that cover it or that it covers, directly or not. They are never free together.
const IN_LINE: [u64; CELLS] = {
    let (mut sets, mut pair) = ([0; CELLS], 0);
    while pair < ROWS.pow(4) {
        let (row, column, lower, across) = (pair % 7, pair / 7 % 7, pair / 49 % 7, pair / 343);
        if column <= row && row < lower && column <= across && across <= column + lower - row {
            sets[cell(row, column)] |= 1 << cell(lower, across);
            sets[cell(lower, across)] |= 1 << cell(row, column);
        }
        pair += 1;
    }
    sets
};

#[derive(Default)]
pub(super) struct Relaxed {
    known: Table,
    /// Whether it finds the fewest removals, and not just some number that wins.
    counts: bool,
}

/// Three bits for each value below the King's, above the pyramid's own.
#[inline(always)]
fn unit(value: u8) -> u64 {
    1 << (CELLS as u8 + 3 * (value - 1))
}

impl Relaxed {
    /// Makes it ready for a board with other cards in its pyramid.
    pub(super) fn reset(&mut self, counts: bool) {
        self.known.clear();
        self.counts = counts;
    }

    pub(super) fn bytes(&self) -> usize {
        self.known.bytes()
    }

    /// How many pairs a win still removes with a card of the pyramid; `None` if there is no win.
    #[inline(always)]
    pub(super) fn pairs(
        &mut self,
        board: &Board,
        left: u64,
        other_bytes: usize,
        meter: &mut Meter,
    ) -> Result<Option<u16>, Halt> {
        let spare =
            |value: u8| u64::from((left & TAPE & board.worth[usize::from(value)]).count_ones()) * unit(value);
        let state = (1..KING).map(spare).sum::<u64>() | left & PYRAMID;
        let pairs = match self.known.get(state) {
            Some(known) => known,
            None => self.search(board, state, other_bytes, meter)?,
        };
        Ok((pairs != LOST).then_some(pairs))
    }

    fn search(
        &mut self,
        board: &Board,
        state: u64,
        other_bytes: usize,
        meter: &mut Meter,
    ) -> Result<u16, Halt> {
        if state & PYRAMID == 0 {
            return Ok(0);
        }
        if let Some(known) = self.known.get(state) {
            return Ok(known);
        }
        meter.spend(1)?;
        let (mut fewest, free) = (LOST, if lacks_partners(board, state) { 0 } else { free_cells(state) });
        let partner = |cell: usize| unit(KING - board.values[cell]);
        let pairs = set_bits(free).flat_map(|cell| {
            set_bits(board.partners(cell) & free & !0 << cell).map(move |other| 1 << cell | 1 << other)
        });
        let singles = set_bits(free)
            .filter(|&cell| state & (7 * partner(cell)) != 0)
            .map(|cell| 1 << cell | partner(cell));
        for removed in pairs.chain(singles) {
            let next = state - removed;
            let pairs = self.search(
                board,
                next & !PYRAMID | board.without_free_kings(next & PYRAMID),
                other_bytes,
                meter,
            )?;
            fewest = fewest.min(pairs.saturating_add(1));
            if fewest != LOST && !self.counts {
                break;
            }
        }
        self.known.set(state, fewest, other_bytes, meter)?;
        Ok(fewest)
    }
}

/// Whether the pyramid's cards of some value cannot all have a partner.
#[inline(always)]
fn lacks_partners(board: &Board, state: u64) -> bool {
    (1..KING).any(|value| {
        let [own, theirs] =
            [value, KING - value].map(|value| state & PYRAMID & board.worth[usize::from(value)]);
        let spare = (state / unit(KING - value) % 8) as u32;
        own.count_ones() > spare && {
            let (mut rest, mut with_one, mut usable) = (own, 0, 0);
            while rest != 0 {
                let partners = theirs & !IN_LINE[first(rest)];
                (with_one, usable, rest) =
                    (with_one + u32::from(partners != 0), usable | partners, rest & (rest - 1));
            }
            own.count_ones() > spare + with_one.min(usable.count_ones())
        }
    })
}
