//! The highest value, by depth-first branch and bound (Land and Doig, 1960).
//!
//! A state is searched only if its ceiling in the relaxed game is worth having. The caller says which value is
//! enough: at most the root's ceiling, which is usually within reach. So a first search accepts nothing less, which
//! prunes the most. Only if that fails does a second one accept whatever betters the best line so far.

use super::relaxed::Relaxed;
use super::slots::EVERY_SLOT;
use super::table::Table;
use super::tree::{State, Steps, Tree};
use crate::{Halt, Meter, VectorPath};

/// The highest value, or the first that is `enough`. Each better line overwrites `best_path` with its states.
pub(super) fn search<T: Tree>(
    tree: &T,
    relaxed: &mut Relaxed,
    enough: u16,
    best_path: &mut Vec<State>,
    meter: &mut Meter,
) -> Result<u16, Halt> {
    let (steps, best) = (Steps::new(tree, EVERY_SLOT), relaxed.objective.value(tree.start().left));
    let (root, _) = steps.root();
    let mut search = Search {
        steps,
        relaxed,
        visited: Table::new(),
        path: Vec::new(),
        best_path,
        best,
        floor: enough,
        enough,
    };
    search.visit(root, meter)?;
    // A search that failed has proved that `enough - 1` is the most there can be.
    if search.best + 1 < enough {
        (search.floor, search.enough) = (0, enough - 1);
        search.visited.clear();
        search.visit(root, meter)?;
    }
    Ok(search.best)
}

struct Search<'a, 'cards, T> {
    steps: Steps<'a, T>,
    relaxed: &'a mut Relaxed<'cards>,
    /// For each set of cards, the least progress through the stock with which it was searched.
    visited: Table,
    /// The states that lead to the one that is being visited.
    path: Vec<State>,
    best_path: &'a mut Vec<State>,
    best: u16,
    /// A state whose ceiling is lower than this is not searched.
    floor: u16,
    /// The search ends at this value.
    enough: u16,
}

impl<T: Tree> Search<'_, '_, T> {
    #[inline(always)]
    fn visit(&mut self, state: State, meter: &mut Meter) -> Result<(), Halt> {
        let tree = self.steps.tree;
        let key = tree.dominance_key(state);
        // A state with the same cards and fewer draws could draw until it was this one, so it covered all its lines.
        if self.best >= self.enough
            || self.visited.get(key).is_some_and(|progress| progress <= state.stock_progress())
        {
            return Ok(());
        }
        let value = self.relaxed.objective.value(state.left);
        if value > self.best {
            self.best = value;
            *self.best_path = [&self.path[..], &[state]].concat();
        }
        if tree.is_over(state) {
            return Ok(());
        }
        let ceiling = self.relaxed.ceiling(tree.usable(state), self.visited.bytes(), meter)?;
        if ceiling < self.floor || ceiling <= self.best {
            return Ok(());
        }
        meter.spend(1)?;
        self.visited.set(key, state.stock_progress(), self.relaxed.bytes(), meter)?;
        self.expand(state, meter)
    }

    /// A call that recurses cannot be inlined, so each one chooses the instruction set again.
    fn expand(&mut self, state: State, meter: &mut Meter) -> Result<(), Halt> {
        self.path.push(state);
        let steps = self.steps;
        VectorPath::chosen().run(
            #[inline(always)]
            || {
                steps.try_each(
                    state,
                    #[inline(always)]
                    |next, _| self.visit(next, meter),
                )
            },
        )?;
        self.path.pop();
        Ok(())
    }
}
