//! Learns how often the fair player wins after a move, given the share of play-outs that are won after it.

use crate::games::pyramid::Pyramid;
use crate::games::pyramid::search::calibration::{FEATURES, features};
use crate::games::pyramid::search::{Workspace, after};
use crate::search::logistic::{Example, FIRST_SEED, fit, weights_line};
use crate::search::players::{greedy_move, play_out};
use crate::{Budget, Generator, Meter, Player, PlayerRng, Rules, Seed, SplitMix64};

const EXAMPLES: usize = 5000;
const ORDERS: u64 = 300;
/// Later positions mostly have an exact chance.
const MOST_MOVES: usize = 28;

/// Plays and learns, and returns the text of a weights file. `report` gets the number of games played and the share
/// of them that were won.
pub fn tune_calibration(mut report: impl FnMut(u64, f64)) -> String {
    let mut generator = SplitMix64::new(FIRST_SEED);
    let mut examples = Vec::new();
    while examples.len() < EXAMPLES {
        let redeals = generator.below(3) as u8;
        examples.extend(match generator.below(4) {
            0 => example(Pyramid::<true> { redeals }, &mut generator),
            _ => example(Pyramid::<false> { redeals }, &mut generator),
        });
    }
    report(EXAMPLES as u64, examples.iter().map(|example| example.target).sum::<f64>() / EXAMPLES as f64);
    weights_line(fit(&examples, [0.0; FEATURES]))
}

/// Any move of a greedy game's position, if some cards are unseen and a play-out is won after it.
fn example<const WHOLE_DECK: bool>(
    rules: Pyramid<WHOLE_DECK>,
    generator: &mut SplitMix64,
) -> Option<Example<FEATURES>> {
    let mut position = rules.deal(generator);
    for _ in 0..generator.below(MOST_MOVES) {
        position.play(greedy_move(&rules, &position, &mut PlayerRng::default())?);
    }
    let mut legal = rules.legal_moves(&position);
    if legal.is_empty() || position.unseen() == 0 {
        return None;
    }
    let mv = legal.nth(generator.below(legal.len()))?;

    let mut workspace = Workspace::default();
    workspace.relaxed.reset();
    let mut meter = Meter::new(Budget::UNLIMITED, &|| false);
    let win_rate = rules.win_rate(&position, mv, ORDERS, &mut workspace, &mut meter).ok()?;
    if win_rate == 0.0 {
        return None;
    }
    let start = (after(position, mv), Seed::Integer(0).generator());
    let outcome =
        play_out(&rules, start, PlayerRng::default(), Player::Fair(1.0), &mut workspace, &|| false, None)
            .ok()?;
    let is_won = outcome.score == Pyramid::<WHOLE_DECK>::FULL_SCORE;
    Some(Example { features: features(&position, win_rate), target: is_won.into(), weight: 1.0 })
}
