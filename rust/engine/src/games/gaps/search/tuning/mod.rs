//! Learns the weights: of the evaluation, then of each outlook, and last of a glance.

mod advice;
mod evaluation;
mod glance;
mod outlook;

pub use advice::tune_advice;
pub use evaluation::tune_evaluation;
pub use glance::tune_glance;
pub use outlook::tune_outlook;

use crate::Rules;
use crate::games::gaps::{Gaps, Position, Shape};
use crate::search::logistic::FIRST_SEED;

/// How often an end is redealt. Rounds with few loose cards cost next to nothing.
fn repeats<S: Shape>(end: &Position<S>) -> usize {
    match Gaps::<S>::FULL_SCORE - Gaps::score(end) {
        ..20 => 12,
        20..28 => 3,
        _ => 1,
    }
}

fn weights_text(weights: &[i16]) -> String {
    let line = |weights: &[i16]| weights.iter().map(i16::to_string).collect::<Vec<_>>().join(" ") + "\n";
    weights.chunks(16).map(line).collect()
}
