//! Counting move sequences, to test move generators.

use crate::{Failure, Generator, Rules, Stop, memory};

pub(crate) fn perft<R: Rules>(
    rules: R,
    start: &R::Position,
    generator: &impl Generator,
    depth: usize,
    stop: Stop,
) -> Result<u64, Failure> {
    if depth == 0 {
        return Ok(1);
    }
    // Play can circle, so the depth has no bound and the stack is on the heap.
    let mut stack = vec![(*start, generator.clone(), rules.legal_moves(start))];
    let (mut total, mut steps) = (0, 0u32);
    loop {
        let at_last_level = stack.len() == depth;
        let Some((position, generator, moves)) = stack.last_mut() else { return Ok(total) };
        if at_last_level {
            total += moves.len() as u64;
            stack.pop();
        } else if let Some(mv) = moves.next() {
            let (mut position, mut generator) = (*position, generator.clone());
            R::apply(&mut position, mv, &mut generator);
            memory::push(&mut stack, (position, generator, rules.legal_moves(&position)))?;
        } else {
            stack.pop();
        }
        steps = steps.wrapping_add(1);
        if steps.is_multiple_of(4096) && stop() {
            return Err(Failure::Interrupted);
        }
    }
}
