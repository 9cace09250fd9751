//! What an agent is shown of a game, and many games that step together.

pub(crate) mod single;
pub(crate) mod vector;

use crate::{Generator, Move, Rules};

/// A game whose visible position can be given to an agent as bytes.
pub trait Observe: Rules {
    /// What is kept beside a position so that a step need not read all of it, or `()`.
    type Cache: Send + Sync;

    /// How many bytes an observation has.
    const OBSERVATION_SIZE: usize;

    /// How many values each byte can take.
    fn observation_sizes(&self) -> Vec<u8>;

    /// The cache of a position, made from scratch.
    fn cache(position: &Self::Position) -> Self::Cache;

    /// Writes all that a player can see, and nothing else, into [`Self::OBSERVATION_SIZE`] bytes.
    fn observe(position: &Self::Position, cache: &Self::Cache, observation: &mut [u8]);

    /// Plays a legal move, brings `cache` up to date, and returns the change in score. A fast path updates
    /// what the default makes again.
    fn step(
        position: &mut Self::Position,
        mv: Move,
        generator: &mut impl Generator,
        cache: &mut Self::Cache,
    ) -> i8 {
        let before = Self::score(position);
        Self::apply(position, mv, generator);
        *cache = Self::cache(position);
        Self::score(position).wrapping_sub(before).cast_signed()
    }
}
