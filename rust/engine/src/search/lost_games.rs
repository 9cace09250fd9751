//! Advice in a game that is proved to be lost, where only the score is left to play for.
//!
//! Where every card is known, the line is that of a short search for the best score. Elsewhere the moves are rated by
//! *perfect information Monte Carlo*: each gets the mean of that search over random orders of the unseen cards.

use std::cmp::Reverse;

use super::optimum::best_line;
use super::players::play_out;
use crate::{
    Budget, Choice, Failure, Line, Maximise, Meter, Move, Player, PlayerRng, Seed, SplitMix64, Stop,
    Strategy, Wish,
};

/// What a search for the best score may spend, at an effort of 1.
const NODES: f64 = 100_000.0;
/// What it may spend at any effort.
const MOST_MEMORY: usize = 1 << 28;
/// The orders of the unseen cards that a move is tried in, at an effort of 1.
const ORDERS: f64 = 30.0;

/// Chooses lines by their score.
pub(super) struct ForScore<'a, R> {
    pub(super) rules: R,
    pub(super) effort: f64,
    pub(super) stop: Stop<'a>,
}

impl<R: Strategy + Maximise> ForScore<'_, R> {
    /// If every one of `choices` is lost, puts first the one that scores best, with its line. There is at least
    /// one. `earlier` is a line from earlier advice. With `known_stock`, the lines may rely on the order of the unseen
    /// cards.
    pub(super) fn reorder(
        &self,
        choices: &mut Vec<Choice>,
        position: &R::Position,
        earlier: Option<Line>,
        known_stock: bool,
    ) -> Result<(), Failure> {
        if !choices.iter().all(|choice| choice.line.is_lost()) {
            return Ok(());
        }
        let moves = if known_stock || self.rules.unseen(position).is_empty() {
            // The earlier line comes last, and so wins a tie. Otherwise repeated hints could go round in a cycle.
            let ends_the_game =
                |line: &Vec<_>| self.rules.legal_moves(&after::<R>(position, line)).is_empty();
            let earlier = earlier.map(|line| line.moves).filter(ends_the_game);
            let lines = [self.searched_line(position)?].into_iter().chain(earlier);
            lines.max_by_key(|line| merit::<R>(position, line)).expect("there is a line")
        } else {
            self.sampled_line(*position)?
        };
        choices.retain(|choice| choice.line.moves[0] != moves[0]);
        // The chance of 0 is exact, even where the score is an estimate.
        choices.insert(0, Line { moves, chance: 0.0, effort: Line::EXACT }.into());
        Ok(())
    }

    /// A line to the end of the game, which sees every card.
    fn searched_line(&self, position: &R::Position) -> Result<Vec<Move>, Failure> {
        let budget =
            Budget { max_nodes: (NODES * self.effort) as u64, max_memory: MOST_MEMORY, ..Budget::UNLIMITED };
        let (meter, generator) = (&mut Meter::new(budget, self.stop), Seed::Integer(0).generator());
        let mut line = best_line(&self.rules, position, &generator, Wish::BEST_SCORE, meter)?.moves;
        let rest = (after::<R>(position, &line), generator);
        let (rng, scratch) = (PlayerRng::default(), &mut R::Scratch::default());
        play_out(&self.rules, rest, rng, Player::Greedy, scratch, self.stop, Some(&mut line))?;
        Ok(line)
    }

    /// The moves with the best mean score, up to the first that turns up a card or ends the game.
    fn sampled_line(&self, mut position: R::Position) -> Result<Vec<Move>, Failure> {
        let mut line = Vec::new();
        while let Some(mv) = self.best_on_average(&position)? {
            line.push(mv);
            if self.rules.reveals(&position, mv) {
                break;
            }
            position = after::<R>(&position, &[mv]);
        }
        Ok(line)
    }

    /// The greedy player's order breaks a tie.
    fn best_on_average(&self, position: &R::Position) -> Result<Option<Move>, Failure> {
        let mut legal = self.rules.legal_moves(position);
        if legal.len() <= 1 {
            return Ok(legal.next());
        }
        let mut rated = Vec::new();
        for mv in legal {
            let mut total = 0;
            // All moves meet the same orders, so that luck does not decide between them.
            for order in 0..(ORDERS * self.effort).ceil() as u64 {
                let sample = R::resample(position, &mut SplitMix64::new(order));
                total += u64::from(self.best_score(&after::<R>(&sample, &[mv]))?);
            }
            rated.push((total, self.rules.greedy_value(position, mv), Reverse(mv.0)));
        }
        Ok(rated.into_iter().max().map(|(_, _, Reverse(id))| Move(id)))
    }

    fn best_score(&self, position: &R::Position) -> Result<u8, Failure> {
        // These searches usually end before their meter polls `stop`.
        if (self.stop)() {
            return Err(Failure::Interrupted);
        }
        Ok(R::score(&after::<R>(position, &self.searched_line(position)?)))
    }
}

/// Of two lost lines, the better has the higher score at its end, or else fewer moves.
pub(super) fn merit<R: Strategy>(position: &R::Position, moves: &[Move]) -> impl Ord + use<R> {
    (R::score(&after::<R>(position, moves)), Reverse(moves.len()))
}

/// The position after a line. No loss can be proved while a shuffle is to come, so the line has none.
fn after<R: Strategy>(position: &R::Position, moves: &[Move]) -> R::Position {
    let mut position = *position;
    for &mv in moves {
        R::apply(&mut position, mv, &mut SplitMix64::new(0));
    }
    position
}
