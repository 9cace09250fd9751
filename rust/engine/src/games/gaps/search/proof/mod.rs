//! The exhaustive search, which alone can prove a loss: graph search with duplicate detection, through every redeal.
//!
//! It compares whole keys, never just hashes. It skips only what the symmetry reduction and the partial-order
//! reduction in `state` show to be needless.
//!
//! Many lines lead to the same cards under other row permutations. Breadth first, they meet before any of them goes
//! on, and go on as one. That nearly halves the work. Depth first may come upon a win early, which is worth more where
//! the Twos cannot change rows, and with redeals left, where few searches end.

mod key;
mod line;
mod successors;
mod visited;

use self::key::Key;
use self::successors::Successors;
use self::visited::{Entry, Hashed, Numbered, Order, Visited};
use crate::games::gaps::TwoRule;
use crate::games::gaps::search::state::State;
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Position};
use crate::model::threads::map_in_order;
use crate::{AnyGenerator, Failure, Halt, Meter, Move, VectorPath, memory};

/// How many entries one thread expands together. Their successors are then looked up together.
const BATCH: usize = 64;

/// How many entries to take from the open list at once, when the search has met `visited` states. With few, the search
/// keeps close to its order. With many, threads can share them. So the number grows with the search.
fn entries_to_take(visited: usize) -> usize {
    (visited / 64).clamp(16, 256 * BATCH)
}

/// How far a search has come.
pub(crate) enum Progress {
    Won(Vec<Move>),
    /// No position that can be reached is won.
    Refuted,
    Paused,
}

/// What some entries lead to.
struct Batch<S: Shape> {
    successors: Vec<Hashed<S>>,
    /// The number of an entry that is won.
    won: Option<u32>,
}

/// A search that can pause and go on.
pub(crate) struct Exhaustive<S: Shape> {
    start: Position<S>,
    /// The number of the start's entry. Those before it were refuted from other starts.
    root: usize,
    successors: Successors<S>,
    visited: Visited<S>,
}

impl<S: Shape> Exhaustive<S> {
    pub(crate) fn new(rules: Gaps<S>, start: Position<S>, generator: AnyGenerator) -> Self {
        let merges_permutations = rules.options.two_rule == TwoRule::Free && start.redeals_left == 0;
        let order = if merges_permutations { Order::BreadthFirst } else { Order::DepthFirst };
        Self {
            start,
            root: 0,
            successors: Successors::new(rules, start.redeals_left, generator),
            visited: Visited::new(order),
        }
    }

    /// After [`Progress::Refuted`], a search from another position of the same game. Every state that was met is lost,
    /// so none is searched again. Gives `None` in another round, because keys count the shuffles from the start.
    pub(crate) fn starting_again(self, start: Position<S>) -> Option<Self> {
        let root = self.visited.count();
        (start.redeals_left == self.start.redeals_left).then_some(Self { start, root, ..self })
    }

    pub(crate) fn bytes(&self) -> usize {
        self.visited.bytes() + self.successors.bytes()
    }

    fn add_start(&mut self, meter: &mut Meter) -> Result<(), Halt> {
        let state = State::of(self.start, self.successors.two_rule());
        let entry = Entry::new(Key::of(&state, 0), state.twos.permutations, 0);
        self.visited.add(&[Hashed::new(entry)], self.successors.bytes(), meter)
    }

    /// Goes on until `meter` has counted `until` nodes.
    pub(crate) fn resume(&mut self, until: u64, meter: &mut Meter) -> Result<Progress, Halt> {
        let mut taken = Vec::new();
        let mut batch_bytes = 0;
        while meter.nodes() < until {
            if self.visited.count() == self.root {
                self.add_start(meter)?;
            }
            let most = entries_to_take(self.visited.count());
            taken.clear();
            memory::reserve(&mut taken, most)?;
            taken.extend(std::iter::from_fn(|| self.visited.take()).take(most));
            if taken.is_empty() {
                return Ok(Progress::Refuted);
            }
            // How many batches wait in memory depends on the threads, and the result must not. So the budget is charged
            // for all of them, at the size that they had the last time.
            let other_bytes =
                self.successors.bytes() + taken.capacity() * size_of::<Numbered<S>>() + batch_bytes;
            batch_bytes = 0;
            let mut won = None;
            map_in_order(
                taken.len().div_ceil(BATCH),
                meter.threads(),
                |at| Self::expand(&self.successors, &taken[at * BATCH..taken.len().min((at + 1) * BATCH)]),
                |batch| {
                    let batch = batch.as_ref().map_err(|&failure| failure)?;
                    batch_bytes += batch.successors.capacity() * size_of::<Hashed<S>>();
                    won = won.or(batch.won);
                    if won.is_some() {
                        return Ok(());
                    }
                    self.visited.add(&batch.successors, other_bytes, meter)
                },
            )?;
            if let Some(won) = won {
                return Ok(Progress::Won(self.line_to(won as usize, meter)?));
            }
        }
        Ok(Progress::Paused)
    }

    fn expand(successors: &Successors<S>, entries: &[Numbered<S>]) -> Result<Batch<S>, Failure> {
        let mut batch = Batch { successors: memory::with_capacity(2 * entries.len())?, won: None };
        VectorPath::chosen().run(
            #[inline(always)]
            || {
                for Numbered { entry, number } in entries {
                    let is_won = successors.visit(
                        entry,
                        #[inline(always)]
                        |_, key, permutations| {
                            let entry = Entry::new(key, permutations, *number);
                            memory::push(&mut batch.successors, Hashed { entry, hash: 0 })
                        },
                    )?;
                    batch.won = batch.won.or(is_won.then_some(*number));
                }
                // The hashes come last, because a load of a key that has just been changed would wait for the store.
                for Hashed { entry, hash } in &mut batch.successors {
                    *hash = entry.key.hash();
                }
                Ok(batch)
            },
        )
    }
}

#[cfg(test)]
impl<S: Shape> Exhaustive<S> {
    /// Searches all rounds but the last, and expects no win. Gives the positions before and after the last redeal.
    pub(crate) fn last_redeals(mut self) -> Vec<[Position<S>; 2]> {
        use self::successors::Edge;

        let mut redeals = Vec::new();
        let mut meter = Meter::new(crate::Budget::UNLIMITED, &|| false);
        self.add_start(&mut meter).unwrap();
        while let Some(Numbered { entry, .. }) = self.visited.take() {
            let mut next = Vec::new();
            let visit = |edge, key: Key<S>, permutations| match edge {
                Edge::Redeal { before, after } if after.redeals_left == 0 => {
                    memory::push(&mut redeals, [before, after])
                }
                _ => memory::push(&mut next, Hashed::new(Entry::new(key, permutations, 0))),
            };
            assert!(!self.successors.visit(&entry, visit).unwrap());
            self.visited.add(&next, 0, &mut meter).unwrap();
        }
        redeals
    }
}
