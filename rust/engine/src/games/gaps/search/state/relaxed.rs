//! The *delete relaxation* of a round (Bonet and Geffner, "Planning as Heuristic Search", 2001): a move takes
//! nothing away. A gap is never used up, and a card stays wherever it has been.
//!
//! Whatever can happen in the rest of a round can happen here, so what cannot happen here is proved impossible.
//!
//! A cell is *in play* if it is a gap or its card can move. A card with `n` cells in play right behind it lets the
//! next `n` cards of its suit move, which brings their own cells into play. That rule is iterated to a fixed point,
//! for all cards at once in vector registers.

use std::hint::select_unpredictable;

use fearless_simd::Simd;

use super::grid_vector::{PerCard, PerCell};
use super::permutations::RowPermutations;
use super::steps::GapSet;
use super::{State, Twos};
use crate::games::gaps::Position;
use crate::games::gaps::grid::{CardSet, Cell, Code, STRIDE, TRUMPS};
use crate::games::gaps::shape::{MOST_ROWS, SUIT_ROWS, Shape, TwoRule};

/// Longer chains save hardly any more iterations.
const CHAIN_LENGTH: usize = 6;
/// More than any cell's column.
const PAST_THE_ROW: u8 = 32;
/// Equal to no cell of the grid.
const NOWHERE: Cell = Cell::from_byte(u8::MAX);

/// The relaxed game of one state.
pub(super) struct Relaxed<'a, V: Simd, S: Shape> {
    simd: V,
    state: &'a State<S>,
    /// What each cell holds.
    contents: PerCell<V, S, Code>,
    /// The cell behind each card's predecessor.
    targets: PerCard<V, S, Cell>,
    /// At index `swap`: the Twos and Threes that can also go to their own column of row `suit ^ swap`.
    /// The four swaps reach each row once, and each takes one shuffle of a vector.
    other_rows: [PerCard<V, S, bool>; SUIT_ROWS],
    /// The cards that are not locked in their first cells.
    movable: CardSet<S>,
    /// The *chain* of each gap: the card that fills it, the card that fills the cell which that one leaves, and so
    /// on. It ends before a Two, or at [`CHAIN_LENGTH`] cards. Starting with them, `play` needs half the iterations.
    pub(super) chains: [CardSet<S>; MOST_ROWS],
}

impl<'a, V: Simd, S: Shape> Relaxed<'a, V, S> {
    #[inline(always)]
    pub(super) fn new(simd: V, state: &'a State<S>) -> Self {
        let State { position, twos } = state;
        let contents = PerCell::from_fn(simd, |cell| position.at(cell));
        let places = PerCard::from_fn(simd, |card| position.place_of(card));
        let predecessors = PerCard::from_fn(simd, |card| card).previous();
        let targets = places.at(predecessors).next();
        let other_rows = Self::other_rows(simd, *twos);
        let followers = contents.at(places.previous()).next();
        let chains = Self::chains(simd, position, followers);
        let first_cards = (0..SUIT_ROWS).map(|row| position.at(Cell::first(row)));
        let locked = first_cards.filter(|code| twos.rule().locks::<S>() && code.is_suit_two()).collect();
        Self { simd, state, contents, targets, other_rows, movable: CardSet::ALL - locked, chains }
    }

    #[inline(always)]
    fn other_rows(simd: V, twos: Twos) -> [PerCard<V, S, bool>; SUIT_ROWS] {
        let mut other_rows = [PerCard::none(simd); SUIT_ROWS];
        for (swap, flags) in other_rows.iter_mut().enumerate() {
            let mut cards = CardSet::TWOS.when(twos.rule() != TwoRule::FixedSuits);
            for suit in 0..SUIT_ROWS {
                cards = cards | CardSet::of(Code::three(suit)).when(twos.may_be_in_row(suit, suit ^ swap));
            }
            *flags = PerCard::from_set(simd, cards);
        }
        other_rows
    }

    /// `followers` has, for each card, the one that its cell takes once it has left.
    #[inline(always)]
    fn chains(simd: V, position: &Position<S>, followers: PerCard<V, S, Code>) -> [CardSet<S>; MOST_ROWS] {
        let links = CardSet::ALL - CardSet::TWOS;
        // A chain that has ended stays at the code 0, so the loop needs no test for its end.
        let followers = followers.only_where(PerCard::from_set(simd, links)).bytes();
        let mut chains = [CardSet::EMPTY; MOST_ROWS];
        for (chain, gap) in chains.iter_mut().zip(position.gaps()) {
            let mut card = position.at(gap.left()).successor();
            for _ in 0..CHAIN_LENGTH {
                *chain = *chain | CardSet::of(card);
                card = Code::from_byte(followers[card]);
            }
            *chain = *chain & links;
        }
        chains
    }

