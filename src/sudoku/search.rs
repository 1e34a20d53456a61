//! What `solve` and `count` share: their options, and the batch job that runs the solver.

use clap::Args;
use csp_puzzles::sudoku::{
    Alphabet, Answer, Grid, Puzzle, ReadError, ReadOptions, Reader, Record, Shape, Solver, Status,
};

use super::args::InputArgs;
use super::watch::Watch;
use super::why;
use crate::batch::{BatchArgs, CHUNK_WEIGHT, Job, Report};
use crate::engine::{EngineArgs, MOST_UNSHARED_SIDE, Stats};
use crate::input::{Input, Source};
use crate::output::{Exit, Format};
use crate::solving::{self, RunArgs, status_name};

#[derive(Args)]
pub struct SearchArgs {
    #[command(flatten)]
    pub run: RunArgs,

    #[command(flatten)]
    pub input: InputArgs,

    #[command(flatten)]
    pub engine: EngineArgs,
}

/// The part of a search that differs between commands.
pub trait Question: Sync {
    /// The JSON field that holds the answer.
    const FIELD: &'static str;

    /// How many solutions of each puzzle to look for.
    fn sought(&self) -> u64;

    /// How many of those to keep.
    fn kept(&self) -> usize;

    /// How to show the search as it goes, if it is to be shown.
    fn watch(&self) -> Option<Watch> {
        None
    }

    /// Writes the result of one puzzle. The notes on having no answer are left to the caller.
    fn answer(&self, found: &Found<'_>, format: Format, report: &mut Report);
}

/// A puzzle and what the search made of it.
pub struct Found<'a> {
    /// The place in the batch, from 0.
    pub index: u64,
    pub line: u64,
    pub puzzle: &'a Grid,
    pub alphabet: Alphabet,
    pub answer: &'a Answer,
    /// The statistics, if they were asked for.
    pub stats: Option<Stats>,
}

impl SearchArgs {
    pub fn run(&self, question: &impl Question, inputs: &[Input]) -> anyhow::Result<Exit> {
        let mut solver = Solver::new().solution_limit(question.sought()).keep(question.kept());
        if let Some(limit) = self.run.timeout {
            solver = solver.time_limit(limit);
        }
        let engine = self.engine.options();
        let format = self.run.format(inputs);
        let search = Search {
            question,
            read: self.input.read_options().time_limit(self.run.timeout),
            format,
            summarised: self.run.is_summarised(format),
            stats: self.run.stats,
            engine: &self.engine,
            threads: self.run.batch.threads(),
            on_engine: engine.is_some(),
            solver: engine.into_iter().fold(solver, Solver::engine),
        };
        let batch = question.watch().map_or(&self.run.batch, |_| &BatchArgs::ONE_THREAD);
        let summary = batch.run(&search, inputs)?;
        if search.summarised {
            summary.show();
        }
        Ok(summary.exit)
    }
}

struct Search<'a, Q> {
    question: &'a Q,
    read: ReadOptions,
    solver: Solver,
    engine: &'a EngineArgs,
    threads: Option<usize>,
    on_engine: bool,
    summarised: bool,
    format: Format,
    stats: bool,
}

/// The records of a chunk, with the grids side by side as the solver takes them.
#[derive(Default)]
struct Records {
    grids: Vec<Grid>,
    entries: Vec<Result<Entry, Box<ReadError>>>,
}

/// What there is to a record besides its grid.
struct Entry {
    line: u64,
    alphabet: Alphabet,
    alphabet_assumed: bool,
    /// Whether the input showed entries or pencil marks too.
    in_progress: bool,
}

impl<Q: Question> Job for Search<'_, Q> {
    type Record = Record;
    type Records = Records;
    type Reader = Reader<Source>;

    fn reader(&self, source: Source) -> Self::Reader {
        self.read.read(source)
    }

    fn offset(reader: &Self::Reader) -> u64 {
        reader.offset()
    }

    #[inline(always)]
    fn add(&self, records: &mut Records, record: Record) -> usize {
        let in_progress = record.puzzle.as_ref().is_ok_and(|puzzle| puzzle.progress().is_some());
        let Puzzle { grid, alphabet, alphabet_assumed, .. } = match record.puzzle {
            Ok(puzzle) => puzzle,
            Err(error) => {
                records.entries.push(Err(error.into()));
                return 1;
            }
        };
        let on_kernel = !self.on_engine && grid.shape() == Shape::NINE;
        let work = if on_kernel { 1 } else { grid.shape().cell_count() };
        records.grids.push(grid);
        records.entries.push(Ok(Entry {
            line: record.line,
            alphabet,
            alphabet_assumed,
            in_progress,
        }));
        match self.question.watch() {
            // Each result must be written before the next search is drawn.
            Some(_) => CHUNK_WEIGHT,
            None => work * self.question.kept().div_ceil(2).max(1),
        }
    }

    fn run(&self, records: &mut Records, report: &mut Report) {
        self.run_on(&self.solver, records, report);
    }

    fn run_alone(&self, records: &mut Records, report: &mut Report) {
        if records.grids.iter().any(|grid| grid.shape().side() <= MOST_UNSHARED_SIDE) {
            return self.run(records, report);
        }
        let solver = self.solver.clone().threads(self.engine.threads(self.threads));
        self.run_on(&solver, records, report);
    }
}

impl<Q: Question> Search<'_, Q> {
    fn run_on(
        &self,
        solver: &Solver,
        Records { grids, entries }: &mut Records,
        report: &mut Report,
    ) {
        let answers = match self.question.watch() {
            Some(watch) => (grids.iter().zip(entries.iter().flatten()))
                .map(|(grid, entry)| watch.solve(solver, grid, entry.alphabet))
                .collect(),
            None => solver.solve_batch(grids),
        };
        let mut answered = grids.iter().zip(&answers);
        for (index, entry) in (report.preceding()..).zip(entries.drain(..)) {
            match entry {
                Ok(Entry { line, alphabet, alphabet_assumed, in_progress }) => {
                    if alphabet_assumed {
                        report.note(line, why::ALPHABET_ASSUMED);
                    }
                    let (puzzle, answer) = answered.next().expect("each grid has an answer");
                    let stats = self.stats.then(|| self.engine.stats(answer.stats()));
                    self.report(&Found { index, line, puzzle, alphabet, answer, stats }, report);
                    if in_progress && answer.status() == Status::Multiple {
                        report.note(line, why::CLUES_ONLY);
                    }
                }
                Err(error) => self.refuse(&error, report),
            }
        }
        grids.clear();
    }

    #[inline]
    fn report(&self, found: &Found<'_>, report: &mut Report) {
        let Found { line, answer, .. } = *found;
        self.question.answer(found, self.format, report);
        if self.summarised {
            report.count(status_name(answer.status()));
        }
        match answer.status() {
            Status::Unsolvable => report.fail(Exit::No, line, why::unsolvable(found)),
            Status::Unknown => report.fail(Exit::Limit, line, why::unknown(answer)),
            _ => {}
        }
        if let Some(stats) = found.stats.as_ref().filter(|_| self.format != Format::Json) {
            report.note(line, stats);
        }
    }

    fn refuse(&self, error: &ReadError, report: &mut Report) {
        solving::invalid(error, Q::FIELD, self.format, report);
        report.fail(Exit::Invalid, error.line, why::unreadable(&error.kind));
    }
}
