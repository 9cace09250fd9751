//! Roman as an agent sees it: the pyramid, the waste from the top, which cards are in the stock, and how many.

use std::hint::select_unpredictable as choose;

use super::Roman;
use super::moves::{CARDS, DRAW};
use super::position::{CELLS, EMPTY_SLOT, NO_CARD, PYRAMID_SIZE, Position, TAPE_SIZE, TAPE_SLOT};
use crate::{Move, Observe};

const WASTE: usize = PYRAMID_SIZE;
const IN_STOCK: usize = WASTE + TAPE_SIZE;
const STOCK_SIZE: usize = IN_STOCK + NO_CARD as usize;

const BYTE_OF_SLOT: [u8; 64] = {
    let (mut bytes, mut byte) = ([STOCK_SIZE as u8; 64], 0);
    while byte < PYRAMID_SIZE {
        bytes[CELLS[byte] as usize] = byte as u8;
        byte += 1;
    }
    bytes
};

impl Observe for Roman {
    /// The observation itself.
    type Memo = [u8; STOCK_SIZE + 1];

    const OBSERVATION_SIZE: usize = STOCK_SIZE + 1;

    fn observation_sizes(&self) -> Vec<u8> {
        [&[NO_CARD + 1; IN_STOCK][..], &[2; NO_CARD as usize], &[TAPE_SIZE as u8 + 1]].concat()
    }

    #[inline(always)]
    fn memo(position: &Position) -> Self::Memo {
        let mut observation = [0; Self::OBSERVATION_SIZE];
        for (byte, card) in observation.iter_mut().zip(position.cells()) {
            *byte = card.map_or(0, |card| card + 1);
        }
        let waste = &mut observation[WASTE..][..position.waste.count_ones() as usize];
        for (byte, card) in waste.iter_mut().rev().zip(position.pile(position.waste)) {
            *byte = card + 1;
        }
        // The stock is the end of the tape.
        let next_slot = TAPE_SLOT + position.stock.trailing_zeros() as u8;
        for (card, byte) in (0..).zip(&mut observation[IN_STOCK..STOCK_SIZE]) {
            *byte = u8::from(position.slot_of(card) >= next_slot);
        }
        observation[STOCK_SIZE] = position.stock_size() as u8;
        observation
    }

    /// Draws and removals are equally likely, so nothing branches on which it was.
    #[inline(always)]
    fn follow(position: &Position, mv: Move, _: u8, observation: &mut Self::Memo) -> i8 {
        let [first, second] = CARDS[mv.index() % 128];
        let slots = [position.slot_of(first), position.slot_of(second)];
        let (is_draw, takes_top) = (mv == DRAW, slots[0].max(slots[1]) > EMPTY_SLOT);
        // The waste shifts one place either way. What comes in at its ends is put right below.
        let from = WASTE + usize::from(takes_top) - usize::from(is_draw);
        observation.copy_within(from..from + TAPE_SIZE, WASTE);
        observation[IN_STOCK - 1] &= u8::from(!takes_top).wrapping_neg();
        let top = position.card_in(position.top_slot());
        observation[WASTE] = choose(top == NO_CARD, 0, top + 1);
        // For no card, and for one that is not in the pyramid, these land on the stock's size.
        observation[IN_STOCK + usize::from(top)] = 0;
        for slot in slots {
            observation[usize::from(BYTE_OF_SLOT[usize::from(slot % 64)])] = 0;
        }
        observation[STOCK_SIZE] = position.stock_size() as u8;
        slots.into_iter().map(|slot| i8::from(slot < EMPTY_SLOT)).sum()
    }

    #[inline(always)]
    fn observe(_: &Position, memo: &Self::Memo, observation: &mut [u8]) {
        observation.copy_from_slice(memo);
    }
}
