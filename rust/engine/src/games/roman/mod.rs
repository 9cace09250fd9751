//! Roman: a six-row pyramid whose cards go in pairs that sum to ten.

mod moves;
mod observe;
mod position;
mod search;
mod text;

use arrayvec::ArrayVec;

use self::moves::{CARDS, DRAW, NAMING};
pub use self::position::Position;
use self::position::{
    EMPTY_SLOT, NO_CARD, PYRAMID_SIZE, ROWS, TAPE_SIZE, TAPE_SLOT, cell_at, free_cells, square_of, value,
};
use crate::{Card, Generator, LegalMoves, Move, MoveInfo, MoveKind, ParseError, Rules, Square};

/// The rules of Roman.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Roman {
    italian: bool,
    any_time: bool,
}

impl Roman {
    /// `italian` chooses the 40-card deck; `any_time` allows a draw while a removal is legal.
    pub const fn new(italian: bool, any_time: bool) -> Self {
        Self { italian, any_time }
    }

    /// What a card counts towards ten, if it is in the deck.
    pub fn value(&self, card: Card) -> Option<u8> {
        self.encode(card).map(value)
    }

    fn encode(&self, card: Card) -> Option<u8> {
        card.french_number().filter(|card| self.fresh_deck().contains(card))
    }

    fn deck_name(&self) -> &'static str {
        if self.italian { "Italian" } else { "French" }
    }

    #[inline(always)]
    fn fresh_deck(&self) -> &'static [u8] {
        /// The first `SIZE / 4 - 3` ranks of each suit, then its three court cards.
        const fn deck<const SIZE: usize>() -> [u8; SIZE] {
            let (mut cards, mut at, ranks) = ([0; SIZE], 0, SIZE / 4);
            while at < SIZE {
                let rank = at % ranks;
                cards[at] = (at / ranks * 13 + if rank < ranks - 3 { rank } else { rank + 13 - ranks }) as u8;
                at += 1;
            }
            cards
        }
        if self.italian { &const { deck::<40>() } } else { &const { deck::<52>() } }
    }

    /// Why `card` is not free, if it is not.
    fn hindrance(&self, position: &Position, card: u8) -> Option<String> {
        let name = Card::from_french_number(card);
        let in_slot = |slot| Card::from_french_number(position.card_in(slot)).to_string();
        if !self.fresh_deck().contains(&card) {
            return Some(format!("{name} is not in the {} deck", self.deck_name()));
        }
        if let Some(cell) = position.cell_of(card) {
            let (row, column) = square_of(cell);
            let below = (row + 1 < ROWS).then(|| [cell_at(row + 1, column), cell_at(row + 1, column + 1)])?;
            let covers: Vec<_> =
                below.into_iter().filter(|c| position.pyramid >> c & 1 != 0).map(in_slot).collect();
            return (!covers.is_empty()).then(|| format!("{name} is covered by {}", covers.join(" and ")));
        }
        let slot = position.slot_of(card);
        let is_in = |pile: u32| slot > EMPTY_SLOT && pile >> (slot - TAPE_SLOT) & 1 != 0;
        if is_in(position.waste) {
            let top = position.top_slot();
            return (slot != top).then(|| format!("{name} is covered by {} in the waste", in_slot(top)));
        }
        Some(format!(
            "{name} {}",
            if is_in(position.stock) { "is still in the stock" } else { "is already removed" }
        ))
    }
}

impl Rules for Roman {
    type Position = Position;

    const NAME: &'static str = "roman";
    const MOVE_COUNT: usize = moves::MOVE_COUNT;
    const FULL_SCORE: u8 = PYRAMID_SIZE as u8;
    const ROW_WIDTHS: &'static [usize] = &[1, 2, 3, 4, 5, 6];
    const IN_PYSOL: bool = false;
    const SHUFFLING_MOVE: Option<Move> = None;

    fn describe(mv: Move) -> MoveInfo {
        let cards: Vec<_> = cards_of(mv).map(Card::from_french_number).collect();
        if mv == DRAW {
            return MoveInfo { text: "draw".to_owned(), kind: MoveKind::Draw, cards };
        }
        let text = cards.iter().map(Card::to_string).collect::<Vec<_>>().join("+");
        MoveInfo { text, kind: MoveKind::Remove, cards }
    }

