//! The complete search of Trumps Row and Montana: depth first, through every redeal, with exact keys.

use std::marker::PhantomData;

use super::steps::{Step, Steps, Twos};
use super::visited::Visited;
use crate::games::gaps::grid::{ByCode, CardSet, Cell, Code};
use crate::games::gaps::moves::Moves;
use crate::games::gaps::shape::{Array, SUIT_ROWS, Shape};
use crate::games::gaps::{Gaps, Position};
use crate::{AnyGenerator, Failure, Halt, Meter, Move, Rules, memory};

/// A key is every card's cell, and in the last word the redeals left and how many numbers the generator has
/// given. Those two settle the generator's future, because each number advances it alike, whatever its bound.
struct Keys<S>(PhantomData<S>);

impl<S: Shape> Keys<S> {
    const WORDS: usize = size_of::<S::Key>() / size_of::<u64>();
    const BITS: usize = (S::GRID_SIZE - 1).ilog2() as usize + 1;
    /// The word and the shift of each card's cell.
    const FIELDS: ByCode<(u8, u8)> = {
        let (mut fields, mut code, mut at, per_word) =
            (ByCode::new([(0, 0); _]), Code::ace(0), 0, 64 / Self::BITS);
        while code.index() < S::GRID_SIZE {
            if code.is_card::<S>() {
                fields.0[code.index()] = ((at / per_word) as u8, (at % per_word * Self::BITS) as u8);
                at += 1;
            }
            code = code.successor();
        }
        assert!(
            at <= (Self::WORDS - 1) * per_word + 32 / Self::BITS,
            "the cards must leave half of the last word free"
        );
        fields
    };

    fn of(position: &Position<S>, numbers_used: u16) -> S::Key {
        let mut key = S::Key::filled(0);
        key.as_mut()[Self::WORDS - 1] =
            u64::from(position.redeals_left) << 48 | u64::from(numbers_used) << 32;
        for &card in Code::deck::<S>().iter().filter(|code| code.is_card::<S>()) {
            Self::record_move(&mut key, card, Cell::default(), position.place_of(card));
        }
        key
    }

    #[inline(always)]
    fn record_move(key: &mut S::Key, card: Code, from: Cell, to: Cell) {
        let ((word, shift), change) = (Self::FIELDS[card], u64::from(from.byte() ^ to.byte()));
        for (at, value) in key.as_mut().iter_mut().enumerate() {
            *value ^= if at == usize::from(word) { change << shift } else { 0 };
        }
    }
}

/// A position on the path.
struct Frame {
    untried: Steps,
    redeal_untried: bool,
    /// The cards whose move from here is known to lead to a position that was searched.
    searched: CardSet,
    /// The move that led here, and the cell that its card left. `None` at the start of a round.
    arrival: Option<(Step, Cell)>,
}

/// What a redeal changes besides the cells.
#[derive(Clone)]
struct Round<S: Shape> {
    position: Position<S>,
    key: S::Key,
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
pub(super) struct Exhaustive<S: Shape> {
    rules: Gaps<S>,
    now: Round<S>,
    before_redeals: Vec<Round<S>>,
    /// On the heap, not the call stack: with Twos that circle it can be very long.
    path: Vec<Frame>,
    visited: Visited<S::Key>,
}

impl<S: Shape> Exhaustive<S> {
    /// `position` is not won.
    pub(super) fn new(
        rules: Gaps<S>,
        position: Position<S>,
        generator: AnyGenerator,
    ) -> Result<Self, Failure> {
        let now = Round { position, key: Keys::of(&position, 0), generator, numbers_used: 0 };
        let mut search =
            Self { rules, now, before_redeals: Vec::new(), path: Vec::new(), visited: Visited::new() };
        search.enter(None, CardSet::default())?;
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
            let mut searched = CardSet::default();
            let arrival = if let Some(step) = frame.untried.pop() {
                if self.rules.cannot_circle(&self.now.position) {
                    // Pruning: two moves give the same position in either order, unless one moves the
                    // other's predecessor. So what was searched from here was searched from there too.
                    searched = frame.searched.without_neighbours_of(step.card);
                    frame.searched.insert(step.card);
                }
                Some((step, self.move_card(step.card, step.to)))
            } else if std::mem::take(&mut frame.redeal_untried) {
                self.redeal();
                None
            } else {
                let arrival = frame.arrival;
                self.path.pop();
                self.undo(arrival);
                continue;
            };
            meter.spend(1)?;
            if !self.visited.insert(&self.now.key, self.path_bytes(), meter)? {
                self.undo(arrival);
            } else if self.enter(arrival, searched)? {
                return Ok(Progress::Won(self.line()?));
            }
        }
        Ok(Progress::Paused)
    }

