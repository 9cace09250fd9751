//! A user's policy, as the engine calls it.

use numpy::PyArrayMethods;
use pazienza_engine::batch::{Policy, PolicyError, Seeds};
use pazienza_engine::{Observations, Player};
use pyo3::prelude::*;
use pyo3::types::PyBytes;

use super::arguments::read_player;
use super::arrays::{read_actions, rows};
use super::errors::{failure_error, illegal_move};

/// A player's name, or a policy.
pub enum Chooser<'py> {
    Named(Player),
    Policy(Bound<'py, PyAny>),
}

impl<'py> FromPyObject<'_, 'py> for Chooser<'py> {
    type Error = PyErr;

    fn extract(player: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        if player.is_callable() {
            Ok(Self::Policy(player.to_owned()))
        } else {
            read_player(&player, 1.0).map(Self::Named)
        }
    }
}

pub struct PythonPolicy<'a, 'py> {
    /// Takes observations and masks, and gives an id for each row.
    pub choose: Bound<'py, PyAny>,
    /// Takes the number of games that have ended.
    pub progress: Option<Bound<'py, PyAny>>,
    /// Where each game's move ids go, if they are kept.
    pub move_ids: Option<Bound<'py, PyAny>>,
    /// Whether each game was stopped before it was over.
    pub unfinished: &'a mut [bool],
}

impl Policy for PythonPolicy<'_, '_> {
    type Error = PyErr;

    fn choose(&mut self, shown: Observations, games: usize, done: usize) -> PyResult<Vec<i64>> {
        if let Some(progress) = &self.progress {
            progress.call1((done,))?;
        }
        let actions = self.choose.call1(rows(self.choose.py(), shown, games)?)?;
        Ok(read_actions(&actions, games)?.to_vec()?)
    }

    fn finish(&mut self, index: usize, ids: &[u8], is_over: bool) -> PyResult<()> {
        self.unfinished[index] = !is_over;
        let Some(kept) = &self.move_ids else { return Ok(()) };
        // Unlike `new`, this reports a lack of memory.
        let bytes = PyBytes::new_with(kept.py(), ids.len(), |bytes| {
            bytes.copy_from_slice(ids);
            Ok(())
        })?;
        kept.set_item(index, bytes)
    }
}

pub fn policy_error(error: PolicyError<PyErr>, seeds: Seeds) -> PyErr {
    match error {
        PolicyError::Illegal { index, played, error } => {
            illegal_move(format!("seed {}, move {}: the policy {error}", seeds.get(index), played + 1))
        }
        PolicyError::Policy(error) => error,
        PolicyError::Failed(failure) => failure_error(failure),
    }
}
