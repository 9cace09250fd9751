//! A game of pairs as the searches see it: a tree of steps, each a removal with the draws before it.

use super::cards::{Cards, without_free};
use super::slots::{CELLS, PYRAMID, before, free_cells};
use crate::model::bits::set_bits;
use crate::{Halt, Move};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct State {
    /// The slots that still hold their card.
    pub(crate) left: u64,
    /// The pass through the stock, where the one at the start of the search is 0.
    pub(crate) pass: u8,
    /// The slot of the stock's top card, or the slot after the tape.
    pub(crate) top: u8,
}

impl State {
    /// It grows with each draw and redeal.
    #[inline(always)]
    pub(crate) fn stock_progress(self) -> u16 {
        u16::from(self.pass) << 5 | u16::from(self.top - CELLS as u8)
    }

    /// How many draws and redeals lead from here to `later`, which has the same cards; `None` if it is earlier.
    #[inline(always)]
    pub(super) fn draws_until(self, later: Self) -> Option<u16> {
        let whole_pass = (self.stock() | self.waste()).count_ones() as u16 + 1;
        let elapsed = |state: Self| u16::from(state.pass) * whole_pass + state.waste().count_ones() as u16;
        elapsed(later).checked_sub(elapsed(self))
    }

    #[inline(always)]
    pub(crate) fn stock(self) -> u64 {
        self.left & !before(self.top.into())
    }

    #[inline(always)]
    pub(crate) fn waste(self) -> u64 {
        self.left & !PYRAMID & before(self.top.into())
    }
}

/// The positions that can be reached from one position of a game.
pub(crate) trait Tree {
    fn cards(&self) -> &Cards;

    fn start(&self) -> State;

    /// The slots that a move empties.
    fn slots_of(&self, mv: Move) -> u64;

    /// Whether the game has ended with a win.
    fn is_over(&self, state: State) -> bool;

    /// The cards that are left, without any that can never be removed and are in no other's way.
    fn usable(&self, state: State) -> u64;

    /// Of two states with the same key, the earlier can draw until it has the future of the later.
    fn dominance_key(&self, state: State) -> u64;

    /// Visits the state after each step, with the number of its moves. It leaves the pyramid's singles alone.
    fn try_steps(&self, state: State, visit: impl FnMut(State, u16) -> Result<(), Halt>) -> Result<(), Halt>;
}

/// A tree, with the removals of its pyramid's singles.
pub(super) struct Steps<'a, T> {
    pub(super) tree: &'a T,
    /// The singles that go as soon as they are free, as part of the step that frees them.
    pub(super) eager: u64,
}

impl<T> Clone for Steps<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Steps<'_, T> {}

impl<'a, T: Tree> Steps<'a, T> {
    /// The singles in the slots of `eager` go at once. That only frees other cards, so it loses no line, though it
    /// may waste a move. The peak is left out, because removing it can end the game.
    pub(super) fn new(tree: &'a T, eager: u64) -> Self {
        const PEAK: u64 = 1;
        Self { tree, eager: eager & tree.cards().singles() & !PEAK }
    }

    /// The first state, and the moves that lead to it.
    pub(super) fn root(&self) -> (State, u16) {
        self.visit_without_eager(self.tree.start(), 0, &mut |state, moves| (state, moves))
    }

    /// Visits each step with the number of its moves.
    #[inline(always)]
    pub(super) fn try_each(
        &self,
        state: State,
        mut visit: impl FnMut(State, u16) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        self.tree.try_steps(
            state,
            #[inline(always)]
            |next, moves| self.visit_without_eager(next, moves, &mut visit),
        )?;
        for cell in set_bits(free_cells(state.left) & self.tree.cards().singles()) {
            self.visit_without_eager(State { left: state.left ^ 1 << cell, ..state }, 1, &mut visit)?;
        }
        Ok(())
    }

    #[inline(always)]
    fn visit_without_eager<V>(&self, state: State, moves: u16, visit: &mut impl FnMut(State, u16) -> V) -> V {
        let left = without_free(state.left, self.eager);
        visit(State { left, ..state }, moves + (state.left ^ left).count_ones() as u16)
    }
}
