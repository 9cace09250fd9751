//! Makes the model of what a full search adds to a glance, by trying both after moves that leave the best line.

use super::FIRST_SEED;
use crate::games::gaps::TwoRule;
use crate::games::gaps::search::beam::Beam;
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Options, Position};
use crate::search::logistic::{Example, fit, weights_line};
use crate::{Budget, Generator, Halt, Line, Meter, Rules, SearchLevel, SplitMix64, Strategy};

const EXAMPLES: usize = 800;

/// Plays and learns, and returns the text of a weights file. `report` gets the number of examples and their mean.
pub fn tune_search_gain<S: Shape>(mut report: impl FnMut(u64, f64)) -> String {
    let (mut rng, mut examples) = (SplitMix64::new(FIRST_SEED), Vec::new());
    while examples.len() < EXAMPLES {
        let options = Options {
            redeals: rng.below(3) as u8,
            two_rule: if rng.below(4) == 0 { S::OTHER_TWO_RULE } else { TwoRule::Free },
            ..Options::default()
        };
        let rules = Gaps::<S>::new(options);
        stray(rules, rules.deal(&mut rng), &mut rng, &mut examples).expect("it has no limit");
    }
    let sum = |value: fn(&Example<_>) -> f64| examples.iter().map(value).sum::<f64>();
    report(examples.len() as u64, sum(|one| one.weight * one.target) / sum(|one| one.weight));
    weights_line(fit(&examples, [0.0; _]))
}

/// Plays a round, and now and then leaves the best line.
fn stray<S: Shape>(
    rules: Gaps<S>,
    mut position: Position<S>,
    rng: &mut SplitMix64,
    examples: &mut Vec<Example<8>>,
) -> Result<(), Halt> {
    let (mut beam, mut meter) = (Beam::default(), Meter::new(Budget::UNLIMITED, &|| false));
    let mut best =
        rules.adviser(&position, 1.0).search(&position, SearchLevel::Full, &mut beam, &mut meter)?;
    while position.open_gaps() > 0 && best.chance > 0.0 {
        let leaving: Vec<_> = rules
            .legal_moves(&position)
            .filter(|&mv| rules.reorder(&position, &best, mv).is_none())
            .collect();
        if leaving.is_empty() || rng.below(4 + usize::from(Gaps::score(&position))) > 0 {
            position = Gaps::reached(&position, &[best.moves.remove(0)]);
            continue;
        }
        let (mv, adviser) = (leaving[rng.below(leaving.len())], rules.adviser(&position, 1.0));
        let glance = adviser.shallow_search(&position, mv, &best, &mut beam, &mut meter)?;
        position = Gaps::reached(&position, &[mv]);
        if glance.line.effort == Line::EXACT {
            best = Line { moves: glance.line.moves[1..].to_vec(), ..glance.line };
            continue;
        }
        let (full, weight) = (
            adviser.search(&position, SearchLevel::Full, &mut beam, &mut meter)?,
            best.chance - glance.line.chance,
        );
        if weight > 0.0 {
            let target = (full.chance - glance.line.chance) / weight;
            examples.push(Example { features: glance.features, target, weight });
        }
        best = full;
    }
    Ok(())
}
