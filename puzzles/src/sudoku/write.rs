//! Grids as text: on one line, in boxes, or as a game in progress. The reader takes each back.

use std::fmt::{self, Write as _};

use super::{Alphabet, Cell, Digit, Game, Grid, Position};

/// A grid on one line, with `.` for an empty cell. Made by [`Grid::line`].
#[derive(Clone, Copy, Debug)]
pub struct Line<'a> {
    grid: &'a Grid,
    alphabet: Alphabet,
}

/// A grid with lines drawn around its boxes or regions. Made by [`Grid::boxed`].
#[derive(Clone, Copy, Debug)]
pub struct Boxed<'a> {
    grid: &'a Grid,
    alphabet: Alphabet,
    givens: Option<(&'a Grid, Emphasis)>,
}

/// How a [`Boxed`] grid sets its givens apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Emphasis {
    /// Givens stand in square brackets.
    Brackets,
    /// Givens are bold and other digits cyan, by a terminal's escape codes.
    Colour,
}

impl Grid {
    /// Shows the grid on one line.
    #[inline]
    pub fn line(&self, alphabet: Alphabet) -> Line<'_> {
        Line { grid: self, alphabet }
    }

    /// Shows the grid in boxes. Every row ends with a newline.
    pub fn boxed(&self, alphabet: Alphabet) -> Boxed<'_> {
        Boxed { grid: self, alphabet, givens: None }
    }
}

impl Position {
    /// The position as a HoDoKu library line. `None` if a digit, a row or a column of the grid
    /// needs more than one character.
    pub fn library_line(&self, alphabet: Alphabet) -> Option<String> {
        let shape = self.grid().shape();
        let characters = alphabet.characters(shape).filter(|_| shape.side() < 36)?;
        let symbol = |digit: Digit| char::from(characters[digit.index()]);
        let label = |index: usize| char::from_digit(index as u32 + 1, 36);
        let (mut cells, mut struck) = (String::new(), Vec::new());
        let unmarked = Self::new(self.grid());
        for cell in shape.cells() {
            if self.grid().get(cell) != self.givens().get(cell) {
                cells.push('+');
            }
            cells.push(self.grid().get(cell).map_or('.', symbol));
            let (row, column) = (label(cell.row())?, label(cell.column())?);
            let gone = unmarked.candidates(cell) - self.candidates(cell);
            struck.extend(gone.iter().map(|digit| String::from_iter([symbol(digit), row, column])));
        }
        Some(format!(":0000:x:{cells}:{}::", struck.join(" ")))
    }
}

impl Game {
    /// The library line of [`Self::position`]. Marks that it does not show, such as notes, follow
    /// in the last field, which HoDoKu passes over.
    pub fn library_line(&self, alphabet: Alphabet) -> Option<String> {
        let position = self.position();
        let (line, shown) = (position.library_line(alphabet)?, Self::from(&position));
        let others = self.cells().filter(|&cell| self.marks(cell) != shown.marks(cell));
        let marks = self.typed_marks(others, alphabet);
        Some(if self.has_own_marks() && !marks.is_empty() {
            format!("{line}:{marks}")
        } else {
            line
        })
    }
}

impl Line<'_> {
    /// Adds the line, without a newline, to `out`. This is much faster than formatting it.
    #[inline]
    pub fn append_to(self, out: &mut Vec<u8>) {
        let values = self.grid.values();
        if let (Alphabet::FromOne(_), Ok(values)) = (self.alphabet, <&[u8; 81]>::try_from(values)) {
            // Unlike a table, arithmetic on an array is vectorised.
            return out
                .extend(values.iter().map(|&value| if value == 0 { b'.' } else { b'0' + value }));
        }
        match self.alphabet.characters(self.grid.shape()) {
            Some(characters) => out.extend(values.iter().map(|&value| match value {
                0 => b'.',
                _ => characters[usize::from(value) - 1],
            })),
            None => {
                for &value in values {
                    match value {
                        0 => out.extend(b". "),
                        1..10 => out.extend([b'0' + value, b' ']),
                        _ => out.extend([b'0' + value / 10, b'0' + value % 10, b' ']),
                    }
                }
                out.pop();
            }
        }
    }
}

impl fmt::Display for Line<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut text = Vec::new();
        self.append_to(&mut text);
        f.write_str(&String::from_utf8_lossy(&text))
    }
}

impl<'a> Boxed<'a> {
    /// Sets apart the cells that are filled in `puzzle`, which has the same shape.
    pub fn givens(self, puzzle: &'a Grid, emphasis: Emphasis) -> Self {
        Self { givens: Some((puzzle, emphasis)), ..self }
    }

    fn symbol_width(&self) -> usize {
        let shape = self.grid.shape();
        if shape.side() > 9 && self.alphabet.characters(shape).is_none() { 2 } else { 1 }
    }

    /// What stands before and after the symbol in `cell`.
    fn marks(&self, cell: Cell) -> (&'static str, &'static str) {
        match self.givens.map(|(puzzle, emphasis)| (emphasis, puzzle.get(cell))) {
            Some((Emphasis::Brackets, Some(_))) => ("[", "]"),
            Some((Emphasis::Brackets, None)) => (" ", " "),
            Some((Emphasis::Colour, Some(_))) => (" \x1b[1m", "\x1b[0m"),
            Some((Emphasis::Colour, None)) => (" \x1b[36m", "\x1b[0m"),
            None => (" ", ""),
        }
    }
}

impl fmt::Display for Boxed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (shape, width) = (self.grid.shape(), self.symbol_width());
        let symbol = |cell| self.grid.get(cell).map(|digit| self.alphabet.symbol(digit, shape));
        let text = |cell| {
            let (before, after) = self.marks(cell);
            format!("{before}{:>width$}{after}", symbol(cell).as_deref().unwrap_or("."))
        };
        let bracketed = matches!(self.givens, Some((_, Emphasis::Brackets)));
        let (marks, padding) = if bracketed { (2, "") } else { (1, " ") };
        if !shape.has_boxes() {
            return f.write_str(&self.grid.layout().walled(width + 2, |cell| text(cell) + padding));
        }
        let edge = "─".repeat(shape.box_width() * (width + marks) + padding.len());
        let rule = |joint| vec![edge.as_str(); shape.box_height()].join(joint);

        writeln!(f, "┌{}┐", rule("┬"))?;
        for (row, cells) in self.grid.layout().cells().chunks(shape.side()).enumerate() {
            if row > 0 && row.is_multiple_of(shape.box_height()) {
                writeln!(f, "├{}┤", rule("┼"))?;
            }
            for in_box in cells.chunks(shape.box_width()) {
                f.write_char('│')?;
                in_box.iter().try_for_each(|&cell| f.write_str(&text(cell)))?;
                f.write_str(padding)?;
            }
            f.write_str("│\n")?;
        }
        writeln!(f, "└{}┘", rule("┴"))
    }
}
