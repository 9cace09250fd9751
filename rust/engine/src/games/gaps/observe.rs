//! A gap game as an agent sees it: the cells row by row, and the redeals left.

use super::grid::{Cell, Code};
use super::moves::Moves;
use super::shape::{Array, MOST_ROWS, Shape};
use super::{Gaps, Position};
use crate::{Generator, Move, Observe, Rules};

impl<S: Shape> Observe for Gaps<S> {
    /// The cell after each row's sequence.
    type Cache = [Cell; MOST_ROWS];

    const OBSERVATION_SIZE: usize = S::DECK_SIZE + 1;

    fn observation_sizes(&self) -> Vec<u8> {
        let cells = std::iter::repeat_n(S::DECK_SIZE as u8 + 1, S::DECK_SIZE);
        cells.chain([self.options.redeals + 1]).collect()
    }

    #[inline(always)]
    fn observe(position: &Position<S>, _: &Self::Cache, observation: &mut [u8]) {
        let mut shown = S::Grid::<u8>::filled(0);
        for (byte, &code) in shown.as_mut().iter_mut().zip(position.cells.as_ref()) {
            *byte = if code == Code::GAP { 0 } else { code.number::<S>() + 1 };
        }
        for row in 0..S::ROWS {
            let cells = &shown.as_ref()[Cell::range::<S>(row)];
            observation[row * S::WIDTHS[0]..][..cells.len()].copy_from_slice(cells);
        }
        observation[S::DECK_SIZE] = position.redeals_left;
    }

    #[inline(always)]
    fn cache(position: &Position<S>) -> Self::Cache {
        let lengths = position.sequence_lengths();
        std::array::from_fn(|row| Cell::after_sequence(row, lengths[row]))
    }

    #[inline(always)]
    fn step(
        position: &mut Position<S>,
        mv: Move,
        generator: &mut impl Generator,
        next_cells: &mut Self::Cache,
    ) -> i8 {
        let from = Self::apply(position, mv, generator);
        if mv != Moves::<S>::REDEAL {
            let card = Moves::<S>::card(mv);
            let to = position.place_of(card);
            let next_cell = &mut next_cells[to.row()];
            let extends = to == *next_cell;
            let joins_a_run = position.at(to.right()) == card.successor();
            let needs_a_recount = extends & (joins_a_run | from.starts_suit_row());
            // Nearly every move adds one card to a sequence, or none.
            if !needs_a_recount {
                *next_cell = next_cell.plus(extends.into());
                return extends.into();
            }
        }
        let before = std::mem::replace(next_cells, Self::cache(position));
        next_cells.iter().zip(before).map(|(now, before)| now.byte() as i8 - before.byte() as i8).sum()
    }
}
