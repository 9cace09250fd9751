//! Cards and their names.

use std::fmt;

const SUITS: [&str; 5] = ["C", "S", "H", "D", "T"];
const SUIT_RANKS: [&str; 14] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "N", "Q", "K"];
const TRUMP_RANKS: [&str; 22] = [
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "15", "16", "17", "18", "19",
    "20", "21", "FOOL",
];
const KNIGHT: u8 = 11;
const FIRST_TRUMP: u8 = 56;

/// A card of any deck, held as its place in the fresh tarock deck, which contains the other two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Card(u8);

impl Card {
    /// How many different cards there are.
    pub const COUNT: usize = 78;

    /// Every card, in the order of a fresh tarock deck.
    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT as u8).map(Self)
    }

    /// The card with exactly this text.
    pub fn parse(text: &str) -> Option<Self> {
        let position =
            |names: &[&str], name| names.iter().position(|&known| known == name).map(|at| at as u8);
        if text == "FOOL" {
            return Some(Self(Self::COUNT as u8 - 1));
        }
        if let Some(rank) = text.strip_prefix('T') {
            return position(&TRUMP_RANKS[..21], rank).map(|rank| Self(FIRST_TRUMP + rank));
        }
        let (rank, suit) = text.split_at_checked(text.len().checked_sub(1)?)?;
        Some(Self(position(&SUITS[..4], suit)? * 14 + position(&SUIT_RANKS, rank)?))
    }

    /// The card's place in the fresh tarock deck.
    pub const fn tarock_number(self) -> u8 {
        self.0
    }

    /// `number` is below [`Self::COUNT`].
    pub(crate) const fn from_tarock_number(number: u8) -> Self {
        Self(number)
    }

    /// The card's place in the fresh French deck, which has no Knights and no trumps.
    pub const fn french_number(self) -> Option<u8> {
        let (suit, rank) = (self.0 / 14, self.0 % 14);
        if self.0 >= FIRST_TRUMP || rank == KNIGHT {
            return None;
        }
        Some(suit * 13 + rank - (rank > KNIGHT) as u8)
    }

    /// `number` is below 52.
    pub(crate) const fn from_french_number(number: u8) -> Self {
        let (suit, rank) = (number / 13, number % 13);
        Self(suit * 14 + rank + (rank >= KNIGHT) as u8)
    }

    /// The rank as text: `"10"`, `"N"`, `"21"`, `"FOOL"`.
    pub fn rank(self) -> &'static str {
        match self.0.checked_sub(FIRST_TRUMP) {
            Some(trump) => TRUMP_RANKS[usize::from(trump)],
            None => SUIT_RANKS[usize::from(self.0 % 14)],
        }
    }

    /// The suit's letter, `"T"` for a trump.
    pub fn suit(self) -> &'static str {
        SUITS[usize::from(self.0 / 14).min(4)]
    }

    /// The two parts of the card's text.
    pub(crate) fn spelling(self) -> [&'static str; 2] {
        match (self.rank(), self.suit()) {
            ("FOOL", _) => ["FOOL", ""],
            (rank, "T") => ["T", rank],
            (rank, suit) => [rank, suit],
        }
    }
}

impl fmt::Display for Card {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.spelling().into_iter().try_for_each(|part| out.write_str(part))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_card_reads_back_from_its_text() {
        for card in Card::all() {
            assert_eq!(Card::parse(&card.to_string()), Some(card));
        }
    }

    #[test]
    fn other_texts_are_no_cards() {
        for text in ["", "T", "C", "1C", "11H", "T0", "T22", "TFOOL", "7T", "7h", "7♥", "♥", "T01"] {
            assert_eq!(Card::parse(text), None, "{text}");
        }
    }

    #[test]
    fn the_french_deck_is_the_tarock_deck_without_knights_and_trumps() {
        let french: Vec<_> = Card::all().filter(|card| card.rank() != "N" && card.suit() != "T").collect();
        assert_eq!(french, (0..52).map(Card::from_french_number).collect::<Vec<_>>());
        assert!(Card::all().filter_map(Card::french_number).eq(0..52));
    }
}
