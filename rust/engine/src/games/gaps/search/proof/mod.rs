//! The complete search of Trumps Row and Montana: through every redeal, with exact keys.
//!
//! Many lines lead to the same cards under other seatings. Breadth first, they meet before any of them goes
//! on, and go on as one. That nearly halves the work. Depth first may come upon a win early, which is
//! worth more where the Twos have no seatings, and with redeals left, where few searches end.

mod key;
mod visited;

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use self::key::{Key, Round};
use self::visited::{Entry, Visited};
use crate::games::gaps::TwoRule;
use crate::games::gaps::moves::Moves;
use crate::games::gaps::search::state::State;
use crate::games::gaps::search::state::pruning::{ALL_GAPS, Goal, necessary_gaps};
use crate::games::gaps::search::state::seatings::Seatings;
use crate::games::gaps::search::state::spelling::spell_out;
use crate::games::gaps::search::state::steps::Step;
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Position};
use crate::{AnyGenerator, Failure, Halt, Meter, Move, Rules, VectorPath, memory};

/// How many entries are expanded, and their successors looked up, together.
const BATCH: usize = 64;
/// As a search grows it takes more entries at a time, which threads can share: from the fewest to the most, one for
/// so many that it has met.
const FEWEST_TAKEN: usize = 16;
const MOST_TAKEN: usize = 256 * BATCH;
const MET_FOR_ONE_TAKEN: usize = 64;
/// Room for the largest generator, PySolFC's Mersenne Twister.
const GENERATOR_BYTES: usize = 2600;

/// How far a search has come.
pub(crate) enum Progress {
    Won(Vec<Move>),
    /// No position that can be reached is won.
    Refuted,
    Paused,
}

/// What leads from one state to the next.
#[derive(Clone, Copy)]
enum Edge<S: Shape> {
    Step(Step),
    Redeal { before: Position<S>, after: Position<S> },
}

/// What some entries lead to.
#[derive(Default)]
struct Batch<S: Shape> {
    /// With their hashes.
    successors: Vec<(Entry<S>, u32)>,
    /// The number of an entry that is won.
    won: Option<u32>,
}

/// A search that can pause and go on.
pub(crate) struct Exhaustive<S: Shape> {
    rules: Gaps<S>,
    start: Position<S>,
    generators: Mutex<HashMap<Round, AnyGenerator>>,
    /// What is still to be looked up.
    batches: Vec<Batch<S>>,
    visited: Visited<S>,
}

impl<S: Shape> Exhaustive<S> {
    pub(crate) fn new(rules: Gaps<S>, start: Position<S>, generator: AnyGenerator) -> Self {
        let state = State::of(start, rules.options.two_rule);
        let (key, seatings) = (Key::of(&state, 0), state.twos.seatings);
        let batches = vec![Batch { successors: vec![(Entry::new(key, seatings, 0), key.hash())], won: None }];
        let generators = Mutex::new(HashMap::from([(key.round(), generator)]));
        let is_depth_first = rules.options.two_rule != TwoRule::Free || start.redeals_left > 0;
        Self { rules, start, generators, batches, visited: Visited::new(is_depth_first) }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.visited.bytes() + self.other_bytes(&self.batches)
    }

    fn other_bytes(&self, batches: &[Batch<S>]) -> usize {
        let successors: usize = batches.iter().map(|batch| batch.successors.capacity()).sum();
        self.generators().len() * GENERATOR_BYTES + successors * size_of::<(Entry<S>, u32)>()
    }

    fn generators(&self) -> MutexGuard<'_, HashMap<Round, AnyGenerator>> {
        self.generators.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Goes on until `meter` has counted `until` nodes.
    pub(crate) fn resume(&mut self, until: u64, meter: &mut Meter) -> Result<Progress, Halt> {
        let (mut batches, mut taken) = (std::mem::take(&mut self.batches), Vec::new());
        while meter.nodes() < until {
            let other_bytes = self.other_bytes(&batches);
            self.visited.add_all(
                batches.iter().map(|batch| batch.successors.as_slice()),
                other_bytes,
                meter,
            )?;
            let most = (self.visited.count() / MET_FOR_ONE_TAKEN).clamp(FEWEST_TAKEN, MOST_TAKEN);
            taken.clear();
            memory::reserve(&mut taken, most)?;
            taken.extend(std::iter::from_fn(|| self.visited.take()).take(most));
            if taken.is_empty() {
                return Ok(Progress::Refuted);
            }
            batches.resize_with(taken.len().div_ceil(BATCH), Batch::default);
            meter.share(taken.chunks(BATCH).zip(&mut batches), meter.threads(), |(numbers, batch)| {
                VectorPath::chosen().run(
                    #[inline(always)]
                    || self.expand_all(numbers, batch),
                )
            })?;
            if let Some(won) = batches.iter().find_map(|batch| batch.won) {
                return Ok(Progress::Won(self.line(won as usize, meter)?));
            }
        }
        self.batches = batches;
        Ok(Progress::Paused)
    }

    #[inline(always)]
    fn expand_all(&self, numbers: &[u32], Batch { successors, won }: &mut Batch<S>) -> Result<(), Failure> {
        successors.clear();
        for &number in numbers {
            let is_won = self.expand(
                number as usize,
                #[inline(always)]
                |_, key, seatings| memory::push(successors, (Entry::new(key, seatings, number), 0)),
            )?;
            *won = won.or(is_won.then_some(number));
        }
        for (entry, hash) in successors {
            *hash = entry.key.hash();
        }
        Ok(())
    }

