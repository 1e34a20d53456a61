//! Why a puzzle has no single solution or a game cannot go on, and what may cure it.

use std::fmt::{self, Display};

use csp::Deadline;
use csp_puzzles::sudoku::{
    Alphabet, Answer, Candidate, Digit, Grid, House, Layout, ReadErrorKind, Shape, Solver, Status,
    Variant,
};
use csp_strategies::Error as Obstacle;
use serde::Serialize;

use crate::game::{self, Place, Play};
use crate::words::sentence;
use crate::{Error, Kind};

/// The most nodes spent on trying a cure. Unlike a time, this gives the same words on every run.
const CURE_NODES: u64 = 500;

/// Other rules, under which the same clues make a puzzle.
#[derive(Clone, Copy)]
pub enum Cure {
    /// It has a solution without its variant.
    Classic,
    /// It has just one with these boxes.
    Boxes(Shape),
    /// It has just one with the diagonals.
    Diagonal,
}

/// The first place where the play is not true to the solution.
#[derive(Clone, Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Mistake {
    /// `entry` for a wrong digit, or `candidates` for a true one that has been struck.
    #[serde(rename = "type")]
    kind: &'static str,
    /// The row and the column.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<u32>))]
    position: Place,
    sentence: String,
    #[serde(skip)]
    reason: String,
}

impl From<Mistake> for Error {
    fn from(mistake: Mistake) -> Self {
        Self::new(Kind::Mistake, mistake.reason)
    }
}

/// The player's mistake that `obstacle` tells of. Any other is an error.
pub(crate) fn mistake(
    obstacle: Obstacle,
    game: &Play,
    deadline: &Deadline,
) -> Result<Mistake, Error> {
    let (kind, cell) = match obstacle {
        Obstacle::WrongEntry(Candidate { cell, .. }) => ("entry", cell),
        Obstacle::WrongElimination(cell) => ("candidates", cell),
        _ => return Err(blocked(obstacle, game, deadline)),
    };
    let reason = blocked(obstacle, game, deadline).reason;
    Ok(Mistake { kind, position: game::place(cell), sentence: sentence(&reason), reason })
}

/// Puts `obstacle` in the words that solving has for it, and in the game's alphabet.
pub(crate) fn blocked(obstacle: Obstacle, game: &Play, deadline: &Deadline) -> Error {
    let (givens, grid, alphabet) = (game.position.givens(), game.position.grid(), game.alphabet);
    let words = obstacle.describe(alphabet, grid.shape());
    match obstacle {
        Obstacle::Clash(_) | Obstacle::NoSolution => unsolvable(givens, alphabet),
        Obstacle::SeveralSolutions(_) => {
            let answer = Solver::new().deadline(deadline).solve(givens);
            Error::new(Kind::Multiple, multiple(alphabet, &answer))
        }
        Obstacle::WrongEntry(Candidate { cell, digit })
            if let Some(peer) =
                grid.layout().peers(cell).find(|&it| grid.get(it) == Some(digit)) =>
        {
            Error::new(Kind::Mistake, format_args!("{words}: it clashes with {peer}"))
        }
        Obstacle::WrongEntry(_) | Obstacle::WrongElimination(_) => Error::new(Kind::Mistake, words),
        Obstacle::NoSuchScale => Error::invalid(words),
        Obstacle::OutOfTime => Error::out_of_time(),
        _ => Error::new(Kind::Fault, words),
    }
}

/// Why `grid` is no puzzle, if its `answer` shows that.
pub(crate) fn improper(grid: &Grid, alphabet: Alphabet, answer: &Answer) -> Option<Error> {
    match answer.status() {
        Status::Unsolvable => Some(unsolvable(grid, alphabet)),
        Status::Multiple => Some(Error::new(Kind::Multiple, multiple(alphabet, answer))),
        _ => None,
    }
}

