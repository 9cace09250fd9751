//! What each card of one deal pairs with, and the two pruning rules that count partners.
//!
//! The *tape* holds the cards of the waste and the stock in the order of drawing. All tables are indexed by a
//! card's place in the pyramid or on the tape. An empty set gives a place past the last card, 32 or 63. The tables
//! have entries for those too, so that it needs no branch.

use super::Node;
use crate::games::roman::cards::Value;
use crate::games::roman::search::board::Board;
use crate::games::roman::search::counts::Counts;
use crate::games::roman::slots::{CAN_BE_FREE_WITH, Cells, Pile, TAPE_SIZE};
use crate::model::lookup::Lookup;

/// The cards that pair with one card of the pyramid.
#[derive(Clone, Copy, Default)]
pub(super) struct CellPartners {
    pub(super) in_pyramid: Cells,
    pub(super) on_tape: Pile,
}

pub(super) struct Partners {
    pub(super) of_cell: [CellPartners; 33],
    pub(super) of_tape_card: [Cells; 32],
    /// What each cell adds to [`Node::needs`] and to [`Node::inner_partners`].
    cell_needs: Lookup<usize, Counts, 32>,
    cell_as_partner: Lookup<usize, Counts, 32>,
    /// For each place on the tape, the counts of just its card. Past the tape lie cards of no value, which nothing
    /// needs.
    pub(super) tape_card: Lookup<usize, Counts, 64>,
    /// The cards of the root's stock, from each place on the tape to its end.
    pub(super) stock_from: [Counts; 33],
}

impl Partners {
    #[inline(always)]
    pub(super) fn new(board: &Board) -> Self {
        let by_points: [Cells; 16] =
            std::array::from_fn(|points| board.cells.worth(Value::new(points as u32)));
        let cells_worth = |value: Value| by_points[value.points() as usize];
        let mut new = Self {
            of_cell: [CellPartners::default(); _],
            of_tape_card: [Cells::EMPTY; _],
            cell_needs: Lookup::new([Counts::NONE; _]),
            cell_as_partner: Lookup::new([Counts::NONE; _]),
            tape_card: Lookup::new([Counts::one(Value::NONE); _]),
            stock_from: [Counts::NONE; _],
        };
        for cell in (board.pyramid - cells_worth(Value::TEN)).places() {
            let value = board.cells.of(Cells::at(cell));
            // A card is never free together with one that lies over or under it, however far apart they are.
            let in_pyramid = board.pyramid & cells_worth(value.partner()) & CAN_BE_FREE_WITH[cell];
            new.of_cell[cell] = CellPartners { in_pyramid, on_tape: board.tape.worth(value.partner()) };
            new.cell_needs[cell] = Counts::one(value.partner());
            new.cell_as_partner[cell] = if in_pyramid.is_empty() { Counts::NONE } else { Counts::one(value) };
        }
        for place in (0..TAPE_SIZE).rev() {
            let value = board.tape.of(Pile::at(place));
            let in_stock = if board.stock.meets(Pile::at(place)) { Counts::one(value) } else { Counts::NONE };
            new.of_tape_card[place] = cells_worth(value.partner());
            new.tape_card[place] = Counts::one(value);
            new.stock_from[place] = new.stock_from[place + 1] + in_stock;
        }
        new
    }

    #[inline(always)]
    pub(super) fn root(&self, &Board { pyramid, waste, stock, .. }: &Board) -> Node {
        let sum = |counts: &[Counts]| counts.iter().fold(Counts::NONE, |sum, &one| sum + one);
        let (needs, inner_partners) = (sum(&self.cell_needs.0), sum(&self.cell_as_partner.0));
        Node { pyramid, waste, stock, needs, inner_partners, ..Node::default() }
    }

    /// `node` with the card in `cell` removed, as one half of its pair.
    #[inline(always)]
    pub(super) fn remove_cell(&self, mut node: Node, cell: usize) -> Node {
        node.pyramid = node.pyramid ^ Cells::at(cell);
        node.needs = node.needs - self.cell_needs[cell];
        node.inner_partners = node.inner_partners - self.cell_as_partner[cell];
        node.removed.cells = node.removed.cells | Cells::at(cell);
        node
    }

    #[inline(always)]
    pub(super) fn top_of(&self, waste: Pile) -> Counts {
        self.tape_card[waste.last_place()]
    }

    /// The rule of buried cards. It takes them out of the node's waste, and returns the cards that stay in it.
    ///
    /// The waste can be removed only from the top, and each card uses up a partner in the pyramid. The first card for
    /// which none is left stays for good, and so do all below it. Leaving them out makes more positions equal.
    #[inline(always)]
    pub(super) fn drop_buried(&self, node: &mut Node) -> Counts {
        let mut within_reach = Counts::NONE;
        // Top card first, because clearing the lowest bit of a word is quicker than clearing the highest.
        let mut reversed = node.waste.bits().reverse_bits();
        loop {
            let reversed_place = reversed.trailing_zeros();
            // When the waste runs out this is 63, which is past the tape and so ends the loop.
            let place = reversed_place ^ 31;
            let with_this_card = within_reach + self.tape_card[place as usize];
            if !with_this_card.fit_in(node.needs) {
                let from_here_down = Pile::from_bits((u64::from(u32::MAX) >> reversed_place) as u32);
                node.waste = node.waste - from_here_down;
                return within_reach;
            }
            within_reach = with_this_card;
            reversed &= reversed - 1;
        }
    }

    /// The rule of too few partners: some value is needed more often than it is there. This is
    /// [`Board::lacks_partners`], from the counts that a node keeps up to date.
    #[inline(always)]
    pub(super) fn are_too_few(&self, node: &Node, in_waste: Counts) -> bool {
        let on_tape = in_waste + self.stock_from[node.stock.first_place()];
        let lacks_a_value = !node.needs.fit_in(node.inner_partners + on_tape);
        // Fives pair with each other, so an odd number in the pyramid needs one from the tape.
        let lacks_a_five = (node.needs.of(Value::FIVE) % 2 == 1) & (on_tape.of(Value::FIVE) == 0);
        lacks_a_value | lacks_a_five
    }
}
