//! Puzzles as text: a game ID, or a drawn grid.

use std::fmt::{self, Display, Write};

use super::puzzle::STEPS;
use super::{Cell, Emphasis, Puzzle, Square};

impl Display for Puzzle {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}:", self.side())?;
        for cell in self.cells() {
            write!(f, "{}", self.given(cell).unwrap_or(0))?;
            for (letter, step) in STEPS {
                let neighbour = cell.neighbour(step, self.side());
                if neighbour.is_some_and(|less| self.has_inequality(cell, less)) {
                    f.write_char(letter)?;
                }
            }
            f.write_char(',')?;
        }
        Ok(())
    }
}

/// A puzzle drawn in a frame, with `< > ^ v` between its cells, each pointing at the lesser.
///
/// Two cells that are each said to be greater than the other have `!` between them.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Drawing<'a> {
    puzzle: &'a Puzzle,
    solution: Option<(&'a Square, Emphasis)>,
}

impl Puzzle {
    /// Draws the puzzle on several lines, with `.` in each empty cell.
    pub fn drawing(&self) -> Drawing<'_> {
        Drawing { puzzle: self, solution: None }
    }
}

impl<'a> Drawing<'a> {
    /// Fills the empty cells from `solution`, and sets the givens apart.
    pub fn solved(self, solution: &'a Square, emphasis: Emphasis) -> Self {
        Self { solution: Some((solution, emphasis)), ..self }
    }

    /// What stands before a cell's value, the value, and what stands after it.
    fn cell(&self, cell: Cell) -> (&'static str, String, &'static str) {
        let given = self.puzzle.given(cell);
        let (before, after) = match (self.solution, given) {
            (Some((_, Emphasis::Brackets)), Some(_)) => ("[", "]"),
            (Some((_, Emphasis::Colour)), Some(_)) => (" \x1b[1m", "\x1b[0m "),
            (Some((_, Emphasis::Colour)), None) => (" \x1b[36m", "\x1b[0m "),
            _ => (" ", " "),
        };
        let value = given.or_else(|| self.solution?.0.get(cell));
        (before, value.map_or(".".into(), |value| value.to_string()), after)
    }

    /// The sign between `first` and the cell after it, where `signs` are for less and greater.
    fn sign(&self, first: Cell, second: Cell, signs: [char; 2]) -> char {
        let puzzle = self.puzzle;
        match (puzzle.has_inequality(second, first), puzzle.has_inequality(first, second)) {
            (false, false) => ' ',
            (true, false) => signs[0],
            (false, true) => signs[1],
            (true, true) => '!',
        }
    }
}

impl Display for Drawing<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let side = self.puzzle.side() as u8;
        let width = side.to_string().len();
        let edge = "─".repeat(usize::from(side) * (width + 3) - 1);
        writeln!(f, "┌{edge}┐")?;
        for row in 0..side {
            let (mut values, mut signs) = (String::new(), String::new());
            for column in 0..side {
                let cell = Cell::new(row, column);
                if column > 0 {
                    values.push(self.sign(Cell::new(row, column - 1), cell, ['<', '>']));
                    signs.push(' ');
                }
                let (before, value, after) = self.cell(cell);
                let below = self.sign(cell, Cell::new(row + 1, column), ['^', 'v']);
                write!(values, "{}{before}{value}{after}", " ".repeat(width - value.len()))?;
                write!(signs, " {below:>width$} ")?;
            }
            writeln!(f, "│{values}│")?;
            if row + 1 < side {
                writeln!(f, "│{signs}│")?;
            }
        }
        writeln!(f, "└{edge}┘")
    }
}
