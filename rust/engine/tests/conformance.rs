//! What holds for every game under every option, and for every fast path beside the plain engine.

use std::collections::HashSet;

use pazienza_engine::batch::Simulation;
use pazienza_engine::games::gaps::{Montana, TrumpsRow};
use pazienza_engine::games::roman::Roman;
use pazienza_engine::*;

/// Runs a generic function on each game under each combination of its switches.
macro_rules! for_all_rules {
    ($check:ident) => {
        for (one, other) in [(false, false), (false, true), (true, false), (true, true)] {
            $check(Roman::new(one, other));
            $check(TrumpsRow::new(3, one, other));
            $check(Montana::new(2, one, other));
        }
    };
}

const NEVER: Stop = &|| false;

fn deal<R: Rules>(rules: R, seed: u64) -> Game<R> {
    Game::deal(rules, Seed::Integer(seed)).unwrap()
}

/// Every position of some random games.
fn games<R: Strategy>(rules: R, count: u64) -> impl Iterator<Item = Game<R>> {
    (0..count).flat_map(move |seed| {
        let simulation = Simulation { rules, from: None, player: Player::Random };
        let moves = simulation.moves(Seed::Integer(seed), NEVER).unwrap();
        moves.into_iter().scan(deal(rules, seed), |game, mv| {
            game.play(mv).unwrap();
            Some(game.clone())
        })
    })
}

#[test]
fn every_id_is_accepted_exactly_when_it_is_listed_and_can_be_taken_back() {
    fn check<R: Strategy>(rules: R) {
        for mut game in games(rules, 3) {
            let (listed, before): (Vec<_>, _) = (game.legal_moves().collect(), game.key());
            for mv in (0..=u8::MAX).map(Move) {
                match game.play(mv) {
                    Ok(()) => assert!(listed.contains(&mv) && game.undo() == Some(mv)),
                    Err(why) => assert!(!listed.contains(&mv) && !why.to_string().ends_with(' '), "{why}"),
                }
                assert_eq!(game.key(), before);
            }
        }
    }
    for_all_rules!(check);
}

#[test]
fn a_position_reads_back_from_its_text() {
    fn check<R: Strategy>(rules: R) {
        for game in games(rules, 3) {
            let read = Game::setup(rules, &game.text(), 0).unwrap();
            assert_eq!(
                (read.key(), read.legal_moves(), read.score()),
                (game.key(), game.legal_moves(), game.score())
            );
        }
    }
    for_all_rules!(check);
}

#[test]
fn random_games_on_every_vector_path_are_those_of_the_plain_engine() {
    fn check<R: Strategy>(rules: R) {
        let seeds: Vec<u64> = (0..333).chain([u64::MAX]).collect();
        let plain = seeds.iter().map(|&seed| {
            let simulation = Simulation { rules, from: None, player: Player::Random };
            let (mut game, moves) =
                (deal(rules, seed), simulation.moves(Seed::Integer(seed), NEVER).unwrap());
            moves.iter().for_each(|&mv| game.play(mv).unwrap());
            assert!(game.legal_moves().is_empty());
            Outcome { score: game.score(), moves: moves.len() as u32 }
        });
        let plain: Vec<_> = plain.collect();
        for path in VectorPath::available() {
            let mut outcomes = vec![Outcome::default(); seeds.len()];
            rules.random_games(&seeds, &mut outcomes, path);
            assert_eq!(outcomes, plain, "{rules:?} on {}", path.name());
        }
    }
    for_all_rules!(check);
}

#[test]
fn deals_solved_together_on_every_vector_path_are_as_solved_alone() {
    for rules in
        [false, true].into_iter().flat_map(|italian| [Roman::new(italian, false), Roman::new(italian, true)])
    {
        let alone = (0..700).map(|seed| solve(&deal(rules, seed), Budget::UNLIMITED, NEVER).unwrap());
        let alone: Vec<_> =
            alone.map(|solution| (solution.verdict == Verdict::Winnable, solution.nodes)).collect();
        for path in VectorPath::available() {
            let (seeds, mut together) = ((0..700).map(Seed::Integer).collect::<Vec<_>>(), Vec::new());
            let searched = rules.search_deals(&seeds, &mut Default::default(), path, |search| {
                let mut meter = Meter::new(Budget::UNLIMITED, NEVER);
                together.push((search(&mut meter)?, meter.nodes()));
                Ok(())
            });
            assert_eq!((searched, &together), (Ok(()), &alone), "{rules:?} on {}", path.name());
        }
    }
}

