//! The typed subclasses of `Game`, which show each game's table.

use pazienza_engine::games::roman::Position;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyList, PyTuple};

use crate::any::{OneOf, each};
use crate::cards::card_tuple;
use crate::game::Game;

/// A class's own methods, and the two that a game loop calls. CPython takes its fast way into a native
/// method only for an object of the very class that defines it.
macro_rules! game_methods {
    ($class:ty { $($methods:tt)* }) => {
        #[pymethods]
        impl $class {
            /// The legal moves, in an order in which always playing the first ends the game.
            fn legal_moves<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyList>> {
                slf.as_super().get().legal_moves(slf.py())
            }

            /// Play a move, given as itself, its id or its text. An illegal one changes nothing.
            #[pyo3(signature = (r#move, /))]
            fn play(slf: &Bound<'_, Self>, r#move: &Bound<'_, PyAny>) -> PyResult<()> {
                slf.as_super().get().play(r#move)
            }

            $($methods)*
        }
    };
}

/// A game of Roman.
#[pyclass(frozen, extends = Game, module = "pazienza")]
pub struct RomanGame;

game_methods!(RomanGame {
    /// Six rows, peak first, with `None` for a removed card.
    #[getter]
    fn pyramid<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        rows(slf.as_super())
    }

    /// The waste, top card last.
    #[getter]
    fn waste<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(slf.py(), roman_position(slf.as_super())?.waste_cards())
    }

    /// The uncovered cards of the pyramid, row by row, then the top of the waste.
    #[getter]
    fn free<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(slf.py(), roman_position(slf.as_super())?.free_cards())
    }

    /// How many cards are left to draw.
    #[getter]
    fn stock_size(slf: &Bound<'_, Self>) -> PyResult<usize> {
        Ok(roman_position(slf.as_super())?.stock_size())
    }
});

/// A game of Trumps Row or Montana.
#[pyclass(frozen, extends = Game, module = "pazienza")]
pub struct GapsGame;

game_methods!(GapsGame {
    /// The rows, with `None` for a gap.
    #[getter]
    fn rows<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        rows(slf.as_super())
    }

    /// The length of each row's sequence.
    #[getter]
    fn sequence_lengths<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(slf.py(), sequences_and_redeals(slf.as_super())?.0)
    }

    /// How many redeals may still be made.
    #[getter]
    fn redeals_left(slf: &Bound<'_, Self>) -> PyResult<u8> {
        Ok(sequences_and_redeals(slf.as_super())?.1)
    }
});

fn rows<'py>(game: &Bound<'py, Game>) -> PyResult<Bound<'py, PyTuple>> {
    let py = game.py();
    let rows = game.get().state.with(py, |state| each!(state, game => game.rows()));
    PyTuple::new(py, rows.into_iter().map(|row| card_tuple(py, row)).collect::<PyResult<Vec<_>>>()?)
}

fn roman_position(game: &Bound<'_, Game>) -> PyResult<Position> {
    game.get().state.with(game.py(), |state| match state {
        OneOf::Roman(game) => Ok(*game.position()),
        _ => Err(PyTypeError::new_err("not a game of Roman")),
    })
}

fn sequences_and_redeals(game: &Bound<'_, Game>) -> PyResult<(Vec<u8>, u8)> {
    game.get().state.with(game.py(), |state| match state {
        OneOf::TrumpsRow(game) => Ok((game.position().sequences(), game.position().redeals_left())),
        OneOf::Montana(game) => Ok((game.position().sequences(), game.position().redeals_left())),
        OneOf::Roman(_) => Err(PyTypeError::new_err("not a game of Trumps Row or Montana")),
    })
}
