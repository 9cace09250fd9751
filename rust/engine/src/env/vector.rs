//! Many games that take one step together, for reinforcement learning.
//!
//! The agent's own work between two steps pushes the games out of the cache. So a step reads as little as
//! it can, in one pass, and prefetches what comes next.

use std::collections::VecDeque;
use std::ops::Range;

use thiserror::Error;

use super::single::Env;
use crate::simd::prefetch;
use crate::{
    ActionFilter, AnyGenerator, Failure, Game, Move, Observations, Observe, Rules, Seed, SplitMix64,
    VectorPath, memory,
};

/// Why no game has moved.
#[derive(Clone, Copy, Debug, Error, PartialEq, Eq)]
pub enum StepError {
    /// An action is no move's id.
    #[error("action {action} of game {env} is no move: the ids are 0 to {last}")]
    #[allow(missing_docs)]
    UnknownAction { env: usize, action: i64, last: usize },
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

/// How each game stands.
pub struct Scores {
    /// Its score.
    pub score: Vec<i32>,
    /// Whether it is won.
    pub won: Vec<bool>,
}

/// Where an episode starts.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub enum Start<P> {
    /// At the deal of the game's own seed.
    #[default]
    Fresh,
    /// At a deal that was chosen.
    Deal(Seed),
    /// At a position, which the game's seed resamples.
    Position(P),
}

impl<P> Start<P> {
    /// The same start, with its position in another form.
    pub fn map<Q>(&self, convert: impl FnOnce(&P) -> Q) -> Start<Q> {
        match self {
            Self::Fresh => Start::Fresh,
            Self::Deal(seed) => Start::Deal(*seed),
            Self::Position(position) => Start::Position(convert(position)),
        }
    }
}

/// All that one game needs to go on. With its position as strict text, no release changes what it means.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct EnvState<P> {
    /// The seed from which the next deals follow.
    pub seed: u64,
    /// Where this episode started.
    pub start: Start<P>,
    /// The id of each step's action since then, the illegal ones too.
    pub actions: Vec<u8>,
    /// Whether the last step reported the episode's end.
    pub ended: bool,
}

/// As many games as stay in the L1 cache from one loop over them to the next.
const BLOCK: usize = 32;

/// What every step reads of an episode.
struct Episode<R: Observe> {
    env: Env<R>,
    ended: bool,
    steps: usize,
}

/// What only a deal or a redeal reads.
struct Source<R: Rules> {
    seed: u64,
    /// Boxed, because most episodes start at a deal and a step reads past every source.
    start: Start<Box<R::Position>>,
    generator: AnyGenerator,
}

impl<R: Observe> Episode<R> {
    #[inline(always)]
    fn deal(filter: &ActionFilter<R>, seed: u64, start: Start<Box<R::Position>>) -> (Self, Source<R>) {
        let mut generator =
            if let Start::Deal(deal) = start { deal } else { Seed::Integer(seed) }.generator();
        let position = match &start {
            Start::Position(from) => R::resample(from, &mut generator),
            _ => filter.rules.deal(&mut generator),
        };
        (Self { env: Env::new(filter, position), ended: false, steps: 0 }, Source { seed, start, generator })
    }

    #[inline(always)]
    fn deal_anew(&mut self, filter: &ActionFilter<R>, source: &mut Source<R>) {
        // Mixed twice, or else the next seed would be this game's first shuffling number.
        (*self, *source) =
            Self::deal(filter, SplitMix64::mix(SplitMix64::new(source.seed).next_u64()), Start::Fresh);
    }

    /// Returns the change in score, or `None` for an illegal move. Leaves the legal moves to the caller.
    #[inline(always)]
    fn act(
        &mut self,
        filter: &ActionFilter<R>,
        source: &mut Source<R>,
        mv: Move,
        autoreset: bool,
    ) -> Option<i8> {
        if autoreset && self.ended {
            self.deal_anew(filter, source);
            return Some(0);
        }
        self.steps += 1;
        if !self.env.allows(mv) {
            return None;
        }
        Some(self.env.play(mv, &mut source.generator))
    }
}

/// A vector environment: games side by side.
pub struct VectorEnv<R: Observe> {
    filter: ActionFilter<R>,
    max_steps: usize,
    episodes: Vec<Episode<R>>,
    sources: Vec<Source<R>>,
    /// Every game's action in each of the last steps, as far back as the longest episode goes.
    actions: VecDeque<Vec<u8>>,
}

