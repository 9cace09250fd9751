//! Roman's positions as strict text.

use super::cards::FrenchCard;
use super::position::Position;
use super::slots::{PYRAMID_SIZE, ROWS};
use super::{Roman, unknown_stock};
use crate::model::text::{Reader, check_cover, write_rows};
use crate::{Generator, ParseError, Rules};

pub(super) fn write(position: &Position) -> String {
    let mut text = write_rows(&Roman::rows(position));
    for (label, pile) in [("\nstock:", position.stock), ("\nwaste:", position.waste)] {
        text += label;
        text.extend(position.pile(pile).flat_map(|card| [" "].into_iter().chain(card.card().spelling())));
    }
    text
}

pub(super) fn parse(
    rules: &Roman,
    text: &str,
    generator: &mut impl Generator,
) -> Result<Position, ParseError> {
    let mut reader = Reader::new(text, rules.deck.name(), |card| rules.deck.encode(card));
    let rows = (1..=ROWS).map(|length| reader.row(length)).collect::<Result<Vec<_>, _>>()?;
    check_cover(&rows, FrenchCard::card)?;
    let known_stock = match reader.required("stock:")? {
        "?" => None,
        cards => Some(reader.pile(cards)?),
    };
    let waste = reader.required("waste:").and_then(|cards| reader.pile(cards))?;
    if let Some(cards) = reader.labelled("removed:") {
        reader.pile(cards)?;
    }
    let mut unnamed = reader.finish()?;
    unnamed.sort_unstable();
    let advice =
        if known_stock.is_none() { ": list the cards already gone on a line 'removed:'" } else { "" };
    let stock = known_stock.unwrap_or_else(|| unknown_stock(&mut unnamed, generator).collect());
    let (held, most) = (stock.len() + waste.len(), rules.deck.cards().len() - PYRAMID_SIZE);
    if held > most {
        let cause = format!("stock and waste hold {held} cards, but a deal leaves only {most}{advice}");
        return Err(ParseError::new(cause).in_line(ROWS + 1));
    }
    Ok(Position::new(rows.into_iter().flatten(), waste, stock))
}
