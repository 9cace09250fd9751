//! The diversity penalty, which keeps a beam varied.
//!
//! Left alone, a beam fills up with small variations of one line. So a position gets a penalty for each
//! card that stands where it does in much of the beam. That wins as often as a beam twice as wide.

use crate::games::gaps::Position;
use crate::games::gaps::grid::{ByCell, Cell};
use crate::games::gaps::search::state::steps::Step;
use crate::games::gaps::shape::{Array, Shape};

/// How many positions stand in for the beam.
pub(crate) const SAMPLE: usize = 255;

/// The penalty for a card, by how many positions of the sample have it in the same cell. It is
/// `11 * log2(1 + count / 2)`, in the units of the weights.
const PENALTIES: [u8; SAMPLE + 1] = {
    let mut penalties = [0; _];
    let mut count = 0;
    while count <= SAMPLE {
        // A constant cannot use a floating-point logarithm, so the factor goes inside as a power.
        penalties[count] = ((count as u128 + 2).pow(11).ilog2() - 11) as u8;
        count += 1;
    }
    penalties
};

/// The penalty for each card in each cell.
pub(crate) struct DiversityPenalty<S: Shape>(S::Grid<ByCell<u8>>);

impl<S: Shape> Default for DiversityPenalty<S> {
    fn default() -> Self {
        Self(Array::filled(ByCell::new([0; _])))
    }
}

impl<S: Shape> DiversityPenalty<S> {
    pub(crate) fn clear(&mut self) {
        self.0.as_mut().fill(ByCell::new([0; _]));
    }

    /// Sets the penalties from [`SAMPLE`] positions.
    pub(crate) fn measure<'a>(&mut self, sample: impl Iterator<Item = &'a Position<S>>) {
        self.clear();
        let by_card = self.0.as_mut();
        for position in sample {
            for (counts, &cell) in by_card.iter_mut().zip(position.places.as_ref()) {
                counts[cell] += 1;
            }
        }
        for counts in by_card {
            for count in &mut counts.0 {
                *count = PENALTIES[usize::from(*count)];
            }
        }
    }

    /// The sum of the penalties of a position's cards.
    #[inline(always)]
    pub(crate) fn of(&self, position: &Position<S>) -> i32 {
        let penalty = |card: usize| i32::from(self.0.as_ref()[card][position.places.as_ref()[card]]);
        // The cards of a suit have the same numbers as the cells of its row, without the last cell.
        (0..S::ROWS).map(|row| Cell::range::<S>(row).rev().skip(1).map(penalty).sum::<i32>()).sum()
    }

    /// What `step` adds to [`Self::of`].
    #[inline(always)]
    pub(crate) fn change(&self, position: &Position<S>, Step { card, to }: Step) -> i32 {
        let penalties = &self.0.as_ref()[card.index()];
        i32::from(penalties[to]) - i32::from(penalties[position.place_of(card)])
    }
}
