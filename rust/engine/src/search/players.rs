//! The built-in players, written once for every game.

use arrayvec::ArrayVec;

use crate::model::rules::check_limits;
use crate::{
    Dice, Failure, Forecast, Generator, MOST_LEGAL_MOVES, Move, Rules, Seed, SplitMix64, Stop, VectorPath,
};

/// Who chooses the moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Player {
    /// Each legal move is as likely as the next.
    Random,
    /// Looks one move ahead, and breaks ties with dice.
    Greedy,
    /// Searches, but sees only what a person at the table would. The effort scales its work.
    Fair(f64),
}

/// How a game ended.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Outcome {
    /// The final score. A won game has [`Rules::FULL_SCORE`].
    pub score: u8,
    /// How many moves were played.
    pub moves: u32,
}

/// How the players play a game. Every method has a default, which a game may replace by a better or faster
/// one.
pub trait Strategy: Rules {
    /// The fair player's buffers, or `()`. They carry nothing from one choice to the next.
    type Scratch: Default;

    /// The random player's dice count the legal moves in this order, which suits [`Self::random_games`].
    fn dice_order(_: &Self::Position, mv: Move) -> u8 {
        mv.0
    }

    /// The outcomes of [`Player::Random`] on these deals. A fast path must give the same ones.
    fn random_games(&self, seeds: &[u64], outcomes: &mut [Outcome], _: VectorPath) {
        for (&seed, outcome) in seeds.iter().zip(outcomes) {
            let mut generator = SplitMix64::new(seed);
            *outcome = random_playout(self, self.deal(&mut generator), generator, seed);
        }
    }

    /// How the greedy player rates a legal move, seeing nothing hidden: by default, the score after it. A
    /// game in which play can circle must give `None` for the moves that could.
    fn greedy_value(&self, position: &Self::Position, mv: Move) -> Option<i32> {
        let mut after = visible::<Self>(position);
        Self::apply(&mut after, mv, &mut SplitMix64::new(0));
        Some(Self::score(&after).into())
    }

    /// The fair player's next moves in a game that is not over: at least one, and none after one that shows
    /// something new. What is hidden in `visible` has been resampled, so it tells nothing of the real game.
    ///
    /// By default, the move after which random games reach the highest score.
    fn plan(
        &self,
        visible: &Self::Position,
        effort: f64,
        _: &mut Self::Scratch,
        stop: Stop,
    ) -> Result<Vec<Move>, Failure> {
        const GAMES_FOR_A_MOVE: f64 = 100.0;
        let mut totals: Vec<_> = self.legal_moves(visible).map(|mv| (0u64, mv)).collect();
        for seed in 0..(GAMES_FOR_A_MOVE * effort).ceil() as u64 {
            for (total, mv) in &mut totals {
                let mut generator = SplitMix64::new(seed);
                let mut sample = Self::resample(visible, &mut generator);
                Self::apply(&mut sample, *mv, &mut generator);
                *total += u64::from(random_playout(self, sample, generator, seed).score);
            }
            if stop() {
                return Err(Failure::Interrupted);
            }
        }
        Ok(totals.into_iter().max_by_key(|&(total, _)| total).map(|(_, mv)| mv).into_iter().collect())
    }

    /// Each legal move with the fair player's chance of a win after it, best first. There is at least one.
    ///
    /// By default, the share of its games that it wins, at a tenth of the effort.
    fn chances(
        &self,
        visible: &Self::Position,
        effort: f64,
        scratch: &mut Self::Scratch,
        stop: Stop,
    ) -> Result<Vec<(Move, f64)>, Failure> {
        const GAMES: u64 = 100;
        let mut chances = Vec::new();
        for mv in self.legal_moves(visible) {
            let mut wins = 0.0;
            for seed in 0..GAMES {
                let mut generator = SplitMix64::new(seed);
                let mut position = Self::resample(visible, &mut generator);
                Self::apply(&mut position, mv, &mut generator);
                let start = Start { position, generator, dice: Dice::default() };
                let outcome = play_out(self, start, Player::Fair(effort / 10.0), scratch, stop, drop)?;
                wins += f64::from(outcome.score == Self::FULL_SCORE);
            }
            chances.push((mv, wins / GAMES as f64));
        }
        chances.sort_by(|one, other| other.1.total_cmp(&one.1));
        Ok(chances)
    }

