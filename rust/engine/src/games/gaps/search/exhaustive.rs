//! The complete search of Trumps Row and Montana: depth first, through every redeal, with exact keys.

use super::pruning::{Goal, necessary_steps};
use super::seatings::Seatings;
use super::spelling::spell_out;
use super::state::State;
use super::steps::{Step, Steps};
use super::visited::Visited;
use crate::games::gaps::grid::Code;
use crate::games::gaps::moves::Moves;
use crate::games::gaps::shape::{Array, Shape, width};
use crate::games::gaps::{Gaps, Position};
use crate::{AnyGenerator, Halt, Meter, Move, Rules, VectorPath, memory};

/// A state on the path that leaves a choice.
struct Frame<S: Shape> {
    state: State<S>,
    untried: Steps,
    /// Whether the state's present seating, and those after it, are still to be redealt.
    may_redeal: bool,
    /// How many steps and rounds lead here.
    steps: usize,
    rounds: usize,
}

struct Round<S: Shape> {
    /// Where the round before ended.
    before: Position<S>,
    start: Position<S>,
    first_step: usize,
    generator: AnyGenerator,
    /// With the redeals left, this settles the generator's future: each number advances it alike.
    numbers_used: u16,
}

/// How far a search has come.
pub(super) enum Progress {
    Won(Vec<Move>),
    /// No position that can be reached is won.
    Refuted,
    Paused,
}

/// A search that can pause and go on.
pub(super) struct Exhaustive<S: Shape> {
    rules: Gaps<S>,
    /// Where the search goes on, before it turns to the path.
    next: Option<State<S>>,
    /// On the heap, not the call stack: with Threes that circle it can be very long.
    path: Vec<Frame<S>>,
    steps: Vec<Step>,
    rounds: Vec<Round<S>>,
    /// The seatings under which each key has been searched.
    visited: Visited<S::Key, Seatings>,
}

impl<S: Shape> Exhaustive<S> {
    pub(super) fn new(rules: Gaps<S>, start: Position<S>, generator: AnyGenerator) -> Self {
        let rounds = vec![Round { before: start, start, first_step: 0, generator, numbers_used: 0 }];
        let next = Some(State::of(start, rules.options.fixed_suits));
        Self { rules, next, path: Vec::new(), steps: Vec::new(), rounds, visited: Visited::new() }
    }

    pub(super) fn bytes(&self) -> usize {
        self.visited.bytes() + self.path_bytes()
    }

    fn path_bytes(&self) -> usize {
        2 * (self.path.capacity() * size_of::<Frame<S>>() + self.steps.capacity() * size_of::<Step>())
    }

    /// Goes on until `meter` has counted `until` nodes.
    pub(super) fn resume(&mut self, until: u64, meter: &mut Meter) -> Result<Progress, Halt> {
        VectorPath::chosen().run(
            #[inline(always)]
            || {
                while meter.nodes() < until {
                    let next = if self.next.is_some() { self.next.take() } else { self.next_choice()? };
                    let Some(state) = next else {
                        return Ok(Progress::Refuted);
                    };
                    if let Some(end) = self.descend(state, meter)? {
                        return Ok(Progress::Won(self.line(end)));
                    }
                }
                Ok(Progress::Paused)
            },
        )
    }

    /// The state after the last choice that is left to try.
    #[inline(always)]
    fn next_choice(&mut self) -> Result<Option<State<S>>, Halt> {
        while let Some(frame) = self.path.last_mut() {
            self.steps.truncate(frame.steps);
            self.rounds.truncate(frame.rounds);
            let state = frame.state;
            if let Some(step) = frame.untried.pop() {
                memory::push(&mut self.steps, step)?;
                return Ok(Some(state.after(step)));
            }
            if frame.may_redeal {
                frame.may_redeal = frame.state.drop_present_seating();
                return Ok(Some(self.redeal(state.position)));
            }
            self.path.pop();
        }
        Ok(None)
    }

