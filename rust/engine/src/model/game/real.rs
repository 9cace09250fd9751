//! Real games: those that were dealt elsewhere, at a table or in another program.
//!
//! A position always holds a whole stock, and a game always has a generator. In a real game both are placeholders
//! for what nobody knows, so nothing that a user is told may rest on them.

use super::{Entry, Game, Shown};
use crate::model::text::{UNKNOWN_CARDS, with_unknown_stock};
use crate::{Describe, Hidden, ParseError, Rules, Seed, Status};

/// Who decides the cards that have not been seen yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Dealer {
    /// The game's seed.
    Seed,
    /// A real table. The player may have typed the order of its stock.
    Table { stock_is_typed: bool },
}

impl<R: Rules> Game<R> {
    /// A real game at the position in strict `text`. The `seed` only makes the placeholders.
    pub fn setup_real(rules: R, text: &str, seed: u64) -> Result<Self, ParseError> {
        let game = Self::setup(rules, text, seed)?;
        let stock_is_typed = !game.unseen().is_empty() && !text.contains(UNKNOWN_CARDS);
        Ok(Self { dealer: Dealer::Table { stock_is_typed }, ..game })
    }

    /// Whether the game was dealt elsewhere: it began so, or one of its moves has entered cards.
    pub fn is_real(&self) -> bool {
        self.began_real() || !self.entries.is_empty()
    }

    /// Whether the game stays real when all its moves are taken back.
    pub fn began_real(&self) -> bool {
        self.dealer != Dealer::Seed
    }

    /// Whether the player has typed the whole stock, and no card that was entered since contradicts its order.
    pub fn knows_stock(&self) -> bool {
        let came_as_typed = |entry: &Entry| match entry.shown {
            Shown::Card(card) => entry.displaced == Some(card),
            Shown::Table(_) => true,
        };
        self.dealer == Dealer::Table { stock_is_typed: true } && self.entries.iter().all(came_as_typed)
    }
}

impl<R: Describe> Game<R> {
    /// What only the real table can tell, in a real game that is not over.
    pub fn unknown(&self) -> Option<Hidden> {
        let hidden =
            R::hidden(&self.position).filter(|_| self.is_real() && self.status() == Status::Playing)?;
        (hidden != Hidden::Stock || !self.knows_stock()).then_some(hidden)
    }

    /// The position as strict text, with `?` for a stock that is a placeholder.
    pub fn known_text(&self) -> String {
        if self.has_placeholder_stock() { self.visible_text() } else { self.text() }
    }

    /// Bytes that are equal exactly when [`Self::known_text`] is.
    pub fn known_key(&self) -> Vec<u8> {
        if self.has_placeholder_stock() { self.visible_text().into_bytes() } else { self.key() }
    }

    /// The first position as [`Self::known_text`], unless the seed's deal gives it.
    pub fn start(&self) -> Option<String> {
        (!self.dealt).then(|| self.at_start().known_text())
    }

    /// This game as one that began at a real table, where the order of the stock is not known.
    pub fn as_real(&self) -> Self {
        if self.began_real() {
            return self.clone();
        }
        let mut played = self.at_start();
        let lists_stock = !self.dealt && R::hidden(&played.position) == Some(Hidden::Stock);
        let (Seed::Integer(seed), true) = (self.seed, lists_stock) else {
            return Self { dealer: Dealer::Table { stock_is_typed: false }, ..self.clone() };
        };
        // The start will no longer list the stock, so each card that has turned up becomes an entry.
        let mut real =
            Self::setup_real(self.rules, &played.visible_text(), seed).expect("it was written here");
        let mut entered = self.shown().peekable();
        for (index, mv) in self.history().enumerate() {
            let (reveals, unseen_before) = (played.reveals(mv), played.unseen());
            let entry = entered.next_if(|&(at, _)| at == index).map(|(_, shown)| shown.clone());
            played.play_again(mv, entry);
            let unseen_after = played.unseen();
            let turned_up = unseen_before.into_iter().find(|card| reveals && !unseen_after.contains(card));
            real.play_again(mv, turned_up.map(Shown::Card));
        }
        Self { advice_cache: self.advice_cache.clone(), ..real }
    }

    fn has_placeholder_stock(&self) -> bool {
        self.dealer == Dealer::Table { stock_is_typed: false }
            && R::hidden(&self.position) == Some(Hidden::Stock)
    }

    fn visible_text(&self) -> String {
        with_unknown_stock(&self.text(), &self.unseen(), &self.rules.description().deck)
    }

    fn at_start(&self) -> Self {
        let mut game = self.clone();
        while game.undo().is_some() {}
        game
    }
}
