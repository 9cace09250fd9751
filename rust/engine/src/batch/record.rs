//! Games as data for learners. First their moves are recorded, a byte each. That tells how large the arrays
//! must be, and they are then filled by following the moves, which costs no second search.

use super::sharing::search_blocks;
use super::threads::for_each_block;
use super::{Origin, Poll, Seeds};
use crate::env::table::Table;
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
        search_blocks(blocks, max_memory, threads, poll, |state, block, memory_share, stop| {
            let ((scratch, workspace), (block, (moves, (lengths, won)))): (&mut (_, _), _) = (state, block);
            moves.clear();
            for (index, (length, won)) in (*block * size..).zip(lengths.iter_mut().zip(won.iter_mut())) {
                let (seed, before) = (seeds.get(index), moves.len());
                *won = match recorder {
                    Recorder::Player(player) => {
                        self.play(seed, player, scratch, stop, Some(moves))?.score == R::FULL_SCORE
                    }
                    Recorder::Solver(budget) => {
                        self.solve(seed, workspace, Meter::sharing(budget, memory_share, stop), moves)?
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

impl<R: Observe> Origin<R> {
    /// Writes a row of `observations` and one of `masks` before each move. The moves are legal, and
    /// `lengths` says how many each seed's game has.
    pub fn observe_games(
        &self,
        seeds: Seeds,
        (mut moves, lengths): (&[u8], &[i64]),
        (mut observations, mut masks): (&mut [u8], &mut [i8]),
        threads: usize,
        poll: Poll,
    ) -> Result<(), Failure> {
        const GAMES: usize = 64;
        const FITS: &str = "the arrays have a row for each move";
        let blocks = lengths.chunks(GAMES).enumerate().map(|(block, lengths)| {
            let rows = lengths.iter().sum::<i64>() as usize;
            let observations = observations.split_off_mut(..rows * R::OBSERVATION_SIZE).expect(FITS);
            let masks = masks.split_off_mut(..rows * R::MOVE_COUNT).expect(FITS);
            (block * GAMES, lengths, moves.split_off(..rows).expect(FITS), observations, masks)
        });
        for_each_block(blocks, threads, poll, |(), (first, lengths, moves, observations, masks), _: Stop| {
            let rows =
                observations.chunks_exact_mut(R::OBSERVATION_SIZE).zip(masks.chunks_exact_mut(R::MOVE_COUNT));
            let mut rows = moves.iter().zip(rows);
            VectorPath::chosen().run(
                #[inline(always)]
                || {
                    for (index, &length) in (first..).zip(lengths).filter(|&(_, &length)| length > 0) {
                        let (position, mut generator) = self.start(seeds.get(index));
                        let mut table = Table::new(&self.rules, position);
                        for (&id, (observation, mask)) in rows.by_ref().take(length as usize) {
                            table.write(observation, mask);
                            table.play(Move(id), &mut generator);
                            table.find_legal_moves(&self.rules);
                        }
                    }
                },
            );
            Ok(lengths.len())
        })
    }
}
