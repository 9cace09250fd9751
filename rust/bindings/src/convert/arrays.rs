//! NumPy's arrays.

use std::sync::atomic::{AtomicBool, Ordering};

use numpy::{PyArray1, PyArray2, PyArrayDescrMethods, PyArrayMethods, PyUntypedArray, PyUntypedArrayMethods};
use pazienza_engine::Observations;
use pazienza_engine::batch::threads_that_fit;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;

use super::arguments::refuse_masked;
use super::errors::bad_value;

pub type Column<'py, T> = Bound<'py, PyArray1<T>>;
pub type Grid<'py, T> = Bound<'py, PyArray2<T>>;

/// Imports NumPy. Every call that takes or makes an array must come after this.
///
/// The `numpy` crate sets itself up on first use by running Python code, and panics if that raises, as it
/// does on Ctrl-C. Signal handlers run on the main thread alone, so the first use is made on another.
#[pyfunction]
pub fn set_up_numpy(py: Python<'_>) -> PyResult<()> {
    static IS_SET_UP: AtomicBool = AtomicBool::new(false);
    if IS_SET_UP.load(Ordering::Relaxed) {
        return Ok(());
    }
    let first_use = || Python::attach(|py| drop(PyArray1::<u8>::from_vec(py, Vec::new()).readonly()));
    py.import("numpy")?;
    // Where no thread can be had, the first real use does it.
    if threads_that_fit(1) == 1 {
        py.detach(|| drop(std::thread::Builder::new().spawn(first_use).map(|thread| thread.join())));
    }
    IS_SET_UP.store(true, Ordering::Relaxed);
    Ok(())
}

/// The observations and the masks of so many `games`, at least one.
pub fn rows(py: Python<'_>, shown: Observations, games: usize) -> PyResult<(Grid<'_, u8>, Grid<'_, i8>)> {
    let shapes = [shown.observations.len(), shown.masks.len()].map(|bytes| [games, bytes / games]);
    let observations = PyArray1::from_vec(py, shown.observations).reshape(shapes[0])?;
    Ok((observations, PyArray1::from_vec(py, shown.masks).reshape(shapes[1])?))
}

/// An integer for each of so many `games`, from anything that NumPy takes for an array.
pub fn read_actions<'py>(actions: &Bound<'py, PyAny>, games: usize) -> PyResult<Column<'py, i64>> {
    let py = actions.py();
    let array = match actions.cast_exact::<PyUntypedArray>() {
        Ok(array) => array.clone(),
        Err(_) => {
            refuse_masked("an action", actions)?;
            py.import("numpy")?.call_method1("asarray", (actions,))?.cast_into()?
        }
    };
    if !matches!(array.dtype().kind(), b'i' | b'u') {
        return Err(PyTypeError::new_err(format!("actions are integers, not {}", array.dtype())));
    }
    if array.shape() != [games] {
        return Err(bad_value(format!(
            "expected actions of shape ({games},), not {}",
            array.getattr("shape")?
        )));
    }
    // A copy, so it is contiguous and aligned.
    Ok(array.call_method1(pyo3::intern!(py, "astype"), (numpy::dtype::<i64>(py),))?.cast_into()?)
}
