//! Roman as an agent sees it: the pyramid, the waste from the top, which cards are in the stock, and how
//! many.

use std::hint::select_unpredictable as choose;

use super::Roman;
use super::cards::FrenchCard;
use super::moves::CARDS;
use super::position::Position;
use super::slots::{PYRAMID_SIZE, TAPE_SIZE};
use crate::{Generator, Move, Observe, Rules};

// Where each part of an observation starts.
const WASTE: usize = PYRAMID_SIZE;
const IN_STOCK: usize = WASTE + TAPE_SIZE;
const STOCK_SIZE: usize = IN_STOCK + FrenchCard::COUNT;

/// The cards as an observation shows them, in arrays that fill whole vectors.
pub struct Shown {
    pyramid: [u8; 32],
    /// Top card first, from entry 1. The spare entries let it be read one place further either way.
    waste: [u8; 34],
}

/// How an observation shows a card, or no card.
#[inline(always)]
fn byte(card: FrenchCard) -> u8 {
    choose(card.is_none(), 0, card.number() + 1)
}

impl Observe for Roman {
    type Cache = Shown;

    const OBSERVATION_SIZE: usize = STOCK_SIZE + 1;

    fn observation_sizes(&self) -> Vec<u8> {
        [&[FrenchCard::COUNT as u8 + 1; IN_STOCK][..], &[2; FrenchCard::COUNT], &[TAPE_SIZE as u8 + 1]]
            .concat()
    }

    #[inline(always)]
    fn cache(position: &Position) -> Shown {
        let mut shown = Shown { pyramid: [0; _], waste: [0; _] };
        for (shown, card) in shown.pyramid.iter_mut().zip(position.cells()) {
            *shown = card.map_or(0, byte);
        }
        let waste = &mut shown.waste[1..=position.waste.len() as usize];
        for (shown, card) in waste.iter_mut().rev().zip(position.pile(position.waste)) {
            *shown = byte(card);
        }
        shown
    }

    /// Draws and removals are equally likely, so nothing branches on which it was.
    #[inline(always)]
    fn step(position: &mut Position, mv: Move, generator: &mut impl Generator, shown: &mut Shown) -> i8 {
        let (pyramid, waste) = (position.pyramid, position.waste);
        Self::apply(position, mv, generator);
        let [one, other] = CARDS[mv].map(|card| card.number() + 1);
        shown.pyramid = shown.pyramid.map(|card| choose((card == one) | (card == other), 0, card));
        let from = (1 + waste.len() - position.waste.len()) as usize;
        shown.waste.copy_within(from..from + 32, 1);
        shown.waste[1] = byte(position.top_card());
        (pyramid.len() - position.pyramid.len()) as i8
    }

    #[inline(always)]
    fn observe(position: &Position, shown: &Shown, observation: &mut [u8]) {
        // Each of these two spills into the next part.
        observation[..32].copy_from_slice(&shown.pyramid);
        observation[WASTE..][..32].copy_from_slice(&shown.waste[1..33]);
        observation[IN_STOCK..STOCK_SIZE].copy_from_slice(&position.in_stock()[..FrenchCard::COUNT]);
        observation[STOCK_SIZE] = position.stock_size() as u8;
    }
}
