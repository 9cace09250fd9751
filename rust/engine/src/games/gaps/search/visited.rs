//! The states that a complete search has met. Keys are stored and compared whole.

use crate::games::gaps::shape::Array;
use crate::{Halt, Meter, SplitMix64, memory};

/// Keys are kept in pages, so that growing never copies them.
const PAGE: usize = 4096;
const FIRST_SLOTS: usize = 1024;
const SLOTS_BETWEEN_CHECKS: usize = 1 << 16;

/// A map from keys of bytes. It knows its own size to the byte and can be stopped while it
/// grows, which the standard map cannot.
pub(super) struct Visited<Key, Value> {
    /// Open addressing. A slot has the high half of a hash above a key's number plus one, or is zero.
    slots: Vec<u64>,
    pages: Vec<Vec<(Key, Value)>>,
    count: usize,
}

impl<Key: Array<u8> + PartialEq, Value> Visited<Key, Value> {
    pub(super) fn new() -> Self {
        Self { slots: Vec::new(), pages: Vec::new(), count: 0 }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(self.slots.as_slice()) + self.pages.len() * PAGE * size_of::<(Key, Value)>()
    }

    #[inline(always)]
    fn home(slot: u64, slot_count: usize) -> usize {
        (((slot >> 32) * slot_count as u64) >> 32) as usize
    }

    #[inline(always)]
    fn hash(key: &Key) -> u64 {
        let words = key.as_ref().as_chunks().0.iter().chain(key.as_ref().last_chunk());
        words.fold(0, |hash: u64, &word| {
            (hash.rotate_left(29) ^ u64::from_le_bytes(word)).wrapping_mul(SplitMix64::GAMMA)
        })
    }

    /// The value of a known key. A new one is added with `value`. `other_bytes` is what the search
    /// holds besides.
    #[inline(always)]
    pub(super) fn entry(
        &mut self,
        key: &Key,
        value: Value,
        other_bytes: usize,
        meter: &mut Meter,
    ) -> Result<Option<&mut Value>, Halt> {
        if self.count == self.pages.len() * PAGE || self.count * 2 >= self.slots.len() {
            self.grow(other_bytes, meter)?;
        }
        let tag = Self::hash(key) & !u64::from(u32::MAX);
        let mut at = Self::home(tag, self.slots.len());
        while self.slots[at] != 0 {
            let number = self.slots[at] as u32 as usize - 1;
            if (self.slots[at] ^ tag) >> 32 == 0 && self.pages[number / PAGE][number % PAGE].0 == *key {
                return Ok(Some(&mut self.pages[number / PAGE][number % PAGE].1));
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
        self.pages[self.count / PAGE].push((*key, value));
        self.count += 1;
        self.slots[at] = tag | self.count as u64;
        Ok(None)
    }

    #[cold]
    fn grow(&mut self, other_bytes: usize, meter: &mut Meter) -> Result<(), Halt> {
        if self.count == self.pages.len() * PAGE {
            meter.check_memory(other_bytes + self.bytes() + PAGE * size_of::<(Key, Value)>())?;
            memory::push(&mut self.pages, memory::with_capacity(PAGE)?)?;
        }
        if self.count * 2 >= self.slots.len() {
            let slot_count = (self.slots.len() * 2).max(FIRST_SLOTS);
            // A key's number must fit half a slot.
            u32::try_from(slot_count).map_err(|_| Halt::OverBudget)?;
            meter.check_memory(other_bytes + self.bytes() + slot_count * size_of::<u64>())?;
            let mut slots = memory::with_capacity(slot_count)?;
            while slots.len() < slot_count {
                meter.check()?;
                slots.resize(slot_count.min(slots.len() + SLOTS_BETWEEN_CHECKS), 0);
            }
            for chunk in self.slots.chunks(SLOTS_BETWEEN_CHECKS) {
                meter.check()?;
                for &slot in chunk.iter().filter(|&&slot| slot != 0) {
                    let mut at = Self::home(slot, slot_count);
                    while slots[at] != 0 {
                        at = (at + 1) & (slot_count - 1);
                    }
                    slots[at] = slot;
                }
            }
            self.slots = slots;
        }
        Ok(())
    }
}
