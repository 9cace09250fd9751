//! Roman's constructor, and the class that shows its table.

use pazienza_engine::Timing;
use pazienza_engine::games::roman::{Deck, Position, Roman};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::cards::card_tuple;
use crate::engine::Engine;
use crate::game::{Game, game_methods};
use crate::moves::MoveTable;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    MoveTable::register::<Roman>(module.py())?;
    Engine::add_constructor(wrap_pyfunction!(roman, module)?)?;
    module.add_class::<RomanGame>()
}

#[pyfunction(signature = (*, italian, any_time))]
fn roman(py: Python<'_>, italian: bool, any_time: bool) -> PyResult<Engine> {
    let deck = if italian { Deck::Italian } else { Deck::French };
    let draw = if any_time { Timing::AnyTime } else { Timing::WhenStuck };
    Engine::new(py, Roman { deck, draw }, RomanGame::instantiate)
}

/// A game of Roman.
#[pyclass(frozen, extends = Game, module = "pazienza")]
struct RomanGame;

game_methods!(RomanGame {
    /// Six rows, peak first, with `None` for a removed card.
    #[getter]
    fn pyramid<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        slf.as_super().get()._rows(slf.py())
    }

    /// The waste, top card last.
    #[getter]
    fn waste<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(slf.py(), position(slf).waste_cards())
    }

    /// The uncovered cards of the pyramid, row by row, then the top of the waste.
    #[getter]
    fn free<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(slf.py(), position(slf).free_cards())
    }

    /// How many cards are left to draw.
    #[getter]
    fn stock_size(slf: &Bound<'_, Self>) -> usize {
        position(slf).stock_size()
    }
});

fn position(game: &Bound<'_, RomanGame>) -> Position {
    Game::position_as::<Roman>(game.as_super()).expect("only Roman has this class")
}