    /// Plays without filling `held_gaps` and without moving `held_twos`. Returns the cells in play at the fixed
    /// point, or `None` as soon as one of `watched` can move.
    #[inline(always)]
    pub(super) fn play(
        &self,
        held_gaps: GapSet,
        held_twos: CardSet<S>,
        watched: CardSet<S>,
    ) -> Option<PerCell<V, S, bool>> {
        let simd = self.simd;
        let every_cell = PerCell::from_fn(simd, |cell| cell);
        let mut gaps = PerCell::none(simd);
        let mut chains = CardSet::EMPTY;
        for (index, &gap) in self.state.position.gaps().iter().enumerate() {
            let is_played = !held_gaps.contains(index);
            let cell = select_unpredictable(is_played, gap, NOWHERE);
            gaps = gaps | every_cell.equals(PerCell::splat(simd, cell));
            chains = chains | self.chains[index].when(is_played);
        }
        let movable = PerCard::from_set(simd, self.movable - held_twos);
        let watched = PerCard::from_set(simd, watched);
        let mut moved = PerCard::from_set(simd, chains);
        loop {
            let in_play = moved.at(self.contents) | gaps;
            let can_move = self.cards_that_move(in_play, movable);
            if (can_move & watched).any() {
                return None;
            }
            if !(can_move & !moved).any() {
                return Some(in_play);
            }
            moved = can_move;
        }
    }

    /// One iteration: those of the `movable` cards that can go to a cell in play.
    #[inline(always)]
    fn cards_that_move(
        &self,
        in_play: PerCell<V, S, bool>,
        movable: PerCard<V, S, bool>,
    ) -> PerCard<V, S, bool> {
        let ranks = PerCard::from_fn(self.simd, Code::offset);
        let room = self.room(in_play).only_where(movable);
        // If a card has `n` cells in play at its target, it and the next `n - 1` cards of its suit can move.
        let moves_below = (room + ranks).max_from_start();
        // That bound is never less than a card's own rank, so it is enough to test for equality.
        !moves_below.equals(ranks) & movable
    }

    /// For each card, how many consecutive cells are in play, from the cell that it would go to.
    #[inline(always)]
    fn room(&self, in_play: PerCell<V, S, bool>) -> PerCard<V, S, u8> {
        // Columns are counted from the right here, so that the nearest cell out of play has the largest number.
        let columns = PerCell::splat(self.simd, PAST_THE_ROW) - PerCell::from_fn(self.simd, Cell::offset);
        let next_out_of_play = columns.only_where(!in_play).max_to_end();
        let runs = columns - next_out_of_play;
        let mut room = runs.at(self.targets);
        // A card's *sorted place* is its cell if suit `s` fills row `s`.
        // A Two that is not home yet, or the Three of one whose row is open, has a target in several rows.
        let twos = self.state.twos;
        if !twos.are_settled || twos.rule().locks::<S>() {
            for (runs, cards) in runs.row_swaps().into_iter().zip(self.other_rows) {
                room = room.max(runs.at_sorted_places().only_where(cards));
            }
        }
        room
    }

    /// Whether each suit has a row of its own in which every cell is in play or has its card already.
    #[inline(always)]
    pub(super) fn allows_a_win(&self) -> bool {
        let State { position, twos } = self.state;
        let Some(in_play) = self.play(GapSet::NONE, CardSet::EMPTY, CardSet::EMPTY) else {
            unreachable!("no card is watched")
        };
        let mut permutations = RowPermutations::ALL;
        let mut trumps_fit = true;
        for suit in 0..SUIT_ROWS {
            let blocked = self.blocked_cells(suit, in_play);
            let mut rows = 0;
            for row in 0..SUIT_ROWS {
                // The position shows one permutation only, and another may have this suit's Two in the first cell.
                let first_cell = CardSet::of(Code::two(row));
                let blocked = blocked - first_cell.when(twos.may_be_in_row(suit, row));
                let takes_the_two = twos.rule() != TwoRule::FixedSuits
                    || row == suit
                    || position.at(Cell::first(row)) == Code::two(suit);
                rows |= usize::from(blocked.lacks_suit(row) & takes_the_two) << row;
            }
            permutations = permutations & RowPermutations::among(suit, rows);
            // The row of trumps is the same for every suit, so any turn of the loop may judge it.
            trumps_fit = blocked.lacks_suit(SUIT_ROWS);
        }
        trumps_fit && !permutations.is_empty()
    }

