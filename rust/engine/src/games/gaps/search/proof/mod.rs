//! The complete search of Trumps Row and Montana: through every redeal, with exact keys.
//!
//! Many lines lead to the same cards under other permutations. Breadth first, they meet before any of them goes
//! on, and go on as one. That nearly halves the work. Depth first may come upon a win early, which is
//! worth more where the Twos have no permutations, and with redeals left, where few searches end.

mod key;
mod successors;
mod visited;

use self::key::Key;
use self::successors::{Edge, Successors};
use self::visited::{Entry, Visited};
use crate::games::gaps::TwoRule;
use crate::games::gaps::moves::Moves;
use crate::games::gaps::search::state::State;
use crate::games::gaps::search::state::permutations::RowPermutations;
use crate::games::gaps::search::state::reconstruction::reconstruct_moves;
use crate::games::gaps::search::state::steps::Step;
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Position};
use crate::model::threads::map_in_order;
use crate::{AnyGenerator, Failure, Halt, Meter, Move, VectorPath, memory};

/// How many entries are expanded, and their successors looked up, together.
const BATCH: usize = 64;
/// As a search grows it takes more entries at a time, which threads can share: from the fewest to the most, one for
/// so many that it has met.
const FEWEST_TAKEN: usize = 16;
const MOST_TAKEN: usize = 256 * BATCH;
const MET_FOR_ONE_TAKEN: usize = 64;

/// How far a search has come.
pub(crate) enum Progress {
    Won(Vec<Move>),
    /// No position that can be reached is won.
    Refuted,
    Paused,
}

/// What some entries lead to.
struct Batch<S: Shape> {
    /// With their hashes.
    successors: Vec<(Entry<S>, u32)>,
    /// The number of an entry that is won.
    won: Option<u32>,
}

/// A search that can pause and go on.
pub(crate) struct Exhaustive<S: Shape> {
    start: Position<S>,
    two_rule: TwoRule,
    successors: Successors<S>,
    visited: Visited<S>,
}

impl<S: Shape> Exhaustive<S> {
    pub(crate) fn new(rules: Gaps<S>, start: Position<S>, generator: AnyGenerator) -> Self {
        let two_rule = rules.options.two_rule;
        let visited = Visited::new(two_rule != TwoRule::Free || start.redeals_left > 0);
        Self { start, two_rule, successors: Successors::new(rules, start.redeals_left, generator), visited }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.visited.bytes() + self.successors.bytes()
    }

    fn add_start(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let state = State::of(self.start, self.two_rule);
        let key = Key::of(&state, 0);
        self.visited.add(
            &[(Entry::new(key, state.twos.permutations, 0), key.hash())],
            self.successors.bytes(),
            meter,
        )
    }

    /// Goes on until `meter` has counted `until` nodes.
    pub(crate) fn resume(&mut self, until: u64, meter: &mut Meter) -> Result<Progress, Halt> {
        let (mut taken, mut entries_in_batches) = (Vec::new(), 0);
        while meter.nodes() < until {
            if self.visited.count() == 0 {
                self.add_start(meter)?;
            }
            let most = (self.visited.count() / MET_FOR_ONE_TAKEN).clamp(FEWEST_TAKEN, MOST_TAKEN);
            taken.clear();
            memory::reserve(&mut taken, most)?;
            taken.extend(std::iter::from_fn(|| self.visited.take()).take(most));
            if taken.is_empty() {
                return Ok(Progress::Refuted);
            }
            // The batches count as large as the last ones, for how many wait at once depends on the threads.
            let entries = taken.capacity() + std::mem::take(&mut entries_in_batches);
            let (other_bytes, mut won) =
                (self.successors.bytes() + entries * size_of::<(Entry<S>, u32)>(), None);
            map_in_order(
                taken.len().div_ceil(BATCH),
                meter.threads(),
                |at| Self::expand(&self.successors, &taken[at * BATCH..taken.len().min((at + 1) * BATCH)]),
                |batch| {
                    let batch = batch.as_ref().map_err(|&failure| failure)?;
                    (won, entries_in_batches) =
                        (won.or(batch.won), entries_in_batches + batch.successors.capacity());
                    if won.is_none() {
                        self.visited.add(&batch.successors, other_bytes, meter)
                    } else {
                        Ok(())
                    }
                },
            )?;
            if let Some(won) = won {
                return Ok(Progress::Won(self.line(won as usize, meter)?));
            }
        }
        Ok(Progress::Paused)
    }

