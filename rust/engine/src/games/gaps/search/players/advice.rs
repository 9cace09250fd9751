//! The advice in Trumps Row and Montana. Nothing is hidden within a round, so a line goes to its end: to a win,
//! or to a redeal, whose chance is the outlook's.

use super::widening::Widening;
use crate::games::gaps::TwoRule;
use crate::games::gaps::moves::Moves;
use crate::games::gaps::search::beam::Beam;
use crate::games::gaps::search::weights::outlook::{Outlook, Searcher};
use crate::games::gaps::shape::{Shape, Variant};
use crate::games::gaps::{Gaps, Position};
use crate::search::logistic::predict;
use crate::{Choice, Halt, Line, Meter, Move, Reach, Rules, Strategy};

/// A short search after a move that does not keep the best line.
pub(crate) struct Glance {
    pub(crate) line: Line,
    /// What foretells how much of the way to the best line's chance a full search would make good.
    pub(crate) features: [f64; 7],
}

impl<S: Shape> Gaps<S> {
    pub(crate) fn adviser(&self, position: &Position<S>, effort: f64) -> Widening<'static, S> {
        let outlook = Outlook::tuned(Searcher::Advice, self.options.two_rule, position.redeals_left);
        Widening { rules: *self, outlook, effort }
    }
}

impl<S: Shape> Widening<'_, S> {
    /// The better of the known line and a new search's, and the redeal if it is legal.
    pub(crate) fn best_lines(
        &self,
        position: &Position<S>,
        known: Option<Line>,
        reach: Reach,
        beam: &mut Beam<S>,
        meter: &mut Meter,
    ) -> Result<Vec<Line>, Halt> {
        let best = match known {
            Some(known) if known.effort == Line::EXACT => known,
            _ => {
                let found = self.search(position, reach, beam, meter)?;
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

    /// Gives a line to each move that has none. A full search for each would take too long, so a move that keeps
    /// no known line gets a glance, and a model says what a full search would add to that.
    pub(crate) fn rate_moves(
        &self,
        position: &Position<S>,
        mut lines: Vec<Line>,
        beam: &mut Beam<S>,
        meter: &mut Meter,
    ) -> Result<Vec<Choice>, Halt> {
        let (rules, mut glances) = (self.rules, Vec::new());
        let without_a_line = |lines: &[Line]| {
            rules.legal_moves(position).without(|mv| lines.iter().any(|line| line.moves[0] == mv))
        };
        for mv in without_a_line(&lines).filter(|&mv| rules.reorder(position, &lines[0], mv).is_none()) {
            glances.push(self.glance(position, mv, &lines[0], beam, meter)?);
        }
        lines.extend(glances.iter().map(|glance| glance.line.clone()).filter(Line::is_sure));
        lines.sort_by_key(|line| !line.is_sure());

        let mut choices = Vec::from_iter(lines.iter().cloned().map(Choice::from));
        for mv in without_a_line(&lines) {
            let kept = lines.iter().find_map(|line| rules.reorder(position, line, mv));
            choices.push(match (kept, glances.iter().find(|glance| glance.line.moves[0] == mv)) {
                (Some(rest), _) => rest.after(mv).into(),
                (None, glance) => Self::estimate(glance.expect("it keeps no line"), &lines[0]),
            });
        }
        choices.sort_by(|one, other| other.chance.total_cmp(&one.chance));
        Ok(choices)
    }

    pub(crate) fn glance(
        &self,
        position: &Position<S>,
        mv: Move,
        best: &Line,
        beam: &mut Beam<S>,
        meter: &mut Meter,
    ) -> Result<Glance, Halt> {
        let before = meter.nodes();
        let line = self.search(&Gaps::reached(position, &[mv]), Reach::Glance, beam, meter)?.after(mv);
        let features = [
            1.0,
            best.is_sure().into(),
            (position.redeals_left == 0).into(),
            (self.rules.options.two_rule != TwoRule::Free).into(),
            ((meter.nodes() - before + 1) as f64 / self.effort / 5000.0).ln(),
            (best.moves.len() as f64 / 100.0).ln(),
            f64::from(Gaps::score(&Gaps::reached(position, &line.moves))) / f64::from(Gaps::<S>::FULL_SCORE),
        ];
        Ok(Glance { line, features })
    }

    fn estimate(Glance { line, features }: &Glance, best: &Line) -> Choice {
        let weights = match S::VARIANT {
            Variant::Montana | Variant::Addiction => include_str!("../weights/montana-glance.txt"),
            Variant::TrumpsRow => include_str!("../weights/trumps-row-glance.txt"),
        };
        let effort = if best.is_lost() { Line::EXACT } else { line.effort };
        let made_good = if effort == Line::EXACT { 0.0 } else { predict(weights, *features) };
        let chance = line.chance + made_good * (best.chance - line.chance);
        Choice {
            line: Line { effort, ..line.clone() },
            chance: chance.min(best.chance).min(Line::NEARLY_SURE),
        }
    }
}
