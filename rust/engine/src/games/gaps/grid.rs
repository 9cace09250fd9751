//! The grid of the gap games, and the codes of their cards.
//!
//! Row `r` starts at cell `16 * r` with a *marker*, and its real cells follow. A card's code is
//! `16 * suit + rank`, with the Ace as rank 0. The Aces are never on the table, so their codes serve as
//! the markers. What a gap takes then follows from the code on its left alone, and a card's successor is
//! its code plus one.

use std::hint::select_unpredictable;
use std::marker::PhantomData;
use std::ops::Range;

use super::shape::{SUIT_ROWS, Shape, width};
use crate::model::bits::set_operators;
use crate::model::lookup::Lookup;
use crate::{Card, Square};

/// How far apart the rows start, and the suits.
pub(super) const STRIDE: u8 = 16;
/// Where the trumps and their row start. They run on past one stride.
pub(super) const TRUMPS: u8 = SUIT_ROWS as u8 * STRIDE;

/// [`Cell::class`] and [`Code::class`] for each byte, in a game with trumps. A look-up is quicker than working it out.
static TAROCK_CLASSES: [u8; 256] = {
    let mut classes = [0; _];
    let mut byte = 0;
    while byte < u8::MAX {
        classes[byte as usize] = if byte < TRUMPS { byte % STRIDE } else { byte - (TRUMPS - STRIDE) };
        byte += 1;
    }
    classes
};

/// An entry for each cell.
pub(super) type ByCell<T> = Lookup<Cell, T, 128>;
/// An entry for each code.
pub(super) type ByCode<T> = Lookup<Code, T, 128>;

/// What cells and codes share: both are a byte that is split into a row or suit, and a place in that.
macro_rules! grid_byte {
    ($name:ident) => {
        impl $name {
            #[inline(always)]
            pub(super) const fn from_byte(byte: u8) -> Self {
                Self(byte)
            }

            #[inline(always)]
            pub(super) const fn byte(self) -> u8 {
                self.0
            }

            #[inline(always)]
            pub(super) const fn index(self) -> usize {
                self.0 as usize
            }

            /// So many places further in the row or the suit.
            #[inline(always)]
            pub(super) const fn plus(self, places: u8) -> Self {
                Self(self.0 + places)
            }

            /// The column of a cell, from 1; or the rank of a card, with the Two as 1.
            #[inline(always)]
            pub(super) const fn offset(self) -> u8 {
                self.0 - self.start()
            }

            /// The column or rank for the evaluation: the same for the four suits, and 16 more among the trumps.
            #[inline(always)]
            pub(super) fn class<S: Shape>(self) -> usize {
                usize::from(if S::HAS_TRUMPS { TAROCK_CLASSES[self.index()] } else { self.0 % STRIDE })
            }

            /// The byte of the row's marker or the suit's Ace.
            #[inline(always)]
            const fn start(self) -> u8 {
                let start = self.0 & !(STRIDE - 1);
                if start < TRUMPS { start } else { TRUMPS }
            }

            /// Whether it comes right after a marker or an Ace, outside the trumps.
            #[inline(always)]
            const fn follows_suit_start(self) -> bool {
                self.0 & !(TRUMPS - STRIDE) == 1
            }
        }

        impl From<$name> for usize {
            #[inline(always)]
            fn from(value: $name) -> Self {
                value.index()
            }
        }
    };
}

/// A cell of the grid.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Cell(u8);

grid_byte!(Cell);

impl Cell {
    #[inline(always)]
    pub(super) const fn marker(row: usize) -> Self {
        Self(row as u8 * STRIDE)
    }

    #[inline(always)]
    pub(super) const fn first(row: usize) -> Self {
        Self::marker(row).right()
    }

    /// The cell after a sequence of this length.
    #[inline(always)]
    pub(super) const fn after_sequence(row: usize, length: u8) -> Self {
        Self::first(row).plus(length)
    }

