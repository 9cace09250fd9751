//! Random games of the gap games, many at a time.
//!
//! A game's next move follows from the codes on the left of its gaps. Those are kept side by side in
//! vector lanes, where the moves are counted and chosen without a branch. Only the move itself touches
//! the game's own grid, and the games are independent, so the processor overlaps their moves.
//!
//! With locked Twos the lanes also keep which Twos can still move.

use std::array::from_fn;
use std::hint::select_unpredictable as choose;

use crate::games::gaps::grid::{Cell, Code};
use crate::games::gaps::moves::Moves;
use crate::games::gaps::search::state::steps::Step;
use crate::games::gaps::shape::{MOST_ROWS, SUIT_ROWS, Shape};
use crate::games::gaps::{Gaps, Position};
use crate::model::bits::set_bits;
use crate::simd::bytes::load_eight;
use crate::simd::lanes::{LANES, Lanes, lane_mask};
use crate::{Move, Outcome, PlayerRng, Rules, Seed, SplitMix64};

/// A lane that moves no card moves this marker onto itself, which changes nothing and needs no branch.
const NO_MOVE: Step = Step { card: Code::ace(1), to: Cell::marker(1) };

/// What the choice of a move needs to know of a gap.
#[derive(Clone, Copy)]
struct Gap {
    cell: Cell,
    /// The code on its left.
    left: Code,
    /// How many moves lead into it.
    moves: u8,
}

/// How many Twos an empty first cell takes, unless they are locked.
#[inline(always)]
fn twos_for_a_row<S: Shape>(rules: &Gaps<S>) -> u8 {
    if rules.has_fixed_suits() { 1 } else { SUIT_ROWS as u8 }
}

/// How many moves lead into a gap with this code on its left.
#[inline(always)]
fn moves_after<S: Shape>(left: Code, into_first_cell: u8) -> u8 {
    let in_suit = !left.is_trump();
    let rank = left.suit_rank();
    // A gap's code lies above the Kings' rank.
    let is_king_or_gap = in_suit & (rank >= Code::highest::<S>(0).offset());
    let is_fool = left == Code::highest::<S>(SUIT_ROWS);
    choose(in_suit & (rank == 0), into_first_cell, u8::from(!(is_king_or_gap | is_fool)))
}

/// The move after `to_skip` others, counting by gap and then by suit; or [`NO_MOVE`] past the last. `gap` gives the
/// gap with each index.
#[inline(always)]
fn nth_move<S: Shape>(mut to_skip: u8, gap: impl Fn(usize) -> Gap) -> Step {
    let Step { mut card, mut to } = NO_MOVE;
    for index in 0..S::ROWS {
        let Gap { cell, left, moves } = gap(index);
        // Only a first cell has several moves: one for each suit's Two.
        let wanted = choose(moves > 1, Code::ace(to_skip.into()), left).successor();
        card = choose(to_skip < moves, wanted, card);
        to = choose(to_skip < moves, cell, to);
        // Once past zero it wraps, far above every gap's number of moves.
        to_skip = to_skip.wrapping_sub(moves);
    }
    Step { card, to }
}

/// As [`nth_move`] where Twos are locked. There the moves are counted in the order of their ids: by card, and a Two's
/// by row. `is_loose` says whether the Two of a suit can still move.
#[inline(always)]
fn nth_move_by_id(to_skip: u8, gaps: &[Gap], is_loose: [bool; SUIT_ROWS]) -> Step {
    let is_first = |gap: Gap| gap.cell.starts_suit_row();
    let count_gaps = |test: &dyn Fn(Gap) -> bool| gaps.iter().map(|&gap| u8::from(test(gap))).sum::<u8>();
    let first_cells = count_gaps(&is_first);
    // How many moves of the Twos come before those of this card.
    let twos_before = |card: Code| {
        let moves = |suit| choose(is_loose[suit] & (Code::two(suit).byte() < card.byte()), first_cells, 0);
        (0..SUIT_ROWS).map(moves).sum::<u8>()
    };
    let Step { mut card, mut to } = NO_MOVE;
    // If the move is a Two's, so many moves of the Twos come before it.
    let mut twos_to_skip = to_skip;
    let takes_no_two = |gap: Gap| !is_first(gap) & (gap.moves > 0);
    for &gap in gaps {
        let lower_cards = count_gaps(&|other| takes_no_two(other) & (other.left.byte() < gap.left.byte()));
        let place = lower_cards + twos_before(gap.left.successor());
        card = choose(takes_no_two(gap) & (place == to_skip), gap.left.successor(), card);
        to = choose(takes_no_two(gap) & (place == to_skip), gap.cell, to);
        twos_to_skip -= u8::from(takes_no_two(gap) & (place < to_skip));
    }
    // It wraps below zero, far above the number of first cells.
    let mut rows_to_skip = u8::MAX;
    twos_to_skip = choose(card == NO_MOVE.card, twos_to_skip, u8::MAX);
    for (suit, is_loose) in is_loose.into_iter().enumerate() {
        let moves = choose(is_loose, first_cells, 0);
        card = choose(twos_to_skip < moves, Code::two(suit), card);
        rows_to_skip = choose(twos_to_skip < moves, twos_to_skip, rows_to_skip);
        twos_to_skip = twos_to_skip.wrapping_sub(moves);
    }
    for &gap in gaps {
        let rows_above = count_gaps(&|other| is_first(other) & (other.cell < gap.cell));
        to = choose(is_first(gap) & (rows_above == rows_to_skip), gap.cell, to);
    }
    Step { card, to }
}

