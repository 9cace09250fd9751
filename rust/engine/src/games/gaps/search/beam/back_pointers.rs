//! The parent and the last step of each node that a beam has kept. They give a line back once its layers are gone.

use crate::games::gaps::search::state::steps::Step;
use crate::{Failure, memory};

/// The index of a node's back-pointer.
pub(crate) type Link = u32;

/// The parent of a start.
const NO_LINK: Link = Link::MAX;

#[derive(Clone, Copy)]
struct BackPointer {
    parent: Link,
    step: Step,
}

/// The way to a node.
pub(crate) struct Path {
    /// Which of the search's starts it leaves from.
    pub(crate) start: usize,
    pub(crate) steps: Vec<Step>,
}

#[derive(Default)]
pub(super) struct BackPointers(Vec<BackPointer>);

impl BackPointers {
    pub(super) fn clear(&mut self) {
        self.0.clear();
    }

    /// The most memory that it needs with `more` nodes, or `None` if a [`Link`] could not number them. A list that
    /// grows is briefly there twice.
    pub(super) fn bytes_with(&self, more: usize) -> Option<usize> {
        let count = self.0.len().checked_add(more).filter(|&count| count < NO_LINK as usize / 2)?;
        count.checked_mul(2 * size_of::<BackPointer>())
    }

    /// Makes room for so many calls of [`Self::add_step`].
    #[inline(always)]
    pub(super) fn reserve(&mut self, more: usize) -> Result<(), Failure> {
        memory::reserve(&mut self.0, more)
    }

    /// All starts must be added before any step, because a start's link is also its number.
    pub(super) fn add_start(&mut self) -> Link {
        self.add_step(NO_LINK, Step::default())
    }

    #[inline(always)]
    pub(super) fn add_step(&mut self, parent: Link, step: Step) -> Link {
        self.0.push(BackPointer { parent, step });
        self.0.len() as Link - 1
    }

    pub(super) fn path_to(&self, mut link: Link) -> Path {
        let mut steps = Vec::new();
        loop {
            let BackPointer { parent, step } = self.0[link as usize];
            if parent == NO_LINK {
                steps.reverse();
                return Path { start: link as usize, steps };
            }
            steps.push(step);
            link = parent;
        }
    }
}
