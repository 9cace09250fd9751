//! Fits the advice's value model, from rounds that get a full search.
//!
//! Those are too slow to learn thousands of weights from. So the model starts as the fair player's, and only a few
//! coefficients are fitted: how far to trust that model, and what the sequences' lengths add. They are fitted on the
//! ends that the search itself picks, because the best of many ends is most often one that the weights overrate.

use super::{FIRST_SEED, repeats, weights_text};
use crate::games::gaps::TwoRule;
use crate::games::gaps::position::Lengths;
use crate::games::gaps::search::beam::Beam;
use crate::games::gaps::search::players::widening::Widening;
use crate::games::gaps::search::weights::SCALE;
use crate::games::gaps::search::weights::features::{Features, LoneSequence};
use crate::games::gaps::search::weights::value_model::{Searcher, TABLES, ValueModel};
use crate::games::gaps::shape::{SUIT_ROWS, Shape};
use crate::games::gaps::{Gaps, MOST_REDEALS, Options, Position};
use crate::search::logistic::{Example, dot, fit};
use crate::{Budget, Generator, Meter, Rules, SearchLevel, SplitMix64};

/// How many ends are redealt before each fit. Each stage picks its ends by the fit before it.
const STAGES: [usize; 6] = [100, 100, 200, 200, 300, 300];
/// The first end of a game is the usual search's at one of these efforts, or else the deal itself.
const EFFORTS: [f64; 5] = [0.001, 0.05, 1.0, 1.0, 1.0];

/// How many coefficients are fitted for each table.
const TERMS: usize = 7;

/// A round after a redeal.
struct Sample {
    /// The sequences that it started with.
    before: Lengths,
    /// Those that it ended with, unless it was won.
    after: Option<Lengths>,
}

/// Plays and learns, and returns the text of a weights file. `report` gets the number of rounds played and the
/// share of them that were won.
pub fn tune_advice_value<S: Shape>(two_rule: TwoRule, mut report: impl FnMut(u64, f64)) -> String {
    let rules = Gaps::<S>::new(Options { redeals: MOST_REDEALS, two_rule, ..Options::default() });
    let mut rng = SplitMix64::new(FIRST_SEED);
    let mut beam = Beam::default();
    let mut meter = Meter::new(Budget::UNLIMITED, &|| false);
    let mut samples = Vec::new();
    let mut tables = fit_tables::<S>(two_rule, &[]);
    for count in STAGES {
        // Where the search of a round ends, unless it wins.
        let mut end_of = |position: &Position<S>, level, effort, redeals| {
            let widening = Widening { rules, value_model: ValueModel::among(&tables, redeals), effort };
            let line = widening.search(position, level, &mut beam, &mut meter).expect("it has no limit");
            (!line.is_sure()).then(|| Gaps::reached(position, &line.moves))
        };
        let mut next_end = None;
        for _ in 0..count {
            let before = loop {
                if let Some(end) = next_end.take() {
                    break end;
                }
                let deal = rules.deal(&mut rng);
                let redeals = 1 + rng.below(2) as u8;
                next_end = match EFFORTS.get(rng.below(EFFORTS.len() + 1)) {
                    Some(&effort) => end_of(&deal, SearchLevel::Usual, effort, redeals),
                    None => Some(deal),
                };
            };
            for _ in 0..repeats::<S>(&before) {
                let mut position = before;
                position.redeal(&mut rng);
                let end = end_of(&position, SearchLevel::Full, 1.0, 1);
                samples.push(Sample {
                    before: before.sequence_lengths(),
                    after: end.map(|end| end.sequence_lengths()),
                });
                // Most games go on from an end that the full search chose, for up to three redeals.
                if next_end.is_none() && rng.below(4) > 0 {
                    next_end = end.filter(|end| end.redeals_left > MOST_REDEALS - 3);
                }
            }
        }
        tables = fit_tables::<S>(two_rule, &samples);
        let wins = samples.iter().filter(|sample| sample.after.is_none()).count();
        report(samples.len() as u64, wins as f64 / samples.len() as f64);
    }
    weights_text(&tables)
}

fn fit_tables<S: Shape>(two_rule: TwoRule, samples: &[Sample]) -> Vec<i16> {
    let mut tables = Vec::new();
    for redeals in 1..=TABLES as u8 {
        let base = ValueModel::<S>::tuned(Searcher::FairPlayer, two_rule, redeals);
        let example = |Sample { before, after }: &Sample| {
            let add = |sum: [f64; _], more: [f64; _]| std::array::from_fn(|at| sum[at] + more[at]);
            let features = Features::<S>::of_lengths(before).map(|at| terms(base, at)).fold([0.0; _], add);
            let target = match after {
                None => 1.0,
                Some(_) if redeals == 1 => 0.0,
                Some(after) => ValueModel::<S>::among(&tables, redeals - 1).chance(after),
            };
            Example { features, target, weight: 1.0 }
        };
        let examples: Vec<_> = samples.iter().map(example).collect();
        let mut same_as_base = [0.0; TERMS];
        same_as_base[0] = 1.0;
        let fitted = fit(&examples, same_as_base);
        let weight = |at| (dot(fitted, terms(base, at)) * f64::from(SCALE)).round() as i16;
        tables.extend((0..Features::<S>::LENGTH_FEATURES).map(weight));
    }
    tables
}

/// The new weight at this index is the sum of these terms, each times its fitted coefficient.
fn terms<S: Shape>(base: ValueModel<S>, index: usize) -> [f64; TERMS] {
    let base_weight = f64::from(base.0[index]) / f64::from(SCALE);
    // Lengths as shares of a full row. A term that this weight is not about is 0.
    let (mut bias, mut suit, mut shortest_suit, mut trumps) = (0.0, 0.0, 0.0, 0.0);
    match LoneSequence::of(index) {
        Some(LoneSequence { rank: SUIT_ROWS, length }) => trumps = length as f64 / 21.0,
        Some(LoneSequence { rank, length }) => {
            suit = length as f64 / 12.0;
            if rank == 0 {
                // Every position has one shortest sequence, so its weights can carry the bias.
                bias = 1.0;
                shortest_suit = suit;
            }
        }
        None => {}
    }
    [base_weight, bias, suit, suit * suit, shortest_suit, trumps, trumps * trumps]
}
