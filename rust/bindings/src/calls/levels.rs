//! `Scale`: how hard the deals of some rules are.

use pyo3::prelude::*;

use crate::classes::engine::Engine;
use crate::classes::game::Game;
use crate::convert::signals::detached;

#[pyclass(frozen, module = "pazienza._core")]
pub struct Scale(pazienza_engine::Scale);

#[pymethods]
impl Scale {
    #[new]
    fn new(py: Python<'_>, engine: &Engine) -> PyResult<Self> {
        detached(py, None, |poll| engine.rules.scale(&|| poll(0))).map(Self)
    }

    fn grade(&self, deal: &Bound<'_, Game>) -> (f64, Option<&'static str>) {
        let snapshot = Game::snapshot(deal);
        deal.py().detach(|| snapshot.grade(&self.0))
    }
}
