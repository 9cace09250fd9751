//! *Beam search* through one round (Lowerre, "The Harpy Speech Recognition System", 1976).
//!
//! It goes breadth first, but of each *layer*, the positions at one depth, it keeps only the best. They are ranked by
//! a learnt evaluation, less a diversity penalty. The result is the best *ends*: positions in which no card can
//! move. Since it drops positions, and steps that could lead back to an earlier one, it can find a win but cannot prove
//! a loss.

mod back_pointers;
mod children;
mod chunk;
mod diversity;
pub(super) mod ends;
pub(super) mod rounds;
pub(super) mod summary;

use self::back_pointers::{BackPointers, Link, Path};
use self::children::{Child, Children, Evaluator};
use self::chunk::{CHUNK, Chunk};
use self::diversity::{DiversityPenalty, SAMPLE};
use self::ends::{BestEnds, End, WON};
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
use crate::{Halt, Meter, Rules, VectorPath, memory};

/// While a layer is copied, the search asks this often whether it must stop.
const NODES_BETWEEN_CHECKS: usize = 1 << 14;

/// A state in a layer.
#[derive(Clone, Copy)]
pub(crate) struct Node<S: Shape> {
    pub(crate) state: State<S>,
    pub(crate) hash: u64,
    summary: Summary,
    link: Link,
}

#[derive(Clone, Copy)]
pub(crate) struct Settings<'a, S: Shape> {
    /// What ranks the nodes of a layer.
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
    /// The depth at which the search gives up.
    pub(crate) most_steps: usize,
    /// What each step takes from the value of an end.
    pub(crate) step_cost: i32,
}

impl<'a, S: Shape> Settings<'a, S> {
    /// Keeps one end, prunes nothing, and does not care how long a line is.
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
            WON
        } else {
            self.value_model.value(lengths) - self.step_cost * depth as i32
        }
    }
}

/// A position from which a beam searches.
#[derive(Clone, Copy)]
pub(crate) struct Start<S: Shape> {
    pub(crate) position: Position<S>,
    /// The depth of the layer that it joins.
    pub(crate) depth: usize,
}

/// What a search has found.
pub(crate) struct BeamResult<'a, S: Shape> {
    /// Best first. There is at least one, unless the goal was a win or the depth was limited.
    pub(crate) ends: &'a [End<S>],
    /// Whether a layer had more positions than the beam is wide. If not, a wider beam would see no more.
    pub(crate) dropped: bool,
    back_pointers: &'a BackPointers,
}

impl<S: Shape> BeamResult<'_, S> {
    pub(crate) fn path_to(&self, end: &End<S>) -> Path {
        self.back_pointers.path_to(end.link)
    }
}

/// The buffers of a search, kept from one to the next.
#[derive(Default)]
pub struct Beam<S: Shape> {
    /// The starts that have not joined a layer yet, each after its depth. The first to join is last.
    waiting: Vec<(usize, Node<S>)>,
    layer: Vec<Node<S>>,
    next_layer: Vec<Node<S>>,
    children: Children,
    diversity: DiversityPenalty<S>,
    back_pointers: BackPointers,
    ends: BestEnds<S>,
    dropped: bool,
}

