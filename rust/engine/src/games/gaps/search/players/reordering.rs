//! Keeping a line when a player makes its moves in another order.

use crate::Move;
use crate::games::gaps::moves::Moves;
use crate::games::gaps::search::state::State;
use crate::games::gaps::search::state::reconstruction::reconstruct_moves;
use crate::games::gaps::search::state::steps::Step;
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Position};

impl<S: Shape> Gaps<S> {
    /// The rest of `line` after `played`, which is one of its moves or changes a Two's row, if the round then ends
    /// with sequences as long.
    pub(crate) fn rest_after(
        &self,
        position: &Position<S>,
        line: &[Move],
        played: Move,
    ) -> Option<Vec<Move>> {
        if played == Moves::<S>::REDEAL {
            return None;
        }
        let (mut steps, planned_end) = steps_of(position, line);
        if let [Step { card, .. }] = steps_of(position, &[played]).0[..] {
            steps.remove(steps.iter().position(|step| step.card == card)?);
        }
        let (start, two_rule) = (Self::reached(position, &[played]), self.options.two_rule);
        let mut state = State::of(start, two_rule);
        for step in &mut steps {
            let is_planned =
                |legal: &&Step| legal.card == step.card && (legal.to == step.to || step.card.is_suit_two());
            *step = *state.steps().as_slice().iter().find(is_planned)?;
            state.play(*step);
        }
        let is_as_good = state.position.sequence_lengths() == planned_end.sequence_lengths();
        (is_as_good && state.steps().as_slice().is_empty()).then(|| {
            let redeal = line.last().filter(|&&last| last == Moves::<S>::REDEAL);
            reconstruct_moves(&start, &steps, &state.position, two_rule)
                .into_iter()
                .chain(redeal.copied())
                .collect()
        })
    }

    /// Where the moves of cards among `moves` lead.
    pub(crate) fn reached(position: &Position<S>, moves: &[Move]) -> Position<S> {
        steps_of(position, moves).1.normalised()
    }
}

/// The steps among `moves`, which leave out a redeal and those between first cells, and where they all lead.
fn steps_of<S: Shape>(position: &Position<S>, moves: &[Move]) -> (Vec<Step>, Position<S>) {
    let (mut steps, mut position) = (Vec::new(), *position);
    for &mv in moves.iter().filter(|&&mv| mv != Moves::<S>::REDEAL) {
        let (card, to) = Moves::target(&position, mv);
        let from = position.move_card(card, to);
        steps.extend((!from.starts_suit_row() || !to.starts_suit_row()).then_some(Step { card, to }));
    }
    (steps, position)
}
