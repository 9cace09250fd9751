//! Text without what terminals, word processors and input methods add.

use unicode_normalization::UnicodeNormalization;

use super::cards::{SYMBOLS, is_one_card};

/// `text` in its plainest characters, and with each card as one word: `10 ♥` becomes `10♥`.
pub fn plain(text: &str) -> String {
    let dash =
        |character| if matches!(character, '\u{2010}'..='\u{2015}' | '\u{2212}') { '-' } else { character };
    let visible = without_colours(text).filter(|&character| !is_invisible(character));
    with_cards_joined(&visible.nfkc().map(dash).collect::<String>())
}

fn without_colours(text: &str) -> impl Iterator<Item = char> {
    let (first, rest) = text.split_at(text.find('\x1b').unwrap_or(text.len()));
    let after_escapes = rest.split('\x1b').skip(1).flat_map(|part| {
        let code =
            part.strip_prefix('[').map(|code| code.trim_start_matches(|c| matches!(c, '0'..='9' | ';')));
        code.and_then(|end| end.strip_prefix('m')).map_or(["\x1b", part], |shown| ["", shown])
    });
    [first].into_iter().chain(after_escapes).flat_map(str::chars)
}

/// NUL, Ctrl-Z, the soft hyphen, marks of zero width, emoji selectors and the byte-order mark.
fn is_invisible(character: char) -> bool {
    matches!(
        character,
        '\0' | '\x1a' | '\u{ad}' | '\u{200b}'
            ..='\u{200f}' | '\u{2060}' | '\u{fe0e}' | '\u{fe0f}' | '\u{feff}'
    )
}

fn with_cards_joined(mut rest: &str) -> String {
    let mut joined = String::with_capacity(rest.len());
    while let Some(start) = rest.find(is_in_word) {
        let (word, after) = first_word(&rest[start..]);
        let (next, after_next) = first_word(after.trim_start_matches(' '));
        let (second_part, after) = if is_one_card(word, next) { (next, after_next) } else { ("", after) };
        joined.extend([&rest[..start], word, second_part]);
        rest = after;
    }
    joined + rest
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(|character| !is_in_word(character)).unwrap_or(text.len()))
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || SYMBOLS.iter().any(|&(symbol, _)| symbol == character)
}
