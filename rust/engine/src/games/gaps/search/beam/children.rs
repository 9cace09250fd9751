//! The positions that a layer leads to, of which the best make the next one.

use super::back_pointers::BackPointers;
use super::diversity::DiversityPenalty;
use super::summary::Summary;
use super::{Node, Settings};
use crate::games::gaps::search::state::pruning::{Goal, necessary_gaps};
use crate::games::gaps::search::state::steps::{GapSet, MOST_STEPS, Step};
use crate::games::gaps::shape::Shape;
use crate::simd::prefetch;
use crate::{Failure, memory};

/// How many positions are expanded together: few enough to stay in the L1 cache.
pub(super) const CHUNK: usize = 64;

/// Some nodes of a layer, with all that any thread can work out for them.
pub(super) struct Chunk<'a, S: Shape> {
    nodes: &'a [Node<S>],
    /// The place of the first in its layer.
    first: usize,
    necessary_gaps: [GapSet; CHUNK],
    /// How far each node's diversity is out of date.
    penalty_changes: [i32; CHUNK],
}

impl<'a, S: Shape> Chunk<'a, S> {
    #[inline(always)]
    pub(super) fn new(
        layer: &'a [Node<S>],
        first: usize,
        goal: Goal,
        new_diversity: Option<&DiversityPenalty<S>>,
    ) -> Self {
        let nodes = &layer[first..layer.len().min(first + CHUNK)];
        let mut chunk = Self { nodes, first, necessary_gaps: [GapSet::ALL; _], penalty_changes: [0; _] };
        if let Some(diversity) = new_diversity {
            for (change, node) in chunk.penalty_changes.iter_mut().zip(nodes) {
                *change = diversity.of(&node.state.position) - node.summary.penalty;
            }
        }
        for (gaps, node) in chunk.necessary_gaps.iter_mut().zip(nodes).filter(|_| goal != Goal::AnyPosition) {
            prefetch(std::ptr::from_ref(node).wrapping_add(1), 1);
            *gaps = necessary_gaps(&node.state, goal);
        }
        chunk
    }
}

/// A position that is not copied unless it is kept.
#[derive(Clone, Copy, Default)]
pub(super) struct Child {
    pub(super) parent: u32,
    pub(super) step: Step,
    pub(super) summary: Summary,
}

#[derive(Default)]
pub(super) struct Children {
    /// Longer than `count`, because an entry is written before it is known to count.
    list: Vec<Child>,
    count: usize,
    ranks: Vec<i64>,
    /// The legal steps of one chunk, each with the hash that it leads to and its parent.
    steps: Vec<(u64, u32, Step)>,
    /// Parts of the hashes of positions met lately.
    seen: Vec<u32>,
}

impl Children {
    fn seen_size(width: usize) -> usize {
        (width * 4).next_power_of_two().max(1024)
    }

    /// The most that a beam of this width needs.
    pub(super) fn bytes(width: usize) -> usize {
        width * MOST_STEPS * (size_of::<Child>() + size_of::<i64>())
            + Self::seen_size(width) * size_of::<u32>()
    }

    /// Forgets every position that was met.
    pub(super) fn reset(&mut self, width: usize) -> Result<(), Failure> {
        self.seen.clear();
        memory::pad(&mut self.seen, Self::seen_size(width))
    }

    pub(super) fn clear(&mut self) {
        self.count = 0;
    }

    #[inline(always)]
    pub(super) fn as_slice(&self) -> &[Child] {
        &self.list[..self.count]
    }

    /// Lists the new children of a chunk, and returns how many they are. [`Self::value`] must follow. Whether a
    /// child is legal or new cannot be predicted, so nothing branches on it.
    #[inline(always)]
    pub(super) fn list<S: Shape>(&mut self, chunk: &Chunk<S>) -> Result<usize, Failure> {
        let (mut legal, seen_shift) = (0, 64 - self.seen.len().ilog2());
        memory::pad(&mut self.steps, chunk.nodes.len() * MOST_STEPS + 1)?;
        let (steps, seen) = (self.steps.as_mut_slice(), self.seen.as_mut_slice());
        let parents = (chunk.first as u32..).zip(chunk.nodes).zip(chunk.necessary_gaps);
        for ((parent, node @ Node { state, hash, .. }), necessary) in parents {
            prefetch(std::ptr::from_ref(node).wrapping_add(CHUNK), 1);
            let can_circle = state.twos.have_an_empty_home();
            for (at, &gap) in state.position.gaps().iter().enumerate() {
                let is_necessary = necessary.contains(at);
                state.for_each_step(
                    gap,
                    #[inline(always)]
                    |step, is_legal| {
                        let hash = hash.wrapping_add(state.hash_change(step));
                        prefetch(&seen[(hash >> seen_shift) as usize], 1);
                        steps[legal] = (hash, parent, step);
                        legal +=
                            usize::from(is_legal & is_necessary & !(can_circle && state.may_circle(step)));
                    },
                );
            }
        }
        memory::pad(&mut self.list, self.count + legal + 1)?;
        let (children, mut new) = (&mut self.list[self.count..], 0);
        for &(hash, parent, step) in &steps[..legal] {
            let tag = (hash >> 12) as u32;
            (children[new].parent, children[new].step) = (parent, step);
            new += usize::from(std::mem::replace(&mut seen[(hash >> seen_shift) as usize], tag) != tag);
        }
        Ok(new)
    }

    /// Values the `new` children of a chunk, which are at `depth`, and hands the ends among them to `trail`.
    #[inline(always)]
    pub(super) fn value<S: Shape>(
        &mut self,
        (chunk, new): (&Chunk<S>, usize),
        (settings, depth): (Settings<S>, usize),
        diversity: &DiversityPenalty<S>,
        trail: &mut BackPointers<S>,
    ) {
        let (list, mut count) = (self.list.as_mut_slice(), self.count);
        for at in self.count..self.count + new {
            let Child { parent, step, .. } = list[at];
            let Node { state, summary, link, .. } = &chunk.nodes[parent as usize % CHUNK];
            let mut summary = summary.after(state, step, settings.weights, diversity);
            summary.penalty += chunk.penalty_changes[parent as usize % CHUNK];
            if summary.open_gaps > 0 {
                list[count] = Child { parent, step, summary };
                count += 1;
                continue;
            }
            let value = settings.end_value(&summary.lengths, depth);
            if trail.would_keep(value) {
                let link = trail.extend(*link, step);
                trail.keep_end(&state.after(step), value, link);
            }
        }
        self.count = count;
    }

    /// Drops all but the `width` best, and returns whether that dropped any.
    #[inline(always)]
    pub(super) fn keep_best(&mut self, width: usize) -> Result<bool, Failure> {
        if self.count <= width {
            return Ok(false);
        }
        // No two ranks are equal, so the same children are kept however the library finds them.
        let rank = |at: usize, child: &Child| {
            i64::from(child.summary.penalty - child.summary.value) << 32 | at as i64
        };
        let list = &mut self.list[..self.count];
        self.ranks.clear();
        memory::reserve(&mut self.ranks, list.len())?;
        self.ranks.extend(list.iter().enumerate().map(|(at, child)| rank(at, child)));
        let (first_dropped, mut kept) = (*self.ranks.select_nth_unstable(width).1, 0);
        for at in 0..list.len() {
            list[kept] = list[at];
            kept += usize::from(rank(at, &list[at]) < first_dropped);
        }
        self.count = kept;
        Ok(true)
    }
}
