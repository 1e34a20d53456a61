//! A solution on the line after its puzzle, as qqwing prints it, which is no puzzle of its own.

use crate::sudoku::{Grid, Shape};

/// The cells of the last one-line puzzle. It is not held back, as its writer may want an answer.
#[derive(Default)]
pub(super) struct LastLine(Vec<u8>);

impl LastLine {
    /// Whether `grid` is the solution of the last line. If not, it becomes the last line.
    #[inline]
    pub fn is_solved_by(&mut self, grid: &Grid) -> bool {
        let values = grid.values();
        let solves = values.iter().all(|&value| value != 0) && self.is_completed_by(grid);
        self.forget();
        if !solves {
            self.0.extend_from_slice(values);
        }
        solves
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
