//! The complete search of Roman when a draw is legal at any time: depth first, with a transposition table.
//!
//! A node's children are its removals, each with the draws before it. Five pruning rules keep the tree small.
//! Each is argued where it is applied:
//!
//! | Rule | What it leaves out | Where |
//! |---|---|---|
//! | Late draws | Draws that do not lead to the card of the next removal | [`children`] |
//! | Sleep set | A second order of two removals that commute | [`children`] |
//! | Buried cards | The part of the waste that can never come to the top | [`Partners::drop_buried`] |
//! | Too few partners | Positions where counting shows that some card must stay | [`Partners::are_too_few`] |
//! | Dominance | Lines that an earlier node with a larger stock could play too | [`DrawAnyTime::record_and_test_dominance`] |
//!
//! The branches of this search are too random to predict. So conditions are joined with `&` and `|`, which
//! evaluate both sides, and values are picked with `select_unpredictable`.

mod children;
mod partners;
mod transpositions;

use std::hint::select_unpredictable;

use self::children::Stack;
use self::partners::Partners;
use self::transpositions::{Key, Transpositions};
use super::board::{Board, Line, Pair};
use super::counts::Counts;
use crate::games::roman::slots::{Cells, PYRAMID_SIZE, Pile, ROWS};
use crate::model::lookup::Lookup;
use crate::{Halt, Meter, memory};

/// Each of 21 removals leaves others to try: up to eight cards for each of six cells, and fewer than 16 pairs.
const MOST_PENDING: usize = PYRAMID_SIZE * (8 * ROWS + 16);

#[derive(Clone, Copy, Default)]
struct Node {
    pyramid: Cells,
    waste: Pile,
    stock: Pile,
    /// The sleep set: no two of these cells are to be removed together.
    asleep: Cells,
    /// The pair whose removal led here.
    removed: Pair,
    /// How many pairs have been removed since the root.
    depth: u32,
    /// The values of the top cards of the waste that any win from here must remove, by the dominance rule; or none.
    must_take: Counts,
    /// For each value, how many cards of the pyramid need a partner of that value.
    needs: Counts,
    /// The pyramid's cards that could be the partner of another card in it.
    inner_partners: Counts,
}

impl Node {
    /// Each card of [`Self::must_take`] needs a partner of its own in the pyramid.
    #[inline(always)]
    fn can_take_what_it_must(&self) -> bool {
        self.must_take.fit_in(self.needs)
    }
}

/// The buffers of a search, kept from one to the next.
#[derive(Default)]
pub(super) struct DrawAnyTime {
    nodes: Vec<Node>,
    searched: Transpositions,
}

impl DrawAnyTime {
    /// The way to win `board`, if there is one.
    #[inline(always)]
    pub(super) fn search(&mut self, board: &Board, meter: &mut Meter) -> Result<Option<Line>, Halt> {
        meter.check_memory(Transpositions::BYTES + MOST_PENDING * size_of::<Node>())?;
        meter.spend(1)?;
        if board.lacks_partners() {
            return Ok(None);
        }
        self.searched.clear()?;
        memory::pad(&mut self.nodes, MOST_PENDING)?;
        let (partners, tens) = (Partners::new(board), board.tens());
        // The pair that was removed at each depth on the way to the present node. The root has none.
        let mut path = Lookup::<usize, _, 32>::new([Pair::default(); _]);
        let mut pending = Stack::with_root(&mut self.nodes, partners.root(board));
        while let Some(mut node) = pending.pop() {
            meter.spend(1)?;
            path[node.depth as usize] = node.removed;
            node.pyramid = node.pyramid.without_free(tens);
            if node.pyramid.is_empty() {
                return Ok(Some(path.0[1..=node.depth as usize].iter().copied().collect()));
            }
            let in_waste = partners.drop_buried(&mut node);
            let is_dominated = Self::record_and_test_dominance(&mut self.searched, &mut node, &partners);
            if !(is_dominated | partners.are_too_few(&node, in_waste)) {
                pending.push_children(&node, &partners);
            }
        }
        Ok(None)
    }

    /// The dominance rule. It records `node` as searched, and may narrow it by setting [`Node::must_take`].
    ///
    /// An earlier node with the same pyramid is no ancestor, since every removal shrinks the pyramid. So its search
    /// has ended, and has failed. The lines that its sleep set or its `must_take` left out had failed before it, so
    /// its position is lost. If its stock was no smaller, it could draw until it had this node's stock:
    ///
    /// - If it also had the same cards outside the pyramid, that is this very position, which is therefore lost.
    /// - Otherwise only the waste would differ. So a win from here must use the waste, starting with its top card.
    #[inline(always)]
    fn record_and_test_dominance(
        searched: &mut Transpositions,
        node: &mut Node,
        partners: &Partners,
    ) -> bool {
        let pyramid_has_failed = searched.record_and_test(Key::of_pyramid(node), node.stock);
        let is_newly_narrowed = pyramid_has_failed & (node.must_take == Counts::NONE);
        node.must_take = select_unpredictable(is_newly_narrowed, partners.top_of(node.waste), node.must_take);
        let position_has_failed = searched.record_and_test(Key::of_all_cards(node), node.stock);
        position_has_failed | !node.can_take_what_it_must()
    }
}
