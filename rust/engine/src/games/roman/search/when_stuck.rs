//! The complete search of Roman when a draw waits until no removal is legal.
//!
//! Draws are then forced, so the search skips to the next card that matches. A deal takes some forty steps
//! and needs no table. [`step`] has no branch, so that many boards can take it side by side.

use std::hint::select_unpredictable as choose;

use super::board::{Board, Line, Pair, Values};
use crate::games::roman::cards::Value;
use crate::games::roman::slots::{Cells, PYRAMID_SIZE, Pile, Pyramid, Tape};
use crate::model::bits::set_bits;
use crate::simd::lanes::{LANES, lane_mask};
use crate::{Halt, Meter};

/// A cell that the pyramid does not have. It stands for the top of the waste.
const TOP: Cells = Cells::at(31);

/// A position, and which of its removals are left to try.
#[derive(Clone, Copy, Default)]
struct Node {
    pyramid: Cells,
    waste: Pile,
    stock: Pile,
    /// The sleep set: no two of these cards are to be removed together.
    asleep: Cells,
    /// The partners already tried for the first card that is awake.
    tried: Cells,
}

impl Node {
    #[inline(always)]
    fn of(&Board { pyramid, waste, stock, .. }: &Board) -> Self {
        Self { pyramid, waste, stock, ..Self::default() }
    }

    #[inline(always)]
    fn to_words(self) -> [u32; 5] {
        [self.pyramid.bits(), self.waste.bits(), self.stock.bits(), self.asleep.bits(), self.tried.bits()]
    }

    #[inline(always)]
    fn from_words([pyramid, waste, stock, asleep, tried]: [u32; 5]) -> Self {
        let (cells, pile) = (Cells::from_bits, Pile::from_bits);
        Self {
            pyramid: cells(pyramid),
            waste: pile(waste),
            stock: pile(stock),
            asleep: cells(asleep),
            tried: cells(tried),
        }
    }
}

struct Step {
    /// After one removal.
    child: Node,
    /// The same position with that removal ruled out.
    sibling: Node,
    /// Empty unless the removal was a pair.
    removed: Pair,
    has_child: bool,
    has_sibling: bool,
}

/// Takes the first removal that is left to try, after the draws that are forced. `worth` gives the slots
/// of a value, which the lanes keep ready.
///
/// Pruning: a free Ten is taken at once. It pairs with nothing, taking it only frees cards, and no draw
/// can come before it goes. So any winning line can be reordered to take it first.
#[inline(always)]
fn step(
    cells: Values<Pyramid>,
    tape: Values<Tape>,
    worth: impl Fn(Value) -> (Cells, Pile),
    node: Node,
) -> Step {
    let tens = worth(Value::TEN).0;
    let pyramid = node.pyramid - (node.pyramid.free() & tens);
    let free = pyramid.free();
    let newly_free_tens = free & tens;

    let (paired_cells, wanted_on_tape) = find_partners(worth, free);
    let old_top = node.waste.highest_in_lanes();
    let pyramid_has_removal = !(paired_cells | newly_free_tens).is_empty();
    let is_stuck = !pyramid_has_removal & !old_top.meets(wanted_on_tape);

    // Drawing goes on up to the first card that has a free partner, and wakes every card.
    let next_match = (node.stock & wanted_on_tape).lowest();
    let drawn = (node.stock & next_match.up_to_lowest()).keep_if(is_stuck & !next_match.is_empty());
    let (waste, stock, asleep) = (node.waste | drawn, node.stock ^ drawn, node.asleep.keep_if(!is_stuck));
    let top = choose(is_stuck, next_match, old_top);

    // From here on the top of the waste is one more cell.
    let values = Values([0, 1, 2, 3].map(|bit| cells.0[bit] | TOP.keep_if(tape.0[bit].meets(top))));
    let partners_of_top = free & cells.worth(tape.of(top).partner());
    let paired = paired_cells | partners_of_top | TOP.keep_if(!partners_of_top.is_empty());
    let choice = choose_pair(values, paired, asleep, node.tried);

    let takes_tens = !newly_free_tens.is_empty();
    let removed = choose(takes_tens, newly_free_tens, choice.pair);
    let removed_from_tape = top.keep_if(removed.meets(TOP));
    Step {
        child: Node {
            pyramid: pyramid - removed,
            waste: waste ^ removed_from_tape,
            stock,
            asleep: asleep - removed,
            tried: Cells::EMPTY,
        },
        sibling: Node { pyramid, waste, stock, asleep: choice.asleep_after, tried: choice.tried_after },
        removed: Pair { cells: removed - TOP - tens, tape: removed_from_tape },
        has_child: !removed.is_empty() | pyramid.is_empty(),
        has_sibling: !takes_tens & !(paired - choice.asleep_after).is_empty(),
    }
}

