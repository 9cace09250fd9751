//! The complete search of Roman when a draw is legal at any time.
//!
//! Pruning: a draw is made only on the way to the card that the next removal takes. Any other can be put
//! off: it does nothing for a pair within the pyramid. A free Ten is taken at once: it pairs with nothing,
//! and taking it only frees cards.

use std::hint::select_unpredictable as choose;

use super::board::{Board, Line, Pair};
use super::counts::Counts;
use crate::games::roman::cards::Value;
use crate::games::roman::slots::{BESIDE, Cells, PYRAMID_SIZE, Pile, ROWS, TAPE_SIZE};
use crate::model::lookup::Lookup;
use crate::{Failure, Halt, Meter, SplitMix64, memory};

/// Each of 21 removals leaves others to try: up to eight cards for each of six cells, and nine pairs.
const MOST_PENDING: usize = PYRAMID_SIZE * (8 * ROWS + 16);

#[derive(Clone, Copy, Default)]
struct Node {
    pyramid: Cells,
    waste: Pile,
    stock: Pile,
    /// The sleep set: no two of these cells are to be removed together.
    asleep: Cells,
    /// The pair that led here, and how many came before it.
    removed: Pair,
    depth: u32,
    /// The top cards of the waste that a line must take to be worth searching.
    must_take: Counts,
    /// The partners that the pyramid's cards need.
    needs: Counts,
    /// The pyramid's cards that could be the partner of another.
    offers: Counts,
}

/// The buffers of a search, kept from one to the next.
#[derive(Default)]
pub(super) struct AnyTime {
    stack: Vec<Node>,
    searched: Transpositions,
}

impl AnyTime {
    /// The way to win `board`, if there is one.
    #[inline(always)]
    pub(super) fn search(&mut self, board: &Board, meter: &mut Meter) -> Result<Option<Line>, Halt> {
        meter.check_memory(Transpositions::BYTES + MOST_PENDING * size_of::<Node>())?;
        meter.spend(1)?;
        if board.lacks_partners() {
            return Ok(None);
        }
        let (partners, mut line) = (Partners::new(board), Lookup::<usize, _, 32>::new([Pair::default(); _]));
        let tens = board.cells.worth(Value::TEN);
        self.searched.clear()?;
        memory::pad(&mut self.stack, MOST_PENDING)?;
        self.stack[0] = partners.root(board);
        let mut height = 1;
        while height > 0 {
            height -= 1;
            let mut node = self.stack[height];
            meter.spend(1)?;
            line[node.depth as usize] = node.removed;
            // The first Tens go without a test, which would be mispredicted.
            node.pyramid = node.pyramid - (node.pyramid.free() & tens);
            while node.pyramid.free().meets(tens) {
                node.pyramid = node.pyramid - (node.pyramid.free() & tens);
            }
            if node.pyramid.is_empty() {
                return Ok(Some(line.0[1..=node.depth as usize].iter().copied().collect()));
            }
            let within_reach = partners.drop_buried(&mut node);
            // Pruning: if this pyramid was searched in vain with no smaller a stock, then so was every
            // line from here that leaves the waste alone. So a line must take its top card.
            let seen_sooner = self.searched.insert(Key::of_pyramid(&node), node.stock);
            let top = partners.tape_cards[node.waste.last_place()];
            node.must_take = choose(seen_sooner & (node.must_take == Counts::NONE), top, node.must_take);
            let cannot_take = !node.must_take.fit_in(node.needs);
            let is_known = self.searched.insert(Key::of_all_cards(&node), node.stock);
            if !(cannot_take | is_known | partners.are_too_few(&node, within_reach)) {
                height = partners.push_children(&node, &mut self.stack, height);
            }
        }
        Ok(None)
    }
}

/// A set of cards, exactly: the pyramid's cells, and above them the tape or else a bit that no tape has.
#[derive(Clone, Copy, Default, PartialEq)]
struct Key(u64);

impl Key {
    #[inline(always)]
    fn of_pyramid(node: &Node) -> Self {
        Self(u64::from(node.pyramid.bits()) | 1 << 32)
    }

