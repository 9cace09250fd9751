//! The arrays of recorded games, which grow while the games are played.

use crate::env::single::Env;
use crate::{ActionFilter, AnyGenerator, Failure, Move, Observe, VectorPath, memory};

/// The arrays never grow by fewer rows than this.
const FEWEST_NEW_ROWS: usize = 256;

/// Some games, one after another. All arrays but the last two have a row for each move.
#[derive(Default)]
pub struct Recording {
    /// What could be seen before the move.
    pub observations: Vec<u8>,
    /// The moves that the action filter allows, and the one that was played.
    pub masks: Vec<i8>,
    /// The move's id.
    pub actions: Vec<i64>,
    /// The change in score.
    pub rewards: Vec<f32>,
    /// Whether the move ended the game.
    pub terminated: Vec<bool>,
    /// How many moves each game has.
    pub lengths: Vec<i64>,
    /// Whether each game was won.
    pub won: Vec<bool>,
    /// How many games there will be in the end.
    games: usize,
    /// How many rows all arrays have room for.
    room: usize,
}

impl Recording {
    /// An empty recording for so many games.
    pub(super) fn new(games: usize) -> Result<Self, Failure> {
        let (lengths, won) = (memory::with_capacity(games)?, memory::with_capacity(games)?);
        Ok(Self { lengths, won, games, ..Self::default() })
    }

    /// Adds the game whose moves `play` shows to the observer. If that fails, nothing is added.
    pub(super) fn add_game<R: Observe, E>(
        &mut self,
        filter: ActionFilter<R>,
        (position, generator): (R::Position, AnyGenerator),
        play: impl FnOnce(&mut Observer<R>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (first_row, env) = (self.actions.len(), Env::new(&filter, position));
        let mut observer = Observer { recording: self, filter, env, generator, path: VectorPath::chosen() };
        let played = play(&mut observer);
        let is_won = observer.env.score() == R::FULL_SCORE;
        if played.is_ok() {
            self.lengths.push((self.actions.len() - first_row) as i64);
            self.won.push(is_won);
        } else {
            self.truncate::<R>(first_row);
        }
        played
    }

    /// Adds the games of `later`.
    pub(super) fn append<R: Observe>(&mut self, later: &Self) -> Result<(), Failure> {
        self.lengths.extend(&later.lengths);
        self.won.extend(&later.won);
        self.reserve::<R>(later.actions.len())?;
        self.observations.extend(&later.observations);
        self.masks.extend(&later.masks);
        self.actions.extend(&later.actions);
        self.rewards.extend(&later.rewards);
        self.terminated.extend(&later.terminated);
        Ok(())
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.observations.shrink_to_fit();
        self.masks.shrink_to_fit();
        self.actions.shrink_to_fit();
        self.rewards.shrink_to_fit();
        self.terminated.shrink_to_fit();
        self.room = self.actions.len();
    }

    fn truncate<R: Observe>(&mut self, rows: usize) {
        self.observations.truncate(rows * R::OBSERVATION_SIZE);
        self.masks.truncate(rows * R::MOVE_COUNT);
        self.actions.truncate(rows);
        self.rewards.truncate(rows);
        self.terminated.truncate(rows);
    }

    #[inline(always)]
    fn reserve<R: Observe>(&mut self, more: usize) -> Result<(), Failure> {
        let rows = self.actions.len() + more;
        if rows <= self.room { Ok(()) } else { self.grow::<R>(rows) }
    }

    /// Makes room for all games, if they are a little longer than those that gave the first `rows`. So the arrays are
    /// seldom moved once they are large, and a recording that cannot fit in memory fails early.
    #[cold]
    fn grow<R: Observe>(&mut self, rows: usize) -> Result<(), Failure> {
        let games_so_far = (self.lengths.len() + 1).min(self.games);
        let expected = rows as f64 * self.games as f64 / games_so_far as f64;
        let room = ((1.125 * expected) as usize).max(rows + FEWEST_NEW_ROWS);
        memory::reserve_to_fill(&mut self.observations, room.saturating_mul(R::OBSERVATION_SIZE))?;
        memory::reserve_to_fill(&mut self.masks, room.saturating_mul(R::MOVE_COUNT))?;
        memory::reserve_to_fill(&mut self.actions, room)?;
        memory::reserve_to_fill(&mut self.rewards, room)?;
        memory::reserve_to_fill(&mut self.terminated, room)?;
        self.room = room;
        Ok(())
    }
}

/// Follows one game, and adds a row for each of its moves.
pub(super) struct Observer<'a, R: Observe> {
    recording: &'a mut Recording,
    filter: ActionFilter<R>,
    env: Env<R>,
    generator: AnyGenerator,
    path: VectorPath,
}

impl<R: Observe> Observer<'_, R> {
    /// Takes the next move, which is legal.
    #[inline(always)]
    pub(super) fn see(&mut self, mv: Move) -> Result<(), Failure> {
        let rows = &mut *self.recording;
        rows.reserve::<R>(1)?;
        let mask = new_row(&mut rows.masks, R::MOVE_COUNT);
        self.env.write(self.path, new_row(&mut rows.observations, R::OBSERVATION_SIZE), mask);
        // A search may need a move that the filter leaves out, and a learner must be able to copy it.
        mask[mv.index()] = 1;
        rows.actions.push(mv.0.into());
        rows.rewards.push(self.env.play(mv, &mut self.generator).into());
        self.env.find_legal_moves(&self.filter);
        rows.terminated.push(self.env.is_over());
        Ok(())
    }

    /// Takes moves that were chosen beforehand.
    pub(super) fn see_all(&mut self, moves: &[Move]) -> Result<(), Failure> {
        self.path.run(
            #[inline(always)]
            || {
                for &mv in moves {
                    self.see(mv)?;
                }
                Ok(())
            },
        )
    }
}

#[inline(always)]
fn new_row<T: Copy + Default>(array: &mut Vec<T>, width: usize) -> &mut [T] {
    let start = array.len();
    array.extend(std::iter::repeat_n(T::default(), width));
    &mut array[start..]
}
