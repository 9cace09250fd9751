//! The solver of Trumps Row and Montana: ever wider beams look for a win, and take turns with the
//! complete search, which alone can prove that there is none.

use super::beam::{Beam, Settings};
use super::evaluation::Weights;
use super::exhaustive::{Exhaustive, Progress};
use crate::games::gaps::moves::Moves;
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Position};
use crate::{AnyGenerator, Halt, Meter, Move, Solve, memory};

const FIRST_WIDTH: usize = 3;
const WIDENING: usize = 3;
/// The most ends of one round that are redealt for the next.
const MOST_ENDS: usize = 243;

/// How a beam search through all rounds ended.
enum BeamResult {
    Won(Vec<Move>),
    TooNarrow,
    /// It dropped nothing, so a wider one would see no more.
    Exhausted,
}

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
        let mut exhaustive = Some(Exhaustive::<S>::new(*self, start, generator.clone())?);
        let mut width = Some(FIRST_WIDTH);
        // Either may outgrow the budget's memory and leave the rest to the other.
        while width.is_some() || exhaustive.is_some() {
            let before = meter.nodes();
            if let Some(now) = width {
                meter.set_other_bytes(exhaustive.as_ref().map_or(0, Exhaustive::bytes));
                match self.run_beam(start, generator, now, meter) {
                    Ok(BeamResult::Won(line)) => return Ok(Some(line)),
                    Ok(BeamResult::TooNarrow) => width = now.checked_mul(WIDENING),
                    Ok(BeamResult::Exhausted) | Err(Halt::OverBudget) => width = None,
                    Err(halt) => return Err(halt),
                }
                meter.set_other_bytes(0);
            }
            let turn = self.exhaustive_turn(&start, meter.nodes() - before, meter.nodes());
            let until = if width.is_some() { meter.nodes() + turn } else { u64::MAX };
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
}

impl<S: Shape> Gaps<S> {
    /// How many nodes the complete search gets after a beam that spent `beam_nodes`, of `all_nodes` so far.
    fn exhaustive_turn(&self, start: &Position<S>, beam_nodes: u64, all_nodes: u64) -> u64 {
        /// By then most of the wins that a beam will find are found.
        const PATIENCE: u64 = 8_000_000;
        match start.redeals_left {
            // Where no Two can circle, most last rounds are lost and the proof is short.
            0 if self.cannot_circle(start) => 8 * beam_nodes,
            _ if all_nodes > PATIENCE => beam_nodes / 2,
            _ => beam_nodes / 16,
        }
    }

    /// Searches round by round. The best ends of one round, really redealt, start the next together.
    fn run_beam(
        &self,
        start: Position<S>,
        generator: &AnyGenerator,
        width: usize,
        meter: &mut Meter,
    ) -> Result<BeamResult, Halt> {
        let (mut beam, mut too_narrow) = (Beam::default(), width < MOST_ENDS && start.redeals_left > 0);
        let (ends, downward_moves) = (width.min(MOST_ENDS), width.ilog2() as u8 / 2);
        let settings = Settings {
            weights: Weights::tuned(),
            fixed_suits: self.options.fixed_suits,
            width,
            ends,
            downward_moves,
        };
        let mut starts = vec![(start, generator.clone(), Vec::new())];
        for redeals_left in (0..=start.redeals_left).rev() {
            beam.search(settings, starts.iter().map(|start| start.0), meter, |_| ())?;
            too_narrow |= beam.dropped;
            let mut next_starts = Vec::new();
            for end in beam.trail.ends().iter().filter(|end| end.is_won() || redeals_left > 0) {
                let (origin, moves) = beam.trail.path_to(end);
                let (_, generator, earlier) = &starts[origin];
                let mut line = memory::with_capacity(earlier.len() + moves.len() + 1)?;
                line.extend_from_slice(earlier);
                line.extend(moves);
                if end.is_won() {
                    return Ok(BeamResult::Won(line));
                }
                let (mut position, mut generator) = (end.position, generator.clone());
                position.redeal(&mut generator);
                line.push(Moves::<S>::REDEAL);
                next_starts.push((position, generator, line));
            }
            starts = next_starts;
        }
        Ok(if too_narrow { BeamResult::TooNarrow } else { BeamResult::Exhausted })
    }
}
