//! The calls that work on games: one search, many seeds, or a vector environment.

pub mod batches;
pub mod encodings;
pub mod levels;
pub mod searches;
pub mod vector_env;
pub mod words;
