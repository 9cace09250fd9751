//! What a player can prove without knowing the order of the stock: that a win is certain, or that there is none.
//!
//! The `workspace` of each function must have met no other pyramid since its relaxed game was reset.

use super::board::Board;
use super::{Workspace, verdict};
use crate::games::pyramid::Position;
use crate::{Halt, Meter, Move};

/// The slots whose cards a player cannot tell. A lone unseen card can only be where it is.
#[inline(always)]
pub(super) fn unknown(position: &Position) -> u64 {
    let unseen = position.unseen();
    if unseen.is_power_of_two() { 0 } else { unseen }
}

/// Whether a legal move takes a King. No move is better, because a King needs no partner and can only be in the way.
#[inline(always)]
pub(super) fn takes_a_king(position: &Position, mv: Move) -> bool {
    position.taken_by(mv).is_power_of_two()
}

/// Whether the relaxed game can be won once the slots `taken` are empty. If not, no order of the stock can be won.
#[inline(always)]
pub(super) fn has_hope(
    board: &Board,
    position: &Position,
    taken: u64,
    workspace: &mut Workspace,
    meter: &mut Meter,
) -> Result<bool, Halt> {
    let left = board.without_free_kings(position.progress.left & !taken);
    workspace.relaxed.can_win(board, left, 0, meter)
}

/// A way to empty the slots of `goal` that removes no card of the `unknown` slots, and so works whatever they hold.
/// If no card is unknown, this is the solver's answer.
pub(super) fn certain_win(
    position: &Position,
    goal: u64,
    unknown: u64,
    workspace: &mut Workspace,
    meter: &mut Meter,
) -> Result<Option<Vec<Move>>, Halt> {
    let board = Board::of(position, goal).with_blanks(unknown);
    let states = verdict::winning_states(&board, workspace, meter)?;
    Ok(states.map(|states| board.moves_through(*position, states.into_iter().rev())))
}

/// Whether there is a [`certain_win`], which is quicker to tell than its moves.
pub(super) fn has_certain_win(
    position: &Position,
    goal: u64,
    workspace: &mut Workspace,
    meter: &mut Meter,
) -> Result<bool, Halt> {
    let board = Board::of(position, goal).with_blanks(unknown(position));
    Ok(verdict::winning_states(&board, workspace, meter)?.is_some())
}
