//! Pyramid's advice and fair play. Once no card is unknown they are exact; until then they sample the stock.

use super::board::Board;
use super::{Workspace, verdict};
use crate::games::pyramid::{Position, Pyramid};
use crate::{Halt, Line, Meter, Move, Rules, SplitMix64, Strategy};

/// At an effort of 1: how many orders of the unknown cards are tried, and after how many nodes fewer must do.
const SAMPLES: f64 = 200.0;
const NODES: f64 = 2_000_000.0;
/// Of the samples that the solver wins and careful play loses, the share that is won by following the advice: with no
/// redeal left, with one, and with more. `make calibration` checks them.
const RECOVERED: [f64; 3] = [0.15, 0.5, 0.75];

pub(super) struct Adviser<'a, 'stop, const WHOLE_DECK: bool> {
    rules: Pyramid<WHOLE_DECK>,
    workspace: &'a mut Workspace,
    meter: &'a mut Meter<'stop>,
}

/// The slots whose cards a player cannot tell. A lone unseen card can only be where it is.
fn unknown(position: &Position) -> u64 {
    if position.unseen().count_ones() > 1 { position.unseen() } else { 0 }
}

fn after(mut position: Position, mv: Move) -> Position {
    position.play(mv);
    position
}

impl<'a, 'stop, const WHOLE_DECK: bool> Adviser<'a, 'stop, WHOLE_DECK> {
    /// For the positions of one deal.
    pub(super) fn new(
        rules: Pyramid<WHOLE_DECK>,
        workspace: &'a mut Workspace,
        meter: &'a mut Meter<'stop>,
    ) -> Self {
        workspace.relaxed.reset(false);
        Self { rules, workspace, meter }
    }

    /// The fair player's next moves.
    pub(super) fn plan(&mut self, position: &Position, effort: f64) -> Result<Vec<Move>, Halt> {
        let moves = match self.sure_win(*position, unknown(position))? {
            Some(win) => win,
            None if unknown(position) == 0 => Vec::new(),
            None => return Ok(vec![self.guess(position, effort)?]),
        };
        self.up_to_a_reveal(*position, moves)
    }

    /// A line for each legal move, best first.
    pub(super) fn lines(&mut self, position: &Position, effort: f64) -> Result<Vec<Line>, Halt> {
        let (mut wins, mut open, mut lost) = (Vec::new(), Vec::new(), Vec::new());
        for mv in self.greediest_first(position) {
            let next = after(*position, mv);
            match self.sure_win(next, unknown(position))? {
                Some(rest) => wins.push([vec![mv], rest].concat()),
                None if unknown(position) != 0 && self.has_hope(&next)? => open.push(mv),
                None => lost.push(mv),
            }
        }
        wins.sort_by_key(Vec::len);
        let open = self.estimates(position, &open, effort)?.into_iter();
        (wins.into_iter().map(|moves| (moves, 1.0, Line::EXACT)))
            .chain(open.map(|(mv, chance)| (vec![mv], chance.min(Line::NEARLY_SURE), effort)))
            .chain(lost.into_iter().map(|mv| (vec![mv], 0.0, Line::EXACT)))
            .map(|(moves, chance, effort)| {
                Ok(Line { moves: self.up_to_a_reveal(*position, moves)?, chance, effort })
            })
            .collect()
    }

    /// The best move by the estimates, which are spared where there is a King to remove or no choice.
    fn guess(&mut self, position: &Position, effort: f64) -> Result<Move, Halt> {
        let (moves, mut hopeful) = (self.greediest_first(position), Vec::new());
        for &mv in &moves {
            if self.has_hope(&after(*position, mv))? {
                hopeful.push(mv);
            }
        }
        Ok(match hopeful[..] {
            [] => moves[0],
            [first, ..] if hopeful.len() == 1 || position.taken_by(first).count_ones() == 1 => first,
            _ => self.estimates(position, &hopeful, effort)?[0].0,
        })
    }