/// The plainest reason that `grid` has no solution.
pub fn unsolvable(grid: &Grid, alphabet: Alphabet) -> Error {
    let mut cells = grid.layout().cells().iter();
    let reason = if let Some(clash) = grid.clash() {
        format!("the clues clash: {}", clash.describe(alphabet, grid.shape()))
    } else if let Some(clue) = grid.broken_clue() {
        format!("the givens break the {clue}")
    } else if let Some(cell) = cells.find(|&&cell| grid.candidates(cell).is_empty()) {
        format!(
            "no solution: {cell} has no candidate, as every digit would clash with another cell"
        )
    } else if let Some((digit, house)) = digit_without_place(grid) {
        format!("no solution: {} has no place in {house}", alphabet.symbol(digit, grid.shape()))
    } else if grid.layout().variant() == Variant::Custom {
        "no solution; csp sudoku analyse names the clues that conflict".into()
    } else {
        "no solution, although no two clues clash".into()
    };
    Error { kind: Kind::Unsolvable, reason }
}

fn digit_without_place(grid: &Grid) -> Option<(Digit, House)> {
    grid.layout().houses().find_map(|(house, cells)| {
        let missing =
            cells.iter().fold(grid.shape().digits(), |rest, &cell| rest - grid.candidates(cell));
        Some((missing.iter().next()?, house))
    })
}

/// Names a cell where two solutions differ.
pub fn multiple(alphabet: Alphabet, answer: &Answer) -> impl Display {
    fmt::from_fn(move |f| {
        f.write_str("more than one solution")?;
        if let [first, second, ..] = answer.solutions()
            && let Some(cell) = first.first_difference(second)
            && let (Some(a), Some(b)) = (first.get(cell), second.get(cell))
        {
            let [a, b] = [a.min(b), a.max(b)].map(|digit| alphabet.symbol(digit, first.shape()));
            write!(f, ": {cell} can be {a} or {b}")?;
        }
        Ok(())
    })
}

/// Other rules that would rid `grid` of an error of `kind`, if they are soon found.
pub fn cure(grid: &Grid, kind: Kind) -> Option<Cure> {
    let (shape, variant) = (grid.shape(), grid.layout().variant());
    let is_unique = |shape, variant| retry(grid, shape, variant) == Some(Status::Unique);
    match (kind, variant == Variant::Classic) {
        // No option would give the puzzle other rules.
        _ if variant == Variant::Custom => None,
        (Kind::Multiple, true) => is_unique(shape, Variant::Diagonal).then_some(Cure::Diagonal),
        (Kind::Unsolvable, false) if retry(grid, shape, Variant::Classic).is_some() => {
            Some(Cure::Classic)
        }
        (Kind::Unsolvable, _) => {
            let side = shape.side();
            let others = (2..side).filter_map(|height| Shape::new(height, side / height).ok());
            let mut others = others.filter(|&other| other.side() == side && other != shape);
            others.find(|&other| is_unique(other, variant)).map(Cure::Boxes)
        }
        _ => None,
    }
}

/// The status of the same clues under other rules, if a solution is soon found.
fn retry(grid: &Grid, shape: Shape, variant: Variant) -> Option<Status> {
    let grid = Grid::from_values(Layout::of(shape, variant), grid.values()).ok()?;
    let solver = match shape {
        Shape::NINE => Solver::new(),
        _ if grid.clash().is_some() => return None,
        _ => Solver::new().engine(csp::Options::new().node_limit(CURE_NODES)),
    };
    let answer = solver.solve(&grid);
    (answer.count() > 0).then(|| answer.status())
}

/// What is said beside the verdict on a puzzle that has `drawings` which are no rules.
pub fn drawn(drawings: &str) -> String {
    format!(
        "no rule accounts for some drawings ({drawings}), so what they may stand for is ignored"
    )
}

/// Why a record cannot be read, with what a typist or a scanner is likely to have meant.
pub fn unreadable(kind: &ReadErrorKind) -> String {
    let ReadErrorKind::UnknownSymbol { symbol, .. } = kind else { return kind.to_string() };
    let meant = match &**symbol {
        "l" | "I" | "i" => 1,
        "Z" | "z" => 2,
        "S" | "s" => 5,
        "b" => 6,
        "B" => 8,
        "g" | "q" => 9,
        "O" | "o" => 0,
        _ => return kind.to_string(),
    };
    format!("{kind}; was {meant} meant?")
}
