//! The open and closed lists of the exhaustive search, in one table. Keys are stored and compared whole.
//!
//! Entries are numbered in the order in which they are met, and none is ever removed. A key that comes again with new
//! row permutations gets another entry for those, unless they can still be merged into one that waits.

use super::key::Key;
use crate::games::gaps::search::state::permutations::RowPermutations;
use crate::games::gaps::shape::Shape;
use crate::simd::prefetch;
use crate::{Halt, Meter, VectorPath, memory};

/// Entries are kept in pages, so that growing never copies them.
const PAGE: usize = 4096;
const FIRST_SLOTS: usize = 1024;
const SLOTS_BETWEEN_CHECKS: usize = 1 << 16;

/// A state that the search has met.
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

/// An entry on its way into the table.
pub(crate) struct Hashed<S: Shape> {
    pub(crate) entry: Entry<S>,
    /// The hash of its key.
    pub(crate) hash: u32,
}

impl<S: Shape> Hashed<S> {
    pub(crate) fn new(entry: Entry<S>) -> Self {
        Self { entry, hash: entry.key.hash() }
    }
}

/// An entry that was taken to be expanded.
pub(crate) struct Numbered<S: Shape> {
    pub(crate) entry: Entry<S>,
    pub(crate) number: u32,
}

/// Which entry is taken next: the oldest or the newest.
#[derive(PartialEq)]
pub(crate) enum Order {
    BreadthFirst,
    DepthFirst,
}

/// A key's hash in the high half, and in the low half the number of its latest entry plus one.
#[derive(Clone, Copy, PartialEq)]
struct Slot(u64);

impl Slot {
    const EMPTY: Self = Self(0);

    #[inline(always)]
    fn new(hash: u32, number: usize) -> Self {
        Self(u64::from(hash) << 32 | (number as u64 + 1))
    }

    #[inline(always)]
    fn hash(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    fn number(self) -> usize {
        self.0 as u32 as usize - 1
    }
}

/// Unlike the standard map, this knows its own size to the byte, and can be stopped while it grows.
pub(crate) struct Visited<S: Shape> {
    /// A hash table with linear probing, at most half full. Its length is a power of two.
    slots: Vec<Slot>,
    pages: Vec<Vec<Entry<S>>>,
    count: usize,
    /// Breadth first, the entries from this number on are open.
    taken: usize,
    /// Depth first, the numbers of the open entries.
    stack: Option<Vec<u32>>,
}

impl<S: Shape> Visited<S> {
    pub(crate) fn new(order: Order) -> Self {
        let stack = (order == Order::DepthFirst).then(Vec::new);
        Self { slots: Vec::new(), pages: Vec::new(), count: 0, taken: 0, stack }
    }

    pub(crate) fn bytes(&self) -> usize {
        // A stack that grows is briefly there twice.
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

    /// Closes the next open entry, and returns it.
    #[inline(always)]
    pub(crate) fn take(&mut self) -> Option<Numbered<S>> {
        let number = match &mut self.stack {
            Some(stack) => stack.pop()?,
            None if self.taken == self.count => return None,
            None => {
                self.taken += 1;
                self.taken as u32 - 1
            }
        };
        Some(Numbered { entry: *self.get(number as usize), number })
    }

    /// The slot at which the probing for `hash` starts.
    #[inline(always)]
    fn first_slot(hash: u32, slot_count: usize) -> usize {
        ((u64::from(hash) * slot_count as u64) >> 32) as usize
    }

    /// Opens the entries of `batch`, each under those of its permutations that are new for its key. Every entry counts
    /// as a node. `other_bytes` is the memory that the search holds besides this table.
    pub(crate) fn add(
        &mut self,
        batch: &[Hashed<S>],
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

    /// Nearly every look-up misses the cache, so all slots are prefetched first, and then the entries that they name.
    #[inline(always)]
    fn look_up(&mut self, batch: &[Hashed<S>]) {
        for &Hashed { hash, .. } in batch {
            prefetch(&self.slots[Self::first_slot(hash, self.slots.len())], 1);
        }
        for &Hashed { hash, .. } in batch {
            let slot = self.slots[Self::first_slot(hash, self.slots.len())];
            if slot != Slot::EMPTY && slot.hash() == hash {
                prefetch(self.get(slot.number()), 1);
            }
        }
        for Hashed { entry, hash } in batch {
            self.add_one(entry, *hash);
        }
    }

    #[inline(always)]
    fn add_one(&mut self, entry: &Entry<S>, hash: u32) {
        let mut at = Self::first_slot(hash, self.slots.len());
        let mut earlier = RowPermutations::default();
        while self.slots[at] != Slot::EMPTY {
            let number = self.slots[at].number();
            if self.slots[at].hash() == hash && self.get(number).key == entry.key {
                let known = &mut self.pages[number / PAGE][number % PAGE];
                let waits_in_the_queue = self.stack.is_none() && number >= self.taken;
                if waits_in_the_queue {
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
            self.slots[at] = Slot::new(hash, self.count);
            self.count += 1;
        }
    }

    /// Makes room for `count` entries in all.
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
            meter.check_memory(other_bytes + self.bytes() + slot_count * size_of::<Slot>())?;
            self.rehash(slot_count, meter)?;
        }
        Ok(())
    }

    /// Moves the slots into a table of this size. That can take long, so it works in pieces and can be stopped.
    fn rehash(&mut self, slot_count: usize, meter: &mut Meter) -> Result<(), Halt> {
        let mut slots = memory::with_capacity(slot_count)?;
        while slots.len() < slot_count {
            meter.check()?;
            slots.resize(slot_count.min(slots.len() + SLOTS_BETWEEN_CHECKS), Slot::EMPTY);
        }
        for chunk in self.slots.chunks(SLOTS_BETWEEN_CHECKS) {
            meter.check()?;
            for &slot in chunk.iter().filter(|&&slot| slot != Slot::EMPTY) {
                let mut at = Self::first_slot(slot.hash(), slot_count);
                while slots[at] != Slot::EMPTY {
                    at = (at + 1) & (slot_count - 1);
                }
                slots[at] = slot;
            }
        }
        self.slots = slots;
        Ok(())
    }
}
