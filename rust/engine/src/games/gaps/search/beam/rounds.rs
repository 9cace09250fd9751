//! Beam search through all rounds, for the solver, which knows the shuffles. The best ends of each round are
//! redealt, and the next round's beam starts from all of them together.

use super::back_pointers::Path;
use super::{Beam, Settings, Start};
use crate::games::gaps::Position;
use crate::games::gaps::TwoRule;
use crate::games::gaps::moves::Moves;
use crate::games::gaps::search::state::pruning::Goal;
use crate::games::gaps::search::state::reconstruction::reconstruct_moves;
use crate::games::gaps::search::weights::value_model::ValueModel;
use crate::games::gaps::shape::Shape;
use crate::{AnyGenerator, Halt, Meter, Move, memory};

/// Which line a search returns.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Purpose {
    /// Only one that wins.
    Win,
    /// A win, or else the line to the last round's end with the highest score.
    Score,
}

pub(crate) struct Found {
    pub(crate) line: Option<Vec<Move>>,
    /// If it dropped no position, a wider beam would see no more.
    pub(crate) dropped: bool,
}

/// A position from which the beam plays a round.
struct Entry<S: Shape> {
    start: Start<S>,
    generator: AnyGenerator,
    /// The round whose end was redealt to this.
    previous: Option<Round<S>>,
}

/// A round as the beam played it. The start of its path is an index into that round's entries.
struct Round<S: Shape> {
    path: Path,
    end: Position<S>,
}

/// `settings` are those of the last round. If a step has a cost, each round goes on at the depth at which the one
/// before it ended, so that lines of the same total length compete.
pub(crate) fn search<S: Shape>(
    position: Position<S>,
    generator: &AnyGenerator,
    settings: Settings<S>,
    purpose: Purpose,
    meter: &mut Meter,
) -> Result<Found, Halt> {
    let mut beam = Beam::default();
    let mut dropped = false;
    let first = Entry { start: Start { position, depth: 0 }, generator: generator.clone(), previous: None };
    let mut entries_by_round = vec![vec![first]];
    for redeals_left in (0..=position.redeals_left).rev() {
        let goal = if settings.goal == Goal::Win && redeals_left > 0 { Goal::AnyEnd } else { settings.goal };
        let takes_best_score = purpose == Purpose::Score && redeals_left == 0;
        let value_model = if takes_best_score { ValueModel::of_score() } else { settings.value_model };
        let entries = &entries_by_round[entries_by_round.len() - 1];
        let starts = entries.iter().map(|entry| entry.start);
        let result = beam.search_from_all(Settings { goal, value_model, ..settings }, starts, meter)?;
        dropped |= result.dropped;
        let mut next_entries = Vec::new();
        for end in result.ends.iter().filter(|end| end.is_won() || takes_best_score || redeals_left > 0) {
            let round = Round { path: result.path_to(end), end: end.position };
            if end.is_won() || takes_best_score {
                return Ok(Found { line: Some(line(&entries_by_round, &round, settings.two_rule)), dropped });
            }
            let entry = &entries[round.path.start];
            let depth =
                if settings.step_cost > 0 { entry.start.depth + round.path.steps.len() + 1 } else { 0 };
            let mut start = Start { position: end.position, depth };
            let mut generator = entry.generator.clone();
            start.position.redeal(&mut generator);
            memory::push(&mut next_entries, Entry { start, generator, previous: Some(round) })?;
        }
        entries_by_round.push(next_entries);
    }
    Ok(Found { line: None, dropped })
}

/// All moves up to the end of `last`, which is played from one of the latest entries.
fn line<S: Shape>(entries_by_round: &[Vec<Entry<S>>], last: &Round<S>, two_rule: TwoRule) -> Vec<Move> {
    let mut moves_by_round = Vec::new();
    let mut round = last;
    for entries in entries_by_round.iter().rev() {
        let Entry { start, previous, .. } = &entries[round.path.start];
        moves_by_round.push(reconstruct_moves(&start.position, &round.path.steps, &round.end, two_rule));
        round = previous.as_ref().unwrap_or(round);
    }
    moves_by_round.reverse();
    moves_by_round.join(&Moves::<S>::REDEAL)
}
