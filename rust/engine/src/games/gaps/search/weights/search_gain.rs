//! A logistic model of what a full search would add to a shallow one.
//!
//! After a move that leaves the best line, a shallow search finds a line with a lower chance. The *gain* is the share
//! of that difference which a full search would win back: 0 if it would find nothing better, and 1 if the move is in
//! truth as good as the best.

use crate::games::gaps::shape::{Shape, Variant};
use crate::search::logistic::predict;

/// How many inputs the model has.
pub(crate) const INPUTS: usize = 8;

/// Typical values, by which two inputs are divided so that their logarithms lie around 0.
const TYPICAL_NODES: f64 = 5000.0;
const TYPICAL_LINE_LENGTH: f64 = 100.0;

/// What is known after the shallow search of a move.
pub(crate) struct GainFeatures {
    pub(crate) best_line_wins: bool,
    pub(crate) best_line_length: usize,
    pub(crate) is_last_round: bool,
    pub(crate) twos_are_free: bool,
    /// The nodes of the shallow search, divided by its effort. Few show that little is left to find.
    pub(crate) nodes_for_effort: f64,
    /// The share of the cards that are in sequences at the end of the line that it found.
    pub(crate) share_in_sequences: f64,
    /// Whether it is proved that this round cannot be won after the move.
    pub(crate) round_is_lost: bool,
}

impl GainFeatures {
    /// In the order of the weights, of which the first is the bias.
    pub(crate) fn inputs(&self) -> [f64; INPUTS] {
        [
            1.0,
            self.best_line_wins.into(),
            self.is_last_round.into(),
            (!self.twos_are_free).into(),
            (self.nodes_for_effort / TYPICAL_NODES).ln(),
            (self.best_line_length as f64 / TYPICAL_LINE_LENGTH).ln(),
            self.share_in_sequences,
            (self.best_line_wins && self.round_is_lost).into(),
        ]
    }
}

/// The gain to expect, from 0 to 1.
pub(crate) fn predict_gain<S: Shape>(features: &GainFeatures) -> f64 {
    let weights = match S::VARIANT {
        Variant::Montana | Variant::Addiction => include_str!("montana-search-gain.txt"),
        Variant::TrumpsRow => include_str!("trumps-row-search-gain.txt"),
    };
    predict(weights, features.inputs())
}