    /// A win that needs no card of the `unknown` slots.
    fn sure_win(&mut self, mut position: Position, unknown: u64) -> Result<Option<Vec<Move>>, Halt> {
        if unknown != 0 {
            if WHOLE_DECK {
                return Ok(None);
            }
            position.progress.left &= !unknown;
            position.progress.redeals_left = 0;
        }
        let board = Board::of(&position, Pyramid::<WHOLE_DECK>::GOAL);
        let states = verdict::winning_states(&board, self.workspace, self.meter)?;
        Ok(states.map(|states| board.spell_out(position, states.into_iter().rev())))
    }

    /// Whether the relaxed game can be won, which does not depend on the order of the stock.
    fn has_hope(&mut self, position: &Position) -> Result<bool, Halt> {
        let board = Board::of(position, Pyramid::<WHOLE_DECK>::GOAL);
        let left = board.without_free_kings(board.start.left);
        Ok(self.workspace.relaxed.pairs(&board, left, 0, self.meter)?.is_some())
    }

    fn greediest_first(&self, position: &Position) -> Vec<Move> {
        let mut moves: Vec<_> = self.rules.legal_moves(position).collect();
        moves.sort_by_key(|&mv| -self.rules.greedy_value(position, mv));
        moves
    }

    /// The greediest move that leaves hope, or else the greediest; `None` in a finished game.
    fn careful_move(&mut self, position: &Position) -> Result<Option<Move>, Halt> {
        let moves = self.greediest_first(position);
        for &mv in &moves {
            if moves.len() == 1 || self.has_hope(&after(*position, mv))? {
                return Ok(Some(mv));
            }
        }
        Ok(moves.first().copied())
    }

    /// Each move with its chance, best first. Equal ones keep their order.
    fn estimates(
        &mut self,
        position: &Position,
        moves: &[Move],
        effort: f64,
    ) -> Result<Vec<(Move, f64)>, Halt> {
        let mut totals: Vec<_> = moves.iter().map(|&mv| (mv, 0.0)).collect();
        let (until, mut samples) = (self.meter.nodes() as f64 + NODES * effort, 0u32);
        while !moves.is_empty() && f64::from(samples) < SAMPLES * effort && self.meter.nodes() as f64 <= until
        {
            let sample = Pyramid::<WHOLE_DECK>::resample(position, &mut SplitMix64::new(samples.into()));
            for (mv, total) in &mut totals {
                *total += self.worth(after(sample, *mv))?;
            }
            samples += 1;
            self.meter.check()?;
        }
        totals.sort_by(|one, other| other.1.total_cmp(&one.1));
        Ok(totals.into_iter().map(|(mv, total)| (mv, total / f64::from(samples))).collect())
    }

    /// Following the advice wins more often than careful play, and less often than the solver, which sees the stock.
    fn worth(&mut self, sample: Position) -> Result<f64, Halt> {
        let mut end = sample;
        while unknown(&end) != 0
            && let Some(mv) = self.careful_move(&end)?
        {
            end.play(mv);
        }
        if self.sure_win(end, 0)?.is_some() {
            return Ok(1.0);
        }
        Ok(self.sure_win(sample, 0)?.map_or(0.0, |_| RECOVERED[usize::from(sample.redeals_left().min(2))]))
    }

    /// `moves`, and careful play after them, up to the first that turns up a card or ends the game.
    fn up_to_a_reveal(&mut self, mut position: Position, moves: Vec<Move>) -> Result<Vec<Move>, Halt> {
        let (mut given, mut line) = (moves.into_iter(), Vec::new());
        while let Some(mv) = given.next().map_or_else(|| self.careful_move(&position), |mv| Ok(Some(mv)))? {
            line.push(mv);
            if self.rules.reveals(&position, mv) {
                break;
            }
            position.play(mv);
        }
        Ok(line)
    }
}
