//! A relaxed game, in which a gap is never used up and a card stays wherever it has been.
//!
//! Whatever can happen in the rest of a round can happen here, so what cannot happen here is proved
//! impossible. A cell that can be empty gets the successor of every card that can be on its left. A card that
//! gets anywhere makes its own cell one of those.

use super::State;
use super::seatings::Seatings;
use crate::games::gaps::grid::{CardSet, Cell, Code};
use crate::games::gaps::shape::{Array, SUIT_ROWS, Shape, TwoRule, width};

pub(crate) struct Relaxed<'a, S: Shape> {
    state: &'a State<S>,
    /// What each cell holds at the start, and what it can come to hold, with [`Code::GAP`] if it is in play.
    at_start: S::Grid<CardSet<S>>,
    holders: S::Grid<CardSet<S>>,
    /// The Twos that are locked in their first cells.
    locked: CardSet<S>,
}

impl<'a, S: Shape> Relaxed<'a, S> {
    #[inline(always)]
    pub(crate) fn new(state: &'a State<S>) -> Self {
        let firsts = (0..SUIT_ROWS).map(|row| state.position.at(Cell::first(row)));
        let locked = firsts.filter(|code| state.twos.rule().locks::<S>() && code.is_suit_two()).collect();
        Self {
            state,
            at_start: Array::filled(CardSet::EMPTY),
            holders: Array::filled(CardSet::EMPTY),
            locked,
        }
    }

    /// Must come first. It is no part of [`Self::new`], whose result would be copied.
    #[inline(always)]
    pub(crate) fn lay_out(&mut self) {
        let (at_start, State { position, twos }) = (self.at_start.as_mut(), self.state);
        for (holders, &code) in at_start.iter_mut().zip(position.cells.as_ref()) {
            *holders = CardSet::of(code) - CardSet::of(Code::GAP);
        }
        for row in (0..SUIT_ROWS).filter(|_| twos.rule() != TwoRule::FixedSuits) {
            // A first cell takes any Two, as if every Ace stood on its left.
            at_start[Cell::marker(row).index()] = CardSet::ACES;
            let first = &mut at_start[Cell::first(row).index()];
            for suit in 0..SUIT_ROWS {
                *first = *first | CardSet::of(Code::two(suit)).when(twos.may_sit(suit, row));
            }
        }
    }

    /// Plays without the gaps of `held_gaps`, which has a bit for each, and without moves of `held_cards`.
    /// Returns `true` once nothing new can happen; or `false`, as soon as one of `watched` can move.
    #[inline(always)]
    pub(crate) fn settles(&mut self, held_gaps: u8, held_cards: CardSet<S>, watched: CardSet<S>) -> bool {
        self.holders = self.at_start;
        // The cards that can move, and those of them whose cells have been emptied.
        let (movable, mut moved, mut lifted) =
            (CardSet::ALL - held_cards - self.locked, CardSet::EMPTY, CardSet::EMPTY);
        let mut in_play = !held_gaps & ((1 << S::ROWS) - 1);
        while in_play != 0 {
            moved =
                moved | self.empty(self.state.position.gaps()[in_play.trailing_zeros() as usize], movable);
            in_play &= in_play - 1;
        }
        while (moved & watched).is_empty() {
            let Some(card) = (moved - lifted).first() else { return true };
            lifted = lifted | CardSet::of(card);
            moved = moved | self.empty(self.state.position.place_of(card), movable);
        }
        false
    }

    /// Brings a cell into play as a gap. Returns the cards that can then move.
    #[inline(always)]
    fn empty(&mut self, mut cell: Cell, movable: CardSet<S>) -> CardSet<S> {
        let holders = self.holders.as_mut();
        let (mut on_the_left, mut moved) = (holders[cell.left().index()], CardSet::EMPTY);
        loop {
            let arriving = on_the_left.successors() & movable;
            on_the_left = holders[cell.index()] | arriving | CardSet::of(Code::GAP);
            (holders[cell.index()], moved, cell) = (on_the_left, moved | arriving, cell.right());
            if !holders[cell.index()].contains(Code::GAP) {
                return moved;
            }
        }
    }

    /// Whether each suit has a row of its own in which every card can get to its place.
    #[inline(always)]
    pub(crate) fn allows_a_win(&mut self) -> bool {
        self.settles(0, CardSet::EMPTY, CardSet::EMPTY);
        let mut rows = [0; SUIT_ROWS];
        for row in 0..SUIT_ROWS {
            let kings = self.highest_cards(row, CardSet::ACES);
            for (suit, rows) in rows.iter_mut().enumerate() {
                *rows |= usize::from(kings.contains(Code::highest::<S>(suit))) << row;
            }
        }
        let seatings =
            (0..SUIT_ROWS).fold(Seatings::ALL, |all, suit| all & Seatings::among(suit, rows[suit]));
        let has_trumps_row = |row| !self.highest_cards(row, CardSet::of(Code::ace(row))).is_empty();
        !seatings.is_empty() && (SUIT_ROWS..S::ROWS).all(has_trumps_row)
    }

    /// The last cards of the whole sequences that a row can hold, after one of `aces`.
    #[inline(always)]
    fn highest_cards(&self, row: usize, aces: CardSet<S>) -> CardSet<S> {
        let cells = &self.holders.as_ref()[Cell::first(row).index()..][..usize::from(width::<S>(row)) - 1];
        cells.iter().fold(aces, |in_sequence, &holders| in_sequence.successors() & holders)
    }
}
