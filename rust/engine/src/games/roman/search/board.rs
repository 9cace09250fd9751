//! Roman as its solvers see it: cards of one value are alike, and every set of cards is a mask.

use arrayvec::ArrayVec;

use crate::games::roman::cards::Value;
use crate::games::roman::position::Position;
use crate::games::roman::slots::{Area, CELLS, Cells, PYRAMID_SIZE, Pile, Pyramid, SlotSet, TAPE_SIZE, Tape};
use crate::search::lane_deal::DealtValues;
use crate::simd::lanes::LANES;

/// The two slots of a pair: two cells, or a cell and a card of the tape.
#[derive(Clone, Copy, Default)]
pub(super) struct Pair {
    pub(super) cells: Cells,
    pub(super) tape: Pile,
}

/// The pairs of a winning line. Its Tens and draws follow from them.
pub(super) type Line = ArrayVec<Pair, PYRAMID_SIZE>;

/// The value in each slot of an area, as bit planes: for each bit of a value, the slots that have it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Values<A>(pub(super) [SlotSet<A>; Value::BITS]);

impl<A: Area> Values<A> {
    fn in_position(position: &Position) -> Self {
        let mut values = Self::default();
        for place in 0..TAPE_SIZE {
            let points = position.card_in(SlotSet::<A>::at(place).first_slot()).value().points();
            for (bit, plane) in values.0.iter_mut().enumerate() {
                *plane = *plane | SlotSet::from_bits((points >> bit & 1) << place);
            }
        }
        values
    }

    /// The slots whose card is worth `value`.
    #[inline(always)]
    pub(super) fn worth(&self, value: Value) -> SlotSet<A> {
        let flip_where_clear = |bit: usize| SlotSet::from_bits((value.points() >> bit & 1).wrapping_sub(1));
        (0..Value::BITS).fold(SlotSet::ALL, |slots, bit| slots & (self.0[bit] ^ flip_where_clear(bit)))
    }

    /// The value of the one slot in `card`, or [`Value::NONE`] if it is empty.
    #[inline(always)]
    pub(super) fn of(&self, card: SlotSet<A>) -> Value {
        Value::new((0..Value::BITS).fold(0, |points, bit| points | u32::from(self.0[bit].meets(card)) << bit))
    }
}

/// A position to solve. The sets are those of [`Position`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Board {
    pub(super) cells: Values<Pyramid>,
    pub(super) tape: Values<Tape>,
    pub(super) pyramid: Cells,
    pub(super) waste: Pile,
    pub(super) stock: Pile,
}

impl Board {
    pub(super) fn of(position: &Position) -> Self {
        Self { cells: Values::in_position(position), tape: Values::in_position(position), ..Self::default() }
            .at(position)
    }

    /// This board with the sets of a position that has its cards in the same slots.
    pub(super) fn at(self, position: &Position) -> Self {
        Self { pyramid: position.pyramid, waste: position.waste, stock: position.stock, ..self }
            .without_tape_tens()
    }

    /// The cells that hold a Ten.
    #[inline(always)]
    pub(super) fn tens(&self) -> Cells {
        self.cells.worth(Value::TEN)
    }

    /// Pruning: a Ten on the tape is left out. On top of the waste it can go at once, alone, and under
    /// `when_stuck` it must go before the next draw. While it stays it only hides another card.
    #[inline(always)]
    fn without_tape_tens(self) -> Self {
        let tens = self.tape.worth(Value::TEN);
        Self { waste: self.waste - tens, stock: self.stock - tens, ..self }
    }

    /// Pruning: each pyramid card needs a partner of its own, and Fives in the pyramid pair off among
    /// themselves or need one from the tape. Counting shows when there are too few.
    #[inline(always)]
    pub(super) fn lacks_partners(&self) -> bool {
        let in_pyramid = |value| (self.pyramid & self.cells.worth(value)).len();
        let on_tape = |value| ((self.waste | self.stock) & self.tape.worth(value)).len();
        let mut lacks = (in_pyramid(Value::FIVE) % 2 == 1) & (on_tape(Value::FIVE) == 0);
        for value in Value::paired() {
            lacks |= in_pyramid(value) > in_pyramid(value.partner()) + on_tape(value.partner());
        }
        lacks
    }

    /// Appends the boards of the first `count` deals.
    #[inline(always)]
    pub(super) fn extend_with_deals(boards: &mut Vec<Self>, dealt: &DealtValues, count: usize) {
        const CELL: usize = 0;
        const TAPE: usize = 1;
        let mut areas = [[[0; LANES]; Value::BITS]; 2];
        let places =
            CELLS.into_iter().map(|cell| (CELL, cell.index() as u8)).chain((0..).map(|place| (TAPE, place)));
        for (values, (area, place)) in dealt.iter().zip(places) {
            for lane in 0..LANES {
                for (bit, plane) in areas[area].iter_mut().enumerate() {
                    plane[lane] |= (u32::from(values[lane]) >> bit & 1) << place;
                }
            }
        }
        boards.extend((0..count.min(LANES)).map(|lane| {
            let cells = Values([0, 1, 2, 3].map(|bit: usize| Cells::from_bits(areas[CELL][bit][lane])));
            let tape = Values([0, 1, 2, 3].map(|bit: usize| Pile::from_bits(areas[TAPE][bit][lane])));
            let stock = Pile::ALL - tape.worth(Value::NONE);
            Self { cells, tape, pyramid: Cells::FULL, waste: Pile::EMPTY, stock }.without_tape_tens()
        }));
    }
}
