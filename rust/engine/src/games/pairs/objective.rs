//! What a search maximises. It depends only on the cards that are left, and no removal lowers it.

use super::cards::Cards;
use super::slots::{ROWS, SLOTS, before, cell};
use crate::model::bits::set_bits;

/// Microsoft's points for a removal, and for clearing each row from the peak down.
pub(super) const REMOVAL_POINTS: u16 = 5;
const ROW_POINTS: [u16; ROWS] = [500, 250, 150, 100, 75, 50, 25];

#[derive(Clone, Copy)]
pub(crate) enum Objective {
    /// The `full` score, less the cards that are left in `slots`. Those include the whole pyramid.
    Score { slots: u64, full: u16 },
    /// How many are gone of the four cards with this value, which lie in `slots`.
    Rank { value: u8, slots: u64 },
    /// Pyramid's points. Its Kings lie in these slots.
    Points { kings: u64 },
}

impl Objective {
    #[inline(always)]
    pub(crate) fn value(self, left: u64) -> u16 {
        match self {
            Self::Score { slots, full } => full - (left & slots).count_ones() as u16,
            Self::Rank { slots, .. } => 4 - (left & slots).count_ones() as u16,
            Self::Points { kings } => row_points(left) + removal_points(left, kings),
        }
    }

    /// No line from `left` in which the cards of `staying` stay reaches a higher value.
    ///
    /// A pair is one card of a value and one of its partner. So where the other cards have more of a value than of
    /// its partner, the surplus stays too. It is taken to be the highest slots, for a card outside the pyramid never
    /// costs more than one inside.
    pub(super) fn highest_leaving(self, cards: &Cards, left: u64, staying: u64) -> u16 {
        let mut at_the_end = staying;
        for value in 1..cards.pair_sum {
            let own = cards.slots_worth(value) & left & !staying;
            let partners = cards.slots_worth(cards.pair_sum - value) & left & !staying;
            let paired = partners.count_ones() as usize;
            at_the_end = set_bits(own).skip(paired).fold(at_the_end, |slots, slot| slots | 1 << slot);
        }
        match self {
            // Which row a surplus card of the pyramid would spoil is not known, so it spoils none.
            Self::Points { kings } => row_points(staying) + removal_points(at_the_end, kings),
            Self::Score { .. } | Self::Rank { .. } => self.value(at_the_end),
        }
    }

    /// Whether removing a single from the pyramid raises the value.
    pub(super) fn counts_singles(self, cards: &Cards) -> bool {
        match self {
            Self::Rank { value, .. } => value == cards.pair_sum,
            Self::Score { .. } | Self::Points { .. } => true,
        }
    }
}

/// The points for the rows that are cleared.
#[inline(always)]
pub(super) fn row_points(left: u64) -> u16 {
    let is_cleared = |row: usize| left & (before(cell(row + 1, 0)) - before(cell(row, 0))) == 0;
    (0..ROWS).map(|row| u16::from(is_cleared(row)) * ROW_POINTS[row]).sum()
}

/// The points for the removals that have left these cards. With each King counted twice, each took two cards.
#[inline(always)]
pub(super) fn removal_points(left: u64, kings: u64) -> u16 {
    let gone = SLOTS as u32 + 4 - left.count_ones() - (left & kings).count_ones();
    REMOVAL_POINTS * (gone / 2) as u16
}
