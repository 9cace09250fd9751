//! One step of a depth-first search of Roman, when a draw waits until no removal is legal.
//!
//! A step splits a node in two: the *child* after its first removal that is left to try, and the *sibling*, which
//! is the same position with that removal ruled out. Nothing here branches, so that many deals can step side by
//! side in a vector. The *tape* holds the cards of the waste and the stock in the order of drawing.

use std::hint::select_unpredictable as choose;

use crate::games::roman::cards::Value;
use crate::games::roman::search::board::{Board, Pair, Values};
use crate::games::roman::slots::{Cells, Pile, Pyramid, Tape};

/// A cell that the pyramid does not have. It stands for the top of the waste.
const TOP: Cells = Cells::at(31);

/// A position, and which of its removals are left to try.
#[derive(Clone, Copy, Default)]
pub(super) struct Node {
    pub(super) pyramid: Cells,
    pub(super) waste: Pile,
    pub(super) stock: Pile,
    /// The sleep set: no two of these cards are to be removed together.
    pub(super) asleep: Cells,
    /// The partners already tried for the card that [`choose_pair`] is working through.
    pub(super) tried: Cells,
}

impl Node {
    #[inline(always)]
    pub(super) fn of(&Board { pyramid, waste, stock, .. }: &Board) -> Self {
        Self { pyramid, waste, stock, ..Self::default() }
    }
}

pub(super) struct Step {
    pub(super) child: Node,
    pub(super) sibling: Node,
    /// Empty unless the removal was a pair.
    pub(super) removed: Pair,
    pub(super) has_child: bool,
    pub(super) has_sibling: bool,
}

/// Takes the first removal that is left to try, after the draws that are forced. `worth` gives the cells and the
/// tape's slots that hold a value.
///
/// Tens are removed alone, and as soon as they are free. Those that are free now go first. If that frees more Tens,
/// removing them is all that this step does, because a loop would be a branch.
#[inline(always)]
pub(super) fn step(
    cells: Values<Pyramid>,
    tape: Values<Tape>,
    worth: impl Fn(Value) -> (Cells, Pile),
    node: Node,
) -> Step {
    let tens = worth(Value::TEN).0;
    let pyramid = node.pyramid - (node.pyramid.free() & tens);
    let free = pyramid.free();
    let newly_free_tens = free & tens;

    let (paired_cells, wanted_on_tape) = find_partners(worth, free);
    let old_top = node.waste.highest_in_lanes();
    let pyramid_has_removal = !(paired_cells | newly_free_tens).is_empty();
    let is_stuck = !pyramid_has_removal & !old_top.meets(wanted_on_tape);

    // Drawing goes on up to the first card that has a free partner, and wakes every card.
    let next_match = (node.stock & wanted_on_tape).lowest();
    let drawn = (node.stock & next_match.up_to_lowest()).keep_if(is_stuck & !next_match.is_empty());
    let (waste, stock) = (node.waste | drawn, node.stock ^ drawn);
    let asleep = node.asleep.keep_if(!is_stuck);
    let top = choose(is_stuck, next_match, old_top);

    // From here on the top of the waste is one more cell. `Values` has a set of cells for each bit of a value.
    let values = Values([0, 1, 2, 3].map(|bit| cells.0[bit] | TOP.keep_if(tape.0[bit].meets(top))));
    let partners_of_top = free & cells.worth(tape.of(top).partner());
    let paired = paired_cells | partners_of_top | TOP.keep_if(!partners_of_top.is_empty());
    let choice = choose_pair(values, paired, asleep, node.tried);

    let takes_tens = !newly_free_tens.is_empty();
    let removed = choose(takes_tens, newly_free_tens, choice.pair);
    let removed_from_tape = top.keep_if(removed.meets(TOP));
    Step {
        child: Node {
            pyramid: pyramid - removed,
            waste: waste ^ removed_from_tape,
            stock,
            asleep: asleep - removed,
            tried: Cells::EMPTY,
        },
        sibling: Node { pyramid, waste, stock, asleep: choice.asleep_after, tried: choice.tried_after },
        removed: Pair { cells: removed - TOP - tens, tape: removed_from_tape },
        // The first Tens may have cleared the pyramid, which is a win and no dead end.
        has_child: !removed.is_empty() | pyramid.is_empty(),
        has_sibling: !takes_tens & !(paired - choice.asleep_after).is_empty(),
    }
}

/// The `free` cells that pair with another free cell, and the cards of the tape that pair with one.
#[inline(always)]
fn find_partners(worth: impl Fn(Value) -> (Cells, Pile), free: Cells) -> (Cells, Pile) {
    let (mut wanted_cells, mut wanted_on_tape) = (Cells::EMPTY, Pile::EMPTY);
    for value in Value::paired() {
        let (cells, tape) = worth(value.partner());
        let is_free = free.meets(worth(value).0);
        wanted_cells = wanted_cells | cells.keep_if(is_free);
        wanted_on_tape = wanted_on_tape | tape.keep_if(is_free);
    }
    // A Five is not its own partner.
    let fives = free & worth(Value::FIVE).0;
    let lone_five = fives.keep_if(fives.has_at_most_one());
    ((free & wanted_cells) - lone_five, wanted_on_tape)
}

/// A pair to try, and what rules it out afterwards.
struct Choice {
    /// Empty if every card is asleep.
    pair: Cells,
    asleep_after: Cells,
    tried_after: Cells,
}

/// The next pair among the `paired` cards, each of which has a partner there.
///
/// The pairs that were tried form a sleep set, which is a partial-order reduction (Godefroid, 1996).
/// A line that takes a pair that is free now, after other removals, can take it first instead,
/// which only frees cards sooner. No draw comes between, for none is legal while the pair is there, so
/// the top of the waste stays on top as well. Once a pair has been tried first, it therefore sleeps.
#[inline(always)]
fn choose_pair(values: Values<Pyramid>, paired: Cells, asleep: Cells, tried: Cells) -> Choice {
    let first = (paired - asleep).lowest();
    let value = values.of(first);
    let same_value = paired & values.worth(value);
    let its_partners = (paired & values.worth(value.partner())) - first;

    // If `first` has only one partner, and that one is awake, every pair of these two values contains the
    // partner. Going through the partner's partners then meets each pair once.
    let pivots_on_the_partner = its_partners.has_at_most_one() & !its_partners.meets(asleep);
    let card = choose(pivots_on_the_partner, its_partners, first);
    let partners = choose(pivots_on_the_partner, same_value - its_partners, its_partners);

    let partner = (partners - tried).lowest();
    let tried = tried | partner;
    let card_is_done = tried == partners;
    // The partners sleep as well if the card was the only partner of each.
    let is_their_only_partner = pivots_on_the_partner | (same_value == first);
    let falling_asleep = card | partners.keep_if(is_their_only_partner);
    Choice {
        pair: card | partner,
        asleep_after: asleep | falling_asleep.keep_if(card_is_done),
        tried_after: tried.keep_if(!card_is_done),
    }
}
