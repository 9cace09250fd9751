//! Trumps Row, Montana and Addiction, and the class that shows their table.

use pazienza_engine::games::gaps::{
    Addiction, AddictionShape, Gaps, Montana, MontanaShape, Shape, TrumpsRow, TrumpsRowShape,
};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::calls::games::table_rows;
use crate::classes::engine::Engine;
use crate::classes::game::{Game, game_methods};

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    Engine::register::<TrumpsRow>(module.py(), GapsGame::instantiate)?;
    Engine::register::<Montana>(module.py(), GapsGame::instantiate)?;
    Engine::register::<Addiction>(module.py(), GapsGame::instantiate)?;
    module.add_class::<GapsGame>()
}

/// A game of Trumps Row, Montana or Addiction.
#[pyclass(frozen, extends = Game, module = "pazienza")]
struct GapsGame;

game_methods!(GapsGame {
    /// The rows, with `None` for a gap.
    #[getter]
    fn rows<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        table_rows(slf.as_super())
    }

    /// The length of each row's sequence.
    #[getter]
    fn sequence_lengths<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(slf.py(), sequences_and_redeals(slf.as_super()).0)
    }

    /// How many redeals may still be made.
    #[getter]
    fn redeals_left(slf: &Bound<'_, Self>) -> u8 {
        sequences_and_redeals(slf.as_super()).1
    }
});

fn sequences_and_redeals(game: &Bound<'_, Game>) -> (Vec<u8>, u8) {
    fn of<S: Shape>(game: &Bound<'_, Game>) -> Option<(Vec<u8>, u8)> {
        Game::position_as::<Gaps<S>>(game).map(|position| (position.sequences(), position.redeals_left()))
    }
    of::<TrumpsRowShape>(game)
        .or_else(|| of::<MontanaShape>(game))
        .or_else(|| of::<AddictionShape>(game))
        .expect("only these games have this class")
}
