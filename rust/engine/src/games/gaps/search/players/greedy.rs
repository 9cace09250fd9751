//! The greedy player of the gap games. It looks one move ahead, and maximises the number of cards in sequences plus
//! the number of gaps that take a card. A *sequence* is the cards in order from a row's start, and a *run* is cards
//! in order elsewhere.

use std::hint::select_unpredictable as choose;

use crate::games::gaps::Position;
use crate::games::gaps::grid::{Cell, Code};
use crate::games::gaps::moves::Moves;
use crate::games::gaps::position::Lengths;
use crate::games::gaps::search::beam::summary::lengths_after;
use crate::games::gaps::search::state::steps::Step;
use crate::games::gaps::shape::{MOST_ROWS, Shape};
use crate::{Failure, Move, PlayerRng};

/// What a legal move adds to that sum. A redeal ranks below every move that cannot start a cycle.
#[inline(always)]
pub(crate) fn value<S: Shape>(position: &Position<S>, mv: Move) -> i32 {
    if mv == Moves::<S>::REDEAL {
        return i32::MIN + 1;
    }
    let (card, to) = Moves::target(position, mv);
    let from = position.place_of(card);
    // A Two that goes down from one first cell to another could come back, again and again.
    if from.starts_suit_row() && to.starts_suit_row() && to > from {
        return i32::MIN;
    }
    score_change(position, card, to) + i32::from(position.open_gaps_change(card, to))
}

/// Plays the moves that [`value`] would choose, for as long as they are simple: no Two has a choice of rows, no card
/// joins a sequence to a run behind it, and no redeal is due. Most moves are, and they can be chosen without a branch.
#[inline(always)]
pub(crate) fn play_simple_moves<S: Shape>(
    position: &mut Position<S>,
    rng: &mut PlayerRng,
    mut record: impl FnMut(Move) -> Result<(), Failure>,
) -> Result<(), Failure> {
    if position.gaps().iter().any(|gap| gap.starts_suit_row()) {
        return Ok(());
    }
    // These copies have an entry for every byte. So they need no bounds check, even for a gap that takes no card.
    // `left_of[cell + 1]` is what the cell itself holds, and `left_of[cell + 2]` what lies on its right.
    let mut left_of = [Code::WALL; 258];
    left_of[1..=S::GRID_SIZE].copy_from_slice(position.cells.as_ref());
    let mut places = [Cell::default(); 257];
    places[..S::GRID_SIZE].copy_from_slice(position.places.as_ref());
    let mut gaps = [0; MOST_ROWS];
    gaps.iter_mut().zip(position.gaps()).for_each(|(gap, cell)| *gap = cell.index());
    let mut follows_sequence = [false; 257];
    for (row, length) in position.sequence_lengths().into_iter().enumerate().take(S::ROWS) {
        follows_sequence[Cell::after_sequence(row, length).index()] = true;
    }
    loop {
        let mut moves = [RatedMove::NONE; MOST_ROWS];
        let mut joins_a_run = false;
        for (rated, &gap) in moves.iter_mut().zip(&gaps).take(S::ROWS) {
            let gap = gap % 256;
            let (left, right) = (left_of[gap], left_of[gap + 2]);
            let card = left.successor();
            let from = places[left.index() + 1].index();
            let scores = follows_sequence[gap];
            let leaves_an_open_gap = choose(right == card, card, left_of[from]).has_successor::<S>();
            let gaps_behind_card = i32::from(right == Code::GAP) - i32::from(left_of[from + 2] == Code::GAP);
            let opened_by_card = choose(card.has_successor::<S>(), gaps_behind_card, 0);
            // This is `value` plus 3, to keep it above 0. Of those 3, the gap that the move fills takes 1.
            let value = 2 + i32::from(scores) + i32::from(leaves_an_open_gap) + opened_by_card;
            *rated = choose(left.has_successor::<S>(), RatedMove::new(value, left, gap), RatedMove::NONE);
            joins_a_run |= scores & (*rated != RatedMove::NONE) & (right == card.successor());
        }
        sort_best_first(&mut moves);
        if joins_a_run | (moves[0] == RatedMove::NONE) {
            return Ok(());
        }
        let ties = moves.iter().map(|rated| u8::from(rated.is_as_good_as(moves[0]))).sum();
        let Step { card, to } = moves[usize::from(rng.below(ties))].step();

        let from = std::mem::replace(&mut places[card.index()], to);
        left_of[from.index() + 1] = Code::GAP;
        left_of[to.index() + 1] = card;
        gaps = gaps.map(|gap| choose(gap == to.index(), from.index(), gap));
        follows_sequence[to.index() + 1] = std::mem::take(&mut follows_sequence[to.index()]);
        record(Moves::<S>::placing(card, to))?;
        position.move_card(card, to);
        if from.starts_suit_row() {
            return Ok(());
        }
    }
}

