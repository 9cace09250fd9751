//! The positions of the gap games as strict text.

use super::grid::Code;
use super::position::Position;
use super::shape::Shape;
use super::{Gaps, MOST_REDEALS};
use crate::model::text::{Reader, write_rows};
use crate::{ParseError, Rules};

pub(super) fn write<S: Shape>(position: &Position<S>) -> String {
    format!("{}\nredeals: {}", write_rows(&Gaps::rows(position)), position.redeals_left)
}

pub(super) fn parse<S: Shape>(text: &str, default_redeals: u8) -> Result<Position<S>, ParseError> {
    let mut reader = Reader::new(text, S::DECK_NAME, Code::of::<S>);
    let mut cells = Vec::new();
    for &width in S::WIDTHS {
        cells.extend(reader.row(width)?);
    }
    let redeals = reader.count("redeals", MOST_REDEALS)?.unwrap_or(default_redeals);
    let missing = reader.finish()?.into_iter().filter(|code| code.is_card::<S>());
    let missing: Vec<_> = missing.map(|code| code.card::<S>().to_string()).collect();
    if !missing.is_empty() {
        let verb = if missing.len() == 1 { "is" } else { "are" };
        return Err(ParseError::new(format!("{} {verb} missing", missing.join(" "))));
    }
    // A position is made from a deal, in which an Ace stands for a gap. No card is missing, so the Aces are enough.
    let mut aces = (0..S::ROWS).map(Code::ace);
    let codes =
        cells.into_iter().filter_map(|cell| cell.filter(|code| code.is_card::<S>()).or_else(|| aces.next()));
    Ok(Position::new(codes, redeals))
}