/// The `free` cells that pair with another free cell, and the cards of the tape that pair with one.
#[inline(always)]
fn find_partners(worth: impl Fn(Value) -> (Cells, Pile), free: Cells) -> (Cells, Pile) {
    let (mut wanted_cells, mut wanted_on_tape) = (Cells::EMPTY, Pile::EMPTY);
    for value in Value::paired() {
        let (is_free, (cells, tape)) = (free.meets(worth(value).0), worth(value.partner()));
        wanted_cells = wanted_cells | cells.keep_if(is_free);
        wanted_on_tape = wanted_on_tape | tape.keep_if(is_free);
    }
    // A Five is not its own partner.
    let fives = free & worth(Value::FIVE).0;
    let lone_five = fives.keep_if(fives.has_at_most_one());
    ((free & wanted_cells) - lone_five, wanted_on_tape)
}

/// A pair to try, and what rules it out afterwards.
struct Choice {
    /// Empty if every card is asleep.
    pair: Cells,
    asleep_after: Cells,
    tried_after: Cells,
}

/// The next pair among the `paired` cards, each of which has a partner there.
///
/// Pruning: a line that takes a pair that is free now, after other removals, can take it first instead,
/// which only frees cards sooner. No draw comes between, for none is legal while the pair is there, so
/// the top of the waste stays on top as well. Once a pair has been tried first, it therefore sleeps.
#[inline(always)]
fn choose_pair(values: Values<Pyramid>, paired: Cells, asleep: Cells, tried: Cells) -> Choice {
    let first = (paired - asleep).lowest();
    let value = values.of(first);
    let same_value = paired & values.worth(value);
    let its_partners = (paired & values.worth(value.partner())) - first;

    // If `first` has only one partner, which is awake, every pair of these values holds that card. Going
    // through its partners then meets each pair once.
    let from_partner = its_partners.has_at_most_one() & !its_partners.meets(asleep);
    let card = choose(from_partner, its_partners, first);
    let partners = choose(from_partner, same_value - its_partners, its_partners);

    let partner = (partners - tried).lowest();
    let tried = tried | partner;
    let card_is_done = tried == partners;
    // The partners sleep as well if the card was the only partner of each.
    let is_their_only_partner = from_partner | (same_value == first);
    let falling_asleep = card | partners.keep_if(is_their_only_partner);
    Choice {
        pair: card | partner,
        asleep_after: asleep | falling_asleep.keep_if(card_is_done),
        tried_after: tried.keep_if(!card_is_done),
    }
}

/// The way to win `board`, if there is one.
pub(super) fn search(board: &Board, meter: &mut Meter) -> Result<Option<Line>, Halt> {
    meter.spend(1)?;
    let mut line = Line::new();
    let mut pending = if board.lacks_partners() { vec![] } else { vec![(Node::of(board), 0)] };
    while let Some((node, depth)) = pending.pop() {
        meter.spend(1)?;
        line.truncate(depth);
        let step =
            step(board.cells, board.tape, |value| (board.cells.worth(value), board.tape.worth(value)), node);
        if step.has_sibling {
            pending.push((step.sibling, depth));
        }
        if !step.removed.cells.is_empty() {
            line.push(step.removed);
        }
        if step.child.pyramid.is_empty() {
            return Ok(Some(line));
        }
        if step.has_child {
            pending.push((step.child, line.len()));
        }
    }
    Ok(None)
}

/// Whether a board can be won, and how many nodes [`search`] spends on it.
#[derive(Clone, Copy)]
pub(super) struct Decision {
    pub(super) won: bool,
    pub(super) nodes: u32,
}

