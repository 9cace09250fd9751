//! Where the cards of Trumps Row and Montana lie, and how they are dealt and moved.

use super::grid::{Cell, Code};
use super::shape::{Array, MOST_ROWS, SUIT_ROWS, Shape, width};
use crate::Generator;
use crate::model::lookup::Lookup;

/// The length of each row's sequence; 0 for the row that Montana lacks.
pub(super) type Lengths = [u8; MOST_ROWS];

/// A position of Trumps Row or Montana.
#[derive(Clone, Copy, Debug)]
pub struct Position<S: Shape> {
    /// The code in each cell.
    pub(super) cells: S::Grid<Code>,
    /// The cell of each card and each marker.
    pub(super) places: S::Grid<Cell>,
    /// The empty cells, one for each row. A gap keeps its index as it moves.
    gaps: [Cell; MOST_ROWS],
    pub(super) redeals_left: u8,
}

impl<S: Shape> Position<S> {
    /// Lays `codes` into the real cells, row by row. An Ace leaves a gap.
    #[inline(always)]
    pub(super) fn new(codes: impl IntoIterator<Item = Code>, redeals_left: u8) -> Self {
        let (cells, places) = (Array::filled(Code::WALL), Array::filled(Cell::default()));
        let mut new = Self { cells, places, gaps: Default::default(), redeals_left };
        for (cell, code) in Cell::all::<S>().zip(codes) {
            new.put(code, cell);
        }
        for row in 0..S::ROWS {
            new.gaps[row] = new.place_of(Code::ace(row));
            new.clear(new.gaps[row]);
            new.put(Code::ace(row), Cell::marker(row));
        }
        new
    }

    /// From each card's cell, in the order of the fresh deck. The Aces' entries are not read.
    #[inline(always)]
    pub(super) fn with_places(places: &S::DeckBytes, redeals_left: u8) -> Self {
        let (cells, no_places) = (Array::filled(Code::WALL), Array::filled(Cell::default()));
        let mut new = Self { cells, places: no_places, gaps: Default::default(), redeals_left };
        for row in 0..S::ROWS {
            new.cells.as_mut()[Cell::range::<S>(row)].fill(Code::GAP);
            new.put(Code::ace(row), Cell::marker(row));
        }
        for suit in 0..S::ROWS {
            let (two, count) = (Code::two(suit), usize::from(width::<S>(suit)) - 1);
            for (rank, &byte) in (0..).zip(&places.as_ref()[usize::from(two.number::<S>())..][..count]) {
                new.put(two.plus(rank), Cell::from_byte(byte));
            }
        }
        let mut empty = 0u128;
        for (at, cells) in new.cells.as_ref().as_chunks::<32>().0.iter().enumerate() {
            let bits = (0..32).fold(0u32, |bits, cell| bits | u32::from(cells[cell] == Code::GAP) << cell);
            empty |= u128::from(bits) << (32 * at);
        }
        for gap in &mut new.gaps[..S::ROWS] {
            *gap = Cell::from_byte(empty.trailing_zeros() as u8);
            empty &= empty - 1;
        }
        new
    }

    /// The same table with its gaps in reading order, so that nothing of its history shows.
    pub(super) fn normalised(mut self) -> Self {
        self.gaps[..S::ROWS].sort_unstable();
        self
    }

    #[inline(always)]
    fn put(&mut self, card: Code, cell: Cell) {
        self.cells.as_mut()[cell.index()] = card;
        self.places.as_mut()[card.index()] = cell;
    }

    #[inline(always)]
    fn clear(&mut self, cell: Cell) {
        self.cells.as_mut()[cell.index()] = Code::GAP;
    }

    #[inline(always)]
    pub(super) fn at(&self, cell: Cell) -> Code {
        self.cells.as_ref()[cell.index()]
    }

    #[inline(always)]
    pub(super) fn place_of(&self, card: Code) -> Cell {
        self.places.as_ref()[card.index()]
    }

    /// The codes in a row's real cells.
    #[inline(always)]
    pub(super) fn row(&self, row: usize) -> &[Code] {
        &self.cells.as_ref()[Cell::range::<S>(row)]
    }

    #[inline(always)]
    pub(super) fn gaps(&self) -> &[Cell] {
        &self.gaps[..S::ROWS]
    }

    /// How many gaps take a card.
    pub(super) fn open_gaps(&self) -> u8 {
        self.gaps().iter().map(|&gap| u8::from(self.at(gap.left()).has_successor::<S>())).sum()
    }

    /// What a legal move adds to [`Self::open_gaps`].
    #[inline(always)]
    pub(super) fn open_gaps_change(&self, card: Code, to: Cell) -> i32 {
        let from = self.place_of(card);
        let gap_after = |cell: Cell| i32::from(self.at(cell.right()) == Code::GAP);
        let left_of_from = std::hint::select_unpredictable(from.left() == to, card, self.at(from.left()));
        let behind_card = i32::from(card.has_successor::<S>()) * (gap_after(to) - gap_after(from));
        i32::from(left_of_from.has_successor::<S>()) + behind_card - 1
    }

