//! The complete search of Roman when a draw waits until no removal is legal: depth first, with sleep sets.
//!
//! Draws are then forced, so the search skips to the next card that has a partner. It visits some forty nodes a
//! deal, which is too few for a transposition table to pay. This file searches one deal and gives its win. [`lanes`]
//! takes the same [`step`] for many deals at once, and gives only their verdicts.

mod lanes;
mod step;

pub(super) use self::lanes::{Decision, decide_all};
use self::step::{Node, step};
use super::board::{Board, Line};
use crate::{Halt, Meter};

/// The way to win `board`, if there is one.
pub(super) fn search(board: &Board, meter: &mut Meter) -> Result<Option<Line>, Halt> {
    meter.spend(1)?;
    if board.lacks_partners() {
        return Ok(None);
    }
    let slots_worth = |value| (board.cells.worth(value), board.tape.worth(value));
    let mut line = Line::new();
    // Each node with the length of the line that leads to it.
    let mut pending = vec![(Node::of(board), 0)];
    while let Some((node, depth)) = pending.pop() {
        meter.spend(1)?;
        line.truncate(depth);
        let step = step(board.cells, board.tape, slots_worth, node);
        if step.has_sibling {
            pending.push((step.sibling, depth));
        }
        // A line lists only the pairs. The draws and the Tens follow from them.
        if !step.removed.cells.is_empty() {
            line.push(step.removed);
        }
        if step.child.pyramid.is_empty() {
            return Ok(Some(line));
        }
        if step.has_child {
            pending.push((step.child, line.len()));
        }
    }
    Ok(None)
}