impl<R: Observe> VectorEnv<R> {
    /// Starts a game for each seed.
    pub fn new(
        filter: ActionFilter<R>,
        seeds: &mut dyn ExactSizeIterator<Item = (u64, Start<Box<R::Position>>)>,
        max_steps: usize,
    ) -> Result<Self, Failure> {
        let mut lists = (memory::with_capacity(seeds.len())?, memory::with_capacity(seeds.len())?);
        lists.extend(seeds.map(|(seed, start)| Episode::deal(&filter, seed, start)));
        Ok(Self { filter, max_steps, episodes: lists.0, sources: lists.1, actions: VecDeque::new() })
    }

    /// Games that go on from these [`Self::state`]s. `position_of` reads the form in which they hold a position.
    pub fn restore<P>(
        filter: ActionFilter<R>,
        states: &[EnvState<P>],
        position_of: impl Fn(&P) -> R::Position,
        max_steps: usize,
    ) -> Result<Self, StepError> {
        let start_of = |state: &EnvState<P>| state.start.map(|from| Box::new(position_of(from)));
        let mut restored =
            Self::new(filter, &mut states.iter().map(|state| (state.seed, start_of(state))), max_steps)?;
        let longest = states.iter().map(|state| state.actions.len()).max().unwrap_or(0);
        let mut steps = memory::with_capacity(longest)?;
        for _ in 0..longest {
            steps.push(memory::defaults(states.len())?);
        }
        for (index, (episode, state)) in restored.episodes.iter_mut().zip(states).enumerate() {
            for (step, &id) in steps[longest - state.actions.len()..].iter_mut().zip(&state.actions) {
                if usize::from(id) >= R::MOVE_COUNT {
                    return Err(Self::unknown_action(index, id.into()));
                }
                step[index] = id;
                episode.act(&filter, &mut restored.sources[index], Move(id), false);
                episode.env.find_legal_moves(&filter);
            }
            episode.ended = state.ended;
        }
        Ok(Self { actions: steps.into(), ..restored })
    }

    fn unknown_action(env: usize, action: i64) -> StepError {
        StepError::UnknownAction { env, action, last: R::MOVE_COUNT - 1 }
    }

    /// How many games there are.
    pub fn count(&self) -> usize {
        self.episodes.len()
    }

    /// The state of one game. `index` is below the number of games.
    pub fn state(&self, index: usize) -> Result<EnvState<String>, Failure> {
        let (Episode { steps, ended, .. }, Source { seed, start, .. }) =
            (&self.episodes[index], &self.sources[index]);
        let actions = self.actions.range(self.actions.len() - steps..).map(|step| step[index]);
        let start = start.map(|position| R::write(position));
        Ok(EnvState { seed: *seed, start, actions: memory::collect(actions)?, ended: *ended })
    }

    /// One game's game, without the actions that were illegal.
    pub fn episode(&self, index: usize) -> Result<Game<R>, Failure> {
        let (EnvState { seed, start, actions, .. }, rules) = (self.state(index)?, self.filter.rules);
        let deal = |seed| Game::deal(rules, seed).expect("the seed was checked");
        let mut game = match start {
            Start::Fresh => deal(Seed::Integer(seed)),
            Start::Deal(seed) => deal(seed),
            Start::Position(text) => {
                Game::setup(rules, &text, 0).expect("it was written here").resample(seed)
            }
        };
        for mv in actions.into_iter().map(Move) {
            if self.filter.moves(game.position()).allows(mv) {
                game.play(mv).expect("the filter allows it");
            }
        }
        Ok(game)
    }

    /// Deals anew where the last step ended the episode, and gives what those games show.
    pub fn reset_ended(&mut self) -> Result<(Observations, Scores), Failure> {
        let mut ended = memory::collect(0..self.count())?;
        ended.retain(|&index| self.episodes[index].ended);
        for &index in &ended {
            self.episodes[index].deal_anew(&self.filter, &mut self.sources[index]);
        }
        Self::show(ended.iter().map(|&index| &self.episodes[index].env))
    }

    /// What the games show now.
    pub fn observe(&self) -> Result<(Observations, Scores), Failure> {
        Self::show(self.episodes.iter().map(|episode| &episode.env))
    }

