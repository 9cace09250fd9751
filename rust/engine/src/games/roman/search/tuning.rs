//! Learns how many of the stocks that can be won the fair player does win.

use super::{Workspace, played};
use crate::games::roman::{Deck, Roman};
use crate::search::logistic::{Example, FIRST_SEED, fit, weights_line};
use crate::search::players::{greedy_move, play_out};
use crate::{Budget, Generator, Meter, Player, PlayerRng, Rules, Seed, Solve, SplitMix64, Timing};

const EXAMPLES: usize = 3000;
/// Later positions mostly have an exact chance.
const MOST_MOVES: usize = 24;

/// Plays and learns, and returns the text of a weights file. `report` gets the number of games played and the share
/// of them that were won.
pub fn tune_shortfall(draw: Timing, mut report: impl FnMut(u64, f64)) -> String {
    let (mut rng, mut scratch, mut examples) =
        (SplitMix64::new(FIRST_SEED), Workspace::default(), Vec::new());
    while examples.len() < EXAMPLES {
        let deck = if rng.below(4) == 0 { Deck::Italian } else { Deck::French };
        examples.extend(example(Roman { deck, draw }, &mut rng, &mut scratch));
    }
    report(EXAMPLES as u64, examples.iter().map(|one| one.target).sum::<f64>() / EXAMPLES as f64);
    weights_line(fit(&examples, [0.0; _]))
}

/// Any move of a greedy game's position, if the stock can be won after it.
fn example(rules: Roman, rng: &mut SplitMix64, scratch: &mut Workspace) -> Option<Example<5>> {
    let (mut position, generator) = (rules.deal(rng), Seed::Integer(0).generator());
    for _ in 0..rng.below(MOST_MOVES) {
        position = played(position, greedy_move(&rules, &position, &mut PlayerRng::default())?);
    }
    let mut legal = rules.legal_moves(&position);
    let mv = legal.nth(rng.below(legal.len().max(1)))?;
    let after = played(position, mv);
    rules.search(&after, &generator, scratch, &mut Meter::new(Budget::UNLIMITED, &|| false)).ok()??;
    let (_, share) = rules
        .winnable_shares(&position, 1.0, scratch, &mut Meter::new(Budget::UNLIMITED, &|| false))
        .ok()?
        .into_iter()
        .find(|one| one.0 == mv)?;
    let outcome = play_out(
        &rules,
        (after, generator),
        PlayerRng::default(),
        Player::Fair(1.0),
        scratch,
        &|| false,
        None,
    )
    .ok()?;
    let target = (outcome.score == Roman::FULL_SCORE).into();
    Some(Example { features: rules.shortfall_features(&position, share), target, weight: 1.0 })
}
