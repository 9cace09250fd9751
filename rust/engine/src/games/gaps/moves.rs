//! The move ids of Trumps Row and Montana, and which of them a gap allows.

use super::shape::{SUIT_ROWS, Shape, marker, row_of, starts_suit_row};
use crate::Move;

pub(super) struct Moves<const N: usize>;

impl<const N: usize> Moves<N> {
    /// Every card but the Aces, each suit's Two three more times, and the redeal.
    pub(super) const COUNT: usize = Shape::<N>::DECK_SIZE - Shape::<N>::ROWS + 3 * SUIT_ROWS + 1;
    pub(super) const REDEAL: Move = Move(Self::COUNT as u8 - 1);

    /// For each id, the card that it moves and, for a suit's Two, the first cell that it goes to.
    pub(super) const PARTS: [(u8, u8); 128] = {
        let (mut parts, mut id, mut card) = ([(0, 0); 128], 0, 0);
        while id < Self::REDEAL.index() {
            let mut row = 0;
            while Shape::<N>::is_card(card) && row < if starts_suit_row(card) { SUIT_ROWS } else { 1 } {
                parts[id] = (card, if starts_suit_row(card) { marker(row) + 1 } else { 0 });
                (id, row) = (id + 1, row + 1);
            }
            card += 1;
        }
        parts
    };

    /// The moves into a gap, by `fixed_suits` and by the code on the gap's left.
    pub(super) const INTO_GAP_AFTER: [[u128; 128]; 2] = {
        let (mut sets, mut id) = ([[0; 128]; 2], 0);
        while id < Self::REDEAL.0 {
            let (card, first_cell) = Self::PARTS[id as usize];
            let left = if starts_suit_row(card) { first_cell - 1 } else { card - 1 };
            sets[0][left as usize] |= Move(id).bit();
            if left == card - 1 {
                sets[1][left as usize] |= Move(id).bit();
            }
            id += 1;
        }
        sets
    };

    /// The four moves of each suit's Two, by its code; no move for any other code.
    pub(super) const OF_TWO: [u128; 128] = {
        let (mut sets, mut suit) = ([0; 128], 0);
        while suit < SUIT_ROWS {
            sets[marker(suit) as usize + 1] = 0b1111 << Self::placing(marker(suit) + 1, 1).0;
            suit += 1;
        }
        sets
    };

    /// The move that puts `card` into `cell`.
    #[inline(always)]
    pub(super) const fn placing(card: u8, cell: u8) -> Move {
        // Each earlier suit has lost its Ace and gained three moves of its Two.
        let id = Shape::<N>::number(card) + 2 * row_of(card) as u8 - 1;
        Move(if starts_suit_row(card) {
            id + row_of(cell) as u8
        } else if row_of(card) < SUIT_ROWS {
            id + 3
        } else {
            id
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check_ids<const N: usize>() {
        for id in 0..Moves::<N>::REDEAL.0 {
            let (card, cell) = Moves::<N>::PARTS[usize::from(id)];
            assert_eq!(Moves::<N>::placing(card, cell), Move(id));
        }
    }

    #[test]
    fn a_card_and_its_cell_lead_back_to_the_id() {
        check_ids::<64>();
        check_ids::<96>();
    }
}
