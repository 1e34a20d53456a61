//! What `explain`, `hint` and `rate` share: their options, and the batch job over positions.

use std::io::{self, IsTerminal};
use std::time::Duration;

use clap::Args;
use csp_puzzles::sudoku::{
    Alphabet, Answer, Candidate, Position, Puzzle, ReadOptions, Reader, Record, Solver,
};
use csp_strategies::json::Rules;
use csp_strategies::{Error, Explainer, Ladder};
use serde::Serialize;

use super::args::{InputArgs, LayoutArgs};
use super::search::Found;
use super::why;
use crate::batch::{BatchArgs, Job, Report};
use crate::input::{Input, Source};
use crate::output::{Exit, Format};
use crate::{engine, solving};

#[derive(Args)]
pub struct StudyArgs {
    /// How to show the results [default: grid on a terminal, line in a pipe or for a long file]
    #[arg(long)]
    format: Option<Format>,

    /// Give up on a puzzle after this long
    #[arg(long, value_name = "SECONDS", value_parser = engine::seconds)]
    pub timeout: Option<Duration>,

    #[command(flatten)]
    batch: BatchArgs,

    #[command(flatten)]
    pub input: InputArgs,
}

/// The part of the work that differs between commands.
pub trait Study: Sync {
    /// Writes the result of `case` and names its outcome, or else writes nothing.
    fn answer(&self, case: &Case, format: Format, report: &mut Report) -> Outcome;

    /// Writes the result of a record that has no answer.
    fn refuse(&self, refusal: &Refusal, format: Format, report: &mut Report);
}

/// A word for the summary, or why there is no answer.
pub type Outcome = Result<&'static str, Error>;

/// A position to study.
pub struct Case {
    /// The place in the batch, from 0.
    pub index: u64,
    pub line: u64,
    pub position: Position,
    pub alphabet: Alphabet,
    timeout: Option<Duration>,
}

/// Why a record has no answer.
#[derive(Serialize)]
pub struct Refusal {
    puzzle: Option<String>,
    #[serde(flatten)]
    rules: Option<Rules>,
    pub status: &'static str,
    pub error: String,
    #[serde(skip)]
    pub index: u64,
    #[serde(skip)]
    pub exit: Exit,
}

impl Refusal {
    /// Writes the status as a line, or a JSON record that has the fields of `rest` too.
    pub fn write(&self, rest: impl Serialize, format: Format, report: &mut Report) {
        #[derive(Serialize)]
        struct Json<'a, T> {
            #[serde(flatten)]
            refusal: &'a Refusal,
            #[serde(flatten)]
            rest: T,
        }
        match format {
            Format::Json => report.json(&Json { refusal: self, rest }),
            Format::Grid | Format::Line => report.out.extend(self.status.bytes().chain([b'\n'])),
        }
    }
}

impl Case {
    /// The givens, on one line.
    pub fn puzzle(&self) -> String {
        self.position.givens().line(self.alphabet).to_string()
    }

    /// An explainer with the strategies that were asked for, in this case's alphabet.
    pub fn explainer(&self, ladder: &Ladder) -> Explainer {
        let explainer = Explainer::new().ladder(ladder.clone()).alphabet(self.alphabet);
        self.timeout.into_iter().fold(explainer, Explainer::time_limit)
    }

    /// Puts `error` in the words that `solve` has for it, and in this case's alphabet.
    pub fn refusal(&self, error: Error) -> Refusal {
        let Self { index, line, alphabet, .. } = *self;
        let puzzle = self.position.givens();
        let found = |answer| Found { index, line, puzzle, alphabet, answer, stats: None };
        let (blank, solved);
        let (status, exit, error) = match error {
            Error::Clash(_) | Error::NoSolution => {
                blank = Answer::default();
                ("unsolvable", Exit::No, why::unsolvable(&found(&blank)))
            }
            Error::SeveralSolutions(_) => {
                let solver = self.timeout.into_iter().fold(Solver::new(), Solver::time_limit);
                solved = solver.solve(puzzle);
                ("multiple", Exit::No, why::multiple(&found(&solved)).to_string())
            }
            Error::WrongEntry(entry) => ("mistake", Exit::No, self.wrong_entry(entry)),
            Error::WrongElimination(_) => ("mistake", Exit::No, error.to_string()),
            Error::OutOfTime => {
                let limit = engine::limit_name(Some(csp::Limit::Time));
                ("unknown", Exit::Limit, format!("reached {limit}"))
            }
            _ => ("unknown", Exit::Limit, error.to_string()),
        };
        Refusal {
            puzzle: Some(self.puzzle()),
            rules: Some(Rules::of(puzzle)),
            status,
            error,
            index,
            exit,
        }
    }

