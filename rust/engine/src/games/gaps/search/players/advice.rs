//! The advice in the gap games.
//!
//! Nothing is hidden within a round, so a line runs to the round's end: to a win, or to a redeal, whose chance comes
//! from a value model. The best line gets a full search. One for every other move would take too long, so each of
//! those is rated by the first of these that applies:
//!
//! 1. It only changes the order of a known line, and keeps that line.
//! 2. A shallow search, or a short run of the solver, finds a win after it or proves that there is none.
//! 3. A model estimates how much a full search would add to the shallow one.

use super::widening::Widening;
use crate::games::gaps::TwoRule;
use crate::games::gaps::moves::Moves;
use crate::games::gaps::search::beam::Beam;
use crate::games::gaps::search::weights::search_gain::{GainFeatures, predict_gain};
use crate::games::gaps::search::weights::value_model::{Searcher, ValueModel};
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Position};
use crate::{Budget, Choice, Halt, Line, Meter, Move, Rules, SearchLevel, Seed, Solve, Strategy, Verdict};

/// The solver's nodes for each move, at an effort of 1.
const SOLVER_NODES: f64 = 100_000.0;
/// Its limit at any effort.
const MOST_SOLVER_NODES: f64 = 4_000_000.0;

/// The best line that was found for a move.
pub(crate) struct Searched {
    pub(crate) line: Line,
    /// Given if the line comes from a shallow search, and a full one might find a better line.
    pub(crate) gain_features: Option<GainFeatures>,
}

impl Searched {
    /// Rates a line that is no certain win. No move is rated above `best_chance`.
    fn choice<S: Shape>(&self, best_chance: f64) -> Choice {
        let gain = self.gain_features.as_ref().map_or(0.0, predict_gain::<S>);
        let shortfall = best_chance - self.line.chance;
        let chance = (self.line.chance + gain * shortfall).min(best_chance).min(Line::NEARLY_SURE);
        // Even a line that no search could better has its chance from the value model, unless that chance is 0.
        Choice { line: self.line.clone(), chance, is_estimate: chance > 0.0 }
    }
}

/// A line after the solver has looked at its first move.
struct Solved {
    line: Line,
    /// Whether this round can be won after that move.
    verdict: Verdict,
}

/// Advises on one position.
pub(crate) struct Adviser<'a, S: Shape> {
    position: &'a Position<S>,
    pub(crate) widening: Widening<'static, S>,
}

impl<'a, S: Shape> Adviser<'a, S> {
    pub(crate) fn new(rules: Gaps<S>, position: &'a Position<S>, effort: f64) -> Self {
        let value_model = ValueModel::tuned(Searcher::Advice, rules.options.two_rule, position.redeals_left);
        Self { position, widening: Widening { rules, value_model, effort } }
    }

    /// The best line, and a redeal at once if that is legal and another line. The better comes first.
    pub(crate) fn best_lines(
        &self,
        known: Option<Line>,
        level: SearchLevel,
        beam: &mut Beam<S>,
        meter: &mut Meter,
    ) -> Result<Vec<Line>, Halt> {
        let best = self.improve(known, level, beam, meter)?;
        let may_redeal = self.widening.rules.legal_moves(self.position).allows(Moves::<S>::REDEAL);
        if !may_redeal || best.moves[0] == Moves::<S>::REDEAL {
            return Ok(vec![best]);
        }
        let redeal = self.widening.line(self.position, Vec::new(), best.effort);
        Ok(if redeal.chance > best.chance { vec![redeal, best] } else { vec![best, redeal] })
    }

    /// The better of the known line and that of a new search. In a tie the known one stays.
    fn improve(
        &self,
        known: Option<Line>,
        level: SearchLevel,
        beam: &mut Beam<S>,
        meter: &mut Meter,
    ) -> Result<Line, Halt> {
        let Some(known) = known else {
            return self.widening.search(self.position, level, beam, meter);
        };
        if known.effort == Line::EXACT {
            return Ok(known);
        }
        let found = self.widening.search(self.position, level, beam, meter)?;
        let effort = known.effort.max(found.effort);
        let better = if known.chance >= found.chance { known } else { found };
        Ok(Line { effort, ..better })
    }

    /// Rates every legal move, best first. `lines` are those of [`Self::best_lines`].
    pub(crate) fn rate_moves(
        &self,
        lines: &[Line],
        beam: &mut Beam<S>,
        meter: &mut Meter,
    ) -> Result<Vec<Choice>, Halt> {
        let best = &lines[0];
        let mut moves: Vec<_> = self.widening.rules.legal_moves(self.position).collect();
        // The best line's move goes first, so that it stays ahead in a tie.
        moves.sort_by_key(|&mv| mv != best.moves[0]);

        let mut wins = Vec::new();
        if best.is_sure() {
            wins.push(best.clone());
        }
        let mut others = Vec::new();
        for &mv in &moves {
            if self.kept_line(&wins, mv).is_some() {
                continue;
            }
            let searched = self.search_move(mv, lines, beam, meter)?;
            if searched.line.is_sure() {
                wins.push(searched.line);
            } else {
                others.push(searched);
            }
        }

        let best_chance = wins.first().unwrap_or(best).chance;
        let mut choices: Vec<_> = wins.iter().cloned().map(Choice::from).collect();
        for mv in moves {
            if wins.iter().any(|win| win.moves[0] == mv) {
                continue;
            }
            // A move may also keep a win that was found only after its own search.
            if let Some(win) = self.kept_line(&wins, mv) {
                choices.push(win.into());
            } else if let Some(searched) = others.iter().find(|searched| searched.line.moves[0] == mv) {
                choices.push(searched.choice::<S>(best_chance));
            }
        }
        self.sort_best_first(&mut choices, best);
        Ok(choices)
    }

