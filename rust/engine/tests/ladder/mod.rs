//! Ladder, a game for the tests alone. It has its rules and no search or fast path: all else is a default.
//!
//! The Clubs from Ace to Nine lie in a row. A card may be removed from either end, if its rank is at most two
//! from that of the card removed last. Once in a game the row may be shuffled. The game is won when it is
//! empty.

use pazienza_engine::text::{Reader, write_rows};
use pazienza_engine::*;

const SIZE: usize = 9;
const REDEAL: Move = Move(SIZE as u8);

#[derive(Clone, Copy, Debug)]
pub struct Ladder;

/// A card is its rank from 0, which is also the id of the move that removes it.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    row: [Option<u8>; SIZE],
    last: Option<u8>,
    redealt: bool,
}

fn card(rank: u8) -> Card {
    Card::all().nth(rank.into()).unwrap()
}

impl Rules for Ladder {
    type Position = Position;
    type Undo = Position;

    const NAME: &'static str = "ladder";
    const MOVE_COUNT: usize = SIZE + 1;
    const MOST_LEGAL: usize = 3;
    const FULL_SCORE: u8 = SIZE as u8;
    const SHUFFLING_MOVE: Option<Move> = Some(REDEAL);

    fn describe(mv: Move) -> MoveInfo {
        match mv {
            REDEAL => MoveInfo { text: "redeal".to_owned(), kind: MoveKind::Redeal, cards: vec![] },
            Move(rank) => {
                MoveInfo { text: card(rank).to_string(), kind: MoveKind::Remove, cards: vec![card(rank)] }
            }
        }
    }

    fn deal(&self, generator: &mut impl Generator) -> Position {
        let mut row = std::array::from_fn(|rank| Some(rank as u8));
        generator.shuffle(&mut row);
        Position { row, last: None, redealt: false }
    }

    fn legal_moves(&self, position: &Position) -> LegalMoves {
        let ranks = || position.row.into_iter().flatten();
        let ends = ranks().next().into_iter().chain(ranks().next_back());
        let removals = ends.filter(|rank| position.last.is_none_or(|last| rank.abs_diff(last) <= 2));
        removals.map(Move).chain((!position.redealt && !Self::is_won(position)).then_some(REDEAL)).collect()
    }

    fn why_illegal(&self, _: &Position, mv: Move) -> String {
        if mv == REDEAL { "no redeal is left" } else { "it is at neither end, or too far from the last card" }
            .to_owned()
    }

    fn apply(position: &mut Position, mv: Move, generator: &mut impl Generator) -> Position {
        let before = *position;
        if mv == REDEAL {
            generator.shuffle(&mut position.row);
            position.redealt = true;
        } else {
            position.row = position.row.map(|cell| cell.filter(|&rank| rank != mv.0));
            position.last = Some(mv.0);
        }
        before
    }

    fn revert(position: &mut Position, _: Move, before: Position) {
        *position = before;
    }

    fn score(position: &Position) -> u8 {
        position.row.iter().filter(|cell| cell.is_none()).count() as u8
    }

    fn resample(position: &Position, _: &mut impl Generator) -> Position {
        *position
    }

    fn write(position: &Position) -> String {
        let last = position.last.map(|rank| format!(" {}", card(rank))).unwrap_or_default();
        let redealt = if position.redealt { "\nredealt" } else { "" };
        format!("{}\nlast:{last}{redealt}", write_rows(&Self::rows(position)))
    }

    fn parse(&self, text: &str, _: &mut impl Generator) -> Result<Position, ParseError> {
        let rank = |card: Card| Some(card.tarock_number()).filter(|&rank| usize::from(rank) < SIZE);
        let mut reader = Reader::new(text, "Ladder", rank);
        let row = reader.row(SIZE)?.try_into().unwrap();
        let last = reader.required("last:").and_then(|cards| reader.pile(cards))?.pop();
        let redealt = reader.labelled("redealt").is_some();
        reader.finish().map(|_| Position { row, last, redealt })
    }

    fn rows(position: &Position) -> Vec<Vec<Option<Card>>> {
        vec![position.row.map(|cell| cell.map(card)).to_vec()]
    }
}

impl Strategy for Ladder {
    type Scratch = ();
}

impl Solve for Ladder {
    type Workspace = ();
}

impl Maximise for Ladder {}

impl Observe for Ladder {
    type Cache = ();

    const OBSERVATION_SIZE: usize = SIZE + 2;

    fn observation_sizes(&self) -> Vec<u8> {
        [&[SIZE as u8 + 1; SIZE + 1][..], &[2]].concat()
    }

    fn cache(_: &Position) {}

    fn observe(position: &Position, (): &(), observation: &mut [u8]) {
        for (byte, cell) in observation.iter_mut().zip(position.row.iter().chain([&position.last])) {
            *byte = cell.map_or(0, |rank| rank + 1);
        }
        observation[SIZE + 1] = position.redealt.into();
    }
}
