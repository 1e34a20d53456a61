//! HoDoKu's library line, which holds a game in progress:
//!
//! `:technique:digits:cells:struck candidates:eliminations:placements:extra`
//!
//! A `+` before a digit makes it an entry and not a given. A struck candidate is its digit, row and
//! column, as in `436`. The last field may have marks, as in `r1c3=159 r2c2=7`. Otherwise it
//! and the rest describe a step from the position, and are passed over.

use super::decode::{Decoder, value};
use super::row::Row;
use super::symbol::Symbol;
use super::{Puzzle, ReadError, ReadErrorKind};
use crate::sudoku::{Candidate, Cell, Digit, Game, Position, Typed};

/// The fields of a library line that make the position.
pub(super) struct LibraryLine<'a> {
    cells: &'a str,
    struck: &'a str,
    marks: &'a str,
}

impl<'a> LibraryLine<'a> {
    /// The fields of `text`, if it is such a line or just its cells. Some grids' borders start
    /// with a colon too.
    pub fn of(text: &'a str) -> Option<Self> {
        if are_cells_with_entries(text.trim()) {
            return Some(Self { cells: text, struck: "", marks: "" });
        }
        let mut fields = text.trim().strip_prefix(':')?.split(':');
        let is_code = |code: &str| code.chars().next().is_none_or(char::is_alphanumeric);
        let cells = is_code(fields.next()?).then(|| fields.nth(1))??;
        let struck = fields.next().unwrap_or_default();
        let marks = fields.nth(2).and_then(|field| field.split('#').next());
        Some(Self {
            cells,
            struck,
            marks: marks.filter(|it| Game::is_move(it)).unwrap_or_default(),
        })
    }

    pub fn decode(&self, line: u64, decoder: &mut Decoder) -> Result<Puzzle, ReadError> {
        let error = |kind| ReadError { line, kind };
        let (mut symbols, mut pluses) = (Vec::new(), Vec::new());
        for character in self.cells.chars().filter(|character| !character.is_whitespace()) {
            match character {
                '+' => pluses.push(symbols.len()),
                _ => symbols.push(Symbol::of_character(character)),
            }
        }
        let row = Row { line, symbols, spaced: false, boxes: 1, after_gap: false };
        let mut puzzle = decoder.line(&row)?;

        let mut entries = Vec::new();
        for index in pluses {
            let cell = puzzle.grid.shape().cell_at(index);
            let entry = cell.and_then(|cell| Some(Candidate::new(cell, puzzle.grid.get(cell)?)));
            let entry = entry.ok_or_else(|| error(ReadErrorKind::StrayPlus { cell }))?;
            puzzle.grid.set(entry.cell, None);
            entries.push(entry);
        }
        let mut position = Position::new(&puzzle.grid);
        for entry in entries {
            position.place(entry);
        }
        for word in self.struck.split_whitespace() {
            position.eliminate(candidate(word, &puzzle).ok_or_else(|| {
                let (word, shape) = (word.chars().take(30).collect(), puzzle.grid.shape());
                error(ReadErrorKind::BadCandidate { word, shape })
            })?);
        }
        let mut game = Game::from(&position);
        game.play(self.marks, Typed::Notes, puzzle.alphabet)
            .map_err(|cause| error(ReadErrorKind::Document { cause: cause.to_string() }))?;
        Ok(puzzle.with_game(game))
    }
}

/// Whether `text` is the 81 cells of a 9x9, some with a `+` before their digit.
fn are_cells_with_entries(text: &str) -> bool {
    let entries = text.matches('+').count();
    entries > 0
        && text.len() - entries == 81
        && text.bytes().all(|byte| byte.is_ascii_digit() || b".+".contains(&byte))
}

/// The candidate that `word` names. Rows and columns past 9 go on with `A`.
fn candidate(word: &str, puzzle: &Puzzle) -> Option<Candidate> {
    let &[digit, row, column] = word.as_bytes() else { return None };
    let shape = puzzle.grid.shape();
    let index = |byte| (char::from(byte).to_digit(36)? as usize).checked_sub(1);
    let cell: Cell = shape.cell(index(row)?, index(column)?)?;
    let digit = value(Symbol::of_character(digit.into()), puzzle.alphabet, shape)?;
    Some(Candidate::new(cell, Digit::new(digit)?))
}
