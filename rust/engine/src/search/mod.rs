//! What every game's solver and players share.

pub(crate) mod advice;
pub(crate) mod analysis;
pub(crate) mod budget;
mod depth_first;
pub(crate) mod expectimax;
pub(crate) mod lane_deal;
pub(crate) mod levels;
pub(crate) mod logistic;
mod lost_games;
pub(crate) mod optimum;
pub(crate) mod player_rng;
pub(crate) mod players;
pub(crate) mod pool;
pub(crate) mod recall;
pub(crate) mod review;
pub(crate) mod solver;
