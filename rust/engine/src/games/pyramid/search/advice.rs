//! Pyramid's advice and fair play. Each takes the best answer that it can afford: a proof from `proofs.rs`, an exact
//! chance from `odds.rs`, or else an estimate from `play_outs.rs`.

use super::board::Board;
use super::odds::Odds;
use super::policy::Policy;
use super::proofs::{certain_win, has_hope, takes_a_king, unknown};
use super::{Workspace, after, calibration};
use crate::games::pyramid::{Position, Pyramid};
use crate::search::budget::within_budget;
use crate::search::expectimax::rounded;
use crate::search::players::greedy_move;
use crate::{Budget, Halt, Line, Meter, Move, PlayerRng, Rules, Strategy};

/// What a choice may spend at an effort of 1.
struct Limits {
    /// The positions that expectimax may search, with the solver's.
    exact_nodes: f64,
    /// The orders of the unseen cards that a move is played out in: with no redeal left, with one, and with more. With
    /// fewer redeals, play-outs are quicker and wins are rarer.
    orders: [f64; 3],
}

const ADVICE: Limits = Limits { exact_nodes: 2_000_000.0, orders: [3000.0, 600.0, 300.0] };
const FAIR_PLAYER: Limits = Limits { exact_nodes: 30_000.0, orders: [600.0, 250.0, 100.0] };
/// No effort buys more positions for expectimax, which keeps its tables to a few hundred megabytes.
const MOST_EXACT_NODES: u64 = 4_000_000;
/// Expectimax has its whole budget once so few cards are unseen.
const FEW_UNSEEN: u32 = 6;

impl Limits {
    fn exact_nodes(&self, position: &Position, effort: f64) -> u64 {
        // A search that fails wastes its whole budget, and each further unseen card makes that likelier.
        let share = match position.unseen().count_ones().saturating_sub(FEW_UNSEEN) {
            0 => 1.0,
            1 => 0.1,
            2 => 0.01,
            _ => 0.001,
        };
        MOST_EXACT_NODES.min((self.exact_nodes * share * effort) as u64)
    }

    fn orders(&self, position: &Position, effort: f64) -> u64 {
        (self.orders[usize::from(position.redeals_left().min(2))] * effort).ceil() as u64
    }
}

/// The chances that expectimax found; `None` where its budget ran out.
struct Exact {
    of_position: Option<f64>,
    of_moves: Vec<Option<f64>>,
}

/// The searches for one position, and for those that follow it until a card is turned up.
pub(super) struct Adviser<'a, 'stop, const WHOLE_DECK: bool> {
    rules: Pyramid<WHOLE_DECK>,
    effort: f64,
    odds: Odds<WHOLE_DECK>,
    workspace: &'a mut Workspace,
    meter: &'a mut Meter<'stop>,
}

impl<'a, 'stop, const WHOLE_DECK: bool> Adviser<'a, 'stop, WHOLE_DECK> {
    const GOAL: u64 = Pyramid::<WHOLE_DECK>::GOAL;

    pub(super) fn new(
        rules: Pyramid<WHOLE_DECK>,
        effort: f64,
        workspace: &'a mut Workspace,
        meter: &'a mut Meter<'stop>,
    ) -> Self {
        workspace.relaxed.reset();
        Self { rules, effort, odds: Odds::new(rules), workspace, meter }
    }

    /// The fair player's moves, up to the first that turns up a card or ends the game.
    pub(super) fn plan(&mut self, position: &Position) -> Result<Vec<Move>, Halt> {
        self.up_to_a_reveal(*position, Vec::new())
    }

    /// A line for each legal move, best first. Only the best line, and the wins that need no unknown card, go beyond
    /// their first move.
    pub(super) fn lines(&mut self, position: &Position, known: Option<Line>) -> Result<Vec<Line>, Halt> {
        let moves = self.ranked_moves(position);
        // Expectimax goes first, so that no other search has done a part of the work that its budget counts.
        let exact = self.exact_chances(position, &moves, known)?;
        let mut wins = Vec::new();
        let mut others = Vec::new();
        let mut unrated = Vec::new();
        for (&mv, chance) in moves.iter().zip(exact.of_moves) {
            let next = after(*position, mv);
            if let Some(rest) = certain_win(&next, Self::GOAL, unknown(position), self.workspace, self.meter)?
            {
                wins.push([vec![mv], rest].concat());
            } else if unknown(position) == 0 || !self.keeps_hope(position, mv)? {
                others.push(Line { moves: vec![mv], chance: 0.0, effort: Line::EXACT });
            } else if let Some(chance) = chance {
                others.push(Line { moves: vec![mv], chance, effort: Line::EXACT });
            } else {
                unrated.push(mv);
            }
        }
        // An estimate must not overtake the move that is known to be best.
        let ceiling = exact.of_position.unwrap_or(1.0).min(Line::NEARLY_SURE);
        for (&mv, chance) in unrated.iter().zip(self.estimates(position, &unrated)?) {
            others.push(Line { moves: vec![mv], chance: chance.min(ceiling), effort: self.effort });
        }

        wins.sort_by_key(Vec::len);
        self.sort_by_chance(position, &mut others);
        if wins.is_empty() {
            others[0].moves = self.up_to_a_reveal(*position, others[0].moves.clone())?;
        }
        let mut lines = Vec::new();
        for win in wins {
            lines.push(Line {
                moves: self.up_to_a_reveal(*position, win)?,
                chance: 1.0,
                effort: Line::EXACT,
            });
        }
        lines.extend(others);
        Ok(lines)
    }

