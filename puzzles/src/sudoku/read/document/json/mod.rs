//! The puzzles in JSON values: grids as lists or strings, objects that hold one, and lists of those.

mod node;
mod object;

use std::collections::VecDeque;
use std::io::{self, ErrorKind, Read};

use self::node::Node;
use super::super::row::Row;
use super::scan::{Piece, Scanner};
use super::{ReadOptions, Record, cells, refusal};
use crate::sudoku::Shape;
use crate::text::Lines;

pub(in super::super) struct Json {
    options: ReadOptions,
    scanner: Scanner,
    /// Lists of cells that stood alone, and may be the rows of one grid.
    rows: Vec<Row>,
    ready: VecDeque<Record>,
}

impl Json {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, scanner: Scanner::default(), rows: Vec::new(), ready: VecDeque::new() }
    }

    pub fn next<R: Read>(&mut self, lines: &mut Lines<R>) -> io::Result<Option<Record>> {
        while self.ready.is_empty() {
            match self.scanner.ready.pop_front() {
                Some(Ok(piece)) => self.take(&piece),
                Some(Err(error)) => self.add(vec![Record { line: error.line, puzzle: Err(error) }]),
                None if !lines.ahead().is_empty() => {
                    lines.consume(self.scanner.feed(lines.ahead()));
                    if self.scanner.has_given_up {
                        lines.abandon();
                    }
                }
                None => match lines.look_further() {
                    Ok(true) => {}
                    Ok(false) => {
                        self.scanner.close();
                        if self.scanner.ready.is_empty() {
                            self.add(Vec::new());
                            break;
                        }
                    }
                    Err(error) if error.kind() == ErrorKind::TimedOut && self.holds_puzzles() => {
                        self.add(Vec::new());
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

    fn take(&mut self, piece: &Piece) {
        let text = String::from_utf8_lossy(&piece.text);
        let node = match Node::root(piece.line, &text) {
            Ok(node) => node,
            Err(error) => return self.add(vec![Record { line: piece.line, puzzle: Err(error) }]),
        };
        let Some(row) = node.row().filter(|row| (1..=Shape::MAX_SIDE).contains(&row.len())) else {
            return self.add(records(node, self.options));
        };
        let is_whole = self.options.shape.is_some() || row.repeats();
        self.rows.push(row);
        if self.rows.len() >= self.rows[0].len() || (is_whole && self.holds_puzzles()) {
            self.add(Vec::new());
        }
    }

    /// Adds the records of the rows that are held, and then `records`.
    fn add(&mut self, records: Vec<Record>) {
        self.ready.extend(cells::of_rows(&std::mem::take(&mut self.rows), self.options));
        self.ready.extend(records);
    }
}

/// The records of a value that should hold puzzles.
fn records(node: Node<'_>, options: ReadOptions) -> Vec<Record> {
    let line = node.line;
    if let Some(text) = node.parse::<String>() {
        return vec![Record { line, puzzle: cells::of_text(line, &text, options) }];
    }
    if let Some(members) = node.members() {
        let found = object::records(line, &members, options);
        let cause = "this object has no grid; put one under \"puzzle\"";
        return if found.is_empty() { vec![refusal(line, cause)] } else { found };
    }
    let Some(items) = node.items().filter(|items| !items.is_empty()) else {
        return vec![refusal(line, format_args!("{:.30} is not a grid", node.text))];
    };
    if let Some(row) =
        node.row().filter(|_| items.iter().any(|item| item.text != "null") || items.len() > 9)
    {
        return cells::of_rows(&[row], options);
    }
    if let Some(rows) = items.iter().map(|item| item.row()).collect::<Option<Vec<_>>>() {
        return cells::of_rows(&rows, options);
    }
    // One slip in a grid is one error, and not one for each of its rows or cells.
    let rows = items
        .iter()
        .filter(|item| item.row().is_some_and(|row| !cells::may_be_whole(&row, options)));
    let cells = items.iter().filter(|item| cells::symbol(item.text).is_some());
    if 2 * (rows.count() + cells.count()) > items.len() {
        let odd =
            items.iter().find(|item| item.row().is_none() && cells::symbol(item.text).is_none());
        let line = odd.map_or(line, |item| item.line);
        return vec![refusal(line, "each cell must be one number, one symbol or null")];
    }
    // Short strings may be rows, which the reader of lines tells from small puzzles.
    let is_short = |text: &String| {
        text.len() <= Shape::MAX_SIDE && !text.trim().is_empty() && !text.contains(['\n', '\r'])
    };
    match node.parse::<Vec<String>>() {
        Some(texts) if texts.len() <= Shape::MAX_SIDE && texts.iter().all(is_short) => {
            cells::records(line, &texts.join("\n"), options)
        }
        _ => items.into_iter().flat_map(|item| records(item, options)).collect(),
    }
}
