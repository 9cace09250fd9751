//! Classic Pyramid: seven rows whose cards go in pairs that sum to thirteen.

mod description;
mod moves;
mod position;
mod search;
mod text;

use arrayvec::ArrayVec;

use self::moves::{CARDS, DRAW, NO_CARD, REDEAL, value};
pub use self::position::Position;
use self::position::Progress;
#[cfg(feature = "tuning")]
pub use self::search::tuning;
use crate::games::pairs::slots::{CELLS, PYRAMID, ROWS, SLOTS, TAPE, cell, first, free_cells, last};
use crate::model::bits::set_bits;
use crate::model::moves::MoveSet;
use crate::model::random::card_by_rank;
use crate::{Card, CardMask, Generator, LegalMoves, Move, MoveInfo, MoveKind, ParseError, Rules};

const MOST_REDEALS: u8 = 99;

/// The rules of Pyramid. With `WHOLE_DECK`, the stock and the waste must be removed too.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pyramid<const WHOLE_DECK: bool> {
    /// How often the waste may be turned over.
    pub redeals: u8,
}

impl<const WHOLE_DECK: bool> Pyramid<WHOLE_DECK> {
    /// The slots that must be emptied.
    const GOAL: u64 = if WHOLE_DECK { PYRAMID | TAPE } else { PYRAMID };
}

impl<const WHOLE_DECK: bool> Rules for Pyramid<WHOLE_DECK> {
    type Position = Position;
    type Undo = Progress;

    const NAME: &'static str = "pyramid";
    const MOVE_COUNT: usize = REDEAL.index() + 1;
    /// Four cards with four partners each, a King, and a draw or a redeal.
    const MOST_LEGAL: usize = 18;
    const FULL_SCORE: u8 = Self::GOAL.count_ones() as u8;
    const IN_PYSOL: bool = true;

    fn describe(mv: Move) -> MoveInfo {
        let cards: Vec<_> = cards_of(mv).map(Card::from_french_number).collect();
        let (text, kind) = match mv {
            DRAW => ("draw".to_owned(), MoveKind::Draw),
            REDEAL => ("redeal".to_owned(), MoveKind::Redeal),
            _ => (cards.iter().map(Card::to_string).collect::<Vec<_>>().join("+"), MoveKind::Remove),
        };
        MoveInfo { text, kind, cards }
    }

    #[inline(always)]
    fn deal(&self, generator: &mut impl Generator) -> Position {
        let mut deck: [u8; SLOTS] = std::array::from_fn(|at| at as u8);
        if generator.orders_by_rank() {
            deck = deck.map(card_by_rank).map(|(suit, rank)| 13 * suit + rank);
        }
        generator.shuffle(&mut deck);
        let (stock, pyramid) = deck.split_at(SLOTS - CELLS);
        Position::new(
            pyramid.iter().rev().copied().map(Some),
            stock.iter().rev().copied(),
            0,
            (self.redeals, true),
        )
    }

    #[inline(always)]
    fn legal_moves(&self, position: &Position) -> LegalMoves {
        let has_stock = position.stock() != 0;
        let may_redeal = !has_stock & (position.waste() != 0) & (position.redeals_left() > 0);
        let all = position.removals().complete().with_if(has_stock, DRAW).with_if(may_redeal, REDEAL);
        LegalMoves::new(if Self::is_won(position) { MoveSet::EMPTY } else { all }, MoveSet::EMPTY)
    }

    fn why_illegal(&self, position: &Position, mv: Move) -> String {
        match mv {
            DRAW => "the stock is empty".to_owned(),
            REDEAL if position.redeals_left() == 0 => "no redeal is left".to_owned(),
            REDEAL if position.stock() != 0 => "a redeal waits until the stock is empty".to_owned(),
            REDEAL => "the waste is empty".to_owned(),
            _ => cards_of(mv)
                .filter_map(|card| why_not_free(position, card))
                .collect::<Vec<_>>()
                .join(", and "),
        }
    }

    #[inline(always)]
    fn apply(position: &mut Position, mv: Move, _: &mut impl Generator) -> Progress {
        let before = position.progress;
        position.play(mv);
        before
    }

