//! `Engine`: the Rust side of one Python rules object.

use numpy::PyReadwriteArray1;
use pazienza_engine::batch::Verdicts;
use pyo3::prelude::*;
use pyo3::types::{PyCFunction, PyString, PyTuple};

use crate::any::{AnyRules, Complete};
use crate::arguments::{read_seed, wrong_type};
use crate::batch::SeedReader;
use crate::cards::read_card;
use crate::game::{Game, Instantiate, Kind};
use crate::hooks::{parse_error, position_fault};
use crate::moves::{Move, MoveTable};
use crate::search::budget;
use crate::signals::detached;

#[pyclass(frozen, module = "pazienza._core")]
pub struct Engine {
    pub rules: Box<dyn AnyRules>,
    kind: Kind,
}

impl Engine {
    pub fn new<R: Complete>(py: Python<'_>, rules: R, instantiate: Instantiate) -> PyResult<Self> {
        Ok(Self { rules: Box::new(rules), kind: Kind { moves: MoveTable::named(py, R::NAME)?, instantiate } })
    }

    /// Makes a game's function a static method of this class, under the function's own name.
    pub fn add_constructor(function: Bound<'_, PyCFunction>) -> PyResult<()> {
        let name = function.getattr("__name__")?.cast_into::<PyString>()?;
        function.py().get_type::<Self>().setattr(name, &function)
    }
}

#[pymethods]
impl Engine {
    #[getter]
    fn moves(&self) -> &'static Py<PyTuple> {
        &self.kind.moves.tuple
    }

    #[pyo3(name = "move")]
    fn find_move(&self, text: &Bound<'_, PyAny>) -> PyResult<&'static Py<Move>> {
        let text = text.cast::<PyString>().map_err(|_| wrong_type("a move's text is a string", text))?;
        Ok(self.kind.moves.object(self.kind.moves.read_text(text)?))
    }

    #[pyo3(signature = (r#move, /))]
    fn read_move(&self, r#move: &Bound<'_, PyAny>) -> PyResult<&'static Py<Move>> {
        Ok(self.kind.moves.object(self.kind.moves.read(r#move)?))
    }

    #[getter]
    fn full_score(&self) -> u8 {
        self.rules.full_score()
    }

    #[getter]
    fn observation_sizes(&self) -> Vec<u16> {
        self.rules.observation_sizes().into_iter().map(u16::from).collect()
    }

    fn value(&self, card: &Bound<'_, PyAny>) -> PyResult<u8> {
        let (py, card) = (card.py(), read_card(card)?);
        self.rules.value(card).ok_or_else(|| parse_error(py, format!("{card} is not in this game's deck")))
    }

    #[pyo3(signature = (rules, seed, /))]
    fn deal<'py>(&self, rules: Py<PyAny>, seed: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Game>> {
        let (py, seed) = (seed.py(), read_seed(seed)?);
        self.kind.wrap(py, self.rules.deal(seed).map_err(|error| parse_error(py, error))?, rules)
    }

    #[pyo3(signature = (rules, strict_text, seed, /))]
    fn setup<'py>(
        &self,
        rules: Py<PyAny>,
        strict_text: &Bound<'py, PyString>,
        seed: u64,
    ) -> PyResult<Bound<'py, Game>> {
        let (py, text) = (strict_text.py(), strict_text.to_string_lossy());
        self.kind.wrap(py, self.rules.setup(&text, seed).map_err(|error| position_fault(py, error))?, rules)
    }

    #[allow(clippy::too_many_arguments)]
    fn survey(
        &self,
        seeds: &Bound<'_, PyAny>,
        max_nodes: Option<u64>,
        max_memory: u64,
        threads: usize,
        mut verdicts: PyReadwriteArray1<u8>,
        mut nodes: PyReadwriteArray1<i64>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<()> {
        let (py, budget) = (seeds.py(), budget(max_nodes, None, max_memory));
        let out = Verdicts { verdicts: verdicts.as_slice_mut()?, nodes: nodes.as_slice_mut()? };
        SeedReader::of_deals(self).with_seeds(seeds, &[out.verdicts.len(), out.nodes.len()], |seeds| {
            detached(py, progress.as_ref(), |poll| self.rules.survey(seeds, budget, out, threads, poll))
        })
    }
}
