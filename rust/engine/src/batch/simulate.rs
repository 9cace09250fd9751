//! Playing a game for each seed.

use super::threads::for_each_block;
use super::{Poll, Seeds};
use crate::search::players::{Start, play_out};
use crate::{AnyGenerator, Dice, Failure, Move, Outcome, Player, Seed, Stop, Strategy, VectorPath, memory};

/// The arrays that a simulation fills, all of one length.
pub struct Outcomes<'a> {
    /// Whether each game was won.
    pub won: &'a mut [bool],
    /// Its final score.
    pub score: &'a mut [i32],
    /// How many moves it took.
    pub moves: &'a mut [i32],
}

/// What is played for each seed.
#[derive(Clone, Copy, Debug)]
pub struct Simulation<R: Strategy> {
    /// The game.
    pub rules: R,
    /// A position to resample for each seed, in place of the seed's deal.
    pub from: Option<R::Position>,
    /// Who plays.
    pub player: Player,
}

impl<R: Strategy> Simulation<R> {
    fn start(&self, seed: Seed) -> Start<R, AnyGenerator> {
        let mut generator = seed.generator();
        let position = match &self.from {
            Some(position) => R::resample(position, &mut generator),
            None => self.rules.deal(&mut generator),
        };
        Start { position, generator, dice: Dice::new(seed) }
    }

    /// The moves of the game of one seed.
    pub fn moves(&self, seed: Seed, stop: Stop) -> Result<Vec<Move>, Failure> {
        let mut moves = Vec::new();
        play_out(&self.rules, self.start(seed), self.player, &mut R::Scratch::default(), stop, |mv| {
            moves.push(mv)
        })?;
        Ok(moves)
    }

    /// Plays as many games as `out` has room for.
    pub fn run(&self, seeds: Seeds, out: Outcomes, threads: usize, poll: Poll) -> Result<(), Failure> {
        let has_fast_path = self.player == Player::Random && self.from.is_none();
        // A fast block is long enough to keep the lanes full, and ends within 50 ms even with 99 redeals.
        let size = match self.player {
            Player::Fair(_) => 1,
            _ if has_fast_path => 2048,
            _ => 64,
        };
        let blocks = out.won.chunks_mut(size).zip(out.score.chunks_mut(size)).zip(out.moves.chunks_mut(size));
        for_each_block(blocks.enumerate(), threads, poll, |scratch, (block, ((won, score), moves)), stop| {
            let indices = block * size..block * size + won.len();
            let mut outcomes = memory::defaults::<Outcome>(won.len())?;
            if has_fast_path && let Some(integers) = seeds.integers(indices.clone())? {
                self.rules.random_games(&integers, &mut outcomes, VectorPath::chosen());
            } else {
                for (index, outcome) in indices.zip(&mut outcomes) {
                    *outcome = play_out(
                        &self.rules,
                        self.start(seeds.get(index)),
                        self.player,
                        scratch,
                        stop,
                        drop,
                    )?;
                    if stop() {
                        return Err(Failure::Interrupted);
                    }
                }
            }
            for (((outcome, won), score), moves) in outcomes.iter().zip(won).zip(score).zip(moves) {
                (*won, *score, *moves) =
                    (outcome.score == R::FULL_SCORE, outcome.score.into(), outcome.moves as i32);
            }
            Ok(outcomes.len())
        })
    }
}
