//! `Engine`: the Rust side of one Python rules object.

use pazienza_engine::RuleOption;
use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString, PyTuple};

use super::cards::read_card;
use super::description::Description;
use super::game::{Game, Instantiate, Kind};
use super::lock::Lock;
use super::moves::{Move, MoveTable};
use crate::any::{AnyGame, AnyRules, Complete};
use crate::convert::arguments::read_string;
use crate::convert::errors::{parse_error, position_fault};
use crate::convert::options::{option_object, read_option};
use crate::convert::seeds::read_optional_seed;

/// How the rules of one game are made.
#[derive(Clone, Copy)]
struct Recipe {
    kind: Kind,
    options: &'static [RuleOption],
    with_options: fn(&[u8]) -> Box<dyn AnyRules>,
}

/// One for each game, made at import.
static RECIPES: Lock<Vec<Recipe>> = Lock::new(Vec::new());

#[pyclass(frozen, module = "pazienza._core")]
pub struct Engine {
    pub rules: Box<dyn AnyRules>,
    recipe: Recipe,
    values: Vec<u8>,
}

impl Engine {
    /// The Python object of a game under these rules.
    pub fn wrap<'py>(&self, game: Box<dyn AnyGame>, rules: Bound<'py, PyAny>) -> PyResult<Bound<'py, Game>> {
        self.recipe.kind.wrap(rules.py(), game, rules.unbind())
    }

    /// Offers a game to Python, under its name.
    pub fn register<R: Complete>(py: Python<'_>, instantiate: Instantiate) -> PyResult<()> {
        Self::register_family::<R>(py, instantiate, |values| Box::new(R::with_options(values)))
    }

    /// The same for a game whose options choose among types with the name, the moves and the options of `R`.
    pub fn register_family<R: Complete>(
        py: Python<'_>,
        instantiate: Instantiate,
        with_options: fn(&[u8]) -> Box<dyn AnyRules>,
    ) -> PyResult<()> {
        let kind = Kind { moves: MoveTable::register::<R>(py)?, instantiate };
        RECIPES.with(py, |recipes| recipes.push(Recipe { kind, options: R::OPTIONS, with_options }));
        Ok(())
    }
}

#[pymethods]
impl Engine {
    #[new]
    fn new(name: &str, options: &Bound<'_, PyAny>) -> PyResult<Self> {
        let game_index = MoveTable::named(options.py(), name)?.game_index;
        let recipe = RECIPES.with(options.py(), |recipes| recipes[game_index]);
        let values = recipe.options.iter().map(|option| read_option(option, &options.get_item(option.name)?));
        let values = values.collect::<PyResult<Vec<_>>>()?;
        Ok(Self { rules: (recipe.with_options)(&values), recipe, values })
    }

    #[getter]
    fn options<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let options = PyDict::new(py);
        for (option, &value) in self.recipe.options.iter().zip(&self.values) {
            options.set_item(option.name, option_object(py, option, value)?)?;
        }
        Ok(options)
    }

    fn describe(&self, py: Python<'_>) -> PyResult<Description> {
        Description::new(py, &*self.rules, self.recipe.options)
    }

    #[getter]
    fn moves(&self) -> &'static Py<PyTuple> {
        &self.recipe.kind.moves.tuple
    }

    #[pyo3(name = "move")]
    fn find_move(&self, text: &Bound<'_, PyAny>) -> PyResult<&'static Py<Move>> {
        let moves = self.recipe.kind.moves;
        Ok(moves.object(moves.read(read_string("a move's text", text, "a string")?.as_any())?))
    }

    #[pyo3(signature = (moves, /))]
    fn read_moves<'py>(&self, moves: &Bound<'py, PyList>) -> PyResult<Bound<'py, PyTuple>> {
        let table = self.recipe.kind.moves;
        PyTuple::new(moves.py(), table.objects(table.read_all(moves)?))
    }

    fn value(&self, card: &Bound<'_, PyAny>) -> PyResult<u8> {
        let card = read_card(card)?;
        self.rules.value(card).ok_or_else(|| parse_error(format!("{card} is not in this game's deck")))
    }

    fn odd_cards(&self, present: Vec<Bound<'_, PyAny>>) -> PyResult<Vec<String>> {
        let present = present.iter().map(read_card).collect::<PyResult<_>>()?;
        Ok(self.rules.odd_cards(present).iter().map(ToString::to_string).collect())
    }

    #[pyo3(signature = (rules, seed, /))]
    fn deal<'py>(
        &self,
        py: Python<'py>,
        rules: Py<PyAny>,
        seed: Option<&Bound<'_, PyAny>>,
    ) -> PyResult<Bound<'py, Game>> {
        let game = self.rules.deal(read_optional_seed(py, seed)?).map_err(parse_error)?;
        self.recipe.kind.wrap(py, game, rules)
    }

    #[pyo3(signature = (rules, strict_text, seed, is_real=false, /))]
    fn setup<'py>(
        &self,
        rules: Py<PyAny>,
        strict_text: &Bound<'py, PyString>,
        seed: u64,
        is_real: bool,
    ) -> PyResult<Bound<'py, Game>> {
        let game = self.rules.setup(&strict_text.to_string_lossy(), seed, is_real).map_err(position_fault)?;
        self.recipe.kind.wrap(strict_text.py(), game, rules)
    }
}
