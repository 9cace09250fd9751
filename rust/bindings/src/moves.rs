//! `Move`: one object for each move of each game, made once.

use std::collections::HashMap;

use pazienza_engine::{self as engine, LegalMoves, MoveKind, Rules};
use pyo3::prelude::*;
use pyo3::types::{PyList, PyString, PyTuple};

use crate::arguments::{read_index, read_text};
use crate::cards::card_tuple;
use crate::gil_cell::GilCell;
use crate::hooks::{hooks, illegal_move, parse_error};
use crate::move_lists::MoveLists;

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
    game_index: usize,
    objects: Vec<Py<Move>>,
    pub tuple: Py<PyTuple>,
    by_text: HashMap<String, engine::Move>,
    lists: MoveLists,
}

/// The table of each game, made at import.
static TABLES: GilCell<Vec<&'static MoveTable>> = GilCell::new(Vec::new());

impl MoveTable {
    pub fn register<R: Rules>(py: Python<'_>) -> PyResult<()> {
        let table: &Self = Box::leak(Box::new(Self::new::<R>(py, TABLES.with(py, |tables| tables.len()))?));
        TABLES.with(py, |tables| tables.push(table));
        Ok(())
    }

    pub fn named(py: Python<'_>, game_name: &str) -> PyResult<&'static Self> {
        let table =
            TABLES.with(py, |tables| tables.iter().copied().find(|table| table.game_name == game_name));
        table.ok_or_else(|| parse_error(py, format!("unknown game {}", engine::text::quoted(game_name))))
    }

    fn new<R: Rules>(py: Python<'_>, game_index: usize) -> PyResult<Self> {
        let (mut objects, mut by_text) = (Vec::new(), HashMap::new());
        for id in (0..R::MOVE_COUNT as u8).map(engine::Move) {
            let info = R::describe(id);
            let kind = match info.kind {
                MoveKind::Remove => "remove",
                MoveKind::Draw => "draw",
                MoveKind::Move => "move",
                MoveKind::Redeal => "redeal",
            };
            let (text, kind) = (PyString::new(py, &info.text).unbind(), PyString::intern(py, kind).unbind());
            let cards = card_tuple(py, info.cards)?.unbind();
            objects.push(Py::new(py, Move { game_name: R::NAME, game_index, id, text, kind, cards })?);
            by_text.insert(info.text, id);
        }
        let tuple = PyTuple::new(py, &objects)?.unbind();
        Ok(Self { game_name: R::NAME, game_index, objects, tuple, by_text, lists: MoveLists::new(py)? })
    }

    #[inline]
    pub fn object(&self, mv: engine::Move) -> &Py<Move> {
        &self.objects[mv.index()]
    }

    #[inline(always)]
    pub fn list<'py>(&self, py: Python<'py>, legal: LegalMoves) -> PyResult<Bound<'py, PyList>> {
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

    #[inline(never)]
    fn read_other(&self, mv: &Bound<'_, PyAny>) -> PyResult<engine::Move> {
        let (py, name) = (mv.py(), self.game_name);
        if let Ok(foreign) = mv.cast_exact::<Move>() {
            let Move { text, game_name, .. } = foreign.get();
            return Err(illegal_move(py, format!("this {text} is a move of {game_name}, not of {name}")));
        }
        if let Ok(text) = mv.cast::<PyString>() {
            return self.read_text(text);
        }
        let id = read_index(mv, "a move is a Move, its id or its text")?;
        let last = self.objects.len() - 1;
        u8::try_from(id).ok().filter(|&id| usize::from(id) <= last).map(engine::Move).ok_or_else(|| {
            let shown = if id == i64::MAX || id == i64::MIN {
                "so large an id".to_owned()
            } else {
                format!("the id {id}")
            };
            illegal_move(py, format!("no move has {shown}: the ids of {name} are 0 to {last}"))
        })
    }

    pub fn read_text(&self, text: &Bound<'_, PyString>) -> PyResult<engine::Move> {
        let look_up = |text: &str| self.by_text.get(text).copied();
        read_text(text, &hooks(text.py())?.strict_move, Some(self.game_name), look_up, "a move")
    }
}

/// Unpickles a move. Stored pickles name this function, so it keeps its place and its arguments.
#[pyfunction]
pub fn find_move(game_name: &str, move_id: &Bound<'_, PyAny>) -> PyResult<&'static Py<Move>> {
    let table = MoveTable::named(move_id.py(), game_name)?;
    Ok(table.object(table.read(move_id)?))
}
