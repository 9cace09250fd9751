//! Pyramid's options and measures, and what an agent sees of it.

use super::position::Position;
use super::{MOST_REDEALS, Pyramid};
use crate::games::pairs::slots::{CELLS, ROWS, SLOTS};
use crate::model::bits::set_bits;
use crate::{Card, Describe, Description, Hidden, Observe, RuleOption, Values};

impl<const WHOLE_DECK: bool> Describe for Pyramid<WHOLE_DECK> {
    const OPTIONS: &'static [RuleOption] = &[
        RuleOption { name: "redeals", meaning: "The number of redeals", values: Values::UpTo(MOST_REDEALS) },
        RuleOption {
            name: "clear",
            meaning: "What must be removed to win",
            values: Values::Words(&["pyramid", "deck"]),
        },
    ];
    const STEP_LIMIT: usize = 3000;

    /// The second option is the type's own.
    fn with_options(values: &[u8]) -> Self {
        Self { redeals: values[0] }
    }

    fn description(&self) -> Description {
        Description {
            widths: (1..=ROWS).collect(),
            is_pyramid: true,
            deck: (0..SLOTS as u8).map(Card::from_french_number).collect(),
            gaps: 0,
            stock_size: TAPE_SIZE,
            shows_stock_top: true,
            labels: &["stock", "waste", "removed", "redeals"],
        }
    }

    fn hidden(position: &Position) -> Option<Hidden> {
        (position.unseen().count_ones() > 1).then_some(Hidden::Stock)
    }
}

const TAPE_SIZE: usize = SLOTS - CELLS;
// Where each part of an observation starts, after the pyramid.
const WASTE: usize = CELLS;
const STOCK: usize = WASTE + TAPE_SIZE;
const UNSEEN: usize = STOCK + TAPE_SIZE;
const COUNTS: usize = UNSEEN + SLOTS;

impl<const WHOLE_DECK: bool> Observe for Pyramid<WHOLE_DECK> {
    type Cache = ();

    const OBSERVATION_SIZE: usize = COUNTS + 2;

    fn observation_sizes(&self) -> Vec<u8> {
        [&[SLOTS as u8 + 1; UNSEEN][..], &[2; SLOTS], &[TAPE_SIZE as u8 + 1, self.redeals + 1]].concat()
    }

    fn cache(_: &Position) {}

    #[inline(always)]
    fn observe(position: &Position, (): &(), observation: &mut [u8]) {
        observation.fill(0);
        for (cell, byte) in observation[..CELLS].iter_mut().enumerate() {
            *byte = (position.card_in(cell) + 1) * (position.progress.left >> cell & 1) as u8;
        }
        let waste = &mut observation[WASTE..][..position.waste().count_ones() as usize];
        for (byte, slot) in waste.iter_mut().rev().zip(set_bits(position.waste())) {
            *byte = position.card_in(slot) + 1;
        }
        for (byte, slot) in
            observation[STOCK..].iter_mut().zip(set_bits(position.stock() - position.unseen()))
        {
            *byte = position.card_in(slot) + 1;
        }
        for slot in set_bits(position.unseen()) {
            observation[UNSEEN + usize::from(position.card_in(slot))] = 1;
        }
        observation[COUNTS..].copy_from_slice(&[position.stock_size() as u8, position.redeals_left()]);
    }
}
