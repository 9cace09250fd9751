//! Trumps Row and Montana as an agent sees them: the cells row by row, and the redeals left.

use super::moves::Moves;
use super::shape::{GAP, MOST_ROWS, Shape, marker, row_of, starts_suit_row};
use super::{Gaps, Position};
use crate::{Move, Observe};

impl<const N: usize> Observe for Gaps<N> {
    /// The cell after each row's sequence.
    type Memo = [u8; MOST_ROWS];

    const OBSERVATION_SIZE: usize = Shape::<N>::DECK_SIZE + 1;

    fn observation_sizes(&self) -> Vec<u8> {
        let cells = std::iter::repeat_n(Shape::<N>::DECK_SIZE as u8 + 1, Shape::<N>::DECK_SIZE);
        cells.chain([self.redeals + 1]).collect()
    }

    #[inline(always)]
    fn observe(position: &Position<N>, _: &Self::Memo, observation: &mut [u8]) {
        let mut shown = position.cells;
        for code in &mut shown {
            *code = if *code == GAP { 0 } else { Shape::<N>::number(*code) + 1 };
        }
        for row in 0..Shape::<N>::ROWS {
            let cells = &shown[Shape::<N>::row_cells(row)];
            observation[row * usize::from(Shape::<N>::width(0))..][..cells.len()].copy_from_slice(cells);
        }
        observation[Shape::<N>::DECK_SIZE] = position.redeals_left;
    }

    #[inline(always)]
    fn memo(position: &Position<N>) -> Self::Memo {
        let lengths = position.sequence_lengths();
        std::array::from_fn(|row| marker(row) + lengths[row] + 1)
    }

    #[inline(always)]
    fn follow(position: &Position<N>, mv: Move, from: u8, frontiers: &mut Self::Memo) -> i8 {
        if mv != Moves::<N>::REDEAL {
            let card = Moves::<N>::PARTS[mv.index() % 128].0;
            let to = position.place_of(card);
            let frontier = &mut frontiers[row_of(to)];
            let extends = to == *frontier;
            // Nearly every move adds one card to a sequence, or none.
            if !(extends & ((position.at(to + 1) == card + 1) | starts_suit_row(from))) {
                *frontier += u8::from(extends);
                return extends.into();
            }
        }
        let before = std::mem::replace(frontiers, Self::memo(position));
        frontiers.iter().zip(before).map(|(&now, before)| now as i8 - before as i8).sum()
    }
}
