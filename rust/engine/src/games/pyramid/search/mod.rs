//! Searching Pyramid.
//!
//! The solver sees the whole stock: `verdict.rs` finds a win, on the game of `board.rs` and with the pruning of
//! `relaxed.rs`. The shortest win and the best line come from `best.rs`. The players do not see the stock, and start
//! in `players.rs`.

mod advice;
mod best;
mod board;
mod calibration;
mod lane_play;
mod odds;
mod play_outs;
mod players;
mod policy;
mod proofs;
mod relaxed;
#[cfg(feature = "tuning")]
pub mod tuning;
mod verdict;

use self::best::PyramidTree;
use self::board::Board;
use self::relaxed::Relaxed;
use super::{Position, Pyramid};
use crate::games::pairs::Search;
use crate::games::pairs::table::Table;
use crate::{AnyGenerator, Goal, Halt, Meter, Move, Solve};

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

    fn is_lost_in_any_order(&self, position: &Position, meter: &mut Meter) -> Result<bool, Halt> {
        let mut workspace = Workspace::default();
        workspace.relaxed.reset();
        let board = Board::of(position, Self::GOAL);
        Ok(!proofs::has_hope(&board, position, 0, &mut workspace, meter)?)
    }

    fn shorten(
        &self,
        position: &Position,
        _: &AnyGenerator,
        line: &mut Vec<Move>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let tree = PyramidTree::of(position, Self::GOAL);
        Search::new(*self, *position, &tree, Self::objective(&tree, Goal::Score)).shorten_win(line, meter)
    }

    fn deals_per_block(&self) -> usize {
        if WHOLE_DECK { 1 } else { 16 }
    }
}
