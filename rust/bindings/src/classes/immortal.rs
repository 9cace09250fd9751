//! Objects that last as long as the process, and that all threads use at once: the cards and the moves.
//!
//! Without a GIL, threads that count references to the same object fight over its cache line, and two are then slower
//! than one. CPython counts no references to an immortal object.

use pyo3::PyClass;
use pyo3::prelude::*;

pub fn immortal<T: PyClass>(py: Python<'_>, value: impl Into<PyClassInitializer<T>>) -> PyResult<Py<T>> {
    let object = Py::new(py, value)?;
    #[cfg(Py_GIL_DISABLED)]
    #[allow(unsafe_code)]
    // SAFETY: the object is alive, and no other thread has seen it yet.
    unsafe {
        set_immortal(object.as_ptr());
    }
    Ok(object)
}

// The stable ABI has neither this function nor the fields below, so each free-threaded Python needs its own build.
#[cfg(all(Py_GIL_DISABLED, Py_3_15))]
use pyo3::ffi::PyUnstable_SetImmortal as set_immortal;

/// What the C macro `Py_SET_REFCNT` is documented to do for a count above `u32::MAX`. PyO3 lacks that macro.
#[cfg(all(Py_GIL_DISABLED, not(Py_3_15)))]
#[allow(unsafe_code)]
unsafe fn set_immortal(object: *mut pyo3::ffi::PyObject) {
    // SAFETY: the caller holds the only reference.
    let object = unsafe { &mut *object };
    object.ob_tid = 0;
    *object.ob_ref_local.get_mut() = u32::MAX;
    *object.ob_ref_shared.get_mut() = 0;
}
