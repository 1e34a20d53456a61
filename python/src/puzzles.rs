//! The questions of `csp-api`. Requests and answers cross as JSON, and arrays and files as bytes.

use std::thread;

use csp::Deadline;
use csp_api::batch::{CHUNK_WEIGHT, ordered};
use csp_api::convert::File;
use csp_api::game::{Game, Line};
use csp_api::{Error, Kind};
use csp_puzzles::sudoku::{Grid, Shape, Status};
use pyo3::prelude::*;
use pyo3::pybacked::PyBackedBytes;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::worker::{self, Stop};
use crate::{LimitReached, PuzzleError};

/// Answers the question of this `name` with a record.
#[pyfunction]
pub fn ask(
    py: Python<'_>,
    name: String,
    request: String,
    seconds: Option<f64>,
) -> PyResult<String> {
    use csp_api::{colour, count, explain, futoshiki, generate, hint, rate};
    run(py, seconds, move |deadline| match &name[..] {
        "solve" => record(solve(parse(&request)?, deadline)),
        "count" => record(count::count(parse(&request)?, deadline)),
        "analyse" => record(csp_api::analyse::analyse(parse(&request)?, deadline)),
        "hint" => record(hint::hint(parse(&request)?, deadline)),
        "explain" => record(explain::explain(parse(&request)?, deadline)),
        "rate" => record(rate::rate(parse(&request)?, deadline)),
        "generate" => record(in_own_pool(|| generate::generate(parse(&request)?, deadline))),
        "colour" => record(colour::colour(parse(&request)?, deadline)),
        "futoshiki.solve" => record(futoshiki::solve::solve(parse(&request)?, deadline)),
        "futoshiki.generate" => {
            record(in_own_pool(|| futoshiki::generate::generate(parse(&request)?, deadline)))
        }
        _ => Err(Error::invalid(format_args!("there is no question {name}"))),
    })
}

/// Answers the question of this `name` with a file.
#[pyfunction]
pub fn ask_for_file(
    py: Python<'_>,
    name: String,
    request: String,
    seconds: Option<f64>,
) -> PyResult<Vec<u8>> {
    use csp_api::{convert, print};
    let bytes = |file: File| file.bytes;
    run(py, seconds, move |deadline| match &name[..] {
        "convert" => convert::convert(parse(&request)?, deadline).map(bytes),
        "print" => print::print(parse(&request)?, deadline).map(bytes),
        "diagram" => Ok(print::diagram(parse(&request)?, deadline)?.0.svg().into()),
        "board" => {
            let game = parse::<Game>(&request)?.checked()?;
            Ok(csp_render::Sudoku::of_game(&game).document().svg().into())
        }
        _ => Err(Error::invalid(format_args!("there is no question {name}"))),
    })
}

/// The games in `bytes`.
#[pyfunction]
pub fn read(
    py: Python<'_>,
    bytes: Vec<u8>,
    options: String,
    most: Option<usize>,
) -> PyResult<String> {
    use csp_api::read::{Request, read};
    run(py, None, move |deadline| {
        let options = parse(&options)?;
        record(read(Request { bytes, options, max_records: most, max_bytes: None }, deadline))
    })
}

