//! The calls that play or solve many games, for any one game's rules.

use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pazienza_engine::batch::{self, Outcomes, Seeds, Simulation, Verdicts};
use pazienza_engine::games::gaps::{Montana, TrumpsRow};
use pazienza_engine::games::roman::Roman;
use pazienza_engine::{self as engine, Budget, Player, Rules, Seed, Solve, Strategy, check_seed, memory};
use pyo3::exceptions::PyValueError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyRange};

use crate::any::{AnyRules, OneOf, map_each};
use crate::arguments::read_canonical_seed;
use crate::game::Game;
use crate::hooks::{failure_error, hooks, parse_error};
use crate::signals::detached;

/// What `simulate` and `survey` both take.
pub struct Batch<'a, 'py> {
    pub seeds: &'a Bound<'py, PyAny>,
    pub threads: usize,
    pub progress: Option<Py<PyAny>>,
}

impl Batch<'_, '_> {
    pub fn simulate<R: Strategy>(
        &self,
        simulation: Simulation<R>,
        mut won: PyReadwriteArray1<bool>,
        mut score: PyReadwriteArray1<i32>,
        mut moves: PyReadwriteArray1<i32>,
    ) -> PyResult<()> {
        let out =
            Outcomes { won: won.as_slice_mut()?, score: score.as_slice_mut()?, moves: moves.as_slice_mut()? };
        let lengths = [out.won.len(), out.score.len(), out.moves.len()];
        let threads = self.threads;
        self.with_seeds::<R>(&lengths, simulation.from.is_some(), |seeds| {
            detached(self.seeds.py(), self.progress.as_ref(), |poll| {
                simulation.run(seeds, out, threads, poll)
            })
        })
    }

    pub fn survey<R: Solve>(
        &self,
        rules: R,
        budget: Budget,
        mut verdicts: PyReadwriteArray1<u8>,
        mut nodes: PyReadwriteArray1<i64>,
    ) -> PyResult<()> {
        let out = Verdicts { verdicts: verdicts.as_slice_mut()?, nodes: nodes.as_slice_mut()? };
        let (lengths, threads) = ([out.verdicts.len(), out.nodes.len()], self.threads);
        self.with_seeds::<R>(&lengths, false, |seeds| {
            detached(self.seeds.py(), self.progress.as_ref(), |poll| {
                batch::survey(rules, seeds, budget, out, threads, poll)
            })
        })
    }

    /// Lends the seeds to `work`, if they suit the game and every one of `lengths` is their number.
    fn with_seeds<R: Rules>(
        &self,
        lengths: &[usize],
        resampled: bool,
        work: impl FnOnce(Seeds) -> PyResult<()>,
    ) -> PyResult<()> {
        let count = self.seeds.len()?;
        if lengths.iter().any(|&length| length != count) {
            return Err(PyValueError::new_err("the arrays must be as long as the seeds"));
        }
        if self.seeds.is_instance_of::<PyRange>() {
            let nth = |n| if n < count { self.seeds.get_item(n)?.extract::<u64>() } else { Ok(0) };
            work(Seeds::Range { first: nth(0)?, step: nth(1)?.wrapping_sub(nth(0)?) })
        } else if let Ok(list) = self.seeds.cast::<PyList>() {
            let mut seeds = memory::with_capacity(count).map_err(failure_error)?;
            for index in 0..count {
                seeds.push(read_seed_for::<R>(&list.get_item(index)?, resampled)?);
            }
            work(Seeds::Mixed(&seeds))
        } else {
            work(Seeds::Integers(self.seeds.extract::<PyReadonlyArray1<u64>>()?.as_slice()?))
        }
    }
}

/// The moves of the game that a simulation plays for `seed`.
pub fn playout<R: Strategy>(
    simulation: Simulation<R>,
    seed: &Bound<'_, PyAny>,
) -> PyResult<Vec<engine::Move>> {
    let (py, seed) = (seed.py(), read_seed_for::<R>(seed, simulation.from.is_some())?);
    detached(py, None, |poll| simulation.moves(seed, &|| poll(0)))
}

fn read_seed_for<R: Rules>(seed: &Bound<'_, PyAny>, resampled: bool) -> PyResult<Seed> {
    let (py, read) = (seed.py(), read_canonical_seed(seed)?);
    if resampled && !matches!(read, Seed::Integer(_)) {
        return hooks(py)?.integer_seed.call1(py, (seed,))?.extract(py).map(Seed::Integer);
    }
    check_seed::<R>(read).map_err(|error| parse_error(py, error))
}

pub type AnySimulation = OneOf<Simulation<Roman>, Simulation<TrumpsRow>, Simulation<Montana>>;

/// A simulation of the deals of `rules`, or of `start` under its own rules.
pub fn simulation(
    rules: AnyRules,
    start: Option<&Bound<'_, Game>>,
    player: &str,
    effort: f64,
) -> PyResult<AnySimulation> {
    let player = match player {
        "random" => Player::Random,
        "greedy" => Player::Greedy,
        "fair" => Player::Fair(effort),
        _ => return Err(PyValueError::new_err(format!("unknown player {}", engine::text::quoted(player)))),
    };
    Ok(match start.map(Game::snapshot) {
        Some(game) => {
            map_each!(game, game => Simulation { rules: game.rules(), from: Some(*game.position()), player })
        }
        None => map_each!(rules, rules => Simulation { rules, from: None, player }),
    })
}
