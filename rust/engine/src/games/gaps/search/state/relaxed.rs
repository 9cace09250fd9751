//! A relaxed game, in which a gap is never used up and a card stays wherever it has been.
//!
//! Whatever can happen in the rest of a round can happen here, so what cannot happen here is proved
//! impossible. A cell is *in play* if it is a gap or its card can move. A card with `n` cells in play right behind
//! it lets the next `n` cards of its suit move, which brings their own cells into play. A *wave* applies that
//! to all cards at once.

use fearless_simd::Simd;

use super::State;
use super::grid_vector::GridVector;
use super::permutations::RowPermutations;
use crate::games::gaps::grid::{CardSet, Cell, Code, STRIDE, TRUMPS};
use crate::games::gaps::shape::{MOST_ROWS, SUIT_ROWS, Shape, TwoRule};

/// Longer chains save hardly any more waves.
const CHAIN_LENGTH: usize = 6;
/// More than any cell's offset.
const FAR: u8 = 32;

pub(super) struct Relaxed<'a, V: Simd, S: Shape> {
    simd: V,
    state: &'a State<S>,
    cells: GridVector<V, S>,
    /// For each card, the cell behind its predecessor.
    targets: GridVector<V, S>,
    /// For each of [`GridVector::turns`], a flag for each Two and Three that can also go into that row.
    other_rows: [GridVector<V, S>; SUIT_ROWS],
    /// The cards that are not locked in their first cells.
    movable: CardSet<S>,
    /// For each gap, the first cards that move as it is filled again and again, short of a Two. They halve the waves.
    pub(super) chains: [CardSet<S>; MOST_ROWS],
}

impl<'a, V: Simd, S: Shape> Relaxed<'a, V, S> {
    #[inline(always)]
    pub(super) fn new(simd: V, state: &'a State<S>) -> Self {
        let State { position, twos } = state;
        let cells = GridVector::from_fn(simd, |cell| position.at(Cell::from_byte(cell)).byte());
        let places = GridVector::from_fn(simd, |code| position.place_of(Code::from_byte(code)).byte());
        let ones = GridVector::splat(simd, 1);
        let targets = places.at(GridVector::from_fn(simd, |code| code.wrapping_sub(1))) + ones;

        let mut other_rows = [cells; SUIT_ROWS];
        for (turn, flags) in other_rows.iter_mut().enumerate() {
            let mut cards = CardSet::TWOS.when(twos.rule() != TwoRule::FixedSuits);
            for suit in 0..SUIT_ROWS {
                cards = cards | CardSet::of(Code::three(suit)).when(twos.may_be_in_row(suit, suit ^ turn));
            }
            *flags = GridVector::flags(simd, cards);
        }

        // What each card's cell takes next. A chain that has ended stays at the code 0.
        let linking = CardSet::ALL - CardSet::TWOS;
        let followers = ((cells.at(places - ones) + ones) & GridVector::flags(simd, linking)).bytes();
        let mut chains = [CardSet::EMPTY; MOST_ROWS];
        for (chain, gap) in chains.iter_mut().zip(position.gaps()) {
            let mut card = position.at(gap.left()).successor();
            for _ in 0..CHAIN_LENGTH {
                (*chain, card) = (*chain | CardSet::of(card), Code::from_byte(followers[card]));
            }
            *chain = *chain & linking;
        }

        let firsts = (0..SUIT_ROWS).map(|row| position.at(Cell::first(row)));
        let locked = firsts.filter(|code| twos.rule().locks::<S>() && code.is_suit_two()).collect();
        Self { simd, state, cells, targets, other_rows, movable: CardSet::ALL - locked, chains }
    }

