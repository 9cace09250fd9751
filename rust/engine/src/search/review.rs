//! Reviews: what each move of a game did to the chance of a win.

use std::cell::Cell;
use std::collections::HashMap;

use super::advice::solved_lines;
use super::players::canonical_determinization;
use super::recall::carry;
use crate::{Budget, Failure, Game, Line, Meter, Move, SearchLevel, Solve, Strategy};

/// A fall of the chance by less is not worth a full search.
const SMALLEST_COST: f64 = 0.01;

/// One move of a [`review`]. `chance - cost + luck` is the chance after it.
#[derive(Clone, Debug)]
pub struct Reviewed {
    /// The better line, if the move has a cost.
    pub line: Vec<Move>,
    /// The chance before the move.
    pub chance: f64,
    /// What the move gave away.
    pub cost: f64,
    /// What the cards that it showed brought.
    pub luck: f64,
    /// Whether it is proved that the move left no win, whatever cards it might have shown.
    pub leaves_no_win: bool,
}

/// Judges each move of `game` by what could be seen at the table, and with `known_stock` by the order of the stock
/// too. `poll` gets the number judged so far.
///
/// A full search of every position would take minutes. So each gets a usual one, and a full one goes to the start
/// of each round, as the advice's does. What is left goes to the positions after the worst moves, in case they
/// only seem bad.
pub fn review<R: Strategy + Solve>(
    game: &Game<R>,
    effort: f64,
    known_stock: bool,
    poll: &dyn Fn(usize) -> bool,
) -> Result<Vec<Reviewed>, Failure> {
    let done = Cell::new(0);
    let stop = || poll(done.get());
    let mut review = Review::new(game, effort, known_stock, Meter::new(Budget::UNLIMITED, &stop));
    let (last, mut leads_to_a_win) = (review.moves.len(), false);
    for at in (0..=last).rev() {
        leads_to_a_win &= at < last && !review.reveals(at);
        if !leads_to_a_win {
            let starts_a_round = at == 0 || Some(review.moves[at - 1]) == R::SHUFFLING_MOVE;
            review.search(at, if starts_a_round { SearchLevel::Full } else { SearchLevel::Usual })?;
            leads_to_a_win = review.best(at).is_some_and(Line::is_sure);
        }
        done.set(last - at);
        if stop() {
            return Err(Failure::Interrupted);
        }
    }
    (0..last).for_each(|at| _ = review.carry_on(at));

    // However long the game, its worst move gets a second look.
    let limit = (R::REVIEW_NODES * effort).max(review.meter.nodes() as f64 + 1.0);
    loop {
        let steps = review.balance();
        let may_be_unjust =
            |&at: &usize| steps[at].cost >= SMALLEST_COST && review.can_search_further(at + 1);
        let worst = (0..last)
            .filter(may_be_unjust)
            .max_by(|&one, &other| steps[one].cost.total_cmp(&steps[other].cost));
        let Some(worst) = worst.filter(|_| (review.meter.nodes() as f64) < limit) else { return Ok(steps) };
        review.search(worst + 1, SearchLevel::Full)?;
        (worst + 1..last).find(|&at| !review.carry_on(at));
    }
}

struct Review<'a, R: Strategy> {
    rules: R,
    effort: f64,
    scratch: R::Scratch,
    meter: Meter<'a>,
    moves: Vec<Move>,
    /// Before each move and after the last, the number of the position. One that comes again is judged once.
    path: Vec<usize>,
    positions: Vec<Judged<R>>,
}

struct Judged<R: Strategy> {
    position: R::Position,
    /// Whether the position has unseen cards, in an order that the player knew.
    has_known_stock: bool,
    /// Best first. There is none before a search, and one without moves in a finished game.
    lines: Vec<Line>,
}

