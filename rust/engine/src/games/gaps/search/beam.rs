//! A beam search through one round. It drops positions, so it finds wins and proves nothing.

use super::crowding::{Crowding, SAMPLE};
use super::evaluation::{Lengths, Weights};
use super::steps::{MOST_STEPS, Shifts, Step, for_each_step, hash_of};
use super::trail::{End, Link, Trail};
use crate::games::gaps::shape::{marker, row_of, starts_suit_row};
use crate::games::gaps::{Gaps, Position};
use crate::simd::prefetch;
use crate::{Failure, Halt, Meter, Rules, VectorPath, memory};

/// What the search knows of a position besides its cards.
#[derive(Clone, Copy, Default)]
struct Notes {
    value: i32,
    crowding: i32,
    lengths: Lengths,
    open_gaps: u8,
    downward_shifts_left: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Node<const N: usize> {
    pub(super) position: Position<N>,
    pub(super) hash: u64,
    notes: Notes,
    link: Link,
}

/// A position that is not copied unless it is kept.
#[derive(Clone, Copy, Default)]
struct Child {
    parent: u32,
    step: Step,
    notes: Notes,
}

#[derive(Clone, Copy)]
pub(super) struct Plan<'a, const N: usize> {
    pub(super) weights: Weights<'a, N>,
    pub(super) fixed_suits: bool,
    /// How many positions go on from each depth.
    pub(super) width: usize,
    /// How many of the best ends are kept.
    pub(super) ends: usize,
    /// How often a line may move a Two to a later first cell. A limit keeps lines from circling.
    pub(super) downward_shifts: u8,
}

/// How many positions are expanded together: few enough to stay in the first cache.
const STRETCH: usize = 64;

/// The buffers of a search, kept from one to the next.
#[derive(Default)]
pub struct Beam<const N: usize> {
    layer: Vec<Node<N>>,
    next_layer: Vec<Node<N>>,
    /// Longer than the number of children, because an entry is written before it is known to count.
    children: Vec<Child>,
    ranks: Vec<i64>,
    /// The legal steps of one stretch, each with the hash that it leads to and its parent.
    steps: Vec<(u64, u32, Step)>,
    /// Parts of the hashes of positions met lately.
    seen: Vec<u32>,
    crowding: Crowding<N>,
    pub(super) trail: Trail<N>,
    /// Whether the last search had to drop a position.
    pub(super) dropped: bool,
}

impl<const N: usize> Beam<N> {
    fn seen_size(width: usize) -> usize {
        (width * 4).next_power_of_two().max(1024)
    }

    /// Asks leave for the most that the buffers hold until the next layer is made.
    fn hold(&self, width: usize, meter: &Meter) -> Result<(), Halt> {
        let trail = self.trail.bytes_with(width).ok_or(Halt::Spent)?;
        let per_position = 2 * size_of::<Node<N>>() + MOST_STEPS * (size_of::<Child>() + size_of::<i64>());
        meter.hold(trail + width * per_position + Self::seen_size(width) * size_of::<u32>())
    }

    /// Searches from all of `starts` at once, until a win or the last end. `watch` sees each layer.
    pub(super) fn search(
        &mut self,
        plan: Plan<N>,
        starts: impl Iterator<Item = Position<N>>,
        meter: &mut Meter,
        mut watch: impl FnMut(&[Node<N>]),
    ) -> Result<(), Halt> {
        self.trail.reset(plan.ends);
        self.hold(plan.width, meter)?;
        self.start(plan, starts)?;
        VectorPath::chosen().run(
            #[inline(always)]
            || {
                let mut depth = 0;
                while !self.layer.is_empty() && !self.trail.ends().first().is_some_and(End::is_won) {
                    watch(&self.layer);
                    self.hold(plan.width, meter)?;
                    self.deepen(plan, depth, meter)?;
                    depth += 1;
                }
                Ok(())
            },
        )
    }

