//! Trumps Row and Montana: rows to put in order by moving cards into gaps.

mod moves;
mod observe;
mod position;
mod search;
mod shape;
mod text;

use self::moves::Moves;
pub use self::position::Position;
#[cfg(feature = "tuning")]
pub use self::search::tuning;
use self::shape::{GAP, SUIT_ROWS, Shape, marker, row_of, square_of, starts_suit_row};
use crate::{Card, Generator, LegalMoves, Move, MoveInfo, MoveKind, ParseError, Rules, Square};

/// The most redeals that rules or a position may have.
pub const MOST_REDEALS: u8 = 99;

/// Four rows and the French deck.
pub type Montana = Gaps<64>;
/// Five rows and the tarock deck.
pub type TrumpsRow = Gaps<96>;

/// The rules of [`Montana`] or [`TrumpsRow`], on a grid of `N` cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gaps<const N: usize> {
    redeals: u8,
    any_time: bool,
    fixed_suits: bool,
}

impl<const N: usize> Gaps<N> {
    /// `any_time` allows a redeal while a card can move; `fixed_suits` ties each Two to its own row.
    pub const fn new(redeals: u8, any_time: bool, fixed_suits: bool) -> Self {
        Self { redeals, any_time, fixed_suits }
    }

    /// The cell that a card's move would fill, whether or not it is a gap.
    #[inline(always)]
    fn target(position: &Position<N>, mv: Move) -> (u8, u8) {
        let (card, first_cell) = Moves::<N>::PARTS[mv.index() % 128];
        let after_predecessor = position.place_of(card - 1) + 1;
        (card, std::hint::select_unpredictable(first_cell == 0, after_predecessor, first_cell))
    }
}

impl<const N: usize> Rules for Gaps<N> {
    type Position = Position<N>;

    const NAME: &'static str = if Shape::<N>::TAROCK { "trumps-row" } else { "montana" };
    const MOVE_COUNT: usize = Moves::<N>::COUNT;
    const FULL_SCORE: u8 = (Shape::<N>::DECK_SIZE - Shape::<N>::ROWS) as u8;
    const ROW_WIDTHS: &'static [usize] = Shape::<N>::WIDTHS;
    const IN_PYSOL: bool = true;
    const SHUFFLING_MOVE: Option<Move> = Some(Moves::<N>::REDEAL);

    fn describe(mv: Move) -> MoveInfo {
        if mv == Moves::<N>::REDEAL {
            return MoveInfo { text: "redeal".to_owned(), kind: MoveKind::Redeal, cards: Vec::new() };
        }
        let (code, first_cell) = Moves::<N>::PARTS[mv.index()];
        let card = Shape::<N>::card(code);
        let text =
            if first_cell == 0 { card.to_string() } else { format!("{card}@{}", row_of(first_cell) + 1) };
        MoveInfo { text, kind: MoveKind::Move, cards: vec![card] }
    }

    #[inline(always)]
    fn deal(&self, generator: &mut impl Generator) -> Position<N> {
        let mut buffer = Shape::<N>::DECK;
        let deck = &mut buffer[..Shape::<N>::DECK_SIZE];
        if !Shape::<N>::TAROCK && generator.orders_by_rank() {
            const SUITS_ALPHABETICALLY: [usize; 4] = [0, 3, 2, 1];
            for (at, card) in deck.iter_mut().enumerate() {
                *card = marker(SUITS_ALPHABETICALLY[at % 4]) + at as u8 / 4;
            }
        }
        generator.shuffle(deck);
        Position::new(deck.iter().rev().copied(), self.redeals)
    }

    #[inline(always)]
    fn legal_moves(&self, position: &Position<N>) -> LegalMoves {
        let into_gap_after = &Moves::<N>::INTO_GAP_AFTER[usize::from(self.fixed_suits)];
        let mut all = 0;
        for &gap in position.gaps() {
            all |= into_gap_after[usize::from(position.at(gap - 1) % 128)];
        }
        // No card can move in a won game, so the score is needed only when none can.
        if position.redeals_left > 0 && if all == 0 { !Self::is_won(position) } else { self.any_time } {
            all |= Moves::<N>::REDEAL.bit();
        }
        let mut late = Moves::<N>::REDEAL.bit();
        for row in 0..SUIT_ROWS {
            late |= Moves::<N>::OF_TWO[usize::from(position.at(marker(row) + 1) % 128)];
        }
        LegalMoves { all, late }
    }

    fn objection(&self, position: &Position<N>, mv: Move) -> String {
        if mv == Moves::<N>::REDEAL {
            return match self.legal_moves(position).next() {
                Some(other) if position.redeals_left > 0 => {
                    format!("a redeal waits until no card can move, and {} can", Self::describe(other).text)
                }
                _ => "no redeal is left".to_owned(),
            };
        }
        let (card, cell) = Self::target(position, mv);
        let row = row_of(cell);
        if self.fixed_suits && starts_suit_row(card) && row != row_of(card) {
            format!("with fixed suits, row {} starts with {}", row + 1, Shape::<N>::card(marker(row) + 1))
        } else if Shape::<N>::is_card(card - 1) {
            format!("no gap follows {}", Shape::<N>::card(card - 1))
        } else {
            format!(
                "the first cell of row {} is no gap: it holds {}",
                row + 1,
                Shape::<N>::card(position.at(cell))
            )
        }
    }

    #[inline(always)]
    fn apply(position: &mut Position<N>, mv: Move, generator: &mut impl Generator) -> u8 {
        if mv == Moves::<N>::REDEAL {
            position.redeal(generator);
            return 0;
        }
        let (card, to) = Self::target(position, mv);
        position.shift(card, to)
    }

    fn revert(position: &mut Position<N>, mv: Move, from: u8) {
        position.shift(Moves::<N>::PARTS[mv.index()].0, from);
    }

    #[inline(always)]
    fn score(position: &Position<N>) -> u8 {
        position.sequence_lengths().into_iter().sum()
    }

    fn resample(position: &Position<N>, _: &mut impl Generator) -> Position<N> {
        position.normalised()
    }

    fn write(position: &Position<N>) -> String {
        text::write(position)
    }

    fn parse(&self, text: &str, _: &mut impl Generator) -> Result<Position<N>, ParseError> {
        text::parse(text, self.redeals)
    }

    fn key(position: &Position<N>) -> Vec<u8> {
        position.codes().chain([position.redeals_left]).collect()
    }

    fn rows(position: &Position<N>) -> Vec<Vec<Option<Card>>> {
        let card = |&code: &u8| (code != GAP).then(|| Shape::<N>::card(code));
        let row = |row| position.cells[Shape::<N>::row_cells(row)].iter().map(card).collect();
        (0..Shape::<N>::ROWS).map(row).collect()
    }

    fn locate(position: &Position<N>, card: Card) -> Option<Square> {
        let code = Shape::<N>::encode(card).filter(|&code| Shape::<N>::is_card(code))?;
        Some(square_of(position.place_of(code)))
    }

    fn destination(position: &Position<N>, mv: Move) -> Option<Square> {
        (mv != Moves::<N>::REDEAL).then(|| square_of(Self::target(position, mv).1))
    }
}
