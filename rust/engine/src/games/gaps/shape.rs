//! The grid of Trumps Row and Montana, and the codes of their cards.
//!
//! Row `r` starts at cell `16 * r` with a *marker*, and its real cells follow. A card's code is
//! `16 * suit + rank`, with the Ace as rank 0. The Aces are never on the table, so their codes serve as
//! the markers. What a gap takes then follows from the code on its left alone, and a card's successor is
//! its code plus one. `N`, the size of the grid, tells the two games apart.

use crate::{Card, Square};

pub(super) const STRIDE: u8 = 16;
pub(super) const SUIT_ROWS: usize = 4;
pub(super) const MOST_ROWS: usize = 5;
pub(super) const TRUMP_MARKER: u8 = 64;
/// The code of an empty cell.
pub(super) const GAP: u8 = 15;
/// The code of the unused cells after a row.
pub(super) const WALL: u8 = 14;

pub(super) const fn marker(row: usize) -> u8 {
    row as u8 * STRIDE
}

/// The marker of a cell's row, or the Ace of a card's suit. The trumps run on past one stride.
#[inline(always)]
const fn marker_of(cell: u8) -> u8 {
    let start = cell & !(STRIDE - 1);
    if start < TRUMP_MARKER { start } else { TRUMP_MARKER }
}

/// The row of a cell, or the suit of a card.
#[inline(always)]
pub(super) const fn row_of(cell: u8) -> usize {
    (marker_of(cell) / STRIDE) as usize
}

/// A cell's place in its row, from 1; or a card's rank, with the Two as 1.
#[inline(always)]
pub(super) const fn offset_of(cell: u8) -> u8 {
    cell - marker_of(cell)
}

pub(super) const fn square_of(cell: u8) -> Square {
    (row_of(cell), offset_of(cell) as usize - 1)
}

/// Whether this is a suit's Two, or the first cell of one of rows 1 to 4.
#[inline(always)]
pub(super) const fn starts_suit_row(code_or_cell: u8) -> bool {
    code_or_cell & !(3 * STRIDE) == 1
}

/// The measures of a grid of `N` cells.
pub(super) struct Shape<const N: usize>;

impl<const N: usize> Shape<N> {
    pub(super) const TAROCK: bool = N > TRUMP_MARKER as usize;
    pub(super) const ROWS: usize = SUIT_ROWS + Self::TAROCK as usize;
    pub(super) const DECK_SIZE: usize = if Self::TAROCK { 78 } else { 52 };
    pub(super) const DECK_NAME: &'static str = if Self::TAROCK { "tarock" } else { "French" };
    pub(super) const WIDTHS: &[usize] = if Self::TAROCK { &[14, 14, 14, 14, 22] } else { &[13; 4] };

    /// The codes of the fresh deck. Adding one to each gives the real cells, row by row.
    pub(super) const DECK: [u8; N] = {
        let (mut deck, mut at, mut code) = ([0; N], 0, 0);
        while at < Self::DECK_SIZE {
            if offset_of(code) < Self::width(row_of(code)) {
                deck[at] = code;
                at += 1;
            }
            code += 1;
        }
        deck
    };

    /// The markers and walls, with every real cell a gap.
    pub(super) const EMPTY: [u8; N] = {
        let (mut cells, mut cell) = ([WALL; N], 0);
        while cell < N as u8 {
            if offset_of(cell) <= Self::width(row_of(cell)) {
                cells[cell as usize] = if offset_of(cell) == 0 { cell } else { GAP };
            }
            cell += 1;
        }
        cells
    };

    /// How many real cells a row has.
    #[inline(always)]
    pub(super) const fn width(row: usize) -> u8 {
        if row == SUIT_ROWS { 22 } else { 13 + Self::TAROCK as u8 }
    }

    /// The real cells of a row.
    #[inline(always)]
    pub(super) const fn row_cells(row: usize) -> std::ops::Range<usize> {
        marker(row) as usize + 1..(marker(row) + Self::width(row)) as usize + 1
    }

    /// Whether a card with this code can be on the table.
    #[inline(always)]
    pub(super) const fn is_card(code: u8) -> bool {
        (code as usize) < N && offset_of(code) != 0 && offset_of(code) < Self::width(row_of(code))
    }

    /// Whether a gap with this code on its left takes a card.
    #[inline(always)]
    pub(super) fn has_successor(code: u8) -> bool {
        let table = &const {
            let (mut table, mut code) = ([false; 256], 0);
            while code < u8::MAX {
                table[code as usize] = Self::is_card(code + 1);
                code += 1;
            }
            table
        };
        table[usize::from(code)]
    }

    /// The card's place in the fresh deck.
    #[inline(always)]
    pub(super) const fn number(code: u8) -> u8 {
        // Each earlier suit leaves two codes unused, and the French ones a third. Vectors cannot multiply bytes.
        code - marker_of(code) / 8 - if Self::TAROCK { 0 } else { marker_of(code) / 16 }
    }

    pub(super) const fn card(code: u8) -> Card {
        let number = Self::number(code);
        if Self::TAROCK { Card::from_tarock_number(number) } else { Card::from_french_number(number) }
    }

    pub(super) fn encode(card: Card) -> Option<u8> {
        let number = if Self::TAROCK { card.tarock_number() } else { card.french_number()? };
        Some(Self::DECK[usize::from(number)])
    }
}
