//! The numbers and candidates that a document has for each cell, to a puzzle.

use super::{Puzzle, ReadError, ReadOptions};
use crate::sudoku::read::decode::Decoder;
use crate::sudoku::read::row::Row;
use crate::sudoku::read::symbol::Symbol;
use crate::sudoku::{DigitSet, Game};

/// The puzzle whose cells hold `values`, with 0 for empty.
pub(super) fn of_values(
    line: u64,
    values: impl Iterator<Item = u8>,
    options: ReadOptions,
) -> Result<Puzzle, ReadError> {
    // As a number, 0 may be taken for a digit of a 10x10.
    let symbol = |value| if value == 0 { Symbol::Blank('.') } else { Symbol::Number(value) };
    let symbols = values.map(|value| symbol(value.into())).collect();
    Decoder::new(ReadOptions { alphabet: None, ..options }).line(&Row::spaced(line, symbols))
}

/// Gives `game` the marks of a program that saves the candidates whether or not any were struck.
pub(super) fn adopt_saved_marks(game: &mut Game, marks: impl IntoIterator<Item = DigitSet>) {
    game.adopt_marks(marks);
    if !game.has_own_marks() {
        game.clear_marks();
    }
}
