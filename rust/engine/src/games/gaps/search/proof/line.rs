//! Reconstructs the winning line of the exhaustive search, from the won entry back to the start.
//!
//! To save memory, an entry keeps neither the step that led to it nor any parent but its first. So its parents are
//! expanded again, until one leads to it under a row permutation from which the rest of the line can be played.

use super::Exhaustive;
use super::successors::Edge;
use crate::games::gaps::moves::Moves;
use crate::games::gaps::search::state::State;
use crate::games::gaps::search::state::permutations::RowPermutations;
use crate::games::gaps::search::state::reconstruction::reconstruct_moves;
use crate::games::gaps::shape::Shape;
use crate::{Halt, Meter, Move};

const PARENTS_BETWEEN_CHECKS: usize = 1 << 12;

/// A way into an entry.
struct Arrival<S: Shape> {
    parent: usize,
    edge: Edge<S>,
    /// Those of the needed permutations that the edge leads to.
    permutations: RowPermutations,
}

impl<S: Shape> Exhaustive<S> {
    /// The moves that lead to the won entry with this `number`.
    #[cold]
    pub(super) fn line_to(&self, mut number: usize, meter: &mut Meter) -> Result<Vec<Move>, Halt> {
        let two_rule = self.successors.two_rule();
        let won = self.state(number);
        let mut round_end = won.position;
        let mut needed = won.present_permutations();
        // Both lists are filled from the back.
        let mut steps = Vec::new();
        let mut rounds = Vec::new();
        while number > self.root {
            let Arrival { parent, edge, permutations } = self.arrival(number, needed, meter)?;
            match edge {
                Edge::Step(step) => {
                    steps.push(step);
                    needed = permutations;
                }
                Edge::Redeal { before, after } => {
                    steps.reverse();
                    rounds.push(reconstruct_moves(&after, &steps, &round_end, two_rule));
                    steps.clear();
                    // The redeal depends on the Twos' rows, so the round before must end with exactly these.
                    round_end = before;
                    needed = State { position: before, ..self.state(parent) }.present_permutations();
                }
            }
            number = parent;
        }
        steps.reverse();
        rounds.push(reconstruct_moves(&self.start, &steps, &round_end, two_rule));
        rounds.reverse();
        Ok(rounds.join(&Moves::<S>::REDEAL))
    }

    fn state(&self, number: usize) -> State<S> {
        let entry = self.visited.get(number);
        entry.key.state(entry.permutations, self.successors.two_rule())
    }

    /// A way into the entry with this `number`, under one of the `needed` permutations.
    fn arrival(&self, number: usize, needed: RowPermutations, meter: &mut Meter) -> Result<Arrival<S>, Halt> {
        let entry = self.visited.get(number);
        let mut needed = needed & entry.permutations;
        if needed.is_empty() {
            // The step out of this entry lets the Twos change rows, so any of its permutations will do.
            needed = entry.permutations;
        }
        for parent in entry.parent as usize.. {
            let mut found = None;
            self.successors.visit(self.visited.get(parent), |edge, key, permutations| {
                let permutations = permutations & needed;
                if key == entry.key && !permutations.is_empty() {
                    found = Some(Arrival { parent, edge, permutations });
                }
                Ok(())
            })?;
            if let Some(arrival) = found {
                return Ok(arrival);
            }
            if parent.is_multiple_of(PARENTS_BETWEEN_CHECKS) {
                meter.check()?;
            }
        }
        unreachable!("an entry has only the permutations that its parents gave it")
    }
}
