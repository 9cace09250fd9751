//! Roman: a six-row pyramid whose cards go in pairs that sum to ten.

mod cards;
mod description;
mod moves;
mod observe;
mod position;
mod search;
mod slots;
mod text;

use self::cards::FrenchCard;
use self::moves::{CARDS, DRAW, REMOVALS, Removals};
pub use self::position::Position;
#[cfg(feature = "tuning")]
pub use self::search::tuning;
use self::slots::{PYRAMID_SIZE, Pile, ROWS, Slot};
use crate::model::moves::MoveSet;
use crate::{
    Card, CardMask, Generator, LegalMoves, Move, MoveInfo, MoveKind, ParseError, Rules, Square, Timing,
};

/// The rules of Roman.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Roman {
    /// The cards.
    pub deck: Deck,
    /// When a card may be drawn.
    pub draw: Timing,
}

/// The decks that Roman is played with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Deck {
    /// 52 cards.
    #[default]
    French,
    /// 40 cards: no Eights, Nines or Tens.
    Italian,
}

impl Deck {
    fn name(self) -> &'static str {
        match self {
            Self::French => "French",
            Self::Italian => "Italian",
        }
    }

    /// The cards in the order of a fresh deck.
    #[inline(always)]
    fn cards(self) -> &'static [FrenchCard] {
        /// The first `SIZE / 4 - 3` ranks of each suit, then its three court cards.
        const fn deck<const SIZE: usize>() -> [FrenchCard; SIZE] {
            let (mut cards, mut at, ranks) = ([FrenchCard::NONE; SIZE], 0, SIZE / 4);
            while at < SIZE {
                let rank = at % ranks;
                cards[at] = FrenchCard::new(
                    at / ranks * 13 + if rank < ranks - 3 { rank } else { rank + 13 - ranks },
                );
                at += 1;
            }
            cards
        }
        match self {
            Self::French => &const { deck::<52>() },
            Self::Italian => &const { deck::<40>() },
        }
    }

    fn encode(self, card: Card) -> Option<FrenchCard> {
        FrenchCard::of(card).filter(|card| self.cards().contains(card))
    }
}

impl Roman {
    #[inline(always)]
    fn draws_any_time(&self) -> bool {
        self.draw == Timing::AnyTime
    }

    #[cold]
    fn why_not_in_stock(&self, position: &Position, card: Card) -> String {
        let Some(slot) = self.deck.encode(card).map(|card| position.slot_of(card)) else {
            return format!("{card} is not in the {} deck", self.deck.name());
        };
        let place = match slot {
            _ if position.pyramid.contains(slot) => "in the pyramid",
            _ if position.waste.contains(slot) => "in the waste",
            _ => "already removed",
        };
        format!("{card} is not in the stock, but {place}")
    }

    fn why_not_free(&self, position: &Position, card: FrenchCard) -> Option<String> {
        if !self.deck.cards().contains(&card) {
            return Some(format!("{card} is not in the {} deck", self.deck.name()));
        }
        let slot = position.slot_of(card);
        if position.pyramid.contains(slot) {
            let (row, column) = slot.square();
            let below =
                (row + 1 < ROWS).then(|| [Slot::cell(row + 1, column), Slot::cell(row + 1, column + 1)])?;
            let covers = below.into_iter().filter(|&cell| position.pyramid.contains(cell));
            let covers: Vec<_> = covers.map(|cell| position.card_in(cell).to_string()).collect();
            (!covers.is_empty()).then(|| format!("{card} is covered by {}", covers.join(" and ")))
        } else if position.waste.contains(slot) {
            let top = position.top_card();
            (card != top).then(|| format!("{card} is covered by {top} in the waste"))
        } else if position.stock.contains(slot) {
            Some(format!("{card} is still in the stock"))
        } else {
            Some(format!("{card} is already removed"))
        }
    }
}

impl Rules for Roman {
    type Position = Position;
    type Undo = ();

    const NAME: &'static str = "roman";
    const MOVE_COUNT: usize = moves::MOVE_COUNT;
    /// Any pair of the seven free cards, and the draw.
    const MOST_LEGAL: usize = 22;
    const FULL_SCORE: u8 = PYRAMID_SIZE as u8;

    fn describe(mv: Move) -> MoveInfo {
        let cards: Vec<_> = cards_of(mv).map(FrenchCard::card).collect();
        if mv == DRAW {
            return MoveInfo { text: "draw".to_owned(), kind: MoveKind::Draw, cards };
        }
        let text = cards.iter().map(Card::to_string).collect::<Vec<_>>().join("+");
        MoveInfo { text, kind: MoveKind::Remove, cards }
    }

    #[inline(always)]
    fn deal(&self, generator: &mut impl Generator) -> Position {
        let mut buffer = [FrenchCard::NONE; FrenchCard::COUNT];
        let deck = &mut buffer[..self.deck.cards().len()];
        deck.copy_from_slice(self.deck.cards());
        generator.shuffle(deck);
        let (stock, pyramid) = deck.split_at(deck.len() - PYRAMID_SIZE);
        Position::new(pyramid.iter().rev().map(|&card| Some(card)), [], stock.iter().rev().copied())
    }