    /// Plays without the gaps of `held_gaps`, which has a bit for each, and without moves of `held_twos`. Returns a
    /// flag for each cell in play once nothing new can happen, or `None` as soon as one of `watched` can move.
    #[inline(always)]
    pub(super) fn play(
        &self,
        held_gaps: u8,
        held_twos: CardSet<S>,
        watched: CardSet<S>,
    ) -> Option<GridVector<V, S>> {
        let (simd, twos) = (self.simd, self.state.twos);
        let (mut gaps, mut chains) = (GridVector::splat(simd, 0), CardSet::EMPTY);
        for (at, gap) in self.state.position.gaps().iter().enumerate() {
            let is_played = held_gaps >> at & 1 == 0;
            let cell = std::hint::select_unpredictable(is_played, gap.byte(), u8::MAX);
            gaps = gaps | GridVector::from_fn(simd, |cell| cell).equals(GridVector::splat(simd, cell));
            chains = chains | self.chains[at].when(is_played);
        }
        let offsets = GridVector::from_fn(simd, |cell| Cell::from_byte(cell).offset());
        let nearness = GridVector::splat(simd, FAR) - offsets;
        let (movable, watched) =
            (GridVector::flags(simd, self.movable - held_twos), GridVector::flags(simd, watched));
        let mut moved = GridVector::flags(simd, chains);
        loop {
            let in_play = moved.at(self.cells) | gaps;
            // How many cells are in play from each one on: the distance to the nearest that is not.
            let runs = nearness - (nearness & !in_play).max_to_end();
            let mut room = runs.at(self.targets);
            // A Two that is not home yet, or the Three of one whose row is open, has a target in several rows.
            if !twos.are_settled || twos.rule().locks::<S>() {
                for (runs, flags) in runs.turns().into_iter().zip(self.other_rows) {
                    room = room.max(runs & flags);
                }
            }
            let first_stuck_rank = ((room & movable) + offsets).max_from_start();
            let now = !first_stuck_rank.equals(offsets) & movable;
            if (now & watched).any() {
                return None;
            }
            if !(now & !moved).any() {
                return Some(in_play);
            }
            moved = now;
        }
    }

    /// Whether each suit has a row of its own in which every cell is in play or has its card already.
    #[inline(always)]
    pub(super) fn allows_a_win(&self) -> bool {
        let State { position, twos } = self.state;
        let Some(in_play) = self.play(0, CardSet::EMPTY, CardSet::EMPTY) else {
            unreachable!("none is watched")
        };
        let (mut permutations, mut trumps_fit) = (RowPermutations::ALL, true);
        for suit in 0..SUIT_ROWS {
            let ace = Code::ace(suit).byte();
            let sorted =
                GridVector::from_fn(self.simd, |cell| if cell < TRUMPS { ace + cell % STRIDE } else { cell });
            // The cells of a won table have the codes of the cards.
            let misfits = CardSet::ALL - (in_play | self.cells.equals(sorted)).set();
            let mut rows = 0;
            for row in 0..SUIT_ROWS {
                let misfits = misfits - CardSet::of(Code::two(row)).when(twos.may_be_in_row(suit, row));
                let takes_the_two = twos.rule() != TwoRule::FixedSuits
                    || row == suit
                    || position.at(Cell::first(row)) == Code::two(suit);
                rows |= usize::from(misfits.lacks_suit(row) & takes_the_two) << row;
            }
            (permutations, trumps_fit) =
                (permutations & RowPermutations::among(suit, rows), misfits.lacks_suit(SUIT_ROWS));
        }
        trumps_fit && !permutations.is_empty()
    }
}

#[cfg(test)]
mod tests {
    use fearless_simd::dispatch;

    use super::*;
    use crate::games::gaps::search::samples::for_each_game;
    use crate::games::gaps::search::state::pruning::ALL_GAPS;
    use crate::games::gaps::{Gaps, Options};
    use crate::{Generator, Rules, SplitMix64, VectorPath};

    /// The cells in play and the cards that move, found by putting one card after another wherever it can go.
    fn play_plainly<S: Shape>(
        State { position, twos }: &State<S>,
        held_gaps: u8,
    ) -> (CardSet<S>, CardSet<S>) {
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
        let played = position.gaps().iter().enumerate().filter(|(at, _)| held_gaps >> at & 1 == 0);
        let (mut in_play, mut moved) = (Vec::from_iter(played.map(|(_, &gap)| gap)), Vec::new());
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
    fn waves_reach_what_single_moves_do_on_every_vector_path() {
        fn check<S: Shape>(two_rule: TwoRule) {
            let (rules, mut rng) =
                (Gaps::<S>::new(Options { two_rule, ..Options::default() }), SplitMix64::new(0));
            for _ in 0..30 {
                let mut state = State::of(rules.deal(&mut rng), two_rule);
                while let steps @ [_, ..] = state.steps_into(ALL_GAPS).as_slice() {
                    let held_gaps = (rng.below(32) & rng.below(32)) as u8;
                    let (in_play, moved) = play_plainly(&state, held_gaps);
                    let watched = CardSet::of(Code::deck::<S>()[rng.below(S::DECK_SIZE)]);
                    let expected = (moved & watched).is_empty().then_some((in_play.suits, in_play.trumps));
                    for path in VectorPath::available() {
                        let found = dispatch!(path.0, simd => {
                            Relaxed::new(simd, &state).play(held_gaps, CardSet::EMPTY, watched).map(GridVector::set)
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
