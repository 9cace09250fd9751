//! Searching Pyramid.
//!
//! The solver sees the whole stock: `verdict.rs` finds a win and `shortest.rs` a shortest one, on the game of
//! `board.rs` and with the bounds of `relaxed.rs`. The players do not see it, and start in `players.rs`.

mod advice;
mod board;
mod calibration;
mod lane_play;
mod odds;
mod play_outs;
mod players;
mod policy;
mod proofs;
mod relaxed;
mod shortest;
mod table;
#[cfg(feature = "tuning")]
pub mod tuning;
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

fn after(mut position: Position, mv: Move) -> Position {
    position.play(mv);
    position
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