    /// The real cells, row by row.
    #[inline(always)]
    pub(super) const fn all<S: Shape>() -> &'static [Self] {
        let cells = &const {
            // A row's cells are numbered like the cards of its suit, but one further on, behind the marker.
            let mut cells = [Self(0); Card::COUNT];
            let mut at = 0;
            while at < S::DECK_SIZE {
                cells[at] = Self(Code::deck::<S>()[at].0 + 1);
                at += 1;
            }
            cells
        };
        cells.split_at(S::DECK_SIZE).0
    }

    /// The indices of a row's real cells.
    #[inline(always)]
    pub(super) const fn range<S: Shape>(row: usize) -> Range<usize> {
        Self::first(row).index()..Self::first(row).plus(width::<S>(row)).index()
    }

    /// It wraps, because branch-free code also asks for the cells of steps that it then drops.
    #[inline(always)]
    pub(super) const fn left(self) -> Self {
        Self(self.0.wrapping_sub(1))
    }

    #[inline(always)]
    pub(super) const fn right(self) -> Self {
        self.plus(1)
    }

    #[inline(always)]
    pub(super) const fn row(self) -> usize {
        (self.start() / STRIDE) as usize
    }

    pub(super) const fn square(self) -> Square {
        (self.row(), self.offset() as usize - 1)
    }

    /// Whether this is the first cell of one of rows 1 to 4.
    #[inline(always)]
    pub(super) const fn starts_suit_row(self) -> bool {
        self.follows_suit_start()
    }
}

/// What a cell holds: a card, a row's marker, [`Self::GAP`] or [`Self::WALL`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Code(u8);

grid_byte!(Code);

impl Code {
    /// An empty cell.
    pub(super) const GAP: Self = Self(15);
    /// The unused cells after a row.
    pub(super) const WALL: Self = Self(14);

    /// A suit's Ace, which is also the marker of the row with that number.
    #[inline(always)]
    pub(super) const fn ace(suit: usize) -> Self {
        Self((suit as u8).wrapping_mul(STRIDE))
    }

    #[inline(always)]
    pub(super) const fn two(suit: usize) -> Self {
        Self::ace(suit).successor()
    }

    #[inline(always)]
    pub(super) const fn three(suit: usize) -> Self {
        Self::two(suit).successor()
    }

    /// A suit's King, or the Fool.
    #[inline(always)]
    pub(super) const fn highest<S: Shape>(suit: usize) -> Self {
        Self::ace(suit).plus(width::<S>(suit) - 1)
    }

    /// The fresh deck.
    #[inline(always)]
    pub(super) const fn deck<S: Shape>() -> &'static [Self] {
        let deck = &const {
            let mut deck = [Self::GAP; Card::COUNT];
            let mut at = 0;
            let mut code = Self(0);
            while at < S::DECK_SIZE {
                if code.offset() < width::<S>(code.suit()) {
                    deck[at] = code;
                    at += 1;
                }
                code = code.successor();
            }
            deck
        };
        deck.split_at(S::DECK_SIZE).0
    }

    pub(super) fn of<S: Shape>(card: Card) -> Option<Self> {
        let number = if S::HAS_TRUMPS { card.tarock_number() } else { card.french_number()? };
        Some(Self::deck::<S>()[usize::from(number)])
    }

    pub(super) const fn card<S: Shape>(self) -> Card {
        let number = self.number::<S>();
        if S::HAS_TRUMPS { Card::from_tarock_number(number) } else { Card::from_french_number(number) }
    }

    /// The card's place in the fresh deck.
    #[inline(always)]
    pub(super) const fn number<S: Shape>(self) -> u8 {
        // Each earlier suit leaves two of its sixteen codes unused, and a French suit one more. This divides and does
        // not multiply, because vectors cannot multiply bytes.
        let unused_by_any_suit = self.start() / (STRIDE / 2);
        let unused_knights = if S::HAS_TRUMPS { 0 } else { self.start() / STRIDE };
        self.0 - unused_by_any_suit - unused_knights
    }

    #[inline(always)]
    pub(super) const fn suit(self) -> usize {
        (self.start() / STRIDE) as usize
    }

    #[inline(always)]
    pub(super) const fn successor(self) -> Self {
        self.plus(1)
    }

    #[inline(always)]
    pub(super) const fn predecessor(self) -> Self {
        Self(self.0 - 1)
    }

    #[inline(always)]
    pub(super) const fn is_trump(self) -> bool {
        self.0 >= TRUMPS
    }

    /// The same as [`Self::offset`] and quicker, but wrong for a trump.
    #[inline(always)]
    pub(super) const fn suit_rank(self) -> u8 {
        self.0 % STRIDE
    }

    /// Whether this is the Two of a suit, not of the trumps.
    #[inline(always)]
    pub(super) const fn is_suit_two(self) -> bool {
        self.follows_suit_start()
    }

    /// Whether this is a card that can be on the table.
    #[inline(always)]
    pub(super) const fn is_card<S: Shape>(self) -> bool {
        self.index() < S::GRID_SIZE && self.offset() != 0 && self.offset() < width::<S>(self.suit())
    }

    /// Whether a gap with this code on its left takes a card.
    #[inline(always)]
    pub(super) fn has_successor<S: Shape>(self) -> bool {
        let table = &const {
            let mut table = [false; 256];
            let mut code = Self(0);
            while code.0 < u8::MAX {
                table[code.index()] = code.successor().is_card::<S>();
                code = code.successor();
            }
            table
        };
        table[self.index()]
    }
}

