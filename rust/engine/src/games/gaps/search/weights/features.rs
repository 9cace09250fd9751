//! The features of a position. Each is the index of one weight, in a series of tables.

use std::hint::select_unpredictable as choose;
use std::marker::PhantomData;

use crate::games::gaps::Position;
use crate::games::gaps::grid::{Cell, Code};
use crate::games::gaps::position::Lengths;
use crate::games::gaps::shape::{SUIT_ROWS, Shape, width};

/// A table for the sequences' lengths has a weight for each pair of numbers below this.
const SIDE: u8 = 16;
const TABLE: usize = SIDE as usize * SIDE as usize;

/// The sequence that a weight of the first table of lengths is for.
pub(crate) struct LoneSequence {
    /// Its place among the suit rows, from the shortest up; or [`SUIT_ROWS`] for the trumps.
    #[cfg_attr(not(feature = "tuning"), expect(dead_code))]
    pub(crate) rank: usize,
    pub(crate) length: usize,
}

impl LoneSequence {
    /// For an index of [`Features::of_lengths`], if it stands for the length of one sequence alone.
    pub(crate) fn of(index: usize) -> Option<Self> {
        let side = usize::from(SIDE);
        let rank = (index / side).min(SUIT_ROWS);
        // The trumps are longer, and have two lines of the table.
        (index < (SUIT_ROWS + 2) * side).then(|| Self { rank, length: index - rank * side })
    }
}

/// Where each table of weights starts, and which entries a position selects.
pub(crate) struct Features<S>(PhantomData<S>);

impl<S: Shape> Features<S> {
    /// How many values [`Code::class`] and [`Cell::class`] can have.
    const CLASSES: usize = if S::HAS_TRUMPS { 40 } else { 16 };
    /// The size of all tables of [`Self::of_lengths`].
    pub(crate) const LENGTH_FEATURES: usize = if S::HAS_TRUMPS { 9 * TABLE } else { 6 * TABLE };

    /// Three tables by rank and column: for a card that does not lie behind its predecessor, for one that does, and
    /// for the card on the left of a gap.
    const CELLS: usize = 0;
    /// How many gaps take a card.
    pub(crate) const OPEN_GAPS: usize = Self::CELLS + 3 * Self::CLASSES * Self::CLASSES;
    /// The sequences' lengths.
    pub(crate) const LENGTHS: usize = Self::OPEN_GAPS + 16;
    /// The same at the end of a round. These weights are used alone.
    pub(crate) const ROUND_END: usize = Self::LENGTHS + Self::LENGTH_FEATURES;
    #[cfg(any(test, feature = "tuning"))]
    pub(crate) const COUNT: usize = Self::ROUND_END + Self::LENGTH_FEATURES;

    /// The feature of `code` standing in `cell`, right of `left`.
    #[inline(always)]
    pub(crate) fn of_cell(left: Code, code: Code, cell: Cell) -> usize {
        let class = code.class::<S>();
        // A suit's Two follows the marker of one row only. That must not count, since all rows are equally good for it.
        let follows = usize::from((code == left.successor()) & (class != 1));
        let line_of_card = follows * Self::CLASSES + class;
        let line_of_gap = 2 * Self::CLASSES + left.class::<S>();
        let line = choose(code == Code::GAP, line_of_gap, line_of_card);
        Self::CELLS + line * Self::CLASSES + cell.class::<S>()
    }

    /// Every feature of a position in the middle of a round.
    pub(crate) fn of(position: &Position<S>, mut visit: impl FnMut(usize)) {
        for row in 0..S::ROWS {
            for cell in (0..width::<S>(row)).map(|column| Cell::first(row).plus(column)) {
                visit(Self::of_cell(position.at(cell.left()), position.at(cell), cell));
            }
        }
        visit(Self::OPEN_GAPS + usize::from(position.open_gaps()));
        Self::lengths(&position.sequence_lengths()).for_each(visit);
    }

    /// The features of the sequences' lengths, counted from 0. The first table has each length alone.
    ///
    /// Sequences of similar length redeal far better than long ones beside short ones, and a finished row takes its gap
    /// out of play. So the other tables are for pairs: of lengths, or of a length and the number of finished rows.
    #[inline(always)]
    pub(crate) fn of_lengths(&[a, b, c, d, trumps]: &Lengths) -> impl Iterator<Item = usize> {
        let suits = sorted([a, b, c, d]);
        let [first, second, third, fourth] = suits;
        let finished: u8 = suits.map(|length| u8::from(length == width::<S>(0) - 1)).iter().sum();
        let index = |table: usize, line: u8, column: u8| table * TABLE + usize::from(line * SIDE + column);
        let alone = [
            index(0, 0, first),
            index(0, 1, second),
            index(0, 2, third),
            index(0, 3, fourth),
            index(0, 4, trumps),
        ];
        let pairs = [
            index(1, first, second),
            index(2, second, third),
            index(3, third, fourth),
            index(4, finished, first),
            index(5, finished, second),
            // Only a game with trumps has these tables.
            index(6, trumps / 2, first),
            index(7, trumps / 2, third),
            index(8, trumps / 2, finished),
        ];
        alone.into_iter().chain(pairs.into_iter().take(Self::LENGTH_FEATURES / TABLE - 1))
    }

    /// The features of the sequences in the middle of a round.
    #[inline(always)]
    pub(crate) fn lengths(lengths: &Lengths) -> impl Iterator<Item = usize> {
        Self::of_lengths(lengths).map(|index| Self::LENGTHS + index)
    }

    /// The features of a round's end.
    #[cfg(feature = "tuning")]
    pub(crate) fn round_end(lengths: &Lengths) -> impl Iterator<Item = usize> {
        Self::of_lengths(lengths).map(|index| Self::ROUND_END + index)
    }
}

/// Shortest first, by a sorting network, which needs no branch.
#[inline(always)]
fn sorted([a, b, c, d]: [u8; SUIT_ROWS]) -> [u8; SUIT_ROWS] {
    let in_order = |one: u8, other: u8| (one.min(other), one.max(other));
    let (a, b) = in_order(a, b);
    let (c, d) = in_order(c, d);
    let (a, c) = in_order(a, c);
    let (b, d) = in_order(b, d);
    let (b, c) = in_order(b, c);
    [a, b, c, d]
}
