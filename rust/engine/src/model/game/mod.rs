//! A game in progress: a position with its generator and history, where every move is checked.

mod real;

use std::sync::Arc;

use self::real::Dealer;
use super::advice::AdviceCache;
use super::perft::perft;
use super::rules::check_limits;
use super::text::write_rows;
use crate::{
    Advice, AnyGenerator, Card, Failure, IllegalMove, LegalMoves, Move, NotInPysol, ParseError, Rules, Seed,
    Square, Status, Stop, VectorPath,
};

/// What a move really turned up, in a game that was dealt elsewhere.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Shown {
    /// A card of the stock.
    Card(Card),
    /// The rows after a shuffle, as strict text.
    Table(String),
}

#[derive(Clone, Debug)]
struct Entry {
    /// The move's place in the history.
    index: usize,
    shown: Shown,
    /// The card that would have come.
    displaced: Option<Card>,
}

/// A game that can be played and taken back.
#[derive(Clone, Debug)]
pub struct Game<R: Rules> {
    rules: R,
    seed: Seed,
    /// Whether it started from the seed's deal, and not from a given position.
    dealt: bool,
    dealer: Dealer,
    position: R::Position,
    generator: AnyGenerator,
    /// Found once for each position, for listing, checking and the status alike.
    legal: LegalMoves,
    /// Each move, with what takes it back.
    history: Vec<(Move, R::Undo)>,
    before_shuffles: Vec<(R::Position, AnyGenerator)>,
    entries: Vec<Entry>,
    pub(crate) advice_cache: AdviceCache,
}

impl<R: Rules> Game<R> {
    /// The deal of `seed`.
    #[inline]
    pub fn deal(rules: R, seed: Seed) -> Result<Self, NotInPysol> {
        let mut generator = check_seed::<R>(seed)?.generator();
        let position = rules.deal(&mut generator);
        Ok(Self::new(rules, seed, true, position, generator))
    }

    /// A game at the position in strict `text`, with a fresh generator.
    pub fn setup(rules: R, text: &str, seed: u64) -> Result<Self, ParseError> {
        let mut generator = Seed::Integer(seed).generator();
        let position = rules.parse(text, &mut generator)?;
        Ok(Self::new(rules, Seed::Integer(seed), false, position, generator))
    }

    /// A game at the same visible position, whose hidden future comes from `seed` alone.
    pub fn resample(&self, seed: u64) -> Self {
        let mut generator = Seed::Integer(seed).generator();
        let position = R::resample(&self.position, &mut generator);
        Self::new(self.rules, Seed::Integer(seed), false, position, generator)
    }

    /// A game that starts at this table and has no shuffle left.
    pub fn without_shuffles(&self) -> Self {
        Self::new(self.rules, self.seed, false, R::without_shuffles(&self.position), self.generator.clone())
    }

    /// A game that starts at this table and has no card that a player cannot see.
    pub(crate) fn without_hidden_cards(&self) -> Self {
        let position = R::without_shuffles(&R::without_unseen(&self.position));
        Self::new(self.rules, self.seed, false, position, self.generator.clone())
    }

    #[inline]
    fn new(rules: R, seed: Seed, dealt: bool, position: R::Position, generator: AnyGenerator) -> Self {
        check_limits::<R>();
        let legal = rules.legal_moves(&position);
        let (history, before_shuffles, advice_cache) =
            (Vec::with_capacity(64), Vec::new(), AdviceCache::default());
        Self {
            rules,
            seed,
            dealt,
            dealer: Dealer::Seed,
            position,
            generator,
            legal,
            history,
            before_shuffles,
            entries: Vec::new(),
            advice_cache,
        }
    }

    /// The game's rules.
    pub fn rules(&self) -> R {
        self.rules
    }

    /// What the generator started from.
    pub fn seed(&self) -> Seed {
        self.seed
    }

