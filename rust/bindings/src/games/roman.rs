//! Roman, and the class that shows its table.

use pazienza_engine::games::roman::{Position, Roman};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::calls::games::table_rows;
use crate::classes::cards::card_tuple;
use crate::classes::engine::Engine;
use crate::classes::game::{Game, game_methods};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    Engine::register::<Roman>(module.py(), RomanGame::instantiate)?;
    module.add_class::<RomanGame>()
}

/// A game of Roman.
#[pyclass(frozen, extends = Game, module = "pazienza")]
struct RomanGame;

game_methods!(RomanGame {
    /// Six rows, peak first, with `None` for a removed card.
    #[getter]
    fn pyramid<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        table_rows(slf.as_super())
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
