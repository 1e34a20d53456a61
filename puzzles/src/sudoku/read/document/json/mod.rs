//! JSON and JSON Lines. `scan` cuts the input into values, and `walk` finds the puzzles in each.

mod grid;
mod node;
mod object;
mod scan;
mod walk;

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};

use self::node::Node;
pub(in crate::sudoku) use self::object::{FORMAT, VERSION};
use self::scan::{Piece, Scanner};
use self::walk::{Records, listed, records};
use super::error::refusal;
use super::{ReadError, ReadOptions, Record};
use crate::sudoku::Shape;
use crate::sudoku::read::row::Row;
use crate::text::Lines;

/// The most bad records that may come before the first puzzle.
const MAX_FAULTS: usize = 10_000;

self_cell::self_cell!(
    /// The text of a value, and its records that are yet to be handed out.
    struct Open {
        owner: String,
        #[covariant]
        dependent: Records,
    }
);

pub(in super::super) struct Json {
    options: ReadOptions,
    scanner: Scanner,
    /// Lists of cells that stood alone, and may be the rows of one grid.
    rows: Vec<Row>,
    ready: VecDeque<Record>,
    /// The value whose records follow those that are ready.
    open: Option<Open>,
    /// No puzzle has come yet, so this may be JSON of another kind.
    is_unconfirmed: bool,
    /// The records that came while it was.
    held: VecDeque<Record>,
}

impl Json {
    pub fn new(options: ReadOptions) -> Self {
        Self {
            options,
            scanner: Scanner::default(),
            rows: Vec::new(),
            ready: VecDeque::new(),
            open: None,
            is_unconfirmed: true,
            held: VecDeque::new(),
        }
    }

    /// The next record. JSON that has no puzzle at all is one error.
    pub fn next<R: Read>(&mut self, lines: &mut Lines<R>) -> io::Result<Option<Record>> {
        while self.is_unconfirmed {
            match self.read(lines) {
                Ok(Some(record)) if record.puzzle.is_ok() || self.held.len() < MAX_FAULTS => {
                    self.is_unconfirmed = record.puzzle.is_err();
                    self.held.push_back(record);
                }
                Ok(more) if self.held.len() > 1 => {
                    let first = self.held.pop_front().and_then(|record| record.puzzle.err());
                    *self = Self::new(self.options);
                    lines.abandon();
                    let part = if more.is_some() { "the start of " } else { "" };
                    return Ok(first.map(|ReadError { line, kind }| {
                        let cause = format!("{part}this JSON has no sudoku that can be read");
                        refusal(line, format_args!("{cause} (the first fault: {kind})"))
                    }));
                }
                // A writer that has gone quiet may be waiting for its answers.
                Err(error) if error.kind() != ErrorKind::TimedOut || self.held.is_empty() => {
                    return Err(error);
                }
                _ => self.is_unconfirmed = false,
            }
        }
        self.held.pop_front().map_or_else(|| self.read(lines), |record| Ok(Some(record)))
    }

    fn read<R: Read>(&mut self, lines: &mut Lines<R>) -> io::Result<Option<Record>> {
        while self.ready.is_empty() {
            if let Some(open) = &mut self.open {
                match open.with_dependent_mut(|_, records| records.next()) {
                    None => self.open = None,
                    record => return Ok(record),
                }
            }
            match self.scanner.ready.pop_front() {
                Some(Ok(piece)) => self.take(piece),
                Some(Err(error)) => {
                    self.close_rows();
                    self.ready.push_back(Record { line: error.line, puzzle: Err(error) });
                }
                None if !lines.ahead().is_empty() => {
                    let before = self.scanner.content();
                    lines.consume(self.scanner.feed(lines.ahead()));
                    // A value is bounded by its size, and may take its time to arrive.
                    if self.scanner.content() != before {
                        lines.seek_record();
                    }
                    if self.scanner.has_given_up {
                        lines.abandon();
                    }
                }
                None => match lines.look_further() {
                    Ok(true) => {}
                    Ok(false) => {
                        self.scanner.close();
                        if self.scanner.ready.is_empty() {
                            self.close_rows();
                            break;
                        }
                    }
                    Err(error) if error.kind() == ErrorKind::TimedOut && self.holds_puzzles() => {
                        self.close_rows();
                    }
                    Err(error) => return Err(error),
                },
            }
        }
        Ok(self.ready.pop_front())
    }

    fn holds_puzzles(&self) -> bool {
        !self.rows.is_empty() && self.rows.iter().all(|row| grid::may_be_whole(row, self.options))
    }

    fn take(&mut self, Piece { line, text }: Piece) {
        let text = String::from_utf8(text)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned());
        let mut row = None;
        self.open = Some(Open::new(text, |text| match Node::root(line, text) {
            Ok(node) => {
                row = node.row().filter(|row| (1..=Shape::MAX_SIDE).contains(&row.len()));
                if row.is_some() { listed([]) } else { records(node, self.options) }
            }
            Err(error) => listed([Record { line, puzzle: Err(error) }]),
        }));
        let Some(row) = row else { return self.close_rows() };
        let is_whole = self.options.shape.is_some() || row.repeats();
        self.rows.push(row);
        if self.rows.len() >= self.rows[0].len() || (is_whole && self.holds_puzzles()) {
            self.close_rows();
        }
    }

    /// Makes records of the rows that are held.
    fn close_rows(&mut self) {
        self.ready.extend(grid::of_rows(&std::mem::take(&mut self.rows), self.options));
    }
}
