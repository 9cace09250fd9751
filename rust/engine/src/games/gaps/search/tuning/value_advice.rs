//! Makes the advice's value model from rounds that get a full search.
//!
//! Those are too slow to learn thousands of weights from. So the value model starts as the fair player's, and only a
//! few numbers are fitted: how far to trust it, and what the sequences' lengths add. They are fitted on the ends
//! that the search itself picks, because the best of many ends is most often one that the weights overrate.

use super::{FIRST_SEED, repeats, weights_text};
use crate::games::gaps::TwoRule;
use crate::games::gaps::position::Lengths;
use crate::games::gaps::search::beam::Beam;
use crate::games::gaps::search::players::widening::Widening;
use crate::games::gaps::search::weights::SCALE;
use crate::games::gaps::search::weights::features::Features;
use crate::games::gaps::search::weights::value_model::{Searcher, TABLES, ValueModel};
use crate::games::gaps::shape::{SUIT_ROWS, Shape};
use crate::games::gaps::{Gaps, MOST_REDEALS, Options, Position};
use crate::search::logistic::{Example, dot, fit};
use crate::{Budget, Generator, Meter, Rules, SearchLevel, SplitMix64};

/// How many ends are redealt before each fit. Each stage picks its ends by the fit before it.
const STAGES: [usize; 6] = [100, 100, 200, 200, 300, 300];
/// The first end of a game is the usual search's at one of these efforts, or else the deal itself.
const EFFORTS: [f64; 5] = [0.001, 0.05, 1.0, 1.0, 1.0];

/// The sequences before a redeal, and after the round unless it was won.
type Sample = (Lengths, Option<Lengths>);

/// Plays and learns, and returns the text of a weights file. `report` gets the number of rounds played and the
/// share of them that were won.
pub fn tune_advice_value<S: Shape>(two_rule: TwoRule, mut report: impl FnMut(u64, f64)) -> String {
    let rules = Gaps::<S>::new(Options { redeals: MOST_REDEALS, two_rule, ..Options::default() });
    let (mut rng, mut beam, mut samples) = (SplitMix64::new(FIRST_SEED), Beam::default(), Vec::new());
    let (mut meter, mut tables) = (Meter::new(Budget::UNLIMITED, &|| false), fit_tables::<S>(two_rule, &[]));
    for count in STAGES {
        let mut end_of = |position: &Position<S>, level, effort, redeals| {
            let widening = Widening { rules, value_model: ValueModel::among(&tables, redeals), effort };
            let line = widening.search(position, level, &mut beam, &mut meter).expect("it has no limit");
            (!line.is_sure()).then(|| Gaps::reached(position, &line.moves))
        };
        let mut ends = Vec::new();
        for _ in 0..count {
            while ends.is_empty() {
                let (deal, redeals) = (rules.deal(&mut rng), 1 + rng.below(2) as u8);
                let effort = EFFORTS.get(rng.below(EFFORTS.len() + 1));
                ends.extend(
                    effort.map_or(Some(deal), |&effort| end_of(&deal, SearchLevel::Usual, effort, redeals)),
                );
            }
            let before = ends.remove(0);
            for _ in 0..repeats::<S>(&before) {
                let mut position = before;
                position.redeal(&mut rng);
                let end = end_of(&position, SearchLevel::Full, 1.0, 1);
                samples.push((before.sequence_lengths(), end.map(|end| end.sequence_lengths())));
                if ends.is_empty() && rng.below(4) > 0 {
                    ends.extend(end.filter(|end| end.redeals_left > MOST_REDEALS - 3));
                }
            }
        }
        tables = fit_tables::<S>(two_rule, &samples);
        let wins = samples.iter().filter(|(_, end)| end.is_none()).count();
        report(samples.len() as u64, wins as f64 / samples.len() as f64);
    }
    weights_text(&tables)
}

fn fit_tables<S: Shape>(two_rule: TwoRule, samples: &[Sample]) -> Vec<i16> {
    let mut tables = Vec::new();
    for redeals in 1..=TABLES as u8 {
        let base = ValueModel::<S>::tuned(Searcher::FairPlayer, two_rule, redeals);
        let example = |(before, end): &Sample| {
            let add = |sum: [f64; _], more: [f64; _]| std::array::from_fn(|at| sum[at] + more[at]);
            let features = Features::<S>::of_lengths(before).map(|at| terms(base, at)).fold([0.0; _], add);
            let go_on = |end| {
                if redeals == 1 { 0.0 } else { ValueModel::<S>::among(&tables, redeals - 1).chance(&end) }
            };
            Example { features, target: end.map_or(1.0, go_on), weight: 1.0 }
        };
        let fitted = fit(&Vec::from_iter(samples.iter().map(example)), [1.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]);
        let weight = |at| (dot(fitted, terms(base, at)) * f64::from(SCALE)).round() as i16;
        tables.extend((0..Features::<S>::LENGTH_FEATURES).map(weight));
    }
    tables
}

/// What a weight of the new value model is made of. The first weights are those of each sequence alone: 16 for each
/// suit row from the shortest up, and 32 for the trumps.
fn terms<S: Shape>(base: ValueModel<S>, at: usize) -> [f64; 7] {
    let (own, suit, trumps) =
        (f64::from(base.0[at]) / f64::from(SCALE), (at % 16) as f64 / 12.0, (at % 32) as f64 / 21.0);
    match at / 16 {
        0 => [own, 1.0, suit, suit * suit, suit, 0.0, 0.0],
        row if row < SUIT_ROWS => [own, 0.0, suit, suit * suit, 0.0, 0.0, 0.0],
        row if row < SUIT_ROWS + 2 => [own, 0.0, 0.0, 0.0, 0.0, trumps, trumps * trumps],
        _ => [own, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0],
    }
}
