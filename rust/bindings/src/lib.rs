//! `pazienza._core`: converts arguments, results and errors between Python and the engine.
//!
//! `python/pazienza/_core.pyi` documents what Python sees.

mod any;
mod arguments;
mod batch;
mod cards;
mod engine;
mod game;
mod games;
mod gil_cell;
mod hooks;
mod move_lists;
mod moves;
mod origin;
mod policy;
mod search;
mod signals;
mod tables;

use pyo3::prelude::*;

#[pymodule(gil_used = true)]
mod _core {
    use pyo3::prelude::*;

    #[pymodule_export]
    use crate::{
        cards::{Card, find_card},
        engine::Engine,
        game::Game,
        hooks::install,
        moves::{Move, find_move},
        origin::Origin,
        search::{advise, ease, prove, review, solve, vector_path},
        tables::Tables,
    };

    #[pymodule_export]
    #[allow(non_upper_case_globals)]
    const __version__: &str = env!("CARGO_PKG_VERSION");
    #[pymodule_export]
    const MOST_THREADS: usize = pazienza_engine::batch::MOST_THREADS;

    #[pymodule_init]
    fn init(module: &Bound<'_, PyModule>) -> PyResult<()> {
        crate::gil_cell::require_gil(module.py())?;
        crate::games::register(module)
    }
}
