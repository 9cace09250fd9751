//! What every game is made of: cards, moves, rules, shuffles and text.

pub(crate) mod advice;
#[cfg(target_os = "linux")]
pub(crate) mod allocator;
pub(crate) mod bits;
pub(crate) mod card;
pub(crate) mod description;
pub(crate) mod error;
pub(crate) mod game;
pub(crate) mod halves;
pub(crate) mod lookup;
pub mod memory;
pub(crate) mod moves;
pub(crate) mod pairing;
mod perft;
pub(crate) mod random;
pub(crate) mod rules;
pub mod text;
pub(crate) mod threads;
