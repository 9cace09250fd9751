//! The engine is generic over the game and Python is not. These traits hide the game's type.

use std::any::Any;
use std::sync::Arc;

use pazienza_engine::batch::{
    self, Origin, Outcomes, Policy, PolicyError, Poll, Recorder, Recording, Seeds, Verdicts,
};
use pazienza_engine::*;
use pyo3::PyErr;

/// All that a game must implement to be offered to Python.
pub trait Complete: Describe + Strategy + Maximise + Observe {}

impl<R: Describe + Strategy + Maximise + Observe> Complete for R {}

/// The [`Rules::Position`] of any game.
pub type AnyPosition = Box<dyn Any + Send>;

/// Declares a trait and implements it for every game `R`, so that each method is written once.
macro_rules! for_every_game {
    ($(#[$doc:meta])* trait $trait:ident for $type:ty {
        $(fn $name:ident($($parameters:tt)*) -> $result:ty $body:block)*
    }) => {
        $(#[$doc])*
        pub trait $trait: Any + Send + Sync {
            $(fn $name($($parameters)*) -> $result;)*
        }

        impl<R: Complete> $trait for $type {
            $(fn $name($($parameters)*) -> $result $body)*
        }
    };
}

for_every_game! {
    /// The [`Rules`] of any game.
    trait AnyRules for R {
        fn full_score(&self) -> u8 { R::FULL_SCORE }
        fn step_limit(&self) -> usize { R::STEP_LIMIT }
        fn description(&self) -> Description { Describe::description(self) }
        fn scale(&self, stop: Stop) -> Result<Scale, Failure> { Scale::of(*self, stop) }
        fn value(&self, card: Card) -> Option<u8> { Rules::value(self, card) }
        fn odd_cards(&self, present: CardMask) -> Vec<Card> { odd_cards(self, present) }
        fn check_seed(&self, seed: Seed) -> Result<Seed, NotInPysol> { check_seed::<R>(seed) }
        fn deal(&self, seed: Seed) -> Result<Box<dyn AnyGame>, NotInPysol> {
            Ok(Box::new(Game::deal(*self, seed)?))
        }
        fn setup(&self, text: &str, seed: u64, is_real: bool) -> Result<Box<dyn AnyGame>, ParseError> {
            let setup = if is_real { Game::setup_real } else { Game::setup };
            Ok(Box::new(setup(*self, text, seed)?))
        }
        fn observation_sizes(&self) -> Vec<u8> { Observe::observation_sizes(self) }
        fn origin(&self, forward_only: bool) -> Box<dyn AnyOrigin> { Box::new(Origin { forward_only, ..Origin::deals(*self) }) }
        fn survey(
            &self, seeds: Seeds, budget: Budget, out: Verdicts, threads: usize, poll: Poll,
        ) -> Result<(), Failure> {
            batch::survey(*self, seeds, budget, out, threads, poll)
        }
        fn vector_env(
            &self, states: &[EnvState<AnyPosition>], max_steps: usize, forward_only: bool,
        ) -> Result<Box<dyn AnyVectorEnv>, StepError> {
            let filter = ActionFilter { rules: *self, forward_only };
            let envs = VectorEnv::restore(filter, states, |position| *position.downcast_ref().expect("it has these rules"), max_steps)?;
            Ok(Box::new(envs))
        }
    }
}

for_every_game! {
    /// A [`Game`] under any rules.
    trait AnyGame for Game<R> {
        fn legal_moves(&self) -> LegalMoves { self.legal_moves() }
        fn forward_moves(&self) -> LegalMoves { self.rules().forward_moves(self.position()) }
        fn play(&mut self, mv: Move) -> Result<(), IllegalMove> { self.play(mv) }
        fn play_shown(&mut self, mv: Move, shown: Shown) -> Result<(), IllegalMove> { self.play_shown(mv, shown) }
        fn reveals(&self, mv: Move) -> bool { self.reveals(mv) }
        fn unseen(&self) -> Vec<Card> { self.unseen() }
        fn shown(&self) -> Vec<(usize, Shown)> { self.shown().map(|(index, shown)| (index, shown.clone())).collect() }
        fn undo(&mut self) -> Option<Move> { self.undo() }
        fn status(&self) -> Status { self.status() }
        fn score(&self) -> u8 { self.score() }
        fn seed(&self) -> Seed { self.seed() }
        fn history(&self) -> Vec<Move> { self.history().collect() }
        fn key(&self) -> Vec<u8> { self.known_key() }
        fn text(&self) -> String { self.known_text() }
        fn any_position(&self) -> AnyPosition { Box::new(*self.position()) }
        fn start(&self) -> Option<String> { self.start() }
        fn rows(&self) -> Vec<Vec<Option<Card>>> { self.rows() }
        fn locate(&self, card: Card) -> Option<Square> { self.locate(card) }
        fn destination(&self, mv: Move) -> Option<Square> { self.destination(mv) }
        fn last_move(&self) -> Option<Move> { self.history().next_back() }
        fn last_move_cells(&self) -> Vec<Square> { self.last_move_cells() }
        fn copy(&self) -> Box<dyn AnyGame> { Box::new(self.clone()) }
        fn resample(&self, seed: u64) -> Box<dyn AnyGame> { Box::new(resample_with_advice(self, seed)) }
        fn without_shuffles(&self) -> Box<dyn AnyGame> { Box::new(self.without_shuffles()) }
        fn has_odd_cards(&self) -> bool { !odd_cards(&self.rules(), R::cards_left(self.position())).is_empty() }
        fn is_real(&self) -> bool { self.is_real() }
        fn began_real(&self) -> bool { self.began_real() }
        fn knows_stock(&self) -> bool { self.knows_stock() }
        fn unknown(&self) -> Option<Hidden> { self.unknown() }
        fn as_real(&self) -> Box<dyn AnyGame> { Box::new(self.as_real()) }
        fn perft(&self, depth: usize, stop: Stop) -> Result<u64, Failure> { self.perft(depth, stop) }
        fn solve(&self, budget: Budget, shorten: bool, stop: Stop) -> Result<Solution, Failure> {
            solve_as_known(self, budget, shorten, stop)
        }
        fn goals(&self) -> Vec<Goal> { R::goals() }
        fn maximise(&self, wish: Wish, budget: Budget, stop: Stop) -> Result<Optimum, Failure> {
            maximise_as_known(self, wish, budget, stop)
        }
        fn prove(&self, budget: Budget, stop: Stop) -> Result<Solution, Failure> { prove(self, budget, stop) }
        fn advise(&self, question: Question, stop: Stop) -> Result<Answer, Failure> { advise(self, question, stop) }
        fn remember(&mut self, advice: Vec<Arc<Advice>>) -> () { self.remember(advice) }
        fn found_win(&self) -> Vec<Move> { found_win(self) }
        fn restore_win(&mut self, moves: Vec<Move>) -> () { restore_win(self, moves) }
        fn review(&self, effort: f64, known_stock: bool, poll: Poll) -> Result<Vec<Reviewed>, Failure> {
            review(self, effort, known_stock, poll)
        }
        fn analyse(&self, budget: Budget, poll: Poll) -> Result<Vec<Verdict>, Failure> { analyse(self, budget, poll) }
        fn grade(&self, scale: &Scale) -> (f64, Option<&'static str>) { scale.grade(self) }
        fn puzzle_solution(&self, max_memory: usize, stop: Stop) -> Result<Option<Vec<Move>>, Failure> {
            puzzle_solution(self, max_memory, stop)
        }
        fn origin(&self, forward_only: bool) -> Box<dyn AnyOrigin> { Box::new(Origin { forward_only, ..Origin::at(self) }) }
        fn rollout(&self, seed: u64, player: Player, stop: Stop) -> Result<Outcome, Failure> {
            Origin::at(self).play(Seed::Integer(seed), player, &mut Default::default(), stop, None)
        }
        fn observe(&self, forward_only: bool) -> Result<Observations, Failure> {
            Observations::of_position(&ActionFilter { rules: self.rules(), forward_only }, self.position())
        }
    }
}

impl dyn AnyGame {
    /// The position, if this is a game of `R`.
    pub fn position<R: Rules>(&self) -> Option<&R::Position> {
        (self as &dyn Any).downcast_ref().map(Game::<R>::position)
    }
}

for_every_game! {
    /// An [`Origin`] of any game.
    trait AnyOrigin for Origin<R> {
        fn moves(&self, seed: Seed, player: Player, stop: Stop) -> Result<Vec<Move>, Failure> {
            self.moves(seed, player, stop)
        }
        fn simulate(
            &self, seeds: Seeds, player: Player, out: Outcomes, threads: usize, poll: Poll,
        ) -> Result<(), Failure> {
            self.simulate(seeds, player, out, threads, poll)
        }
        fn follow(
            &self, seeds: Seeds, policy: &mut dyn Policy<Error = PyErr>, out: Outcomes,
        ) -> Result<(), PolicyError<PyErr>> {
            self.follow(seeds, policy, R::STEP_LIMIT, out)
        }
        fn record(
            &self, seeds: Seeds, count: usize, recorder: Recorder, threads: usize, poll: Poll,
        ) -> Result<Recording, Failure> {
            self.record(seeds, count, recorder, threads, poll)
        }
    }
}

for_every_game! {
    /// [`VectorEnv`] of any game.
    trait AnyVectorEnv for VectorEnv<R> {
        fn count(&self) -> usize { self.count() }
        fn observe(&self) -> Result<(Observations, Scores), Failure> { self.observe() }
        fn step(
            &mut self, actions: &[i64], autoreset: bool,
        ) -> Result<(Observations, Scores, Feedback), StepError> {
            self.step(actions, autoreset)
        }
        fn state(&self, index: usize) -> Result<EnvState<String>, Failure> { self.state(index) }
        fn reset_ended(&mut self) -> Result<(Observations, Scores), Failure> { self.reset_ended() }
        fn episode(&self, index: usize) -> Result<Box<dyn AnyGame>, Failure> { Ok(Box::new(self.episode(index)?)) }
    }
}
