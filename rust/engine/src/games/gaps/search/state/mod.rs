//! The game as the searches see it, without moves between first cells.
//!
//! A suit's Two in the first cell of one of rows 1 to 4 is *home*, and such a cell is a *seat* if it is empty
//! or holds a Two. While a seat is empty, the Twos at home can be put into any order, and back. So a
//! [`State`] leaves their rows open: it stands for a position under each of its permutations. A Three that goes
//! behind its Two narrows those, and an empty seat widens them again. `reconstruction` puts the Twos' moves back.
//!
//! With fixed suits or locked Twos none of this holds: there are no seats, and a state is one position.

mod grid_vector;
pub(super) mod permutations;
pub(super) mod pruning;
pub(super) mod reconstruction;
mod relaxed;
pub(super) mod steps;

use self::permutations::RowPermutations;
use self::steps::{Step, Steps};
use crate::SplitMix64;
use crate::games::gaps::Position;
use crate::games::gaps::TwoRule;
use crate::games::gaps::grid::{ByCode, Cell, Code};
use crate::games::gaps::shape::{SUIT_ROWS, Shape};

/// The cell of a Two at home, whose permutations say where it is. No card has this one.
pub(crate) const AT_HOME: Cell = Cell::marker(0);

#[derive(Clone, Copy, Debug)]
pub(crate) struct State<S: Shape> {
    /// Under a permutation that puts as many Twos as it can before their Threes.
    pub(crate) position: Position<S>,
    pub(crate) twos: Twos,
}

/// What is known of the Twos' rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Twos {
    pub(crate) permutations: RowPermutations,
    rule: TwoRule,
    /// Whether every Two has its row for good, so that no step touches a seat any more.
    are_settled: bool,
    /// A bit for each suit whose Two is home, and for each row that has a seat.
    home: u8,
    seats: u8,
}

impl Twos {
    /// With the permutations still to be set, where the suits are free.
    #[inline(always)]
    fn of<S: Shape>(position: &Position<S>, two_rule: TwoRule) -> Self {
        let (mut home, mut seats) = (0, 0);
        for row in (0..SUIT_ROWS).filter(|_| two_rule == TwoRule::Free) {
            let code = position.at(Cell::first(row));
            home |= u8::from(code.is_suit_two()) << code.suit();
            seats |= u8::from(code.is_suit_two() || code == Code::GAP) << row;
        }
        Self { permutations: RowPermutations::IDENTITY, rule: two_rule, are_settled: true, home, seats }
    }

    #[inline(always)]
    pub(crate) fn rule(self) -> TwoRule {
        self.rule
    }

    #[inline(always)]
    pub(crate) fn is_home(self, suit: usize) -> bool {
        self.home >> suit & 1 != 0
    }

    #[inline(always)]
    pub(crate) fn is_home_cell(self, cell: Cell) -> bool {
        cell.starts_suit_row() & (self.seats >> cell.row() & 1 != 0)
    }

    #[inline(always)]
    pub(crate) fn have_an_empty_home(self) -> bool {
        self.seats.count_ones() > self.home.count_ones()
    }

    /// Whether the Two of `suit` is home, and may be standing in `row`.
    #[inline(always)]
    pub(crate) fn may_be_in_row(self, suit: usize, row: usize) -> bool {
        !(self.permutations & RowPermutations::with(suit, row)).is_empty() & self.is_home(suit)
    }

    #[inline(always)]
    fn with_permutations(self, permutations: RowPermutations) -> Self {
        Self { permutations, are_settled: self.home == 0b1111 && !permutations.leave_a_choice(), ..self }
    }

