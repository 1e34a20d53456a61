//! A futoshiki's solution, and whether it is the only one.

use csp::Deadline;
use csp_puzzles::futoshiki::{Answer, Puzzle, Reader, Solver, Square, Status};

use crate::solve::{Options, Request, Response};
use crate::{Error, Kind};

/// A solution, row by row.
pub type Rows = Vec<Vec<u8>>;

/// Solves the first futoshiki of a text, such as a game ID.
pub fn solve(request: Request<String>, deadline: &Deadline) -> Result<Response<Rows>, Error> {
    let Request { game, options } = request;
    options.validate()?;
    let record = Reader::new(game.as_bytes()).next();
    let record =
        record.ok_or_else(|| Error::invalid("no puzzle found"))?.map_err(Error::invalid)?;
    let puzzle = record.puzzle.map_err(|error| Error::invalid(error.reason()))?;
    let answer = solver(&options, 1).deadline(deadline).solve(&puzzle);
    let reason = improper(&puzzle, &answer).map(|error| error.reason);
    Ok(Response { reason, ..response(&options, &answer) })
}

/// The solver of `options`, on so many `threads`.
pub fn solver(options: &Options, threads: usize) -> Solver {
    let engine = options.engine.options().unwrap_or_default().threads(threads);
    Solver::new().solution_limit(options.sought().into()).engine(engine)
}

/// The record of `answer`, without the reason.
pub fn response(options: &Options, answer: &Answer) -> Response<Rows> {
    options.record(answer.status(), answer.solutions(), answer.stats(), rows)
}

pub(super) fn rows(solution: &Square) -> Rows {
    solution.rows().map(<[u8]>::to_vec).collect()
}

/// Why `puzzle` has no single solution, if its `answer` shows that.
pub fn improper(puzzle: &Puzzle, answer: &Answer) -> Option<Error> {
    if answer.status() == Status::Unsolvable {
        let reason = match puzzle.contradiction() {
            Some(contradiction) => format!("no solution: {contradiction}"),
            None => "no solution, although no clues clash and no inequalities form a cycle".into(),
        };
        return Some(Error { kind: Kind::Unsolvable, reason });
    }
    let [first, second, ..] = answer.solutions() else { return None };
    let cell = first.first_difference(second)?;
    let (a, b) = (first.get(cell)?, second.get(cell)?);
    let reason = format!("more than one solution: {cell} can be {} or {}", a.min(b), a.max(b));
    Some(Error { kind: Kind::Multiple, reason })
}
