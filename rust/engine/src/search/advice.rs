//! Advice: one judgement of a position, which builds on the lines that the game was given before.

use std::sync::Arc;

use super::players::visible;
use crate::{Advice, Budget, Failure, Game, Line, Meter, Move, Stop, Strategy};

/// How far a search for a line goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum Reach {
    /// Enough for a first idea of each move.
    Glance,
    /// Enough for a fair line, and quick enough for each position of a game.
    Usual,
    /// Until a win is found, or a person would not wait any longer.
    Full,
}

/// Rates each legal move from what a player can see; `None` in a finished game. Hand the result to
/// [`Game::remember`], so that later advice keeps its lines.
pub fn advise<R: Strategy>(
    game: &Game<R>,
    effort: f64,
    threads: usize,
    stop: Stop,
) -> Result<Option<Arc<Advice>>, Failure> {
    if game.legal_moves().is_empty() {
        return Ok(None);
    }
    let (rules, position) = (game.rules(), visible::<R>(game.position()));
    let known = match recall(game) {
        Recalled::Here(advice) if advice.effort >= effort => return Ok(Some(advice)),
        Recalled::Here(advice) => Some(advice.choices[0].line.clone()),
        Recalled::Carried(line) => line,
    };
    let reach =
        if known.as_ref().is_some_and(|line| line.effort >= effort) { Reach::Usual } else { Reach::Full };
    let (mut scratch, mut meter) =
        (R::Scratch::default(), Meter::new(Budget { threads, ..Budget::UNLIMITED }, stop));
    let lines = rules.best_lines(&position, known, reach, effort, &mut scratch, &mut meter)?;
    let choices = rules.rate_moves(&position, lines, effort, &mut scratch, &mut meter)?;
    Ok(Some(Arc::new(Advice { choices, key: R::key(&position), effort })))
}

/// [`Game::resample`], with the advice that holds in the game's position.
pub fn resample_with_advice<R: Strategy>(game: &Game<R>, seed: u64) -> Game<R> {
    let mut resampled = game.resample(seed);
    match recall(game) {
        Recalled::Here(advice) => resampled.remember(advice),
        Recalled::Carried(Some(line)) => {
            let key = R::key(&visible::<R>(game.position()));
            resampled.remember(Arc::new(Advice { choices: vec![line.into()], key, effort: 0.0 }));
        }
        Recalled::Carried(None) => {}
    }
    resampled
}

/// The best that a game knows of its position.
enum Recalled {
    /// The position was judged, and nothing better has come up since.
    Here(Arc<Advice>),
    /// What the moves since have left of the lines of an earlier position.
    Carried(Option<Line>),
}

fn recall<R: Strategy>(game: &Game<R>) -> Recalled {
    if game.notebook.is_empty() {
        return Recalled::Carried(None);
    }
    let carried = carry_last_advice(game);
    match game.notebook.get(&R::key(&visible::<R>(game.position()))) {
        Some(advice) if !carried.as_ref().is_some_and(|line| line.beats(&advice.choices[0].line)) => {
            Recalled::Here(advice.clone())
        }
        _ => Recalled::Carried(carried),
    }
}

/// Goes back to the last judged position since the cards were shuffled, and brings its lines along from there.
fn carry_last_advice<R: Strategy>(game: &Game<R>) -> Option<Line> {
    let (mut earlier, mut since) = (game.clone(), Vec::new());
    let advice = loop {
        let played = earlier.undo().filter(|&mv| Some(mv) != R::SHUFFLING_MOVE)?;
        let position = visible::<R>(earlier.position());
        since.push((position, played));
        if let Some(advice) = game.notebook.get(&R::key(&position)) {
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
