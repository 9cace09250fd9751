//! `Move`: one object for each move of each game, made once.

use std::collections::HashMap;

use pazienza_engine::{self as engine, LegalMoves, MoveInfo, MoveKind, Rules, notation};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};
use rustc_hash::FxHashMap;

use super::cards::card_tuple;
use super::immortal::immortal;
use super::lock::Lock;
#[cfg(not(Py_GIL_DISABLED))]
use super::move_lists::MoveLists;
use crate::convert::arguments::{read_integer, shown};
use crate::convert::errors::{PazienzaError, illegal_move, parse_error};

/// One of a game's moves. `str(move)` is its text.
#[pyclass(frozen, module = "pazienza")]
pub struct Move {
    game_name: &'static str,
    game_index: usize,
    id: engine::Move,
    text: Py<PyString>,
    /// What the move does: "remove", "draw", "move" or "redeal".
    #[pyo3(get)]
    kind: Py<PyString>,
    /// The cards that the move's text names.
    #[pyo3(get)]
    cards: Py<PyTuple>,
}

#[pymethods]
impl Move {
    /// The move's place in `rules.moves`, the same in every release.
    #[getter]
    fn id(&self) -> u8 {
        self.id.0
    }

    fn __str__(&self, py: Python<'_>) -> Py<PyString> {
        self.text.clone_ref(py)
    }

    fn __repr__(&self) -> String {
        format!("<Move {}>", self.text)
    }

    // Equality is identity. Hashing the id, not the address, keeps a set's order the same in every run.
    fn __hash__(&self) -> usize {
        self.id.index()
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (&'static str, u8))> {
        Ok((py.import("pazienza._core")?.getattr("find_move")?, (self.game_name, self.id.0)))
    }
}

/// Every move of one game.
pub struct MoveTable {
    game_name: &'static str,
    pub game_index: usize,
    infos: Vec<MoveInfo>,
    pub shuffle: Option<engine::Move>,
    objects: Vec<Py<Move>>,
    pub tuple: Py<PyTuple>,
    by_text: FxHashMap<String, engine::Move>,
    #[cfg(not(Py_GIL_DISABLED))]
    lists: MoveLists,
}

/// The table of each game, made at import.
static TABLES: Lock<Vec<&'static MoveTable>> = Lock::new(Vec::new());

impl MoveTable {
    pub fn register<R: Rules>(py: Python<'_>) -> PyResult<&'static Self> {
        let table: &Self = Box::leak(Box::new(Self::new::<R>(py, TABLES.with(py, |tables| tables.len()))?));
        TABLES.with(py, |tables| tables.push(table));
        Ok(table)
    }

    pub fn named(py: Python<'_>, game_name: &str) -> PyResult<&'static Self> {
        let table =
            TABLES.with(py, |tables| tables.iter().copied().find(|table| table.game_name == game_name));
        table.ok_or_else(|| parse_error(format!("unknown game {}", engine::text::quoted(game_name))))
    }

    fn new<R: Rules>(py: Python<'_>, game_index: usize) -> PyResult<Self> {
        let (mut objects, mut by_text) = (Vec::new(), FxHashMap::default());
        let infos: Vec<_> = (0..R::MOVE_COUNT as u8).map(engine::Move).map(R::describe).collect();
        for (id, info) in (0..).map(engine::Move).zip(infos.clone()) {
            let kind = match info.kind {
                MoveKind::Remove => "remove",
                MoveKind::Draw => "draw",
                MoveKind::Move => "move",
                MoveKind::Redeal => "redeal",
            };
            let (text, kind) = (PyString::new(py, &info.text).unbind(), PyString::intern(py, kind).unbind());
            let cards = card_tuple(py, info.cards)?.unbind();
            objects.push(immortal(py, Move { game_name: R::NAME, game_index, id, text, kind, cards })?);
            by_text.insert(info.text, id);
        }
        let tuple = PyTuple::new(py, &objects)?.unbind();
        Ok(Self {
            game_name: R::NAME,
            game_index,
            infos,
            shuffle: R::SHUFFLING_MOVE,
            objects,
            tuple,
            by_text,
            #[cfg(not(Py_GIL_DISABLED))]
            lists: MoveLists::new(py)?,
        })
    }

    #[inline]
    pub fn object(&self, mv: engine::Move) -> &Py<Move> {
        &self.objects[mv.index()]
    }

    #[inline(always)]
    pub fn list<'py>(&self, py: Python<'py>, legal: LegalMoves) -> PyResult<Bound<'py, PyList>> {
        #[cfg(Py_GIL_DISABLED)]
        return PyList::new(py, legal.map(|mv| self.object(mv)));
        #[cfg(not(Py_GIL_DISABLED))]
        self.lists.list(py, legal, &self.objects)
    }

