//! The bounds of the searches. They come from a relaxed game, in which every card of the stock and the waste is
//! free all the time. Any real line is also a line there, so the real game can do no better and is no quicker.
//!
//! The relaxed game is small enough to solve by dynamic programming. Its state is what is left of the pyramid, and
//! for each number of pips the count of *spares*: the cards outside the pyramid that could still pair with one in it.
//! Pairs of two cards outside the pyramid can wait until the end, so they are no moves here.
//!
//! *Pips* are what a card counts in a pair, and a *value* is that of the objective. A *single* has the pips of a whole
//! pair, and is removed alone. The *usable* cards are those in the pyramid, and those outside it that are within reach.

use super::cards::{Cards, without_free};
use super::objective::{Objective, REMOVAL_POINTS, removal_points, row_points};
use super::slots::{CELLS, PYRAMID, free_cells};
use super::table::Table;
use crate::model::bits::set_bits;
use crate::{Halt, Meter};

/// In place of a number of removals.
const UNREACHABLE: u16 = u16::MAX;
const NO_CARDS: u64 = 0;

/// The pyramid's cells, and above them three bits for the spares of each number of pips from 1 up.
#[derive(Clone, Copy)]
struct State(u64);

impl State {
    #[inline(always)]
    fn one_spare(pips: u8) -> u64 {
        1 << (CELLS as u8 + 3 * (pips - 1))
    }

    #[inline(always)]
    fn cells(self) -> u64 {
        self.0 & PYRAMID
    }

    #[inline(always)]
    fn spares(self, pips: u8) -> u32 {
        (self.0 / Self::one_spare(pips) % 8) as u32
    }

    #[inline(always)]
    fn with_cells(self, cells: u64) -> Self {
        Self(self.0 & !PYRAMID | cells)
    }

    #[inline(always)]
    fn with_spares(self, pips: u8, count: u32) -> Self {
        Self(self.0 & !(7 * Self::one_spare(pips)) | (u64::from(count) * Self::one_spare(pips)))
    }
}

/// What [`Relaxed::fewest_removals`] is asked. It must be the same throughout a search.
#[derive(Clone, Copy)]
pub(super) struct Aim {
    pub(super) target: u16,
    /// The singles that the search removes as soon as they are free.
    pub(super) eager: u64,
}

pub(super) struct Relaxed<'a> {
    cards: &'a Cards,
    pub(super) objective: Objective,
    /// The cards at the start of the search.
    start: u64,
    /// A value that no line can better, whatever the order of the cards.
    highest: u16,
    /// The most points for rows in any state so far. That bounds every line once the ceiling of the start is known,
    /// so a search for points asks for that ceiling first.
    most_row_points: u16,
    ceilings: Table,
    distances: Table,
}

