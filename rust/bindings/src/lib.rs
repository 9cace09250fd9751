//! `pazienza._core`: converts arguments, results and errors between Python and the engine.
//!
//! `python/pazienza/_core.pyi` documents what Python sees.

mod any;
mod arguments;
mod batch;
mod cards;
mod engine;
mod game;
mod gil_cell;
mod hooks;
mod move_lists;
mod moves;
mod numpy_setup;
mod search;
mod signals;
mod subclasses;
mod tables;

use pyo3::prelude::*;

#[pymodule(gil_used = true)]
mod _core {
    use pyo3::exceptions::PyImportError;
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        cards::{Card, find_card},
        engine::Engine,
        game::Game,
        hooks::install,
        moves::{Move, find_move},
        search::{greedy_losses, hint, solve, vector_path},
        subclasses::{GapsGame, RomanGame},
        tables::Tables,
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MOST_REDEALS: u8 = pazienza_engine::games::gaps::MOST_REDEALS;
    #[pymodule_export]
    const MOST_THREADS: usize = pazienza_engine::batch::MOST_THREADS;

    /// A free-threaded Python turns its GIL on for this module, unless the user forbids that.
    #[pymodule_init]
    fn require_gil(module: &Bound<'_, PyModule>) -> PyResult<()> {
        match module.py().import("sys")?.getattr_opt("_is_gil_enabled")? {
            Some(is_enabled) if !is_enabled.call0()?.is_truthy()? => Err(PyImportError::new_err(
                "pazienza needs the GIL: run Python without PYTHON_GIL=0 or -X gil=0",
            )),
            Some(_) | None => Ok(()),
        }
    }
}
