//! Dealing many games of Roman side by side, one in each byte of a vector.

use std::hint::select_unpredictable as choose;

use crate::SplitMix64;
use crate::games::roman::Roman;
use crate::games::roman::cards::FrenchCard;
use crate::simd::lanes::{LANES, Lanes};

/// The points of each deal's cards, in the order of dealing, and zeros after the last.
pub(super) type DealtValues = [Lanes; FrenchCard::COUNT];

#[inline(always)]
pub(super) fn deal_values(rules: &Roman, seeds: &[u64]) -> DealtValues {
    shuffle_values(rules.deck.cards(), seeds)
}

#[inline(always)]
pub(super) fn shuffle_values(cards: &[FrenchCard], seeds: &[u64]) -> DealtValues {
    let mut states = [0; LANES];
    states[..seeds.len()].copy_from_slice(seeds);
    let (mut deck, mut dealt) = ([[0; LANES]; FrenchCard::COUNT], [[0; LANES]; FrenchCard::COUNT]);
    for (lanes, &card) in deck.iter_mut().zip(cards) {
        *lanes = [card.value().points() as u8; LANES];
    }
    for (card, last) in dealt.iter_mut().zip((0..cards.len()).rev()) {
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
