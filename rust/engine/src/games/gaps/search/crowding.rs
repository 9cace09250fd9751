//! Keeps a beam varied.
//!
//! Left alone, a beam fills up with small variations of one line. So a position is marked down for each
//! card that stands where it does in much of the beam. That wins as often as a beam twice as wide.

use super::steps::Step;
use crate::games::gaps::Position;
use crate::games::gaps::shape::Shape;

/// How many positions stand in for the beam.
pub(super) const SAMPLE: usize = 255;

/// By how many of the sample agree: about 22 times the logarithm, in the units of the weights.
const MARK_DOWNS: [u8; SAMPLE + 1] = {
    let (mut marks, mut count) = ([0; SAMPLE + 1], 0);
    while count <= SAMPLE {
        marks[count] = ((count as u128 + 2).pow(15).ilog2() - 15) as u8;
        count += 1;
    }
    marks
};

/// The mark-down for each card in each cell.
pub(super) struct Crowding<const N: usize>(Box<[[u8; 128]; N]>);

impl<const N: usize> Default for Crowding<N> {
    fn default() -> Self {
        Self(Box::new([[0; 128]; N]))
    }
}

impl<const N: usize> Crowding<N> {
    /// Takes stock of [`SAMPLE`] positions, or of none to mark nothing down.
    pub(super) fn measure<'a>(&mut self, sample: impl Iterator<Item = &'a Position<N>>) {
        self.0.as_flattened_mut().fill(0);
        for position in sample {
            for (counts, &cell) in self.0.iter_mut().zip(&position.places) {
                counts[usize::from(cell)] += 1;
            }
        }
        for count in self.0.as_flattened_mut() {
            *count = MARK_DOWNS[usize::from(*count)];
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, position: &Position<N>) -> i32 {
        let mark = |card: usize| i32::from(self.0[card][usize::from(position.places[card] % 128)]);
        // Row by row, the codes of the cards are those of the cells but the last.
        (0..Shape::<N>::ROWS).map(|row| Shape::<N>::row_cells(row).rev().skip(1).map(mark).sum::<i32>()).sum()
    }

    /// What `step` adds to [`Self::of`].
    #[inline(always)]
    pub(super) fn change(&self, position: &Position<N>, Step { card, to }: Step) -> i32 {
        let marks = &self.0[usize::from(card)];
        i32::from(marks[usize::from(to)]) - i32::from(marks[usize::from(position.place_of(card))])
    }
}
