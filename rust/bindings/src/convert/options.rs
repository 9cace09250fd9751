//! A game's options, between Python's values and the engine's bytes.

use pazienza_engine::{RuleOption, Values};
use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;

use super::arguments::{place_among, read_flag, read_integer, shown};
use super::errors::bad_value;

pub fn read_option(&RuleOption { name, values, .. }: &RuleOption, value: &Bound<'_, PyAny>) -> PyResult<u8> {
    match values {
        Values::Flag => read_flag(name, value).map(u8::from),
        Values::Words(words) => place_among(name, value, words).map(|place| place as u8),
        Values::UpTo(_) | Values::Numbers(_) => {
            let integer = read_integer(name, value, "an integer")?;
            let number = integer.extract().ok().filter(|&number| values.allows(number));
            number.ok_or_else(|| bad_value(format!("{name} is {values}, not {}", shown(&integer))))
        }
    }
}

pub fn option_object(py: Python<'_>, option: &RuleOption, value: u8) -> PyResult<Py<PyAny>> {
    match option.values {
        Values::Flag => (value == 1).into_py_any(py),
        Values::Words(words) => words[usize::from(value)].into_py_any(py),
        Values::UpTo(_) | Values::Numbers(_) => value.into_py_any(py),
    }
}
