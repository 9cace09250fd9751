//! Where in a game the win was thrown away, for someone who sees the hidden cards.
//!
//! Each position leads to the next, so all before a winnable one are winnable, and all after an unwinnable one are
//! unwinnable. The positions between the two are *open*. A search that fails costs its whole budget and tells nothing.
//! So short searches come first, and only a few long ones may fail. Those keep near the two ends, where a proof is
//! likeliest.

use std::collections::HashMap;
use std::ops::Range;
use std::time::Instant;

use super::recall::carry;
use super::solver::solution;
use crate::{
    Budget, Failure, Game, Halt, Line, Meter, Move, Solution, Solve, Status, Strategy, Verdict, memory,
};

/// The nodes for each search of a first and a second bisection, if the budget allows more.
const SHORT_SEARCHES: [u64; 2] = [300_000, 2_400_000];
/// Every position that stays open has had a search of so many nodes, or of the whole budget if that is less.
const NODES_FOR_EACH: u64 = 100_000;
/// Among fewer open positions than this, a win in the middle gains too little to risk the whole budget on it.
const FEWEST_TO_BISECT: usize = 8;

/// The verdict at the start of `game` and after each move. The budget's nodes count for each search, and its deadline
/// for them all. `poll` gets the number of positions that are decided.
///
/// The verdicts on a real game rest only on the cards that were typed or have turned up.
pub fn analyse<R: Solve + Strategy>(
    game: &Game<R>,
    budget: Budget,
    poll: &dyn Fn(usize) -> bool,
) -> Result<Vec<Verdict>, Failure> {
    let mut analysis = Analysis::new(game, budget, poll)?;
    analysis.run()?;
    memory::collect((0..analysis.positions()).map(|at| analysis.verdict(at)))
}

/// A position is named by the number of moves before it.
struct Analysis<'a, R: Solve> {
    game: Game<R>,
    played: Vec<Move>,
    /// The game, taken back to the position that is looked at.
    cursor: Game<R>,
    /// In a real game, how many cards nobody knows.
    never_seen: Option<usize>,
    open: Range<usize>,
    /// The most nodes with which the solver has failed, by a position's key. Play can go round in circles, and within
    /// one game a position always has the same future.
    failures: HashMap<Vec<u8>, u64>,
    budget: Budget,
    poll: &'a dyn Fn(usize) -> bool,
}

impl<'a, R: Solve + Strategy> Analysis<'a, R> {
    fn new(game: &Game<R>, budget: Budget, poll: &'a dyn Fn(usize) -> bool) -> Result<Self, Failure> {
        // A lone card can only be where it is.
        let unknown_cards = Some(game.unseen().len()).filter(|&count| count > 1 && !game.knows_stock());
        let never_seen = game.is_real().then_some(unknown_cards.unwrap_or(0));
        let played = memory::collect(game.history())?;
        let open = match game.status() {
            Status::Won => played.len() + 1..played.len() + 1,
            Status::Lost => 0..played.len(),
            Status::Playing => 0..played.len() + 1,
        };
        let game = game.with_hindsight();
        let cursor = game.clone();
        Ok(Self { game, played, cursor, never_seen, open, failures: HashMap::new(), budget, poll })
    }

    fn positions(&self) -> usize {
        self.played.len() + 1
    }

    fn verdict(&self, at: usize) -> Verdict {
        match at {
            _ if at < self.open.start => Verdict::Winnable,
            _ if at < self.open.end => Verdict::Unknown,
            _ => Verdict::Unwinnable,
        }
    }

    fn run(&mut self) -> Result<(), Failure> {
        let max_nodes = self.budget.max_nodes;
        let middle = |open: Range<usize>| open.start.midpoint(open.end);
        for nodes in SHORT_SEARCHES.into_iter().filter(|&nodes| nodes < max_nodes) {
            self.find_wins(nodes, middle)?;
            self.prove_losses(nodes)?;
        }
        for at in self.open.clone().rev() {
            if self.open.contains(&at) {
                self.solve(at, max_nodes.min(NODES_FOR_EACH))?;
            }
        }
        self.prove_losses(max_nodes)?;
        self.find_wins(
            max_nodes,
            |open| if open.len() < FEWEST_TO_BISECT { open.start } else { middle(open) },
        )
    }

    /// Solves the position that `choose` takes from the open ones, again and again. After a failure it looks only
    /// before that position. A shuffle can make a game easier, so each round has its own turn.
    fn find_wins(&mut self, nodes: u64, choose: impl Fn(Range<usize>) -> usize) -> Result<(), Failure> {
        let mut end = self.open.end;
        while end > self.open.start {
            let last_shuffle = self.played[..end - 1].iter().rposition(|&mv| Some(mv) == R::SHUFFLING_MOVE);
            let round_start = last_shuffle.map_or(0, |at| at + 1);
            let at = choose(round_start.max(self.open.start)..end);
            self.solve(at, nodes)?;
            if self.verdict(at) != Verdict::Winnable {
                end = at;
            }
        }
        Ok(())
    }