    pub fn objects(&self, moves: Vec<engine::Move>) -> Vec<&Py<Move>> {
        moves.into_iter().map(|mv| self.object(mv)).collect()
    }

    /// A `Move` of this game, its id or its text.
    #[inline(always)]
    pub fn read(&self, mv: &Bound<'_, PyAny>) -> PyResult<engine::Move> {
        match mv.cast_exact::<Move>() {
            Ok(mv) if mv.get().game_index == self.game_index => Ok(mv.get().id),
            _ => self.read_other(mv),
        }
    }

    /// [`Self::read`] of each move of a replay. An error says which move it is about.
    pub fn read_all(&self, moves: &Bound<'_, PyList>) -> PyResult<Vec<engine::Move>> {
        // A long game has few different texts, and reading a loose one is slow.
        let mut loose = HashMap::new();
        let mut read = |mv: &Bound<'_, PyAny>| {
            let Some(text) = mv.cast::<PyString>().ok().and_then(|text| text.to_str().ok()) else {
                return self.read(mv);
            };
            if let Some(&known) = self.by_text.get(text).or_else(|| loose.get(text)) {
                return Ok(known);
            }
            mv.py().check_signals()?;
            self.read(mv).inspect(|&id| loose.extend([(text.to_owned(), id)]))
        };
        (1..).zip(moves).map(|(number, mv)| read(&mv).map_err(|error| numbered(error, number, &mv))).collect()
    }

    #[inline(never)]
    fn read_other(&self, mv: &Bound<'_, PyAny>) -> PyResult<engine::Move> {
        let name = self.game_name;
        if let Ok(foreign) = mv.cast_exact::<Move>() {
            let Move { text, game_name, .. } = foreign.get();
            return Err(illegal_move(format!("this {text} is a move of {game_name}, not of {name}")));
        }
        if let Ok(text) = mv.cast::<PyString>() {
            let text = text.to_string_lossy();
            let loosely = || notation::read_move(name, &self.infos, &text).map_err(parse_error);
            return self.by_text.get(&*text).copied().map_or_else(loosely, Ok);
        }
        let (id, last) = (read_integer("a move", mv, "a Move, its id or its text")?, self.objects.len() - 1);
        id.extract().ok().filter(|&id| usize::from(id) <= last).map(engine::Move).ok_or_else(|| {
            illegal_move(format!("the move ids of {name} are 0 to {last}, not {}", shown(&id)))
        })
    }
}

/// In a replay, an id that no move has is a fault of the form. Only a `Move` of another game is an illegal move.
#[cold]
fn numbered(error: PyErr, number: usize, mv: &Bound<'_, PyAny>) -> PyErr {
    if !error.is_instance_of::<PazienzaError>(mv.py()) {
        return error;
    }
    let message = format!("move {number}: {}", error.value(mv.py()));
    if mv.is_instance_of::<Move>() { illegal_move(message) } else { parse_error(message) }
}

/// A move from its id or its text. Stored pickles name this function, so it keeps its place and its arguments.
#[pyfunction]
pub fn find_move(game_name: &str, move_id: &Bound<'_, PyAny>) -> PyResult<&'static Py<Move>> {
    let table = MoveTable::named(move_id.py(), game_name)?;
    Ok(table.object(table.read(move_id)?))
}
