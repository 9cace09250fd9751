//! A beam search through one round. It drops positions, and steps that may circle, so it finds wins and
//! proves nothing.

mod crowding;
pub(super) mod rounds;
pub(super) mod summary;
pub(super) mod trail;

use self::crowding::{Crowding, SAMPLE};
use self::summary::Summary;
use self::trail::{End, Link, Trail};
use crate::games::gaps::TwoRule;
use crate::games::gaps::position::Lengths;
use crate::games::gaps::search::state::State;
use crate::games::gaps::search::state::pruning::{Goal, necessary_gaps};
use crate::games::gaps::search::state::steps::{MOST_STEPS, Step};
use crate::games::gaps::search::weights::evaluation::Weights;
use crate::games::gaps::search::weights::outlook::Outlook;
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Position};
use crate::simd::prefetch;
use crate::{Failure, Halt, Meter, Rules, VectorPath, memory};

#[derive(Clone, Copy)]
pub(crate) struct Node<S: Shape> {
    pub(crate) state: State<S>,
    pub(crate) hash: u64,
    summary: Summary,
    link: Link,
    /// What pruning has left.
    necessary_gaps: u8,
}

/// A position that is not copied unless it is kept.
#[derive(Clone, Copy, Default)]
struct Child {
    parent: u32,
    parents_link: Link,
    step: Step,
    summary: Summary,
}

#[derive(Clone, Copy)]
pub(crate) struct Settings<'a, S: Shape> {
    pub(crate) weights: Weights<'a, S>,
    /// What ranks the ends.
    pub(crate) outlook: Outlook<'a, S>,
    pub(crate) two_rule: TwoRule,
    /// How many positions go on from each depth.
    pub(crate) width: usize,
    /// How many of the best ends are kept.
    pub(crate) ends: usize,
    /// What pruning must keep.
    pub(crate) goal: Goal,
    /// The depth at which it gives up, and what each step takes from the value of an end.
    pub(crate) most_steps: usize,
    pub(crate) step_cost: i32,
}

impl<'a, S: Shape> Settings<'a, S> {
    /// For one end, with no pruning and no haste.
    pub(crate) fn new(weights: Weights<'a, S>, two_rule: TwoRule, width: usize) -> Self {
        Self {
            weights,
            outlook: weights.outlook(),
            two_rule,
            width,
            ends: 1,
            goal: Goal::AnyPosition,
            most_steps: usize::MAX,
            step_cost: 0,
        }
    }
}

/// How many positions are expanded together: few enough to stay in the L1 cache.
const CHUNK: usize = 64;

/// The buffers of a search, kept from one to the next.
#[derive(Default)]
pub struct Beam<S: Shape> {
    /// The starts that have not joined yet, each with its depth. The first to join is last.
    waiting: Vec<(usize, Node<S>)>,
    layer: Vec<Node<S>>,
    next_layer: Vec<Node<S>>,
    /// Longer than the number of children, because an entry is written before it is known to count.
    children: Vec<Child>,
    ranks: Vec<i64>,
    /// The legal steps of one chunk, each with the hash that it leads to and its parent.
    steps: Vec<(u64, u32, Step)>,
    /// Parts of the hashes of positions met lately.
    seen: Vec<u32>,
    crowding: Crowding<S>,
    pub(crate) trail: Trail<S>,
    /// Whether the last search had to drop a position.
    pub(crate) dropped: bool,
}

impl<S: Shape> Beam<S> {
    fn seen_size(width: usize) -> usize {
        (width * 4).next_power_of_two().max(1024)
    }

    /// Checks the budget against the most that the buffers hold until the next layer is made.
    fn check_memory(&self, width: usize, meter: &Meter) -> Result<(), Halt> {
        let trail = self.trail.bytes_with(width).ok_or(Halt::OverBudget)?;
        let per_position = 2 * size_of::<Node<S>>() + MOST_STEPS * (size_of::<Child>() + size_of::<i64>());
        meter.check_memory(trail + width * per_position + Self::seen_size(width) * size_of::<u32>())
    }

    /// Searches from `starts`, each of which joins at its depth, until a win or the last end. `watch` sees each
    /// layer.
    pub(crate) fn search(
        &mut self,
        settings: Settings<S>,
        starts: impl Iterator<Item = (usize, Position<S>)>,
        meter: &mut Meter,
        mut watch: impl FnMut(&[Node<S>]),
    ) -> Result<(), Halt> {
        self.trail.reset(settings.ends);
        self.check_memory(settings.width, meter)?;
        self.start(settings, starts)?;
        VectorPath::chosen().run(
            #[inline(always)]
            || {
                for depth in 0..settings.most_steps {
                    while let Some((_, node)) = self.waiting.pop_if(|(joins, _)| *joins == depth) {
                        memory::push(&mut self.layer, node)?;
                    }
                    let is_won = self.trail.ends().first().is_some_and(End::is_won);
                    if is_won || (self.layer.is_empty() && self.waiting.is_empty()) {
                        break;
                    }
                    watch(&self.layer);
                    self.check_memory(settings.width, meter)?;
                    self.deepen(settings, depth, meter)?;
                }
                Ok(())
            },
        )
    }

