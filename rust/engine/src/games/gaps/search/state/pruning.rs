//! Which steps of a state a search must try. There are two rules, and the relaxed game proves when each applies.
//!
//! - *Partial-order reduction*, by persistent sets (Godefroid, "Partial-Order Methods for the Verification of
//!   Concurrent Systems", 1996). If no play in the other gaps can disturb the steps into some gaps, only those
//!   steps are tried. They stay legal until one of them is taken, so every line to the end of the round takes one.
//!   That step could have come first, because no earlier step puts a card next to the card that it moves. So no
//!   end is lost.
//! - *Dead-end detection.* If only a win counts and the relaxed game allows none, no step is tried.
//!
//! A Two is *home* once it lies in the first cell of a row. Which row that is may stay open until its Three follows.

use fearless_simd::{Simd, dispatch};

use super::State;
use super::relaxed::Relaxed;
use super::steps::{GapSet, Step};
use super::subsets::Subsets;
use crate::VectorPath;
use crate::games::gaps::grid::{CardSet, Cell, Code};
use crate::games::gaps::shape::{MOST_ROWS, SUIT_ROWS, Shape};
use crate::model::bits::set_bits;

/// What a search must not miss.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Goal {
    /// Any position, as where a redeal is legal at any time. Nothing is pruned.
    AnyPosition,
    /// Any position in which no card can move.
    AnyEnd,
    /// A win in this round.
    Win,
}

/// The gaps whose steps keep all of `goal` within reach. If that is a win and none is left, they may be none.
pub(crate) fn necessary_gaps<S: Shape>(state: &State<S>, goal: Goal) -> GapSet {
    match goal {
        Goal::AnyPosition => GapSet::ALL,
        Goal::AnyEnd | Goal::Win => dispatch!(VectorPath::chosen().0, simd => prune(simd, state, goal)),
    }
}

#[inline(always)]
fn prune<V: Simd, S: Shape>(simd: V, state: &State<S>, goal: Goal) -> GapSet {
    let groups = Groups::of(state);
    if groups.step_count() < 2 {
        return GapSet::ALL;
    }
    let relaxed = Relaxed::new(simd, state);
    let persistent = smallest_persistent_set(&relaxed, &groups);
    // A single step costs less to take than to test, and a dead end is still one at the next choice.
    let is_dead_end = goal == Goal::Win && persistent.step_count > 1 && !relaxed.allows_a_win();
    if is_dead_end { GapSet::NONE } else { persistent.gaps }
}

/// Some gaps whose steps no play in the other gaps can disturb.
struct PersistentSet {
    gaps: GapSet,
    step_count: u8,
}

/// Of the persistent sets that can be made of `groups`, the one with the fewest steps.
#[inline(always)]
fn smallest_persistent_set<V: Simd, S: Shape>(relaxed: &Relaxed<V, S>, groups: &Groups<S>) -> PersistentSet {
    let mut best = PersistentSet { gaps: GapSet::ALL, step_count: groups.step_count() };
    for subset in candidates(relaxed, groups).smallest_first() {
        // Each group has a step, so neither this subset nor a larger one can do better.
        if subset.count_ones() >= u32::from(best.step_count) {
            break;
        }
        let group = groups.union(subset);
        if group.step_count < best.step_count
            && relaxed.play(group.gaps, group.held_twos, group.watched).is_some()
        {
            best = PersistentSet { gaps: group.gaps, step_count: group.step_count };
        }
    }
    best
}

/// The subsets of `groups` that pass a test much cheaper than the relaxed game. If just filling one gap again and
/// again disturbs a group, a persistent set that has this group must have that gap too.
#[inline(always)]
fn candidates<V: Simd, S: Shape>(relaxed: &Relaxed<V, S>, groups: &Groups<S>) -> Subsets {
    let mut candidates = Subsets::proper(groups.count);
    for (gap, &chain) in relaxed.chains.iter().enumerate().take(S::ROWS) {
        let mut with_the_gap = Subsets::NONE;
        let mut disturbed = Subsets::NONE;
        for (number, group) in groups.list.iter().enumerate().take(S::ROWS) {
            let with_the_group = Subsets::containing(number);
            with_the_gap = with_the_gap | with_the_group.when(group.gaps.contains(gap));
            disturbed = disturbed | with_the_group.when(!(chain & group.watched).is_empty());
        }
        candidates = candidates - (disturbed - with_the_gap);
    }
    candidates
}

