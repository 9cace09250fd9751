//! Many games that take one step together, for reinforcement learning.
//!
//! The agent's own work between two steps pushes the games out of the cache. So a step reads as little as
//! it can, in one pass, and prefetches what comes next.

use std::collections::VecDeque;
use std::ops::Range;

use thiserror::Error;

use crate::model::lookup::Lookup;
use crate::model::rules::check_limits;
use crate::simd::prefetch;
use crate::{Failure, MOST_MOVE_IDS, Move, Observe, SplitMix64, VectorPath, memory};

/// Why no game has moved.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum StepError {
    /// An action is no move's id.
    #[error("action {action} of game {table} is no move: the ids are 0 to {last}")]
    #[allow(missing_docs)]
    UnknownAction { table: usize, action: i64, last: usize },
    /// The system refused memory.
    #[error(transparent)]
    Failed(#[from] Failure),
}

/// What a step did, with an entry for each game.
pub struct Feedback {
    /// The change in score.
    pub rewards: Vec<f32>,
    /// Whether the game is over.
    pub terminated: Vec<bool>,
    /// Whether it has reached the step limit.
    pub truncated: Vec<bool>,
    /// Whether the action was illegal, and changed nothing.
    pub illegal: Vec<bool>,
}

/// What the games show, each with a row in turn.
pub struct Observations {
    /// [`Observe::OBSERVATION_SIZE`] bytes for each game.
    pub observations: Vec<u8>,
    /// A byte for each game and move id: 1 if the move is legal.
    pub masks: Vec<i8>,
}

/// All that one table needs to go on, in terms that no release changes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TableState {
    /// The seed of its deal, from which the next deals follow.
    pub seed: u64,
    /// The id of each step's action since the deal, the illegal ones too.
    pub actions: Vec<u8>,
    /// Whether the last step reported the episode's end.
    pub ended: bool,
}

/// As many tables as stay in the L1 cache from one loop over them to the next.
const BLOCK: usize = 32;
const MOST_OBSERVATION_BYTES: usize = 128;

/// The legal moves, a bit for each id. Bytes need less room than an aligned `u128`, and are quicker to test.
struct LegalBits(Lookup<usize, u8, { MOST_MOVE_IDS / 8 }>);

impl LegalBits {
    const NONE: Self = Self(Lookup::new([0; _]));

    #[inline(always)]
    fn allows(&self, mv: Move) -> bool {
        self.0[mv.index() / 8] >> (mv.0 % 8) & 1 != 0
    }

    #[inline(always)]
    fn is_empty(&self) -> bool {
        self.0.0 == Self::NONE.0.0
    }
}

struct Table<R: Observe> {
    position: R::Position,
    cache: R::Cache,
    legal: LegalBits,
    ended: bool,
    steps: usize,
    seed: u64,
    generator: SplitMix64,
}

impl<R: Observe> Table<R> {
    /// Leaves the legal moves to the caller.
    #[inline(always)]
    fn deal(rules: &R, seed: u64) -> Self {
        let mut generator = SplitMix64::new(seed);
        let position = rules.deal(&mut generator);
        Self {
            position,
            cache: R::cache(&position),
            legal: LegalBits::NONE,
            ended: false,
            steps: 0,
            seed,
            generator,
        }
    }

    #[inline(always)]
    fn find_legal_moves(&mut self, rules: &R) {
        self.legal = LegalBits(Lookup::new(rules.legal_moves(&self.position).to_bytes()));
    }

    /// Returns the change in score, or `None` for an illegal move.
    #[inline(always)]
    fn act(&mut self, rules: &R, mv: Move, autoreset: bool) -> Option<i8> {
        if autoreset && self.ended {
            // Mixed twice, or else the next seed would be this game's first shuffling number.
            *self = Self::deal(rules, SplitMix64::mix(SplitMix64::new(self.seed).next_u64()));
            return Some(0);
        }
        self.steps += 1;
        if !self.legal.allows(mv) {
            return None;
        }
        Some(R::step(&mut self.position, mv, &mut self.generator, &mut self.cache))
    }
}

/// Games side by side.
pub struct Tables<R: Observe> {
    rules: R,
    max_steps: usize,
    tables: Vec<Table<R>>,
    /// Every table's action in each of the last steps, as far back as the longest episode goes.
    actions: VecDeque<Vec<u8>>,
}

