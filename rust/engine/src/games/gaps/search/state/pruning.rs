//! Which steps of a state a search must try, by what the relaxed game proves.

use fearless_simd::{Simd, dispatch};

use super::State;
use super::relaxed::Relaxed;
use super::steps::Step;
use crate::VectorPath;
use crate::games::gaps::grid::{CardSet, Code};
use crate::games::gaps::shape::{MOST_ROWS, SUIT_ROWS, Shape};
use crate::model::bits::set_bits;

/// What a search must not miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Any position: it may end the round, where a redeal is legal at any time.
    AnyPosition,
    /// Any position in which no card can move.
    AnyEnd,
    /// A win in this round.
    Win,
}

/// The steps into some gaps, which are held back together.
#[derive(Clone, Copy, Default)]
struct Group<S> {
    /// A bit for each of the position's gaps.
    gaps: u8,
    size: u8,
    /// The cards that must not move, if these steps are to stay as they are.
    watched: CardSet<S>,
    /// The Twos that these steps bring home.
    twos: CardSet<S>,
}

impl<S: Shape> Group<S> {
    #[inline(always)]
    fn and(self, other: Self) -> Self {
        Self {
            gaps: self.gaps | other.gaps,
            size: self.size + other.size,
            watched: self.watched | other.watched,
            twos: self.twos | other.twos,
        }
    }
}

/// A bit for each of a position's gaps.
pub(crate) const ALL_GAPS: u8 = u8::MAX;

/// The gaps whose steps keep all of `goal` within reach, a bit for each: none in a dead end.
pub(crate) fn necessary_gaps<S: Shape>(state: &State<S>, goal: Goal) -> u8 {
    match goal {
        Goal::AnyPosition => ALL_GAPS,
        Goal::AnyEnd | Goal::Win => dispatch!(VectorPath::chosen().0, simd => prune(simd, state, goal)),
    }
}

#[inline(always)]
fn prune<V: Simd, S: Shape>(simd: V, state: &State<S>, goal: Goal) -> u8 {
    let (groups, count) = groups(state);
    let steps = groups.iter().map(|group| group.size).sum();
    if steps < 2 {
        return ALL_GAPS;
    }
    let relaxed = Relaxed::new(simd, state);
    let (gaps, steps) = persistent_gaps(&relaxed, &groups, count, steps);
    // A single step costs less to take than to test, and a dead end is still one at the next choice.
    if goal == Goal::Win && steps > 1 && !relaxed.allows_a_win() { 0 } else { gaps }
}

/// The gaps with the fewest steps that no play in the other gaps can disturb, and the number of those steps.
///
/// Undisturbed, those steps stay legal until one of them is taken, so every line to an end takes one. And it
/// could have come first: no step before it needed its card to stay.
#[inline(always)]
fn persistent_gaps<V: Simd, S: Shape>(
    relaxed: &Relaxed<V, S>,
    groups: &[Group<S>; MOST_ROWS],
    count: usize,
    mut fewest: u8,
) -> (u8, u8) {
    let (mut best, mut candidates) = (ALL_GAPS, PROPER_SUBSETS[count]);
    // The chains alone rule out many: those that hold a group and play a gap whose chain disturbs it.
    for (gap, &chain) in relaxed.chains.iter().enumerate().take(S::ROWS) {
        let (mut holding, mut disturbed) = (0, 0);
        for (group, subsets) in groups.iter().zip(SUBSETS_WITH).take(S::ROWS) {
            holding |= subsets * u32::from(group.gaps >> gap & 1);
            disturbed |= subsets * u32::from(!(chain & group.watched).is_empty());
        }
        candidates &= holding | !disturbed;
    }
    for subset in set_bits(candidates.into()).map(|at| SUBSETS[at]) {
        if subset.count_ones() >= u32::from(fewest) {
            break;
        }
        let held = set_bits(subset.into()).fold(Group::default(), |held, at| held.and(groups[at]));
        if held.size < fewest && relaxed.play(held.gaps, held.twos, held.watched).is_some() {
            (best, fewest) = (held.gaps, held.size);
        }
    }
    (best, fewest)
}

/// The sets of groups, a bit for each, smallest first.
const SUBSETS: [u8; 30] = [
    1, 2, 4, 8, 16, 3, 5, 6, 9, 10, 12, 17, 18, 20, 24, 7, 11, 13, 14, 19, 21, 22, 25, 26, 28, 15, 23, 27,
    29, 30,
];

/// With a bit for each of [`SUBSETS`]: those that have a group, and those that have some but not all of so many.
const SUBSETS_WITH: [u32; MOST_ROWS] = subset_masks().0;
const PROPER_SUBSETS: [u32; MOST_ROWS + 1] = subset_masks().1;

const fn subset_masks() -> ([u32; MOST_ROWS], [u32; MOST_ROWS + 1]) {
    let (mut with, mut proper, mut at) = ([0; _], [0; _], 0);
    while at < SUBSETS.len() * MOST_ROWS {
        let (bit, group) = (at / MOST_ROWS, at % MOST_ROWS);
        with[group] |= (SUBSETS[bit] as u32 >> group & 1) << bit;
        proper[group + 1] |= ((SUBSETS[bit] < (2 << group) - 1) as u32) << bit;
        at += 1;
    }
    (with, proper)
}

/// A group for each gap. While a first cell is empty, the steps of the Twos and of their Threes are one
/// group: a Two that comes home gives its Three new gaps, and may take the last chance to change rows.
#[inline(always)]
fn groups<S: Shape>(state: &State<S>) -> ([Group<S>; MOST_ROWS], usize) {
    let (mut groups, mut count, mut seats) = ([Group::default(); MOST_ROWS], 0, Group::default());
    let twos_can_move = state.twos.permutations.leave_a_choice() && state.twos.have_an_empty_home();
    for (at, &gap) in state.position.gaps().iter().enumerate() {
        let mut group = Group { gaps: 1 << at, ..Group::default() };
        state.for_each_step(
            gap,
            #[inline(always)]
            |Step { card, .. }, is_legal| {
                // A step needs its card's predecessor to stay, and takes away a place for its successor.
                group.watched = group.watched | CardSet::of(card).neighbours().when(is_legal);
                // A Two that will be locked can also be lost to another first cell.
                let may_go_elsewhere = state.twos.rule().locks::<S>() && card.is_suit_two();
                group.watched = group.watched | CardSet::of(card).when(is_legal & may_go_elsewhere);
                group.size += u8::from(is_legal);
            },
        );
        if twos_can_move && (state.twos.is_home_cell(gap) || state.twos.is_home_cell(gap.left())) {
            seats = seats.and(group);
        } else {
            groups[count] = group;
            count += usize::from(group.size > 0);
        }
    }
    if twos_can_move {
        let twos = CardSet::TWOS;
        let away = (0..SUIT_ROWS).filter(|&suit| !state.twos.is_home(suit)).map(Code::two).collect();
        groups[count] = Group { watched: (seats.watched | twos.successors()) - twos, twos: away, ..seats };
        count += 1;
    }
    (groups, count)
}
