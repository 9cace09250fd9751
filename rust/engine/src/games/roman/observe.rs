//! Roman as an agent sees it: the pyramid, the waste from the top, which cards are in the stock, and how
//! many.

use std::hint::select_unpredictable as choose;

use super::Roman;
use super::cards::FrenchCard;
use super::moves::{CARDS, DRAW};
use super::position::Position;
use super::slots::{BySlot, CELLS, PYRAMID_SIZE, TAPE_SIZE};
use crate::{Generator, Move, Observe, Rules};

// Where each part of an observation starts.
const WASTE: usize = PYRAMID_SIZE;
const IN_STOCK: usize = WASTE + TAPE_SIZE;
const STOCK_SIZE: usize = IN_STOCK + FrenchCard::COUNT;

/// The byte that shows each cell. Every other slot gives [`STOCK_SIZE`].
const BYTE_OF_SLOT: BySlot<u8> = {
    let (mut bytes, mut byte) = ([STOCK_SIZE as u8; _], 0);
    while byte < PYRAMID_SIZE {
        bytes[CELLS[byte].index()] = byte as u8;
        byte += 1;
    }
    BySlot::new(bytes)
};

impl Observe for Roman {
    /// The observation itself.
    type Cache = [u8; STOCK_SIZE + 1];

    const OBSERVATION_SIZE: usize = STOCK_SIZE + 1;

    fn observation_sizes(&self) -> Vec<u8> {
        [&[FrenchCard::COUNT as u8 + 1; IN_STOCK][..], &[2; FrenchCard::COUNT], &[TAPE_SIZE as u8 + 1]]
            .concat()
    }

    #[inline(always)]
    fn cache(position: &Position) -> Self::Cache {
        let mut observation = [0; Self::OBSERVATION_SIZE];
        for (byte, card) in observation.iter_mut().zip(position.cells()) {
            *byte = card.map_or(0, |card| card.number() + 1);
        }
        let waste = &mut observation[WASTE..][..position.waste.len() as usize];
        for (byte, card) in waste.iter_mut().rev().zip(position.pile(position.waste)) {
            *byte = card.number() + 1;
        }
        // The stock is the end of the tape.
        let next_slot = position.stock.first_slot();
        for (number, byte) in observation[IN_STOCK..STOCK_SIZE].iter_mut().enumerate() {
            *byte = u8::from(position.slot_of(FrenchCard::new(number)) >= next_slot);
        }
        observation[STOCK_SIZE] = position.stock_size() as u8;
        observation
    }

    /// Draws and removals are equally likely, so nothing branches on which it was.
    #[inline(always)]
    fn step(
        position: &mut Position,
        mv: Move,
        generator: &mut impl Generator,
        observation: &mut Self::Cache,
    ) -> i8 {
        Self::apply(position, mv, generator);
        let [first, second] = CARDS[mv];
        let slots = [position.slot_of(first), position.slot_of(second)];
        let (is_draw, takes_top) = (mv == DRAW, slots[0].max(slots[1]).is_on_tape());
        // The waste shifts one place either way. What comes in at its ends is corrected below.
        let from = WASTE + usize::from(takes_top) - usize::from(is_draw);
        observation.copy_within(from..from + TAPE_SIZE, WASTE);
        observation[IN_STOCK - 1] &= u8::from(!takes_top).wrapping_neg();
        let top = position.top_card();
        observation[WASTE] = choose(top.is_none(), 0, top.number() + 1);
        // For no card, and for one that is not in the pyramid, these land on the stock's size, set last.
        observation[IN_STOCK + usize::from(top)] = 0;
        for slot in slots {
            observation[usize::from(BYTE_OF_SLOT[slot])] = 0;
        }
        observation[STOCK_SIZE] = position.stock_size() as u8;
        slots.into_iter().map(|slot| i8::from(slot.is_cell())).sum()
    }

    #[inline(always)]
    fn observe(_: &Position, cache: &Self::Cache, observation: &mut [u8]) {
        observation.copy_from_slice(cache);
    }
}
