//! Strict text after an editor, a shell or a keyboard has changed it in ways that carry no meaning.

/// `text` with the case and the spacing of strict text, and without blank lines and lines that start with `# `.
///
/// It is `None` if the text has anything but printable ASCII and line endings. What such characters mean, such as the
/// tabs of a spreadsheet, is left to the reader of loose text.
pub fn tidy_position(text: &str) -> Option<String> {
    let mut tidy = String::with_capacity(text.len());
    for line in text.split(['\n', '\r']) {
        if !line.bytes().all(|byte| matches!(byte, b' '..=b'~')) {
            return None;
        }
        if line.starts_with("# ") {
            continue;
        }
        for (place, word) in line.split_ascii_whitespace().enumerate() {
            if !tidy.is_empty() {
                tidy.push(if place == 0 { '\n' } else { ' ' });
            }
            let is_label = word.ends_with(':');
            let cased = if is_label { char::to_ascii_lowercase } else { char::to_ascii_uppercase };
            tidy.extend(word.chars().map(|letter| cased(&letter)));
        }
    }
    Some(tidy)
}