/// One game's move, as [`Games::choose_moves`] chooses it unless Twos are locked. The redeal comes last.
#[inline(always)]
pub(crate) fn random_move<S: Shape>(
    rules: &Gaps<S>,
    position: &Position<S>,
    below: impl FnOnce(u8) -> u8,
) -> Option<Move> {
    let mut gaps = [Gap { cell: Cell::default(), left: Code::GAP, moves: 0 }; MOST_ROWS];
    let mut count = 0;
    for (gap, &cell) in gaps.iter_mut().zip(position.gaps()) {
        let left = position.at(cell.left());
        *gap = Gap { cell, left, moves: moves_after::<S>(left, twos_for_a_row(rules)) };
        count += gap.moves;
    }
    let may_redeal = rules.may_redeal(position, count == 0);
    let pick = below(count + u8::from(may_redeal));
    if pick == count {
        return may_redeal.then_some(Moves::<S>::REDEAL);
    }
    Some(nth_move::<S>(pick, |index| gaps[index]).id::<S>())
}

/// `LOCKS` says whether the rules lock the Twos. As a constant, it costs the other games nothing.
#[inline(always)]
pub(crate) fn random_games<S: Shape, const LOCKS: bool>(
    rules: &Gaps<S>,
    from: Option<&Position<S>>,
    seeds: &[u64],
    outcomes: &mut [Outcome],
) {
    let mut games = Games::<S, LOCKS>::new(*rules, from, seeds);
    while games.step(outcomes) {}
}

#[derive(Clone, Copy)]
struct LaneGame<S: Shape> {
    /// Its own list of gaps is right only at the start of a round. From then on the lanes have it.
    position: Position<S>,
    generator: SplitMix64,
    /// Which seed's game this is, if any.
    index: Option<usize>,
    /// [`Games::steps`] when it was dealt.
    first_step: u32,
}

#[repr(align(64))]
struct Games<'a, S: Shape, const LOCKS: bool> {
    gaps: [[Cell; LANES]; MOST_ROWS],
    /// The code on the left of each gap.
    lefts: [[Code; LANES]; MOST_ROWS],
    /// Where Twos are locked, 1 for each suit whose Two starts no row yet.
    loose_twos: [Lanes; SUIT_ROWS],
    /// 1 where a redeal is legal beside the cards' moves.
    early_redeal: Lanes,
    rng: [PlayerRng; LANES],
    /// Boxed, because on the stack each address of a cell would take two more instructions.
    lanes: Box<[LaneGame<S>; LANES]>,
    rules: Gaps<S>,
    from: Option<&'a Position<S>>,
    seeds: &'a [u64],
    dealt: usize,
    finished: usize,
    steps: u32,
}

impl<'a, S: Shape, const LOCKS: bool> Games<'a, S, LOCKS> {
    #[inline(always)]
    fn new(rules: Gaps<S>, from: Option<&'a Position<S>>, seeds: &'a [u64]) -> Self {
        let mut generator = SplitMix64::new(0);
        // No gap of a new lane takes a card, so the first step deals it a game.
        let idle = LaneGame { position: rules.deal(&mut generator), generator, index: None, first_step: 0 };
        Self {
            gaps: [[Cell::default(); LANES]; MOST_ROWS],
            lefts: [[Code::GAP; LANES]; MOST_ROWS],
            loose_twos: [[0; LANES]; SUIT_ROWS],
            early_redeal: [0; LANES],
            rng: [PlayerRng::default(); LANES],
            lanes: Box::new([idle; LANES]),
            rules,
            from,
            seeds,
            dealt: 0,
            finished: 0,
            steps: 0,
        }
    }

