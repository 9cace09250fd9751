//! `NativeVectorEnv`: the native side of the Gymnasium environments.

use numpy::{PyArray1, PyArrayMethods};
use pazienza_engine::{EnvState, Feedback, Observations, Scores, Start, StepError, memory};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::any::{AnyPosition, AnyVectorEnv};
use crate::classes::engine::Engine;
use crate::classes::game::Game;
use crate::convert::arrays::{Column, Grid, read_actions, rows, set_up_numpy};
use crate::convert::errors::{bad_value, failure_error, position_fault};
use crate::convert::seeds::{SeedReader, seed_object};

type Flags<'py> = Column<'py, bool>;
/// Observations, masks, scores, and whether each game is won.
type Shown<'py> = (Grid<'py, u8>, Grid<'py, i8>, Column<'py, i32>, Flags<'py>);
/// A game's seed, its actions, whether it has ended, and the deal or the position that was chosen for it.
type State<'py, Actions, Position> = (u64, Actions, bool, Option<Bound<'py, PyAny>>, Option<Position>);

fn arrays(py: Python<'_>, shown: Observations, Scores { score, won }: Scores) -> PyResult<Shown<'_>> {
    let (observations, masks) = rows(py, shown, score.len())?;
    Ok((observations, masks, PyArray1::from_vec(py, score), PyArray1::from_vec(py, won)))
}

#[pyclass(module = "pazienza._core")]
pub struct NativeVectorEnv(Box<dyn AnyVectorEnv>);

impl NativeVectorEnv {
    fn checked(&self, index: usize) -> PyResult<usize> {
        if index < self.0.count() {
            Ok(index)
        } else {
            Err(PyIndexError::new_err(format!("there is no game {index}")))
        }
    }
}

#[pymethods]
impl NativeVectorEnv {
    #[new]
    fn new(
        engine: &Engine,
        saved: &Bound<'_, PyAny>,
        max_steps: Option<usize>,
        forward_only: bool,
    ) -> PyResult<Self> {
        set_up_numpy(saved.py())?;
        let (rules, mut states) = (&*engine.rules, Vec::new());
        for state in saved.try_iter()? {
            let (seed, actions, ended, deal, position): State<PyBackedBytes, Bound<PyAny>> =
                state?.extract()?;
            let start = match (deal, position) {
                (Some(deal), _) => Start::Deal(SeedReader::of_deals(rules).read(&deal)?),
                (_, Some(position)) => Start::Position(read_position(engine, &position)?),
                _ => Start::Fresh,
            };
            let actions = memory::collect(actions.iter().copied()).map_err(failure_error)?;
            memory::push(&mut states, EnvState { seed, start, actions, ended }).map_err(failure_error)?;
        }
        rules.vector_env(&states, max_steps.unwrap_or(usize::MAX), forward_only).map(Self).map_err(step_error)
    }

    fn state<'py>(&self, py: Python<'py>, index: usize) -> PyResult<State<'py, Vec<u8>, String>> {
        let EnvState { seed, start, actions, ended } =
            self.0.state(self.checked(index)?).map_err(failure_error)?;
        Ok(match start {
            Start::Fresh => (seed, actions, ended, None, None),
            Start::Deal(deal) => (seed, actions, ended, Some(seed_object(py, deal)), None),
            Start::Position(text) => (seed, actions, ended, None, Some(text)),
        })
    }

    fn reset_ended<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Shown<'py>>> {
        let (shown, scores) = self.0.reset_ended().map_err(failure_error)?;
        (!scores.score.is_empty()).then(|| arrays(py, shown, scores)).transpose()
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Shown<'py>> {
        let (shown, scores) = self.0.observe().map_err(failure_error)?;
        arrays(py, shown, scores)
    }

    fn step<'py>(
        &mut self,
        actions: &Bound<'py, PyAny>,
        autoreset: bool,
    ) -> PyResult<(Shown<'py>, Column<'py, f32>, Flags<'py>, Flags<'py>, Flags<'py>)> {
        let (py, actions) = (actions.py(), read_actions(actions, self.0.count())?.readonly());
        let (shown, scores, Feedback { rewards, terminated, truncated, illegal }) =
            self.0.step(actions.as_slice()?, autoreset).map_err(step_error)?;
        let [terminated, truncated, illegal] =
            [terminated, truncated, illegal].map(|flags| PyArray1::from_vec(py, flags));
        Ok((arrays(py, shown, scores)?, PyArray1::from_vec(py, rewards), terminated, truncated, illegal))
    }

    fn episode<'py>(
        &self,
        index: usize,
        engine: &Engine,
        rules: Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, Game>> {
        engine.wrap(self.0.episode(self.checked(index)?).map_err(failure_error)?, rules)
    }
}

/// `reset` gives a position as a game, and a pickle gives it as strict text.
fn read_position(engine: &Engine, position: &Bound<'_, PyAny>) -> PyResult<AnyPosition> {
    Ok(match position.cast::<Game>() {
        Ok(game) => Game::with_state(game, |state| state.any_position()),
        Err(_) => engine.rules.setup(position.extract()?, 0, false).map_err(position_fault)?.any_position(),
    })
}

fn step_error(error: StepError) -> PyErr {
    match error {
        StepError::UnknownAction { .. } => bad_value(error),
        StepError::Failed(failure) => failure_error(failure),
    }
}