    #[inline(always)]
    fn of_all_cards(node: &Node) -> Self {
        Self(u64::from(node.pyramid.bits()) | u64::from((node.waste | node.stock).bits()) << 33)
    }
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: Key,
    /// The largest stock with which these cards were searched.
    stock: Pile,
    generation: u32,
}

/// Sets of cards that were searched, by exact key. One that is overwritten is searched again.
#[derive(Default)]
struct Transpositions {
    entries: Vec<Entry>,
    generation: u32,
}

impl Transpositions {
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
    fn insert(&mut self, key: Key, stock: Pile) -> bool {
        let entry = &mut self.entries[(key.0.wrapping_mul(SplitMix64::GAMMA) >> (64 - Self::BITS)) as usize];
        let is_same = (entry.key == key) & (entry.generation == self.generation);
        // Every stock is an end of the first one, so the larger set is the larger number.
        let known = is_same & (entry.stock.bits() >= stock.bits());
        *entry = Entry { key, stock: choose(known, entry.stock, stock), generation: self.generation };
        known
    }
}

/// What each card of a board pairs with, by its place.
struct Partners {
    /// The partners of each cell, in the pyramid and on the tape. The last entry is for no cell.
    of_cell: [(Cells, Pile); 33],
    of_tape_card: [Cells; 32],
    cell_needs: Lookup<usize, Counts, 32>,
    cell_offers: Lookup<usize, Counts, 32>,
    /// Past the tape they have no value. Nothing needs those, so every walk ends there.
    tape_cards: Lookup<usize, Counts, 64>,
    /// The cards of the first stock from each place on the tape on.
    stock_from: [Counts; 33],
}

impl Partners {
    #[inline(always)]
    fn new(board: &Board) -> Self {
        let by_points: [Cells; 16] =
            std::array::from_fn(|points| board.cells.worth(Value::new(points as u32)));
        let cells_worth = |value: Value| by_points[value.points() as usize];
        let mut new = Self {
            of_cell: [(Cells::EMPTY, Pile::EMPTY); _],
            of_tape_card: [Cells::EMPTY; _],
            cell_needs: Lookup::new([Counts::NONE; _]),
            cell_offers: Lookup::new([Counts::NONE; _]),
            tape_cards: Lookup::new([Counts::one(Value::NONE); _]),
            stock_from: [Counts::NONE; _],
        };
        for cell in (board.pyramid - cells_worth(Value::TEN)).places() {
            let value = board.cells.of(Cells::at(cell));
            // Pruning: a card pairs with none that lies over or under it, however far apart.
            let in_pyramid = board.pyramid & cells_worth(value.partner()) & BESIDE[cell];
            new.of_cell[cell] = (in_pyramid, board.tape.worth(value.partner()));
            new.cell_needs[cell] = Counts::one(value.partner());
            new.cell_offers[cell] = if in_pyramid.is_empty() { Counts::NONE } else { Counts::one(value) };
        }
        for place in (0..TAPE_SIZE).rev() {
            let value = board.tape.of(Pile::at(place));
            let in_stock = if board.stock.meets(Pile::at(place)) { Counts::one(value) } else { Counts::NONE };
            new.of_tape_card[place] = cells_worth(value.partner());
            new.tape_cards[place] = Counts::one(value);
            new.stock_from[place] = new.stock_from[place + 1] + in_stock;
        }
        new
    }

    #[inline(always)]
    fn root(&self, &Board { pyramid, waste, stock, .. }: &Board) -> Node {
        let sum = |counts: &[Counts]| counts.iter().fold(Counts::NONE, |sum, &one| sum + one);
        Node {
            pyramid,
            waste,
            stock,
            needs: sum(&self.cell_needs.0),
            offers: sum(&self.cell_offers.0),
            ..Node::default()
        }
    }

