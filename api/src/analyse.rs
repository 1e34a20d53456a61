//! What a setter asks: the true candidates of an ambiguous puzzle and the givens that would settle
//! it, the redundant clues of a proper one, and the conflict in a broken one.

use csp::Deadline;
use csp_puzzles::sudoku::rules::ClueRecord;
use csp_puzzles::sudoku::{self, Analysis, Candidate, Digit, Status};
use serde::{Deserialize, Serialize};

use crate::game::{Line, Place, place};
use crate::{Error, solve};

/// A puzzle to analyse.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Request {
    /// The puzzle.
    pub game: Line,
}

/// The analysis. It has the fields that go with its status.
#[derive(Serialize)]
pub struct Response {
    /// How many solutions there are.
    #[serde(serialize_with = "solve::status")]
    pub status: Status,
    /// For each cell, the digits that it has in some solution.
    pub candidates: Vec<Vec<u8>>,
    /// With several solutions, the givens of which any one would leave just one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub additions: Option<Vec<Statement>>,
    /// With one, the givens and clues without any one of which it is still the only one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub redundant: Option<Vec<Statement>>,
    /// With none, givens and clues that cannot all hold, although they can without any one of them.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub conflict: Option<Vec<Statement>>,
    /// The same, for [`text`](crate::text).
    #[serde(skip)]
    pub(crate) analysis: Analysis,
}

/// A given, a clue or a region.
#[derive(Serialize)]
pub struct Statement {
    /// It in words, such as `r1c2=5` or `killer cage of 10 at r1c1`.
    pub name: String,
    #[serde(flatten)]
    what: What,
}

#[derive(Serialize)]
#[serde(untagged)]
enum What {
    Given { position: Place, value: u8 },
    Clue { clue: ClueRecord },
    Region { region: Vec<Place> },
}

/// Analyses one puzzle.
pub fn analyse(Request { game }: Request, deadline: &Deadline) -> Result<Response, Error> {
    let analysis = Analysis::of(&game.grid, deadline).or(Err(Error::out_of_time()))?;
    let listed =
        |statements: &[_]| Some(statements.iter().map(|it| statement(it, &game)).collect());
    let (mut additions, mut redundant, mut conflict) = (None, None, None);
    let candidates = match &analysis {
        Analysis::Unsolvable { conflict: found } => {
            conflict = listed(found);
            vec![Vec::new(); game.grid.values().len()]
        }
        Analysis::Unique { solution, redundant: found } => {
            redundant = listed(found);
            solution.values().iter().map(|&digit| vec![digit]).collect()
        }
        Analysis::Multiple { candidates, additions: found } => {
            additions =
                listed(&Vec::from_iter(found.iter().copied().map(sudoku::Statement::Given)));
            candidates.iter().map(|digits| digits.iter().map(Digit::get).collect()).collect()
        }
    };
    Ok(Response { status: analysis.status(), candidates, additions, redundant, conflict, analysis })
}

fn statement(statement: &sudoku::Statement, Line { grid, alphabet }: &Line) -> Statement {
    let (name, what) = match *statement {
        sudoku::Statement::Given(Candidate { cell, digit }) => (
            format!("{cell}={}", alphabet.symbol(digit, grid.shape())),
            What::Given { position: place(cell), value: digit.get() },
        ),
        sudoku::Statement::Clue(ref clue) => (clue.to_string(), What::Clue { clue: clue.into() }),
        sudoku::Statement::Region(index) => {
            let cells = &grid.layout().rules().regions()[index];
            let region = cells.iter().copied().map(place).collect();
            (format!("region of {} cells at {}", cells.len(), cells[0]), What::Region { region })
        }
    };
    Statement { name, what }
}