    /// Puts the present position on the path, and returns whether it is won.
    #[inline(always)]
    fn enter(&mut self, arrival: Option<(Step, Cell)>, searched: CardSet) -> Result<bool, Failure> {
        let position = &self.now.position;
        let mut untried = Steps::of(position, self.rules.options.fixed_suits, Twos::Anywhere);
        let stuck = untried.as_slice().is_empty();
        let redeal_untried = position.redeals_left > 0 && (stuck || self.rules.redeals_any_time());
        untried.remove_cards(searched);
        memory::push(&mut self.path, Frame { untried, redeal_untried, searched, arrival })?;
        Ok(stuck && Gaps::is_won(position))
    }

    #[inline(always)]
    fn move_card(&mut self, card: Code, to: Cell) -> Cell {
        let from = self.now.position.move_card(card, to);
        Keys::<S>::record_move(&mut self.now.key, card, from, to);
        from
    }

    fn redeal(&mut self) {
        self.before_redeals.push(self.now.clone());
        let Round { position, key, generator, numbers_used } = &mut self.now;
        // A shuffle takes one number less than it has cards.
        *numbers_used += u16::from(Gaps::<S>::FULL_SCORE - Gaps::score(position) - 1);
        position.redeal(generator);
        *key = Keys::of(position, *numbers_used);
    }

    #[inline(always)]
    fn undo(&mut self, arrival: Option<(Step, Cell)>) {
        if let Some((step, from)) = arrival {
            self.move_card(step.card, from);
        } else if let Some(before) = self.before_redeals.pop() {
            self.now = before;
        }
    }

    fn line(&self) -> Result<Vec<Move>, Failure> {
        let id = |frame: &Frame| frame.arrival.map_or(Moves::<S>::REDEAL, |(step, _)| step.id::<S>());
        memory::collect(self.path[1..].iter().map(id))
    }
}

impl<S: Shape> Gaps<S> {
    /// Whether no Two can go back and forth in this round. Then a position that was met before is not on the
    /// path, so all that follows from it has been searched. And each card has one move at most.
    #[inline(always)]
    pub(super) fn cannot_circle(&self, position: &Position<S>) -> bool {
        self.options.fixed_suits || (0..SUIT_ROWS).all(|row| position.at(Cell::first(row)).is_suit_two())
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::games::gaps::{MontanaShape, Options, TrumpsRowShape};
    use crate::{Budget, Game, Player, Seed, Timing, batch::Simulation};

    const MOST: usize = 3000;

    /// Collects what the plain engine reaches, each position with its generator. Gives up past `MOST`.
    fn reach<S: Shape>(game: &mut Game<Gaps<S>>, seen: &mut HashSet<(Vec<u8>, String)>, won: &mut bool) {
        for mv in game.legal_moves() {
            game.play(mv).unwrap();
            *won |= Gaps::is_won(game.position());
            if seen.len() <= MOST && seen.insert((game.key(), format!("{:?}", game.generator()))) {
                reach(game, seen, won);
            }
            game.undo();
        }
    }

    fn compare<S: Shape>(rules: Gaps<S>) -> [usize; 2] {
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
            let mut search = Exhaustive::<S>::new(rules, *game.position(), game.generator().clone()).unwrap();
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
            for number in 0..4 {
                let options = Options {
                    redeals: 3,
                    redeal: [Timing::WhenStuck, Timing::AnyTime][number / 2],
                    fixed_suits: number % 2 == 1,
                };
                let montana = compare::<MontanaShape>(Gaps::new(options));
                let trumps_row = compare::<TrumpsRowShape>(Gaps::new(Options { redeals: 6, ..options }));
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
