//! The value of the card in each slot. Suits do not matter in a game of pairs.

use super::slots::free_cells;

#[derive(Clone, Copy)]
pub(crate) struct Cards {
    /// The value in each slot, or 0.
    pub(crate) values: [u8; 64],
    /// The slots of each value.
    pub(crate) worth: [u64; 16],
    /// What a pair adds up to. A card of this value is a *single*, and goes alone.
    pub(crate) pair_sum: u8,
}

impl Cards {
    /// From the slots that hold a card, each with its value.
    #[inline(always)]
    pub(crate) fn new(pair_sum: u8, cards: impl Iterator<Item = (usize, u8)>) -> Self {
        let mut new = Self { values: [0; 64], worth: [0; 16], pair_sum };
        for (slot, value) in cards {
            new.values[slot] = value;
            new.worth[usize::from(value)] |= 1 << slot;
        }
        new
    }

    #[inline(always)]
    pub(crate) fn slots_worth(&self, value: u8) -> u64 {
        self.worth[usize::from(value) % 16]
    }

    #[inline(always)]
    pub(crate) fn singles(&self) -> u64 {
        self.slots_worth(self.pair_sum)
    }

    /// How many removals it takes to empty these slots.
    #[inline(always)]
    pub(super) fn removals_of(&self, slots: u64) -> u16 {
        (slots.count_ones() + (slots & self.singles()).count_ones()) as u16 / 2
    }

    /// The slots whose value pairs with the card in `slot`. An empty slot and a single have none.
    #[inline(always)]
    pub(crate) fn partners(&self, slot: usize) -> u64 {
        let value = self.values[slot % 64];
        self.slots_worth(self.pair_sum - value) * u64::from(value != 0)
    }
}

/// `left` once those of `cells` that are free, or become so, have gone.
#[inline(always)]
pub(crate) fn without_free(mut left: u64, cells: u64) -> u64 {
    while let free @ 1.. = free_cells(left) & cells {
        left ^= free;
    }
    left
}
