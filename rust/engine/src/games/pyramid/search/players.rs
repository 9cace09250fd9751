//! How the built-in players play Pyramid.

use super::advice::Adviser;
use super::{Workspace, lane_play};
use crate::games::pyramid::{Position, Pyramid};
use crate::{Failure, Halt, Line, Meter, Move, Outcome, SearchLevel, Strategy, VectorPath};

impl<const WHOLE_DECK: bool> Strategy for Pyramid<WHOLE_DECK> {
    type Scratch = Workspace;

    #[inline(always)]
    fn random_move(&self, position: &Position, below: impl FnOnce(u8) -> u8) -> Option<Move> {
        lane_play::random_move(self, position, below)
    }

    fn random_games(
        &self,
        from: Option<&Position>,
        seeds: &[u64],
        outcomes: &mut [Outcome],
        path: VectorPath,
    ) {
        path.run(
            #[inline(always)]
            || lane_play::random_games(self, from, seeds, outcomes),
        );
    }

    #[inline(always)]
    fn greedy_value(&self, position: &Position, mv: Move) -> i32 {
        let taken = position.taken_by(mv);
        match (taken.count_ones(), (taken & Self::GOAL).count_ones()) {
            // A King needs no card that another could use.
            (1, _) => 3,
            // A pair that does not score only wastes two partners.
            (2, 0) => -1,
            (_, points) => points as i32,
        }
    }

    fn plan(
        &self,
        determinization: &Position,
        effort: f64,
        workspace: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<Vec<Move>, Halt> {
        Adviser::new(*self, effort, workspace, meter).plan(determinization)
    }

    fn best_lines(
        &self,
        determinization: &Position,
        known: Option<Line>,
        _: SearchLevel,
        effort: f64,
        workspace: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<Vec<Line>, Failure> {
        let mut adviser = Adviser::new(*self, effort, workspace, meter);
        adviser.lines(determinization, known).map_err(Halt::into_failure)
    }
}
