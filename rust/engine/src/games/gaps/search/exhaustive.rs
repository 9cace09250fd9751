//! The complete search of Trumps Row and Montana: depth first, through every redeal, with exact keys.

use super::steps::{Shifts, Step, Steps};
use super::visited::Visited;
use crate::games::gaps::moves::Moves;
use crate::games::gaps::shape::{SUIT_ROWS, Shape, marker, starts_suit_row};
use crate::games::gaps::{Gaps, Position};
use crate::{AnyGenerator, Failure, Halt, Meter, Move, Rules, memory};

/// Every card's cell, and in the last word the redeals left and how many numbers the generator has given.
/// Those two settle the generator's future, because each number advances it alike, whatever its bound.
struct Key<const N: usize, const WORDS: usize>;

impl<const N: usize, const WORDS: usize> Key<N, WORDS> {
    const BITS: usize = (N - 1).ilog2() as usize + 1;
    /// The word and the shift of each card's cell.
    const FIELDS: [(u8, u8); 128] = {
        let (mut fields, mut code, mut at, per_word) = ([(0, 0); 128], 0, 0, 64 / Self::BITS);
        while code < N {
            if Shape::<N>::is_card(code as u8) {
                fields[code] = ((at / per_word) as u8, (at % per_word * Self::BITS) as u8);
                at += 1;
            }
            code += 1;
        }
        fields
    };

    fn of(position: &Position<N>, numbers_used: u16) -> [u64; WORDS] {
        let room = (WORDS - 1) * (64 / Self::BITS) + 32 / Self::BITS;
        assert!(usize::from(Gaps::<N>::FULL_SCORE) <= room, "the cards leave half of the last word free");
        let mut key = [0; WORDS];
        key[WORDS - 1] = u64::from(position.redeals_left) << 48 | u64::from(numbers_used) << 32;
        for card in (0..N as u8).filter(|&code| Shape::<N>::is_card(code)) {
            Self::flip(&mut key, card, position.place_of(card));
        }
        key
    }

    #[inline(always)]
    fn flip(key: &mut [u64; WORDS], card: u8, bits: u8) {
        let (word, shift) = Self::FIELDS[usize::from(card % 128)];
        for (at, value) in key.iter_mut().enumerate() {
            *value ^= if at == usize::from(word) { u64::from(bits) << shift } else { 0 };
        }
    }
}

/// A position on the path.
struct Frame {
    untried: Steps,
    redeal_untried: bool,
    /// A bit for each card whose move from here is known to lead to a position that was searched.
    searched: u128,
    /// The move that led here, and the cell that its card left. `None` at the start of a round.
    arrival: Option<(Step, u8)>,
}

/// What a redeal changes besides the cells.
#[derive(Clone)]
struct Round<const N: usize, const WORDS: usize> {
    position: Position<N>,
    key: [u64; WORDS],
    generator: AnyGenerator,
    numbers_used: u16,
}

/// How far a search has come.
pub(super) enum Progress {
    Won(Vec<Move>),
    /// Every position that can be reached has been seen, and none is won.
    Refuted,
    Paused,
}

/// A search that can pause and go on.
pub(super) struct Exhaustive<const N: usize, const WORDS: usize> {
    rules: Gaps<N>,
    now: Round<N, WORDS>,
    before_redeals: Vec<Round<N, WORDS>>,
    /// The path is ours, not the thread's stack: with Twos that circle it can be very long.
    path: Vec<Frame>,
    visited: Visited<WORDS>,
}

impl<const N: usize, const WORDS: usize> Exhaustive<N, WORDS> {
    /// `position` is not won.
    pub(super) fn new(
        rules: Gaps<N>,
        position: Position<N>,
        generator: AnyGenerator,
    ) -> Result<Self, Failure> {
        let now = Round { position, key: Key::of(&position, 0), generator, numbers_used: 0 };
        let mut search =
            Self { rules, now, before_redeals: Vec::new(), path: Vec::new(), visited: Visited::default() };
        search.enter(None, 0)?;
        Ok(search)
    }

    pub(super) fn bytes(&self) -> usize {
        self.visited.bytes() + self.path_bytes()
    }

    fn path_bytes(&self) -> usize {
        2 * self.path.capacity() * size_of::<Frame>()
    }

    /// Goes on until `meter` has counted `until` nodes.
    pub(super) fn resume(&mut self, until: u64, meter: &mut Meter) -> Result<Progress, Halt> {
        while meter.nodes() < until {
            let Some(frame) = self.path.last_mut() else { return Ok(Progress::Refuted) };
            let mut searched = 0;
            let arrival = if let Some(step) = frame.untried.pop() {
                if self.rules.cannot_circle(&self.now.position) {
                    // Pruning: two moves give the same position in either order, unless one moves the
                    // other's predecessor. So what was searched from here was searched from there too.
                    searched = frame.searched & !(0b101 << (step.card - 1));
                    frame.searched |= 1 << step.card;
                }
                Some((step, self.shift(step.card, step.to)))
            } else if std::mem::take(&mut frame.redeal_untried) {
                self.redeal();
                None
            } else {
                let arrival = frame.arrival;
                self.path.pop();
                self.take_back(arrival);
                continue;
            };
            meter.spend(1)?;
            if !self.visited.insert(&self.now.key, self.path_bytes(), meter)? {
                self.take_back(arrival);
            } else if self.enter(arrival, searched)? {
                return Ok(Progress::Won(self.line()?));
            }
        }
        Ok(Progress::Paused)
    }

