//! The list of games. No other file of the bindings names one, but for the game's own in this folder.

mod gaps;
mod pyramid;
mod roman;

use pyo3::prelude::*;

/// Offers each game to Python, with its class if it has one of its own.
pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    [roman::register, gaps::register, pyramid::register].into_iter().try_for_each(|register| register(module))
}
