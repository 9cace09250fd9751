//! What the advice found in a position, and a game's memory of it.

use std::collections::HashMap;
use std::sync::Arc;

use crate::Move;

/// Moves to the end of the game, or up to and with the first that reveals a card.
#[derive(Clone, Debug, PartialEq)]
pub struct Line {
    /// The moves.
    pub moves: Vec<Move>,
    /// The chance of a win for a player who makes them. It is 1 only if the win is certain.
    pub chance: f64,
    /// The effort of the full search that found no better line: 0 if there was none, or [`Self::EXACT`].
    pub effort: f64,
}

impl Line {
    /// The effort of a line that no search could better.
    pub const EXACT: f64 = f64::INFINITY;
    /// The highest chance of a win that is not certain.
    pub const NEARLY_SURE: f64 = 0.9999;

    /// Whether the win is certain.
    pub fn is_sure(&self) -> bool {
        self.chance == 1.0
    }

    /// Whether it is proved that no win is left.
    pub fn is_lost(&self) -> bool {
        self.chance == 0.0 && self.effort == Self::EXACT
    }

    /// Advice gives a line up only for one that beats it, and each move shortens it. So advice cannot circle.
    pub(crate) fn beats(&self, other: &Self) -> bool {
        (self.chance, self.effort, other.moves.len()) > (other.chance, other.effort, self.moves.len())
    }

    /// This line, from one move earlier.
    pub(crate) fn after(mut self, first: Move) -> Self {
        self.moves.insert(0, first);
        self
    }
}

/// A legal move, as the advice rates it.
#[derive(Clone, Debug, PartialEq)]
pub struct Choice {
    /// The best line that is known to start with the move.
    pub line: Line,
    /// The chance after the move for a player who goes on asking, which allows for lines still to be found.
    pub chance: f64,
}

impl From<Line> for Choice {
    fn from(line: Line) -> Self {
        Self { chance: line.chance, line }
    }
}

/// One judgement of a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// Each legal move, best first.
    pub choices: Vec<Choice>,
    /// The [key](crate::Rules::key) of what a player sees there.
    pub(crate) key: Vec<u8>,
    /// The effort that it was asked with: 0 for a single line that was brought from another game.
    pub(crate) effort: f64,
}

/// The advice that a game was given. Copies share it until one of them is given more.
#[derive(Clone, Debug, Default)]
pub(crate) struct Notebook(Option<Arc<HashMap<Vec<u8>, Arc<Advice>>>>);

impl Notebook {
    /// Many times the positions of a game. A full notebook starts again with the newest advice.
    const MOST_POSITIONS: usize = 4096;

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn get(&self, key: &[u8]) -> Option<&Arc<Advice>> {
        self.0.as_ref()?.get(key)
    }

    pub(crate) fn insert(&mut self, advice: Arc<Advice>) {
        self.0.take_if(|pages| pages.len() >= Self::MOST_POSITIONS);
        Arc::make_mut(self.0.get_or_insert_default()).insert(advice.key.clone(), advice);
    }
}
