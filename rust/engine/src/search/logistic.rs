//! Logistic models of a few features, for the chances that a search cannot work out.

pub(crate) fn sigmoid(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}

/// The model's value. `weights` is text, with a number for each feature.
pub(crate) fn predict<const N: usize>(weights: &str, features: [f64; N]) -> f64 {
    let mut numbers = weights.split_whitespace().map(|number| number.parse().expect("a number"));
    sigmoid(dot(features.map(|_| numbers.next().expect("a weight for each feature")), features))
}

pub(crate) fn dot<const N: usize>(weights: [f64; N], features: [f64; N]) -> f64 {
    weights.iter().zip(features).map(|(weight, feature)| weight * feature).sum()
}

/// Training uses the seeds from here on, and no reported figure does.
#[cfg(feature = "tuning")]
pub(crate) const FIRST_SEED: u64 = 1 << 62;

/// What a model should have given for some features, and how much that counts.
#[cfg(feature = "tuning")]
pub(crate) struct Example<const N: usize> {
    pub(crate) features: [f64; N],
    pub(crate) target: f64,
    pub(crate) weight: f64,
}

/// The likeliest weights, by coordinate descent. They are drawn a little towards `start`.
#[cfg(feature = "tuning")]
pub(crate) fn fit<const N: usize>(examples: &[Example<N>], start: [f64; N]) -> [f64; N] {
    const SWEEPS: usize = 2000;
    const PULL: f64 = 0.3;
    let mut weights = start;
    for at in (0..N).cycle().take(N * SWEEPS) {
        let (mut slope, mut curvature) = (PULL * (start[at] - weights[at]), PULL);
        for Example { features, target, weight } in examples {
            let value = sigmoid(dot(weights, *features));
            slope += weight * (target - value) * features[at];
            curvature += weight * (value * (1.0 - value)).max(0.005) * features[at].powi(2);
        }
        weights[at] += slope / curvature;
    }
    weights
}

/// The text that [`predict`] reads.
#[cfg(feature = "tuning")]
pub(crate) fn weights_line<const N: usize>(weights: [f64; N]) -> String {
    weights.map(|weight| format!("{weight:.3}")).join(" ") + "\n"
}
