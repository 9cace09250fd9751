//! `Tables`: the native side of the Gymnasium environments.

use numpy::{PyArray1, PyArray2, PyArrayMethods, PyReadonlyArray1};
use pazienza_engine::games::gaps::{Montana, TrumpsRow};
use pazienza_engine::games::roman::Roman;
use pazienza_engine::{self as engine, Feedback, Observations, Observe, StepError, TableState, memory};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use pyo3::types::PyList;

use crate::any::{OneOf, each, map_each};
use crate::engine::Engine;
use crate::hooks::{bad_value, failure_error};

type Column<'py, T> = Bound<'py, PyArray1<T>>;
/// Observations and masks.
type Rows<'py> = (Bound<'py, PyArray2<u8>>, Bound<'py, PyArray2<i8>>);
type Flags<'py> = Column<'py, bool>;

#[pyclass(module = "pazienza._core")]
pub struct Tables(OneOf<engine::Tables<Roman>, engine::Tables<TrumpsRow>, engine::Tables<Montana>>);

impl Tables {
    fn count(&self) -> usize {
        each!(&self.0, tables => tables.dimensions().0)
    }

    fn checked(&self, index: usize) -> PyResult<usize> {
        if index < self.count() {
            Ok(index)
        } else {
            Err(PyIndexError::new_err(format!("there is no game {index}")))
        }
    }

    fn rows<'py>(&self, py: Python<'py>, shown: Observations) -> PyResult<Rows<'py>> {
        let (games, observation_size, move_count) = each!(&self.0, tables => tables.dimensions());
        let observations = PyArray1::from_vec(py, shown.observations).reshape([games, observation_size])?;
        Ok((observations, PyArray1::from_vec(py, shown.masks).reshape([games, move_count])?))
    }
}

#[pymethods]
impl Tables {
    #[new]
    fn new(engine: &Engine, seeds: PyReadonlyArray1<u64>, max_steps: Option<usize>) -> PyResult<Self> {
        let (seeds, max_steps) = (seeds.as_slice()?, max_steps.unwrap_or(usize::MAX));
        Ok(Self(
            map_each!(engine.rules, rules => engine::Tables::new(rules, seeds, max_steps).map_err(failure_error)?),
        ))
    }

    #[staticmethod]
    fn restore(engine: &Engine, saved: &Bound<'_, PyList>, max_steps: Option<usize>) -> PyResult<Self> {
        let (py, max_steps, mut states) = (saved.py(), max_steps.unwrap_or(usize::MAX), Vec::new());
        for table in saved {
            let (seed, actions, ended): (u64, PyBackedBytes, bool) = table.extract()?;
            let actions = memory::collect(actions.iter().copied()).map_err(failure_error)?;
            memory::push(&mut states, TableState { seed, actions, ended }).map_err(failure_error)?;
        }
        Ok(Self(map_each!(engine.rules, rules => {
            engine::Tables::restore(rules, &states, max_steps).map_err(|error| step_error(py, error))?
        })))
    }

    fn state(&self, index: usize) -> PyResult<(u64, Vec<u8>, bool)> {
        let index = self.checked(index)?;
        let state = each!(&self.0, tables => tables.state(index)).map_err(failure_error)?;
        Ok((state.seed, state.actions, state.ended))
    }

    #[getter]
    fn observation_sizes(&self) -> Vec<u16> {
        each!(&self.0, tables => tables.rules().observation_sizes()).into_iter().map(u16::from).collect()
    }

    fn observe<'py>(&self, py: Python<'py>) -> PyResult<Rows<'py>> {
        self.rows(py, each!(&self.0, tables => tables.observe()).map_err(failure_error)?)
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
            each!(&mut self.0, tables => tables.step(actions, autoreset))
                .map_err(|error| step_error(py, error))?;
        let [terminated, truncated, illegal] =
            [terminated, truncated, illegal].map(|flags| PyArray1::from_vec(py, flags));
        Ok((self.rows(py, shown)?, PyArray1::from_vec(py, rewards), terminated, truncated, illegal))
    }

    fn episode(&self, index: usize) -> PyResult<(u64, Vec<u8>)> {
        let index = self.checked(index)?;
        each!(&self.0, tables => tables.episode(index)).map_err(failure_error)
    }
}

fn step_error(py: Python<'_>, error: StepError) -> PyErr {
    match error {
        StepError::UnknownAction { .. } => bad_value(py, error),
        StepError::Failed(failure) => failure_error(failure),
    }
}
