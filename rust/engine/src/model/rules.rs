//! The one trait that describes a game.

use std::fmt::Debug;

use crate::{Card, Generator, LegalMoves, Move, MoveInfo, ParseError};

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

/// A game with its options.
pub trait Rules: Copy + Debug + Send + Sync + 'static {
    /// The cards on the table: all that a search copies. History and the generator live outside it.
    type Position: Copy + Debug + Send + Sync;

    /// The game's name in replays and on the command line.
    const NAME: &'static str;
    /// Move ids run from 0 to below this.
    const MOVE_COUNT: usize;
    /// The score of a won game, and of no other.
    const FULL_SCORE: u8;
    /// How many cells each of [`Self::rows`] has.
    const ROW_WIDTHS: &'static [usize];
    /// Whether PySolFC has this game, so that its game numbers mean something.
    const IN_PYSOL: bool;
    /// The move that uses the generator, if there is one.
    const SHUFFLING_MOVE: Option<Move>;

    /// The text, kind and cards of a move id below [`Self::MOVE_COUNT`].
    fn describe(mv: Move) -> MoveInfo;

    /// Shuffles a fresh deck and deals it.
    fn deal(&self, generator: &mut impl Generator) -> Self::Position;

    /// The legal moves. There are none exactly when the game is over.
    fn legal_moves(&self, position: &Self::Position) -> LegalMoves;

    /// Why a move of this game is illegal in a position that is not won.
    fn objection(&self, position: &Self::Position, mv: Move) -> String;

    /// Plays a legal move, unchecked. Returns what [`Self::revert`] needs to take it back.
    fn apply(position: &mut Self::Position, mv: Move, generator: &mut impl Generator) -> u8;

    /// Takes back the last move, which was not [`Self::SHUFFLING_MOVE`].
    fn revert(position: &mut Self::Position, mv: Move, trace: u8);

    /// How far the game has come.
    fn score(position: &Self::Position) -> u8;

    /// The position that looks the same to a player, with all that is hidden taken from `generator`.
    fn resample(position: &Self::Position, generator: &mut impl Generator) -> Self::Position;

    /// The position as strict text.
    fn write(position: &Self::Position) -> String;

    /// Reads strict text. `generator` deals an unknown stock.
    fn parse(&self, text: &str, generator: &mut impl Generator) -> Result<Self::Position, ParseError>;

    /// Bytes that are equal exactly when the positions' texts are.
    fn key(position: &Self::Position) -> Vec<u8>;

    /// The rows of the table, with `None` for an empty cell.
    fn rows(position: &Self::Position) -> Vec<Vec<Option<Card>>>;

    /// Where a card stands in [`Self::rows`].
    fn locate(position: &Self::Position, card: Card) -> Option<Square>;

    /// The cell that a legal move fills.
    fn destination(position: &Self::Position, mv: Move) -> Option<Square>;

    /// Whether the goal is reached.
    #[inline]
    fn is_won(position: &Self::Position) -> bool {
        Self::score(position) == Self::FULL_SCORE
    }
}
