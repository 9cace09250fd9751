//! A beam search through one round. It drops positions, and steps that may circle, so it finds wins and
//! proves nothing.

pub(super) mod back_pointers;
mod children;
mod diversity;
pub(super) mod rounds;
pub(super) mod summary;

use self::back_pointers::{BackPointers, End, Link};
use self::children::{CHUNK, Child, Children, Chunk};
use self::diversity::{DiversityPenalty, SAMPLE};
use self::summary::Summary;
use crate::games::gaps::TwoRule;
use crate::games::gaps::position::Lengths;
use crate::games::gaps::search::state::State;
use crate::games::gaps::search::state::pruning::Goal;
use crate::games::gaps::search::weights::evaluation::Weights;
use crate::games::gaps::search::weights::value_model::ValueModel;
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Position};
use crate::model::threads::map_in_order;
use crate::{Failure, Halt, Meter, Rules, VectorPath, memory};

#[derive(Clone, Copy)]
pub(crate) struct Node<S: Shape> {
    pub(crate) state: State<S>,
    pub(crate) hash: u64,
    summary: Summary,
    link: Link,
}

#[derive(Clone, Copy)]
pub(crate) struct Settings<'a, S: Shape> {
    pub(crate) weights: Weights<'a, S>,
    /// What ranks the ends.
    pub(crate) value_model: ValueModel<'a, S>,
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
            value_model: weights.value_model(),
            two_rule,
            width,
            ends: 1,
            goal: Goal::AnyPosition,
            most_steps: usize::MAX,
            step_cost: 0,
        }
    }

    #[inline(always)]
    fn end_value(&self, lengths: &Lengths, depth: usize) -> i32 {
        if lengths.iter().sum::<u8>() == Gaps::<S>::FULL_SCORE {
            End::<S>::WON
        } else {
            self.value_model.value(lengths) - self.step_cost * depth as i32
        }
    }
}

/// The buffers of a search, kept from one to the next.
#[derive(Default)]
pub struct Beam<S: Shape> {
    /// The starts that have not joined yet, each with its depth. The first to join is last.
    waiting: Vec<(usize, Node<S>)>,
    layer: Vec<Node<S>>,
    next_layer: Vec<Node<S>>,
    children: Children,
    diversity: DiversityPenalty<S>,
    pub(crate) trail: BackPointers<S>,
    /// Whether the last search had to drop a position.
    pub(crate) dropped: bool,
}

impl<S: Shape> Beam<S> {
    /// Checks the budget against the most that the buffers hold until the next layer is made.
    fn check_memory(&self, width: usize, meter: &Meter) -> Result<(), Halt> {
        let trail = self.trail.bytes_with(width).ok_or(Halt::OverBudget)?;
        meter.check_memory(trail + 2 * width * size_of::<Node<S>>() + Children::bytes(width))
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
            self.diversity
                .measure((0..SAMPLE).map(|at| &self.layer[at * self.layer.len() / SAMPLE].state.position));
        }
        let Self { layer, children, diversity, trail, .. } = self;
        children.clear();
        // Pruning is most of a pruned beam's work. The rest is too light to hand to another core.
        let threads = if settings.goal == Goal::AnyPosition { 1 } else { meter.threads() };
        map_in_order(
            layer.len().div_ceil(CHUNK),
            threads,
            |at| Chunk::new(layer, at * CHUNK, settings.goal, remeasure.then_some(diversity)),
            |chunk| {
                VectorPath::chosen().run(
                    #[inline(always)]
                    || {
                        let new = children.list(chunk)?;
                        trail.reserve(new)?;
                        children.value((chunk, new), (settings, depth + 1), diversity, trail);
                        meter.spend(new as u64)
                    },
                )
            },
        )?;
        if children.as_slice().is_empty() && trail.ends().is_empty() && settings.goal != Goal::Win {
            // Every child was met before and dropped, but a round must have an end.
            return Ok(children.reset(settings.width)?);
        }
        self.dropped |= children.keep_best(settings.width)?;
        self.advance(meter)
    }

    fn start(
        &mut self,
        settings: Settings<S>,
        starts: impl Iterator<Item = (usize, Position<S>)>,
    ) -> Result<(), Failure> {
        self.children.reset(settings.width)?;
        self.layer.clear();
        self.waiting.clear();
        self.dropped = false;
        self.diversity.clear();
        for (depth, position) in starts {
            let (state, link) = (State::of(position, settings.two_rule), self.trail.start());
            let summary = Summary::of(&state.position, settings.weights);
            if summary.open_gaps == 0 {
                self.trail.keep_end(&state, settings.end_value(&summary.lengths, depth), link);
            } else {
                memory::push(&mut self.waiting, (depth, Node { state, hash: state.hash(), summary, link }))?;
            }
        }
        self.waiting.sort_by_key(|&(depth, _)| depth);
        self.waiting.reverse();
        Ok(())
    }

    /// Makes the children the new layer.
    #[inline(always)]
    fn advance(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let children = self.children.as_slice();
        self.next_layer.clear();
        memory::reserve(&mut self.next_layer, children.len())?;
        self.trail.reserve(children.len())?;
        for chunk in children.chunks(CHUNK) {
            // Copied first and changed afterwards: a change straight after the copy would wait for its
            // stores.
            let first = self.next_layer.len();
            if (first + CHUNK).is_multiple_of(1 << 14) {
                meter.check()?;
            }
            self.next_layer.extend(chunk.iter().map(|child| self.layer[child.parent as usize]));
            for (node, &Child { step, summary, .. }) in self.next_layer[first..].iter_mut().zip(chunk) {
                node.hash = node.hash.wrapping_add(node.state.hash_change(step));
                node.state.play(step);
                (node.summary, node.link) = (summary, self.trail.extend(node.link, step));
            }
        }
        std::mem::swap(&mut self.layer, &mut self.next_layer);
        Ok(())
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
