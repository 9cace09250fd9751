//! The games. Each has its rules on top, and its searches and fast paths in `search`.

pub mod gaps;
mod pairs;
pub mod pyramid;
pub mod roman;