#[test]
fn roman_verdicts_are_those_of_a_search_with_no_pruning() {
    fn can_win(game: &mut Game<Roman>, seen: &mut HashSet<Vec<u8>>) -> bool {
        game.status() == Status::Won
            || seen.insert(game.key())
                && game.legal_moves().any(|mv| {
                    game.play(mv).unwrap();
                    let won = can_win(game, seen);
                    game.undo();
                    won
                })
    }
    for (italian, any_time) in [(false, false), (true, false), (false, true), (true, true)] {
        let (rules, mut verdicts) = (Roman::new(italian, any_time), [0, 0]);
        // Games under `when_stuck` get further, which makes for more positions that can be won.
        for game in games(Roman::new(italian, false), 1200)
            .filter(|game| !any_time || game.position().stock_size() < 14)
            .step_by(3)
        {
            let mut game = Game::setup(rules, &game.text(), 0).unwrap();
            let solution = solve(&game, Budget::UNLIMITED, NEVER).unwrap();
            let winnable = can_win(&mut game, &mut HashSet::new());
            assert_eq!(solution.verdict == Verdict::Winnable, winnable, "{rules:?}\n{}", game.text());
            solution.moves.into_iter().for_each(|mv| game.play(mv).unwrap());
            assert_eq!(game.status() == Status::Won, winnable);
            verdicts[usize::from(winnable)] += 1;
        }
        assert!(verdicts.iter().all(|&count| count > 100), "{verdicts:?}");
    }
}

#[test]
fn tables_follow_the_plain_engine_move_by_move() {
    fn check<R: Observe>(rules: R) {
        const COUNT: usize = 40;
        let (mut tables, mut dice) =
            (Tables::new(rules, &Vec::from_iter(0..COUNT as u64), 150).unwrap(), SplitMix64::new(1));
        let mut plain: Vec<_> = (0..COUNT as u64).map(|seed| deal(rules, seed)).collect();
        let mut ended = [false; COUNT];
        for _ in 0..400 {
            let choose = |game: &Game<R>| {
                game.legal_moves().nth(dice.below(game.legal_moves().len() + 1)).unwrap_or(Move(9))
            };
            let actions: Vec<i64> = plain.iter().map(choose).map(|mv| mv.0.into()).collect();
            let (Observations { observations, masks }, Feedback { rewards, terminated, truncated, illegal }) =
                tables.step(&actions, true).unwrap();
            for (at, game) in plain.iter_mut().enumerate() {
                let (seed, history) = tables.episode(at).unwrap();
                if ended[at] {
                    *game = deal(rules, seed);
                }
                let score_before = f32::from(game.score());
                assert_eq!(illegal[at], !ended[at] && game.play(Move(actions[at] as u8)).is_err());
                assert_eq!(
                    (rewards[at], terminated[at]),
                    (f32::from(game.score()) - score_before, game.legal_moves().is_empty())
                );
                assert!(game.history().map(|mv| mv.0).eq(history));
                let mask = (0..R::MOVE_COUNT as u8).map(|id| i8::from(game.legal_moves().allows(Move(id))));
                assert!(mask.eq(masks[at * R::MOVE_COUNT..][..R::MOVE_COUNT].iter().copied()));
                let mut observation = vec![0; R::OBSERVATION_SIZE];
                R::observe(game.position(), &R::memo(game.position()), &mut observation);
                assert_eq!(observations[at * R::OBSERVATION_SIZE..][..R::OBSERVATION_SIZE], observation);
                ended[at] = terminated[at] | truncated[at];
            }
        }
    }
    for_all_rules!(check);
}
