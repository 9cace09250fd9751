//! The game as the searches see it: a *symmetry reduction* (Ip and Dill, "Better Verification Through Symmetry",
//! 1996) over the rows that the Twos start.
//!
//! A *home cell* is the first cell of one of rows 1 to 4, if it is empty or holds a suit's Two, and that Two is then
//! *home*. While a home cell is empty, the Twos at home can be put into any order, and back. So a [`State`] leaves
//! their rows open: it stands for one position under each of a set of row permutations. A Three that goes behind its
//! Two narrows that set, and an empty home cell widens it again. The searches thus never move a Two between first
//! cells, and `reconstruction` adds those moves afterwards.
//!
//! With fixed suits or locked Twos none of this holds: there are no home cells, and a state is one position.

mod grid_vector;
pub(super) mod permutations;
pub(super) mod pruning;
pub(super) mod reconstruction;
mod relaxed;
pub(super) mod steps;
mod subsets;

use self::permutations::RowPermutations;
use self::steps::{GapSet, Step, Steps};
use crate::SplitMix64;
use crate::games::gaps::Position;
use crate::games::gaps::TwoRule;
use crate::games::gaps::grid::{ByCode, Cell, Code};
use crate::games::gaps::shape::{SUIT_ROWS, Shape};

/// Stands for the cell of a Two at home in keys and hashes, which leave its row open. No card can be in this cell.
pub(crate) const AT_HOME: Cell = Cell::marker(0);

/// A bit for each suit, or for each of their rows.
const ALL_FOUR: u8 = (1 << SUIT_ROWS) - 1;

/// The positions that differ only in which Two starts which row.
#[derive(Clone, Copy, Debug)]
pub(crate) struct State<S: Shape> {
    /// The one among them that has the most Twos right before their Threes.
    pub(crate) position: Position<S>,
    pub(crate) twos: Twos,
}

/// What is known of the Twos' rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Twos {
    /// The rows that the Twos at home may have.
    pub(crate) permutations: RowPermutations,
    rule: TwoRule,
    /// Whether every Two has its row for good, so that no step changes any of this.
    are_settled: bool,
    /// A bit for each suit whose Two is home.
    home_suits: u8,
    /// A bit for each row that starts with a home cell.
    home_rows: u8,
}

impl Twos {
    /// Under [`TwoRule::Free`], the caller must still set the permutations.
    #[inline(always)]
    fn of<S: Shape>(position: &Position<S>, rule: TwoRule) -> Self {
        let (mut home_suits, mut home_rows) = (0, 0);
        if rule == TwoRule::Free {
            for row in 0..SUIT_ROWS {
                let code = position.at(Cell::first(row));
                home_suits |= u8::from(code.is_suit_two()) << code.suit();
                home_rows |= u8::from(code.is_suit_two() || code == Code::GAP) << row;
            }
        }
        Self { permutations: RowPermutations::IDENTITY, rule, are_settled: true, home_suits, home_rows }
    }

    #[inline(always)]
    pub(crate) fn rule(self) -> TwoRule {
        self.rule
    }

    #[inline(always)]
    pub(crate) fn is_home(self, suit: usize) -> bool {
        self.home_suits >> suit & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn is_home_cell(self, cell: Cell) -> bool {
        cell.starts_suit_row() & (self.home_rows >> cell.row() & 1 != 0)
    }

    #[inline(always)]
    pub(crate) fn have_an_empty_home(self) -> bool {
        self.home_rows.count_ones() > self.home_suits.count_ones()
    }

    /// Whether the Two of `suit` is home, and some permutation has it in `row`.
    #[inline(always)]
    pub(crate) fn may_be_in_row(self, suit: usize, row: usize) -> bool {
        !(self.permutations & RowPermutations::with(suit, row)).is_empty() & self.is_home(suit)
    }

    #[inline(always)]
    fn with_permutations(self, permutations: RowPermutations) -> Self {
        let are_settled = self.home_suits == ALL_FOUR && !permutations.leave_a_choice();
        Self { permutations, are_settled, ..self }
    }

    /// All permutations that give each Two at home a home cell.
    #[inline(always)]
    fn every_permutation(self) -> RowPermutations {
        let mut permutations = RowPermutations::ALL;
        for suit in 0..SUIT_ROWS {
            let rows = if self.is_home(suit) { self.home_rows } else { ALL_FOUR };
            permutations = permutations & RowPermutations::among(suit, rows.into());
        }
        permutations
    }
}

impl<S: Shape> State<S> {
    /// The same for all positions that moves between first cells lead to.
    pub(crate) fn of(position: Position<S>, two_rule: TwoRule) -> Self {
        let mut state = Self { position, twos: Twos::of(&position, two_rule) };
        if two_rule == TwoRule::Free {
            let has_a_choice = state.twos.have_an_empty_home();
            state.set_permutations(if has_a_choice {
                state.twos.every_permutation()
            } else {
                state.present_permutations()
            });
        }
        Self { position: state.position.normalised(), ..state }
    }