/// A set of codes, with a bit for each. In a game without trumps the compiler drops the second word.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct CardSet<S> {
    pub(super) suits: u64,
    pub(super) trumps: u64,
    shape: PhantomData<S>,
}

impl<S: Shape> CardSet<S> {
    pub(super) const EMPTY: Self = Self::new(0, 0);
    /// The Twos of the four suits.
    pub(super) const TWOS: Self = Self::new(0x0002_0002_0002_0002, 0);
    /// Every card that can be on the table.
    pub(super) const ALL: Self = {
        let ranks_of_a_suit = (1 << (width::<S>(0) - 1)) - 1;
        let trumps_but_the_first = (1 << width::<S>(SUIT_ROWS)) - 2;
        Self::new(Self::TWOS.suits * ranks_of_a_suit, trumps_but_the_first)
    };

    #[inline(always)]
    pub(super) const fn new(suits: u64, trumps: u64) -> Self {
        Self { suits, trumps: if S::HAS_TRUMPS { trumps } else { 0 }, shape: PhantomData }
    }

    #[inline(always)]
    pub(super) const fn of(code: Code) -> Self {
        let is_trump = S::HAS_TRUMPS && code.is_trump();
        Self::new((!is_trump as u64) << (code.0 % TRUMPS), (is_trump as u64) << (code.0 % TRUMPS))
    }

    #[inline(always)]
    pub(super) const fn is_empty(self) -> bool {
        let trumps = if S::HAS_TRUMPS { self.trumps } else { 0 };
        self.suits | trumps == 0
    }

    /// Whether it has no code of this suit. The trumps are the fifth.
    #[inline(always)]
    pub(super) const fn lacks_suit(self, suit: usize) -> bool {
        if suit == SUIT_ROWS { self.trumps == 0 } else { (self.suits >> Code::ace(suit).0) as u16 == 0 }
    }

    /// This set or the empty one, without a branch.
    #[inline(always)]
    pub(super) fn when(self, holds: bool) -> Self {
        select_unpredictable(holds, self, Self::EMPTY)
    }

    /// The code before and the code after each, whether or not they are cards.
    #[inline(always)]
    pub(super) const fn neighbours(self) -> Self {
        Self::new(self.suits << 1 | self.suits >> 1, self.trumps << 1 | self.trumps >> 1)
    }

    /// The code after each, whether or not that is a card.
    #[inline(always)]
    pub(super) const fn successors(self) -> Self {
        Self::new(self.suits << 1, self.trumps << 1)
    }

    #[inline(always)]
    fn combine(self, other: Self, word: impl Fn(u64, u64) -> u64) -> Self {
        Self::new(word(self.suits, other.suits), word(self.trumps, other.trumps))
    }
}

set_operators!(CardSet<S: Shape>);

impl<S: Shape> FromIterator<Code> for CardSet<S> {
    #[inline(always)]
    fn from_iter<I: IntoIterator<Item = Code>>(codes: I) -> Self {
        codes.into_iter().fold(Self::EMPTY, |set, code| set | Self::of(code))
    }
}
