//! Each reduction, alone and with the others, against the plain engine.

use std::collections::{HashSet, VecDeque};

use super::beam::{Beam, Settings};
use super::proof::{Exhaustive, Progress};
use super::samples::{Keys, Sample, for_each_game, reachable, samples};
use super::state::State;
use super::state::pruning::{Goal, necessary_gaps};
use super::state::reconstruction::reconstruct_moves;
use super::weights::evaluation::Weights;
use crate::games::gaps::TwoRule;
use crate::games::gaps::grid::Code;
use crate::games::gaps::moves::Moves;
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Montana, Options, Position};
use crate::{AnyGenerator, Budget, Game, Meter, Move, Rules, Seed, Strategy, Timing};

fn generator<S: Shape>(rules: Gaps<S>) -> AnyGenerator {
    Game::deal(rules, Seed::Integer(0)).unwrap().generator().clone()
}

fn played<S: Shape>(rules: Gaps<S>, mut position: Position<S>, moves: &[Move]) -> Position<S> {
    let mut generator = generator(rules);
    for &mv in moves {
        assert!(rules.legal_moves(&position).any(|legal| legal == mv), "{}", Gaps::write(&position));
        Gaps::apply(&mut position, mv, &mut generator);
    }
    position
}

/// Every position of every state that the necessary steps lead to.
fn walk<S: Shape>(&Sample { rules, start, .. }: &Sample<S>, goal: Goal) -> Vec<Position<S>> {
    let mut pending = vec![State::of(start, rules.options.two_rule)];
    let mut seen = HashSet::new();
    let mut met = Vec::new();
    while let Some(mut state) = pending.pop() {
        if seen.insert((state.hash(), state.twos.permutations.bits())) {
            let steps = state.steps_into(necessary_gaps(&state, goal));
            pending.extend(steps.as_slice().iter().map(|&step| state.after(step)));
            met.push(state.position);
            while state.drop_present_permutation() {
                met.push(state.position);
            }
        }
    }
    met
}

#[test]
fn states_stand_for_every_position_and_pruning_keeps_its_goal() {
    fn check<S: Shape>(two_rule: TwoRule) {
        let mut counts = [0; 3];
        for sample in samples::<S>(two_rule) {
            let met = [Goal::AnyPosition, Goal::AnyEnd, Goal::Win].map(|goal| walk(&sample, goal));
            let text = Gaps::write(&sample.start);
            let ends = met[1].iter().filter(|position| position.open_gaps() == 0);
            assert!(met[0].iter().map(Gaps::key).collect::<Keys>() == sample.positions(), "{text}");
            assert!(ends.map(Gaps::key).collect::<Keys>() == sample.ends(), "{text}");
            assert_eq!(met[2].iter().any(Gaps::is_won), sample.is_winnable(), "{text}");
            (0..3).for_each(|goal| counts[goal] += met[goal].len());
        }
        assert!(counts[0] > counts[1] && counts[1] > counts[2], "{counts:?}");
    }
    for_each_game!(check);
}

/// Visits each position that the plain engine reaches, and redeals until `last_redeals_left` are left. Gives up with
/// `None` after `effort` positions.
fn visit_rounds<S: Shape>(
    rules: Gaps<S>,
    start: Position<S>,
    generator: &AnyGenerator,
    effort: &mut usize,
    visit: &mut impl FnMut(&Position<S>, &AnyGenerator),
    last_redeals_left: u8,
) -> Option<()> {
    let reached = reachable(rules, start)?;
    *effort = effort.checked_sub(reached.len())?;
    for mut position in reached {
        visit(&position, generator);
        if position.redeals_left > last_redeals_left && may_redeal(rules, &position) {
            let mut generator = generator.clone();
            position.redeal(&mut generator);
            visit_rounds(rules, position, &generator, effort, visit, last_redeals_left)?;
        }
    }
    Some(())
}

fn may_redeal<S: Shape>(rules: Gaps<S>, position: &Position<S>) -> bool {
    rules.legal_moves(position).any(|mv| mv == Moves::<S>::REDEAL)
}

