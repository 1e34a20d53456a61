//! Text to puzzles. Every record gives exactly one puzzle or one error, in input order.
//!
//! `text` cuts bytes into lines, and `row` tokenizes each. `group` gathers rows into records, with
//! `held` for those of a matrix. `decode` makes a grid of a record's symbols, and `assemble`
//! attaches its solution and moves.
//! `sheet` takes the lines of a CSV table, and `document` an input that is JSON or XML.

mod assemble;
mod caption;
mod decode;
mod document;
mod error;
mod format;
#[cfg(feature = "formats")]
mod fpuzzles;
mod group;
mod held;
mod library;
mod link;
mod marks;
mod matrix;
mod moves;
mod options;
mod prose;
mod record;
mod row;
mod rules;
mod section;
pub(super) mod share;
mod sheet;
pub(super) mod solo;
mod solution;
mod sukaku;
mod symbol;
#[cfg(test)]
mod tests;
mod unparsed;

use std::fmt;
use std::io::{self, ErrorKind, Read};

pub use error::{ReadError, ReadErrorKind};
pub use format::Format;
pub use options::ReadOptions;
pub use record::{Puzzle, Record};
pub use sheet::SheetError;

use self::document::Document;
#[cfg(feature = "formats")]
pub(super) use self::document::{FORMAT, VERSION};
use self::group::Grouper;
use self::prose::Prose;
use self::record::RATING;
use self::rules::Rules;
use self::sheet::Sheet;
use super::Layout;
use crate::text::{Line, Lines};

impl ReadOptions {
    /// The record of the page's share link in `text`, if there is one. Unlike [`read`](Self::read),
    /// this does not bring the solver into a program.
    pub fn share_link(self, text: &str) -> Option<Record> {
        share::read(1, text, self).map(|puzzle| Record { line: 1, puzzle })
    }

    /// The records of `source`, which needs no buffer of its own.
    pub fn read<R: Read>(self, source: R) -> Reader<R> {
        Reader {
            lines: Lines::new(source)
                .up_to(self.max_bytes)
                .within(self.time_limit)
                .with_links(is_link),
            stage: Stage::Start(self),
            sheet: Sheet::new(self),
            grouper: Grouper::new(self),
            prose: Prose::default(),
            plain: self
                .plain_layout()
                .filter(|_| matches!(self.format, Format::Auto | Format::Line)),
        }
    }
}

/// Whether `line` has a link that holds a whole game, with or without words around it.
#[inline]
fn is_link(line: &[u8]) -> bool {
    #[cfg(feature = "formats")]
    if fpuzzles::is_in(line) {
        return true;
    }
    share::is_in(line)
}

/// The records of a source that holds puzzles, each a line, a matrix or a HoDoKu library line.
///
/// ```
/// use csp_puzzles::sudoku::ReadOptions;
///
/// let text = "1 . . 4 \n . 4 . . \n . . 2 . \n 3 . . .";
/// let record = ReadOptions::new().read(text.as_bytes()).next().unwrap()?;
/// let puzzle = record.puzzle?;
/// assert_eq!(puzzle.grid.line(puzzle.alphabet).to_string(), "1..4.4....2.3...");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// An error of the source is passed on, and ends the input. A source that waits for
/// answers can say [`ErrorKind::TimedOut`] when it has been quiet for a while. That one is not
/// passed on: it releases the lines held back in case they were the first rows of a larger grid.
pub struct Reader<R: Read> {
    lines: Lines<R>,
    stage: Stage,
    sheet: Sheet,
    grouper: Grouper,
    prose: Prose,
    /// The layout of plain 9x9 lines, unless the options rule them out.
    plain: Option<&'static Layout>,
}

enum Stage {
    Start(ReadOptions),
    Document(Box<Document>),
    Lines,
}

impl<R: Read> fmt::Debug for Reader<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Reader").finish_non_exhaustive()
    }
}

impl<R: Read> Reader<R> {
    /// How many bytes of the source have been used, for showing progress.
    pub fn offset(&self) -> u64 {
        self.lines.offset()
    }

