//! Mutable state that is shared between threads under the GIL, without a lock of its own.
//!
//! PyO3 tracks borrows with atomic instructions, which cost as much as the move that they guard.

use std::cell::RefCell;

use pyo3::exceptions::PyImportError;
use pyo3::prelude::*;

/// A free-threaded Python turns its GIL on for this module, unless the user forbids that.
pub fn require_gil(py: Python<'_>) -> PyResult<()> {
    if let Some(is_enabled) = py.import("sys")?.getattr_opt("_is_gil_enabled")?
        && !is_enabled.call0()?.is_truthy()?
    {
        return Err(PyImportError::new_err(
            "pazienza needs the GIL: run Python without PYTHON_GIL=0 or -X gil=0",
        ));
    }
    Ok(())
}

pub struct GilCell<T>(RefCell<T>);

// SAFETY: the `RefCell`'s borrow flag is read and written only in `with`, which needs a `Python` token. The
// module does not load without the GIL (`require_gil`), so the thread holds it, and that orders those
// accesses. The GIL does not stop re-entry: should `work` attach to Python and call back, or let another
// thread in, it is the `RefCell` that refuses the second borrow, with a panic.
#[allow(unsafe_code)]
unsafe impl<T: Send> Sync for GilCell<T> {}

impl<T> GilCell<T> {
    pub const fn new(value: T) -> Self {
        Self(RefCell::new(value))
    }

    /// `work` must run no Python code, so that threads which share a value take whole turns. `Send` keeps it
    /// from capturing a Python token by mistake; soundness does not rest on that.
    #[inline(always)]
    pub fn with<R>(&self, _: Python<'_>, work: impl FnOnce(&mut T) -> R + Send) -> R {
        work(&mut self.0.borrow_mut())
    }
}
