//! Roman's move ids.

use super::cards::FrenchCard;
use crate::Move;
use crate::model::lookup::Lookup;
use crate::model::moves::{ByMove, MoveSet};

pub(super) const MOVE_COUNT: usize = 111;
pub(super) const DRAW: Move = Move(110);

/// The cards of each move as they are written, filled up with [`FrenchCard::NONE`].
pub(super) const CARDS: ByMove<[FrenchCard; 2]> = {
    const COUNT: usize = FrenchCard::COUNT;
    let (mut cards, mut id) = ([[FrenchCard::NONE; 2]; _], 0);
    let mut number = 0;
    while number < COUNT {
        if FrenchCard::new(number).points() == 10 {
            cards[id][0] = FrenchCard::new(number);
            id += 1;
        }
        number += 1;
    }
    let mut pair = 0;
    while pair < COUNT * COUNT {
        let (first, second) = (FrenchCard::new(pair / COUNT), FrenchCard::new(pair % COUNT));
        if first.points() + second.points() == 10 && writing_order(first) < writing_order(second) {
            cards[id] = [first, second];
            id += 1;
        }
        pair += 1;
    }
    assert!(id == DRAW.index());
    ByMove::new(cards)
};

/// The lower value is written first, and two Fives alphabetically.
const fn writing_order(card: FrenchCard) -> u16 {
    (card.points() as u16) << 8 | b"CSHD"[card.number() as usize / 13] as u16
}

/// The removals that name a card first, and those that name it last. A Ten's own is in both.
#[derive(Clone, Copy)]
pub(super) struct Removals {
    pub(super) first: MoveSet,
    pub(super) last: MoveSet,
}

/// A removal is legal when it is among a free card's `first` and among a free card's `last`. There is an
/// entry for each byte, so that a card needs no mask.
pub(super) static REMOVALS: Lookup<FrenchCard, Removals, 256> = {
    let (mut removals, mut id) = ([Removals { first: MoveSet::EMPTY, last: MoveSet::EMPTY }; _], 0);
    while id < DRAW.0 {
        let [first, second] = CARDS.0[id as usize];
        let last = if second.is_none() { first } else { second };
        let (first, last) = (first.number() as usize, last.number() as usize);
        let entries: &mut [Removals] = &mut removals;
        entries[first].first = entries[first].first.with(Move(id));
        entries[last].last = entries[last].last.with(Move(id));
        id += 1;
    }
    Lookup::new(removals)
};

/// The move that removes two cards, in either order.
pub(super) fn removal(one: FrenchCard, other: FrenchCard) -> Move {
    let (one, other) = (REMOVALS[one], REMOVALS[other]);
    ((one.first & other.last) | (one.last & other.first)).first()
}
