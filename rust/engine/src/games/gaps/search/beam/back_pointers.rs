//! What a beam remembers once its layers are gone: the way to each position, and the best ends.

use crate::games::gaps::Position;
use crate::games::gaps::search::state::State;
use crate::games::gaps::search::state::steps::Step;
use crate::games::gaps::shape::Shape;
use crate::{Failure, memory};

/// An entry of the [`BackPointers`].
pub(crate) type Link = u32;

const NO_LINK: Link = Link::MAX;

/// A position in which no card can move.
#[derive(Clone, Copy)]
pub(crate) struct End<S: Shape> {
    pub(crate) position: Position<S>,
    #[cfg(feature = "tuning")]
    pub(crate) hash: u64,
    pub(crate) value: i32,
    link: Link,
}

impl<S: Shape> End<S> {
    /// The value of a win.
    pub(crate) const WON: i32 = i32::MAX;

    pub(crate) fn is_won(&self) -> bool {
        self.value == Self::WON
    }
}

#[derive(Default)]
pub(crate) struct BackPointers<S: Shape> {
    /// Each kept position's parent and last step. The starts come first.
    links: Vec<(Link, Step)>,
    /// Best first.
    ends: Vec<End<S>>,
    most_ends: usize,
}

impl<S: Shape> BackPointers<S> {
    pub(crate) fn reset(&mut self, most_ends: usize) {
        self.links.clear();
        self.ends.clear();
        self.most_ends = most_ends;
    }

    /// The most that it holds with `more` links, if they can be numbered. A growing list is briefly there
    /// twice.
    pub(crate) fn bytes_with(&self, more: usize) -> Option<usize> {
        let links = self.links.len().checked_add(more).filter(|&links| links < NO_LINK as usize / 2)?;
        links.checked_mul(2 * size_of::<(Link, Step)>())
    }

    /// Makes room for so many calls of [`Self::extend`].
    #[inline(always)]
    pub(crate) fn reserve(&mut self, more: usize) -> Result<(), Failure> {
        memory::reserve(&mut self.links, more)
    }

    pub(crate) fn start(&mut self) -> Link {
        self.extend(NO_LINK, Step::default())
    }

    #[inline(always)]
    pub(crate) fn extend(&mut self, parent: Link, step: Step) -> Link {
        self.links.push((parent, step));
        self.links.len() as Link - 1
    }

    pub(crate) fn ends(&self) -> &[End<S>] {
        &self.ends
    }

    #[inline(always)]
    pub(crate) fn would_keep(&self, value: i32) -> bool {
        self.ends.get(self.most_ends - 1).is_none_or(|worst| value > worst.value)
    }

    pub(crate) fn keep_end(&mut self, state: &State<S>, value: i32, link: Link) {
        self.ends.insert(
            self.ends.partition_point(|kept| kept.value >= value),
            End {
                position: state.position,
                #[cfg(feature = "tuning")]
                hash: state.hash(),
                value,
                link,
            },
        );
        self.ends.truncate(self.most_ends);
    }

    /// The number of the start that leads to `end`, and the steps from there.
    pub(crate) fn path_to(&self, end: &End<S>) -> (usize, Vec<Step>) {
        let (mut steps, mut link) = (Vec::new(), end.link);
        loop {
            let (parent, step) = self.links[link as usize];
            if parent == NO_LINK {
                steps.reverse();
                return (link as usize, steps);
            }
            steps.push(step);
            link = parent;
        }
    }
}
