//! Roman as its solvers see it: cards of one value are alike, and every set of cards is a mask.

use arrayvec::ArrayVec;

use crate::games::roman::position::{CELLS, FULL_PYRAMID, PYRAMID_SIZE, Position, TAPE_SLOT, value};
use crate::simd::lanes::{LANES, Lanes};

/// The removals of a winning line, each as a mask of its two slots. Tens and draws go without saying.
pub(super) type Line = ArrayVec<u64, PYRAMID_SIZE>;

/// The values of 32 slots: a mask for each of a value's four bits.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Values(pub(super) [u32; 4]);

impl Values {
    /// The slots whose card is worth `value`.
    #[inline(always)]
    pub(super) fn worth(&self, value: u32) -> u32 {
        (0..4).fold(u32::MAX, |slots, bit| slots & (self.0[bit] ^ (value >> bit & 1).wrapping_sub(1)))
    }

    /// The value of one slot, or 0 for none.
    #[inline(always)]
    pub(super) fn of(&self, card: u32) -> u32 {
        (0..4).fold(0, |value, bit| value | u32::from(self.0[bit] & card != 0) << bit)
    }

    #[inline(always)]
    fn set(&mut self, slot: u8, value: u8) {
        for (bit, plane) in self.0.iter_mut().enumerate() {
            *plane |= (u32::from(value) >> bit & 1) << slot;
        }
    }
}

/// A position to solve. The masks are those of [`Position`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Board {
    pub(super) cells: Values,
    pub(super) tape: Values,
    pub(super) pyramid: u32,
    pub(super) waste: u32,
    pub(super) stock: u32,
}

impl Board {
    pub(super) fn of(position: &Position) -> Self {
        let (mut cells, mut tape) = (Values::default(), Values::default());
        for slot in 0..31 {
            cells.set(slot, value(position.card_in(slot)));
            tape.set(slot, value(position.card_in(TAPE_SLOT + slot)));
        }
        Self { cells, tape, ..Self::default() }.at(position)
    }

    /// This board with the masks of a position that has its cards in the same slots.
    pub(super) fn at(self, position: &Position) -> Self {
        Self { pyramid: position.pyramid, waste: position.waste, stock: position.stock, ..self }
            .without_tape_tens()
    }

    /// Pruning: a Ten on the tape is left out. On top of the waste it can go at once, alone, and under
    /// `when_stuck` it must go before the next draw. While it stays it only hides another card.
    #[inline(always)]
    fn without_tape_tens(self) -> Self {
        let tens = self.tape.worth(10);
        Self { waste: self.waste & !tens, stock: self.stock & !tens, ..self }
    }

    /// Pruning: each pyramid card needs a partner of its own, and Fives in the pyramid pair off among
    /// themselves or need one from the tape. Counting shows when there are too few.
    #[inline(always)]
    pub(super) fn lacks_partners(&self) -> bool {
        let in_pyramid = |value| (self.pyramid & self.cells.worth(value)).count_ones();
        let on_tape = |value| ((self.waste | self.stock) & self.tape.worth(value)).count_ones();
        let mut short = (in_pyramid(5) % 2 == 1) & (on_tape(5) == 0);
        for value in 1..10 {
            short |= in_pyramid(value) > in_pyramid(10 - value) + on_tape(10 - value);
        }
        short
    }

    /// Appends the boards of the first `count` deals.
    #[inline(always)]
    pub(super) fn extend_with_deals(boards: &mut Vec<Self>, dealt: &[Lanes; 52], count: usize) {
        let mut halves = [[[0; LANES]; 4]; 2];
        let slots = CELLS.into_iter().map(|cell| (0, cell)).chain((0..).map(|at| (1, at)));
        for (values, (half, slot)) in dealt.iter().zip(slots) {
            for lane in 0..LANES {
                for (bit, plane) in halves[half].iter_mut().enumerate() {
                    plane[lane] |= (u32::from(values[lane]) >> bit & 1) << slot;
                }
            }
        }
        boards.extend((0..count.min(LANES)).map(|lane| {
            let [cells, tape] =
                [0, 1].map(|half: usize| Values([0, 1, 2, 3].map(|bit: usize| halves[half][bit][lane])));
            Self { cells, tape, pyramid: FULL_PYRAMID, waste: 0, stock: !tape.worth(0) }.without_tape_tens()
        }));
    }
}

/// Cells and a card of the tape, as a mask of slots.
#[inline(always)]
pub(super) fn slots(cells: u32, tape: u32) -> u64 {
    u64::from(cells) | u64::from(tape) << TAPE_SLOT
}

#[inline(always)]
pub(super) fn keep_if(condition: bool, cards: u32) -> u32 {
    cards & u32::from(condition).wrapping_neg()
}

#[inline(always)]
pub(super) fn lowest(cards: u32) -> u32 {
    cards & cards.wrapping_neg()
}

/// The highest of `cards` and every slot below it.
#[inline(always)]
pub(super) fn up_to_highest(cards: u32) -> u32 {
    // Shifts, because AVX2 cannot count leading zeros.
    [1, 2, 4, 8, 16].into_iter().fold(cards, |cards, shift| cards | cards >> shift)
}
