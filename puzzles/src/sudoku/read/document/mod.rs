//! Inputs that are one document and not lines: JSON, XML and saved games.
//!
//! Each format has a module. `cells` makes their puzzles, and `embedded` reads a grid in a string.

mod cells;
#[cfg(feature = "formats")]
mod embedded;
mod error;
#[cfg(feature = "formats")]
mod json;
#[cfg(feature = "formats")]
mod open_sudoku;
mod saved;
#[cfg(test)]
mod tests;

use std::io::{self, Read};

#[cfg(feature = "formats")]
pub(in crate::sudoku) use self::json::{FORMAT, VERSION};
use super::{Format, Puzzle, ReadError, ReadOptions, Record};
use crate::text::Lines;

pub(super) enum Document {
    #[cfg(feature = "formats")]
    Json(Box<json::Json>),
    #[cfg(feature = "formats")]
    OpenSudoku(open_sudoku::OpenSudoku),
    Saved(Option<ReadOptions>),
}

impl Document {
    /// The document that the source starts with, if any. After an error it is asked again.
    pub fn detect<R: Read>(lines: &mut Lines<R>, options: ReadOptions) -> io::Result<Option<Self>> {
        let mut format = options.format;
        while format == Format::Auto {
            match format_of(lines.ahead()) {
                Some(found) => format = found,
                None if lines.look_further()? => {}
                None if saved::is_begun(lines.ahead()) && lines.ahead().contains(&0) => {
                    format = Format::SavedBinary;
                }
                None => break,
            }
        }
        if options.format == Format::Json || options.format == Format::OpenSudoku {
            while lines.ahead().is_empty() && lines.look_further()? {}
            if format == Format::Json || !lines.ahead().trim_ascii_start().starts_with(b"<") {
                lines.expect_plain_text()?;
            }
        }
        Ok(match format {
            #[cfg(feature = "formats")]
            Format::Json => Some(Self::Json(json::Json::new(options).into())),
            #[cfg(feature = "formats")]
            Format::OpenSudoku => Some(Self::OpenSudoku(open_sudoku::OpenSudoku::new(options))),
            #[cfg(not(feature = "formats"))]
            Format::Json | Format::OpenSudoku => {
                lines.abandon();
                let cause = "reading JSON or XML needs the \"formats\" feature of csp-puzzles";
                return Err(io::Error::new(io::ErrorKind::Unsupported, cause));
            }
            Format::SavedBinary => Some(Self::Saved(Some(options))),
            _ => None,
        })
    }

    /// The next record, or `None` at the end of the source.
    pub fn next<R: Read>(&mut self, lines: &mut Lines<R>) -> io::Result<Option<Record>> {
        match self {
            #[cfg(feature = "formats")]
            Self::Json(json) => json.next(lines),
            #[cfg(feature = "formats")]
            Self::OpenSudoku(xml) => xml.next(lines),
            Self::Saved(options) => {
                while lines.ahead().len() <= saved::LENGTH && lines.look_further()? {}
                let puzzle = options.take().map(|options| saved::read(lines.ahead(), options));
                lines.consume(lines.ahead().len());
                Ok(puzzle.map(|puzzle| Record { line: 1, puzzle }))
            }
        }
    }
}

/// What an input that opens with `head` is, unless that is too little to tell. All that is no
/// document counts as lines.
fn format_of(head: &[u8]) -> Option<Format> {
    if saved::is_begun(head) {
        return (head.len() >= saved::LENGTH).then_some(Format::SavedBinary);
    }
    let mut text = head.trim_ascii_start();
    while let [b'#' | b'/' | b'`', ..] = text {
        text = text[memchr::memchr2(b'\n', b'\r', text)?..].trim_ascii_start();
    }
    let inner = text.iter().position(|&byte| byte != b'[' && !byte.is_ascii_whitespace())?;
    let is_json = match &text[inner..] {
        // Mail puts a link in angle brackets.
        [b'<', b'h', b't', b't', b'p', ..] => false,
        [b'<', next, ..] if inner == 0 && (next.is_ascii_alphabetic() || b"?!".contains(next)) => {
            return Some(Format::OpenSudoku);
        }
        [b'<'] => return None,
        [b'{', rest @ ..] => b"\"'}".contains(rest.trim_ascii_start().first()?),
        _ if inner == 0 => false,
        [b'"' | b'\'', ..] => true,
        // Brackets also mark givens and sections, but then no comma follows the first word.
        rest => {
            let end =
                rest.iter().position(|&byte| !byte.is_ascii_alphanumeric() && byte != b'-')?;
            let end = end + rest[end..].iter().take_while(|b| b".0".contains(b)).count();
            *rest[end..].iter().find(|&&byte| byte != b' ')? == b','
        }
    };
    Some(if is_json { Format::Json } else { Format::Line })
}
