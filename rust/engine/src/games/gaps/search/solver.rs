//! The solver of Trumps Row and Montana: ever wider beams look for a win, and take turns with the
//! complete search, which alone can prove that there is none.

use super::beam::{Beam, Settings};
use super::evaluation::Weights;
use super::exhaustive::{Exhaustive, Progress};
use super::pruning::Goal;
use super::spelling::spell_out;
use super::steps::Step;
use crate::games::gaps::moves::Moves;
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Position};
use crate::{AnyGenerator, Halt, Meter, Move, Solve, memory};

const FIRST_WIDTH: usize = 3;
/// Below this width, pruning costs more than it finds.
const PRUNED_WIDTH: usize = 200;
/// The most ends of one round that are redealt for the next.
const MOST_ENDS: usize = 243;

/// How a beam search through all rounds ended.
enum BeamResult {
    Won(Vec<Move>),
    TooNarrow,
    /// It dropped nothing, so a wider one would see no more.
    Exhausted,
}

/// A position from which the beam plays a round.
struct Entry<S: Shape> {
    start: Position<S>,
    generator: AnyGenerator,
    /// The round that was redealt to this.
    after: Option<Round<S>>,
}

/// A round as the beam played it, from its `entry`.
struct Round<S: Shape> {
    entry: usize,
    steps: Vec<Step>,
    end: Position<S>,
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
        let mut exhaustive = Some(Exhaustive::<S>::new(*self, start, generator.clone()));
        let mut width = Some(FIRST_WIDTH);
        // Either may outgrow the budget's memory and leave the rest to the other.
        while width.is_some() || exhaustive.is_some() {
            let before = meter.nodes();
            if let Some(now) = width {
                meter.set_other_bytes(exhaustive.as_ref().map_or(0, Exhaustive::bytes));
                match self.run_beam(start, generator, now, meter) {
                    Ok(BeamResult::Won(line)) => return Ok(Some(line)),
                    Ok(BeamResult::TooNarrow) => {
                        width = now.checked_mul(if now < PRUNED_WIDTH { 2 } else { 3 })
                    }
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
        /// By then a beam has won most deals.
        const EASY: u64 = 200_000;
        /// By then most of the wins that a beam will find through redeals are found.
        const PATIENCE: u64 = 8_000_000;
        match start.redeals_left {
            // With fixed suits most last rounds are lost, and the proof is short.
            0 if self.options.fixed_suits => 8 * beam_nodes,
            0 if all_nodes < EASY => beam_nodes / 4,
            0 => 2 * beam_nodes,
            _ if all_nodes > PATIENCE => beam_nodes / 2,
            _ if all_nodes < EASY => 0,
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
        let (ends, circling_steps) = (width.min(MOST_ENDS), (width / 16 + 1).ilog2() as u8 / 2);
        let mut settings = Settings {
            goal: Goal::AnyPosition,
            weights: Weights::tuned(self.options.fixed_suits),
            fixed_suits: self.options.fixed_suits,
            width,
            ends,
            circling_steps,
        };
        // For each round so far, the ways into it.
        let mut rounds = vec![vec![Entry { start, generator: generator.clone(), after: None }]];
        for redeals_left in (0..=start.redeals_left).rev() {
            if width >= PRUNED_WIDTH {
                settings.goal = if redeals_left == 0 { Goal::Win } else { Goal::AnyEnd };
            }
            let entries = &rounds[rounds.len() - 1];
            beam.search(settings, entries.iter().map(|entry| entry.start), meter, |_| ())?;
            too_narrow |= beam.dropped;
            let mut next_entries = Vec::new();
            for end in beam.trail.ends().iter().filter(|end| end.is_won() || redeals_left > 0) {
                let (entry, steps) = beam.trail.path_to(end);
                let round = Round { entry, steps, end: end.position };
                if end.is_won() {
                    return Ok(BeamResult::Won(self.line(&rounds, &round)));
                }
                let (mut start, mut generator) = (end.position, entries[entry].generator.clone());
                start.redeal(&mut generator);
                memory::push(&mut next_entries, Entry { start, generator, after: Some(round) })?;
            }
            rounds.push(next_entries);
        }
        Ok(if too_narrow { BeamResult::TooNarrow } else { BeamResult::Exhausted })
    }

    /// The moves up to the end of `last`, which is played from one of the last of `rounds`.
    fn line(&self, rounds: &[Vec<Entry<S>>], last: &Round<S>) -> Vec<Move> {
        let (mut spelt, mut round) = (Vec::new(), last);
        for entries in rounds.iter().rev() {
            let Entry { start, after, .. } = &entries[round.entry];
            spelt.push(spell_out(start, &round.steps, &round.end, self.options.fixed_suits));
            round = after.as_ref().unwrap_or(round);
        }
        spelt.reverse();
        spelt.join(&Moves::<S>::REDEAL)
    }
}
