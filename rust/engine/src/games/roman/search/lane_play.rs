//! Random games of Roman, side by side in vector lanes and without a branch.
//!
//! Only a card's points matter here, and they are bytes. Each of the pyramid's six diagonals is a stack, and
//! so are the stock and the waste. At most the top card of each is free, which leaves 28 possible removals. A
//! stack moves by shifting all of its cards, because lanes cannot index.

use std::hint::select_unpredictable as choose;

use crate::games::roman::Roman;
use crate::games::roman::cards::FrenchCard;
use crate::games::roman::moves::{CARDS, DRAW};
use crate::games::roman::position::Position;
use crate::games::roman::slots::{CELLS, PYRAMID_SIZE, ROWS, TAPE_SIZE};
use crate::model::bits::set_bits;
use crate::search::lane_deal::{DealtValues, shuffle_values};
use crate::simd::lanes::{LANES, Lanes};
use crate::{Move, Outcome, PlayerRng, Rules, Seed};

/// The diagonals, then the waste.
const STACKS: usize = ROWS + 1;
const WASTE: usize = ROWS;
/// The value of a card that cannot be taken. It makes ten with nothing.
const BLOCKED: u8 = 64;

/// One game's move, as [`Games::step`] chooses it.
#[inline(always)]
pub(super) fn random_move(rules: &Roman, position: &Position, below: impl FnOnce(u8) -> u8) -> Option<Move> {
    let mut legal = rules.legal_moves(position);
    let pick = below(legal.len() as u8);
    if legal.len() < 2 {
        return legal.next();
    }
    let (mut places, mut by_place) = (0u64, [DRAW; 64]);
    legal.for_each(
        #[inline(always)]
        |mv| {
            let place = place_in_order(position, mv);
            (places, by_place[place]) = (places | 1 << place, mv);
        },
    );
    set_bits(places).nth(pick.into()).map(|place| by_place[place])
}

/// The removals are counted by their first stack, then by their second. The draw comes last.
#[inline(always)]
fn place_in_order(position: &Position, mv: Move) -> usize {
    let stack = |card| {
        let slot = position.slot_of(card);
        choose(slot.is_cell(), slot.square().1, WASTE)
    };
    let [first, second] = CARDS[mv];
    let (one, other) = (stack(first), stack(choose(second.is_none(), first, second)));
    choose(mv == DRAW, STACKS * STACKS, one.min(other) * STACKS + one.max(other))
}

#[inline(always)]
pub(super) fn random_games(rules: &Roman, from: Option<&Position>, seeds: &[u64], outcomes: &mut [Outcome]) {
    for (seeds, outcomes) in seeds.chunks(LANES).zip(outcomes.chunks_mut(LANES)) {
        let mut games = Games::start(rules, from, seeds);
        while games.step(rules.draws_any_time()) {}
        for (lane, outcome) in outcomes.iter_mut().enumerate() {
            *outcome = games.outcome(lane);
        }
    }
}

#[inline(always)]
pub(super) fn shuffle_points(cards: &[FrenchCard], seeds: &[u64]) -> DealtValues {
    shuffle_values(cards.iter().map(|card| card.points()), seeds)
}

#[repr(align(64))]
struct Games {
    /// Each stack has its top card first, and a zero after its last.
    diagonals: [[Lanes; ROWS + 1]; ROWS],
    stock: [Lanes; TAPE_SIZE + 1],
    waste: [Lanes; TAPE_SIZE + 1],
    /// The diagonals' heights, and a zero for the one after the last.
    heights: [Lanes; ROWS + 1],
    moves: Lanes,
    rng: [PlayerRng; LANES],
    /// No lane has more cards there, so no more need to be shifted.
    deepest_stock: usize,
    deepest_waste: usize,
}

impl Games {
    #[inline(always)]
    fn start(rules: &Roman, from: Option<&Position>, seeds: &[u64]) -> Self {
        let mut games = Self {
            diagonals: [[[0; LANES]; ROWS + 1]; ROWS],
            stock: [[0; LANES]; TAPE_SIZE + 1],
            waste: [[0; LANES]; TAPE_SIZE + 1],
            heights: [[0; LANES]; ROWS + 1],
            moves: [0; LANES],
            rng: [PlayerRng::default(); LANES],
            deepest_stock: from.map_or(TAPE_SIZE, |position| position.stock_size().max(1)),
            deepest_waste: from.map_or(0, |position| position.waste.len() as usize),
        };
        match from {
            Some(position) => games.resample(position, seeds),
            None => games.deal(rules, seeds),
        }
        for (rng, &seed) in games.rng.iter_mut().zip(seeds) {
            *rng = PlayerRng::new(Seed::Integer(seed));
        }
        games
    }

