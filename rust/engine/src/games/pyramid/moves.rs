//! Pyramid's cards and move ids. A card is its place in the fresh French deck.

use std::ops::BitOr;

use crate::Move;
use crate::model::moves::{ByMove, MoveSet};

/// In place of a card. Unlike `None`, it can index a table.
pub(super) const NO_CARD: u8 = 52;
pub(super) const KING: u8 = 13;

pub(super) const DRAW: Move = Move(100);
pub(super) const REDEAL: Move = Move(101);

#[inline(always)]
pub(super) const fn value(card: u8) -> u8 {
    card % 13 + 1
}

/// The cards of each move as they are written, filled up with [`NO_CARD`].
pub(super) const CARDS: ByMove<[u8; 2]> = {
    let (mut cards, mut id) = ([[NO_CARD; 2]; _], 0);
    while id < 4 {
        cards[id][0] = 13 * id as u8 + 12;
        id += 1;
    }
    let mut pair = 0;
    while pair < 52 * 52 {
        let (first, second) = ((pair / 52) as u8, (pair % 52) as u8);
        if value(first) + value(second) == KING && value(first) < value(second) {
            cards[id] = [first, second];
            id += 1;
        }
        pair += 1;
    }
    assert!(id == DRAW.index());
    ByMove::new(cards)
};

/// The removals that name one of some cards first, and those that name one last. A King's is in both.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Removals {
    first: MoveSet,
    last: MoveSet,
}

impl Removals {
    #[inline(always)]
    pub(super) fn of(card: u8) -> Self {
        static TABLE: [Removals; 64] = {
            let (mut table, mut id) = ([Removals { first: MoveSet::EMPTY, last: MoveSet::EMPTY }; 64], 0);
            while id < DRAW.0 {
                let [first, second] = CARDS.0[id as usize];
                let (first, last) = (first as usize, if second == NO_CARD { first } else { second } as usize);
                table[first].first = table[first].first.with(Move(id));
                table[last].last = table[last].last.with(Move(id));
                id += 1;
            }
            table
        };
        TABLE[usize::from(card) % 64]
    }

    /// Those that need no other card.
    #[inline(always)]
    pub(super) fn complete(self) -> MoveSet {
        self.first & self.last
    }
}

impl BitOr for Removals {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self { first: self.first | other.first, last: self.last | other.last }
    }
}
