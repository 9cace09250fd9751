//! The calls that play or solve a game for each seed.

use numpy::{IntoPyArray, PyReadonlyArray1, PyReadwriteArray1};
use pazienza_engine::batch::{Outcomes, Recorder, Recording, Verdicts};
use pazienza_engine::{Move, memory};
use pyo3::prelude::*;

use crate::any::AnyOrigin;
use crate::classes::engine::Engine;
use crate::classes::game::Game;
use crate::convert::arguments::{Limits, read_player};
use crate::convert::arrays::Column;
use crate::convert::errors::failure_error;
use crate::convert::policy::{PythonPolicy, policy_error};
use crate::convert::seeds::SeedReader;
use crate::convert::signals::detached;

/// Whether each game was won, its score, and how many moves it took.
#[derive(FromPyObject)]
struct OutcomeArrays<'py>(
    PyReadwriteArray1<'py, bool>,
    PyReadwriteArray1<'py, i32>,
    PyReadwriteArray1<'py, i32>,
);

impl OutcomeArrays<'_> {
    fn slices(&mut self) -> PyResult<(Outcomes<'_>, [usize; 3])> {
        let (won, score, moves) = (self.0.as_slice_mut()?, self.1.as_slice_mut()?, self.2.as_slice_mut()?);
        let lengths = [won.len(), score.len(), moves.len()];
        Ok((Outcomes { won, score, moves }, lengths))
    }
}

/// The arrays of a [`Recording`], in its order. Each has one dimension.
#[derive(IntoPyObject)]
struct RecordingArrays<'py>(
    Column<'py, u8>,
    Column<'py, i8>,
    Column<'py, i64>,
    Column<'py, f32>,
    Column<'py, bool>,
    Column<'py, i64>,
    Column<'py, bool>,
);

impl<'py> RecordingArrays<'py> {
    fn new(py: Python<'py>, recording: Recording) -> Self {
        Self(
            recording.observations.into_pyarray(py),
            recording.masks.into_pyarray(py),
            recording.actions.into_pyarray(py),
            recording.rewards.into_pyarray(py),
            recording.terminated.into_pyarray(py),
            recording.lengths.into_pyarray(py),
            recording.won.into_pyarray(py),
        )
    }
}

/// Where each seed's game starts: its deal, or one position.
#[pyclass(frozen, module = "pazienza._core")]
pub struct Origin {
    games: Box<dyn AnyOrigin>,
    engine: Py<Engine>,
    resampling: bool,
}

impl Origin {
    fn reader(&self) -> SeedReader<'_> {
        SeedReader { rules: &*self.engine.get().rules, resampling: self.resampling }
    }

    fn record_by<'py>(
        &self,
        recorder: Recorder,
        seeds: &Bound<'py, PyAny>,
        threads: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<RecordingArrays<'py>> {
        let (py, count) = (seeds.py(), seeds.len()?);
        let recording = self.reader().with_seeds(seeds, &[], |seeds| {
            detached(py, progress.as_ref(), |poll| self.games.record(seeds, count, recorder, threads, poll))
        })?;
        Ok(RecordingArrays::new(py, recording))
    }
}

#[pymethods]
impl Origin {
    #[new]
    #[pyo3(signature = (engine, start, forward_only=false))]
    fn new(engine: Py<Engine>, start: Option<&Bound<'_, Game>>, forward_only: bool) -> Self {
        let games = match start {
            Some(game) => Game::origin(game, forward_only),
            None => engine.get().rules.origin(forward_only),
        };
        Self { games, engine, resampling: start.is_some() }
    }

    fn simulate(
        &self,
        seeds: &Bound<'_, PyAny>,
        player: &Bound<'_, PyAny>,
        effort: f64,
        threads: usize,
        mut arrays: OutcomeArrays,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<()> {
        let (py, player, (out, lengths)) = (seeds.py(), read_player(player, effort)?, arrays.slices()?);
        self.reader().with_seeds(seeds, &lengths, |seeds| {
            detached(py, progress.as_ref(), |poll| self.games.simulate(seeds, player, out, threads, poll))
        })
    }

    fn moves(&self, seed: &Bound<'_, PyAny>, player: &Bound<'_, PyAny>, effort: f64) -> PyResult<Vec<u8>> {
        let (py, player, seed) = (seed.py(), read_player(player, effort)?, self.reader().read(seed)?);
        let moves = detached(py, None, |poll| self.games.moves(seed, player, &|| poll(0)))?;
        Ok(moves.into_iter().map(|mv| mv.0).collect())
    }

    fn follow<'py>(
        &self,
        seeds: &Bound<'py, PyAny>,
        choose: Bound<'py, PyAny>,
        mut arrays: OutcomeArrays,
        move_ids: Option<Bound<'py, PyAny>>,
        mut unfinished: PyReadwriteArray1<'py, bool>,
        progress: Option<Bound<'py, PyAny>>,
    ) -> PyResult<()> {
        let ((out, [won, score, moves]), unfinished) = (arrays.slices()?, unfinished.as_slice_mut()?);
        self.reader().with_seeds(seeds, &[won, score, moves, unfinished.len()], |seeds| {
            let policy = &mut PythonPolicy { choose, progress, move_ids, unfinished };
            self.games.follow(seeds, policy, out).map_err(|error| policy_error(error, seeds))
        })
    }

    fn record<'py>(
        &self,
        seeds: &Bound<'py, PyAny>,
        player: &Bound<'_, PyAny>,
        effort: f64,
        budget: Limits,
        threads: usize,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<RecordingArrays<'py>> {
        let recorder = if player.eq("solver")? {
            Recorder::Solver(budget.budget())
        } else {
            Recorder::Player(read_player(player, effort)?)
        };
        self.record_by(recorder, seeds, threads, progress)
    }

    fn record_given<'py>(
        &self,
        seeds: &Bound<'py, PyAny>,
        move_ids: &[u8],
        bounds: PyReadonlyArray1<usize>,
        threads: usize,
    ) -> PyResult<RecordingArrays<'py>> {
        let moves = memory::collect(move_ids.iter().map(|&id| Move(id))).map_err(failure_error)?;
        self.record_by(Recorder::Given { moves: &moves, bounds: bounds.as_slice()? }, seeds, threads, None)
    }
}

#[pyfunction]
pub fn survey(
    engine: &Engine,
    seeds: &Bound<'_, PyAny>,
    budget: Limits,
    threads: usize,
    mut verdicts: PyReadwriteArray1<u8>,
    mut nodes: PyReadwriteArray1<i64>,
    progress: Option<Py<PyAny>>,
) -> PyResult<()> {
    let (py, rules) = (seeds.py(), &*engine.rules);
    let out = Verdicts { verdicts: verdicts.as_slice_mut()?, nodes: nodes.as_slice_mut()? };
    SeedReader::of_deals(rules).with_seeds(seeds, &[out.verdicts.len(), out.nodes.len()], |seeds| {
        detached(py, progress.as_ref(), |poll| rules.survey(seeds, budget.budget(), out, threads, poll))
    })
}