impl<R: Observe> Tables<R> {
    /// Deals a game for each seed.
    pub fn new(rules: R, seeds: &[u64], max_steps: usize) -> Result<Self, Failure> {
        check_limits::<R>();
        const { assert!(R::OBSERVATION_SIZE <= MOST_OBSERVATION_BYTES, "the observation is too long") };
        let mut tables = memory::collect(seeds.iter().map(|&seed| Table::deal(&rules, seed)))?;
        tables.iter_mut().for_each(|table| table.find_legal_moves(&rules));
        Ok(Self { rules, max_steps, tables, actions: VecDeque::new() })
    }

    /// Tables that go on from these [`Self::state`]s.
    pub fn restore(rules: R, states: &[TableState], max_steps: usize) -> Result<Self, StepError> {
        let mut restored =
            Self::new(rules, &memory::collect(states.iter().map(|state| state.seed))?, max_steps)?;
        let longest = states.iter().map(|state| state.actions.len()).max().unwrap_or(0);
        let mut steps = memory::with_capacity(longest)?;
        for _ in 0..longest {
            steps.push(memory::defaults(states.len())?);
        }
        for (index, (table, state)) in restored.tables.iter_mut().zip(states).enumerate() {
            for (step, &id) in steps[longest - state.actions.len()..].iter_mut().zip(&state.actions) {
                if usize::from(id) >= R::MOVE_COUNT {
                    return Err(Self::unknown_action(index, id.into()));
                }
                step[index] = id;
                table.act(&rules, Move(id), false);
                table.find_legal_moves(&rules);
            }
            table.ended = state.ended;
        }
        Ok(Self { actions: steps.into(), ..restored })
    }

    fn unknown_action(table: usize, action: i64) -> StepError {
        StepError::UnknownAction { table, action, last: R::MOVE_COUNT - 1 }
    }

    /// The rules of every game.
    pub fn rules(&self) -> R {
        self.rules
    }

    /// The number of games, the size of an observation, and the size of a mask.
    pub fn dimensions(&self) -> (usize, usize, usize) {
        (self.tables.len(), R::OBSERVATION_SIZE, R::MOVE_COUNT)
    }

    /// The state of one table. `index` is below the number of games.
    pub fn state(&self, index: usize) -> Result<TableState, Failure> {
        let Table { seed, steps, ended, .. } = self.tables[index];
        let actions = self.actions.range(self.actions.len() - steps..).map(|step| step[index]);
        Ok(TableState { seed, actions: memory::collect(actions)?, ended })
    }

    /// The seed of one game, and the ids of its actions that were legal.
    pub fn episode(&self, index: usize) -> Result<(u64, Vec<u8>), Failure> {
        let TableState { seed, mut actions, .. } = self.state(index)?;
        let mut table = Table::deal(&self.rules, seed);
        actions.retain(|&id| {
            table.find_legal_moves(&self.rules);
            table.act(&self.rules, Move(id), false).is_some()
        });
        Ok((seed, actions))
    }

    /// Plays one action in each game. With `autoreset`, a game that ended in the step before ignores its
    /// action and is dealt anew. After an error no game has moved.
    pub fn step(&mut self, actions: &[i64], autoreset: bool) -> Result<(Observations, Feedback), StepError> {
        let is_unknown = |action: i64| action as u64 >= R::MOVE_COUNT as u64;
        let is_played = |table: usize| !(autoreset && self.tables[table].ended);
        // The first test is vector code, and nearly always the only one.
        if VectorPath::chosen().run(|| actions.iter().fold(false, |any, &action| any | is_unknown(action)))
            && let Some((table, &action)) =
                actions.iter().enumerate().find(|&(at, &id)| is_unknown(id) && is_played(at))
        {
            return Err(Self::unknown_action(table, action));
        }
        let (count, mut longest) = (self.tables.len(), 0);
        let (mut shown, mut ids) = (self.allocate_observations()?, memory::with_capacity(count)?);
        let mut out = Feedback {
            rewards: memory::defaults(count)?,
            terminated: memory::defaults(count)?,
            truncated: memory::defaults(count)?,
            illegal: memory::defaults(count)?,
        };
        self.actions.try_reserve(1).map_err(Failure::from)?;
        VectorPath::chosen().run(
            #[inline(always)]
            || {
                ids.extend(actions.iter().map(|&action| action as u8));
                let mut rows = Rows::new();
                for block in self.blocks() {
                    self.act(block.clone(), &ids, autoreset, &mut out);
                    // Separate loops, so that no load waits for the store just before it.
                    longest = longest.max(self.find_ends(block.clone(), &mut out, &shown));
                    rows.append(&self.tables[block], &mut shown);
                }
            },
        );
        self.actions.push_back(ids);
        self.actions.drain(..self.actions.len() - longest);
        Ok((shown, out))
    }

