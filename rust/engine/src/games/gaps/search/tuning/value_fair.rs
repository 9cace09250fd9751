//! Fits the fair player's value model by fitted value iteration, from rounds that get the usual search.
//!
//! With one redeal left, the chance is that of winning the next round. With more, it is 1 if that round is won,
//! and else the chance of its best end with one redeal less. So the same rounds serve every table.

use super::{FIRST_SEED, repeats, sigmoid, weights_text};
use crate::games::gaps::TwoRule;
use crate::games::gaps::position::Lengths;
use crate::games::gaps::search::beam::{Beam, Settings};
use crate::games::gaps::search::players::widening::Widening;
use crate::games::gaps::search::weights::SCALE;
use crate::games::gaps::search::weights::evaluation::Weights;
use crate::games::gaps::search::weights::features::Features;
use crate::games::gaps::search::weights::value_model::{TABLES, ValueModel};
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, MOST_REDEALS, Options, Position};
use crate::{Budget, Generator, Meter, Rules, SplitMix64};

/// How many games are played before each fit. Each stage plays by the fit before it.
const STAGES: [u64; 8] = [500, 500, 1000, 1000, 1500, 1500, 1500, 1500];
const MOST_ROUNDS: usize = 6;
/// Some rounds are played with these efforts, or redealt at once, so that the ends of weak players are known too.
const EFFORTS: [f64; 4] = [0.001, 0.01, 0.1, 0.3];
/// How many of a round's ends each table may choose from.
const ENDS: usize = 12;
/// A pass learns from an eighth of the rounds. Steps are noisy, so after these passes as many more are averaged.
const PASSES: usize = 24;
const RATE: f32 = 0.09;

/// A round after a redeal.
struct Sample {
    /// The sequences that it started with.
    before: Lengths,
    /// Those of its best ends. There are none if it was won.
    ends: Vec<Lengths>,
}

/// Plays and learns, and returns the text of a weights file. `report` gets the number of rounds played and
/// the share of them that were won.
pub fn tune_fair_value<S: Shape>(two_rule: TwoRule, mut report: impl FnMut(u64, f64)) -> String {
    let rules = Gaps::<S>::new(Options { redeals: MOST_REDEALS, two_rule, ..Options::default() });
    let mut generator = SplitMix64::new(FIRST_SEED);
    let mut beam = Beam::default();
    let mut samples = Vec::new();
    let mut weights = Vec::new();
    for games in STAGES {
        // The best ends of a round by this table, or none if it is won. Until the first fit, the solver's value model
        // ranks them.
        let mut play = |position: &Position<S>, effort, table: usize| {
            let table = weights.get(table * Features::<S>::LENGTH_FEATURES..).filter(|rest| !rest.is_empty());
            let value_model = table.map_or(Weights::tuned(two_rule).value_model(), ValueModel::new);
            let widening = Widening { rules, value_model, effort };
            let settings = Settings { ends: ENDS, ..widening.usual_settings(position) };
            let mut meter = Meter::new(Budget::UNLIMITED, &|| false);
            let ends = beam.search(settings, position, &mut meter).expect("it has no limit").ends;
            ends.iter().filter(|_| !ends[0].is_won()).map(|end| end.position).collect::<Vec<_>>()
        };
        for _ in 0..games {
            let mut position = rules.deal(&mut generator);
            let mut ends = Vec::new();
            for _ in 0..MOST_ROUNDS {
                // The player seeks out the ends that the fit overrates, so most games go on from an end that it chose.
                if ends.is_empty() || generator.below(4) == 0 {
                    let effort = EFFORTS.get(generator.below(EFFORTS.len() + 1));
                    let table = generator.below(TABLES);
                    ends = effort.map_or(vec![position], |&effort| play(&position, effort, table));
                }
                let Some(&end) = ends.first().filter(|end| !Gaps::is_won(end)) else { break };
                ends.clear();
                for _ in 0..repeats::<S>(&end) {
                    position = end;
                    position.redeal(&mut generator);
                    let found = play(&position, 1.0, generator.below(TABLES - 1));
                    let lengths = found.iter().map(Position::sequence_lengths).collect();
                    samples.push(Sample { before: end.sequence_lengths(), ends: lengths });
                    if !found.is_empty() {
                        ends = found;
                    }
                }
            }
        }
        weights = fit::<S>(&samples, &mut generator);
        let wins = samples.iter().filter(|sample| sample.ends.is_empty()).count();
        report(samples.len() as u64, wins as f64 / samples.len() as f64);
    }
    weights_text(&weights)
}

/// All tables, by AdaGrad. Each starts from the one before it.
fn fit<S: Shape>(samples: &[Sample], generator: &mut SplitMix64) -> Vec<i16> {
    let mut tables = Vec::new();
    let mut weights = vec![0.0f32; Features::<S>::LENGTH_FEATURES];
    for table in 0..TABLES {
        let one_less = table.checked_sub(1).map(|less| ValueModel::<S>::new(&tables[less * weights.len()..]));
        let mut squares = vec![0.5f32; weights.len()];
        let mut mean = vec![0.0f32; weights.len()];
        for pass in 0..2 * PASSES {
            for _ in 0..samples.len() / 8 {
                let Sample { before, ends } = &samples[generator.below(samples.len())];
                let chances =
                    ends.iter().map(|end| one_less.map_or(0.0, |value_model| value_model.chance(end)));
                let logit: f32 = Features::<S>::of_lengths(before).map(|feature| weights[feature]).sum();
                let target = chances.reduce(f64::max).unwrap_or(1.0) as f32;
                let error = target - sigmoid(logit);
                for feature in Features::<S>::of_lengths(before) {
                    squares[feature] += error * error;
                    weights[feature] += RATE * error / squares[feature].sqrt();
                }
            }
            if pass >= PASSES {
                mean.iter_mut().zip(&weights).for_each(|(mean, weight)| *mean += weight / PASSES as f32);
            }
        }
        tables.extend(mean.iter().map(|weight| (weight * SCALE).round() as i16));
    }
    tables
}
