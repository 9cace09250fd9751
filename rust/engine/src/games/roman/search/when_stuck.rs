//! The complete search of Roman when a draw waits until no removal is legal.
//!
//! Draws are then forced, so the search skips to the next card that matches. A deal takes some forty steps
//! and needs no table. [`step`] has no branch, so that many boards can take it side by side.

use std::hint::select_unpredictable as choose;

use super::board::{Board, Line, Values, keep_if, lowest, slots, up_to_highest};
use crate::games::roman::position::{PYRAMID_SIZE, free_cells};
use crate::simd::lanes::{LANES, lane_mask, lanes_in};
use crate::{Halt, Meter};

/// Among the cells, the bit that stands for the top of the waste.
const TOP: u32 = 1 << 31;

/// A position, and which of its removals are left to try.
#[derive(Clone, Copy, Default)]
struct Node {
    pyramid: u32,
    waste: u32,
    stock: u32,
    /// No two of these cards are to be removed together.
    asleep: u32,
    /// The partners already tried for the first card that is awake.
    tried: u32,
}

impl Node {
    fn of(&Board { pyramid, waste, stock, .. }: &Board) -> Self {
        Self { pyramid, waste, stock, asleep: 0, tried: 0 }
    }
}

struct Step {
    /// After one removal.
    child: Node,
    /// The same position with that removal ruled out.
    sibling: Node,
    removed_cells: u32,
    removed_from_tape: u32,
    has_child: bool,
    has_sibling: bool,
}

/// Takes the first removal that is left to try.
///
/// Pruning: a free Ten is taken at once. It pairs with nothing, taking it only frees cards, and no draw
/// can come before it goes. So any winning line can be reordered to take it first.
///
/// Pruning: a line that takes a pair that is free now, after other removals, can take it first instead,
/// which only frees cards sooner. No draw comes between, for none is legal while the pair is there, so
/// the top of the waste stays on top as well. Once a pair has been tried first, it therefore sleeps.
#[inline(always)]
fn step(cells: Values, tape: Values, node: Node) -> Step {
    let tens = cells.worth(10);
    let pyramid = node.pyramid & !(free_cells(node.pyramid) & tens);
    let free = free_cells(pyramid);
    let more_tens = free & tens;

    let (mut wanted_cells, mut wanted_tape) = (0, 0);
    for value in 1..10 {
        let is_free = free & cells.worth(value) != 0;
        wanted_cells |= keep_if(is_free, cells.worth(10 - value));
        wanted_tape |= keep_if(is_free, tape.worth(10 - value));
    }
    let fives = free & cells.worth(5);
    let paired_cells = free & wanted_cells & !keep_if(fives == lowest(fives), fives);
    let below_top = up_to_highest(node.waste) >> 1;
    let stuck = paired_cells | more_tens | node.waste & !below_top & wanted_tape == 0;

    let next_match = lowest(node.stock & wanted_tape);
    let drawn = keep_if(stuck & (next_match != 0), node.stock & (next_match | next_match.wrapping_sub(1)));
    let (waste, stock, asleep) = (node.waste | drawn, node.stock ^ drawn, keep_if(!stuck, node.asleep));
    let top = choose(stuck, next_match, node.waste & !below_top);

    let values = Values([0, 1, 2, 3].map(|bit| cells.0[bit] | keep_if(tape.0[bit] & top != 0, TOP)));
    let with_top = free & cells.worth(10 - tape.of(top));
    let paired = paired_cells | with_top | keep_if(with_top != 0, TOP);
    let awake = paired & !asleep;
    let first = lowest(awake);
    let value = values.of(first);
    let (alike, unlike) = (paired & values.worth(value), paired & values.worth(10 - value) & !first);
    // Starting from a card that is alone on its side, each pair is met once.
    let swap = (unlike == lowest(unlike)) & (unlike & asleep == 0);
    let (card, partners) = (choose(swap, unlike, first), choose(swap, alike & !unlike, unlike));
    let partner = lowest(partners & !node.tried);
    let tried = node.tried | partner;
    let card_is_done = tried == partners;
    // The partners sleep as well if the card was the only partner of each.
    let sibling_asleep = asleep | keep_if(card_is_done, card | keep_if(swap | (alike == first), partners));
    let removed = choose(more_tens != 0, more_tens, card | partner);
    let removed_from_tape = keep_if(removed & TOP != 0, top);
    Step {
        child: Node {
            pyramid: pyramid & !removed,
            waste: waste ^ removed_from_tape,
            stock,
            asleep: asleep & !removed,
            tried: 0,
        },
        sibling: Node { pyramid, waste, stock, asleep: sibling_asleep, tried: keep_if(!card_is_done, tried) },
        removed_cells: removed & !TOP & !tens,
        removed_from_tape,
        has_child: (removed != 0) | (pyramid == 0),
        has_sibling: (more_tens == 0) & (paired & !sibling_asleep != 0),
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
        let step = step(board.cells, board.tape, node);
        if step.has_sibling {
            pending.push((step.sibling, depth));
        }
        if step.removed_cells != 0 {
            line.push(slots(step.removed_cells, step.removed_from_tape));
        }
        if step.child.pyramid == 0 {
            return Ok(Some(line));
        }
        if step.has_child {
            pending.push((step.child, line.len()));
        }
    }
    Ok(None)
}

