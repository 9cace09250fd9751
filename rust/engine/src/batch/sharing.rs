//! Searches on many threads, all within one memory budget.
//!
//! Every search has the whole budget, so its result does not depend on the threads. Most need little of it,
//! and run side by side within an equal share each. One that outgrows its share, or what the system gives,
//! runs again later with fewer others beside it, in the end alone.

use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, PoisonError};

use super::Poll;
use crate::model::threads::for_each_block;
use crate::{Failure, Halt, Stop, memory};

/// Runs `work` on every block, with the bytes that its searches may hold. `work` returns how many games it
/// did; after a halt it may get the same block again.
pub(super) fn search_blocks<B: Send, S: Default>(
    mut blocks: impl ExactSizeIterator<Item = B> + Send,
    max_memory: usize,
    mut threads: usize,
    poll: Poll,
    work: impl Fn(&mut S, &mut B, usize, Stop) -> Result<usize, Halt> + Sync,
) -> Result<(), Failure> {
    let done = AtomicUsize::new(0);
    let run = |blocks: &mut (dyn ExactSizeIterator<Item = B> + Send), threads: usize| {
        let deferred = Mutex::new(Vec::new());
        for_each_block(blocks, threads, &|_| poll(done.load(Relaxed)), |state, mut block, stop| {
            match work(state, &mut block, max_memory / threads, stop) {
                Ok(games) => _ = done.fetch_add(games, Relaxed),
                Err(Halt::OverShare | Halt::Failed(Failure::OutOfMemory)) if threads > 1 => {
                    memory::push(&mut deferred.lock().unwrap_or_else(PoisonError::into_inner), block)?;
                }
                Err(halt) => return Err(halt.into_failure()),
            }
            Ok(0)
        })?;
        Ok::<_, Failure>(deferred.into_inner().unwrap_or_else(PoisonError::into_inner))
    };
    threads = threads.clamp(1, blocks.len().max(1));
    let mut deferred = run(&mut blocks, threads)?;
    while !deferred.is_empty() {
        threads = (threads / 2).clamp(1, deferred.len());
        deferred = run(&mut deferred.into_iter(), threads)?;
    }
    Ok(())
}
