//! The complete search of Roman when a draw is legal at any time.
//!
//! Pruning: a draw is made only on the way to the card that the next removal takes. Any other can be put
//! off: it does nothing for a pair within the pyramid. A free Ten is taken at once: it pairs with nothing,
//! and taking it only frees cards.

use std::hint::select_unpredictable as choose;

use super::board::{Board, Line, keep_if, lowest, slots};
use super::counts::Counts;
use crate::games::roman::position::{BESIDE, PYRAMID_SIZE, ROWS, bits, free_cells};
use crate::{Failure, Halt, Meter, SplitMix64, memory};

/// Each of 21 removals leaves others to try: up to eight cards for each of six cells, and nine pairs.
const MOST_PENDING: usize = PYRAMID_SIZE * (8 * ROWS + 16);

#[derive(Clone, Copy, Default)]
struct Node {
    pyramid: u32,
    waste: u32,
    stock: u32,
    /// No two of these cells are to be removed together.
    asleep: u32,
    /// The removal that led here, and how many came before it.
    removed_cells: u32,
    removed_from_tape: u32,
    depth: u32,
    /// The top cards of the waste that a line must take to be worth searching.
    debt: Counts,
    /// The partners that the pyramid's cards need.
    needs: Counts,
    /// The pyramid's cards that could be the partner of another.
    offers: Counts,
}

/// The buffers of a search, kept from one to the next.
#[derive(Default)]
pub(super) struct AnyTime {
    stack: Vec<Node>,
    searched: Searched,
}

impl AnyTime {
    /// The way to win `board`, if there is one.
    #[inline(always)]
    pub(super) fn search(&mut self, board: &Board, meter: &mut Meter) -> Result<Option<Line>, Halt> {
        meter.hold(Searched::BYTES + MOST_PENDING * size_of::<Node>())?;
        meter.spend(1)?;
        if board.lacks_partners() {
            return Ok(None);
        }
        let (layout, mut removals) = (Layout::new(board), [0; 32]);
        self.searched.clear()?;
        memory::pad(&mut self.stack, MOST_PENDING)?;
        self.stack[0] = layout.root(board);
        let mut height = 1;
        while height > 0 {
            height -= 1;
            let mut node = self.stack[height];
            meter.spend(1)?;
            removals[node.depth as usize % 32] = slots(node.removed_cells, node.removed_from_tape);
            let tens = layout.cells_worth[10];
            node.pyramid &= !(free_cells(node.pyramid) & tens);
            while free_cells(node.pyramid) & tens != 0 {
                node.pyramid &= !(free_cells(node.pyramid) & tens);
            }
            if node.pyramid == 0 {
                return Ok(Some(removals[1..=node.depth as usize].iter().copied().collect()));
            }
            let within_reach = layout.drop_buried(&mut node);
            // Pruning: if this pyramid was searched in vain with no smaller a stock, then so was every
            // line from here that leaves the waste alone. So its top card is owed.
            let seen_sooner = self.searched.insert(u64::from(node.pyramid) | 1 << 32, node.stock);
            let top = layout.tape_cards[node.waste.checked_ilog2().unwrap_or(32) as usize];
            node.debt = choose(seen_sooner & (node.debt == Counts::NONE), top, node.debt);
            let cannot_pay = !node.debt.fit_in(node.needs);
            let is_known = self.searched.insert(slots(node.pyramid, node.waste | node.stock), node.stock);
            if !(cannot_pay | is_known | layout.lacks_partners(&node, within_reach)) {
                height = layout.push_children(&node, &mut self.stack, height);
            }
        }
        Ok(None)
    }
}

#[inline(always)]
fn top_of(waste: u32) -> u32 {
    (1u64 << 31 >> waste.leading_zeros()) as u32
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: u64,
    /// The largest stock with which these cards were searched.
    stock: u32,
    generation: u32,
}

/// Sets of cards that were searched, by exact key. One that is overwritten is searched again.
#[derive(Default)]
struct Searched {
    entries: Vec<Entry>,
    generation: u32,
}

impl Searched {
    const BITS: u32 = 12;
    const BYTES: usize = size_of::<Entry>() << Self::BITS;

    fn clear(&mut self) -> Result<(), Failure> {
        self.generation = self.generation.wrapping_add(1);
        if self.entries.is_empty() || self.generation == 0 {
            *self = Self { entries: memory::defaults(1 << Self::BITS)?, generation: 1 };
        }
        Ok(())
    }

    /// Whether these cards were met before with no smaller a stock.
    ///
    /// Pruning: drawing leads from there to here. And that search has ended, in vain, because it cannot
    /// have led here: every removal shrinks the pyramid.
    #[inline(always)]
    fn insert(&mut self, key: u64, stock: u32) -> bool {
        let entry = &mut self.entries[(key.wrapping_mul(SplitMix64::GAMMA) >> (64 - Self::BITS)) as usize];
        let known = (entry.key == key) & (entry.generation == self.generation) & (entry.stock >= stock);
        *entry = Entry { key, stock: choose(known, entry.stock, stock), generation: self.generation };
        known
    }
}

/// A board, laid out for looking up.
struct Layout {
    cells_worth: [u32; 16],
    /// The partners of each cell, in the pyramid and on the tape.
    cell_partners: [(u32, u32); 33],
    tape_partners: [u32; 32],
    cell_needs: [Counts; 32],
    cell_offers: [Counts; 32],
    /// Past the tape they are worth 0. Nothing needs those, so every walk ends there.
    tape_cards: [Counts; 64],
    /// The cards of the first stock from each place on the tape on.
    stock_from: [Counts; 33],
}

