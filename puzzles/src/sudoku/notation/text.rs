//! Grids of any size as rows of text.

use crate::sudoku::rules::kinds;
use crate::sudoku::{Alphabet, Cell, Game, Grid};

/// A line for each row, of the `text` of its cells with `separator` between them.
pub(super) fn rows(grid: &Grid, separator: &str, text: impl Fn(Cell) -> String) -> String {
    let row = |cells: &[Cell]| Vec::from_iter(cells.iter().map(|&cell| text(cell))).join(separator);
    grid.layout().cells().chunks(grid.shape().side()).map(|cells| row(cells) + "\n").collect()
}

pub(super) fn matrix(grid: &Grid, alphabet: Alphabet) -> String {
    let shape = grid.shape();
    let width = if shape.side() > 9 && alphabet.characters(shape).is_none() { 2 } else { 1 };
    rows(grid, " ", |cell| {
        let symbol = grid.get(cell).map(|digit| alphabet.symbol(digit, shape));
        format!("{:>width$}", symbol.as_deref().unwrap_or("."))
    })
}

/// Always in numbers, as a spreadsheet takes `@` for a formula, and with no empty row to drop.
pub(super) fn csv(grid: &Grid) -> String {
    rows(grid, ",", |cell| grid.values()[cell.index()].to_string())
}

/// `alphabet` has one character for each digit.
pub(super) fn pencil_marks(game: &Game, alphabet: Alphabet) -> String {
    let is_sukaku =
        game.is_bare() && !game.layout().rules().clues_of(&kinds::PENCIL_MARKS).is_empty();
    let (game, shape) = (&super::marked(game), game.grid().shape());
    let word = |cell| {
        let filled = game.grid().get(cell);
        let marks = if is_sukaku { game.layout().allowed(cell) } else { game.marks(cell) };
        let digits = filled.map_or(marks, Into::into);
        let word: String = digits.iter().map(|digit| alphabet.symbol(digit, shape)).collect();
        match (filled, marks.len()) {
            (None, 0) => ".".into(),
            (None, 1) => format!("({word})"),
            // In a larger grid, `u` may be a digit.
            (Some(_), _) if game.givens().get(cell).is_none() && shape.side() <= 9 => {
                format!("u{word}")
            }
            _ => word,
        }
    };
    let words: Vec<String> = shape.cells().map(word).collect();
    let widest = |column| words.iter().skip(column).step_by(shape.side()).map(String::len).max();
    let widths: Vec<usize> = (0..shape.side()).filter_map(widest).collect();
    let edge = |widths: &[usize]| "-".repeat(widths.iter().map(|width| width + 2).sum()) + "+";
    let rule = format!("+{}\n", String::from_iter(widths.chunks(shape.box_width()).map(edge)));

    let mut text = rule.clone();
    for (cell, word) in shape.cells().zip(&words) {
        if cell.column().is_multiple_of(shape.box_width()) {
            text.push('|');
        }
        text += &format!(" {word:<width$} ", width = widths[cell.column()]);
        if cell.column() + 1 == shape.side() {
            text += "|\n";
            if (cell.row() + 1).is_multiple_of(shape.box_height()) {
                text += &rule;
            }
        }
    }
    text
}
