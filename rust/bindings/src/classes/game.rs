//! `Game`: what every game offers to Python.

use std::sync::Arc;

use numpy::PyArray1;
use pazienza_engine::batch::{Outcomes, Seeds};
use pazienza_engine::{Advice, Observations, Player, Rules, Shown, Square, Status};
use pyo3::prelude::*;
use pyo3::types::{PyBytes, PyList, PyTuple};

use super::cards::{card_tuple, read_card};
use super::hooks::hooks;
use super::lock::Lock;
use super::moves::{Move, MoveTable};
use crate::any::{AnyGame, AnyOrigin};
use crate::calls::games::{began_real, entered_cards, start_position};
use crate::convert::arguments::read_integer;
use crate::convert::arrays::{Column, set_up_numpy};
use crate::convert::errors::{bad_value, failure_error, illegal_move};
use crate::convert::policy::{Chooser, PythonPolicy, policy_error};
use crate::convert::seeds::{integer_seed, only_integer, read_seed, seed_object};
use crate::convert::signals::detached;

/// Far beyond what can be counted. It bounds the memory of a count that circles.
const DEEPEST_PERFT: usize = 10_000;

/// A game in progress, made by `rules.deal` or `rules.setup`.
#[pyclass(frozen, subclass, module = "pazienza")]
pub struct Game {
    state: Lock<Box<dyn AnyGame>>,
    pub kind: Kind,
    /// The rules that made this game.
    #[pyo3(get)]
    rules: Py<PyAny>,
}

/// Makes the Python object of a game: `|py, game| Bound::new(py, game)` for a plain [`Game`], or a subclass's
/// `instantiate`.
pub type Instantiate = for<'py> fn(Python<'py>, Game) -> PyResult<Bound<'py, Game>>;

/// What all games with one name share.
#[derive(Clone, Copy)]
pub struct Kind {
    pub moves: &'static MoveTable,
    pub instantiate: Instantiate,
}

impl Kind {
    pub fn wrap(
        self,
        py: Python<'_>,
        state: Box<dyn AnyGame>,
        rules: Py<PyAny>,
    ) -> PyResult<Bound<'_, Game>> {
        (self.instantiate)(py, Game { state: Lock::new(state), kind: self, rules })
    }
}

/// Gives a subclass of [`Game`] its own methods, its `instantiate`, and the two methods that a game loop
/// calls. CPython takes its fast way into a native method only for an object of the very class that defines
/// it.
macro_rules! game_methods {
    ($class:ty { $($methods:tt)* }) => {
        impl $class {
            fn instantiate(py: Python<'_>, game: Game) -> PyResult<Bound<'_, Game>> {
                Ok(Bound::new(py, PyClassInitializer::from(game).add_subclass(Self))?.into_super())
            }
        }

        #[pymethods]
        impl $class {
            /// The legal moves, in an order in which always playing the first ends the game.
            fn legal_moves<'py>(slf: &Bound<'py, Self>) -> PyResult<Bound<'py, pyo3::types::PyList>> {
                slf.as_super().get().legal_moves(slf.py())
            }

            /// Play a move, given as itself, its id or its text. An illegal one changes nothing.
            /// `shown` is the card or the table that really turned up.
            #[pyo3(signature = (r#move, /, shown=None))]
            fn play(slf: &Bound<'_, Self>, r#move: &Bound<'_, PyAny>, shown: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
                slf.as_super().get().play(r#move, shown)
            }

            $($methods)*
        }
    };
}

pub(crate) use game_methods;

impl Game {
    pub fn with_state<T>(game: &Bound<'_, Self>, work: impl FnOnce(&mut Box<dyn AnyGame>) -> T + Send) -> T {
        game.get().state.with(game.py(), work)
    }

