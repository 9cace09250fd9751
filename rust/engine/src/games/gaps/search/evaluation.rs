//! How promising a position is: a sum of weights, one for each of its features. `tuning` makes the weights.
//!
//! The features are few and local, so that a move's change in value costs eight look-ups. The game is too
//! chaotic for looking further to pay as well as a wider beam does.

use std::hint::select_unpredictable as choose;
use std::sync::LazyLock;

use super::steps::Step;
use crate::games::gaps::Position;
use crate::games::gaps::shape::{GAP, MOST_ROWS, Shape, TRUMP_MARKER, marker};

pub(super) const WEIGHT_COUNT: usize = 16384;

pub(super) type Lengths = [u8; MOST_ROWS];

/// Where each table of weights starts, and which entries a position selects.
pub(super) struct Features<const N: usize>;

impl<const N: usize> Features<N> {
    /// A card's class is its rank and a cell's is its column; the trumps and their row have their own.
    const CLASSES: usize = if Shape::<N>::TAROCK { 40 } else { 16 };
    const LENGTH_FEATURES: usize = if Shape::<N>::TAROCK { 9 * 256 } else { 6 * 256 };

    /// By column: a loose card, a card that follows its predecessor, and the code on a gap's left.
    const CELLS: usize = 0;
    /// How many gaps take a card.
    const OPEN_GAPS: usize = Self::CELLS + 3 * Self::CLASSES * Self::CLASSES;
    /// The sequences' lengths.
    const LENGTHS: usize = Self::OPEN_GAPS + 16;
    /// The same at the end of a round. These weights are used alone.
    const ROUND_END: usize = Self::LENGTHS + Self::LENGTH_FEATURES;
    #[cfg(any(test, feature = "tuning"))]
    pub(super) const COUNT: usize = Self::ROUND_END + Self::LENGTH_FEATURES;

    #[inline(always)]
    fn class(code: u8) -> usize {
        usize::from(choose(
            Shape::<N>::TAROCK && code >= TRUMP_MARKER,
            code.wrapping_sub(TRUMP_MARKER - 16),
            code % 16,
        ))
    }

    /// The feature of `code` standing in `cell`, right of `left`.
    #[inline(always)]
    fn of_cell(left: u8, code: u8, cell: u8) -> usize {
        // A suit's Two in a first cell counts as loose, whatever the row: its column says all.
        let follows = usize::from((code == left + 1) & (Self::class(code) != 1));
        let row = choose(
            code == GAP,
            2 * Self::CLASSES + Self::class(left),
            follows * Self::CLASSES + Self::class(code),
        );
        Self::CELLS + row * Self::CLASSES + Self::class(cell)
    }

    /// Every feature of a position in the middle of a round.
    pub(super) fn of(position: &Position<N>, mut visit: impl FnMut(usize)) {
        for row in 0..Shape::<N>::ROWS {
            for cell in marker(row) + 1..marker(row) + Shape::<N>::width(row) + 1 {
                visit(Self::of_cell(position.at(cell - 1), position.at(cell), cell));
            }
        }
        visit(Self::OPEN_GAPS + usize::from(position.open_gaps()));
        Self::lengths(&position.sequence_lengths()).for_each(visit);
    }

    /// Even sequences redeal far better than long ones beside short ones, and a finished row takes its gap
    /// out of play. So the lengths count in pairs, shortest first.
    #[inline(always)]
    fn of_lengths(&[a, b, c, d, trumps]: &Lengths) -> impl Iterator<Item = usize> {
        let (a, b, c, d) = (a.min(b), a.max(b), c.min(d), c.max(d));
        let (first, b, c, fourth) = (a.min(c), a.max(c), b.min(d), b.max(d));
        let (second, third) = (b.min(c), b.max(c));
        let finished = [first, second, third, fourth]
            .map(|length| u8::from(length == Shape::<N>::width(0) - 1))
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
    fn lengths(lengths: &Lengths) -> impl Iterator<Item = usize> {
        Self::of_lengths(lengths).map(|index| Self::LENGTHS + index)
    }

    /// The features of a round's end.
    #[inline(always)]
    pub(super) fn round_end(lengths: &Lengths) -> impl Iterator<Item = usize> {
        Self::of_lengths(lengths).map(|index| Self::ROUND_END + index)
    }
}

/// One game's weights.
#[derive(Clone, Copy)]
pub(super) struct Weights<'a, const N: usize>(pub(super) &'a [i16; WEIGHT_COUNT]);

