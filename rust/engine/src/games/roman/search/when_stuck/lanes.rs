//! The depth-first searches of many deals side by side, each in one lane of the processor's vectors.
//!
//! Every field is an array with an entry for each lane, and [`step`] has no branch, so the compiler turns the loop
//! over the lanes into vector code. Only the stacks are handled lane by lane. A lane whose search ends takes the
//! next deal.

use super::step::{Node, step};
use crate::games::roman::cards::Value;
use crate::games::roman::search::board::{Board, Values};
use crate::games::roman::slots::{Area, Cells, PYRAMID_SIZE, Pile, Pyramid, SlotSet, Tape};
use crate::model::bits::set_bits;
use crate::simd::lanes::{LANES, lane_mask};

/// Whether a board can be won, and how many nodes [`super::search`] spends on it.
#[derive(Clone, Copy)]
pub(crate) struct Decision {
    pub(crate) won: bool,
    pub(crate) nodes: u32,
}

/// Which board a lane is searching, and since which step.
#[derive(Clone, Copy, Default)]
struct Job {
    board: usize,
    first_step: u32,
}

/// Decides every board as [`super::search`] does.
#[inline(always)]
pub(in super::super) fn decide_all(boards: &[Board], decisions: &mut Vec<Decision>) {
    // Until a board is searched, `won` says whether it has enough partners to be worth a search.
    decisions.clear();
    decisions.resize(boards.len(), Decision { won: false, nodes: 1 });
    for (decision, board) in decisions.iter_mut().zip(boards) {
        decision.won = !board.lacks_partners();
    }
    let (mut searches, mut jobs) = (Searches::new(), [Job::default(); LANES]);
    let (mut next_board, mut steps) = (0, 0);
    // Masks with a bit for each of the 64 lanes.
    let (mut busy, mut just_ended) = (0u64, u64::MAX);
    loop {
        for lane in set_bits(just_ended) {
            let needs_a_search = |&board: &usize| decisions[board].won;
            let Some(board) = (next_board..boards.len()).find(needs_a_search) else { break };
            searches.load(lane, &boards[board]);
            jobs[lane] = Job { board, first_step: steps };
            next_board = board + 1;
            busy |= 1 << lane;
        }
        if busy == 0 {
            return;
        }
        let Endings { won, lost } = searches.step(busy);
        steps += 1;
        just_ended = won | lost;
        busy &= !just_ended;
        for lane in set_bits(just_ended) {
            let Job { board, first_step } = jobs[lane];
            decisions[board] = Decision { won: won >> lane & 1 != 0, nodes: 1 + steps - first_step };
        }
    }
}

/// The lanes that have just won, and those that have nothing left to try.
struct Endings {
    won: u64,
    lost: u64,
}

#[repr(align(64))]
struct Searches {
    cells: LaneValues<Pyramid>,
    tape: LaneValues<Tape>,
    /// By a value's points: the slots that hold it. Each step needs them all, so they are found once.
    worth: [([Cells; LANES], [Pile; LANES]); 11],
    nodes: LaneNodes,
    siblings: LaneNodes,
    /// A sibling is pushed only with a removal, so a stack holds no more of them than the pyramid has cards.
    stacks: [[Node; PYRAMID_SIZE]; LANES],
    heights: [u8; LANES],
}

impl Searches {
    #[inline(always)]
    fn new() -> Self {
        Self {
            cells: LaneValues::EMPTY,
            tape: LaneValues::EMPTY,
            worth: [([Cells::EMPTY; LANES], [Pile::EMPTY; LANES]); _],
            nodes: LaneNodes::EMPTY,
            siblings: LaneNodes::EMPTY,
            stacks: [[Node::default(); PYRAMID_SIZE]; LANES],
            heights: [0; LANES],
        }
    }

