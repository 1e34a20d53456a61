//! The lines that have delimiters, and yet are no rows of a table.

use super::columns::Header;
use super::fields::{Fields, GridField};
use crate::sudoku::read::marks;
use crate::sudoku::read::row::is_border;

pub(super) const DELIMITERS: [u8; 3] = *b"\t;,";

/// Whether `text` is a Markdown fence or a border, whose corner is no apostrophe that marks a field.
pub(super) fn is_frame(text: &[u8]) -> bool {
    text.starts_with(b"```")
        || (text.starts_with(b"'-") && str::from_utf8(text).is_ok_and(is_border))
}

/// Whether `text` is a comment. In a row or a header, `#` is data like any other.
#[inline]
pub(super) fn is_comment(
    line: u64,
    text: &[u8],
    last_delimiter: u8,
    header: Option<&Header>,
    has_rows: bool,
) -> bool {
    let is_row = |delimiter| {
        let in_table = has_rows || header.is_some_and(Header::is_sure);
        // Few lines have quotes, and only those build a parser.
        let mut fields = Fields::default();
        fields.split(text, delimiter);
        let has_grid = fields.iter().skip(1).any(|field| GridField::of(field).is_some());
        // In a sentence, a space follows the comma.
        let is_tight = !text.windows(2).any(|pair| pair == [delimiter, b' ']);
        let is_struck_out =
            header.is_none() && GridField::of(fields.get(0).get(1..).unwrap_or_default()).is_some();
        let fills_header = header.is_some_and(|header| header.len() == fields.len());
        let is_row = (has_grid && (in_table || is_tight))
            || (is_tight && in_table && fills_header)
            || (is_tight && (fields.get(0) == b"#" || Header::of(line, &fields).is_exact()));
        fields.len() > 1 && is_row && !is_struck_out
    };
    text.strip_prefix(b"#").is_some_and(|rest| !is_formula_error(rest))
        && !DELIMITERS
            .into_iter()
            .chain([last_delimiter])
            .filter(|it| text.contains(it))
            .any(is_row)
}

/// The delimiter that Excel's `sep=;` line names.
pub(super) fn declared_delimiter(text: &[u8]) -> Option<u8> {
    let (key, rest) = text.strip_prefix(b"\"").unwrap_or(text).split_at_checked(4)?;
    let delimiter = rest.first().filter(|byte| byte.is_ascii_punctuation() || **byte == b'\t');
    delimiter.copied().filter(|_| key.eq_ignore_ascii_case(b"sep="))
}

/// Whether `text` is pencil marks between tabs, some of them too long to be a cell's number.
pub(super) fn is_pencil_row(text: &[u8]) -> bool {
    let Ok(text) = str::from_utf8(text) else { return false };
    let words: Vec<&str> = text.trim().split('\t').collect();
    words.iter().any(|word| word.len() > 2) && marks::of_words(&words).is_some()
}

/// Whether what follows a `#` makes it the result of a failed formula, and no comment.
fn is_formula_error(rest: &[u8]) -> bool {
    ["N/A", "NUM!", "REF!", "VALUE!", "DIV/0!", "NAME?"]
        .iter()
        .any(|e| rest.starts_with(e.as_bytes()))
}

/// Whether `text` is a title or a header, and has no stretch that may be a grid or a row.
pub(super) fn is_words(text: &[u8]) -> bool {
    let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
    let has_word =
        text.windows(2).any(|two| two.iter().all(is_letter) && !two.eq_ignore_ascii_case(b"xx"));
    let cells = text.iter().filter(|byte| byte.is_ascii_digit() || b"._*".contains(byte)).count();
    let longest = text.split(|byte| b" \t;,".contains(byte)).map(<[u8]>::len).max();
    has_word && cells <= 16 && longest < Some(32) && !text.starts_with(b":")
}