/// A move and its value in one number. Equal values sort by move id, so that a random pick among them is the same
/// as that of the plain greedy player.
///
/// Bits 16 to 31 hold the value, bits 8 to 15 the inverted code on the gap's left, and bits 0 to 7 the gap.
#[derive(Clone, Copy, PartialEq)]
struct RatedMove(u32);

impl RatedMove {
    /// For a gap that takes no card.
    const NONE: Self = Self(0);

    #[inline(always)]
    fn new(value: i32, left: Code, gap: usize) -> Self {
        Self((value as u32) << 16 | u32::from(!left.byte()) << 8 | gap as u32)
    }

    #[inline(always)]
    fn is_as_good_as(self, other: Self) -> bool {
        self.0 >= other.0 & !0xFFFF
    }

    #[inline(always)]
    fn step(self) -> Step {
        let [.., inverted_left, gap] = self.0.to_be_bytes();
        Step { card: Code::from_byte(!inverted_left).successor(), to: Cell::from_byte(gap) }
    }
}

/// By a sorting network, which needs no branch.
#[inline(always)]
fn sort_best_first(moves: &mut [RatedMove; MOST_ROWS]) {
    for (high, low) in [(0, 3), (1, 4), (0, 2), (1, 3), (0, 1), (2, 4), (1, 2), (3, 4), (2, 3)] {
        let (one, other) = (moves[high].0, moves[low].0);
        moves[high] = RatedMove(one.max(other));
        moves[low] = RatedMove(one.min(other));
    }
}

/// Only a card that lands in its own column changes a sequence.
#[inline(always)]
fn score_change<S: Shape>(position: &Position<S>, card: Code, to: Cell) -> i32 {
    if to.offset() != card.offset() || position.sequence_length(to.row()) + 1 != to.offset() {
        return 0;
    }
    let before = position.sequence_lengths();
    let score = |lengths: Lengths| i32::from(lengths.into_iter().sum::<u8>());
    score(lengths_after(position, before, Step { card, to })) - score(before)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::batch::Origin;
    use crate::games::gaps::search::samples::for_each_game;
    use crate::games::gaps::{Gaps, Options, TwoRule};
    use crate::search::players::greedy_move;
    use crate::{Game, Player, Seed};

    #[test]
    fn a_value_is_the_change_that_the_move_makes() {
        fn check<S: Shape>(two_rule: TwoRule) {
            let rules = Gaps::<S>::new(Options { redeals: 9, two_rule, ..Options::default() });
            let worth = |game: &Game<Gaps<S>>| i32::from(game.score() + game.position().open_gaps());
            for seed in (0..100).map(Seed::Integer) {
                let mut game = Game::deal(rules, seed).unwrap();
                for played in Origin::deals(rules).moves(seed, Player::Random, &|| false).unwrap() {
                    for mv in game.legal_moves() {
                        let (value, before) = (value(game.position(), mv), worth(&game));
                        game.play(mv).unwrap();
                        assert!(value <= i32::MIN + 1 || value == worth(&game) - before, "{}", game.text());
                        game.undo();
                    }
                    game.play(played).unwrap();
                }
            }
        }
        for_each_game!(check);
    }

    #[test]
    fn the_simple_moves_are_those_of_the_highest_value() {
        fn check<S: Shape>(two_rule: TwoRule) {
            let rules = Gaps::<S>::new(Options { redeals: 9, two_rule, ..Options::default() });
            for seed in (0..300).map(Seed::Integer) {
                let (mut game, mut rng) = (Game::deal(rules, seed).unwrap(), PlayerRng::new(seed));
                for played in Origin::deals(rules).moves(seed, Player::Greedy, &|| false).unwrap() {
                    assert_eq!(
                        Some(played),
                        greedy_move(&rules, game.position(), &mut rng),
                        "{}",
                        game.text()
                    );
                    game.play(played).unwrap();
                }
            }
        }
        for_each_game!(check);
    }
}
