//! The classes that hold a game, its rules, its moves and its cards.

pub mod cards;
pub mod description;
pub mod engine;
pub mod game;
pub mod gil_cell;
pub mod hooks;
mod move_lists;
pub mod moves;
