//! The parts of the strict position text that all games share.

use std::fmt::Display;

use crate::{Card, ParseError};

const EMPTY_CELL: &str = "--";
/// In a stock, this stands for every card that the text names nowhere else.
pub(crate) const UNKNOWN_CARDS: &str = "?";

/// One line for each row.
pub fn write_rows(rows: &[Vec<Option<Card>>]) -> String {
    let mut text = String::with_capacity(4 * Card::COUNT + 32);
    for row in rows {
        for (column, cell) in row.iter().enumerate() {
            if !text.is_empty() {
                text.push(if column == 0 { '\n' } else { ' ' });
            }
            text.extend(cell.map_or([EMPTY_CELL, ""], Card::spelling));
        }
    }
    text
}

/// A position's `text` with `?` for the `unseen` cards of its stock, and a line for those of the `deck` that are gone.
pub(crate) fn with_unknown_stock(text: &str, unseen: &[Card], deck: &[Card]) -> String {
    let named: Vec<_> = text.split_whitespace().filter_map(Card::parse).collect();
    let removed: Vec<_> = deck.iter().filter(|card| !named.contains(card)).map(Card::to_string).collect();
    let is_seen = |word: &&str| Card::parse(word).is_none_or(|card| !unseen.contains(&card));
    let rewritten = |line: &str| match line.split_once(':') {
        Some(("stock", _)) => {
            line.split(' ').filter(is_seen).chain([UNKNOWN_CARDS]).collect::<Vec<_>>().join(" ")
        }
        Some(("waste", _)) if !removed.is_empty() => format!("{line}\nremoved: {}", removed.join(" ")),
        _ => line.to_owned(),
    };
    text.lines().map(rewritten).collect::<Vec<_>>().join("\n")
}

/// Reads a position line by line, and checks that each card is in the deck and stands once.
pub struct Reader<'a, F> {
    lines: std::iter::Peekable<std::str::Split<'a, char>>,
    line: usize,
    seen: [bool; Card::COUNT],
    deck_name: &'static str,
    encode: F,
}

impl<'a, Code, F: Fn(Card) -> Option<Code>> Reader<'a, F> {
    /// `encode` gives the game's own code for a card, or `None` if its deck lacks it.
    pub fn new(text: &'a str, deck_name: &'static str, encode: F) -> Self {
        Self { lines: text.split('\n').peekable(), line: 0, seen: [false; Card::COUNT], deck_name, encode }
    }

    /// An error in the line last read.
    pub fn error(&self, cause: String) -> ParseError {
        ParseError::new(cause).in_line(self.line)
    }

    /// The next line as a row of `length` cells.
    pub fn row(&mut self, length: usize) -> Result<Vec<Option<Code>>, ParseError> {
        self.line += 1;
        let row = self.line;
        let line = self.lines.next().ok_or_else(|| ParseError::new(format!("row {row} is missing")))?;
        let cell = |word| if word == EMPTY_CELL { Ok(None) } else { self.card(word).map(Some) };
        let cells = line.split(' ').map(cell).collect::<Result<Vec<_>, _>>()?;
        if cells.len() != length {
            return Err(self.error(format!("row {row} has {} cells, but needs {length}", cells.len())));
        }
        Ok(cells)
    }

    /// What follows `label` on the next line, if that line has the label.
    pub fn labelled(&mut self, label: &str) -> Option<&'a str> {
        let rest = self.lines.peek()?.strip_prefix(label)?;
        let rest = if rest.is_empty() { rest } else { rest.strip_prefix(' ')? };
        self.lines.next();
        self.line += 1;
        Some(rest)
    }

    /// As [`Self::labelled`], for a line that must be there.
    pub fn required(&mut self, label: &str) -> Result<&'a str, ParseError> {
        self.labelled(label).ok_or_else(|| match self.lines.peek() {
            Some(_) => {
                ParseError::new(format!("expected a line that starts with '{label}'")).in_line(self.line + 1)
            }
            None => ParseError::new(format!("the line '{label}' is missing")),
        })
    }

    /// The number from 0 to `most` on the next line, if that line has this name as its label.
    pub fn count(&mut self, name: &str, most: u8) -> Result<Option<u8>, ParseError> {
        let Some(text) = self.labelled(&format!("{name}:")) else { return Ok(None) };
        let number = text.parse().ok().filter(|&number| number <= most && !text.starts_with('+'));
        number.map(Some).ok_or_else(|| self.error(format!("{name} is 0 to {most}, not {}", quoted(text))))
    }

    /// The cards of a pile, in the order written.
    pub fn pile(&mut self, text: &str) -> Result<Vec<Code>, ParseError> {
        text.split(' ').filter(|_| !text.is_empty()).map(|word| self.card(word)).collect()
    }

    /// Checks that no line is left, and gives the cards of the deck that the text did not name.
    pub fn finish(mut self) -> Result<Vec<Code>, ParseError> {
        if let Some(line) = self.lines.next() {
            return Err(ParseError::new(format!("unexpected text {}", quoted(line))).in_line(self.line + 1));
        }
        let unseen = Card::all().filter(|card| !self.seen[usize::from(card.tarock_number())]);
        Ok(unseen.filter_map(&self.encode).collect())
    }

    fn card(&mut self, word: &str) -> Result<Code, ParseError> {
        let card = Card::parse(word).ok_or_else(|| self.error(format!("{} is not a card", quoted(word))))?;
        let code = (self.encode)(card).ok_or_else(|| {
            self.error(format!("{card} is not in the {} deck", self.deck_name)).of_card(card)
        })?;
        if std::mem::replace(&mut self.seen[usize::from(card.tarock_number())], true) {
            return Err(self.error(format!("{card} stands twice")).of_card(card));
        }
        Ok(code)
    }
}

/// Checks that no card of a pyramid is removed while another covers it.
pub fn check_cover<Code: Copy>(
    rows: &[Vec<Option<Code>>],
    decode: impl Fn(Code) -> Card,
) -> Result<(), ParseError> {
    for (row, pair) in (1..).zip(rows.windows(2)) {
        for (column, (card, below)) in (1..).zip(pair[0].iter().zip(pair[1].windows(2))) {
            if let (None, Some(cover)) = (card, below[0].or(below[1]).map(&decode)) {
                let cause = format!("card {column} of row {row} is removed, but {cover} still covers it");
                return Err(ParseError::new(cause).in_line(row).of_card(cover));
            }
        }
    }
    Ok(())
}

/// The start of users' text, safe to put in a message.
pub fn quoted(text: &str) -> String {
    const LONGEST: usize = 40;
    let escaped = |character: char| match u8::try_from(character) {
        Ok(byte) if byte.is_ascii() => byte.escape_ascii().to_string(),
        _ => character.escape_debug().to_string(),
    };
    let more = if text.chars().nth(LONGEST).is_some() { "..." } else { "" };
    format!("'{}'{more}", text.chars().take(LONGEST).map(escaped).collect::<String>())
}

/// "a, b or c".
pub fn alternatives(items: impl IntoIterator<Item: Display>) -> String {
    let mut items: Vec<_> = items.into_iter().map(|item| item.to_string()).collect();
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} or {last}", items.join(", ")) }
}
