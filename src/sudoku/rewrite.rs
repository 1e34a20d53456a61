//! What `transform` and `canonical` share: a batch job that writes grids for each grid read.

use std::io;

use clap::Args;
use csp_puzzles::sudoku::{Puzzle, ReadOptions, Reader, Record};
use csp_strategies::json::Rules;
use serde::Serialize;

use super::args::InputArgs;
use super::why;
use crate::batch::{BatchArgs, Job, Report};
use crate::input::{Input, Source};
use crate::output::{Exit, Format};

#[derive(Args)]
pub struct RewriteArgs {
    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    pub input: InputArgs,
}

/// The part of the work that differs between commands.
pub trait Rewrite: Sync {
    /// Writes the result of `case`, or else writes nothing and says why there is none.
    fn write(&self, case: &Case<'_>, format: Format, report: &mut Report) -> Result<(), String>;
}

/// One copy of a puzzle.
pub struct Case<'a> {
    /// The place among the batch's results, from 0.
    pub index: u64,
    pub line: u64,
    pub puzzle: &'a Puzzle,
    /// Notes go with a record's first copy only.
    pub is_first: bool,
}

impl RewriteArgs {
    /// Writes `copies` results for each record of `inputs`.
    pub fn run(
        &self,
        rewrite: &impl Rewrite,
        inputs: &[Input],
        copies: u64,
        format: Format,
    ) -> anyhow::Result<Exit> {
        let job = Rewrites { rewrite, read: self.input.read_options(), copies, format };
        Ok(self.batch.run(&job, inputs)?.exit)
    }
}

/// Yields each record several times, so that copies are streamed and shared out as records are.
struct Copies {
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

#[derive(Serialize)]
struct Refused {
    puzzle: Option<String>,
    #[serde(flatten)]
    rules: Option<Rules>,
    status: &'static str,
    error: String,
}

struct Rewrites<'a, R> {
    rewrite: &'a R,
    read: ReadOptions,
    copies: u64,
    format: Format,
}

impl<R: Rewrite> Job for Rewrites<'_, R> {
    type Record = Record;
    type Records = Vec<Record>;
    type Reader = Copies;

    fn reader(&self, source: Source) -> Copies {
        Copies { reader: self.read.read(source), copies: self.copies, due: None }
    }

    fn offset(copies: &Copies) -> u64 {
        copies.reader.offset()
    }

    fn add(&self, records: &mut Vec<Record>, record: Record) -> usize {
        let cells = record.puzzle.as_ref().map_or(0, |puzzle| puzzle.grid.shape().cell_count());
        records.push(record);
        1 + cells / 32
    }

    fn run(&self, records: &mut Vec<Record>, report: &mut Report) {
        for (index, record) in (report.preceding()..).zip(records.drain(..)) {
            let is_first = index.is_multiple_of(self.copies);
            let (line, note, error) = match &record.puzzle {
                Ok(puzzle) => {
                    let case = Case { index, line: record.line, puzzle, is_first };
                    let Err(error) = self.rewrite.write(&case, self.format, report) else {
                        continue;
                    };
                    (record.line, error.clone(), error)
                }
                Err(error) => (error.line, why::unreadable(&error.kind), error.to_string()),
            };
            match self.format {
                Format::Json => {
                    let puzzle = record.puzzle.ok();
                    report.json(&Refused {
                        rules: puzzle.as_ref().map(|it| Rules::of(&it.grid)),
                        puzzle: puzzle.map(|it| it.grid.line(it.alphabet).to_string()),
                        status: "invalid",
                        error,
                    });
                }
                Format::Grid | Format::Line => report.out.extend(b"invalid\n"),
            }
            if is_first {
                report.fail(Exit::Invalid, line, note);
            }
        }
    }
}
