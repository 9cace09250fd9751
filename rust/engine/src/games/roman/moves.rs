//! Roman's move ids.

use super::position::{NO_CARD, value};
use crate::Move;

pub(super) const MOVE_COUNT: usize = 111;
pub(super) const DRAW: Move = Move(110);

/// The cards of each move as they are written, filled up with [`NO_CARD`].
pub(super) const CARDS: [[u8; 2]; 128] = {
    let (mut cards, mut id) = ([[NO_CARD; 2]; 128], 0);
    let mut card = 0;
    while card < NO_CARD {
        if value(card) == 10 {
            cards[id][0] = card;
            id += 1;
        }
        card += 1;
    }
    let mut pair = 0;
    while pair < 52 * 52 {
        let (first, second) = ((pair / 52) as u8, (pair % 52) as u8);
        if value(first) + value(second) == 10 && writing_order(first) < writing_order(second) {
            cards[id] = [first, second];
            id += 1;
        }
        pair += 1;
    }
    assert!(id == DRAW.index());
    cards
};

/// The lower value is written first, and two Fives alphabetically.
const fn writing_order(card: u8) -> u16 {
    (value(card) as u16) << 8 | b"CSHD"[card as usize / 13] as u16
}

/// For each card, the removals that name it first and those that name it last. A removal is legal when
/// it is in a free card's first set and in a free card's last set.
pub(super) static NAMING: [[u128; 2]; 64] = {
    let (mut naming, mut id) = ([[0; 2]; 64], 0);
    while id < DRAW.0 {
        let [first, second] = CARDS[id as usize];
        let last = if second == NO_CARD { first } else { second };
        naming[first as usize][0] |= Move(id).bit();
        naming[last as usize][1] |= Move(id).bit();
        id += 1;
    }
    naming
};

/// The move that removes two cards in either order, or one card named twice.
pub(super) fn removal(one: u8, other: u8) -> Move {
    let (one, other) = (NAMING[usize::from(one)], NAMING[usize::from(other)]);
    Move((one[0] & other[1] | one[1] & other[0]).trailing_zeros() as u8)
}
