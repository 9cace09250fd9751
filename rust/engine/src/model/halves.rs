//! [`SplitMix64`] for vector lanes. AVX2 multiplies no 64-bit numbers, so a state is kept as two halves.

use crate::SplitMix64;

/// A 64-bit number. Its arithmetic wraps.
#[derive(Clone, Copy)]
pub(crate) struct Halves {
    pub(crate) low: u32,
    pub(crate) high: u32,
}

/// A random number below a bound, computed from only the top 24 bits of the generator's output. It is one too
/// small if the other 40 bits would have carried into it.
pub(crate) struct Estimate {
    pub(crate) pick: u32,
    /// Its top byte is not zero if such a carry is possible, which it is for about three picks in a million.
    pub(crate) possible_carry: u32,
}

impl Estimate {
    /// Whether any of some picks must be computed exactly, given their `possible_carry` joined with `|`.
    #[inline(always)]
    pub(crate) const fn may_have_carried(possible_carries: u32) -> bool {
        possible_carries >> 24 != 0
    }
}

impl Halves {
    #[inline(always)]
    pub(crate) const fn of(number: u64) -> Self {
        Self { low: number as u32, high: (number >> 32) as u32 }
    }

    #[inline(always)]
    pub(crate) const fn plus(self, other: Self) -> Self {
        let low = self.low.wrapping_add(other.low);
        Self { low, high: self.high.wrapping_add(other.high).wrapping_add((low < other.low) as u32) }
    }

    /// `(z ^ z >> shift) * factor`
    #[inline(always)]
    const fn scrambled(self, shift: u32, factor: u64) -> Self {
        let (low, high) =
            (self.low ^ self.low >> shift ^ self.high << (32 - shift), self.high ^ self.high >> shift);
        let factor = Self::of(factor);
        let carry = ((low as u64 * factor.low as u64) >> 32) as u32;
        let high =
            carry.wrapping_add(low.wrapping_mul(factor.high)).wrapping_add(high.wrapping_mul(factor.low));
        Self { low: low.wrapping_mul(factor.low), high }
    }

    /// What [`SplitMix64`] draws below `bound`, which is below 256, once this is its state.
    #[inline(always)]
    pub(crate) const fn estimate(self, bound: u32) -> Estimate {
        // The output's last shift changes none of its top 31 bits.
        let top = self.scrambled(30, SplitMix64::FACTORS[0]).scrambled(27, SplitMix64::FACTORS[1]).high >> 8;
        // The bits that are left out add less than `bound` to this product.
        let product = top.wrapping_mul(bound);
        Estimate { pick: product >> 24, possible_carry: product ^ product.wrapping_add(bound) }
    }
}

/// A seed whose first number below `bound` is not the estimate, unless `bound` is a power of two.
#[cfg(test)]
pub(crate) fn seed_of_a_wrong_estimate(bound: u32) -> u64 {
    let unshift = |z: u64, shift: u32| z ^ z >> shift ^ z >> (2 * shift);
    // Newton's method doubles the correct bits of an inverse in each step.
    let inverse = |odd: u64| (0..6).fold(odd, |x, _| x.wrapping_mul(2u64.wrapping_sub(odd.wrapping_mul(x))));
    let output = u64::MAX / u64::from(bound) + 1;
    let mixed = unshift(unshift(output, 31).wrapping_mul(inverse(SplitMix64::FACTORS[1])), 27);
    let state = unshift(mixed.wrapping_mul(inverse(SplitMix64::FACTORS[0])), 30);
    assert_eq!(Halves::of(state).estimate(bound).pick, u32::from(bound.is_power_of_two()));
    state.wrapping_sub(SplitMix64::GAMMA)
}
