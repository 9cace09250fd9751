//! How many cards there are of each value, all in one word.

use std::ops::{Add, Sub};

use crate::games::roman::cards::Value;

/// Six bits for each value from 0 to 9. No count reaches the highest of them. A difference may be
/// negative on its way into a sum.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Counts(u64);

impl Counts {
    pub(super) const NONE: Self = Self(0);
    /// All the bits of a count.
    pub(super) const FULL: u32 = 63;

    #[inline(always)]
    pub(super) const fn one(value: Value) -> Self {
        Self::many(value, 1)
    }

    #[inline(always)]
    pub(super) const fn many(value: Value, count: u32) -> Self {
        Self((count as u64) << (6 * value.points()))
    }

    /// With the cards of all other values counted as [`Value::NONE`]. `kept` is [`Self::FULL`] for those that stay.
    #[inline(always)]
    pub(super) const fn merge_all_but(self, kept: Self) -> Self {
        // As with nines in decimal, the remainder is the sum of the digits.
        Self((self.0 & kept.0) + (self.0 & !kept.0) % Self::FULL as u64)
    }

    #[inline(always)]
    pub(super) const fn of(self, value: Value) -> u64 {
        self.0 >> (6 * value.points()) & 63
    }

    /// Whether no value has more cards here than in `other`. A borrow would clear a count's highest bit.
    #[inline(always)]
    pub(super) const fn fit_in(self, other: Self) -> bool {
        const HIGHEST_BITS: u64 = ((1 << 60) - 1) / 63 * 32;
        (other.0 | HIGHEST_BITS).wrapping_sub(self.0) & HIGHEST_BITS == HIGHEST_BITS
    }
}

impl Add for Counts {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0))
    }
}

impl Sub for Counts {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0.wrapping_sub(other.0))
    }
}
