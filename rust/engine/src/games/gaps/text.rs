//! The positions of Trumps Row and Montana as strict text.

use super::position::Position;
use super::shape::{Shape, marker};
use super::{Gaps, MOST_REDEALS};
use crate::model::text::{Reader, quoted, write_rows};
use crate::{ParseError, Rules};

pub(super) fn write<const N: usize>(position: &Position<N>) -> String {
    format!("{}\nredeals: {}", write_rows(&Gaps::rows(position)), position.redeals_left)
}

pub(super) fn parse<const N: usize>(text: &str, default_redeals: u8) -> Result<Position<N>, ParseError> {
    let mut reader = Reader::new(text, Shape::<N>::DECK_NAME, Shape::<N>::encode);
    let mut cells = Vec::new();
    for row in 0..Shape::<N>::ROWS {
        cells.extend(reader.row(usize::from(Shape::<N>::width(row)))?);
    }
    let redeals = match reader.labelled("redeals:") {
        None => default_redeals,
        Some(number) => Some(number)
            .filter(|number| number.bytes().all(|digit| digit.is_ascii_digit()))
            .and_then(|number| number.parse().ok())
            .filter(|&redeals| redeals <= MOST_REDEALS)
            .ok_or_else(|| reader.error(format!("redeals is 0 to {MOST_REDEALS}, not {}", quoted(number))))?,
    };
    let missing = reader.finish()?.into_iter().filter(|&code| Shape::<N>::is_card(code));
    let missing: Vec<_> = missing.map(|code| Shape::<N>::card(code).to_string()).collect();
    if !missing.is_empty() {
        let verb = if missing.len() == 1 { "is" } else { "are" };
        return Err(ParseError::new(format!("{} {verb} missing", missing.join(" "))));
    }
    // Every card stands once, so there are as many other cells as Aces.
    let mut aces = (0..Shape::<N>::ROWS).map(marker);
    let codes =
        cells.into_iter().filter_map(|cell| cell.filter(|&c| Shape::<N>::is_card(c)).or_else(|| aces.next()));
    Ok(Position::new(codes, redeals))
}