    /// Puts the present position on the path, and returns whether it is won.
    #[inline(always)]
    fn enter(&mut self, arrival: Option<(Step, u8)>, searched: u128) -> Result<bool, Failure> {
        let position = &self.now.position;
        let mut untried = Steps::of(position, self.rules.fixed_suits, Shifts::Anywhere);
        let stuck = untried.as_slice().is_empty();
        let redeal_untried = position.redeals_left > 0 && (stuck || self.rules.any_time);
        untried.remove_cards(searched);
        memory::push(&mut self.path, Frame { untried, redeal_untried, searched, arrival })?;
        Ok(stuck && Gaps::is_won(position))
    }

    #[inline(always)]
    fn shift(&mut self, card: u8, to: u8) -> u8 {
        let from = self.now.position.shift(card, to);
        Key::<N, WORDS>::flip(&mut self.now.key, card, from ^ to);
        from
    }

    fn redeal(&mut self) {
        self.before_redeals.push(self.now.clone());
        let Round { position, key, generator, numbers_used } = &mut self.now;
        // A shuffle takes one number less than it has cards.
        *numbers_used += u16::from(Gaps::<N>::FULL_SCORE - Gaps::score(position) - 1);
        position.redeal(generator);
        *key = Key::of(position, *numbers_used);
    }

    #[inline(always)]
    fn take_back(&mut self, arrival: Option<(Step, u8)>) {
        if let Some((step, from)) = arrival {
            self.shift(step.card, from);
        } else if let Some(before) = self.before_redeals.pop() {
            self.now = before;
        }
    }

    fn line(&self) -> Result<Vec<Move>, Failure> {
        let id = |frame: &Frame| frame.arrival.map_or(Moves::<N>::REDEAL, |(step, _)| step.id::<N>());
        memory::collect(self.path[1..].iter().map(id))
    }
}

impl<const N: usize> Gaps<N> {
    /// Whether no Two can go back and forth in this round. Then a position that was met before is not on the
    /// path, so all that follows from it has been searched. And each card has one move at most.
    #[inline(always)]
    pub(super) fn cannot_circle(&self, position: &Position<N>) -> bool {
        self.fixed_suits || (0..SUIT_ROWS).all(|row| starts_suit_row(position.at(marker(row) + 1)))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::{Budget, Game, Player, Seed, batch::Simulation};

    const MOST: usize = 3000;

    /// Collects what the plain engine reaches, each position with its generator. Gives up past `MOST`.
    fn reach<const N: usize>(
        game: &mut Game<Gaps<N>>,
        seen: &mut HashSet<(Vec<u8>, String)>,
        won: &mut bool,
    ) {
        for mv in game.legal_moves() {
            game.play(mv).unwrap();
            *won |= Gaps::is_won(game.position());
            if seen.len() <= MOST && seen.insert((game.key(), format!("{:?}", game.generator()))) {
                reach(game, seen, won);
            }
            game.undo();
        }
    }

    fn compare<const N: usize, const WORDS: usize>(rules: Gaps<N>) -> [usize; 2] {
        let mut verdicts = [0, 0];
        for seed in (0..60).map(Seed::Integer) {
            let mut game = Game::deal(rules, seed).unwrap();
            let moves =
                Simulation { rules, from: None, player: Player::Greedy }.moves(seed, &|| false).unwrap();
            moves[..moves.len().saturating_sub(12)].iter().for_each(|&mv| game.play(mv).unwrap());
            let (mut seen, mut won) = (HashSet::new(), false);
            reach(&mut game, &mut seen, &mut won);
            if seen.len() > MOST {
                continue;
            }
            let mut search =
                Exhaustive::<N, WORDS>::new(rules, *game.position(), game.generator().clone()).unwrap();
            match search.resume(u64::MAX, &mut Meter::new(Budget::UNLIMITED, &|| false)).unwrap() {
                Progress::Won(line) => {
                    line.into_iter().for_each(|mv| game.play(mv).unwrap());
                    assert!(Gaps::is_won(game.position()));
                }
                _ => assert_eq!((won, search.visited.count), (false, seen.len()), "{}", game.text()),
            }
            verdicts[usize::from(won)] += 1;
        }
        verdicts
    }

    #[test]
    fn a_refutation_has_met_every_position_that_the_plain_engine_reaches() {
        let run = || {
            for (any_time, fixed_suits) in [(false, false), (false, true), (true, false), (true, true)] {
                let montana = compare::<64, 6>(Gaps::new(3, any_time, fixed_suits));
                let trumps_row = compare::<96, 9>(Gaps::new(6, any_time, fixed_suits));
                assert!(
                    montana.into_iter().chain(trumps_row).all(|count| count > 0),
                    "{montana:?} {trumps_row:?}"
                );
            }
        };
        // The plain search recurses as deep as Twos can circle.
        std::thread::Builder::new().stack_size(64 << 20).spawn(run).unwrap().join().unwrap();
    }
}
