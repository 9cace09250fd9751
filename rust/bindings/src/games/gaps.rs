//! The constructor of Trumps Row and Montana, and the class that shows their table.

use pazienza_engine::Timing;
use pazienza_engine::games::gaps::{Gaps, MOST_REDEALS, Montana, Options, Shape, TrumpsRow};
use pazienza_engine::games::gaps::{MontanaShape, TrumpsRowShape};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use crate::engine::Engine;
use crate::game::{Game, game_methods};
use crate::hooks::bad_value;
use crate::moves::MoveTable;

pub fn register(module: &Bound<'_, PyModule>) -> PyResult<()> {
    MoveTable::register::<TrumpsRow>(module.py())?;
    MoveTable::register::<Montana>(module.py())?;
    Engine::add_constructor(wrap_pyfunction!(gaps, module)?)?;
    module.add("MOST_REDEALS", MOST_REDEALS)?;
    module.add_class::<GapsGame>()
}

#[pyfunction(signature = (*, tarock, redeals, any_time, fixed_suits))]
fn gaps(py: Python<'_>, tarock: bool, redeals: u8, any_time: bool, fixed_suits: bool) -> PyResult<Engine> {
    if redeals > MOST_REDEALS {
        return Err(bad_value(py, format!("redeals is 0 to {MOST_REDEALS}, not {redeals}")));
    }
    let redeal = if any_time { Timing::AnyTime } else { Timing::WhenStuck };
    let options = Options { redeals, redeal, fixed_suits };
    if tarock {
        Engine::new(py, TrumpsRow::new(options), GapsGame::instantiate)
    } else {
        Engine::new(py, Montana::new(options), GapsGame::instantiate)
    }
}

/// A game of Trumps Row or Montana.
#[pyclass(frozen, extends = Game, module = "pazienza")]
struct GapsGame;

game_methods!(GapsGame {
    /// The rows, with `None` for a gap.
    #[getter]
    fn rows<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, PyTuple>> {
        slf.as_super().get()._rows(slf.py())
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
    of::<TrumpsRowShape>(game).or_else(|| of::<MontanaShape>(game)).expect("only these games have this class")
}
