//! Reconstructs the moves of a round from its steps, which leave out the moves of Twos between first cells.
//!
//! This is dynamic programming over what the four first cells hold. It follows the steps, and keeps the fewest moves
//! of Twos that lead to each arrangement under which all steps so far were legal.

use std::collections::VecDeque;

use super::steps::Step;
use crate::Move;
use crate::games::gaps::Position;
use crate::games::gaps::TwoRule;
use crate::games::gaps::grid::{Cell, Code};
use crate::games::gaps::shape::{SUIT_ROWS, Shape};

/// What the first cells of rows 1 to 4 hold.
type Arrangement = [Code; SUIT_ROWS];

/// A step, and its place in the round.
#[derive(Clone, Copy)]
struct TimedStep {
    steps_before: usize,
    step: Step,
}

/// One way to have moved the Twos so far.
#[derive(Clone)]
struct Path {
    arrangement: Arrangement,
    moves: Vec<TimedStep>,
}

impl Path {
    fn with_move(&self, two: Code, row: usize, steps_before: usize) -> Self {
        let mut moves = self.moves.clone();
        moves.push(TimedStep { steps_before, step: Step { card: two, to: Cell::first(row) } });
        Self { arrangement: moved(self.arrangement, two, row), moves }
    }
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
    let mut moves = moves_of_twos(arrangement_of(start), steps, arrangement_of(end));
    for (steps_before, &step) in steps.iter().enumerate() {
        if !step.card.is_suit_two() {
            moves.push(TimedStep { steps_before, step });
        }
    }
    // The sort is stable, so the Twos move before the step that needs them to.
    moves.sort_by_key(|timed| timed.steps_before);
    moves.into_iter().map(|timed| timed.step.id::<S>()).collect()
}

/// The fewest moves of Twos that make `steps` legal, with those that bring a Two home.
fn moves_of_twos(start: Arrangement, steps: &[Step], end: Arrangement) -> Vec<TimedStep> {
    let mut paths = vec![Path { arrangement: start, moves: Vec::new() }];
    for (at, &Step { card, to }) in steps.iter().enumerate() {
        if card.is_suit_two() {
            permute_twos(&mut paths, at);
            // The step names one empty first cell, but any will do.
            let mut longer = Vec::new();
            for path in &paths {
                longer.extend(empty_rows(path.arrangement).map(|row| path.with_move(card, row, at)));
            }
            paths = longer;
            continue;
        }
        if to.left().starts_suit_row() {
            if card.predecessor().is_suit_two() {
                permute_twos(&mut paths, at);
            }
            paths.retain(|path| path.arrangement[to.row()] == card.predecessor());
        }
        // The paths differ only in their Twos, so one tells whether the card leaves a first cell.
        if paths[0].arrangement.contains(&card) {
            for path in &mut paths {
                path.arrangement = without(path.arrangement, card);
            }
        }
    }
    permute_twos(&mut paths, steps.len());
    let path = paths.into_iter().find(|path| path.arrangement == end);
    path.expect("each permutation of a state can be reached").moves
}

/// Adds a shortest path to each arrangement that moves between first cells lead to.
fn permute_twos(paths: &mut Vec<Path>, steps_before: usize) {
    if !paths[0].arrangement.contains(&Code::GAP) {
        return;
    }
    let mut queue = VecDeque::from_iter(0..paths.len());
    while let Some(from) = queue.pop_front() {
        let arrangement = paths[from].arrangement;
        let length = paths[from].moves.len() + 1;
        for two in arrangement.into_iter().filter(|code| code.is_suit_two()) {
            for row in empty_rows(arrangement) {
                let next = moved(arrangement, two, row);
                match paths.iter().position(|path| path.arrangement == next) {
                    Some(known) if paths[known].moves.len() <= length => {}
                    Some(known) => {
                        queue.push_back(known);
                        paths[known] = paths[from].with_move(two, row, steps_before);
                    }
                    None => {
                        queue.push_back(paths.len());
                        paths.push(paths[from].with_move(two, row, steps_before));
                    }
                }
            }
        }
    }
}

fn arrangement_of<S: Shape>(position: &Position<S>) -> Arrangement {
    std::array::from_fn(|row| position.at(Cell::first(row)))
}

fn empty_rows(arrangement: Arrangement) -> impl Iterator<Item = usize> {
    (0..SUIT_ROWS).filter(move |&row| arrangement[row] == Code::GAP)
}

fn without(arrangement: Arrangement, card: Code) -> Arrangement {
    arrangement.map(|code| if code == card { Code::GAP } else { code })
}

fn moved(arrangement: Arrangement, two: Code, row: usize) -> Arrangement {
    let mut arrangement = without(arrangement, two);
    arrangement[row] = two;
    arrangement
}