    /// Pruning: the waste goes from the top down, each card with a pyramid card of its own. Where those run
    /// out, the rest stays for good and is left out. Returns the cards above that.
    #[inline(always)]
    fn drop_buried(&self, node: &mut Node) -> Counts {
        // Reversed, because clearing the lowest bit is quicker than clearing the highest.
        let (mut within_reach, mut buried) = (Counts::NONE, node.waste.bits().reverse_bits());
        loop {
            let depth = buried.trailing_zeros();
            let with_next = within_reach + self.tape_cards[(depth ^ 31) as usize];
            if !with_next.fit_in(node.needs) {
                node.waste = node.waste - Pile::from_bits((u64::from(u32::MAX) >> depth) as u32);
                return within_reach;
            }
            (within_reach, buried) = (with_next, buried & (buried - 1));
        }
    }

    /// As [`Board::lacks_partners`].
    #[inline(always)]
    fn are_too_few(&self, node: &Node, in_waste: Counts) -> bool {
        let on_tape = in_waste + self.stock_from[node.stock.first_place()];
        let lacks_a_value = !node.needs.fit_in(node.offers + on_tape);
        let lacks_a_five = (node.needs.of(Value::FIVE) % 2 == 1) & (on_tape.of(Value::FIVE) == 0);
        lacks_a_value | lacks_a_five
    }

    /// `node` with the card in `cell` removed.
    #[inline(always)]
    fn without(&self, node: Node, cell: usize) -> Node {
        Node {
            pyramid: node.pyramid ^ Cells::at(cell),
            needs: node.needs - self.cell_needs[cell],
            offers: node.offers - self.cell_offers[cell],
            removed: Pair { cells: node.removed.cells | Cells::at(cell), ..node.removed },
            ..node
        }
    }

    /// Pushes the removals after which [`Node::must_take`] can still be taken, so that the fewest draws are
    /// tried first. Returns the new height of the stack.
    #[inline(always)]
    fn push_children(&self, node: &Node, stack: &mut [Node], mut height: usize) -> usize {
        let (free, top) = (node.pyramid.free(), node.waste.highest());
        let (mut paired, mut wanted, mut rest) = (Cells::EMPTY, Pile::EMPTY, free);
        for _ in 0..ROWS {
            let (cells, tape) = self.of_cell[rest.first_place()];
            (paired, wanted, rest) = (paired | (cells & free), wanted | tape, rest.without_lowest());
        }
        let parent = Node { removed: Pair::default(), depth: node.depth + 1, ..*node };
        let whole_stock = self.stock_from[node.stock.first_place()];

        // One loop for all pairs of a card and a cell: the end of an inner one would be mispredicted.
        let (mut matches, mut tried) = (wanted & (top | node.stock), Cells::EMPTY);
        while !matches.is_empty() {
            let place = matches.last_place();
            let (card, cells) = (Pile::at(place), (free & self.of_tape_card[place]) - tried);
            let card_is_done = cells.has_at_most_one();
            matches = matches ^ card.keep_if(card_is_done);
            tried = (tried | cells.lowest()).keep_if(!card_is_done);

            let drawn = node.stock & Pile::below(place);
            let (waste, stock) = ((node.waste - card) | drawn, node.stock - (drawn | card));
            // Taking the top leaves one card less to take, and each card that is drawn onto it one more.
            let change = choose(
                card == top,
                Counts::NONE - self.tape_cards[place],
                whole_stock - self.stock_from[place],
            );
            let must_take = choose(node.must_take == Counts::NONE, Counts::NONE, node.must_take + change);
            // Pruning: a line that takes a pair that is free now can take it first, as the children below
            // do. So the pairs sleep in these.
            let removed = Pair { cells: Cells::EMPTY, tape: card };
            let child = Node { waste, stock, must_take, asleep: paired, removed, ..parent };
            let child = self.without(child, cells.first_place());
            stack[height] = child;
            height += usize::from(must_take.fit_in(child.needs));
        }
        for cell in (paired - node.asleep).places() {
            // A pair of two cells that are awake is met once, from the higher.
            let others = free & self.of_cell[cell].0 & (node.asleep | Cells::below(cell));
            for other in others.places() {
                let child = self.without(self.without(parent, cell), other);
                stack[height] = child;
                height += usize::from(child.must_take.fit_in(child.needs));
            }
        }
        height
    }
}
