//! Whether Pyramid can be won: depth first, through the states that the relaxed game does not rule out.

use super::Workspace;
use super::board::{Board, State};
use crate::games::pairs::slots::TAPE;
use crate::games::pyramid::Position;
use crate::games::pyramid::moves::KING;
use crate::{Halt, Meter, Move};

pub(super) fn search(
    position: &Position,
    board: &Board,
    workspace: &mut Workspace,
    meter: &mut Meter,
) -> Result<Option<Vec<Move>>, Halt> {
    workspace.relaxed.reset();
    let states = winning_states(board, workspace, meter)?;
    Ok(states.map(|states| board.moves_through(*position, states.into_iter().rev())))
}

/// The states of a win, the last one first. What `workspace` knows of the relaxed game must hold for this pyramid.
pub(super) fn winning_states(
    board: &Board,
    workspace: &mut Workspace,
    meter: &mut Meter,
) -> Result<Option<Vec<State>>, Halt> {
    if board.goal & TAPE != 0 && !all_cards_can_go(board) {
        return Ok(None);
    }
    workspace.visited.clear();
    let (start, mut states) =
        (State { left: board.without_free_kings(board.start.left), ..board.start }, Vec::new());
    Ok(can_win(board, start, workspace, &mut states, meter)?.then_some(states))
}

/// Whether no card is a blank, and each value has as many cards as the value that it pairs with.
fn all_cards_can_go(board: &Board) -> bool {
    let count = |value: u8| board.cards.worth[usize::from(value)].count_ones();
    (1..=KING).map(count).sum::<u32>() == board.start.left.count_ones()
        && (1..KING).all(|value| count(value) == count(KING - value))
}

fn can_win(
    board: &Board,
    state: State,
    workspace: &mut Workspace,
    states: &mut Vec<State>,
    meter: &mut Meter,
) -> Result<bool, Halt> {
    if state.left & board.goal != 0 {
        let Workspace { relaxed, visited } = workspace;
        if visited.get(state.left).is_some_and(|progress| progress <= state.stock_progress())
            || !relaxed.can_win(board, state.left, visited.bytes(), meter)?
        {
            return Ok(false);
        }
        meter.spend(1)?;
        visited.set(state.left, state.stock_progress(), relaxed.bytes(), meter)?;
        let ending = board.try_steps(state, |step| {
            Some(can_win(board, step.to, workspace, states, meter)).filter(|won| *won != Ok(false))
        });
        if !ending.transpose()?.unwrap_or(false) {
            return Ok(false);
        }
    }
    states.push(state);
    Ok(true)
}
