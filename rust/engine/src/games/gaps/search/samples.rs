//! For tests: positions near the border between won and lost, and what the plain engine reaches from them.

use std::collections::{BTreeSet, HashSet};

use crate::batch::Origin;
use crate::games::gaps::TwoRule;
use crate::games::gaps::grid::{Cell, Code};
use crate::games::gaps::moves::Moves;
use crate::games::gaps::shape::{SUIT_ROWS, Shape};
use crate::games::gaps::{Gaps, Options, Position};
use crate::{Game, Generator, Player, Rules, Seed, SplitMix64};

/// Positions, by [`Rules::key`].
pub(super) type Keys = BTreeSet<Vec<u8>>;

const MOST_POSITIONS: usize = 1000;

/// Runs `check::<S>(two_rule)` for each shape under each of its rules.
macro_rules! for_each_game {
    ($check:ident) => {
        use crate::games::gaps::{AddictionShape, MontanaShape, TrumpsRowShape};
        for two_rule in [TwoRule::Free, TwoRule::FixedSuits] {
            $check::<MontanaShape>(two_rule);
            $check::<TrumpsRowShape>(two_rule);
        }
        [TwoRule::Free, TwoRule::Locked].into_iter().for_each($check::<AddictionShape>);
    };
}
pub(super) use for_each_game;

pub(super) struct Sample<S: Shape> {
    pub(super) rules: Gaps<S>,
    /// It has no redeal left.
    pub(super) start: Position<S>,
    pub(super) reached: Vec<Position<S>>,
}

impl<S: Shape> Sample<S> {
    pub(super) fn positions(&self) -> Keys {
        self.reached.iter().map(Gaps::key).collect()
    }

    pub(super) fn ends(&self) -> Keys {
        self.reached.iter().filter(|position| position.open_gaps() == 0).map(Gaps::key).collect()
    }

    pub(super) fn is_winnable(&self) -> bool {
        self.reached.iter().any(Gaps::is_won)
    }
}

/// Positions a few moves off a winning line, half of them with their first cells disturbed.
pub(super) fn samples<S: Shape>(two_rule: TwoRule) -> Vec<Sample<S>> {
    let rules = Gaps::<S>::new(Options { redeals: 9, two_rule, ..Options::default() });
    let mut rng = SplitMix64::new(1);
    let mut samples = Vec::new();
    for seed in (0..250).map(Seed::Integer) {
        let mut game = Game::deal(rules, seed).unwrap();
        let moves = Origin::deals(rules).moves(seed, Player::Fair(0.01), &|| false).unwrap();
        let mut line = Vec::new();
        for mv in moves {
            line.push(*game.position());
            game.play(mv).unwrap();
        }
        for number in 0..10 {
            let most_moves_back = line.len().min(if number < 8 { 40 } else { 200 });
            let mut start = line[line.len() - 1 - rng.below(most_moves_back)];
            start.redeals_left = 0;
            for _ in 0..rng.below(4) {
                if number % 2 == 0 {
                    play_a_random_move(rules, &mut start, &mut rng)
                } else {
                    disturb(&mut start, &mut rng)
                }
            }
            samples.extend(reachable(rules, start).map(|reached| Sample { rules, start, reached }));
        }
    }
    let winnable = samples.iter().filter(|sample| sample.is_winnable()).count();
    assert!(winnable > 300 && samples.len() - winnable > 300, "{winnable} of {}", samples.len());
    samples
}

/// Every position that the moves of cards lead to, unless there are too many.
pub(super) fn reachable<S: Shape>(rules: Gaps<S>, start: Position<S>) -> Option<Vec<Position<S>>> {
    let mut reached = vec![start];
    let mut seen = HashSet::from([Gaps::key(&start)]);
    let mut next = 0;
    while let Some(&position) = reached.get(next) {
        for mv in rules.legal_moves(&position).filter(|&mv| mv != Moves::<S>::REDEAL) {
            let mut after = position;
            Gaps::apply(&mut after, mv, &mut SplitMix64::new(0));
            reached.extend(seen.insert(Gaps::key(&after)).then_some(after));
        }
        next += 1;
        if reached.len() > MOST_POSITIONS {
            return None;
        }
    }
    Some(reached)
}

fn play_a_random_move<S: Shape>(rules: Gaps<S>, position: &mut Position<S>, rng: &mut SplitMix64) {
    let moves: Vec<_> = rules.legal_moves(position).collect();
    if !moves.is_empty() {
        Gaps::apply(position, moves[rng.below(moves.len())], rng);
    }
}

/// Empties a first or second cell, or gives it a Two, a Three or the last row's highest card.
fn disturb<S: Shape>(position: &mut Position<S>, rng: &mut SplitMix64) {
    let cell = Cell::first(rng.below(SUIT_ROWS)).plus(rng.below(3) as u8 / 2);
    let suit = rng.below(SUIT_ROWS);
    match rng.below(6) {
        0 => position.exchange(Code::two(suit), cell),
        1 => position.exchange(Code::three(suit), cell),
        2 => position.exchange(Code::highest::<S>(S::ROWS - 1), cell),
        _ if position.at(cell) == Code::GAP => {}
        _ => position.exchange(position.at(cell), position.gaps()[rng.below(S::ROWS)]),
    }
}
