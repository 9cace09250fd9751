//! Expands a layer of the beam, and selects the children that make the next one.
//!
//! Each chunk of the layer takes three passes: its steps are listed, the duplicates among them are dropped, and the
//! rest are evaluated. Whether a step is legal or new cannot be predicted, so the first two do not branch on it. They
//! write every entry, and move on to the next slot only if it counts.

use super::back_pointers::BackPointers;
use super::chunk::{CHUNK, Chunk};
use super::diversity::DiversityPenalty;
use super::ends::BestEnds;
use super::summary::Summary;
use super::{Node, Settings};
use crate::games::gaps::search::state::steps::{MOST_STEPS, Step};
use crate::games::gaps::shape::Shape;
use crate::simd::prefetch;
use crate::{Failure, memory};

/// A step from a node of the layer, not evaluated yet.
#[derive(Clone, Copy, Default)]
struct Candidate {
    /// The hash of the state that it leads to.
    hash: u64,
    parent: u32,
    step: Step,
}

/// An evaluated step. The position after it is made only if the child is selected.
#[derive(Clone, Copy, Default)]
pub(super) struct Child {
    /// An index into the layer.
    pub(super) parent: u32,
    pub(super) step: Step,
    pub(super) summary: Summary,
}

/// What a child's value depends on, besides its position.
pub(super) struct Evaluator<'a, S: Shape> {
    pub(super) settings: Settings<'a, S>,
    pub(super) diversity: &'a DiversityPenalty<S>,
    /// The depth of the children.
    pub(super) depth: usize,
}

/// The children of one layer, and the buffers for finding them.
#[derive(Default)]
pub(super) struct Children {
    /// The first `count` are the children. The rest is room that is used again for each layer.
    list: Vec<Child>,
    count: usize,
    candidates: Vec<Candidate>,
    /// The table of the [`DuplicateFilter`].
    tags: Vec<u32>,
    sort_keys: Vec<i64>,
}

impl Children {
    /// The most bytes of the buffers that grow with the beam's width.
    pub(super) fn bytes(width: usize) -> usize {
        let children = width * MOST_STEPS * (size_of::<Child>() + size_of::<i64>());
        children + DuplicateFilter::size(width) * size_of::<u32>()
    }

    /// Forgets every state that was met, and makes the table of them fit a beam of this width.
    pub(super) fn forget_states(&mut self, width: usize) -> Result<(), Failure> {
        self.tags.clear();
        memory::pad(&mut self.tags, DuplicateFilter::size(width))
    }

    /// Drops the children, but remembers the states of the earlier layers.
    pub(super) fn start_layer(&mut self) {
        self.count = 0;
    }

    #[inline(always)]
    pub(super) fn as_slice(&self) -> &[Child] {
        &self.list[..self.count]
    }

    /// Adds the children of a chunk's nodes. One in which no card can move goes to `ends` instead. Returns how many
    /// new states were evaluated.
    #[inline(always)]
    pub(super) fn expand<S: Shape>(
        &mut self,
        chunk: &Chunk<S>,
        evaluator: Evaluator<S>,
        ends: &mut BestEnds<S>,
        back_pointers: &mut BackPointers,
    ) -> Result<usize, Failure> {
        let Evaluator { settings, diversity, depth } = evaluator;
        let mut filter = DuplicateFilter::new(&mut self.tags);
        let to_try = list_steps(chunk, &filter, &mut self.candidates)?;
        let new = filter.drop_duplicates(to_try);

        back_pointers.reserve(new.len())?;
        memory::pad(&mut self.list, self.count + new.len())?;
        let list = self.list.as_mut_slice();
        let mut count = self.count;
        for &Candidate { parent, step, .. } in new {
            let in_chunk = parent as usize - chunk.first;
            let Node { state, summary, link, .. } = &chunk.nodes[in_chunk];
            let mut summary = summary.after(state, step, settings.weights, diversity);
            summary.penalty += chunk.penalty_changes[in_chunk];
            if summary.open_gaps > 0 {
                list[count] = Child { parent, step, summary };
                count += 1;
            } else {
                let value = settings.end_value(&summary.lengths, depth);
                if ends.would_keep(value) {
                    ends.insert(&state.after(step), value, back_pointers.add_step(*link, step));
                }
            }
        }
        self.count = count;
        Ok(new.len())
    }

