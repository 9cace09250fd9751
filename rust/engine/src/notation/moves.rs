//! The spellings of a move.

use super::cards::{card_named, read_word, tidied};
use crate::text::{alternatives, quoted};
use crate::{Card, Move, MoveInfo, Unreadable};

/// The move that someone means by `text`, among the `moves` of the game with this name.
pub fn read_move(game: &str, moves: &[MoveInfo], text: &str) -> Result<Move, Unreadable> {
    let text = tidied(text, "move")?;
    let exact = match &*text.to_lowercase().replace("re-", "re") {
        "draw" => Some("draw".to_owned()),
        "redeal" | "shuffle" | "reshuffle" => Some("redeal".to_owned()),
        _ => move_of_cards(moves, &text).map_err(|cause| {
            let (text, examples) = (quoted(&text), examples(moves));
            Unreadable(format!("cannot read the move {text}: {cause} (moves look like {examples})"))
        })?,
    };
    let id = moves.iter().position(|mv| Some(&mv.text) == exact.as_ref());
    id.map(|id| Move(id as u8))
        .ok_or_else(|| Unreadable(format!("{} is not a move of {game}", quoted(&text))))
}

/// The exact text of the move, or `None` if no move has these cards.
fn move_of_cards(moves: &[MoveInfo], text: &str) -> Result<Option<String>, Unreadable> {
    let (cards, row) = cards_and_row(text)?;
    if moves.iter().all(|mv| mv.cards.len() < cards.len()) {
        let has_pairs = moves.iter().any(|mv| mv.cards.len() > 1);
        let most = if has_pairs { "one card or two" } else { "only the card that moves" };
        return Err(Unreadable(format!("a move names {most}")));
    }
    let has_these_cards = |mv: &&MoveInfo| mv.cards == cards || mv.cards.iter().rev().eq(&cards);
    let Some(MoveInfo { text: example, .. }) = moves.iter().find(has_these_cards) else { return Ok(None) };
    match (example.split_once('@'), row) {
        (Some((card, _)), Some(row)) => Ok(Some(format!("{card}@{row}"))),
        (None, None) => Ok(Some(example.clone())),
        (Some((card, _)), None) => {
            Err(Unreadable(format!("{card} needs the number of its row, as in {example}")))
        }
        (None, Some(_)) => {
            Err(Unreadable(format!("{example} has only one place to go, so write {example} alone")))
        }
    }
}

fn cards_and_row(text: &str) -> Result<(Vec<Card>, Option<&str>), Unreadable> {
    let is_separator = |sign: char| sign.is_whitespace() || "+,&-".contains(sign);
    if text.starts_with(is_separator) || text.ends_with(is_separator) {
        return Err(Unreadable("a card is missing".to_owned()));
    }
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    let in_two = text.char_indices().skip(2).take(2).map(|(at, _)| vec![&text[..at], &text[at..]]);
    let mut readings = [words.clone().collect()].into_iter().chain(in_two);
    if let Some(cards) = readings.find_map(|words| words.into_iter().map(card_named).collect()) {
        return Ok((cards, None));
    }
    let (before, row) = text.split_at(text.trim_end_matches(|sign: char| sign.is_ascii_digit()).len());
    let card = before.trim_end().strip_suffix('@').unwrap_or(before).trim_end();
    // The digits straight after a T belong to a trump.
    if !row.is_empty()
        && !card.is_empty()
        && !card.contains(char::is_whitespace)
        && !before.ends_with(['T', 't'])
    {
        return Ok((vec![read_word(card)?], Some(row)));
    }
    Ok((words.map(read_word).collect::<Result<_, _>>()?, None))
}

/// One move of each form.
fn examples(moves: &[MoveInfo]) -> String {
    let form = |mv: &MoveInfo| (mv.cards.len(), mv.text.contains('@'));
    let mut firsts: Vec<&MoveInfo> = Vec::new();
    for mv in moves {
        if firsts.iter().all(|first| form(first) != form(mv)) {
            firsts.push(mv);
        }
    }
    alternatives(firsts.iter().map(|mv| &mv.text))
}
