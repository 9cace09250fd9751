//! What holds for every game under every option, and for every fast path beside the plain engine.

mod ladder;

use std::collections::HashSet;

use ladder::Ladder;
use pazienza_engine::batch::{Origin, Outcomes, Policy, Seeds, Verdicts, survey};
use pazienza_engine::games::gaps::{Addiction, Montana, Options, TrumpsRow, TwoRule};
use pazienza_engine::games::pyramid::Pyramid;
use pazienza_engine::games::roman::{Deck, Roman};
use pazienza_engine::*;

/// Runs a generic function on each game under each combination of its options.
macro_rules! for_all_rules {
    ($check:ident) => {
        roman_rules().for_each($check);
        gaps_options(3).map(TrumpsRow::new).for_each($check);
        gaps_options(2).map(Montana::new).for_each($check);
        addiction_rules().for_each($check);
        [0, 2].map(|redeals| Pyramid::<false> { redeals }).into_iter().for_each($check);
        $check(Pyramid::<true> { redeals: 2 });
        $check(Ladder);
    };
}

const NEVER: Stop = &|| false;
const TIMINGS: [Timing; 2] = [Timing::WhenStuck, Timing::AnyTime];

fn roman_rules() -> impl Iterator<Item = Roman> {
    TIMINGS.into_iter().flat_map(|draw| [Deck::French, Deck::Italian].map(|deck| Roman { deck, draw }))
}

fn gaps_options(redeals: u8) -> impl Iterator<Item = Options> {
    TIMINGS.into_iter().flat_map(move |redeal| {
        [TwoRule::Free, TwoRule::FixedSuits].map(|two_rule| Options { redeals, redeal, two_rule })
    })
}

fn addiction_rules() -> impl Iterator<Item = Addiction> {
    [[3, 0, 0], [3, 1, 0], [3, 0, 1], [3, 1, 1]].into_iter().map(|values| Addiction::with_options(&values))
}

fn deal<R: Rules>(rules: R, seed: u64) -> Game<R> {
    Game::deal(rules, Seed::Integer(seed)).unwrap()
}

fn replayed<R: Rules>(rules: R, seed: u64, moves: &[Move]) -> Game<R> {
    let mut game = deal(rules, seed);
    moves.iter().for_each(|&mv| game.play(mv).unwrap());
    game
}

fn observation<R: Observe>(game: &Game<R>) -> Vec<u8> {
    let mut bytes = vec![0; R::OBSERVATION_SIZE];
    R::observe(game.position(), &R::cache(game.position()), &mut bytes);
    bytes
}