    fn expand(successors: &Successors<S>, entries: &[(Entry<S>, u32)]) -> Result<Batch<S>, Failure> {
        let mut batch = Batch { successors: memory::with_capacity(2 * entries.len())?, won: None };
        VectorPath::chosen().run(
            #[inline(always)]
            || {
                for (entry, number) in entries {
                    let is_won = successors.visit(
                        entry,
                        #[inline(always)]
                        |_, key, permutations| {
                            memory::push(&mut batch.successors, (Entry::new(key, permutations, *number), 0))
                        },
                    )?;
                    batch.won = batch.won.or(is_won.then_some(*number));
                }
                for (entry, hash) in &mut batch.successors {
                    *hash = entry.key.hash();
                }
                Ok(batch)
            },
        )
    }

    fn state(&self, number: usize) -> State<S> {
        let Entry { key, permutations, .. } = self.visited.get(number);
        key.state(*permutations, self.two_rule)
    }

    /// The moves that lead to a won entry, found from the last one back.
    #[cold]
    fn line(&self, mut number: usize, meter: &mut Meter) -> Result<Vec<Move>, Halt> {
        let (won, two_rule) = (self.state(number), self.two_rule);
        let (mut end, mut needed, mut steps, mut rounds) =
            (won.position, won.present_permutations(), Vec::new(), Vec::new());
        let mut spell = |start: &Position<S>, steps: &mut Vec<Step>, end: &Position<S>| {
            steps.reverse();
            rounds.push(reconstruct_moves(start, &std::mem::take(steps), end, two_rule));
        };
        while number > 0 {
            let (parent, edge, permutations) = self.arrival(number, needed, meter)?;
            (number, needed) = (parent, permutations);
            match edge {
                Edge::Step(step) => steps.push(step),
                Edge::Redeal { before, after } => {
                    spell(&after, &mut steps, &end);
                    (end, needed) =
                        (before, State { position: before, ..self.state(parent) }.present_permutations());
                }
            }
        }
        spell(&self.start, &mut steps, &end);
        rounds.reverse();
        Ok(rounds.join(&Moves::<S>::REDEAL))
    }

    /// An entry and its edge that lead to entry `number` under some of the `needed` permutations, and those.
    /// If none of them is the entry's own, the step after it has widened them, and any will do.
    fn arrival(
        &self,
        number: usize,
        needed: RowPermutations,
        meter: &mut Meter,
    ) -> Result<(usize, Edge<S>, RowPermutations), Halt> {
        let entry = *self.visited.get(number);
        let needed =
            Some(needed & entry.permutations).filter(|own| !own.is_empty()).unwrap_or(entry.permutations);
        for parent in entry.parent as usize.. {
            let mut found = None;
            self.successors.visit(self.visited.get(parent), |edge, key, permutations| {
                if key == entry.key && !(permutations & needed).is_empty() {
                    found = Some((parent, edge, permutations & needed));
                }
                Ok(())
            })?;
            if let Some(found) = found {
                return Ok(found);
            }
            if parent.is_multiple_of(1 << 12) {
                meter.check()?;
            }
        }
        unreachable!("an entry has only the permutations that its parents gave it")
    }
}

#[cfg(test)]
impl<S: Shape> Exhaustive<S> {
    /// Searches all rounds but the last, and expects no win. Gives the positions before and after the last redeal.
    pub(crate) fn last_redeals(mut self) -> Vec<[Position<S>; 2]> {
        let (mut redeals, mut meter) = (Vec::new(), Meter::new(crate::Budget::UNLIMITED, &|| false));
        self.add_start(&mut meter).unwrap();
        while let Some((entry, _)) = self.visited.take() {
            let mut next = Vec::new();
            let visit = |edge, key: Key<S>, permutations| match edge {
                Edge::Redeal { before, after } if after.redeals_left == 0 => {
                    memory::push(&mut redeals, [before, after])
                }
                _ => memory::push(&mut next, (Entry::new(key, permutations, 0), key.hash())),
            };
            assert!(!self.successors.visit(&entry, visit).unwrap());
            self.visited.add(&next, 0, &mut meter).unwrap();
        }
        redeals
    }
}
