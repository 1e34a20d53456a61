//! Inputs that are one document and not lines: JSON, XML and saved games.
//!
//! `scan` cuts JSON into values, `json` finds the puzzles in one, and `cells` reads their grids.

mod cells;
mod json;
mod open_sudoku;
mod saved;
mod scan;
#[cfg(test)]
mod tests;

use std::fmt::Display;
use std::io::{self, Read};

use self::json::Json;
use self::open_sudoku::OpenSudoku;
use super::{Format, Puzzle, ReadError, ReadErrorKind, ReadOptions, Record};
use crate::sudoku::{DigitSet, Game};
use crate::text::Lines;

/// The most bytes that one JSON value may have, after unpacking.
const MAX_RECORD: usize = 64 << 20;

/// A JSON list of more bytes than this is no grid.
const MAX_GRID: usize = 1 << 20;

/// How deep brackets or elements may lie within one another.
const MAX_NESTING: usize = 32;

pub(super) enum Document {
    Json(Box<Json>),
    OpenSudoku(OpenSudoku),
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
            Format::Json => Some(Self::Json(Json::new(options).into())),
            Format::OpenSudoku => Some(Self::OpenSudoku(OpenSudoku::new(options))),
            Format::SavedBinary => Some(Self::Saved(Some(options))),
            _ => None,
        })
    }

    /// The next record, or `None` at the end of the source.
    pub fn next<R: Read>(&mut self, lines: &mut Lines<R>) -> io::Result<Option<Record>> {
        match self {
            Self::Json(json) => json.next(lines),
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

fn fault(line: u64, cause: impl Display) -> ReadError {
    ReadError { line, kind: ReadErrorKind::Document { cause: cause.to_string() } }
}

fn refusal(line: u64, cause: impl Display) -> Record {
    Record { line, puzzle: Err(fault(line, cause)) }
}

/// How many lines `bytes` end. `last` is the byte before them.
fn line_ends(last: u8, bytes: &[u8]) -> u64 {
    let before = |index: usize| index.checked_sub(1).map_or(last, |index| bytes[index]);
    let ends = memchr::memchr2_iter(b'\n', b'\r', bytes);
    ends.filter(|&index| bytes[index] == b'\r' || before(index) != b'\r').count() as u64
}

/// Gives `game` the marks of a program that saves the candidates whether or not any were struck.
fn adopt_saved_marks(game: &mut Game, marks: impl IntoIterator<Item = DigitSet>) {
    game.adopt_marks(marks);
    if !game.has_own_marks() {
        game.clear_marks();
    }
}
