//! Learns the evaluation's weights from self-play, as a ranking of each layer of the beam.
//!
//! Each round is searched with the weights so far. In every layer of the beam, the positions that lead to
//! the round's best end should have ranked first, and a softmax over the layer says how far off they were.
//! The weights of a round's end are a logistic fit of how soon the game was won after it.

use std::collections::HashSet;
use std::marker::PhantomData;

use super::{FIRST_SEED, sigmoid, weights_text};
use crate::games::gaps::TwoRule;
use crate::games::gaps::position::Lengths;
use crate::games::gaps::search::beam::ends::End;
use crate::games::gaps::search::beam::{Beam, Node, Settings};
use crate::games::gaps::search::weights::SCALE;
use crate::games::gaps::search::weights::evaluation::{WEIGHT_COUNT, WeightTable, Weights};
use crate::games::gaps::search::weights::features::Features;
use crate::games::gaps::shape::{Shape, Variant, width};
use crate::games::gaps::{Gaps, MOST_REDEALS, Options};
use crate::{Budget, Generator, Meter, Rules, SplitMix64};

/// How many games are played at each width of the beam. Narrow ones learn fast, and wide ones look further.
const TRUMPS_ROW_STAGES: &[(u64, usize)] = &[(4000, 100), (5000, 1000)];
const MONTANA_STAGES: &[(u64, usize)] = &[(4000, 100), (3000, 1000), (5000, 3000)];
const FIXED_SUITS_STAGES: &[(u64, usize)] = &[(3000, 600)];
const MOST_ROUNDS: usize = 4;
const RATE: f32 = 0.07;
/// How many positions stand in for a layer.
const SAMPLE: usize = 40;
/// A layer matters only if the best line was nearly dropped there. So it counts by the chance that the softmax misses
/// that line, raised to this power.
const FOCUS: i32 = 30;
/// How much a round that was not won counts, if one that was won counts 1.
const LOST_ROUND_WEIGHT: f32 = 0.25;
/// What a win is worth one round later.
const DISCOUNT: f32 = 0.6;
/// A game has a few ends and hundreds of layers, so an end's gradient is scaled up to theirs.
const END_IMPORTANCE: f32 = 10.0;

/// Plays and learns, and returns the text of a weights file. `report` gets the number of games played and
/// the share of the latest rounds that were won. Fixed suits start from the weights of free ones.
pub fn tune_evaluation<S: Shape>(two_rule: TwoRule, mut report: impl FnMut(u64, f64)) -> String {
    let (mut learner, stages) = match S::VARIANT {
        _ if two_rule != TwoRule::Free => (Learner::<S>::with_free_suits_weights(), FIXED_SUITS_STAGES),
        Variant::Montana | Variant::Addiction => (Learner::with_first_guess(), MONTANA_STAGES),
        Variant::TrumpsRow => (Learner::with_first_guess(), TRUMPS_ROW_STAGES),
    };
    let rules = Gaps::<S>::new(Options { redeals: MOST_REDEALS, two_rule, ..Options::default() });
    let mut beam = Beam::default();
    let (mut rounds, mut wins) = (0, 0);
    let widths = stages.iter().flat_map(|&(games, width)| (0..games).map(move |_| width));
    for (game, width) in (1..).zip(widths) {
        let weights = learner.rounded();
        let settings = Settings::new(Weights::new(&weights), two_rule, width);
        let mut generator = SplitMix64::new(FIRST_SEED + game);
        let mut position = rules.deal(&mut generator);
        for round in 0..MOST_ROUNDS {
            let mut layers = Vec::new();
            let mut meter = Meter::new(Budget::UNLIMITED, &|| false);
            let result =
                beam.search_watched(settings, &position, &mut meter, |layer| layers.push(layer.to_vec()));
            let end = result.expect("no limit is set").ends[0];
            learner.learn_round(&layers, &end);
            if round > 0 {
                learner.learn_end(&position.sequence_lengths(), &end);
            }
            rounds += 1;
            if end.is_won() {
                wins += 1;
                break;
            }
            position = end.position;
            position.redeal(&mut generator);
        }
        learner.step();
        if game.is_multiple_of(1000) {
            report(game, f64::from(wins) / f64::from(rounds));
            (rounds, wins) = (0, 0);
        }
    }
    weights_text(&learner.rounded().0[..Features::<S>::COUNT])
}

/// A position of a layer's sample.
struct Pick {
    /// Its index in the layer.
    at: usize,
    /// How many positions it stands for.
    stands_for: f32,
}

struct Learner<S: Shape> {
    weights: Vec<f32>,
    gradient: Vec<f32>,
    /// The sums of squared gradients, by which AdaGrad slows each weight down.
    squares: Vec<f32>,
    sampler: SplitMix64,
    shape: PhantomData<S>,
}

impl<S: Shape> Learner<S> {
    const FIRST_SQUARES: f32 = 10.0;

    /// The larger `squares` is, the smaller the first steps are.
    fn new(weights: Vec<f32>, squares: f32) -> Self {
        let (gradient, squares) = (vec![0.0; WEIGHT_COUNT], vec![squares; WEIGHT_COUNT]);
        Self { weights, gradient, squares, sampler: SplitMix64::new(FIRST_SEED), shape: PhantomData }
    }

