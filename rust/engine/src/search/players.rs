//! The built-in players, written once for every game.

use arrayvec::ArrayVec;

use crate::{Dice, Failure, Generator, Move, Rules, Stop, VectorPath};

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

/// What the players need to know of a game beyond its rules.
pub trait Strategy: Rules {
    /// What a person at the table knows. It holds no stock order and no generator.
    type View;
    /// The fair player's buffers. They carry nothing from one choice to the next.
    type Scratch: Default;

    /// The random player's dice count the legal moves in this order, which suits [`Self::random_games`].
    fn dice_order(position: &Self::Position, mv: Move) -> u8;

    /// The fast path: the outcomes that [`play_out`] gives for [`Player::Random`] on these deals.
    fn random_games(&self, seeds: &[u64], outcomes: &mut [Outcome], path: VectorPath);

    /// How the greedy player rates a legal move, seeing nothing hidden; `None` if it could lead in circles.
    fn greedy_value(&self, position: &Self::Position, mv: Move) -> Option<i32>;

    /// The visible part of a position.
    fn view(position: &Self::Position) -> Self::View;

    /// The fair player's next moves in a game that is not over: at least one, and none after one that
    /// shows something new.
    fn plan(
        &self,
        view: &Self::View,
        effort: f64,
        scratch: &mut Self::Scratch,
        stop: Stop,
    ) -> Result<Vec<Move>, Failure>;
}

/// No position has more legal moves: Roman has at most 22, and the others 18.
type MoveList = ArrayVec<Move, 32>;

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
    let (mut moves, mut planned) = (0, Vec::new().into_iter());
    loop {
        let choice = match player {
            Player::Random => random_move(rules, &position, &mut dice),
            Player::Greedy => greedy_move(rules, &position, &mut dice),
            Player::Fair(effort) => {
                if planned.len() == 0 && !rules.legal_moves(&position).is_empty() {
                    planned = rules.plan(&R::view(&position), effort, scratch, stop)?.into_iter();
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
    Ok(rules.plan(&R::view(position), effort, &mut R::Scratch::default(), stop)?.first().copied())
}