    fn revert(position: &mut Position, _: Move, before: Progress) {
        position.go_back_to(before);
    }

    #[inline(always)]
    fn score(position: &Position) -> u8 {
        (Self::GOAL & !position.progress.left).count_ones() as u8
    }

    #[inline(always)]
    fn is_won(position: &Position) -> bool {
        position.progress.left & Self::GOAL == 0
    }

    fn resample(position: &Position, generator: &mut impl Generator) -> Position {
        let (mut resampled, mut unseen) = (*position, sorted_cards(position, position.unseen()));
        generator.shuffle(&mut unseen);
        set_bits(position.unseen())
            .zip(unseen.iter().rev())
            .for_each(|(slot, &card)| resampled.put(card, slot));
        resampled
    }

    fn reveals(&self, position: &Position, mv: Move) -> bool {
        position.unseen() != 0 && (mv == DRAW || position.taken_by(mv) & position.stock() != 0)
    }

    fn unseen(&self, position: &Position) -> Vec<Card> {
        sorted_cards(position, position.unseen()).into_iter().map(Card::from_french_number).collect()
    }

    fn bring_next(&self, position: &mut Position, card: Card) -> Result<Card, String> {
        let is_unseen = |&number: &u8| position.place_of(number) & position.unseen() != 0;
        let number = card
            .french_number()
            .filter(is_unseen)
            .ok_or_else(|| format!("{card} is not one of the cards that are still unseen"))?;
        let (next_slot, slot) = (first(position.unseen()), first(position.place_of(number)));
        let next = position.card_in(next_slot);
        position.put(next, slot);
        position.put(number, next_slot);
        Ok(Card::from_french_number(next))
    }

    fn without_unseen(position: &Position) -> Position {
        let mut seen = *position;
        seen.progress.left &= !position.unseen();
        // A redeal comes only after the unseen cards, and they would lie among the others.
        seen.progress.redeals_left = 0;
        seen
    }

    fn write(position: &Position) -> String {
        text::write(position)
    }

    fn parse(&self, text: &str, generator: &mut impl Generator) -> Result<Position, ParseError> {
        text::parse(text, self.redeals, generator)
    }

    fn key(position: &Position) -> Vec<u8> {
        let cells = (position.progress.left & PYRAMID) as u32;
        let counts = [position.stock_size() as u8, position.redeals_left()];
        let cards = set_bits(position.progress.left).map(|slot| position.card_in(slot));
        cells.to_le_bytes().into_iter().chain(counts).chain(cards).collect()
    }

    fn rows(position: &Position) -> Vec<Vec<Option<Card>>> {
        let card = |slot: usize| position.cards_in(position.progress.left & 1 << slot).pop();
        (0..ROWS).map(|row| (0..=row).map(|column| card(cell(row, column))).collect()).collect()
    }

    fn cards_left(position: &Position) -> CardMask {
        position.cards_in(position.progress.left).into_iter().collect()
    }

    fn value(&self, card: Card) -> Option<u8> {
        card.french_number().map(value)
    }
}

fn cards_of(mv: Move) -> impl Iterator<Item = u8> {
    CARDS[mv].into_iter().filter(|&card| card != NO_CARD)
}

/// In the order of a fresh deck, which hides their own.
fn sorted_cards(position: &Position, slots: u64) -> ArrayVec<u8, SLOTS> {
    let cards = set_bits(slots).fold(0, |cards, slot| cards | 1 << position.card_in(slot));
    set_bits(cards).map(|card| card as u8).collect()
}

fn why_not_free(position: &Position, card: u8) -> Option<String> {
    let place = position.place_of(card);
    let free =
        free_cells(position.progress.left) | 1 << first(position.stock()) | 1 << last(position.waste());
    let reason = match place {
        0 => "is already removed",
        _ if place & free != 0 => return None,
        _ if place & PYRAMID != 0 => "is still covered",
        _ if place & position.waste() != 0 => "is not on top of the waste",
        _ => "is not on top of the stock",
    };
    Some(format!("{} {reason}", Card::from_french_number(card)))
}
