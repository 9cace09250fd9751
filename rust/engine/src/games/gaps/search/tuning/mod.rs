//! Learns the weights of the evaluation, and then those of the outlook.

mod evaluation;
mod outlook;

pub use evaluation::tune_evaluation;
pub use outlook::tune_outlook;

/// Training uses the seeds from here on, and no reported figure does.
const FIRST_SEED: u64 = 1 << 62;

fn weights_text(weights: &[i16]) -> String {
    let line = |weights: &[i16]| weights.iter().map(i16::to_string).collect::<Vec<_>>().join(" ") + "\n";
    weights.chunks(16).map(line).collect()
}
