//! A relaxed game, in which a gap is never used up and a card stays wherever it has been.
//!
//! Whatever can happen in the rest of a round can happen here, so what cannot happen here is proved
//! impossible. A cell that can be empty gets the successor of every card that can be on its left. A card that
//! gets anywhere makes its own cell one of those.

use super::seatings::Seatings;
use super::state::State;
use crate::games::gaps::grid::{CardSet, Cell, Code};
use crate::games::gaps::shape::{Array, SUIT_ROWS, Shape, width};

pub(super) struct Relaxed<'a, S: Shape> {
    state: &'a State<S>,
    /// What can come to each cell, with [`Code::GAP`] if it can be empty.
    arrivals: S::Grid<CardSet<S>>,
    movable: CardSet<S>,
    /// The cards that can move, and those of them whose cells have been emptied.
    moved: CardSet<S>,
    lifted: CardSet<S>,
}

impl<'a, S: Shape> Relaxed<'a, S> {
    /// Without the gaps of `held_gaps`, which has a bit for each, and without moves of `held_cards`.
    #[inline(always)]
    pub(super) fn new(state: &'a State<S>, held_gaps: u8, held_cards: CardSet<S>) -> Self {
        let mut arrivals = S::Grid::filled(CardSet::EMPTY);
        if state.twos.has_free_suits() {
            for row in 0..SUIT_ROWS {
                // A first cell takes any Two, as if every Ace stood on its left.
                arrivals.as_mut()[Cell::marker(row).index()] = CardSet::ACES;
                if state.twos.seatings.leave_a_choice() {
                    let seated = (0..SUIT_ROWS).filter(|&suit| state.twos.may_sit(suit, row));
                    arrivals.as_mut()[Cell::first(row).index()] = seated.map(Code::two).collect();
                }
            }
        }
        let (movable, none) = (CardSet::ALL - held_cards, CardSet::EMPTY);
        let mut relaxed = Self { state, arrivals, movable, moved: none, lifted: none };
        for (at, &gap) in state.position.gaps().iter().enumerate() {
            if held_gaps >> at & 1 == 0 {
                relaxed.empty(gap);
            }
        }
        relaxed
    }

    /// Brings a cell into play as a gap.
    #[inline(always)]
    fn empty(&mut self, mut cell: Cell) {
        let mut on_the_left = self.holders(cell.left());
        loop {
            let arriving = on_the_left.successors() & self.movable;
            let here = &mut self.arrivals.as_mut()[cell.index()];
            (*here, self.moved) = (*here | arriving | CardSet::of(Code::GAP), self.moved | arriving);
            (on_the_left, cell) = (*here | CardSet::of(self.state.position.at(cell)), cell.right());
            if !self.arrivals.as_ref()[cell.index()].contains(Code::GAP) {
                return;
            }
        }
    }

    /// Plays on. Returns `true` once nothing new can happen; or `false`, as soon as one of `watched` can move.
    #[inline(always)]
    pub(super) fn settles(&mut self, watched: CardSet<S>) -> bool {
        while (self.moved & watched).is_empty() {
            let Some(card) = (self.moved - self.lifted).first() else { return true };
            self.lifted = self.lifted | CardSet::of(card);
            self.empty(self.state.position.place_of(card));
        }
        false
    }

    /// Whether each suit has a row of its own in which every card can get to its place. Play has settled.
    #[inline(always)]
    pub(super) fn allows_a_win(&self) -> bool {
        let highest_cards = |row: usize| {
            let cells = (0..width::<S>(row) - 1).map(|column| Cell::first(row).plus(column));
            let aces = if row < SUIT_ROWS { CardSet::ACES } else { CardSet::of(Code::ace(row)) };
            cells.fold(aces, |in_sequence, cell| in_sequence.successors() & self.holders(cell))
        };
        let mut rows = [0; SUIT_ROWS];
        for row in 0..SUIT_ROWS {
            let kings = highest_cards(row);
            for (suit, rows) in rows.iter_mut().enumerate() {
                *rows |= usize::from(kings.contains(Code::highest::<S>(suit))) << row;
            }
        }
        let seatings =
            (0..SUIT_ROWS).fold(Seatings::ALL, |all, suit| all & Seatings::among(suit, rows[suit]));
        !seatings.is_empty() && (SUIT_ROWS..S::ROWS).all(|row| !highest_cards(row).is_empty())
    }

    /// What a cell can hold.
    #[inline(always)]
    fn holders(&self, cell: Cell) -> CardSet<S> {
        self.arrivals.as_ref()[cell.index()] | CardSet::of(self.state.position.at(cell))
    }
}
