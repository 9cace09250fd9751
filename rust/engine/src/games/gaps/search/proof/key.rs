//! A state packed into a few bytes, exactly but for its permutations.

use crate::SplitMix64;
use crate::games::gaps::Position;
use crate::games::gaps::TwoRule;
use crate::games::gaps::grid::{Cell, Code};
use crate::games::gaps::search::state::permutations::RowPermutations;
use crate::games::gaps::search::state::steps::Step;
use crate::games::gaps::search::state::{AT_HOME, State};
use crate::games::gaps::shape::{Array, Shape};

/// How far the redeals have come. It stands for the state of the generator, which depends only on how many random
/// numbers the shuffles have used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Round {
    pub(crate) redeals_left: u8,
    pub(crate) numbers_used: u16,
}

/// Each card's cell, in the order of the fresh deck. The bytes of the Aces hold the [`Round`].
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Key<S: Shape>(S::DeckBytes);

impl<S: Shape> Key<S> {
    pub(crate) fn of(state: &State<S>, numbers_used: u16) -> Self {
        let mut key = Self(Array::filled(0));
        for &card in Code::deck::<S>() {
            key.set(card, state.place_in_key(card).byte());
        }
        let [low, high] = numbers_used.to_le_bytes();
        for (suit, byte) in [state.position.redeals_left, low, high].into_iter().enumerate() {
            key.set(Code::ace(suit), byte);
        }
        key
    }

    #[inline(always)]
    fn get(&self, card: Code) -> u8 {
        self.0.as_ref()[usize::from(card.number::<S>())]
    }

    #[inline(always)]
    fn set(&mut self, card: Code, byte: u8) {
        self.0.as_mut()[usize::from(card.number::<S>())] = byte;
    }

    #[inline(always)]
    pub(crate) fn round(&self) -> Round {
        let [redeals_left, low, high] = [0, 1, 2].map(|suit| self.get(Code::ace(suit)));
        Round { redeals_left, numbers_used: u16::from_le_bytes([low, high]) }
    }

    /// The key after a step of `state`, whose key this is.
    #[inline(always)]
    pub(crate) fn after(mut self, state: &State<S>, step: Step) -> Self {
        self.set(step.card, state.target_in_key(step).byte());
        self
    }

    #[inline(always)]
    pub(crate) fn state(&self, permutations: RowPermutations, two_rule: TwoRule) -> State<S> {
        let mut places = *self;
        for (suit, row) in permutations.first().into_iter().enumerate() {
            let two = Code::two(suit);
            let cell = Cell::from_byte(self.get(two));
            let cell = if cell == AT_HOME { Cell::first(row.into()) } else { cell };
            places.set(two, cell.byte());
        }
        let position = Position::with_places(&places.0, self.round().redeals_left);
        State::with_permutations(position, permutations, two_rule)
    }

    #[inline(always)]
    pub(crate) fn hash(&self) -> u32 {
        let bytes = self.0.as_ref();
        // The length is no multiple of eight, so the last word overlaps the one before it.
        let words = bytes.as_chunks().0.iter().chain(bytes.last_chunk());
        let hash = words.fold(0, |hash: u64, &word| {
            (hash.rotate_left(29) ^ u64::from_le_bytes(word)).wrapping_mul(SplitMix64::GAMMA)
        });
        (hash >> 32) as u32
    }
}
