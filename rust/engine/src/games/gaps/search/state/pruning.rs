//! Which steps of a state a search must try, by what the relaxed game proves.

use super::State;
use super::relaxed::Relaxed;
use super::steps::{Step, Steps};
use crate::games::gaps::grid::{CardSet, Code};
use crate::games::gaps::shape::{MOST_ROWS, SUIT_ROWS, Shape};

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

/// The steps that keep all of `goal` within reach: none in a dead end.
#[inline(always)]
pub(crate) fn necessary_steps<S: Shape>(state: &State<S>, steps: Steps, goal: Goal) -> Steps {
    let count = steps.as_slice().len();
    if goal == Goal::AnyPosition || count < 2 {
        return steps;
    }
    let (mut necessary, mut relaxed) = (steps, Relaxed::new(state));
    relaxed.lay_out();
    if let Some(held) = persistent_gaps(state, &mut relaxed, count as u8) {
        necessary = Steps::default();
        for (at, &gap) in state.position.gaps().iter().enumerate() {
            state.for_each_step(
                gap,
                #[inline(always)]
                |step, is_legal| necessary.push_if(is_legal & (held >> at & 1 != 0), step),
            );
        }
    }
    // A single step costs less to take than to test, and a dead end is still one at the next choice.
    let is_dead_end = goal == Goal::Win && necessary.as_slice().len() > 1 && !relaxed.allows_a_win();
    if is_dead_end { Steps::default() } else { necessary }
}

/// The gaps with the fewest steps that no play in the other gaps can disturb, a bit for each.
///
/// Undisturbed, those steps stay legal until one of them is taken, so every line to an end takes one. And it
/// could have come first: no step before it needed its card to stay.
#[inline(always)]
fn persistent_gaps<S: Shape>(state: &State<S>, relaxed: &mut Relaxed<S>, mut fewest: u8) -> Option<u8> {
    let ((groups, count), mut best) = (groups(state), None);
    for &subset in SUBSETS.iter().filter(|&&subset| subset < (1 << count) - 1) {
        if subset.count_ones() >= u32::from(fewest) {
            break;
        }
        let members = (0..count).filter(|at| subset >> at & 1 != 0);
        let held = members.fold(Group::default(), |held, at| held.and(groups[at]));
        if held.size < fewest && relaxed.settles(held.gaps, held.twos, held.watched) {
            (best, fewest) = (Some(held.gaps), held.size);
        }
    }
    best
}

/// The sets of groups, a bit for each, smallest first.
const SUBSETS: [u8; 30] = [
    1, 2, 4, 8, 16, 3, 5, 6, 9, 10, 12, 17, 18, 20, 24, 7, 11, 13, 14, 19, 21, 22, 25, 26, 28, 15, 23, 27,
    29, 30,
];

/// A group for each gap. While a first cell is empty, the steps of the Twos and of their Threes are one
/// group: a Two that comes home gives its Three new gaps, and may take the last chance to change rows.
#[inline(always)]
fn groups<S: Shape>(state: &State<S>) -> ([Group<S>; MOST_ROWS], usize) {
    let (mut groups, mut count, mut seats) = ([Group::default(); MOST_ROWS], 0, Group::default());
    let twos_can_move = state.twos.seatings.leave_a_choice() && state.twos.have_an_empty_seat();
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
        if twos_can_move && (state.twos.is_seat(gap) || state.twos.is_seat(gap.left())) {
            seats = seats.and(group);
        } else {
            groups[count] = group;
            count += usize::from(group.size > 0);
        }
    }
    if twos_can_move {
        let twos = CardSet::ACES.successors();
        let away = (0..SUIT_ROWS).filter(|&suit| !state.twos.is_home(suit)).map(Code::two).collect();
        groups[count] = Group { watched: (seats.watched | twos.successors()) - twos, twos: away, ..seats };
        count += 1;
    }
    (groups, count)
}
