//! From Python's values to the engine's, and back.

pub mod arguments;
pub mod arrays;
pub mod errors;
pub mod options;
pub mod policy;
pub mod seeds;
pub mod signals;
