//! The measures that tell Trumps Row, Montana and Addiction apart.

use std::fmt::Debug;

/// The rows for the suits. The trump row, if there is one, comes after them.
pub(super) const SUIT_ROWS: usize = 4;
pub(super) const MOST_ROWS: usize = 5;

/// A [`Shape`] as a value, for `match`.
pub enum Variant {
    Montana,
    TrumpsRow,
    Addiction,
}

/// Which first cells a suit's Two may go to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum TwoRule {
    /// Any, also from another first cell.
    #[default]
    Free,
    /// Only that of its own row.
    FixedSuits,
    /// Any, but there it stays.
    Locked,
}

impl TwoRule {
    /// In a game without that option, this is known at compile time.
    #[inline(always)]
    pub(super) fn locks<S: Shape>(self) -> bool {
        S::OTHER_TWO_RULE == Self::Locked && self == Self::Locked
    }
}

/// The deck and the rows of one game. As a type, so that each game is compiled for its own sizes.
pub trait Shape: Copy + Debug + Default + Eq + Send + Sync + 'static {
    /// An entry for each cell or each code of the grid, walls and markers included.
    type Grid<T: Copy + Debug + Send + Sync>: Array<T>;
    /// A byte for each card of the deck.
    type DeckBytes: Array<u8> + PartialEq;

    /// Which game this is.
    const VARIANT: Variant;
    /// The game's name.
    const NAME: &'static str;
    /// The deck's name.
    const DECK_NAME: &'static str;
    /// How many cards the deck has, and so how many real cells there are.
    const DECK_SIZE: usize;
    /// How many real cells each row has.
    const WIDTHS: &'static [usize];

    /// Whether a redeal leaves its gaps anywhere, and not right after the sequences.
    const SCATTERS_GAPS: bool = false;
    /// The rule that the game has as an option, in place of [`TwoRule::Free`].
    const OTHER_TWO_RULE: TwoRule = TwoRule::FixedSuits;

    /// How many rows there are, and so how many gaps.
    const ROWS: usize = Self::WIDTHS.len();
    /// Whether there is a trump row, and a Knight in each suit.
    const HAS_TRUMPS: bool = Self::ROWS > SUIT_ROWS;
    /// The length of a [`Self::Grid`].
    const GRID_SIZE: usize = size_of::<Self::Grid<u8>>();
}

/// Four rows and the French deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct MontanaShape;

impl Shape for MontanaShape {
    type Grid<T: Copy + Debug + Send + Sync> = [T; 64];
    type DeckBytes = [u8; 52];

    const VARIANT: Variant = Variant::Montana;
    const NAME: &'static str = "montana";
    const DECK_NAME: &'static str = "French";
    const DECK_SIZE: usize = 52;
    const WIDTHS: &'static [usize] = &[13, 13, 13, 13];
}

/// Montana's table, with another redeal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct AddictionShape;

impl Shape for AddictionShape {
    type Grid<T: Copy + Debug + Send + Sync> = [T; 64];
    type DeckBytes = [u8; 52];

    const VARIANT: Variant = Variant::Addiction;
    const NAME: &'static str = "addiction";
    const DECK_NAME: &'static str = MontanaShape::DECK_NAME;
    const DECK_SIZE: usize = MontanaShape::DECK_SIZE;
    const WIDTHS: &'static [usize] = MontanaShape::WIDTHS;
    const SCATTERS_GAPS: bool = true;
    const OTHER_TWO_RULE: TwoRule = TwoRule::Locked;
}

/// Five rows and the tarock deck.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TrumpsRowShape;

impl Shape for TrumpsRowShape {
    type Grid<T: Copy + Debug + Send + Sync> = [T; 96];
    type DeckBytes = [u8; 78];

    const VARIANT: Variant = Variant::TrumpsRow;
    const NAME: &'static str = "trumps-row";
    const DECK_NAME: &'static str = "tarock";
    const DECK_SIZE: usize = 78;
    const WIDTHS: &'static [usize] = &[14, 14, 14, 14, 22];
}

/// How many real cells a row has, and how many cards its suit has.
#[inline(always)]
pub(super) const fn width<S: Shape>(row: usize) -> u8 {
    // Two constants and no table, which vector lanes could not index.
    (if row == SUIT_ROWS { S::WIDTHS[S::ROWS - 1] } else { S::WIDTHS[0] }) as u8
}

/// `[T; N]` for any `N`. Rust does not yet let an array's length be a constant of a type parameter.
pub trait Array<T>: Copy + Debug + Send + Sync + AsRef<[T]> + AsMut<[T]> {
    fn filled(value: T) -> Self;
}

impl<T: Copy + Debug + Send + Sync, const N: usize> Array<T> for [T; N] {
    #[inline(always)]
    fn filled(value: T) -> Self {
        [value; N]
    }
}
