//! Adds the option that would help to the reason that a puzzle has no answer.

use std::fmt::{self, Display};

use csp_api::Kind;
use csp_api::why::{self, Cure};
use csp_puzzles::sudoku::{Answer, Grid, ReadErrorKind};

use crate::solving;

pub const ALPHABET_ASSUMED: &str = "no clue is 0 or the last symbol, so the digits are taken to \
    start at 1; if they start at 0, write . for empty cells and use --alphabet from-zero";

pub const CLUES_ONLY: &str = "only the clues were solved, without the entries and pencil marks";

pub fn unreadable(kind: &ReadErrorKind) -> String {
    match kind {
        ReadErrorKind::AmbiguousSize { .. } => format!("{kind}, with --box"),
        ReadErrorKind::UnknownSymbol { symbol, shape, .. }
            if shape.side() <= 9
                && symbol.len() > 1
                && symbol.bytes().all(|it| matches!(it, b'1'..=b'9')) =>
        {
            format!("{kind}; if these are pencil marks, give --input-format candidates")
        }
        _ => why::unreadable(kind),
    }
}

/// The `reason` for an error of `kind` in `grid`, which is at `index` in its batch.
pub fn advised(kind: Kind, reason: impl Display, grid: &Grid, index: u64) -> impl Display {
    // Batches of puzzles with several solutions are common, and one hint serves a whole file.
    let cure = (kind != Kind::Multiple || index == 0).then(|| why::cure(grid, kind)).flatten();
    fmt::from_fn(move |f| match cure {
        Some(Cure::Classic) => {
            write!(f, "{reason}; this solves as a classic sudoku, without --variant")
        }
        Some(Cure::Diagonal) => write!(f, "{reason}; it has just one with --variant diagonal"),
        Some(Cure::Boxes(shape)) => {
            write!(
                f,
                "{reason}; this solves with --box {}x{}",
                shape.box_height(),
                shape.box_width()
            )
        }
        None if kind == Kind::OutOfTime => f.write_str("reached the time limit (--timeout)"),
        None => reason.fmt(f),
    })
}

pub fn unknown(answer: &Answer) -> String {
    solving::gave_up(answer.limit_reached(), answer.count())
}
