//! The highest value, by depth-first branch and bound (Land and Doig, 1960).
//!
//! A state is searched only if its ceiling in the relaxed game is worth having. The root's ceiling is usually within
//! reach, so a first search accepts nothing less, which prunes the most. Only if that fails does a second one accept
//! whatever betters the best line so far.

use super::relaxed::Relaxed;
use super::table::Table;
use super::tree::{State, Steps, Tree};
use crate::{Halt, Meter, VectorPath};

/// The highest value, or the first that is `enough`. `best_path` gets the states of each better line.
pub(super) fn search<T: Tree>(
    tree: &T,
    relaxed: &mut Relaxed,
    enough: u16,
    best_path: &mut Vec<State>,
    meter: &mut Meter,
) -> Result<u16, Halt> {
    let (steps, best) = (Steps::new(tree, u64::MAX), relaxed.objective.value(tree.start().left));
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
    /// The earliest time at which each set of cards was searched.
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
        // An earlier state with the same cards could draw until it was this one, so it has covered all its lines.
        if self.best >= self.enough || self.visited.get(key).is_some_and(|time| time <= state.time()) {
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
        self.visited.set(key, state.time(), self.relaxed.bytes(), meter)?;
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
