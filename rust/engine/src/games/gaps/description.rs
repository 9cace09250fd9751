//! The options and measures of Trumps Row and Montana.

use super::grid::Code;
use super::{Gaps, MOST_REDEALS, Options, Position, Shape};
use crate::{Describe, Description, Hidden, RuleOption, Timing, Values};

impl<S: Shape> Describe for Gaps<S> {
    const OPTIONS: &'static [RuleOption] = &[
        RuleOption { name: "redeals", meaning: "The number of redeals", values: Values::UpTo(MOST_REDEALS) },
        RuleOption { name: "redeal", meaning: "When a redeal may be made", values: Timing::VALUES },
        RuleOption { name: "fixed_suits", meaning: "Each row has its own suit", values: Values::Flag },
    ];
    const STEP_LIMIT: usize = 10_000;

    fn with_options(values: &[u8]) -> Self {
        Self::new(Options { redeals: values[0], redeal: Timing::of(values[1]), fixed_suits: values[2] == 1 })
    }

    fn description(&self) -> Description {
        Description {
            widths: S::WIDTHS.to_vec(),
            is_pyramid: false,
            deck: Code::deck::<S>().iter().map(|code| code.card::<S>()).collect(),
            gaps: S::ROWS,
            stock_size: 0,
            labels: &["redeals"],
        }
    }

    fn hidden(position: &Position<S>) -> Option<Hidden> {
        (position.redeals_left > 0).then_some(Hidden::Redeals)
    }
}
