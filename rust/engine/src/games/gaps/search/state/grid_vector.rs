//! A byte for each cell or each code of the grid, held in vector registers.

use std::marker::PhantomData;

use fearless_simd::prelude::*;
use fearless_simd::{mask8x32, mask8x64, u8x32, u8x64};

use crate::games::gaps::grid::{ByCode, CardSet, STRIDE, TRUMPS};
use crate::games::gaps::shape::{SUIT_ROWS, Shape};

/// A *row* is one of the table or a suit, for both are laid out alike. A *flag* is 0 or 255.
#[derive(Clone, Copy)]
pub(super) struct GridVector<V: Simd, S> {
    /// A block of sixteen bytes for each row.
    suits: u8x64<V>,
    /// Without trumps nothing reads this, and the compiler drops it.
    trumps: u8x32<V>,
    shape: PhantomData<S>,
}

macro_rules! bytewise {
    ($($operator:ident::$method:ident),+) => {$(
        impl<V: Simd, S: Shape> std::ops::$operator for GridVector<V, S> {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self::new(self.suits.$method(other.suits), self.trumps.$method(other.trumps))
            }
        }
    )+};
}

bytewise!(Add::add, Sub::sub, BitAnd::bitand, BitOr::bitor);

impl<V: Simd, S: Shape> std::ops::Not for GridVector<V, S> {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        Self::new(!self.suits, !self.trumps)
    }
}

impl<V: Simd, S: Shape> GridVector<V, S> {
    #[inline(always)]
    fn new(suits: u8x64<V>, trumps: u8x32<V>) -> Self {
        Self { suits, trumps, shape: PhantomData }
    }

    #[inline(always)]
    pub(super) fn from_fn(simd: V, byte: impl Fn(u8) -> u8) -> Self {
        let mut bytes = [0; 96];
        for (at, slot) in bytes.iter_mut().enumerate().take(S::GRID_SIZE) {
            *slot = byte(at as u8);
        }
        let (suits, trumps) = bytes.split_at(TRUMPS.into());
        Self::new(u8x64::from_slice(simd, suits), u8x32::from_slice(simd, trumps))
    }

    #[inline(always)]
    pub(super) fn splat(simd: V, byte: u8) -> Self {
        Self::new(u8x64::splat(simd, byte), u8x32::splat(simd, byte))
    }

    #[inline(always)]
    fn of_masks(simd: V, suits: mask8x64<V>, trumps: mask8x32<V>) -> Self {
        let (yes, no) = (Self::splat(simd, u8::MAX), Self::splat(simd, 0));
        Self::new(suits.select(yes.suits, no.suits), trumps.select(yes.trumps, no.trumps))
    }

    #[inline(always)]
    pub(super) fn flags(simd: V, set: CardSet<S>) -> Self {
        Self::of_masks(
            simd,
            mask8x64::from_bitmask(simd, set.suits),
            mask8x32::from_bitmask(simd, set.trumps),
        )
    }

    /// The inverse of [`Self::flags`].
    #[inline(always)]
    pub(super) fn set(self) -> CardSet<S> {
        CardSet::new(self.suits.simd_eq(u8::MAX).to_bitmask(), self.trumps.simd_eq(u8::MAX).to_bitmask())
    }

    /// Whether it has a flag.
    #[inline(always)]
    pub(super) fn any(self) -> bool {
        let (low, high) = self.suits.split();
        (if S::HAS_TRUMPS { low | high | self.trumps } else { low | high }).simd_eq(u8::MAX).any_true()
    }

    #[inline(always)]
    pub(super) fn bytes(self) -> ByCode<u8> {
        let mut bytes = ByCode::new([0; _]);
        self.suits.store_slice(&mut bytes.0[..TRUMPS.into()]);
        if S::HAS_TRUMPS {
            self.trumps.store_slice(&mut bytes.0[TRUMPS.into()..S::GRID_SIZE]);
        }
        bytes
    }

    #[inline(always)]
    pub(super) fn equals(self, other: Self) -> Self {
        Self::of_masks(self.suits.simd, self.suits.simd_eq(other.suits), self.trumps.simd_eq(other.trumps))
    }

    #[inline(always)]
    pub(super) fn max(self, other: Self) -> Self {
        Self::new(self.suits.max(other.suits), self.trumps.max(other.trumps))
    }

    /// The byte at each of `places`, or 0 for a place outside the grid.
    #[inline(always)]
    pub(super) fn at(self, places: Self) -> Self {
        let mut suits = self.suits.swizzle_dyn_precise(places.suits);
        if S::HAS_TRUMPS {
            let (low, high) = (places.suits - TRUMPS).split();
            suits |= self.trumps.swizzle_dyn_precise(low).combine(self.trumps.swizzle_dyn_precise(high));
        }
        let (low, high) = self.suits.split();
        let trumps = low.concat_swizzle_dyn_precise(high, places.trumps);
        Self::new(suits, trumps | self.trumps.swizzle_dyn_precise(places.trumps - TRUMPS))
    }

    /// Gives each suit row `r` the bytes of row `r ^ turn`, for each of the four turns.
    #[inline(always)]
    pub(super) fn turns(self) -> [Self; SUIT_ROWS] {
        let (low, high) = self.suits.split();
        let (low_swapped, high_swapped) = (low.slide::<16>(low), high.slide::<16>(high));
        [
            self,
            Self::new(low_swapped.combine(high_swapped), self.trumps),
            Self::new(high.combine(low), self.trumps),
            Self::new(high_swapped.combine(low_swapped), self.trumps),
        ]
    }

    /// At each place, the largest byte from the start of its row to there.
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

    /// At each place, the largest byte from there to the end of its row.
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
