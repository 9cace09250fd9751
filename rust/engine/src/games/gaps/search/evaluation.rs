//! How promising a position is: a sum of weights, one for each of its features. `tuning` makes the weights.
//!
//! The features are few and local, so that a move's change in value costs eight look-ups. The game is too
//! chaotic for looking further to pay as well as a wider beam does.

use std::hint::select_unpredictable as choose;
use std::marker::PhantomData;
use std::sync::OnceLock;

use super::outlook::Outlook;
use super::steps::Step;
use crate::games::gaps::Position;
use crate::games::gaps::grid::{Cell, Code};
use crate::games::gaps::position::Lengths;
use crate::games::gaps::shape::{SUIT_ROWS, Shape, Variant, width};
use crate::model::lookup::Lookup;

pub(super) const WEIGHT_COUNT: usize = 16384;
/// The integer weight for one unit of a logit.
pub(super) const SCALE: f32 = 256.0;

/// A weight for each feature.
pub(super) type WeightTable = Lookup<usize, i16, WEIGHT_COUNT>;

/// Where each table of weights starts, and which entries a position selects.
pub(super) struct Features<S>(PhantomData<S>);

impl<S: Shape> Features<S> {
    /// How many values [`Code::class`] and [`Cell::class`] can have.
    const CLASSES: usize = if S::HAS_TRUMPS { 40 } else { 16 };
    pub(super) const LENGTH_FEATURES: usize = if S::HAS_TRUMPS { 9 * 256 } else { 6 * 256 };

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

    /// The feature of `code` standing in `cell`, right of `left`.
    #[inline(always)]
    fn of_cell(left: Code, code: Code, cell: Cell) -> usize {
        let class = code.class::<S>();
        // A suit's Two in a first cell counts as loose, whatever the row: its column says all.
        let follows = usize::from((code == left.successor()) & (class != 1));
        let row =
            choose(code == Code::GAP, 2 * Self::CLASSES + left.class::<S>(), follows * Self::CLASSES + class);
        Self::CELLS + row * Self::CLASSES + cell.class::<S>()
    }

    /// Every feature of a position in the middle of a round.
    pub(super) fn of(position: &Position<S>, mut visit: impl FnMut(usize)) {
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
    pub(super) fn of_lengths(&[a, b, c, d, trumps]: &Lengths) -> impl Iterator<Item = usize> {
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
    fn lengths(lengths: &Lengths) -> impl Iterator<Item = usize> {
        Self::of_lengths(lengths).map(|index| Self::LENGTHS + index)
    }

    /// The features of a round's end.
    #[cfg(feature = "tuning")]
    pub(super) fn round_end(lengths: &Lengths) -> impl Iterator<Item = usize> {
        Self::of_lengths(lengths).map(|index| Self::ROUND_END + index)
    }
}

/// One game's weights.
#[derive(Clone, Copy)]
pub(super) struct Weights<'a, S>(&'a WeightTable, PhantomData<S>);

impl<'a, S: Shape> Weights<'a, S> {
    pub(super) fn new(table: &'a WeightTable) -> Self {
        Self(table, PhantomData)
    }

    /// The weights that `tuning` made.
    pub(super) fn tuned(fixed_suits: bool) -> Self {
        static TABLES: [[OnceLock<WeightTable>; 2]; 2] = [const { [const { OnceLock::new() }; _] }; _];
        let table = &TABLES[S::VARIANT as usize][usize::from(fixed_suits)];
        Self::new(table.get_or_init(|| Lookup::new(read_weights(Self::file(fixed_suits)))))
    }

    fn file(fixed_suits: bool) -> &'static str {
        match (S::VARIANT, fixed_suits) {
            (Variant::Montana, false) => include_str!("weights/montana.txt"),
            (Variant::Montana, true) => include_str!("weights/montana-fixed-suits.txt"),
            (Variant::TrumpsRow, false) => include_str!("weights/trumps-row.txt"),
            (Variant::TrumpsRow, true) => include_str!("weights/trumps-row-fixed-suits.txt"),
        }
    }

