//! The words for why a puzzle has no single solution, with the cure where one can be guessed.

use std::fmt::{self, Display};

use csp_puzzles::sudoku::{
    Answer, Digit, Grid, House, Layout, ReadErrorKind, Shape, Solver, Status, Variant,
};

use super::search::Found;
use crate::solving;

pub const ALPHABET_ASSUMED: &str = "no clue is 0 or the last symbol, so the digits are taken to \
    start at 1; if they start at 0, write . for empty cells and use --alphabet from-zero";

pub const CLUES_ONLY: &str = "only the clues were solved, without the entries and pencil marks";

/// The most nodes spent on trying a cure. Unlike a time, this gives the same words on every run.
const CURE_NODES: u64 = 500;

pub fn unreadable(kind: &ReadErrorKind) -> String {
    match kind {
        ReadErrorKind::AmbiguousSize { .. } => format!("{kind}, with --box"),
        ReadErrorKind::UnknownSymbol { symbol, .. } if let Some(meant) = lookalike(symbol) => {
            format!("{kind}; was {meant} meant?")
        }
        ReadErrorKind::UnknownSymbol { symbol, shape, .. }
            if shape.side() <= 9
                && symbol.len() > 1
                && symbol.bytes().all(|it| matches!(it, b'1'..=b'9')) =>
        {
            format!("{kind}; if these are pencil marks, give --input-format candidates")
        }
        _ => kind.to_string(),
    }
}

/// What a typist or a scanner is likely to have turned into `symbol`.
fn lookalike(symbol: &str) -> Option<&'static str> {
    Some(match symbol {
        "l" | "I" | "i" => "1",
        "Z" | "z" => "2",
        "S" | "s" => "5",
        "b" => "6",
        "B" => "8",
        "g" | "q" => "9",
        "O" | "o" => "0",
        _ => return None,
    })
}

pub fn unsolvable(found: &Found<'_>) -> String {
    let Found { puzzle: grid, alphabet, .. } = *found;
    let mut cells = grid.layout().cells().iter();
    let cause = if let Some(clash) = grid.clash() {
        format!("the clues clash: {}", clash.describe(alphabet, grid.shape()))
    } else if let Some(cell) = cells.find(|&&cell| grid.candidates(cell).is_empty()) {
        format!(
            "no solution: {cell} has no candidate, as every digit would clash with another cell"
        )
    } else if let Some((digit, house)) = homeless(grid) {
        format!("no solution: {} has no place in {house}", alphabet.symbol(digit, grid.shape()))
    } else {
        "no solution, although no two clues clash".into()
    };
    match cure(grid) {
        Some(cure) => format!("{cause}; {cure}"),
        None => cause,
    }
}

/// A digit that no cell of some house can hold.
fn homeless(grid: &Grid) -> Option<(Digit, House)> {
    grid.layout().houses().find_map(|(house, cells)| {
        let missing =
            cells.iter().fold(grid.shape().digits(), |rest, &cell| rest - grid.candidates(cell));
        Some((missing.iter().next()?, house))
    })
}

fn cure(grid: &Grid) -> Option<String> {
    let (shape, variant) = (grid.shape(), grid.layout().variant());
    if variant != Variant::Classic && retry(grid, shape, Variant::Classic).is_some() {
        return Some("this solves as a classic sudoku, without --variant".into());
    }
    let side = shape.side();
    let others = (2..side).filter_map(|height| Shape::new(height, side / height).ok());
    let mut others = others.filter(|&other| other.side() == side && other != shape);
    let other = others.find(|&other| retry(grid, other, variant) == Some(Status::Unique))?;
    Some(format!("this solves with --box {}x{}", other.box_height(), other.box_width()))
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

/// Names a cell where two solutions differ.
pub fn multiple(found: &Found<'_>) -> impl Display {
    let Found { index, puzzle: grid, alphabet, answer, .. } = *found;
    // Batches of improper puzzles are common, and one hint serves a whole file.
    let is_diagonal = index == 0
        && grid.layout().variant() == Variant::Classic
        && retry(grid, grid.shape(), Variant::Diagonal) == Some(Status::Unique);
    fmt::from_fn(move |f| {
        f.write_str("more than one solution")?;
        if let [first, second, ..] = answer.solutions()
            && let Some(cell) = first.first_difference(second)
            && let (Some(a), Some(b)) = (first.get(cell), second.get(cell))
        {
            let [a, b] = [a.min(b), a.max(b)].map(|digit| alphabet.symbol(digit, grid.shape()));
            write!(f, ": {cell} can be {a} or {b}")?;
        }
        if is_diagonal {
            f.write_str("; it has just one with --variant diagonal")?;
        }
        Ok(())
    })
}

pub fn unknown(answer: &Answer) -> String {
    solving::gave_up(answer.limit_reached(), answer.count())
}
