//! The states that a complete search has met, in that order. Keys are stored and compared whole.

use super::key::Key;
use crate::games::gaps::search::state::permutations::RowPermutations;
use crate::games::gaps::shape::Shape;
use crate::simd::prefetch;
use crate::{Halt, Meter, VectorPath, memory};

/// Entries are kept in pages, so that growing never copies them.
const PAGE: usize = 4096;
const FIRST_SLOTS: usize = 1024;
const SLOTS_BETWEEN_CHECKS: usize = 1 << 16;

#[derive(Clone, Copy)]
pub(crate) struct Entry<S: Shape> {
    pub(crate) key: Key<S>,
    pub(crate) permutations: RowPermutations,
    /// The number of the first entry that led here.
    pub(crate) parent: u32,
    /// The permutations of the earlier entries with this key.
    pub(crate) earlier: RowPermutations,
}

impl<S: Shape> Entry<S> {
    #[inline(always)]
    pub(crate) fn new(key: Key<S>, permutations: RowPermutations, parent: u32) -> Self {
        Self { key, permutations, parent, earlier: RowPermutations::default() }
    }
}

/// A queue that forgets nothing. It knows its own size to the byte and can be stopped while it grows, which
/// the standard map cannot.
pub(crate) struct Visited<S: Shape> {
    /// Open addressing. A slot has a key's hash above its latest entry's number plus one, or is zero.
    slots: Vec<u64>,
    pages: Vec<Vec<Entry<S>>>,
    count: usize,
    /// How many entries have been taken from the queue.
    taken: usize,
    /// The entries not taken yet, if the newest is to be taken first.
    stack: Option<Vec<u32>>,
}

impl<S: Shape> Visited<S> {
    pub(crate) fn new(newest_first: bool) -> Self {
        Self { slots: Vec::new(), pages: Vec::new(), count: 0, taken: 0, stack: newest_first.then(Vec::new) }
    }

    pub(crate) fn bytes(&self) -> usize {
        let stack = self.stack.as_ref().map_or(0, |stack| 2 * stack.capacity() * size_of::<u32>());
        stack + size_of_val(self.slots.as_slice()) + self.pages.len() * PAGE * size_of::<Entry<S>>()
    }

    pub(crate) fn count(&self) -> usize {
        self.count
    }

    #[inline(always)]
    pub(crate) fn get(&self, number: usize) -> &Entry<S> {
        &self.pages[number / PAGE][number % PAGE]
    }

    /// The next entry to search, and its number.
    #[inline(always)]
    pub(crate) fn take(&mut self) -> Option<(Entry<S>, u32)> {
        let number = match &mut self.stack {
            Some(stack) => stack.pop()?,
            None => (self.taken < self.count).then(|| (self.taken as u32, self.taken += 1).0)?,
        };
        Some((*self.get(number as usize), number))
    }

    #[inline(always)]
    fn home(hash: u32, slot_count: usize) -> usize {
        ((u64::from(hash) * slot_count as u64) >> 32) as usize
    }

    /// Queues the permutations that are new for their keys, and counts each entry as a node. `other_bytes` is what the
    /// search holds besides.
    pub(crate) fn add(
        &mut self,
        batch: &[(Entry<S>, u32)],
        other_bytes: usize,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        meter.spend(batch.len() as u64)?;
        if self.count + batch.len() > (self.pages.len() * PAGE).min(self.slots.len() / 2) {
            self.grow(self.count + batch.len(), other_bytes, meter)?;
        }
        let known = self.count;
        VectorPath::chosen().run(
            #[inline(always)]
            || self.look_up(batch),
        );
        if let Some(stack) = &mut self.stack {
            memory::reserve(stack, batch.len())?;
            stack.extend((known as u32..self.count as u32).rev());
        }
        Ok(())
    }

    /// Nearly every look-up misses the cache, so a batch asks for all its slots and entries first.
    #[inline(always)]
    fn look_up(&mut self, batch: &[(Entry<S>, u32)]) {
        for &(_, hash) in batch {
            prefetch(&self.slots[Self::home(hash, self.slots.len())], 1);
        }
        for &(_, hash) in batch {
            let slot = self.slots[Self::home(hash, self.slots.len())];
            if slot != 0 && (slot >> 32) as u32 == hash {
                prefetch(self.get(slot as u32 as usize - 1), 1);
            }
        }
        for (entry, hash) in batch {
            self.add_one(entry, *hash);
        }
    }

    #[inline(always)]
    fn add_one(&mut self, entry: &Entry<S>, hash: u32) {
        let (mut at, mut earlier) = (Self::home(hash, self.slots.len()), RowPermutations::default());
        while self.slots[at] != 0 {
            let number = self.slots[at] as u32 as usize - 1;
            if (self.slots[at] >> 32) as u32 == hash && self.get(number).key == entry.key {
                let known = &mut self.pages[number / PAGE][number % PAGE];
                if self.stack.is_none() && number >= self.taken {
                    known.permutations = known.permutations | (entry.permutations - known.earlier);
                    return;
                }
                earlier = known.earlier | known.permutations;
                break;
            }
            at = (at + 1) & (self.slots.len() - 1);
        }
        let permutations = entry.permutations - earlier;
        if !permutations.is_empty() {
            self.pages[self.count / PAGE].push(Entry { permutations, earlier, ..*entry });
            self.count += 1;
            self.slots[at] = u64::from(hash) << 32 | self.count as u64;
        }
    }

    #[cold]
    fn grow(&mut self, count: usize, other_bytes: usize, meter: &mut Meter) -> Result<(), Halt> {
        while count > self.pages.len() * PAGE {
            meter.check_memory(other_bytes + self.bytes() + PAGE * size_of::<Entry<S>>())?;
            memory::push(&mut self.pages, memory::with_capacity(PAGE)?)?;
        }
        if count > self.slots.len() / 2 {
            let slot_count = (2 * count).next_power_of_two().max(FIRST_SLOTS);
            // An entry's number must fit half a slot.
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
                    let mut at = Self::home((slot >> 32) as u32, slot_count);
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