    /// In each lane, plays a move or ends the game and deals the next. Returns whether games are left.
    #[inline(always)]
    fn step(&mut self, outcomes: &mut [Outcome]) -> bool {
        let (cards, targets) = self.choose_moves();
        self.move_cards(&cards, &targets);
        self.steps = self.steps.wrapping_add(1);
        for lane in set_bits(lane_mask(|lane| cards[lane] == NO_MOVE.card)) {
            self.next_round(lane, outcomes);
        }
        self.finished < self.seeds.len()
    }

    /// Each lane's card and the gap that it goes to.
    #[inline(always)]
    fn choose_moves(&mut self) -> ([Code; LANES], [Cell; LANES]) {
        // Each lane's number of legal moves, and then the one that it picks.
        let mut picks = self.early_redeal;
        let mut counts = [[0; LANES]; MOST_ROWS];
        for (counts, lefts) in counts.iter_mut().zip(&self.lefts).take(S::ROWS) {
            for lane in 0..LANES {
                let loose_twos = self.loose_twos.iter().map(|suit| suit[lane]).sum();
                let twos = if LOCKS { loose_twos } else { twos_for_a_row(&self.rules) };
                counts[lane] = moves_after::<S>(lefts[lane], twos);
                picks[lane] += counts[lane];
            }
        }
        for (pick, rng) in picks.iter_mut().zip(&mut self.rng) {
            *pick = rng.below(*pick);
        }
        let mut cards = [NO_MOVE.card; LANES];
        let mut targets = [NO_MOVE.to; LANES];
        for lane in 0..LANES {
            let gap = |gap: usize| Gap {
                cell: self.gaps[gap][lane],
                left: self.lefts[gap][lane],
                moves: counts[gap][lane],
            };
            let step = if LOCKS {
                let gaps: [Gap; MOST_ROWS] = from_fn(gap);
                nth_move_by_id(
                    picks[lane],
                    &gaps[..S::ROWS],
                    from_fn(|suit| self.loose_twos[suit][lane] != 0),
                )
            } else {
                nth_move::<S>(picks[lane], gap)
            };
            cards[lane] = step.card;
            targets[lane] = step.to;
        }
        if LOCKS {
            for (suit, is_loose) in self.loose_twos.iter_mut().enumerate() {
                for lane in 0..LANES {
                    is_loose[lane] &= u8::from(cards[lane] != Code::two(suit));
                }
            }
        }
        (cards, targets)
    }

    /// Reads from all games' grids, then writes to them, so that no load waits behind a store. Last, it updates the
    /// lanes' gaps.
    #[inline(always)]
    fn move_cards(&mut self, cards: &[Code; LANES], targets: &[Cell; LANES]) {
        let mut sources = [Cell::default(); LANES];
        let mut source_lefts = [Code::default(); LANES];
        for (first, games) in (0..).step_by(8).zip(self.lanes.as_chunks::<8>().0) {
            for (lane, LaneGame { position, .. }) in (first..).zip(games) {
                sources[lane] = position.place_of(cards[lane]);
                source_lefts[lane] = position.at(sources[lane].left());
            }
        }
        for (first, games) in (0..).step_by(8).zip(self.lanes.as_chunks_mut::<8>().0) {
            let card = load_eight(|at| cards[first + at].byte());
            let from = load_eight(|at| sources[first + at].byte());
            let to = load_eight(|at| targets[first + at].byte());
            for (at, game) in games.iter_mut().enumerate() {
                game.position.move_card_only(
                    Code::from_byte(card(at)),
                    Cell::from_byte(from(at)),
                    Cell::from_byte(to(at)),
                );
            }
        }
        for gap in 0..S::ROWS {
            for lane in 0..LANES {
                let (cell, from, to) = (self.gaps[gap][lane], sources[lane], targets[lane]);
                // The gap that was filled is now where the card came from.
                let left = choose(cell == to, source_lefts[lane], self.lefts[gap][lane]);
                let cell = choose(cell == to, from, cell);
                // A gap behind either of the card's cells has a new neighbour.
                let left = choose(cell == from.right(), Code::GAP, left);
                let left = choose(cell == to.right(), cards[lane], left);
                self.gaps[gap][lane] = cell;
                self.lefts[gap][lane] = left;
            }
        }
    }