    #[inline(always)]
    fn legal_moves(&self, position: &Position) -> LegalMoves {
        let Removals { mut first, mut last } = REMOVALS[position.top_card()];
        let mut free = position.pyramid.free();
        // At most one card of each diagonal is free. A fixed count has no branch to mispredict.
        for _ in 0..ROWS {
            let removals = REMOVALS[position.card_in(free.first_slot())];
            (first, last) = (first | removals.first, last | removals.last);
            free = free.without_lowest();
        }
        let removals = first & last;
        let may_draw = !position.stock.is_empty() & (self.draws_any_time() | removals.is_empty());
        let all = if position.pyramid.is_empty() { MoveSet::EMPTY } else { removals.with_if(may_draw, DRAW) };
        LegalMoves::new(all, MoveSet::EMPTY)
    }

    fn why_illegal(&self, position: &Position, mv: Move) -> String {
        if mv != DRAW {
            return cards_of(mv)
                .filter_map(|card| self.why_not_free(position, card))
                .collect::<Vec<_>>()
                .join(", and ");
        }
        match self.legal_moves(position).next() {
            Some(removal) if !position.stock.is_empty() => {
                format!("a draw waits until no removal is legal, and {} is", Self::describe(removal).text)
            }
            _ => "the stock is empty".to_owned(),
        }
    }

    #[inline(always)]
    fn apply(position: &mut Position, mv: Move, _: &mut impl Generator) {
        toggle(position, mv, position.stock.lowest().keep_if(mv == DRAW));
    }

    fn revert(position: &mut Position, mv: Move, (): ()) {
        toggle(position, mv, position.waste.highest().keep_if(mv == DRAW));
    }

    #[inline(always)]
    fn score(position: &Position) -> u8 {
        Self::FULL_SCORE - position.pyramid.len() as u8
    }

    fn resample(position: &Position, generator: &mut impl Generator) -> Position {
        let mut unseen = position.sorted_stock();
        Position::new(position.cells(), position.pile(position.waste), unknown_stock(&mut unseen, generator))
    }

    #[inline(always)]
    fn reveals(&self, _: &Position, mv: Move) -> bool {
        mv == DRAW
    }

    fn unseen(&self, position: &Position) -> Vec<Card> {
        position.sorted_stock().into_iter().map(FrenchCard::card).collect()
    }

    #[inline(always)]
    fn bring_next(&self, position: &mut Position, card: Card) -> Result<Card, String> {
        match FrenchCard::of(card).filter(|&card| position.stock.contains(position.slot_of(card))) {
            Some(card) => Ok(position.bring_next(card).card()),
            None => Err(self.why_not_in_stock(position, card)),
        }
    }

    fn without_unseen(position: &Position) -> Position {
        Position::new(position.cells(), position.pile(position.waste), [])
    }

    fn write(position: &Position) -> String {
        text::write(position)
    }

    fn parse(&self, text: &str, generator: &mut impl Generator) -> Result<Position, ParseError> {
        text::parse(self, text, generator)
    }

    fn key(position: &Position) -> Vec<u8> {
        let cells = position.cells().map(|card| card.unwrap_or(FrenchCard::NONE));
        let piles =
            position.pile(position.stock).chain([FrenchCard::NONE]).chain(position.pile(position.waste));
        cells.into_iter().chain(piles).map(FrenchCard::number).collect()
    }

    fn rows(position: &Position) -> Vec<Vec<Option<Card>>> {
        let mut cells = position.cells().into_iter().map(|card| card.map(FrenchCard::card));
        (1..=ROWS).map(|length| cells.by_ref().take(length).collect()).collect()
    }

    fn locate(position: &Position, card: Card) -> Option<Square> {
        position.cell_of(FrenchCard::of(card)?).map(Slot::square)
    }

    fn cards_left(position: &Position) -> CardMask {
        let piles = position.pile(position.waste).chain(position.pile(position.stock));
        position.cells().into_iter().flatten().chain(piles).map(FrenchCard::card).collect()
    }

    fn value(&self, card: Card) -> Option<u8> {
        self.deck.encode(card).map(FrenchCard::points)
    }
}

fn cards_of(mv: Move) -> impl Iterator<Item = FrenchCard> {
    CARDS[mv].into_iter().filter(|card| !card.is_none())
}

/// Plays a move or takes it back: both flip the same bits. `drawn` is empty for a removal.
#[inline(always)]
fn toggle(position: &mut Position, mv: Move, drawn: Pile) {
    let [first, second] = CARDS[mv];
    position.toggle(first);
    position.toggle(second);
    position.stock = position.stock ^ drawn;
    position.waste = position.waste ^ drawn;
}

/// Shuffles `cards`, which are in fresh-deck order, and deals them as a stock, next card first.
fn unknown_stock(
    cards: &mut [FrenchCard],
    generator: &mut impl Generator,
) -> impl Iterator<Item = FrenchCard> {
    generator.shuffle(cards);
    cards.iter().rev().copied()
}
