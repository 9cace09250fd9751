//! The features of a position, each of which selects one weight.

use std::hint::select_unpredictable as choose;
use std::marker::PhantomData;

use crate::games::gaps::Position;
use crate::games::gaps::grid::{Cell, Code};
use crate::games::gaps::position::Lengths;
use crate::games::gaps::shape::{Shape, width};

/// Where each table of weights starts, and which entries a position selects.
pub(crate) struct Features<S>(PhantomData<S>);

impl<S: Shape> Features<S> {
    /// How many values [`Code::class`] and [`Cell::class`] can have.
    const CLASSES: usize = if S::HAS_TRUMPS { 40 } else { 16 };
    pub(crate) const LENGTH_FEATURES: usize = if S::HAS_TRUMPS { 9 * 256 } else { 6 * 256 };

    /// By column: a loose card, a card that follows its predecessor, and the code on a gap's left.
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
        // A suit's Two in a first cell counts as loose, whatever the row: its column says all.
        let follows = usize::from((code == left.successor()) & (class != 1));
        let row =
            choose(code == Code::GAP, 2 * Self::CLASSES + left.class::<S>(), follows * Self::CLASSES + class);
        Self::CELLS + row * Self::CLASSES + cell.class::<S>()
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

    /// Even sequences redeal far better than long ones beside short ones, and a finished row takes its gap
    /// out of play. So the lengths count in pairs, shortest first.
    #[inline(always)]
    pub(crate) fn of_lengths(&[a, b, c, d, trumps]: &Lengths) -> impl Iterator<Item = usize> {
        let (a, b, c, d) = (a.min(b), a.max(b), c.min(d), c.max(d));
        let (first, b, c, fourth) = (a.min(c), a.max(c), b.min(d), b.max(d));
        let (second, third) = (b.min(c), b.max(c));
        let finished = [first, second, third, fourth]
            .map(|length| u8::from(length == width::<S>(0) - 1))
            .iter()
            .sum::<u8>();
        let alone = [(0, first), (1, second), (2, third), (3, fourth), (4 + trumps / 16, trumps % 16)]
            .map(|pair| (0, pair));
        let pairs = [
            (1, (first, second)),
            (2, (second, third)),
            (3, (third, fourth)),
            (4, (finished, first)),
            (5, (finished, second)),
            (6, (trumps / 2, first)),
            (7, (trumps / 2, third)),
            (8, (trumps / 2, finished)),
        ];
        let index = |(table, (high, low)): (usize, (u8, u8))| table * 256 + usize::from(high * 16 + low);
        alone.into_iter().chain(pairs.into_iter().take(Self::LENGTH_FEATURES / 256 - 1)).map(index)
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
