//! Text to puzzles. Every record gives exactly one puzzle or one error, in input order.
//!
//! This module gathers lines into records, and each form's own module parses them.

mod drawn;
mod error;
mod five_line;
mod game_id;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::fmt;
use std::io::{self, ErrorKind, Read};
use std::str::FromStr;
use std::time::Duration;

use error::Fault;
pub use error::ReadError;

use super::Puzzle;
use crate::text::Lines;

/// The lines of the largest drawn grid, with room for rules. A record is cut off here.
const MAX_LINES: usize = 4 * *Puzzle::SIDES.end();

/// One puzzle's worth of input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The line where it starts, from 1.
    pub line: u64,
    /// The puzzle, or why it cannot be read.
    pub puzzle: Result<Puzzle, ReadError>,
}

/// The records of a source that holds game IDs, five-line puzzles and drawn grids, in any mix.
///
/// An error of the source is passed on, and ends the input. [`ErrorKind::TimedOut`]
/// is taken for a pause, and the source is asked again.
pub struct Reader<R> {
    lines: Lines<R>,
    records: Records,
}

impl<R> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

impl<R: Read> Reader<R> {
    /// Reads `source`, which needs no buffer of its own.
    pub fn new(source: R) -> Self {
        Self { lines: Lines::new(source), records: Records::default() }
    }

    /// Ends the input with [`ErrorKind::QuotaExceeded`] if it goes on for this long, and for a
    /// second at least, without a record.
    pub fn time_limit(self, time_limit: impl Into<Option<Duration>>) -> Self {
        Self { lines: self.lines.within(time_limit.into()), ..self }
    }

    /// How many bytes of the source have been used, for showing progress.
    pub fn offset(&self) -> u64 {
        self.lines.offset()
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        self.lines.seek_record();
        while self.records.ready.is_empty() {
            match self.lines.next() {
                Ok(Some(line)) => match line.text {
                    Some(text) => self.records.push(line.number, &String::from_utf8_lossy(text)),
                    None => self.records.refuse_long_line(line.number),
                },
                Ok(None) => {
                    self.records.close();
                    break;
                }
                Err(error) if error.kind() == ErrorKind::TimedOut => {}
                Err(error) => return Some(Err(error)),
            }
        }
        self.records.ready.pop_front().map(Ok)
    }
}

impl FromStr for Puzzle {
    type Err = ReadError;

    fn from_str(text: &str) -> Result<Self, ReadError> {
        let records = Reader::new(text.as_bytes()).map_while(Result::ok);
        let puzzles = records.map(|record| record.puzzle).collect::<Result<Vec<_>, _>>()?;
        let [puzzle] = <[_; 1]>::try_from(puzzles)
            .map_err(|puzzles| Fault::PuzzleCount(puzzles.len()).at(1))?;
        Ok(puzzle)
    }
}

/// A line without its comment.
struct Line {
    number: u64,
    text: String,
}

/// The form of a record that takes several lines.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    FiveLine,
    /// A drawn grid that ends where its frame does.
    Framed,
    /// A drawn grid that ends once it is square.
    Bare,
}

#[derive(Default)]
struct Records {
    ready: VecDeque<Record>,
    /// The record that is being gathered.
    open: Option<(Form, Vec<Line>)>,
}

impl Records {
    fn push(&mut self, number: u64, line: &str) {
        let Some(text) = without_comment(line) else { return };
        if let Some(id) = game_id::find(text) {
            self.close();
            let puzzle = game_id::parse(id).map_err(|kind| kind.at(number));
            return self.ready.push_back(Record { line: number, puzzle });
        }
        let form = match text.trim_start() {
            top if top.starts_with('┌') => Form::Framed,
            side if five_line::opens(side) => Form::FiveLine,
            _ => Form::Bare,
        };
        match (&self.open, form) {
            (Some((Form::Bare, _)), Form::FiveLine) | (_, Form::Framed) => self.close(),
            (None, Form::Bare) if is_filler(number, text) => return,
            _ => {}
        }
        let (form, lines) = self.open.get_or_insert((form, Vec::new()));
        lines.push(Line { number, text: text.into() });
        let is_whole = match form {
            Form::FiveLine => lines.len() == five_line::LINES,
            Form::Framed => text.trim_start().starts_with('└'),
            Form::Bare => bare_grid_has_ended(lines),
        };
        if is_whole || lines.len() == MAX_LINES {
            self.close();
        }
    }

    fn close(&mut self) {
        let Some((form, lines)) = self.open.take() else { return };
        let puzzle = match form {
            Form::FiveLine => five_line::parse(&lines),
            Form::Framed | Form::Bare => drawn::parse(&lines),
        };
        self.ready.push_back(Record { line: lines[0].number, puzzle });
    }

    /// The line spoils the record that it stands in.
    fn refuse_long_line(&mut self, number: u64) {
        let line = self.open.take().map_or(number, |(_, lines)| lines[0].number);
        self.ready.push_back(Record { line, puzzle: Err(Fault::LineTooLong.at(number)) });
    }
}

/// What stands before a comment, or `None` if the line is only that, and so is no empty list.
/// Within a word, `#` is part of a random seed or a link.
fn without_comment(line: &str) -> Option<&str> {
    // Programs of the DOS era end a file with control-Z.
    let line = line.trim_end_matches('\x1a');
    let mut before = line.match_indices('#').map(|(start, _)| &line[..start]);
    match before.find(|text| text.is_empty() || text.ends_with(char::is_whitespace)) {
        Some(text) => Some(text).filter(|text| !text.trim().is_empty()),
        None => Some(line),
    }
}

/// Whether a line outside any record is blank, a rule, or the header of a table.
fn is_filler(number: u64, text: &str) -> bool {
    let is_name = |c: char| c.is_alphabetic() || " _\",;\t".contains(c);
    let is_header = number == 1 && text.contains([',', ';']) && text.chars().all(is_name);
    text.trim().is_empty() || drawn::is_rule(text) || is_header
}

/// One blank line is a gap with no signs, but two end even a grid that is short of rows.
fn bare_grid_has_ended(lines: &[Line]) -> bool {
    // A stray sentence is an error of its own, and must not take the next grid's rows with it.
    let is_prose = lines[0].text.matches(char::is_alphabetic).count() > 2;
    let rows = lines.iter().filter(|line| drawn::width(&line.text) > 0).count();
    is_prose
        || rows >= drawn::width(&lines[0].text)
        || lines.iter().rev().take(2).all(|line| line.text.trim().is_empty())
}
