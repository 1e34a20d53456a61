//! The form that only equivalent puzzles share.

use csp::Deadline;
use csp_puzzles::sudoku::Alphabet;
use serde::{Deserialize, Serialize};

use crate::Error;
use crate::game::{self, Line};

/// A puzzle whose form is wanted.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The puzzle.
    pub game: Line,
}

/// A puzzle's form.
#[derive(Serialize)]
pub struct Response {
    /// The form, which is equivalent to the puzzle.
    pub canonical: Line,
    /// Whether every equivalent puzzle gets the same.
    pub exact: bool,
}

/// Finds a puzzle's form. The work is bounded, so once begun it is finished.
pub fn canonical(request: Request, deadline: &Deadline) -> Result<Response, Error> {
    Error::unless_in_time(deadline)?;
    game::must_be_plain(&request.game.grid, "a canonical form")?;
    let form = csp_templates::canonical(&request.game.grid);
    // Not the input's alphabet, or one puzzle written in two ways would have two forms.
    let canonical = Line { grid: form.grid().clone(), alphabet: Alphabet::default() };
    Ok(Response { canonical, exact: form.is_exact() })
}
