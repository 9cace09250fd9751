//! What the Python layer asks of a game, and users do not: to store it, to draw it, and to follow a real table.

use pazienza_engine::{Hidden, Shown};
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};

use crate::classes::cards::{card_object, card_tuple};
use crate::classes::game::Game;
use crate::classes::moves::Move;
use crate::convert::errors::illegal_move;

#[pyfunction]
pub fn start_position(game: &Bound<'_, Game>) -> Option<String> {
    Game::with_state(game, |state| state.start())
}

#[pyfunction]
pub fn entered_cards<'py>(game: &Bound<'py, Game>) -> PyResult<Bound<'py, PyDict>> {
    let entries = PyDict::new(game.py());
    for (index, shown) in Game::with_state(game, |state| state.shown()) {
        match shown {
            Shown::Card(card) => entries.set_item(index, card_object(game.py(), card)?)?,
            Shown::Table(rows) => entries.set_item(index, rows)?,
        }
    }
    Ok(entries)
}

#[pyfunction]
pub fn found_win<'py>(game: &Bound<'py, Game>) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(game.py(), game.get().kind.moves.objects(Game::with_state(game, |state| state.found_win())))
}

#[pyfunction]
pub fn restore_win(game: &Bound<'_, Game>, moves: Vec<Bound<'_, PyAny>>) -> PyResult<()> {
    let moves = moves.iter().map(|mv| game.get().kind.moves.read(mv)).collect::<PyResult<_>>()?;
    Game::with_state(game, |state| state.restore_win(moves));
    Ok(())
}

#[pyfunction]
pub fn play_all(game: &Bound<'_, Game>, moves: &Bound<'_, PyAny>) -> PyResult<()> {
    let table = game.get().kind.moves;
    let moves: Vec<_> = moves.try_iter()?.map(|mv| table.read(&mv?)).collect::<PyResult<_>>()?;
    Game::with_state(game, |state| moves.into_iter().try_for_each(|mv| state.play(mv))).map_err(illegal_move)
}

#[pyfunction]
pub fn table_rows<'py>(game: &Bound<'py, Game>) -> PyResult<Bound<'py, PyTuple>> {
    let rows = Game::with_state(game, |state| state.rows());
    let rows = rows.into_iter().map(|row| card_tuple(game.py(), row)).collect::<PyResult<Vec<_>>>()?;
    PyTuple::new(game.py(), rows)
}

#[pyfunction]
pub fn last_move(game: &Bound<'_, Game>) -> Option<&'static Py<Move>> {
    Game::with_state(game, |state| state.last_move()).map(|mv| game.get().kind.moves.object(mv))
}

#[pyfunction]
pub fn last_move_cells<'py>(game: &Bound<'py, Game>) -> PyResult<Bound<'py, PyTuple>> {
    PyTuple::new(game.py(), Game::with_state(game, |state| state.last_move_cells()))
}

#[pyfunction]
pub fn has_odd_cards(game: &Bound<'_, Game>) -> bool {
    Game::with_state(game, |state| state.has_odd_cards())
}

#[pyfunction]
pub fn began_real(game: &Bound<'_, Game>) -> bool {
    Game::with_state(game, |state| state.began_real())
}

#[pyfunction]
pub fn knows_stock(game: &Bound<'_, Game>) -> bool {
    Game::with_state(game, |state| state.knows_stock())
}

#[pyfunction]
pub fn unknown_part(game: &Bound<'_, Game>) -> Option<&'static str> {
    Game::with_state(game, |state| state.unknown()).map(|hidden| match hidden {
        Hidden::Stock => "stock",
        Hidden::Redeals => "redeals",
    })
}

#[pyfunction]
pub fn as_real<'py>(game: &Bound<'py, Game>) -> PyResult<Bound<'py, Game>> {
    game.get().derived(game.py(), |state| state.as_real())
}

#[pyfunction]
pub fn without_shuffles<'py>(game: &Bound<'py, Game>) -> PyResult<Bound<'py, Game>> {
    game.get().derived(game.py(), |state| state.without_shuffles())
}
