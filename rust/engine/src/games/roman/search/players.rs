//! How the built-in players play Roman.

use std::hint::select_unpredictable as choose;

use super::board::Board;
use super::lane_play;
use super::{Workspace, free_ten, played};
use crate::games::roman::Roman;
use crate::games::roman::moves::{CARDS, DRAW};
use crate::games::roman::position::Position;
use crate::{
    Failure, Generator, Halt, Line, Meter, Move, Outcome, Rules, SearchLevel, SplitMix64, Strategy,
    VectorPath,
};

/// At an effort of 1, a choice tries this many stocks, unless it has looked at this many positions first.
const SAMPLES: f64 = 1000.0;
const POSITIONS: f64 = 200_000.0;
/// How many stocks are solved side by side, where the search can do that.
const SAMPLES_IN_LANES: usize = 500;

impl Strategy for Roman {
    type Scratch = Workspace;

    #[inline(always)]
    fn random_move(&self, position: &Position, below: impl FnOnce(u8) -> u8) -> Option<Move> {
        lane_play::random_move(self, position, below)
    }

    fn random_games(
        &self,
        from: Option<&Position>,
        seeds: &[u64],
        outcomes: &mut [Outcome],
        path: VectorPath,
    ) {
        path.run(
            #[inline(always)]
            || lane_play::random_games(self, from, seeds, outcomes),
        );
    }

    /// The first Ten, then the removal that leaves the most cards free or gone, and a draw last.
    #[inline(always)]
    fn greedy_value(&self, position: &Position, mv: Move) -> i32 {
        let [one, other] = CARDS[mv].map(|card| position.slot_of(card).as_sets().0);
        let left = position.pyramid ^ one ^ other;
        let of_pair = i32::from(Self::FULL_SCORE) - (left - left.free()).len() as i32;
        let of_single = choose(mv == DRAW, 0, 100 - i32::from(mv.0));
        choose(CARDS[mv][1].is_none(), of_single, of_pair)
    }

    /// Solves many stocks that could be the real one, and takes the move that wins most of them.
    fn plan(
        &self,
        determinization: &Position,
        effort: f64,
        scratch: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<Vec<Move>, Halt> {
        let mut legal = self.legal_moves(determinization);
        let best = match free_ten(legal) {
            Some(ten) => Some(ten),
            None if legal.len() == 1 => legal.next(),
            None => self.winnable_shares(determinization, effort, scratch, meter)?.first().map(|&(mv, _)| mv),
        };
        Ok(best.into_iter().collect())
    }

    fn best_lines(
        &self,
        determinization: &Position,
        known: Option<Line>,
        _: SearchLevel,
        effort: f64,
        scratch: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<Vec<Line>, Failure> {
        self.lines(determinization, known.is_some_and(|line| line.is_sure()), effort, scratch, meter)
    }
}

impl Roman {
    /// Each legal move with the share of many stocks, which could be the real one, that can be won after it.
    /// The fair player's choice is first.
    pub(super) fn winnable_shares(
        &self,
        determinization: &Position,
        effort: f64,
        scratch: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<Vec<(Move, f64)>, Halt> {
        let (legal, mut tried) = (self.legal_moves(determinization), 0);
        let mut wins: Vec<_> = legal.map(|mv| (mv, 0u64)).collect();
        if !Board::of(determinization).lacks_partners() {
            let mut stock = determinization.sorted_stock();
            let (cells, waste) =
                (determinization.cells(), Vec::from_iter(determinization.pile(determinization.waste)));
            let mut generator = SplitMix64::new(stock.iter().fold(0, |set, card| set | 1 << card.number()));
            let (nodes_before, path) = (meter.nodes(), VectorPath::chosen());
            let wanted = if stock.len() > 1 { (SAMPLES * effort).ceil() as usize } else { 1 };
            while tried < wanted && ((meter.nodes() - nodes_before) as f64) < POSITIONS * effort {
                let samples = (wanted - tried).min(if self.draws_any_time() { 1 } else { SAMPLES_IN_LANES });
                tried += samples;
                scratch.reset(samples * wins.len())?;
                for _ in 0..samples {
                    generator.shuffle(&mut stock);
                    let sample = Position::new(cells, waste.iter().copied(), stock.iter().copied());
                    let board = Board::of(&sample);
                    scratch.boards.extend(wins.iter().map(|&(mv, _)| board.at(&played(sample, mv))));
                }
                scratch.prepare(self, path);
                for index in 0..samples * wins.len() {
                    let won = scratch.can_win(self, index, path, meter)?;
                    let choices = wins.len();
                    wins[index % choices].1 += u64::from(won);
                }
            }
        }
        wins.sort_by_key(|&(mv, wins)| (wins, self.greedy_value(determinization, mv)));
        Ok(wins.into_iter().rev().map(|(mv, wins)| (mv, wins as f64 / tried.max(1) as f64)).collect())
    }
}