/// Solves the grids in `cells`, which have the rules of `request`'s game and follow so many
/// `earlier` ones. It gives the cells of the solutions, and a code for each status.
#[pyfunction]
pub fn solve_batch(
    py: Python<'_>,
    cells: PyBackedBytes,
    earlier: usize,
    request: String,
    threads: Option<usize>,
    seconds: Option<f64>,
) -> PyResult<(Vec<u8>, Vec<u8>)> {
    let each = worker::time_limit(seconds)?;
    run(py, None, move |deadline| {
        let csp_api::solve::Request::<Line> { game, options } = parse(&request)?;
        let mut solver = options.solver().deadline(deadline);
        if let Some(time) = each {
            solver = solver.time_limit(time);
        }
        let (layout, size) = (game.grid.layout(), game.grid.values().len());
        // Only 9x9 gains from being solved together.
        let mut chunks = cells.chunks(size * if size == 81 { CHUNK_WEIGHT / 4 } else { 1 });
        let (mut solutions, mut statuses) = (Vec::with_capacity(cells.len()), Vec::new());
        let cores = thread::available_parallelism().map_or(1, usize::from);
        ordered(
            threads.unwrap_or(cores).clamp(1, cores),
            |chunk: &mut &[u8]| {
                *chunk = chunks.next().unwrap_or_default();
                Ok(!chunk.is_empty() && !deadline.has_passed())
            },
            |chunk, (answers, error): &mut (Vec<_>, Option<_>)| {
                let mut grids = Vec::with_capacity(chunk.len() / size);
                let read = |values| Grid::from_values(layout, values).map(|grid| grids.push(grid));
                *error = chunk.chunks(size).try_for_each(read).err();
                *answers = solver.solve_batch(&grids);
                chunk.len()
            },
            |(answers, error)| {
                for answer in answers {
                    match answer.solutions().first() {
                        Some(solution) => solutions.extend_from_slice(solution.values()),
                        None => solutions.resize(solutions.len() + size, 0),
                    }
                    statuses.push(code(answer.status()));
                }
                let at = earlier + statuses.len();
                error
                    .take()
                    .map_or(Ok(()), |it| Err(Error::invalid(it).at(format!("puzzles[{at}]"))))
            },
        )?;
        Ok((solutions, statuses))
    })
}

/// The height and width of a box, if a grid can have this `side`.
#[pyfunction]
pub fn usual_box(side: usize) -> Option<(usize, usize)> {
    Shape::with_side(side).ok().map(|shape| (shape.box_height(), shape.box_width()))
}

/// The value in `csp_engine.Status`.
fn code(status: Status) -> u8 {
    match status {
        Status::Unsolvable => 0,
        Status::Unique => 1,
        Status::Multiple => 2,
        Status::Solved => 3,
        Status::Unknown => 4,
    }
}

/// As `csp_api::solve::solve`, with each solution as its digits and not as a line.
fn solve(request: csp_api::solve::Request, deadline: &Deadline) -> Result<Value, Error> {
    let answer = csp_api::solve::solve(request, deadline)?;
    let solutions = answer.solutions.unwrap_or_else(|| Vec::from_iter(answer.solution));
    let solutions = Vec::from_iter(solutions.iter().map(|line| line.grid.values()));
    let status = csp_api::solve::status_name(answer.status);
    Ok(json!({"status": status, "solutions": solutions, "reason": answer.reason}))
}

/// Rayon's global pool has no threads in a forked process, so work there would wait for ever.
fn in_own_pool<T: Send>(work: impl FnOnce() -> Result<T, Error> + Send) -> Result<T, Error> {
    let pool = rayon::ThreadPoolBuilder::new().build();
    pool.map_err(|error| Error::new(Kind::Fault, error))?.install(work)
}

fn parse<T: DeserializeOwned>(request: &str) -> Result<T, Error> {
    // By way of a value, an error has no line and column, which would mean nothing to the user.
    serde_json::from_str(request).and_then(serde_json::from_value).map_err(Error::invalid)
}

fn record(answer: Result<impl Serialize, Error>) -> Result<String, Error> {
    serde_json::to_string(&answer?).map_err(|error| Error::new(Kind::Fault, error))
}

fn run<T: Send + 'static>(
    py: Python<'_>,
    seconds: Option<f64>,
    work: impl FnOnce(&Deadline) -> Result<T, Error> + Send + 'static,
) -> PyResult<T> {
    let stop = Stop::default();
    let deadline = Deadline::after(worker::time_limit(seconds)?).cancel_on(&stop.cancel);
    worker::run(py, stop, move || work(&deadline))?.map_err(|Error { kind, reason }| match kind {
        Kind::OutOfTime | Kind::GaveUp => LimitReached::new_err(reason),
        _ => PuzzleError::new_err((reason, json!(kind).as_str().map(String::from))),
    })
}
