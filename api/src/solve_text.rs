//! Solutions of the puzzles in pasted text or a file, in the symbols that it uses. For a stream,
//! there is [`batch`](crate::batch).

use csp::Deadline;
use csp_puzzles::sudoku::Grid;
use serde::Serialize;

use crate::game::Line;
use crate::words::sentence;
use crate::{Error, Kind, read, solve, why};

/// What came of one record.
#[derive(Serialize)]
pub struct Record {
    /// Where it starts, or where its fault is, from 1.
    pub line: u64,
    /// As in [`solve::Response`], or `invalid`.
    pub status: &'static str,
    /// The solution, or one of them, as a line.
    pub solution: Option<String>,
    /// That the puzzle has drawings which no rule accounts for.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    /// Why it is no puzzle.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub error: Option<String>,
}

/// What came of a lone puzzle.
#[derive(Serialize)]
pub struct Response {
    /// What the search found.
    #[serde(flatten)]
    pub answer: solve::Response,
    /// As in a [`Record`].
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// Solves the only puzzle of an input.
pub fn one(
    input: read::Request,
    options: solve::Options,
    deadline: &Deadline,
) -> Result<Response, Error> {
    let puzzle = read::one(input, deadline)?;
    let note = read::note_of_drawings(&puzzle);
    let game = Line { grid: puzzle.grid, alphabet: puzzle.alphabet };
    Ok(Response { answer: solve::solve(solve::Request { game, options }, deadline)?, note })
}

/// Solves every puzzle, together. Those that the deadline cuts short are unknown.
pub fn all(request: read::Request, deadline: &Deadline) -> Result<Vec<Record>, Error> {
    let (records, _) = read::records(request, deadline)?;
    let puzzles = records.iter().filter_map(|record| record.puzzle.as_ref().ok());
    let grids: Vec<Grid> = puzzles.map(|puzzle| puzzle.grid.clone()).collect();
    let solver = solve::Options::default().solver().deadline(deadline);
    let mut answers =
        grids.chunks(crate::batch::CHUNK_WEIGHT).flat_map(|it| solver.solve_batch(it));
    let answered = records.iter().map(|record| match &record.puzzle {
        Ok(puzzle) => {
            let answer = answers.next().expect("each puzzle has an answer");
            let solution = answer.solutions().first();
            Record {
                line: record.line,
                status: solve::status_name(answer.status()),
                solution: solution.map(|grid| grid.line(puzzle.alphabet).to_string()),
                note: read::note_of_drawings(puzzle),
                error: None,
            }
        }
        Err(error) => Record {
            line: error.line,
            status: Kind::Invalid.status(),
            solution: None,
            note: None,
            error: Some(sentence(why::unreadable(&error.kind))),
        },
    });
    Ok(answered.collect())
}