/// Whether a board can be won, and how many nodes [`search`] spends on it.
pub(super) type Decision = (bool, u32);

/// Decides every board as [`search`] does, with a board in each vector lane.
#[inline(always)]
pub(super) fn decide_all(boards: &[Board], decisions: &mut Vec<Decision>) {
    decisions.resize(boards.len(), (false, 1));
    let mut waiting = boards.iter().enumerate().filter(|(_, board)| !board.lacks_partners());
    let mut lanes = Searches::new();
    // Each lane's board, and the step at which its search began.
    let mut seated = [(0, 0); LANES];
    let (mut busy, mut vacant, mut steps) = (0u64, u64::MAX, 0);
    loop {
        for lane in lanes_in(vacant) {
            let Some((index, board)) = waiting.next() else { break };
            lanes.seat(lane, board);
            seated[lane] = (index, steps);
            busy |= 1 << lane;
        }
        if busy == 0 {
            return;
        }
        let (won, lost) = lanes.step(busy);
        steps += 1;
        vacant = won | lost;
        busy &= !vacant;
        for lane in lanes_in(vacant) {
            decisions[seated[lane].0] = (won >> lane & 1 != 0, 1 + steps - seated[lane].1);
        }
    }
}

type Words<const COUNT: usize> = [[u32; LANES]; COUNT];

#[repr(align(64))]
struct Searches {
    cells: Words<4>,
    tape: Words<4>,
    nodes: Words<5>,
    siblings: Words<5>,
    /// A sibling is put by only with a removal, so there are no more of them than cards.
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
            nodes,
            siblings: nodes,
            pending: [[[0; 5]; PYRAMID_SIZE]; LANES],
            depths: [0; LANES],
        }
    }

    #[inline(always)]
    fn seat(&mut self, lane: usize, board: &Board) {
        write(&mut self.cells, lane, board.cells.0);
        write(&mut self.tape, lane, board.tape.0);
        write(&mut self.nodes, lane, [board.pyramid, board.waste, board.stock, 0, 0]);
        self.depths[lane] = 0;
    }

    /// Returns which of the `busy` lanes have now won, and which have nothing left to try.
    #[inline(always)]
    fn step(&mut self, busy: u64) -> (u64, u64) {
        let words = |node: Node| [node.pyramid, node.waste, node.stock, node.asleep, node.tried];
        let mut flags = [[0; LANES]; 3];
        for lane in 0..LANES {
            let [pyramid, waste, stock, asleep, tried] = read(&self.nodes, lane);
            let node = Node { pyramid, waste, stock, asleep, tried };
            let step = step(Values(read(&self.cells, lane)), Values(read(&self.tape, lane)), node);
            write(&mut self.nodes, lane, words(step.child));
            write(&mut self.siblings, lane, words(step.sibling));
            write(
                &mut flags,
                lane,
                [step.has_sibling as u32, !step.has_child as u32, (step.child.pyramid == 0) as u32],
            );
        }
        let mut masks = [busy; 3];
        for (mask, flags) in masks.iter_mut().zip(&flags) {
            *mask &= lane_mask(|lane| flags[lane] != 0);
        }
        let [forked, dead, won] = masks;
        for lane in lanes_in(forked) {
            self.pending[lane][usize::from(self.depths[lane])] = read(&self.siblings, lane);
            self.depths[lane] += 1;
        }
        let mut lost = 0;
        for lane in lanes_in(dead) {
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
