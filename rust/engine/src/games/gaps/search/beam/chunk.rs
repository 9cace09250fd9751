//! The work on a layer that threads can share: what can be found out about each node without changing the beam.

use super::Node;
use super::diversity::DiversityPenalty;
use crate::games::gaps::search::state::pruning::{Goal, necessary_gaps};
use crate::games::gaps::search::state::steps::GapSet;
use crate::games::gaps::shape::Shape;
use crate::simd::prefetch;

/// How many nodes are expanded together: few enough to stay in the L1 cache.
pub(super) const CHUNK: usize = 64;

/// Up to [`CHUNK`] nodes of a layer, ready to be expanded.
pub(super) struct Chunk<'a, S: Shape> {
    pub(super) nodes: &'a [Node<S>],
    /// The index of the first node in its layer: a multiple of [`CHUNK`].
    pub(super) first: usize,
    /// For each node, the gaps that pruning leaves to try.
    pub(super) necessary_gaps: [GapSet; CHUNK],
    /// For each node, what brings the diversity penalty in its summary up to date.
    pub(super) penalty_changes: [i32; CHUNK],
}

impl<'a, S: Shape> Chunk<'a, S> {
    /// The chunk of `layer` with this `number`. Pass `new_penalty` if it has changed since the layer was made.
    #[inline(always)]
    pub(super) fn new(
        layer: &'a [Node<S>],
        number: usize,
        goal: Goal,
        new_penalty: Option<&DiversityPenalty<S>>,
    ) -> Self {
        let first = number * CHUNK;
        let nodes = &layer[first..layer.len().min(first + CHUNK)];
        let mut chunk = Self { nodes, first, necessary_gaps: [GapSet::ALL; _], penalty_changes: [0; _] };
        if let Some(penalty) = new_penalty {
            for (change, node) in chunk.penalty_changes.iter_mut().zip(nodes) {
                *change = penalty.of(&node.state.position) - node.summary.penalty;
            }
        }
        if goal != Goal::AnyPosition {
            for (gaps, node) in chunk.necessary_gaps.iter_mut().zip(nodes) {
                prefetch(std::ptr::from_ref(node).wrapping_add(1), 1);
                let is_forced = node.summary.open_gaps == 1 && node.state.has_one_step_per_gap();
                if !is_forced {
                    *gaps = necessary_gaps(&node.state, goal);
                }
            }
        }
        chunk
    }
}
