//! Grids in a command's results. Each goes with its rules, unless `--format line` is named.

use std::io::Write;

use csp_puzzles::sudoku::{Alphabet, Boxed, Game, Grid};

use crate::output::Format;

/// What follows the cells on a line.
#[derive(Clone, Copy)]
pub enum LineEnd {
    Bare,
    Rules,
}

impl LineEnd {
    /// The line end under the format that was `named`, if one was.
    pub fn of(named: Option<Format>) -> Self {
        if named.is_some() { Self::Bare } else { Self::Rules }
    }

    /// Ends a line that shows `grid`.
    #[inline]
    pub fn write(self, grid: &Grid, out: &mut Vec<u8>) {
        if let Self::Rules = self
            && let Some(words) = grid.layout().rule_words()
        {
            _ = write!(out, " {words}");
        }
        out.push(b'\n');
    }
}

/// Writes `drawing`, which is of `grid`, under a comment with any rules.
pub fn draw(grid: &Grid, drawing: Boxed<'_>, out: &mut Vec<u8>) {
    if let Some(words) = grid.layout().rule_words() {
        _ = writeln!(out, "# {words}");
    }
    _ = write!(out, "{drawing}");
}

/// `game` as a library line with any rules, if such a line can hold it.
pub fn library_line(game: &Game, alphabet: Alphabet) -> Option<String> {
    let line = game.library_line(alphabet)?;
    Some(match game.layout().rule_words() {
        Some(words) => format!("{line} {words}"),
        None => line,
    })
}
