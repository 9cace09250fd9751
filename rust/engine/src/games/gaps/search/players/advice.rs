//! The advice in Trumps Row and Montana. Nothing is hidden within a round, so a line goes to its end: to a win,
//! or to a redeal, whose chance is the value model's.

use super::widening::Widening;
use crate::games::gaps::TwoRule;
use crate::games::gaps::moves::Moves;
use crate::games::gaps::search::beam::Beam;
use crate::games::gaps::search::weights::value_model::{Searcher, ValueModel};
use crate::games::gaps::shape::{Shape, Variant};
use crate::games::gaps::{Gaps, Position};
use crate::search::logistic::predict;
use crate::{Budget, Choice, Halt, Line, Meter, Move, Rules, SearchLevel, Seed, Solve, Strategy, Verdict};

/// What the solver gets for each move at an effort of 1, and at any effort.
const SOLVER_NODES: f64 = 100_000.0;
const MOST_SOLVER_NODES: f64 = 4_000_000.0;

/// A short search after a move that does not keep the best line.
pub(crate) struct ShallowSearch {
    pub(crate) line: Line,
    /// The inputs of the model that estimates how close to the best line's chance a full search would come.
    pub(crate) features: [f64; 8],
}

impl<S: Shape> Gaps<S> {
    pub(crate) fn adviser(&self, position: &Position<S>, effort: f64) -> Widening<'static, S> {
        let value_model = ValueModel::tuned(Searcher::Advice, self.options.two_rule, position.redeals_left);
        Widening { rules: *self, value_model, effort }
    }
}

