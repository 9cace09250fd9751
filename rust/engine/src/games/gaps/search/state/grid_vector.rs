//! A table with a byte for each cell or each card, held in vector registers.
//!
//! Its type says what it is indexed by and what it holds: cells, cards, numbers (`u8`) or flags (`bool`). Cells and
//! cards are numbered alike, so a *row* here is a row of the table or a suit.

use std::marker::PhantomData;
use std::ops::{Add, BitAnd, BitOr, Not, Sub};

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, mask8x64, u8x32, u8x64};

use crate::games::gaps::grid::{ByCode, CardSet, Cell, Code, STRIDE, TRUMPS};
use crate::games::gaps::shape::{SUIT_ROWS, Shape};

/// A `T` for each cell.
pub(super) type PerCell<V, S, T> = GridVector<V, S, Cell, T>;
/// A `T` for each card.
pub(super) type PerCard<V, S, T> = GridVector<V, S, Code, T>;

/// The byte of a flag that is set. That of one that is clear is 0.
const SET: u8 = u8::MAX;

/// What a vector can be indexed by, and can hold: [`Cell`] and [`Code`].
pub(super) trait GridByte: Copy + Into<usize> {
    fn from_byte(byte: u8) -> Self;
}

impl GridByte for Cell {
    #[inline(always)]
    fn from_byte(byte: u8) -> Self {
        Cell::from_byte(byte)
    }
}

impl GridByte for Code {
    #[inline(always)]
    fn from_byte(byte: u8) -> Self {
        Code::from_byte(byte)
    }
}

/// A `T` for each `Key`.
#[derive(Clone, Copy)]
pub(super) struct GridVector<V: Simd, S, Key, T> {
    /// A block of sixteen bytes for each row.
    suits: u8x64<V>,
    /// Without trumps nothing reads this, and the compiler drops it.
    trumps: u8x32<V>,
    meaning: PhantomData<(S, Key, T)>,
}

macro_rules! bytewise {
    ($entry:ty: $($operator:ident::$method:ident),+) => {$(
        impl<V: Simd, S: Shape, Key: GridByte> $operator for GridVector<V, S, Key, $entry> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::new(self.suits.$method(other.suits), self.trumps.$method(other.trumps))
            }
        }
    )+};
}

bytewise!(u8: Add::add, Sub::sub);
bytewise!(bool: BitAnd::bitand, BitOr::bitor);

impl<V: Simd, S: Shape, Key: GridByte> Not for GridVector<V, S, Key, bool> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::new(!self.suits, !self.trumps)
    }
}

/// With entries of any kind.
impl<V: Simd, S: Shape, Key: GridByte, T: Copy> GridVector<V, S, Key, T> {
    #[inline(always)]
    fn new(suits: u8x64<V>, trumps: u8x32<V>) -> Self {
        Self { suits, trumps, meaning: PhantomData }
    }

    #[inline(always)]
    pub(super) fn from_fn(simd: V, entry: impl Fn(Key) -> T) -> Self
    where
        T: Into<usize>,
    {
        const { assert!(size_of::<T>() == 1) };
        let mut bytes = [0; 96];
        for (at, byte) in bytes.iter_mut().enumerate().take(S::GRID_SIZE) {
            *byte = entry(Key::from_byte(at as u8)).into() as u8;
        }
        let (suits, trumps) = bytes.split_at(TRUMPS.into());
        Self::new(u8x64::from_slice(simd, suits), u8x32::from_slice(simd, trumps))
    }

    #[inline(always)]
    pub(super) fn splat(simd: V, entry: T) -> Self
    where
        T: Into<usize>,
    {
        let byte = entry.into() as u8;
        Self::new(u8x64::splat(simd, byte), u8x32::splat(simd, byte))
    }

    #[inline(always)]
    pub(super) fn equals(self, other: Self) -> GridVector<V, S, Key, bool> {
        GridVector::of_masks(
            self.suits.simd,
            self.suits.simd_eq(other.suits),
            self.trumps.simd_eq(other.trumps),
        )
    }

    /// The entries whose flags are set, and 0 for the others.
    #[inline(always)]
    pub(super) fn only_where(self, flags: GridVector<V, S, Key, bool>) -> Self {
        Self::new(self.suits & flags.suits, self.trumps & flags.trumps)
    }

    /// Looks up each of `keys`. One that is outside the grid gives 0.
    #[inline(always)]
    pub(super) fn at<Other: GridByte>(
        self,
        keys: GridVector<V, S, Other, Key>,
    ) -> GridVector<V, S, Other, T> {
        let mut suits = self.suits.swizzle_dyn_precise(keys.suits);
        if S::HAS_TRUMPS {
            let (low, high) = (keys.suits - TRUMPS).split();
            suits |= self.trumps.swizzle_dyn_precise(low).combine(self.trumps.swizzle_dyn_precise(high));
        }
        let (low, high) = self.suits.split();
        let trumps = low.concat_swizzle_dyn_precise(high, keys.trumps);
        GridVector::new(suits, trumps | self.trumps.swizzle_dyn_precise(keys.trumps - TRUMPS))
    }

    /// Four copies with the suit rows swapped: in copy `swap`, row `r` has the entries of row `r ^ swap`. So each
    /// row comes to each place once.
    #[inline(always)]
    pub(super) fn row_swaps(self) -> [Self; SUIT_ROWS] {
        let (low, high) = self.suits.split();
        let (low_swapped, high_swapped) = (low.slide::<16>(low), high.slide::<16>(high));
        [
            self,
            Self::new(low_swapped.combine(high_swapped), self.trumps),
            Self::new(high.combine(low), self.trumps),
            Self::new(high_swapped.combine(low_swapped), self.trumps),
        ]
    }
}

