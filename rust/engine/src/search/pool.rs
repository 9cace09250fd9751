//! The memory and the threads that the searches of one batch have between them.
//!
//! Every search has the whole budget, so its result does not depend on the threads. Most need little of it, and run
//! side by side. When the memory runs short, the oldest search waits for it, and any other gives up what it has and
//! starts again later. That is the *wait-die* scheme (Rosenkrantz, Stearns and Lewis, "System Level Concurrency
//! Control for Distributed Database Systems", 1978), in which no two searches can wait for each other.

use std::cell::Cell;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use crate::{Failure, Halt, Stop};

/// Memory is claimed in steps, so that a search seldom takes the lock. So many of them make one thread's equal share.
const STEPS_PER_THREAD: usize = 16;
/// A search that waits looks this often whether it can go on, or must stop.
const PAUSE: Duration = Duration::from_millis(2);

pub(crate) struct Pool {
    max_memory: usize,
    threads: usize,
    ledger: Mutex<Ledger>,
    /// How many searches are at work, and not waiting.
    working: AtomicUsize,
}

#[derive(Default)]
struct Ledger {
    /// The sum of all claims. It exceeds the pool's memory only while the oldest search waits.
    claimed: u128,
    /// The ticket of each search, oldest first.
    tickets: Vec<u64>,
}

impl Pool {
    pub(crate) fn new(max_memory: usize, threads: usize) -> Self {
        Self { max_memory, threads: threads.max(1), ledger: Mutex::default(), working: AtomicUsize::new(0) }
    }

    /// The share of a new search, which has no memory yet.
    pub(crate) fn join(&self) -> Share<'_> {
        let mut ledger = self.ledger();
        let ticket = ledger.tickets.last().map_or(0, |youngest| youngest + 1);
        ledger.tickets.push(ticket);
        self.working.fetch_add(1, Relaxed);
        Share { pool: self, ticket, held: Cell::new(0), needed: Cell::new(0) }
    }

    fn ledger(&self) -> MutexGuard<'_, Ledger> {
        self.ledger.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn step(&self) -> usize {
        (self.max_memory / self.threads / STEPS_PER_THREAD).max(1)
    }

    fn has_room_for(&self, claimed: u128) -> bool {
        claimed <= self.max_memory as u128
    }

    fn pause(&self, stop: Stop) -> Result<(), Failure> {
        self.working.fetch_sub(1, Relaxed);
        std::thread::sleep(PAUSE);
        self.working.fetch_add(1, Relaxed);
        if stop() { Err(Failure::Interrupted) } else { Ok(()) }
    }
}

/// What one search has of a [`Pool`], until it is dropped.
pub(crate) struct Share<'a> {
    pool: &'a Pool,
    ticket: u64,
    held: Cell<usize>,
    /// The bytes that it last asked for, whether or not it got them.
    needed: Cell<usize>,
}

impl Share<'_> {
    /// The threads that the search may use now: its own, and its part of those that have nothing to do.
    pub(crate) fn threads(&self) -> usize {
        (self.pool.threads / self.pool.working.load(Relaxed).max(1)).max(1)
    }

    /// Whether the search holds so much that the other threads must get it back when the search ends.
    pub(crate) fn is_large(&self) -> bool {
        self.pool.threads > 1 && self.held.get() > self.pool.step()
    }

    /// Makes sure of `bytes` in all, which the pool must have. Only the oldest search is never refused.
    #[inline]
    pub(crate) fn claim(&self, bytes: usize, stop: Stop) -> Result<(), Halt> {
        if bytes <= self.held.get() { Ok(()) } else { self.grow(bytes, stop) }
    }

    #[cold]
    fn grow(&self, bytes: usize, stop: Stop) -> Result<(), Halt> {
        let pool = self.pool;
        let bytes = bytes.div_ceil(pool.step()).saturating_mul(pool.step()).min(pool.max_memory);
        self.needed.set(bytes);
        let mut ledger = pool.ledger();
        let claimed = ledger.claimed + (bytes - self.held.get()) as u128;
        if !pool.has_room_for(claimed) && ledger.tickets[0] != self.ticket {
            return Err(Halt::OverShare);
        }
        // The oldest search claims before it waits, so that no other can take what becomes free.
        ledger.claimed = claimed;
        self.held.set(bytes);
        #[cfg(target_os = "linux")]
        crate::model::allocator::release_freed_pages(self.is_large());
        while !pool.has_room_for(ledger.claimed) {
            drop(ledger);
            pool.pause(stop)?;
            ledger = pool.ledger();
        }
        Ok(())
    }

    /// Makes the next [`Self::start_again`] wait for all the memory. Returns `false` if the search was alone already.
    pub(crate) fn ask_to_be_alone(&self) -> bool {
        self.needed.set(self.pool.max_memory);
        self.pool.threads > 1 && self.held.get() < self.pool.max_memory
    }

    /// Gives the memory back, and waits until the search can have what it last asked for.
    pub(crate) fn start_again(&self, stop: Stop) -> Result<(), Failure> {
        self.pool.ledger().claimed -= self.held.take() as u128;
        loop {
            match self.claim(self.needed.get(), stop) {
                Err(Halt::OverShare) => self.pool.pause(stop)?,
                claimed => return claimed.map_err(Halt::into_failure),
            }
        }
    }
}

impl Drop for Share<'_> {
    fn drop(&mut self) {
        let mut ledger = self.pool.ledger();
        ledger.claimed -= self.held.get() as u128;
        ledger.tickets.retain(|&ticket| ticket != self.ticket);
        self.pool.working.fetch_sub(1, Relaxed);
        #[cfg(target_os = "linux")]
        crate::model::allocator::release_freed_pages(false);
    }
}

#[cfg(test)]
mod tests {
    use std::cell::RefCell;

    use super::*;

    const NEVER: Stop = &|| false;

    #[test]
    fn a_search_may_have_all_the_memory_and_threads_that_the_others_leave() {
        let pool = Pool::new(3200, 2);
        let (older, younger) = (pool.join(), pool.join());
        assert_eq!((older.claim(1, NEVER), younger.claim(3100, NEVER)), (Ok(()), Ok(())));
        assert_eq!((younger.claim(3101, NEVER), younger.threads()), (Err(Halt::OverShare), 1));
        drop(older);
        assert_eq!((younger.claim(3200, NEVER), younger.threads()), (Ok(()), 2));
    }

    #[test]
    fn the_oldest_search_waits_and_no_other_takes_what_it_waits_for() {
        let pool = Pool::new(3200, 2);
        let (oldest, large, small) = (pool.join(), RefCell::new(Some(pool.join())), pool.join());
        large.borrow().as_ref().unwrap().claim(2000, NEVER).unwrap();
        assert_eq!(oldest.claim(2000, &|| true), Err(Failure::Interrupted.into()));
        assert_eq!(small.claim(1, NEVER), Err(Halt::OverShare));
        let let_the_large_one_end = || large.take().is_none();
        assert_eq!(oldest.claim(3200, &let_the_large_one_end), Ok(()));
        assert_eq!(small.start_again(&|| true), Err(Failure::Interrupted));
    }
}
