//! What an agent is shown of a game.

pub(crate) mod tables;

use crate::{Move, Rules};

/// A game whose visible position can be given to an agent as bytes.
pub trait Observe: Rules {
    /// What is kept beside a position, so that a move costs no fresh look at all of it.
    type Memo: Send + Sync;

    /// How many bytes an observation has. At most 128.
    const OBSERVATION_SIZE: usize;

    /// How many values each byte can take.
    fn observation_sizes(&self) -> Vec<u8>;

    /// A fresh look at a position.
    fn memo(position: &Self::Position) -> Self::Memo;

    /// The fast path: brings `memo` up to date with the move that led to `position`, and returns the change
    /// in score. `trace` is what [`Rules::apply`] returned.
    fn follow(position: &Self::Position, mv: Move, trace: u8, memo: &mut Self::Memo) -> i8;

    /// Writes all that a player can see, and nothing else, into [`Self::OBSERVATION_SIZE`] bytes.
    fn observe(position: &Self::Position, memo: &Self::Memo, observation: &mut [u8]);
}
