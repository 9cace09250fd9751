//! The complete search of Trumps Row and Montana: through every redeal, with exact keys.
//!
//! Many lines lead to the same cards under other seatings. Breadth first, they meet before any of them goes
//! on, and go on as one. That nearly halves the work. Depth first may come upon a win early, which is
//! worth more where the Twos have no seatings, and with redeals left, where few searches end.

mod key;
mod visited;

use std::collections::HashMap;

use self::key::{Key, Round};
use self::visited::{Entry, Visited};
use crate::games::gaps::TwoRule;
use crate::games::gaps::moves::Moves;
use crate::games::gaps::search::state::State;
use crate::games::gaps::search::state::pruning::{Goal, necessary_steps};
use crate::games::gaps::search::state::seatings::Seatings;
use crate::games::gaps::search::state::spelling::spell_out;
use crate::games::gaps::search::state::steps::Step;
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Position};
use crate::{AnyGenerator, Failure, Halt, Meter, Move, Rules, VectorPath};

/// How many states are looked up together.
const BATCH: usize = 32;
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

/// A search that can pause and go on.
pub(crate) struct Exhaustive<S: Shape> {
    rules: Gaps<S>,
    start: Position<S>,
    generators: HashMap<Round, AnyGenerator>,
    /// The states that are still to be looked up, with their hashes.
    batch: Vec<(Entry<S>, u32)>,
    visited: Visited<S>,
}

impl<S: Shape> Exhaustive<S> {
    pub(crate) fn new(rules: Gaps<S>, start: Position<S>, generator: AnyGenerator) -> Self {
        let state = State::of(start, rules.options.two_rule);
        let (key, seatings) = (Key::of(&state, 0), state.twos.seatings);
        let batch = vec![(Entry { key, seatings, parent: 0, earlier: Seatings::default() }, key.hash())];
        let generators = HashMap::from([(key.round(), generator)]);
        let is_depth_first = rules.options.two_rule != TwoRule::Free || start.redeals_left > 0;
        Self { rules, start, generators, batch, visited: Visited::new(is_depth_first) }
    }

    pub(crate) fn bytes(&self) -> usize {
        self.visited.bytes() + self.generator_bytes()
    }

    fn generator_bytes(&self) -> usize {
        self.generators.len() * GENERATOR_BYTES
    }

    /// Goes on until `meter` has counted `until` nodes.
    pub(crate) fn resume(&mut self, until: u64, meter: &mut Meter) -> Result<Progress, Halt> {
        VectorPath::chosen().run(
            #[inline(always)]
            || {
                let mut batch = std::mem::take(&mut self.batch);
                while meter.nodes() < until {
                    meter.spend(batch.len() as u64)?;
                    self.visited.add(&batch, self.generator_bytes(), meter)?;
                    batch.clear();
                    while batch.len() < BATCH {
                        let Some(number) = self.visited.take() else { break };
                        let (parent, earlier) = (number as u32, Seatings::default());
                        let is_won = self.expand(
                            number,
                            #[inline(always)]
                            |_, key, seatings| batch.push((Entry { key, seatings, parent, earlier }, 0)),
                        )?;
                        if is_won {
                            return Ok(Progress::Won(self.line(number, meter)?));
                        }
                    }
                    if batch.is_empty() {
                        return Ok(Progress::Refuted);
                    }
                    for (entry, hash) in &mut batch {
                        *hash = entry.key.hash();
                        self.visited.expect(*hash);
                    }
                }
                self.batch = batch;
                Ok(Progress::Paused)
            },
        )
    }

    #[inline(always)]
    fn state(&self, number: usize) -> State<S> {
        let Entry { key, seatings, .. } = self.visited.get(number);
        key.state(*seatings, self.rules.options.two_rule)
    }

    /// Visits the states that must be searched after an entry. Returns whether it is won itself.
    #[inline(always)]
    fn expand(
        &mut self,
        number: usize,
        mut visit: impl FnMut(Edge<S>, Key<S>, Seatings),
    ) -> Result<bool, Failure> {
        let (key, mut state) = (self.visited.get(number).key, self.state(number));
        let (goal, steps) = (self.goal_with(state.position.redeals_left), state.steps());
        let is_stuck = steps.as_slice().is_empty();
        if is_stuck && Gaps::is_won(&state.position) {
            return Ok(true);
        }
        for &step in necessary_steps(&state, steps, goal).as_slice() {
            visit(Edge::Step(step), key.after(&state, step), state.seatings_after(step));
        }
        let mut may_redeal = goal == Goal::AnyPosition || (goal == Goal::AnyEnd && is_stuck);
        while may_redeal {
            let (after, round) = self.redeal(state.position, key.round())?;
            let next = State::of(after, self.rules.options.two_rule);
            let edge = Edge::Redeal { before: state.position, after };
            visit(edge, Key::of(&next, round.numbers_used), next.twos.seatings);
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

    fn redeal(&mut self, mut position: Position<S>, round: Round) -> Result<(Position<S>, Round), Failure> {
        let mut generator = self.generators[&round].clone();
        let numbers_used = round.numbers_used + position.redeal(&mut generator);
        let next = Round { redeals_left: position.redeals_left, numbers_used };
        self.generators.try_reserve(1)?;
        self.generators.entry(next).or_insert(generator);
        Ok((position, next))
    }

    /// The moves that lead to a won entry, found from the last one back.
    #[cold]
    fn line(&mut self, mut number: usize, meter: &mut Meter) -> Result<Vec<Move>, Halt> {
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
        &mut self,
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
        let mut batch = std::mem::take(&mut self.batch);
        loop {
            self.visited.add(&std::mem::take(&mut batch), 0, &mut meter).unwrap();
            let Some(number) = self.visited.take() else { return redeals };
            let visit = |edge, key: Key<S>, seatings| match edge {
                Edge::Redeal { before, after } if after.redeals_left == 0 => redeals.push([before, after]),
                _ => {
                    batch.push((Entry { key, seatings, parent: 0, earlier: Seatings::default() }, key.hash()))
                }
            };
            assert!(!self.expand(number, visit).unwrap());
        }
    }
}
