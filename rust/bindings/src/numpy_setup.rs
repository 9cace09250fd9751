//! Finding NumPy's C interface once, where Ctrl-C cannot get in the way.

use numpy::{PyArray1, PyArrayMethods};
use pazienza_engine::batch::threads_that_fit;
use pyo3::prelude::*;

/// The `numpy` crate sets itself up on first use by running Python code, and panics if that raises. Signal
/// handlers run on the main thread alone, so the first use is made on another.
pub fn set_up(py: Python<'_>) -> PyResult<()> {
    let first_use = || Python::attach(|py| drop(PyArray1::<u8>::from_vec(py, Vec::new()).readonly()));
    py.import("numpy")?;
    // Where no thread can be had, the first real use does it.
    if threads_that_fit(1) == 1 {
        py.detach(|| drop(std::thread::Builder::new().spawn(first_use).map(|thread| thread.join())));
    }
    Ok(())
}
