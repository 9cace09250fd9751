//! A shortest win of Pyramid, by A*.

use super::board::{Board, State, Step};
use super::relaxed::Relaxed;
use super::table::Table;
use crate::games::pyramid::Position;
use crate::games::pyramid::slots::{PYRAMID, SLOTS};
use crate::{Halt, Meter, Move, memory};

#[derive(Clone, Copy)]
struct Node {
    state: State,
    /// The moves that lead here, without those for the pyramid's Kings. Every win has all of those.
    moves: u16,
    parent: u32,
}

struct Search<'a> {
    board: &'a Board,
    relaxed: Relaxed,
    /// The fewest moves that are known to lead to each state.
    reached: Table,
    nodes: Vec<Node>,
    /// The nodes still to be expanded, by the fewest moves that a win through them could have.
    waiting: Vec<Vec<u32>>,
}

/// A shortest win, if it has fewer moves than `known`.
pub(super) fn search(
    position: &Position,
    board: &Board,
    known: usize,
    meter: &mut Meter,
) -> Result<Option<Vec<Move>>, Halt> {
    let waiting = vec![Vec::new(); known - (board.kings() & PYRAMID).count_ones() as usize];
    let mut search =
        Search { board, relaxed: Relaxed::default(), reached: Table::default(), nodes: Vec::new(), waiting };
    search.relaxed.reset(true);
    search.reached.clear();
    let start = State { left: board.without_free_kings(board.start.left), ..board.start };
    search.add(Node { state: start, moves: 0, parent: 0 }, 0, meter)?;
    for bound in 0..search.waiting.len() {
        while let Some(number) = search.waiting[bound].pop() {
            let Node { state, moves, .. } = search.nodes[number as usize];
            if state.left & board.goal == 0 {
                return Ok(Some(board.moves_through(*position, search.path_to(number).into_iter().rev())));
            }
            if search.reached.get(key(state)) == Some(moves) {
                meter.spend(1)?;
                let add = |step: Step| {
                    search
                        .add(Node { state: step.to, moves: moves + step.moves, parent: number }, bound, meter)
                        .err()
                };
                board.try_steps(state, add).map_or(Ok(()), Err)?;
            }
        }
    }
    Ok(None)
}

#[inline(always)]
fn key(state: State) -> u64 {
    // One more, so that no key is 0.
    state.left | u64::from(state.time() + 1) << SLOTS
}

impl Search<'_> {
    #[inline(always)]
    fn add(&mut self, node: Node, bound: usize, meter: &mut Meter) -> Result<(), Halt> {
        let Node { state, moves, .. } = node;
        if self.reached.get(key(state)).is_some_and(|known| known <= moves) {
            return Ok(());
        }
        // A vector that grows holds its old and its new buffer for a moment.
        let node_bytes = 3 * self.nodes.len() * (size_of::<Node>() + size_of::<u32>());
        let Some(pairs) =
            self.relaxed.pairs(self.board, state.left, node_bytes + self.reached.bytes(), meter)?
        else {
            return Ok(());
        };
        let fewest = usize::from(moves + self.board.fewest_moves(state, pairs)).max(bound);
        if let Some(waiting) = self.waiting.get_mut(fewest) {
            meter.check_memory(node_bytes + self.reached.bytes() + self.relaxed.bytes())?;
            memory::push(waiting, u32::try_from(self.nodes.len()).map_err(|_| Halt::OverBudget)?)?;
            memory::push(&mut self.nodes, node)?;
            self.reached.set(key(state), moves, node_bytes + self.relaxed.bytes(), meter)?;
        }
        Ok(())
    }

    /// The states that lead to a node, the last one first.
    fn path_to(&self, number: u32) -> Vec<State> {
        let numbers =
            std::iter::successors(Some(number), |&at| (at > 0).then(|| self.nodes[at as usize].parent));
        numbers.map(|at| self.nodes[at as usize].state).collect()
    }
}

impl Board {
    /// No win from `state` takes fewer moves, apart from the pyramid's Kings. The relaxed game needs so many `pairs`.
    #[inline(always)]
    fn fewest_moves(&self, state: State, pairs: u16) -> u16 {
        let cards = state.left & self.goal;
        pairs.max(
            ((cards & !self.kings()).count_ones() / 2 + (cards & self.kings() & !PYRAMID).count_ones())
                as u16,
        )
    }
}