impl<V: Simd, S: Shape, T: Copy> PerCell<V, S, T> {
    /// Gives each card the entry of the cell that it has in a won table with suit `r` in row `r`. That is free,
    /// because this cell has the card's number.
    #[inline(always)]
    pub(super) fn at_sorted_places(self) -> PerCard<V, S, T> {
        GridVector::new(self.suits, self.trumps)
    }
}

/// With cells or cards as entries.
impl<V: Simd, S: Shape, Key: GridByte, T: GridByte> GridVector<V, S, Key, T> {
    /// The cell on the right of each cell, or the successor of each card.
    #[inline(always)]
    pub(super) fn next(self) -> Self {
        Self::new(self.suits + 1, self.trumps + 1)
    }

    /// The cell on the left of each cell, or the predecessor of each card.
    #[inline(always)]
    pub(super) fn previous(self) -> Self {
        Self::new(self.suits - 1, self.trumps - 1)
    }
}

impl<V: Simd, S: Shape> PerCard<V, S, Code> {
    /// The entries' bytes in memory, where single ones can be read.
    #[inline(always)]
    pub(super) fn bytes(self) -> ByCode<u8> {
        let mut bytes = ByCode::new([0; _]);
        self.suits.store_slice(&mut bytes.0[..TRUMPS.into()]);
        if S::HAS_TRUMPS {
            self.trumps.store_slice(&mut bytes.0[TRUMPS.into()..S::GRID_SIZE]);
        }
        bytes
    }
}

/// With flags as entries.
impl<V: Simd, S: Shape, Key: GridByte> GridVector<V, S, Key, bool> {
    #[inline(always)]
    pub(super) fn none(simd: V) -> Self {
        Self::new(u8x64::splat(simd, 0), u8x32::splat(simd, 0))
    }

    #[inline(always)]
    fn of_masks(simd: V, suits: mask8x64<V>, trumps: mask8x32<V>) -> Self {
        let (all, none) = (!Self::none(simd), Self::none(simd));
        Self::new(suits.select(all.suits, none.suits), trumps.select(all.trumps, none.trumps))
    }

    #[inline(always)]
    pub(super) fn any(self) -> bool {
        let (low, high) = self.suits.split();
        let folded = if S::HAS_TRUMPS { low | high | self.trumps } else { low | high };
        folded.simd_eq(SET).any_true()
    }
}

impl<V: Simd, S: Shape> PerCard<V, S, bool> {
    #[inline(always)]
    pub(super) fn from_set(simd: V, set: CardSet<S>) -> Self {
        Self::of_masks(
            simd,
            mask8x64::from_bitmask(simd, set.suits),
            mask8x32::from_bitmask(simd, set.trumps),
        )
    }

    #[inline(always)]
    pub(super) fn to_set(self) -> CardSet<S> {
        CardSet::new(self.suits.simd_eq(SET).to_bitmask(), self.trumps.simd_eq(SET).to_bitmask())
    }
}

/// With numbers as entries.
impl<V: Simd, S: Shape, Key: GridByte> GridVector<V, S, Key, u8> {
    #[inline(always)]
    pub(super) fn max(self, other: Self) -> Self {
        Self::new(self.suits.max(other.suits), self.trumps.max(other.trumps))
    }

    /// At each place, the largest entry from the start of its row to there: a prefix scan, by shifts of 1, 2, 4 and
    /// 8 places. The trumps fill two blocks, so they take one more step.
    #[inline(always)]
    pub(super) fn max_from_start(self) -> Self {
        #[inline(always)]
        fn in_blocks<V: Simd, B: SimdInt<V, Element = u8>>(simd: V, mut bytes: B) -> B {
            let zeros = B::splat(simd, 0);
            bytes = bytes.max(zeros.slide_within_blocks::<15>(bytes));
            bytes = bytes.max(zeros.slide_within_blocks::<14>(bytes));
            bytes = bytes.max(zeros.slide_within_blocks::<12>(bytes));
            bytes.max(zeros.slide_within_blocks::<8>(bytes))
        }
        let simd = self.suits.simd;
        let (suits, trumps) = (in_blocks(simd, self.suits), in_blocks(simd, self.trumps));
        let first_block = u8x32::splat(simd, 0).slide::<16>(trumps);
        Self::new(suits, trumps.max(first_block.swizzle_dyn_within_blocks(STRIDE - 1)))
    }

    /// At each place, the largest entry from there to the end of its row.
    #[inline(always)]
    pub(super) fn max_to_end(self) -> Self {
        #[inline(always)]
        fn in_blocks<V: Simd, B: SimdInt<V, Element = u8>>(mut bytes: B) -> B {
            bytes = bytes.max(bytes.slide_within_blocks::<1>(0));
            bytes = bytes.max(bytes.slide_within_blocks::<2>(0));
            bytes = bytes.max(bytes.slide_within_blocks::<4>(0));
            bytes.max(bytes.slide_within_blocks::<8>(0))
        }
        let (suits, trumps) = (in_blocks(self.suits), in_blocks(self.trumps));
        Self::new(suits, trumps.max(trumps.slide::<16>(0).swizzle_dyn_within_blocks(0)))
    }
}
