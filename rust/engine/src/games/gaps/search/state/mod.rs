//! The game as the searches see it, without moves between first cells.
//!
//! A suit's Two in the first cell of one of rows 1 to 4 is *home*, and such a cell is a *seat* if it is empty
//! or holds a Two. While a seat is empty, the Twos at home can be put into any order, and back. So a
//! [`State`] leaves their rows open: it stands for a position under each of its seatings. A Three that goes
//! behind its Two narrows those, and an empty seat widens them again. `spelling` puts the Twos' moves back.
//!
//! With fixed suits or locked Twos none of this holds: there are no seats, and a state is one position.

mod grid_vector;
pub(super) mod pruning;
mod relaxed;
pub(super) mod seatings;
pub(super) mod spelling;
pub(super) mod steps;

use self::seatings::Seatings;
use self::steps::{Step, Steps};
use crate::SplitMix64;
use crate::games::gaps::Position;
use crate::games::gaps::TwoRule;
use crate::games::gaps::grid::{ByCode, Cell, Code};
use crate::games::gaps::shape::{SUIT_ROWS, Shape};

/// The cell of a Two at home, whose seatings say where it is. No card has this one.
pub(crate) const AT_HOME: Cell = Cell::marker(0);

#[derive(Clone, Copy, Debug)]
pub(crate) struct State<S: Shape> {
    /// Under a seating that puts as many Twos as it can before their Threes.
    pub(crate) position: Position<S>,
    pub(crate) twos: Twos,
}

/// What is known of the Twos' rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Twos {
    pub(crate) seatings: Seatings,
    rule: TwoRule,
    /// Whether every Two has its row for good, so that no step touches a seat any more.
    are_settled: bool,
    /// A bit for each suit whose Two is home, and for each row that has a seat.
    home: u8,
    seats: u8,
}

impl Twos {
    /// With the seatings still to be set, where the suits are free.
    #[inline(always)]
    fn of<S: Shape>(position: &Position<S>, two_rule: TwoRule) -> Self {
        let (mut home, mut seats) = (0, 0);
        for row in (0..SUIT_ROWS).filter(|_| two_rule == TwoRule::Free) {
            let code = position.at(Cell::first(row));
            home |= u8::from(code.is_suit_two()) << code.suit();
            seats |= u8::from(code.is_suit_two() || code == Code::GAP) << row;
        }
        Self { seatings: Seatings::ONE, rule: two_rule, are_settled: true, home, seats }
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
    pub(crate) fn is_seat(self, cell: Cell) -> bool {
        cell.starts_suit_row() & (self.seats >> cell.row() & 1 != 0)
    }

    #[inline(always)]
    pub(crate) fn have_an_empty_seat(self) -> bool {
        self.seats.count_ones() > self.home.count_ones()
    }

    /// Whether the Two of `suit` is home, and may be standing in `row`.
    #[inline(always)]
    pub(crate) fn may_sit(self, suit: usize, row: usize) -> bool {
        !(self.seatings & Seatings::with(suit, row)).is_empty() & self.is_home(suit)
    }

    #[inline(always)]
    fn with_seatings(self, seatings: Seatings) -> Self {
        Self { seatings, are_settled: self.home == 0b1111 && !seatings.leave_a_choice(), ..self }
    }

    /// Those that put each Two at home into a seat.
    #[inline(always)]
    fn every_seating(self) -> Seatings {
        let rows = |suit| if self.is_home(suit) { self.seats } else { 0b1111 };
        (0..SUIT_ROWS).fold(Seatings::ALL, |all, suit| all & Seatings::among(suit, rows(suit).into()))
    }
}

impl<S: Shape> State<S> {
    /// The same for all positions that moves between first cells lead to.
    pub(crate) fn of(position: Position<S>, two_rule: TwoRule) -> Self {
        let mut state = Self { position, twos: Twos::of(&position, two_rule) };
        if two_rule == TwoRule::Free {
            let has_a_choice = state.twos.have_an_empty_seat();
            state.seat(if has_a_choice { state.twos.every_seating() } else { state.present_seatings() });
        }
        Self { position: state.position.normalised(), ..state }
    }

    /// The state of these seatings. `position` is under one of them.
    #[inline(always)]
    pub(crate) fn seated(position: Position<S>, seatings: Seatings, two_rule: TwoRule) -> Self {
        let mut state = Self { position, twos: Twos::of(&position, two_rule) };
        if seatings.leave_a_choice() {
            state.seat(seatings);
        } else if two_rule == TwoRule::Free {
            state.twos = state.twos.with_seatings(seatings);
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
        } else if self.twos.seatings.leave_a_choice() && self.twos.is_seat(gap) {
            // Which empty seat a Two takes makes no difference to the state, so only the first is offered.
            if !self.position.gaps().iter().any(|&other| other.starts_suit_row() & (other < gap)) {
                for suit in 0..SUIT_ROWS {
                    visit(Step { card: Code::two(suit), to: gap }, !self.twos.is_home(suit));
                }
            }
        } else if self.twos.seatings.leave_a_choice() && self.twos.is_seat(gap.left()) {
            for suit in 0..SUIT_ROWS {
                visit(Step { card: Code::three(suit), to: gap }, self.twos.may_sit(suit, gap.row()));
            }
        } else {
            let left = self.position.at(gap.left());
            visit(Step { card: left.successor(), to: gap }, left.has_successor::<S>());
        }
    }

