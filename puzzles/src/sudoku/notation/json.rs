//! Games as JSON: RateMySudoku's saved game, and our own form for all that it cannot hold.

use serde::Serialize;

use crate::sudoku::{Alphabet, Cell, Digit, Grid, Position, Variant};

/// The `format` member of our own form.
pub(in crate::sudoku) const FORMAT: &str = "csp-sudoku";
pub(in crate::sudoku) const VERSION: u32 = 1;

type Rows<'a> = Vec<&'a [u8]>;
type Marks = Vec<Vec<Vec<u8>>>;

#[derive(Serialize)]
struct Saved<'a> {
    board: Rows<'a>,
    candidates: Marks,
}

#[derive(Serialize)]
struct Own<'a> {
    format: &'static str,
    version: u32,
    r#box: [usize; 2],
    variant: &'static str,
    /// The symbol of each digit, or nothing for numbers.
    alphabet: &'a str,
    puzzle: Rows<'a>,
    /// The givens and the entries, if there are entries.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Rows<'a>>,
    /// Left out unless some are struck.
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Marks>,
}

fn rows(grid: &Grid) -> Rows<'_> {
    grid.values().chunks(grid.shape().side()).collect()
}

fn marks(game: &Position) -> Marks {
    let digits = |&cell: &Cell| game.candidates(cell).iter().map(Digit::get).collect();
    let rows = game.layout().cells().chunks(game.grid().shape().side());
    rows.map(|cells| cells.iter().map(digits).collect()).collect()
}

pub(super) fn saved(game: &Position) -> String {
    let saved = Saved { board: rows(game.grid()), candidates: marks(game) };
    serde_json::to_string(&saved).expect("a game is plain data")
}

pub(super) fn own(game: &Position, alphabet: Alphabet) -> String {
    let (shape, unmarked) = (game.grid().shape(), Position::new(game.grid()));
    let is_marked = shape.cells().any(|cell| game.candidates(cell) != unmarked.candidates(cell));
    let own = Own {
        format: FORMAT,
        version: VERSION,
        r#box: [shape.box_height(), shape.box_width()],
        variant: match game.layout().variant() {
            Variant::Classic => "classic",
            Variant::Diagonal => "diagonal",
        },
        alphabet: &String::from_utf8_lossy(alphabet.characters(shape).unwrap_or_default()),
        puzzle: rows(game.givens()),
        board: (game.grid() != game.givens()).then(|| rows(game.grid())),
        candidates: is_marked.then(|| marks(game)),
    };
    serde_json::to_string(&own).expect("a game is plain data")
}