    /// A new game under the same rules, whose state is made from this one's.
    pub fn derived<'py>(
        &self,
        py: Python<'py>,
        make: impl FnOnce(&mut Box<dyn AnyGame>) -> Box<dyn AnyGame> + Send,
    ) -> PyResult<Bound<'py, Self>> {
        self.kind.wrap(py, self.state.with(py, make), self.rules.clone_ref(py))
    }

    /// A copy for work that releases the GIL.
    pub fn snapshot(game: &Bound<'_, Self>) -> Box<dyn AnyGame> {
        Self::with_state(game, |state| state.copy())
    }

    pub fn remember(game: &Bound<'_, Self>, advice: Vec<Arc<Advice>>) {
        Self::with_state(game, |state| state.remember(advice));
    }

    pub fn origin(game: &Bound<'_, Self>, forward_only: bool) -> Box<dyn AnyOrigin> {
        Self::with_state(game, |state| state.origin(forward_only))
    }

    fn observe(&self, py: Python<'_>, forward_only: bool) -> PyResult<Observations> {
        set_up_numpy(py)?;
        self.state.with(py, |game| game.observe(forward_only)).map_err(failure_error)
    }

    #[inline(never)]
    fn play_shown(&self, mv: pazienza_engine::Move, shown: &Bound<'_, PyAny>) -> PyResult<()> {
        let py = shown.py();
        let shown = if Some(mv) == self.kind.moves.shuffle {
            Shown::Table(hooks(py)?.strict_text.call1(py, (&self.rules, shown))?.extract(py)?)
        } else {
            Shown::Card(read_card(shown)?)
        };
        self.state.with(py, |game| game.play_shown(mv, shown)).map_err(illegal_move)
    }

    /// The final score of a policy's game.
    fn follow(game: &Bound<'_, Self>, seed: u64, choose: Bound<'_, PyAny>) -> PyResult<i32> {
        set_up_numpy(game.py())?;
        let mut score = [0];
        let policy = &mut PythonPolicy { choose, progress: None, move_ids: None, unfinished: &mut [false] };
        let (seeds, out) =
            (Seeds::Integers(&[seed]), Outcomes { won: &mut [false], score: &mut score, moves: &mut [0] });
        Self::origin(game, false).follow(seeds, policy, out).map_err(|error| policy_error(error, seeds))?;
        Ok(score[0])
    }

    /// Calls a method of the game's view. It gets a copy, which no other thread can move while it is drawn.
    fn draw(&self, py: Python<'_>, method: &str) -> PyResult<Py<PyAny>> {
        let game = self.copy(py)?;
        hooks(py)?.view_of.call1(py, (&game,))?.call_method1(py, method, (game,))
    }

    /// The position, if this is a game of `R`.
    pub fn position_as<R: Rules>(game: &Bound<'_, Self>) -> Option<R::Position> {
        Self::with_state(game, |state| state.position::<R>().copied())
    }
}

