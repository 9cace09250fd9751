//! Games as data for learners. First their moves are recorded, a byte each. That tells how large the arrays
//! must be, and they are then filled by following the moves, which costs no second search.

use super::sharing::search_blocks;
use super::{Origin, Poll, Seeds};
use crate::env::single::Env;
use crate::model::threads::for_each_block;
use crate::{
    Budget, Failure, Halt, Meter, Move, Observe, Player, Seed, Solve, Stop, Strategy, VectorPath, memory,
};

/// Whose games are recorded.
#[derive(Clone, Copy, Debug)]
pub enum Recorder {
    /// Every game of this player.
    Player(Player),
    /// The wins that the solver finds within this budget.
    Solver(Budget),
}

/// The moves of some games.
pub struct Recording {
    /// All of them, one game after another.
    pub moves: Vec<Move>,
    /// How many each game has.
    pub lengths: Vec<i64>,
    /// Whether each game was won.
    pub won: Vec<bool>,
}

impl<R: Strategy + Solve> Origin<R> {
    /// Records the games of the first `count` seeds.
    pub fn record(
        &self,
        seeds: Seeds,
        count: usize,
        recorder: Recorder,
        threads: usize,
        poll: Poll,
    ) -> Result<Recording, Failure> {
        let (size, max_memory) = match recorder {
            Recorder::Player(player) => (player.games_per_block(), usize::MAX),
            Recorder::Solver(budget) => (self.rules.deals_per_block().min(64), budget.max_memory),
        };
        let mut parts = memory::defaults::<Vec<Move>>(count.div_ceil(size))?;
        let (mut lengths, mut won) = (memory::defaults(count)?, memory::defaults(count)?);
        let blocks = parts.iter_mut().zip(lengths.chunks_mut(size).zip(won.chunks_mut(size))).enumerate();
        search_blocks(blocks, max_memory, threads, poll, |state, block, share, stop| {
            let ((scratch, workspace), (block, (moves, (lengths, won)))): (&mut (_, _), _) = (state, block);
            moves.clear();
            for (index, (length, won)) in (*block * size..).zip(lengths.iter_mut().zip(won.iter_mut())) {
                let (seed, before) = (seeds.get(index), moves.len());
                *won = match recorder {
                    Recorder::Player(player) => {
                        self.play(seed, player, scratch, stop, Some(moves))?.score == R::FULL_SCORE
                    }
                    Recorder::Solver(budget) => {
                        self.solve(seed, workspace, Meter::sharing(budget, share, stop), moves)?
                    }
                };
                *length = (moves.len() - before) as i64;
            }
            Ok(lengths.len())
        })?;
        let mut moves = memory::with_capacity(parts.iter().map(Vec::len).sum())?;
        parts.into_iter().for_each(|part| moves.extend(part));
        Ok(Recording { moves, lengths, won })
    }

    /// Appends the moves of a win, and returns whether one was found.
    fn solve(
        &self,
        seed: Seed,
        workspace: &mut R::Workspace,
        mut meter: Meter,
        moves: &mut Vec<Move>,
    ) -> Result<bool, Halt> {
        let (position, generator) = self.start(seed);
        match self.rules.winning_line(&position, &generator, workspace, &mut meter) {
            Ok(Some(line)) => {
                memory::reserve(moves, line.len())?;
                moves.extend(line);
                Ok(true)
            }
            Ok(None) | Err(Halt::OverBudget) => Ok(false),
            Err(halt) => Err(halt),
        }
    }
}

/// The arrays of [`Origin::observe_games`], each with a row for every move.
pub struct Steps<'a> {
    /// What could be seen before the move.
    pub observations: &'a mut [u8],
    /// The moves that the action filter allows, and the one that was played.
    pub masks: &'a mut [i8],
    /// The change in score.
    pub rewards: &'a mut [f32],
    /// Whether the move ended the game.
    pub terminated: &'a mut [bool],
}

impl Steps<'_> {
    fn split_off<R: Observe>(&mut self, rows: usize) -> Option<Self> {
        Some(Self {
            observations: self.observations.split_off_mut(..rows * R::OBSERVATION_SIZE)?,
            masks: self.masks.split_off_mut(..rows * R::MOVE_COUNT)?,
            rewards: self.rewards.split_off_mut(..rows)?,
            terminated: self.terminated.split_off_mut(..rows)?,
        })
    }
}

impl<R: Observe> Origin<R> {
    /// Fills a row of `out` for each move. The moves are legal, and `lengths` says how many each seed's game has.
    pub fn observe_games(
        &self,
        seeds: Seeds,
        (mut moves, lengths): (&[u8], &[i64]),
        mut out: Steps,
        threads: usize,
        poll: Poll,
    ) -> Result<(), Failure> {
        const GAMES: usize = 64;
        const FITS: &str = "the arrays have a row for each move";
        let filter = self.action_filter();
        let blocks = lengths.chunks(GAMES).enumerate().map(|(block, lengths)| {
            let rows = lengths.iter().sum::<i64>() as usize;
            (
                block * GAMES,
                lengths,
                moves.split_off(..rows).expect(FITS),
                out.split_off::<R>(rows).expect(FITS),
            )
        });
        for_each_block(blocks, threads, poll, |(), (first, lengths, moves, out), _: Stop| {
            let before = out
                .observations
                .chunks_exact_mut(R::OBSERVATION_SIZE)
                .zip(out.masks.chunks_exact_mut(R::MOVE_COUNT));
            let mut rows = moves.iter().zip(before.zip(out.rewards.iter_mut().zip(out.terminated)));
            let path = VectorPath::chosen();
            path.run(
                #[inline(always)]
                || {
                    for (index, &length) in (first..).zip(lengths).filter(|&(_, &length)| length > 0) {
                        let (position, mut generator) = self.start(seeds.get(index));
                        let mut env = Env::new(&filter, position);
                        for (&id, ((observation, mask), (reward, ends))) in
                            rows.by_ref().take(length as usize)
                        {
                            env.write(path, observation, mask);
                            // A search may need a move that the filter leaves out, and a learner must be able to copy
                            // it.
                            mask[usize::from(id)] = 1;
                            *reward = env.play(Move(id), &mut generator).into();
                            env.find_legal_moves(&filter);
                            *ends = env.is_over();
                        }
                    }
                },
            );
            Ok(lengths.len())
        })
    }
}
