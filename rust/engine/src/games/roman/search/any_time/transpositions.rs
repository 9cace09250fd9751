//! A transposition table: the sets of cards that a search has met, each with the largest stock that it had.
//!
//! Keys are exact, so a collision cannot give a wrong answer. It only overwrites an entry, whose position is then
//! searched again.

use std::hint::select_unpredictable;

use super::Node;
use crate::games::roman::slots::Pile;
use crate::{Failure, SplitMix64, memory};

/// A set of cards. The pyramid's cells are the low 32 bits, and the tape's 31 places the high ones.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Key(u64);

impl Key {
    /// Bit 32 tells these keys from those of [`Self::of_all_cards`].
    #[inline(always)]
    pub(super) fn of_pyramid(node: &Node) -> Self {
        Self(u64::from(node.pyramid.bits()) | 1 << 32)
    }

    #[inline(always)]
    pub(super) fn of_all_cards(node: &Node) -> Self {
        Self(u64::from(node.pyramid.bits()) | u64::from((node.waste | node.stock).bits()) << 33)
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: Key,
    stock: Pile,
    generation: u32,
}

#[derive(Default)]
pub(super) struct Transpositions {
    entries: Vec<Entry>,
    /// Counts the searches. An entry of an earlier one is empty, so clearing the table need not write to it.
    generation: u32,
}

impl Transpositions {
    const INDEX_BITS: u32 = 12;
    pub(super) const BYTES: usize = size_of::<Entry>() << Self::INDEX_BITS;

    pub(super) fn clear(&mut self) -> Result<(), Failure> {
        self.generation = self.generation.wrapping_add(1);
        if self.entries.is_empty() || self.generation == 0 {
            *self = Self { entries: memory::defaults(1 << Self::INDEX_BITS)?, generation: 1 };
        }
        Ok(())
    }

    /// Records these cards, and returns whether they were met before with a stock that was no smaller.
    #[inline(always)]
    pub(super) fn record_and_test(&mut self, key: Key, stock: Pile) -> bool {
        let hash = key.0.wrapping_mul(SplitMix64::GAMMA);
        let entry = &mut self.entries[(hash >> (64 - Self::INDEX_BITS)) as usize];
        let is_same = (entry.key == key) & (entry.generation == self.generation);
        // Draws take a stock's lowest bits first, so the larger of two stocks is also the larger number.
        let was_met = is_same & (entry.stock.bits() >= stock.bits());
        let largest_stock = select_unpredictable(was_met, entry.stock, stock);
        *entry = Entry { key, stock: largest_stock, generation: self.generation };
        was_met
    }
}
