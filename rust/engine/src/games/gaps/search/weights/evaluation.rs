//! The beam's linear evaluation: a sum of weights, one for each feature of a position. `tuning` makes the weights.
//!
//! The features are few and local, so that a move's change in value costs eight look-ups. The game is too
//! chaotic for looking further to pay as well as a wider beam does.

use std::hint::select_unpredictable as choose;
use std::marker::PhantomData;
use std::sync::OnceLock;

use super::features::{Features, LoneSequence};
use super::read_weights;
use super::value_model::ValueModel;
use crate::games::gaps::Position;
use crate::games::gaps::TwoRule;
use crate::games::gaps::grid::{Cell, Code};
use crate::games::gaps::position::Lengths;
use crate::games::gaps::search::state::steps::Step;
use crate::games::gaps::shape::{SUIT_ROWS, Shape, Variant};
use crate::model::lookup::Lookup;

pub(crate) const WEIGHT_COUNT: usize = 16384;

/// A weight for each feature.
pub(crate) type WeightTable = Lookup<usize, i16, WEIGHT_COUNT>;

/// One game's weights.
#[derive(Clone, Copy)]
pub(crate) struct Weights<'a, S>(&'a WeightTable, PhantomData<S>);

impl<'a, S: Shape> Weights<'a, S> {
    pub(crate) fn new(table: &'a WeightTable) -> Self {
        Self(table, PhantomData)
    }

    /// The weights that `tuning` made.
    pub(crate) fn tuned(two_rule: TwoRule) -> Self {
        static TABLES: [[OnceLock<WeightTable>; 3]; 3] = [const { [const { OnceLock::new() }; _] }; _];
        let table = &TABLES[S::VARIANT as usize][two_rule as usize];
        Self::new(table.get_or_init(|| Lookup::new(read_weights(Self::file(two_rule)))))
    }

    fn file(two_rule: TwoRule) -> &'static str {
        // Within a round, Addiction is Montana.
        match (S::VARIANT, two_rule == TwoRule::FixedSuits) {
            (Variant::Montana, false) | (Variant::Addiction, _) => include_str!("montana.txt"),
            (Variant::Montana, true) => include_str!("montana-fixed-suits.txt"),
            (Variant::TrumpsRow, false) => include_str!("trumps-row.txt"),
            (Variant::TrumpsRow, true) => include_str!("trumps-row-fixed-suits.txt"),
        }
    }

    /// These weights, with `bonus` more for each card in a sequence in the middle of a round.
    pub(crate) fn with_bonus(&self, bonus: i16) -> WeightTable {
        let mut table = Lookup::new(self.0.0);
        for index in 0..Features::<S>::LENGTH_FEATURES {
            if let Some(LoneSequence { length, .. }) = LoneSequence::of(index) {
                table[Features::<S>::LENGTHS + index] += bonus * length as i16;
            }
        }
        table
    }

    #[inline(always)]
    pub(crate) fn at(&self, feature: usize) -> i32 {
        self.0[feature].into()
    }

    /// The value of a position in the middle of a round.
    pub(crate) fn value(&self, position: &Position<S>) -> i32 {
        let mut sum = 0;
        Features::of(position, |feature| sum += self.at(feature));
        sum
    }

    /// What `step` adds to the value, leaving out the sequences' part; and how many gaps take a card after it.
    #[inline(always)]
    pub(crate) fn change(&self, position: &Position<S>, open_gaps: u8, Step { card, to }: Step) -> (i32, u8) {
        let cell = |left, code, cell| self.at(Features::<S>::of_cell(left, code, cell));
        // How much more a cell and its right neighbour are worth with the card in it than with a gap.
        let card_over_gap = |left, right, at: Cell| {
            cell(left, card, at) + cell(card, right, at.right())
                - cell(left, Code::GAP, at)
                - cell(Code::GAP, right, at.right())
        };
        // First the card is lifted, then it is put down.
        let from = position.place_of(card);
        let (old_left, old_right) = (position.at(from.left()), position.at(from.right()));
        let new_left = position.at(to.left());
        let new_right = choose(from == to.right(), Code::GAP, position.at(to.right()));
        let open_after = open_gaps.wrapping_add_signed(position.open_gaps_change(card, to));
        let open = |count| self.at(Features::<S>::OPEN_GAPS + usize::from(count));
        let cells = card_over_gap(new_left, new_right, to) - card_over_gap(old_left, old_right, from);
        (cells + open(open_after) - open(open_gaps), open_after)
    }

    /// As the first result of [`Self::change`], for a step with which Twos also change rows.
    #[inline(always)]
    pub(crate) fn change_with_permuted_twos(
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
        // The step's cells and their right neighbours. Each must count once, and the first two columns have counted.
        let cells =
            [(from, true), (to, true), (from.right(), from.right() != to), (to.right(), to.right() != from)];
        for (cell, is_distinct) in cells {
            let has_counted = cell.starts_suit_row() | cell.left().starts_suit_row();
            sum += change(cell) * i32::from(is_distinct & !has_counted);
        }
        sum
    }

    /// The part of the value that the sequences give.
    #[inline(always)]
    pub(crate) fn lengths(&self, lengths: &Lengths) -> i32 {
        Features::<S>::lengths(lengths).map(|feature| self.at(feature)).sum()
    }

    /// The solver's value model, which rates the end of a round by how soon after its redeal a win comes.
    pub(crate) fn value_model(&self) -> ValueModel<'a, S> {
        ValueModel::new(&self.0.0[Features::<S>::ROUND_END..])
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gaps::{MontanaShape, TrumpsRowShape};

    #[test]
    fn the_weights_files_have_a_weight_for_each_feature() {
        fn check<S: Shape>(two_rule: TwoRule) {
            assert_eq!(Weights::<S>::file(two_rule).split_whitespace().count(), Features::<S>::COUNT);
            assert!(Features::<S>::COUNT <= WEIGHT_COUNT);
        }
        for two_rule in [TwoRule::Free, TwoRule::FixedSuits] {
            check::<MontanaShape>(two_rule);
            check::<TrumpsRowShape>(two_rule);
        }
    }
}