    /// The state of these permutations. `position` is under one of them.
    #[inline(always)]
    pub(crate) fn with_permutations(
        position: Position<S>,
        permutations: RowPermutations,
        two_rule: TwoRule,
    ) -> Self {
        let mut state = Self { position, twos: Twos::of(&position, two_rule) };
        if permutations.leave_a_choice() {
            state.set_permutations(permutations);
        } else if two_rule == TwoRule::Free {
            state.twos = state.twos.with_permutations(permutations);
        }
        state
    }

    /// Calls `visit` with each step that might lead into `gap`, and with whether it is legal. That is hard to
    /// predict, and callers can use it without a branch.
    #[inline(always)]
    pub(crate) fn for_each_step(&self, gap: Cell, mut visit: impl FnMut(Step, bool)) {
        if self.twos.rule.locks::<S>() && gap.starts_suit_row() {
            for card in (0..SUIT_ROWS).map(Code::two) {
                visit(Step { card, to: gap }, !self.position.place_of(card).starts_suit_row());
            }
        } else if self.twos.permutations.leave_a_choice() && self.twos.is_home_cell(gap) {
            // Which empty home cell a Two takes makes no difference to the state, so only the first is offered.
            if !self.position.gaps().iter().any(|&other| other.starts_suit_row() & (other < gap)) {
                for suit in 0..SUIT_ROWS {
                    visit(Step { card: Code::two(suit), to: gap }, !self.twos.is_home(suit));
                }
            }
        } else if self.twos.permutations.leave_a_choice() && self.twos.is_home_cell(gap.left()) {
            for suit in 0..SUIT_ROWS {
                visit(Step { card: Code::three(suit), to: gap }, self.twos.may_be_in_row(suit, gap.row()));
            }
        } else {
            let left = self.position.at(gap.left());
            visit(Step { card: left.successor(), to: gap }, left.has_successor::<S>());
        }
    }

    /// Whether no gap can take more than one card. The state then has as many steps as gaps that take a card.
    #[inline(always)]
    pub(crate) fn has_one_step_per_gap(&self) -> bool {
        !self.twos.rule.locks::<S>() && !self.twos.permutations.leave_a_choice()
    }

    /// All legal steps. There is none exactly when no card can move under any of the permutations.
    #[inline(always)]
    pub(crate) fn steps(&self) -> Steps {
        self.steps_into(GapSet::ALL)
    }

    /// The legal steps into `gaps`.
    #[inline(always)]
    pub(crate) fn steps_into(&self, gaps: GapSet) -> Steps {
        let mut steps = Steps::default();
        for (at, &gap) in self.position.gaps().iter().enumerate() {
            self.for_each_step(
                gap,
                #[inline(always)]
                |step, is_legal| steps.push_if(is_legal & gaps.contains(at), step),
            );
        }
        steps
    }

    /// Whether `step` makes a home cell, fills one or puts a Three behind one. No other changes [`Self::twos`].
    #[inline(always)]
    pub(crate) fn affects_twos(&self, Step { card, to }: Step) -> bool {
        let makes_one = || self.position.place_of(card).starts_suit_row();
        !self.twos.are_settled && makes_one() | self.twos.is_home_cell(to) | self.twos.is_home_cell(to.left())
    }

    /// [`Self::twos`] after a step that affects them.
    #[inline(always)]
    fn twos_after(&self, Step { card, to }: Step) -> Twos {
        let from = self.position.place_of(card);
        let mut twos = self.twos;
        twos.home_suits |= u8::from(to.starts_suit_row()) << card.suit();
        twos.home_rows |= u8::from(from.starts_suit_row()) << from.row();
        // Just before the last home cell is filled, the other Twos can still be put into any order.
        twos.with_permutations(if to.starts_suit_row() || twos.have_an_empty_home() {
            twos.every_permutation()
        } else {
            twos.permutations & RowPermutations::with(card.suit(), to.row())
        })
    }

    #[inline(always)]
    pub(crate) fn permutations_after(&self, step: Step) -> RowPermutations {
        let twos = if self.affects_twos(step) { self.twos_after(step) } else { self.twos };
        twos.permutations
    }

    /// For a step that affects the Twos: whether it leaves one at home while its Three is in the second cell of
    /// another row. [`Self::position`] may then have to show another permutation.
    #[inline(always)]
    pub(crate) fn permutes_twos(&self, step: Step) -> bool {
        let place = |card| if card == step.card { step.to } else { self.position.place_of(card) };
        (0..SUIT_ROWS).fold(false, |any, suit| {
            let two = place(Code::two(suit));
            let before_three = place(Code::three(suit)).left();
            any | (two.starts_suit_row() & before_three.starts_suit_row() & (two != before_three))
        })
    }

