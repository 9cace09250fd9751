//! What the searches have learnt: the files of weights, and the models that read them.

pub(super) mod evaluation;
pub(super) mod features;
pub(super) mod search_gain;
pub(super) mod value_model;

/// The integer weight for one unit of a logit.
pub(super) const SCALE: f32 = 256.0;

/// The numbers of a weights file, and then zeros.
fn read_weights<const N: usize>(text: &str) -> [i16; N] {
    let mut numbers = text.split_whitespace().map(|number| number.parse().expect("an integer"));
    std::array::from_fn(|_| numbers.next().unwrap_or(0))
}
