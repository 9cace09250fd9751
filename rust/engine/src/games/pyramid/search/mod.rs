//! Searching Pyramid: the solver, the shortest win, and the players.

mod advice;
mod board;
mod lane_play;
mod players;
mod relaxed;
mod shortest;
mod table;
mod verdict;

use self::board::Board;
use self::relaxed::Relaxed;
use self::table::Table;
use super::{Position, Pyramid};
use crate::{AnyGenerator, Halt, Meter, Move, Solve};

/// The tables of a search.
#[derive(Default)]
pub struct Workspace {
    relaxed: Relaxed,
    visited: Table,
}

impl<const WHOLE_DECK: bool> Solve for Pyramid<WHOLE_DECK> {
    type Workspace = Workspace;

    fn search(
        &self,
        position: &Position,
        _: &AnyGenerator,
        workspace: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Move>>, Halt> {
        verdict::search(position, &Board::of(position, Self::GOAL), workspace, meter)
    }

    fn shorten(
        &self,
        position: &Position,
        _: &AnyGenerator,
        line: &mut Vec<Move>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        if let Some(shorter) =
            shortest::search(position, &Board::of(position, Self::GOAL), line.len(), meter)?
        {
            *line = shorter;
        }
        Ok(())
    }

    fn deals_per_block(&self) -> usize {
        if WHOLE_DECK { 1 } else { 16 }
    }
}
