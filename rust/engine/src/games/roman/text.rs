//! Roman's positions as strict text.

use super::cards::FrenchCard;
use super::position::Position;
use super::slots::{PYRAMID_SIZE, ROWS};
use super::{Roman, unknown_stock};
use crate::model::text::{Reader, write_rows};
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
    check_cover(&rows)?;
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

fn check_cover(rows: &[Vec<Option<FrenchCard>>]) -> Result<(), ParseError> {
    for (row, pair) in (1..).zip(rows.windows(2)) {
        for (column, (card, below)) in (1..).zip(pair[0].iter().zip(pair[1].windows(2))) {
            if let (None, Some(cover)) = (card, below[0].or(below[1])) {
                let cause = format!("card {column} of row {row} is removed, but {cover} still covers it");
                return Err(ParseError::new(cause).in_line(row).of_card(cover.card()));
            }
        }
    }
    Ok(())
}
