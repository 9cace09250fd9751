//! The spellings of a card.

use super::{plain, trimmed};
use crate::text::quoted;
use crate::{Card, Unreadable};

pub(super) const SYMBOLS: [(char, char); 9] = [
    ('♣', 'C'),
    ('♧', 'C'),
    ('♠', 'S'),
    ('♤', 'S'),
    ('♥', 'H'),
    ('♡', 'H'),
    ('❤', 'H'),
    ('♦', 'D'),
    ('♢', 'D'),
];
const SUITS: [char; 4] = ['C', 'S', 'H', 'D'];
/// Only a whole position shows whether its letters are Italian. Alone, a card with this suit is none.
const BASTONI: char = 'B';
const FOOL_NAMES: [&str; 11] =
    ["FOOL", "F", "SKIZ", "SKIS", "ŠKIS", "SKÜS", "SKUS", "SKUES", "SKYS", "EXCUSE", "MATTO"];
const COMMON_RANKS: [&str; 21] = [
    "1", "2", "3", "4", "5", "6", "7", "8", "9", "10", "11", "12", "13", "14", "A", "J", "N", "Q", "K", "T",
    "X",
];
/// The Knight as Knave, Cavalier or Cavallo; then Fante and Re.
const RARER_RANKS: [&str; 5] = ["KN", "CAV", "C", "F", "R"];

/// The card that someone means by `text`.
pub fn read_card(text: &str) -> Result<Card, Unreadable> {
    read_word(&tidied(text, "card")?)
}

pub(super) fn tidied(text: &str, what: &str) -> Result<String, Unreadable> {
    let text = plain(trimmed(text, what)?);
    match text.trim().strip_suffix('.').unwrap_or(text.trim()) {
        "" => Err(Unreadable(format!("the {what} is empty"))),
        text => Ok(text.to_owned()),
    }
}

pub(super) fn read_word(word: &str) -> Result<Card, Unreadable> {
    card_named(word).ok_or_else(|| Unreadable(why_no_card(word)))
}

/// The card, of any deck, that a [`plain`] word names by itself.
pub fn card_named(word: &str) -> Option<Card> {
    let (rank, suit) = rank_and_suit(word);
    let Some(suit) = suit else {
        return Card::parse(if FOOL_NAMES.contains(&&*rank) { "FOOL" } else { &rank });
    };
    let rank = match &*rank {
        "T" | "X" => "10",
        "KN" | "CAV" | "C" => "N",
        rank => rank,
    };
    Card::parse(&format!("{rank}{suit}"))
}

/// Why [`card_named`] finds none.
pub fn why_no_card(word: &str) -> String {
    match rank_and_suit(word) {
        (rank, Some(suit)) if rank == "1" && suit != BASTONI => {
            format!("{} is ambiguous: write A{suit} for the Ace or 10{suit} for the Ten", quoted(word))
        }
        _ => format!("{} is not a card such as AC, 7S, 10H or QD", quoted(word)),
    }
}

/// The two parts of a word in capitals, in whichever order it has them; or else the whole word and no suit.
pub fn rank_and_suit(word: &str) -> (String, Option<char>) {
    let letters: String = word.to_uppercase().chars().map(|sign| suit_of(sign).unwrap_or(sign)).collect();
    let suits = || SUITS.into_iter().chain([BASTONI]);
    let suit_last = suits().filter_map(|suit| Some((letters.strip_suffix(suit)?, suit)));
    let suit_first = suits().filter_map(|suit| Some((letters.strip_prefix(suit)?, suit)));
    match suit_last.chain(suit_first).find(|(rank, _)| is_rank(rank)) {
        Some((rank, suit)) => (rank.to_owned(), Some(suit)),
        None => (word.to_uppercase(), None),
    }
}

/// Whether two words in a row are a rank and its suit. A letter that could be either joins only a symbol.
pub(super) fn is_one_card(first: &str, second: &str) -> bool {
    let is_symbol = |word: &str| word.parse().ok().and_then(suit_of).is_some();
    let (first, second) = (first.to_uppercase(), second.to_uppercase());
    let is_suit = is_symbol(&second) || second.parse().is_ok_and(|letter| SUITS.contains(&letter));
    (COMMON_RANKS.contains(&&*first) && is_suit) || (is_symbol(&first) && is_rank(&second))
}

fn is_rank(text: &str) -> bool {
    COMMON_RANKS.contains(&text) || RARER_RANKS.contains(&text)
}

fn suit_of(symbol: char) -> Option<char> {
    SYMBOLS.iter().find(|&&(known, _)| known == symbol).map(|&(_, suit)| suit)
}
