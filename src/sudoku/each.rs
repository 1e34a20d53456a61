//! The batch job of the commands that answer each puzzle by itself.

use std::io;
use std::time::Duration;

use csp_api::batch::{Job, Report, Source};
use csp_api::game::Play;
use csp_api::text::Format;
use csp_api::{Deadline, Error};
use csp_puzzles::sudoku::{Alphabet, Grid, Puzzle, ReadOptions, Reader, Record};
use serde::Serialize;

use super::why;
use crate::output::Exit;

/// The part of the work that differs between commands.
pub trait Command: Sync {
    /// How many cells are as much work as a 9x9 on the kernel.
    const CELLS_PER_WEIGHT: usize = 2;

    /// Whether the results are in the input's alphabet.
    const KEEPS_ALPHABET: bool = true;

    /// Writes the result of `case` and names its outcome, or else writes nothing.
    fn answer(&self, case: &Case<'_>, report: &mut Report) -> Result<&'static str, Error>;

    /// Writes the result of a record that has no answer.
    fn refuse(&self, refusal: &Refusal<'_>, report: &mut Report) {
        refusal.write((), report);
    }
}

/// One copy of a puzzle.
pub struct Case<'a> {
    /// The place among the batch's results, from 0.
    pub index: u64,
    pub line: u64,
    pub puzzle: &'a Puzzle,
    pub format: Format,
    pub deadline: Deadline,
}

impl Case<'_> {
    pub fn play(&self) -> Play {
        Play { position: self.puzzle.position(), alphabet: self.puzzle.alphabet }
    }

    /// `error`, with the option that would help.
    pub fn advised(&self, error: &Error) -> String {
        why::advised(error.kind, error, &self.puzzle.grid, self.index).to_string()
    }
}

/// Why a record has no answer.
pub struct Refusal<'a> {
    pub index: u64,
    pub format: Format,
    pub status: &'static str,
    error: &'a str,
    puzzle: Option<(&'a Grid, Alphabet)>,
}

impl Refusal<'_> {
    /// Writes the status as a line, or a JSON record that has the `blank` fields too.
    pub fn write(&self, blank: impl Serialize, report: &mut Report) {
        report.refuse(self.format, self.puzzle, (self.status, self.error), blank);
    }
}

/// Writes so many `copies` of a result for each record.
pub struct Each<'a, C> {
    pub command: &'a C,
    pub read: ReadOptions,
    pub copies: u64,
    pub format: Format,
    pub timeout: Option<Duration>,
}

/// Yields each record several times, so that copies are streamed and shared out as records are.
pub struct Copies {
    reader: Reader<Source>,
    copies: u64,
    /// The record in hand, and how many more times it is due.
    due: Option<(Record, u64)>,
}

impl Iterator for Copies {
    type Item = io::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        let (record, due) = match self.due.take() {
            Some(due) => due,
            None => match self.reader.next()? {
                Ok(record) => (record, self.copies),
                failure => return Some(failure),
            },
        };
        self.due = (due > 1).then(|| (record.clone(), due - 1));
        Some(Ok(record))
    }
}

impl<C: Command> Job for Each<'_, C> {
    type Record = Record;
    type Records = Vec<Record>;
    type Reader = Copies;

    fn reader(&self, source: Source) -> Copies {
        let reader = self.read.time_limit(self.timeout).read(source);
        Copies { reader, copies: self.copies, due: None }
    }

    fn offset(copies: &Copies) -> u64 {
        copies.reader.offset()
    }

    fn add(&self, records: &mut Vec<Record>, record: Record) -> usize {
        let cells = record.puzzle.as_ref().map_or(0, |puzzle| puzzle.grid.shape().cell_count());
        records.push(record);
        1 + cells / C::CELLS_PER_WEIGHT
    }

    fn run(&self, records: &mut Vec<Record>, report: &mut Report) {
        for (index, record) in (report.preceding()..).zip(records.drain(..)) {
            let drawings = record.puzzle.as_ref().ok().and_then(Puzzle::drawings);
            let outcome =
                report.beside(record.line, drawings, |it| self.answer(index, &record, it));
            report.count(outcome);
        }
    }
}

impl<C: Command> Each<'_, C> {
    fn answer(&self, index: u64, record: &Record, report: &mut Report) -> &'static str {
        // Notes go with a record's first copy only.
        let (format, is_first) = (self.format, index.is_multiple_of(self.copies));
        let (status, exit, line, error, note) = match &record.puzzle {
            Ok(puzzle) => {
                if puzzle.alphabet_assumed && is_first && C::KEEPS_ALPHABET {
                    report.note(record.line, why::ALPHABET_ASSUMED);
                }
                let deadline = Deadline::after(self.timeout);
                let case = Case { index, line: record.line, puzzle, format, deadline };
                match self.command.answer(&case, report) {
                    Ok(outcome) => return outcome,
                    Err(error) => {
                        let words = case.advised(&error);
                        (error.kind.status(), error.kind.exit(), record.line, words.clone(), words)
                    }
                }
            }
            Err(error) => {
                let note = why::unreadable(&error.kind);
                ("invalid", Exit::Invalid, error.line, error.to_string(), note)
            }
        };
        let puzzle = record.puzzle.as_ref().ok().map(|puzzle| (&puzzle.grid, puzzle.alphabet));
        self.command.refuse(&Refusal { index, format, status, error: &error, puzzle }, report);
        if is_first {
            report.fail(exit, line, note);
        }
        status
    }
}
