//! Text to puzzles. Every record gives exactly one puzzle or one error, in input order.
//!
//! `records` gathers lines into records, and each form's own module parses them.

mod drawn;
mod error;
mod five_line;
mod game_id;
mod line;
mod records;
mod solution;
#[cfg(test)]
mod tests;

use std::fmt;
use std::io::{self, ErrorKind, Read};
use std::str::FromStr;
use std::time::Duration;

use error::Fault;
pub use error::ReadError;
pub use records::Record;
use records::Records;

use super::Puzzle;
use crate::text::Lines;

/// The records of a source that holds game IDs, five-line puzzles, drawn grids and solutions, in
/// any mix. A stretch in any other layout is one record, an error.
///
/// An error of the source is passed on, and ends the input. [`ErrorKind::TimedOut`]
/// is taken for a pause, and the source is asked again.
pub struct Reader<R: Read> {
    lines: Lines<R>,
    records: Records,
}

impl<R: Read> fmt::Debug for Reader<R> {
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
                    self.records.finish();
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
