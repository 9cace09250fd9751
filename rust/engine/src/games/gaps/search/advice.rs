//! The fair player's chances in Trumps Row and Montana. Nothing is hidden within a round, so the chance after
//! a move is what the player's own search makes of it: a win, or the outlook of the end that it would play to.

use super::beam::Beam;
use super::outlook::{Outlook, TABLES};
use super::spelling::spell_out;
use super::state::State;
use super::steps::Step;
use crate::games::gaps::moves::Moves;
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Position};
use crate::{Failure, Forecast, Move, Rules, Stop, Strategy};

/// More searches than this share the effort of so many.
const MOST_SEARCHES: f64 = 5.0;

impl<S: Shape> Gaps<S> {
    /// The chance of a win if the round ends here.
    pub(super) fn end_chance(&self, position: &Position<S>) -> f64 {
        let redeals = position.redeals_left;
        if Self::is_won(position) || redeals == 0 {
            return f64::from(Self::is_won(position));
        }
        let chance =
            Outlook::<S>::tuned(self.options.fixed_suits, redeals).chance(&position.sequence_lengths());
        // Beyond the last table, each round is taken to fail as often as those before it.
        1.0 - (1.0 - chance).powf((f64::from(redeals) / TABLES as f64).max(1.0))
    }

    pub(super) fn rate_moves(
        &self,
        position: &Position<S>,
        effort: f64,
        beam: &mut Beam<S>,
        stop: Stop,
    ) -> Result<Vec<(Move, f64)>, Failure> {
        let moves: Vec<_> = self.legal_moves(position).filter(|&mv| mv != Moves::<S>::REDEAL).collect();
        let states: Vec<_> = moves.iter().map(|&mv| self.state_after(position, mv)).collect();
        // The moves of one Two to several rows lead to one state, which is searched once.
        let is_same = |one: &State<S>, other: &State<S>| one.hash() == other.hash() && one.twos == other.twos;
        let first_with = |state| states.iter().position(|other| is_same(state, other));
        let searches = (0..states.len()).filter(|&at| first_with(&states[at]) == Some(at)).count();
        let effort = effort * (MOST_SEARCHES / searches as f64).min(1.0);
        let mut lines: Vec<Forecast> = Vec::new();
        for (at, state) in states.iter().enumerate() {
            lines.push(match first_with(state).filter(|&first| first < at) {
                Some(first) => lines[first].clone(),
                None => {
                    let Forecast { plan, chance, .. } =
                        self.forecast(&after(position, moves[at]), effort, beam, stop)?;
                    Forecast { plan: [&[moves[at]], &plan[..]].concat(), chance, rated: Vec::new() }
                }
            });
        }

        // The search may find a line after one of its moves and miss it after another. Such moves share the mean.
        let (mut unrated, mut rated): (Vec<_>, _) = (moves.into_iter().zip(lines).collect(), Vec::new());
        unrated.sort_by(|one, other| other.1.chance.total_cmp(&one.1.chance));
        while let Some((first, best)) = unrated.first().cloned() {
            let (alike, others): (Vec<_>, _) = unrated
                .into_iter()
                .partition(|&(mv, _)| mv == first || self.reorder(position, &best.plan, mv).is_some());
            let mean = alike.iter().map(|(_, line)| line.chance).sum::<f64>() / alike.len() as f64;
            rated.extend(alike.iter().map(|&(mv, _)| (mv, mean)));
            unrated = others;
        }
        rated.extend(self.rated_redeal(position));
        rated.sort_by(|one, other| other.1.total_cmp(&one.1));
        Ok(rated)
    }

    pub(super) fn rated_redeal(&self, position: &Position<S>) -> Option<(Move, f64)> {
        self.legal_moves(position)
            .find(|&mv| mv == Moves::<S>::REDEAL)
            .map(|mv| (mv, self.end_chance(position)))
    }

    fn state_after(&self, position: &Position<S>, mv: Move) -> State<S> {
        State::of(after(position, mv), self.options.fixed_suits)
    }

    /// The rest of `plan` after `played`, which is one of its moves or changes a Two's row, if the round then
    /// ends with sequences as long.
    pub(super) fn reorder(&self, position: &Position<S>, plan: &[Move], played: Move) -> Option<Vec<Move>> {
        if played == Moves::<S>::REDEAL {
            return None;
        }
        let (mut steps, planned_end) = steps_of(position, plan);
        if let [Step { card, .. }] = steps_of(position, &[played]).0[..] {
            steps.remove(steps.iter().position(|step| step.card == card)?);
        }
        let mut state = self.state_after(position, played);
        for step in &mut steps {
            let is_planned =
                |legal: &&Step| legal.card == step.card && (legal.to == step.to || step.card.is_suit_two());
            *step = *state.steps().as_slice().iter().find(is_planned)?;
            state.play(*step);
        }
        let is_as_good = state.position.sequence_lengths() == planned_end.sequence_lengths();
        (is_as_good && state.steps().as_slice().is_empty())
            .then(|| spell_out(&after(position, played), &steps, &state.position, self.options.fixed_suits))
    }
}

fn after<S: Shape>(position: &Position<S>, mv: Move) -> Position<S> {
    steps_of(position, &[mv]).1.normalised()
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
