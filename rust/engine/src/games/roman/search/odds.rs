//! The exact chance of a win under best play, when the stock's order is unknown: expectimax with a table.
//!
//! Cards of one value are alike, so a stock is a count for each. Tens are left out, as in [`Board`].

use std::collections::HashMap;

use super::board::Board;
use super::counts::Counts;
use crate::games::roman::cards::Value;
use crate::games::roman::slots::{CAN_BE_FREE_WITH, Cells, Pile};
use crate::search::expectimax::{Chances, Mean};
use crate::{Halt, Meter};

/// The values of a waste, four bits each. The top card's are the lowest.
#[derive(Clone, Copy, Default)]
struct Waste(u128);

impl Waste {
    fn value_at(self, depth: u32) -> Value {
        Value::new((self.0 >> (4 * depth)) as u32 & 15)
    }

    fn with(self, top: Value) -> Self {
        if top == Value::NONE { Self::default() } else { Self(self.0 << 4 | u128::from(top.points())) }
    }

    fn without_top(self) -> Self {
        Self(self.0 >> 4)
    }

    /// The top cards, down to the first that has no partner left: that one stays, and hides the rest for good.
    fn within_reach(self, partners: Counts) -> (Self, Counts) {
        let (mut reached, mut depth) = (Counts::NONE, 0);
        while reached.of(self.value_at(depth)) < partners.of(self.value_at(depth)) {
            reached = reached + Counts::one(self.value_at(depth));
            depth += 1;
        }
        (Self(self.0 & ((1 << (4 * depth)) - 1)), reached)
    }
}

/// What is left of the pyramid once its free Tens have gone.
struct Pyramid {
    /// By the value of a card of the tape: how many partners it has here, and how many such cards must come.
    partners: Counts,
    needs: Counts,
    /// All bits of the counts of the values that have a partner.
    useful: Counts,
    /// Where each removal leads: of two cards of its own, and of one with a card of the waste.
    after_pairs: Vec<usize>,
    after_singles: Vec<(Value, usize)>,
}

/// The number of the pyramid that is empty.
const WON: usize = 0;

/// The chances of positions whose pyramids are parts of one board's.
pub(super) struct Odds {
    board: Board,
    draws_any_time: bool,
    /// A pyramid of six rows has only 429 parts.
    pyramids: Vec<Pyramid>,
    numbers: HashMap<u32, usize>,
    chances: Chances<(Counts, u64, u64)>,
    /// A search fails if it needs more chances than this.
    pub(super) most_states: usize,
}

impl Odds {
    pub(super) fn new(board: Board, draws_any_time: bool, most_states: usize) -> Self {
        let mut odds = Self {
            board,
            draws_any_time,
            pyramids: Vec::new(),
            numbers: HashMap::new(),
            chances: Chances::new(),
            most_states,
        };
        odds.number_of(Cells::EMPTY);
        odds
    }

    pub(super) fn states(&self) -> usize {
        self.chances.len()
    }

    /// The chance of `board`, whose pyramid has its cards in the cells of this one's.
    pub(super) fn of(&mut self, board: &Board, meter: &mut Meter) -> Result<f64, Halt> {
        let values = |pile: Pile| pile.places().map(|place| board.tape.of(Pile::at(place)));
        let stock = values(board.stock).fold(Counts::NONE, |stock, value| stock + Counts::one(value));
        let pyramid = self.number_of(board.pyramid);
        self.chance(pyramid, stock, values(board.waste).fold(Waste::default(), Waste::with), meter)
    }

    fn chance(&mut self, number: usize, stock: Counts, waste: Waste, meter: &mut Meter) -> Result<f64, Halt> {
        if number == WON {
            return Ok(1.0);
        }
        let pyramid = &self.pyramids[number];
        let (waste, in_waste) = waste.within_reach(pyramid.partners);
        if !pyramid.needs.fit_in(stock + in_waste) {
            return Ok(0.0);
        }
        let stock = stock.merge_all_but(pyramid.useful);
        // The pyramid has partners for at most 21 cards of the waste, which leaves room for its number.
        let key = (stock, waste.0 as u64, (waste.0 >> 64) as u64 | (number as u64) << 32);
        if let Some(known) = self.chances.get(&key) {
            return Ok(known);
        }
        if self.chances.len() >= self.most_states {
            return Err(Halt::OverBudget);
        }
        meter.spend(1)?;
        let chance = self.best_move(number, stock, waste, meter)?;
        self.chances.insert(key, chance)?;
        Ok(chance)
    }

