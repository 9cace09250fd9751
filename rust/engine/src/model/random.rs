//! Seeds, the three generators and the shuffle. Their output is part of the rules and never changes.

use rand_mt::Mt;

use super::halves::{Estimate, Halves};
use crate::simd::bytes::load_eight;
use crate::{Card, VectorPath};

/// What a game's generator starts from.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Seed {
    /// Our own seeds.
    Integer(u64),
    /// A PySolFC game number, `pysol:N`.
    PySol(u128),
    /// A game number of the Microsoft generator, `pysol:msN`.
    Microsoft(u64),
}

impl Seed {
    /// A fresh generator.
    pub fn generator(self) -> AnyGenerator {
        AnyGenerator(match self {
            Self::Integer(seed) => Kind::SplitMix(SplitMix64::new(seed)),
            Self::Microsoft(number) => Kind::Microsoft { state: number as u32, number },
            Self::PySol(number @ ..32000) => Self::Microsoft(number as u64).generator().0,
            Self::PySol(number) => {
                // CPython seeds with as many 32-bit words as the number needs, lowest first.
                let words = (0..=number.ilog2() / 32).map(|word| (number >> (32 * word)) as u32);
                Kind::Twister(Box::new(Mt::new_with_key(words)))
            }
        })
    }
}

/// The suit and the rank, both from 0, of the card at this place in a deck that is
/// [in order by rank](Generator::orders_by_rank): the four Aces, then the four Twos, and so on.
pub(crate) const fn card_by_rank(place: u8) -> (u8, u8) {
    const SUITS_ALPHABETICALLY: [u8; 4] = [0, 3, 2, 1];
    (SUITS_ALPHABETICALLY[place as usize % 4], place / 4)
}

/// A source of the numbers that shuffle a deck.
pub trait Generator: Clone {
    /// An integer in `0..bound`.
    fn below(&mut self, bound: usize) -> usize;

    /// Whether a fresh French deck is in order by rank, not by suit.
    fn orders_by_rank(&self) -> bool {
        false
    }

    /// The numbers that shuffle `count` cards, a deck at most: one below `count`, one below `count - 1`, and so
    /// on. The last card's is 0, and is not drawn.
    fn picks(&mut self, count: usize) -> Picks;

    /// Shuffles `cards`, which are then dealt from the end.
    #[inline(always)]
    fn shuffle<T>(&mut self, mut cards: &mut [T]) {
        for eight in self.picks(cards.len()).as_chunks::<8>().0 {
            let pick = load_eight(|at| eight[at]);
            for at in 0..8 {
                let Some(last) = cards.len().checked_sub(1) else { return };
                cards.swap(last, pick(at).into());
                cards = &mut cards[..last];
            }
        }
    }
}

/// See [`Generator::picks`]. What follows them means nothing.
pub type Picks = [u8; Card::COUNT.next_multiple_of(16)];

fn picks_one_by_one(generator: &mut impl Generator, count: usize) -> Picks {
    let mut picks = [0; _];
    for (pick, bound) in picks.iter_mut().zip((2..=count).rev()) {
        *pick = generator.below(bound) as u8;
    }
    picks
}

/// The generator of integer seeds (Steele, Lea and Flood's SplitMix64).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SplitMix64 {
    pub(crate) state: u64,
}

impl SplitMix64 {
    /// The state's step. Output `k` is `mix(seed + k * GAMMA)`, so outputs can be computed side by side.
    pub(crate) const GAMMA: u64 = 0x9E37_79B9_7F4A_7C15;

    pub(super) const FACTORS: [u64; 2] = [0xBF58_476D_1CE4_E5B9, 0x94D0_49BB_1331_11EB];

    /// A generator with `seed` as its state.
    pub const fn new(seed: u64) -> Self {
        Self { state: seed }
    }

    #[inline(always)]
    pub(crate) const fn mix(state: u64) -> u64 {
        let z = (state ^ (state >> 30)).wrapping_mul(Self::FACTORS[0]);
        let z = (z ^ (z >> 27)).wrapping_mul(Self::FACTORS[1]);
        z ^ (z >> 31)
    }

    /// The next output.
    #[inline(always)]
    pub const fn next_u64(&mut self) -> u64 {
        self.state = self.state.wrapping_add(Self::GAMMA);
        Self::mix(self.state)
    }
}

impl Generator for SplitMix64 {
    #[inline(always)]
    fn below(&mut self, bound: usize) -> usize {
        ((u128::from(self.next_u64()) * bound as u128) >> 64) as usize
    }

