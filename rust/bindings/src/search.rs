//! The calls that search one game.

use std::time::{Duration, Instant};

use pazienza_engine::{Budget, VectorPath};
use pyo3::prelude::*;

use crate::game::Game;
use crate::moves::Move;
use crate::signals::detached;

pub fn budget(max_nodes: Option<u64>, timeout: Option<f64>, max_memory: u64) -> Budget {
    // A timeout too long for the clock is none.
    let timeout = timeout.and_then(|seconds| Duration::try_from_secs_f64(seconds.max(0.0)).ok());
    Budget {
        max_nodes: max_nodes.unwrap_or(u64::MAX),
        max_memory: max_memory.try_into().unwrap_or(usize::MAX),
        deadline: timeout.and_then(|timeout| Instant::now().checked_add(timeout)),
    }
}

#[pyfunction]
pub fn solve(
    game: &Bound<'_, Game>,
    max_nodes: Option<u64>,
    timeout: Option<f64>,
    max_memory: u64,
) -> PyResult<(u8, Vec<&'static Py<Move>>, u64)> {
    let (snapshot, budget) = (Game::snapshot(game), budget(max_nodes, timeout, max_memory));
    let solution = detached(game.py(), None, |poll| snapshot.solve(budget, &|| poll(0)))?;
    Ok((solution.verdict as u8, game.get().kind.moves.objects(solution.moves), solution.nodes))
}

#[pyfunction]
pub fn hint(game: &Bound<'_, Game>, effort: f64) -> PyResult<Option<&'static Py<Move>>> {
    let snapshot = Game::snapshot(game);
    let hint = detached(game.py(), None, |poll| snapshot.hint(effort, &|| poll(0)))?;
    Ok(hint.map(|mv| game.get().kind.moves.object(mv)))
}

#[pyfunction]
pub fn greedy_losses(game: &Bound<'_, Game>, games: u64) -> PyResult<u64> {
    let snapshot = Game::snapshot(game);
    detached(game.py(), None, |poll| snapshot.greedy_losses(games, &|| poll(0)))
}

#[pyfunction]
pub fn vector_path() -> &'static str {
    VectorPath::chosen().name()
}