    #[inline(always)]
    fn best_move(
        &mut self,
        number: usize,
        stock: Counts,
        waste: Waste,
        meter: &mut Meter,
    ) -> Result<f64, Halt> {
        let (mut best, mut is_stuck) = (0.0f64, true);
        let (pairs, singles) =
            (self.pyramids[number].after_pairs.len(), self.pyramids[number].after_singles.len());
        for at in 0..singles + pairs {
            let pyramid = &self.pyramids[number];
            let (next, waste) = match pyramid.after_singles.get(at) {
                Some(&(value, next)) if value == waste.value_at(0) => (next, waste.without_top()),
                Some(_) => continue,
                None => (pyramid.after_pairs[at - singles], waste),
            };
            (best, is_stuck) = (best.max(self.chance(next, stock, waste, meter)?), false);
            if best == 1.0 {
                return Ok(best);
            }
        }
        if stock != Counts::NONE && (is_stuck || self.draws_any_time) {
            let mut draw = Mean::default();
            for value in [Value::NONE].into_iter().chain(Value::paired()).filter(|&value| stock.of(value) > 0)
            {
                let chance = self.chance(number, stock - Counts::one(value), waste.with(value), meter)?;
                draw.add(chance, stock.of(value) as f64);
            }
            best = best.max(draw.chance());
        }
        Ok(best)
    }

    fn number_of(&mut self, cells: Cells) -> usize {
        let values = self.board.cells;
        let cells = cells.without_free(values.worth(Value::TEN));
        if let Some(&number) = self.numbers.get(&cells.bits()) {
            return number;
        }
        let [mut partners, mut needs, mut useful] = [Counts::NONE; 3];
        for value in Value::paired() {
            let theirs = cells & values.worth(value.partner());
            let inside =
                most_pairs(theirs, cells & values.worth(value)) * if value == Value::FIVE { 2 } else { 1 };
            partners = partners + Counts::many(value, theirs.len());
            needs = needs + Counts::many(value, theirs.len() - inside);
            useful = useful + Counts::many(value, if theirs.is_empty() { 0 } else { Counts::FULL });
        }
        let (mut after_pairs, mut after_singles) = (Vec::new(), Vec::new());
        for card in cells.free().places().map(Cells::at) {
            let partner = values.of(card).partner();
            after_singles.push((partner, self.number_of(cells - card)));
            for other in
                ((cells.free() - card.up_to_lowest()) & values.worth(partner)).places().map(Cells::at)
            {
                after_pairs.push(self.number_of(cells - card - other));
            }
        }
        self.numbers.insert(cells.bits(), self.pyramids.len());
        self.pyramids.push(Pyramid { partners, needs, useful, after_pairs, after_singles });
        self.pyramids.len() - 1
    }
}

/// The most pairs of a cell of each set, where neither lies over the other.
fn most_pairs(ones: Cells, others: Cells) -> u32 {
    let Some(place) = ones.places().next() else { return 0 };
    let (ones, others) = (ones - Cells::at(place), others - Cells::at(place));
    let with = |other| 1 + most_pairs(ones - other, others - other);
    (others & CAN_BE_FREE_WITH[place])
        .places()
        .map(Cells::at)
        .map(with)
        .fold(most_pairs(ones, others), u32::max)
}

#[cfg(test)]
mod tests {
    use super::super::played;
    use super::*;
    use crate::games::roman::moves::DRAW;
    use crate::games::roman::{Deck, Position, Roman};
    use crate::{Budget, Generator, Rules, SplitMix64, Timing};

    /// By the plain engine, with every card of the stock tried at every draw.
    fn plain_chance(rules: Roman, position: Position, known: &mut HashMap<Vec<u8>, f64>) -> f64 {
        let mut stock = position.sorted_stock();
        let with_stock = |stock: &[_]| {
            Position::new(position.cells(), position.pile(position.waste), stock.iter().copied())
        };
        let key = Roman::key(&with_stock(&stock));
        if let Some(&chance) = known.get(&key) {
            return chance;
        }
        let mut best = f64::from(Roman::is_won(&position));
        for mv in rules.legal_moves(&position) {
            let (outcomes, mut sum) = (if mv == DRAW { stock.len() } else { 1 }, 0.0);
            for turn in 0..outcomes {
                stock.rotate_left(turn.min(1));
                sum += plain_chance(rules, played(with_stock(&stock), mv), known);
            }
            best = best.max(sum / outcomes as f64);
        }
        *known.entry(key).or_insert(best)
    }

    #[test]
    fn the_chance_is_that_of_a_search_that_merges_and_prunes_nothing() {
        let (mut rng, mut meter) = (SplitMix64::new(3), Meter::new(Budget::UNLIMITED, &|| false));
        for draw in [Timing::WhenStuck, Timing::AnyTime] {
            let (rules, mut open) = (Roman { deck: Deck::Italian, draw }, 0);
            while open < 40 {
                let mut position = rules.deal(&mut rng);
                while position.stock_size() > 4 {
                    let mut legal = Roman { draw: Timing::WhenStuck, ..rules }.legal_moves(&position);
                    let Some(mv) = legal.nth(rng.below(legal.len().max(1))) else { break };
                    position = played(position, mv);
                }
                if position.pyramid.len() <= 10 {
                    let (board, expected) =
                        (Board::of(&position), plain_chance(rules, position, &mut HashMap::new()));
                    let found =
                        Odds::new(board, rules.draws_any_time(), usize::MAX).of(&board, &mut meter).unwrap();
                    assert!(
                        (found - expected).abs() < 1e-12,
                        "{found} {expected}\n{}",
                        Roman::write(&position)
                    );
                    open += usize::from(0.0 < expected && expected < 1.0);
                }
            }
        }
    }
}
