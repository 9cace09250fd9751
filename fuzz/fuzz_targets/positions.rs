//! Reads a position, plays on from it and takes the moves back. Each position met must read back as itself.

#![no_main]

use libfuzzer_sys::fuzz_target;
use pazienza_engine::games::gaps::{Addiction, Montana, Options, TrumpsRow, TwoRule};
use pazienza_engine::games::pyramid::Pyramid;
use pazienza_engine::games::roman::{Deck, Roman};
use pazienza_engine::{Game, Move, Rules, Seed, Timing};

const MOST_MOVES: usize = 24;

/// The options, the seed, edits to a real position, moves, and text for the edits to put in.
type Input<'a> = (u8, u8, Vec<(u8, u8, u8)>, Vec<u8>, &'a str);

fuzz_target!(|input: Input| {
    let option = |bit: u8| input.0 >> bit & 1 == 1;
    let timing = |bit| if option(bit) { Timing::AnyTime } else { Timing::WhenStuck };
    let two_rule = if option(3) { TwoRule::FixedSuits } else { TwoRule::Free };
    let options = Options { redeals: input.1 % 100, redeal: timing(2), two_rule };
    let deck = if option(2) { Deck::Italian } else { Deck::French };
    match input.0 % 4 {
        0 => check(Montana::new(options), &input),
        1 => check(TrumpsRow::new(options), &input),
        2 => check(Roman { deck, draw: timing(3) }, &input),
        _ if option(4) => {
            let two_rule = if option(3) { TwoRule::Locked } else { TwoRule::Free };
            check(Addiction::new(Options { two_rule, ..options }), &input)
        }
        _ if option(3) => check(Pyramid::<true> { redeals: options.redeals }, &input),
        _ => check(Pyramid::<false> { redeals: options.redeals }, &input),
    }
});

fn check<R: Rules>(rules: R, (options, seed, edits, moves, text): &Input) {
    let seed = u64::from(*seed);
    // Random bytes are almost never a whole deck, so most texts are a real position with a few edits.
    let mut dealt = Game::deal(rules, Seed::Integer(seed)).unwrap();
    for _ in 0..(options >> 4) * 4 {
        let Some(first) = dealt.legal_moves().next() else { break };
        dealt.play(first).unwrap();
    }
    for text in [text, edited(&dealt.text(), edits, text).as_str()] {
        match Game::setup(rules, text, seed) {
            Ok(game) => play_and_undo(game, moves),
            Err(error) => assert!(error.to_string().len() < 500, "{error}"),
        }
    }
}

fn edited(position: &str, edits: &[(u8, u8, u8)], text: &str) -> String {
    let spaced = position.replace('\n', " \n ");
    let mut words: Vec<&str> = spaced.split(' ').collect();
    for &(kind, first, second) in edits.iter().take(40) {
        let (first, second) = (usize::from(first) % words.len(), usize::from(second) % words.len());
        match kind % 6 {
            0 => words.swap(first, second),
            1 => words[first] = "--",
            2 => words[first] = text,
            3 => words.insert(first + 1, text),
            4 => drop(words.drain(first + 1..second.max(first) + 1)),
            _ => words[first] = words[second],
        }
    }
    words.join(" ").replace(" \n ", "\n")
}

fn play_and_undo<R: Rules>(mut game: Game<R>, moves: &[u8]) {
    let mut texts = vec![read_back(&game)];
    for &choice in moves.iter().take(MOST_MOVES) {
        // The low half of the bytes are ids, most of them illegal. The high half choose a legal move.
        let legal: Vec<Move> = game.legal_moves().collect();
        let chosen = choice.checked_sub(128).and_then(|nth| legal.get(usize::from(nth) % legal.len().max(1)));
        let mv = chosen.copied().unwrap_or(Move(choice));
        assert_eq!(game.play(mv).is_ok(), legal.contains(&mv));
        if legal.contains(&mv) {
            texts.push(read_back(&game));
        }
    }
    while let Some(text) = texts.pop() {
        assert_eq!(game.text(), text);
        assert_eq!(game.undo().is_some(), !texts.is_empty());
    }
}

fn read_back<R: Rules>(game: &Game<R>) -> String {
    let view =
        |game: &Game<R>| (game.text(), game.key(), game.score(), game.legal_moves().collect::<Vec<_>>());
    let seen = view(game);
    assert_eq!(view(&Game::setup(game.rules(), &seen.0, 0).unwrap()), seen);
    seen.0
}
