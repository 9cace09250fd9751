//! The calls that work on games: one search, many seeds, or many tables.

pub mod batches;
pub mod levels;
pub mod searches;
pub mod tables;
pub mod words;
