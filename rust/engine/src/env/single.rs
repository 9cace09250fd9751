//! One game as an agent meets it: a position that is ready to be shown.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, i8x32, mask8x32};

use crate::model::lookup::Lookup;
use crate::model::rules::check_limits;
use crate::simd::prefetch;
use crate::{Failure, Generator, LegalMoves, MOST_MOVE_IDS, Move, Observe, Rules, VectorPath, memory};

/// Which of the legal moves an agent may play.
#[derive(Clone, Copy, Debug)]
pub struct ActionFilter<R> {
    /// The game.
    pub rules: R,
    /// Whether they are the [forward moves](Rules::forward_moves), and not all the legal ones.
    pub forward_only: bool,
}

impl<R: Rules> ActionFilter<R> {
    #[inline(always)]
    pub(crate) fn moves(&self, position: &R::Position) -> LegalMoves {
        if self.forward_only { self.rules.forward_moves(position) } else { self.rules.legal_moves(position) }
    }
}

pub(crate) struct Env<R: Observe> {
    position: R::Position,
    cache: R::Cache,
    /// A bit for each id. Bytes need less room than an aligned `u128`, and are quicker to test.
    legal: Lookup<usize, u8, { MOST_MOVE_IDS / 8 }>,
    score: u8,
}

impl<R: Observe> Env<R> {
    #[inline(always)]
    pub(crate) fn new(filter: &ActionFilter<R>, position: R::Position) -> Self {
        check_limits::<R>();
        let legal = Lookup::new(filter.moves(&position).to_bytes());
        Self { position, cache: R::cache(&position), legal, score: R::score(&position) }
    }

    pub(crate) fn position(&self) -> &R::Position {
        &self.position
    }

    #[inline(always)]
    pub(crate) fn score(&self) -> u8 {
        self.score
    }

    /// Whether this move, whose id is below [`MOST_MOVE_IDS`], is legal.
    #[inline(always)]
    pub(crate) fn allows(&self, mv: Move) -> bool {
        self.legal[mv.index() / 8] >> (mv.0 % 8) & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn is_over(&self) -> bool {
        self.legal.0 == [0; _]
    }

    /// Plays a legal move, and returns the change in score. [`Self::find_legal_moves`] must follow: it is
    /// apart so that many games can do each in a loop of its own.
    #[inline(always)]
    pub(crate) fn play(&mut self, mv: Move, generator: &mut impl Generator) -> i8 {
        let change = R::step(&mut self.position, mv, generator, &mut self.cache);
        self.score = self.score.wrapping_add_signed(change);
        change
    }

    #[inline(always)]
    pub(crate) fn find_legal_moves(&mut self, filter: &ActionFilter<R>) {
        self.legal = Lookup::new(filter.moves(&self.position).to_bytes());
    }

    /// Writes one row of each of [`Observations`], on the `path` that the caller's loop runs on.
    #[inline(always)]
    pub(crate) fn write(&self, path: VectorPath, observation: &mut [u8], mask: &mut [i8]) {
        R::observe(&self.position, &self.cache, &mut observation[..R::OBSERVATION_SIZE]);
        dispatch!(path.0, simd => self.write_mask(simd, mask));
    }

    #[inline(always)]
    fn write_mask<V: Simd>(&self, simd: V, mask: &mut [i8]) {
        let (mask, piece) = (&mut mask[..R::MOVE_COUNT], R::MOVE_COUNT.min(32));
        for at in 0..R::MOVE_COUNT.div_ceil(32) {
            // The last piece overlaps the one before it.
            let first = (32 * at).min(R::MOVE_COUNT - piece);
            let is_legal = mask8x32::from_bitmask(simd, (u128::from_le_bytes(self.legal.0) >> first) as u64);
            let flags = is_legal.select(i8x32::splat(simd, 1), i8x32::splat(simd, 0));
            mask[first..first + piece].copy_from_slice(&flags.as_slice()[..piece]);
        }
    }
}

/// What some games show, each with a row in turn.
pub struct Observations {
    /// [`Observe::OBSERVATION_SIZE`] bytes for each game.
    pub observations: Vec<u8>,
    /// A byte for each game and move id: 1 if the move is legal.
    pub masks: Vec<i8>,
}

impl Observations {
    /// What one position shows.
    pub fn of_position<R: Observe>(
        filter: &ActionFilter<R>,
        position: &R::Position,
    ) -> Result<Self, Failure> {
        Self::of([&Env::new(filter, *position)].into_iter())
    }

    pub(crate) fn of<'a, R: Observe>(
        envs: impl ExactSizeIterator<Item = &'a Env<R>>,
    ) -> Result<Self, Failure> {
        let mut shown = Self::with_room::<R>(envs.len())?;
        let path = VectorPath::chosen();
        path.run(
            #[inline(always)]
            || shown.append(path, envs),
        );
        Ok(shown)
    }

    pub(super) fn with_room<R: Observe>(rows: usize) -> Result<Self, Failure> {
        let observations = memory::with_capacity(rows * R::OBSERVATION_SIZE)?;
        Ok(Self { observations, masks: memory::with_capacity(rows * R::MOVE_COUNT)? })
    }

    /// Asks for the memory of a row that is still to be appended.
    #[inline(always)]
    pub(super) fn prefetch<R: Observe>(&self, row: usize) {
        prefetch(self.masks.as_ptr().wrapping_add(row * R::MOVE_COUNT), R::MOVE_COUNT);
        prefetch(self.observations.as_ptr().wrapping_add(row * R::OBSERVATION_SIZE), R::OBSERVATION_SIZE);
    }

    #[inline(always)]
    pub(super) fn append<'a, R: Observe>(
        &mut self,
        path: VectorPath,
        envs: impl ExactSizeIterator<Item = &'a Env<R>>,
    ) {
        let (first, rows) = (self.masks.len() / R::MOVE_COUNT, envs.len());
        self.observations.resize((first + rows) * R::OBSERVATION_SIZE, 0);
        self.masks.resize((first + rows) * R::MOVE_COUNT, 0);
        let observations =
            self.observations[first * R::OBSERVATION_SIZE..].chunks_exact_mut(R::OBSERVATION_SIZE);
        let masks = self.masks[first * R::MOVE_COUNT..].chunks_exact_mut(R::MOVE_COUNT);
        for (env, (observation, mask)) in envs.zip(observations.zip(masks)) {
            env.write(path, observation, mask);
        }
    }
}
