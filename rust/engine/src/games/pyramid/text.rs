//! Pyramid's positions as strict text.

use super::position::Position;
use super::{MOST_REDEALS, Pyramid};
use crate::games::pairs::slots::{CELLS, ROWS, SLOTS};
use crate::model::text::{Reader, check_cover, write_rows};
use crate::{Card, Generator, ParseError, Rules};

pub(super) fn write(position: &Position) -> String {
    let pile = |slots| position.cards_in(slots).iter().map(|card| format!(" {card}")).collect::<String>();
    let (rows, stock, waste) =
        (write_rows(&Pyramid::<false>::rows(position)), pile(position.stock()), pile(position.waste()));
    format!("{rows}\nstock:{stock}\nwaste:{waste}\nredeals: {}", position.redeals_left())
}

/// The rules allow so many `redeals`.
pub(super) fn parse(text: &str, redeals: u8, generator: &mut impl Generator) -> Result<Position, ParseError> {
    let mut reader = Reader::new(text, "French", Card::french_number);
    let rows = (1..=ROWS).map(|length| reader.row(length)).collect::<Result<Vec<_>, _>>()?;
    check_cover(&rows, Card::from_french_number)?;
    let in_stock_line = |cause: &str| ParseError::new(cause.to_owned()).in_line(ROWS + 1);
    let listed = reader.required("stock:")?;
    let known = listed.strip_suffix('?').map(str::trim_end);
    let mut stock = reader.pile(known.unwrap_or(listed))?;
    if known.is_some() && stock.len() != 1 {
        return Err(in_stock_line("an unknown stock is its top card and then ?, as in 'stock: 7C ?'"));
    }
    let waste = reader.required("waste:").and_then(|cards| reader.pile(cards))?;
    if let Some(cards) = reader.labelled("removed:") {
        reader.pile(cards)?;
    }
    let left = reader.count("redeals", MOST_REDEALS)?.unwrap_or(redeals);
    let mut unnamed = reader.finish()?;
    if known.is_some() {
        if left < redeals && unnamed.len() > 1 {
            return Err(in_stock_line("after a redeal the whole stock has been seen: list its cards"));
        }
        generator.shuffle(&mut unnamed);
        stock.extend(unnamed.iter().rev());
    }
    let (held, most) = (stock.len() + waste.len(), SLOTS - CELLS);
    if held > most {
        let advice = if known.is_some() { ": list the cards already gone on a line 'removed:'" } else { "" };
        return Err(in_stock_line(&format!(
            "stock and waste hold {held} cards, but a deal leaves only {most}{advice}"
        )));
    }
    Ok(Position::new(rows.concat(), [&waste[..], &stock].concat(), waste.len(), (left, left >= redeals)))
}
