//! Card moves as a search wants them: a card and its cell, found without going through move ids.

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

/// Four gaps that take four Threes each, and the fifth gap.
pub(crate) const MOST_STEPS: usize = 17;

/// Some steps of one state.
#[derive(Clone, Copy, Default)]
pub(crate) struct Steps {
    // One spare entry, because an entry is written before it is known to count.
    list: [Step; MOST_STEPS + 1],
    count: u8,
}

impl Steps {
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
