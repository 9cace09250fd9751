//! How the built-in players play Trumps Row and Montana.

use super::beam::{Beam, Settings};
use super::evaluation::Weights;
use super::outlook::Outlook;
use super::pruning::Goal;
use super::spelling::spell_out;
use super::state::State;
use super::{greedy, lane_play};
use crate::games::gaps::shape::{SUIT_ROWS, Shape, Variant};
use crate::games::gaps::{Gaps, Position};
use crate::{Budget, Dice, Failure, Forecast, Halt, Meter, Move, Outcome, Rules, Stop, Strategy, VectorPath};

/// The beam's width for a fresh deal at an effort of 1. The rounds of Trumps Row are twice as long.
const MONTANA_WIDTH: f64 = 700.0;
const TRUMPS_ROW_WIDTH: f64 = 540.0;
const PRUNED_WIDTH: f64 = 450.0;
/// A beam this many times narrower goes first, and wins the easy rounds.
const NARROWING: usize = 8;
/// More effort than this width takes changes nothing. It keeps a search within about 300 MB.
const WIDEST: f64 = 100_000.0;

impl<S: Shape> Strategy for Gaps<S> {
    type Scratch = Beam<S>;

    #[inline(always)]
    fn random_move(&self, position: &Position<S>, roll: impl FnOnce(u8) -> u8) -> Option<Move> {
        lane_play::random_move(self, position, roll)
    }

    fn random_games(
        &self,
        from: Option<&Position<S>>,
        seeds: &[u64],
        outcomes: &mut [Outcome],
        path: VectorPath,
    ) {
        path.run(
            #[inline(always)]
            || lane_play::random_games(self, from, seeds, outcomes),
        );
    }

    #[inline(always)]
    fn greedy_value(&self, position: &Position<S>, mv: Move) -> i32 {
        greedy::value(position, mv)
    }

    #[inline(always)]
    fn play_greedily(
        position: &mut Position<S>,
        dice: &mut Dice,
        record: impl FnMut(Move) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        greedy::play_simple_moves(position, dice, record)
    }

    fn plan(
        &self,
        position: &Position<S>,
        effort: f64,
        beam: &mut Beam<S>,
        stop: Stop,
    ) -> Result<Vec<Move>, Failure> {
        Ok(self.forecast(position, effort, beam, stop)?.plan)
    }

    fn forecast(
        &self,
        position: &Position<S>,
        effort: f64,
        beam: &mut Beam<S>,
        stop: Stop,
    ) -> Result<Forecast, Failure> {
        let rated = Vec::from_iter(self.rated_redeal(position));
        if position.open_gaps() == 0 {
            let plan = rated.iter().map(|&(redeal, _)| redeal).collect();
            return Ok(Forecast { plan, chance: self.end_chance(position), rated });
        }
        let outlook = Outlook::tuned(self.options.fixed_suits, position.redeals_left);
        self.search_fairly(position, effort, outlook, 1, beam, stop)?;
        let end = &beam.trail.ends()[0];
        let plan = spell_out(position, &beam.trail.path_to(end).1, &end.position, self.options.fixed_suits);
        Ok(Forecast { plan, chance: self.end_chance(&end.position), rated })
    }

    fn chances(
        &self,
        position: &Position<S>,
        effort: f64,
        beam: &mut Beam<S>,
        stop: Stop,
    ) -> Result<Vec<(Move, f64)>, Failure> {
        self.rate_moves(position, effort, beam, stop)
    }

    /// The long row of trumps is the last to be finished, so its sequence foretells a win far better than the score.
    fn head_start(position: &Position<S>) -> u64 {
        let trumps = if S::HAS_TRUMPS { position.sequence_lengths()[SUIT_ROWS] } else { 1 };
        u64::from(Self::score(position)) * u64::from(trumps)
    }

    fn rest_of_plan(&self, position: &Position<S>, plan: &[Move], played: Move) -> Option<Vec<Move>> {
        self.reorder(position, plan, played)
    }
}

impl<S: Shape> Gaps<S> {
    /// Leaves so many of the round's best `ends` in the beam's trail.
    pub(super) fn search_fairly(
        &self,
        position: &Position<S>,
        effort: f64,
        outlook: Outlook<S>,
        ends: usize,
        beam: &mut Beam<S>,
        stop: Stop,
    ) -> Result<(), Failure> {
        let (usual_width, goal) = match S::VARIANT {
            // Only there does pruning win more than a wider beam would in the same time.
            Variant::Montana if position.redeals_left == 0 => (PRUNED_WIDTH, Goal::AnyEnd),
            Variant::Montana => (MONTANA_WIDTH, Goal::AnyPosition),
            Variant::TrumpsRow => (TRUMPS_ROW_WIDTH, Goal::AnyPosition),
        };
        // A round with fewer loose cards is shorter, so the same time pays for a wider beam.
        // The score is the state's: if a Two's row changed the plan, hints could circle.
        let score = Self::score(&State::of(*position, self.options.fixed_suits).position);
        let loose = f64::from(Self::FULL_SCORE - score) / f64::from(Self::FULL_SCORE);
        let width = (usual_width * effort / loose.max(0.25)).ceil().clamp(1.0, WIDEST) as usize;
        let (fixed_suits, mut meter) = (self.options.fixed_suits, Meter::new(Budget::UNLIMITED, stop));
        for (width, goal) in [(width.div_ceil(NARROWING), Goal::AnyPosition), (width, goal)] {
            let plain = Settings::new(Weights::tuned(fixed_suits), fixed_suits, width);
            let settings = Settings { goal, outlook, ends, ..plain };
            beam.search(settings, [(0, *position)].into_iter(), &mut meter, |_| ())
                .map_err(Halt::into_failure)?;
            if beam.trail.ends()[0].is_won() || !beam.dropped {
                break;
            }
        }
        Ok(())
    }
}
