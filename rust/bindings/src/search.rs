//! The calls that search one game.

use std::time::{Duration, Instant};

use pazienza_engine::{Budget, Choice, Reviewed, VectorPath};
use pyo3::prelude::*;

use crate::game::Game;
use crate::moves::Move;
use crate::signals::detached;

type Moves = Vec<&'static Py<Move>>;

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
) -> PyResult<(u8, Moves, u64)> {
    let (snapshot, budget) = (Game::snapshot(game), budget(max_nodes, timeout, max_memory));
    let solution = detached(game.py(), None, |poll| snapshot.solve(budget, shorten, &|| poll(0)))?;
    Ok((solution.verdict as u8, game.get().kind.moves.objects(solution.moves), solution.nodes))
}

/// For tests: the verdict and the moves of the complete search alone.
#[pyfunction]
pub fn prove(game: &Bound<'_, Game>, max_nodes: u64) -> PyResult<(u8, Moves)> {
    let (snapshot, budget) = (Game::snapshot(game), Budget { max_nodes, ..Budget::UNLIMITED });
    let solution = detached(game.py(), None, |poll| snapshot.prove(budget, &|| poll(0)))?;
    Ok((solution.verdict as u8, game.get().kind.moves.objects(solution.moves)))
}

/// Each legal move, best first: its line, its chance, and whether it is proved to lose.
#[pyfunction]
pub fn advise(game: &Bound<'_, Game>, effort: f64) -> PyResult<Vec<(Moves, f64, bool)>> {
    let (snapshot, moves) = (Game::snapshot(game), game.get().kind.moves);
    let found = detached(game.py(), None, move |poll| snapshot.advise(effort, &|| poll(0)))?;
    let Some(advice) = found else { return Ok(Vec::new()) };
    Game::remember(game, advice.clone());
    let fields =
        |Choice { line, chance }: &Choice| (moves.objects(line.moves.clone()), *chance, line.is_lost());
    Ok(advice.choices.iter().map(fields).collect())
}

/// The fields of a [`Reviewed`].
type Step = (f64, f64, f64, Moves, bool);

#[pyfunction]
pub fn review(game: &Bound<'_, Game>, effort: f64, progress: Py<PyAny>) -> PyResult<Vec<Step>> {
    let (snapshot, moves) = (Game::snapshot(game), game.get().kind.moves);
    let steps = detached(game.py(), Some(&progress), |poll| snapshot.review(effort, poll))?;
    let fields =
        |step: Reviewed| (step.chance, step.cost, step.luck, moves.objects(step.line), step.leaves_no_win);
    Ok(steps.into_iter().map(fields).collect())
}

#[pyfunction]
pub fn ease(game: &Bound<'_, Game>, games: u64) -> (u64, u64) {
    let snapshot = Game::snapshot(game);
    game.py().detach(|| snapshot.ease(games))
}

#[pyfunction]
pub fn vector_path() -> &'static str {
    VectorPath::chosen().name()
}
