//! A beam search through one round. It drops positions, so it finds wins and proves nothing.

use super::crowding::{Crowding, SAMPLE};
use super::evaluation::Weights;
use super::steps::{MOST_STEPS, Step, Twos, for_each_step, hash_of, is_downward};
use super::trail::{End, Link, Trail};
use crate::games::gaps::grid::Cell;
use crate::games::gaps::position::Lengths;
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Position};
use crate::simd::prefetch;
use crate::{Failure, Halt, Meter, Rules, VectorPath, memory};

/// What the search knows of a position besides its cards, updated step by step.
#[derive(Clone, Copy, Default)]
struct Summary {
    value: i32,
    crowding: i32,
    lengths: Lengths,
    open_gaps: u8,
    downward_moves_left: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Node<S: Shape> {
    pub(super) position: Position<S>,
    pub(super) hash: u64,
    summary: Summary,
    link: Link,
}

/// A position that is not copied unless it is kept.
#[derive(Clone, Copy, Default)]
struct Child {
    parent: u32,
    step: Step,
    summary: Summary,
}

#[derive(Clone, Copy)]
pub(super) struct Settings<'a, S: Shape> {
    pub(super) weights: Weights<'a, S>,
    pub(super) fixed_suits: bool,
    /// How many positions go on from each depth.
    pub(super) width: usize,
    /// How many of the best ends are kept.
    pub(super) ends: usize,
    /// How often a line may move a Two to a later first cell. A limit keeps lines from circling.
    pub(super) downward_moves: u8,
}

/// How many positions are expanded together: few enough to stay in the L1 cache.
const CHUNK: usize = 64;

/// The buffers of a search, kept from one to the next.
#[derive(Default)]
pub struct Beam<S: Shape> {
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
    pub(super) trail: Trail<S>,
    /// Whether the last search had to drop a position.
    pub(super) dropped: bool,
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

