//! Moves and sets of moves, for any game.

use crate::Card;

/// A move, as its id. What it means depends on the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub u8);

impl Move {
    /// The id, for indexing.
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    pub(crate) const fn bit(self) -> u128 {
        1 << self.0
    }
}

/// What a move does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum MoveKind {
    /// Takes one or two cards off the table.
    Remove,
    /// Turns the next card of the stock.
    Draw,
    /// Puts a card into a gap.
    Move,
    /// Shuffles and deals the cards outside the sequences.
    Redeal,
}

/// A move as people see it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MoveInfo {
    /// How it is written.
    pub text: String,
    /// What it does.
    pub kind: MoveKind,
    /// The cards that the text names.
    pub cards: Vec<Card>,
}

/// The legal moves of a position: a bit for each id. It iterates in the order of the rules.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LegalMoves {
    pub(crate) all: u128,
    /// Ids that are listed after the others, if they are legal.
    pub(crate) late: u128,
}

impl LegalMoves {
    /// Whether no move is legal.
    pub const fn is_empty(&self) -> bool {
        self.all == 0
    }

    /// Whether this move is legal. Any id may be asked for.
    pub const fn allows(&self, mv: Move) -> bool {
        mv.0 < 128 && self.all & mv.bit() != 0
    }
}

impl Iterator for LegalMoves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        if self.all == 0 {
            return None;
        }
        let early = self.all & !self.late;
        let next = if early == 0 { self.all } else { early };
        self.all ^= next & next.wrapping_neg();
        Some(Move(next.trailing_zeros() as u8))
    }

    /// Quicker than [`Self::next`] in a loop, which must ask each time whether the late ids have come.
    #[inline(always)]
    fn fold<B, F: FnMut(B, Move) -> B>(self, mut folded: B, mut combine: F) -> B {
        for mut ids in [self.all & !self.late, self.all & self.late] {
            while ids != 0 {
                folded = combine(folded, Move(ids.trailing_zeros() as u8));
                ids &= ids - 1;
            }
        }
        folded
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let count = self.all.count_ones() as usize;
        (count, Some(count))
    }
}

impl ExactSizeIterator for LegalMoves {}