/// Asserts that the exhaustive search makes the same last redeals as the plain engine. Returns `false` if that cannot
/// be tested, because there are too many positions or a win would end the search.
fn compare_last_redeals<S: Shape>(rules: Gaps<S>, start: Position<S>, mut effort: usize) -> bool {
    let mut expected = HashSet::new();
    let mut is_won = false;
    let mut visit = |&before: &Position<S>, generator: &AnyGenerator| {
        is_won |= Gaps::is_won(&before);
        if before.redeals_left == 1 && may_redeal(rules, &before) {
            let mut after = before;
            after.redeal(&mut generator.clone());
            expected.insert([before, after].each_ref().map(Gaps::key));
        }
    };
    let is_known =
        visit_rounds(rules, start, &generator(rules), &mut effort, &mut visit, 1).is_some() && !is_won;
    if is_known {
        let redeals = Exhaustive::new(rules, start, generator(rules)).last_redeals();
        let found: HashSet<_> = redeals.iter().map(|pair| pair.each_ref().map(Gaps::key)).collect();
        assert!(found == expected, "{:?}\n{}", rules.options, Gaps::write(&start));
    }
    is_known
}

#[test]
fn the_exhaustive_search_makes_every_redeal_that_the_plain_engine_can() {
    fn check<S: Shape>(two_rule: TwoRule) {
        let mut compared = HashSet::new();
        for Sample { rules, mut start, .. } in samples::<S>(two_rule) {
            let cases = [(Timing::WhenStuck, 1), (Timing::WhenStuck, 2), (Timing::AnyTime, 1)];
            for (case, (redeal, redeals_left)) in cases.into_iter().enumerate() {
                start.redeals_left = redeals_left;
                let rules = Gaps::new(Options { redeal, ..rules.options });
                if compare_last_redeals(rules, start, 1000) {
                    compared.insert(case);
                }
            }
        }
        assert_eq!(compared.len(), 3);
    }
    for_each_game!(check);
}

#[test]
fn the_exhaustive_search_has_the_plain_verdict_and_a_legal_line() {
    fn check<S: Shape>(two_rule: TwoRule) {
        let mut verdicts = HashSet::new();
        for (number, sample) in samples::<S>(two_rule).iter().enumerate() {
            let redeal = [Timing::WhenStuck, Timing::AnyTime][number % 2];
            let rules = Gaps::new(Options { redeal, ..sample.rules.options });
            let mut start = sample.start;
            start.redeals_left = if sample.is_winnable() { 0 } else { (number % 3) as u8 };
            let mut expected = false;
            let mut visit = |position: &Position<S>, _: &AnyGenerator| expected |= Gaps::is_won(position);
            if visit_rounds(rules, start, &generator(rules), &mut 1000, &mut visit, 0).is_none() {
                continue;
            }
            let mut meter = Meter::new(Budget::UNLIMITED, &|| false);
            match Exhaustive::new(rules, start, generator(rules)).resume(u64::MAX, &mut meter).unwrap() {
                Progress::Won(line) => assert!(Gaps::is_won(&played(rules, start, &line))),
                _ => assert!(!expected, "{}", Gaps::write(&start)),
            }
            verdicts.insert((start.redeals_left, expected));
        }
        assert!(verdicts.len() >= 5, "{verdicts:?}");
    }
    for_each_game!(check);
}

#[test]
fn a_three_that_may_get_a_gap_keeps_the_twos_from_being_taken_first() {
    let rules = Montana::new(Options::default());
    let text = "-- 9S 4H 5H 6H 7H 8H -- 8S 9H 10H JH QH\n\
                3H 10S 4C 5C 8C 2C 3C 2S 3S JC QC KC 3D\n\
                7C 9C 10C KH -- 6C 6D 7D 8D 9D 10D JD QD\n\
                2D 2H 4S 5S 6S 7S KD -- JS QS KS 4D 5D\n\
                redeals: 1";
    assert!(compare_last_redeals(rules, *Game::setup(rules, text, 0).unwrap().position(), 1000));
}

