//! Searching Trumps Row and Montana: the solver, and the players.

mod beam;
mod crowding;
mod evaluation;
mod exhaustive;
mod lane_play;
mod players;
mod solver;
mod steps;
mod trail;
#[cfg(feature = "tuning")]
pub mod tuning;
mod visited;
