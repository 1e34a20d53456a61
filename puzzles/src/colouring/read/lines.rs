//! The numbered lines that DIMACS and edge lists are parsed from.

pub(super) fn content(text: &str) -> impl NumberedLines<'_> {
    (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty())
}

/// Numbered lines, of which none is empty.
pub(super) trait NumberedLines<'t>: Iterator<Item = (u64, &'t str)> + Clone {}
impl<'t, I: Iterator<Item = (u64, &'t str)> + Clone> NumberedLines<'t> for I {}

/// Whether `line` opens with a mark that a comment may have.
pub(super) fn has_comment_mark(line: &str) -> bool {
    line.starts_with(['#', '%']) || line.starts_with("//")
}

pub(super) fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}
