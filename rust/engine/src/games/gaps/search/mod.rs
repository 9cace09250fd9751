//! Searching the gap games: the solver, and the players.

mod beam;
mod best;
mod players;
mod proof;
#[cfg(test)]
mod samples;
mod solver;
mod state;
#[cfg(test)]
mod tests;
#[cfg(feature = "tuning")]
pub mod tuning;
mod weights;