    #[inline(always)]
    fn load(&mut self, lane: usize, board: &Board) {
        self.cells.set(lane, board.cells);
        self.tape.set(lane, board.tape);
        for (points, (cells, tape)) in (1..).zip(&mut self.worth[1..]) {
            cells[lane] = board.cells.worth(Value::new(points));
            tape[lane] = board.tape.worth(Value::new(points));
        }
        self.nodes.set(lane, Node::of(board));
        self.heights[lane] = 0;
    }

    /// Takes a step in every lane. Only the `busy` ones count.
    #[inline(always)]
    fn step(&mut self, busy: u64) -> Endings {
        // These flags are `u32` and not `bool`, to have the same width in a vector as a node's fields.
        let [has_sibling, is_dead_end, is_won] = &mut [[0u32; LANES]; 3];
        for lane in 0..LANES {
            let (cells, tape) = (self.cells.get(lane), self.tape.get(lane));
            let slots_worth = |value: Value| {
                let (cells, tape) = &self.worth[value.points() as usize];
                (cells[lane], tape[lane])
            };
            let step = step(cells, tape, slots_worth, self.nodes.get(lane));
            self.nodes.set(lane, step.child);
            self.siblings.set(lane, step.sibling);
            has_sibling[lane] = step.has_sibling.into();
            is_dead_end[lane] = (!step.has_child).into();
            is_won[lane] = step.child.pyramid.is_empty().into();
        }
        let to_push = busy & lane_mask(|lane| has_sibling[lane] != 0);
        let to_pop = busy & lane_mask(|lane| is_dead_end[lane] != 0);
        let won = busy & lane_mask(|lane| is_won[lane] != 0);
        for lane in set_bits(to_push) {
            self.stacks[lane][usize::from(self.heights[lane])] = self.siblings.get(lane);
            self.heights[lane] += 1;
        }
        let mut lost = 0;
        for lane in set_bits(to_pop) {
            lost |= u64::from(self.heights[lane] == 0) << lane;
            self.heights[lane] = self.heights[lane].saturating_sub(1);
            self.nodes.set(lane, self.stacks[lane][usize::from(self.heights[lane])]);
        }
        Endings { won, lost }
    }
}

/// A [`Values`] for each lane, as bit planes: one set of slots for each bit of a value.
struct LaneValues<A>([[SlotSet<A>; LANES]; Value::BITS]);

impl<A: Area> LaneValues<A> {
    const EMPTY: Self = Self([[SlotSet::EMPTY; LANES]; _]);

    #[inline(always)]
    fn get(&self, lane: usize) -> Values<A> {
        let mut values = Values::default();
        for (plane, plane_by_lane) in values.0.iter_mut().zip(&self.0) {
            *plane = plane_by_lane[lane];
        }
        values
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, values: Values<A>) {
        for (plane_by_lane, plane) in self.0.iter_mut().zip(values.0) {
            plane_by_lane[lane] = plane;
        }
    }
}

/// A [`Node`] for each lane.
struct LaneNodes {
    pyramid: [Cells; LANES],
    waste: [Pile; LANES],
    stock: [Pile; LANES],
    asleep: [Cells; LANES],
    tried: [Cells; LANES],
}

impl LaneNodes {
    const EMPTY: Self = Self {
        pyramid: [Cells::EMPTY; _],
        waste: [Pile::EMPTY; _],
        stock: [Pile::EMPTY; _],
        asleep: [Cells::EMPTY; _],
        tried: [Cells::EMPTY; _],
    };

    #[inline(always)]
    fn get(&self, lane: usize) -> Node {
        Node {
            pyramid: self.pyramid[lane],
            waste: self.waste[lane],
            stock: self.stock[lane],
            asleep: self.asleep[lane],
            tried: self.tried[lane],
        }
    }

    #[inline(always)]
    fn set(&mut self, lane: usize, node: Node) {
        self.pyramid[lane] = node.pyramid;
        self.waste[lane] = node.waste;
        self.stock[lane] = node.stock;
        self.asleep[lane] = node.asleep;
        self.tried[lane] = node.tried;
    }
}