    fn with_free_suits_weights() -> Self {
        let weights =
            (0..WEIGHT_COUNT).map(|feature| Weights::<S>::tuned(TwoRule::Free).at(feature) as f32 / SCALE);
        Self::new(weights.collect(), 10.0 * Self::FIRST_SQUARES)
    }

    /// Knows only that a round should end with few loose cards, above all in its worst row.
    fn with_first_guess() -> Self {
        let mut learner = Self::new(vec![0.0; WEIGHT_COUNT], Self::FIRST_SQUARES);
        for _ in 0..20_000 {
            let mut lengths = Lengths::default();
            let (mut loose, mut worst) = (0.0, 0.0f32);
            for (row, length) in lengths.iter_mut().enumerate().take(S::ROWS) {
                let width = width::<S>(row);
                *length = learner.sampler.below(width.into()) as u8;
                let missing = f32::from(width - 1 - *length);
                loose += missing;
                worst = worst.max(missing);
            }
            learner.fit_end(&lengths, (-0.03 * loose - 0.07 * worst).exp(), 1.0);
            learner.step();
        }
        learner.squares.fill(Self::FIRST_SQUARES);
        learner
    }

    fn rounded(&self) -> WeightTable {
        WeightTable::new(std::array::from_fn(|at| (self.weights[at] * SCALE).round() as i16))
    }

    /// Learns to rank first the positions that lead to `end`, which it finds from the last layer back.
    fn learn_round(&mut self, layers: &[Vec<Node<S>>], end: &End<S>) {
        let mut hashes = HashSet::from([end.hash]);
        for layer in layers.iter().rev() {
            let leads = |&at: &usize| {
                let Node { state, hash, .. } = &layer[at];
                state
                    .steps()
                    .as_slice()
                    .iter()
                    .any(|&step| hashes.contains(&hash.wrapping_add(state.hash_change(step))))
            };
            let leading: Vec<_> = (0..layer.len()).filter(leads).collect();
            hashes.extend(leading.iter().map(|&at| layer[at].hash));
            if !leading.is_empty() && leading.len() < layer.len() {
                self.learn_layer(layer, &leading, if end.is_won() { 1.0 } else { LOST_ROUND_WEIGHT });
            }
        }
    }

    /// Raises the chance that a softmax over the layer picks one of the `leading` positions.
    fn learn_layer(&mut self, layer: &[Node<S>], leading: &[usize], importance: f32) {
        // The sample has some of the leading positions first, and then others at random.
        let leaders = leading.len().min(SAMPLE);
        let stands_for = leading.len() as f32 / leaders as f32;
        let mut picks: Vec<_> = leading[..leaders].iter().map(|&at| Pick { at, stands_for }).collect();
        let others = layer.len().min(SAMPLE);
        let stands_for = layer.len() as f32 / others as f32;
        let sample = (0..others).map(|_| self.sampler.below(layer.len())).filter(|at| !leading.contains(at));
        picks.extend(sample.map(|at| Pick { at, stands_for }));

        let mut features = Vec::new();
        for pick in &picks {
            Features::of(&layer[pick.at].state.position, |feature| features.push(feature));
        }
        let rows = features.chunks(features.len() / picks.len());
        let logits: Vec<f32> = rows.clone().map(|row| row.iter().map(|&at| self.weights[at]).sum()).collect();
        let highest = logits.iter().copied().fold(f32::MIN, f32::max);
        let odds: Vec<f32> = logits
            .iter()
            .zip(&picks)
            .map(|(logit, pick)| pick.stands_for * (logit - highest).exp().max(1e-20))
            .collect();
        let (total, leading_total): (f32, f32) = (odds.iter().sum(), odds[..leaders].iter().sum());
        let importance = importance * (1.0 - leading_total / total).powi(FOCUS);
        for (at, (row, odds)) in rows.zip(&odds).enumerate() {
            let wanted = if at < leaders { odds / leading_total } else { 0.0 };
            row.iter().for_each(|&feature| self.gradient[feature] += importance * (wanted - odds / total));
        }
    }

    /// A round ended with the sequences `before`, and the next one came to `after`.
    fn learn_end(&mut self, before: &Lengths, after: &End<S>) {
        let worth =
            if after.is_won() { 1.0 } else { DISCOUNT * self.end_worth(&after.position.sequence_lengths()) };
        self.fit_end(before, worth, END_IMPORTANCE);
    }

    fn end_worth(&self, lengths: &Lengths) -> f32 {
        sigmoid(Features::<S>::round_end(lengths).map(|at| self.weights[at]).sum())
    }

    fn fit_end(&mut self, lengths: &Lengths, worth: f32, importance: f32) {
        let error = worth - self.end_worth(lengths);
        Features::<S>::round_end(lengths).for_each(|at| self.gradient[at] += importance * error);
    }

    /// One step of AdaGrad.
    fn step(&mut self) {
        for at in 0..Features::<S>::COUNT {
            let gradient = std::mem::take(&mut self.gradient[at]);
            self.squares[at] += gradient * gradient;
            self.weights[at] += RATE * gradient / self.squares[at].sqrt();
        }
    }
}
