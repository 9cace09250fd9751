//! Games whose moves come from outside, a batch at a time.

use thiserror::Error;

use super::{Origin, Outcomes, Seeds};
use crate::env::single::Env;
use crate::model::game::illegal_move;
use crate::{AnyGenerator, Failure, IllegalMove, Move, Observations, Observe, Outcome, VectorPath, memory};

/// The most games in one batch. A game that ends makes room for the next seed's.
const BATCH: usize = 4096;

/// Chooses the moves of many games at once.
pub trait Policy {
    /// What it can fail with.
    type Error;

    /// A move's id for each of the `games` that are shown. `done` games have ended so far.
    fn choose(&mut self, shown: Observations, games: usize, done: usize) -> Result<Vec<i64>, Self::Error>;

    /// Takes the ids of the moves of the game with this index, which is over or else has been stopped.
    fn finish(&mut self, index: usize, move_ids: &[u8], is_over: bool) -> Result<(), Self::Error>;
}

/// Why a policy's games were not all played.
#[derive(Debug, Error)]
pub enum PolicyError<E> {
    /// It chose an illegal move in the game with this index, after so many legal ones.
    #[error("{error}")]
    #[allow(missing_docs)]
    Illegal { index: usize, played: usize, error: IllegalMove },
    /// It failed.
    #[error("the policy failed")]
    Policy(E),
    /// The system refused memory.
    #[error(transparent)]
    Failed(#[from] Failure),
}

struct Playing<R: Observe> {
    index: usize,
    env: Env<R>,
    generator: AnyGenerator,
    move_ids: Vec<u8>,
}

impl<R: Observe> Origin<R> {
    /// Plays as many games as `out` has room for. A game stops after `max_moves`.
    pub fn follow<P: Policy + ?Sized>(
        &self,
        seeds: Seeds,
        policy: &mut P,
        max_moves: usize,
        mut out: Outcomes,
    ) -> Result<(), PolicyError<P::Error>> {
        let mut waiting = (0..out.won.len()).map(|index| {
            let (position, generator) = self.start(seeds.get(index));
            Playing { index, env: Env::new(&self.action_filter(), position), generator, move_ids: Vec::new() }
        });
        let (mut games, mut done) = (memory::collect(waiting.by_ref().take(BATCH))?, 0);
        loop {
            let mut at = 0;
            while let Some(Playing { index, env, move_ids, .. }) = games.get(at) {
                if !env.is_over() && move_ids.len() < max_moves {
                    at += 1;
                    continue;
                }
                let outcome = Outcome { score: env.score(), moves: move_ids.len() as u32 };
                out.set(*index, outcome, R::FULL_SCORE);
                policy.finish(*index, move_ids, env.is_over()).map_err(PolicyError::Policy)?;
                done += 1;
                match waiting.next() {
                    Some(next) => games[at] = next,
                    None => drop(games.swap_remove(at)),
                }
            }
            if games.is_empty() {
                return Ok(());
            }
            let shown = Observations::of(games.iter().map(|game| &game.env))?;
            let ids = policy.choose(shown, games.len(), done).map_err(PolicyError::Policy)?;
            assert_eq!(ids.len(), games.len(), "a policy gives a move for each game");
            VectorPath::chosen().run(
                #[inline(always)]
                || {
                    for (Playing { index, env, generator, move_ids }, id) in games.iter_mut().zip(ids) {
                        let mv = Move(id as u8);
                        if id as u64 >= R::MOVE_COUNT as u64 || !env.allows(mv) {
                            let error = illegal_move(&self.rules, env.position(), id);
                            return Err(PolicyError::Illegal {
                                index: *index,
                                played: move_ids.len(),
                                error,
                            });
                        }
                        env.play(mv, generator);
                        env.find_legal_moves(&self.action_filter());
                        memory::push(move_ids, mv.0)?;
                    }
                    Ok(())
                },
            )?;
        }
    }
}