    /// Equal chances keep their order, except that the proved losses come last, with the one that scores most first.
    fn sort_by_chance(&self, position: &Position, lines: &mut [Line]) {
        let tie_break = |line: &Line| {
            if line.is_lost() { self.rules.greedy_value(position, line.moves[0]) } else { i32::MAX }
        };
        lines.sort_by(|one, other| {
            other.chance.total_cmp(&one.chance).then(tie_break(other).cmp(&tie_break(one)))
        });
    }

    /// What expectimax finds within its budget. It rates no move unless it knows the chance of the best.
    fn exact_chances(
        &mut self,
        position: &Position,
        moves: &[Move],
        known: Option<Line>,
    ) -> Result<Exact, Halt> {
        let mut exact = Exact { of_position: None, of_moves: vec![None; moves.len()] };
        if unknown(position) == 0 {
            return Ok(exact);
        }
        let max_nodes = ADVICE.exact_nodes(position, self.effort);
        // The search that found an exact line went through this position, and may have had a higher effort.
        let was_exact = known.is_some_and(|line| line.effort == Line::EXACT && !line.is_lost());
        let meter = &mut self.own_meter(if was_exact { MOST_EXACT_NODES } else { max_nodes });
        let Some(best) = within_budget(self.odds.chance(position, self.workspace, meter))? else {
            return Ok(exact);
        };
        exact.of_position = Some(rounded(best));
        let meter = &mut self.own_meter(max_nodes.saturating_sub(meter.nodes()));
        for (&mv, chance) in moves.iter().zip(&mut exact.of_moves) {
            *chance = if best == 0.0 {
                Some(0.0)
            } else {
                within_budget(self.odds.chance_after(position, mv, self.workspace, meter))?.map(rounded)
            };
        }
        Ok(exact)
    }

    /// The estimated chance of each of `moves`. Taking a King is as good as any of them, whatever its play-outs say.
    fn estimates(&mut self, position: &Position, moves: &[Move]) -> Result<Vec<f64>, Halt> {
        let orders = ADVICE.orders(position, self.effort);
        let mut chances = Vec::new();
        for &mv in moves {
            let win_rate = self.rules.win_rate(position, mv, orders, self.workspace, self.meter)?;
            chances.push(calibration::chance(position, win_rate));
        }
        let best = chances.iter().copied().fold(0.0, f64::max);
        for (&mv, chance) in moves.iter().zip(&mut chances) {
            if takes_a_king(position, mv) {
                *chance = best;
            }
        }
        Ok(chances)
    }

    /// `moves`, and the fair player's after them, up to the first that turns up a card or ends the game.
    fn up_to_a_reveal(&mut self, mut position: Position, mut moves: Vec<Move>) -> Result<Vec<Move>, Halt> {
        let mut line = Vec::new();
        loop {
            for mv in moves {
                line.push(mv);
                if self.rules.reveals(&position, mv) {
                    return Ok(line);
                }
                position.play(mv);
            }
            if self.rules.legal_moves(&position).is_empty() {
                return Ok(line);
            }
            moves = self.fair_moves(&position)?;
        }
    }

    /// At least one move, in a game that is not over. Those after a move that turns up a card mean nothing.
    fn fair_moves(&mut self, position: &Position) -> Result<Vec<Move>, Halt> {
        if let Some(win) = certain_win(position, Self::GOAL, unknown(position), self.workspace, self.meter)? {
            return Ok(win);
        }
        if unknown(position) != 0
            && let Some(mv) = self.likeliest_move(position)?
        {
            return Ok(vec![mv]);
        }
        // The game is lost, so only the score is left to play for.
        let mut position = *position;
        let mut moves = Vec::new();
        while let Some(mv) = greedy_move(&self.rules, &position, &mut PlayerRng::default()) {
            position.play(mv);
            moves.push(mv);
        }
        Ok(moves)
    }

    /// The move with the best chance within the fair player's limits; `None` if it is proved that every move loses.
    fn likeliest_move(&mut self, position: &Position) -> Result<Option<Move>, Halt> {
        let mut hopeful = Vec::new();
        for mv in self.ranked_moves(position) {
            if self.keeps_hope(position, mv)? {
                hopeful.push(mv);
            }
        }
        if hopeful.len() <= 1 || takes_a_king(position, hopeful[0]) {
            return Ok(hopeful.first().copied());
        }
        let meter = &mut self.own_meter(FAIR_PLAYER.exact_nodes(position, self.effort));
        if let Some(best) = within_budget(self.odds.best_move(position, self.workspace, meter))? {
            return Ok(best.map(|(mv, _)| mv));
        }
        let orders = FAIR_PLAYER.orders(position, self.effort);
        self.rules.most_winning_move(position, &hopeful, orders, self.workspace, self.meter).map(Some)
    }

    fn ranked_moves(&self, position: &Position) -> Vec<Move> {
        let policy = Policy::trained(Self::GOAL, position.redeals_left());
        policy.rank(&Board::of(position, Self::GOAL), position, self.rules.legal_moves(position)).collect()
    }

    fn keeps_hope(&mut self, position: &Position, mv: Move) -> Result<bool, Halt> {
        let board = Board::of(position, Self::GOAL);
        has_hope(&board, position, position.taken_by(mv), self.workspace, self.meter)
    }

    /// A meter for a search that may run out of nodes without ending the advice.
    fn own_meter(&self, max_nodes: u64) -> Meter<'stop> {
        Meter::new(Budget { max_nodes, ..Budget::UNLIMITED }, self.meter.stop)
    }
}
