//! Solving the deal of each seed.

use super::sharing::search_blocks;
use super::{Poll, Seeds};
use crate::{Budget, Failure, Meter, Solve, VectorPath, Verdict, memory};

/// The arrays that a survey fills, both of one length.
pub struct Verdicts<'a> {
    /// Each deal's [`Verdict`], as a number.
    pub verdicts: &'a mut [u8],
    /// How many positions its search looked at.
    pub nodes: &'a mut [i64],
}

/// Solves as many deals as `out` has room for.
pub fn survey<R: Solve>(
    rules: R,
    seeds: Seeds,
    budget: Budget,
    out: Verdicts,
    threads: usize,
    poll: Poll,
) -> Result<(), Failure> {
    let size = rules.deals_per_block();
    let blocks = out.verdicts.chunks_mut(size).zip(out.nodes.chunks_mut(size)).enumerate();
    let blocks = blocks.map(|(block, (verdicts, nodes))| (block * size, Verdicts { verdicts, nodes }));
    search_blocks(blocks, budget.max_memory, threads, poll, |workspace, (first, out), share, stop| {
        let seeds = memory::collect((*first..*first + out.nodes.len()).map(|index| seeds.get(index)))?;
        let mut at = 0;
        rules.search_deals(&seeds, workspace, VectorPath::chosen(), |search| {
            let mut meter = Meter::sharing(budget, share, stop);
            out.verdicts[at] = Verdict::of(search(&mut meter))? as u8;
            out.nodes[at] = meter.nodes() as i64;
            at += 1;
            Ok(())
        })?;
        Ok(seeds.len())
    })
}
