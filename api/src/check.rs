//! Whether a puzzle has exactly one solution, and where the play differs from it.

use csp::Deadline;
use csp_puzzles::sudoku::{Solver, Status};
use serde::{Deserialize, Serialize};

use crate::game::{self, Place, Play};
use crate::words::sentence;
use crate::{Error, solve, why};

/// A game to check.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The game.
    pub game: Play,
}

/// What is right and wrong with a game.
#[derive(Default, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Verdict))]
pub struct Response {
    /// `unique`, `multiple` or `unsolvable`, going by the givens alone.
    pub status: &'static str,
    /// The same as a sentence, with the cause.
    pub detail: String,
    /// The solution, or one of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Vec<u32>>))]
    pub solution: Option<Vec<u8>>,
    /// The cells whose entry is not the only solution's.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<u32>>))]
    pub wrong_entries: Vec<Place>,
    /// The empty cells whose true digit has been struck, other than by a wrong entry.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<u32>>))]
    pub wrong_candidates: Vec<Place>,
}

/// Checks a game.
pub fn check(request: Request, deadline: &Deadline) -> Result<Response, Error> {
    let Play { position, alphabet } = request.game;
    let answer = Solver::new().deadline(deadline).solve(position.givens());
    if answer.status() == Status::Unknown {
        return Err(Error::out_of_time());
    }
    let mut response = Response {
        status: solve::status_name(answer.status()),
        detail: "The puzzle has exactly one solution.".into(),
        solution: answer.solutions().first().map(|first| first.values().to_vec()),
        ..Response::default()
    };
    if let Some(error) = why::improper(position.givens(), alphabet, &answer) {
        return Ok(Response { detail: sentence(error), ..response });
    }
    for (cell, digit) in answer.solutions()[0].filled() {
        let struck = || position.grid().candidates(cell) - position.candidates(cell);
        match position.grid().get(cell) {
            Some(entry) if entry != digit => response.wrong_entries.push(game::place(cell)),
            None if struck().contains(digit) => response.wrong_candidates.push(game::place(cell)),
            _ => {}
        }
    }
    Ok(response)
}