    #[inline(always)]
    fn deal(&mut self, rules: &Roman, seeds: &[u64]) {
        let dealt = shuffle_points(rules.deck.cards(), seeds);
        for (&cell, values) in CELLS.iter().zip(&dealt) {
            let (row, diagonal) = cell.square();
            self.diagonals[diagonal][ROWS - 1 - row] = *values;
        }
        self.heights = std::array::from_fn(|diagonal| [(ROWS - diagonal) as u8; LANES]);
        self.stock[..TAPE_SIZE].copy_from_slice(&dealt[PYRAMID_SIZE..]);
    }

    #[inline(always)]
    fn resample(&mut self, position: &Position, seeds: &[u64]) {
        for cell in CELLS.into_iter().rev().filter(|&cell| position.pyramid.contains(cell)) {
            let (diagonal, points) = (cell.square().1, position.card_in(cell).points());
            let height = self.heights[diagonal][0];
            (self.diagonals[diagonal][usize::from(height)], self.heights[diagonal]) =
                ([points; LANES], [height + 1; LANES]);
        }
        for (lanes, card) in
            self.waste[..self.deepest_waste].iter_mut().rev().zip(position.pile(position.waste))
        {
            *lanes = [card.points(); LANES];
        }
        self.stock.copy_from_slice(&shuffle_points(&position.sorted_stock(), seeds)[..=TAPE_SIZE]);
    }

    fn outcome(&self, lane: usize) -> Outcome {
        let left: u8 = self.heights.iter().map(|heights| heights[lane]).sum();
        Outcome { score: PYRAMID_SIZE as u8 - left, moves: self.moves[lane].into() }
    }

    /// The value of each stack's free card. A won game has none.
    #[inline(always)]
    fn free_values(&self) -> [Lanes; STACKS] {
        let mut free = [[0; LANES]; STACKS];
        for lane in 0..LANES {
            for (diagonal, free) in free[..ROWS].iter_mut().enumerate() {
                let is_free = self.heights[diagonal][lane] > self.heights[diagonal + 1][lane];
                free[lane] = choose(is_free, self.diagonals[diagonal][0][lane], BLOCKED);
            }
            let top = self.waste[0][lane];
            free[WASTE][lane] = choose((top != 0) & (self.heights[0][lane] != 0), top, BLOCKED);
        }
        free
    }

    /// Plays one move in every game that has one, and returns whether any had.
    #[inline(always)]
    fn step(&mut self, any_time: bool) -> bool {
        let (free, mut counts) = (self.free_values(), [0; LANES]);
        for (lane, count) in counts.iter_mut().enumerate() {
            for_each_removal(&free, lane, |_, legal| *count += u8::from(legal));
            let has_stock = (self.stock[0][lane] != 0) & (self.heights[0][lane] != 0);
            *count += u8::from(has_stock & (any_time | (*count == 0)));
        }
        if counts == [0; LANES] {
            return false;
        }
        let mut picks = [0; LANES];
        for ((pick, rng), &count) in picks.iter_mut().zip(&mut self.rng).zip(&counts) {
            *pick = rng.below(count);
        }
        let (mut taken, mut drawn) = ([0; LANES], [0; LANES]);
        for lane in 0..LANES {
            // The removal that takes this below zero is the last to be noted.
            let (mut to_skip, mut noted) = (picks[lane].cast_signed(), 0);
            for_each_removal(&free, lane, |stacks, legal| {
                noted = choose(to_skip < 0, noted, stacks);
                to_skip -= i8::from(legal);
            });
            taken[lane] = choose(to_skip < 0, noted, 0);
            drawn[lane] = u8::from((to_skip >= 0) & (counts[lane] != 0));
            self.moves[lane] += u8::from(counts[lane] != 0);
        }
        self.move_stacks(&taken, &drawn);
        true
    }

