//! How easy a deal is for a weak player.

use crate::{Game, Generator, SplitMix64, Strategy};

/// What a win adds to a game's points: far more than a score.
const WIN_POINTS: u64 = 400;

/// The points and the wins of so many random games, each up to its first shuffle.
pub fn ease<R: Strategy>(game: &Game<R>, games: u64) -> (u64, u64) {
    let (mut dice, mut points, mut wins) = (SplitMix64::new(0), 0, 0);
    for _ in 0..games {
        let mut position = *game.position();
        loop {
            let legal = game.rules().legal_moves(&position);
            let moves = || legal.filter(|&mv| Some(mv) != R::SHUFFLING_MOVE);
            let Some(mv) = moves().nth(dice.below(moves().count().max(1))) else { break };
            R::apply(&mut position, mv, &mut dice);
        }
        points += R::head_start(&position);
        wins += u64::from(R::is_won(&position));
    }
    (points + WIN_POINTS * wins, wins)
}
