//! The classes that hold a game, its rules, its moves and its cards.

pub mod cards;
pub mod description;
pub mod engine;
pub mod game;
pub mod hooks;
mod immortal;
pub mod lock;
#[cfg(not(Py_GIL_DISABLED))]
mod move_lists;
pub mod moves;