    /// Makes the next layer.
    #[inline(always)]
    fn deepen(&mut self, plan: Plan<N>, depth: usize, meter: &mut Meter) -> Result<(), Halt> {
        // An older measure costs wins, and a new one at every depth costs time.
        let remeasure = depth.is_multiple_of(2) && self.layer.len() >= SAMPLE;
        if remeasure {
            self.crowding.measure((0..SAMPLE).map(|at| &self.layer[at * self.layer.len() / SAMPLE].position));
        }
        let mut count = 0;
        for first in (0..self.layer.len()).step_by(STRETCH) {
            for node in self.layer[first..].iter_mut().take(if remeasure { STRETCH } else { 0 }) {
                node.notes.crowding = self.crowding.of(&node.position);
            }
            let listed = self.list_children(plan, first, count)?;
            meter.spend((listed - count) as u64)?;
            self.trail.reserve(listed - count)?;
            count = self.value_children(plan, count..listed);
        }
        if count == 0 && self.trail.ends().is_empty() {
            // Every way on was met before and dropped, but a round must have an end.
            self.seen.fill(0);
            return Ok(());
        }
        self.advance(plan.width, count, meter)
    }

    fn start(&mut self, plan: Plan<N>, starts: impl Iterator<Item = Position<N>>) -> Result<(), Failure> {
        self.seen.clear();
        memory::pad(&mut self.seen, Self::seen_size(plan.width))?;
        self.layer.clear();
        self.dropped = false;
        self.crowding.measure([].into_iter());
        for (number, position) in (0..=u8::MAX).zip(starts) {
            let (lengths, open_gaps) = (position.sequence_lengths(), position.open_gaps());
            let link = self.trail.start(number);
            if open_gaps == 0 {
                self.trail.keep_end(position, Self::end_value(plan, &lengths), link);
            } else {
                let notes = Notes {
                    value: plan.weights.value(&position),
                    crowding: 0,
                    lengths,
                    open_gaps,
                    downward_shifts_left: plan.downward_shifts,
                };
                memory::push(&mut self.layer, Node { position, hash: hash_of(&position), notes, link })?;
            }
        }
        Ok(())
    }

