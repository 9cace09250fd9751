//! The parts of an expectimax search that do not depend on the game.
//!
//! Expectimax finds the chance of a win under best play (Russell and Norvig, "Artificial Intelligence: A Modern
//! Approach", on stochastic games). A position is worth as much as its best move, and a move that turns up a card
//! is worth the mean over the cards that could come. Each game walks its own states, in its `search/odds.rs`.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use crate::Failure;

/// The transposition table: the chance of each state that has been searched.
pub(crate) struct Chances<K>(FxHashMap<K, f64>);

impl<K: Eq + Hash> Chances<K> {
    pub(crate) fn new() -> Self {
        Self(FxHashMap::default())
    }

    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: &K) -> Option<f64> {
        self.0.get(key).copied()
    }

    #[inline(always)]
    pub(crate) fn insert(&mut self, key: K, chance: f64) -> Result<(), Failure> {
        self.0.try_reserve(1)?;
        self.0.insert(key, chance);
        Ok(())
    }
}

/// The chance before a card is turned up, from the chances after it.
#[derive(Default)]
pub(crate) struct Mean {
    sum: f64,
    cards: f64,
    can_fail: bool,
}

impl Mean {
    /// Adds an outcome that so many of the unseen `cards` lead to.
    pub(crate) fn add(&mut self, chance: f64, cards: f64) {
        self.sum += chance * cards;
        self.cards += cards;
        self.can_fail |= chance < 1.0;
    }

    /// Rounding never makes it 1.
    pub(crate) fn chance(&self) -> f64 {
        if self.can_fail { (self.sum / self.cards).min(1.0f64.next_down()) } else { 1.0 }
    }
}

/// Drops the last digits, because sums in another order would make one of two equal moves seem better. Only 0 and
/// 1 become 0 and 1.
pub(crate) fn rounded(chance: f64) -> f64 {
    const STEP: f64 = 1.0 / (1u64 << 40) as f64;
    if chance.fract() == 0.0 { chance } else { ((chance / STEP).round() * STEP).clamp(STEP, 1.0 - STEP) }
}
