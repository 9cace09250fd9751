//! The package's errors, and the engine's as those.

use std::fmt::Display;

use pazienza_engine::{self as engine, Failure};
use pyo3::create_exception;
use pyo3::exceptions::{PyException, PyKeyboardInterrupt, PyMemoryError, PyTypeError, PyValueError};
use pyo3::prelude::*;

create_exception!(
    pazienza,
    PazienzaError,
    PyValueError,
    "The base of every error that pazienza raises for a bad value."
);
create_exception!(
    pazienza,
    IllegalMoveError,
    PazienzaError,
    "A move that the rules do not allow here, or an undo with nothing to take back."
);
create_exception!(
    pazienza,
    ParseError,
    PazienzaError,
    "A card, move, seed, position or replay that cannot be read or is invalid."
);
create_exception!(
    pazienza,
    ReplayError,
    PazienzaError,
    "A readable replay that does not hold: an illegal move, a false status, or another deal."
);
create_exception!(
    pazienza._core,
    PositionFault,
    PyException,
    "What is wrong with a position's strict text. Its arguments are the cause, the line and the card."
);

/// Gives the fields that an error may leave unset their default.
pub fn add_fields(py: Python<'_>) -> PyResult<()> {
    py.get_type::<ParseError>().setattr("line", py.None())?;
    py.get_type::<ReplayError>().setattr("index", py.None())
}

#[cold]
pub fn bad_value(message: impl Display) -> PyErr {
    PazienzaError::new_err(message.to_string())
}

#[cold]
pub fn illegal_move(message: impl Display) -> PyErr {
    IllegalMoveError::new_err(message.to_string())
}

#[cold]
pub fn parse_error(message: impl Display) -> PyErr {
    ParseError::new_err(message.to_string())
}

pub fn position_fault(engine::ParseError { cause, line, card }: engine::ParseError) -> PyErr {
    PositionFault::new_err((cause, line, card.map(|card| card.to_string())))
}

#[cold]
pub fn failure_error(failure: Failure) -> PyErr {
    match failure {
        Failure::Interrupted => PyKeyboardInterrupt::new_err(()),
        Failure::OutOfMemory => PyMemoryError::new_err(failure.to_string()),
    }
}

#[cold]
pub fn wrong_type(name: &str, expected: &str, value: &Bound<'_, PyAny>) -> PyErr {
    match value.get_type().name() {
        Ok(found) => PyTypeError::new_err(format!("{name} is {expected}, not {found}")),
        Err(error) => error,
    }
}
