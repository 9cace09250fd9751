//! Games as data for learners. Each move is observed as it is played, which hides most of that work in the time that
//! the processor would spend waiting for the choice of the next move.

use std::collections::HashMap;
use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use super::recording::{Observer, Recording};
use super::sharing::search_blocks;
use super::{Origin, Poll, Seeds};
use crate::search::players::play_watched;
use crate::{
    AnyGenerator, Budget, Failure, Halt, Meter, Move, Observe, Player, PlayerRng, Seed, Solve, Stop, Strategy,
};

/// The most games in one block.
const MOST_GAMES: usize = 64;

/// Whose games are recorded.
#[derive(Clone, Copy, Debug)]
pub enum Recorder<'a> {
    /// Every game of this player.
    Player(Player),
    /// The wins that the solver finds within this budget.
    Solver(Budget),
    /// Games that have been played already.
    Given {
        /// Their moves, which are legal, one game after another.
        moves: &'a [Move],
        /// Where in those each game starts, and where the last one ends.
        bounds: &'a [usize],
    },
}

/// Some consecutive games, which one thread records.
struct Block {
    number: usize,
    /// The places of the seeds whose games are not recorded yet.
    rest: Range<usize>,
    recording: Option<Recording>,
}

/// Joins the recordings of blocks that finish in any order.
struct Joiner {
    /// That of all blocks before `next`, unless block `next` has taken it to go on with.
    joined: Option<Recording>,
    next: usize,
    waiting: HashMap<usize, Recording>,
}

impl Joiner {
    /// Where a block should record. The one that is next in order adds to the whole, so its rows are never copied.
    fn start(&mut self, number: usize, games: usize) -> Result<Recording, Failure> {
        let whole = self.joined.take_if(|_| number == self.next);
        whole.map_or_else(|| Recording::new(games), Ok)
    }

    fn finish<R: Observe>(&mut self, number: usize, recording: Recording) -> Result<(), Failure> {
        self.waiting.try_reserve(1)?;
        self.waiting.insert(number, recording);
        while let Some(recording) = self.waiting.remove(&self.next) {
            match &mut self.joined {
                Some(joined) => joined.append::<R>(&recording)?,
                None => self.joined = Some(recording),
            }
            self.next += 1;
        }
        Ok(())
    }
}

impl<R: Strategy + Solve + Observe> Origin<R> {
    /// Records the games of the first `count` seeds.
    pub fn record(
        &self,
        seeds: Seeds,
        count: usize,
        recorder: Recorder,
        threads: usize,
        poll: Poll,
    ) -> Result<Recording, Failure> {
        let (size, max_memory) = match recorder {
            Recorder::Player(player) => (player.games_per_block(), usize::MAX),
            Recorder::Solver(budget) => (self.rules.deals_per_block().min(MOST_GAMES), budget.max_memory),
            Recorder::Given { .. } => (MOST_GAMES, usize::MAX),
        };
        let games_of = |number: usize| number * size..count.min((number + 1) * size);
        let blocks =
            (0..count.div_ceil(size)).map(|number| Block { number, rest: games_of(number), recording: None });
        let joined = Some(Recording::new(count)?);
        let joiner = Mutex::new(Joiner { joined, next: 0, waiting: HashMap::new() });
        let lock = || joiner.lock().unwrap_or_else(PoisonError::into_inner);
        search_blocks(blocks, max_memory, threads, poll, |(scratch, workspace), block, share, stop| {
            let recording = match &mut block.recording {
                Some(begun) => begun,
                none => none.insert(lock().start(block.number, block.rest.len())?),
            };
            for index in block.rest.clone() {
                let seed = seeds.get(index);
                let start = self.start(seed);
                recording.add_game(self.action_filter(), start.clone(), |observer| match recorder {
                    Recorder::Player(player) => Ok(self.watch(seed, start, player, scratch, stop, observer)?),
                    Recorder::Solver(budget) => {
                        let meter = &mut Meter::sharing(budget, share, stop);
                        match self.rules.winning_line(&start.0, &start.1, workspace, meter) {
                            Err(Halt::OverBudget) => Ok(()),
                            line => Ok::<_, Halt>(observer.see_all(&line?.unwrap_or_default())?),
                        }
                    }
                    Recorder::Given { moves, bounds } => {
                        Ok(observer.see_all(&moves[bounds[index]..bounds[index + 1]])?)
                    }
                })?;
                block.rest.start += 1;
            }
            // The block has handed its games over, so it cannot run again as it would after `Failure::OutOfMemory`.
            let recording = block.recording.take().expect("it was begun above");
            lock().finish::<R>(block.number, recording).map_err(|_| Halt::OverBudget)?;
            Ok(games_of(block.number).len())
        })?;
        let mut whole = lock().joined.take().expect("every block is finished");
        whole.shrink_to_fit();
        Ok(whole)
    }

    /// Plays the game of `seed` from its `start`, as [`Self::play`] does.
    fn watch(
        &self,
        seed: Seed,
        start: (R::Position, AnyGenerator),
        player: Player,
        scratch: &mut R::Scratch,
        stop: Stop,
        observer: &mut Observer<R>,
    ) -> Result<(), Failure> {
        play_watched(
            &self.rules_for(player),
            start,
            PlayerRng::new(seed),
            player,
            scratch,
            stop,
            #[inline(always)]
            |mv| observer.see(mv),
        )
        .map(drop)
    }
}
