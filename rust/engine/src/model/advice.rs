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
    /// Whether that chance is a guess, from a trained model or from samples.
    pub is_estimate: bool,
}

impl From<Line> for Choice {
    fn from(line: Line) -> Self {
        Self { chance: line.chance, is_estimate: line.effort != Line::EXACT && line.chance > 0.0, line }
    }
}

/// One judgement of a position.
#[derive(Clone, Debug, PartialEq)]
pub struct Advice {
    /// The legal moves that were rated, best first.
    pub(crate) choices: Vec<Choice>,
    /// The [key](crate::Rules::key) of what a player sees there.
    pub(crate) key: Vec<u8>,
    /// The effort that it was asked with, or 0 if some moves are not rated.
    pub(crate) effort: f64,
}

impl Advice {
    pub(crate) fn empty(key: Vec<u8>) -> Self {
        Self { choices: Vec::new(), key, effort: 0.0 }
    }

    pub(crate) fn of_line(key: Vec<u8>, line: Line) -> Self {
        Self { choices: vec![line.into()], ..Self::empty(key) }
    }

    /// The line for a later search to better. A lost one speaks for the position only if every move is lost.
    pub(crate) fn best_line(&self) -> Option<&Line> {
        let best = &self.choices.first()?.line;
        (!best.is_lost() || self.choices.iter().all(|choice| choice.line.is_lost())).then_some(best)
    }

    /// The lines that are certain to win, best first.
    pub(crate) fn wins(&self) -> impl Iterator<Item = &Line> {
        self.choices.iter().map(|choice| &choice.line).filter(|line| line.is_sure())
    }

    /// Whether the move is certain to win.
    pub(crate) fn wins_with(&self, mv: Move) -> bool {
        self.wins().any(|line| line.moves.first() == Some(&mv))
    }

    /// Rates the first move of `win` by it, after the moves that were certain already.
    pub(crate) fn add_win(&mut self, win: Line) {
        if let Some(&mv) = win.moves.first().filter(|&&mv| !self.wins_with(mv)) {
            self.choices.retain(|choice| choice.line.moves.first() != Some(&mv));
            self.choices.insert(self.wins().count(), win.into());
        }
    }
}

/// The advice that a game was given. Copies share it until one of them is given more.
#[derive(Clone, Debug, Default)]
pub(crate) struct AdviceCache(Option<Arc<HashMap<Vec<u8>, Arc<Advice>>>>);

impl AdviceCache {
    /// Many times the positions of a game. A full cache starts again with the newest advice.
    const MOST_POSITIONS: usize = 4096;

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    pub(crate) fn get(&self, key: &[u8]) -> Option<&Arc<Advice>> {
        self.0.as_ref()?.get(key)
    }

    pub(crate) fn extend(&mut self, advice: Vec<Arc<Advice>>) {
        if !advice.is_empty() {
            self.0.take_if(|cached| cached.len() >= Self::MOST_POSITIONS);
            let keyed = advice.into_iter().map(|advice| (advice.key.clone(), advice));
            Arc::make_mut(self.0.get_or_insert_default()).extend(keyed);
        }
    }
}
