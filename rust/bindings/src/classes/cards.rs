//! `Card`: one object for each card, made once.

use pazienza_engine::{self as engine, notation};
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyTuple;

use super::immortal::immortal;
use crate::convert::arguments::read_string;
use crate::convert::errors::parse_error;

/// A playing card. Cards with the same text are the same object in every game.
#[pyclass(frozen, eq, hash, module = "pazienza")]
#[derive(PartialEq, Hash)]
pub struct Card(engine::Card);

#[pymethods]
impl Card {
    /// "A", "2" to "10", "J", "N", "Q" or "K"; for a trump "1" to "21" or "FOOL".
    #[getter]
    fn rank(&self) -> &'static str {
        self.0.rank()
    }

    /// "C", "S", "H" or "D"; "T" for a trump.
    #[getter]
    fn suit(&self) -> &'static str {
        self.0.suit()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        format!("<Card {}>", self.0)
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        Ok((py.import("pazienza._core")?.getattr("find_card")?, (self.__str__(),)))
    }
}

pub fn card_object(py: Python<'_>, card: engine::Card) -> PyResult<&'static Py<Card>> {
    static CARDS: PyOnceLock<Vec<Py<Card>>> = PyOnceLock::new();
    let cards =
        CARDS.get_or_try_init(py, || engine::Card::all().map(|card| immortal(py, Card(card))).collect())?;
    Ok(&cards[usize::from(card.tarock_number())])
}

pub fn card_tuple<C: Into<Option<engine::Card>>>(
    py: Python<'_>,
    cards: Vec<C>,
) -> PyResult<Bound<'_, PyTuple>> {
    let objects = cards.into_iter().map(|card| card.into().map(|card| card_object(py, card)).transpose());
    PyTuple::new(py, objects.collect::<PyResult<Vec<_>>>()?)
}

/// A `Card`, or its text.
pub fn read_card(card: &Bound<'_, PyAny>) -> PyResult<engine::Card> {
    if let Ok(card) = card.cast_exact::<Card>() {
        return Ok(card.get().0);
    }
    let text = read_string("a card", card, "a Card or its text")?;
    let text = text.to_string_lossy();
    engine::Card::parse(&text).map_or_else(|| notation::read_card(&text).map_err(parse_error), Ok)
}

/// A card from its text. Stored pickles name this function, so it keeps its place and its arguments.
#[pyfunction]
pub fn find_card(text: &Bound<'_, PyAny>) -> PyResult<&'static Py<Card>> {
    card_object(text.py(), read_card(text)?)
}