    fn show<'a>(
        envs: impl ExactSizeIterator<Item = &'a Env<R>> + Clone,
    ) -> Result<(Observations, Scores), Failure> {
        let score = memory::collect(envs.clone().map(|env| env.score().into()))?;
        let won = memory::collect(envs.clone().map(|env| env.score() == R::FULL_SCORE))?;
        Ok((Observations::of(envs)?, Scores { score, won }))
    }

    /// Plays one action in each game. With `autoreset`, a game that ended in the step before ignores its
    /// action and is dealt anew. After an error no game has moved.
    pub fn step(
        &mut self,
        actions: &[i64],
        autoreset: bool,
    ) -> Result<(Observations, Scores, Feedback), StepError> {
        let is_unknown = |action: i64| action as u64 >= R::MOVE_COUNT as u64;
        let is_played = |env: usize| !(autoreset && self.episodes[env].ended);
        // The first test is vector code, and nearly always the only one.
        if VectorPath::chosen().run(|| actions.iter().fold(false, |any, &action| any | is_unknown(action)))
            && let Some((env, &action)) =
                actions.iter().enumerate().find(|&(at, &id)| is_unknown(id) && is_played(at))
        {
            return Err(Self::unknown_action(env, action));
        }
        let (count, mut longest) = (self.count(), 0);
        let (mut shown, mut ids) = (Observations::with_room::<R>(count)?, memory::with_capacity(count)?);
        let mut scores = Scores { score: memory::defaults(count)?, won: memory::with_capacity(count)? };
        let mut out = Feedback {
            rewards: memory::defaults(count)?,
            terminated: memory::defaults(count)?,
            truncated: memory::defaults(count)?,
            illegal: memory::defaults(count)?,
        };
        self.actions.try_reserve(1).map_err(Failure::from)?;
        let path = VectorPath::chosen();
        path.run(
            #[inline(always)]
            || {
                ids.extend(actions.iter().map(|&action| action as u8));
                for first in (0..count).step_by(BLOCK) {
                    let block = first..count.min(first + BLOCK);
                    self.act(block.clone(), &ids, autoreset, &mut out);
                    // Separate loops, so that no load waits for the store just before it.
                    longest = longest.max(self.find_ends(block.clone(), &mut out, &mut scores.score, &shown));
                    shown.append(path, self.episodes[block.clone()].iter().map(|episode| &episode.env));
                }
                scores.won.extend(scores.score.iter().map(|&score| score == R::FULL_SCORE.into()));
            },
        );
        self.actions.push_back(ids);
        self.actions.drain(..self.actions.len() - longest);
        Ok((shown, scores, out))
    }

    #[inline(always)]
    fn act(&mut self, block: Range<usize>, ids: &[u8], autoreset: bool, out: &mut Feedback) {
        let filter = self.filter;
        let games = self.episodes[block.clone()].iter_mut().zip(&mut self.sources[block.clone()]);
        let feedback = out.rewards[block.clone()].iter_mut().zip(&mut out.illegal[block.clone()]);
        for (((episode, source), &id), (reward, illegal)) in games.zip(&ids[block]).zip(feedback) {
            prefetch(std::ptr::from_ref(episode).wrapping_add(BLOCK), 1);
            let change = episode.act(&filter, source, Move(id), autoreset);
            (*reward, *illegal) = (change.unwrap_or(0).into(), change.is_none());
        }
    }

    /// Finds the legal moves and the games that have ended. Returns the steps of the longest episode.
    #[inline(always)]
    fn find_ends(
        &mut self,
        block: Range<usize>,
        out: &mut Feedback,
        scores: &mut [i32],
        shown: &Observations,
    ) -> usize {
        let (filter, max_steps, mut longest) = (self.filter, self.max_steps, 0);
        let flags = out.terminated[block.clone()].iter_mut().zip(&mut out.truncated[block.clone()]);
        let games = self.episodes[block.clone()].iter_mut().zip(&mut scores[block.clone()]);
        for (((episode, score), row), (terminated, truncated)) in games.zip(block).zip(flags) {
            shown.prefetch::<R>(row);
            episode.env.find_legal_moves(&filter);
            let (is_over, is_too_long) = (episode.env.is_over(), episode.steps >= max_steps);
            (longest, *score) = (longest.max(episode.steps), episode.env.score().into());
            (*terminated, *truncated, episode.ended) = (is_over, is_too_long, is_over | is_too_long);
        }
        longest
    }
}
