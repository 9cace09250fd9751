//! The fair search of a round: ever wider beams, until one wins or the reach ends.
//!
//! The redeals left decide only which end is best. So a win that is found with none is found with any number.

use crate::games::gaps::moves::Moves;
use crate::games::gaps::search::beam::{Beam, Settings};
use crate::games::gaps::search::proof::{Exhaustive, Progress};
use crate::games::gaps::search::state::State;
use crate::games::gaps::search::state::pruning::Goal;
use crate::games::gaps::search::state::reconstruction::reconstruct_moves;
use crate::games::gaps::search::weights::evaluation::Weights;
use crate::games::gaps::search::weights::value_model::ValueModel;
use crate::games::gaps::shape::{Shape, Variant};
use crate::games::gaps::{Gaps, Position};
use crate::{Halt, Line, Meter, Move, Rules, SearchLevel, Seed};

/// The widths for a fresh deal at an effort of 1. The rounds of Trumps Row are twice as long. A glance ends after
/// the first beam, and the usual search after the second.
const MONTANA_WIDTHS: [f64; 4] = [50.0, 700.0, 5000.0, 60_000.0];
const TRUMPS_ROW_WIDTHS: [f64; 4] = [40.0, 540.0, 3500.0, 42_000.0];
/// What the complete search gets at an effort of 1: before the wide beams, and once a beam has kept everything.
const QUICK_PROOF_NODES: f64 = 5000.0;
const PROOF_NODES: f64 = 100_000.0;
/// These keep a search within about 300 MB, whatever the effort.
const WIDEST: f64 = 100_000.0;
const MOST_PROOF_NODES: f64 = 4_000_000.0;
/// A wider beam prunes. That wins about as often in the same time, with far less memory, and threads can share it.
const WIDEST_PLAIN: f64 = 12_000.0;

/// One player's search of a round.
#[derive(Clone, Copy)]
pub(crate) struct Widening<'a, S: Shape> {
    pub(crate) rules: Gaps<S>,
    /// What that player can expect after the round.
    pub(crate) value_model: ValueModel<'a, S>,
    pub(crate) effort: f64,
}

impl<'a, S: Shape> Widening<'a, S> {
    const WIDTHS: [f64; 4] = match S::VARIANT {
        Variant::Montana | Variant::Addiction => MONTANA_WIDTHS,
        Variant::TrumpsRow => TRUMPS_ROW_WIDTHS,
    };

    /// A pruned position takes as long as so many others.
    const PRUNING_COST: f64 = if S::HAS_TRUMPS { 7.0 } else { 4.0 };

    /// The best line that can be found: to a win, or else to where no card can move.
    pub(crate) fn search(
        &self,
        position: &Position<S>,
        level: SearchLevel,
        beam: &mut Beam<S>,
        meter: &mut Meter,
    ) -> Result<Line, Halt> {
        if position.open_gaps() == 0 {
            return Ok(self.line(position, Vec::new(), Line::EXACT));
        }
        let (mut best, mut best_value) = (Vec::new(), i32::MIN);
        let mut effort = if level == SearchLevel::Full { self.effort } else { 0.0 };
        let stages = [SearchLevel::Shallow, SearchLevel::Usual, SearchLevel::Full, SearchLevel::Full]
            .into_iter()
            .filter(|&stage| stage <= level);
        for (stage, width) in stages.zip(Self::WIDTHS) {
            let settings = self.settings(position, width);
            beam.search(settings, [(0, *position)].into_iter(), meter, |_| ())?;
            let end = &beam.trail.ends()[0];
            if end.value > best_value {
                best =
                    reconstruct_moves(position, &beam.trail.path_to(end).1, &end.position, settings.two_rule);
                best_value = end.value;
            }
            let proof_nodes = match (stage, level) {
                _ if end.is_won() => break,
                _ if !beam.dropped => PROOF_NODES,
                (SearchLevel::Usual, SearchLevel::Full) => QUICK_PROOF_NODES,
                _ => continue,
            };
            match self.prove(position, proof_nodes, meter)? {
                Progress::Won(moves) => best = moves,
                Progress::Refuted if position.redeals_left == 0 || !beam.dropped => effort = Line::EXACT,
                Progress::Paused if beam.dropped => continue,
                Progress::Refuted | Progress::Paused => {}
            }
            break;
        }
        Ok(self.line(position, best, effort))
    }

    /// The line of these moves of cards, with the redeal that follows them unless they end the game.
    pub(crate) fn line(&self, position: &Position<S>, mut moves: Vec<Move>, effort: f64) -> Line {
        let end = Gaps::reached(position, &moves);
        match end.redeals_left {
            _ if Gaps::is_won(&end) => Line { moves, chance: 1.0, effort: Line::EXACT },
            0 => Line { moves, chance: 0.0, effort },
            redeals => {
                moves.push(Moves::<S>::REDEAL);
                Line { moves, chance: self.value_model.chance_with(redeals, &end.sequence_lengths()), effort }
            }
        }
    }

    /// The beam that the usual search ends with.
    #[cfg(feature = "tuning")]
    pub(crate) fn usual_settings(&self, position: &Position<S>) -> Settings<'a, S> {
        self.settings(position, Self::WIDTHS[1])
    }

    fn settings(&self, position: &Position<S>, width: f64) -> Settings<'a, S> {
        // A round with fewer loose cards is shorter, so the same time pays for a wider beam.
        // The score is the state's, which a Two's row does not change.
        let (two_rule, full) = (self.rules.options.two_rule, Gaps::<S>::FULL_SCORE);
        let loose = f64::from(full - Gaps::score(&State::of(*position, two_rule).position)) / f64::from(full);
        let (width, goal) = match width * self.effort / loose.max(0.25) {
            width if width > WIDEST_PLAIN => (width / Self::PRUNING_COST, Goal::AnyEnd),
            width => (width, Goal::AnyPosition),
        };
        let plain =
            Settings::new(Weights::tuned(two_rule), two_rule, width.ceil().clamp(1.0, WIDEST) as usize);
        Settings { goal, value_model: self.value_model, ..plain }
    }

    /// Whether this round can be won. Unlike a beam, the complete search takes the steps that may circle.
    fn prove(&self, position: &Position<S>, nodes: f64, meter: &mut Meter) -> Result<Progress, Halt> {
        let last_round = Gaps::without_shuffles(position);
        let until = meter.nodes() + (nodes * self.effort).min(MOST_PROOF_NODES).ceil() as u64;
        Exhaustive::new(self.rules, last_round, Seed::Integer(0).generator()).resume(until, meter)
    }
}