    /// The next record, if the source is a document. Otherwise the stage becomes that of lines.
    #[cold]
    fn next_of_document(&mut self) -> io::Result<Option<Record>> {
        loop {
            let step = match &mut self.stage {
                Stage::Start(options) => Document::detect(&mut self.lines, *options),
                Stage::Document(document) => match document.next(&mut self.lines) {
                    Err(error) if error.kind() == ErrorKind::TimedOut => continue,
                    record => return record,
                },
                Stage::Lines => return Ok(None),
            };
            match step {
                Ok(found) => self.stage = found.map(Box::new).map_or(Stage::Lines, Stage::Document),
                Err(error) if error.kind() == ErrorKind::TimedOut => {}
                Err(error) => return Err(error),
            }
        }
    }

    fn take_line(sheet: &mut Sheet, grouper: &mut Grouper, line: &Line<'_>) {
        if grouper.takes_section(line) {
            return;
        }
        // A link has its own rules, and commas in or around it make no spreadsheet.
        if line.text.is_some_and(|text| is_link(text) || link::has_walls(text)) {
            sheet.end_table();
            Self::collect_sheet(sheet, grouper);
            return grouper.push(line, false);
        }
        let stated = line.text.and_then(|text| Rules::split(line.number, text));
        if let Some((rules, rest)) = &stated {
            sheet.make_way(rest.as_bytes());
            Self::collect_sheet(sheet, grouper);
            grouper.state(rules.clone());
            sheet.state(grouper.unused_rules());
        }
        let text = stated.as_ref().map(|(_, rest)| rest.as_bytes()).or(line.text);
        let line = Line { number: line.number, text };
        let taken = sheet.offer(&line);
        Self::collect_sheet(sheet, grouper);
        if !taken {
            grouper.push(&line, stated.is_some());
            sheet.state(grouper.unused_rules());
        }
    }

    /// The next record of lines that is ready.
    #[inline]
    fn pop(&mut self) -> Option<Record> {
        let mut record = self.grouper.pop()?;
        while !self.prose.admits(&mut record) {
            record = self.grouper.pop()?;
        }
        if let Ok(puzzle) = &mut record.puzzle {
            sukaku::settle(puzzle);
        }
        // What else is wrong with a line follows from its bytes that are not text.
        if let Err(error) = &mut record.puzzle
            && self.lines.is_garbled(error.line)
        {
            error.kind = ReadErrorKind::NotUtf8;
        }
        Some(record)
    }

    fn collect_sheet(sheet: &mut Sheet, grouper: &mut Grouper) {
        while let Some(record) = sheet.pop() {
            grouper.add(record);
        }
    }
}

impl<R: Read> Iterator for Reader<R> {
    type Item = io::Result<Record>;

    // A record is large, and copying it out of a call costs as much as parsing it.
    #[inline(always)]
    fn next(&mut self) -> Option<Self::Item> {
        self.lines.seek_record();
        if !matches!(self.stage, Stage::Lines) {
            let record = self.next_of_document().transpose();
            if !matches!(self.stage, Stage::Lines) {
                return record;
            }
        }
        loop {
            if let Some(record) = self.pop() {
                return Some(Ok(record));
            }
            match self.lines.next() {
                Ok(Some(line)) => {
                    if let (Some(layout), Some(text)) = (self.plain, line.text)
                        && self.grouper.holds_nothing()
                        && self.sheet.is_idle()
                        && let Some(puzzle) = decode::plain_line(layout, text)
                    {
                        self.grouper.note_line(&puzzle.grid);
                        self.prose.note_puzzle();
                        return Some(Ok(Record { line: line.number, puzzle: Ok(puzzle) }));
                    }
                    self.prose.note_line(line.text.unwrap_or_default());
                    Self::take_line(&mut self.sheet, &mut self.grouper, &line);
                }
                Ok(None) => {
                    self.sheet.close();
                    Self::collect_sheet(&mut self.sheet, &mut self.grouper);
                    self.grouper.close();
                    return self.pop().map(Ok);
                }
                Err(error) if error.kind() == ErrorKind::TimedOut => {
                    self.sheet.pause();
                    Self::collect_sheet(&mut self.sheet, &mut self.grouper);
                    self.grouper.pause();
                }
                Err(error) => return Some(Err(error)),
            }
        }
    }
}