    fn wrong_entry(&self, Candidate { cell, digit }: Candidate) -> String {
        let grid = self.position.grid();
        let symbol = self.alphabet.symbol(digit, grid.shape());
        let wrong = format!("the {symbol} entered at {cell} is wrong");
        match grid.layout().peers(cell).find(|&peer| grid.get(peer) == Some(digit)) {
            Some(peer) => format!("{wrong}: it clashes with {peer}"),
            None => wrong,
        }
    }
}

impl StudyArgs {
    /// The options for one puzzle, which was not named as an input.
    pub fn of_one(format: Option<Format>, timeout: Option<Duration>, layout: LayoutArgs) -> Self {
        Self { format, timeout, batch: BatchArgs::ONE_THREAD, input: layout.into() }
    }

    /// Makes the format `grid`, as `option` needs, unless another was asked for.
    pub fn must_draw(&mut self, option: &str) -> anyhow::Result<()> {
        let format = *self.format.get_or_insert(Format::Grid);
        anyhow::ensure!(format == Format::Grid, "{option} draws grids, so it needs --format grid");
        Ok(())
    }

    pub fn run(&self, study: &impl Study, inputs: &[Input]) -> anyhow::Result<Exit> {
        let format = self.format.unwrap_or_else(|| solving::default_format(inputs));
        let job = Studies {
            study,
            read: self.input.read_options().time_limit(self.timeout),
            format,
            timeout: self.timeout,
        };
        let summary = self.batch.run(&job, inputs)?;
        if summary.records() > 1 && (format == Format::Grid || io::stderr().is_terminal()) {
            summary.show();
        }
        Ok(summary.exit)
    }
}

struct Studies<'a, S> {
    study: &'a S,
    read: ReadOptions,
    format: Format,
    timeout: Option<Duration>,
}

impl<S: Study> Job for Studies<'_, S> {
    type Record = Record;
    type Records = Vec<Record>;
    type Reader = Reader<Source>;

    fn reader(&self, source: Source) -> Self::Reader {
        self.read.read(source)
    }

    fn offset(reader: &Self::Reader) -> u64 {
        reader.offset()
    }

    fn add(&self, records: &mut Vec<Record>, record: Record) -> usize {
        let cells = record.puzzle.as_ref().map_or(0, |puzzle| puzzle.grid.shape().cell_count());
        records.push(record);
        1 + cells / 2
    }

    fn run(&self, records: &mut Vec<Record>, report: &mut Report) {
        for (index, record) in (report.preceding()..).zip(records.drain(..)) {
            match record.puzzle {
                Ok(puzzle) => self.answer(index, record.line, &puzzle, report),
                Err(error) => {
                    let (status, exit) = ("invalid", Exit::Invalid);
                    let refusal = Refusal {
                        puzzle: None,
                        rules: None,
                        status,
                        error: error.to_string(),
                        index,
                        exit,
                    };
                    self.study.refuse(&refusal, self.format, report);
                    report.count(status);
                    report.fail(exit, error.line, why::unreadable(&error.kind));
                }
            }
        }
    }
}

impl<S: Study> Studies<'_, S> {
    fn answer(&self, index: u64, line: u64, puzzle: &Puzzle, report: &mut Report) {
        if puzzle.alphabet_assumed {
            report.note(line, why::ALPHABET_ASSUMED);
        }
        let (position, alphabet) = (puzzle.position(), puzzle.alphabet);
        let case = Case { index, line, position, alphabet, timeout: self.timeout };
        let outcome = self.study.answer(&case, self.format, report).unwrap_or_else(|error| {
            let refusal = case.refusal(error);
            self.study.refuse(&refusal, self.format, report);
            report.fail(refusal.exit, line, refusal.error);
            refusal.status
        });
        report.count(outcome);
    }
}
