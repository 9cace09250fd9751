//! A user's policy, as the engine calls it.

use numpy::{PyArrayMethods, PyReadonlyArray1, PyReadwriteArray1};
use pazienza_engine::Observations;
use pazienza_engine::batch::{Policy, PolicyError};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use crate::hooks::{failure_error, illegal_move};
use crate::tables::rows;

pub struct PythonPolicy<'py> {
    /// Takes observations, masks and the number of games that have ended, and gives an id for each row.
    pub choose: Bound<'py, PyAny>,
    /// Where each game's move ids go, if they are kept.
    pub move_ids: Option<Bound<'py, PyAny>>,
    /// Whether each game was stopped before it was over.
    pub unfinished: PyReadwriteArray1<'py, bool>,
}

impl Policy for PythonPolicy<'_> {
    type Error = PyErr;

    fn choose(&mut self, shown: Observations, games: usize, done: usize) -> PyResult<Vec<i64>> {
        let (observations, masks) = rows(self.choose.py(), shown, games)?;
        let ids: PyReadonlyArray1<i64> = self.choose.call1((observations, masks, done))?.extract()?;
        Ok(ids.to_vec()?)
    }

    fn finish(&mut self, index: usize, ids: &[u8], is_over: bool) -> PyResult<()> {
        self.unfinished.as_slice_mut()?[index] = !is_over;
        let Some(kept) = &self.move_ids else { return Ok(()) };
        // Unlike `new`, this reports a lack of memory.
        let bytes = PyBytes::new_with(kept.py(), ids.len(), |bytes| {
            bytes.copy_from_slice(ids);
            Ok(())
        })?;
        kept.set_item(index, bytes)
    }
}

pub fn policy_error(error: PolicyError<PyErr>, seeds: &Bound<'_, PyAny>) -> PyErr {
    match error {
        PolicyError::Illegal { index, played, error } => match seeds.get_item(index) {
            Ok(seed) => {
                illegal_move(seeds.py(), format!("seed {seed}, move {}: the policy {error}", played + 1))
            }
            Err(error) => error,
        },
        PolicyError::Policy(error) => error,
        PolicyError::Failed(failure) => failure_error(failure),
    }
}
