//! How advice outlasts the position that it was given for.
//!
//! A line is carried forward along the moves that keep it. A certain win is also backed up to the positions that
//! led to it, so that an undo cannot lose it, and can be taken out to be stored with the game.

use std::collections::HashMap;
use std::sync::Arc;

use super::lost_games::merit;
use super::players::canonical_determinization;
use crate::{Advice, Game, Line, Move, Rules, Strategy};

/// The best that a game knows of its position.
pub(super) enum Recalled {
    /// The position was judged, and nothing better has come up since.
    Here(Arc<Advice>),
    /// What the moves since have left of the lines of an earlier position.
    Carried(Option<Line>),
}

pub(super) fn recall<R: Strategy>(game: &Game<R>) -> Recalled {
    if game.advice_cache.is_empty() {
        return Recalled::Carried(None);
    }
    let carried = carry_last_advice(game);
    let position = canonical_determinization::<R>(game.position());
    let beats = |line: &Line, other: &Line| {
        if line.is_lost() && other.is_lost() {
            merit::<R>(&position, &line.moves) > merit::<R>(&position, &other.moves)
        } else {
            line.beats(other)
        }
    };
    match game.advice_cache.get(&R::key(&position)) {
        Some(advice) if !carried.as_ref().is_some_and(|line| beats(line, &advice.choices[0].line)) => {
            Recalled::Here(advice.clone())
        }
        _ => Recalled::Carried(carried),
    }
}

/// [`Game::resample`], with the advice that holds in the game's position.
pub fn resample_with_advice<R: Strategy>(game: &Game<R>, seed: u64) -> Game<R> {
    let advice = match recall(game) {
        Recalled::Here(advice) => Some(advice),
        Recalled::Carried(line) => line.map(|line| Arc::new(Advice::of_line(canonical_key(game), line))),
    };
    let mut resampled = game.resample(seed);
    resampled.remember(Vec::from_iter(advice));
    resampled
}

/// The moves of a win that the advice has found from here and that turns up no card; or else none.
pub fn found_win<R: Strategy>(game: &Game<R>) -> Vec<Move> {
    let line = match recall(game) {
        Recalled::Here(advice) => advice.wins().next().cloned(),
        Recalled::Carried(line) => line.filter(Line::is_sure),
    };
    line.map(|line| line.moves).filter(|moves| wins_openly(game, moves)).unwrap_or_default()
}

/// Gives a game back its [`found_win`]. Moves that are no such win are ignored.
pub fn restore_win<R: Strategy>(game: &mut Game<R>, moves: Vec<Move>) {
    if !moves.is_empty() && wins_openly(game, &moves) {
        let line = Line { moves, chance: 1.0, effort: Line::EXACT };
        game.remember(backed_up(game, Advice::of_line(canonical_key(game), line)));
    }
}

/// Whether `moves` are legal and win, and none of them turns up a card or shuffles.
fn wins_openly<R: Rules>(game: &Game<R>, moves: &[Move]) -> bool {
    let mut game = game.resample(0);
    moves.iter().all(|&mv| !game.reveals(mv) && game.play(mv).is_ok()) && R::is_won(game.position())
}

/// `advice` for the game's position. If it has a certain win, also the advice with that win for each earlier
/// position, as far back as the last new cards.
pub(super) fn backed_up<R: Strategy>(game: &Game<R>, advice: Advice) -> Vec<Arc<Advice>> {
    let Some(mut win) = advice.wins().next().cloned() else { return vec![Arc::new(advice)] };
    let mut changed = HashMap::from([(advice.key.clone(), Arc::new(advice))]);
    let mut earlier = game.clone();
    while let Some(played) = earlier.undo().filter(|&mv| !earlier.reveals(mv)) {
        let key = canonical_key(&earlier);
        // Advice without a win is dropped: it rated the moves against a line that is no longer the best.
        let known =
            changed.get(&key).or(game.advice_cache.get(&key)).filter(|advice| advice.wins().next().is_some());
        let mut advice = known.cloned().unwrap_or_else(|| Arc::new(Advice::empty(key.clone())));
        if !advice.wins_with(played) {
            Arc::make_mut(&mut advice).add_win(win.after(played));
            changed.insert(key, advice.clone());
        }
        // Going on with the position's own best win leaves out any circle that the player made.
        win = advice.choices[0].line.clone();
    }
    changed.into_values().collect()
}

fn canonical_key<R: Rules>(game: &Game<R>) -> Vec<u8> {
    R::key(&canonical_determinization::<R>(game.position()))
}

/// Goes back to the last judged position since the cards were shuffled, and brings its lines along from there.
fn carry_last_advice<R: Strategy>(game: &Game<R>) -> Option<Line> {
    let (mut earlier, mut since) = (game.clone(), Vec::new());
    let advice = loop {
        let played = earlier.undo().filter(|&mv| Some(mv) != R::SHUFFLING_MOVE)?;
        let position = canonical_determinization::<R>(earlier.position());
        since.push((position, played));
        if let Some(advice) = game.advice_cache.get(&R::key(&position)) {
            break advice;
        }
    };
    let mut lines: Vec<_> = advice.choices.iter().map(|choice| choice.line.clone()).collect();
    for (position, played) in since.iter().rev() {
        lines = vec![carry(&game.rules(), position, &lines, *played)?];
    }
    lines.pop()
}

/// What is left after `played` of the line that starts with it, or else of the best.
pub(super) fn carry<R: Strategy>(
    rules: &R,
    before: &R::Position,
    lines: &[Line],
    played: Move,
) -> Option<Line> {
    match lines.iter().find(|line| line.moves.first() == Some(&played)) {
        Some(line) => Some(Line { moves: line.moves[1..].to_vec(), ..*line }),
        None => rules.reorder(before, lines.first()?, played),
    }
}