    /// Makes the next layer.
    #[inline(always)]
    fn deepen(&mut self, settings: Settings<S>, depth: usize, meter: &mut Meter) -> Result<(), Halt> {
        // Stale penalties cost wins, and new ones at every depth cost time.
        let remeasure = depth.is_multiple_of(2) && self.layer.len() >= SAMPLE;
        if remeasure {
            self.crowding
                .measure((0..SAMPLE).map(|at| &self.layer[at * self.layer.len() / SAMPLE].state.position));
        }
        let mut count = 0;
        for first in (0..self.layer.len()).step_by(CHUNK) {
            for node in self.layer[first..].iter_mut().take(if remeasure { CHUNK } else { 0 }) {
                node.summary.crowding = self.crowding.of(&node.state.position);
            }
            let listed = self.list_children(first, count)?;
            meter.spend((listed - count) as u64)?;
            self.trail.reserve(listed - count)?;
            count = self.value_children(settings, count..listed, depth + 1);
        }
        if count == 0 && self.trail.ends().is_empty() && settings.goal != Goal::Win {
            // Every child was met before and dropped, but a round must have an end.
            self.seen.fill(0);
            return Ok(());
        }
        self.advance(settings, count, meter)
    }

    fn start(
        &mut self,
        settings: Settings<S>,
        starts: impl Iterator<Item = (usize, Position<S>)>,
    ) -> Result<(), Failure> {
        self.seen.clear();
        memory::pad(&mut self.seen, Self::seen_size(settings.width))?;
        self.layer.clear();
        self.waiting.clear();
        self.dropped = false;
        self.crowding.clear();
        for (depth, position) in starts {
            let (state, link) = (State::of(position, settings.two_rule), self.trail.start());
            let summary = Summary::of(&state.position, settings.weights);
            if summary.open_gaps == 0 {
                self.trail.keep_end(&state, Self::end_value(settings, &summary.lengths, depth), link);
            } else {
                let (hash, necessary_gaps) = (state.hash(), necessary_gaps(&state, settings.goal));
                memory::push(
                    &mut self.waiting,
                    (depth, Node { state, hash, summary, link, necessary_gaps }),
                )?;
            }
        }
        self.waiting.sort_by_key(|&(depth, _)| depth);
        self.waiting.reverse();
        Ok(())
    }

