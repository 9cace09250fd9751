//! How the built-in players play Trumps Row and Montana.

use super::beam::{Beam, Plan};
use super::evaluation::Weights;
use super::lane_play;
use super::steps::{Shifts, Steps};
use crate::games::gaps::moves::Moves;
use crate::games::gaps::shape::Shape;
use crate::games::gaps::{Gaps, Position};
use crate::{Budget, Failure, Halt, Meter, Move, Outcome, Rules, Stop, Strategy, VectorPath};

/// The beam's width at an effort of 1. The rounds of Trumps Row are twice as long.
const MONTANA_WIDTH: f64 = 1500.0;
const TRUMPS_ROW_WIDTH: f64 = 1200.0;
/// More effort than this width takes changes nothing. It keeps a search within about 300 MB.
const WIDEST: f64 = 100_000.0;

/// What a person at the table knows: all of it, but not the generator.
pub struct View<const N: usize>(Position<N>);

impl<const N: usize> Strategy for Gaps<N> {
    type View = View<N>;
    type Scratch = Beam<N>;

    fn dice_order(position: &Position<N>, mv: Move) -> u8 {
        lane_play::dice_order(position, mv)
    }

    fn random_games(&self, seeds: &[u64], outcomes: &mut [Outcome], path: VectorPath) {
        path.run(
            #[inline(always)]
            || lane_play::random_games(self, seeds, outcomes),
        );
    }

    /// The cards in sequences and the gaps that take a card, one point each. A redeal comes last.
    fn greedy_value(&self, position: &Position<N>, mv: Move) -> Option<i32> {
        if mv == Moves::<N>::REDEAL {
            return Some(-1);
        }
        let (card, to) = Self::target(position, mv);
        let mut after = *position;
        let from = after.shift(card, to);
        Shifts::Upwards.allows(from, to).then(|| i32::from(Self::score(&after) + after.open_gaps()))
    }

    fn view(position: &Position<N>) -> View<N> {
        View(position.normalised())
    }

    fn plan(
        &self,
        View(position): &View<N>,
        effort: f64,
        beam: &mut Beam<N>,
        stop: Stop,
    ) -> Result<Vec<Move>, Failure> {
        if Steps::of(position, self.fixed_suits, Shifts::Upwards).as_slice().is_empty() {
            return Ok(vec![Moves::<N>::REDEAL]);
        }
        let usual_width = if Shape::<N>::TAROCK { TRUMPS_ROW_WIDTH } else { MONTANA_WIDTH };
        let width = (usual_width * effort).ceil().clamp(1.0, WIDEST) as usize;
        let plan = Plan {
            weights: Weights::tuned(),
            fixed_suits: self.fixed_suits,
            width,
            ends: 1,
            downward_shifts: 0,
        };
        beam.search(plan, [*position].into_iter(), &mut Meter::new(Budget::UNLIMITED, stop), |_| ())
            .map_err(Halt::into_failure)?;
        Ok(beam.trail.path_to(&beam.trail.ends()[0]).1)
    }
}
