//! The states that the exhaustive search must try after one of its entries: those after the steps that pruning leaves,
//! and after each redeal that is allowed.

use std::collections::HashMap;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::key::{Key, Round};
use super::visited::Entry;
use crate::games::gaps::search::state::State;
use crate::games::gaps::search::state::permutations::RowPermutations;
use crate::games::gaps::search::state::pruning::{Goal, necessary_gaps};
use crate::games::gaps::search::state::steps::{GapSet, Step};
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Position, TwoRule};
use crate::{AnyGenerator, Failure, Rules};

/// Room for the largest generator, PySolFC's Mersenne Twister.
const GENERATOR_BYTES: usize = 2600;

/// What leads from one state to the next.
#[derive(Clone, Copy)]
pub(super) enum Edge<S: Shape> {
    Step(Step),
    Redeal { before: Position<S>, after: Position<S> },
}

pub(super) struct Successors<S: Shape> {
    rules: Gaps<S>,
    /// The generator at the start of each round that has been reached. It is the same whichever thread stores it.
    generators: Mutex<HashMap<Round, AnyGenerator>>,
}

impl<S: Shape> Successors<S> {
    pub(super) fn new(rules: Gaps<S>, redeals_left: u8, generator: AnyGenerator) -> Self {
        let first = Round { redeals_left, numbers_used: 0 };
        Self { rules, generators: Mutex::new(HashMap::from([(first, generator)])) }
    }

    #[inline(always)]
    pub(super) fn two_rule(&self) -> TwoRule {
        self.rules.options.two_rule
    }

    pub(super) fn bytes(&self) -> usize {
        self.generators().len() * GENERATOR_BYTES
    }

    fn generators(&self) -> MutexGuard<'_, HashMap<Round, AnyGenerator>> {
        self.generators.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Visits the successors of an entry. Returns whether it is won itself.
    #[inline(always)]
    pub(super) fn visit(
        &self,
        Entry { key, permutations, .. }: &Entry<S>,
        mut visit: impl FnMut(Edge<S>, Key<S>, RowPermutations) -> Result<(), Failure>,
    ) -> Result<bool, Failure> {
        let two_rule = self.two_rule();
        let mut state = key.state(*permutations, two_rule);
        let goal = self.goal_with(state.position.redeals_left);
        let gaps = necessary_gaps(&state, goal);
        let steps = state.steps_into(gaps);
        let is_stuck = gaps == GapSet::ALL && steps.as_slice().is_empty();
        if is_stuck && Gaps::is_won(&state.position) {
            return Ok(true);
        }
        for &step in steps.as_slice() {
            visit(Edge::Step(step), key.after(&state, step), state.permutations_after(step))?;
        }
        // Each permutation keeps other sequences, so each is redealt.
        let mut may_redeal = goal == Goal::AnyPosition || (goal == Goal::AnyEnd && is_stuck);
        while may_redeal {
            let (after, round) = self.redeal(state.position, key.round())?;
            let next = State::of(after, two_rule);
            let edge = Edge::Redeal { before: state.position, after };
            visit(edge, Key::of(&next, round.numbers_used), next.twos.permutations)?;
            may_redeal = state.drop_present_permutation();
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
}
