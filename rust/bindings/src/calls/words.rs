//! The spellings of cards and of strict text, for the reader of positions.

use pazienza_engine::notation;
use pyo3::prelude::*;
use pyo3::types::PyString;

/// A lone surrogate becomes U+FFFD here, so the other functions meet none.
#[pyfunction]
pub fn plain(text: &Bound<'_, PyString>) -> String {
    notation::plain(&text.to_string_lossy())
}

#[pyfunction]
pub fn tidy_position(text: &Bound<'_, PyString>) -> Option<String> {
    notation::tidy_position(text.to_str().ok()?)
}

#[pyfunction]
pub fn rank_and_suit(word: &str) -> (String, String) {
    let (rank, suit) = notation::rank_and_suit(word);
    (rank, suit.into_iter().collect())
}

#[pyfunction]
pub fn card_named(word: &str) -> Option<String> {
    notation::card_named(word).map(|card| card.to_string())
}

#[pyfunction]
pub fn why_no_card(word: &str) -> String {
    notation::why_no_card(word)
}
