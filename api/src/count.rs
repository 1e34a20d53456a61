//! How many solutions a puzzle has.

use csp::Deadline;
use csp_puzzles::sudoku::{Answer, Solver, Status};
use serde::{Deserialize, Serialize};

use crate::engine::{Engine, Stats};
use crate::game::Line;
use crate::{Error, solve};

/// A puzzle whose solutions are to be counted.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The puzzle.
    pub game: Line,
    /// How to count.
    #[serde(default)]
    pub options: Options,
}

/// How to count.
#[derive(Clone, Copy, Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Stop at this many solutions.
    pub limit: Option<u64>,
    /// Give the work of the search too.
    pub stats: bool,
    /// How to search.
    pub engine: Engine,
}

/// A count.
#[derive(Serialize)]
pub struct Response {
    /// The solutions that were found.
    pub count: u64,
    /// Whether those are all of them.
    pub exact: bool,
    /// It is unknown if time or nodes ran out.
    #[serde(serialize_with = "solve::status")]
    pub status: Status,
    /// The work, if it was asked for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stats: Option<Stats>,
}

/// Counts the solutions of one puzzle.
pub fn count(Request { game, options }: Request, deadline: &Deadline) -> Result<Response, Error> {
    options.engine.must_be_complete("counting")?;
    Ok(options.response(&options.solver().deadline(deadline).solve(&game.grid)))
}

impl Options {
    /// The solver of these options.
    pub fn solver(&self) -> Solver {
        let solver = solve::Options { engine: self.engine, ..Default::default() }.solver();
        solver.solution_limit(self.limit.unwrap_or(u64::MAX)).keep(0)
    }

    /// The record of `answer`.
    #[inline]
    pub fn response(&self, answer: &Answer) -> Response {
        let (count, gave_up) = (answer.count(), answer.limit_reached().is_some());
        Response {
            count,
            exact: !gave_up && self.limit.is_none_or(|limit| count < limit),
            status: if gave_up { Status::Unknown } else { answer.status() },
            stats: self.stats.then(|| self.engine.stats(answer.stats())),
        }
    }
}
