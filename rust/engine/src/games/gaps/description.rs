//! The options and measures of Trumps Row, Montana and Addiction.

use super::grid::Code;
use super::{Gaps, MOST_REDEALS, Options, Position, Shape, TwoRule};
use crate::{Describe, Description, Hidden, RuleOption, Timing, Values};

impl<S: Shape> Describe for Gaps<S> {
    const OPTIONS: &'static [RuleOption] = &[
        RuleOption { name: "redeals", meaning: "The number of redeals", values: Values::UpTo(MOST_REDEALS) },
        RuleOption { name: "redeal", meaning: "When a redeal may be made", values: Timing::VALUES },
        match S::OTHER_TWO_RULE {
            TwoRule::Locked => RuleOption {
                name: "locked",
                meaning: "A Two that starts a row never moves",
                values: Values::Flag,
            },
            _ => {
                RuleOption { name: "fixed_suits", meaning: "Each row has its own suit", values: Values::Flag }
            }
        },
    ];
    const STEP_LIMIT: usize = 10_000;

    fn with_options(values: &[u8]) -> Self {
        let two_rule = if values[2] == 1 { S::OTHER_TWO_RULE } else { TwoRule::Free };
        Self::new(Options { redeals: values[0], redeal: Timing::of(values[1]), two_rule })
    }

    fn description(&self) -> Description {
        Description {
            widths: S::WIDTHS.to_vec(),
            is_pyramid: false,
            deck: Code::deck::<S>().iter().map(|code| code.card::<S>()).collect(),
            gaps: S::ROWS,
            stock_size: 0,
            shows_stock_top: false,
            labels: &["redeals"],
        }
    }

    fn hidden(position: &Position<S>) -> Option<Hidden> {
        (position.redeals_left > 0).then_some(Hidden::Redeals)
    }
}
