//! The *gap games*, Trumps Row, Montana and Addiction: rows to put in order by moving cards into gaps.
//!
//! A gap takes the successor of the card on its left, and a row's first cell takes a Two. A row's *sequence* is the
//! run of cards that goes up from the Two in its first cell. The other cards are *loose*, and a redeal shuffles them.
//! A *round* is the play from one deal or redeal to the next.

mod description;
mod grid;
mod moves;
mod observe;
mod position;
mod search;
mod shape;
mod text;

use std::marker::PhantomData;

use self::grid::{Cell, Code};
use self::moves::Moves;
pub use self::position::Position;
#[cfg(feature = "tuning")]
pub use self::search::tuning;
use self::shape::SUIT_ROWS;
pub use self::shape::{AddictionShape, MontanaShape, Shape, TrumpsRowShape, TwoRule};
use crate::model::moves::MoveSet;
use crate::model::random::card_by_rank;
use crate::{Card, Generator, LegalMoves, Move, MoveInfo, MoveKind, ParseError, Rules, Square, Timing};

/// The most redeals that rules or a position may have.
pub const MOST_REDEALS: u8 = 99;

/// Four rows and the French deck.
pub type Montana = Gaps<MontanaShape>;
/// Montana, where the gaps fall at random in a redeal.
pub type Addiction = Gaps<AddictionShape>;
/// Five rows and the tarock deck.
pub type TrumpsRow = Gaps<TrumpsRowShape>;

/// The options of these games.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// How many redeals a deal has, up to [`MOST_REDEALS`].
    pub redeals: u8,
    /// When a redeal may be made.
    pub redeal: Timing,
    /// [`TwoRule::Free`] or [`Shape::OTHER_TWO_RULE`].
    pub two_rule: TwoRule,
}

/// The rules of [`Montana`], [`Addiction`] or [`TrumpsRow`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gaps<S> {
    options: Options,
    shape: PhantomData<S>,
}

impl<S: Shape> Gaps<S> {
    /// The game with these options.
    pub const fn new(options: Options) -> Self {
        Self { options, shape: PhantomData }
    }

    #[inline(always)]
    fn redeals_any_time(&self) -> bool {
        self.options.redeal == Timing::AnyTime
    }

    #[inline(always)]
    fn has_fixed_suits(&self) -> bool {
        self.options.two_rule == TwoRule::FixedSuits
    }

    #[inline(always)]
    fn has_locked_twos(&self) -> bool {
        self.options.two_rule.locks::<S>()
    }

    /// A won game allows no redeal. It is also stuck, so only a stuck position needs the slow test for a win.
    #[inline(always)]
    fn may_redeal(&self, position: &Position<S>, is_stuck: bool) -> bool {
        position.redeals_left > 0 && if is_stuck { !Self::is_won(position) } else { self.redeals_any_time() }
    }
}

impl<S: Shape> Rules for Gaps<S> {
    type Position = Position<S>;
    /// The cell that the card left.
    type Undo = Cell;

    const NAME: &'static str = S::NAME;
    const MOVE_COUNT: usize = Moves::<S>::COUNT;
    /// Four Twos into each of four first cells, a card into the fifth gap, and the redeal.
    const MOST_LEGAL: usize = SUIT_ROWS * SUIT_ROWS + 2;
    const FULL_SCORE: u8 = (S::DECK_SIZE - S::ROWS) as u8;
    const IN_PYSOL: bool = true;
    const SHUFFLING_MOVE: Option<Move> = Some(Moves::<S>::REDEAL);

    fn describe(mv: Move) -> MoveInfo {
        if mv == Moves::<S>::REDEAL {
            return MoveInfo { text: "redeal".to_owned(), kind: MoveKind::Redeal, cards: Vec::new() };
        }
        let card = Moves::<S>::card(mv).card::<S>();
        let text = match Moves::<S>::first_cell(mv) {
            Some(cell) => format!("{card}@{}", cell.row() + 1),
            None => card.to_string(),
        };
        MoveInfo { text, kind: MoveKind::Move, cards: vec![card] }
    }

    #[inline(always)]
    fn deal(&self, generator: &mut impl Generator) -> Position<S> {
        let mut buffer = [Code::GAP; Card::COUNT];
        let deck = &mut buffer[..S::DECK_SIZE];
        deck.copy_from_slice(Code::deck::<S>());
        if !S::HAS_TRUMPS && generator.orders_by_rank() {
            for (place, card) in (0..).zip(deck.iter_mut()) {
                let (suit, rank) = card_by_rank(place);
                *card = Code::ace(suit.into()).plus(rank);
            }
        }
        Position::deal(deck, self.options.redeals, generator)
    }

