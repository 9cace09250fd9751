//! `Tables`: the native side of the Gymnasium environments.

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pazienza_engine::{Feedback, Observations, StepError, TableState, memory};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyList;

use crate::any::AnyTables;
use crate::engine::Engine;
use crate::hooks::{bad_value, failure_error};

type Column<'py, T> = Bound<'py, PyArray1<T>>;
/// Observations and masks.
type Rows<'py> = (Bound<'py, PyArray2<u8>>, Bound<'py, PyArray2<i8>>);
type Flags<'py> = Column<'py, bool>;

#[pyclass(module = "pazienza._core")]
pub struct Tables(Box<dyn AnyTables>);

impl Tables {
    fn count(&self) -> usize {
        self.0.dimensions().0
    }

    fn checked(&self, index: usize) -> PyResult<usize> {
        if index < self.count() {
            Ok(index)
        } else {
            Err(PyIndexError::new_err(format!("there is no game {index}")))
        }
    }

    fn rows<'py>(&self, py: Python<'py>, shown: Observations) -> PyResult<Rows<'py>> {
        let (games, observation_size, move_count) = self.0.dimensions();
        let observations = PyArray1::from_vec(py, shown.observations).reshape([games, observation_size])?;
        Ok((observations, PyArray1::from_vec(py, shown.masks).reshape([games, move_count])?))
    }
}

#[pymethods]
impl Tables {
    #[new]
    fn new(engine: &Engine, seeds: PyReadonlyArray1<u64>, max_steps: Option<usize>) -> PyResult<Self> {
        let (seeds, max_steps) = (seeds.as_slice()?, max_steps.unwrap_or(usize::MAX));
        engine.rules.tables(seeds, max_steps).map(Self).map_err(failure_error)
    }

    #[staticmethod]
    fn restore(engine: &Engine, saved: &Bound<'_, PyList>, max_steps: Option<usize>) -> PyResult<Self> {
        let (py, max_steps, mut states) = (saved.py(), max_steps.unwrap_or(usize::MAX), Vec::new());
        for table in saved {
            let (seed, actions, ended): (u64, PyBackedBytes, bool) = table.extract()?;
            let actions = memory::collect(actions.iter().copied()).map_err(failure_error)?;
            memory::push(&mut states, TableState { seed, actions, ended }).map_err(failure_error)?;
        }
        engine.rules.restore(&states, max_steps).map(Self).map_err(|error| step_error(py, error))
    }

    fn state(&self, index: usize) -> PyResult<(u64, Vec<u8>, bool)> {
        let index = self.checked(index)?;
        let state = self.0.state(index).map_err(failure_error)?;
        Ok((state.seed, state.actions, state.ended))
    }

    #[getter]
    fn observation_sizes(&self) -> Vec<u16> {
        self.0.observation_sizes().into_iter().map(u16::from).collect()
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Rows<'py>> {
        self.rows(py, self.0.observe().map_err(failure_error)?)
    }

    fn step<'py>(
        &mut self,
        py: Python<'py>,
        actions: PyReadonlyArray1<i64>,
        autoreset: bool,
    ) -> PyResult<(Rows<'py>, Column<'py, f32>, Flags<'py>, Flags<'py>, Flags<'py>)> {
        let (games, actions) = (self.count(), actions.as_slice()?);
        if actions.len() != games {
            return Err(bad_value(py, format!("{games} games need as many actions, not {}", actions.len())));
        }
        let (shown, Feedback { rewards, terminated, truncated, illegal }) =
            self.0.step(actions, autoreset).map_err(|error| step_error(py, error))?;
        let [terminated, truncated, illegal] =
            [terminated, truncated, illegal].map(|flags| PyArray1::from_vec(py, flags));
        Ok((self.rows(py, shown)?, PyArray1::from_vec(py, rewards), terminated, truncated, illegal))
    }

    fn episode(&self, index: usize) -> PyResult<(u64, Vec<u8>)> {
        let index = self.checked(index)?;
        self.0.episode(index).map_err(failure_error)
    }
}

fn step_error(py: Python<'_>, error: StepError) -> PyErr {
    match error {
        StepError::UnknownAction { .. } => bad_value(py, error),
        StepError::Failed(failure) => failure_error(failure),
    }
}
