//! Random games of Trumps Row and Montana, many at a time.
//!
//! A game's next move follows from the codes on the left of its gaps. Those are kept side by side in
//! vector lanes, where the moves are counted and chosen without a branch. Only the move itself touches
//! the game's own grid, and as the games do not wait for one another, neither does the processor.

use std::hint::select_unpredictable as choose;

use crate::games::gaps::moves::Moves;
use crate::games::gaps::shape::{GAP, MOST_ROWS, STRIDE, SUIT_ROWS, Shape, TRUMP_MARKER, marker, row_of};
use crate::games::gaps::{Gaps, Position};
use crate::simd::lanes::{LANES, Lanes, lane_mask, lanes_in};
use crate::{Dice, Move, Outcome, Rules, Seed, SplitMix64};

/// A lane that moves no card moves this marker onto itself, which changes nothing and needs no branch.
const NO_MOVE: u8 = marker(1);

/// The moves in the order in which [`Games::choose_moves`] counts them: by gap, then by suit.
pub(super) fn dice_order<const N: usize>(position: &Position<N>, mv: Move) -> u8 {
    if mv == Moves::<N>::REDEAL {
        return u8::MAX;
    }
    let (card, to) = Gaps::target(position, mv);
    (position.gaps().iter().take_while(|&&gap| gap != to).count() * MOST_ROWS + row_of(card)) as u8
}

#[inline(always)]
pub(super) fn random_games<const N: usize>(rules: &Gaps<N>, seeds: &[u64], outcomes: &mut [Outcome]) {
    let mut games = Games::new(*rules, seeds);
    while games.step(outcomes) {}
}

#[derive(Clone, Copy)]
struct Seat<const N: usize> {
    /// Its `gaps` hold only at the start of a round. The lanes have them from then on.
    position: Position<N>,
    generator: SplitMix64,
    /// Which seed's game this is, if any.
    game: Option<usize>,
    first_step: u32,
}

#[repr(align(64))]
struct Games<'a, const N: usize> {
    gaps: [Lanes; MOST_ROWS],
    lefts: [Lanes; MOST_ROWS],
    /// 1 where a redeal is legal beside the cards' moves.
    early_redeal: Lanes,
    dice: [Dice; LANES],
    seats: [Seat<N>; LANES],
    rules: Gaps<N>,
    seeds: &'a [u64],
    dealt: usize,
    finished: usize,
    steps: u32,
}

impl<'a, const N: usize> Games<'a, N> {
    #[inline(always)]
    fn new(rules: Gaps<N>, seeds: &'a [u64]) -> Self {
        let mut generator = SplitMix64::new(0);
        let seats =
            [Seat { position: rules.deal(&mut generator), generator, game: None, first_step: 0 }; LANES];
        let (gaps, lefts) = ([[0; LANES]; MOST_ROWS], [[GAP; LANES]; MOST_ROWS]);
        let (early_redeal, dice) = ([0; LANES], [Dice::default(); LANES]);
        Self { gaps, lefts, early_redeal, dice, seats, rules, seeds, dealt: 0, finished: 0, steps: 0 }
    }

    /// In each lane, plays a move or ends the game and deals the next. Returns whether games are left.
    #[inline(always)]
    fn step(&mut self, outcomes: &mut [Outcome]) -> bool {
        let (cards, targets) = self.choose_moves();
        self.move_cards(&cards, &targets);
        self.steps = self.steps.wrapping_add(1);
        for lane in lanes_in(lane_mask(|lane| cards[lane] == NO_MOVE)) {
            self.next_round(lane, outcomes);
        }
        self.finished < self.seeds.len()
    }

    /// How many moves lead into a gap with this code on its left.
    #[inline(always)]
    fn moves_after(left: u8, moves_into_first_cell: u8) -> u8 {
        let (in_suit, rank) = (left < TRUMP_MARKER, left % STRIDE);
        let (king, fool) = (Shape::<N>::width(0) - 1, TRUMP_MARKER + Shape::<N>::width(SUIT_ROWS) - 1);
        let is_dead = in_suit & (rank >= king) | (left == fool);
        choose(in_suit & (rank == 0), moves_into_first_cell, u8::from(!is_dead))
    }

