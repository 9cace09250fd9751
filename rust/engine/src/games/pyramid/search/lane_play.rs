//! Random games of Pyramid, side by side in vector lanes and without a branch.
//!
//! Only a card's value matters here. Each of the pyramid's seven diagonals is a stack, of which at most the top is
//! free. The stock and then the waste, from its bottom, are one queue: a draw sends the front card to the back, and a
//! redeal moves no card at all.

use std::hint::select_unpredictable as choose;

use crate::games::pairs::slots::{CELLS, ROWS, SLOTS, before, cell};
use crate::games::pyramid::moves::{KING, value};
use crate::games::pyramid::{Position, Pyramid, sorted_cards};
use crate::model::bits::set_bits;
use crate::search::lane_deal::shuffle_values;
use crate::simd::lanes::{LANES, Lanes};
use crate::{Move, Outcome, PlayerRng, Rules, Seed};

/// The diagonals, then the stock and the waste.
const STACKS: usize = ROWS + 2;
const STOCK: usize = ROWS;
const WASTE: usize = ROWS + 1;
const QUEUE_SIZE: usize = SLOTS - CELLS;
/// The value of a card that cannot be taken. It makes thirteen with nothing.
const BLOCKED: u8 = 64;
/// In place of a [`removal`].
const NO_REMOVAL: u8 = u8::MAX;

/// The removal from two stacks, the lower first; or from one, given twice. Moves are counted in this order.
#[inline(always)]
const fn removal(one: usize, other: usize) -> u8 {
    (one << 4 | other) as u8
}

#[inline(always)]
fn takes_from(removal: u8, stack: usize) -> bool {
    (removal & 0xF0 == (stack << 4) as u8) | (removal & 0x0F == stack as u8)
}

/// One game's move, as [`Games::step`] chooses it. A draw or a redeal comes last.
#[inline(always)]
pub(super) fn random_move<const WHOLE_DECK: bool>(
    rules: &Pyramid<WHOLE_DECK>,
    position: &Position,
    below: impl FnOnce(u8) -> u8,
) -> Option<Move> {
    let stack = |slot: usize| match (0..ROWS).rfind(|&row| cell(row, 0) <= slot) {
        Some(row) if slot < CELLS => slot - cell(row, 0),
        _ => choose(position.stock() >> slot & 1 != 0, STOCK, WASTE),
    };
    let place = |mv| {
        let stacks = || set_bits(position.taken_by(mv)).map(stack);
        stacks().min().zip(stacks().max()).map_or(NO_REMOVAL, |(one, other)| removal(one, other))
    };
    let mut legal = rules.legal_moves(position);
    let pick = below(legal.len() as u8);
    let earlier_moves = move |mv| legal.filter(|&other| place(other) < place(mv)).count();
    legal.find(|&mv| earlier_moves(mv) == pick.into())
}

#[inline(always)]
pub(super) fn random_games<const WHOLE_DECK: bool>(
    rules: &Pyramid<WHOLE_DECK>,
    from: Option<&Position>,
    seeds: &[u64],
    outcomes: &mut [Outcome],
) {
    let fresh = Position::new((0..CELLS as u8).map(Some), CELLS as u8..SLOTS as u8, 0, (rules.redeals, true));
    let (position, shuffled) = from.map_or((&fresh, before(SLOTS)), |from| (from, from.unseen()));
    for (seeds, outcomes) in seeds.chunks(LANES).zip(outcomes.chunks_mut(LANES)) {
        let mut games = Games::<WHOLE_DECK>::start(position, shuffled, seeds);
        while games.step() {}
        for (lane, outcome) in outcomes.iter_mut().enumerate() {
            let score = Pyramid::<WHOLE_DECK>::FULL_SCORE - games.cards_to_remove(lane);
            *outcome = Outcome { score, moves: games.moves[lane].into() };
        }
    }
}

#[repr(align(64))]
struct Games<const WHOLE_DECK: bool> {
    /// Each has its top card first. What follows its last card means nothing, here and in the queue.
    diagonals: [[Lanes; ROWS + 1]; ROWS],
    /// The diagonals' heights, and a zero for the one after the last.
    heights: [Lanes; ROWS + 1],
    queue: [Lanes; QUEUE_SIZE + 1],
    /// The queue's last card, which is the top of the waste if that has one.
    back: Lanes,
    queue_size: Lanes,
    stock_size: Lanes,
    redeals_left: Lanes,
    moves: [u16; LANES],
    rng: [PlayerRng; LANES],
}

impl<const WHOLE_DECK: bool> Games<WHOLE_DECK> {
    /// At `position`, after each seed has dealt the cards of the `shuffled` slots again.
    #[inline(always)]
    fn start(position: &Position, shuffled: u64, seeds: &[u64]) -> Self {
        let mut values: [Lanes; SLOTS] = std::array::from_fn(|slot| [value(position.card_in(slot)); LANES]);
        let dealt = shuffle_values(sorted_cards(position, shuffled).into_iter().map(value), seeds);
        set_bits(shuffled).zip(dealt).for_each(|(slot, dealt)| values[slot] = dealt);
        let (mut diagonals, mut heights) = ([[[0; LANES]; ROWS + 1]; ROWS], [[0; LANES]; ROWS + 1]);
        for (column, stack) in diagonals.iter_mut().enumerate() {
            let cells = (column..ROWS).rev().map(|row| cell(row, column));
            for (card, cell) in
                stack.iter_mut().zip(cells.filter(|cell| position.progress.left >> cell & 1 != 0))
            {
                (*card, heights[column]) = (values[cell], [heights[column][0] + 1; LANES]);
            }
        }
        let (mut queue, mut size) = ([[0; LANES]; QUEUE_SIZE + 1], 0);
        for slot in set_bits(position.stock()).chain(set_bits(position.waste())) {
            (queue[size], size) = (values[slot], size + 1);
        }
        let mut rng = [PlayerRng::default(); LANES];
        rng.iter_mut().zip(seeds).for_each(|(rng, &seed)| *rng = PlayerRng::new(Seed::Integer(seed)));
        Self {
            diagonals,
            heights,
            queue,
            back: queue[size.saturating_sub(1)],
            queue_size: [size as u8; LANES],
            stock_size: [position.stock_size() as u8; LANES],
            redeals_left: [position.redeals_left(); LANES],
            moves: [0; LANES],
            rng,
        }
    }

