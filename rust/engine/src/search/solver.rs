//! What a solver answers, and what a game provides to be solved.

use super::depth_first::{self, Aim};
use crate::{
    AnyGenerator, Budget, Describe, Failure, Game, Halt, Meter, Move, Rules, Seed, Stop, VectorPath,
};

/// What a search proved, if anything.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A winning line was found.
    Winnable,
    /// A complete search with exact keys found none.
    Unwinnable,
    /// The budget ran out first.
    Unknown,
}

impl Verdict {
    /// The verdict of a search that won, ended without a win, or spent its budget. Other halts have none.
    #[inline]
    pub(crate) fn of(won: Result<bool, Halt>) -> Result<Self, Halt> {
        match won {
            Ok(true) => Ok(Self::Winnable),
            Ok(false) => Ok(Self::Unwinnable),
            Err(Halt::OverBudget) => Ok(Self::Unknown),
            Err(halt) => Err(halt),
        }
    }
}

/// The result of [`solve`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// What was proved.
    pub verdict: Verdict,
    /// The way to the win, if the verdict is [`Verdict::Winnable`].
    pub moves: Vec<Move>,
    /// How many positions the search looked at.
    pub nodes: u64,
}

/// A game with a solver, which sees the stock and the coming redeals.
pub trait Solve: Rules {
    /// Buffers that are kept from one search to the next, or `()`. They change no result.
    type Workspace: Default;

    /// The winning moves, or `None` if it is proved that there are none. The game is not won.
    ///
    /// By default, a depth-first search of every position that can be reached.
    fn search(
        &self,
        position: &Self::Position,
        generator: &AnyGenerator,
        _: &mut Self::Workspace,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Move>>, Halt> {
        depth_first::search(self, position, generator, Aim::score(Self::FULL_SCORE), meter)
    }

    /// As [`Self::search`], also in a game that is over.
    fn winning_line(
        &self,
        position: &Self::Position,
        generator: &AnyGenerator,
        workspace: &mut Self::Workspace,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Move>>, Halt> {
        if self.legal_moves(position).is_empty() {
            return Ok(Self::is_won(position).then(Vec::new));
        }
        self.search(position, generator, workspace, meter)
    }

    /// The part of [`Self::search`] that can prove a loss, alone: by default, all of it. It may be called for several
    /// positions of one game, and may keep what it has proved of each for the next.
    ///
    /// Tests call this too, because a quicker search that comes first would find most of the wins that it misses.
    fn prover(self) -> impl FnMut(&Game<Self>, &mut Meter) -> Result<Option<Vec<Move>>, Halt> {
        let mut workspace = Self::Workspace::default();
        move |game, meter| self.winning_line(game.position(), game.generator(), &mut workspace, meter)
    }

    /// Whether a quick test shows that no order of the unseen cards and no shuffle allows a win.
    fn is_lost_in_any_order(&self, _: &Self::Position, _: &mut Meter) -> Result<bool, Halt> {
        Ok(false)
    }

    /// Replaces the winning `line` by ever shorter ones, until it finds no more or `meter` halts it.
    ///
    /// By default, a depth-first search for each, which ends with a shortest one.
    fn shorten(
        &self,
        position: &Self::Position,
        generator: &AnyGenerator,
        line: &mut Vec<Move>,
        meter: &mut Meter,
    ) -> Result<(), Halt> {
        let aim = |line: &[Move]| Aim { score: Self::FULL_SCORE, fewer_moves_than: Some(line.len()) };
        while let Some(shorter) = depth_first::search(self, position, generator, aim(line), meter)? {
            *line = shorter;
        }
        Ok(())
    }

    /// How many deals a thread should take at a time.
    fn deals_per_block(&self) -> usize {
        1
    }

    /// Calls `each` in turn with a search for the deal of each seed, which says whether it can be won.
    /// A game may override this with a faster way to the same searches.
    fn search_deals(
        &self,
        seeds: &[Seed],
        workspace: &mut Self::Workspace,
        _: VectorPath,
        mut each: impl FnMut(&mut dyn FnMut(&mut Meter) -> Result<bool, Halt>) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        seeds.iter().try_for_each(|seed| {
            let mut generator = seed.generator();
            let position = self.deal(&mut generator);
            each(&mut |meter| {
                Ok(Self::is_won(&position) || self.search(&position, &generator, workspace, meter)?.is_some())
            })
        })
    }
}

/// Decides whether `game` can still be won with the stock and the shuffles that its seed gives.
pub fn solve<R: Solve>(game: &Game<R>, budget: Budget, stop: Stop) -> Result<Solution, Failure> {
    let mut meter = Meter::new(budget, stop);
    let workspace = &mut R::Workspace::default();
    solution(game.rules().winning_line(game.position(), game.generator(), workspace, &mut meter), &meter)
}

/// As [`solve`] or [`solve_and_shorten`], but the verdict on a real game holds whatever its unknown cards are.
pub fn solve_as_known<R: Solve + Describe>(
    game: &Game<R>,
    budget: Budget,
    shorten: bool,
    stop: Stop,
) -> Result<Solution, Failure> {
    let search = if shorten { solve_and_shorten } else { solve };
    if game.unknown().is_none() {
        return search(game, budget, stop);
    }
    let mut meter = Meter::new(budget, stop);
    match game.rules().is_lost_in_any_order(game.position(), &mut meter) {
        Ok(false) => {}
        lost => return solution(lost.map(|_| None), &meter),
    }
    let unknown = Solution { verdict: Verdict::Unknown, moves: Vec::new(), nodes: meter.nodes() };
    let seen = game.without_hidden_cards();
    let found = search(&seen, Budget { max_nodes: budget.max_nodes - unknown.nodes, ..budget }, stop)?;
    let nodes = unknown.nodes + found.nodes;
    // Where the unseen cards must be removed too, a win without them is none.
    let mut end = game.clone();
    found.moves.iter().for_each(|&mv| end.play_again(mv, None));
    Ok(Solution { nodes, ..if R::is_won(end.position()) { found } else { unknown } })
}

/// As [`solve`], by [`Solve::prover`] alone.
pub fn prove<R: Solve>(game: &Game<R>, budget: Budget, stop: Stop) -> Result<Solution, Failure> {
    let mut meter = Meter::new(budget, stop);
    solution(game.rules().prover()(game, &mut meter), &meter)
}

pub(super) fn solution(line: Result<Option<Vec<Move>>, Halt>, meter: &Meter) -> Result<Solution, Failure> {
    let verdict =
        Verdict::of(line.as_ref().map(Option::is_some).map_err(|&halt| halt)).map_err(Halt::into_failure)?;
    Ok(Solution { verdict, moves: line.ok().flatten().unwrap_or_default(), nodes: meter.nodes() })
}

/// As [`solve`], and spends the rest of the budget on a win in fewer moves.
pub fn solve_and_shorten<R: Solve>(game: &Game<R>, budget: Budget, stop: Stop) -> Result<Solution, Failure> {
    let mut solution = solve(game, budget, stop)?;
    if !solution.moves.is_empty() {
        let mut meter = Meter::new(Budget { max_nodes: budget.max_nodes - solution.nodes, ..budget }, stop);
        let ending = game.rules().shorten(game.position(), game.generator(), &mut solution.moves, &mut meter);
        if let Err(Halt::Failed(failure)) = ending {
            return Err(failure);
        }
        solution.nodes += meter.nodes();
    }
    Ok(solution)
}
