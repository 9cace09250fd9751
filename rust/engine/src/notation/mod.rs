//! Seeds, cards, moves and positions as people type them.

mod cards;
mod moves;
mod plain;
mod positions;
mod seeds;

pub use cards::{card_named, rank_and_suit, read_card, why_no_card};
pub use moves::read_move;
pub use plain::plain;
pub use positions::tidy_position;

use crate::Unreadable;

/// The most characters that a seed, a card or a move may have.
pub const LONGEST: usize = 100;

/// `text` without the space round it, unless it is too long to be a `what`.
fn trimmed<'a>(text: &'a str, what: &str) -> Result<&'a str, Unreadable> {
    match text.chars().count() {
        ..=LONGEST => Ok(text.trim()),
        length => Err(Unreadable(format!("a {what} has at most {LONGEST} characters, not {length}"))),
    }
}
