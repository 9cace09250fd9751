//! Roman's options and measures.

use super::slots::{PYRAMID_SIZE, ROWS};
use super::{Deck, Position, Roman};
use crate::{Describe, Description, Hidden, RuleOption, Timing, Values};

impl Describe for Roman {
    const OPTIONS: &'static [RuleOption] = &[
        RuleOption { name: "deck", meaning: "The number of cards", values: Values::Numbers(&[52, 40]) },
        RuleOption { name: "draw", meaning: "When a card may be drawn", values: Timing::VALUES },
    ];
    const STEP_LIMIT: usize = 200;

    fn with_options(values: &[u8]) -> Self {
        Self { deck: if values[0] == 40 { Deck::Italian } else { Deck::French }, draw: Timing::of(values[1]) }
    }

    fn description(&self) -> Description {
        Description {
            widths: (1..=ROWS).collect(),
            is_pyramid: true,
            deck: self.deck.cards().iter().map(|card| card.card()).collect(),
            gaps: 0,
            stock_size: self.deck.cards().len() - PYRAMID_SIZE,
            shows_stock_top: false,
            labels: &["stock", "waste", "removed"],
        }
    }

    fn hidden(position: &Position) -> Option<Hidden> {
        (position.stock_size() > 1).then_some(Hidden::Stock)
    }
}