    #[inline(always)]
    fn legal_moves(&self, position: &Position<S>) -> LegalMoves {
        let into_gap_after = &Moves::<S>::INTO_GAP_AFTER[usize::from(self.has_fixed_suits())];
        let mut all = MoveSet::EMPTY;
        for &gap in position.gaps() {
            all |= into_gap_after[position.at(gap.left())];
        }
        if self.may_redeal(position, all.is_empty()) {
            all = all.with(Moves::<S>::REDEAL);
        }
        // The moves of a Two that already starts a row are listed late. So a program that always plays the first legal
        // move does not go round in circles.
        let mut of_placed_twos = MoveSet::EMPTY;
        for row in 0..SUIT_ROWS {
            of_placed_twos |= Moves::<S>::OF_TWO[position.at(Cell::first(row))];
        }
        // While a first cell is empty another Two can go there, so locking leaves no position stuck.
        let all = if self.options.two_rule.locks::<S>() { all - of_placed_twos } else { all };
        LegalMoves::new(all, of_placed_twos.with(Moves::<S>::REDEAL))
    }

    /// Only a move between first cells can be taken back by another, and with fixed suits not even that. To leave those
    /// out blocks no position: a first cell is empty, so a Two that starts no row yet can move.
    fn forward_moves(&self, position: &Position<S>) -> LegalMoves {
        let starts_a_row = |mv| position.place_of(Moves::<S>::card(mv)).starts_suit_row();
        let may_circle =
            |mv| !self.has_fixed_suits() && Moves::<S>::first_cell(mv).is_some() && starts_a_row(mv);
        self.legal_moves(position).without(may_circle)
    }

    fn why_illegal(&self, position: &Position<S>, mv: Move) -> String {
        if mv == Moves::<S>::REDEAL {
            return match self.legal_moves(position).next() {
                Some(other) if position.redeals_left > 0 => {
                    format!("a redeal waits until no card can move, and {} can", Self::describe(other).text)
                }
                _ => "no redeal is left".to_owned(),
            };
        }
        let (card, cell) = Moves::target(position, mv);
        let row = cell.row();
        if self.options.two_rule.locks::<S>()
            && card.is_suit_two()
            && position.place_of(card).starts_suit_row()
        {
            format!("{} starts a row, and is locked there", card.card::<S>())
        } else if self.has_fixed_suits() && card.is_suit_two() && row != card.suit() {
            format!("with fixed suits, row {} starts with {}", row + 1, Code::two(row).card::<S>())
        } else if card.predecessor().is_card::<S>() {
            format!("no gap follows {}", card.predecessor().card::<S>())
        } else {
            format!("the first cell of row {} is no gap: it holds {}", row + 1, position.at(cell).card::<S>())
        }
    }

    #[inline(always)]
    fn apply(position: &mut Position<S>, mv: Move, generator: &mut impl Generator) -> Cell {
        if mv == Moves::<S>::REDEAL {
            position.redeal(generator);
            return Cell::default();
        }
        let (card, to) = Moves::target(position, mv);
        position.move_card(card, to)
    }

    fn revert(position: &mut Position<S>, mv: Move, from: Cell) {
        position.move_card(Moves::<S>::card(mv), from);
    }

    #[inline(always)]
    fn score(position: &Position<S>) -> u8 {
        position.sequence_lengths().into_iter().sum()
    }

    fn resample(position: &Position<S>, _: &mut impl Generator) -> Position<S> {
        position.normalised()
    }

    fn shuffled_to(&self, before: &Position<S>, text: &str) -> Result<Position<S>, String> {
        let left = before.redeals_left - 1;
        let after = text::parse::<S>(text, left).map_err(|error| error.cause)?;
        if after.redeals_left != left {
            return Err(format!("it leaves 'redeals: {left}', not {}", after.redeals_left));
        }
        for row in 0..S::ROWS {
            let number = row + 1;
            let kept = usize::from(before.sequence_length(row));
            let mut sequence = before.row(row)[..kept].iter().zip(after.row(row));
            if let Some((moved, _)) = sequence.find(|(old, new)| old != new) {
                return Err(format!("{} is in the sequence of row {number}, which stays", moved.card::<S>()));
            }
            if !S::SCATTERS_GAPS && after.row(row)[kept] != Code::GAP {
                return Err(format!(
                    "row {number} gets its gap in column {}, right after its sequence",
                    kept + 1
                ));
            }
        }
        Ok(after)
    }

    fn without_shuffles(position: &Position<S>) -> Position<S> {
        let mut last_round = *position;
        last_round.redeals_left = 0;
        last_round
    }

    fn write(position: &Position<S>) -> String {
        text::write(position)
    }

    fn parse(&self, text: &str, _: &mut impl Generator) -> Result<Position<S>, ParseError> {
        text::parse(text, self.options.redeals)
    }

    fn key(position: &Position<S>) -> Vec<u8> {
        (0..S::ROWS)
            .flat_map(|row| position.row(row))
            .map(|code| code.byte())
            .chain([position.redeals_left])
            .collect()
    }

    fn rows(position: &Position<S>) -> Vec<Vec<Option<Card>>> {
        let card = |&code: &Code| (code != Code::GAP).then(|| code.card::<S>());
        (0..S::ROWS).map(|row| position.row(row).iter().map(card).collect()).collect()
    }

    fn locate(position: &Position<S>, card: Card) -> Option<Square> {
        let code = Code::of::<S>(card).filter(|code| code.is_card::<S>())?;
        Some(position.place_of(code).square())
    }

    fn destination(position: &Position<S>, mv: Move) -> Option<Square> {
        (mv != Moves::<S>::REDEAL).then(|| Moves::target(position, mv).1.square())
    }
}
