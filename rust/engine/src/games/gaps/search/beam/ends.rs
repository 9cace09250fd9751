//! The best ends of a round that a beam has found.

use super::back_pointers::Link;
use crate::games::gaps::Position;
use crate::games::gaps::search::state::State;
use crate::games::gaps::shape::Shape;

/// The value of a win.
pub(super) const WON: i32 = i32::MAX;

/// A position in which no card can move.
#[derive(Clone, Copy)]
pub(crate) struct End<S: Shape> {
    pub(crate) position: Position<S>,
    #[cfg(feature = "tuning")]
    pub(crate) hash: u64,
    pub(crate) value: i32,
    pub(super) link: Link,
}

impl<S: Shape> End<S> {
    pub(crate) fn is_won(&self) -> bool {
        self.value == WON
    }
}

#[derive(Default)]
pub(super) struct BestEnds<S: Shape> {
    /// Best first, and among equals in the order in which they were found.
    list: Vec<End<S>>,
    limit: usize,
}

impl<S: Shape> BestEnds<S> {
    /// Starts again, to keep up to `limit` ends.
    pub(super) fn reset(&mut self, limit: usize) {
        self.list.clear();
        self.limit = limit;
    }

    pub(super) fn as_slice(&self) -> &[End<S>] {
        &self.list
    }

    pub(super) fn have_a_win(&self) -> bool {
        self.list.first().is_some_and(End::is_won)
    }

    #[inline(always)]
    pub(super) fn would_keep(&self, value: i32) -> bool {
        self.list.get(self.limit - 1).is_none_or(|worst| value > worst.value)
    }

    pub(super) fn insert(&mut self, state: &State<S>, value: i32, link: Link) {
        let end = End {
            position: state.position,
            #[cfg(feature = "tuning")]
            hash: state.hash(),
            value,
            link,
        };
        let place = self.list.partition_point(|kept| kept.value >= value);
        self.list.insert(place, end);
        self.list.truncate(self.limit);
    }
}
