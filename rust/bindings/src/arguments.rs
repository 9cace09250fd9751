//! Reading texts, integers and seeds, with errors that say what was wanted.

use numpy::PyArrayDescrMethods;
use pazienza_engine::{self as engine, Seed};
use pyo3::exceptions::{PyOverflowError, PyTypeError};
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyString};

use crate::hooks::{hooks, parse_error};

/// Looks `text` up as it is, and then in the strict form that Python's `to_strict` gives it.
pub fn read_text<T>(
    text: &Bound<'_, PyString>,
    to_strict: &Py<PyAny>,
    game_name: Option<&str>,
    look_up: impl Fn(&str) -> Option<T>,
    what: &str,
) -> PyResult<T> {
    let py = text.py();
    if let Some(found) = text.to_str().ok().and_then(&look_up) {
        return Ok(found);
    }
    let strict = match game_name {
        Some(name) => to_strict.call1(py, (name, text))?,
        None => to_strict.call1(py, (text,))?,
    };
    look_up(&strict.cast_bound::<PyString>(py)?.to_string_lossy()).ok_or_else(|| {
        let game = game_name.map(|name| format!(" of {name}")).unwrap_or_default();
        parse_error(py, format!("{} is not {what}{game}", engine::text::quoted(&text.to_string_lossy())))
    })
}

/// Anything with `__index__` but a truth value. An integer beyond 64 bits becomes the nearest that fits.
pub fn read_index(value: &Bound<'_, PyAny>, expected: &str) -> PyResult<i64> {
    let py = value.py();
    // NumPy's own `bool` has `__index__` before NumPy 2.
    let is_numpy_bool = || value.get_type().is(numpy::dtype::<bool>(py).typeobj());
    if !value.is_exact_instance_of::<PyInt>() && (value.is_instance_of::<PyBool>() || is_numpy_bool()) {
        return Err(wrong_type(expected, value));
    }
    value.extract().or_else(|error: PyErr| {
        if !value.get_type().hasattr("__index__")? {
            Err(wrong_type(expected, value))
        } else if error.is_instance_of::<PyOverflowError>(py) {
            Ok(if value.call_method0("__index__")?.lt(0)? { i64::MIN } else { i64::MAX })
        } else {
            Err(error)
        }
    })
}

/// Any seed that users may pass. All but a plain integer goes through Python's checks.
#[inline]
pub fn read_seed(seed: &Bound<'_, PyAny>) -> PyResult<Seed> {
    match seed.cast_exact::<PyInt>().ok().and_then(|seed| seed.extract().ok()) {
        Some(seed) => Ok(Seed::Integer(seed)),
        None => read_canonical_seed(&hooks(seed.py())?.canonical_seed.bind(seed.py()).call1((seed,))?),
    }
}

/// The seed of a game that starts from a position.
#[inline]
pub fn read_integer_seed(seed: &Bound<'_, PyAny>) -> PyResult<u64> {
    match seed.cast_exact::<PyInt>().ok().and_then(|seed| seed.extract().ok()) {
        Some(seed) => Ok(seed),
        None if seed.is_none() => Err(wrong_type("a seed is an integer or a string", seed)),
        None => hooks(seed.py())?.integer_seed.bind(seed.py()).call1((seed,))?.extract(),
    }
}

pub fn read_canonical_seed(seed: &Bound<'_, PyAny>) -> PyResult<Seed> {
    let Ok(text) = seed.cast::<PyString>() else { return seed.extract().map(Seed::Integer) };
    Seed::parse_pysol(text.to_str()?).ok_or_else(|| parse_error(seed.py(), format!("{text} is not a seed")))
}

pub fn seed_object(py: Python<'_>, seed: Seed) -> Bound<'_, PyAny> {
    match seed {
        Seed::Integer(seed) => PyInt::new(py, seed).into_any(),
        Seed::PySol(number) => PyString::new(py, &format!("pysol:{number}")).into_any(),
        Seed::Microsoft(number) => PyString::new(py, &format!("pysol:ms{number}")).into_any(),
    }
}

#[cold]
pub fn wrong_type(expected: &str, value: &Bound<'_, PyAny>) -> PyErr {
    match value.get_type().name() {
        Ok(name) => PyTypeError::new_err(format!("{expected}, not {name}")),
        Err(error) => error,
    }
}
