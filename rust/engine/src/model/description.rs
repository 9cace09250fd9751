//! What a game tells the layers above about itself, so that none of them has to guess.

use std::fmt;

use crate::{Card, Rules, Timing};

/// The table and the cards of a game under its options.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Description {
    /// How many cells each row has.
    pub widths: Vec<usize>,
    /// Whether each card covers two in the row above. Suits then do not matter.
    pub is_pyramid: bool,
    /// The cards in the order of a fresh deck, with those that a deal takes out.
    pub deck: Vec<Card>,
    /// How many cells a deal leaves empty.
    pub gaps: usize,
    /// How many cards a deal leaves in the stock.
    pub stock_size: usize,
    /// Whether the top card of the stock is face up.
    pub shows_stock_top: bool,
    /// The labels of the lines that may follow the rows in a position's text, in their order.
    pub labels: &'static [&'static str],
}

/// What a player cannot see.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Hidden {
    /// The order of the stock, which a position's text may give.
    Stock,
    /// The coming redeals, which only a seed can give.
    Redeals,
}

/// One of a game's options.
#[derive(Clone, Copy, Debug)]
pub struct RuleOption {
    /// Its name in Python, in replays and on the command line.
    pub name: &'static str,
    /// What it decides, as the start of a sentence.
    pub meaning: &'static str,
    /// What it can be.
    pub values: Values,
}

/// The values of an option. Each is held as a byte.
#[derive(Clone, Copy, Debug)]
pub enum Values {
    /// 0 for false and 1 for true.
    Flag,
    /// Any number from 0 to this.
    UpTo(u8),
    /// One of these numbers.
    Numbers(&'static [u8]),
    /// One of these words, held as its place.
    Words(&'static [&'static str]),
}

impl Values {
    /// Whether the option can have this value.
    pub fn allows(self, value: u8) -> bool {
        match self {
            Self::Flag => value <= 1,
            Self::UpTo(most) => value <= most,
            Self::Numbers(numbers) => numbers.contains(&value),
            Self::Words(words) => usize::from(value) < words.len(),
        }
    }
}

impl fmt::Display for Values {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Flag => out.write_str("True or False"),
            Self::UpTo(most) => write!(out, "0 to {most}"),
            Self::Numbers(numbers) => out.write_str(&crate::text::alternatives(*numbers)),
            Self::Words(words) => out.write_str(&crate::text::alternatives(*words)),
        }
    }
}

impl Timing {
    pub(crate) const VALUES: Values = Values::Words(&["when_stuck", "any_time"]);

    pub(crate) fn of(value: u8) -> Self {
        [Self::WhenStuck, Self::AnyTime][usize::from(value)]
    }
}

/// A game that can describe itself.
pub trait Describe: Rules {
    /// The options, in the order that [`Self::with_options`] takes.
    const OPTIONS: &'static [RuleOption];
    /// After how many moves a policy's game or an episode is stopped. It allows a whole game under any options.
    const STEP_LIMIT: usize;

    /// The rules with a value for each option, which that option [allows](Values::allows).
    fn with_options(values: &[u8]) -> Self;

    /// The table and the cards.
    fn description(&self) -> Description;

    /// What is still hidden in a game that is not over.
    fn hidden(position: &Self::Position) -> Option<Hidden>;
}
