//! Where in a game the win was thrown away, for someone who sees the hidden cards.

use std::collections::{HashSet, VecDeque};

use crate::{Budget, Failure, Game, Move, Solution, Solve, Status, Stop, Verdict, memory, solve};

/// The verdict at the start of `game` and after each move. The budget counts for each position, and `poll` gets
/// the number of positions that are settled.
///
/// The verdicts on a real game rest only on the cards that were typed or have turned up.
pub fn analyse<R: Solve>(
    game: &Game<R>,
    budget: Budget,
    poll: &dyn Fn(usize) -> bool,
) -> Result<Vec<Verdict>, Failure> {
    if !game.is_real() {
        return bisect(game, poll, |game, stop| solve(game, budget, stop));
    }
    // A lone card can only be where it is.
    let never_seen = Some(game.unseen().len()).filter(|&count| count > 1 && !game.knows_stock()).unwrap_or(0);
    bisect(&game.with_hindsight(), poll, |position, stop| {
        let mut round = position.without_shuffles();
        let is_all_known = never_seen == 0 && round.key() == position.key();
        let solution = solve(&round, budget, stop)?;
        solution.moves.iter().for_each(|&mv| round.play(mv).expect("a solution is legal"));
        let holds = if solution.verdict == Verdict::Winnable {
            round.unseen().len() >= never_seen
        } else {
            is_all_known
        };
        Ok(if holds { solution } else { Solution { verdict: Verdict::Unknown, ..solution } })
    })
}

/// Each position leads to the next, so all before a winnable one are winnable, and all after an unwinnable one
/// are unwinnable. Only those between the two need a search.
fn bisect<R: Solve>(
    game: &Game<R>,
    poll: &dyn Fn(usize) -> bool,
    mut search: impl FnMut(&Game<R>, Stop) -> Result<Solution, Failure>,
) -> Result<Vec<Verdict>, Failure> {
    let (played, mut cursor) = (memory::collect(game.history())?, game.clone());
    let positions = played.len() + 1;
    let mut winnable_end = if game.status() == Status::Won { positions } else { 0 };
    let mut unwinnable_start = positions - usize::from(game.status() == Status::Lost);
    // Play can go round in circles, and within one game a position always has the same future.
    let mut undecided = HashSet::new();
    let (mut spans, mut settled) = (VecDeque::from([(0, positions)]), 0);
    while let Some((first, end)) = spans.pop_front() {
        let open = first.max(winnable_end)..end.min(unwinnable_start);
        settled += end - first - open.len();
        if open.is_empty() {
            continue;
        }
        let middle = open.start.midpoint(open.end);
        seek(&mut cursor, &played[..middle], game);
        if !undecided.contains(&cursor.key()) {
            let Solution { verdict, moves, .. } = search(&cursor, &|| poll(settled))?;
            match verdict {
                Verdict::Winnable => {
                    // As far as the game followed this solution, it stayed winnable.
                    let followed =
                        moves.iter().zip(&played[middle..]).take_while(|(one, other)| one == other);
                    winnable_end = middle + 1 + followed.count();
                }
                Verdict::Unwinnable => unwinnable_start = middle,
                Verdict::Unknown => drop(undecided.insert(cursor.key())),
            }
        }
        spans.extend([(open.start, middle), (middle + 1, open.end)]);
        settled += 1;
        if poll(settled) {
            return Err(Failure::Interrupted);
        }
    }
    memory::collect((0..positions).map(|at| match at {
        _ if at < winnable_end => Verdict::Winnable,
        _ if at < unwinnable_start => Verdict::Unknown,
        _ => Verdict::Unwinnable,
    }))
}

/// Takes moves back or plays them, until the history of `cursor` is `moves`, which start that of `game`.
fn seek<R: Solve>(cursor: &mut Game<R>, moves: &[Move], game: &Game<R>) {
    while cursor.history().len() > moves.len() {
        cursor.undo();
    }
    let kept = cursor.history().len();
    for (index, &mv) in moves.iter().enumerate().skip(kept) {
        cursor.play_again(mv, game.shown().find(|&(at, _)| at == index).map(|(_, shown)| shown.clone()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Seed;
    use crate::games::gaps::{Montana, Options};
    use crate::games::roman::Roman;

    fn searches<R: Solve>(game: &Game<R>, max_nodes: u64) -> u32 {
        let mut count = 0;
        let search = |game: &Game<R>, stop: Stop| {
            count += 1;
            solve(game, Budget { max_nodes, ..Budget::UNLIMITED }, stop)
        };
        bisect(game, &|_| false, search).unwrap();
        count
    }

    #[test]
    fn a_won_game_needs_no_search_and_a_lost_one_a_bisection() {
        let mut endings = Vec::new();
        for seed in 0..200 {
            let mut game = Game::deal(Roman::default(), Seed::Integer(seed)).unwrap();
            while let Some(first) = game.legal_moves().next() {
                game.play(first).unwrap();
            }
            let expected =
                if game.status() == Status::Won { 0..=0 } else { 1..=game.history().len().ilog2() + 1 };
            assert!(expected.contains(&searches(&game, u64::MAX)), "seed {seed}");
            endings.push(game.status());
        }
        assert!(endings.contains(&Status::Won) && endings.contains(&Status::Lost));
    }

    #[test]
    fn a_position_that_comes_again_is_searched_once() {
        let deals =
            (0..).map(|seed| Game::deal(Montana::new(Options::default()), Seed::Integer(seed)).unwrap());
        let has_two_first_gaps = |game: &Game<Montana>| game.rows()[..2].iter().all(|row| row[0].is_none());
        let mut game = { deals }.find(has_two_first_gaps).unwrap();
        // 2C to the first row and to the second, in turn.
        for id in [0, 1].repeat(2000) {
            game.play(Move(id)).unwrap();
        }
        assert_eq!(searches(&game, 0), 3);
    }
}