    #[inline(always)]
    pub(crate) fn play(&mut self, step: Step) {
        let mut permutes_twos = false;
        if self.affects_twos(step) {
            permutes_twos = self.permutes_twos(step);
            self.twos = self.twos_after(step);
        }
        self.position.move_card(step.card, step.to);
        if permutes_twos {
            self.set_permutations(self.twos.permutations);
        }
    }

    #[inline(always)]
    pub(crate) fn after(mut self, step: Step) -> Self {
        self.play(step);
        self
    }

    /// Whether `step` takes a Three down from one second cell to another while it could come back. Without
    /// such steps no state comes twice: a Two comes home once, a Three moves a few times at most, and any
    /// other card once for each cell that its predecessor has had.
    #[inline(always)]
    pub(crate) fn may_start_a_cycle(&self, Step { card, to }: Step) -> bool {
        let from = self.position.place_of(card);
        let stays_in_second_cells = self.twos.is_home_cell(to.left()) & from.left().starts_suit_row();
        stays_in_second_cells & (from < to) & self.twos.have_an_empty_home()
    }

    /// Drops the permutations that the position shows, if others are left. Returns whether there were any.
    pub(crate) fn drop_present_permutation(&mut self) -> bool {
        let rest = self.twos.permutations - self.present_permutations();
        if !rest.is_empty() {
            self.set_permutations(rest);
        }
        !rest.is_empty()
    }

    /// The cell of `card`, or [`AT_HOME`].
    #[inline(always)]
    pub(crate) fn place_in_key(&self, card: Code) -> Cell {
        let cell = self.position.place_of(card);
        if card.is_suit_two() && self.twos.is_home_cell(cell) { AT_HOME } else { cell }
    }

    /// [`Self::place_in_key`] of a step's card, after that step.
    #[inline(always)]
    pub(crate) fn target_in_key(&self, step: Step) -> Cell {
        if step.card.is_suit_two() & (self.twos.rule == TwoRule::Free) { AT_HOME } else { step.to }
    }

    /// An incremental hash: the sum of each card's cell times a random number. Only its high bits are well mixed.
    /// It leaves the permutations out, because a beam wins more if it spends its width on other layouts of the
    /// cards than on other rows for the Twos.
    pub(crate) fn hash(&self) -> u64 {
        let cards = Code::deck::<S>().iter().filter(|code| code.is_card::<S>());
        let terms = cards.map(|&card| FACTORS[card].wrapping_mul(self.place_in_key(card).byte().into()));
        terms.fold(0, u64::wrapping_add)
    }

    /// What a step adds to [`Self::hash`].
    #[inline(always)]
    pub(crate) fn hash_change(&self, step: Step) -> u64 {
        let to = u64::from(self.target_in_key(step).byte());
        let from = u64::from(self.position.place_of(step.card).byte());
        FACTORS[step.card].wrapping_mul(to.wrapping_sub(from))
    }

    /// Sets the permutations, of which there must be one, and arranges the Twos of [`Self::position`] by the best.
    #[inline(always)]
    fn set_permutations(&mut self, permutations: RowPermutations) {
        self.twos = self.twos.with_permutations(permutations);
        let twos = self.twos;
        let mut best = permutations;
        let at_home = (0..SUIT_ROWS).filter(|&suit| twos.is_home(suit));
        for suit in at_home.clone() {
            let before_three = self.position.place_of(Code::three(suit)).left();
            let in_sequence = best & RowPermutations::with(suit, before_three.row());
            if before_three.starts_suit_row() && !in_sequence.is_empty() {
                best = in_sequence;
            }
        }
        for suit in at_home {
            self.position.exchange(Code::two(suit), Cell::first(best.first()[suit].into()));
        }
    }

    /// The permutations that give each Two at home the row that it has in [`Self::position`].
    pub(crate) fn present_permutations(&self) -> RowPermutations {
        let at_home = (0..SUIT_ROWS).filter(|&suit| self.twos.is_home(suit));
        let row = |suit| self.position.place_of(Code::two(suit)).row();
        at_home.fold(RowPermutations::ALL, |permutations, suit| {
            permutations & RowPermutations::with(suit, row(suit))
        })
    }
}

/// A random number for each card.
const FACTORS: ByCode<u64> = {
    let mut factors = ByCode::new([0; _]);
    let mut generator = SplitMix64::new(0);
    let mut card = 0;
    while card < factors.0.len() {
        factors.0[card] = generator.next_u64();
        card += 1;
    }
    factors
};