    /// The same numbers, computed side by side.
    #[inline]
    fn picks(&mut self, count: usize) -> Picks {
        const STEPS: [[u32; size_of::<Picks>()]; 2] = {
            let (mut steps, mut at) = ([[0; _]; 2], 0);
            while at < size_of::<Picks>() {
                Halves { low: steps[0][at], high: steps[1][at] } =
                    Halves::of(SplitMix64::GAMMA.wrapping_mul(at as u64 + 1));
                at += 1;
            }
            steps
        };
        let (state, mut picks, mut possible_carries) = (Halves::of(self.state), [0; _], 0);
        VectorPath::chosen().run(
            #[inline(always)]
            || {
                let mut wide = [0; size_of::<Picks>()];
                for at in 0..count.next_multiple_of(8).min(wide.len()) {
                    let bound = (count as u32).saturating_sub(at as u32);
                    let estimate =
                        state.plus(Halves { low: STEPS[0][at], high: STEPS[1][at] }).estimate(bound);
                    (wide[at], possible_carries) =
                        (estimate.pick, possible_carries | estimate.possible_carry);
                }
                picks = wide.map(|pick| pick as u8);
            },
        );
        if Estimate::may_have_carried(possible_carries) {
            return picks_one_by_one(self, count);
        }
        self.state = self.state.wrapping_add(Self::GAMMA.wrapping_mul(count.saturating_sub(1) as u64));
        picks
    }
}

/// The generator of any [`Seed`].
#[derive(Clone, Debug)]
pub struct AnyGenerator(Kind);

#[derive(Clone, Debug)]
enum Kind {
    SplitMix(SplitMix64),
    Twister(Box<Mt>),
    Microsoft { state: u32, number: u64 },
}

impl Generator for AnyGenerator {
    fn below(&mut self, bound: usize) -> usize {
        match &mut self.0 {
            Kind::SplitMix(generator) => generator.below(bound),
            Kind::Twister(twister) => {
                // CPython's `random()`: 53 bits from two outputs.
                let (high, low) = (twister.next_u32() >> 5, twister.next_u32() >> 6);
                let unit = (u64::from(high) << 26 | u64::from(low)) as f64 / (1u64 << 53) as f64;
                (unit * bound as f64) as usize
            }
            Kind::Microsoft { state, number } => {
                *state = state.wrapping_mul(214_013).wrapping_add(2_531_011);
                let high = *state >> 16;
                let value = match *number >> 31 {
                    0 => high & 0x7fff,
                    1 => high | 0x8000,
                    _ => high + 1,
                };
                value as usize % bound
            }
        }
    }

    fn orders_by_rank(&self) -> bool {
        matches!(self.0, Kind::Microsoft { .. })
    }

    #[inline]
    fn picks(&mut self, count: usize) -> Picks {
        match &mut self.0 {
            Kind::SplitMix(generator) => generator.picks(count),
            _ => picks_one_by_one(self, count),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::halves::seed_of_a_wrong_estimate;

    fn draws(seed: &str, bound: usize) -> [usize; 3] {
        let mut generator = seed.parse::<Seed>().unwrap().generator();
        std::array::from_fn(|_| generator.below(bound))
    }

    #[test]
    fn splitmix_gives_its_published_outputs() {
        let mut generator = SplitMix64::new(0);
        assert_eq!(
            [generator.next_u64(), generator.next_u64()],
            [0xE220_A839_7B1D_CDAF, 0x6E78_9E6A_A1B9_65F4]
        );
    }

    #[test]
    fn the_fast_picks_are_the_plain_ones() {
        let carrying = (2..=Card::COUNT).map(|count| (count, seed_of_a_wrong_estimate(count as u32)));
        for (count, seed) in (0..=Card::COUNT).map(|count| (count, count as u64)).chain(carrying) {
            let (mut fast, mut plain) = (SplitMix64::new(seed), SplitMix64::new(seed));
            assert_eq!(fast.picks(count)[..count], picks_one_by_one(&mut plain, count)[..count]);
            assert_eq!(fast, plain);
        }
    }

    #[test]
    fn small_game_numbers_use_the_microsoft_generator() {
        assert_eq!(draws("pysol:1", 1 << 15), [41, 18467, 6334]);
        assert_eq!(draws("pysol:31999", 52), draws("pysol:ms31999", 52));
        assert_ne!(draws("pysol:32000", 52), draws("pysol:ms32000", 52));
    }

    #[test]
    fn large_game_numbers_follow_cpython() {
        assert_eq!(draws("pysol:32000", 1000), [372, 841, 475]);
        assert_eq!(draws("pysol:100000000000000000000", 1000), [18, 541, 587]);
    }
}