impl<S: Shape> Beam<S> {
    /// Searches from `position` until a win is found, or every line has ended.
    pub(crate) fn search(
        &mut self,
        settings: Settings<S>,
        position: &Position<S>,
        meter: &mut Meter,
    ) -> Result<BeamResult<'_, S>, Halt> {
        self.search_watched(settings, position, meter, |_| ())
    }

    /// As [`Self::search`], and shows `watch` each layer.
    pub(crate) fn search_watched(
        &mut self,
        settings: Settings<S>,
        position: &Position<S>,
        meter: &mut Meter,
        watch: impl FnMut(&[Node<S>]),
    ) -> Result<BeamResult<'_, S>, Halt> {
        self.reset(settings, [Start { position: *position, depth: 0 }], meter)?;
        self.run(settings, meter, watch)
    }

    /// As [`Self::search`], from several positions that share the beam.
    pub(crate) fn search_from_all(
        &mut self,
        settings: Settings<S>,
        starts: impl IntoIterator<Item = Start<S>>,
        meter: &mut Meter,
    ) -> Result<BeamResult<'_, S>, Halt> {
        self.reset(settings, starts, meter)?;
        self.run(settings, meter, |_| ())
    }

    /// Forgets the last search, and takes the starts of the next.
    fn reset(
        &mut self,
        settings: Settings<S>,
        starts: impl IntoIterator<Item = Start<S>>,
        meter: &Meter,
    ) -> Result<(), Halt> {
        self.back_pointers.clear();
        self.check_memory(settings.width, meter)?;
        self.ends.reset(settings.ends);
        self.children.forget_states(settings.width)?;
        self.layer.clear();
        self.waiting.clear();
        self.diversity.clear();
        self.dropped = false;
        for Start { position, depth } in starts {
            let state = State::of(position, settings.two_rule);
            let link = self.back_pointers.add_start();
            let summary = Summary::of(&state.position, settings.weights);
            if summary.open_gaps == 0 {
                self.ends.insert(&state, settings.end_value(&summary.lengths, depth), link);
            } else {
                let node = Node { state, hash: state.hash(), summary, link };
                memory::push(&mut self.waiting, (depth, node))?;
            }
        }
        self.waiting.sort_by_key(|&(depth, _)| depth);
        self.waiting.reverse();
        Ok(())
    }

    fn run(
        &mut self,
        settings: Settings<S>,
        meter: &mut Meter,
        mut watch: impl FnMut(&[Node<S>]),
    ) -> Result<BeamResult<'_, S>, Halt> {
        VectorPath::chosen().run(
            #[inline(always)]
            || -> Result<(), Halt> {
                for depth in 0..settings.most_steps {
                    while let Some((_, node)) = self.waiting.pop_if(|(joins_at, _)| *joins_at == depth) {
                        memory::push(&mut self.layer, node)?;
                    }
                    if self.ends.have_a_win() || (self.layer.is_empty() && self.waiting.is_empty()) {
                        break;
                    }
                    watch(&self.layer);
                    self.check_memory(settings.width, meter)?;
                    self.deepen(settings, depth, meter)?;
                }
                Ok(())
            },
        )?;
        Ok(BeamResult {
            ends: self.ends.as_slice(),
            dropped: self.dropped,
            back_pointers: &self.back_pointers,
        })
    }

    /// Checks the budget against the most that the buffers hold until the next layer is made.
    fn check_memory(&self, width: usize, meter: &Meter) -> Result<(), Halt> {
        let back_pointers = self.back_pointers.bytes_with(width).ok_or(Halt::OverBudget)?;
        let layers = 2 * width * size_of::<Node<S>>();
        meter.check_memory(back_pointers + layers + Children::bytes(width))
    }

    /// Goes from the layer at `depth` to the next.
    #[inline(always)]
    fn deepen(&mut self, settings: Settings<S>, depth: usize, meter: &mut Meter) -> Result<(), Halt> {
        self.expand(settings, depth, meter)?;
        let has_died_out = self.children.as_slice().is_empty() && self.ends.as_slice().is_empty();
        if has_died_out && settings.goal != Goal::Win {
            // Every child was a duplicate, but the caller needs an end. So the same layer is expanded again.
            return Ok(self.children.forget_states(settings.width)?);
        }
        self.dropped |= self.children.keep_best(settings.width)?;
        self.advance(meter)
    }

    /// Finds and evaluates the children of the layer at `depth`.
    #[inline(always)]
    fn expand(&mut self, settings: Settings<S>, depth: usize, meter: &mut Meter) -> Result<(), Halt> {
        let Self { layer, children, diversity, back_pointers, ends, .. } = self;
        // Stale penalties cost wins, and new ones at every depth cost time.
        let remeasure = depth.is_multiple_of(2) && layer.len() >= SAMPLE;
        if remeasure {
            let evenly_spaced = (0..SAMPLE).map(|at| &layer[at * layer.len() / SAMPLE]);
            diversity.measure(evenly_spaced.map(|node| &node.state.position));
        }
        children.start_layer();
        // Pruning is most of a pruned beam's work. The rest is too light to hand to another core.
        let threads = if settings.goal == Goal::AnyPosition { 1 } else { meter.threads() };
        map_in_order(
            layer.len().div_ceil(CHUNK),
            threads,
            |number| Chunk::new(layer, number, settings.goal, remeasure.then_some(diversity)),
            |chunk| {
                VectorPath::chosen().run(
                    #[inline(always)]
                    || {
                        let evaluator = Evaluator { settings, diversity, depth: depth + 1 };
                        let evaluated = children.expand(chunk, evaluator, ends, back_pointers)?;
                        meter.spend(evaluated as u64)
                    },
                )
            },
        )
    }

    /// Makes the children the new layer.
    #[inline(always)]
    fn advance(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let children = self.children.as_slice();
        self.next_layer.clear();
        memory::reserve(&mut self.next_layer, children.len())?;
        self.back_pointers.reserve(children.len())?;
        for chunk in children.chunks(CHUNK) {
            let first = self.next_layer.len();
            if (first + CHUNK).is_multiple_of(NODES_BETWEEN_CHECKS) {
                meter.check()?;
            }
            // The parents are copied first and changed afterwards. A change straight after a copy would have to wait
            // for the copy's stores.
            self.next_layer.extend(chunk.iter().map(|child| self.layer[child.parent as usize]));
            for (node, &Child { step, summary, .. }) in self.next_layer[first..].iter_mut().zip(chunk) {
                node.hash = node.hash.wrapping_add(node.state.hash_change(step));
                node.state.play(step);
                node.link = self.back_pointers.add_step(node.link, step);
                node.summary = summary;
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
                if state.has_one_step_per_gap() {
                    assert_eq!(state.steps().as_slice().len(), usize::from(summary.open_gaps));
                }
            };
            for seed in 0..100 {
                let settings = Settings::new(weights, two_rule, 50);
                let start = Gaps::<S>::new(Options::default()).deal(&mut SplitMix64::new(seed));
                let mut meter = Meter::new(Budget::UNLIMITED, &|| false);
                let watch = |layer: &[Node<S>]| layer.iter().for_each(compare);
                Beam::default().search_watched(settings, &start, &mut meter, watch).unwrap();
            }
        }
        for_each_game!(check);
    }
}
