//! Searches on many threads, all within one memory budget.

use super::Poll;
use crate::model::threads::for_each_block;
use crate::search::pool::{Pool, Share};
use crate::{Failure, Halt, Stop};

/// Runs `work` on every block, with the share of the memory and the threads that its searches may use. `work` returns
/// how many games it did. It gets the same block again after it was refused a share that is large enough, and once
/// more, alone, after the system refused memory.
pub(super) fn search_blocks<B: Send, S: Default>(
    blocks: impl ExactSizeIterator<Item = B> + Send,
    max_memory: usize,
    threads: usize,
    poll: Poll,
    work: impl Fn(&mut S, &mut B, &Share, Stop) -> Result<usize, Halt> + Sync,
) -> Result<(), Failure> {
    let pool = Pool::new(max_memory, threads);
    for_each_block(blocks, threads, poll, |state, mut block, stop| {
        let share = pool.join();
        loop {
            // Even work that counts no memory claims some, so that it makes way for a search that must be alone.
            match share.claim(1, stop).and_then(|()| work(state, &mut block, &share, stop)) {
                Err(Halt::OverShare) => {}
                Err(Halt::Failed(Failure::OutOfMemory)) if share.ask_to_be_alone() => {}
                games => {
                    if share.is_large() {
                        *state = S::default();
                    }
                    return games.map_err(Halt::into_failure);
                }
            }
            *state = S::default();
            share.start_again(stop)?;
        }
    })
}
