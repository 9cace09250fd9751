//! `NativeVectorEnv`: the native side of the Gymnasium environments.

use numpy::{PyArray1, PyArrayMethods};
use pazienza_engine::{EnvState, Feedback, Observations, Scores, Start, StepError, memory};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;

use crate::any::{AnyPosition, AnyVectorEnv};
use crate::classes::engine::Engine;
use crate::classes::game::Game;
use crate::classes::lock::Lock;
use crate::convert::arrays::{Column, Grid, read_actions, rows, set_up_numpy};
use crate::convert::errors::{bad_value, failure_error, position_fault};
use crate::convert::seeds::{SeedReader, seed_object};

type Flags<'py> = Column<'py, bool>;
/// Observations, masks, scores, and whether each game is won.
type Shown<'py> = (Grid<'py, u8>, Grid<'py, i8>, Column<'py, i32>, Flags<'py>);
/// Rewards, and whether each game is terminated, is truncated, and got an illegal action.
type Results<'py> = (Column<'py, f32>, Flags<'py>, Flags<'py>, Flags<'py>);
/// One game's row of [`Shown`].
type Row<'py> = (Column<'py, u8>, Column<'py, i8>, i32, bool);
/// A game's seed, its actions, whether it has ended, and the deal or the position that was chosen for it.
type State<'py, Actions, Position> = (u64, Actions, bool, Option<Bound<'py, PyAny>>, Option<Position>);

fn arrays(py: Python<'_>, shown: Observations, Scores { score, won }: Scores) -> PyResult<Shown<'_>> {
    let (observations, masks) = rows(py, shown, score.len())?;
    Ok((observations, masks, PyArray1::from_vec(py, score), PyArray1::from_vec(py, won)))
}

fn only_row(py: Python<'_>, shown: Observations, scores: Scores) -> Row<'_> {
    let Observations { observations, masks } = shown;
    (PyArray1::from_vec(py, observations), PyArray1::from_vec(py, masks), scores.score[0], scores.won[0])
}

#[pyclass(frozen, module = "pazienza._core")]
pub struct NativeVectorEnv {
    games: Lock<Box<dyn AnyVectorEnv>>,
    count: usize,
}

impl NativeVectorEnv {
    fn checked(&self, index: usize) -> PyResult<usize> {
        if index < self.count {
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
        let games =
            rules.vector_env(&states, max_steps.unwrap_or(usize::MAX), forward_only).map_err(step_error)?;
        Ok(Self { count: games.count(), games: Lock::new(games) })
    }

    fn state<'py>(&self, py: Python<'py>, index: usize) -> PyResult<State<'py, Vec<u8>, String>> {
        let index = self.checked(index)?;
        let EnvState { seed, start, actions, ended } =
            self.games.with(py, |games| games.state(index)).map_err(failure_error)?;
        Ok(match start {
            Start::Fresh => (seed, actions, ended, None, None),
            Start::Deal(deal) => (seed, actions, ended, Some(seed_object(py, deal)), None),
            Start::Position(text) => (seed, actions, ended, None, Some(text)),
        })
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Shown<'py>> {
        let (shown, scores) = self.games.with(py, |games| games.observe()).map_err(failure_error)?;
        arrays(py, shown, scores)
    }

    fn observe_one<'py>(&self, py: Python<'py>) -> PyResult<Row<'py>> {
        let (shown, scores) = self.games.with(py, |games| games.observe()).map_err(failure_error)?;
        Ok(only_row(py, shown, scores))
    }

    fn step<'py>(
        &self,
        actions: &Bound<'py, PyAny>,
        resets_later: bool,
    ) -> PyResult<(Shown<'py>, Results<'py>, Option<Shown<'py>>)> {
        let (py, actions) = (actions.py(), read_actions(actions, self.count)?.readonly());
        let actions = actions.as_slice()?;
        // Under one lock, so that no other thread steps a game between its end and its new deal.
        let stepped = self.games.with(py, |games| {
            let stepped = games.step(actions, resets_later)?;
            Ok((stepped, if resets_later { None } else { Some(games.reset_ended()?) }))
        });
        let ((shown, scores, feedback), fresh) = stepped.map_err(step_error)?;
        let Feedback { rewards, terminated, truncated, illegal } = feedback;
        let flags = |flags| PyArray1::from_vec(py, flags);
        let results = (PyArray1::from_vec(py, rewards), flags(terminated), flags(truncated), flags(illegal));
        let fresh = fresh.filter(|(_, scores)| !scores.score.is_empty());
        let fresh = fresh.map(|(shown, scores)| arrays(py, shown, scores)).transpose()?;
        Ok((arrays(py, shown, scores)?, results, fresh))
    }

    fn step_one<'py>(&self, py: Python<'py>, action: i64) -> PyResult<(Row<'py>, f32, bool, bool)> {
        let (shown, scores, Feedback { rewards, terminated, illegal, .. }) =
            self.games.with(py, |games| games.step(&[action], false)).map_err(step_error)?;
        Ok((only_row(py, shown, scores), rewards[0], terminated[0], illegal[0]))
    }

    fn episode<'py>(
        &self,
        index: usize,
        engine: &Engine,
        rules: Bound<'py, PyAny>,
    ) -> PyResult<Bound<'py, Game>> {
        let index = self.checked(index)?;
        engine.wrap(self.games.with(rules.py(), |games| games.episode(index)).map_err(failure_error)?, rules)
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
