//! Learns the weights of the play-out policy by the cross-entropy method (Szita and Lőrincz, "Learning Tetris Using
//! the Noisy Cross-Entropy Method", 2006).
//!
//! Each generation draws policies from a normal distribution for each weight, and lets them all play the same deals.
//! The distributions are then fitted to the policies that won most often, the *elite*.

use std::array::from_fn;
use std::cmp::Reverse;
use std::f64::consts::TAU;

use crate::games::pyramid::search::Workspace;
use crate::games::pyramid::search::policy::{FEATURES, Policy};
use crate::games::pyramid::{Position, Pyramid};
use crate::search::logistic::FIRST_SEED;
use crate::{Budget, Generator, Meter, Rules, Seed, Solve, SplitMix64};

const GENERATIONS: usize = 50;
const POPULATION: usize = 100;
const ELITE: usize = 15;
/// The standard deviation that every weight starts with.
const FIRST_DEVIATION: f64 = 100.0;
/// The variance that is added to the first generation's, and less to each later one, so that no weight settles early.
const NOISE: f64 = 400.0;
/// A deal is left out if the solver needs more positions to win it. That saves most of the time of finding deals.
const SOLVER_NODES: u64 = 4000;
/// A play-out counts as lost if the solver needs more. Poor policies would otherwise leave it very long searches.
const PLAY_OUT_NODES: u64 = 1000;

#[derive(Clone, Copy)]
struct Normal {
    mean: f64,
    deviation: f64,
}

impl Normal {
    fn fitted(values: [f64; ELITE], noise: f64) -> Self {
        let mean = values.iter().sum::<f64>() / ELITE as f64;
        let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / ELITE as f64;
        Self { mean, deviation: (variance + noise).sqrt() }
    }

    /// By the Box-Muller transform.
    fn sample(self, generator: &mut SplitMix64) -> f64 {
        const STEPS: usize = 1 << 30;
        let mut uniform = || (generator.below(STEPS) + 1) as f64 / STEPS as f64;
        let radius = (-2.0 * uniform().ln()).sqrt();
        self.mean + self.deviation * radius * (TAU * uniform()).cos()
    }
}

/// Plays and learns, and returns the text of a weights file. After each generation, `report` gets the number of games
/// played so far and the share of its own that were won.
pub fn tune_policy<const WHOLE_DECK: bool>(
    rules: Pyramid<WHOLE_DECK>,
    mut report: impl FnMut(u64, f64),
) -> String {
    // A game with a redeal takes far longer, because the solver plays its second pass.
    let deals_per_generation = if rules.redeals == 0 { 2000 } else { 800 };
    let deals = winnable_deals(rules, 5 * deals_per_generation);
    let mut generator = SplitMix64::new(FIRST_SEED);
    let mut weights = [Normal { mean: 0.0, deviation: FIRST_DEVIATION }; FEATURES];
    for (generation, deals) in deals.chunks(deals_per_generation).cycle().take(GENERATIONS).enumerate() {
        let policies: [_; POPULATION] =
            from_fn(|_| Policy(weights.map(|weight| weight.sample(&mut generator).round() as i32)));
        let wins = count_wins(rules, &policies, deals);
        let games = POPULATION * deals.len();
        report(((generation + 1) * games) as u64, wins.iter().sum::<usize>() as f64 / games as f64);

        let mut ranking: [_; POPULATION] = from_fn(|at| at);
        ranking.sort_by_key(|&at| Reverse(wins[at]));
        let noise = NOISE * (1.0 - generation as f64 / GENERATIONS as f64);
        weights = from_fn(|feature| {
            Normal::fitted(from_fn(|rank| policies[ranking[rank]].0[feature].into()), noise)
        });
    }
    weights.map(|weight| (weight.mean.round() as i32).to_string()).join(" ") + "\n"
}

/// Every policy loses the other deals, so they would teach nothing.
fn winnable_deals<const WHOLE_DECK: bool>(rules: Pyramid<WHOLE_DECK>, count: usize) -> Vec<Position> {
    let mut workspace = Workspace::default();
    let deal_if_winnable = |seed| {
        let mut generator = Seed::Integer(seed).generator();
        let deal = rules.deal(&mut generator);
        let mut meter = Meter::new(Budget { max_nodes: SOLVER_NODES, ..Budget::UNLIMITED }, &|| false);
        let win = rules.search(&deal, &generator, &mut workspace, &mut meter);
        matches!(win, Ok(Some(_))).then_some(deal)
    };
    (FIRST_SEED..).filter_map(deal_if_winnable).take(count).collect()
}

fn count_wins<const WHOLE_DECK: bool>(
    rules: Pyramid<WHOLE_DECK>,
    policies: &[Policy],
    deals: &[Position],
) -> Vec<usize> {
    let mut workspace = Workspace::default();
    let mut wins = vec![0; policies.len()];
    for deal in deals {
        workspace.relaxed.reset();
        for (policy, wins) in policies.iter().zip(&mut wins) {
            let mut meter = Meter::new(Budget { max_nodes: PLAY_OUT_NODES, ..Budget::UNLIMITED }, &|| false);
            let is_won = rules.play_out(policy, *deal, &mut workspace, &mut meter);
            *wins += usize::from(is_won == Ok(true));
        }
    }
    wins
}
