//! The one trait that describes a game.

use std::fmt::Debug;

use crate::{
    Card, CardMask, Generator, LegalMoves, MOST_LEGAL_MOVES, MOST_MOVE_IDS, Move, MoveInfo, ParseError,
};

/// A row and a column, both from 0.
pub type Square = (usize, usize);

/// Whether a game goes on, and how it ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// A move is legal.
    Playing,
    /// The goal is reached.
    Won,
    /// No move is legal, and the goal is not reached.
    Lost,
}

/// When the move that brings new cards, a draw or a redeal, is legal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Timing {
    /// Only when no other move is.
    #[default]
    WhenStuck,
    /// Beside the other moves too.
    AnyTime,
}

/// A game with its options.
///
/// A game has at most [`MOST_MOVE_IDS`] move ids, and at most [`MOST_LEGAL_MOVES`] legal moves in a position.
/// One that declares more does not compile, and the conformance suite checks what it declares.
pub trait Rules: Copy + Debug + Send + Sync + 'static {
    /// The cards on the table: all that a search copies. History and the generator live outside it.
    type Position: Copy + Debug + Send + Sync;
    /// What takes a move back. The whole position before the move will always do.
    type Undo: Copy + Debug + Send + Sync;

    /// The game's name in replays and on the command line.
    const NAME: &'static str;
    /// Move ids run from 0 to below this.
    const MOVE_COUNT: usize;
    /// No position has more legal moves than this.
    const MOST_LEGAL: usize;
    /// The score of a won game, and of no other.
    const FULL_SCORE: u8;
    /// Whether PySolFC has this game, so that its game numbers mean something.
    const IN_PYSOL: bool = false;
    /// The move that uses the generator, if there is one.
    const SHUFFLING_MOVE: Option<Move> = None;

    /// The text, kind and cards of a move id below [`Self::MOVE_COUNT`].
    fn describe(mv: Move) -> MoveInfo;

    /// Shuffles a fresh deck and deals it.
    fn deal(&self, generator: &mut impl Generator) -> Self::Position;

    /// The legal moves. There are none exactly when the game is over.
    fn legal_moves(&self, position: &Self::Position) -> LegalMoves;

    /// The rules whose legal moves are the [forward moves](Self::forward_moves) of these, and which are the same
    /// otherwise. Only a game in which play can go round in circles needs its own.
    #[inline(always)]
    fn forward_rules(&self) -> Self {
        *self
    }

    /// The legal moves without those that let play go round in circles. There is one if any move is legal,
    /// and any choice among them ends the game.
    #[inline(always)]
    fn forward_moves(&self, position: &Self::Position) -> LegalMoves {
        self.forward_rules().legal_moves(position)
    }

    /// Why a move of this game is illegal in a position that is not won.
    fn why_illegal(&self, position: &Self::Position, mv: Move) -> String;

    /// Plays a legal move, unchecked.
    fn apply(position: &mut Self::Position, mv: Move, generator: &mut impl Generator) -> Self::Undo;

    /// Takes back the last move, which was not [`Self::SHUFFLING_MOVE`].
    fn revert(position: &mut Self::Position, mv: Move, undo: Self::Undo);

    /// How far the game has come.
    fn score(position: &Self::Position) -> u8;

    /// The position that looks the same to a player, with all that is hidden taken from `generator`.
    /// Nothing hidden may show in the result: this is all that keeps the players from peeking.
    fn resample(position: &Self::Position, generator: &mut impl Generator) -> Self::Position;

    /// Whether a legal move shuffles, or turns up a card that a player could not see.
    #[inline(always)]
    fn reveals(&self, _: &Self::Position, mv: Move) -> bool {
        Some(mv) == Self::SHUFFLING_MOVE
    }

    /// The cards whose place a player does not know, in the order of a fresh deck.
    fn unseen(&self, _: &Self::Position) -> Vec<Card> {
        Vec::new()
    }

    /// Swaps an unseen card with the one that would turn up next, and returns that one. Any other card
    /// changes nothing, and gives the reason why it cannot turn up.
    fn bring_next(&self, _: &mut Self::Position, card: Card) -> Result<Card, String> {
        Err(format!("{card} is not hidden"))
    }

    /// The position in this strict text, if [`Self::SHUFFLING_MOVE`] can lead to it; or else why it cannot.
    fn shuffled_to(&self, _before: &Self::Position, _text: &str) -> Result<Self::Position, String> {
        Err("the table after a shuffle cannot be entered in this game".to_owned())
    }

    /// The same table, where [`Self::SHUFFLING_MOVE`] can no longer be played.
    fn without_shuffles(position: &Self::Position) -> Self::Position {
        *position
    }

    /// The same table without the cards whose place a player cannot tell. Any line there must be legal here too,
    /// whatever the order of those cards.
    fn without_unseen(position: &Self::Position) -> Self::Position {
        *position
    }

    /// A deal, or else the position `from`, resampled.
    #[inline(always)]
    fn start(&self, from: Option<&Self::Position>, generator: &mut impl Generator) -> Self::Position {
        match from {
            Some(position) => Self::resample(position, generator),
            None => self.deal(generator),
        }
    }

    /// The position as strict text.
    fn write(position: &Self::Position) -> String;

    /// Reads strict text. `generator` deals an unknown stock.
    fn parse(&self, text: &str, generator: &mut impl Generator) -> Result<Self::Position, ParseError>;

    /// The rows of the table, with `None` for an empty cell.
    fn rows(position: &Self::Position) -> Vec<Vec<Option<Card>>>;

    /// Bytes that are equal exactly when the positions' texts are.
    fn key(position: &Self::Position) -> Vec<u8> {
        Self::write(position).into_bytes()
    }

    /// Where a card stands in [`Self::rows`].
    fn locate(position: &Self::Position, card: Card) -> Option<Square> {
        let column = |cells: &[Option<Card>]| cells.iter().position(|&cell| cell == Some(card));
        Self::rows(position).iter().enumerate().find_map(|(row, cells)| Some((row, column(cells)?)))
    }

    /// The cell that a legal move fills, if it fills one.
    fn destination(_: &Self::Position, _: Move) -> Option<Square> {
        None
    }

    /// What a card counts, if it is in the deck and the game gives its cards values.
    fn value(&self, _: Card) -> Option<u8> {
        None
    }

    /// The cards that have not been removed, in a game that removes any.
    fn cards_left(_: &Self::Position) -> CardMask {
        CardMask::ALL
    }

    /// Whether the goal is reached.
    #[inline]
    fn is_won(position: &Self::Position) -> bool {
        Self::score(position) == Self::FULL_SCORE
    }
}

/// Stops the build if a game declares more than the engine has room for.
pub(crate) const fn check_limits<R: Rules>() {
    const {
        assert!(R::MOVE_COUNT <= MOST_MOVE_IDS, "the game has too many move ids");
        assert!(R::MOST_LEGAL <= MOST_LEGAL_MOVES, "the game has too many legal moves");
    }
}