impl Layout {
    #[inline(always)]
    fn new(board: &Board) -> Self {
        let cells_worth: [u32; 16] = std::array::from_fn(|value| board.cells.worth(value as u32));
        let mut layout = Self {
            cells_worth,
            cell_partners: [(0, 0); 33],
            tape_partners: [0; 32],
            cell_needs: [Counts::NONE; 32],
            cell_offers: [Counts::NONE; 32],
            tape_cards: [Counts::one(0); 64],
            stock_from: [Counts::NONE; 33],
        };
        for cell in bits(board.pyramid & !cells_worth[10]).map(usize::from) {
            let value = board.cells.of(1 << cell);
            // Pruning: a card pairs with none that lies over or under it, however far apart.
            let in_pyramid = board.pyramid & cells_worth[10 - value as usize] & BESIDE[cell];
            layout.cell_partners[cell] = (in_pyramid, board.tape.worth(10 - value));
            layout.cell_needs[cell] = Counts::one(10 - value);
            layout.cell_offers[cell] = if in_pyramid == 0 { Counts::NONE } else { Counts::one(value) };
        }
        for slot in (0..31).rev() {
            let value = board.tape.of(1 << slot);
            layout.tape_partners[slot] = cells_worth[10 - value as usize];
            layout.tape_cards[slot] = Counts::one(value);
            layout.stock_from[slot] = layout.stock_from[slot + 1]
                + if board.stock >> slot & 1 == 1 { Counts::one(value) } else { Counts::NONE };
        }
        layout
    }

    #[inline(always)]
    fn root(&self, &Board { pyramid, waste, stock, .. }: &Board) -> Node {
        let sum = |counts: &[Counts]| counts.iter().fold(Counts::NONE, |sum, &one| sum + one);
        Node {
            pyramid,
            waste,
            stock,
            needs: sum(&self.cell_needs),
            offers: sum(&self.cell_offers),
            ..Node::default()
        }
    }

    /// Pruning: the waste goes from the top down, each card with a pyramid card of its own. Where those run
    /// out, the rest stays for good and is left out. Returns the cards above that.
    #[inline(always)]
    fn drop_buried(&self, node: &mut Node) -> Counts {
        // Reversed, because clearing the lowest bit is quicker than clearing the highest.
        let (mut within_reach, mut buried) = (Counts::NONE, node.waste.reverse_bits());
        loop {
            let depth = buried.trailing_zeros();
            let with_next = within_reach + self.tape_cards[(depth ^ 31) as usize % 64];
            if !with_next.fit_in(node.needs) {
                node.waste &= !(u64::from(u32::MAX) >> depth) as u32;
                return within_reach;
            }
            (within_reach, buried) = (with_next, buried & (buried - 1));
        }
    }

    /// As [`Board::lacks_partners`].
    #[inline(always)]
    fn lacks_partners(&self, node: &Node, in_waste: Counts) -> bool {
        let on_tape = in_waste + self.stock_from[node.stock.trailing_zeros() as usize];
        !node.needs.fit_in(node.offers + on_tape) | (node.needs.of(5) % 2 == 1) & (on_tape.of(5) == 0)
    }

    /// Pushes the removals that keep what is owed within reach, so that the fewest draws are tried first.
    /// Returns the new height of the stack.
    #[inline(always)]
    fn push_children(&self, node: &Node, stack: &mut [Node], mut height: usize) -> usize {
        let (free, top) = (free_cells(node.pyramid), top_of(node.waste));
        let (mut paired, mut wanted, mut rest) = (0, 0, free);
        for _ in 0..ROWS {
            let (cells, tape) = self.cell_partners[rest.trailing_zeros() as usize];
            (paired, wanted, rest) = (paired | cells & free, wanted | tape, rest & rest.wrapping_sub(1));
        }
        let without = |node: Node, cell: u32| Node {
            pyramid: node.pyramid ^ 1 << (cell % 32),
            needs: node.needs - self.cell_needs[cell as usize % 32],
            offers: node.offers - self.cell_offers[cell as usize % 32],
            removed_cells: node.removed_cells | 1 << (cell % 32),
            ..node
        };
        let parent = Node { removed_cells: 0, removed_from_tape: 0, depth: node.depth + 1, ..*node };
        let whole_stock = self.stock_from[node.stock.trailing_zeros() as usize];

        // One loop for all pairs of a card and a cell: the end of an inner one would be mispredicted.
        let (mut matches, mut tried) = (wanted & (top | node.stock), 0);
        while matches != 0 {
            let slot = matches.ilog2() as usize;
            let (card, cells) = (1 << slot, free & self.tape_partners[slot] & !tried);
            let card_is_done = cells == lowest(cells);
            (matches, tried) =
                (matches ^ keep_if(card_is_done, card), keep_if(!card_is_done, tried | lowest(cells)));

            let drawn = node.stock & (card - 1);
            let (waste, stock) = (node.waste & !card | drawn, node.stock & !(drawn | card));
            let change = choose(
                card == top,
                Counts::NONE - self.tape_cards[slot],
                whole_stock - self.stock_from[slot],
            );
            let debt = choose(node.debt == Counts::NONE, Counts::NONE, node.debt + change);
            // Pruning: a line that takes a pair that is free now can take it first, as the children below
            // do. So the pairs sleep in these.
            let child = Node { waste, stock, debt, asleep: paired, removed_from_tape: card, ..parent };
            let child = without(child, cells.trailing_zeros());
            stack[height] = child;
            height += usize::from(debt.fit_in(child.needs));
        }
        for cell in bits(paired & !node.asleep) {
            for other in
                bits(free & self.cell_partners[usize::from(cell)].0 & (node.asleep | ((1 << cell) - 1)))
            {
                let child = without(without(parent, cell.into()), other.into());
                stack[height] = child;
                height += usize::from(child.debt.fit_in(child.needs));
            }
        }
        height
    }
}
