//! The best that a deal of Pyramid allows: its goals, and its tree for the search that it shares with Roman.

use super::board::{Board, Step};
use crate::games::pairs::Search;
use crate::games::pairs::cards::Cards;
use crate::games::pairs::objective::Objective;
use crate::games::pairs::tree::{State, Tree};
use crate::games::pyramid::{Position, Pyramid};
use crate::{AnyGenerator, Goal, Halt, Maximise, Meter, Move, Rules, Wish};

impl<const WHOLE_DECK: bool> Maximise for Pyramid<WHOLE_DECK> {
    fn goals() -> Vec<Goal> {
        [Goal::Score, Goal::Points].into_iter().chain((1..=13).map(Goal::Rank)).collect()
    }

    fn goal_value(position: &Position, goal: Goal) -> u16 {
        Self::objective(&PyramidTree::of(position, Self::GOAL), goal).value(position.progress.left)
    }

    fn search_best(
        &self,
        position: &Position,
        _: &AnyGenerator,
        wish: Wish,
        line: &mut Vec<Move>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let tree = PyramidTree::of(position, Self::GOAL);
        Search::new(*self, *position, &tree, Self::objective(&tree, wish.goal)).best(wish, line, meter)
    }
}

impl<const WHOLE_DECK: bool> Pyramid<WHOLE_DECK> {
    pub(super) fn objective(tree: &PyramidTree, goal: Goal) -> Objective {
        match goal {
            Goal::Score => Objective::Score { slots: Self::GOAL, full: Self::FULL_SCORE.into() },
            Goal::Points => Objective::Points { kings: tree.cards().singles() },
            Goal::Rank(value) => Objective::Rank { value, slots: tree.cards().slots_worth(value) },
        }
    }
}

pub(super) struct PyramidTree<'a> {
    board: Board,
    position: &'a Position,
}

impl<'a> PyramidTree<'a> {
    /// The game ends once the slots of `goal` are empty.
    pub(super) fn of(position: &'a Position, goal: u64) -> Self {
        Self { board: Board::of(position, goal).with_kings_as_steps(), position }
    }
}

impl Tree for PyramidTree<'_> {
    fn cards(&self) -> &Cards {
        &self.board.cards
    }

    fn start(&self) -> State {
        self.board.start
    }

    fn slots_of(&self, mv: Move) -> u64 {
        self.position.taken_by(mv)
    }

    #[inline(always)]
    fn is_over(&self, state: State) -> bool {
        state.left & self.board.goal == 0
    }

    #[inline(always)]
    fn usable(&self, state: State) -> u64 {
        state.left
    }

    #[inline(always)]
    fn dominance_key(&self, state: State) -> u64 {
        state.left
    }

    #[inline(always)]
    fn try_steps(
        &self,
        state: State,
        mut visit: impl FnMut(State, u16) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.board
            .try_steps(
                state,
                #[inline(always)]
                |Step { to, moves }| visit(to, moves).err(),
            )
            .map_or(Ok(()), Err)
    }
}