/// Whether `mv` goes from one first cell to another.
fn is_shift<S: Shape>(position: &Position<S>, mv: Move) -> bool {
    let (card, to) = Moves::target(position, mv);
    to.starts_suit_row() && position.place_of(card).starts_suit_row()
}

/// The fewest moves to `end` that, apart from those between first cells, move `cards` in this order.
fn fewest_moves<S: Shape>(rules: Gaps<S>, start: Position<S>, cards: &[Code], end: &Position<S>) -> usize {
    let mut pending = VecDeque::from([(start, 0, 0)]);
    let mut seen = HashSet::new();
    loop {
        let (position, done, length) = pending.pop_front().unwrap();
        if done == cards.len() && Gaps::key(&position) == Gaps::key(end) {
            return length;
        }
        for mv in rules.legal_moves(&position) {
            let (card, to) = Moves::target(&position, mv);
            let is_shift = is_shift(&position, mv);
            let mut after = position;
            after.move_card(card, to);
            let done_after = done + usize::from(!is_shift);
            if (is_shift || cards.get(done) == Some(&card)) && seen.insert((Gaps::key(&after), done_after)) {
                pending.push_back((after, done_after, length + 1));
            }
        }
    }
}

#[test]
fn a_pruned_beam_comes_to_an_end_and_moves_no_two_without_need() {
    fn check<S: Shape>(two_rule: TwoRule) {
        let mut beam = Beam::default();
        let weights = Weights::tuned(two_rule);
        let mut shifts = 0;
        let settings = Settings { goal: Goal::AnyEnd, ..Settings::new(weights, two_rule, 8) };
        for Sample { rules, start, .. } in samples::<S>(two_rule) {
            let result =
                beam.search(settings, &start, &mut Meter::new(Budget::UNLIMITED, &|| false)).unwrap();
            let end = &result.ends[0];
            let steps = result.path_to(end).steps;
            let moves = reconstruct_moves(&start, &steps, &end.position, two_rule);
            assert_eq!(Gaps::key(&played(rules, start, &moves)), Gaps::key(&end.position));
            if two_rule == TwoRule::Free {
                let cards: Vec<_> = steps.iter().map(|step| step.card).collect();
                assert_eq!(
                    moves.len(),
                    fewest_moves(rules, start, &cards, &end.position),
                    "{}",
                    Gaps::write(&start)
                );
                shifts += moves.len() - steps.len();
            }
        }
        assert!(two_rule != TwoRule::Free || shifts > 30, "{shifts}");
    }
    for_each_game!(check);
}

#[test]
fn planning_anew_after_each_move_never_circles() {
    fn check<S: Shape>(two_rule: TwoRule) {
        let mut beam = Beam::default();
        for Sample { rules, start: mut position, .. } in samples::<S>(two_rule) {
            let mut seen = HashSet::new();
            while position.open_gaps() > 0 {
                assert!(seen.insert(Gaps::key(&position)), "{}", Gaps::write(&position));
                let plan = rules
                    .plan(&position, 0.002, &mut beam, &mut Meter::new(Budget::UNLIMITED, &|| false))
                    .unwrap();
                position = played(rules, position, &plan[..1]);
            }
        }
    }
    for_each_game!(check);
}

#[test]
fn a_two_that_changes_rows_changes_no_plan() {
    let rules = Montana::new(Options::default());
    let mut beam = Beam::default();
    let mut compared = 0;
    for seed in 0..150 {
        let mut position = *Game::deal(rules, Seed::Integer(seed)).unwrap().position();
        let mut end = |position: &Position<_>| {
            let plan =
                rules.plan(position, 0.05, &mut beam, &mut Meter::new(Budget::UNLIMITED, &|| false)).unwrap();
            (Gaps::key(&played(rules, *position, &plan)), plan)
        };
        for mv in end(&position).1 {
            let next = played(rules, position, &[mv]);
            if is_shift(&position, mv) && Gaps::score(&next) != Gaps::score(&position) {
                assert!(end(&next).0 == end(&position).0, "{}", Gaps::write(&position));
                compared += 1;
            }
            position = next;
        }
    }
    assert!(compared > 30, "{compared}");
}
