//! Playing a game for each seed.

use super::{Origin, Poll, Seeds};
use crate::model::threads::for_each_block;
use crate::search::players::play_out;
use crate::{Failure, Move, Outcome, Player, PlayerRng, Seed, Stop, Strategy, VectorPath, memory};

/// With fewer games than this, most lanes would be idle, and one game after another is quicker.
const FEWEST_IN_LANES: usize = 32;

/// The arrays that a simulation fills, all of one length.
pub struct Outcomes<'a> {
    /// Whether each game was won.
    pub won: &'a mut [bool],
    /// Its final score.
    pub score: &'a mut [i32],
    /// How many moves it took.
    pub moves: &'a mut [i32],
}

impl Outcomes<'_> {
    #[inline]
    pub(super) fn set(&mut self, index: usize, Outcome { score, moves }: Outcome, full_score: u8) {
        (self.won[index], self.score[index], self.moves[index]) =
            (score == full_score, score.into(), moves as i32);
    }
}

impl<R: Strategy> Origin<R> {
    /// Plays the game of one seed, and appends its moves to `record`.
    pub fn play(
        &self,
        seed: Seed,
        player: Player,
        scratch: &mut R::Scratch,
        stop: Stop,
        record: Option<&mut Vec<Move>>,
    ) -> Result<Outcome, Failure> {
        let player = self.filtered(player);
        play_out(&self.rules, self.start(seed), PlayerRng::new(seed), player, scratch, stop, record)
    }

    /// The player as it plays under the action filter.
    pub(super) fn filtered(&self, player: Player) -> Player {
        if self.forward_only && player == Player::Random { Player::RandomForward } else { player }
    }

    /// The moves of the game of one seed.
    pub fn moves(&self, seed: Seed, player: Player, stop: Stop) -> Result<Vec<Move>, Failure> {
        let mut moves = Vec::new();
        self.play(seed, player, &mut R::Scratch::default(), stop, Some(&mut moves)).map(|_| moves)
    }

    /// Plays as many games as `out` has room for.
    pub fn simulate(
        &self,
        seeds: Seeds,
        player: Player,
        out: Outcomes,
        threads: usize,
        poll: Poll,
    ) -> Result<(), Failure> {
        let has_lanes = player == Player::Random && !self.forward_only && out.won.len() >= FEWEST_IN_LANES;
        // Long enough to keep the lanes full, and over within 50 ms even with 99 redeals.
        let size = if has_lanes { 2048 } else { player.games_per_block() };
        let blocks = out.won.chunks_mut(size).zip(out.score.chunks_mut(size)).zip(out.moves.chunks_mut(size));
        let blocks = blocks.map(|((won, score), moves)| Outcomes { won, score, moves }).enumerate();
        for_each_block(blocks, threads, poll, |scratch, (block, mut out), stop| {
            let indices = block * size..block * size + out.won.len();
            let mut outcomes = memory::defaults::<Outcome>(indices.len())?;
            if has_lanes && let Some(integers) = seeds.integers(indices.clone())? {
                self.rules.random_games(self.from.as_ref(), &integers, &mut outcomes, VectorPath::chosen());
            } else {
                for (at, (index, outcome)) in indices.zip(&mut outcomes).enumerate() {
                    *outcome = self.play(seeds.get(index), player, scratch, stop, None)?;
                    // Asking reads the clock, which would be a good part of a short game.
                    if at % 64 == 63 && stop() {
                        return Err(Failure::Interrupted);
                    }
                }
            }
            outcomes.iter().enumerate().for_each(|(at, &outcome)| out.set(at, outcome, R::FULL_SCORE));
            Ok(outcomes.len())
        })
    }
}