    /// The steps into `gaps`, which has a bit for each. There is none into any gap exactly when no card can move,
    /// under any seating.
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
    pub(crate) fn touches_a_seat(&self, Step { card, to }: Step) -> bool {
        let makes_one = || self.position.place_of(card).starts_suit_row();
        !self.twos.are_settled && makes_one() | self.twos.is_seat(to) | self.twos.is_seat(to.left())
    }

    /// After a step that touches a seat.
    #[inline(always)]
    fn twos_after(&self, Step { card, to }: Step) -> Twos {
        let (from, mut twos) = (self.position.place_of(card), self.twos);
        twos.home |= u8::from(to.starts_suit_row()) << card.suit();
        twos.seats |= u8::from(from.starts_suit_row()) << from.row();
        // Before the last seat is filled, the others can still be put into any order.
        twos.with_seatings(if to.starts_suit_row() || twos.have_an_empty_seat() {
            twos.every_seating()
        } else {
            twos.seatings & Seatings::with(card.suit(), to.row())
        })
    }

    #[inline(always)]
    pub(crate) fn seatings_after(&self, step: Step) -> Seatings {
        if self.touches_a_seat(step) { self.twos_after(step) } else { self.twos }.seatings
    }

    /// Whether Twos may have to change seats in the position, after a step that touches a seat.
    #[inline(always)]
    pub(crate) fn reseats(&self, step: Step) -> bool {
        let place = |card| if card == step.card { step.to } else { self.position.place_of(card) };
        (0..SUIT_ROWS).fold(false, |any, suit| {
            let (two, before_three) = (place(Code::two(suit)), place(Code::three(suit)).left());
            any | two.starts_suit_row() & before_three.starts_suit_row() & (two != before_three)
        })
    }

    #[inline(always)]
    pub(crate) fn play(&mut self, step: Step) {
        let mut reseats = false;
        if self.touches_a_seat(step) {
            (reseats, self.twos) = (self.reseats(step), self.twos_after(step));
        }
        self.position.move_card(step.card, step.to);
        if reseats {
            self.seat(self.twos.seatings);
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
        let stays_in_second_cells = self.twos.is_seat(to.left()) & from.left().starts_suit_row();
        stays_in_second_cells & (from < to) & self.twos.have_an_empty_seat()
    }

    /// Goes on to another seating, if there is one.
    pub(crate) fn drop_present_seating(&mut self) -> bool {
        let rest = self.twos.seatings - self.present_seatings();
        if !rest.is_empty() {
            self.seat(rest);
        }
        !rest.is_empty()
    }

    #[inline(always)]
    pub(crate) fn place_in_key(&self, card: Code) -> Cell {
        let cell = self.position.place_of(card);
        if card.is_suit_two() && self.twos.is_seat(cell) { AT_HOME } else { cell }
    }

    #[inline(always)]
    pub(crate) fn target_in_key(&self, step: Step) -> Cell {
        if step.card.is_suit_two() & (self.twos.rule == TwoRule::Free) { AT_HOME } else { step.to }
    }

    /// A hash that [`Self::hash_change`] updates. Use its high bits. It leaves the seatings out: a beam wins
    /// more if it spends its width on other cards than on other seatings.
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

    /// Keeps these seatings, of which there is at least one.
    #[inline(always)]
    fn seat(&mut self, seatings: Seatings) {
        self.twos = self.twos.with_seatings(seatings);
        let (twos, mut best) = (self.twos, seatings);
        let at_home = (0..SUIT_ROWS).filter(|&suit| twos.is_home(suit));
        for suit in at_home.clone() {
            let before_three = self.position.place_of(Code::three(suit)).left();
            let in_sequence = best & Seatings::with(suit, before_three.row());
            if before_three.starts_suit_row() && !in_sequence.is_empty() {
                best = in_sequence;
            }
        }
        for suit in at_home {
            self.position.exchange(Code::two(suit), Cell::first(best.first()[suit].into()));
        }
    }

    /// Those that agree with the position.
    pub(crate) fn present_seatings(&self) -> Seatings {
        let at_home = (0..SUIT_ROWS).filter(|&suit| self.twos.is_home(suit));
        let row = |suit| self.position.place_of(Code::two(suit)).row();
        at_home.fold(Seatings::ALL, |seatings, suit| seatings & Seatings::with(suit, row(suit)))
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
