//! The generator of the players' random choices. Unlike that of the shuffles it is no part of the rules, so it
//! can keep to 32-bit arithmetic, which is cheap when many games run side by side in a vector.

use crate::{Seed, SplitMix64};

/// A 32-bit counter and a hash of it.
#[derive(Clone, Copy, Debug, Default)]
pub struct PlayerRng(u32);

impl PlayerRng {
    /// The generator for the game of `seed`, unrelated to its shuffles.
    #[inline(always)]
    pub fn new(seed: Seed) -> Self {
        let number = match seed {
            Seed::Integer(number) | Seed::Microsoft(number) => number,
            Seed::PySol(number) => (number ^ number >> 64) as u64,
        };
        // The constant (digits of pi) keeps this apart from the shuffle generator's outputs for nearby seeds.
        Self((SplitMix64::mix(SplitMix64::mix(number) ^ 0x243F_6A88_85A3_08D3) >> 32) as u32)
    }

    /// An integer in `0..bound`, each as likely as the next to within `bound` parts in 2^24.
    #[inline(always)]
    pub fn below(&mut self, bound: u8) -> u8 {
        self.0 = self.0.wrapping_add(0x9E37_79B9);
        // MurmurHash3's finaliser, less its last shift, which changes only low bits.
        let hash = (self.0 ^ self.0 >> 16).wrapping_mul(0x85EB_CA6B);
        let hash = (hash ^ hash >> 13).wrapping_mul(0xC2B2_AE35);
        (((hash >> 8) * u32::from(bound)) >> 24) as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Generator;

    /// Pearson's statistic for 36 equally likely outcomes. It exceeds 75 about once in 10,000 trials.
    fn chi_squared(outcome: impl Fn(u64) -> usize) -> f64 {
        let mut counts = [0.0; 36];
        (0..360_000).for_each(|seed| counts[outcome(seed)] += 1.0);
        counts.iter().map(|count| (count - 1e4) * (count - 1e4) / 1e4).sum()
    }

    fn first_roll(seed: u64) -> usize {
        PlayerRng::new(Seed::Integer(seed)).below(6).into()
    }

    #[test]
    fn a_roll_is_independent_of_the_next_roll_the_next_seed_and_the_shuffle() {
        let two_rolls = |seed| {
            let mut rng = PlayerRng::new(Seed::Integer(seed));
            usize::from(rng.below(6) * 6 + rng.below(6))
        };
        assert!(chi_squared(two_rolls) < 75.0);
        assert!(chi_squared(|seed| first_roll(2 * seed) * 6 + first_roll(2 * seed + 1)) < 75.0);
        assert!(chi_squared(|seed| first_roll(seed) * 6 + SplitMix64::new(seed).below(6)) < 75.0);
    }
}
