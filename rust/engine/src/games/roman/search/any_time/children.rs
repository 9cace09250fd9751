//! The removals from a node, under two pruning rules. The *tape* is the waste and the stock, in the order of drawing.
//!
//! **Late draws.** A draw is made only on the way to the card that the next removal takes. Any other draw can be
//! put off, because it does nothing for a pair within the pyramid.
//!
//! **Sleep set** (a partial-order reduction; Godefroid, *Partial-Order Methods for the Verification of Concurrent
//! Systems*, 1996). A line that removes a pair of cells which is free now can remove it first, since that only frees
//! other cards sooner. Such pairs are searched first, so they sleep in the children that take a card of the tape.

use std::hint::select_unpredictable;

use super::Node;
use super::partners::Partners;
use crate::games::roman::search::board::Pair;
use crate::games::roman::search::counts::Counts;
use crate::games::roman::slots::{Cells, Pile, ROWS};

/// The nodes that wait to be searched, in a buffer that has room for all of them.
pub(super) struct Stack<'a> {
    nodes: &'a mut [Node],
    height: usize,
}

impl<'a> Stack<'a> {
    #[inline(always)]
    pub(super) fn with_root(nodes: &'a mut [Node], root: Node) -> Self {
        nodes[0] = root;
        Self { nodes, height: 1 }
    }

    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Node> {
        self.height = self.height.checked_sub(1)?;
        Some(self.nodes[self.height])
    }

    /// The pairs within the pyramid will be popped first, and then those with the tape, by the fewest draws.
    #[inline(always)]
    pub(super) fn push_children(&mut self, node: &Node, partners: &Partners) {
        let free = node.pyramid.free();
        // The free cells that pair with each other, and the cards of the tape that pair with a free cell.
        let (mut paired, mut wanted) = (Cells::EMPTY, Pile::EMPTY);
        let mut cells = free;
        // No more cells can be free, and a loop of fixed length has no branch to mispredict.
        for _ in 0..ROWS {
            let of_cell = partners.of_cell[cells.first_place()];
            paired = paired | (of_cell.in_pyramid & free);
            wanted = wanted | of_cell.on_tape;
            cells = cells.without_lowest();
        }
        // Each child starts as a copy of this.
        let template = Node { removed: Pair::default(), depth: node.depth + 1, ..*node };
        self.push_pairs_with_the_tape(&Node { asleep: paired, ..template }, wanted, partners);
        self.push_pairs_of_cells(&template, paired, partners);
    }

    #[inline(always)]
    fn push_pairs_with_the_tape(&mut self, template: &Node, wanted: Pile, partners: &Partners) {
        let (free, top) = (template.pyramid.free(), template.waste.highest());
        let mut cards = wanted & (top | template.stock);
        // The cells that the last of `cards` has been paired with so far.
        let mut tried = Cells::EMPTY;
        // One loop serves for cards and cells, because the end of an inner loop would be mispredicted.
        while !cards.is_empty() {
            let place = cards.last_place();
            let cells = (free & partners.of_tape_card[place]) - tried;
            let is_its_last_cell = cells.has_at_most_one();
            cards = cards ^ Pile::at(place).keep_if(is_its_last_cell);
            tried = (tried | cells.lowest()).keep_if(!is_its_last_cell);

            let without_card = draw_to_and_remove(template, place, top, partners);
            self.push_unless_hopeless(partners.remove_cell(without_card, cells.first_place()));
        }
    }

    #[inline(always)]
    fn push_pairs_of_cells(&mut self, template: &Node, paired: Cells, partners: &Partners) {
        for cell in (paired - template.asleep).places() {
            // Two cells that are both awake would be met twice, so only the one with the higher index takes their pair.
            let others = paired & partners.of_cell[cell].in_pyramid & (template.asleep | Cells::below(cell));
            for other in others.places() {
                self.push_unless_hopeless(partners.remove_cell(partners.remove_cell(*template, cell), other));
            }
        }
    }

    /// It always writes the node, and then keeps it or not, which needs no branch.
    #[inline(always)]
    fn push_unless_hopeless(&mut self, node: Node) {
        self.nodes[self.height] = node;
        self.height += usize::from(node.can_take_what_it_must());
    }
}

/// `node` without the card at this `place` on the tape, which is the `top` of the waste or is drawn from the stock.
#[inline(always)]
fn draw_to_and_remove(node: &Node, place: usize, top: Pile, partners: &Partners) -> Node {
    let card = Pile::at(place);
    let drawn_before = node.stock & Pile::below(place);
    // If the line must get at a card of the waste, each card that is drawn onto that one must go too.
    let drawn_counts = partners.stock_from[node.stock.first_place()] - partners.stock_from[place];
    let change = select_unpredictable(card == top, Counts::NONE - partners.tape_card[place], drawn_counts);
    let is_unconstrained = node.must_take == Counts::NONE;
    Node {
        waste: (node.waste - card) | drawn_before,
        stock: node.stock - (drawn_before | card),
        must_take: select_unpredictable(is_unconstrained, Counts::NONE, node.must_take + change),
        removed: Pair { cells: Cells::EMPTY, tape: card },
        ..*node
    }
}
