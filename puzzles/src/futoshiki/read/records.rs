//! Lines to records.
//!
//! Other programs lay futoshiki out as rows of numbers too, and a piece of such a file can pass for
//! a puzzle. So after numbers that make none, only a form that marks itself is accepted.

use std::collections::VecDeque;

use super::error::{Fault, ReadError};
use super::line::Line;
use super::{drawn, five_line, game_id, solution};
use crate::futoshiki::Puzzle;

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

/// The form of a record that takes several lines.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    FiveLine,
    /// A drawn grid that ends where its frame does.
    Framed,
    /// A drawn grid that ends once it is square.
    Bare,
}

/// What was read last, if what follows decides what it was.
enum Pending {
    /// Words from this line on: a caption if a grid follows.
    Words(u64),
    /// Five lines with a fault, unless they open another layout.
    FiveLines(Record),
    /// Another layout, which has been reported.
    Layout,
}

#[derive(Default)]
pub(super) struct Records {
    pub ready: VecDeque<Record>,
    /// The record that is being gathered.
    open: Option<(Form, Vec<Line>)>,
    pending: Option<Pending>,
}

impl Records {
    pub fn push(&mut self, number: u64, line: &str) {
        let Some(text) = without_comment(line) else { return };
        let solved = || solution::parse(text).filter(|_| self.open.is_none()).map(Ok);
        if let Some(puzzle) = game_id::find(text).map(game_id::parse).or_else(solved) {
            self.finish();
            let puzzle = puzzle.map_err(|kind| kind.at(number));
            return self.ready.push_back(Record { line: number, puzzle });
        }
        let form = match text.trim() {
            top if top.trim_start_matches('┌').trim_matches('─') == "┐" => Form::Framed,
            side if five_line::opens(side) => Form::FiveLine,
            _ => Form::Bare,
        };
        match (&self.open, form) {
            (Some((Form::Bare, _)), Form::FiveLine) | (_, Form::Framed) => self.close(),
            (None, Form::Bare) if is_filler(number, text) => return,
            (None, Form::Bare) if text.matches(char::is_alphabetic).count() > 2 => {
                return self.words(number);
            }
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

    /// The line spoils the record that it stands in.
    pub fn refuse_long_line(&mut self, number: u64) {
        let line = self.open.take().map_or(number, |(_, lines)| lines[0].number);
        self.refuse_layout(line);
    }

    /// Hands over all that has been read.
    pub fn finish(&mut self) {
        self.close();
        match self.pending.take() {
            Some(Pending::Words(line)) => self.report_layout(line),
            Some(Pending::FiveLines(record)) => self.ready.push_back(record),
            Some(Pending::Layout) | None => {}
        }
    }

    fn words(&mut self, line: u64) {
        if matches!(self.pending, None | Some(Pending::FiveLines(_))) {
            self.finish();
            self.pending = Some(Pending::Words(line));
        }
    }

    fn close(&mut self) {
        let Some((form, lines)) = self.open.take() else { return };
        let line = lines[0].number;
        let is_accepted = match (form, &self.pending) {
            (Form::Framed, _) => true,
            (_, Some(Pending::Layout)) | (Form::Bare, Some(Pending::FiveLines(_))) => false,
            (Form::Bare, _) => lines.iter().any(drawn::has_sign),
            (Form::FiveLine, _) => true,
        };
        if !is_accepted {
            return self.refuse_layout(line);
        }
        if let Some(Pending::FiveLines(record)) = self.pending.take() {
            self.ready.push_back(record);
        }
        let parse = if form == Form::FiveLine { five_line::parse } else { drawn::parse };
        let record = Record { line, puzzle: parse(&lines) };
        if form != Form::FiveLine || record.puzzle.is_ok() {
            self.ready.push_back(record);
        } else if is_side_and_grid(&lines) {
            self.refuse_layout(line);
        } else {
            self.pending = Some(Pending::FiveLines(record));
        }
    }

    /// `line` is in another layout, and so is whatever was pending before it.
    fn refuse_layout(&mut self, line: u64) {
        match self.pending.replace(Pending::Layout) {
            Some(Pending::Layout) => {}
            Some(Pending::Words(first) | Pending::FiveLines(Record { line: first, .. })) => {
                self.report_layout(first);
            }
            None => self.report_layout(line),
        }
    }

    fn report_layout(&mut self, line: u64) {
        self.ready.push_back(Record { line, puzzle: Err(Fault::Layout.at(line)) });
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

/// Whether a line outside any record is blank, a rule, a Markdown fence, or the header of a table.
fn is_filler(number: u64, text: &str) -> bool {
    let is_name = |c: char| c.is_alphabetic() || " _\",;\t".contains(c);
    let is_header = number == 1 && text.contains([',', ';']) && text.chars().all(is_name);
    text.trim().is_empty() || drawn::is_rule(text) || text.starts_with("```") || is_header
}

/// A small grid below its side ends where five lines do, and leaves nothing over to give it away.
fn is_side_and_grid(lines: &[Line]) -> bool {
    let rows = &lines[1..];
    lines[0].text.trim().parse() == Ok(rows.len())
        && rows.iter().all(|row| drawn::width(&row.text) == rows.len())
}

/// One blank line is a gap with no signs, but two end even a grid that is short of rows.
fn bare_grid_has_ended(lines: &[Line]) -> bool {
    let rows = lines.iter().filter(|line| drawn::width(&line.text) > 0).count();
    rows >= drawn::width(&lines[0].text)
        || lines.iter().rev().take(2).all(|line| line.text.trim().is_empty())
}
