//! Where the cards of the gap games lie, and how they are moved.

mod dealing;

use super::grid::{Cell, Code};
use super::shape::{Array, MOST_ROWS, SUIT_ROWS, Shape, width};
use crate::simd::bytes::mask_of_16;

/// The length of each row's sequence; 0 for the row that Montana lacks.
pub(super) type Lengths = [u8; MOST_ROWS];

/// A position of Trumps Row, Montana or Addiction.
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
    pub(super) fn new(codes: impl IntoIterator<Item = Code>, redeals_left: u8) -> Self {
        let mut new = Self::without_cards(redeals_left);
        Cell::all::<S>().iter().zip(codes).for_each(|(&cell, code)| new.put(code, cell));
        new.take_aces();
        new
    }

    #[inline(always)]
    fn without_cards(redeals_left: u8) -> Self {
        let cells = Array::filled(Code::WALL);
        let places = Array::filled(Cell::default());
        Self { cells, places, gaps: Default::default(), redeals_left }
    }

    /// Takes the Aces out, which leaves the gaps, and makes them the rows' markers.
    #[inline(always)]
    fn take_aces(&mut self) {
        for row in 0..S::ROWS {
            self.gaps[row] = self.place_of(Code::ace(row));
            self.clear(self.gaps[row]);
            self.put(Code::ace(row), Cell::marker(row));
        }
    }

    /// From each card's cell, in the order of the fresh deck. The Aces' entries are not read.
    #[inline(always)]
    pub(super) fn with_places(places: &S::DeckBytes, redeals_left: u8) -> Self {
        let mut new = Self::without_cards(redeals_left);
        for row in 0..S::ROWS {
            new.cells.as_mut()[Cell::range::<S>(row)].fill(Code::GAP);
            new.put(Code::ace(row), Cell::marker(row));
        }
        for suit in 0..S::ROWS {
            let two = Code::two(suit);
            let count = usize::from(width::<S>(suit)) - 1;
            let cells = &places.as_ref()[usize::from(two.number::<S>())..][..count];
            for (above_two, &cell) in (0..).zip(cells) {
                new.put(two.plus(above_two), Cell::from_byte(cell));
            }
        }
        let mut empty = new.empty_cells();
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

    /// What a legal move adds to [`Self::open_gaps`]. It fills an open gap and leaves a new one. A gap behind the
    /// card's old cell loses its neighbour, and one behind its new cell gains it.
    #[inline(always)]
    pub(super) fn open_gaps_change(&self, card: Code, to: Cell) -> i8 {
        let from = self.place_of(card);
        let opens = |left: Code| i8::from(left.has_successor::<S>());
        let gap_was_behind = self.at(from.right()) == Code::GAP;
        let gap_is_behind = (from == to.right()) | (self.at(to.right()) == Code::GAP);
        opens(self.at(from.left())) + opens(card) * (i8::from(gap_is_behind) - i8::from(gap_was_behind)) - 1
    }

    /// As [`Self::move_card`], for a caller that keeps track of the gaps itself.
    #[inline(always)]
    pub(super) fn move_card_only(&mut self, card: Code, from: Cell, to: Cell) {
        self.clear(from);
        self.put(card, to);
    }

    /// Moves `card` into the gap at `to`, and returns the cell that it leaves.
    #[inline(always)]
    pub(super) fn move_card(&mut self, card: Code, to: Cell) -> Cell {
        let from = self.place_of(card);
        self.move_card_only(card, from, to);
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

    /// A bit for each empty cell.
    #[inline(always)]
    fn empty_cells(&self) -> u128 {
        let mut empty = 0;
        for (at, cells) in self.cells.as_ref().as_chunks::<16>().0.iter().enumerate() {
            empty |= u128::from(mask_of_16(|cell| cells[cell] == Code::GAP)) << (16 * at);
        }
        empty
    }

    #[inline(always)]
    pub(super) fn sequence_lengths(&self) -> Lengths {
        let mut lengths = Lengths::default();
        for (row, length) in lengths.iter_mut().enumerate().take(S::ROWS) {
            *length = self.sequence_length(row);
        }
        lengths
    }

    /// Compares sixteen cells at once with a sorted row. No cell holds the code after a King's, so the sequence of a
    /// full row ends without a test of its own.
    #[inline(always)]
    pub(super) fn sequence_length(&self, row: usize) -> u8 {
        // A bit for each cell from `start` on that differs from a run which goes up from `lowest`.
        let differences = |start: Cell, lowest: Code| {
            let cells = &self.cells.as_ref()[start.index()..][..16];
            u32::from(mask_of_16(|cell| cells[cell].byte().wrapping_sub(cell as u8) != lowest.byte()))
        };
        let marker = Cell::marker(row);
        if row == SUIT_ROWS {
            let tail = differences(marker.plus(16), Code::ace(row).plus(16));
            let head = differences(marker, Code::ace(row));
            return (head | tail << 16).trailing_zeros() as u8 - 1;
        }
        // A row may hold any suit, so its marker is shifted out of the comparison.
        let first = self.at(Cell::first(row));
        let run = (differences(marker, Code::ace(first.suit())) >> 1).trailing_zeros() as u8;
        run * u8::from(first.is_suit_two())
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
