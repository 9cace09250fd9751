//! Dealing many games of Roman side by side, one in each byte of a vector.

use std::hint::select_unpredictable as choose;

use crate::SplitMix64;
use crate::games::roman::Roman;
use crate::games::roman::position::value;
use crate::simd::lanes::{LANES, Lanes};

/// The values of each seed's cards, in the order of dealing, and zeros after the last.
#[inline(always)]
pub(super) fn deal_values(rules: &Roman, seeds: &[u64]) -> [Lanes; 52] {
    let mut states = [0; LANES];
    states[..seeds.len()].copy_from_slice(seeds);
    let (mut deck, mut dealt) = ([[0; LANES]; 52], [[0; LANES]; 52]);
    for (lanes, &card) in deck.iter_mut().zip(rules.fresh_deck()) {
        *lanes = [value(card); LANES];
    }
    for (card, last) in dealt.iter_mut().zip((0..rules.fresh_deck().len()).rev()) {
        let mut picks = [0; LANES];
        for (pick, state) in picks.iter_mut().zip(&mut states) {
            *state = state.wrapping_add(SplitMix64::GAMMA);
            *pick = SplitMix64::scale(SplitMix64::mix(*state), last as u32 + 1) as u8;
        }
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
