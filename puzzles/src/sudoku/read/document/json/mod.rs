//! The puzzles in JSON values: grids as lists or strings, objects that hold one, and lists of those.

mod node;
mod object;

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};
use std::iter;

use self::node::Node;
use super::super::row::Row;
use super::scan::{Piece, Scanner};
use super::{MAX_GRID, ReadError, ReadOptions, Record, cells, refusal};
use crate::sudoku::Shape;
use crate::text::Lines;

/// The most bad records that may come before the first puzzle.
const MAX_FAULTS: usize = 10_000;

/// Records that are made only as they are asked for, since one value may hold millions.
type Records<'t> = Box<dyn Iterator<Item = Record> + Send + Sync + 't>;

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
    is_doubted: bool,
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
            is_doubted: true,
            held: VecDeque::new(),
        }
    }

    /// The next record. JSON that has no puzzle at all is one error.
    pub fn next<R: Read>(&mut self, lines: &mut Lines<R>) -> io::Result<Option<Record>> {
        while self.is_doubted {
            match self.read(lines) {
                Ok(Some(record)) if record.puzzle.is_ok() || self.held.len() < MAX_FAULTS => {
                    self.is_doubted = record.puzzle.is_err();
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
                _ => self.is_doubted = false,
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
        !self.rows.is_empty() && self.rows.iter().all(|row| cells::may_be_whole(row, self.options))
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
        self.ready.extend(cells::of_rows(&std::mem::take(&mut self.rows), self.options));
    }
}

fn listed<'t>(
    records: impl IntoIterator<Item = Record, IntoIter: Send + Sync + 't>,
) -> Records<'t> {
    Box::new(records.into_iter())
}

/// `records`, or if there are none, one that is refused for `cause`.
fn or_refusal<'t>(mut records: Records<'t>, line: u64, cause: &str) -> Records<'t> {
    let first = records.next().unwrap_or_else(|| refusal(line, cause));
    listed(iter::once(first).chain(records))
}

/// The records of a value that should hold puzzles.
fn records(node: Node<'_>, options: ReadOptions) -> Records<'_> {
    let line = node.line;
    if node.is_object() {
        let cause = "this object has no grid; put one under \"puzzle\"";
        return or_refusal(object::records(node, options), line, cause);
    }
    if let Some(text) = node.parse::<String>() {
        return listed([Record { line, puzzle: cells::of_text(line, &text, options) }]);
    }
    let as_grid = match node.text.len() > MAX_GRID {
        true => node
            .items()
            .take(Shape::MAX_SIDE)
            .all(|item| is_part_of_grid(item, options))
            .then(|| vec![refusal(line, "this list has far too many cells or rows for a grid")]),
        false => grid(node, options),
    };
    as_grid
        .map_or_else(|| listed(node.items().flat_map(move |item| records(item, options))), listed)
}

fn is_part_of_grid(item: Node<'_>, options: ReadOptions) -> bool {
    cells::symbol(item.text).is_some()
        || item.row().is_some_and(|row| !cells::may_be_whole(&row, options))
}

/// The records of a value that is no string or object, unless its items are to be read one by one.
fn grid(node: Node<'_>, options: ReadOptions) -> Option<Vec<Record>> {
    let (line, items) = (node.line, Vec::from_iter(node.items()));
    if items.is_empty() {
        return Some(vec![refusal(line, format_args!("{:.30} is not a grid", node.text))]);
    }
    if let Some(row) =
        node.row().filter(|_| items.iter().any(|item| item.text != "null") || items.len() > 9)
    {
        return Some(cells::of_rows(&[row], options));
    }
    if let Some(rows) = items.iter().map(|item| item.row()).collect::<Option<Vec<_>>>() {
        return Some(cells::of_rows(&rows, options));
    }
    // One slip in a grid is one error, and not one for each of its rows or cells.
    if 2 * items.iter().filter(|&&item| is_part_of_grid(item, options)).count() > items.len() {
        let odd =
            items.iter().find(|item| item.row().is_none() && cells::symbol(item.text).is_none());
        let line = odd.map_or(line, |item| item.line);
        return Some(vec![refusal(line, "each cell must be one number, one symbol or null")]);
    }
    // Short strings may be rows, which the reader of lines tells from small puzzles.
    let is_short = |text: &String| {
        text.len() <= Shape::MAX_SIDE && !text.trim().is_empty() && !text.contains(['\n', '\r'])
    };
    let texts = node.parse::<Vec<String>>()?;
    (texts.len() <= Shape::MAX_SIDE && texts.iter().all(is_short))
        .then(|| cells::records(line, &texts.join("\n"), options))
}