    /// One of `lines` that starts with `mv`, or that ends as well if `mv` is played first.
    fn kept_line(&self, lines: &[Line], mv: Move) -> Option<Line> {
        let reordered = |line| {
            let rest = self.widening.rules.reorder(self.position, line, mv)?;
            Some(rest.after(mv))
        };
        let unchanged = lines.iter().find(|line| line.moves[0] == mv).cloned();
        unchanged.or_else(|| lines.iter().find_map(reordered))
    }

    /// Finds a line for `mv`: one of `lines` if the move keeps it, or else by a shallow search.
    fn search_move(
        &self,
        mv: Move,
        lines: &[Line],
        beam: &mut Beam<S>,
        meter: &mut Meter,
    ) -> Result<Searched, Halt> {
        let best = &lines[0];
        match self.kept_line(lines, mv) {
            Some(kept) => {
                Ok(Searched { line: self.ask_solver(kept, best, meter)?.line, gain_features: None })
            }
            None => self.shallow_search(mv, best, beam, meter),
        }
    }

    /// Runs the narrowest beam after `mv`, and then the solver.
    pub(crate) fn shallow_search(
        &self,
        mv: Move,
        best: &Line,
        beam: &mut Beam<S>,
        meter: &mut Meter,
    ) -> Result<Searched, Halt> {
        let nodes_before = meter.nodes();
        let after_move = Gaps::reached(self.position, &[mv]);
        let rest = self.widening.search(&after_move, SearchLevel::Shallow, beam, meter)?;
        let beam_nodes = meter.nodes() - nodes_before;
        let Solved { line, verdict } = self.ask_solver(rest.after(mv), best, meter)?;
        if line.effort == Line::EXACT {
            return Ok(Searched { line, gain_features: None });
        }
        let end = Gaps::reached(self.position, &line.moves);
        let features = GainFeatures {
            best_line_wins: best.is_sure(),
            best_line_length: best.moves.len(),
            is_last_round: self.position.redeals_left == 0,
            twos_are_free: self.widening.rules.options.two_rule == TwoRule::Free,
            nodes_for_effort: (beam_nodes + 1) as f64 / self.widening.effort,
            share_in_sequences: f64::from(Gaps::score(&end)) / f64::from(Gaps::<S>::FULL_SCORE),
            round_is_lost: verdict == Verdict::Unwinnable,
        };
        Ok(Searched { line, gain_features: Some(features) })
    }

    /// Asks the solver whether this round can be won after the first move of `line`. A win replaces the line, and a
    /// loss in the last round makes it exact.
    fn ask_solver(&self, mut line: Line, best: &Line, meter: &Meter) -> Result<Solved, Halt> {
        if line.is_sure() {
            return Ok(Solved { line, verdict: Verdict::Winnable });
        }
        let mv = line.moves[0];
        let rules_out_a_win = |line: &Line| line.effort == Line::EXACT && !line.is_sure();
        let is_known_lost = mv == Moves::<S>::REDEAL || rules_out_a_win(&line) || rules_out_a_win(best);
        if !is_known_lost {
            match self.solve_round_after(mv, meter) {
                Ok(Some(moves)) => {
                    let rest = Line { moves, chance: 1.0, effort: Line::EXACT };
                    return Ok(Solved { line: rest.after(mv), verdict: Verdict::Winnable });
                }
                Ok(None) => {}
                Err(Halt::OverBudget) => return Ok(Solved { line, verdict: Verdict::Unknown }),
                Err(halt) => return Err(halt),
            }
        }
        if self.position.redeals_left == 0 {
            line.effort = Line::EXACT;
        }
        Ok(Solved { line, verdict: Verdict::Unwinnable })
    }

    /// A win after `mv` that needs no redeal, or `None` if there is none. The solver has a budget of its own.
    fn solve_round_after(&self, mv: Move, meter: &Meter) -> Result<Option<Vec<Move>>, Halt> {
        let last_round = Gaps::without_shuffles(&Gaps::reached(self.position, &[mv]));
        let unused_generator = Seed::Integer(0).generator();
        let max_nodes = (SOLVER_NODES * self.widening.effort).min(MOST_SOLVER_NODES) as u64;
        let budget = Budget { max_nodes, threads: meter.threads(), ..Budget::UNLIMITED };
        let mut own_meter = Meter::new(budget, meter.stop);
        self.widening.rules.winning_line(&last_round, &unused_generator, &mut (), &mut own_meter)
    }

    /// Sorts by chance. At a chance of 0, a move that is not proved to lose goes first, unless following it could
    /// lead the hints in a circle.
    fn sort_best_first(&self, choices: &mut [Choice], best: &Line) {
        let forward_moves = self.widening.rules.forward_moves(self.position);
        let key = |Choice { line, chance, .. }: &Choice| {
            let makes_progress = line.moves[0] == best.moves[0] || forward_moves.allows(line.moves[0]);
            let is_worth_a_try = *chance == 0.0 && !line.is_lost() && makes_progress;
            (*chance, is_worth_a_try)
        };
        choices.sort_by(|one, other| key(other).partial_cmp(&key(one)).expect("a chance is a number"));
    }
}