    /// What a legal move adds to the score. Only a card that lands in its own column changes a sequence.
    #[inline(always)]
    pub(super) fn score_change(&self, card: Code, to: Cell) -> i32 {
        if to.offset() != card.offset() || self.sequence_length(to.row()) + 1 != to.offset() {
            return 0;
        }
        let from = self.place_of(card);
        let joined = (1..).take_while(|&step| self.at(to.plus(step)) == card.plus(step)).count();
        let lost = if from.starts_suit_row() { self.sequence_length(from.row()) } else { 0 };
        1 + joined as i32 - i32::from(lost)
    }

    /// As [`Self::move_card`], for a caller that keeps track of the gaps itself.
    #[inline(always)]
    pub(super) fn move_card_only(&mut self, card: Code, to: Cell) -> Cell {
        let from = self.place_of(card);
        self.clear(from);
        self.put(card, to);
        from
    }

    /// Moves `card` into the gap at `to`, and returns the cell that it leaves.
    #[inline(always)]
    pub(super) fn move_card(&mut self, card: Code, to: Cell) -> Cell {
        let from = self.move_card_only(card, to);
        for gap in &mut self.gaps[..S::ROWS] {
            *gap = std::hint::select_unpredictable(*gap == to, from, *gap);
        }
        from
    }

    /// Puts `card` into `cell`, and what is there into the card's place.
    #[inline(always)]
    pub(super) fn exchange(&mut self, card: Code, cell: Cell) {
        let (other, from) = (self.at(cell), self.place_of(card));
        if other == Code::GAP {
            self.move_card(card, cell);
        } else {
            self.put(other, from);
            self.put(card, cell);
        }
    }

    /// Shuffles the cards outside the sequences and deals them behind one gap in each row.
    #[inline(always)]
    pub(super) fn redeal(&mut self, generator: &mut impl Generator) {
        // The end of every loop is a mispredicted branch. So each row appends a chunk of fixed length to
        // these lists, and the next row overwrites what is too much.
        const CHUNK: usize = 32;
        let (mut unsorted, mut targets, mut count) = ([Code::GAP; 128], [Cell::default(); 128], 0);
        for (row, length) in self.sequence_lengths().into_iter().enumerate().take(S::ROWS) {
            let (width, mut padded) = (self.row(row).len(), [Code::GAP; 2 * CHUNK]);
            padded[..width].copy_from_slice(self.row(row));
            unsorted[count + row..][..CHUNK].copy_from_slice(&padded[usize::from(length)..][..CHUNK]);
            self.gaps[row] = Cell::after_sequence(row, length);
            for (target, offset) in targets[count..][..CHUNK].iter_mut().zip(1..) {
                *target = self.gaps[row].plus(offset);
            }
            count += width - usize::from(length) - 1;
        }
        let (mut loose, mut found) = (Lookup::<usize, _, 128>::new([Code::default(); _]), 0);
        for &code in &unsorted[..count + S::ROWS] {
            loose[found] = code;
            found += usize::from(code != Code::GAP);
        }
        generator.shuffle(&mut loose.0[..count]);
        for (&card, &cell) in loose.0[..count].iter().rev().zip(&targets) {
            self.put(card, cell);
        }
        for row in 0..S::ROWS {
            self.clear(self.gaps[row]);
        }
        self.redeals_left -= 1;
    }

    #[inline(always)]
    pub(super) fn sequence_lengths(&self) -> Lengths {
        let mut lengths = Lengths::default();
        for (row, length) in lengths.iter_mut().enumerate().take(S::ROWS) {
            *length = self.sequence_length(row);
        }
        lengths
    }

    /// Compares sixteen cells at once with a sorted row. No code follows a King's, so the run ends by itself.
    #[inline(always)]
    fn sequence_length(&self, row: usize) -> u8 {
        const ONES: u128 = u128::MAX / 255;
        const RISING: u128 = u128::from_le_bytes([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        let differences = |start: Cell, lowest: Code| {
            let mut bytes = [0; 16];
            for (byte, code) in bytes.iter_mut().zip(&self.cells.as_ref()[start.index()..][..16]) {
                *byte = code.byte();
            }
            u128::from_le_bytes(bytes) ^ (RISING + u128::from(lowest.byte()) * ONES)
        };
        let equal_cells = |differences: u128| (differences.trailing_zeros() / 8) as u8;
        let marker = Cell::marker(row);
        if row == SUIT_ROWS {
            let head = equal_cells(differences(marker, Code::ace(row)));
            let tail = equal_cells(differences(marker.plus(16), Code::ace(row).plus(16)));
            return head - 1 + if head == 16 { tail } else { 0 };
        }
        // A row may hold any suit, so its marker is shifted out of the comparison.
        let first = self.at(Cell::first(row));
        equal_cells(differences(marker, Code::ace(first.suit())) >> 8) * u8::from(first.is_suit_two())
    }

    /// The length of each row's sequence.
    pub fn sequences(&self) -> Vec<u8> {
        self.sequence_lengths()[..S::ROWS].to_vec()
    }

    /// How many redeals may still be made.
    pub fn redeals_left(&self) -> u8 {
        self.redeals_left
    }
}
