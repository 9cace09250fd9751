//! Sets of the 24 ways to give each suit one of the rows 1 to 4.

use std::ops::{BitAnd, BitOr, Sub};

use crate::games::gaps::shape::SUIT_ROWS;

/// The row of each suit.
pub(crate) type RowPermutation = [u8; SUIT_ROWS];

const PERMUTATIONS: [RowPermutation; 24] = {
    let (mut permutations, mut found, mut digits) = ([[0; SUIT_ROWS]; 24], 0, 0u32);
    while found < permutations.len() {
        let rows = [digits >> 6, digits >> 4 & 3, digits >> 2 & 3, digits & 3];
        if 1 << rows[0] | 1 << rows[1] | 1 << rows[2] | 1 << rows[3] == 0b1111 {
            permutations[found] = [rows[0] as u8, rows[1] as u8, rows[2] as u8, rows[3] as u8];
            found += 1;
        }
        digits += 1;
    }
    permutations
};

/// By suit and by a set of rows, a bit for each: the permutations that give the suit one of those rows.
const AMONG: [[u32; 1 << SUIT_ROWS]; SUIT_ROWS] = {
    let (mut sets, mut at) = ([[0; _]; _], 0);
    while at < SUIT_ROWS * 16 * PERMUTATIONS.len() {
        let (suit, rows, permutation) = (at % SUIT_ROWS, at / SUIT_ROWS % 16, at / SUIT_ROWS / 16);
        sets[suit][rows] |= (rows as u32 >> PERMUTATIONS[permutation][suit] & 1) << permutation;
        at += 1;
    }
    sets
};

/// A bit for each permutation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RowPermutations(u32);

impl RowPermutations {
    /// Each suit in its own row.
    pub(crate) const IDENTITY: Self = Self(1);
    pub(crate) const ALL: Self = Self((1 << PERMUTATIONS.len()) - 1);

    #[inline(always)]
    pub(crate) fn with(suit: usize, row: usize) -> Self {
        Self::among(suit, 1 << row)
    }

    /// Those that give `suit` one of `rows`, which has a bit for each row.
    #[inline(always)]
    pub(crate) fn among(suit: usize, rows: usize) -> Self {
        Self(AMONG[suit % SUIT_ROWS][rows % 16])
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    #[inline(always)]
    pub(crate) fn leave_a_choice(self) -> bool {
        self.0 & self.0.wrapping_sub(1) != 0
    }

    #[inline(always)]
    pub(crate) fn first(self) -> RowPermutation {
        PERMUTATIONS[self.0.trailing_zeros() as usize]
    }

    #[cfg(test)]
    pub(crate) fn bits(self) -> u32 {
        self.0
    }
}

impl BitAnd for RowPermutations {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for RowPermutations {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for RowPermutations {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