    /// Lists the new children of a chunk of the layer after the `count` there are, and returns the new
    /// count. Whether a child is legal or new cannot be predicted, so nothing branches on it.
    #[inline(always)]
    fn list_children(&mut self, first: usize, mut count: usize) -> Result<usize, Failure> {
        let chunk = &self.layer[first..self.layer.len().min(first + CHUNK)];
        let (mut legal, seen_shift) = (0, 64 - self.seen.len().ilog2());
        memory::pad(&mut self.steps, chunk.len() * MOST_STEPS + 1)?;
        let (steps, seen) = (self.steps.as_mut_slice(), self.seen.as_mut_slice());
        let next_chunk = self.layer.get(first + CHUNK..first + 2 * CHUNK).unwrap_or_default();
        prefetch(next_chunk.as_ptr(), next_chunk.len());
        for (parent, Node { state, hash, necessary_gaps, .. }) in (first as u32..).zip(chunk) {
            let can_circle = state.twos.have_an_empty_seat();
            for (at, &gap) in state.position.gaps().iter().enumerate() {
                let is_necessary = necessary_gaps >> at & 1 != 0;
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
        memory::pad(&mut self.children, count + legal + 1)?;
        for &(hash, parent, step) in &steps[..legal] {
            let tag = (hash >> 12) as u32;
            (self.children[count].parent, self.children[count].step) = (parent, step);
            count += usize::from(std::mem::replace(&mut seen[(hash >> seen_shift) as usize], tag) != tag);
        }
        Ok(count)
    }

    /// Values these children, sets the ends among them aside, and returns how many children there are then.
    #[inline(always)]
    fn value_children(
        &mut self,
        settings: Settings<S>,
        listed: std::ops::Range<usize>,
        depth: usize,
    ) -> usize {
        let mut count = listed.start;
        for at in listed {
            let Child { parent, step, .. } = self.children[at];
            let Node { state, summary, link, .. } = &self.layer[parent as usize];
            let summary = summary.after(state, step, settings.weights, &self.crowding);
            if summary.open_gaps > 0 {
                self.children[count] = Child { parent, parents_link: *link, step, summary };
                count += 1;
                continue;
            }
            let value = Self::end_value(settings, &summary.lengths, depth);
            if self.trail.would_keep(value) {
                let link = self.trail.extend(*link, step);
                self.trail.keep_end(&state.after(step), value, link);
            }
        }
        count
    }

    /// Makes the best of `count` children the new layer.
    #[inline(always)]
    fn advance(
        &mut self,
        Settings { width, goal, .. }: Settings<S>,
        mut count: usize,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        if count > width {
            // No two ranks are equal, so the same children are kept however the library finds them.
            let rank = |at: usize, child: &Child| {
                i64::from(child.summary.crowding - child.summary.value) << 32 | at as i64
            };
            self.ranks.clear();
            memory::reserve(&mut self.ranks, count)?;
            self.ranks.extend(self.children[..count].iter().enumerate().map(|(at, child)| rank(at, child)));
            let first_dropped = *self.ranks.select_nth_unstable(width).1;
            let mut kept = 0;
            for at in 0..count {
                self.children[kept] = self.children[at];
                kept += usize::from(rank(at, &self.children[at]) < first_dropped);
            }
            (count, self.dropped) = (kept, true);
        }
        // Only what the layer has grown by is written twice.
        let more = count.saturating_sub(self.next_layer.len());
        memory::reserve(&mut self.next_layer, more)?;
        self.next_layer.extend(std::iter::repeat_n(self.layer.first(), more).flatten());
        self.next_layer.truncate(count);
        let (layer, children) = (&self.layer, &self.children[..count]);
        let first_link =
            self.trail.extend_all(children.iter().map(|child| (child.parents_link, child.step)))?;
        let blocks = self.next_layer.chunks_mut(CHUNK).zip(children.chunks(CHUNK)).enumerate();
        // Without pruning, handing the nodes to another core takes longer than making them.
        let threads = if goal == Goal::AnyPosition { 1 } else { meter.threads() };
        meter.share(blocks, threads, |(block, (nodes, children))| {
            VectorPath::chosen().run(
                #[inline(always)]
                || Self::make_nodes(nodes, layer, children, first_link + (block * CHUNK) as Link, goal),
            );
            Ok(())
        })?;
        std::mem::swap(&mut self.layer, &mut self.next_layer);
        Ok(())
    }

    #[inline(always)]
    fn make_nodes(
        nodes: &mut [Node<S>],
        parents: &[Node<S>],
        children: &[Child],
        first_link: Link,
        goal: Goal,
    ) {
        // Copied, changed and pruned in three passes: each would wait for the stores of the one before.
        for (node, child) in nodes.iter_mut().zip(children) {
            *node = parents[child.parent as usize];
        }
        for ((node, &Child { step, summary, .. }), link) in nodes.iter_mut().zip(children).zip(first_link..) {
            node.hash = node.hash.wrapping_add(node.state.hash_change(step));
            node.state.play(step);
            (node.summary, node.link) = (summary, link);
        }
        for node in nodes.iter_mut().filter(|_| goal != Goal::AnyPosition) {
            node.necessary_gaps = necessary_gaps(&node.state, goal);
        }
    }

    #[inline(always)]
    fn end_value(settings: Settings<S>, lengths: &Lengths, depth: usize) -> i32 {
        if lengths.iter().sum::<u8>() == Gaps::<S>::FULL_SCORE {
            End::<S>::WON
        } else {
            settings.outlook.value(lengths) - settings.step_cost * depth as i32
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gaps::Options;
    use crate::games::gaps::search::samples::for_each_game;
    use crate::{Budget, SplitMix64};

    #[test]
    fn a_summary_that_is_updated_step_by_step_equals_a_fresh_one() {
        fn check<S: Shape>(two_rule: TwoRule) {
            let weights = Weights::<S>::tuned(two_rule);
            let compare = |Node { state, hash, summary, .. }: &Node<S>| {
                let afresh = Summary::of(&state.position, weights);
                assert_eq!(
                    (*hash, summary.value, summary.lengths, summary.open_gaps),
                    (state.hash(), afresh.value, afresh.lengths, afresh.open_gaps)
                );
            };
            for seed in 0..100 {
                let settings = Settings::new(weights, two_rule, 50);
                let start = Gaps::<S>::new(Options::default()).deal(&mut SplitMix64::new(seed));
                let mut meter = Meter::new(Budget::UNLIMITED, &|| false);
                Beam::default()
                    .search(settings, [(0, start)].into_iter(), &mut meter, |layer| {
                        layer.iter().for_each(compare)
                    })
                    .unwrap();
            }
        }
        for_each_game!(check);
    }
}