    /// Lists the new children of a stretch of the layer after the `count` there are, and returns the new
    /// count. Whether a child is legal or new is a coin toss, so nothing branches on it.
    #[inline(always)]
    fn list_children(&mut self, plan: Plan<N>, first: usize, mut count: usize) -> Result<usize, Failure> {
        let stretch = &self.layer[first..self.layer.len().min(first + STRETCH)];
        let (mut legal, seen_shift) = (0, 64 - self.seen.len().ilog2());
        memory::pad(&mut self.steps, stretch.len() * MOST_STEPS + 1)?;
        let (steps, seen) = (self.steps.as_mut_slice(), self.seen.as_mut_slice());
        let next_stretch = self.layer.get(first + STRETCH..first + 2 * STRETCH).unwrap_or_default();
        prefetch(next_stretch.as_ptr(), next_stretch.len());
        for (parent, Node { position, hash, notes, .. }) in (first as u32..).zip(stretch) {
            let shifts = if notes.downward_shifts_left > 0 { Shifts::Anywhere } else { Shifts::Upwards };
            for &gap in position.gaps() {
                for_each_step(
                    position,
                    gap,
                    plan.fixed_suits,
                    shifts,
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
    fn value_children(&mut self, plan: Plan<N>, listed: std::ops::Range<usize>) -> usize {
        let mut count = listed.start;
        for at in listed {
            let Child { parent, step, .. } = self.children[at];
            let Node { position, notes, link, .. } = &self.layer[parent as usize];
            let (change, open_gaps) = plan.weights.change(position, notes.open_gaps, step);
            let Notes { mut value, mut lengths, mut downward_shifts_left, .. } = *notes;
            value += change;
            if step.to == marker(row_of(step.to)) + lengths[row_of(step.to)] + 1 {
                lengths = lengths_after(position, lengths, step);
                let is_downward = !Shifts::Upwards.allows(position.place_of(step.card), step.to);
                // With fixed suits a Two may always go to its own row: it cannot come back.
                downward_shifts_left = downward_shifts_left.saturating_sub(is_downward.into());
                value += plan.weights.lengths(&lengths) - plan.weights.lengths(&notes.lengths);
            }
            if open_gaps > 0 {
                let crowding = notes.crowding + self.crowding.change(position, step);
                self.children[count] = Child {
                    parent,
                    step,
                    notes: Notes { value, crowding, lengths, open_gaps, downward_shifts_left },
                };
                count += 1;
                continue;
            }
            let value = Self::end_value(plan, &lengths);
            if self.trail.would_keep(value) {
                let (mut end, link) = (*position, self.trail.extend(*link, step.id::<N>()));
                end.shift(step.card, step.to);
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
                i64::from(child.notes.crowding - child.notes.value) << 32 | at as i64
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
        for stretch in self.children[..count].chunks(STRETCH) {
            // Copied first and changed after, while they are in the cache but no longer being stored.
            let first = self.next_layer.len();
            if (first + STRETCH).is_multiple_of(1 << 14) {
                meter.check()?;
            }
            self.next_layer.extend(stretch.iter().map(|child| self.layer[child.parent as usize]));
            for (node, &Child { step, notes, .. }) in self.next_layer[first..].iter_mut().zip(stretch) {
                node.hash = node.hash.wrapping_add(step.hash_change(&node.position));
                node.position.shift(step.card, step.to);
                (node.notes, node.link) = (notes, self.trail.extend(node.link, step.id::<N>()));
            }
        }
        std::mem::swap(&mut self.layer, &mut self.next_layer);
        Ok(())
    }

    #[inline(always)]
    fn end_value(plan: Plan<N>, lengths: &Lengths) -> i32 {
        if lengths.iter().sum::<u8>() == Gaps::<N>::FULL_SCORE {
            End::<N>::WON
        } else {
            plan.weights.round_end(lengths)
        }
    }
}

/// The lengths after a step into the gap that ends a sequence.
#[inline(always)]
fn lengths_after<const N: usize>(
    position: &Position<N>,
    mut lengths: Lengths,
    Step { card, to }: Step,
) -> Lengths {
    let from = position.place_of(card);
    if starts_suit_row(from) && starts_suit_row(card) {
        lengths[row_of(from)] = 0;
    }
    let mut added = 1;
    while position.at(to + added) == card + added {
        added += 1;
    }
    lengths[row_of(to)] += added;
    lengths
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Budget, SplitMix64};

    fn check_notes<const N: usize>() {
        for seed in 0..200 {
            let (weights, fixed_suits) = (Weights::<N>::tuned(), seed % 2 == 0);
            let plan = Plan { weights, fixed_suits, width: 50, ends: 1, downward_shifts: seed as u8 % 3 };
            let start = Gaps::<N>::new(0, false, fixed_suits).deal(&mut SplitMix64::new(seed));
            let check = |Node { position, hash, notes, .. }: &Node<N>| {
                let afresh = (
                    hash_of(position),
                    weights.value(position),
                    position.sequence_lengths(),
                    position.open_gaps(),
                );
                assert_eq!((*hash, notes.value, notes.lengths, notes.open_gaps), afresh);
            };
            let mut meter = Meter::new(Budget::UNLIMITED, &|| false);
            Beam::default()
                .search(plan, [start].into_iter(), &mut meter, |layer| layer.iter().for_each(check))
                .unwrap();
        }
    }

    #[test]
    fn what_is_kept_up_step_by_step_is_what_a_fresh_count_gives() {
        check_notes::<64>();
        check_notes::<96>();
    }
}
