//! The best lines beside those of a breadth-first search that prunes nothing but repeats.
//!
//! A bound that is too tight loses a line, and so shows here as a lower value or as more moves.

mod ladder;

use std::collections::HashSet;

use ladder::Ladder;
use pazienza_engine::batch::Origin;
use pazienza_engine::games::gaps::{Addiction, Montana, Options, TwoRule};
use pazienza_engine::games::pyramid::Pyramid;
use pazienza_engine::games::roman::{Deck, Roman};
use pazienza_engine::*;

const NEVER: Stop = &|| false;
/// A game with more positions than this is left out.
const MOST_POSITIONS: usize = 20_000;

/// The positions that `game` can reach, by the fewest moves that lead to them. None of the moves may shuffle.
fn layers<R: Rules>(game: &Game<R>) -> Option<Vec<Vec<R::Position>>> {
    let mut seen = HashSet::from([game.key()]);
    let mut layers = Vec::new();
    let mut layer = vec![*game.position()];
    while !layer.is_empty() {
        let mut next_layer = Vec::new();
        for position in &layer {
            for mv in game.rules().legal_moves(position) {
                let mut next = *position;
                R::apply(&mut next, mv, &mut SplitMix64::new(0));
                next_layer.extend(seen.insert(R::key(&next)).then_some(next));
            }
        }
        if seen.len() > MOST_POSITIONS {
            return None;
        }
        layers.push(std::mem::replace(&mut layer, next_layer));
    }
    Some(layers)
}

/// Tries each of the game's goals without a target, and with one that lies between the start and the best.
fn compare<R: Maximise>(game: &Game<R>, layers: &[Vec<R::Position>], rng: &mut SplitMix64) {
    for goal in R::goals() {
        let best_of =
            |layer: &Vec<_>| layer.iter().map(|position| R::goal_value(position, goal)).max().unwrap();
        let best_by_moves: Vec<_> = layers.iter().map(best_of).collect();
        let (start, highest) = (best_by_moves[0], *best_by_moves.iter().max().unwrap());
        let between = start + rng.below(usize::from(highest - start) + 1) as u16;
        for (target, shorten) in [(u16::MAX, false), (u16::MAX, true), (between, false), (between, true)] {
            let wish = Wish { goal, target, shorten };
            let context = format!("{:?} {wish:?}\n{}", game.rules(), game.text());
            let found = maximise(game, wish, Budget::UNLIMITED, NEVER).unwrap();
            let expected = highest.min(target);
            assert_eq!((found.value.min(target), found.is_proved), (expected, true), "{context}");

            let mut end = game.clone();
            found.moves.iter().for_each(|&mv| end.play(mv).unwrap());
            assert_eq!(R::goal_value(end.position(), goal), found.value, "{context}");
            let fewest_moves = best_by_moves.iter().position(|&value| value >= expected).unwrap();
            assert!(!shorten || found.moves.len() == fewest_moves, "{fewest_moves} are enough: {context}");
        }
    }
}

/// Goes back from the end of some games of `player`, for as long as the positions ahead are few enough.
fn check<R: Strategy + Maximise>(rules: R, player: Player, games: u64) {
    let mut rng = SplitMix64::new(0);
    let mut longest_line = 0;
    for seed in (0..games).map(Seed::Integer) {
        let mut game = Game::deal(rules, seed).unwrap();
        let moves = Origin::deals(rules).moves(seed, player, NEVER).unwrap();
        moves.into_iter().for_each(|mv| game.play(mv).unwrap());
        while let Some(layers) = layers(&game.without_shuffles()) {
            compare(&game.without_shuffles(), &layers, &mut rng);
            longest_line = longest_line.max(layers.len());
            if (0..=rng.below(8)).any(|_| game.undo().is_none()) {
                break;
            }
        }
    }
    assert!(longest_line > 15, "{rules:?} had only small games");
}

#[test]
fn romans_best_scores_and_shortest_lines_are_those_of_the_plain_search() {
    for deck in [Deck::French, Deck::Italian] {
        for draw in [Timing::WhenStuck, Timing::AnyTime] {
            check(Roman { deck, draw }, Player::Greedy, 60);
        }
    }
}

#[test]
fn pyramids_best_values_and_shortest_lines_are_those_of_the_plain_search() {
    for redeals in 0..=2 {
        for player in [Player::Random, Player::Fair(0.01)] {
            check(Pyramid::<false> { redeals }, player, 12);
            check(Pyramid::<true> { redeals }, player, 12);
        }
    }
}

#[test]
fn a_gap_games_best_score_is_that_of_the_plain_search() {
    for two_rule in [TwoRule::Free, TwoRule::FixedSuits] {
        check(Montana::new(Options { redeals: 1, two_rule, ..Options::default() }), Player::Greedy, 6);
    }
    check(Addiction::with_options(&[1, 1, 1]), Player::Greedy, 6);
}

#[test]
fn a_game_with_only_its_rules_gets_its_best_score() {
    fn best_score(game: &Game<Ladder>) -> u8 {
        let after = |mv| {
            let mut game = game.clone();
            game.play(mv).unwrap();
            best_score(&game)
        };
        game.legal_moves().map(after).fold(game.score(), u8::max)
    }
    for seed in (0..100).map(Seed::Integer) {
        let game = Game::deal(Ladder, seed).unwrap();
        let found = maximise(&game, Wish::BEST_SCORE, Budget::UNLIMITED, NEVER).unwrap();
        assert_eq!((found.value, found.is_proved), (best_score(&game).into(), true));
    }
}
