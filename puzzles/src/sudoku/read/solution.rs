//! A solution that follows a one-line puzzle: beside it, as a matrix, or under a heading.

use super::decode::Decoder;
use super::row::Content;
use super::{Puzzle, ReadError, ReadErrorKind};
use crate::sudoku::{Grid, Shape};

/// The cells of the last one-line puzzle. It is not held back, as its writer may want an answer.
#[derive(Default)]
pub(super) struct LastLine(Vec<u8>);

impl LastLine {
    #[inline]
    pub fn remember(&mut self, grid: &Grid) {
        self.forget();
        self.0.extend_from_slice(grid.values());
    }

    pub fn is_solved_by(&self, grid: &Grid) -> bool {
        !grid.values().contains(&0) && self.is_completed_by(grid)
    }

    #[inline]
    pub fn forget(&mut self) {
        self.0.clear();
    }

    /// Whether `grid` is as large as the last line, but changes a clue of it or breaks a rule.
    pub fn is_contradicted_by(&self, grid: &Grid) -> bool {
        self.0.len() == grid.values().len() && !self.is_kept_by(grid)
    }

    fn is_kept_by(&self, grid: &Grid) -> bool {
        self.0.iter().zip(grid.values()).all(|(&clue, &value)| clue == 0 || clue == value)
            && grid.clash().is_none()
    }

    /// A small grid, or a few clues, may fit a full grid by chance.
    fn is_completed_by(&self, full: &Grid) -> bool {
        let (clues, side) = (&self.0, full.shape().side());
        side >= Shape::NINE.side()
            && clues.len() == full.values().len()
            && (side..clues.len()).contains(&clues.iter().filter(|&&clue| clue != 0).count())
            && self.is_kept_by(full)
    }
}

/// The puzzle of a line that has its solution too.
pub(super) fn with_solution(
    line: u64,
    text: &str,
    decoder: &mut Decoder,
) -> Option<Result<Puzzle, ReadError>> {
    let text = text.split('#').next()?;
    let long: Vec<&str> =
        text.split([' ', '\t', '|', ':']).filter(|word| word.len() >= 81).collect();
    let &[clues, solution] = long.as_slice() else { return None };
    let mut read = |word: &str| match Content::of(line, word.as_bytes()) {
        Content::Cells(row) => Some(decoder.line(&row)),
        _ => None,
    };
    let (mut puzzle, solution) = match (read(clues)?, read(solution)?) {
        (Ok(puzzle), Ok(solution)) => (puzzle, solution.grid),
        (Err(error), _) | (_, Err(error)) => return Some(Err(error)),
    };
    if solution.values().contains(&0) {
        return None;
    } else if !solution.solves(&puzzle.grid) {
        return Some(Err(ReadError { line, kind: ReadErrorKind::Mismatch }));
    }
    puzzle.edit(|extras| extras.solution = Some(solution));
    Some(Ok(puzzle))
}
