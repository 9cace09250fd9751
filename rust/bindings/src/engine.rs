//! `Engine`: the Rust side of one Python rules object.

use numpy::PyReadwriteArray1;
use pazienza_engine::Player;
use pazienza_engine::batch::{Outcomes, Verdicts};
use pyo3::prelude::*;
use pyo3::types::{PyCFunction, PyString, PyTuple};

use crate::any::{AnyRules, AnySimulation, Complete};
use crate::arguments::{read_seed, wrong_type};
use crate::batch::{SeedReader, read_player};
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

    /// A simulation of the deals, or of `start`, which is a game under these rules.
    fn simulation(
        &self,
        start: Option<&Bound<'_, Game>>,
        player: Player,
    ) -> (Box<dyn AnySimulation>, SeedReader<'_>) {
        let simulation = match start {
            Some(game) => Game::snapshot(game).simulation(player),
            None => self.rules.simulation(player),
        };
        (simulation, SeedReader { rules: &*self.rules, resampling: start.is_some() })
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
    fn simulate(
        &self,
        seeds: &Bound<'_, PyAny>,
        start: Option<&Bound<'_, Game>>,
        player: &str,
        effort: f64,
        threads: usize,
        mut won: PyReadwriteArray1<bool>,
        mut score: PyReadwriteArray1<i32>,
        mut moves: PyReadwriteArray1<i32>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<()> {
        let (py, (simulation, reader)) = (seeds.py(), self.simulation(start, read_player(player, effort)?));
        let out =
            Outcomes { won: won.as_slice_mut()?, score: score.as_slice_mut()?, moves: moves.as_slice_mut()? };
        reader.with_seeds(seeds, &[out.won.len(), out.score.len(), out.moves.len()], |seeds| {
            detached(py, progress.as_ref(), |poll| simulation.run(seeds, out, threads, poll))
        })
    }

    fn playout(
        &self,
        seed: &Bound<'_, PyAny>,
        start: Option<&Bound<'_, Game>>,
        player: &str,
        effort: f64,
    ) -> PyResult<Vec<&'static Py<Move>>> {
        let (simulation, reader) = self.simulation(start, read_player(player, effort)?);
        let (py, seed) = (seed.py(), reader.read(seed)?);
        Ok(self.kind.moves.objects(detached(py, None, |poll| simulation.moves(seed, &|| poll(0)))?))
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
        let reader = SeedReader { rules: &*self.rules, resampling: false };
        reader.with_seeds(seeds, &[out.verdicts.len(), out.nodes.len()], |seeds| {
            detached(py, progress.as_ref(), |poll| self.rules.survey(seeds, budget, out, threads, poll))
        })
    }
}