    /// The present position.
    pub fn position(&self) -> &R::Position {
        &self.position
    }

    /// The generator, as the next shuffle will find it.
    pub fn generator(&self) -> &AnyGenerator {
        &self.generator
    }

    /// The legal moves.
    pub fn legal_moves(&self) -> LegalMoves {
        self.legal
    }

    /// The moves played so far.
    pub fn history(&self) -> impl ExactSizeIterator<Item = Move> + DoubleEndedIterator {
        self.history.iter().map(|&(mv, _)| mv)
    }

    /// Playing, won or lost.
    pub fn status(&self) -> Status {
        if !self.legal.is_empty() {
            Status::Playing
        } else if R::is_won(&self.position) {
            Status::Won
        } else {
            Status::Lost
        }
    }

    /// See [`Rules::score`].
    pub fn score(&self) -> u8 {
        R::score(&self.position)
    }

    /// The position as strict text.
    pub fn text(&self) -> String {
        R::write(&self.position)
    }

    /// See [`Rules::key`].
    pub fn key(&self) -> Vec<u8> {
        R::key(&self.position)
    }

    /// See [`Rules::rows`].
    pub fn rows(&self) -> Vec<Vec<Option<Card>>> {
        R::rows(&self.position)
    }

    /// See [`Rules::locate`].
    pub fn locate(&self, card: Card) -> Option<Square> {
        R::locate(&self.position, card)
    }

    /// The cell that `mv` would fill, if it is legal and fills one.
    pub fn destination(&self, mv: Move) -> Option<Square> {
        self.legal.allows(mv).then(|| R::destination(&self.position, mv)).flatten()
    }

    /// Plays a move. An illegal one changes nothing.
    #[inline(always)]
    pub fn play(&mut self, mv: Move) -> Result<(), IllegalMove> {
        if !self.legal.allows(mv) {
            return Err(illegal_move(&self.rules, &self.position, mv.0.into()));
        }
        if Some(mv) == R::SHUFFLING_MOVE {
            self.remember_before_shuffle();
        }
        VectorPath::chosen().run(
            #[inline(always)]
            || {
                let undo = R::apply(&mut self.position, mv, &mut self.generator);
                self.legal = self.rules.legal_moves(&self.position);
                self.history.push((mv, undo));
            },
        );
        Ok(())
    }

    /// Plays a move that reveals something, with what it really showed. A refusal changes nothing.
    pub fn play_shown(&mut self, mv: Move, shown: Shown) -> Result<(), IllegalMove> {
        if !self.legal.allows(mv) {
            return Err(illegal_move(&self.rules, &self.position, mv.0.into()));
        }
        let refusal = |reason| IllegalMove { text: R::describe(mv).text, reason };
        let index = self.history.len();
        let entry = match (shown, Some(mv) == R::SHUFFLING_MOVE) {
            (Shown::Card(card), false) if self.reveals(mv) => {
                let displaced = self.rules.bring_next(&mut self.position, card).map_err(refusal)?;
                self.play(mv)?;
                Entry { index, shown: Shown::Card(card), displaced: Some(displaced) }
            }
            (Shown::Table(text), true) => {
                let after = self.rules.shuffled_to(&self.position, &text).map_err(refusal)?;
                // The generator still turns, so later redeals do not depend on whether this one was entered.
                self.play(mv)?;
                (self.position, self.legal) = (after, self.rules.legal_moves(&after));
                Entry { index, shown: Shown::Table(write_rows(&self.rows())), displaced: None }
            }
            _ => return Err(refusal("it turns up nothing like that".to_owned())),
        };
        self.entries.push(entry);
        Ok(())
    }

    /// Plays a move that was legal when it was first played, with what was entered for it then.
    pub(crate) fn play_again(&mut self, mv: Move, shown: Option<Shown>) {
        let played = match shown {
            Some(shown) => self.play_shown(mv, shown),
            None => self.play(mv),
        };
        played.expect("it was played before");
    }

