//! The exact chance of a win under best play, while some of the stock is unseen: expectimax with a table.
//!
//! The search ends where `proofs.rs` decides a position, which it always does once every card is known.
//!
//! What it searches below a position depends on nothing but that position's [`Key`]. So if a search fits into a
//! budget, a new search of any position inside it does too, and a certain win is found again after each move.

use super::board::Board;
use super::policy::Policy;
use super::proofs::{has_certain_win, has_hope, takes_a_king, unknown};
use super::{Workspace, after};
use crate::games::pairs::slots::{PYRAMID, TAPE, first};
use crate::games::pyramid::moves::{KING, value};
use crate::games::pyramid::{Position, Pyramid};
use crate::model::bits::set_bits;
use crate::search::expectimax::{Chances, Mean, rounded};
use crate::{Card, Halt, Meter, Move, Rules};

/// What a player knows of a position, apart from the suits. The search never gets as far as an empty stock or a
/// redeal, so the key need not tell of those.
#[derive(PartialEq, Eq, Hash)]
struct Key {
    cells: u64,
    /// The values of the waste from its bottom up, and then of the stock's top card. Each has four bits.
    seen: u128,
    /// How many unseen cards there are of each value. Each count has four bits.
    unseen: u64,
}

impl Key {
    fn of(position: &Position) -> Self {
        let left = position.progress.left;
        let values = |slots| set_bits(slots).map(|slot| value(position.card_in(slot)));
        Self {
            cells: left & PYRAMID,
            seen: values(left & TAPE & !position.unseen()).fold(0, |seen, next| seen << 4 | u128::from(next)),
            unseen: values(position.unseen()).map(|value| 1 << (4 * value)).sum(),
        }
    }
}

/// The chances of the positions that follow one position in which some cards are unknown.
pub(super) struct Odds<const WHOLE_DECK: bool> {
    rules: Pyramid<WHOLE_DECK>,
    chances: Chances<Key>,
}

impl<const WHOLE_DECK: bool> Odds<WHOLE_DECK> {
    const GOAL: u64 = Pyramid::<WHOLE_DECK>::GOAL;

    pub(super) fn new(rules: Pyramid<WHOLE_DECK>) -> Self {
        Self { rules, chances: Chances::new() }
    }

