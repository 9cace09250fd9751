//! Mutable state that Python's threads share. Each call on it finishes before the next begins.
//!
//! Where there is a GIL, that is the lock: the atomic instructions of a mutex, or of PyO3's own borrow flag, cost as
//! much as the move that they guard. A free-threaded Python needs the mutex.

use pyo3::prelude::*;

#[cfg(not(Py_GIL_DISABLED))]
type Cell<T> = std::cell::RefCell<T>;
#[cfg(Py_GIL_DISABLED)]
type Cell<T> = std::sync::Mutex<T>;

pub struct Lock<T>(Cell<T>);

// SAFETY: the `RefCell`'s borrow flag is read and written only in `with`, which needs a `Python` token. A
// free-threaded Python cannot load this build, so the thread holds the GIL, and that orders those accesses. The GIL
// does not stop re-entry: should `work` attach to Python and call back, or let another thread in, it is the `RefCell`
// that refuses the second borrow, with a panic.
#[cfg(not(Py_GIL_DISABLED))]
#[allow(unsafe_code)]
unsafe impl<T: Send> Sync for Lock<T> {}

impl<T> Lock<T> {
    pub const fn new(value: T) -> Self {
        Self(Cell::new(value))
    }

    /// `work` must run no Python code, which could wait for a thread that is itself waiting here. `Send` keeps it
    /// from capturing a Python token by mistake; soundness does not rest on that.
    #[inline(always)]
    pub fn with<R>(&self, _: Python<'_>, work: impl FnOnce(&mut T) -> R + Send) -> R {
        #[cfg(not(Py_GIL_DISABLED))]
        let mut value = self.0.borrow_mut();
        #[cfg(Py_GIL_DISABLED)]
        let mut value = self.0.lock().unwrap_or_else(std::sync::PoisonError::into_inner);
        work(&mut value)
    }
}