    /// Searches from all of `starts` at once, until a win or the last end. `watch` sees each layer.
    pub(super) fn search(
        &mut self,
        settings: Settings<S>,
        starts: impl Iterator<Item = Position<S>>,
        meter: &mut Meter,
        mut watch: impl FnMut(&[Node<S>]),
    ) -> Result<(), Halt> {
        self.trail.reset(settings.ends);
        self.check_memory(settings.width, meter)?;
        self.start(settings, starts)?;
        VectorPath::chosen().run(
            #[inline(always)]
            || {
                let mut depth = 0;
                while !self.layer.is_empty() && !self.trail.ends().first().is_some_and(End::is_won) {
                    watch(&self.layer);
                    self.check_memory(settings.width, meter)?;
                    self.deepen(settings, depth, meter)?;
                    depth += 1;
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
            self.crowding.measure((0..SAMPLE).map(|at| &self.layer[at * self.layer.len() / SAMPLE].position));
        }
        let mut count = 0;
        for first in (0..self.layer.len()).step_by(CHUNK) {
            for node in self.layer[first..].iter_mut().take(if remeasure { CHUNK } else { 0 }) {
                node.summary.crowding = self.crowding.of(&node.position);
            }
            let listed = self.list_children(settings, first, count)?;
            meter.spend((listed - count) as u64)?;
            self.trail.reserve(listed - count)?;
            count = self.value_children(settings, count..listed);
        }
        if count == 0 && self.trail.ends().is_empty() {
            // Every child was met before and dropped, but a round must have an end.
            self.seen.fill(0);
            return Ok(());
        }
        self.advance(settings.width, count, meter)
    }

    fn start(
        &mut self,
        settings: Settings<S>,
        starts: impl Iterator<Item = Position<S>>,
    ) -> Result<(), Failure> {
        self.seen.clear();
        memory::pad(&mut self.seen, Self::seen_size(settings.width))?;
        self.layer.clear();
        self.dropped = false;
        self.crowding.measure([].into_iter());
        for (number, position) in (0..=u8::MAX).zip(starts) {
            let (lengths, open_gaps) = (position.sequence_lengths(), position.open_gaps());
            let link = self.trail.start(number);
            if open_gaps == 0 {
                self.trail.keep_end(position, Self::end_value(settings, &lengths), link);
            } else {
                let summary = Summary {
                    value: settings.weights.value(&position),
                    crowding: 0,
                    lengths,
                    open_gaps,
                    downward_moves_left: settings.downward_moves,
                };
                memory::push(&mut self.layer, Node { position, hash: hash_of(&position), summary, link })?;
            }
        }
        Ok(())
    }

    /// Lists the new children of a chunk of the layer after the `count` there are, and returns the new
    /// count. Whether a child is legal or new cannot be predicted, so nothing branches on it.
    #[inline(always)]
    fn list_children(
        &mut self,
        settings: Settings<S>,
        first: usize,
        mut count: usize,
    ) -> Result<usize, Failure> {
        let chunk = &self.layer[first..self.layer.len().min(first + CHUNK)];
        let (mut legal, seen_shift) = (0, 64 - self.seen.len().ilog2());
        memory::pad(&mut self.steps, chunk.len() * MOST_STEPS + 1)?;
        let (steps, seen) = (self.steps.as_mut_slice(), self.seen.as_mut_slice());
        let next_chunk = self.layer.get(first + CHUNK..first + 2 * CHUNK).unwrap_or_default();
        prefetch(next_chunk.as_ptr(), next_chunk.len());
        for (parent, Node { position, hash, summary, .. }) in (first as u32..).zip(chunk) {
            let twos = if summary.downward_moves_left > 0 { Twos::Anywhere } else { Twos::Upwards };
            for &gap in position.gaps() {
                for_each_step(
                    position,
                    gap,
                    settings.fixed_suits,
                    twos,
                    #[inline(always)]
                    |step, is_legal| {
                        let hash = hash.wrapping_add(step.hash_change(position));
                        prefetch(&seen[(hash >> seen_shift) as usize], 1);
                        steps[legal] = (hash, parent, step);
                        legal += usize::from(is_legal);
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
    fn value_children(&mut self, settings: Settings<S>, listed: std::ops::Range<usize>) -> usize {
        let mut count = listed.start;
        for at in listed {
            let Child { parent, step, .. } = self.children[at];
            let Node { position, summary, link, .. } = &self.layer[parent as usize];
            let (change, open_gaps) = settings.weights.change(position, summary.open_gaps, step);
            let Summary { mut value, mut lengths, mut downward_moves_left, .. } = *summary;
            value += change;
            if step.to == Cell::after_sequence(step.to.row(), lengths[step.to.row()]) {
                lengths = lengths_after(position, lengths, step);
                let is_downward = is_downward(position.place_of(step.card), step.to);
                // With fixed suits a Two may always go to its own row: it cannot come back.
                downward_moves_left = downward_moves_left.saturating_sub(is_downward.into());
                value += settings.weights.lengths(&lengths) - settings.weights.lengths(&summary.lengths);
            }
            if open_gaps > 0 {
                let crowding = summary.crowding + self.crowding.change(position, step);
                self.children[count] = Child {
                    parent,
                    step,
                    summary: Summary { value, crowding, lengths, open_gaps, downward_moves_left },
                };
                count += 1;
                continue;
            }
            let value = Self::end_value(settings, &lengths);
            if self.trail.would_keep(value) {
                let (mut end, link) = (*position, self.trail.extend(*link, step.id::<S>()));
                end.move_card(step.card, step.to);
                self.trail.keep_end(end, value, link);
            }
        }
        count
    }

    /// Makes the best of `count` children the new layer.
    #[inline(always)]
    fn advance(&mut self, width: usize, mut count: usize, meter: &mut Meter) -> Result<(), Halt> {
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
        self.next_layer.clear();
        memory::reserve(&mut self.next_layer, count)?;
        self.trail.reserve(count)?;
        for chunk in self.children[..count].chunks(CHUNK) {
            // Copied first and changed afterwards: a change straight after the copy would wait for its
            // stores.
            let first = self.next_layer.len();
            if (first + CHUNK).is_multiple_of(1 << 14) {
                meter.check()?;
            }
            self.next_layer.extend(chunk.iter().map(|child| self.layer[child.parent as usize]));
            for (node, &Child { step, summary, .. }) in self.next_layer[first..].iter_mut().zip(chunk) {
                node.hash = node.hash.wrapping_add(step.hash_change(&node.position));
                node.position.move_card(step.card, step.to);
                (node.summary, node.link) = (summary, self.trail.extend(node.link, step.id::<S>()));
            }
        }
        std::mem::swap(&mut self.layer, &mut self.next_layer);
        Ok(())
    }

    #[inline(always)]
    fn end_value(settings: Settings<S>, lengths: &Lengths) -> i32 {
        if lengths.iter().sum::<u8>() == Gaps::<S>::FULL_SCORE {
            End::<S>::WON
        } else {
            settings.weights.round_end(lengths)
        }
    }
}

/// The lengths after a step into the gap that ends a sequence.
#[inline(always)]
fn lengths_after<S: Shape>(position: &Position<S>, mut lengths: Lengths, Step { card, to }: Step) -> Lengths {
    let from = position.place_of(card);
    if from.starts_suit_row() && card.is_suit_two() {
        lengths[from.row()] = 0;
    }
    let mut added = 1;
    while position.at(to.plus(added)) == card.plus(added) {
        added += 1;
    }
    lengths[to.row()] += added;
    lengths
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gaps::{MontanaShape, Options, TrumpsRowShape};
    use crate::{Budget, SplitMix64};

    fn check_summaries<S: Shape>() {
        for seed in 0..200 {
            let (weights, fixed_suits) = (Weights::<S>::tuned(), seed % 2 == 0);
            let settings =
                Settings { weights, fixed_suits, width: 50, ends: 1, downward_moves: seed as u8 % 3 };
            let start = Gaps::<S>::new(Options { fixed_suits, ..Options::default() })
                .deal(&mut SplitMix64::new(seed));
            let check = |Node { position, hash, summary, .. }: &Node<S>| {
                let afresh = (
                    hash_of(position),
                    weights.value(position),
                    position.sequence_lengths(),
                    position.open_gaps(),
                );
                assert_eq!((*hash, summary.value, summary.lengths, summary.open_gaps), afresh);
            };
            let mut meter = Meter::new(Budget::UNLIMITED, &|| false);
            Beam::default()
                .search(settings, [start].into_iter(), &mut meter, |layer| layer.iter().for_each(check))
                .unwrap();
        }
    }

    #[test]
    fn a_summary_that_is_updated_step_by_step_equals_a_fresh_one() {
        check_summaries::<MontanaShape>();
        check_summaries::<TrumpsRowShape>();
    }
}
