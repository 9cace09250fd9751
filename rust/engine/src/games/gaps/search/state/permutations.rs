//! Sets of the 24 ways to give each suit one of the rows 1 to 4.

use std::ops::{BitAnd, BitOr, Sub};

use crate::games::gaps::shape::SUIT_ROWS;

/// The row of each suit.
pub(crate) type RowPermutation = [u8; SUIT_ROWS];

/// In lexicographic order: the numbers of four digits in base 4 whose digits all differ.
const PERMUTATIONS: [RowPermutation; 24] = {
    let mut permutations = [[0; SUIT_ROWS]; _];
    let mut found = 0;
    let mut digits = 0u8;
    while found < permutations.len() {
        let rows = [digits >> 6, digits >> 4 & 3, digits >> 2 & 3, digits & 3];
        if 1 << rows[0] | 1 << rows[1] | 1 << rows[2] | 1 << rows[3] == 0b1111 {
            permutations[found] = rows;
            found += 1;
        }
        digits += 1;
    }
    permutations
};

/// How many sets of rows there are.
const ROW_SETS: usize = 1 << SUIT_ROWS;

/// [`RowPermutations::among`], by suit and by set of rows.
const AMONG: [[u32; ROW_SETS]; SUIT_ROWS] = {
    let mut sets = [[0; _]; _];
    let mut suit = 0;
    while suit < SUIT_ROWS {
        let mut rows = 0;
        while rows < ROW_SETS {
            sets[suit][rows] = find_among(suit, rows);
            rows += 1;
        }
        suit += 1;
    }
    sets
};

const fn find_among(suit: usize, rows: usize) -> u32 {
    let mut set = 0;
    let mut number = 0;
    while number < PERMUTATIONS.len() {
        if rows >> PERMUTATIONS[number][suit] & 1 != 0 {
            set |= 1 << number;
        }
        number += 1;
    }
    set
}

/// A bit for each of [`PERMUTATIONS`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct RowPermutations(u32);

impl RowPermutations {
    /// Each suit in its own row.
    pub(crate) const IDENTITY: Self = Self(1);
    pub(crate) const ALL: Self = Self((1 << PERMUTATIONS.len()) - 1);

    /// Those that give `suit` this row.
    #[inline(always)]
    pub(crate) fn with(suit: usize, row: usize) -> Self {
        Self::among(suit, 1 << row)
    }

    /// Those that give `suit` one of `rows`, which has a bit for each row.
    #[inline(always)]
    pub(crate) fn among(suit: usize, rows: usize) -> Self {
        // The remainders change nothing, but save the bounds checks.
        Self(AMONG[suit % SUIT_ROWS][rows % ROW_SETS])
    }

    #[inline(always)]
    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether there is more than one.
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