impl<const N: usize> Weights<'_, N> {
    /// The weights that `tuning` made.
    pub(super) fn tuned() -> Self {
        fn read(text: &str) -> Box<[i16; WEIGHT_COUNT]> {
            let mut numbers = text.split_whitespace().map(|number| number.parse().expect("an integer"));
            Box::new(std::array::from_fn(|_| numbers.next().unwrap_or(0)))
        }
        static MONTANA: LazyLock<Box<[i16; WEIGHT_COUNT]>> =
            LazyLock::new(|| read(include_str!("weights/montana.txt")));
        static TRUMPS_ROW: LazyLock<Box<[i16; WEIGHT_COUNT]>> =
            LazyLock::new(|| read(include_str!("weights/trumps-row.txt")));
        Self(if Shape::<N>::TAROCK { &TRUMPS_ROW } else { &MONTANA })
    }

    #[inline(always)]
    fn at(&self, feature: usize) -> i32 {
        self.0[feature % WEIGHT_COUNT].into()
    }

    /// The value of a position in the middle of a round.
    pub(super) fn value(&self, position: &Position<N>) -> i32 {
        let mut sum = 0;
        Features::of(position, |feature| sum += self.at(feature));
        sum
    }

    /// What `step` adds to the value, but for the sequences; and how many gaps take a card after it.
    #[inline(always)]
    pub(super) fn change(&self, position: &Position<N>, open_gaps: u8, Step { card, to }: Step) -> (i32, u8) {
        let cell = |left, code, cell| self.at(Features::<N>::of_cell(left, code, cell));
        let card_over_gap = |left, right, at: u8| {
            cell(left, card, at) + cell(card, right, at + 1) - cell(left, GAP, at) - cell(GAP, right, at + 1)
        };
        // First the card is lifted, then it is put down.
        let from = position.place_of(card);
        let (old_left, old_right) = (position.at(from - 1), position.at(from + 1));
        let (new_left, new_right) = (position.at(to - 1), choose(from == to + 1, GAP, position.at(to + 1)));
        let opens = |left| u8::from(Shape::<N>::has_successor(left));
        let open_after = open_gaps + opens(old_left) + opens(card) * u8::from(new_right == GAP)
            - opens(card) * u8::from(old_right == GAP)
            - 1;
        let open = |count| self.at(Features::<N>::OPEN_GAPS + usize::from(count));
        let cells = card_over_gap(new_left, new_right, to) - card_over_gap(old_left, old_right, from);
        (cells + open(open_after) - open(open_gaps), open_after)
    }

    /// The part of the value that the sequences give.
    #[inline(always)]
    pub(super) fn lengths(&self, lengths: &Lengths) -> i32 {
        Features::<N>::lengths(lengths).map(|feature| self.at(feature)).sum()
    }

    /// How good it is to face a redeal with these sequences.
    #[inline(always)]
    pub(super) fn round_end(&self, lengths: &Lengths) -> i32 {
        Features::<N>::round_end(lengths).map(|feature| self.at(feature)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_weights_files_have_a_weight_for_each_feature() {
        assert_eq!(include_str!("weights/montana.txt").split_whitespace().count(), Features::<64>::COUNT);
        assert_eq!(include_str!("weights/trumps-row.txt").split_whitespace().count(), Features::<96>::COUNT);
        const { assert!(Features::<96>::COUNT <= WEIGHT_COUNT) };
    }
}
