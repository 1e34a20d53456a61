//! JSON and JSON Lines. `values` gives the values of the input, and `walk` finds the puzzles in each.

mod grid;
mod node;
mod object;
mod python;
mod rules;
mod values;
mod walk;
mod window;

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};

use self::node::Node;
pub(in crate::sudoku) use self::object::{FORMAT, VERSION};
use self::values::Values;
use self::walk::{Records, records};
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
    values: Values,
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
            values: Values::new(),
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
            match self.values.next(lines) {
                Ok(Some(Ok((line, text)))) => self.take(line, text),
                Ok(Some(Err(error))) => {
                    self.close_rows();
                    self.ready.push_back(Record { line: error.line, puzzle: Err(error) });
                }
                Ok(None) => {
                    self.close_rows();
                    break;
                }
                Err(error) if error.kind() == ErrorKind::TimedOut && self.holds_puzzles() => {
                    self.close_rows();
                }
                Err(error) => return Err(error),
            }
        }
        Ok(self.ready.pop_front())
    }

    fn holds_puzzles(&self) -> bool {
        !self.rows.is_empty() && self.rows.iter().all(|row| grid::may_be_whole(row, self.options))
    }

    fn take(&mut self, line: u64, text: String) {
        let Some(row) = Node::root(line, &text).row().filter(|row| row.len() > 0) else {
            let open = Open::new(text, |text| records(Node::root(line, text), self.options));
            self.open = Some(open);
            return self.close_rows();
        };
        if row.len() > Shape::MAX_SIDE {
            self.close_rows();
            return self.ready.extend(grid::of_rows(&[row], self.options));
        }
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
