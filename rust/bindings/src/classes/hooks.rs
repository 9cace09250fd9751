//! The few things that a game needs from the Python layer, which hands them over at import.

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;

pub struct Hooks {
    /// The members of the enum `Status`.
    pub statuses: [Py<PyAny>; 3],
    /// The function that a game's pickle names.
    pub restore_game: Py<PyAny>,
    /// Gives the object that draws a game.
    pub view_of: Py<PyAny>,
    /// Takes rules and a loosely typed position, and gives its strict text.
    pub strict_text: Py<PyAny>,
}

static HOOKS: PyOnceLock<Hooks> = PyOnceLock::new();

#[pyfunction]
pub fn install(
    py: Python<'_>,
    statuses: [Py<PyAny>; 3],
    restore_game: Py<PyAny>,
    view_of: Py<PyAny>,
    strict_text: Py<PyAny>,
) {
    HOOKS.get_or_init(py, || Hooks { statuses, restore_game, view_of, strict_text });
}

pub fn hooks(py: Python<'_>) -> PyResult<&'static Hooks> {
    HOOKS.get(py).ok_or_else(|| PyRuntimeError::new_err("import pazienza before pazienza._core"))
}
