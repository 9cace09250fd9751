//! What every game's solver and players share.

pub(crate) mod budget;
pub(crate) mod dice;
pub(crate) mod players;
pub(crate) mod solver;
