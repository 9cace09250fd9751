//! Dealing and redealing.

use super::{Lengths, Position};
use crate::Generator;
use crate::games::gaps::grid::{Cell, Code};
use crate::games::gaps::shape::{Shape, width};
use crate::simd::bytes::load_eight;

impl<S: Shape> Position<S> {
    /// As [`Self::new`], with `deck` shuffled.
    #[inline(always)]
    pub(in crate::games::gaps) fn deal(
        deck: &mut [Code],
        redeals_left: u8,
        generator: &mut impl Generator,
    ) -> Self {
        let mut new = Self::without_cards(redeals_left);
        new.deal_out(deck, Cell::all::<S>(), generator);
        new.take_aces();
        new
    }

    /// Shuffles the cards outside the sequences and deals them behind one gap in each row.
    #[inline(always)]
    pub(in crate::games::gaps) fn redeal(&mut self, generator: &mut impl Generator) {
        self.redeal_after(self.sequence_lengths(), generator);
    }

    /// As [`Self::redeal`], for a caller that has the [`Self::sequence_lengths`].
    #[inline(always)]
    pub(in crate::games::gaps) fn redeal_after(&mut self, lengths: Lengths, generator: &mut impl Generator) {
        // The end of every loop is a mispredicted branch. So each run of cells appends a chunk of fixed length
        // to a list, and the next run overwrites what is too much.
        const CHUNK: usize = 32;
        const ROOM: usize = 256 + CHUNK;
        let mut padded = [Code::GAP; ROOM];
        padded[..S::GRID_SIZE].copy_from_slice(self.cells.as_ref());
        let (mut targets, mut loose_cells, mut count) = ([Cell::default(); ROOM], 0u128, 0u8);
        for (row, length) in lengths.into_iter().enumerate().take(S::ROWS) {
            let (first, rest) = (Cell::after_sequence(row, length), width::<S>(row) - length);
            loose_cells |=
                u128::from(((1u32 << width::<S>(row)) - 1) >> length << length) << Cell::first(row).byte();
            self.gaps[row] = first;
            for (target, offset) in targets[count.into()..][..CHUNK].iter_mut().zip(1..) {
                *target = first.plus(offset);
            }
            count += rest - 1;
        }
        loose_cells &= !self.empty_cells();
        let (mut starts, mut ends) = (loose_cells & !(loose_cells << 1), loose_cells << 1 & !loose_cells);
        let (mut loose, mut found) = ([Code::GAP; ROOM], 0u8);
        // Each row has one run, and each gap may split one.
        for _ in 0..2 * S::ROWS {
            let (start, end) = (starts.trailing_zeros() as u8, ends.trailing_zeros() as u8);
            loose[found.into()..][..CHUNK].copy_from_slice(&padded[start.into()..][..CHUNK]);
            found += end - start;
            (starts, ends) = (starts & starts.wrapping_sub(1), ends & ends.wrapping_sub(1));
        }
        self.deal_out(&mut loose[..count.into()], &targets, generator);
        for row in 0..S::ROWS {
            self.clear(self.gaps[row]);
        }
        self.redeals_left -= 1;
    }

    /// Shuffles `cards`, and deals them into `targets`.
    #[inline(always)]
    fn deal_out(&mut self, cards: &mut [Code], targets: &[Cell], generator: &mut impl Generator) {
        generator.shuffle(cards);
        let (rest, eights) = cards.as_rchunks::<8>();
        for (cards, cells) in eights.iter().rev().zip(targets.as_chunks::<8>().0) {
            let (card, cell) = (load_eight(|at| cards[at].byte()), load_eight(|at| cells[at].byte()));
            for at in 0..8 {
                self.put(Code::from_byte(card(7 - at)), Cell::from_byte(cell(at)));
            }
        }
        for (&card, &cell) in rest.iter().rev().zip(&targets[8 * eights.len()..]) {
            self.put(card, cell);
        }
    }
}