    /// The cells that keep a wrong card for good, if `suit` were meant for every suit row. They are stored in a
    /// set of cards, in which the suit stands for the row and the rank for the column.
    #[inline(always)]
    fn blocked_cells(&self, suit: usize, in_play: PerCell<V, S, bool>) -> CardSet<S> {
        let wanted = PerCell::from_fn(self.simd, |cell| match cell.byte() {
            byte @ ..TRUMPS => Code::ace(suit).plus(byte % STRIDE),
            byte => Code::from_byte(byte),
        });
        let may_get_its_card = in_play | self.contents.equals(wanted);
        CardSet::ALL - may_get_its_card.at_sorted_places().to_set()
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::games::gaps::search::samples::for_each_game;

    use crate::games::gaps::{Gaps, Options};
    use crate::{Generator, Rules, SplitMix64, VectorPath};

    /// The cells in play and the cards that move, found by putting one card after another wherever it can go.
    fn play_plainly<S: Shape>(
        State { position, twos }: &State<S>,
        held_gaps: GapSet,
    ) -> (CardSet<S>, CardSet<S>) {
        // Every code that each cell has held.
        let mut holders = vec![Vec::new(); S::GRID_SIZE];
        for (cell, holders) in (0..).map(Cell::from_byte).zip(&mut holders) {
            holders.push(position.at(cell));
            for suit in (0..SUIT_ROWS).filter(|_| twos.rule() != TwoRule::FixedSuits) {
                holders.extend(cell.right().starts_suit_row().then_some(Code::ace(suit)));
                holders.extend(
                    (cell.starts_suit_row() && twos.may_be_in_row(suit, cell.row()))
                        .then_some(Code::two(suit)),
                );
            }
        }
        let is_locked = |card: Code| {
            twos.rule().locks::<S>() && card.is_suit_two() && position.place_of(card).starts_suit_row()
        };
        let played = position.gaps().iter().enumerate().filter(|&(index, _)| !held_gaps.contains(index));
        let mut in_play: Vec<_> = played.map(|(_, &gap)| gap).collect();
        let mut moved = Vec::new();
        while let Some((cell, card)) = in_play.iter().find_map(|&cell| {
            let arriving = holders[cell.left().index()].iter().map(|left| left.successor());
            let mut new = arriving.filter(|&card| card.is_card::<S>() && !is_locked(card));
            new.find(|card| !moved.contains(card) || !holders[cell.index()].contains(card))
                .map(|card| (cell, card))
        }) {
            holders[cell.index()].push(card);
            moved.push(card);
            in_play.push(position.place_of(card));
        }
        (in_play.iter().map(|cell| Code::from_byte(cell.byte())).collect(), moved.into_iter().collect())
    }

    #[test]
    fn the_fixed_point_has_what_single_moves_reach_on_every_vector_path() {
        fn check<S: Shape>(two_rule: TwoRule) {
            let rules = Gaps::<S>::new(Options { two_rule, ..Options::default() });
            let mut rng = SplitMix64::new(0);
            for _ in 0..12 {
                let mut state = State::of(rules.deal(&mut rng), two_rule);
                while let steps @ [_, ..] = state.steps().as_slice() {
                    let held = (0..S::ROWS).filter(|_| rng.below(4) == 0).map(GapSet::only);
                    let held_gaps = held.fold(GapSet::NONE, |all, gap| all | gap);
                    let (in_play, moved) = play_plainly(&state, held_gaps);
                    let watched = CardSet::of(Code::deck::<S>()[rng.below(S::DECK_SIZE)]);
                    let expected = (moved & watched).is_empty().then_some((in_play.suits, in_play.trumps));
                    for path in VectorPath::available() {
                        let found = dispatch!(path.0, simd => {
                            let in_play = Relaxed::new(simd, &state).play(held_gaps, CardSet::EMPTY, watched);
                            in_play.map(|cells| cells.at_sorted_places().to_set())
                        });
                        assert_eq!(
                            found.map(|set| (set.suits, set.trumps)),
                            expected,
                            "{}",
                            Gaps::write(&state.position)
                        );
                    }
                    state.play(steps[rng.below(steps.len())]);
                }
            }
        }
        for_each_game!(check);
    }
}
