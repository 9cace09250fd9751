//! Seeds: every form that users may pass, and those in which a batch holds them.

use numpy::{PyArray1, PyReadonlyArray1};
use pazienza_engine::batch::Seeds;
use pazienza_engine::{Seed, memory};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyRange, PyString};

use super::arguments::{read_integer, shown};
use super::arrays::set_up_numpy;
use super::errors::{failure_error, parse_error};
use crate::any::AnyRules;

/// An integer or a seed's text.
#[inline]
pub fn read_seed(seed: &Bound<'_, PyAny>) -> PyResult<Seed> {
    match seed.cast_exact::<PyInt>().ok().and_then(|seed| seed.extract().ok()) {
        Some(seed) => Ok(Seed::Integer(seed)),
        None => read_other_seed(seed),
    }
}

fn read_other_seed(seed: &Bound<'_, PyAny>) -> PyResult<Seed> {
    if let Ok(text) = seed.cast::<PyString>() {
        return text.to_string_lossy().parse().map_err(parse_error);
    }
    let integer = read_integer("a seed", seed, "an integer or a string")?;
    let out_of_range = |_| {
        parse_error(format!(
            "the seed is out of range: an integer seed is 0 to 2**64 - 1, not {}",
            shown(&integer)
        ))
    };
    integer.extract().map(Seed::Integer).map_err(out_of_range)
}

/// As [`read_seed`], where `None` means a fresh one.
#[inline]
pub fn read_optional_seed(py: Python<'_>, seed: Option<&Bound<'_, PyAny>>) -> PyResult<Seed> {
    match seed {
        Some(seed) => read_seed(seed),
        None => {
            let bytes = py.import("os")?.call_method1("urandom", (size_of::<u64>(),))?;
            Ok(Seed::Integer(u64::from_le_bytes(bytes.extract()?)))
        }
    }
}

/// The seed of a game that starts from a position, which cannot be one of PySolFC's.
#[inline]
pub fn only_integer(seed: Seed) -> PyResult<u64> {
    match seed {
        Seed::Integer(integer) => Ok(integer),
        _ => Err(parse_error(format!(
            "a game that starts from a position needs an integer seed, not {seed}: its redeals would not be PySolFC's"
        ))),
    }
}

pub fn seed_object(py: Python<'_>, seed: Seed) -> Bound<'_, PyAny> {
    match seed {
        Seed::Integer(seed) => PyInt::new(py, seed).into_any(),
        _ => PyString::new(py, &seed.to_string()).into_any(),
    }
}

#[pyfunction]
pub fn given_seed<'py>(seed: &Bound<'py, PyAny>) -> PyResult<Bound<'py, PyAny>> {
    Ok(seed_object(seed.py(), read_seed(seed)?))
}

#[pyfunction]
pub fn canonical_seed<'py>(py: Python<'py>, seed: Option<&Bound<'_, PyAny>>) -> PyResult<Bound<'py, PyAny>> {
    Ok(seed_object(py, read_optional_seed(py, seed)?))
}

#[pyfunction]
pub fn integer_seed(py: Python<'_>, seed: Option<&Bound<'_, PyAny>>) -> PyResult<u64> {
    only_integer(read_optional_seed(py, seed)?)
}

/// An array of these seeds; or a list of their canonical forms, if one is PySolFC's.
#[pyfunction]
pub fn pack_seeds<'py>(seeds: &Bound<'py, PyList>) -> PyResult<Bound<'py, PyAny>> {
    let (py, mut integers) = (seeds.py(), memory::with_capacity(seeds.len()).map_err(failure_error)?);
    for seed in seeds {
        let Seed::Integer(integer) = read_seed(&seed)? else {
            let canonical = PyList::empty(py);
            seeds.iter().try_for_each(|seed| canonical.append(given_seed(&seed)?))?;
            return Ok(canonical.into_any());
        };
        integers.push(integer);
    }
    set_up_numpy(py)?;
    Ok(PyArray1::from_vec(py, integers).into_any())
}

/// Reads the seeds of one batch.
pub struct SeedReader<'a> {
    pub rules: &'a dyn AnyRules,
    /// Whether they resample a position, which only an integer can.
    pub resampling: bool,
}

impl<'a> SeedReader<'a> {
    pub fn of_deals(rules: &'a dyn AnyRules) -> Self {
        Self { rules, resampling: false }
    }

    pub fn read(&self, seed: &Bound<'_, PyAny>) -> PyResult<Seed> {
        let seed = read_seed(seed)?;
        if self.resampling {
            only_integer(seed).map(Seed::Integer)
        } else {
            self.rules.check_seed(seed).map_err(parse_error)
        }
    }

    /// Runs `work` on the seeds, if every one of `lengths` is their number.
    pub fn with_seeds<T>(
        &self,
        seeds: &Bound<'_, PyAny>,
        lengths: &[usize],
        work: impl FnOnce(Seeds) -> PyResult<T>,
    ) -> PyResult<T> {
        let count = seeds.len()?;
        if lengths.iter().any(|&length| length != count) {
            return Err(PyValueError::new_err("the arrays must be as long as the seeds"));
        }
        if seeds.is_instance_of::<PyRange>() {
            let nth = |n| if n < count { seeds.get_item(n)?.extract::<u64>() } else { Ok(0) };
            work(Seeds::Range { first: nth(0)?, step: nth(1)?.wrapping_sub(nth(0)?) })
        } else if let Ok(list) = seeds.cast::<PyList>() {
            let mut seeds = memory::with_capacity(count).map_err(failure_error)?;
            for index in 0..count {
                seeds.push(self.read(&list.get_item(index)?)?);
            }
            work(Seeds::Mixed(&seeds))
        } else {
            work(Seeds::Integers(seeds.extract::<PyReadonlyArray1<u64>>()?.as_slice()?))
        }
    }
}
