//! Dealing and redealing, which take much of a random game's time.
//!
//! A loop whose length depends on the cards ends in a mispredicted branch. So lists are built here from pieces of a
//! fixed length, and each piece overwrites what the one before it wrote too much.

use super::{Lengths, Position};
use crate::Generator;
use crate::games::gaps::grid::{Cell, Code};
use crate::games::gaps::shape::{Shape, width};
use crate::simd::bytes::load_eight;

/// The length of a piece: more than any row has cells.
const PIECE: usize = 32;
/// A list of this length needs no bounds check for a piece at any index that fits a byte.
const ROOM: usize = 256 + 2 * PIECE;

/// Each cell at its own index.
static EVERY_CELL: [Cell; ROOM] = {
    let mut cells = [Cell::from_byte(0); ROOM];
    let mut at = 0;
    while at < 256 {
        cells[at] = Cell::from_byte(at as u8);
        at += 1;
    }
    cells
};

/// Lists the entries of `grid` at `cells`, which has a bit for each cell, and returns how many they are.
#[inline(always)]
fn gather<S: Shape, T: Copy>(cells: u128, grid: &[T; ROOM], list: &mut [T; ROOM]) -> u8 {
    // The first cell of each run of neighbours, and the cell after its last.
    let mut starts = cells & !(cells << 1);
    let mut ends = cells << 1 & !cells;
    let mut found = 0u8;
    // Each row has one run, and each gap may split one.
    for _ in 0..2 * S::ROWS {
        let (start, end) = (starts.trailing_zeros() as u8, ends.trailing_zeros() as u8);
        list[found.into()..][..PIECE].copy_from_slice(&grid[start.into()..][..PIECE]);
        found += end - start;
        starts &= starts.wrapping_sub(1);
        ends &= ends.wrapping_sub(1);
    }
    found
}

impl<S: Shape> Position<S> {
    /// As [`Self::new`], with `deck` shuffled.
    #[inline(always)]
    pub(in crate::games::gaps) fn deal(
        deck: &mut [Code],
        redeals_left: u8,
        generator: &mut impl Generator,
    ) -> Self {
        let mut new = Self::without_cards(redeals_left);
        generator.shuffle(deck);
        new.deal_out(deck, Cell::all::<S>());
        new.take_aces();
        new
    }

    /// Shuffles the cards outside the sequences and deals them again. Returns how many random numbers that took.
    #[inline(always)]
    pub(in crate::games::gaps) fn redeal(&mut self, generator: &mut impl Generator) -> u16 {
        self.redeal_after(self.sequence_lengths(), generator)
    }

    /// As [`Self::redeal`], for a caller that has the [`Self::sequence_lengths`].
    #[inline(always)]
    pub(in crate::games::gaps) fn redeal_after(
        &mut self,
        lengths: Lengths,
        generator: &mut impl Generator,
    ) -> u16 {
        let mut padded = [Code::GAP; ROOM];
        padded[..S::GRID_SIZE].copy_from_slice(self.cells.as_ref());
        // The cells to deal into. Where the gaps are scattered, they are still among these.
        let mut targets = [Cell::default(); ROOM];
        let mut target_count = 0u8;
        // A bit for each cell outside the sequences.
        let mut loose_cells = 0u128;
        for (row, length) in lengths.into_iter().enumerate().take(S::ROWS) {
            let first_loose = Cell::after_sequence(row, length);
            let whole_row = (1u32 << width::<S>(row)) - 1;
            loose_cells |= u128::from(whole_row >> length << length) << Cell::first(row).byte();
            self.gaps[row] = first_loose;
            let kept_empty = u8::from(!S::SCATTERS_GAPS);
            for (target, offset) in targets[target_count.into()..][..PIECE].iter_mut().zip(kept_empty..) {
                *target = first_loose.plus(offset);
            }
            target_count += width::<S>(row) - length - kept_empty;
        }
        let mut loose = [Code::GAP; ROOM];
        let found = gather::<S, _>(loose_cells & !self.empty_cells(), &padded, &mut loose);
        // With fixed gaps the two counts are equal, and the shuffle need not wait for `found`.
        let card_count = if S::SCATTERS_GAPS { found } else { target_count };
        let cards = &mut loose[..card_count.into()];
        generator.shuffle(cards);
        // A shuffle takes one number less than it has cards.
        let mut numbers = cards.len() as u16 - 1;
        if S::SCATTERS_GAPS {
            numbers += self.scatter_gaps(&targets[..target_count.into()], generator);
            let gaps = self.gaps().iter().fold(0u128, |gaps, gap| gaps | 1 << gap.byte());
            gather::<S, _>(loose_cells ^ gaps, &EVERY_CELL, &mut targets);
        }
        self.deal_out(cards, &targets);
        for row in 0..S::ROWS {
            self.clear(self.gaps[row]);
        }
        self.redeals_left -= 1;
        numbers
    }

    /// Chooses the gaps among `cells`, and returns how many random numbers that took.
    #[inline(always)]
    fn scatter_gaps(&mut self, cells: &[Cell], generator: &mut impl Generator) -> u16 {
        let mut chosen = 0u64;
        let mut numbers = 0;
        while chosen.count_ones() < S::ROWS as u32 {
            chosen |= 1 << generator.below(cells.len());
            numbers += 1;
        }
        for gap in &mut self.gaps[..S::ROWS] {
            *gap = cells[chosen.trailing_zeros() as usize];
            chosen &= chosen - 1;
        }
        numbers
    }

    /// Deals `cards` from their end into `targets`.
    #[inline(always)]
    fn deal_out(&mut self, cards: &[Code], targets: &[Cell]) {
        let (rest, eights) = cards.as_rchunks::<8>();
        for (cards, cells) in eights.iter().rev().zip(targets.as_chunks::<8>().0) {
            let card = load_eight(|at| cards[at].byte());
            let cell = load_eight(|at| cells[at].byte());
            for at in 0..8 {
                self.put(Code::from_byte(card(7 - at)), Cell::from_byte(cell(at)));
            }
        }
        for (&card, &cell) in rest.iter().rev().zip(&targets[8 * eights.len()..]) {
            self.put(card, cell);
        }
    }
}
