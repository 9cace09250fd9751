//! `Description`: all that the Python layer may ask about a game's rules.

use std::collections::HashMap;

use pazienza_engine::{RuleOption, Values};
use pyo3::prelude::*;
use pyo3::types::PyTuple;

use super::cards::card_tuple;
use crate::any::AnyRules;

#[pyclass(frozen, get_all, module = "pazienza._core")]
pub struct Description {
    widths: Py<PyTuple>,
    is_pyramid: bool,
    deck: Py<PyTuple>,
    gaps: usize,
    stock_size: usize,
    shows_stock_top: bool,
    labels: Py<PyTuple>,
    full_score: u8,
    step_limit: usize,
    observation_sizes: Vec<u16>,
    option_help: HashMap<&'static str, String>,
}

impl Description {
    pub fn new(py: Python<'_>, rules: &dyn AnyRules, options: &[RuleOption]) -> PyResult<Self> {
        let table = rules.description();
        let help = |&RuleOption { name, meaning, values }| match values {
            Values::Flag => (name, format!("{meaning}.")),
            _ => (name, format!("{meaning}: {values}.")),
        };
        Ok(Self {
            widths: PyTuple::new(py, table.widths)?.unbind(),
            is_pyramid: table.is_pyramid,
            deck: card_tuple(py, table.deck)?.unbind(),
            gaps: table.gaps,
            stock_size: table.stock_size,
            shows_stock_top: table.shows_stock_top,
            labels: PyTuple::new(py, table.labels)?.unbind(),
            full_score: rules.full_score(),
            step_limit: rules.step_limit(),
            observation_sizes: rules.observation_sizes().into_iter().map(u16::from).collect(),
            option_help: options.iter().map(help).collect(),
        })
    }
}