/// Every position of some random games.
fn games<R: Strategy>(rules: R, count: u64) -> impl Iterator<Item = Game<R>> {
    (0..count).flat_map(move |seed| {
        let moves = Origin::deals(rules).moves(Seed::Integer(seed), Player::Random, NEVER).unwrap();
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
fn a_game_keeps_the_measures_that_it_declares() {
    fn check<R: Strategy + Observe>(rules: R) {
        for game in games(rules, 5) {
            assert!(game.legal_moves().len() <= R::MOST_LEGAL && game.score() <= R::FULL_SCORE);
            let rows = game.rows();
            let located = Card::all().filter_map(|card| Some((card, game.locate(card)?)));
            let found = located.inspect(|&(card, (row, column))| assert_eq!(rows[row][column], Some(card)));
            assert_eq!(found.count(), rows.iter().flatten().flatten().count());
            let sizes = rules.observation_sizes();
            assert_eq!(sizes.len(), R::OBSERVATION_SIZE);
            assert!(observation(&game).iter().zip(sizes).all(|(&byte, size)| byte < size));
        }
    }
    for_all_rules!(check);
}

#[test]
fn nothing_hidden_shows_in_a_resampled_position_or_an_observation() {
    fn check<R: Strategy + Observe>(rules: R) {
        for game in games(rules, 2) {
            assert_eq!(game.resample(1).resample(2).key(), game.resample(2).key());
            assert_eq!(observation(&game.resample(1)), observation(&game));
        }
    }
    for_all_rules!(check);
}

#[test]
fn every_player_plays_legal_moves_to_the_end_and_every_solution_wins() {
    fn check<R: Strategy + Solve>(rules: R) {
        for seed in 0..4 {
            let solution =
                solve(&deal(rules, seed), Budget { max_nodes: 50_000, ..Budget::UNLIMITED }, NEVER).unwrap();
            let is_won = |moves: &[Move]| replayed(rules, seed, moves).status() == Status::Won;
            assert_eq!(is_won(&solution.moves), solution.verdict == Verdict::Winnable);
            for player in [Player::Random, Player::Greedy, Player::Fair(0.02)] {
                let moves = Origin::deals(rules).moves(Seed::Integer(seed), player, NEVER).unwrap();
                assert!(replayed(rules, seed, &moves).legal_moves().is_empty());
                assert!(!is_won(&moves) || solution.verdict != Verdict::Unwinnable);
            }
        }
    }
    for_all_rules!(check);
}

#[test]
fn a_game_with_only_its_rules_is_simulated_and_solved() {
    const DEALS: usize = 600;
    fn can_win(game: &Game<Ladder>) -> bool {
        let after = |mv| {
            let mut game = game.clone();
            game.play(mv).map(|()| game).unwrap()
        };
        game.status() == Status::Won || game.legal_moves().any(|mv| can_win(&after(mv)))
    }
    let (seeds, mut verdicts) = (Seeds::Range { first: 0, step: 1 }, [0; DEALS]);
    let out = Verdicts { verdicts: &mut verdicts, nodes: &mut [0; DEALS] };
    survey(Ladder, seeds, Budget::UNLIMITED, out, 2, &|_| false).unwrap();
    let winnable = Vec::from_iter((0..DEALS as u64).map(|seed| can_win(&deal(Ladder, seed))));
    let expected =
        winnable.iter().map(|&can| if can { Verdict::Winnable } else { Verdict::Unwinnable } as u8);
    assert!(expected.eq(verdicts));
    for (seed, &can) in (0..).zip(&winnable) {
        let solution = solve(&deal(Ladder, seed), Budget::UNLIMITED, NEVER).unwrap();
        assert_eq!(replayed(Ladder, seed, &solution.moves).status() == Status::Won, can);
    }

    let [random, fair] = [Player::Random, Player::Fair(1.0)].map(|player| {
        let mut won = [false; DEALS];
        let out = Outcomes { won: &mut won, score: &mut [0; DEALS], moves: &mut [0; DEALS] };
        Origin::deals(Ladder).simulate(seeds, player, out, 2, &|_| false).unwrap();
        won.into_iter().filter(|&won| won).count()
    });
    let solver = winnable.into_iter().filter(|&can| can).count();
    assert!(2 * random < fair && fair < solver && solver < DEALS, "{random} {fair} {solver}");

    for budget in
        [Budget { max_nodes: 3, ..Budget::UNLIMITED }, Budget { max_memory: 200, ..Budget::UNLIMITED }]
    {
        assert_eq!(solve(&deal(Ladder, 0), budget, NEVER).unwrap().verdict, Verdict::Unknown);
    }
}

#[test]
fn a_game_with_only_its_rules_gets_short_wins_chances_and_reviews() {
    fn fewest_moves(game: &Game<Ladder>) -> Option<usize> {
        let after = |mv| {
            let mut game = game.clone();
            game.play(mv).ok().and_then(|()| fewest_moves(&game)).map(|moves| moves + 1)
        };
        (game.status() == Status::Won).then_some(0).or_else(|| game.legal_moves().filter_map(after).min())
    }
    for seed in 0..30 {
        let game = deal(Ladder, seed);
        let short = solve_and_shorten(&game, Budget::UNLIMITED, NEVER).unwrap();
        assert_eq!(short.moves.len(), fewest_moves(&game).unwrap_or(0));
        let rated = advise(&game, Question { effort: 0.1, only_best: false, ..Question::HINT }, NEVER)
            .unwrap()
            .choices;
        assert_eq!(rated.len(), game.legal_moves().len());
        assert!(rated.is_sorted_by(|one, next| one.chance >= next.chance));
        let steps = review(&replayed(Ladder, seed, &short.moves), 0.1, false, &|_| false).unwrap();
        assert!(steps.last().is_none_or(|last| (last.chance - last.cost + last.luck - 1.0).abs() < 1e-9));
    }
}

#[test]
fn the_rolls_of_the_random_player_are_the_legal_moves() {
    fn check<R: Strategy>(rules: R) {
        for game in games(rules, 10) {
            let legal = game.legal_moves();
            let rolled = |number| {
                rules.random_move(game.position(), |count| {
                    assert_eq!(usize::from(count), legal.len());
                    number
                })
            };
            let rolled: HashSet<_> = (0..legal.len().max(1) as u8).filter_map(rolled).collect();
            assert_eq!(rolled, legal.collect());
        }
    }
    for_all_rules!(check);
}

#[test]
fn random_games_on_every_vector_path_are_those_played_one_by_one() {
    fn check_from<R: Strategy>(rules: R, from: Option<&Game<R>>, count: u64) {
        let seeds: Vec<u64> = (0..count).chain([u64::MAX]).collect();
        let origin = from.map_or(Origin::deals(rules), Origin::at);
        let plain = seeds.iter().map(|&seed| {
            let moves = origin.moves(Seed::Integer(seed), Player::Random, NEVER).unwrap();
            let mut game = from.map_or(deal(rules, seed), |game| game.resample(seed));
            moves.iter().for_each(|&mv| game.play(mv).unwrap());
            assert!(game.legal_moves().is_empty());
            Outcome { score: game.score(), moves: moves.len() as u32 }
        });
        let plain: Vec<_> = plain.collect();
        for path in VectorPath::available() {
            let mut outcomes = vec![Outcome::default(); seeds.len()];
            rules.random_games(origin.from.as_ref(), &seeds, &mut outcomes, path);
            assert_eq!(outcomes, plain, "{rules:?} on {}", path.name());
        }
    }
    fn check<R: Strategy>(rules: R) {
        check_from(rules, None, 333);
        let positions = games(rules, 4).enumerate();
        for (_, game) in positions.filter(|(at, game)| at % 11 == 0 || game.legal_moves().is_empty()) {
            check_from(rules, Some(&game), 70);
        }
    }
    for_all_rules!(check);
}

#[test]
fn any_choice_of_forward_moves_ends_the_game() {
    fn check<R: Strategy>(rules: R) {
        for (mut game, rule) in games(rules, 2).step_by(5).zip([0, 1, 2].into_iter().cycle()) {
            let mut seen = HashSet::new();
            while !game.legal_moves().is_empty() {
                let forward: Vec<_> = rules.forward_moves(game.position()).collect();
                let cards_last = forward.iter().rposition(|&mv| Some(mv) != R::SHUFFLING_MOVE).unwrap_or(0);
                game.play(forward[[0, cards_last, seen.len() % forward.len()][rule]]).unwrap();
                assert!(seen.insert(game.key()), "{rules:?} came back to\n{}", game.text());
            }
        }
    }
    for_all_rules!(check);
}

#[test]
fn deals_solved_together_on_every_vector_path_are_as_solved_alone() {
    for rules in roman_rules() {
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
    for rules in roman_rules() {
        let mut verdicts = [0, 0];
        // Games under `when_stuck` get further, which makes for more positions that can be won.
        for game in games(Roman { draw: Timing::WhenStuck, ..rules }, 1200)
            .filter(|game| rules.draw == Timing::WhenStuck || game.position().stock_size() < 14)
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
        let (mut envs, mut rng) = (
            VectorEnv::new(
                ActionFilter { rules, forward_only: false },
                &mut (0..COUNT).map(|seed| (seed as u64, Start::Fresh)),
                150,
            )
            .unwrap(),
            SplitMix64::new(1),
        );
        let mut plain: Vec<_> = (0..COUNT as u64).map(|seed| deal(rules, seed)).collect();
        let mut ended = [false; COUNT];
        for _ in 0..400 {
            let choose = |game: &Game<R>| {
                game.legal_moves()
                    .nth(rng.below(game.legal_moves().len() + 1))
                    .unwrap_or(Move(9 % R::MOVE_COUNT as u8))
            };
            let actions: Vec<i64> = plain.iter().map(choose).map(|mv| mv.0.into()).collect();
            let (
                Observations { observations, masks },
                scores,
                Feedback { rewards, terminated, truncated, illegal },
            ) = envs.step(&actions, true).unwrap();
            for (at, game) in plain.iter_mut().enumerate() {
                let episode = envs.episode(at).unwrap();
                if ended[at] {
                    *game = Game::deal(rules, episode.seed()).unwrap();
                }
                let score_before = f32::from(game.score());
                assert_eq!(illegal[at], !ended[at] && game.play(Move(actions[at] as u8)).is_err());
                assert_eq!(
                    (rewards[at], terminated[at]),
                    (f32::from(game.score()) - score_before, game.legal_moves().is_empty())
                );
                assert_eq!(
                    (scores.score[at], scores.won[at]),
                    (game.score().into(), game.status() == Status::Won)
                );
                assert!(game.history().eq(episode.history()));
                let mask = (0..R::MOVE_COUNT as u8).map(|id| i8::from(game.legal_moves().allows(Move(id))));
                assert!(mask.eq(masks[at * R::MOVE_COUNT..][..R::MOVE_COUNT].iter().copied()));
                assert_eq!(
                    observations[at * R::OBSERVATION_SIZE..][..R::OBSERVATION_SIZE],
                    observation(game)
                );
                ended[at] = terminated[at] | truncated[at];
            }
        }
    }
    for_all_rules!(check);
}

#[test]
fn a_description_fits_the_deal() {
    fn check<R: Describe>(rules: R) {
        let (description, game) = (rules.description(), deal(rules, 1));
        let (rows, text) = (game.rows(), game.text());
        assert_eq!(description.widths, rows.iter().map(Vec::len).collect::<Vec<_>>());
        assert_eq!(description.gaps, rows.concat().iter().filter(|cell| cell.is_none()).count());
        assert_eq!(description.deck.len(), rows.concat().len() + description.stock_size);
        assert!(description.deck.is_sorted_by_key(|card| card.tarock_number()));
        assert!(text.split_whitespace().filter_map(Card::parse).all(|card| description.deck.contains(&card)));
        let labels: Vec<_> = text.lines().filter_map(|line| Some(line.split_once(':')?.0)).collect();
        assert!(description.labels.iter().filter(|&&label| label != "removed").eq(&labels));
    }
    roman_rules().for_each(check);
    gaps_options(3).map(TrumpsRow::new).for_each(check);
    gaps_options(2).map(Montana::new).for_each(check);
    addiction_rules().for_each(check);
    check(Pyramid::<false> { redeals: 2 });
}

#[test]
fn a_policys_game_that_ends_at_the_limit_is_over() {
    /// Plays the lowest id, and notes the game's length and whether it was over.
    struct Lowest(usize, bool);

    impl Policy for Lowest {
        type Error = ();

        fn choose(&mut self, shown: Observations, _: usize, _: usize) -> Result<Vec<i64>, ()> {
            Ok(vec![shown.masks.iter().position(|&legal| legal == 1).unwrap() as i64])
        }

        fn finish(&mut self, _: usize, move_ids: &[u8], is_over: bool) -> Result<(), ()> {
            *self = Self(move_ids.len(), is_over);
            Ok(())
        }
    }

    let ending = |max_moves| {
        let (mut policy, seeds) = (Lowest(0, false), Seeds::Integers(&[1]));
        let out = Outcomes { won: &mut [false], score: &mut [0], moves: &mut [0] };
        Origin::deals(Roman::default()).follow(seeds, &mut policy, max_moves, out).unwrap();
        (policy.0, policy.1)
    };
    let (length, _) = ending(usize::MAX);
    assert_eq!([ending(length), ending(length - 1)], [(length, true), (length - 1, false)]);
}
