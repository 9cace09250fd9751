//! Long calls: run without the GIL, and come back now and then for Ctrl-C and progress.

use std::cell::Cell;
use std::time::{Duration, Instant};

use pazienza_engine::Failure;
use pyo3::prelude::*;

use super::errors::failure_error;

/// Taking the GIL from a busy thread can cost 5 ms, so this is as long as a prompt Ctrl-C allows.
const POLL_INTERVAL: Duration = Duration::from_millis(40);

/// Runs `work`, which gets a function to call often, on this thread, with how much it has done. That
/// function answers `true` once a signal handler or `progress` has raised.
pub fn detached<T: Send>(
    py: Python<'_>,
    progress: Option<&Py<PyAny>>,
    work: impl FnOnce(&dyn Fn(usize) -> bool) -> Result<T, Failure> + Send,
) -> PyResult<T> {
    py.detach(|| {
        let (last_poll, raised) = (Cell::new(Instant::now()), std::cell::OnceCell::new());
        let result = work(&|done| {
            if raised.get().is_none() && last_poll.get().elapsed() >= POLL_INTERVAL {
                // A daemon thread cannot attach while the interpreter exits; it then just works on.
                let polled = Python::try_attach(|py| {
                    py.check_signals()?;
                    progress.map_or(Ok(()), |progress| progress.call1(py, (done,)).map(drop))
                });
                if let Some(Err(error)) = polled {
                    raised.get_or_init(|| error);
                }
                last_poll.set(Instant::now());
            }
            raised.get().is_some()
        });
        match raised.into_inner() {
            Some(error) => Err(error),
            None => result.map_err(failure_error),
        }
    })
}