    #[inline(always)]
    fn cards_to_remove(&self, lane: usize) -> u8 {
        let in_queue = if WHOLE_DECK { self.queue_size[lane] } else { 0 };
        self.heights.iter().fold(in_queue, |sum, heights| sum + heights[lane])
    }

    /// The value of each stack's free card, and 1 where a draw or a redeal is legal. A won game has neither.
    #[inline(always)]
    fn choices(&self) -> ([Lanes; STACKS], Lanes) {
        let (mut free, mut may_turn) = ([[0; LANES]; STACKS], [0; LANES]);
        for lane in 0..LANES {
            for (diagonal, free) in free[..ROWS].iter_mut().enumerate() {
                let is_free = self.heights[diagonal][lane] > self.heights[diagonal + 1][lane];
                free[lane] = choose(is_free, self.diagonals[diagonal][0][lane], BLOCKED);
            }
            let goes_on = WHOLE_DECK | (self.heights[0][lane] != 0);
            let has_stock = goes_on & (self.stock_size[lane] != 0);
            let has_waste = goes_on & (self.queue_size[lane] != self.stock_size[lane]);
            free[STOCK][lane] = choose(has_stock, self.queue[0][lane], BLOCKED);
            free[WASTE][lane] = choose(has_waste, self.back[lane], BLOCKED);
            may_turn[lane] = u8::from(has_stock | has_waste & (self.redeals_left[lane] != 0));
        }
        (free, may_turn)
    }

    /// Plays one move in every game that has one, and returns whether any had.
    #[inline(always)]
    fn step(&mut self) -> bool {
        let (free, mut turns) = self.choices();
        let mut picks = turns;
        for_each_removal(&free, |lane, _, legal| picks[lane] += u8::from(legal));
        if picks == [0; LANES] {
            return false;
        }
        for ((pick, rng), moves) in picks.iter_mut().zip(&mut self.rng).zip(&mut self.moves) {
            (*moves, *pick) = (*moves + u16::from(*pick != 0), rng.below(*pick));
        }
        // The removal that takes a pick below zero is the last to be noted.
        let (mut to_skip, mut removals) = (picks.map(u8::cast_signed), [0; LANES]);
        for_each_removal(&free, |lane, removal, legal| {
            removals[lane] = choose(to_skip[lane] < 0, removals[lane], removal);
            to_skip[lane] -= i8::from(legal);
        });
        for lane in 0..LANES {
            (removals[lane], turns[lane]) =
                choose(to_skip[lane] < 0, (removals[lane], 0), (NO_REMOVAL, turns[lane]));
        }
        self.move_diagonals(&removals);
        self.move_queue(&removals, &turns);
        true
    }

    #[inline(always)]
    fn move_diagonals(&mut self, removals: &Lanes) {
        for (diagonal, (stack, heights)) in self.diagonals.iter_mut().zip(&mut self.heights).enumerate() {
            let taken = removals.map(|removal| u8::from(takes_from(removal, diagonal)));
            heights.iter_mut().zip(taken).for_each(|(height, taken)| *height -= taken);
            for depth in 1..ROWS - diagonal {
                let below = stack[depth];
                for (lane, card) in stack[depth - 1].iter_mut().enumerate() {
                    *card = choose(taken[lane] != 0, below[lane], *card);
                }
            }
        }
    }

    #[inline(always)]
    fn move_queue(&mut self, removals: &Lanes, turns: &Lanes) {
        let (front, mut shifts, mut drawn_to) = (self.queue[0], [0; LANES], [0; LANES]);
        for lane in 0..LANES {
            let [from_stock, from_waste] =
                [STOCK, WASTE].map(|pile| u8::from(takes_from(removals[lane], pile)));
            let draws = turns[lane] & u8::from(self.stock_size[lane] != 0);
            let redeals = turns[lane] - draws;
            self.queue_size[lane] -= from_stock + from_waste;
            (shifts[lane], drawn_to[lane]) =
                (from_stock | draws, choose(draws != 0, self.queue_size[lane], 0));
            self.stock_size[lane] =
                choose(redeals != 0, self.queue_size[lane], self.stock_size[lane] - shifts[lane]);
            self.redeals_left[lane] -= redeals;
        }
        for place in 1..=QUEUE_SIZE {
            let behind = self.queue[place];
            for (lane, card) in self.queue[place - 1].iter_mut().enumerate() {
                *card = choose(shifts[lane] != 0, behind[lane], *card);
                *card = choose(drawn_to[lane] == place as u8, front[lane], *card);
                self.back[lane] = choose(self.queue_size[lane] == place as u8, *card, self.back[lane]);
            }
        }
    }
}

/// Visits each lane with each [`removal`], and whether its free cards make thirteen.
#[inline(always)]
fn for_each_removal(free: &[Lanes; STACKS], mut visit: impl FnMut(usize, u8, bool)) {
    for one in 0..STACKS {
        for other in one..STACKS {
            let partners = if one == other { &[0; LANES] } else { &free[other] };
            for lane in 0..LANES {
                visit(lane, removal(one, other), free[one][lane] + partners[lane] == KING);
            }
        }
    }
}
