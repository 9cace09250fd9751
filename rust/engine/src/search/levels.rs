//! How hard a deal is: how a weak player fares with it, against other deals under the same rules.

use super::players::play_fairly;
use crate::{
    Budget, Failure, Game, Generator, Halt, Maximise, Meter, Move, MoveKind, Question, Seed, Solve,
    SplitMix64, Stop, Strategy, Verdict, advise, memory, solve,
};

const RANDOM_GAMES: u64 = 300;
/// A deal is a puzzle only if a tenth of those games go wrong: then a choice matters.
const MOST_WINS_OF_A_PUZZLE: u64 = 270;
/// What a win adds to a game's points: far more than a score.
const WIN_POINTS: u64 = 400;

/// The names of the levels, easiest first.
pub const LEVELS: [&str; 3] = ["easy", "medium", "hard"];
/// The difficulties at which the second and the third start.
const LEVEL_STARTS: [f64; 2] = [0.2, 0.8];

/// The ease of some puzzles, hardest first, against which other deals under the same rules are graded.
pub struct Scale(Vec<u64>);

impl Scale {
    const PUZZLES: usize = 200;
    const FIRST_SEED: u64 = 1 << 62;
    /// A deal that so few nodes show to be lost is left out.
    const BUDGET: Budget = Budget { max_nodes: 1000, ..Budget::UNLIMITED };

    /// The scale of these rules.
    pub fn of<R: Strategy + Solve>(rules: R, stop: Stop) -> Result<Self, Failure> {
        let (mut eases, mut seed) = (Vec::new(), Self::FIRST_SEED);
        while eases.len() < Self::PUZZLES {
            let game = Game::deal(rules, Seed::Integer(seed)).expect("every game takes an integer");
            if solve(&game, Self::BUDGET, stop)?.verdict != Verdict::Unwinnable {
                eases.extend(ease(&game));
            }
            seed += 1;
        }
        eases.sort_unstable();
        Ok(Self(eases))
    }

    /// The share of the puzzles that are easier than this deal, and its level if it is a puzzle itself.
    pub fn grade<R: Strategy>(&self, deal: &Game<R>) -> (f64, Option<&'static str>) {
        let Some(ease) = ease(deal) else { return (0.0, None) };
        let easier = self.0.len() - self.0.partition_point(|&other| other <= ease);
        let difficulty = easier as f64 / self.0.len() as f64;
        (difficulty, Some(LEVELS[LEVEL_STARTS.partition_point(|&start| start <= difficulty)]))
    }
}

/// The points of random games up to their first shuffle; `None` for a deal that is no puzzle.
fn ease<R: Strategy>(game: &Game<R>) -> Option<u64> {
    let draw = (0..R::MOVE_COUNT as u8).map(Move).find(|&mv| R::describe(mv).kind == MoveKind::Draw);
    let (mut rng, mut points, mut wins) = (SplitMix64::new(0), 0, 0);
    for _ in 0..RANDOM_GAMES {
        let mut position = *game.position();
        loop {
            let legal = game.rules().legal_moves(&position);
            // Even a weak player does not draw while there is something to remove.
            let left_out = [R::SHUFFLING_MOVE, draw.filter(|_| legal.len() > 1)];
            let moves = || legal.filter(|&mv| !left_out.contains(&Some(mv)));
            let Some(mv) = moves().nth(rng.below(moves().count().max(1))) else { break };
            R::apply(&mut position, mv, &mut rng);
        }
        points += R::head_start(&position);
        wins += u64::from(R::is_won(&position));
    }
    (wins <= MOST_WINS_OF_A_PUZZLE).then_some(points + WIN_POINTS * wins)
}

/// The fair player's win of a deal that may be a puzzle. Where no shuffle is to come, the hints must win it too.
///
/// A shuffle's outcome depends on how the round ended, so with one to come no player's win says much of another's.
pub fn puzzle_solution<R: Strategy + Maximise>(
    deal: &Game<R>,
    max_memory: usize,
    stop: Stop,
) -> Result<Option<Vec<Move>>, Failure> {
    let Some(win) = fair_win(deal, max_memory, stop)? else { return Ok(None) };
    let has_shuffles = deal.without_shuffles().key() != deal.key();
    Ok((has_shuffles || hints_win(deal.clone(), stop)?).then_some(win))
}

fn hints_win<R: Strategy + Maximise>(mut game: Game<R>, stop: Stop) -> Result<bool, Failure> {
    while let Some(mut mv) = game.legal_moves().next() {
        if game.legal_moves().len() > 1 {
            let answer = advise(&game, Question::HINT, stop)?;
            let best = &answer.choices[0].line;
            if best.is_sure() || best.is_lost() {
                return Ok(best.is_sure());
            }
            mv = best.moves[0];
            game.remember(answer.to_remember);
        }
        game.play(mv).expect("a hint is legal");
    }
    Ok(R::is_won(game.position()))
}

/// The moves of the fair player's game from here, if it is won and no search needs more than `max_memory`.
fn fair_win<R: Strategy + Solve>(
    game: &Game<R>,
    max_memory: usize,
    stop: Stop,
) -> Result<Option<Vec<Move>>, Failure> {
    const QUICK_PROOF_NODES: u64 = 50_000;
    let budget = Budget { max_memory, ..Budget::UNLIMITED };
    // A proof that the deal is lost costs far less than the fair player's game.
    if solve(game, Budget { max_nodes: QUICK_PROOF_NODES, ..budget }, stop)?.verdict == Verdict::Unwinnable {
        return Ok(None);
    }
    let (mut position, mut generator, mut moves) = (*game.position(), game.generator().clone(), Vec::new());
    let (scratch, meter) = (&mut R::Scratch::default(), &mut Meter::new(budget, stop));
    let record = |mv| memory::push(&mut moves, mv);
    match play_fairly(&game.rules(), (&mut position, &mut generator), 1.0, scratch, meter, record) {
        Err(Halt::Failed(failure)) => Err(failure),
        _ => Ok(R::is_won(&position).then_some(moves)),
    }
}
