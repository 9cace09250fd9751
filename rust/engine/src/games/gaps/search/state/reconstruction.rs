//! From a round's steps to the moves of the rules, with as few moves between first cells as can be.

use super::steps::Step;
use crate::Move;
use crate::games::gaps::Position;
use crate::games::gaps::TwoRule;
use crate::games::gaps::grid::{Cell, Code};
use crate::games::gaps::shape::{SUIT_ROWS, Shape};

/// What the first cells of rows 1 to 4 hold.
type Firsts = [Code; SUIT_ROWS];

/// One way to have moved the Twos so far.
#[derive(Clone)]
struct Way {
    firsts: Firsts,
    /// Each move of a Two, after so many steps.
    moves: Vec<(usize, Step)>,
}

/// The moves that lead from `start` to `end`, a position of the state that `steps` lead to.
pub(crate) fn reconstruct_moves<S: Shape>(
    start: &Position<S>,
    steps: &[Step],
    end: &Position<S>,
    two_rule: TwoRule,
) -> Vec<Move> {
    if two_rule != TwoRule::Free {
        return steps.iter().map(|step| step.id::<S>()).collect();
    }
    let mut ways = vec![Way { firsts: firsts_of(start), moves: Vec::new() }];
    for (at, &Step { card, to }) in steps.iter().enumerate() {
        if card.is_suit_two() {
            shift_twos(&mut ways, at);
            let entering =
                |way: &Way| empty_rows(way.firsts).map(|row| way.with_two(card, row, at)).collect::<Vec<_>>();
            ways = ways.iter().flat_map(entering).collect();
        } else if to.left().starts_suit_row() {
            if card.predecessor().is_suit_two() {
                shift_twos(&mut ways, at);
            }
            ways.retain(|way| way.firsts[to.row()] == card.predecessor());
        }
        if !card.is_suit_two() && ways[0].firsts.contains(&card) {
            ways.iter_mut().for_each(|way| way.lift(card));
        }
    }
    shift_twos(&mut ways, steps.len());
    let way = ways
        .into_iter()
        .find(|way| way.firsts == firsts_of(end))
        .expect("a state has only real permutations");

    let others = steps.iter().copied().enumerate().filter(|(_, step)| !step.card.is_suit_two());
    let mut moves: Vec<_> = way.moves.into_iter().chain(others).collect();
    moves.sort_by_key(|&(at, _)| at);
    moves.into_iter().map(|(_, step)| step.id::<S>()).collect()
}

/// Adds all that moves between first cells lead to, each by its shortest way.
fn shift_twos(ways: &mut Vec<Way>, at: usize) {
    let mut pending = Vec::new();
    if ways[0].firsts.contains(&Code::GAP) {
        pending.extend(0..ways.len());
    }
    let mut next = 0;
    while let Some(&from) = pending.get(next) {
        next += 1;
        let (firsts, length) = (ways[from].firsts, ways[from].moves.len() + 1);
        for two in firsts.into_iter().filter(|code| code.is_suit_two()) {
            for row in empty_rows(firsts) {
                let known = ways.iter().position(|way| way.firsts == moved(firsts, two, row));
                if known.is_none_or(|known| ways[known].moves.len() > length) {
                    let way = ways[from].with_two(two, row, at);
                    pending.push(known.unwrap_or(ways.len()));
                    match known {
                        Some(known) => ways[known] = way,
                        None => ways.push(way),
                    }
                }
            }
        }
    }
}

impl Way {
    fn with_two(&self, two: Code, row: usize, at: usize) -> Self {
        let moves = [&self.moves[..], &[(at, Step { card: two, to: Cell::first(row) })]].concat();
        Self { firsts: moved(self.firsts, two, row), moves }
    }

    fn lift(&mut self, card: Code) {
        self.firsts = without(self.firsts, card);
    }
}

fn firsts_of<S: Shape>(position: &Position<S>) -> Firsts {
    std::array::from_fn(|row| position.at(Cell::first(row)))
}

fn empty_rows(firsts: Firsts) -> impl Iterator<Item = usize> {
    (0..SUIT_ROWS).filter(move |&row| firsts[row] == Code::GAP)
}

fn without(firsts: Firsts, card: Code) -> Firsts {
    firsts.map(|code| if code == card { Code::GAP } else { code })
}

fn moved(firsts: Firsts, two: Code, row: usize) -> Firsts {
    let mut firsts = without(firsts, two);
    firsts[row] = two;
    firsts
}
