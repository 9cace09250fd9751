//! Card moves as a search wants them: a card and its cell, found without going through move ids.

use crate::games::gaps::Position;
use crate::games::gaps::grid::{ByCode, CardSet, Cell, Code};
use crate::games::gaps::moves::Moves;
use crate::games::gaps::shape::{SUIT_ROWS, Shape};
use crate::{Move, SplitMix64};

/// A card and the gap that it goes to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Step {
    pub(super) card: Code,
    pub(super) to: Cell,
}

impl Step {
    #[inline(always)]
    pub(super) fn id<S: Shape>(self) -> Move {
        Moves::<S>::placing(self.card, self.to)
    }

    /// What this step changes in [`hash_of`].
    #[inline(always)]
    pub(super) fn hash_change<S: Shape>(self, position: &Position<S>) -> u64 {
        let cell_change = u64::from(self.to.byte()).wrapping_sub(position.place_of(self.card).byte().into());
        FACTORS[self.card].wrapping_mul(cell_change)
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
pub(super) enum Twos {
    /// To any empty first cell, as the rules say.
    Anywhere,
    /// Only to a row with a lower number. No position then comes twice: a Two moves a few times at
    /// most, and any other card only once for each cell that its predecessor has had.
    Upwards,
}

impl Twos {
    /// Whether a legal move between these cells is allowed.
    #[inline(always)]
    pub(super) fn allows(self, from: Cell, to: Cell) -> bool {
        self == Self::Anywhere || !is_downward(from, to)
    }
}

/// Whether a move takes a Two from one first cell to a later one.
#[inline(always)]
pub(super) fn is_downward(from: Cell, to: Cell) -> bool {
    from.starts_suit_row() && to.starts_suit_row() && to >= from
}

impl Steps {
    #[inline(always)]
    pub(super) fn pop(&mut self) -> Option<Step> {
        self.count = self.count.checked_sub(1)?;
        Some(self.list[usize::from(self.count)])
    }

    #[inline(always)]
    pub(super) fn of<S: Shape>(position: &Position<S>, fixed_suits: bool, twos: Twos) -> Self {
        let mut steps = Self { list: [Step::default(); MOST_STEPS + 1], count: 0 };
        for &gap in position.gaps() {
            for_each_step(position, gap, fixed_suits, twos, |step, is_legal| {
                steps.list[usize::from(steps.count)] = step;
                steps.count += u8::from(is_legal);
            });
        }
        steps
    }

    /// Drops the steps of `cards`.
    #[inline(always)]
    pub(super) fn remove_cards(&mut self, cards: CardSet) {
        for at in 0..usize::from(std::mem::take(&mut self.count)) {
            self.list[usize::from(self.count)] = self.list[at];
            self.count += u8::from(!cards.contains(self.list[at].card));
        }
    }

    #[inline(always)]
    pub(super) fn as_slice(&self) -> &[Step] {
        &self.list[..usize::from(self.count)]
    }
}

/// Visits what might go into `gap`, with whether it may. Leaving that to the caller saves a branch.
#[inline(always)]
pub(super) fn for_each_step<S: Shape>(
    position: &Position<S>,
    gap: Cell,
    fixed_suits: bool,
    twos: Twos,
    mut visit: impl FnMut(Step, bool),
) {
    if !fixed_suits && gap.starts_suit_row() {
        for two in (0..SUIT_ROWS).map(Code::two) {
            visit(Step { card: two, to: gap }, twos.allows(position.place_of(two), gap));
        }
    } else {
        let left = position.at(gap.left());
        visit(Step { card: left.successor(), to: gap }, left.has_successor::<S>());
    }
}

/// A hash of the cards' places that a step updates with one multiplication. Use its high bits.
pub(super) fn hash_of<S: Shape>(position: &Position<S>) -> u64 {
    let terms = FACTORS.0.iter().zip(position.places.as_ref());
    terms.fold(0, |sum, (factor, cell)| sum.wrapping_add(factor.wrapping_mul(cell.byte().into())))
}

/// A random number for each card.
const FACTORS: ByCode<u64> = {
    let (mut factors, mut generator, mut card) = (ByCode::new([0; _]), SplitMix64::new(0), 0);
    while card < factors.0.len() {
        factors.0[card] = generator.next_u64();
        card += 1;
    }
    factors
};