    /// For a lane that moved no card: redeals, or else ends its game and deals the next.
    #[inline(always)]
    fn next_round(&mut self, lane: usize, outcomes: &mut [Outcome]) {
        let game = &mut self.lanes[lane];
        let lengths = game.position.sequence_lengths();
        let score = lengths.into_iter().sum();
        let can_redeal = game.position.redeals_left > 0 && score != Gaps::<S>::FULL_SCORE;
        if game.index.is_some() && can_redeal {
            game.position.redeal_after(lengths, &mut game.generator);
        } else {
            if let Some(index) = game.index.take() {
                outcomes[index] = Outcome { score, moves: self.steps.wrapping_sub(game.first_step) - 1 };
                self.finished += 1;
            }
            // With no seed left the lane stays as it is: none of its cards can move.
            let Some(&seed) = self.seeds.get(self.dealt) else { return };
            let mut generator = SplitMix64::new(seed);
            let position = self.rules.start(self.from, &mut generator);
            *game = LaneGame { position, generator, index: Some(self.dealt), first_step: self.steps };
            self.rng[lane] = PlayerRng::new(Seed::Integer(seed));
            self.dealt += 1;
        }
        for (gap, &cell) in game.position.gaps().iter().enumerate() {
            let left = game.position.at(cell.left());
            self.gaps[gap][lane] = cell;
            self.lefts[gap][lane] = left;
        }
        if LOCKS {
            for (suit, is_loose) in self.loose_twos.iter_mut().enumerate() {
                is_loose[lane] = u8::from(!game.position.place_of(Code::two(suit)).starts_suit_row());
            }
        }
        self.early_redeal[lane] = u8::from(self.rules.redeals_any_time() && game.position.redeals_left > 0);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gaps::{AddictionShape, MontanaShape, Options, TrumpsRowShape, TwoRule};
    use crate::{Strategy, Timing};

    fn follow<S: Shape>(rules: Gaps<S>, first_seed: u64) {
        let follow = if rules.has_locked_twos() { follow_lanes::<S, true> } else { follow_lanes::<S, false> };
        follow(rules, first_seed);
    }

    fn follow_lanes<S: Shape, const LOCKS: bool>(rules: Gaps<S>, first_seed: u64) {
        let seeds: Vec<u64> = (first_seed..).take(LANES).collect();
        let (mut games, mut outcomes) =
            (Games::<S, LOCKS>::new(rules, None, &seeds), [Outcome::default(); LANES]);
        let start = |&seed| {
            let mut generator = SplitMix64::new(seed);
            (rules.deal(&mut generator), generator, PlayerRng::new(Seed::Integer(seed)))
        };
        let mut plain: Vec<_> = seeds.iter().map(start).collect();
        while games.step(&mut outcomes) {
            for (game, (position, generator, rng)) in games.lanes.iter().zip(&mut plain) {
                assert_eq!(Gaps::key(&game.position), Gaps::key(position));
                if let Some(mv) = rules.random_move(position, |count| rng.below(count)) {
                    Gaps::apply(position, mv, generator);
                }
            }
        }
        assert!(plain.iter().all(|(position, ..)| rules.legal_moves(position).is_empty()));
    }

    #[test]
    fn the_lanes_follow_the_plain_engine_move_by_move() {
        for number in 0..12 {
            let redeal = [Timing::WhenStuck, Timing::AnyTime][number % 2];
            let options = Options {
                redeals: [0, 3, 20][number / 4],
                redeal,
                two_rule: [TwoRule::Free, TwoRule::FixedSuits][number / 2 % 2],
            };
            follow(Gaps::<MontanaShape>::new(options), 100 * number as u64);
            let two_rule = [TwoRule::Free, TwoRule::Locked][number / 2 % 2];
            follow(Gaps::<AddictionShape>::new(Options { two_rule, ..options }), 100 * number as u64);
            follow(Gaps::<TrumpsRowShape>::new(options), 100 * number as u64);
            follow(Gaps::<TrumpsRowShape>::new(options).forward_rules(), 100 * number as u64);
        }
    }
}
