//! The value model: a player's chance of a win at the end of a round.
//!
//! Only the sequences survive a redeal, so the chance depends only on their lengths and on the redeals left. `tuning`
//! learns it from that player's own games.

use std::marker::PhantomData;
use std::sync::{LazyLock, OnceLock};

use super::features::{Features, LoneSequence};
use super::{SCALE, read_weights};
use crate::Line;
use crate::games::gaps::TwoRule;
use crate::games::gaps::position::Lengths;
use crate::games::gaps::shape::{Shape, TrumpsRowShape, Variant};
use crate::search::logistic::sigmoid;

/// There is a table for one redeal left, for two, and so on up to this.
pub(crate) const TABLES: usize = 4;

/// Whose chance a value model gives. Each seeks the ends that suit its own search.
#[derive(Clone, Copy)]
pub(crate) enum Searcher {
    /// The usual search, in all rounds.
    FairPlayer,
    /// The full search, which makes far more of a round with many loose cards.
    Advice,
}

/// A logistic model of the sequences at the end of a round.
#[derive(Clone, Copy)]
pub(crate) struct ValueModel<'a, S>(pub(crate) &'a [i16], PhantomData<S>);

impl<'a, S: Shape> ValueModel<'a, S> {
    /// `weights` starts with one for each of [`Features::of_lengths`].
    pub(crate) fn new(weights: &'a [i16]) -> Self {
        Self(&weights[..Features::<S>::LENGTH_FEATURES], PhantomData)
    }

    /// The one of `tables` for so many redeals, or for the nearest number that has a table.
    pub(crate) fn among(tables: &'a [i16], redeals_left: u8) -> Self {
        let table = usize::from(redeals_left).clamp(1, TABLES) - 1;
        Self::new(&tables[table * Features::<S>::LENGTH_FEATURES..])
    }

    /// As [`Self::among`], with the tables that `tuning` made.
    pub(crate) fn tuned(searcher: Searcher, two_rule: TwoRule, redeals_left: u8) -> Self {
        // Not on the heap, which a search may have used up. The tables of Trumps Row are the larger ones.
        type Tables = [i16; TABLES * Features::<TrumpsRowShape>::LENGTH_FEATURES];
        // By game, by whether the Twos are free, and by searcher.
        static WEIGHTS: [[[OnceLock<Tables>; 2]; 2]; 3] =
            [const { [const { [const { OnceLock::new() }; _] }; _] }; _];
        let tables = &WEIGHTS[S::VARIANT as usize][usize::from(two_rule != TwoRule::Free)][searcher as usize];
        let file = Self::files(two_rule)[searcher as usize];
        Self::among(tables.get_or_init(|| read_weights(file)), redeals_left)
    }

    /// A model whose value is the score, and no chance.
    pub(crate) fn of_score() -> Self {
        static WEIGHTS: LazyLock<[i16; Features::<TrumpsRowShape>::LENGTH_FEATURES]> = LazyLock::new(|| {
            std::array::from_fn(|index| LoneSequence::of(index).map_or(0, |sequence| sequence.length as i16))
        });
        Self::new(&*WEIGHTS)
    }

    /// One for each [`Searcher`].
    fn files(two_rule: TwoRule) -> [&'static str; 2] {
        macro_rules! both {
            ($rules:literal) => {
                [
                    include_str!(concat!($rules, "-value-fair.txt")),
                    include_str!(concat!($rules, "-value-advice.txt")),
                ]
            };
        }
        match (S::VARIANT, two_rule != TwoRule::Free) {
            (Variant::Montana, false) => both!("montana"),
            (Variant::Montana, true) => both!("montana-fixed-suits"),
            (Variant::Addiction, false) => both!("addiction"),
            (Variant::Addiction, true) => both!("addiction-locked"),
            (Variant::TrumpsRow, false) => both!("trumps-row"),
            (Variant::TrumpsRow, true) => both!("trumps-row-fixed-suits"),
        }
    }

    /// The logit, in the units of the weights.
    #[inline(always)]
    pub(crate) fn value(&self, lengths: &Lengths) -> i32 {
        Features::<S>::of_lengths(lengths).map(|feature| i32::from(self.0[feature])).sum()
    }

    pub(crate) fn logit(&self, lengths: &Lengths) -> f64 {
        f64::from(self.value(lengths)) / f64::from(SCALE)
    }

    pub(crate) fn chance(&self, lengths: &Lengths) -> f64 {
        sigmoid(self.logit(lengths))
    }

    /// The chance with any number of redeals. Each round beyond the last table is taken to fail at the mean rate of the
    /// rounds before it. The result is never 0 or 1, which stand for proofs.
    pub(crate) fn chance_with(&self, redeals_left: u8, lengths: &Lengths) -> f64 {
        let times_the_rounds = (f64::from(redeals_left) / TABLES as f64).max(1.0);
        let failure = (1.0 - self.chance(lengths)).powf(times_the_rounds);
        (1.0 - failure).clamp(1.0 - Line::NEARLY_SURE, Line::NEARLY_SURE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gaps::search::samples::for_each_game;

    #[test]
    fn the_weights_files_have_each_table_whole() {
        fn check<S: Shape>(two_rule: TwoRule) {
            for file in ValueModel::<S>::files(two_rule) {
                assert_eq!(file.split_whitespace().count(), TABLES * Features::<S>::LENGTH_FEATURES);
            }
        }
        for_each_game!(check);
    }
}