    /// The fair player's plan, and what it expects of it. By default, the best of [`Self::chances`].
    fn forecast(
        &self,
        visible: &Self::Position,
        effort: f64,
        scratch: &mut Self::Scratch,
        stop: Stop,
    ) -> Result<Forecast, Failure> {
        let rated = self.chances(visible, effort, scratch, stop)?;
        Ok(Forecast { plan: vec![rated[0].0], chance: rated[0].1, rated })
    }

    /// How well a weak player stands where it must shuffle or has lost: by default, the score.
    fn head_start(position: &Self::Position) -> u64 {
        Self::score(position).into()
    }

    /// The moves that still lead to the end of `plan` after `played`, if that only changes their order.
    fn rest_of_plan(&self, _: &Self::Position, _plan: &[Move], _played: Move) -> Option<Vec<Move>> {
        None
    }
}

/// The position that a player may look at: the same for all that look alike at the table.
pub(super) fn visible<R: Rules>(position: &R::Position) -> R::Position {
    R::resample(position, &mut SplitMix64::new(0))
}

fn random_playout<R: Strategy>(
    rules: &R,
    position: R::Position,
    generator: SplitMix64,
    seed: u64,
) -> Outcome {
    let start = Start { position, generator, dice: Dice::new(Seed::Integer(seed)) };
    play_out(rules, start, Player::Random, &mut R::Scratch::default(), &|| false, drop)
        .expect("only a plan can fail")
}

type MoveList = ArrayVec<Move, MOST_LEGAL_MOVES>;

pub(crate) fn random_move<R: Strategy>(rules: &R, position: &R::Position, dice: &mut Dice) -> Option<Move> {
    let mut moves: MoveList = rules.legal_moves(position).collect();
    moves.sort_unstable_by_key(|&mv| R::dice_order(position, mv));
    moves.get(usize::from(dice.roll(moves.len() as u8))).copied()
}

fn greedy_move<R: Strategy>(rules: &R, position: &R::Position, dice: &mut Dice) -> Option<Move> {
    let (mut best, mut best_value) = (MoveList::new(), None);
    for mv in rules.legal_moves(position) {
        let value = rules.greedy_value(position, mv);
        if value > best_value {
            (best, best_value) = (MoveList::new(), value);
        }
        if value == best_value {
            best.push(mv);
        }
    }
    best.get(usize::from(dice.roll(best.len() as u8))).copied()
}

/// A game that a player is about to play.
#[derive(Clone, Debug)]
pub struct Start<R: Rules, G> {
    /// The table.
    pub position: R::Position,
    /// Where the redeals come from. No player sees it.
    pub generator: G,
    /// The player's own dice.
    pub dice: Dice,
}

/// Plays a game to its end, and shows each move to `record`.
pub fn play_out<R: Strategy>(
    rules: &R,
    Start { mut position, mut generator, mut dice }: Start<R, impl Generator>,
    player: Player,
    scratch: &mut R::Scratch,
    stop: Stop,
    mut record: impl FnMut(Move),
) -> Result<Outcome, Failure> {
    check_limits::<R>();
    let (mut moves, mut planned) = (0, Vec::new().into_iter());
    loop {
        let choice = match player {
            Player::Random => random_move(rules, &position, &mut dice),
            Player::Greedy => greedy_move(rules, &position, &mut dice),
            Player::Fair(effort) => {
                if planned.len() == 0 && !rules.legal_moves(&position).is_empty() {
                    planned = rules.plan(&visible::<R>(&position), effort, scratch, stop)?.into_iter();
                }
                planned.next()
            }
        };
        let Some(mv) = choice else { return Ok(Outcome { score: R::score(&position), moves }) };
        debug_assert!(rules.legal_moves(&position).allows(mv));
        R::apply(&mut position, mv, &mut generator);
        record(mv);
        moves += 1;
    }
}

/// The fair player's move, or `None` in a finished game.
pub fn hint<R: Strategy>(
    rules: &R,
    position: &R::Position,
    effort: f64,
    stop: Stop,
) -> Result<Option<Move>, Failure> {
    let mut legal = rules.legal_moves(position);
    if legal.len() < 2 {
        return Ok(legal.next());
    }
    Ok(rules.plan(&visible::<R>(position), effort, &mut R::Scratch::default(), stop)?.first().copied())
}