    #[inline(always)]
    fn move_stacks(&mut self, taken: &Lanes, drawn: &Lanes) {
        for diagonal in 0..ROWS {
            pop(&mut self.diagonals[diagonal][..=ROWS - diagonal], taken, 1 << diagonal);
            for (height, taken) in self.heights[diagonal].iter_mut().zip(taken) {
                *height -= u8::from(taken & 1 << diagonal != 0);
            }
        }
        let mut above = self.stock[0];
        for depth in 0..(self.deepest_waste + 1).min(TAPE_SIZE) {
            let (here, below) = (self.waste[depth], self.waste[depth + 1]);
            for lane in 0..LANES {
                let kept = choose(taken[lane] & 1 << WASTE != 0, below[lane], here[lane]);
                self.waste[depth][lane] = choose(drawn[lane] != 0, above[lane], kept);
            }
            above = here;
        }
        self.deepest_waste += usize::from(self.waste[self.deepest_waste] != [0; LANES]);
        pop(&mut self.stock[..=self.deepest_stock], drawn, 1);
        self.deepest_stock -=
            usize::from(self.stock[self.deepest_stock - 1] == [0; LANES] && self.deepest_stock > 1);
    }
}

/// Visits each stack alone and each pair of stacks, as a bit for each, with whether their free cards make ten.
#[inline(always)]
fn for_each_removal(free: &[Lanes; STACKS], lane: usize, mut visit: impl FnMut(u8, bool)) {
    for one in 0..STACKS {
        let partner = 10u8.wrapping_sub(free[one][lane]);
        visit(1 << one, partner == 0);
        for (other, values) in free.iter().enumerate() {
            if other > one {
                visit(1 << one | 1 << other, values[lane] == partner);
            }
        }
    }
}

/// Takes the top card off `stack` in the lanes whose flags have `bit`.
#[inline(always)]
fn pop(stack: &mut [Lanes], flags: &Lanes, bit: u8) {
    for depth in 1..stack.len() {
        let below = stack[depth];
        for (lane, card) in stack[depth - 1].iter_mut().enumerate() {
            *card = choose(flags[lane] & bit != 0, below[lane], *card);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::roman::Deck;
    use crate::{SplitMix64, Timing};

    fn assert_same(games: &Games, lane: usize, position: &Position) {
        let values = |stack: &[Lanes]| -> Vec<u8> {
            stack.iter().map(|lanes| lanes[lane]).take_while(|&v| v != 0).collect()
        };
        assert_eq!(
            values(&games.stock),
            position.pile(position.stock).map(FrenchCard::points).collect::<Vec<_>>()
        );
        assert!(
            values(&games.waste).into_iter().rev().eq(position.pile(position.waste).map(FrenchCard::points))
        );
        for (diagonal, stack) in games.diagonals.iter().enumerate() {
            let cards =
                CELLS.into_iter().zip(position.cells()).filter(|&(cell, _)| cell.square().1 == diagonal);
            assert!(
                values(stack)
                    .into_iter()
                    .rev()
                    .eq(cards.filter_map(|(_, card)| card).map(FrenchCard::points))
            );
        }
    }

    #[test]
    fn the_lanes_follow_the_plain_engine_move_by_move() {
        for batch in 0..32 {
            let rules = Roman {
                deck: [Deck::French, Deck::Italian][batch as usize % 2],
                draw: [Timing::WhenStuck, Timing::AnyTime][batch as usize / 2 % 2],
            };
            let seeds: Vec<u64> = (0..LANES as u64).map(|lane| batch << 58 | lane).collect();
            let mut games = Games::start(&rules, None, &seeds);
            let start = |&seed| (rules.deal(&mut SplitMix64::new(seed)), PlayerRng::new(Seed::Integer(seed)));
            let mut plain: Vec<_> = seeds.iter().map(start).collect();
            let mut goes_on = true;
            while goes_on {
                goes_on = false;
                for (lane, (position, rng)) in plain.iter_mut().enumerate() {
                    assert_same(&games, lane, position);
                    if let Some(mv) = random_move(&rules, position, |count| rng.below(count)) {
                        Roman::apply(position, mv, &mut SplitMix64::new(0));
                        goes_on = true;
                    }
                }
                assert_eq!(games.step(rules.draws_any_time()), goes_on);
            }
        }
    }
}
