//! Card moves as a search wants them: a card and its cell, found without going through move ids.

use crate::games::gaps::Position;
use crate::games::gaps::moves::Moves;
use crate::games::gaps::shape::{SUIT_ROWS, Shape, marker, starts_suit_row};
use crate::{Move, SplitMix64};

/// A card and the gap that it goes to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step {
    pub(super) card: u8,
    pub(super) to: u8,
}

impl Step {
    #[inline(always)]
    pub(super) fn id<const N: usize>(self) -> Move {
        Moves::<N>::placing(self.card, self.to)
    }

    /// What this step changes in [`hash_of`].
    #[inline(always)]
    pub(super) fn hash_change<const N: usize>(self, position: &Position<N>) -> u64 {
        let cell_change = u64::from(self.to).wrapping_sub(u64::from(position.place_of(self.card)));
        card_factor(self.card).wrapping_mul(cell_change)
    }
}

/// Four empty first cells that take four Twos each, and the trump row's gap.
pub(super) const MOST_STEPS: usize = 17;

/// The card moves of a position.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    // One spare entry, because an entry is written before it is known to count.
    list: [Step; MOST_STEPS + 1],
    count: u8,
}

/// Where a Two that already stands in a first cell may go.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shifts {
    /// To any empty first cell, as the rules say.
    Anywhere,
    /// Only to a row with a lower number. No position then comes twice: a Two moves a few times at
    /// most, and any other card only once for each cell that its predecessor has had.
    Upwards,
}

impl Shifts {
    /// Whether a legal move between these cells is allowed.
    #[inline(always)]
    pub(super) fn allows(self, from: u8, to: u8) -> bool {
        self == Self::Anywhere || !starts_suit_row(from) || !starts_suit_row(to) || to < from
    }
}

impl Steps {
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Step> {
        self.count = self.count.checked_sub(1)?;
        Some(self.list[usize::from(self.count)])
    }

    #[inline(always)]
    pub(super) fn of<const N: usize>(position: &Position<N>, fixed_suits: bool, shifts: Shifts) -> Self {
        let mut steps = Self { list: [Step::default(); MOST_STEPS + 1], count: 0 };
        for &gap in position.gaps() {
            for_each_step(position, gap, fixed_suits, shifts, |step, counts| {
                steps.list[usize::from(steps.count)] = step;
                steps.count += u8::from(counts);
            });
        }
        steps
    }

    /// Drops the steps of `cards`, which has a bit for each code.
    #[inline(always)]
    pub(super) fn remove_cards(&mut self, cards: u128) {
        for at in 0..usize::from(std::mem::take(&mut self.count)) {
            self.list[usize::from(self.count)] = self.list[at];
            self.count += u8::from(cards >> self.list[at].card & 1 == 0);
        }
    }

    #[inline(always)]
    pub(super) fn as_slice(&self) -> &[Step] {
        &self.list[..usize::from(self.count)]
    }
}

/// Visits what might go into `gap`, with whether it may. Leaving that to the caller saves a branch.
#[inline(always)]
pub(super) fn for_each_step<const N: usize>(
    position: &Position<N>,
    gap: u8,
    fixed_suits: bool,
    shifts: Shifts,
    mut visit: impl FnMut(Step, bool),
) {
    if !fixed_suits && starts_suit_row(gap) {
        for two in (0..SUIT_ROWS).map(|suit| marker(suit) + 1) {
            visit(Step { card: two, to: gap }, shifts.allows(position.place_of(two), gap));
        }
    } else {
        let left = position.at(gap - 1);
        visit(Step { card: left + 1, to: gap }, Shape::<N>::has_successor(left));
    }
}

/// A hash of the cards' places that a step updates with one multiplication. Use its high bits.
pub(super) fn hash_of<const N: usize>(position: &Position<N>) -> u64 {
    (0..N as u8)
        .fold(0, |sum, card| sum.wrapping_add(card_factor(card).wrapping_mul(position.place_of(card).into())))
}

#[inline(always)]
fn card_factor(card: u8) -> u64 {
    const FACTORS: [u64; 128] = {
        let (mut factors, mut generator, mut card) = ([0; 128], SplitMix64::new(0), 0);
        while card < 128 {
            factors[card] = generator.next_u64();
            card += 1;
        }
        factors
    };
    FACTORS[usize::from(card % 128)]
}