impl<'a> Relaxed<'a> {
    pub(super) fn new(cards: &'a Cards, objective: Objective, start: u64) -> Self {
        let highest = objective.highest_leaving(cards, start, NO_CARDS);
        Self {
            cards,
            objective,
            start,
            highest,
            most_row_points: 0,
            ceilings: Table::new(),
            distances: Table::new(),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        self.ceilings.bytes() + self.distances.bytes()
    }

    /// No line with these `usable` cards reaches a higher value. The search's own tables hold `other_bytes`.
    #[inline(always)]
    pub(super) fn ceiling(
        &mut self,
        usable: u64,
        other_bytes: usize,
        meter: &mut Meter,
    ) -> Result<u16, Halt> {
        self.ceiling_of(self.state_of(usable), other_bytes, meter)
    }

    /// No line with these `usable` cards reaches the target with fewer removals. `None` if none reaches it.
    #[inline(always)]
    pub(super) fn fewest_removals(
        &mut self,
        usable: u64,
        aim: Aim,
        other_bytes: usize,
        meter: &mut Meter,
    ) -> Result<Option<u16>, Halt> {
        let distance = self.distance_of(self.state_of(usable), aim, other_bytes, meter)?;
        let lacking = aim.target.saturating_sub(self.objective.value(usable));
        Ok((distance != UNREACHABLE).then(|| match self.objective {
            // A removal takes at most two cards.
            Objective::Score { .. } => distance.max(lacking.div_ceil(2)),
            // Each card of the rank needs a removal of its own, and the distance counts only the others.
            Objective::Rank { .. } => distance + lacking,
            // Removals must bring the points that rows cannot.
            Objective::Points { kings } => {
                let without_more_removals = self.most_row_points + removal_points(usable, kings);
                distance.max(aim.target.saturating_sub(without_more_removals).div_ceil(REMOVAL_POINTS))
            }
        }))
    }

    /// Spares beyond the pyramid's need are left out, which makes more states equal.
    #[inline(always)]
    fn state_of(&self, usable: u64) -> State {
        let mut state = State(usable & PYRAMID);
        for pips in 1..self.cards.pair_sum {
            let outside = (usable & !PYRAMID & self.cards.slots_worth(pips)).count_ones();
            state.0 |= u64::from(outside.min(self.need(state, pips))) * State::one_spare(pips);
        }
        state
    }

    /// How many cards of the pyramid pair with these pips.
    #[inline(always)]
    fn need(&self, state: State, pips: u8) -> u32 {
        (state.cells() & self.cards.slots_worth(self.cards.pair_sum - pips)).count_ones()
    }

    /// The value if the pyramid stays as it is, and all the pairs outside it go.
    fn final_value(&self, state: State) -> u16 {
        self.objective.highest_leaving(self.cards, self.start, state.cells())
    }

    /// Visits the state after each removal of a pair with a card of the pyramid, with that card's pips.
    #[inline(always)]
    fn try_pairs(
        &mut self,
        state: State,
        mut visit: impl FnMut(&mut Self, State, u8) -> Result<(), Halt>,
    ) -> Result<(), Halt> {
        let free = free_cells(state.cells()) & !self.cards.singles();
        for cell in set_bits(free) {
            let pips = self.cards.values[cell];
            let partner = self.cards.pair_sum - pips;
            for later_cell in set_bits(self.cards.partners(cell) & free & !1 << cell) {
                let mut next = State(state.0 ^ 1 << cell ^ 1 << later_cell);
                for pips in [pips, partner] {
                    next = next.with_spares(pips, next.spares(pips).min(self.need(next, pips)));
                }
                visit(self, next, pips)?;
            }
            if state.spares(partner) > 0 {
                visit(self, State((state.0 ^ 1 << cell) - State::one_spare(partner)), pips)?;
            }
        }
        Ok(())
    }

    #[inline(always)]
    fn ceiling_of(&mut self, state: State, other_bytes: usize, meter: &mut Meter) -> Result<u16, Halt> {
        let state = self.without_harmless_cards(state);
        if state.cells() == 0 {
            self.most_row_points = row_points(NO_CARDS);
            return Ok(self.highest);
        }
        self.ceilings.get(state.0).map_or_else(|| self.search_ceiling(state, other_bytes, meter), Ok)
    }

    fn search_ceiling(&mut self, state: State, other_bytes: usize, meter: &mut Meter) -> Result<u16, Halt> {
        meter.spend(1)?;
        let mut best_child = None;
        self.try_pairs(state, |this, next, _| {
            if best_child != Some(this.highest) {
                best_child = best_child.max(Some(this.ceiling_of(next, other_bytes, meter)?));
            }
            Ok(())
        })?;
        // No removal lowers the value, so only a state without one need be valued itself.
        let ceiling = best_child.unwrap_or_else(|| self.final_value(state));
        self.most_row_points = self.most_row_points.max(row_points(state.cells()));
        self.ceilings.set(state.0, ceiling, other_bytes + self.distances.bytes(), meter)?;
        Ok(ceiling)
    }

    /// Removes the free cards that no other needs as its partner, which cannot lower the ceiling. They are the
    /// singles, and the cards of two ranks that pair and that both have a spare for every card of the pyramid.
    #[inline(always)]
    fn without_harmless_cards(&self, state: State) -> State {
        let has_all_spares = |pips: u8| state.spares(pips) == self.need(state, pips);
        let mut harmless = self.cards.singles();
        for pips in 1..=self.cards.pair_sum / 2 {
            let partner = self.cards.pair_sum - pips;
            let both = self.cards.slots_worth(pips) | self.cards.slots_worth(partner);
            harmless |= both * u64::from(has_all_spares(pips) & has_all_spares(partner));
        }
        let cells = without_free(state.cells(), harmless);
        let paired = set_bits((state.cells() ^ cells) & !self.cards.singles());
        let used_spares = paired.map(|cell| State::one_spare(self.cards.pair_sum - self.cards.values[cell]));
        State(state.with_cells(cells).0 - used_spares.sum::<u64>())
    }

    /// The fewest removals from the pyramid after which pairs outside it can reach the target. For a rank, the
    /// removals of that rank are left out.
    #[inline(always)]
    fn distance_of(
        &mut self,
        state: State,
        aim: Aim,
        other_bytes: usize,
        meter: &mut Meter,
    ) -> Result<u16, Halt> {
        if state.cells() == 0 {
            return Ok(if self.highest >= aim.target { 0 } else { UNREACHABLE });
        }
        if let Some(known) = self.distances.get(state.0) {
            return Ok(known);
        }
        meter.spend(1)?;
        let distance = self.search_distance(state, aim, other_bytes, meter)?;
        self.distances.set(state.0, distance, other_bytes + self.ceilings.bytes(), meter)?;
        Ok(distance)
    }

    fn search_distance(
        &mut self,
        state: State,
        aim: Aim,
        other_bytes: usize,
        meter: &mut Meter,
    ) -> Result<u16, Halt> {
        if self.ceiling_of(state, other_bytes, meter)? < aim.target {
            return Ok(UNREACHABLE);
        }
        if self.final_value(state) >= aim.target {
            return Ok(0);
        }
        let mut fewest = UNREACHABLE;
        let mut try_removal = |this: &mut Self, next: State, pips: u8| {
            let cells = without_free(next.cells(), aim.eager);
            let freed_singles = (next.cells() ^ cells).count_ones() as u16;
            let removals = this.cost_of(pips) + freed_singles * this.cost_of(this.cards.pair_sum);
            let rest = this.distance_of(next.with_cells(cells), aim, other_bytes, meter)?;
            fewest = fewest.min(rest.saturating_add(removals));
            Ok(())
        };
        self.try_pairs(state, &mut try_removal)?;
        for cell in set_bits(free_cells(state.cells()) & self.cards.singles()) {
            try_removal(self, State(state.0 ^ 1 << cell), self.cards.pair_sum)?;
        }
        Ok(fewest)
    }

    /// What the removal of a card with these pips adds to a distance.
    #[inline(always)]
    fn cost_of(&self, removed: u8) -> u16 {
        match self.objective {
            Objective::Rank { value: rank, .. }
                if removed == rank || removed + rank == self.cards.pair_sum =>
            {
                0
            }
            _ => 1,
        }
    }
}
