//! Strict text after an editor, a shell or a keyboard has changed it in ways that carry no meaning.

/// `text` with the case and the spacing of strict text, and without blank lines and lines that start with `# `.
///
/// It is `None` if the text has anything but printable ASCII and line endings. What such characters mean, such as the
/// tabs of a spreadsheet, is left to the reader of loose text.
pub fn tidy_position(text: &str) -> Option<String> {
    // Unlike `all`, a fold has no early exit, and so becomes vector code.
    if !text.bytes().fold(true, |all, byte| all & matches!(byte, b' '..=b'~' | b'\n' | b'\r')) {
        return None;
    }
    let mut tidy = String::with_capacity(text.len());
    let lines = text.split('\n').flat_map(|line| line.split('\r'));
    for line in lines.map(str::trim_ascii).filter(|line| !line.is_empty() && !line.starts_with("# ")) {
        if !tidy.is_empty() {
            tidy.push('\n');
        }
        let start = tidy.len();
        if line.contains("  ") {
            tidy += &line.split_ascii_whitespace().collect::<Vec<_>>().join(" ");
        } else {
            tidy += line;
        }
        let label_length = tidy[start..].find(':').unwrap_or(0);
        let (label, cards) = tidy[start..].split_at_mut(label_length);
        label.make_ascii_lowercase();
        cards.make_ascii_uppercase();
    }
    Some(tidy)
}
