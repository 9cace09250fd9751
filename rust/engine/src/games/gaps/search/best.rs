//! The best score that a deal of a gap game allows.
//!
//! Narrow beams give a first line, and the solver looks for a win. Without one, ever wider beams raise the score. Only
//! a game that fits into a beam is small enough for the plain search, which proves that no line does better.

use std::iter::successors;

use super::beam::rounds::{self, Purpose};
use super::weights::evaluation::Weights;
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Position};
use crate::search::optimum::{cut_at_best, search_best_score};
use crate::{AnyGenerator, Halt, Maximise, Meter, Move, Rules, Solve, Wish};

const NARROW_WIDTHS: [usize; 3] = [5, 20, 80];
const FIRST_WIDE_WIDTH: usize = 320;

/// How a series of beams ended.
#[derive(PartialEq)]
enum Ending {
    /// The line wins, or meets the target.
    Enough,
    /// A beam had room for every position.
    NothingDropped,
    NoWidthLeft,
}

impl<S: Shape> Maximise for Gaps<S> {
    fn search_best(
        &self,
        position: &Position<S>,
        generator: &AnyGenerator,
        wish: Wish,
        line: &mut Vec<Move>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let beams = ScoreBeams { rules: *self, position, generator, wish };
        if beams.improve(line, NARROW_WIDTHS, meter)? == Ending::NoWidthLeft {
            let solver = |half: &mut Meter| self.search(position, generator, &mut (), half);
            if let Some(win) = meter.try_with_half(solver)?.flatten() {
                *line = win;
            } else {
                beams.improve(
                    line,
                    successors(Some(FIRST_WIDE_WIDTH), |width| width.checked_mul(3)),
                    meter,
                )?;
            }
        }
        if wish.shorten && beams.cut_at_best(line) == Self::FULL_SCORE.into() {
            self.shorten(position, generator, line, meter)?;
        }
        search_best_score(self, position, generator, wish, line, meter)
    }
}

struct ScoreBeams<'a, S: Shape> {
    rules: Gaps<S>,
    position: &'a Position<S>,
    generator: &'a AnyGenerator,
    wish: Wish,
}

impl<S: Shape> ScoreBeams<'_, S> {
    /// Runs a beam of each width in turn, and keeps the best line so far in `line`.
    fn improve(
        &self,
        line: &mut Vec<Move>,
        widths: impl IntoIterator<Item = usize>,
        meter: &mut Meter,
    ) -> Result<Ending, Halt> {
        let weights = Weights::tuned(self.rules.options.two_rule);
        let enough = self.wish.target.min(Gaps::<S>::FULL_SCORE.into());
        let mut best = self.cut_at_best(line);
        for width in widths {
            let settings = self.rules.settings(weights, width);
            let start = self.position.normalised();
            let found = rounds::search(start, self.generator, settings, Purpose::Score, meter)?;
            let mut candidate = found.line.unwrap_or_default();
            let score = self.cut_at_best(&mut candidate);
            if score > best {
                (best, *line) = (score, candidate);
            }
            if best >= enough {
                return Ok(Ending::Enough);
            }
            if !found.dropped {
                return Ok(Ending::NothingDropped);
            }
        }
        Ok(Ending::NoWidthLeft)
    }

    fn cut_at_best(&self, line: &mut Vec<Move>) -> u16 {
        cut_at_best::<Gaps<S>>(self.position, self.generator, self.wish, line)
    }
}