    #[inline(always)]
    fn deal(&self, generator: &mut impl Generator) -> Position {
        let mut buffer = [0; 52];
        let deck = &mut buffer[..self.fresh_deck().len()];
        deck.copy_from_slice(self.fresh_deck());
        generator.shuffle(deck);
        let (stock, pyramid) = deck.split_at(deck.len() - PYRAMID_SIZE);
        Position::new(pyramid.iter().rev().map(|&card| Some(card)), [], stock.iter().rev().copied())
    }

    #[inline(always)]
    fn legal_moves(&self, position: &Position) -> LegalMoves {
        let [mut first, mut last] = NAMING[usize::from(position.card_in(position.top_slot()) % 64)];
        let mut free = free_cells(position.pyramid);
        // At most one card of each diagonal is free. A fixed count has no branch to mispredict.
        for _ in 0..ROWS {
            let naming = NAMING[usize::from(position.card_in(free.trailing_zeros() as u8) % 64)];
            (first, last) = (first | naming[0], last | naming[1]);
            free &= free.wrapping_sub(1);
        }
        let removals = first & last;
        let may_draw = (position.stock != 0) & (self.any_time | (removals == 0));
        let all = removals | u128::from(may_draw) << DRAW.0;
        LegalMoves { all: if position.pyramid == 0 { 0 } else { all }, late: 0 }
    }

    fn objection(&self, position: &Position, mv: Move) -> String {
        if mv != DRAW {
            return cards_of(mv)
                .filter_map(|card| self.hindrance(position, card))
                .collect::<Vec<_>>()
                .join(", and ");
        }
        match self.legal_moves(position).next() {
            Some(removal) if position.stock != 0 => {
                format!("a draw waits until no removal is legal, and {} is", Self::describe(removal).text)
            }
            _ => "the stock is empty".to_owned(),
        }
    }

    #[inline(always)]
    fn apply(position: &mut Position, mv: Move, _: &mut impl Generator) -> u8 {
        let drawn = position.stock & position.stock.wrapping_neg() & u32::from(mv == DRAW).wrapping_neg();
        let trace = drawn.trailing_zeros() as u8;
        shift(position, mv, drawn);
        trace
    }

    fn revert(position: &mut Position, mv: Move, trace: u8) {
        shift(position, mv, (1u64 << trace) as u32);
    }

    #[inline(always)]
    fn score(position: &Position) -> u8 {
        Self::FULL_SCORE - position.pyramid.count_ones() as u8
    }

    fn resample(position: &Position, generator: &mut impl Generator) -> Position {
        let mut unseen: ArrayVec<u8, TAPE_SIZE> = position.pile(position.stock).collect();
        Position::new(position.cells(), position.pile(position.waste), unknown_stock(&mut unseen, generator))
    }

    fn write(position: &Position) -> String {
        text::write(position)
    }

    fn parse(&self, text: &str, generator: &mut impl Generator) -> Result<Position, ParseError> {
        text::parse(self, text, generator)
    }

    fn key(position: &Position) -> Vec<u8> {
        let cells = position.cells().into_iter().map(|card| card.unwrap_or(NO_CARD));
        cells
            .chain(position.pile(position.stock))
            .chain([NO_CARD])
            .chain(position.pile(position.waste))
            .collect()
    }

    fn rows(position: &Position) -> Vec<Vec<Option<Card>>> {
        let mut cells = position.cells().into_iter().map(|card| card.map(Card::from_french_number));
        (1..=ROWS).map(|length| cells.by_ref().take(length).collect()).collect()
    }

    fn locate(position: &Position, card: Card) -> Option<Square> {
        position.cell_of(card.french_number()?).map(square_of)
    }

    fn destination(_: &Position, _: Move) -> Option<Square> {
        None
    }
}

fn cards_of(mv: Move) -> impl Iterator<Item = u8> {
    CARDS[mv.index()].into_iter().filter(|&card| card != NO_CARD)
}

/// Plays a move or takes it back: both flip the same bits. `drawn` is 0 for a removal.
#[inline(always)]
fn shift(position: &mut Position, mv: Move, drawn: u32) {
    let [first, second] = CARDS[mv.index() % 128];
    position.toggle(first);
    position.toggle(second);
    position.stock ^= drawn;
    position.waste ^= drawn;
}

/// Puts `cards` in fresh-deck order, shuffles them and deals them as a stock, next card first.
fn unknown_stock(cards: &mut [u8], generator: &mut impl Generator) -> impl Iterator<Item = u8> {
    cards.sort_unstable();
    generator.shuffle(cards);
    cards.iter().rev().copied()
}
