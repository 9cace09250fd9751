//! Trumps Row and Montana as an agent sees them: the cells row by row, and the redeals left.

use super::grid::{Cell, Code};
use super::moves::Moves;
use super::shape::{Array, MOST_ROWS, Shape};
use super::{Gaps, Position};
use crate::{Generator, Move, Observe};

/// What a step keeps up to date.
pub struct Shown<S: Shape> {
    /// The cells as an observation shows them.
    cards: S::DeckBytes,
    /// The cell after each row's sequence.
    next_cells: [Cell; MOST_ROWS],
}

impl<S: Shape> Observe for Gaps<S> {
    type Cache = Shown<S>;

    const OBSERVATION_SIZE: usize = S::DECK_SIZE + 1;

    fn observation_sizes(&self) -> Vec<u8> {
        let cells = std::iter::repeat_n(S::DECK_SIZE as u8 + 1, S::DECK_SIZE);
        cells.chain([self.options.redeals + 1]).collect()
    }

    #[inline(always)]
    fn observe(position: &Position<S>, shown: &Shown<S>, observation: &mut [u8]) {
        observation[..S::DECK_SIZE].copy_from_slice(shown.cards.as_ref());
        observation[S::DECK_SIZE] = position.redeals_left;
    }

    #[inline(always)]
    fn cache(position: &Position<S>) -> Shown<S> {
        let (mut grid, mut cards) = (S::Grid::<u8>::filled(0), S::DeckBytes::filled(0));
        for (byte, &code) in grid.as_mut().iter_mut().zip(position.cells.as_ref()) {
            *byte = if code == Code::GAP { 0 } else { code.number::<S>() + 1 };
        }
        for row in 0..S::ROWS {
            let cells = &grid.as_ref()[Cell::range::<S>(row)];
            cards.as_mut()[row * S::WIDTHS[0]..][..cells.len()].copy_from_slice(cells);
        }
        let lengths = position.sequence_lengths();
        Shown { cards, next_cells: std::array::from_fn(|row| Cell::after_sequence(row, lengths[row])) }
    }

    #[inline(always)]
    fn step(
        position: &mut Position<S>,
        mv: Move,
        generator: &mut impl Generator,
        shown: &mut Shown<S>,
    ) -> i8 {
        if mv == Moves::<S>::REDEAL {
            position.redeal(generator);
        } else {
            let (card, to) = Moves::target(position, mv);
            let (from, next_cell) = (position.place_of(card), shown.next_cells[to.row()]);
            let extends = to == next_cell;
            let joins_a_run = position.at(to.right()) == card.successor();
            position.move_card(card, to);
            // Nearly every move adds one card to a sequence, or none.
            if !(extends & (joins_a_run | from.starts_suit_row())) {
                // A real cell is one past the code that has its number in a fresh deck.
                let entry = |cell: Cell| usize::from(Code::from_byte(cell.left().byte()).number::<S>());
                shown.cards.as_mut()[entry(from)] = 0;
                shown.cards.as_mut()[entry(to)] = card.number::<S>() + 1;
                shown.next_cells[to.row()] = next_cell.plus(extends.into());
                return extends.into();
            }
        }
        let before = std::mem::replace(shown, Self::cache(position)).next_cells;
        shown.next_cells.iter().zip(before).map(|(now, before)| now.byte() as i8 - before.byte() as i8).sum()
    }
}
