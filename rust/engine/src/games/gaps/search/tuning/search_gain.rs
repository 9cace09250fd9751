//! Fits the model of what a full search adds to a shallow one, by running both after moves that leave the best line.

use super::FIRST_SEED;
use crate::games::gaps::TwoRule;
use crate::games::gaps::search::beam::Beam;
use crate::games::gaps::search::players::advice::Adviser;
use crate::games::gaps::search::weights::search_gain::INPUTS;
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Options, Position};
use crate::search::logistic::{Example, fit, weights_line};
use crate::{Budget, Generator, Halt, Line, Meter, Rules, SearchLevel, SplitMix64, Strategy};

const EXAMPLES: usize = 800;

/// Plays and learns, and returns the text of a weights file. `report` gets the number of examples and their mean.
pub fn tune_search_gain<S: Shape>(mut report: impl FnMut(u64, f64)) -> String {
    let mut rng = SplitMix64::new(FIRST_SEED);
    let mut examples = Vec::new();
    while examples.len() < EXAMPLES {
        let options = Options {
            redeals: rng.below(3) as u8,
            two_rule: if rng.below(4) == 0 { S::OTHER_TWO_RULE } else { TwoRule::Free },
            ..Options::default()
        };
        let rules = Gaps::<S>::new(options);
        sample_round(rules, rules.deal(&mut rng), &mut rng, &mut examples).expect("it has no limit");
    }
    let sum = |value: fn(&Example<_>) -> f64| examples.iter().map(value).sum::<f64>();
    report(examples.len() as u64, sum(|one| one.weight * one.target) / sum(|one| one.weight));
    weights_line(fit(&examples, [0.0; _]))
}

/// Plays a round. Now and then it leaves the best line, and adds an example of what the searches make of that move.
fn sample_round<S: Shape>(
    rules: Gaps<S>,
    mut position: Position<S>,
    rng: &mut SplitMix64,
    examples: &mut Vec<Example<INPUTS>>,
) -> Result<(), Halt> {
    let mut beam = Beam::default();
    let mut meter = Meter::new(Budget::UNLIMITED, &|| false);
    let widening = Adviser::new(rules, &position, 1.0).widening;
    let mut best = widening.search(&position, SearchLevel::Full, &mut beam, &mut meter)?;
    while position.open_gaps() > 0 && best.chance > 0.0 {
        let leaves_the_line = |&mv: &_| rules.reorder(&position, &best, mv).is_none();
        let leaving: Vec<_> = rules.legal_moves(&position).filter(leaves_the_line).collect();
        // The higher the score, the more seldom the line is left.
        if leaving.is_empty() || rng.below(4 + usize::from(Gaps::score(&position))) > 0 {
            position = Gaps::reached(&position, &[best.moves.remove(0)]);
            continue;
        }
        let mv = leaving[rng.below(leaving.len())];
        let shallow = Adviser::new(rules, &position, 1.0).shallow_search(mv, &best, &mut beam, &mut meter)?;
        position = Gaps::reached(&position, &[mv]);
        let Some(features) = shallow.gain_features else {
            best = Line { moves: shallow.line.moves[1..].to_vec(), ..shallow.line };
            continue;
        };
        let full = widening.search(&position, SearchLevel::Full, &mut beam, &mut meter)?;
        let shortfall = best.chance - shallow.line.chance;
        if shortfall > 0.0 {
            let gain = (full.chance - shallow.line.chance) / shortfall;
            examples.push(Example { features: features.inputs(), target: gain, weight: shortfall });
        }
        best = full;
    }
    Ok(())
}
