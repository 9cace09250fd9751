//! Learns the weights by self-play. Each builds on those before it: the evaluation, the fair player's value model, the
//! advice's value model, and the model of what a full search gains.

mod evaluation;
mod search_gain;
mod value_advice;
mod value_fair;

pub use evaluation::tune_evaluation;
pub use search_gain::tune_search_gain;
pub use value_advice::tune_advice_value;
pub use value_fair::tune_fair_value;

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

/// In single precision, as the gradients are.
fn sigmoid(logit: f32) -> f32 {
    1.0 / (1.0 + (-logit).exp())
}

fn weights_text(weights: &[i16]) -> String {
    let line = |weights: &[i16]| weights.iter().map(i16::to_string).collect::<Vec<_>>().join(" ") + "\n";
    weights.chunks(16).map(line).collect()
}
