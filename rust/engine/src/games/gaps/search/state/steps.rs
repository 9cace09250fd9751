//! A *step* is the move of a card as a search wants it: the card and its cell, without going through move ids.

use std::ops::BitOr;

use crate::Move;
use crate::games::gaps::grid::{Cell, Code};
use crate::games::gaps::moves::Moves;
use crate::games::gaps::shape::Shape;

/// A card and the gap that it goes to.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Step {
    pub(crate) card: Code,
    pub(crate) to: Cell,
}

impl Step {
    #[inline(always)]
    pub(crate) fn id<S: Shape>(self) -> Move {
        Moves::<S>::placing(self.card, self.to)
    }
}

/// Some of a position's gaps, by their indices in its list of gaps.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct GapSet(u8);

impl GapSet {
    pub(crate) const NONE: Self = Self(0);
    pub(crate) const ALL: Self = Self(u8::MAX);

    #[inline(always)]
    pub(crate) fn only(index: usize) -> Self {
        Self(1 << index)
    }

    #[inline(always)]
    pub(crate) fn contains(self, index: usize) -> bool {
        self.0 >> index & 1 != 0
    }
}

impl BitOr for GapSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Four gaps that take four Threes each, and the fifth gap.
pub(crate) const MOST_STEPS: usize = 17;

/// Some steps of one state.
#[derive(Clone, Copy, Default)]
pub(crate) struct Steps {
    // One spare entry, because `push_if` also writes the steps that it does not count.
    list: [Step; MOST_STEPS + 1],
    count: u8,
}

impl Steps {
    /// Adds `step` if it `counts`, without a branch.
    #[inline(always)]
    pub(crate) fn push_if(&mut self, counts: bool, step: Step) {
        self.list[usize::from(self.count)] = step;
        self.count += u8::from(counts);
    }

    #[inline(always)]
    pub(crate) fn as_slice(&self) -> &[Step] {
        &self.list[..usize::from(self.count)]
    }
}
