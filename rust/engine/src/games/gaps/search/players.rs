//! How the built-in players play Trumps Row and Montana.

use super::beam::{Beam, Settings};
use super::evaluation::Weights;
use super::lane_play;
use super::steps::{Steps, Twos};
use crate::games::gaps::moves::Moves;
use crate::games::gaps::shape::{Shape, Variant};
use crate::games::gaps::{Gaps, Position};
use crate::{Budget, Failure, Halt, Meter, Move, Outcome, Rules, Stop, Strategy, VectorPath};

/// The beam's width at an effort of 1. The rounds of Trumps Row are twice as long.
const MONTANA_WIDTH: f64 = 1500.0;
const TRUMPS_ROW_WIDTH: f64 = 1200.0;
/// More effort than this width takes changes nothing. It keeps a search within about 300 MB.
const WIDEST: f64 = 100_000.0;

impl<S: Shape> Strategy for Gaps<S> {
    type Scratch = Beam<S>;

    fn dice_order(position: &Position<S>, mv: Move) -> u8 {
        lane_play::dice_order(position, mv)
    }

    fn random_games(&self, seeds: &[u64], outcomes: &mut [Outcome], path: VectorPath) {
        path.run(
            #[inline(always)]
            || lane_play::random_games(self, seeds, outcomes),
        );
    }

    /// The cards in sequences and the gaps that take a card, one point each. A redeal comes last.
    fn greedy_value(&self, position: &Position<S>, mv: Move) -> Option<i32> {
        if mv == Moves::<S>::REDEAL {
            return Some(-1);
        }
        let (card, to) = Moves::target(position, mv);
        let mut after = *position;
        let from = after.move_card(card, to);
        Twos::Upwards.allows(from, to).then(|| i32::from(Self::score(&after) + after.open_gaps()))
    }

    fn plan(
        &self,
        position: &Position<S>,
        effort: f64,
        beam: &mut Beam<S>,
        stop: Stop,
    ) -> Result<Vec<Move>, Failure> {
        if Steps::of(position, self.options.fixed_suits, Twos::Upwards).as_slice().is_empty() {
            return Ok(vec![Moves::<S>::REDEAL]);
        }
        let usual_width = match S::VARIANT {
            Variant::Montana => MONTANA_WIDTH,
            Variant::TrumpsRow => TRUMPS_ROW_WIDTH,
        };
        let width = (usual_width * effort).ceil().clamp(1.0, WIDEST) as usize;
        let settings = Settings {
            weights: Weights::tuned(),
            fixed_suits: self.options.fixed_suits,
            width,
            ends: 1,
            downward_moves: 0,
        };
        beam.search(settings, [*position].into_iter(), &mut Meter::new(Budget::UNLIMITED, stop), |_| ())
            .map_err(Halt::into_failure)?;
        Ok(beam.trail.path_to(&beam.trail.ends()[0]).1)
    }
}
