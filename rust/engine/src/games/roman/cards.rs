//! Roman's cards, and what they count.

use std::fmt;

use crate::Card;
use crate::model::lookup::Lookup;

/// A card of either deck, as its place in the fresh French deck; or [`Self::NONE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FrenchCard(u8);

/// An entry for each card, and for [`FrenchCard::NONE`].
pub(super) type ByCard<T> = Lookup<FrenchCard, T, 64>;

impl FrenchCard {
    pub(super) const COUNT: usize = 52;
    /// Unlike `None`, this can index a table, which saves a branch.
    pub(super) const NONE: Self = Self::new(Self::COUNT);

    #[inline(always)]
    pub(super) const fn new(number: usize) -> Self {
        Self(number as u8)
    }

    #[inline(always)]
    pub(super) const fn number(self) -> u8 {
        self.0
    }

    pub(super) fn of(card: Card) -> Option<Self> {
        card.french_number().map(Self)
    }

    pub(super) const fn card(self) -> Card {
        Card::from_french_number(self.0)
    }

    #[inline(always)]
    pub(super) const fn is_none(self) -> bool {
        self.0 == Self::NONE.0
    }

    #[inline(always)]
    pub(super) fn value(self) -> Value {
        const VALUES: ByCard<u8> = {
            let (mut values, mut number) = ([0; _], 0);
            while number < FrenchCard::COUNT {
                values[number] = FrenchCard::new(number).points();
                number += 1;
            }
            Lookup::new(values)
        };
        Value(VALUES[self].into())
    }

    /// [`Self::value`], for tables that are made at compile time.
    pub(super) const fn points(self) -> u8 {
        [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 8, 9, 10][self.0 as usize % 13]
    }
}

impl From<FrenchCard> for usize {
    #[inline(always)]
    fn from(card: FrenchCard) -> Self {
        card.0.into()
    }
}

impl fmt::Display for FrenchCard {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.card().fmt(out)
    }
}

/// What a card counts towards ten. It is as wide as a set of slots, so that both fill the same vector lanes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Value(u32);

impl Value {
    /// The value of no card.
    pub(super) const NONE: Self = Self(0);
    /// The only value that is its own partner.
    pub(super) const FIVE: Self = Self(5);
    /// The value that is removed alone.
    pub(super) const TEN: Self = Self(10);
    /// How many bits a value has.
    pub(super) const BITS: usize = 4;

    #[inline(always)]
    pub(super) const fn new(points: u32) -> Self {
        Self(points)
    }

    #[inline(always)]
    pub(super) const fn points(self) -> u32 {
        self.0
    }

    /// The values that are removed in pairs: 1 to 9.
    #[inline(always)]
    pub(super) fn paired() -> impl Iterator<Item = Self> {
        (1..Self::TEN.0).map(Self)
    }

    /// The value that makes ten with this one.
    #[inline(always)]
    pub(super) const fn partner(self) -> Self {
        Self(Self::TEN.0 - self.0)
    }
}