    /// These weights, with `bonus` more for each card in a sequence in the middle of a round.
    pub(super) fn with_bonus(&self, bonus: i16) -> WeightTable {
        let mut table = Lookup::new(self.0.0);
        // The first table has 16 lengths for each suit row, and twice that for the trumps.
        for at in 0..(SUIT_ROWS + 2) * 16 {
            let length = if at < SUIT_ROWS * 16 { at % 16 } else { at - SUIT_ROWS * 16 };
            table[Features::<S>::LENGTHS + at] += bonus * length as i16;
        }
        table
    }

    #[inline(always)]
    pub(super) fn at(&self, feature: usize) -> i32 {
        self.0[feature].into()
    }

    /// The value of a position in the middle of a round.
    pub(super) fn value(&self, position: &Position<S>) -> i32 {
        let mut sum = 0;
        Features::of(position, |feature| sum += self.at(feature));
        sum
    }

    /// What `step` adds to the value, but for the sequences; and how many gaps take a card after it.
    #[inline(always)]
    pub(super) fn change(&self, position: &Position<S>, open_gaps: u8, Step { card, to }: Step) -> (i32, u8) {
        let cell = |left, code, cell| self.at(Features::<S>::of_cell(left, code, cell));
        let card_over_gap = |left, right, at: Cell| {
            cell(left, card, at) + cell(card, right, at.right())
                - cell(left, Code::GAP, at)
                - cell(Code::GAP, right, at.right())
        };
        // First the card is lifted, then it is put down.
        let from = position.place_of(card);
        let (old_left, old_right) = (position.at(from.left()), position.at(from.right()));
        let (new_left, new_right) =
            (position.at(to.left()), choose(from == to.right(), Code::GAP, position.at(to.right())));
        let open_after = open_gaps.wrapping_add_signed(position.open_gaps_change(card, to));
        let open = |count| self.at(Features::<S>::OPEN_GAPS + usize::from(count));
        let cells = card_over_gap(new_left, new_right, to) - card_over_gap(old_left, old_right, from);
        (cells + open(open_after) - open(open_gaps), open_after)
    }

    /// What `step` adds to the value, but for the sequences, where Twos change seats with it.
    #[inline(always)]
    pub(super) fn reseating_change(
        &self,
        before: &Position<S>,
        after: &Position<S>,
        Step { card, to }: Step,
    ) -> i32 {
        let weight = |position: &Position<S>, cell: Cell| {
            self.at(Features::<S>::of_cell(position.at(cell.left()), position.at(cell), cell))
        };
        let change = |cell| weight(after, cell) - weight(before, cell);
        let open =
            |position: &Position<S>| self.at(Features::<S>::OPEN_GAPS + usize::from(position.open_gaps()));
        let mut sum = open(after) - open(before);
        for first in (0..SUIT_ROWS).map(Cell::first) {
            sum += change(first) + change(first.right());
        }
        let from = before.place_of(card);
        for (cell, is_new) in
            [(from, true), (to, true), (from.right(), from.right() != to), (to.right(), to.right() != from)]
        {
            sum +=
                change(cell) * i32::from(is_new & !cell.starts_suit_row() & !cell.left().starts_suit_row());
        }
        sum
    }

    /// The part of the value that the sequences give.
    #[inline(always)]
    pub(super) fn lengths(&self, lengths: &Lengths) -> i32 {
        Features::<S>::lengths(lengths).map(|feature| self.at(feature)).sum()
    }

    /// How soon a win follows a redeal. A search that sees the redeals ranks its ends by this.
    pub(super) fn outlook(&self) -> Outlook<'a, S> {
        Outlook::new(&self.0.0[Features::<S>::ROUND_END..])
    }
}

/// The numbers of a weights file, and then zeros.
pub(super) fn read_weights<const N: usize>(text: &str) -> [i16; N] {
    let mut numbers = text.split_whitespace().map(|number| number.parse().expect("an integer"));
    std::array::from_fn(|_| numbers.next().unwrap_or(0))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gaps::{MontanaShape, TrumpsRowShape};

    #[test]
    fn the_weights_files_have_a_weight_for_each_feature() {
        fn check<S: Shape>(fixed_suits: bool) {
            assert_eq!(Weights::<S>::file(fixed_suits).split_whitespace().count(), Features::<S>::COUNT);
            assert!(Features::<S>::COUNT <= WEIGHT_COUNT);
        }
        for fixed_suits in [false, true] {
            check::<MontanaShape>(fixed_suits);
            check::<TrumpsRowShape>(fixed_suits);
        }
    }
}
