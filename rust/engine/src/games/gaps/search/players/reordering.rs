//! Keeping a line when a player makes its moves in another order.

use crate::Move;
use crate::games::gaps::moves::Moves;
use crate::games::gaps::search::state::State;
use crate::games::gaps::search::state::reconstruction::reconstruct_moves;
use crate::games::gaps::search::state::steps::Step;
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Position};

impl<S: Shape> Gaps<S> {
    /// The rest of `line` after `played`, which may come later in that line or only change a Two's row. It is `None` if
    /// the other moves are no longer legal, or the round would end with other sequences.
    pub(crate) fn rest_after(
        &self,
        position: &Position<S>,
        line: &[Move],
        played: Move,
    ) -> Option<Vec<Move>> {
        if played == Moves::<S>::REDEAL {
            return None;
        }
        let Replayed { mut steps, end: planned_end } = replay(position, line);
        // A Two that only changes rows is no step, and takes none out of the line.
        if let Some(Step { card, .. }) = replay(position, &[played]).steps.pop() {
            let planned_at = steps.iter().position(|step| step.card == card)?;
            steps.remove(planned_at);
        }
        let start = Self::reached(position, &[played]);
        let two_rule = self.options.two_rule;
        let mut state = State::of(start, two_rule);
        for step in &mut steps {
            // A Two may now come home to another first cell.
            let is_planned =
                |legal: &&Step| legal.card == step.card && (legal.to == step.to || step.card.is_suit_two());
            *step = *state.steps().as_slice().iter().find(is_planned)?;
            state.play(*step);
        }
        let is_as_good = state.position.sequence_lengths() == planned_end.sequence_lengths();
        let has_ended = state.steps().as_slice().is_empty();
        if !is_as_good || !has_ended {
            return None;
        }
        let mut rest = reconstruct_moves(&start, &steps, &state.position, two_rule);
        if line.last() == Some(&Moves::<S>::REDEAL) {
            rest.push(Moves::<S>::REDEAL);
        }
        Some(rest)
    }

    /// The position after `moves`, but before a redeal that ends them.
    pub(crate) fn reached(position: &Position<S>, moves: &[Move]) -> Position<S> {
        replay(position, moves).end.normalised()
    }
}

/// A line of moves as a search sees it.
struct Replayed<S: Shape> {
    /// Without a redeal, and without the moves between first cells.
    steps: Vec<Step>,
    end: Position<S>,
}

fn replay<S: Shape>(start: &Position<S>, moves: &[Move]) -> Replayed<S> {
    let mut steps = Vec::new();
    let mut position = *start;
    for &mv in moves.iter().filter(|&&mv| mv != Moves::<S>::REDEAL) {
        let (card, to) = Moves::target(&position, mv);
        let from = position.move_card(card, to);
        let only_changes_rows = from.starts_suit_row() && to.starts_suit_row();
        if !only_changes_rows {
            steps.push(Step { card, to });
        }
    }
    Replayed { steps, end: position }
}