/// Decides every board as [`search`] does, with a board in each vector lane.
#[inline(always)]
pub(super) fn decide_all(boards: &[Board], decisions: &mut Vec<Decision>) {
    // Until its search, `won` says whether a board has enough partners.
    decisions.resize(boards.len(), Decision { won: false, nodes: 1 });
    for (decision, board) in decisions.iter_mut().zip(boards) {
        decision.won = !board.lacks_partners();
    }
    let mut next = 0;
    let mut lanes = Searches::new();
    // Each lane's board, and the step at which its search began.
    let mut loaded = [(0, 0); LANES];
    let (mut busy, mut idle, mut steps) = (0u64, u64::MAX, 0);
    loop {
        for lane in set_bits(idle) {
            let Some(index) = (next..boards.len()).find(|&index| decisions[index].won) else { break };
            lanes.load(lane, &boards[index]);
            (loaded[lane], next) = ((index, steps), index + 1);
            busy |= 1 << lane;
        }
        if busy == 0 {
            return;
        }
        let (won, lost) = lanes.step(busy);
        steps += 1;
        idle = won | lost;
        busy &= !idle;
        for lane in set_bits(idle) {
            let (index, first_step) = loaded[lane];
            decisions[index] = Decision { won: won >> lane & 1 != 0, nodes: 1 + steps - first_step };
        }
    }
}

/// So many words for each lane.
type Words<const COUNT: usize> = [[u32; LANES]; COUNT];

#[repr(align(64))]
struct Searches {
    cells: Words<4>,
    tape: Words<4>,
    /// The cells and the tape's slots of each value.
    worth: [Words<2>; 11],
    nodes: Words<5>,
    siblings: Words<5>,
    /// A sibling is pushed only with a removal, so there are no more of them than cards.
    pending: [[[u32; 5]; PYRAMID_SIZE]; LANES],
    depths: [u8; LANES],
}

impl Searches {
    #[inline(always)]
    fn new() -> Self {
        let (values, nodes) = ([[0; LANES]; 4], [[0; LANES]; 5]);
        Self {
            cells: values,
            tape: values,
            worth: [[[0; LANES]; 2]; _],
            nodes,
            siblings: nodes,
            pending: [[[0; 5]; PYRAMID_SIZE]; LANES],
            depths: [0; LANES],
        }
    }

    #[inline(always)]
    fn load(&mut self, lane: usize, board: &Board) {
        write(&mut self.cells, lane, board.cells.0.map(Cells::bits));
        write(&mut self.tape, lane, board.tape.0.map(Pile::bits));
        for value in (1..11).map(Value::new) {
            let slots = [board.cells.worth(value).bits(), board.tape.worth(value).bits()];
            write(&mut self.worth[value.points() as usize], lane, slots);
        }
        write(&mut self.nodes, lane, Node::of(board).to_words());
        self.depths[lane] = 0;
    }

    /// Returns which of the `busy` lanes have now won, and which have nothing left to try.
    #[inline(always)]
    fn step(&mut self, busy: u64) -> (u64, u64) {
        let mut flags = [[0; LANES]; 3];
        for lane in 0..LANES {
            let cells = Values(read(&self.cells, lane).map(Cells::from_bits));
            let tape = Values(read(&self.tape, lane).map(Pile::from_bits));
            let worth = |value: Value| {
                let [cells, tape] = read(&self.worth[value.points() as usize], lane);
                (Cells::from_bits(cells), Pile::from_bits(tape))
            };
            let step = step(cells, tape, worth, Node::from_words(read(&self.nodes, lane)));
            write(&mut self.nodes, lane, step.child.to_words());
            write(&mut self.siblings, lane, step.sibling.to_words());
            write(
                &mut flags,
                lane,
                [step.has_sibling as u32, !step.has_child as u32, step.child.pyramid.is_empty() as u32],
            );
        }
        let mut masks = [busy; 3];
        for (mask, flags) in masks.iter_mut().zip(&flags) {
            *mask &= lane_mask(|lane| flags[lane] != 0);
        }
        let [forked, dead, won] = masks;
        for lane in set_bits(forked) {
            self.pending[lane][usize::from(self.depths[lane])] = read(&self.siblings, lane);
            self.depths[lane] += 1;
        }
        let mut lost = 0;
        for lane in set_bits(dead) {
            lost |= u64::from(self.depths[lane] == 0) << lane;
            self.depths[lane] = self.depths[lane].saturating_sub(1);
            write(&mut self.nodes, lane, self.pending[lane][usize::from(self.depths[lane])]);
        }
        (won, lost)
    }
}

#[inline(always)]
fn read<const COUNT: usize>(words: &Words<COUNT>, lane: usize) -> [u32; COUNT] {
    let mut values = [0; COUNT];
    for (value, lanes) in values.iter_mut().zip(words) {
        *value = lanes[lane];
    }
    values
}

#[inline(always)]
fn write<const COUNT: usize>(words: &mut Words<COUNT>, lane: usize, values: [u32; COUNT]) {
    for (value, lanes) in values.into_iter().zip(words) {
        lanes[lane] = value;
    }
}
