//! Counting the cards of a game in which they leave the table in pairs.

use crate::{Card, Rules};

/// A set of cards, with a bit for each [`Card::tarock_number`].
#[derive(Clone, Copy, Debug)]
pub struct CardMask(u128);

impl CardMask {
    /// Every card of every deck.
    pub const ALL: Self = Self(u128::MAX);

    fn contains(self, card: Card) -> bool {
        self.0 >> card.tarock_number() & 1 == 1
    }
}

impl FromIterator<Card> for CardMask {
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        Self(cards.into_iter().fold(0, |bits, card| bits | 1 << card.tarock_number()))
    }
}

/// The cards outside `present` that play cannot all have removed, because too few of their partners are gone.
///
/// Two partners add up to the value of a King, and a card with that value goes alone. If two Sevens have gone with
/// one Six, both Sevens are named, since either may be the odd one.
pub fn odd_cards<R: Rules>(rules: &R, present: CardMask) -> Vec<Card> {
    const KING_OF_CLUBS: Card = Card::from_french_number(12);
    let Some(sum) = rules.value(KING_OF_CLUBS).map(usize::from) else { return Vec::new() };
    let gone = || {
        let absent = Card::all().filter(|&card| !present.contains(card));
        absent.filter_map(|card| Some((card, usize::from(rules.value(card)?))))
    };
    let mut counts = [0_u8; 14];
    gone().for_each(|(_, value)| counts[value] += 1);
    let is_odd = |value: usize| match sum - value {
        0 => false,
        partner if partner == value => counts[value] % 2 == 1,
        partner => counts[value] > counts[partner],
    };
    if !(1..sum).any(is_odd) {
        return Vec::new();
    }
    gone().filter(|&(_, value)| is_odd(value)).map(|(card, _)| card).collect()
}
