//! Advice: one judgement of a position, which builds on the lines that the game was given before.

use std::sync::Arc;

use super::lost_games::ForScore;
use super::players::{canonical_determinization, play_out};
use super::recall::{Recalled, backed_up, recall};
use crate::{
    Advice, Budget, Choice, Failure, Game, Halt, Line, Maximise, Meter, Player, PlayerRng, Seed, Solve, Stop,
    Strategy,
};

/// How far a search for a line goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd)]
pub enum SearchLevel {
    /// Enough for a first idea of each move.
    Shallow,
    /// Enough for a fair line, and quick enough for each position of a game.
    Usual,
    /// Until a win is found, or a person would not wait any longer.
    Full,
}

/// What [`advise`] is asked.
#[derive(Clone, Copy, Debug)]
pub struct Question {
    /// Scales the work of the searches.
    pub effort: f64,
    /// How many threads may share it.
    pub threads: usize,
    /// Whether the player knows the order of the stock.
    pub known_stock: bool,
    /// Whether the other moves may stay unrated once one is certain to win.
    pub only_best: bool,
}

impl Question {
    /// The best move at an effort of 1, from what is on the table.
    pub const HINT: Self = Self { effort: 1.0, threads: 1, known_stock: false, only_best: true };
}

/// What [`advise`] found.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    /// The legal moves, best first. A finished game has none.
    pub choices: Vec<Choice>,
    /// Hand this to [`Game::remember`], so that later advice keeps its lines.
    pub to_remember: Vec<Arc<Advice>>,
}

/// Rates each legal move from what a player knows.
pub fn advise<R: Strategy + Maximise>(
    game: &Game<R>,
    question: Question,
    stop: Stop,
) -> Result<Answer, Failure> {
    let Question { effort, threads, known_stock, only_best } = question;
    let (rules, mut meter) = (game.rules(), Meter::new(Budget { threads, ..Budget::UNLIMITED }, stop));
    if game.legal_moves().is_empty() {
        return Ok(Answer::default());
    }
    let for_score = ForScore { rules, effort, stop };
    if known_stock && !game.unseen().is_empty() {
        let lines = solved_lines(&rules, game.position(), &mut meter)?;
        let mut choices = lines.into_iter().map(Choice::from).collect();
        for_score.reorder(&mut choices, game.position(), None, known_stock)?;
        // These lines name hidden cards, so the game must not remember them.
        return Ok(Answer { choices, to_remember: Vec::new() });
    }
    let (known, known_wins) = match recall(game) {
        Recalled::Here(advice) if advice.effort >= effort => {
            return Ok(Answer { choices: advice.choices.clone(), to_remember: Vec::new() });
        }
        Recalled::Here(advice) => (advice.best_line().cloned(), advice.wins().cloned().collect()),
        Recalled::Carried(line) => (line, Vec::new()),
    };
    let was_searched = known.as_ref().is_some_and(|line| line.effort >= effort);
    let level = if was_searched { SearchLevel::Usual } else { SearchLevel::Full };
    let (position, mut scratch) = (canonical_determinization::<R>(game.position()), R::Scratch::default());
    let lines = rules.best_lines(&position, known.clone(), level, effort, &mut scratch, &mut meter)?;

    let key = R::key(&position);
    let mut advice = if only_best && lines[0].is_sure() && lines.len() < game.legal_moves().len() {
        Advice::of_line(key, lines[0].clone())
    } else {
        Advice { choices: rules.rate_moves(&position, lines, effort, &mut scratch, &mut meter)?, key, effort }
    };
    known_wins.into_iter().for_each(|win| advice.add_win(win));
    for_score.reorder(&mut advice.choices, &position, known, false)?;
    Ok(Answer { choices: advice.choices.clone(), to_remember: backed_up(game, advice) })
}

/// A whole line for each legal move, best first, for a player who knows every card that will come.
pub(super) fn solved_lines<R: Strategy + Solve>(
    rules: &R,
    position: &R::Position,
    meter: &mut Meter,
) -> Result<Vec<Line>, Failure> {
    let (mut lines, mut workspace) = (Vec::new(), R::Workspace::default());
    let mut moves: Vec<_> = rules.legal_moves(position).collect();
    moves.sort_by_key(|&mv| std::cmp::Reverse(rules.greedy_value(position, mv)));
    for mv in moves {
        let (mut after, mut generator) = (*position, Seed::Integer(0).generator());
        R::apply(&mut after, mv, &mut generator);
        let win =
            rules.winning_line(&after, &generator, &mut workspace, meter).map_err(Halt::into_failure)?;
        let (chance, mut rest) = (win.is_some().into(), win.clone().unwrap_or_default());
        if win.is_none() {
            let (start, scratch) = ((after, generator), &mut R::Scratch::default());
            play_out(
                rules,
                start,
                PlayerRng::default(),
                Player::Greedy,
                scratch,
                meter.stop,
                Some(&mut rest),
            )?;
        }
        lines.push(Line { moves: rest, chance, effort: Line::EXACT }.after(mv));
    }
    lines.sort_by_key(|line| if line.is_sure() { line.moves.len() } else { usize::MAX });
    Ok(lines)
}
