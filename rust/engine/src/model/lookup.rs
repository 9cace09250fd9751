//! Tables that hot loops index without a bounds check.

use std::marker::PhantomData;
use std::ops::{Index, IndexMut};

/// An array of `T` with an entry for every `Key`.
///
/// `N` is a power of two above every key. So the mask in [`Self::position`] changes no index: it only shows
/// the compiler that no bounds check is needed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Lookup<Key, T, const N: usize>(pub(crate) [T; N], PhantomData<Key>);

impl<Key, T, const N: usize> Lookup<Key, T, N> {
    #[inline(always)]
    pub(crate) const fn new(entries: [T; N]) -> Self {
        const { assert!(N.is_power_of_two()) };
        Self(entries, PhantomData)
    }

    #[inline(always)]
    fn position(index: usize) -> usize {
        debug_assert!(index < N);
        index & (N - 1)
    }
}

impl<Key: Into<usize>, T, const N: usize> Index<Key> for Lookup<Key, T, N> {
    type Output = T;

    #[inline(always)]
    fn index(&self, key: Key) -> &T {
        &self.0[Self::position(key.into())]
    }
}

impl<Key: Into<usize>, T, const N: usize> IndexMut<Key> for Lookup<Key, T, N> {
    #[inline(always)]
    fn index_mut(&mut self, key: Key) -> &mut T {
        &mut self.0[Self::position(key.into())]
    }
}
