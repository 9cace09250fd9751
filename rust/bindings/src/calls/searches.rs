//! The calls that search one game.

use pazienza_engine::{Budget, Choice, Question, Reviewed, VectorPath, Wish};
use pyo3::exceptions::PyIndexError;
use pyo3::prelude::*;

use crate::classes::game::Game;
use crate::classes::moves::Move;
use crate::convert::arguments::{Limits, deadline};
use crate::convert::signals::detached;

type Moves = Vec<&'static Py<Move>>;

#[pyfunction]
pub fn solve(
    game: &Bound<'_, Game>,
    budget: Limits,
    timeout: Option<f64>,
    shorten: bool,
    threads: usize,
    progress: Option<Py<PyAny>>,
) -> PyResult<(u8, Moves, u64)> {
    let (snapshot, budget) =
        (Game::snapshot(game), Budget { deadline: deadline(timeout), threads, ..budget.budget() });
    let solution =
        detached(game.py(), progress.as_ref(), |poll| snapshot.solve(budget, shorten, &|| poll(0)))?;
    Ok((solution.verdict as u8, game.get().kind.moves.objects(solution.moves), solution.nodes))
}

#[pyfunction]
pub fn goals(game: &Bound<'_, Game>) -> Vec<String> {
    Game::snapshot(game).goals().iter().map(ToString::to_string).collect()
}

#[pyfunction]
pub fn maximise(
    game: &Bound<'_, Game>,
    wish: (usize, u16, bool),
    budget: Limits,
    timeout: Option<f64>,
    threads: usize,
    progress: Option<Py<PyAny>>,
) -> PyResult<(u16, Moves, bool, u64)> {
    let snapshot = Game::snapshot(game);
    let (goal, target, shorten) = wish;
    let goal = *snapshot.goals().get(goal).ok_or_else(|| PyIndexError::new_err("no such goal"))?;
    let wish = Wish { goal, target, shorten };
    let budget = Budget { deadline: deadline(timeout), threads, ..budget.budget() };
    let best = detached(game.py(), progress.as_ref(), |poll| snapshot.maximise(wish, budget, &|| poll(0)))?;
    Ok((best.value, game.get().kind.moves.objects(best.moves), best.is_proved, best.nodes))
}

/// For tests: the verdict and the moves of the complete search alone.
#[pyfunction]
pub fn prove(game: &Bound<'_, Game>, max_nodes: u64) -> PyResult<(u8, Moves)> {
    let (snapshot, budget) = (Game::snapshot(game), Budget { max_nodes, ..Budget::UNLIMITED });
    let solution = detached(game.py(), None, |poll| snapshot.prove(budget, &|| poll(0)))?;
    Ok((solution.verdict as u8, game.get().kind.moves.objects(solution.moves)))
}

/// A move's line, its chance, whether it is proved to lose, and whether the chance is an estimate.
type Rated = (Moves, f64, bool, bool);

#[pyfunction]
#[pyo3(signature = (game, effort, *, threads, known_stock, only_best))]
pub fn advise(
    game: &Bound<'_, Game>,
    effort: f64,
    threads: usize,
    known_stock: bool,
    only_best: bool,
) -> PyResult<Vec<Rated>> {
    let (snapshot, moves) = (Game::snapshot(game), game.get().kind.moves);
    let question = Question { effort, threads, known_stock, only_best };
    let answer = detached(game.py(), None, move |poll| snapshot.advise(question, &|| poll(0)))?;
    Game::remember(game, answer.to_remember);
    let fields = |Choice { line, chance, is_estimate }| {
        let is_lost = line.is_lost();
        (moves.objects(line.moves), chance, is_lost, is_estimate)
    };
    Ok(answer.choices.into_iter().map(fields).collect())
}

/// The fields of a [`Reviewed`].
type Step = (f64, f64, f64, Moves, bool);

#[pyfunction]
pub fn review(
    game: &Bound<'_, Game>,
    effort: f64,
    known_stock: bool,
    progress: Py<PyAny>,
) -> PyResult<Vec<Step>> {
    let (snapshot, moves) = (Game::snapshot(game), game.get().kind.moves);
    let steps = detached(game.py(), Some(&progress), |poll| snapshot.review(effort, known_stock, poll))?;
    let fields =
        |step: Reviewed| (step.chance, step.cost, step.luck, moves.objects(step.line), step.leaves_no_win);
    Ok(steps.into_iter().map(fields).collect())
}

#[pyfunction]
pub fn analyse(
    game: &Bound<'_, Game>,
    budget: Limits,
    timeout: Option<f64>,
    threads: usize,
    progress: Py<PyAny>,
) -> PyResult<Vec<u8>> {
    let snapshot = Game::snapshot(game);
    let budget = Budget { deadline: deadline(timeout), threads, ..budget.budget() };
    let verdicts = detached(game.py(), Some(&progress), |poll| snapshot.analyse(budget, poll))?;
    Ok(verdicts.into_iter().map(|verdict| verdict as u8).collect())
}

#[pyfunction]
pub fn puzzle_solution(game: &Bound<'_, Game>, max_memory: usize) -> PyResult<Option<Moves>> {
    let snapshot = Game::snapshot(game);
    let win = detached(game.py(), None, |poll| snapshot.puzzle_solution(max_memory, &|| poll(0)))?;
    Ok(win.map(|moves| game.get().kind.moves.objects(moves)))
}

#[pyfunction]
pub fn vector_path() -> &'static str {
    VectorPath::chosen().name()
}
