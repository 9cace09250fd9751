//! How the built-in players play the gap games.

pub(super) mod advice;
mod greedy;
mod lane_play;
mod reordering;
pub(super) mod widening;

use self::advice::Adviser;
use self::widening::Widening;
use crate::games::gaps::search::beam::Beam;
use crate::games::gaps::search::weights::value_model::{Searcher, ValueModel};
use crate::games::gaps::shape::{SUIT_ROWS, Shape};
use crate::games::gaps::{Gaps, Position};
use crate::search::players::plain_random_move;
use crate::{
    Choice, Failure, Halt, Line, Meter, Move, Outcome, PlayerRng, Rules, SearchLevel, Strategy, VectorPath,
};

impl<S: Shape> Strategy for Gaps<S> {
    type Scratch = Beam<S>;

    /// About two seconds.
    const REVIEW_NODES: f64 = 20_000_000.0;

    #[inline(always)]
    fn random_move(&self, position: &Position<S>, below: impl FnOnce(u8) -> u8) -> Option<Move> {
        if self.has_locked_twos() {
            return plain_random_move(self, position, below);
        }
        lane_play::random_move(self, position, below)
    }

    fn random_games(
        &self,
        from: Option<&Position<S>>,
        seeds: &[u64],
        outcomes: &mut [Outcome],
        path: VectorPath,
    ) {
        if self.has_locked_twos() {
            path.run(
                #[inline(always)]
                || lane_play::random_games::<S, true>(self, from, seeds, outcomes),
            );
        } else {
            path.run(
                #[inline(always)]
                || lane_play::random_games::<S, false>(self, from, seeds, outcomes),
            );
        }
    }

    #[inline(always)]
    fn greedy_value(&self, position: &Position<S>, mv: Move) -> i32 {
        greedy::value(position, mv)
    }

    #[inline(always)]
    fn play_greedily(
        position: &mut Position<S>,
        rng: &mut PlayerRng,
        record: impl FnMut(Move) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        greedy::play_simple_moves(position, rng, record)
    }

    fn plan(
        &self,
        position: &Position<S>,
        effort: f64,
        beam: &mut Beam<S>,
        meter: &mut Meter,
    ) -> Result<Vec<Move>, Halt> {
        // Most games are won without a full search, so the fair player saves it for the last round.
        let level = if position.redeals_left == 0 { SearchLevel::Full } else { SearchLevel::Usual };
        let value_model =
            ValueModel::tuned(Searcher::FairPlayer, self.options.two_rule, position.redeals_left);
        let widening = Widening { rules: *self, value_model, effort };
        Ok(widening.search(position, level, beam, meter)?.moves)
    }

    fn best_lines(
        &self,
        position: &Position<S>,
        known: Option<Line>,
        level: SearchLevel,
        effort: f64,
        beam: &mut Beam<S>,
        meter: &mut Meter,
    ) -> Result<Vec<Line>, Failure> {
        Adviser::new(*self, position, effort)
            .best_lines(known, level, beam, meter)
            .map_err(Halt::into_failure)
    }

    fn rate_moves(
        &self,
        position: &Position<S>,
        lines: Vec<Line>,
        effort: f64,
        beam: &mut Beam<S>,
        meter: &mut Meter,
    ) -> Result<Vec<Choice>, Failure> {
        Adviser::new(*self, position, effort).rate_moves(&lines, beam, meter).map_err(Halt::into_failure)
    }

    fn reorder(&self, position: &Position<S>, line: &Line, played: Move) -> Option<Line> {
        Some(Line { moves: self.rest_after(position, &line.moves, played)?, ..*line })
    }

    /// The long row of trumps is the last to be finished, so its sequence predicts a win far better than the score.
    fn head_start(position: &Position<S>) -> u64 {
        let trumps = if S::HAS_TRUMPS { position.sequence_lengths()[SUIT_ROWS] } else { 1 };
        u64::from(Self::score(position)) * u64::from(trumps)
    }
}
