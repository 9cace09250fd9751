//! Families of subsets of up to five items. A family is one word, so all its subsets can be filtered at once.
//!
//! A subset is a byte with a bit for each item. The empty subset and that of all five items are left out.

use std::ops::{BitOr, Sub};

use crate::games::gaps::shape::MOST_ROWS;
use crate::model::bits::set_bits;

/// As many as a position has gaps.
const ITEMS: usize = MOST_ROWS;
const ALL_ITEMS: u8 = (1 << ITEMS) - 1;

/// Every subset, in the order of their sizes.
const BY_SIZE: [u8; (1 << ITEMS) - 2] = {
    let mut subsets = [0; _];
    let mut found = 0;
    let mut size = 1;
    while size < ITEMS as u32 {
        let mut subset = 1;
        while subset < ALL_ITEMS {
            if subset.count_ones() == size {
                subsets[found] = subset;
                found += 1;
            }
            subset += 1;
        }
        size += 1;
    }
    subsets
};

/// [`Subsets::containing`], for each item.
const CONTAINING: [u32; ITEMS] = {
    let mut families = [0; _];
    let mut item = 0;
    while item < ITEMS {
        families[item] = between(1 << item, ALL_ITEMS);
        item += 1;
    }
    families
};

/// [`Subsets::proper`], for each number of items.
const PROPER: [u32; ITEMS + 1] = {
    let mut families = [0; _];
    let mut count = 0;
    while count <= ITEMS {
        let items = (1 << count) - 1;
        let within = between(0, items);
        let whole = between(items, items);
        families[count] = within & !whole;
        count += 1;
    }
    families
};

/// The family of the subsets that have every item of `least`, and none outside `most`.
const fn between(least: u8, most: u8) -> u32 {
    let mut family = 0;
    let mut at = 0;
    while at < BY_SIZE.len() {
        if least & !BY_SIZE[at] == 0 && BY_SIZE[at] & !most == 0 {
            family |= 1 << at;
        }
        at += 1;
    }
    family
}

/// A bit for each subset of [`BY_SIZE`].
#[derive(Clone, Copy)]
pub(super) struct Subsets(u32);

impl Subsets {
    pub(super) const NONE: Self = Self(0);

    /// The subsets that have this item.
    #[inline(always)]
    pub(super) fn containing(item: usize) -> Self {
        Self(CONTAINING[item])
    }

    /// The subsets that have some, but not all, of the first `count` items.
    #[inline(always)]
    pub(super) fn proper(count: usize) -> Self {
        Self(PROPER[count])
    }

    /// This family or the empty one, without a branch.
    #[inline(always)]
    pub(super) fn when(self, holds: bool) -> Self {
        Self(self.0 * u32::from(holds))
    }

    #[inline(always)]
    pub(super) fn smallest_first(self) -> impl Iterator<Item = u8> {
        set_bits(self.0.into()).map(|at| BY_SIZE[at])
    }
}

impl BitOr for Subsets {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Sub for Subsets {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}
