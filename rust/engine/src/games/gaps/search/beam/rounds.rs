//! A beam search through all rounds. The best ends of one, really redealt, start the next together.

use super::{Beam, Settings};
use crate::games::gaps::Position;
use crate::games::gaps::TwoRule;
use crate::games::gaps::moves::Moves;
use crate::games::gaps::search::state::pruning::Goal;
use crate::games::gaps::search::state::reconstruction::reconstruct_moves;
use crate::games::gaps::search::state::steps::Step;
use crate::games::gaps::shape::Shape;
use crate::{AnyGenerator, Halt, Meter, Move, memory};

pub(crate) struct Found {
    pub(crate) win: Option<Vec<Move>>,
    /// If it dropped no position, a wider beam would see no more.
    pub(crate) dropped: bool,
}

/// A position from which the beam plays a round.
struct Entry<S: Shape> {
    start: Position<S>,
    generator: AnyGenerator,
    /// How many steps and redeals lead here, where that counts.
    length: usize,
    /// The round that was redealt to this.
    after: Option<Round<S>>,
}

/// A round as the beam played it, from its `entry`.
struct Round<S: Shape> {
    entry: usize,
    steps: Vec<Step>,
    end: Position<S>,
}

/// `settings` are those of the last round. Where a step has a cost, each round goes on at the depth at which
/// the one before it ended.
pub(crate) fn search<S: Shape>(
    start: Position<S>,
    generator: &AnyGenerator,
    settings: Settings<S>,
    meter: &mut Meter,
) -> Result<Found, Halt> {
    let (mut beam, mut dropped) = (Beam::default(), false);
    // For each round so far, the ways into it.
    let mut rounds = vec![vec![Entry { start, generator: generator.clone(), length: 0, after: None }]];
    for redeals_left in (0..=start.redeals_left).rev() {
        let goal = if settings.goal == Goal::Win && redeals_left > 0 { Goal::AnyEnd } else { settings.goal };
        let entries = &rounds[rounds.len() - 1];
        let starts = entries.iter().map(|entry| (entry.length, entry.start));
        beam.search(Settings { goal, ..settings }, starts, meter, |_| ())?;
        dropped |= beam.dropped;
        let mut next_entries = Vec::new();
        for end in beam.trail.ends().iter().filter(|end| end.is_won() || redeals_left > 0) {
            let (entry, steps) = beam.trail.path_to(end);
            let length = if settings.step_cost > 0 { entries[entry].length + steps.len() + 1 } else { 0 };
            let round = Round { entry, steps, end: end.position };
            if end.is_won() {
                return Ok(Found { win: Some(line(&rounds, &round, settings.two_rule)), dropped });
            }
            let (mut start, mut generator) = (end.position, entries[entry].generator.clone());
            start.redeal(&mut generator);
            memory::push(&mut next_entries, Entry { start, generator, length, after: Some(round) })?;
        }
        rounds.push(next_entries);
    }
    Ok(Found { win: None, dropped })
}

/// The moves up to the end of `last`, which is played from one of the last of `rounds`.
fn line<S: Shape>(rounds: &[Vec<Entry<S>>], last: &Round<S>, two_rule: TwoRule) -> Vec<Move> {
    let (mut spelt, mut round) = (Vec::new(), last);
    for entries in rounds.iter().rev() {
        let Entry { start, after, .. } = &entries[round.entry];
        spelt.push(reconstruct_moves(start, &round.steps, &round.end, two_rule));
        round = after.as_ref().unwrap_or(round);
    }
    spelt.reverse();
    spelt.join(&Moves::<S>::REDEAL)
}
