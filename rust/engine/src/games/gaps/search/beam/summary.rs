//! What a beam knows of a state besides its cards, updated step by step.

use super::diversity::DiversityPenalty;
use crate::games::gaps::Position;
use crate::games::gaps::grid::Cell;
use crate::games::gaps::position::Lengths;
use crate::games::gaps::search::state::State;
use crate::games::gaps::search::state::steps::Step;
use crate::games::gaps::search::weights::evaluation::Weights;
use crate::games::gaps::shape::Shape;

#[derive(Clone, Copy, Default)]
pub(crate) struct Summary {
    /// The evaluation of the position.
    pub(crate) value: i32,
    /// Its diversity penalty.
    pub(crate) penalty: i32,
    pub(crate) lengths: Lengths,
    /// How many gaps take a card.
    pub(crate) open_gaps: u8,
    /// The part of the value that the lengths give. It may wrap, for only its changes count.
    lengths_value: i16,
}

impl Summary {
    pub(crate) fn of<S: Shape>(position: &Position<S>, weights: Weights<S>) -> Self {
        let lengths = position.sequence_lengths();
        let open_gaps = position.open_gaps();
        let lengths_value = weights.lengths(&lengths) as i16;
        Self { value: weights.value(position), penalty: 0, lengths, open_gaps, lengths_value }
    }

    #[inline(always)]
    fn with_lengths<S: Shape>(self, lengths: Lengths, weights: Weights<S>) -> Self {
        let lengths_value = weights.lengths(&lengths) as i16;
        let value = self.value + i32::from(lengths_value.wrapping_sub(self.lengths_value));
        Self { value, lengths, lengths_value, ..self }
    }

    /// The summary after a step, if this is the summary of `state`.
    #[inline(always)]
    pub(crate) fn after<S: Shape>(
        &self,
        state: &State<S>,
        step: Step,
        weights: Weights<S>,
        diversity: &DiversityPenalty<S>,
    ) -> Self {
        let position = &state.position;
        let penalty = self.penalty + diversity.change(position, step);
        if state.affects_twos(step) && state.permutes_twos(step) {
            // Rare, and too many cards move for the updates below.
            let after = state.after(step).position;
            let value = self.value + weights.change_with_permuted_twos(position, &after, step);
            return Self { value, penalty, open_gaps: after.open_gaps(), ..*self }
                .with_lengths(after.sequence_lengths(), weights);
        }
        let (change, open_gaps) = weights.change(position, self.open_gaps, step);
        let moved = Self { value: self.value + change, penalty, open_gaps, ..*self };
        let row = step.to.row();
        let extends_a_sequence = step.to == Cell::after_sequence(row, self.lengths[row]);
        if extends_a_sequence {
            return moved.with_lengths(lengths_after(position, self.lengths, step), weights);
        }
        moved
    }
}

/// The sequences' lengths after a step into the gap that ends one. The cards behind the gap may go on with it.
#[inline(always)]
pub(crate) fn lengths_after<S: Shape>(
    position: &Position<S>,
    mut lengths: Lengths,
    Step { card, to }: Step,
) -> Lengths {
    let from = position.place_of(card);
    if from.starts_suit_row() && card.is_suit_two() {
        lengths[from.row()] = 0;
    }
    let mut added = 1;
    while position.at(to.plus(added)) == card.plus(added) {
        added += 1;
    }
    lengths[to.row()] += added;
    lengths
}
