//! The advice in Roman: exact chances where they are within the budget, and elsewhere an estimate from samples.

use super::board::Board;
use super::odds::Odds;
use super::{Workspace, played};
use crate::games::roman::Roman;
use crate::games::roman::moves::DRAW;
use crate::games::roman::position::Position;
use crate::search::budget::within_budget;
use crate::search::expectimax::{Mean, rounded};
use crate::search::logistic::predict;
use crate::{Budget, Failure, Halt, Line, Meter, Move, Rules, Strategy};

/// How many states the exact search may store at an effort of 1, and at any effort: about 300 MB.
const STATES: f64 = 450_000.0;
const MOST_STATES: f64 = 3_500_000.0;

impl Roman {
    /// A line for each legal move, best first. Only the best goes on beyond its first move.
    pub(super) fn lines(
        &self,
        determinization: &Position,
        is_sure: bool,
        effort: f64,
        scratch: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<Vec<Line>, Failure> {
        let (board, cards) =
            (Board::of(determinization), determinization.pyramid.len() + determinization.stock.len());
        // A review works backwards. What came before a position that was too large hardly ever fits.
        let share = if scratch.too_many_cards.is_some_and(|later| later <= cards) { 1.0 / 32.0 } else { 1.0 };
        let most_states = (STATES * effort * share).min(MOST_STATES) as usize;
        // The proof of a win that is already known is part of an earlier one, so it needs no limit.
        let mut odds =
            Odds::new(board, self.draws_any_time(), if is_sure { usize::MAX } else { most_states });
        if within_budget(odds.of(&board, meter))?.is_none() {
            scratch.too_many_cards.get_or_insert(cards);
        }
        odds.most_states = most_states.max(odds.states());

        let mut lines = self.first_moves(determinization, effort, &mut odds, scratch, meter)?;
        let (best, mut position) = (&mut lines[0].moves, *determinization);
        while let Some(&last) = best.last().filter(|&&last| last != DRAW) {
            position = played(position, last);
            let mut legal = self.legal_moves(&position);
            best.push(match legal.len() {
                0 => break,
                1 => legal.next().expect("there is one"),
                _ => self.first_moves(&position, effort, &mut odds, scratch, meter)?[0].moves[0],
            });
        }
        Ok(lines)
    }

    fn first_moves(
        &self,
        determinization: &Position,
        effort: f64,
        odds: &mut Odds,
        scratch: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<Vec<Line>, Failure> {
        let mut lines = Vec::new();
        for mv in self.legal_moves(determinization) {
            let exact = within_budget(exact_chance(determinization, mv, odds, meter))?.map(rounded);
            lines.extend(exact.map(|chance| Line { moves: vec![mv], chance, effort: Line::EXACT }));
        }
        if lines.len() < self.legal_moves(determinization).len() {
            // An estimate is not compared with an exact chance, unless that is 0 or 1.
            lines.retain(|line| line.is_sure() || line.is_lost());
            let sampling = &mut Meter::new(Budget::UNLIMITED, meter.stop);
            for (mv, share) in self
                .winnable_shares(determinization, effort, scratch, sampling)
                .map_err(Halt::into_failure)?
            {
                let kept = predict(self.shortfall_weights(), self.shortfall_features(determinization, share));
                let estimate =
                    Line { moves: vec![mv], chance: (share * kept).min(Line::NEARLY_SURE), effort };
                lines.extend(lines.iter().all(|line| line.moves[0] != mv).then_some(estimate));
            }
        }
        let rank =
            |line: &Line| (line.chance, !line.is_lost(), self.greedy_value(determinization, line.moves[0]));
        lines.sort_by(|one, other| rank(other).partial_cmp(&rank(one)).expect("a chance is a number"));
        Ok(lines)
    }

    /// A solver that sees the stock wins `share` of the stocks. A player wins only some of those, for it has to
    /// guess: the fewer, the less sure the win is and the more cards are left.
    pub(super) fn shortfall_features(&self, position: &Position, share: f64) -> [f64; 5] {
        let cards_left = f64::from(position.pyramid.len()) / f64::from(Self::FULL_SCORE);
        [1.0, (share + 0.01).ln(), -(1.01 - share).ln(), cards_left, position.stock_size() as f64 / 31.0]
    }

    fn shortfall_weights(&self) -> &'static str {
        if self.draws_any_time() {
            include_str!("weights/roman-any-time.txt")
        } else {
            include_str!("weights/roman.txt")
        }
    }
}

fn exact_chance(position: &Position, mv: Move, odds: &mut Odds, meter: &mut Meter) -> Result<f64, Halt> {
    if mv != DRAW {
        return odds.of(&Board::of(&played(*position, mv)), meter);
    }
    let (mut draw, mut stock) = (Mean::default(), position.sorted_stock());
    for _ in 0..stock.len() {
        stock.rotate_left(1);
        let next = Position::new(position.cells(), position.pile(position.waste), stock.iter().copied());
        draw.add(odds.of(&Board::of(&played(next, DRAW)), meter)?, 1.0);
    }
    Ok(draw.chance())
}