    /// Whether `mv` is legal and [reveals](Rules::reveals) something.
    pub fn reveals(&self, mv: Move) -> bool {
        self.legal.allows(mv) && self.rules.reveals(&self.position, mv)
    }

    /// See [`Rules::unseen`].
    pub fn unseen(&self) -> Vec<Card> {
        self.rules.unseen(&self.position)
    }

    /// What was entered, with each move's place in the history.
    pub fn shown(&self) -> impl Iterator<Item = (usize, &Shown)> {
        self.entries.iter().map(|entry| (entry.index, &entry.shown))
    }

    /// This game as if the stock had always been in the order in which its cards were entered.
    pub(crate) fn with_hindsight(&self) -> Self {
        let mut game = self.clone();
        game.entries.retain(|entry| entry.displaced.is_none());
        game
    }

    #[cold]
    fn remember_before_shuffle(&mut self) {
        self.before_shuffles.push((self.position, self.generator.clone()));
    }

    /// Takes back the last move and returns it. The generator goes back too.
    pub fn undo(&mut self) -> Option<Move> {
        let (mv, undo) = self.history.pop()?;
        if Some(mv) == R::SHUFFLING_MOVE {
            (self.position, self.generator) = self.before_shuffles.pop().expect("`play` saved every shuffle");
        } else {
            R::revert(&mut self.position, mv, undo);
        }
        let entry = self.entries.pop_if(|entry| entry.index == self.history.len());
        if let Some(displaced) = entry.and_then(|entry| entry.displaced) {
            self.rules.bring_next(&mut self.position, displaced).expect("it is unseen again");
        }
        self.legal = self.rules.legal_moves(&self.position);
        Some(mv)
    }

    /// Keeps advice that was given for positions of this game, for all later advice to build on.
    pub fn remember(&mut self, advice: Vec<Arc<Advice>>) {
        self.advice_cache.extend(advice);
    }

    /// The cells that held a card of the last move before it was played. A shuffle names no card.
    pub fn last_move_cells(&self) -> Vec<Square> {
        match self.history.last() {
            Some(&(mv, undo)) if Some(mv) != R::SHUFFLING_MOVE => {
                let mut before = self.position;
                R::revert(&mut before, mv, undo);
                R::describe(mv).cards.into_iter().filter_map(|card| R::locate(&before, card)).collect()
            }
            _ => Vec::new(),
        }
    }

    /// The number of move sequences of exactly `depth` moves.
    pub fn perft(&self, depth: usize, stop: Stop) -> Result<u64, Failure> {
        perft(self.rules, &self.position, &self.generator, depth, stop)
    }
}

/// Refuses a seed that means nothing for this game.
#[inline]
pub fn check_seed<R: Rules>(seed: Seed) -> Result<Seed, NotInPysol> {
    if R::IN_PYSOL || matches!(seed, Seed::Integer(_)) { Ok(seed) } else { Err(NotInPysol(R::NAME)) }
}

/// Why the move with this id cannot be played.
#[cold]
pub(crate) fn illegal_move<R: Rules>(rules: &R, position: &R::Position, id: i64) -> IllegalMove {
    if !(0..R::MOVE_COUNT as i64).contains(&id) {
        let reason = format!("the move ids of {} are 0 to {}", R::NAME, R::MOVE_COUNT - 1);
        return IllegalMove { text: format!("move {id}"), reason };
    }
    let mv = Move(id as u8);
    let reason = if R::is_won(position) {
        "the game is over, and won".to_owned()
    } else if rules.legal_moves(position).allows(mv) {
        "it is legal, but no forward move".to_owned()
    } else if rules.legal_moves(position).is_empty() {
        format!("the game is over, and {}", rules.why_illegal(position, mv))
    } else {
        rules.why_illegal(position, mv)
    };
    IllegalMove { text: R::describe(mv).text, reason }
}