    /// The chance of `position`. Looking up one that was searched before spends no node.
    pub(super) fn chance(
        &mut self,
        position: &Position,
        workspace: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<f64, Halt> {
        let key = Key::of(position);
        if let Some(known) = self.chances.get(&key) {
            return Ok(known);
        }
        meter.spend(1)?;
        let chance = if has_certain_win(position, Self::GOAL, workspace, meter)? {
            1.0
        } else if unknown(position) == 0 {
            0.0
        } else {
            self.best_move(position, workspace, meter)?.map_or(0.0, |(_, chance)| chance)
        };
        self.chances.insert(key, chance)?;
        Ok(chance)
    }

    /// The best move with its chance, where some cards are unknown; `None` if every move loses.
    pub(super) fn best_move(
        &mut self,
        position: &Position,
        workspace: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<Option<(Move, f64)>, Halt> {
        let board = Board::of(position, Self::GOAL);
        let policy = Policy::trained(Self::GOAL, position.redeals_left());
        let mut best = None;
        // The policy's favourite is the likeliest to be a certain win, which spares the other moves.
        for mv in policy.rank(&board, position, self.rules.legal_moves(position)) {
            if has_hope(&board, position, position.taken_by(mv), workspace, meter)? {
                let chance = self.chance_after(position, mv, workspace, meter)?;
                if rounded(chance) > best.map_or(0.0, |(_, best)| rounded(best)) {
                    best = Some((mv, chance));
                }
                if chance == 1.0 {
                    break;
                }
            }
            if takes_a_king(position, mv) {
                break;
            }
        }
        Ok(best)
    }

    /// The chance of a legal move, before the card that it may turn up is seen.
    pub(super) fn chance_after(
        &mut self,
        position: &Position,
        mv: Move,
        workspace: &mut Workspace,
        meter: &mut Meter,
    ) -> Result<f64, Halt> {
        if !self.rules.reveals(position, mv) {
            return self.chance(&after(*position, mv), workspace, meter);
        }
        let board = Board::of(position, Self::GOAL);
        let mut mean = Mean::default();
        for slots_of_value in &board.cards.worth[1..=KING.into()] {
            let slots = slots_of_value & position.unseen();
            if slots != 0 {
                let mut outcome = *position;
                let card = Card::from_french_number(position.card_in(first(slots)));
                self.rules.bring_next(&mut outcome, card).expect("the card is unseen");
                let chance = self.chance(&after(outcome, mv), workspace, meter)?;
                mean.add(chance, slots.count_ones().into());
            }
        }
        Ok(mean.chance())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::{Budget, Generator, SplitMix64};

    /// Four rows, a waste of three cards and a stock of five. Their few values make many pairs.
    fn small_position(redeals: u8, generator: &mut SplitMix64) -> Position {
        let values: [u8; 18] = [1, 12, 1, 12, 2, 11, 5, 8, 5, 8, 6, 7, 6, 7, 6, 7, 13, 13];
        let mut cards: [u8; 18] = std::array::from_fn(|at| {
            let suit = values[..at].iter().filter(|&&earlier| earlier == values[at]).count() as u8;
            13 * suit + values[at] - 1
        });
        generator.shuffle(&mut cards);
        let (cells, tape) = cards.split_at(10);
        Position::new(cells.iter().copied().map(Some), tape.iter().copied(), 3, (redeals, true))
    }

    /// The positions that `mv` can lead to: one for each card that it may turn up.
    fn outcomes<const WHOLE_DECK: bool>(
        rules: Pyramid<WHOLE_DECK>,
        position: Position,
        mv: Move,
    ) -> Vec<Position> {
        if !rules.reveals(&position, mv) {
            return vec![after(position, mv)];
        }
        let showing = |card| {
            let mut position = position;
            rules.bring_next(&mut position, card).unwrap();
            after(position, mv)
        };
        rules.unseen(&position).into_iter().map(showing).collect()
    }

    /// By the plain engine, with every move and every unseen card tried, to the end of the game.
    fn plain_chance<const WHOLE_DECK: bool>(
        rules: Pyramid<WHOLE_DECK>,
        position: Position,
        known: &mut HashMap<Vec<u8>, f64>,
    ) -> f64 {
        let key = Pyramid::<WHOLE_DECK>::key(&position);
        if let Some(&chance) = known.get(&key) {
            return chance;
        }
        let mut best = f64::from(Pyramid::<WHOLE_DECK>::is_won(&position));
        for mv in rules.legal_moves(&position) {
            let outcomes = outcomes(rules, position, mv);
            let sum: f64 = outcomes.iter().map(|&next| plain_chance(rules, next, known)).sum();
            best = best.max(sum / outcomes.len() as f64);
        }
        known.insert(key, best);
        best
    }

    fn search<const WHOLE_DECK: bool>(rules: Pyramid<WHOLE_DECK>, position: &Position) -> f64 {
        let mut workspace = Workspace::default();
        workspace.relaxed.reset();
        let mut meter = Meter::new(Budget::UNLIMITED, &|| false);
        Odds::new(rules).chance(position, &mut workspace, &mut meter).unwrap()
    }

    fn compare_with_the_plain_search<const WHOLE_DECK: bool>(rules: Pyramid<WHOLE_DECK>) {
        let mut generator = SplitMix64::new(3);
        let mut undecided = 0;
        for _ in 0..300 {
            let position = small_position(rules.redeals, &mut generator);
            let expected = plain_chance(rules, position, &mut HashMap::new());
            let found = search(rules, &position);
            let text = Pyramid::<WHOLE_DECK>::write(&position);
            assert!((found - expected).abs() < 1e-12, "{found} instead of {expected}\n{text}");
            undecided += usize::from(0.0 < expected && expected < 1.0);
        }
        // With two redeals, the order of so short a stock hardly ever matters.
        assert!(undecided > 0 || rules.redeals == 2);
    }

    #[test]
    fn the_chance_is_that_of_a_search_that_merges_and_prunes_nothing() {
        for redeals in 0..=2 {
            compare_with_the_plain_search(Pyramid::<false> { redeals });
            compare_with_the_plain_search(Pyramid::<true> { redeals });
        }
    }
}
