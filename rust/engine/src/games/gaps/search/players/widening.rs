//! How the fair player and the advice search a round: beam search with *iterative widening*.
//!
//! Ever costlier beams run until one wins, or the search level allows no more. In between, the exhaustive search gets a
//! short turn, because in a small round it soon finds a win or proves that there is none. Nothing here looks past a
//! redeal: a value model ranks the ends of the round.
//!
//! The number of redeals left decides only how the ends rank, and never whether a win in this round is found.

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

/// One of the beams, in the order in which they run.
struct Stage {
    /// The lowest search level that runs this beam.
    level: SearchLevel,
    /// Its cost, as the width of an unpruned beam for a fresh deal at an effort of 1.
    width: f64,
    /// Whether the beams after it cost so much that a full search first tries a quick proof.
    precedes_wide_beams: bool,
}

const fn stages(widths: [f64; 4]) -> [Stage; 4] {
    [
        Stage { level: SearchLevel::Shallow, width: widths[0], precedes_wide_beams: false },
        Stage { level: SearchLevel::Usual, width: widths[1], precedes_wide_beams: true },
        Stage { level: SearchLevel::Full, width: widths[2], precedes_wide_beams: false },
        Stage { level: SearchLevel::Full, width: widths[3], precedes_wide_beams: false },
    ]
}

/// The nodes of the exhaustive search before the wide beams, at an effort of 1.
const QUICK_PROOF_NODES: f64 = 5000.0;
/// Its nodes once a beam has had room for every position, which shows that the round is small.
const PROOF_NODES: f64 = 100_000.0;
/// These keep a search within about 300 MB, whatever the effort.
const WIDEST: f64 = 100_000.0;
const MOST_PROOF_NODES: f64 = 4_000_000.0;
/// Above this width, a beam uses partial-order reduction and is narrowed to take the same time. It then wins about
/// as often with far less memory, and threads can share it.
const WIDEST_UNPRUNED: f64 = 12_000.0;
/// Late in a game, a beam is up to so many times as wide as for a fresh deal.
const MOST_LATE_WIDENING: f64 = 4.0;

/// One player's search of a round.
#[derive(Clone, Copy)]
pub(crate) struct Widening<'a, S: Shape> {
    pub(crate) rules: Gaps<S>,
    /// What that player can expect after the round.
    pub(crate) value_model: ValueModel<'a, S>,
    pub(crate) effort: f64,
}

impl<'a, S: Shape> Widening<'a, S> {
    const STAGES: [Stage; 4] = match S::VARIANT {
        Variant::Montana | Variant::Addiction => stages([50.0, 700.0, 5000.0, 60_000.0]),
        // Its rounds are twice as long.
        Variant::TrumpsRow => stages([40.0, 540.0, 3500.0, 42_000.0]),
    };

    /// How many times as long a position takes in a beam that prunes.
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
        let is_full = level == SearchLevel::Full;
        // A line records the effort of a full search, 0 after a lesser one, or `Line::EXACT` if none could better it.
        let recorded_effort = if is_full { self.effort } else { 0.0 };
        let mut best_moves = Vec::new();
        let mut best_value = i32::MIN;
        for stage in Self::STAGES.iter().filter(|stage| stage.level <= level) {
            let settings = self.settings(position, stage.width);
            let result = beam.search(settings, position, meter)?;
            let end = &result.ends[0];
            if end.value > best_value {
                let steps = result.path_to(end).steps;
                best_moves = reconstruct_moves(position, &steps, &end.position, settings.two_rule);
                best_value = end.value;
            }
            if end.is_won() {
                break;
            }
            if !result.dropped {
                // A wider beam would find no better end. But beams skip the steps that could lead back to an earlier
                // position, and a win may need one.
                return Ok(match self.prove(position, PROOF_NODES, meter)? {
                    Progress::Won(win) => self.line(position, win, Line::EXACT),
                    Progress::Refuted => self.line(position, best_moves, Line::EXACT),
                    Progress::Paused => self.line(position, best_moves, recorded_effort),
                });
            }
            if is_full && stage.precedes_wide_beams {
                match self.prove(position, QUICK_PROOF_NODES, meter)? {
                    Progress::Won(win) => return Ok(self.line(position, win, Line::EXACT)),
                    Progress::Refuted => {
                        // With a redeal to come, an end that the beams dropped may still be better than theirs.
                        let effort = if position.redeals_left == 0 { Line::EXACT } else { recorded_effort };
                        return Ok(self.line(position, best_moves, effort));
                    }
                    Progress::Paused => {}
                }
            }
        }
        Ok(self.line(position, best_moves, recorded_effort))
    }

    /// The line of these moves of cards, with the redeal that follows them unless they end the game.
    pub(crate) fn line(&self, position: &Position<S>, mut moves: Vec<Move>, effort: f64) -> Line {
        let end = Gaps::reached(position, &moves);
        if Gaps::is_won(&end) {
            return Line { moves, chance: 1.0, effort: Line::EXACT };
        }
        if end.redeals_left == 0 {
            return Line { moves, chance: 0.0, effort };
        }
        moves.push(Moves::<S>::REDEAL);
        let chance = self.value_model.chance_with(end.redeals_left, &end.sequence_lengths());
        Line { moves, chance, effort }
    }

    /// The beam that the usual search ends with.
    #[cfg(feature = "tuning")]
    pub(crate) fn usual_settings(&self, position: &Position<S>) -> Settings<'a, S> {
        self.settings(position, Self::STAGES[1].width)
    }

    /// The beam for `position`, of a stage with this width for a fresh deal.
    fn settings(&self, position: &Position<S>, stage_width: f64) -> Settings<'a, S> {
        // A round with fewer loose cards is shorter, so the same time pays for a wider beam.
        let share_of_time = self.share_of_loose_cards(position).max(1.0 / MOST_LATE_WIDENING);
        let mut width = stage_width * self.effort / share_of_time;
        let mut goal = Goal::AnyPosition;
        if width > WIDEST_UNPRUNED {
            width /= Self::PRUNING_COST;
            goal = Goal::AnyEnd;
        }
        let width = width.ceil().clamp(1.0, WIDEST) as usize;
        let two_rule = self.rules.options.two_rule;
        Settings {
            goal,
            value_model: self.value_model,
            ..Settings::new(Weights::tuned(two_rule), two_rule, width)
        }
    }

    /// The share of the cards that are in no sequence. It is measured on the state, so that a Two which only changes
    /// rows changes no plan.
    fn share_of_loose_cards(&self, position: &Position<S>) -> f64 {
        let state = State::of(*position, self.rules.options.two_rule);
        let loose = Gaps::<S>::FULL_SCORE - Gaps::score(&state.position);
        f64::from(loose) / f64::from(Gaps::<S>::FULL_SCORE)
    }

    /// Whether this round can be won. Unlike a beam, the exhaustive search skips no step that a win may need.
    fn prove(&self, position: &Position<S>, nodes: f64, meter: &mut Meter) -> Result<Progress, Halt> {
        let last_round = Gaps::without_shuffles(position);
        let unused_generator = Seed::Integer(0).generator();
        let until = meter.nodes() + (nodes * self.effort).min(MOST_PROOF_NODES).ceil() as u64;
        Exhaustive::new(self.rules, last_round, unused_generator).resume(until, meter)
    }
}
