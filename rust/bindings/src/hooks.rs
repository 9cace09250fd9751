//! What the Python layer hands over at import: its errors, `Status`, and the jobs that stay in Python.

use std::fmt::Display;

use numpy::{PyArray1, PyArrayMethods};
use pazienza_engine::batch::threads_that_fit;
use pazienza_engine::{Failure, ParseError};
use pyo3::PyErrArguments;
use pyo3::exceptions::{PyKeyboardInterrupt, PyMemoryError, PyRuntimeError};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyType;

#[derive(FromPyObject)]
pub struct Hooks {
    base_error: Py<PyType>,
    illegal_move_error: Py<PyType>,
    parse_error: Py<PyType>,
    position_fault: Py<PyType>,
    pub statuses: [Py<PyAny>; 3],
    pub canonical_seed: Py<PyAny>,
    pub integer_seed: Py<PyAny>,
    pub strict_move: Py<PyAny>,
    pub strict_card: Py<PyAny>,
    pub restore_game: Py<PyAny>,
    pub rollout: Py<PyAny>,
    pub board: Py<PyAny>,
    pub svg: Py<PyAny>,
    pub view: Py<PyAny>,
}

static HOOKS: PyOnceLock<Hooks> = PyOnceLock::new();

#[pyfunction]
pub fn install(py: Python<'_>, hooks: Hooks) -> PyResult<()> {
    HOOKS.get_or_init(py, || hooks);
    set_up_numpy(py)
}

/// The `numpy` crate sets itself up on first use by running Python code, and panics if that raises, as it
/// does on Ctrl-C. Signal handlers run on the main thread alone, so the first use is made on another.
fn set_up_numpy(py: Python<'_>) -> PyResult<()> {
    let first_use = || Python::attach(|py| drop(PyArray1::<u8>::from_vec(py, Vec::new()).readonly()));
    py.import("numpy")?;
    // Where no thread can be had, the first real use does it.
    if threads_that_fit(1) == 1 {
        py.detach(|| drop(std::thread::Builder::new().spawn(first_use).map(|thread| thread.join())));
    }
    Ok(())
}

pub fn hooks(py: Python<'_>) -> PyResult<&'static Hooks> {
    HOOKS.get(py).ok_or_else(|| PyRuntimeError::new_err("import pazienza before pazienza._core"))
}

pub fn bad_value(py: Python<'_>, message: impl Display) -> PyErr {
    raise(py, |hooks| &hooks.base_error, message.to_string())
}

pub fn illegal_move(py: Python<'_>, message: impl Display) -> PyErr {
    raise(py, |hooks| &hooks.illegal_move_error, message.to_string())
}

pub fn parse_error(py: Python<'_>, message: impl Display) -> PyErr {
    raise(py, |hooks| &hooks.parse_error, message.to_string())
}

#[cold]
pub fn failure_error(failure: Failure) -> PyErr {
    match failure {
        Failure::Interrupted => PyKeyboardInterrupt::new_err(()),
        Failure::OutOfMemory => PyMemoryError::new_err(failure.to_string()),
    }
}

pub fn position_fault(py: Python<'_>, ParseError { cause, line, card }: ParseError) -> PyErr {
    raise(py, |hooks| &hooks.position_fault, (cause, line, card.map(|card| card.to_string())))
}

#[cold]
fn raise(
    py: Python<'_>,
    class: fn(&Hooks) -> &Py<PyType>,
    arguments: impl PyErrArguments + 'static,
) -> PyErr {
    match hooks(py) {
        Ok(hooks) => PyErr::from_type(class(hooks).bind(py).clone(), arguments),
        Err(error) => error,
    }
}