impl<S: Shape> Widening<'_, S> {
    /// The better of the known line and a new search's, and the redeal if it is legal.
    pub(crate) fn best_lines(
        &self,
        position: &Position<S>,
        known: Option<Line>,
        level: SearchLevel,
        beam: &mut Beam<S>,
        meter: &mut Meter,
    ) -> Result<Vec<Line>, Halt> {
        let best = match known {
            Some(known) if known.effort == Line::EXACT => known,
            _ => {
                let found = self.search(position, level, beam, meter)?;
                let effort = known.as_ref().map_or(0.0, |known| known.effort).max(found.effort);
                Line { effort, ..known.filter(|known| known.chance >= found.chance).unwrap_or(found) }
            }
        };
        let mut lines = vec![best];
        if lines[0].moves[0] != Moves::<S>::REDEAL
            && self.rules.legal_moves(position).allows(Moves::<S>::REDEAL)
        {
            let redeal = self.line(position, Vec::new(), lines[0].effort);
            lines.insert(usize::from(redeal.chance <= lines[0].chance), redeal);
        }
        Ok(lines)
    }

    /// Rates every legal move. A full search for each would take too long. So a move that keeps no known win gets
    /// a short search, and where that settles nothing, a model estimates what a full search would add.
    pub(crate) fn rate_moves(
        &self,
        position: &Position<S>,
        lines: Vec<Line>,
        beam: &mut Beam<S>,
        meter: &mut Meter,
    ) -> Result<Vec<Choice>, Halt> {
        let (rules, best) = (self.rules, &lines[0]);
        let mut moves: Vec<_> = rules.legal_moves(position).collect();
        moves.sort_by_key(|&mv| mv != best.moves[0]);
        // A move that only changes the order of a line keeps that line.
        let kept = |lines: &[Line], mv| match lines.iter().find(|line| line.moves[0] == mv) {
            Some(line) => Some(line.clone()),
            None => lines.iter().find_map(|line| Some(rules.reorder(position, line, mv)?.after(mv))),
        };

        let (mut wins, mut others) = (Vec::from_iter(best.is_sure().then(|| best.clone())), Vec::new());
        for &mv in &moves {
            if kept(&wins, mv).is_some() {
                continue;
            }
            let (line, features) = match kept(&lines, mv) {
                Some(line) => (self.settle(position, line, best, meter)?.0, None),
                None => {
                    let ShallowSearch { line, features } =
                        self.shallow_search(position, mv, best, beam, meter)?;
                    (line, Some(features))
                }
            };
            if line.is_sure() { wins.push(line) } else { others.push((line, features)) }
        }

        // A win that was found late may serve a move that was searched early.
        let mut choices: Vec<_> = wins.iter().cloned().map(Choice::from).collect();
        let best_chance = wins.first().unwrap_or(best).chance;
        for mv in moves.into_iter().filter(|&mv| wins.iter().all(|win| win.moves[0] != mv)) {
            choices.push(kept(&wins, mv).map(Choice::from).unwrap_or_else(|| {
                let (line, features) =
                    others.iter().find(|(line, _)| line.moves[0] == mv).expect("it was searched");
                Self::estimate(line, *features, best_chance)
            }));
        }

        // A move that may still win is better than one that cannot, unless it could lead the hints in a circle.
        let forward = rules.forward_moves(position);
        let rank = |Choice { line, chance, .. }: &Choice| {
            let makes_progress = line.moves[0] == best.moves[0] || forward.allows(line.moves[0]);
            (*chance, *chance == 0.0 && !line.is_lost() && makes_progress)
        };
        choices.sort_by(|one, other| rank(other).partial_cmp(&rank(one)).expect("a chance is a number"));
        Ok(choices)
    }

    pub(crate) fn shallow_search(
        &self,
        position: &Position<S>,
        mv: Move,
        best: &Line,
        beam: &mut Beam<S>,
        meter: &mut Meter,
    ) -> Result<ShallowSearch, Halt> {
        let before = meter.nodes();
        let line = self.search(&Gaps::reached(position, &[mv]), SearchLevel::Shallow, beam, meter)?.after(mv);
        let (line, verdict) = self.settle(position, line, best, meter)?;
        let features = [
            1.0,
            best.is_sure().into(),
            (position.redeals_left == 0).into(),
            (self.rules.options.two_rule != TwoRule::Free).into(),
            ((meter.nodes() - before + 1) as f64 / self.effort / 5000.0).ln(),
            (best.moves.len() as f64 / 100.0).ln(),
            f64::from(Gaps::score(&Gaps::reached(position, &line.moves))) / f64::from(Gaps::<S>::FULL_SCORE),
            (best.is_sure() && verdict == Verdict::Unwinnable).into(),
        ];
        Ok(ShallowSearch { line, features })
    }

    /// Asks the solver whether the round can be won after the first move of `line`. Gives the line as it then
    /// stands, and the verdict.
    fn settle(
        &self,
        position: &Position<S>,
        line: Line,
        best: &Line,
        meter: &Meter,
    ) -> Result<(Line, Verdict), Halt> {
        let mv = line.moves[0];
        let is_refuted = |line: &Line| line.effort == Line::EXACT && !line.is_sure();
        let found = if line.is_sure() {
            return Ok((line, Verdict::Winnable));
        } else if mv == Moves::<S>::REDEAL || is_refuted(&line) || is_refuted(best) {
            Ok(None)
        } else {
            let round = Gaps::without_shuffles(&Gaps::reached(position, &[mv]));
            let max_nodes = (SOLVER_NODES * self.effort).min(MOST_SOLVER_NODES) as u64;
            let budget = Budget { max_nodes, threads: meter.threads(), ..Budget::UNLIMITED };
            let generator = Seed::Integer(0).generator();
            self.rules.winning_line(&round, &generator, &mut (), &mut Meter::new(budget, meter.stop))
        };
        match found {
            Ok(Some(moves)) => {
                Ok((Line { moves, chance: 1.0, effort: Line::EXACT }.after(mv), Verdict::Winnable))
            }
            Ok(None) if position.redeals_left == 0 => {
                Ok((Line { effort: Line::EXACT, ..line }, Verdict::Unwinnable))
            }
            Ok(None) => Ok((line, Verdict::Unwinnable)),
            Err(Halt::OverBudget) => Ok((line, Verdict::Unknown)),
            Err(halt) => Err(halt),
        }
    }

    /// The choice of a line that is no win. With the `features` of a glance, a full search may still better it.
    fn estimate(line: &Line, features: Option<[f64; 8]>, best_chance: f64) -> Choice {
        let weights = match S::VARIANT {
            Variant::Montana | Variant::Addiction => include_str!("../weights/montana-search-gain.txt"),
            Variant::TrumpsRow => include_str!("../weights/trumps-row-search-gain.txt"),
        };
        let features = features.filter(|_| line.effort != Line::EXACT);
        let gain = features.map_or(0.0, |features| predict(weights, features)) * (best_chance - line.chance);
        let chance = (line.chance + gain).min(best_chance).min(Line::NEARLY_SURE);
        // Even the chance of a line that no search could better comes from the model of the rounds to come.
        Choice { line: line.clone(), chance, is_estimate: chance > 0.0 }
    }
}
