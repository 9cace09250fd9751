//! Searching Roman: the solver, and the players.

mod advice;
mod any_time;
mod best;
mod board;
mod counts;
mod lane_play;
mod odds;
mod players;
#[cfg(feature = "tuning")]
pub mod tuning;
mod when_stuck;

use self::any_time::DrawAnyTime;
use self::best::{RomanTree, SCORE};
use self::board::{Board, Line, Pair};
use self::lane_play::shuffle_points;
use super::Roman;
use super::moves::{CARDS, DRAW, removal};
use super::position::Position;
use crate::games::pairs::Search;
use crate::simd::lanes::LANES;
use crate::{
    AnyGenerator, Failure, Halt, LegalMoves, Meter, Move, Rules, Seed, Solve, SplitMix64, VectorPath, memory,
};

/// The buffers of Roman's searches.
#[derive(Default)]
pub struct Workspace {
    any_time: DrawAnyTime,
    boards: Vec<Board>,
    decisions: Vec<when_stuck::Decision>,
    /// In the pyramid and the stock of the first position whose exact chance was beyond the budget.
    too_many_cards: Option<u32>,
}

impl Workspace {
    fn search(
        &mut self,
        rules: &Roman,
        board: &Board,
        path: VectorPath,
        meter: &mut Meter,
    ) -> Result<Option<Line>, Halt> {
        if !rules.draws_any_time() {
            return when_stuck::search(board, meter);
        }
        path.run(
            #[inline(always)]
            || self.any_time.search(board, meter),
        )
    }

    /// Empties [`Self::boards`], and makes room to decide `count` of them.
    fn reset(&mut self, count: usize) -> Result<(), Failure> {
        self.boards.clear();
        self.decisions.clear();
        memory::reserve(&mut self.boards, count)?;
        memory::reserve(&mut self.decisions, count)
    }

    /// Does the work for [`Self::can_win`] that is faster for all of [`Self::boards`] at once.
    fn prepare(&mut self, rules: &Roman, path: VectorPath) {
        if !rules.draws_any_time() {
            path.run(
                #[inline(always)]
                || when_stuck::decide_all(&self.boards, &mut self.decisions),
            );
        }
    }

    #[inline(always)]
    fn can_win(
        &mut self,
        rules: &Roman,
        index: usize,
        path: VectorPath,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        if rules.draws_any_time() {
            let board = self.boards[index];
            return Ok(self.search(rules, &board, path, meter)?.is_some());
        }
        let when_stuck::Decision { won, nodes } = self.decisions[index];
        meter.spend(nodes.into()).map(|()| won)
    }
}

impl Solve for Roman {
    type Workspace = Workspace;

    fn search(
        &self,
        position: &Position,
        _: &AnyGenerator,
        workspace: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Move>>, Halt> {
        let line = workspace.search(self, &Board::of(position), VectorPath::chosen(), meter)?;
        Ok(line.map(|line| self.moves_of(*position, &line)))
    }

    fn is_lost_in_any_order(&self, position: &Position, _: &mut Meter) -> Result<bool, Halt> {
        Ok(Board::of(position).lacks_partners())
    }

    fn shorten(
        &self,
        position: &Position,
        _: &AnyGenerator,
        line: &mut Vec<Move>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        Search::new(*self, *position, &RomanTree::of(self, position), SCORE).shorten_win(line, meter)
    }

    fn deals_per_block(&self) -> usize {
        // The longest search of a block leaves most lanes idle, so blocks are long.
        if self.draws_any_time() { LANES } else { 128 * LANES }
    }

    fn search_deals(
        &self,
        seeds: &[Seed],
        workspace: &mut Workspace,
        path: VectorPath,
        mut each: impl FnMut(&mut dyn FnMut(&mut Meter) -> Result<bool, Halt>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        workspace.reset(seeds.len())?;
        for seeds in seeds.chunks(LANES) {
            let mut integers = [0; LANES];
            for (integer, seed) in integers.iter_mut().zip(seeds) {
                let Seed::Integer(seed) = *seed else { panic!("Roman has integer seeds only") };
                *integer = seed;
            }
            path.run(
                #[inline(always)]
                || {
                    Board::extend_with_deals(
                        &mut workspace.boards,
                        &shuffle_points(self.deck.cards(), &integers),
                        seeds.len(),
                    )
                },
            );
        }
        workspace.prepare(self, path);
        (0..seeds.len()).try_for_each(|index| each(&mut |meter| workspace.can_win(self, index, path, meter)))
    }
}

impl Roman {
    /// The moves of a winning line, with the Tens and the draws that it leaves out.
    fn moves_of(&self, mut position: Position, line: &Line) -> Vec<Move> {
        let start = position;
        let move_of = |pair: &Pair| {
            let other = if pair.tape.is_empty() {
                pair.cells.without_lowest().first_slot()
            } else {
                pair.tape.first_slot()
            };
            removal(start.card_in(pair.cells.first_slot()), start.card_in(other))
        };
        let mut pairs = line.iter().map(move_of).peekable();
        let mut moves = Vec::new();
        while !Self::is_won(&position) {
            let mut legal = self.legal_moves(&position);
            let ten = free_ten(legal);
            let mv = ten
                .or_else(|| pairs.next_if(|&pair| legal.allows(pair)))
                .or_else(|| legal.find(|&mv| mv == DRAW));
            let mv = mv.expect("the search's line follows the rules");
            position = played(position, mv);
            moves.push(mv);
        }
        moves
    }
}

fn played(mut position: Position, mv: Move) -> Position {
    Roman::apply(&mut position, mv, &mut SplitMix64::new(0));
    position
}

/// The removal of a single card, if one is legal. Those have the lowest ids.
fn free_ten(mut legal: LegalMoves) -> Option<Move> {
    legal.next().filter(|&mv| mv != DRAW && CARDS[mv][1].is_none())
}
