//! What can go wrong.

use std::collections::TryReserveError;

use thiserror::Error;

use crate::Card;

/// A move that the rules refuse, with the reason.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("cannot play {text}: {reason}")]
pub struct IllegalMove {
    pub(crate) text: String,
    pub(crate) reason: String,
}

/// A position's text that cannot be read or is invalid.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{cause}")]
pub struct ParseError {
    /// What is wrong.
    pub cause: String,
    /// The line at fault, from 1, unless it is the text as a whole.
    pub line: Option<usize>,
    /// The card at fault.
    pub card: Option<Card>,
}

impl ParseError {
    /// A fault of the text as a whole.
    pub fn new(cause: String) -> Self {
        Self { cause, line: None, card: None }
    }

    /// Names the line at fault.
    pub fn in_line(self, line: usize) -> Self {
        Self { line: Some(line), ..self }
    }

    /// Names the card at fault.
    pub fn of_card(self, card: Card) -> Self {
        Self { card: Some(card), ..self }
    }
}

/// Why a typed seed, card or move is none.
#[derive(Clone, Debug, Error, PartialEq, Eq)]
#[error("{0}")]
pub struct Unreadable(pub(crate) String);

/// A PySolFC game number, for the game with this name.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
#[error("{0} takes no pysol: seed, because PySolFC does not have this game")]
pub struct NotInPysol(pub(crate) &'static str);

/// Long work calls this often, and gives up when it returns `true`.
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
