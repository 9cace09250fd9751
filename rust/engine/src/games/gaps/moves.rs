//! The move ids of the gap games, and which of them a gap allows.

use std::marker::PhantomData;

use super::grid::{ByCode, Cell, Code};
use super::position::Position;
use super::shape::{SUIT_ROWS, Shape};
use crate::Move;
use crate::model::moves::{ByMove, MoveSet};

/// Stands for the first cell of a move that names none. No card can go to this cell.
const NO_CELL: Cell = Cell::marker(0);

/// What the id of a card's move says.
#[derive(Clone, Copy)]
struct Parts {
    card: Code,
    /// Where a suit's Two goes. Any other card goes after its predecessor, and has [`NO_CELL`].
    first_cell: Cell,
}

/// The ids follow the fresh deck, without the Aces. A suit's Two has one for each row, and the redeal has the last.
pub(super) struct Moves<S>(PhantomData<S>);

impl<S: Shape> Moves<S> {
    /// Every card but the Aces, each suit's Two three more times, and the redeal.
    pub(super) const COUNT: usize = S::DECK_SIZE - S::ROWS + 3 * SUIT_ROWS + 1;
    pub(super) const REDEAL: Move = Move(Self::COUNT as u8 - 1);

    const PARTS: ByMove<Parts> = {
        let mut parts = [Parts { card: Code::ace(0), first_cell: NO_CELL }; _];
        let mut id = 0;
        let mut card = Code::ace(0);
        while id < Self::REDEAL.index() {
            if card.is_suit_two() {
                let mut row = 0;
                while row < SUIT_ROWS {
                    parts[id] = Parts { card, first_cell: Cell::first(row) };
                    id += 1;
                    row += 1;
                }
            } else if card.is_card::<S>() {
                parts[id] = Parts { card, first_cell: NO_CELL };
                id += 1;
            }
            card = card.successor();
        }
        ByMove::new(parts)
    };

    /// The moves into a gap, by the code on its left: first where any suit may have any row, then with fixed suits.
    pub(super) const INTO_GAP_AFTER: [ByCode<MoveSet>; 2] = {
        let mut any_suit = ByCode::new([MoveSet::EMPTY; _]);
        let mut fixed = ByCode::new([MoveSet::EMPTY; _]);
        let mut id = 0;
        while id < Self::REDEAL.0 {
            let Parts { card, first_cell } = Self::PARTS.0[id as usize];
            let left = if card.is_suit_two() { Code::ace(first_cell.row()) } else { card.predecessor() };
            let left = left.index();
            any_suit.0[left] = any_suit.0[left].with(Move(id));
            fixed.0[left] = fixed.0[left].with_if(left == card.predecessor().index(), Move(id));
            id += 1;
        }
        [any_suit, fixed]
    };

    /// The four moves of each suit's Two, by its code; no move for any other code.
    pub(super) const OF_TWO: ByCode<MoveSet> = {
        let mut sets = ByCode::new([MoveSet::EMPTY; _]);
        let mut id = 0;
        while id < Self::REDEAL.0 {
            let card = Self::PARTS.0[id as usize].card;
            sets.0[card.index()] = sets.0[card.index()].with_if(card.is_suit_two(), Move(id));
            id += 1;
        }
        sets
    };

    /// The card of a move that is no redeal.
    #[inline(always)]
    pub(super) fn card(mv: Move) -> Code {
        Self::PARTS[mv].card
    }

    /// The first cell that the move of a suit's Two names.
    pub(super) fn first_cell(mv: Move) -> Option<Cell> {
        Some(Self::PARTS[mv].first_cell).filter(|&cell| cell != NO_CELL)
    }

    /// The card of a move that is no redeal, and the cell that it would fill, whether or not that is a gap.
    #[inline(always)]
    pub(super) fn target(position: &Position<S>, mv: Move) -> (Code, Cell) {
        let Parts { card, first_cell } = Self::PARTS[mv];
        let after_predecessor = position.place_of(card.predecessor()).right();
        (card, std::hint::select_unpredictable(first_cell == NO_CELL, after_predecessor, first_cell))
    }

    /// The move that puts `card` into `cell`.
    #[inline(always)]
    pub(super) const fn placing(card: Code, cell: Cell) -> Move {
        // Each earlier suit has lost its Ace and gained three moves of its Two.
        let id = card.number::<S>() + 2 * card.suit() as u8 - 1;
        Move(if card.is_suit_two() {
            id + cell.row() as u8
        } else if card.is_trump() {
            id
        } else {
            id + 3
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::gaps::{MontanaShape, TrumpsRowShape};

    fn check_ids<S: Shape>() {
        for mv in (0..Moves::<S>::REDEAL.0).map(Move) {
            let Parts { card, first_cell } = Moves::<S>::PARTS[mv];
            assert_eq!(Moves::<S>::placing(card, first_cell), mv);
        }
    }

    #[test]
    fn a_card_and_its_cell_lead_back_to_the_id() {
        check_ids::<MontanaShape>();
        check_ids::<TrumpsRowShape>();
    }
}
