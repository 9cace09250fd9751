//! `Tables`: the native side of the Gymnasium environments.

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray1};
use pazienza_engine::batch::Seeds;
use pazienza_engine::{Feedback, Observations, Scores, StepError, TableState, memory};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyList;

use crate::any::AnyTables;
use crate::classes::engine::Engine;
use crate::convert::arrays::{Column, Grid, read_actions, rows};
use crate::convert::errors::{bad_value, failure_error};
use crate::convert::seeds::{SeedReader, seed_object};

type Flags<'py> = Column<'py, bool>;
/// Observations, masks, scores, and whether each game is won.
type Shown<'py> = (Grid<'py, u8>, Grid<'py, i8>, Column<'py, i32>, Flags<'py>);
type State<'py> = (u64, Vec<u8>, bool, Option<Bound<'py, PyAny>>);

fn arrays(py: Python<'_>, shown: Observations, Scores { score, won }: Scores) -> PyResult<Shown<'_>> {
    let (observations, masks) = rows(py, shown, score.len())?;
    Ok((observations, masks, PyArray1::from_vec(py, score), PyArray1::from_vec(py, won)))
}

#[pyclass(module = "pazienza._core")]
pub struct Tables(Box<dyn AnyTables>);

impl Tables {
    fn checked(&self, index: usize) -> PyResult<usize> {
        if index < self.0.count() {
            Ok(index)
        } else {
            Err(PyIndexError::new_err(format!("there is no game {index}")))
        }
    }
}

#[pymethods]
impl Tables {
    #[new]
    #[pyo3(signature = (engine, seeds, max_steps, deals=None))]
    fn new(
        engine: &Engine,
        seeds: PyReadonlyArray1<u64>,
        max_steps: Option<usize>,
        deals: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Self> {
        let (seeds, max_steps) = (seeds.as_slice()?, max_steps.unwrap_or(usize::MAX));
        let deal = |deals: Option<Seeds>| {
            let chosen = |index| deals.map(|deals| deals.get(index));
            let mut seeds = seeds.iter().enumerate().map(|(index, &seed)| (seed, chosen(index)));
            engine.rules.tables(&mut seeds, max_steps).map(Self).map_err(failure_error)
        };
        match deals {
            Some(deals) => SeedReader::of_deals(&*engine.rules)
                .with_seeds(deals, &[seeds.len()], |deals| deal(Some(deals))),
            None => deal(None),
        }
    }

    #[staticmethod]
    fn restore(engine: &Engine, saved: &Bound<'_, PyList>, max_steps: Option<usize>) -> PyResult<Self> {
        let (max_steps, mut states) = (max_steps.unwrap_or(usize::MAX), Vec::new());
        for table in saved {
            let (seed, actions, ended, deal): (u64, PyBackedBytes, bool, Option<Bound<PyAny>>) =
                table.extract()?;
            let actions = memory::collect(actions.iter().copied()).map_err(failure_error)?;
            let deal = deal.map(|deal| SeedReader::of_deals(&*engine.rules).read(&deal)).transpose()?;
            memory::push(&mut states, TableState { seed, deal, actions, ended }).map_err(failure_error)?;
        }
        engine.rules.restore(&states, max_steps).map(Self).map_err(step_error)
    }

    fn state<'py>(&self, py: Python<'py>, index: usize) -> PyResult<State<'py>> {
        let state = self.0.state(self.checked(index)?).map_err(failure_error)?;
        Ok((state.seed, state.actions, state.ended, state.deal.map(|deal| seed_object(py, deal))))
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

    fn episode<'py>(&self, py: Python<'py>, index: usize) -> PyResult<(Bound<'py, PyAny>, Vec<u8>)> {
        let (seed, move_ids) = self.0.episode(self.checked(index)?).map_err(failure_error)?;
        Ok((seed_object(py, seed), move_ids))
    }
}

fn step_error(error: StepError) -> PyErr {
    match error {
        StepError::UnknownAction { .. } => bad_value(error),
        StepError::Failed(failure) => failure_error(failure),
    }
}
