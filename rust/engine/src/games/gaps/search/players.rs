//! How the built-in players play Trumps Row and Montana.

use super::beam::{Beam, Settings};
use super::evaluation::Weights;
use super::lane_play;
use super::pruning::Goal;
use super::spelling::spell_out;
use crate::games::gaps::moves::Moves;
use crate::games::gaps::shape::{Shape, Variant};
use crate::games::gaps::{Gaps, Position};
use crate::{Budget, Failure, Halt, Meter, Move, Outcome, Rules, Stop, Strategy, VectorPath};

/// The beam's width at an effort of 1. The rounds of Trumps Row are twice as long.
const MONTANA_WIDTH: f64 = 700.0;
const TRUMPS_ROW_WIDTH: f64 = 850.0;
/// A beam this many times narrower goes first, and wins the easy rounds.
const NARROWING: usize = 8;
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
        // A Two that goes down from one first cell to another could come back.
        let may_circle = from.starts_suit_row() && to.starts_suit_row() && to > from;
        (!may_circle).then(|| i32::from(Self::score(&after) + after.open_gaps()))
    }

    fn plan(
        &self,
        position: &Position<S>,
        effort: f64,
        beam: &mut Beam<S>,
        stop: Stop,
    ) -> Result<Vec<Move>, Failure> {
        if position.open_gaps() == 0 {
            return Ok(vec![Moves::<S>::REDEAL]);
        }
        let (usual_width, goal) = match S::VARIANT {
            // Only there does pruning win more than a wider beam would in the same time.
            Variant::Montana if position.redeals_left == 0 => (MONTANA_WIDTH, Goal::AnyEnd),
            Variant::Montana => (MONTANA_WIDTH, Goal::AnyPosition),
            Variant::TrumpsRow => (TRUMPS_ROW_WIDTH, Goal::AnyPosition),
        };
        let (width, fixed_suits) =
            ((usual_width * effort).ceil().clamp(1.0, WIDEST) as usize, self.options.fixed_suits);
        let (weights, mut meter) = (Weights::tuned(fixed_suits), Meter::new(Budget::UNLIMITED, stop));
        for (width, goal) in [(width.div_ceil(NARROWING), Goal::AnyPosition), (width, goal)] {
            let settings = Settings { weights, fixed_suits, width, ends: 1, goal, circling_steps: 0 };
            beam.search(settings, [*position].into_iter(), &mut meter, |_| ()).map_err(Halt::into_failure)?;
            if beam.trail.ends()[0].is_won() || !beam.dropped {
                break;
            }
        }
        let end = &beam.trail.ends()[0];
        Ok(spell_out(position, &beam.trail.path_to(end).1, &end.position, fixed_suits))
    }
}
