//! OpenSudoku's XML: a `game` element for each puzzle, with its cells in `data` or, from version 3
//! of the file, in `cells_data`.
//!
//! Those are 81 digits or, for a game in progress, `version: N` and then `value|notes|editable|`
//! for each cell. Notes are a list in version 1, and later a bit for each digit. After them,
//! version 2 may have an empty field, 4 has a second set of notes, and 5 has that and a colour.

use std::io::{self, BufRead, ErrorKind, Read};
use std::mem;

use quick_xml::XmlVersion;
use quick_xml::errors::Error;
use quick_xml::events::{BytesStart, Event};

use super::error::{MAX_NESTING, fault, refusal};
use super::{Puzzle, ReadError, ReadOptions, Record, cells, embedded};
use crate::sudoku::{Digit, DigitSet};
use crate::text::{Lines, MAX_LINE};

pub(in super::super) struct OpenSudoku {
    options: ReadOptions,
    /// The line where the next event starts.
    line: u64,
    /// The last byte of the event before it.
    last: u8,
    depth: usize,
}

impl OpenSudoku {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, line: 1, last: 0, depth: 0 }
    }

    pub fn next<R: Read>(&mut self, lines: &mut Lines<R>) -> io::Result<Option<Record>> {
        let source = LineCounter { lines, line: self.line, last: self.last };
        let (mut parser, mut buffer) = (quick_xml::Reader::from_reader(source.take(0)), Vec::new());
        // The parser starts after the last game, within elements that it has not seen open.
        let config = parser.config_mut();
        (config.allow_unmatched_ends, config.check_end_names) = (true, false);
        config.allow_dangling_amp = true;
        let cause = loop {
            buffer.clear();
            parser.get_mut().set_limit(MAX_LINE as u64);
            let record = match parser.read_event_into(&mut buffer) {
                Err(Error::Io(error)) => return Err(io::Error::new(error.kind(), error)),
                _ if parser.get_ref().limit() == 0 => {
                    break format!("a tag does not end within {MAX_LINE} bytes");
                }
                Ok(Event::Eof) if self.depth == 0 => return Ok(None),
                Ok(Event::Eof) | Err(Error::Syntax(_)) => break "the XML is cut short".into(),
                Ok(event) => match self.take(&event) {
                    Ok(record) => record,
                    Err(cause) => break cause,
                },
                Err(error) => break format!("this is not valid XML: {error}"),
            };
            let counter = parser.get_ref().get_ref();
            (self.line, self.last) = (counter.line, counter.last);
            if record.is_some() {
                return Ok(record);
            }
        };
        self.depth = 0;
        lines.abandon();
        Ok(Some(refusal(self.line, cause)))
    }

    /// The record of `event`, or why the document cannot be read on.
    fn take(&mut self, event: &Event<'_>) -> Result<Option<Record>, String> {
        let (Event::Start(tag) | Event::Empty(tag)) = event else {
            self.depth = self.depth.saturating_sub(matches!(event, Event::End(_)).into());
            return Ok(None);
        };
        let name = tag.name().0.to_ascii_lowercase();
        if self.depth == 0 && name != "opensudoku" {
            return Err(format!("the only XML that is read is <opensudoku>, not <{name:.30}>"));
        }
        self.depth += usize::from(matches!(event, Event::Start(_)));
        if self.depth > MAX_NESTING {
            return Err(format!("elements are nested past the limit of {MAX_NESTING}"));
        }
        Ok((name == "game").then(|| Record { line: self.line, puzzle: self.game(tag) }))
    }

    fn game(&self, tag: &BytesStart<'_>) -> Result<Puzzle, ReadError> {
        let line = self.line;
        let attribute = |name| tag.try_get_attribute(name).map_err(|error| fault(line, error));
        let data = attribute("cells_data")?.or(attribute("data")?);
        let data = data.ok_or_else(|| fault(line, "the game has no data attribute"))?;
        let data = data.normalized_value(XmlVersion::Implicit1_0).map_err(|e| fault(line, e))?;
        let (version, fields) = match data.trim().strip_prefix("version:") {
            Some(rest) => rest.trim_start().split_once(char::is_whitespace).unwrap_or_default(),
            None if data.matches('|').count() > 2 * 81 => ("1", data.trim()),
            None => return embedded::puzzle(line, &data, self.options),
        };
        let (width, form) = match version {
            "1" | "2" | "3" => (3, "value|notes|editable"),
            "4" => (4, "value|notes|notes|editable"),
            "5" => (5, "value|notes|notes|colour|editable"),
            _ => {
                return Err(fault(
                    line,
                    format_args!("cells of version {version:.9} are not read"),
                ));
            }
        };
        // As in the app, an empty field does not count.
        let fields = Vec::from_iter(fields.split('|').map(str::trim).filter(|it| !it.is_empty()));
        let cells = fields.chunks(width).enumerate().map(|(index, fields)| {
            let place = format_args!("cell {} is not {form}", index + 1);
            saved_cell(version, fields)
                .filter(|_| fields.len() == width)
                .ok_or_else(|| fault(line, place))
        });
        let cells = cells.collect::<Result<Vec<_>, _>>()?;
        let givens = cells.iter().map(|cell| if cell.is_given { cell.value } else { 0 });
        let puzzle = cells::of_values(line, givens, self.options)?;
        let filled = cells::of_values(line, cells.iter().map(|cell| cell.value), self.options)?;
        let mut game = puzzle.game();
        game.enter_all(&filled.grid);
        game.adopt_marks(cells.iter().map(|cell| cell.notes));
        Ok(puzzle.with_game(game))
    }
}

/// The input as the parser takes it, with the number of the line that it has reached.
struct LineCounter<'l, R: Read> {
    lines: &'l mut Lines<R>,
    line: u64,
    last: u8,
}

impl<R: Read> Read for LineCounter<'_, R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.fill_buf()?.read(out).inspect(|&count| self.consume(count))
    }
}

impl<R: Read> BufRead for LineCounter<'_, R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        // The parser retries an interrupted read.
        self.lines.fill_buf().map_err(|error| match error.kind() {
            ErrorKind::TimedOut => ErrorKind::Interrupted.into(),
            _ => error,
        })
    }

    fn consume(&mut self, count: usize) {
        for &byte in &self.lines.ahead()[..count] {
            let last = mem::replace(&mut self.last, byte);
            self.line += u64::from(byte == b'\r' || (byte == b'\n' && last != b'\r'));
        }
        self.lines.consume(count);
    }
}

struct SavedCell {
    value: u8,
    notes: DigitSet,
    is_given: bool,
}

fn saved_cell(version: &str, fields: &[&str]) -> Option<SavedCell> {
    let &[value, ref middle @ .., editable @ ("0" | "1")] = fields else { return None };
    let digit = |word: &str| Digit::new(word.parse().ok().filter(|&digit| digit <= 9)?);
    let mut notes = DigitSet::EMPTY;
    // The corner and the centre of a cell each have a set.
    for &field in middle.iter().take(2) {
        notes |= match (version, field) {
            (_, "-") => DigitSet::EMPTY,
            ("1", list) => list.split_terminator(',').map(digit).collect::<Option<_>>()?,
            (_, bits) => DigitSet::from_bits(bits.parse().ok().filter(|&bits| bits < 1 << 9)?),
        };
    }
    Some(SavedCell { value: value.parse().ok()?, notes, is_given: editable == "0" })
}