    /// Those that put each Two at home into a seat.
    #[inline(always)]
    fn every_permutation(self) -> RowPermutations {
        let rows = |suit| if self.is_home(suit) { self.seats } else { 0b1111 };
        (0..SUIT_ROWS)
            .fold(RowPermutations::ALL, |all, suit| all & RowPermutations::among(suit, rows(suit).into()))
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

    /// Visits what might go into `gap`, with whether it may. Leaving that to the caller saves a branch.
    #[inline(always)]
    pub(crate) fn for_each_step(&self, gap: Cell, mut visit: impl FnMut(Step, bool)) {
        if self.twos.rule.locks::<S>() && gap.starts_suit_row() {
            for card in (0..SUIT_ROWS).map(Code::two) {
                visit(Step { card, to: gap }, !self.position.place_of(card).starts_suit_row());
            }
        } else if self.twos.permutations.leave_a_choice() && self.twos.is_home_cell(gap) {
            // Which empty seat a Two takes makes no difference to the state, so only the first is offered.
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

    /// The steps into `gaps`, which has a bit for each. There is none into any gap exactly when no card can move,
    /// under any permutation.
    #[inline(always)]
    pub(crate) fn steps_into(&self, gaps: u8) -> Steps {
        let mut steps = Steps::default();
        for (at, &gap) in self.position.gaps().iter().enumerate() {
            self.for_each_step(
                gap,
                #[inline(always)]
                |step, is_legal| steps.push_if(is_legal & (gaps >> at & 1 != 0), step),
            );
        }
        steps
    }

    /// Whether `step` makes a seat or fills one, or puts a Three behind one. No other changes [`Self::twos`].
    #[inline(always)]
    pub(crate) fn affects_twos(&self, Step { card, to }: Step) -> bool {
        let makes_one = || self.position.place_of(card).starts_suit_row();
        !self.twos.are_settled && makes_one() | self.twos.is_home_cell(to) | self.twos.is_home_cell(to.left())
    }

    /// After a step that touches a seat.
    #[inline(always)]
    fn twos_after(&self, Step { card, to }: Step) -> Twos {
        let (from, mut twos) = (self.position.place_of(card), self.twos);
        twos.home |= u8::from(to.starts_suit_row()) << card.suit();
        twos.seats |= u8::from(from.starts_suit_row()) << from.row();
        // Before the last seat is filled, the others can still be put into any order.
        twos.with_permutations(if to.starts_suit_row() || twos.have_an_empty_home() {
            twos.every_permutation()
        } else {
            twos.permutations & RowPermutations::with(card.suit(), to.row())
        })
    }

    #[inline(always)]
    pub(crate) fn permutations_after(&self, step: Step) -> RowPermutations {
        if self.affects_twos(step) { self.twos_after(step) } else { self.twos }.permutations
    }

    /// Whether Twos may have to change seats in the position, after a step that touches a seat.
    #[inline(always)]
    pub(crate) fn permutes_twos(&self, step: Step) -> bool {
        let place = |card| if card == step.card { step.to } else { self.position.place_of(card) };
        (0..SUIT_ROWS).fold(false, |any, suit| {
            let (two, before_three) = (place(Code::two(suit)), place(Code::three(suit)).left());
            any | two.starts_suit_row() & before_three.starts_suit_row() & (two != before_three)
        })
    }

    #[inline(always)]
    pub(crate) fn play(&mut self, step: Step) {
        let mut permutes_twos = false;
        if self.affects_twos(step) {
            (permutes_twos, self.twos) = (self.permutes_twos(step), self.twos_after(step));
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
    pub(crate) fn may_circle(&self, Step { card, to }: Step) -> bool {
        let from = self.position.place_of(card);
        let stays_in_second_cells = self.twos.is_home_cell(to.left()) & from.left().starts_suit_row();
        stays_in_second_cells & (from < to) & self.twos.have_an_empty_home()
    }

    /// Goes on to another permutation, if there is one.
    pub(crate) fn drop_present_permutation(&mut self) -> bool {
        let rest = self.twos.permutations - self.present_permutations();
        if !rest.is_empty() {
            self.set_permutations(rest);
        }
        !rest.is_empty()
    }

    #[inline(always)]
    pub(crate) fn place_in_key(&self, card: Code) -> Cell {
        let cell = self.position.place_of(card);
        if card.is_suit_two() && self.twos.is_home_cell(cell) { AT_HOME } else { cell }
    }

    #[inline(always)]
    pub(crate) fn target_in_key(&self, step: Step) -> Cell {
        if step.card.is_suit_two() & (self.twos.rule == TwoRule::Free) { AT_HOME } else { step.to }
    }

    /// A hash that [`Self::hash_change`] updates. Use its high bits. It leaves the permutations out: a beam wins
    /// more if it spends its width on other cards than on other permutations.
    pub(crate) fn hash(&self) -> u64 {
        let cards = Code::deck::<S>().iter().filter(|code| code.is_card::<S>());
        let terms = cards.map(|&card| FACTORS[card].wrapping_mul(self.place_in_key(card).byte().into()));
        terms.fold(0, u64::wrapping_add)
    }

    /// What a step adds to [`Self::hash`].
    #[inline(always)]
    pub(crate) fn hash_change(&self, step: Step) -> u64 {
        let [to, from] = [self.target_in_key(step), self.position.place_of(step.card)];
        FACTORS[step.card].wrapping_mul(u64::from(to.byte()).wrapping_sub(from.byte().into()))
    }

    /// Keeps these permutations, of which there is at least one.
    #[inline(always)]
    fn set_permutations(&mut self, permutations: RowPermutations) {
        self.twos = self.twos.with_permutations(permutations);
        let (twos, mut best) = (self.twos, permutations);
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

    /// Those that agree with the position.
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
    let (mut factors, mut generator, mut card) = (ByCode::new([0; _]), SplitMix64::new(0), 0);
    while card < factors.0.len() {
        factors.0[card] = generator.next_u64();
        card += 1;
    }
    factors
};
