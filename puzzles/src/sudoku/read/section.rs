//! The `[PencilMarks]` section of an `.sdk` file: nine rows of nine fields, each a cell's marks.

use super::{ReadError, ReadErrorKind, marks};
use crate::sudoku::{DigitSet, Game, Shape};

/// A section that is being read.
pub(super) struct MarksSection {
    /// The line of its heading.
    pub line: u64,
    /// Each cell's marks so far, with none for a cell that is filled or not worked out.
    cells: Vec<u16>,
    rows: usize,
    bad_line: Option<u64>,
}

impl MarksSection {
    /// The section that `text` is the heading of, if it is one.
    pub fn opened_by(line: u64, text: &[u8]) -> Option<Self> {
        let is_heading = text.trim_ascii().eq_ignore_ascii_case(b"[PencilMarks]");
        is_heading.then(|| Self { line, cells: Vec::new(), rows: 0, bad_line: None })
    }

    pub fn is_whole(&self) -> bool {
        self.rows == Shape::NINE.side()
    }

    /// Whether `text` belongs to the section, which ends at its ninth row or the next heading.
    pub fn take(&mut self, line: u64, text: &str) -> bool {
        let text = text.trim();
        if self.is_whole() || text.starts_with('[') || text.len() > 200 {
            return false;
        }
        let fields: Vec<&str> = match text.contains(',') {
            true if text.matches(',').count() == 9 => text.split_terminator(',').collect(),
            true => text.split(',').collect(),
            false => text.split_whitespace().collect(),
        };
        match fields.len() {
            0 => return true,
            1 => return false,
            _ => self.rows += 1,
        }
        let row: Option<Vec<u16>> = fields.iter().map(|field| marks::bits(field, 9)).collect();
        match row.filter(|row| row.len() == Shape::NINE.side()) {
            Some(row) => self.cells.extend(row),
            None => self.bad_line = self.bad_line.or(Some(line)),
        }
        true
    }

    /// `game` with these marks.
    pub fn apply(&self, mut game: Game) -> Result<Game, ReadError> {
        let shape = game.grid().shape();
        if self.rows == 0 {
            return Ok(game);
        } else if shape != Shape::NINE || self.cells.len() != shape.cell_count() {
            let line = self.bad_line.unwrap_or(self.line);
            return Err(ReadError { line, kind: ReadErrorKind::NotPencilMarks });
        }
        game.adopt_marks(self.cells.iter().map(|&bits| DigitSet::from_bits(bits.into())));
        Ok(game)
    }
}
