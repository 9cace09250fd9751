//! How the built-in players play Pyramid.

use arrayvec::ArrayVec;

use super::Workspace;
use super::advice::Adviser;
use crate::games::pyramid::{Position, Pyramid};
use crate::{
    Dice, Failure, Halt, Line, Meter, Move, Outcome, Reach, Rules, Seed, SplitMix64, Strategy, VectorPath,
};

/// Each move of a game waits for the one before it, so the processor is given so many games to overlap.
const GAMES_AT_ONCE: usize = 4;
/// The fair player's part of the advice's effort.
const FAIR_SHARE: f64 = 0.1;

impl<const WHOLE_DECK: bool> Strategy for Pyramid<WHOLE_DECK> {
    type Scratch = Workspace;

    #[inline(always)]
    fn random_move(&self, position: &Position, roll: impl FnOnce(u8) -> u8) -> Option<Move> {
        Self::move_set(position).random(roll)
    }

    fn random_games(
        &self,
        from: Option<&Position>,
        seeds: &[u64],
        outcomes: &mut [Outcome],
        path: VectorPath,
    ) {
        for (seeds, outcomes) in seeds.chunks(GAMES_AT_ONCE).zip(outcomes.chunks_mut(GAMES_AT_ONCE)) {
            path.run(
                #[inline(always)]
                || self.overlapped_games(from, seeds, outcomes),
            );
        }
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
        visible: &Position,
        effort: f64,
        workspace: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<Vec<Move>, Halt> {
        Adviser::new(*self, workspace, meter).plan(visible, FAIR_SHARE * effort)
    }

    fn best_lines(
        &self,
        visible: &Position,
        _: Option<Line>,
        _: Reach,
        effort: f64,
        workspace: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<Vec<Line>, Failure> {
        Adviser::new(*self, workspace, meter).lines(visible, effort).map_err(Halt::into_failure)
    }
}

impl<const WHOLE_DECK: bool> Pyramid<WHOLE_DECK> {
    #[inline(always)]
    fn overlapped_games(&self, from: Option<&Position>, seeds: &[u64], outcomes: &mut [Outcome]) {
        let mut games = ArrayVec::<_, GAMES_AT_ONCE>::new();
        for &seed in seeds {
            games.push((self.start(from, &mut SplitMix64::new(seed)), Dice::new(Seed::Integer(seed)), 0));
        }
        let mut has_moved = true;
        while std::mem::take(&mut has_moved) {
            for (position, dice, moves) in &mut games {
                if let Some(mv) = self.random_move(position, |count| dice.roll(count)) {
                    position.play(mv);
                    (*moves, has_moved) = (*moves + 1, true);
                }
            }
        }
        for ((position, _, moves), outcome) in games.iter().zip(outcomes) {
            *outcome = Outcome { score: Self::score(position), moves: *moves };
        }
    }
}
