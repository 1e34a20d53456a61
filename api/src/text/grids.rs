//! Grids in results. Each goes with its rules, unless plain lines are asked for by name.

use std::io::Write;

use csp_puzzles::sudoku::{Alphabet, Boxed, Game, Grid, Variant};

use super::Format;
use crate::game::Line;

/// What follows the cells on a line.
#[derive(Clone, Copy)]
pub enum LineEnd {
    /// Nothing.
    Bare,
    /// The rules that the cells do not show.
    Rules,
}

impl LineEnd {
    /// The line end under the format that was `named`, if one was.
    pub fn of(named: Option<Format>) -> Self {
        if named.is_some() { Self::Bare } else { Self::Rules }
    }

    /// Ends a line that shows `solution`. No words could give it custom rules.
    #[inline]
    pub fn write_solved(self, solution: &Grid, out: &mut Vec<u8>) {
        let is_custom = solution.layout().variant() == Variant::Custom;
        (if is_custom { Self::Bare } else { self }).write(solution, out);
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

/// Writes a grid with its boxes if that is the `format`, or else on a line.
pub fn write(Line { grid, alphabet }: &Line, format: Format, end: LineEnd, out: &mut Vec<u8>) {
    if format == Format::Grid {
        return draw(grid, grid.boxed(*alphabet), out);
    }
    grid.line(*alphabet).append_to(out);
    end.write(grid, out);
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
