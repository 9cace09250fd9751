//! What the two games of pairs share: the search for the best that a deal allows.
//!
//! Roman takes part as a game of Pyramid whose bottom row has gone. Each game supplies only its [`Tree`].
//! [`branch_and_bound`] finds the highest value, and [`a_star`] the fewest moves that reach it. Both take their
//! bounds from the [`relaxed`] game.

mod a_star;
mod branch_and_bound;
pub(crate) mod cards;
mod must_go;
pub(crate) mod objective;
mod relaxed;
pub(crate) mod slots;
pub(crate) mod table;
pub(crate) mod tree;

use self::a_star::AStar;
use self::must_go::MustGo;
use self::objective::Objective;
use self::relaxed::Relaxed;
use self::slots::EVERY_SLOT;
use self::tree::{State, Steps, Tree};
use crate::{Halt, Meter, Move, Rules, SplitMix64, VectorPath, Wish};

/// The search of one position for one objective.
pub(crate) struct Search<'a, R: Rules, T> {
    rules: R,
    position: R::Position,
    tree: &'a T,
    relaxed: Relaxed<'a>,
}

impl<'a, R: Rules, T: Tree> Search<'a, R, T> {
    /// `tree` is that of `position`.
    pub(crate) fn new(rules: R, position: R::Position, tree: &'a T, objective: Objective) -> Self {
        Self { rules, position, tree, relaxed: Relaxed::new(tree.cards(), objective, tree.start().left) }
    }

    /// See [`crate::Maximise::search_best`].
    pub(crate) fn best(&mut self, wish: Wish, line: &mut Vec<Move>, meter: &mut Meter) -> Result<(), Halt> {
        let ceiling = self.relaxed.ceiling(self.tree.usable(self.tree.start()), 0, meter)?;
        let (enough, mut path) = (wish.target.min(ceiling), Vec::new());
        let found = branch_and_bound::search(self.tree, &mut self.relaxed, enough, &mut path, meter);
        // A search that was halted still gives the best line that it has.
        *line = self.moves_through(&path);
        let value = found?.min(enough);
        let is_highest = value < wish.target || value == ceiling;
        if wish.shorten { self.shorten(value, is_highest, line, meter) } else { Ok(()) }
    }

    /// See [`crate::Solve::shorten`]. The objective must be the score.
    pub(crate) fn shorten_win(&mut self, line: &mut Vec<Move>, meter: &mut Meter) -> Result<(), Halt> {
        self.shorten(R::FULL_SCORE.into(), true, line, meter)
    }

    /// Replaces `line` by a shortest one that reaches `value`. `is_highest` says that no line reaches more.
    fn shorten(
        &mut self,
        value: u16,
        is_highest: bool,
        line: &mut Vec<Move>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let (cards, objective) = (self.tree.cards(), self.relaxed.objective);
        let must_go = MustGo::of(cards, objective, self.tree.start().left, value);
        // A line that ends at the highest value leaves no free single that would raise it.
        let every_free_single_goes = is_highest && objective.counts_singles(cards);
        let steps = Steps::new(self.tree, if every_free_single_goes { EVERY_SLOT } else { must_go.slots });
        let search = AStar::new(steps, &mut self.relaxed, value, must_go, line.len());
        let shorter = VectorPath::chosen().run(
            #[inline(always)]
            || search.run(meter),
        )?;
        if let Some(path) = shorter {
            *line = self.moves_through(&path);
        }
        Ok(())
    }

    /// The moves through `path`, in which each state is one step from the one before it.
    fn moves_through(&self, path: &[State]) -> Vec<Move> {
        let (mut moves, mut position, mut left) = (Vec::new(), self.position, self.tree.start().left);
        for state in path {
            while let to_remove @ 1.. = left & !state.left {
                let legal = self.rules.legal_moves(&position);
                let is_wanted =
                    |&mv: &Move| matches!(self.tree.slots_of(mv), slots @ 1.. if slots & !to_remove == 0);
                // A draw or a redeal is the last of the legal moves.
                let mv = { legal }.find(is_wanted).or(legal.last()).expect("each step follows the rules");
                R::apply(&mut position, mv, &mut SplitMix64::new(0));
                left &= !self.tree.slots_of(mv);
                moves.push(mv);
            }
        }
        moves
    }
}
