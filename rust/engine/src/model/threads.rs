//! Sharing out blocks of work. The threads live for one call, so a forked child inherits no dead pool.

use std::collections::VecDeque;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::mpsc::{RecvTimeoutError, channel};
use std::sync::{Mutex, OnceLock, PoisonError};
use std::time::Duration;

use crate::{Failure, Stop, memory};

/// Called often, on the caller's thread alone, with the number of games done. `true` stops the batch.
pub type Poll<'a> = &'a dyn Fn(usize) -> bool;

/// More threads than this help on no machine.
pub const MOST_THREADS: usize = 1024;

/// The address space that a thread takes as it starts: its stack, and 128 MiB from which glibc cuts an arena.
const BYTES_TO_START: usize = 136 << 20;

/// How many of the `wanted` new threads the system has memory for. It must be asked first: a thread that
/// runs out while it sets itself up aborts the process.
pub fn threads_that_fit(wanted: usize) -> usize {
    let Ok(mut probes) = memory::with_capacity(wanted) else { return 0 };
    probes.extend((0..wanted).map_while(|_| memory::probe(BYTES_TO_START).ok()));
    probes.len()
}

/// Counts the games of blocks that finish in any order, up to the first block that is not finished.
#[derive(Default)]
struct Prefix {
    blocks: usize,
    games: usize,
    /// The games of each later block, if it is finished.
    ahead: VecDeque<Option<usize>>,
}

impl Prefix {
    fn finish(&mut self, block: usize, games: usize) -> Result<(), Failure> {
        let at = block - self.blocks;
        if let Some(more) = (at + 1).checked_sub(self.ahead.len()) {
            self.ahead.try_reserve(more)?;
            self.ahead.resize(at + 1, None);
        }
        self.ahead[at] = Some(games);
        while let Some(&Some(games)) = self.ahead.front() {
            self.ahead.pop_front();
            self.blocks += 1;
            self.games += games;
        }
        Ok(())
    }
}

/// Runs `work` on every block, each thread with a state of its own. `work` returns how many games it did.
/// The first failure stops all threads.
///
/// `poll` gets the number of games before the first unfinished block, so it may read their results.
pub(crate) fn for_each_block<B, S: Default>(
    blocks: impl ExactSizeIterator<Item = B> + Send,
    threads: usize,
    poll: Poll,
    work: impl Fn(&mut S, B, Stop) -> Result<usize, Failure> + Sync,
) -> Result<(), Failure> {
    let workers = threads_that_fit(threads.min(blocks.len()).min(MOST_THREADS).saturating_sub(1));
    let (blocks, failure, done) = (Mutex::new(blocks.enumerate()), OnceLock::new(), AtomicUsize::new(0));
    let prefix = Mutex::new(Prefix::default());
    let finish = |block, games| {
        let mut prefix = prefix.lock().unwrap_or_else(PoisonError::into_inner);
        prefix.finish(block, games).map(|()| done.store(prefix.games, Release))
    };
    let has_failed = || failure.get().is_some();
    let take_blocks = |stop: Stop| {
        let mut state = S::default();
        let next_block = || blocks.lock().unwrap_or_else(PoisonError::into_inner).next();
        while let Some((number, block)) = (!stop()).then(next_block).flatten() {
            if let Err(error) = work(&mut state, block, stop).and_then(|games| finish(number, games)) {
                _ = failure.set(error);
            }
        }
    };
    let poll_for_all = || {
        if poll(done.load(Acquire)) {
            _ = failure.set(Failure::Interrupted);
        }
        has_failed()
    };
    std::thread::scope(|scope| {
        // Nothing is sent: a receiver learns when every sender has been dropped.
        let ((starting, all_started), (alive, all_gone)) = (channel::<()>(), channel::<()>());
        // No block is handed out until every thread has started, or it could take the memory to start with.
        let gate = blocks.lock();
        for _ in 0..workers {
            let (starting, alive, take_blocks) = (starting.clone(), alive.clone(), &take_blocks);
            // If the system refuses a thread, the others do its share.
            _ = std::thread::Builder::new().spawn_scoped(scope, move || {
                drop(starting);
                take_blocks(&has_failed);
                drop(alive);
            });
        }
        drop((starting, alive));
        _ = all_started.recv();
        drop(gate);
        take_blocks(&poll_for_all);
        while all_gone.recv_timeout(Duration::from_millis(5)) == Err(RecvTimeoutError::Timeout) {
            poll_for_all();
        }
    });
    failure.into_inner().map_or(Ok(()), Err)
}

/// Hands `consume` what `produce` makes of each of `0..count`, in order and on the caller's thread, while other
/// threads produce ahead. So the threads change no result. One product should take some 30 µs.
#[inline(always)]
pub(crate) fn map_in_order<T: Send + Sync, E: From<Failure>>(
    count: usize,
    threads: usize,
    produce: impl Fn(usize) -> T + Sync,
    mut consume: impl FnMut(&T) -> Result<(), E>,
) -> Result<(), E> {
    // Starting a thread takes as long as a few products, and more threads than this would only wait for `consume`.
    let workers = threads.min(count / 8).min(16).saturating_sub(1);
    if workers == 0 {
        return (0..count).try_for_each(|at| consume(&produce(at)));
    }
    let (products, next) = (memory::collect((0..count).map(|_| OnceLock::new()))?, AtomicUsize::new(0));
    let product = |at: usize| products[at].get_or_init(|| produce(at));
    let produce_next = || Some(next.fetch_add(1, Relaxed)).filter(|&at| at < count).map(product).is_some();
    std::thread::scope(|scope| {
        for _ in 0..threads_that_fit(workers) {
            _ = std::thread::Builder::new().spawn_scoped(scope, || while produce_next() {});
        }
        let consumed = (0..count).try_for_each(|at| {
            while products[at].get().is_none() && produce_next() {}
            consume(product(at))
        });
        next.store(count, Relaxed);
        consumed
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_block_counts_only_once_all_before_it_are_finished() {
        let mut prefix = Prefix::default();
        let counts = [(2, 100), (0, 1), (4, 10_000), (1, 10), (3, 1000)].map(|(block, games)| {
            prefix.finish(block, games).unwrap();
            prefix.games
        });
        assert_eq!(counts, [0, 1, 1, 111, 11_111]);
    }
}