impl<'a, R: Strategy + Solve> Review<'a, R> {
    fn new(game: &Game<R>, effort: f64, known_stock: bool, meter: Meter<'a>) -> Self {
        let (rules, moves, mut game) = (game.rules(), game.history().collect(), game.clone());
        let (mut numbers, mut path, mut positions) = (HashMap::new(), Vec::new(), Vec::new());
        loop {
            let has_known_stock = known_stock && !game.unseen().is_empty();
            let position = if has_known_stock {
                *game.position()
            } else {
                canonical_determinization::<R>(game.position())
            };
            path.push(*numbers.entry(R::key(&position)).or_insert_with(|| {
                let end =
                    Line { moves: Vec::new(), chance: R::is_won(&position).into(), effort: Line::EXACT };
                let lines = Vec::from_iter(game.legal_moves().is_empty().then_some(end));
                positions.push(Judged { position, has_known_stock, lines });
                positions.len() - 1
            }));
            if game.undo().is_none() {
                path.reverse();
                return Self { rules, effort, scratch: R::Scratch::default(), meter, moves, path, positions };
            }
        }
    }

    fn lines(&self, at: usize) -> &[Line] {
        &self.positions[self.path[at]].lines
    }

    fn reveals(&self, at: usize) -> bool {
        let Judged { position, has_known_stock, .. } = &self.positions[self.path[at]];
        !has_known_stock && self.rules.reveals(position, self.moves[at])
    }

    fn best(&self, at: usize) -> Option<&Line> {
        self.lines(at).first()
    }

    fn can_search_further(&self, at: usize) -> bool {
        self.best(at).is_none_or(|line| line.effort < self.effort)
    }

    fn search(&mut self, at: usize, level: SearchLevel) -> Result<(), Failure> {
        let known = self.best(at).cloned();
        if known.is_none() || (level == SearchLevel::Full && self.can_search_further(at)) {
            let Judged { position, has_known_stock, lines } = &mut self.positions[self.path[at]];
            *lines = if *has_known_stock {
                solved_lines(&self.rules, position, &mut self.meter)?
            } else {
                self.rules.best_lines(
                    position,
                    known,
                    level,
                    self.effort,
                    &mut self.scratch,
                    &mut self.meter,
                )?
            };
        }
        Ok(())
    }

    /// Hands the next position the line that a move has kept, if that is better than its own, and says so.
    fn carry_on(&mut self, at: usize) -> bool {
        let Judged { position, lines, .. } = &self.positions[self.path[at]];
        let is_better = |line: &Line| {
            !line.moves.is_empty()
                && self
                    .best(at + 1)
                    .is_some_and(|own| own.effort < line.effort.max(self.effort) && line.beats(own))
        };
        let kept = carry(&self.rules, position, lines, self.moves[at]).filter(is_better);
        kept.map(|line| self.positions[self.path[at + 1]].lines.insert(0, line)).is_some()
    }

    /// Works from the last move back, so that only a cost or new cards change the chance.
    fn balance(&self) -> Vec<Reviewed> {
        let mut steps = Vec::with_capacity(self.moves.len());
        let mut next = self.best(self.moves.len()).expect("the last position is searched first").chance;
        for (at, &played) in self.moves.iter().enumerate().rev() {
            let rated = self.lines(at).iter().find(|line| line.moves[0] == played);
            let (after, outcome) = match rated.filter(|_| self.reveals(at)) {
                Some(line) => (line.chance, rated),
                None => (next, self.best(at + 1)),
            };
            let kept = rated.map_or(after, |line| line.chance.max(after));
            let better = self.best(at).filter(|best| best.chance > kept);
            let chance = better.map_or(after, |best| best.chance - (kept - after));
            steps.push(Reviewed {
                line: better.map(|best| best.moves.clone()).unwrap_or_default(),
                chance,
                cost: (chance - after).max(0.0),
                luck: next - after,
                leaves_no_win: outcome.is_some_and(Line::is_lost),
            });
            next = chance;
        }
        steps.reverse();
        steps
    }
}
