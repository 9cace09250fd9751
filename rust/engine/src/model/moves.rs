//! Moves and sets of moves, for any game.

use std::hint::select_unpredictable;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use super::lookup::Lookup;
use crate::Card;

/// No game has more move ids, so that a set of moves is one `u128`.
pub const MOST_MOVE_IDS: usize = 128;
/// No position has more legal moves, so that a list of them fits on the stack.
pub const MOST_LEGAL_MOVES: usize = 32;

/// A move, as its id. What it means depends on the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub u8);

impl Move {
    /// The id, for indexing.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl From<Move> for usize {
    #[inline(always)]
    fn from(mv: Move) -> Self {
        mv.index()
    }
}

/// An entry for each byte, so that an id needs no mask.
pub(crate) type ByMove<T> = Lookup<Move, T, 256>;

/// A set of one game's moves: a bit for each id.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct MoveSet(u128);

impl MoveSet {
    pub(crate) const EMPTY: Self = Self(0);

    #[inline(always)]
    pub(crate) const fn with(self, mv: Move) -> Self {
        self.with_if(true, mv)
    }

    /// As [`Self::with`] if `condition` holds, without a branch.
    #[inline(always)]
    pub(crate) const fn with_if(self, condition: bool, mv: Move) -> Self {
        Self(self.0 | (condition as u128) << mv.0)
    }

    #[inline(always)]
    pub(crate) const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// The move with the lowest id, of a set that is not empty.
    #[inline(always)]
    pub(crate) const fn first(self) -> Move {
        Move(self.0.trailing_zeros() as u8)
    }
}

impl BitOr for MoveSet {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitOrAssign for MoveSet {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        self.0 |= other.0;
    }
}

impl BitAnd for MoveSet {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for MoveSet {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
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

/// The legal moves of a position. It iterates in the order of the rules: by id, when it is `collect`ed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct LegalMoves {
    all: u128,
    /// Ids that are listed after the others, if they are legal.
    late: u128,
}

impl LegalMoves {
    /// Those of `all` that are in `late` are listed after the others.
    #[inline(always)]
    pub(crate) const fn new(all: MoveSet, late: MoveSet) -> Self {
        Self { all: all.0, late: late.0 }
    }

    /// A bit for each id, lowest first.
    #[inline(always)]
    pub(crate) const fn to_bytes(self) -> [u8; MOST_MOVE_IDS / 8] {
        self.all.to_le_bytes()
    }

    /// Those of these moves that have the highest `value`, in the same order.
    #[inline(always)]
    pub(crate) fn with_highest(self, value: impl Fn(Move) -> i32) -> Self {
        let (mut rest, mut best, mut highest) = (self.all, 0, i32::MIN);
        while rest != 0 {
            let (bit, value) = (rest & rest.wrapping_neg(), value(Move(rest.trailing_zeros() as u8)));
            best = select_unpredictable(value > highest, 0, best)
                | select_unpredictable(value < highest, 0, bit);
            (rest, highest) = (rest ^ bit, highest.max(value));
        }
        Self { all: best, ..self }
    }

    /// Whether no move is legal.
    pub const fn is_empty(&self) -> bool {
        self.all == 0
    }

    /// Whether this move is legal. Any id may be asked for.
    pub const fn allows(&self, mv: Move) -> bool {
        mv.index() < MOST_MOVE_IDS && self.all & 1 << mv.0 != 0
    }
}

impl FromIterator<Move> for LegalMoves {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        Self::new(moves.into_iter().fold(MoveSet::EMPTY, MoveSet::with), MoveSet::EMPTY)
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
