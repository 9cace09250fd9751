//! The built-in players, written once for every game.

use crate::model::rules::check_limits;
use crate::{
    AnyGenerator, Budget, Choice, Failure, Halt, Line, Meter, Move, PlayerRng, Rules, SearchLevel, Seed,
    SplitMix64, Stop, VectorPath, memory,
};

/// Who chooses the moves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Player {
    /// Each legal move is as likely as the next.
    Random,
    /// Looks one move ahead, and breaks ties at random.
    Greedy,
    /// Searches, but sees only what a person at the table would. The effort scales its work.
    Fair(f64),
}

impl Player {
    /// How many games a thread should take at a time.
    pub(crate) fn games_per_block(self) -> usize {
        if matches!(self, Self::Fair(_)) { 1 } else { 64 }
    }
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
    /// The fair player's buffers, or `()`. They carry nothing from one [`Self::plan`] to the next.
    type Scratch: Default;

    /// At an effort of 1, a review searches further after moves that seem bad until it has spent so many nodes.
    const REVIEW_NODES: f64 = 0.0;

    /// The legal move with the number that `below` gives, below how many there are. The game chooses their
    /// order, to suit [`Self::random_games`].
    #[inline(always)]
    fn random_move(&self, position: &Self::Position, below: impl FnOnce(u8) -> u8) -> Option<Move> {
        plain_random_move(self, position, below)
    }

    /// The outcomes of [`Player::Random`] from each seed's [`Rules::start`]. A fast path must give the same ones.
    fn random_games(
        &self,
        from: Option<&Self::Position>,
        seeds: &[u64],
        outcomes: &mut [Outcome],
        _: VectorPath,
    ) {
        for (&seed, outcome) in seeds.iter().zip(outcomes) {
            let mut generator = Seed::Integer(seed).generator();
            *outcome = random_playout(self, self.start(from, &mut generator), generator, seed);
        }
    }

    /// How the greedy player rates a legal move beside the others, seeing nothing hidden: by default, the score
    /// after it. A game in which play can circle must give `i32::MIN` for the moves that could.
    fn greedy_value(&self, position: &Self::Position, mv: Move) -> i32 {
        let mut after = canonical_determinization::<Self>(position);
        Self::apply(&mut after, mv, &mut SplitMix64::new(0));
        Self::score(&after).into()
    }

    /// A fast path, which plays and records as many of the greedy player's next moves as it can: by default, none.
    #[inline(always)]
    fn play_greedily(
        _: &mut Self::Position,
        _: &mut PlayerRng,
        _record: impl FnMut(Move) -> Result<(), Failure>,
    ) -> Result<(), Failure> {
        Ok(())
    }

    /// The fair player's next moves in a game that is not over: at least one, and none after one that shows
    /// something new. What is hidden in `determinization` has been resampled, so it tells nothing of the real game.
    ///
    /// By default, the move after which random games reach the highest score.
    fn plan(
        &self,
        determinization: &Self::Position,
        effort: f64,
        _: &mut Self::Scratch,
        meter: &mut Meter,
    ) -> Result<Vec<Move>, Halt> {
        const GAMES_FOR_A_MOVE: f64 = 100.0;
        let mut totals: Vec<_> = self.legal_moves(determinization).map(|mv| (0u64, mv)).collect();
        for seed in 0..(GAMES_FOR_A_MOVE * effort).ceil() as u64 {
            for (total, mv) in &mut totals {
                let mut generator = Seed::Integer(seed).generator();
                let mut sample = Self::resample(determinization, &mut generator);
                Self::apply(&mut sample, *mv, &mut generator);
                *total += u64::from(random_playout(self, sample, generator, seed).score);
            }
            meter.check()?;
        }
        Ok(totals.into_iter().max_by_key(|&(total, _)| total).map(|(_, mv)| mv).into_iter().collect())
    }

    /// The best line in a game that is not over, and then those of any other moves that the same search has rated.
    /// A move that reveals cards is always rated. The best must be as good as a `known` line, and keep its win.
    ///
    /// By default each move is a line, whose chance is the share of games that the fair player wins after it at a
    /// tenth of the effort.
    fn best_lines(
        &self,
        determinization: &Self::Position,
        _known: Option<Line>,
        _: SearchLevel,
        effort: f64,
        scratch: &mut Self::Scratch,
        meter: &mut Meter,
    ) -> Result<Vec<Line>, Failure> {
        const GAMES: u64 = 100;
        let mut lines = Vec::new();
        for mv in self.legal_moves(determinization) {
            let mut wins = 0.0;
            for seed in 0..GAMES {
                let mut generator = Seed::Integer(seed).generator();
                let mut position = Self::resample(determinization, &mut generator);
                Self::apply(&mut position, mv, &mut generator);
                let (start, player) = ((position, generator), Player::Fair(effort / 10.0));
                let outcome = play_out(self, start, PlayerRng::default(), player, scratch, meter.stop, None)?;
                wins += f64::from(outcome.score == Self::FULL_SCORE);
            }
            lines.push(Line {
                moves: vec![mv],
                chance: (wins / GAMES as f64).min(Line::NEARLY_SURE),
                effort,
            });
        }
        lines.sort_by(|one, other| other.chance.total_cmp(&one.chance));
        Ok(lines)
    }