    /// Each lane's card and the gap that it goes to.
    #[inline(always)]
    fn choose_moves(&mut self) -> (Lanes, Lanes) {
        let into_first_cell = if self.rules.fixed_suits { 1 } else { SUIT_ROWS as u8 };
        let mut picks = self.early_redeal;
        for (lane, count) in picks.iter_mut().enumerate() {
            for gap in 0..Shape::<N>::ROWS {
                *count += Self::moves_after(self.lefts[gap][lane], into_first_cell);
            }
        }
        for (pick, dice) in picks.iter_mut().zip(&mut self.dice) {
            *pick = dice.roll(*pick);
        }
        let (mut cards, mut targets) = ([NO_MOVE; LANES], [NO_MOVE; LANES]);
        for lane in 0..LANES {
            let mut to_skip = picks[lane];
            for gap in 0..Shape::<N>::ROWS {
                let left = self.lefts[gap][lane];
                let count = Self::moves_after(left, into_first_cell);
                let card = choose(count > 1, to_skip.wrapping_mul(STRIDE), left) + 1;
                cards[lane] = choose(to_skip < count, card, cards[lane]);
                targets[lane] = choose(to_skip < count, self.gaps[gap][lane], targets[lane]);
                // Once past zero it wraps, far above every count.
                to_skip = to_skip.wrapping_sub(count);
            }
        }
        (cards, targets)
    }

    #[inline(always)]
    fn move_cards(&mut self, cards: &Lanes, targets: &Lanes) {
        let (mut sources, mut source_lefts) = ([0; LANES], [0; LANES]);
        for (lane, Seat { position, .. }) in self.seats.iter_mut().enumerate() {
            sources[lane] = position.lift_and_put(cards[lane], targets[lane]);
            source_lefts[lane] = position.at(sources[lane] - 1);
        }
        for gap in 0..Shape::<N>::ROWS {
            for lane in 0..LANES {
                let (cell, from, to) = (self.gaps[gap][lane], sources[lane], targets[lane]);
                let left = choose(cell == from + 1, GAP, self.lefts[gap][lane]);
                let left = choose(cell == to + 1, cards[lane], left);
                self.lefts[gap][lane] = choose(cell == to, source_lefts[lane], left);
                self.gaps[gap][lane] = choose(cell == to, from, cell);
            }
        }
    }

    /// For a lane that moved no card: redeals, or else ends its game and deals the next.
    #[inline(always)]
    fn next_round(&mut self, lane: usize, outcomes: &mut [Outcome]) {
        let seat = &mut self.seats[lane];
        let score = Gaps::score(&seat.position);
        if seat.game.is_some() && seat.position.redeals_left > 0 && score != Gaps::<N>::FULL_SCORE {
            seat.position.redeal(&mut seat.generator);
        } else {
            if let Some(game) = seat.game.take() {
                outcomes[game] = Outcome { score, moves: self.steps.wrapping_sub(seat.first_step) - 1 };
                self.finished += 1;
            }
            // With no seed left the lane stays as it is: none of its cards can move.
            let Some(&seed) = self.seeds.get(self.dealt) else { return };
            let mut generator = SplitMix64::new(seed);
            let position = self.rules.deal(&mut generator);
            *seat = Seat { position, generator, game: Some(self.dealt), first_step: self.steps };
            self.dice[lane] = Dice::new(Seed::Integer(seed));
            self.dealt += 1;
        }
        for (gap, &cell) in seat.position.gaps().iter().enumerate() {
            (self.gaps[gap][lane], self.lefts[gap][lane]) = (cell, seat.position.at(cell - 1));
        }
        self.early_redeal[lane] = u8::from(self.rules.any_time && seat.position.redeals_left > 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::search::players::random_move;

    fn follow<const N: usize>(rules: Gaps<N>, first_seed: u64) {
        let seeds: Vec<u64> = (first_seed..).take(LANES).collect();
        let (mut games, mut outcomes) = (Games::new(rules, &seeds), [Outcome::default(); LANES]);
        let start = |&seed| {
            let mut generator = SplitMix64::new(seed);
            (rules.deal(&mut generator), generator, Dice::new(Seed::Integer(seed)))
        };
        let mut plain: Vec<_> = seeds.iter().map(start).collect();
        while games.step(&mut outcomes) {
            for (seat, (position, generator, dice)) in games.seats.iter().zip(&mut plain) {
                assert_eq!(Gaps::key(&seat.position), Gaps::key(position));
                if let Some(mv) = random_move(&rules, position, dice) {
                    Gaps::apply(position, mv, generator);
                }
            }
        }
        assert!(plain.iter().all(|(position, ..)| rules.legal_moves(position).is_empty()));
    }

    #[test]
    fn the_lanes_follow_the_plain_engine_move_by_move() {
        for options in 0..12 {
            let (redeals, any_time, fixed_suits) =
                ([0, 3, 20][options / 4], options & 1 != 0, options & 2 != 0);
            follow(Gaps::<64>::new(redeals, any_time, fixed_suits), 100 * options as u64);
            follow(Gaps::<96>::new(redeals, any_time, fixed_suits), 100 * options as u64);
        }
    }
}