#[pymethods]
impl Game {
    /// The legal moves, in an order in which always playing the first ends the game.
    #[inline(always)]
    pub fn legal_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.kind.moves.list(py, self.state.with(py, |game| game.legal_moves()))
    }

    /// Play a move, given as itself, its id or its text. An illegal one changes nothing.
    /// `shown` is the card or the table that really turned up.
    #[pyo3(signature = (r#move, /, shown=None))]
    #[inline(always)]
    pub fn play(&self, r#move: &Bound<'_, PyAny>, shown: Option<&Bound<'_, PyAny>>) -> PyResult<()> {
        let (py, mv) = (r#move.py(), self.kind.moves.read(r#move)?);
        match shown {
            None => self.state.with(py, |game| game.play(mv)).map_err(illegal_move),
            Some(shown) => self.play_shown(mv, shown),
        }
    }

    /// Whether this move is legal, and turns up a stock card or shuffles.
    fn reveals(&self, r#move: &Bound<'_, PyAny>) -> PyResult<bool> {
        let (py, mv) = (r#move.py(), self.kind.moves.read(r#move)?);
        Ok(self.state.with(py, |game| game.reveals(mv)))
    }

    /// The cards whose place a player does not know, in the order of a fresh deck.
    #[getter]
    fn unseen<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        card_tuple(py, self.state.with(py, |game| game.unseen()))
    }

    /// The legal moves but those that let a Two go round in circles. Any choice ends the game.
    fn forward_moves<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyList>> {
        self.kind.moves.list(py, self.state.with(py, |game| game.forward_moves()))
    }

    /// What a player can see, as the Gymnasium environments show it.
    fn observation<'py>(&self, py: Python<'py>) -> PyResult<Column<'py, u8>> {
        Ok(PyArray1::from_vec(py, self.observe(py, false)?.observations))
    }

    /// An entry for each move id: 1 if the move is legal, or with `forward_only` one of `forward_moves()`.
    #[pyo3(signature = (*, forward_only=false))]
    fn action_mask<'py>(&self, py: Python<'py>, forward_only: bool) -> PyResult<Column<'py, i8>> {
        Ok(PyArray1::from_vec(py, self.observe(py, forward_only)?.masks))
    }

    /// The final score of `pazienza.simulate(game, [seed], player)`. The game itself does not move.
    #[pyo3(signature = (seed, player=Chooser::Named(Player::Random)), text_signature = "($self, seed, player='random')")]
    fn rollout(slf: &Bound<'_, Self>, seed: &Bound<'_, PyAny>, player: Chooser<'_>) -> PyResult<i32> {
        let (py, seed) = (slf.py(), only_integer(read_seed(seed)?)?);
        let outcome = match player {
            Chooser::Policy(policy) => return Self::follow(slf, seed, policy),
            Chooser::Named(player @ Player::Fair(_)) => {
                let game = Self::snapshot(slf);
                detached(py, None, |poll| game.rollout(seed, player, &|| poll(0)))?
            }
            // The other games are over too soon to be worth releasing the GIL.
            Chooser::Named(player) => slf
                .get()
                .state
                .with(py, |game| game.rollout(seed, player, &|| false))
                .map_err(failure_error)?,
        };
        Ok(outcome.score.into())
    }

    /// Take back the last move and return it. The same redeal comes again.
    fn undo(&self, py: Python<'_>) -> PyResult<&'static Py<Move>> {
        let undone = self.state.with(py, |game| game.undo());
        Ok(self.kind.moves.object(undone.ok_or_else(|| illegal_move("there is no move to take back"))?))
    }

    /// Playing, won or lost.
    #[getter]
    fn status(&self, py: Python<'_>) -> PyResult<&'static Py<PyAny>> {
        let [playing, won, lost] = &hooks(py)?.statuses;
        Ok(match self.state.with(py, |game| game.status()) {
            Status::Playing => playing,
            Status::Won => won,
            Status::Lost => lost,
        })
    }

    /// Whether no move is legal.
    #[getter]
    fn is_over(&self, py: Python<'_>) -> bool {
        self.state.with(py, |game| game.legal_moves().is_empty())
    }

    /// Pyramid cards removed, or cards in sequences.
    #[getter]
    fn score(&self, py: Python<'_>) -> u8 {
        self.state.with(py, |game| game.score())
    }

    /// An integer or a "pysol:" string, also when it was chosen fresh.
    #[getter]
    fn seed<'py>(&self, py: Python<'py>) -> Bound<'py, PyAny> {
        seed_object(py, self.state.with(py, |game| game.seed()))
    }

    /// The moves played so far.
    #[getter]
    fn history<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyTuple>> {
        PyTuple::new(py, self.kind.moves.objects(self.state.with(py, |game| game.history())))
    }

    /// Bytes that are equal, under the same rules, exactly when `position()` is. Not for storing.
    #[getter]
    fn key(&self, py: Python<'_>) -> Vec<u8> {
        self.state.with(py, |game| game.key())
    }

    /// Whether the game was dealt elsewhere, so that its seed says nothing of the cards to come.
    #[getter]
    fn is_real(&self, py: Python<'_>) -> bool {
        self.state.with(py, |game| game.is_real())
    }

    /// The position as text, with the order of the stock unless nobody knows it.
    fn position(&self, py: Python<'_>) -> String {
        self.state.with(py, |game| game.text())
    }

    /// An independent game with the same history and the same future.
    fn copy<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Self>> {
        self.derived(py, |game| game.copy())
    }

    /// A game at the same visible position, whose hidden future comes from `seed` alone.
    #[pyo3(signature = (seed=None))]
    fn resample<'py>(&self, py: Python<'py>, seed: Option<&Bound<'py, PyAny>>) -> PyResult<Bound<'py, Self>> {
        let seed = integer_seed(py, seed)?;
        self.derived(py, |game| game.resample(seed))
    }

    /// The number of move sequences of exactly this length.
    fn perft(slf: &Bound<'_, Self>, depth: &Bound<'_, PyAny>) -> PyResult<u64> {
        let depth = read_integer("depth", depth, "an integer")?
            .extract()
            .ok()
            .filter(|&depth| depth <= DEEPEST_PERFT);
        let depth = depth.ok_or_else(|| bad_value(format!("depth is 0 to {DEEPEST_PERFT}")))?;
        let game = Self::snapshot(slf);
        detached(slf.py(), None, |poll| game.perft(depth, &|| poll(0)))
    }

    /// The row and column, from 0, of a card in the pyramid or the rows; otherwise `None`.
    fn locate(&self, card: &Bound<'_, PyAny>) -> PyResult<Option<Square>> {
        let (py, card) = (card.py(), read_card(card)?);
        Ok(self.state.with(py, |game| game.locate(card)))
    }

    /// The row and column of the gap that a legal move would fill; `None` for every other move.
    fn destination(&self, r#move: &Bound<'_, PyAny>) -> PyResult<Option<Square>> {
        let (py, mv) = (r#move.py(), self.kind.moves.read(r#move)?);
        Ok(self.state.with(py, |game| game.destination(mv)))
    }

    /// A picture of the table, with the last move marked.
    fn svg(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        self.draw(py, "svg")
    }

    /// What a player can see, as a dict that `json.dumps` takes.
    fn view(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        self.draw(py, "data")
    }

    fn _repr_svg_(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        self.svg(py)
    }

    fn __str__(&self, py: Python<'_>) -> PyResult<Py<PyAny>> {
        self.draw(py, "board")
    }

    fn __repr__(slf: &Bound<'_, Self>) -> PyResult<String> {
        let (py, this) = (slf.py(), slf.get());
        let (name, rules) = (slf.get_type().name()?, this.rules.bind(py).repr()?);
        let (moves, score) = this.state.with(py, |game| (game.history().len(), game.score()));
        let (status, seed) = (this.status(py)?, this.seed(py));
        Ok(format!("<{name} of {rules}, seed {seed}: {status}, {moves} moves, score {score}>"))
    }

    fn __copy__<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, Self>> {
        self.copy(py)
    }

    #[pyo3(signature = (memo, /))]
    fn __deepcopy__<'py>(&self, memo: &Bound<'py, PyAny>) -> PyResult<Bound<'py, Self>> {
        self.copy(memo.py())
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(&'static Py<PyAny>, Bound<'py, PyTuple>)> {
        // A copy is one consistent state, even if another thread plays on.
        let copy = self.copy(py)?;
        let game = copy.get();
        let ids = |moves: Vec<pazienza_engine::Move>| {
            PyBytes::new(py, &Vec::from_iter(moves.iter().map(|mv| mv.0)))
        };
        let (history, win) = game.state.with(py, |game| (game.history(), game.found_win()));
        let (seed, start, shown) = (game.seed(py), start_position(&copy), entered_cards(&copy)?);
        let arguments = (&self.rules, seed, start, ids(history), shown, began_real(&copy), ids(win));
        Ok((&hooks(py)?.restore_game, arguments.into_pyobject(py)?))
    }
}
