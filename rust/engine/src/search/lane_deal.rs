//! Dealing many games side by side, one in each byte of a vector.

use std::hint::select_unpredictable as choose;

use crate::model::halves::{Estimate, Halves};
use crate::simd::lanes::{LANES, Lanes};
use crate::{Generator, SplitMix64};

const MOST_CARDS: usize = 52;

/// The values of each deal's cards, in the order of dealing, and zeros after the last.
pub(crate) type DealtValues = [Lanes; MOST_CARDS];

/// What each seed deals from cards with these `values`.
#[inline(always)]
pub(crate) fn shuffle_values(values: impl ExactSizeIterator<Item = u8>, seeds: &[u64]) -> DealtValues {
    let count = values.len();
    let picks = picks(count, seeds);
    let (mut deck, mut dealt) = ([[0; LANES]; MOST_CARDS], [[0; LANES]; MOST_CARDS]);
    for (lanes, value) in deck.iter_mut().zip(values) {
        *lanes = [value; LANES];
    }
    for ((card, picks), last) in dealt.iter_mut().zip(&picks).zip((0..count).rev()) {
        // Lanes cannot index, so every place is compared with the pick. That is still cheaper than
        // swapping game by game.
        let moved = deck[last];
        let mut picked = moved;
        for (place, lanes) in (0..).zip(&mut deck[..last]) {
            for lane in 0..LANES {
                let hit = picks[lane] == place;
                picked[lane] = choose(hit, lanes[lane], picked[lane]);
                lanes[lane] = choose(hit, moved[lane], lanes[lane]);
            }
        }
        *card = picked;
    }
    dealt
}

/// Each seed's [`Generator::picks`].
#[inline(always)]
fn picks(count: usize, seeds: &[u64]) -> [Lanes; MOST_CARDS] {
    let (mut lows, mut highs, mut possible_carries) = ([0; LANES], [0; LANES], [0; LANES]);
    for (lane, &seed) in (0..LANES).zip(seeds) {
        Halves { low: lows[lane], high: highs[lane] } = Halves::of(seed);
    }
    let mut picks = [[0; LANES]; MOST_CARDS];
    for ((picks, bound), step) in picks.iter_mut().zip((2..count as u32 + 1).rev()).zip(1..) {
        let (step, mut wide) = (Halves::of(SplitMix64::GAMMA.wrapping_mul(step)), [0; LANES]);
        for lane in 0..LANES {
            let estimate = Halves { low: lows[lane], high: highs[lane] }.plus(step).estimate(bound);
            (wide[lane], possible_carries[lane]) =
                (estimate.pick, possible_carries[lane] | estimate.possible_carry);
        }
        for (pick, wide) in picks.iter_mut().zip(wide) {
            *pick = wide as u8;
        }
    }
    for (lane, &seed) in
        (0..LANES).zip(seeds).filter(|&(lane, _)| Estimate::may_have_carried(possible_carries[lane]))
    {
        for (picks, exact) in picks.iter_mut().zip(SplitMix64::new(seed).picks(count)) {
            picks[lane] = exact;
        }
    }
    picks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::halves::seed_of_a_wrong_estimate;

    #[test]
    fn a_pick_with_a_possible_carry_is_made_again() {
        let seeds = [1, seed_of_a_wrong_estimate(52), 2];
        for (lane, seed) in seeds.into_iter().enumerate() {
            let mut plain = SplitMix64::new(seed);
            let expected = (1..=52).rev().map(|bound| plain.below(bound) as u8);
            assert!(expected.eq(picks(52, &seeds).map(|lanes| lanes[lane])));
        }
    }
}
