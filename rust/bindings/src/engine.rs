//! `Engine`: the Rust side of one Python rules object.

use numpy::PyReadwriteArray1;
use pazienza_engine::games::gaps::{Gaps, MOST_REDEALS, Options};
use pazienza_engine::games::roman::{Deck, Roman};
use pazienza_engine::{self as engine, Rules, Timing};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyString, PyTuple};

use crate::any::{AnyRules, OneOf, each, map_each};
use crate::arguments::{read_seed, wrong_type};
use crate::batch::{Batch, playout, simulation};
use crate::cards::read_card;
use crate::game::Game;
use crate::hooks::{bad_value, parse_error, position_fault};
use crate::moves::{Move, MoveTable};
use crate::search::budget;

#[pyclass(frozen, module = "pazienza._core")]
pub struct Engine {
    pub rules: AnyRules,
}

#[pymethods]
impl Engine {
    #[staticmethod]
    #[pyo3(signature = (*, italian, any_time))]
    fn roman(italian: bool, any_time: bool) -> Self {
        Self {
            rules: OneOf::Roman(Roman {
                deck: if italian { Deck::Italian } else { Deck::French },
                draw: timing(any_time),
            }),
        }
    }

    #[staticmethod]
    #[pyo3(signature = (*, tarock, redeals, any_time, fixed_suits))]
    fn gaps(py: Python<'_>, tarock: bool, redeals: u8, any_time: bool, fixed_suits: bool) -> PyResult<Self> {
        if redeals > MOST_REDEALS {
            return Err(bad_value(py, format!("redeals is 0 to {MOST_REDEALS}, not {redeals}")));
        }
        let rules = if tarock {
            OneOf::TrumpsRow(Gaps::new(Options { redeals, redeal: timing(any_time), fixed_suits }))
        } else {
            OneOf::Montana(Gaps::new(Options { redeals, redeal: timing(any_time), fixed_suits }))
        };
        Ok(Self { rules })
    }

    #[getter]
    fn moves(&self, py: Python<'_>) -> PyResult<&'static Py<PyTuple>> {
        Ok(&MoveTable::of(py, &self.rules)?.tuple)
    }

    #[pyo3(name = "move")]
    fn find_move(&self, text: &Bound<'_, PyAny>) -> PyResult<&'static Py<Move>> {
        let moves = MoveTable::of(text.py(), &self.rules)?;
        let text = text.cast::<PyString>().map_err(|_| wrong_type("a move's text is a string", text))?;
        Ok(moves.object(moves.read_text(text)?))
    }

    #[pyo3(signature = (r#move, /))]
    fn read_move(&self, r#move: &Bound<'_, PyAny>) -> PyResult<&'static Py<Move>> {
        let moves = MoveTable::of(r#move.py(), &self.rules)?;
        Ok(moves.object(moves.read(r#move)?))
    }

    #[getter]
    fn row_widths<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        fn of<R: Rules>(_: R) -> &'static [usize] {
            R::ROW_WIDTHS
        }
        PyTuple::new(py, each!(self.rules, rules => of(rules)))
    }

    #[getter]
    fn full_score(&self) -> u8 {
        fn of<R: Rules>(_: R) -> u8 {
            R::FULL_SCORE
        }
        each!(self.rules, rules => of(rules))
    }

    fn value(&self, card: &Bound<'_, PyAny>) -> PyResult<u8> {
        let OneOf::Roman(rules) = self.rules else {
            return Err(PyTypeError::new_err("only Roman has values"));
        };
        let (py, card) = (card.py(), read_card(card)?);
        rules.value(card).ok_or_else(|| parse_error(py, format!("{card} is not in this game's deck")))
    }

    #[pyo3(signature = (rules, seed, /))]
    fn deal<'py>(&self, rules: Py<PyAny>, seed: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Game>> {
        let (py, seed) = (seed.py(), read_seed(seed)?);
        let game =
            map_each!(self.rules, rules => engine::Game::deal(rules, seed).map_err(|e| parse_error(py, e))?);
        Game::wrap(py, game, rules)
    }

    #[pyo3(signature = (rules, strict_text, seed, /))]
    fn setup<'py>(
        &self,
        rules: Py<PyAny>,
        strict_text: &Bound<'py, PyString>,
        seed: u64,
    ) -> PyResult<Bound<'py, Game>> {
        let (py, text) = (strict_text.py(), strict_text.to_string_lossy());
        let game = map_each!(self.rules, rules => engine::Game::setup(rules, &text, seed).map_err(|e| position_fault(py, e))?);
        Game::wrap(py, game, rules)
    }

    #[allow(clippy::too_many_arguments)]
    fn simulate(
        &self,
        seeds: &Bound<'_, PyAny>,
        start: Option<&Bound<'_, Game>>,
        player: &str,
        effort: f64,
        threads: usize,
        won: PyReadwriteArray1<bool>,
        score: PyReadwriteArray1<i32>,
        moves: PyReadwriteArray1<i32>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<()> {
        let batch = Batch { seeds, threads, progress };
        each!(simulation(self.rules, start, player, effort)?, simulation => batch.simulate(simulation, won, score, moves))
    }

    fn playout(
        &self,
        seed: &Bound<'_, PyAny>,
        start: Option<&Bound<'_, Game>>,
        player: &str,
        effort: f64,
    ) -> PyResult<Vec<&'static Py<Move>>> {
        let simulation = simulation(self.rules, start, player, effort)?;
        let moves = each!(simulation, simulation => playout(simulation, seed))?;
        Ok(MoveTable::of(seed.py(), &simulation)?.objects(moves))
    }

    #[allow(clippy::too_many_arguments)]
    fn survey(
        &self,
        seeds: &Bound<'_, PyAny>,
        max_nodes: Option<u64>,
        max_memory: u64,
        threads: usize,
        verdicts: PyReadwriteArray1<u8>,
        nodes: PyReadwriteArray1<i64>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<()> {
        let (batch, budget) = (Batch { seeds, threads, progress }, budget(max_nodes, None, max_memory));
        each!(self.rules, rules => batch.survey(rules, budget, verdicts, nodes))
    }
}

fn timing(any_time: bool) -> Timing {
    if any_time { Timing::AnyTime } else { Timing::WhenStuck }
}
