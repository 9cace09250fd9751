//! The fair player's chances of a win, and what each move of a game did to them.

use super::players::visible;
use crate::{Failure, Game, Generator, Move, MoveKind, SplitMix64, Stop, Strategy};

/// What a win adds to a game's points in [`ease`]: far more than a score.
const WIN_POINTS: u64 = 400;

/// What the fair player expects of a position.
#[derive(Clone, Debug, Default)]
pub struct Forecast {
    /// Its next moves.
    pub plan: Vec<Move>,
    /// Its chance of a win if it plays those.
    pub chance: f64,
    /// The chance after each move that the same search has rated. A draw or a redeal is always rated.
    pub rated: Vec<(Move, f64)>,
}

/// Each legal move with the fair player's chance of a win after it, best first.
pub fn chances<R: Strategy>(game: &Game<R>, effort: f64, stop: Stop) -> Result<Vec<(Move, f64)>, Failure> {
    if game.legal_moves().is_empty() {
        return Ok(Vec::new());
    }
    game.rules().chances(&visible::<R>(game.position()), effort, &mut R::Scratch::default(), stop)
}

/// One move of a [`review`]. `chance - cost + luck` is the chance after it.
#[derive(Clone, Copy, Debug)]
pub struct Reviewed {
    /// The move played, unless that has a cost.
    pub best: Move,
    /// The chance before the move.
    pub chance: f64,
    /// What the move gave away.
    pub cost: f64,
    /// What the cards that it showed brought.
    pub luck: f64,
}

/// What was known when a move was played.
struct Choice {
    played: Move,
    best: Move,
    best_chance: f64,
    /// `None` if only the next position tells.
    played_chance: Option<f64>,
    /// It is the fair player's own move, or keeps the best line. If the chance falls, that is the search's noise.
    is_sound: bool,
}

/// Judges each move of `game` by what could be seen at the table. `poll` gets the number judged so far.
pub fn review<R: Strategy>(
    game: &Game<R>,
    effort: f64,
    poll: &dyn Fn(usize) -> bool,
) -> Result<Vec<Reviewed>, Failure> {
    let (moves, mut game): (Vec<_>, _) = (game.history().collect(), game.clone());
    while game.undo().is_some() {}
    let (rules, mut scratch) = (game.rules(), R::Scratch::default());
    let (mut choices, mut remembered) = (Vec::new(), None::<Forecast>);
    for (done, &played) in moves.iter().enumerate() {
        let position = visible::<R>(game.position());
        let carry = |Forecast { plan, chance, .. }: &Forecast| {
            let plan = rules
                .rest_of_plan(&position, plan, played)
                .filter(|plan| !plan.is_empty() || *chance == 1.0)?;
            Some(Forecast { plan, chance: *chance, rated: Vec::new() })
        };
        // No search can better a win.
        let known_win = remembered.take_if(|known| known.chance == 1.0 && carry(known).is_some());
        let fresh =
            known_win.map_or_else(|| rules.forecast(&position, effort, &mut scratch, &|| poll(done)), Ok)?;
        let best = remembered.as_ref().filter(|known| known.chance > fresh.chance).unwrap_or(&fresh);
        let kept = carry(best);
        choices.push(Choice {
            played,
            best: best.plan[0],
            best_chance: best.chance,
            played_chance: fresh.rated.iter().find(|&&(mv, _)| mv == played).map(|&(_, chance)| chance),
            is_sound: kept.is_some() || played == fresh.plan[0] || played == best.plan[0],
        });
        remembered = kept.or_else(|| carry(&fresh));
        game.play(played).expect("it was played before");
        if poll(done + 1) {
            return Err(Failure::Interrupted);
        }
    }
    let last_chance = if game.legal_moves().is_empty() {
        f64::from(R::is_won(game.position()))
    } else {
        let fresh =
            rules.forecast(&visible::<R>(game.position()), effort, &mut scratch, &|| poll(moves.len()))?;
        remembered.map_or(fresh.chance, |known| known.chance.max(fresh.chance))
    };
    Ok(balance::<R>(&choices, last_chance))
}

/// Works from the last move back, so that only a cost or new cards change the chance.
fn balance<R: Strategy>(choices: &[Choice], last_chance: f64) -> Vec<Reviewed> {
    let (mut next, mut next_best, mut steps) = (last_chance, last_chance, Vec::new());
    for &Choice { played, best, best_chance, played_chance, is_sound } in choices.iter().rev() {
        let expected = played_chance.unwrap_or(next_best);
        let shows_cards = matches!(R::describe(played).kind, MoveKind::Draw | MoveKind::Redeal);
        let after = if shows_cards { expected } else { next };
        let cost = if is_sound { 0.0 } else { (best_chance - expected.max(after)).max(0.0) };
        let chance = (after + cost).min(1.0);
        steps.push(Reviewed {
            best: if cost > 0.0 { best } else { played },
            chance,
            cost,
            luck: next - after,
        });
        (next, next_best) = (chance, best_chance);
    }
    steps.reverse();
    steps
}

/// How well a weak player starts: the points of so many random games, each up to its first shuffle.
pub fn ease<R: Strategy>(game: &Game<R>, games: u64) -> u64 {
    let mut dice = SplitMix64::new(0);
    let points = |_| {
        let mut position = *game.position();
        loop {
            let legal = game.rules().legal_moves(&position);
            let moves = || legal.filter(|&mv| Some(mv) != R::SHUFFLING_MOVE);
            let Some(mv) = moves().nth(dice.below(moves().count().max(1))) else { break };
            R::apply(&mut position, mv, &mut dice);
        }
        R::head_start(&position) + WIN_POINTS * u64::from(R::is_won(&position))
    };
    (0..games).map(points).sum()
}