    #[inline(always)]
    fn state(&self, number: usize) -> State<S> {
        let Entry { key, seatings, .. } = self.visited.get(number);
        key.state(*seatings, self.rules.options.two_rule)
    }

    /// Visits the states that must be searched after an entry. Returns whether it is won itself.
    #[inline(always)]
    fn expand(
        &self,
        number: usize,
        mut visit: impl FnMut(Edge<S>, Key<S>, Seatings) -> Result<(), Failure>,
    ) -> Result<bool, Failure> {
        let (key, mut state) = (self.visited.get(number).key, self.state(number));
        let goal = self.goal_with(state.position.redeals_left);
        let gaps = necessary_gaps(&state, goal);
        let steps = state.steps_into(gaps);
        let is_stuck = gaps == ALL_GAPS && steps.as_slice().is_empty();
        if is_stuck && Gaps::is_won(&state.position) {
            return Ok(true);
        }
        for &step in steps.as_slice() {
            visit(Edge::Step(step), key.after(&state, step), state.seatings_after(step))?;
        }
        let mut may_redeal = goal == Goal::AnyPosition || (goal == Goal::AnyEnd && is_stuck);
        while may_redeal {
            let (after, round) = self.redeal(state.position, key.round())?;
            let next = State::of(after, self.rules.options.two_rule);
            let edge = Edge::Redeal { before: state.position, after };
            visit(edge, Key::of(&next, round.numbers_used), next.twos.seatings)?;
            may_redeal = state.drop_present_seating();
        }
        Ok(false)
    }

    fn goal_with(&self, redeals_left: u8) -> Goal {
        match (redeals_left, self.rules.redeals_any_time()) {
            (0, _) => Goal::Win,
            (_, false) => Goal::AnyEnd,
            (_, true) => Goal::AnyPosition,
        }
    }

    fn redeal(&self, mut position: Position<S>, round: Round) -> Result<(Position<S>, Round), Failure> {
        let mut generator = self.generators()[&round].clone();
        let numbers_used = round.numbers_used + position.redeal(&mut generator);
        let next = Round { redeals_left: position.redeals_left, numbers_used };
        let mut generators = self.generators();
        generators.try_reserve(1)?;
        generators.entry(next).or_insert(generator);
        Ok((position, next))
    }

    /// The moves that lead to a won entry, found from the last one back.
    #[cold]
    fn line(&self, mut number: usize, meter: &mut Meter) -> Result<Vec<Move>, Halt> {
        let (won, two_rule) = (self.state(number), self.rules.options.two_rule);
        let (mut end, mut needed, mut steps, mut rounds) =
            (won.position, won.present_seatings(), Vec::new(), Vec::new());
        let mut spell = |start: &Position<S>, steps: &mut Vec<Step>, end: &Position<S>| {
            steps.reverse();
            rounds.push(spell_out(start, &std::mem::take(steps), end, two_rule));
        };
        while number > 0 {
            let (parent, edge, seatings) = self.arrival(number, needed, meter)?;
            (number, needed) = (parent, seatings);
            match edge {
                Edge::Step(step) => steps.push(step),
                Edge::Redeal { before, after } => {
                    spell(&after, &mut steps, &end);
                    (end, needed) =
                        (before, State { position: before, ..self.state(parent) }.present_seatings());
                }
            }
        }
        spell(&self.start, &mut steps, &end);
        rounds.reverse();
        Ok(rounds.join(&Moves::<S>::REDEAL))
    }

    /// An entry and its edge that lead to entry `number` under some of the `needed` seatings, and those.
    /// If none of them is the entry's own, the step after it has widened them, and any will do.
    fn arrival(
        &self,
        number: usize,
        needed: Seatings,
        meter: &mut Meter,
    ) -> Result<(usize, Edge<S>, Seatings), Halt> {
        let entry = *self.visited.get(number);
        let needed = Some(needed & entry.seatings).filter(|own| !own.is_empty()).unwrap_or(entry.seatings);
        for parent in entry.parent as usize.. {
            let mut found = None;
            self.expand(parent, |edge, key, seatings| {
                if key == entry.key && !(seatings & needed).is_empty() {
                    found = Some((parent, edge, seatings & needed));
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
        unreachable!("an entry has only the seatings that its parents gave it")
    }
}

#[cfg(test)]
impl<S: Shape> Exhaustive<S> {
    /// Searches all rounds but the last, and expects no win. Gives the positions before and after the last redeal.
    pub(crate) fn last_redeals(mut self) -> Vec<[Position<S>; 2]> {
        let (mut redeals, mut meter) = (Vec::new(), Meter::new(crate::Budget::UNLIMITED, &|| false));
        let mut successors = self.batches.remove(0).successors;
        loop {
            self.visited.add_all([&*std::mem::take(&mut successors)].into_iter(), 0, &mut meter).unwrap();
            let Some(number) = self.visited.take() else { return redeals };
            let visit = |edge, key: Key<S>, seatings| match edge {
                Edge::Redeal { before, after } if after.redeals_left == 0 => {
                    memory::push(&mut redeals, [before, after])
                }
                _ => memory::push(&mut successors, (Entry::new(key, seatings, 0), key.hash())),
            };
            assert!(!self.expand(number as usize, visit).unwrap());
        }
    }
}
