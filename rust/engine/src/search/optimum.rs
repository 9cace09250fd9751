//! The best that a game allows: what can be asked, and what a game provides to answer it.

use std::fmt;

use super::budget::within_budget;
use super::depth_first::{self, Aim};
use crate::{AnyGenerator, Budget, Card, Describe, Failure, Game, Halt, Meter, Move, Solve, Stop};

/// What is to be made as high as possible.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    /// The game's [score](crate::Rules::score).
    Score,
    /// The points that Microsoft's Pyramid gives.
    Points,
    /// How many cards of a rank are gone, from 1 for the Aces to 13 for the Kings.
    Rank(u8),
}

impl fmt::Display for Goal {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Score => out.write_str("score"),
            Self::Points => out.write_str("points"),
            Self::Rank(rank) => out.write_str(Card::from_french_number(rank - 1).spelling()[0]),
        }
    }
}

/// What [`maximise`] is asked.
#[derive(Clone, Copy, Debug)]
pub struct Wish {
    /// One of the game's [goals](Maximise::goals).
    pub goal: Goal,
    /// The search stops at this value.
    pub target: u16,
    /// Whether it looks for the fewest moves.
    pub shorten: bool,
}

impl Wish {
    /// The highest score, by any line.
    pub const BEST_SCORE: Self = Self { goal: Goal::Score, target: u16::MAX, shorten: false };

    /// Whether it takes no search to see that `moves`, which reach `value`, are what was wished.
    fn is_evidently_met<R: Maximise>(self, value: u16, moves: &[Move]) -> bool {
        let is_win = self.goal == Goal::Score && value == R::FULL_SCORE.into();
        (is_win || value >= self.target) && (!self.shorten || moves.is_empty())
    }
}

/// The result of [`maximise`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Optimum {
    /// The goal's value after the moves.
    pub value: u16,
    /// The line, cut where it first has that value.
    pub moves: Vec<Move>,
    /// No line does better, or the target is met; and with [`Wish::shorten`], no shorter line does as well.
    pub is_proved: bool,
    /// How many positions the search looked at.
    pub nodes: u64,
}

/// A game whose best line can be searched for. The defaults serve any game, for its score.
pub trait Maximise: Solve {
    /// The goals that the game has.
    fn goals() -> Vec<Goal> {
        vec![Goal::Score]
    }

    /// The value of one of them.
    fn goal_value(position: &Self::Position, _: Goal) -> u16 {
        Self::score(position).into()
    }

    /// Keeps the best line so far in `line`, which starts empty. It returns `Ok` only once that is proved to be
    /// what was wished. The game is not over, and the target is not yet met.
    ///
    /// By default, a depth-first search for each higher score, and then for each shorter line.
    fn search_best(
        &self,
        position: &Self::Position,
        generator: &AnyGenerator,
        wish: Wish,
        line: &mut Vec<Move>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        search_best_score(self, position, generator, wish, line, meter)
    }
}

/// The default of [`Maximise::search_best`], for the score alone. It may also be given a `line` to improve on.
pub(crate) fn search_best_score<R: Maximise>(
    rules: &R,
    position: &R::Position,
    generator: &AnyGenerator,
    wish: Wish,
    line: &mut Vec<Move>,
    meter: &mut Meter,
) -> Result<(), Halt> {
    debug_assert_eq!(wish.goal, Goal::Score);
    let enough = wish.target.min(R::FULL_SCORE.into()) as u8;
    let mut best = cut_at_best::<R>(position, generator, wish, line) as u8;
    while best < enough
        && let Some(better) = depth_first::search(rules, position, generator, Aim::score(best + 1), meter)?
    {
        *line = better;
        best = cut_at_best::<R>(position, generator, wish, line) as u8;
    }
    while wish.shorten
        && !line.is_empty()
        && let aim = (Aim { score: best.min(enough), fewer_moves_than: Some(line.len()) })
        && let Some(shorter) = depth_first::search(rules, position, generator, aim, meter)?
    {
        *line = shorter;
    }
    Ok(())
}

/// Ends `line` where it first has its highest value, or meets the target. Returns the value there.
pub(crate) fn cut_at_best<R: Maximise>(
    position: &R::Position,
    generator: &AnyGenerator,
    wish: Wish,
    line: &mut Vec<Move>,
) -> u16 {
    let (mut position, mut generator) = (*position, generator.clone());
    let (mut best, mut length) = (R::goal_value(&position, wish.goal), 0);
    for (played, &mv) in (1..).zip(line.iter()) {
        R::apply(&mut position, mv, &mut generator);
        let value = R::goal_value(&position, wish.goal);
        if best < wish.target && value > best {
            (best, length) = (value, played);
        }
    }
    line.truncate(length);
    best
}

/// The best line from here, with the stock and the shuffles that the game's seed gives.
pub fn maximise<R: Maximise>(
    game: &Game<R>,
    wish: Wish,
    budget: Budget,
    stop: Stop,
) -> Result<Optimum, Failure> {
    best_line(&game.rules(), game.position(), game.generator(), wish, &mut Meter::new(budget, stop))
}

/// As [`maximise`], for a player at a real table. If some cards are unknown, the line depends neither on them nor on
/// a shuffle. They might allow a better one, so it is then proved only if it wins or meets the target.
pub fn maximise_as_known<R: Maximise + Describe>(
    game: &Game<R>,
    wish: Wish,
    budget: Budget,
    stop: Stop,
) -> Result<Optimum, Failure> {
    if game.unknown().is_none() {
        return maximise(game, wish, budget, stop);
    }
    // Taking the unknown cards out of the game raises the goal's value, so the target is raised as much.
    let seen = game.without_hidden_cards();
    let head_start = R::goal_value(seen.position(), wish.goal) - R::goal_value(game.position(), wish.goal);
    let raised = Wish { target: wish.target.saturating_add(head_start), ..wish };
    let Optimum { mut moves, nodes, .. } = maximise(&seen, raised, budget, stop)?;
    let value = cut_at_best::<R>(game.position(), game.generator(), wish, &mut moves);
    Ok(Optimum { is_proved: wish.is_evidently_met::<R>(value, &moves), value, moves, nodes })
}

/// [`maximise`] for a position.
pub(super) fn best_line<R: Maximise>(
    rules: &R,
    position: &R::Position,
    generator: &AnyGenerator,
    wish: Wish,
    meter: &mut Meter,
) -> Result<Optimum, Failure> {
    let mut moves = Vec::new();
    let is_settled =
        R::goal_value(position, wish.goal) >= wish.target || rules.legal_moves(position).is_empty();
    let has_finished = is_settled
        || within_budget(rules.search_best(position, generator, wish, &mut moves, meter))?.is_some();
    let value = cut_at_best::<R>(position, generator, wish, &mut moves);
    let is_proved = has_finished || wish.is_evidently_met::<R>(value, &moves);
    Ok(Optimum { value, moves, is_proved, nodes: meter.nodes() })
}
