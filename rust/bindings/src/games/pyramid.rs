//! Pyramid, and the class that shows its table.

use pazienza_engine::games::pyramid::{Position, Pyramid};
use pazienza_engine::{Describe, Goal, Maximise};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::calls::games::table_rows;
use crate::classes::cards::card_tuple;
use crate::classes::engine::Engine;
use crate::classes::game::{Game, game_methods};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    Engine::register_family::<Pyramid<false>>(
        module.py(),
        PyramidGame::instantiate,
        |values| match values {
            [_, 0] => Box::new(Pyramid::<false>::with_options(values)),
            _ => Box::new(Pyramid::<true>::with_options(values)),
        },
    )?;
    module.add_class::<PyramidGame>()
}

/// A game of Pyramid.
#[pyclass(frozen, extends = Game, module = "pazienza")]
struct PyramidGame;

game_methods!(PyramidGame {
    /// Seven rows, peak first, with `None` for a removed card.
    #[getter]
    fn pyramid<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        table_rows(slf.as_super())
    }

    /// The waste, top card last.
    #[getter]
    fn waste<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(slf.py(), position(slf).waste_cards())
    }

    /// The part of the stock that has been seen, top card first.
    #[getter]
    fn stock<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(slf.py(), position(slf).seen_stock())
    }

    /// The uncovered cards of the pyramid, row by row, then the tops of the stock and the waste.
    #[getter]
    fn free<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(slf.py(), position(slf).free_cards())
    }

    /// How many cards the stock has, with its top card.
    #[getter]
    fn stock_size(slf: &Bound<'_, Self>) -> usize {
        position(slf).stock_size()
    }

    /// The points that Microsoft's Pyramid gives for the removals and the cleared rows so far.
    #[getter]
    fn points(slf: &Bound<'_, Self>) -> u16 {
        Pyramid::<false>::goal_value(&position(slf), Goal::Points)
    }

    /// How many redeals may still be made.
    #[getter]
    fn redeals_left(slf: &Bound<'_, Self>) -> u8 {
        position(slf).redeals_left()
    }
});

fn position(game: &Bound<'_, PyramidGame>) -> Position {
    Game::position_as::<Pyramid<false>>(game.as_super())
        .or_else(|| Game::position_as::<Pyramid<true>>(game.as_super()))
        .expect("only Pyramid has this class")
}