    /// Each legal move, best first, given the `lines` of [`Self::best_lines`]. By default, those rate every move.
    fn rate_moves(
        &self,
        _determinization: &Self::Position,
        lines: Vec<Line>,
        _effort: f64,
        _: &mut Self::Scratch,
        _: &mut Meter,
    ) -> Result<Vec<Choice>, Failure> {
        Ok(lines.into_iter().map(Choice::from).collect())
    }

    /// The rest of `line` after `played`, if that only changes the order of its moves.
    fn reorder(&self, _before: &Self::Position, _: &Line, _played: Move) -> Option<Line> {
        None
    }

    /// How well a weak player stands where it must shuffle or has lost: by default, the score.
    fn head_start(position: &Self::Position) -> u64 {
        Self::score(position).into()
    }
}

/// A *determinization* gives the hidden cards some order. This one is the same for all positions that look alike at
/// the table, so a player that sees only it cannot peek.
pub(super) fn canonical_determinization<R: Rules>(position: &R::Position) -> R::Position {
    R::resample(position, &mut SplitMix64::new(0))
}

/// The default of [`Strategy::random_move`].
#[inline(always)]
pub(crate) fn plain_random_move<R: Rules>(
    rules: &R,
    position: &R::Position,
    below: impl FnOnce(u8) -> u8,
) -> Option<Move> {
    let mut legal = rules.legal_moves(position);
    legal.nth(below(legal.len() as u8).into())
}

fn random_playout<R: Strategy>(
    rules: &R,
    position: R::Position,
    generator: AnyGenerator,
    seed: u64,
) -> Outcome {
    let (rng, mut scratch) = (PlayerRng::new(Seed::Integer(seed)), R::Scratch::default());
    play_out(rules, (position, generator), rng, Player::Random, &mut scratch, &|| false, None)
        .expect("only a plan or a record can fail")
}

/// One of the legal moves with the highest [`Strategy::greedy_value`].
#[inline(always)]
pub(crate) fn greedy_move<R: Strategy>(
    rules: &R,
    position: &R::Position,
    rng: &mut PlayerRng,
) -> Option<Move> {
    let mut best = rules.legal_moves(position);
    if best.len() > 1 {
        best = best.with_highest(
            #[inline(always)]
            |mv| rules.greedy_value(position, mv),
        );
    }
    best.nth(rng.below(best.len() as u8).into())
}

/// Lets the fair player play to the end of the game, or until `meter` halts it.
#[inline(always)]
pub(crate) fn play_fairly<R: Strategy>(
    rules: &R,
    (position, generator): (&mut R::Position, &mut AnyGenerator),
    effort: f64,
    scratch: &mut R::Scratch,
    meter: &mut Meter,
    mut record: impl FnMut(Move) -> Result<(), Failure>,
) -> Result<(), Halt> {
    while !rules.legal_moves(position).is_empty() {
        for mv in rules.plan(&canonical_determinization::<R>(position), effort, scratch, meter)? {
            debug_assert!(rules.legal_moves(position).allows(mv));
            R::apply(position, mv, generator);
            record(mv)?;
        }
    }
    Ok(())
}

/// Plays from a position to the end of the game, and appends each move to `kept`. The generator makes the
/// redeals, and no player sees it.
pub(crate) fn play_out<R: Strategy>(
    rules: &R,
    start: (R::Position, AnyGenerator),
    rng: PlayerRng,
    player: Player,
    scratch: &mut R::Scratch,
    stop: Stop,
    mut kept: Option<&mut Vec<Move>>,
) -> Result<Outcome, Failure> {
    let keep = move |mv| kept.as_mut().map_or(Ok(()), |kept| memory::push(kept, mv));
    play_watched(rules, start, rng, player, scratch, stop, keep)
}

/// As [`play_out`], and shows each move to `watch`, which runs on the vector path if it is always inlined.
pub(crate) fn play_watched<R: Strategy>(
    rules: &R,
    (mut position, mut generator): (R::Position, AnyGenerator),
    mut rng: PlayerRng,
    player: Player,
    scratch: &mut R::Scratch,
    stop: Stop,
    mut watch: impl FnMut(Move) -> Result<(), Failure>,
) -> Result<Outcome, Failure> {
    check_limits::<R>();
    VectorPath::chosen().run(
        #[inline(always)]
        move || {
            let mut moves = 0;
            // A closure can have an attribute only as an argument.
            let mut record = std::convert::identity(
                #[inline(always)]
                |mv| {
                    moves += 1;
                    watch(mv)
                },
            );
            match player {
                Player::Random => {
                    while let Some(mv) = rules.random_move(&position, |count| rng.below(count)) {
                        R::apply(&mut position, mv, &mut generator);
                        record(mv)?;
                    }
                }
                Player::Greedy => loop {
                    #[allow(
                        clippy::redundant_closure,
                        reason = "a call through `&mut` is not always inlined"
                    )]
                    R::play_greedily(
                        &mut position,
                        &mut rng,
                        #[inline(always)]
                        |mv| record(mv),
                    )?;
                    let Some(mv) = greedy_move(rules, &position, &mut rng) else { break };
                    R::apply(&mut position, mv, &mut generator);
                    record(mv)?;
                },
                Player::Fair(effort) => {
                    let meter = &mut Meter::new(Budget::UNLIMITED, stop);
                    play_fairly(rules, (&mut position, &mut generator), effort, scratch, meter, record)
                        .map_err(Halt::into_failure)?;
                }
            }
            Ok(Outcome { score: R::score(&position), moves })
        },
    )
}
