//! Searching Trumps Row and Montana: the solver, and the players.

mod advice;
mod beam;
mod crowding;
mod evaluation;
mod exhaustive;
mod greedy;
mod key;
mod lane_play;
mod outlook;
mod players;
mod pruning;
mod relaxed;
mod reordering;
mod rounds;
#[cfg(test)]
mod samples;
mod seatings;
mod solver;
mod spelling;
mod state;
mod steps;
mod summary;
#[cfg(test)]
mod tests;
mod trail;
#[cfg(feature = "tuning")]
pub mod tuning;
mod visited;
mod widening;
