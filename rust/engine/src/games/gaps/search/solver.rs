//! The solver of the gap games. Beam search with iterative widening looks for a win, and takes turns with the
//! exhaustive search, which alone can prove that there is none.

use std::iter::successors;

use super::beam::Settings;
use super::beam::rounds::{self, Found, Purpose};
use super::proof::{Exhaustive, Progress};
use super::state::pruning::Goal;
use super::weights::evaluation::Weights;
use crate::games::gaps::TwoRule;
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Position};
use crate::{AnyGenerator, Game, Halt, Meter, Move, Solve};

const FIRST_WIDTH: usize = 5;
/// Below this width, pruning costs more than it finds.
const WIDE: usize = 200;
/// The most ends of one round that are redealt for the next.
const MOST_ENDS: usize = 243;
/// In a search for a short win, what each step takes from the value of a round's end.
const STEP_COST: i32 = 12;
/// In that search, what each card in a sequence adds to the value of a position.
const SEQUENCE_BONUS: i16 = 200;

impl<S: Shape> Solve for Gaps<S> {
    type Workspace = ();

    fn search(
        &self,
        position: &Position<S>,
        generator: &AnyGenerator,
        (): &mut (),
        meter: &mut Meter,
    ) -> Result<Option<Vec<Move>>, Halt> {
        let start = position.normalised();
        let mut exhaustive = Some(Exhaustive::<S>::new(*self, start, generator.clone()));
        let mut next_width = Some(FIRST_WIDTH);
        // Either search may outgrow the budget's memory. It then becomes `None`, and leaves the rest to the other.
        while next_width.is_some() || exhaustive.is_some() {
            let nodes_before = meter.nodes();
            if let Some(width) = next_width {
                meter.set_other_bytes(exhaustive.as_ref().map_or(0, Exhaustive::bytes));
                let goal = if width < WIDE { Goal::AnyPosition } else { Goal::Win };
                let settings =
                    Settings { goal, ..self.settings(Weights::tuned(self.options.two_rule), width) };
                let redeals_most_ends = start.redeals_left == 0 || width >= MOST_ENDS;
                next_width = match rounds::search(start, generator, settings, Purpose::Win, meter) {
                    Ok(Found { line: Some(win), .. }) => return Ok(Some(win)),
                    // A wider beam would see nothing new.
                    Ok(Found { dropped: false, .. }) if redeals_most_ends => None,
                    Ok(_) => width.checked_mul(if width < WIDE { 2 } else { 3 }),
                    Err(Halt::OverBudget) => None,
                    Err(halt) => return Err(halt),
                };
                meter.set_other_bytes(0);
            }
            let turn = self.exhaustive_turn(&start, meter.nodes() - nodes_before, meter.nodes());
            let until = if next_width.is_some() { meter.nodes() + turn } else { u64::MAX };
            match exhaustive.as_mut().map(|search| search.resume(until, meter)) {
                Some(Ok(Progress::Won(line))) => return Ok(Some(line)),
                Some(Ok(Progress::Refuted)) => return Ok(None),
                Some(Ok(Progress::Paused)) | None => {}
                Some(Err(Halt::OverBudget)) => exhaustive = None,
                Some(Err(halt)) => return Err(halt),
            }
        }
        Err(Halt::OverBudget)
    }

    fn prover(self) -> impl FnMut(&Game<Self>, &mut Meter) -> Result<Option<Vec<Move>>, Halt> {
        let mut refuted: Option<Exhaustive<S>> = None;
        move |game, meter| {
            let start = game.position().normalised();
            let kept = refuted.take().and_then(|search| search.starting_again(start));
            let mut search = kept.unwrap_or_else(|| Exhaustive::new(self, start, game.generator().clone()));
            match search.resume(u64::MAX, meter)? {
                Progress::Won(line) => Ok(Some(line)),
                Progress::Refuted => {
                    refuted = Some(search);
                    Ok(None)
                }
                Progress::Paused => Err(Halt::OverBudget),
            }
        }
    }

    /// A beam finds the shortest win among the positions that it keeps, so wider ones find shorter wins.
    fn shorten(
        &self,
        position: &Position<S>,
        generator: &AnyGenerator,
        line: &mut Vec<Move>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let weights = Weights::<S>::tuned(self.options.two_rule).with_bonus(SEQUENCE_BONUS);
        for width in successors(Some(MOST_ENDS), |width| width.checked_mul(3)) {
            let settings = Settings {
                step_cost: STEP_COST,
                most_steps: line.len() - 1,
                ..self.settings(Weights::new(&weights), width)
            };
            let found = rounds::search(position.normalised(), generator, settings, Purpose::Win, meter)?;
            // A line of fewer steps can still have more moves, once those of the Twos between rows are added.
            match found.line.filter(|win| win.len() < line.len()) {
                Some(shorter) => *line = shorter,
                None if !found.dropped => break,
                None => {}
            }
        }
        Ok(())
    }
}

impl<S: Shape> Gaps<S> {
    /// How many nodes the exhaustive search gets after a beam that spent `beam_nodes`, of `all_nodes` so far.
    fn exhaustive_turn(&self, start: &Position<S>, beam_nodes: u64, all_nodes: u64) -> u64 {
        /// Beams win most deals within so many nodes.
        const EASY: u64 = 200_000;
        /// With redeals left, beams seldom find a win after so many nodes.
        const PATIENCE: u64 = 8_000_000;
        match start.redeals_left {
            // Where the Twos are not free, most last rounds are lost, and the proof is short.
            0 if self.options.two_rule != TwoRule::Free => 8 * beam_nodes,
            // Few deals of Trumps Row are lost, and a proof that is not short is out of reach.
            0 if S::HAS_TRUMPS => beam_nodes / 8,
            0 if all_nodes < EASY => beam_nodes / 4,
            0 => beam_nodes,
            _ if all_nodes > PATIENCE => beam_nodes / 2,
            _ if all_nodes < EASY => 0,
            _ => beam_nodes / 16,
        }
    }

    pub(super) fn settings<'a>(&self, weights: Weights<'a, S>, width: usize) -> Settings<'a, S> {
        Settings { ends: width.min(MOST_ENDS), ..Settings::new(weights, self.options.two_rule, width) }
    }
}