    #[inline(always)]
    fn act(&mut self, block: Range<usize>, ids: &[u8], autoreset: bool, out: &mut Feedback) {
        let rules = self.rules;
        let feedback = out.rewards[block.clone()].iter_mut().zip(&mut out.illegal[block.clone()]);
        for ((table, &id), (reward, illegal)) in
            self.tables[block.clone()].iter_mut().zip(&ids[block]).zip(feedback)
        {
            prefetch(std::ptr::from_ref(table).wrapping_add(BLOCK), 1);
            let change = table.act(&rules, Move(id), autoreset);
            (*reward, *illegal) = (change.unwrap_or(0).into(), change.is_none());
        }
    }

    /// Finds the legal moves and the games that have ended. Returns the steps of the longest episode.
    #[inline(always)]
    fn find_ends(&mut self, block: Range<usize>, out: &mut Feedback, shown: &Observations) -> usize {
        let (rules, max_steps, mut longest) = (self.rules, self.max_steps, 0);
        let flags = out.terminated[block.clone()].iter_mut().zip(&mut out.truncated[block.clone()]);
        for ((table, at), (terminated, truncated)) in
            self.tables[block.clone()].iter_mut().zip(block).zip(flags)
        {
            // The rows that are about to be appended.
            prefetch(shown.masks.as_ptr().wrapping_add(at * R::MOVE_COUNT), R::MOVE_COUNT);
            prefetch(shown.observations.as_ptr().wrapping_add(at * R::OBSERVATION_SIZE), R::OBSERVATION_SIZE);
            table.find_legal_moves(&rules);
            (*terminated, *truncated) = (table.legal.is_empty(), table.steps >= max_steps);
            table.ended = *terminated | *truncated;
            longest = longest.max(table.steps);
        }
        longest
    }

    /// What the games show now.
    pub fn observe(&self) -> Result<Observations, Failure> {
        let (mut shown, mut rows) = (self.allocate_observations()?, Rows::new());
        self.blocks().for_each(|block| rows.append(&self.tables[block], &mut shown));
        Ok(shown)
    }

    fn blocks(&self) -> impl Iterator<Item = Range<usize>> + use<R> {
        let count = self.tables.len();
        (0..count).step_by(BLOCK).map(move |first| first..count.min(first + BLOCK))
    }

    fn allocate_observations(&self) -> Result<Observations, Failure> {
        let observations = memory::with_capacity(self.tables.len() * R::OBSERVATION_SIZE)?;
        Ok(Observations { observations, masks: memory::with_capacity(self.tables.len() * R::MOVE_COUNT)? })
    }
}

/// Room for the rows of one block. Appending them whole spares zeroing the result first.
struct Rows {
    observations: [u8; BLOCK * MOST_OBSERVATION_BYTES],
    masks: [i8; BLOCK * MOST_MOVE_IDS],
}

impl Rows {
    fn new() -> Self {
        Self { observations: [0; _], masks: [0; _] }
    }

    #[inline(always)]
    fn append<R: Observe>(&mut self, tables: &[Table<R>], shown: &mut Observations) {
        for (row, table) in (0..BLOCK).zip(tables) {
            R::observe(
                &table.position,
                &table.cache,
                &mut self.observations[row * R::OBSERVATION_SIZE..][..R::OBSERVATION_SIZE],
            );
            // The end spills into the next row, which is written after this one.
            let mask = &mut self.masks[row * R::MOVE_COUNT..][..R::MOVE_COUNT.next_multiple_of(32)];
            for (eight, bits) in mask.as_chunks_mut().0.iter_mut().zip(table.legal.0.0) {
                *eight = spread(bits);
            }
        }
        shown.observations.extend_from_slice(&self.observations[..tables.len() * R::OBSERVATION_SIZE]);
        shown.masks.extend_from_slice(&self.masks[..tables.len() * R::MOVE_COUNT]);
    }
}

/// Each bit of a byte, as a byte of its own.
#[inline(always)]
fn spread(bits: u8) -> [i8; 8] {
    let copies = [28, 14, 7].into_iter().fold(u64::from(bits), |copies, shift| copies | copies << shift);
    (copies & 0x0101_0101_0101_0101).to_le_bytes().map(u8::cast_signed)
}
