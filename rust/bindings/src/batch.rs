//! The seeds and the players of the calls that play or solve many games.

use numpy::PyReadonlyArray1;
use pazienza_engine::batch::Seeds;
use pazienza_engine::text::quoted;
use pazienza_engine::{Player, Seed, memory};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyRange};

use crate::any::AnyRules;
use crate::arguments::{read_canonical_seed, read_integer_seed};
use crate::engine::Engine;
use crate::hooks::{failure_error, parse_error};

/// Reads the seeds of one batch.
pub struct SeedReader<'a> {
    pub rules: &'a dyn AnyRules,
    /// Whether they resample a position, which only an integer can.
    pub resampling: bool,
}

impl<'a> SeedReader<'a> {
    pub fn of_deals(engine: &'a Engine) -> Self {
        Self { rules: &*engine.rules, resampling: false }
    }

    pub fn read(&self, seed: &Bound<'_, PyAny>) -> PyResult<Seed> {
        let (py, read) = (seed.py(), read_canonical_seed(seed)?);
        if self.resampling && !matches!(read, Seed::Integer(_)) {
            return read_integer_seed(seed).map(Seed::Integer);
        }
        self.rules.check_seed(read).map_err(|error| parse_error(py, error))
    }

    /// Runs `work` on the seeds, if every one of `lengths` is their number.
    pub fn with_seeds<T>(
        &self,
        seeds: &Bound<'_, PyAny>,
        lengths: &[usize],
        work: impl FnOnce(Seeds) -> PyResult<T>,
    ) -> PyResult<T> {
        let count = seeds.len()?;
        if lengths.iter().any(|&length| length != count) {
            return Err(PyValueError::new_err("the arrays must be as long as the seeds"));
        }
        if seeds.is_instance_of::<PyRange>() {
            let nth = |n| if n < count { seeds.get_item(n)?.extract::<u64>() } else { Ok(0) };
            work(Seeds::Range { first: nth(0)?, step: nth(1)?.wrapping_sub(nth(0)?) })
        } else if let Ok(list) = seeds.cast::<PyList>() {
            let mut seeds = memory::with_capacity(count).map_err(failure_error)?;
            for index in 0..count {
                seeds.push(self.read(&list.get_item(index)?)?);
            }
            work(Seeds::Mixed(&seeds))
        } else {
            work(Seeds::Integers(seeds.extract::<PyReadonlyArray1<u64>>()?.as_slice()?))
        }
    }
}

pub fn read_player(name: &str, effort: f64) -> PyResult<Player> {
    match name {
        "random" => Ok(Player::Random),
        "greedy" => Ok(Player::Greedy),
        "fair" => Ok(Player::Fair(effort)),
        _ => Err(PyValueError::new_err(format!("unknown player {}", quoted(name)))),
    }
}

/// The player of a rollout.
pub enum Rollout<'py> {
    /// One whose game is over too soon to be worth releasing the GIL.
    Quick(Player),
    /// Anything else, for `simulate` to check and to play.
    Other(Bound<'py, PyAny>),
}

impl<'py> FromPyObject<'_, 'py> for Rollout<'py> {
    type Error = PyErr;

    fn extract(player: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        Ok(match player.extract::<&str>().and_then(|name| read_player(name, 1.0)) {
            Ok(quick @ (Player::Random | Player::Greedy)) => Self::Quick(quick),
            _ => Self::Other(player.to_owned()),
        })
    }
}
