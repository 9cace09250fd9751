//! The module's functions: searches, batches and environments, and what the readers of text need.

pub mod batches;
pub mod encodings;
pub mod games;
pub mod levels;
pub mod searches;
pub mod vector_env;
pub mod words;