/// The steps into one or more gaps. A persistent set has all of them or none.
#[derive(Clone, Copy, Default)]
struct Group<S> {
    gaps: GapSet,
    step_count: u8,
    /// The cards whose moves would disturb these steps.
    watched: CardSet<S>,
    /// The Twos whose moves belong to these steps. The relaxed game must leave them where they are.
    held_twos: CardSet<S>,
}

impl<S: Shape> Group<S> {
    /// The steps into `gap`, which has this `index` among the position's gaps.
    #[inline(always)]
    fn of_gap(state: &State<S>, index: usize, gap: Cell) -> Self {
        let mut group = Self { gaps: GapSet::only(index), ..Self::default() };
        state.for_each_step(
            gap,
            #[inline(always)]
            |Step { card, .. }, is_legal| {
                // If the card one rank lower moved, this step would be illegal. And this step moves the target of the
                // card one rank higher.
                group.watched = group.watched | CardSet::of(card).neighbours().when(is_legal);
                // A Two that will be locked can also be lost to another first cell.
                let may_go_elsewhere = state.twos.rule().locks::<S>() && card.is_suit_two();
                group.watched = group.watched | CardSet::of(card).when(is_legal & may_go_elsewhere);
                group.step_count += u8::from(is_legal);
            },
        );
        group
    }

    #[inline(always)]
    fn union(self, other: Self) -> Self {
        Self {
            gaps: self.gaps | other.gaps,
            step_count: self.step_count + other.step_count,
            watched: self.watched | other.watched,
            held_twos: self.held_twos | other.held_twos,
        }
    }
}

/// All steps of a state, in groups.
struct Groups<S> {
    /// Those from `count` on have no step.
    list: [Group<S>; MOST_ROWS],
    count: usize,
}

impl<S: Shape> Groups<S> {
    /// A group for each gap that takes a card. But while a first cell is empty, the steps of the Twos and of their
    /// Threes are one group: a Two that comes home gives its Three new gaps, and may take the other Twos' last
    /// chance to change rows.
    #[inline(always)]
    fn of(state: &State<S>) -> Self {
        let twos = state.twos;
        let twos_can_move = twos.permutations.leave_a_choice() && twos.have_an_empty_home();
        let mut list = [Group::default(); MOST_ROWS];
        let mut count = 0;
        let mut twos_and_threes = Group::default();
        for (index, &gap) in state.position.gaps().iter().enumerate() {
            let group = Group::of_gap(state, index, gap);
            if twos_can_move && (twos.is_home_cell(gap) || twos.is_home_cell(gap.left())) {
                twos_and_threes = twos_and_threes.union(group);
            } else {
                // Written even if it has no step, which saves a branch.
                list[count] = group;
                count += usize::from(group.step_count > 0);
            }
        }
        if twos_can_move {
            let threes = CardSet::TWOS.successors();
            // The Twos are held and not watched, since their moves belong to this group.
            let watched = (twos_and_threes.watched | threes) - CardSet::TWOS;
            let not_home = (0..SUIT_ROWS).filter(|&suit| !twos.is_home(suit)).map(Code::two).collect();
            list[count] = Group { watched, held_twos: not_home, ..twos_and_threes };
            count += 1;
        }
        Self { list, count }
    }

    #[inline(always)]
    fn step_count(&self) -> u8 {
        self.list.iter().map(|group| group.step_count).sum()
    }

    /// Joins the groups of `subset`, which has a bit for each.
    #[inline(always)]
    fn union(&self, subset: u8) -> Group<S> {
        set_bits(subset.into()).fold(Group::default(), |union, number| union.union(self.list[number]))
    }
}