    /// Goes back from the last open position for as long as each is lost. Most of what can be reached from one can be
    /// reached from the next too, and the prover need not search that again.
    fn prove_losses(&mut self, nodes: u64) -> Result<(), Failure> {
        let mut prover = self.game.rules().prover();
        while let Some(last) = self.open.clone().last() {
            self.decide(last, nodes, &mut prover)?;
            if self.open.contains(&last) {
                break;
            }
        }
        Ok(())
    }

    fn solve(&mut self, at: usize, nodes: u64) -> Result<(), Failure> {
        self.seek(at);
        let key = self.cursor.key();
        if self.failures.get(&key).is_some_and(|&failed_with| failed_with >= nodes) {
            return Ok(());
        }
        self.decide(at, nodes, |game, meter| {
            game.rules().winning_line(game.position(), game.generator(), &mut R::Workspace::default(), meter)
        })?;
        if self.open.contains(&at) {
            self.failures.insert(key, nodes);
        }
        Ok(())
    }

    /// Searches an open position, and closes those that the result decides.
    fn decide(
        &mut self,
        at: usize,
        max_nodes: u64,
        search: impl FnOnce(&Game<R>, &mut Meter) -> Result<Option<Vec<Move>>, Halt>,
    ) -> Result<(), Failure> {
        let (poll, decided) = (self.poll, self.positions() - self.open.len());
        let stop = || poll(decided);
        if stop() {
            return Err(Failure::Interrupted);
        }
        if self.budget.deadline.is_some_and(|end| Instant::now() >= end) {
            return Ok(());
        }
        self.seek(at);
        let mut meter = Meter::new(Budget { max_nodes, ..self.budget }, &stop);
        let found = match self.never_seen {
            None => solution(search(&self.cursor, &mut meter), &meter)?,
            Some(never_seen) => {
                let round = self.cursor.without_shuffles();
                let found = solution(search(&round, &mut meter), &meter)?;
                if !self.holds_at_a_real_table(&found, round, never_seen) {
                    return Ok(());
                }
                found
            }
        };
        match found.verdict {
            Verdict::Winnable => self.open.start = self.follow(at, found.moves) + 1,
            Verdict::Unwinnable => self.open.end = at,
            Verdict::Unknown => {}
        }
        Ok(())
    }

    /// Whether what was `found` for the rest of the cursor's `round` rests on no card and no shuffle that is unknown.
    fn holds_at_a_real_table(&self, found: &Solution, mut round: Game<R>, never_seen: usize) -> bool {
        if found.verdict != Verdict::Winnable {
            return never_seen == 0 && round.key() == self.cursor.key();
        }
        found.moves.iter().for_each(|&mv| round.play(mv).expect("a solution is legal"));
        round.unseen().len() >= never_seen
    }

    /// The last position up to which the game kept the win that `moves` give at `start`, in their order or another.
    fn follow(&mut self, start: usize, moves: Vec<Move>) -> usize {
        let mut win = Line { moves, chance: 1.0, effort: Line::EXACT };
        for at in start..self.played.len() {
            let played = self.played[at];
            // In another order, the moves before a shuffle could lead to other cards after it.
            let shuffles = R::SHUFFLING_MOVE.is_some_and(|shuffle| win.moves.contains(&shuffle));
            if shuffles && win.moves[0] != played {
                return at;
            }
            self.seek(at);
            match carry(&self.game.rules(), self.cursor.position(), &[win], played) {
                Some(rest) => win = rest,
                None => return at,
            }
        }
        self.played.len()
    }

    /// Takes moves back or plays them, until the cursor is at this position.
    fn seek(&mut self, at: usize) {
        while self.cursor.history().len() > at {
            self.cursor.undo();
        }
        let kept = self.cursor.history().len();
        for index in kept..at {
            let shown = self.game.shown().find(|&(entered_at, _)| entered_at == index);
            self.cursor.play_again(self.played[index], shown.map(|(_, shown)| shown.clone()));
        }
    }
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use super::*;
    use crate::batch::Origin;
    use crate::games::gaps::{Montana, Options, TrumpsRow};
    use crate::games::roman::Roman;
    use crate::{Player, Seed, solve};

