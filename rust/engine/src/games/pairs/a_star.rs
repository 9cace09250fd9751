//! The fewest moves that reach a value, by A* (Hart, Nilsson and Raphael, 1968).
//!
//! The heuristic is the larger of two lower bounds: the removals that the relaxed game needs, and the moves that it
//! takes to reach the cards which every solution removes. The first costs a look-up in a table, and most nodes are
//! never expanded. So a node is queued with a bound derived from its parent's, and is looked up only when popped.

use super::must_go::MustGo;
use super::relaxed::{Aim, Relaxed};
use super::table::Table;
use super::tree::{State, Steps, Tree};
use crate::{Halt, Meter, memory};

/// `left`, `pass` and `top` are those of a [`State`]. It holds them itself, which makes it a third smaller.
#[derive(Clone, Copy)]
struct Node {
    left: u64,
    pass: u8,
    top: u8,
    /// The number of moves that lead here.
    moves: u16,
    /// The parent's place among the expanded nodes.
    parent: u32,
}

impl Node {
    const NO_PARENT: u32 = u32::MAX;

    #[inline(always)]
    fn new(State { left, pass, top }: State, moves: u16, parent: u32) -> Self {
        Self { left, pass, top, moves, parent }
    }

    #[inline(always)]
    fn state(self) -> State {
        State { left: self.left, pass: self.pass, top: self.top }
    }

    /// Whether draws alone turn it into `other`, which has the same cards, in at most `other`'s moves in all.
    #[inline(always)]
    fn dominates(self, other: Self) -> bool {
        let draws = self.state().draws_until(other.state());
        draws.is_some_and(|draws| self.moves + draws <= other.moves)
    }
}

pub(super) struct AStar<'a, 'cards, T> {
    steps: Steps<'a, T>,
    relaxed: &'a mut Relaxed<'cards>,
    aim: Aim,
    must_go: MustGo,
    /// The priority queue: a bucket for each number of moves that a line through its nodes must at least have.
    buckets: Vec<Vec<Node>>,
    /// How many nodes were ever put in a bucket. For memory this errs on the safe side, since buckets are freed.
    queued: usize,
    expanded: Vec<Node>,
    /// For each set of cards, the place of the last node that was expanded with them.
    places: Table<u32>,
}

impl<'a, 'cards, T: Tree> AStar<'a, 'cards, T> {
    /// A search for a line to `target` that has fewer moves than `known_length`.
    pub(super) fn new(
        steps: Steps<'a, T>,
        relaxed: &'a mut Relaxed<'cards>,
        target: u16,
        must_go: MustGo,
        known_length: usize,
    ) -> Self {
        let (aim, buckets) = (Aim { target, eager: steps.eager }, vec![Vec::new(); known_length]);
        Self { steps, relaxed, aim, must_go, buckets, queued: 0, expanded: Vec::new(), places: Table::new() }
    }

    /// The states of a shortest such line, if there is one.
    #[inline(always)]
    pub(super) fn run(mut self, meter: &mut Meter) -> Result<Option<Vec<State>>, Halt> {
        let (root, moves) = self.steps.root();
        self.queue(Node::new(root, moves, Node::NO_PARENT), moves)?;
        for bound in 0..self.buckets.len() {
            while let Some(node) = self.buckets[bound].pop() {
                if self.relaxed.objective.value(node.left) >= self.aim.target {
                    return Ok(Some(self.path_to(node)));
                }
                self.visit(node, bound as u16, meter)?;
            }
            self.buckets[bound] = Vec::new();
        }
        Ok(None)
    }

    /// Drops the node, or queues it again under its own bound, or expands it.
    #[inline(always)]
    fn visit(&mut self, node: Node, bound: u16, meter: &mut Meter) -> Result<(), Halt> {
        let (tree, state) = (self.steps.tree, node.state());
        let key = tree.dominance_key(state);
        let is_dominated =
            self.places.get(key).is_some_and(|place| self.expanded[place as usize].dominates(node));
        if is_dominated || tree.is_over(state) {
            return Ok(());
        }
        let own_bytes = self.node_bytes() + self.places.bytes();
        let Some(removals) = self.relaxed.fewest_removals(tree.usable(state), self.aim, own_bytes, meter)?
        else {
            return Ok(());
        };
        if node.moves + removals > bound {
            return self.queue(node, node.moves + removals);
        }

        meter.spend(1)?;
        meter.check_memory(own_bytes + self.relaxed.bytes())?;
        let place = u32::try_from(self.expanded.len()).map_err(|_| Halt::OverBudget)?;
        self.places.set(key, place, self.node_bytes() + self.relaxed.bytes(), meter)?;
        memory::push(&mut self.expanded, node)?;
        let steps = self.steps;
        steps.try_each(
            state,
            #[inline(always)]
            |next, moves| {
                let removals_left = removals.saturating_sub(tree.cards().removals_of(state.left ^ next.left));
                let child = Node::new(next, node.moves + moves, place);
                let fewest = child.moves + removals_left.max(self.must_go.fewest_moves(next));
                self.queue(child, fewest.max(bound))
            },
        )
    }

    /// Drops the node if its bound cannot beat the known line.
    #[inline(always)]
    fn queue(&mut self, node: Node, bound: u16) -> Result<(), Halt> {
        if let Some(bucket) = self.buckets.get_mut(usize::from(bound)) {
            memory::push(bucket, node)?;
            self.queued += 1;
        }
        Ok(())
    }

    /// A vector has up to twice the room that it uses.
    #[inline(always)]
    fn node_bytes(&self) -> usize {
        2 * (self.queued + self.expanded.len()) * size_of::<Node>()
    }

    fn path_to(&self, node: Node) -> Vec<State> {
        let parent = |node: &Node| self.expanded.get(node.parent as usize).copied();
        let mut path: Vec<_> = std::iter::successors(Some(node), parent).map(Node::state).collect();
        path.reverse();
        path
    }
}
