//! A puzzle's solution, and whether it is the only one.

use csp::Deadline;
use csp_puzzles::sudoku::{Alphabet, Answer, Solver, Status};
use serde::{Deserialize, Serialize};

use crate::engine::{Engine, Stats};
use crate::game::Line;
use crate::{Error, why};

/// A puzzle to solve.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request<P = Line> {
    /// The puzzle.
    pub game: P,
    /// What is wanted of it.
    #[serde(default)]
    pub options: Options,
}

/// What is wanted of a puzzle.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Stop at the first solution, without proving that it is the only one.
    pub first: bool,
    /// List up to this many solutions.
    pub max_solutions: Option<u32>,
    /// Give the work of the search too.
    pub stats: bool,
    /// How to search.
    pub engine: Engine,
}

/// What a search found.
#[derive(Serialize)]
pub struct Response<S = Line> {
    /// The solution, or one of them.
    pub solution: Option<S>,
    /// What is known of how many there are.
    #[serde(serialize_with = "status")]
    pub status: Status,
    /// The list, if one was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub solutions: Option<Vec<S>>,
    /// The work, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Stats>,
    /// Why there is no solution, or where two differ.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub reason: Option<String>,
}

/// Solves one puzzle. A batch gives its puzzles to [`Options::solver`] together, which is faster.
pub fn solve(Request { game, options }: Request, deadline: &Deadline) -> Result<Response, Error> {
    options.validate()?;
    let answer = options.solver().deadline(deadline).solve(&game.grid);
    let reason = why::improper(&game.grid, game.alphabet, &answer).map(|error| error.reason);
    Ok(Response { reason, ..options.response(game.alphabet, &answer) })
}

impl Options {
    pub(crate) fn validate(&self) -> Result<(), Error> {
        self.max_solutions.map_or(Ok(()), |_| self.engine.must_be_complete("a list of solutions"))
    }

    /// How many solutions to look for.
    #[inline]
    pub fn sought(&self) -> u32 {
        if self.first { 1 } else { self.max_solutions.unwrap_or(2).max(2) }
    }

    /// Those of `solutions` that were asked for.
    #[inline]
    pub fn shown<'a, T>(&self, solutions: &'a [T]) -> &'a [T] {
        &solutions[..solutions.len().min(self.max_solutions.unwrap_or(1) as usize)]
    }

    /// The solver of these options.
    pub fn solver(&self) -> Solver {
        let solver =
            Solver::new().solution_limit(self.sought().into()).keep(self.sought() as usize);
        match self.engine.options() {
            Some(options) => solver.engine(options),
            None => solver,
        }
    }

    /// The record of `answer`, without the reason.
    pub fn response(&self, alphabet: Alphabet, answer: &Answer) -> Response {
        let line = |grid: &_| Line { grid: Clone::clone(grid), alphabet };
        self.record(answer.status(), answer.solutions(), answer.stats(), line)
    }

    pub(crate) fn record<T, S>(
        &self,
        status: Status,
        solutions: &[T],
        work: csp::Stats,
        write: impl Fn(&T) -> S,
    ) -> Response<S> {
        let shown = self.shown(solutions);
        Response {
            solution: shown.first().map(&write),
            status,
            solutions: self.max_solutions.map(|_| shown.iter().map(&write).collect()),
            stats: self.stats.then(|| self.engine.stats(work)),
            reason: None,
        }
    }
}

/// What records and result lines call `status`.
#[inline]
pub fn status_name(status: Status) -> &'static str {
    match status {
        Status::Unique => "unique",
        Status::Solved => "solved",
        Status::Multiple => "multiple",
        Status::Unsolvable => "unsolvable",
        Status::Unknown => "unknown",
    }
}

pub(crate) fn status<S: serde::Serializer>(status: &Status, to: S) -> Result<S::Ok, S::Error> {
    to.serialize_str(status_name(*status))
}
