//! What `solve` and `count` share: their options, and the batch job that runs the solver.

use clap::Args;
use csp_api::batch::{CHUNK_WEIGHT, Job, Report, Source};
use csp_api::engine::{Engine, MOST_UNSHARED_SIDE};
use csp_api::solve::status_name;
use csp_api::text::Format;
use csp_puzzles::sudoku::{
    Alphabet, Answer, Grid, Puzzle, ReadError, ReadOptions, Reader, Record, Shape, Solver, Status,
    Variant,
};

use super::args::InputArgs;
use super::watch::Watch;
use super::why;
use crate::batch::BatchArgs;
use crate::engine::EngineArgs;
use crate::input::Input;
use crate::output::Exit;
use crate::solving::{self, RunArgs};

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

    /// The solver that answers it.
    fn solver(&self) -> Solver;

    /// How many solutions of each puzzle that keeps.
    fn kept(&self) -> usize;

    /// How to show the search as it goes, if it is to be shown.
    fn watch(&self) -> Option<Watch> {
        None
    }

    /// Writes the result of one puzzle. The notes on having no answer are left to the caller.
    fn answer(&self, found: &Found<'_>, report: &mut Report);
}

/// A puzzle and what the search made of it.
pub struct Found<'a> {
    /// The place in the batch, from 0.
    pub index: u64,
    pub line: u64,
    pub puzzle: &'a Grid,
    pub alphabet: Alphabet,
    pub answer: &'a Answer,
}

impl SearchArgs {
    pub fn run(&self, question: &impl Question, inputs: &[Input], format: Format) -> Exit {
        let mut solver = question.solver();
        if let Some(limit) = self.run.timeout {
            solver = solver.time_limit(limit);
        }
        let engine = self.engine.get();
        let search = Search {
            question,
            read: self.input.read_options().time_limit(self.run.timeout),
            format,
            summarised: self.run.is_summarised(format),
            stats: self.run.stats,
            engine,
            threads: self.run.batch.threads(),
            on_engine: engine.options().is_some(),
            solver,
        };
        let batch = question.watch().map_or(&self.run.batch, |_| &BatchArgs::ONE_THREAD);
        self.run.run(batch, &search, inputs, format)
    }
}

struct Search<'a, Q> {
    question: &'a Q,
    read: ReadOptions,
    solver: Solver,
    engine: Engine,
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
    drawings: Option<String>,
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
        let drawings = record.puzzle.as_ref().ok().and_then(Puzzle::drawings);
        let Puzzle { grid, alphabet, alphabet_assumed, .. } = match record.puzzle {
            Ok(puzzle) => puzzle,
            Err(error) => {
                records.entries.push(Err(error.into()));
                return 1;
            }
        };
        let on_kernel = !self.on_engine
            && grid.shape() == Shape::NINE
            && grid.layout().variant() != Variant::Custom;
        let work = if on_kernel { 1 } else { grid.shape().cell_count() };
        records.grids.push(grid);
        records.entries.push(Ok(Entry {
            line: record.line,
            alphabet,
            alphabet_assumed,
            in_progress,
            drawings,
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
                Ok(Entry { line, alphabet, alphabet_assumed, in_progress, drawings }) => {
                    if alphabet_assumed {
                        report.note(line, why::ALPHABET_ASSUMED);
                    }
                    let (puzzle, answer) = answered.next().expect("each grid has an answer");
                    let found = Found { index, line, puzzle, alphabet, answer };
                    report.beside(line, drawings, |report| self.report(&found, report));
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
        let Found { index, line, puzzle, alphabet, answer } = *found;
        self.question.answer(found, report);
        if self.summarised {
            report.count(status_name(answer.status()));
        }
        match answer.status() {
            Status::Unsolvable => {
                let error = csp_api::why::unsolvable(puzzle, alphabet);
                report.fail(Exit::No, line, why::advised(error.kind, error, puzzle, index));
            }
            Status::Unknown => report.fail(Exit::Limit, line, why::unknown(answer)),
            _ => {}
        }
        if self.stats && self.format != Format::Json {
            report.note(line, self.engine.stats(answer.stats()));
        }
    }

    fn refuse(&self, error: &ReadError, report: &mut Report) {
        solving::invalid(error, Q::FIELD, self.format, report);
        report.fail(Exit::Invalid, error.line, why::unreadable(&error.kind));
    }
}
