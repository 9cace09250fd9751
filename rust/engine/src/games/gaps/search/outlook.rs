//! The fair player's chance of a win at the end of a round. Only the sequences survive a redeal, so it
//! depends on their lengths and on the redeals left alone. `tuning` learns it from the player's own games.

use std::marker::PhantomData;
use std::sync::OnceLock;

use super::evaluation::{Features, SCALE, read_weights};
use crate::games::gaps::position::Lengths;
use crate::games::gaps::shape::{Shape, TrumpsRowShape, Variant};

/// There is a table for one redeal left, for two, and so on up to this.
pub(super) const TABLES: usize = 4;

/// A logistic model of the sequences at the end of a round.
#[derive(Clone, Copy)]
pub(super) struct Outlook<'a, S>(&'a [i16], PhantomData<S>);

impl<'a, S: Shape> Outlook<'a, S> {
    /// `weights` starts with one for each of [`Features::of_lengths`].
    pub(super) fn new(weights: &'a [i16]) -> Self {
        Self(&weights[..Features::<S>::LENGTH_FEATURES], PhantomData)
    }

    /// For so many redeals, or the nearest number that has a table.
    pub(super) fn tuned(fixed_suits: bool, redeals_left: u8) -> Self {
        // Not on the heap, which a search may have used up. The tables of Trumps Row are the larger ones.
        type Tables = [i16; TABLES * Features::<TrumpsRowShape>::LENGTH_FEATURES];
        static WEIGHTS: [[OnceLock<Tables>; 2]; 2] = [const { [const { OnceLock::new() }; _] }; _];
        let weights = WEIGHTS[S::VARIANT as usize][usize::from(fixed_suits)]
            .get_or_init(|| read_weights(Self::file(fixed_suits)));
        let table = usize::from(redeals_left).clamp(1, TABLES) - 1;
        Self::new(&weights[table * Features::<S>::LENGTH_FEATURES..])
    }

    fn file(fixed_suits: bool) -> &'static str {
        match (S::VARIANT, fixed_suits) {
            (Variant::Montana, false) => include_str!("weights/montana-outlook.txt"),
            (Variant::Montana, true) => include_str!("weights/montana-fixed-suits-outlook.txt"),
            (Variant::TrumpsRow, false) => include_str!("weights/trumps-row-outlook.txt"),
            (Variant::TrumpsRow, true) => include_str!("weights/trumps-row-fixed-suits-outlook.txt"),
        }
    }

    /// The logit, in the units of the weights.
    #[inline(always)]
    pub(super) fn value(&self, lengths: &Lengths) -> i32 {
        Features::<S>::of_lengths(lengths).map(|feature| i32::from(self.0[feature])).sum()
    }

    pub(super) fn chance(&self, lengths: &Lengths) -> f64 {
        1.0 / (1.0 + (-f64::from(self.value(lengths)) / f64::from(SCALE)).exp())
    }
}

#[cfg(test)]
mod tests {
    use super::super::samples::for_each_game;
    use super::*;

    #[test]
    fn the_weights_files_have_each_table_whole() {
        fn check<S: Shape>(fixed_suits: bool) {
            let count = Outlook::<S>::file(fixed_suits).split_whitespace().count();
            assert_eq!(count, TABLES * Features::<S>::LENGTH_FEATURES);
        }
        for_each_game!(check);
    }
}
