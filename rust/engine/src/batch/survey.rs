//! Solving the deal of each seed, all threads within one memory budget.
//!
//! Every deal has the whole budget, so its result does not depend on the threads. Most need little of it,
//! and run side by side within an equal share each. A deal that outgrows its share, or what the system
//! gives, runs again later with fewer others beside it, in the end alone.

use std::sync::{Mutex, PoisonError};

use super::threads::for_each_block;
use super::{Poll, Seeds};
use crate::{Budget, Failure, Halt, Meter, Solve, VectorPath, Verdict, memory};

/// The arrays that a survey fills, both of one length.
pub struct Verdicts<'a> {
    /// Each deal's [`Verdict`], as a number.
    pub verdicts: &'a mut [u8],
    /// How many positions its search looked at.
    pub nodes: &'a mut [i64],
}

/// The index of its first deal, and its part of the arrays.
type Block<'a> = (usize, Verdicts<'a>);

/// Solves as many deals as `out` has room for.
pub fn survey<R: Solve>(
    rules: R,
    seeds: Seeds,
    budget: Budget,
    out: Verdicts,
    threads: usize,
    poll: Poll,
) -> Result<(), Failure> {
    let (size, total) = (rules.deals_per_block(), out.nodes.len());
    let blocks = out.verdicts.chunks_mut(size).zip(out.nodes.chunks_mut(size)).enumerate();
    let blocks = blocks.map(|(block, (verdicts, nodes))| (block * size, Verdicts { verdicts, nodes }));
    let mut threads = threads.clamp(1, blocks.len().max(1));
    let mut deferred = survey_blocks(rules, seeds, budget, blocks, threads, poll)?;
    while !deferred.is_empty() {
        threads = (threads / 2).clamp(1, deferred.len());
        let done = total - deferred.iter().map(|(_, block)| block.nodes.len()).sum::<usize>();
        deferred =
            survey_blocks(rules, seeds, budget, deferred.into_iter(), threads, &|more| poll(done + more))?;
    }
    Ok(())
}

/// Returns the blocks that outgrew their share. One thread has the whole budget, and returns none.
fn survey_blocks<'a, R: Solve>(
    rules: R,
    seeds: Seeds,
    budget: Budget,
    blocks: impl ExactSizeIterator<Item = Block<'a>> + Send,
    threads: usize,
    poll: Poll,
) -> Result<Vec<Block<'a>>, Failure> {
    let (deferred, memory_share) = (Mutex::new(Vec::new()), budget.max_memory / threads);
    for_each_block(blocks, threads, poll, |workspace, (first, out): Block<'a>, stop| {
        let seeds = memory::collect((first..first + out.nodes.len()).map(|index| seeds.get(index)))?;
        let mut at = 0;
        let searched = rules.search_deals(&seeds, workspace, VectorPath::chosen(), |search| {
            let mut meter = Meter::sharing(budget, memory_share, stop);
            out.verdicts[at] = Verdict::of(search(&mut meter))? as u8;
            out.nodes[at] = meter.nodes() as i64;
            at += 1;
            Ok(())
        });
        match searched {
            Ok(()) => Ok(seeds.len()),
            Err(Halt::OverShare | Halt::Failed(Failure::OutOfMemory)) if threads > 1 => {
                memory::push(&mut deferred.lock().unwrap_or_else(PoisonError::into_inner), (first, out))?;
                Ok(0)
            }
            Err(halt) => Err(halt.into_failure()),
        }
    })?;
    Ok(deferred.into_inner().unwrap_or_else(PoisonError::into_inner))
}
