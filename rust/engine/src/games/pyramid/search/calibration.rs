//! Turns the share of play-outs that were won into a chance, by a logistic model.
//!
//! A player who follows the advice wins more often than the play-outs do, because each later move is chosen by new
//! play-outs and not by the policy alone. The gain grows with the number of cards that are still unseen.

use crate::games::pairs::slots::TAPE;
use crate::games::pyramid::Position;
use crate::search::logistic::predict;

pub(super) const FEATURES: usize = 6;

/// The chance of a move in `position` after which the play-outs have this `win_rate`.
pub(super) fn chance(position: &Position, win_rate: f64) -> f64 {
    if win_rate == 0.0 {
        0.0
    } else {
        predict(include_str!("weights/pyramid-calibration.txt"), features(position, win_rate))
    }
}

/// Only the win rate differs between the moves of a position, so the model keeps their order.
pub(super) fn features(position: &Position, win_rate: f64) -> [f64; FEATURES] {
    /// Keeps the logarithms finite.
    const MARGIN: f64 = 0.005;
    let unseen = f64::from(position.unseen().count_ones()) / f64::from(TAPE.count_ones());
    [
        1.0,
        (win_rate + MARGIN).ln(),
        -(1.0 - win_rate + MARGIN).ln(),
        unseen,
        unseen * f64::from(position.redeals_left() >= 1),
        unseen * f64::from(position.redeals_left() >= 2),
    ]
}
