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
    shorten: bool,
) -> PyResult<(u8, Vec<&'static Py<Move>>, u64)> {
    let (snapshot, budget) = (Game::snapshot(game), budget(max_nodes, timeout, max_memory));
    let solution = detached(game.py(), None, |poll| snapshot.solve(budget, shorten, &|| poll(0)))?;
    Ok((solution.verdict as u8, game.get().kind.moves.objects(solution.moves), solution.nodes))
}

#[pyfunction]
pub fn hint(game: &Bound<'_, Game>, effort: f64) -> PyResult<Option<&'static Py<Move>>> {
    let snapshot = Game::snapshot(game);
    let hint = detached(game.py(), None, |poll| snapshot.hint(effort, &|| poll(0)))?;
    Ok(hint.map(|mv| game.get().kind.moves.object(mv)))
}

#[pyfunction]
pub fn chances(game: &Bound<'_, Game>, effort: f64) -> PyResult<Vec<(&'static Py<Move>, f64)>> {
    let snapshot = Game::snapshot(game);
    let chances = detached(game.py(), None, |poll| snapshot.chances(effort, &|| poll(0)))?;
    Ok(chances.into_iter().map(|(mv, chance)| (game.get().kind.moves.object(mv), chance)).collect())
}

/// The best move, the chance, the cost and the luck.
type Step = (&'static Py<Move>, f64, f64, f64);

#[pyfunction]
pub fn review(game: &Bound<'_, Game>, effort: f64, progress: Py<PyAny>) -> PyResult<Vec<Step>> {
    let (snapshot, moves) = (Game::snapshot(game), game.get().kind.moves);
    let steps = detached(game.py(), Some(&progress), |poll| snapshot.review(effort, poll))?;
    Ok(steps.into_iter().map(|step| (moves.object(step.best), step.chance, step.cost, step.luck)).collect())
}

#[pyfunction]
pub fn ease(game: &Bound<'_, Game>, games: u64) -> u64 {
    let snapshot = Game::snapshot(game);
    game.py().detach(|| snapshot.ease(games))
}

#[pyfunction]
pub fn vector_path() -> &'static str {
    VectorPath::chosen().name()
}
