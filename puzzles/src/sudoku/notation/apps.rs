//! The files of other programs, which are for 9x9 grids.

use super::text::rows;
use crate::sudoku::{Cell, Digit, Game, Grid};
use crate::text::zstd;

pub(super) const OPEN_SUDOKU_HEAD: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<opensudoku version="2">
  <folder name="Sudoku" created="0">
"#;
pub(super) const OPEN_SUDOKU_FOOT: &str = "  </folder>\n</opensudoku>\n";

/// Every cell's digit, with 0 for an empty one.
pub(super) fn digits(grid: &Grid) -> String {
    grid.values().iter().map(|&value| char::from(b'0' + value)).collect()
}

fn dotted(grid: &Grid, cell: Cell) -> String {
    grid.get(cell).map_or(".".into(), |digit| digit.to_string())
}

pub(super) fn sdk(game: &Game) -> String {
    let section = |grid| rows(grid, "", |cell| dotted(grid, cell));
    match game.grid() == game.givens() {
        true => section(game.givens()),
        false => format!("[Puzzle]\n{}[State]\n{}", section(game.givens()), section(game.grid())),
    }
}

pub(super) fn simple_sudoku(grid: &Grid) -> String {
    rows(grid, "", |cell| {
        let before = match (cell.row(), cell.column()) {
            (3 | 6, 0) => "-----------\n",
            (_, 3 | 6) => "|",
            _ => "",
        };
        before.to_owned() + &dotted(grid, cell)
    })
}

pub(super) fn open_sudoku(game: &Game) -> String {
    let saved_cell = |cell: Cell| {
        let notes: String = game.marks(cell).iter().map(|digit| format!("{digit},")).collect();
        let notes = if notes.is_empty() { "-" } else { &notes };
        let editable = u8::from(game.givens().get(cell).is_none());
        format!("{}|{notes}|{editable}|", game.grid().values()[cell.index()])
    };
    // State 1 is a game that has not been started, and 0 one in play.
    let (state, data) = match *game == Game::new(game.givens()) {
        true => (1, digits(game.givens())),
        false => {
            let cells: String = game.grid().shape().cells().map(saved_cell).collect();
            (0, format!("version: 1&#10;{cells}"))
        }
    };
    format!("    <game created=\"0\" state=\"{state}\" time=\"0\" data=\"{data}\" note=\"\" />\n")
}

/// Groups of nine nibbles and one of padding: the rows, and then each cell's candidates.
pub(super) fn saved_binary(game: &Game) -> Vec<u8> {
    let game = &super::marked(game);
    let marks = game.grid().shape().cells().flat_map(|cell| {
        let is_there = move |digit| game.marks(cell).contains(digit);
        (1..=9).map(move |value| if Digit::new(value).is_some_and(is_there) { value } else { 0 })
    });
    let nibbles: Vec<u8> = game.grid().values().iter().copied().chain(marks).collect();
    let pairs = nibbles.chunks(9).flat_map(|group| group.chunks(2));
    pairs.map(|pair| pair[0] << 4 | pair.get(1).unwrap_or(&0)).collect()
}

pub(super) fn saved_zstd(game: &Game) -> Vec<u8> {
    zstd::compress(&saved_binary(game)).expect("a few bytes can be packed in memory")
}
