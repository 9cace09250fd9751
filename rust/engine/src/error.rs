//! What can go wrong.

use std::collections::TryReserveError;

use thiserror::Error;

/// A move that the rules refuse, with the reason.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("cannot play {text}: {reason}")]
pub struct IllegalMove {
    pub(crate) text: String,
    pub(crate) reason: String,
}

/// A position or seed that cannot be read or is invalid.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
pub enum ParseError {
    /// One line is at fault; lines count from 1.
    #[error("line {0}: {1}")]
    Line(usize, String),
    /// The input as a whole is at fault.
    #[error("{0}")]
    Whole(String),
}

/// Long work asks this often, and gives up when it answers `true`.
pub type Stop<'a> = &'a dyn Fn() -> bool;

/// Why long work has no result.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum Failure {
    /// Its [`Stop`] asked it to give up.
    #[error("interrupted")]
    Interrupted,
    /// The system refused memory. This is never a verdict, which must not depend on the machine.
    #[error("out of memory")]
    OutOfMemory,
}

impl From<TryReserveError> for Failure {
    fn from(_: TryReserveError) -> Self {
        Self::OutOfMemory
    }
}