    /// Drops all but the `width` best, and keeps their order. Returns whether that dropped any.
    #[inline(always)]
    pub(super) fn keep_best(&mut self, width: usize) -> Result<bool, Failure> {
        if self.count <= width {
            return Ok(false);
        }
        // The lowest key is best. The index breaks ties, so the result does not depend on the library's selection.
        let sort_key = |at: usize, child: &Child| {
            i64::from(child.summary.penalty - child.summary.value) << 32 | at as i64
        };
        let list = &mut self.list[..self.count];
        self.sort_keys.clear();
        memory::reserve(&mut self.sort_keys, list.len())?;
        self.sort_keys.extend(list.iter().enumerate().map(|(at, child)| sort_key(at, child)));
        let (_, &mut first_dropped, _) = self.sort_keys.select_nth_unstable(width);
        let mut kept = 0;
        for at in 0..list.len() {
            list[kept] = list[at];
            kept += usize::from(sort_key(at, &list[at]) < first_dropped);
        }
        self.count = kept;
        Ok(true)
    }
}

/// Lists in `buffer` the steps to try from a chunk's nodes, and prefetches their slots in `filter`.
#[inline(always)]
fn list_steps<'a, S: Shape>(
    chunk: &Chunk<S>,
    filter: &DuplicateFilter,
    buffer: &'a mut Vec<Candidate>,
) -> Result<&'a mut [Candidate], Failure> {
    memory::pad(buffer, chunk.nodes.len() * MOST_STEPS + 1)?;
    let candidates = buffer.as_mut_slice();
    let mut count = 0;
    let parents = (chunk.first as u32..).zip(chunk.nodes);
    for ((parent, node), necessary_gaps) in parents.zip(chunk.necessary_gaps) {
        prefetch(std::ptr::from_ref(node).wrapping_add(CHUNK), 1);
        let state = &node.state;
        let cycles_are_possible = state.twos.have_an_empty_home();
        for (index, &gap) in state.position.gaps().iter().enumerate() {
            let is_necessary = necessary_gaps.contains(index);
            state.for_each_step(
                gap,
                #[inline(always)]
                |step, is_legal| {
                    let hash = node.hash.wrapping_add(state.hash_change(step));
                    filter.prefetch(hash);
                    candidates[count] = Candidate { hash, parent, step };
                    // A step that could lead back to an earlier state is skipped, so that every line ends.
                    let may_start_a_cycle = cycles_are_possible && state.may_start_a_cycle(step);
                    count += usize::from(is_legal & is_necessary & !may_start_a_cycle);
                },
            );
        }
    }
    Ok(&mut candidates[..count])
}

/// A transposition table in which a new state always replaces the old one. It keeps only a *tag* of each: 32 bits of
/// its hash. So it can forget a state or mistake one for another, which does little harm to a beam.
struct DuplicateFilter<'a> {
    tags: &'a mut [u32],
    /// Leaves the high bits of a hash, which choose its slot.
    shift: u32,
}

impl<'a> DuplicateFilter<'a> {
    /// How many slots a beam of this width gets.
    fn size(width: usize) -> usize {
        (width * 4).next_power_of_two().max(1024)
    }

    #[inline(always)]
    fn new(tags: &'a mut [u32]) -> Self {
        Self { shift: u64::BITS - tags.len().ilog2(), tags }
    }

    #[inline(always)]
    fn slot(&self, hash: u64) -> usize {
        (hash >> self.shift) as usize
    }

    #[inline(always)]
    fn prefetch(&self, hash: u64) {
        prefetch(&self.tags[self.slot(hash)], 1);
    }

    /// Moves to the front the candidates whose states are new, remembers those, and returns them.
    #[inline(always)]
    fn drop_duplicates<'b>(&mut self, candidates: &'b mut [Candidate]) -> &'b [Candidate] {
        let mut count = 0;
        for at in 0..candidates.len() {
            let candidate = candidates[at];
            let slot = self.slot(candidate.hash);
            // The lowest bits of a hash are badly mixed.
            let tag = (candidate.hash >> 12) as u32;
            let old_tag = std::mem::replace(&mut self.tags[slot], tag);
            candidates[count] = candidate;
            count += usize::from(old_tag != tag);
        }
        &candidates[..count]
    }
}