    /// Takes the steps that leave no choice, and puts the first state that does on the path. Returns the won
    /// position, if that is where they lead.
    #[inline(always)]
    fn descend(&mut self, mut state: State<S>, meter: &mut Meter) -> Result<Option<Position<S>>, Halt> {
        let goal = self.rules.goal_with(state.position.redeals_left);
        loop {
            meter.spend(1)?;
            let mut untried = state.steps();
            let is_stuck = untried.as_slice().is_empty();
            if is_stuck && Gaps::is_won(&state.position) {
                return Ok(Some(state.position));
            }
            let may_redeal = goal == Goal::AnyPosition || (goal == Goal::AnyEnd && is_stuck);
            // Only a state that leaves a choice is worth remembering.
            if may_redeal || untried.as_slice().len() > 1 {
                let key = key_of(&state, self.rounds[self.rounds.len() - 1].numbers_used);
                let seatings = state.twos.seatings;
                match self.visited.entry(&key, seatings, self.path_bytes(), meter)? {
                    Some(searched) if (seatings - *searched).is_empty() => return Ok(None),
                    Some(searched) => *searched = *searched | seatings,
                    None => {}
                }
                untried = necessary_steps(&state, untried, goal);
            }
            if may_redeal || untried.as_slice().len() > 1 {
                // A Two enters last, since the seatings are wider before that and cover those after it.
                untried.as_mut_slice().sort_unstable_by_key(|step| !state.twos.is_seat(step.to));
                let (steps, rounds) = (self.steps.len(), self.rounds.len());
                memory::push(&mut self.path, Frame { state, untried, may_redeal, steps, rounds })?;
                return Ok(None);
            }
            let Some(step) = untried.pop() else { return Ok(None) };
            state.play(step);
            memory::push(&mut self.steps, step)?;
        }
    }

    fn redeal(&mut self, before: Position<S>) -> State<S> {
        let last = &self.rounds[self.rounds.len() - 1];
        // A shuffle takes one number less than it has cards.
        let numbers_used = last.numbers_used + u16::from(Gaps::<S>::FULL_SCORE - Gaps::score(&before) - 1);
        let (mut start, mut generator) = (before, last.generator.clone());
        start.redeal(&mut generator);
        self.rounds.push(Round { before, start, first_step: self.steps.len(), generator, numbers_used });
        State::of(start, self.rules.options.fixed_suits)
    }

    fn line(&self, won: Position<S>) -> Vec<Move> {
        let ends = self.rounds[1..].iter().map(|next| (next.before, next.first_step));
        let rounds = self.rounds.iter().zip(ends.chain([(won, self.steps.len())]));
        let spelt = rounds.map(|(round, (end, last_step))| {
            spell_out(
                &round.start,
                &self.steps[round.first_step..last_step],
                &end,
                self.rules.options.fixed_suits,
            )
        });
        spelt.collect::<Vec<_>>().join(&Moves::<S>::REDEAL)
    }
}

/// Every card's cell, the redeals left and how many numbers the generator has given.
#[inline(always)]
fn key_of<S: Shape>(state: &State<S>, numbers_used: u16) -> S::Key {
    let (mut key, mut at) = (S::Key::filled(0), 0);
    for suit in 0..S::ROWS {
        let cells =
            &state.position.places.as_ref()[Code::two(suit).index()..][..usize::from(width::<S>(suit)) - 1];
        for (byte, cell) in key.as_mut()[at..].iter_mut().zip(cells) {
            *byte = cell.byte();
        }
        key.as_mut()[at] = state.place_in_key(Code::two(suit)).byte();
        at += cells.len();
    }
    let [low, high] = numbers_used.to_le_bytes();
    key.as_mut()[at..]
        .copy_from_slice(&[state.position.redeals_left, low, high, 0][..size_of::<S::Key>() - at]);
    key
}

impl<S: Shape> Gaps<S> {
    pub(super) fn goal_with(&self, redeals_left: u8) -> Goal {
        match (redeals_left, self.redeals_any_time()) {
            (0, _) => Goal::Win,
            (_, false) => Goal::AnyEnd,
            (_, true) => Goal::AnyPosition,
        }
    }
}

#[cfg(test)]
impl<S: Shape> Exhaustive<S> {
    /// Searches all rounds but the last, and expects no win. Gives the positions before and after the last redeal.
    pub(super) fn last_redeals(mut self) -> Vec<[Position<S>; 2]> {
        let (mut redeals, mut meter) = (Vec::new(), Meter::new(crate::Budget::UNLIMITED, &|| false));
        while let Some(state) = self.next.take().or_else(|| self.next_choice().unwrap()) {
            match self.rounds.last().filter(|round| round.start.redeals_left == 0) {
                Some(round) => redeals.push([round.before, round.start]),
                None => assert!(self.descend(state, &mut meter).unwrap().is_none()),
            }
        }
        redeals
    }
}
