//! A hash table of small numbers, which keeps to a search's budget of memory.

use crate::{Halt, Meter, SplitMix64, memory};

const SMALLEST: usize = 1024;

/// Open addressing. No key is 0.
#[derive(Default)]
pub(crate) struct Table<V: Copy = u16> {
    entries: Vec<Entry<V>>,
    used: usize,
}

#[derive(Clone, Copy, Default)]
#[repr(C, packed)]
struct Entry<V: Copy> {
    key: u64,
    value: V,
}

impl<V: Copy + Default> Table<V> {
    pub(crate) fn new() -> Self {
        let mut table = Self::default();
        table.clear();
        table
    }

    /// Also shrinks it, so that no search depends on the one before it.
    pub(crate) fn clear(&mut self) {
        self.entries.clear();
        self.entries.shrink_to(SMALLEST);
        self.entries.resize(SMALLEST, Entry::default());
        self.used = 0;
    }

    pub(crate) fn bytes(&self) -> usize {
        self.entries.len() * size_of::<Entry<V>>()
    }

    /// The place of `key`, or the empty one where it would go.
    #[inline(always)]
    fn place(&self, key: u64) -> usize {
        let mut at = (key.wrapping_mul(SplitMix64::GAMMA) >> (64 - self.entries.len().ilog2())) as usize;
        while { self.entries[at].key } != key && self.entries[at].key != 0 {
            at = (at + 1) & (self.entries.len() - 1);
        }
        at
    }

    #[inline(always)]
    pub(crate) fn get(&self, key: u64) -> Option<V> {
        let entry = self.entries[self.place(key)];
        (entry.key != 0).then_some(entry.value)
    }

    /// `other_bytes` are those of the search's other buffers.
    #[inline(always)]
    pub(crate) fn set(
        &mut self,
        key: u64,
        value: V,
        other_bytes: usize,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let at = self.place(key);
        self.used += usize::from(self.entries[at].key == 0);
        self.entries[at] = Entry { key, value };
        if 2 * self.used > self.entries.len() { self.grow(other_bytes, meter) } else { Ok(()) }
    }

    #[cold]
    fn grow(&mut self, other_bytes: usize, meter: &mut Meter) -> Result<(), Halt> {
        meter.check_memory(other_bytes + 5 * self.bytes())?;
        let larger = memory::defaults(4 * self.entries.len())?;
        for entry in std::mem::replace(&mut self.entries, larger).into_iter().filter(|entry| entry.key != 0) {
            let at = self.place(entry.key);
            self.entries[at] = entry;
        }
        Ok(())
    }
}
