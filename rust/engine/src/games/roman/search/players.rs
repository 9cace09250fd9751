//! How the built-in players play Roman.

use super::board::Board;
use super::lane_play;
use super::{Workspace, free_ten};
use crate::games::roman::Roman;
use crate::games::roman::moves::DRAW;
use crate::games::roman::position::{NO_CARD, PYRAMID_SIZE, Position, free_cells};
use crate::{
    Budget, Failure, Generator, Halt, Meter, Move, Outcome, Rules, SplitMix64, Stop, Strategy, VectorPath,
};

/// At an effort of 1, a choice tries this many stocks, unless it has looked at this many positions first.
const SAMPLES: f64 = 1000.0;
const POSITIONS: f64 = 200_000.0;
/// How many stocks are solved side by side, where the search can do that.
const SAMPLES_IN_LANES: usize = 500;

/// What a person at the table knows.
pub struct View {
    cells: [Option<u8>; PYRAMID_SIZE],
    waste: Vec<u8>,
    /// A bit for each card in the stock: a set, with no order.
    unseen: u64,
}

impl View {
    fn unseen_cards(&self) -> Vec<u8> {
        (0..NO_CARD).filter(|card| self.unseen >> card & 1 != 0).collect()
    }

    fn with_stock(&self, stock: &[u8]) -> Position {
        Position::new(self.cells, self.waste.iter().copied(), stock.iter().copied())
    }
}

impl Strategy for Roman {
    type View = View;
    type Scratch = Workspace;

    fn dice_order(position: &Position, mv: Move) -> u8 {
        lane_play::dice_order(position, mv)
    }

    fn random_games(&self, seeds: &[u64], outcomes: &mut [Outcome], path: VectorPath) {
        path.run(
            #[inline(always)]
            || lane_play::random_games(self, seeds, outcomes),
        );
    }

    /// Tens first, then the removal that leaves the most cards free or gone, and a draw last.
    fn greedy_value(&self, position: &Position, mv: Move) -> Option<i32> {
        if mv == DRAW {
            return Some(0);
        }
        let after = played(*position, mv);
        let is_ten = free_ten(self.legal_moves(position)) == Some(mv);
        Some(
            100 * i32::from(is_ten)
                + i32::from(Self::score(&after))
                + free_cells(after.pyramid).count_ones() as i32,
        )
    }

    fn view(position: &Position) -> View {
        let unseen = position.pile(position.stock).fold(0, |set, card| set | 1 << card);
        View { cells: position.cells(), waste: position.pile(position.waste).collect(), unseen }
    }

    /// Solves many stocks that could be the real one, and takes the move that wins most of them.
    fn plan(
        &self,
        view: &View,
        effort: f64,
        scratch: &mut Workspace,
        stop: Stop,
    ) -> Result<Vec<Move>, Failure> {
        let mut stock = view.unseen_cards();
        let table = view.with_stock(&stock);
        let legal = self.legal_moves(&table);
        if let Some(ten) = free_ten(legal) {
            return Ok(vec![ten]);
        }
        let mut wins: Vec<_> = legal.map(|mv| (mv, 0u64)).collect();
        if wins.len() > 1 && !Board::of(&table).lacks_partners() {
            let (mut meter, mut generator) =
                (Meter::new(Budget::UNLIMITED, stop), SplitMix64::new(view.unseen));
            let path = VectorPath::chosen();
            let mut samples_left = if stock.len() > 1 { (SAMPLES * effort).ceil() as usize } else { 1 };
            while samples_left > 0 && (meter.nodes() as f64) < POSITIONS * effort {
                let samples = samples_left.min(if self.any_time { 1 } else { SAMPLES_IN_LANES });
                samples_left -= samples;
                scratch.reset(samples * wins.len())?;
                for _ in 0..samples {
                    generator.shuffle(&mut stock);
                    let sample = view.with_stock(&stock);
                    let board = Board::of(&sample);
                    scratch.boards.extend(wins.iter().map(|&(mv, _)| board.at(&played(sample, mv))));
                }
                scratch.prepare(self, path);
                for index in 0..samples * wins.len() {
                    let won = scratch.can_win(self, index, path, &mut meter).map_err(Halt::into_failure)?;
                    let choices = wins.len();
                    wins[index % choices].1 += u64::from(won);
                }
            }
        }
        let best = wins.into_iter().max_by_key(|&(mv, wins)| (wins, self.greedy_value(&table, mv)));
        Ok(best.map(|(mv, _)| mv).into_iter().collect())
    }
}

fn played(mut position: Position, mv: Move) -> Position {
    Roman::apply(&mut position, mv, &mut SplitMix64::new(0));
    position
}
