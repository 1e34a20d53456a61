//! The moves that Simple Sudoku saves under its grid, one on a line.
//!
//! `I006` enters 6 in cell 0, and `I000` empties it again. `E80008` eliminates 8 from cell 80.

use super::{Puzzle, ReadErrorKind};
use crate::sudoku::{Candidate, Cell, Digit, Game, Position, Shape};

/// The moves so far.
#[derive(Default)]
pub(super) struct Moves {
    entries: Vec<Candidate>,
    eliminations: Vec<Candidate>,
}

impl Moves {
    pub fn is_move(text: &str) -> bool {
        text.strip_prefix(['I', 'E']).is_some_and(|digits| {
            (3..=5).contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit())
        })
    }

    /// Makes the move `text` in `puzzle`.
    pub fn play(&mut self, text: &str, puzzle: &mut Puzzle) -> Result<(), ReadErrorKind> {
        let bad = || ReadErrorKind::BadMove { word: text.into() };
        let cell = text[1..3].parse().ok().and_then(|index| Shape::NINE.cell_at(index));
        let cell: Cell = cell.filter(|&cell| puzzle.grid.get(cell).is_none()).ok_or_else(bad)?;
        let value = text[3..].parse().ok().filter(|&value| value <= 9).ok_or_else(bad)?;
        let candidate = Digit::new(value).map(|digit| Candidate::new(cell, digit));
        if text.starts_with('I') {
            self.entries.retain(|entry| entry.cell != cell);
            self.entries.extend(candidate);
        } else {
            self.eliminations.extend(candidate.filter(|new| !self.eliminations.contains(new)));
        }
        let mut game = Position::new(&puzzle.grid);
        self.entries.iter().for_each(|&entry| game.place(entry));
        for &struck in &self.eliminations {
            game.eliminate(struck);
        }
        puzzle.set_game(Game::from(&game));
        Ok(())
    }
}
