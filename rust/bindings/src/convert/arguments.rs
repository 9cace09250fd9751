//! The checks of integers, truth values and words. The Python layer calls the same ones.

use std::time::{Duration, Instant};

use pazienza_engine::text::{alternatives, quoted};
use pazienza_engine::{Budget, Player};
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyString, PyType};

use super::errors::{bad_value, wrong_type};

/// Anything with `__index__`, such as NumPy's integers, but not a truth value.
#[pyfunction]
#[pyo3(signature = (name, value, expected="an integer"))]
pub fn read_integer<'py>(
    name: &str,
    value: &Bound<'py, PyAny>,
    expected: &str,
) -> PyResult<Bound<'py, PyInt>> {
    if let Ok(integer) = value.cast_exact::<PyInt>() {
        return Ok(integer.clone());
    }
    let index = intern!(value.py(), "__index__");
    if is_flag(value) || !value.get_type().hasattr(index)? {
        return Err(wrong_type(name, expected, value));
    }
    refuse_masked(name, value)?;
    Ok(value.call_method0(index)?.cast_into()?)
}

/// An integer for a message. Python refuses to print one with very many digits.
pub fn shown(integer: &Bound<'_, PyInt>) -> String {
    integer.extract::<i128>().map_or("so large a number".to_owned(), |number| number.to_string())
}

#[pyfunction]
pub fn read_flag(name: &str, value: &Bound<'_, PyAny>) -> PyResult<bool> {
    if is_flag(value) { value.is_truthy() } else { Err(wrong_type(name, "True or False", value)) }
}

/// NumPy's type is known by its name, so that asking does not import NumPy. Version 1 calls it `bool_`.
fn is_flag(value: &Bound<'_, PyAny>) -> bool {
    let is_numpys = |kind: Bound<'_, PyType>| {
        kind.name().is_ok_and(|name| name == "bool" || name == "bool_")
            && kind.module().is_ok_and(|module| module == "numpy")
    };
    value.is_instance_of::<PyBool>() || is_numpys(value.get_type())
}

#[pyfunction]
#[pyo3(signature = (name, value, expected="a string"))]
pub fn read_string<'py>(
    name: &str,
    value: &Bound<'py, PyAny>,
    expected: &str,
) -> PyResult<Bound<'py, PyString>> {
    value.cast::<PyString>().cloned().map_err(|_| wrong_type(name, expected, value))
}

/// The place of `value` among the `words`.
pub fn place_among(name: &str, value: &Bound<'_, PyAny>, words: &[impl AsRef<str>]) -> PyResult<usize> {
    let text = read_string(name, value, "a string")?;
    let (text, words) = (text.to_string_lossy(), words.iter().map(AsRef::as_ref));
    let unknown =
        || bad_value(format!("{name} is {}, not {}", alternatives(words.clone().map(quoted)), quoted(&text)));
    words.clone().position(|word| word == text).ok_or_else(unknown)
}

#[pyfunction]
pub fn read_word(name: &str, value: &Bound<'_, PyAny>, mut words: Vec<String>) -> PyResult<String> {
    Ok(words.swap_remove(place_among(name, value, &words)?))
}

/// NumPy would give the numbers under a mask as if they were meant.
#[pyfunction]
pub fn refuse_masked(name: &str, value: &Bound<'_, PyAny>) -> PyResult<()> {
    let py = value.py();
    if value.get_type().hasattr(intern!(py, "mask"))?
        && py.import("numpy.ma")?.call_method1("is_masked", (value,))?.is_truthy()?
    {
        return Err(bad_value(format!("{name} cannot be masked: leave such entries out, or fill them")));
    }
    Ok(())
}

pub const PLAYERS: [&str; 3] = ["random", "greedy", "fair"];

pub fn read_player(name: &Bound<'_, PyAny>, effort: f64) -> PyResult<Player> {
    Ok([Player::Random, Player::Greedy, Player::Fair(effort)][place_among("player", name, &PLAYERS)?])
}

/// The Python layer's `Budget`.
#[derive(FromPyObject)]
pub struct Limits {
    max_nodes: Option<u64>,
    max_memory: usize,
}

impl Limits {
    pub fn budget(&self) -> Budget {
        let max_nodes = self.max_nodes.unwrap_or(u64::MAX);
        Budget { max_nodes, max_memory: self.max_memory, ..Budget::UNLIMITED }
    }
}

/// A timeout too long for the clock is none.
pub fn deadline(timeout: Option<f64>) -> Option<Instant> {
    Instant::now().checked_add(Duration::try_from_secs_f64(timeout?.max(0.0)).ok()?)
}
