//! Where the cards of Trumps Row and Montana lie, and how they are dealt and moved.

use super::shape::{GAP, MOST_ROWS, SUIT_ROWS, Shape, TRUMP_MARKER, marker, offset_of, starts_suit_row};
use crate::Generator;

/// A position of Trumps Row or Montana.
#[derive(Clone, Copy, Debug)]
pub struct Position<const N: usize> {
    /// The code in each cell.
    pub(super) cells: [u8; N],
    /// The cell of each card and each marker.
    pub(super) places: [u8; N],
    /// The empty cells, one for each row. A gap keeps its index as it wanders.
    pub(super) gaps: [u8; MOST_ROWS],
    pub(super) redeals_left: u8,
}

impl<const N: usize> Position<N> {
    /// Lays `codes` into the real cells, row by row. An Ace leaves a gap.
    #[inline(always)]
    pub(super) fn new(codes: impl IntoIterator<Item = u8>, redeals_left: u8) -> Self {
        let mut new = Self { cells: Shape::<N>::EMPTY, places: [0; N], gaps: [0; MOST_ROWS], redeals_left };
        for (&before, code) in Shape::<N>::DECK.iter().zip(codes) {
            new.put(code, before + 1);
        }
        for row in 0..Shape::<N>::ROWS {
            new.gaps[row] = std::mem::replace(&mut new.places[usize::from(marker(row))], marker(row));
            new.cells[usize::from(new.gaps[row])] = GAP;
        }
        new
    }

    /// The same table with its gaps in reading order, so that nothing of its history shows.
    pub(super) fn normalised(mut self) -> Self {
        self.gaps[..Shape::<N>::ROWS].sort_unstable();
        self
    }

    #[inline(always)]
    fn put(&mut self, card: u8, cell: u8) {
        self.cells[usize::from(cell)] = card;
        self.places[usize::from(card)] = cell;
    }

    #[inline(always)]
    pub(super) fn at(&self, cell: u8) -> u8 {
        self.cells[usize::from(cell)]
    }

    #[inline(always)]
    pub(super) fn place_of(&self, card: u8) -> u8 {
        self.places[usize::from(card)]
    }

    #[inline(always)]
    pub(super) fn gaps(&self) -> &[u8] {
        &self.gaps[..Shape::<N>::ROWS]
    }

    /// How many gaps take a card.
    pub(super) fn open_gaps(&self) -> u8 {
        self.gaps().iter().map(|&gap| u8::from(Shape::<N>::has_successor(self.at(gap - 1)))).sum()
    }

    /// As [`Self::shift`], but leaves [`Self::gaps`] to the caller.
    #[inline(always)]
    pub(super) fn lift_and_put(&mut self, card: u8, to: u8) -> u8 {
        let from = self.place_of(card);
        self.cells[usize::from(from)] = GAP;
        self.put(card, to);
        from
    }

    /// Moves `card` into the gap at `to`, and returns the cell that it leaves.
    #[inline(always)]
    pub(super) fn shift(&mut self, card: u8, to: u8) -> u8 {
        let from = self.lift_and_put(card, to);
        for gap in &mut self.gaps[..Shape::<N>::ROWS] {
            *gap = std::hint::select_unpredictable(*gap == to, from, *gap);
        }
        from
    }

    /// Shuffles the cards outside the sequences and deals them behind one gap in each row.
    #[inline(always)]
    pub(super) fn redeal(&mut self, generator: &mut impl Generator) {
        // The end of every loop is a mispredicted branch. So each row appends a fixed stretch to these
        // lists, and the next row overwrites what is too much.
        const STRETCH: usize = 32;
        let (mut unsorted, mut targets, mut count) = ([GAP; 128], [0; 128], 0);
        for (row, length) in self.sequence_lengths().into_iter().enumerate().take(Shape::<N>::ROWS) {
            let (cells, mut padded) = (&self.cells[Shape::<N>::row_cells(row)], [GAP; 2 * STRETCH]);
            padded[..cells.len()].copy_from_slice(cells);
            unsorted[count + row..][..STRETCH].copy_from_slice(&padded[usize::from(length)..][..STRETCH]);
            self.gaps[row] = marker(row) + length + 1;
            for (target, offset) in targets[count..][..STRETCH].iter_mut().zip(1..) {
                *target = self.gaps[row] + offset;
            }
            count += cells.len() - usize::from(length) - 1;
        }
        let (mut loose, mut found) = ([0; 128], 0);
        for &code in &unsorted[..count + Shape::<N>::ROWS] {
            loose[found % 128] = code;
            found += usize::from(code != GAP);
        }
        generator.shuffle(&mut loose[..count]);
        for (&card, &cell) in loose[..count].iter().rev().zip(&targets) {
            self.put(card, cell);
        }
        for row in 0..Shape::<N>::ROWS {
            self.cells[usize::from(self.gaps[row])] = GAP;
        }
        self.redeals_left -= 1;
    }

    /// The length of each row's sequence; 0 for the row that Montana lacks.
    #[inline(always)]
    pub(super) fn sequence_lengths(&self) -> [u8; MOST_ROWS] {
        let mut lengths = [0; MOST_ROWS];
        for (row, length) in lengths.iter_mut().enumerate().take(Shape::<N>::ROWS) {
            *length = sequence_length(&self.cells, row);
        }
        lengths
    }

    /// The length of each row's sequence.
    pub fn sequences(&self) -> Vec<u8> {
        self.sequence_lengths()[..Shape::<N>::ROWS].to_vec()
    }

    /// How many redeals may still be made.
    pub fn redeals_left(&self) -> u8 {
        self.redeals_left
    }

    /// The codes in the real cells, row by row.
    #[inline(always)]
    pub(super) fn codes(&self) -> impl Iterator<Item = u8> {
        (0..Shape::<N>::ROWS).flat_map(|row| &self.cells[Shape::<N>::row_cells(row)]).copied()
    }
}

/// Compares sixteen cells at once with a sorted row. No code follows a King's, so the run ends by itself.
#[inline(always)]
pub(super) fn sequence_length(cells: &[u8], row: usize) -> u8 {
    const ONES: u128 = u128::MAX / 255;
    const RISING: u128 = u128::from_le_bytes([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
    let differences = |start: u8, ace: u8| {
        let sixteen = cells[usize::from(start)..][..16].try_into().expect("sixteen cells");
        u128::from_le_bytes(sixteen) ^ (RISING + u128::from(ace) * ONES)
    };
    if row == SUIT_ROWS {
        let head = (differences(TRUMP_MARKER, TRUMP_MARKER).trailing_zeros() / 8) as u8;
        let tail = (differences(TRUMP_MARKER + 16, TRUMP_MARKER + 16).trailing_zeros() / 8) as u8;
        return head - 1 + if head == 16 { tail } else { 0 };
    }
    let first = cells[usize::from(marker(row)) + 1];
    let run = ((differences(marker(row), first - offset_of(first)) >> 8).trailing_zeros() / 8) as u8;
    run * u8::from(starts_suit_row(first))
}