    fn greedy_game<R: Strategy>(rules: R, seed: u64) -> Game<R> {
        let seed = Seed::Integer(seed);
        let mut game = Game::deal(rules, seed).unwrap();
        let moves = Origin::deals(rules).moves(seed, Player::Greedy, &|| false).unwrap();
        moves.into_iter().for_each(|mv| game.play(mv).unwrap());
        game
    }

    /// A search polls as it starts, and again only if it is long or fails.
    fn polls<R: Solve + Strategy>(game: &Game<R>, max_nodes: u64) -> u32 {
        let count = Cell::new(0);
        let poll = |_| {
            count.set(count.get() + 1);
            false
        };
        analyse(game, Budget { max_nodes, ..Budget::UNLIMITED }, &poll).unwrap();
        count.get()
    }

    #[test]
    fn a_won_game_needs_no_search_and_a_lost_one_a_bisection() {
        let mut endings = Vec::new();
        for seed in 0..200 {
            let game = greedy_game(Roman::default(), seed);
            let expected =
                if game.status() == Status::Won { 0..=0 } else { 1..=game.history().len().ilog2() + 1 };
            assert!(expected.contains(&polls(&game, u64::MAX)), "seed {seed}");
            endings.push(game.status());
        }
        assert!(endings.contains(&Status::Won) && endings.contains(&Status::Lost));
    }

    #[test]
    fn a_position_that_comes_again_is_solved_once() {
        let deals =
            (0..).map(|seed| Game::deal(Montana::new(Options::default()), Seed::Integer(seed)).unwrap());
        let has_two_first_gaps = |game: &Game<Montana>| game.rows()[..2].iter().all(|row| row[0].is_none());
        let mut game = { deals }.find(has_two_first_gaps).unwrap();
        // 2C to the first row and to the second, in turn.
        let [after_few, after_many] = [2, 2000].map(|circles| {
            [0, 1].repeat(circles).into_iter().for_each(|id| game.play(Move(id)).unwrap());
            polls(&game, 0)
        });
        assert_eq!(after_few, after_many);
    }

    #[test]
    fn a_win_is_kept_through_moves_in_another_order() {
        let mut kept_beyond_the_line = 0;
        for seed in 0..20 {
            let game = greedy_game(Montana::new(Options::default()), seed);
            let mut analysis = Analysis::new(&game, Budget::UNLIMITED, &|_| false).unwrap();
            let solve_at = |analysis: &mut Analysis<Montana>, at| {
                analysis.seek(at);
                solve(&analysis.cursor, Budget { max_nodes: 200_000, ..Budget::UNLIMITED }, &|| false)
                    .unwrap()
            };
            let win = solve_at(&mut analysis, 0).moves;
            if !win.is_empty() {
                let followed =
                    win.iter().zip(game.history()).take_while(|&(&one, other)| one == other).count();
                let last = analysis.follow(0, win);
                assert_ne!(solve_at(&mut analysis, last).verdict, Verdict::Unwinnable, "seed {seed}");
                kept_beyond_the_line += last - followed;
            }
        }
        assert!(kept_beyond_the_line > 0);
    }

    #[test]
    fn a_prover_that_keeps_its_losses_gives_the_same_verdicts_for_fewer_nodes() {
        fn nodes_kept_and_afresh<R: Solve + Strategy>(rules: R) -> [u64; 2] {
            let meter = || Meter::new(Budget { max_nodes: 30_000, ..Budget::UNLIMITED }, &|| false);
            let (mut nodes, mut wins) = ([0, 0], 0);
            for seed in 0..16 {
                let (mut game, mut prover) = (greedy_game(rules, seed), rules.prover());
                while game.undo().is_some() {
                    let (mut kept, mut afresh) = (meter(), meter());
                    let Ok(expected) = rules.prover()(&game, &mut afresh) else { break };
                    let Ok(line) = prover(&game, &mut kept) else { break };
                    assert_eq!(line.is_some(), expected.is_some(), "{}", game.text());
                    nodes = [nodes[0] + kept.nodes(), nodes[1] + afresh.nodes()];
                    if let Some(line) = line {
                        line.into_iter().for_each(|mv| game.play(mv).unwrap());
                        assert_eq!(game.status(), Status::Won);
                        wins += 1;
                        break;
                    }
                }
            }
            assert!(wins > 0);
            nodes
        }
        let one_redeal = Options { redeals: 1, ..Options::default() };
        for [kept, afresh] in [
            nodes_kept_and_afresh(Montana::new(Options::default())),
            nodes_kept_and_afresh(Montana::new(one_redeal)),
            nodes_kept_and_afresh(TrumpsRow::new(one_redeal)),
        ] {
            assert!(2 * kept < afresh, "{kept} against {afresh}");
        }
    }
}
