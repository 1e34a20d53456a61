//! Games as JSON: RateMySudoku's saved game, and our own form for all that it cannot hold.

use serde::Serialize;

use crate::sudoku::read::{FORMAT, VERSION};
use crate::sudoku::rules::RulesRecord;
use crate::sudoku::{Alphabet, Cell, Description, Digit, DigitSet, Game, Grid, Puzzle};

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
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    author: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ruleset: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    r#box: Option<[usize; 2]>,
    variant: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<RulesRecord>,
    /// The symbol of each digit, or nothing for numbers.
    alphabet: &'a str,
    puzzle: Rows<'a>,
    /// The givens and the entries, if there are entries.
    #[serde(skip_serializing_if = "Option::is_none")]
    board: Option<Rows<'a>>,
    /// Complete marks.
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Marks>,
    /// Any other marks.
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<Marks>,
    #[serde(skip_serializing_if = "Option::is_none")]
    corners: Option<Marks>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    draft: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    solution: Option<Rows<'a>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rating: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    cosmetics: Option<serde_json::Value>,
}

fn rows(grid: &Grid) -> Rows<'_> {
    grid.values().chunks(grid.shape().side()).collect()
}

fn marks(game: &Game) -> Marks {
    lists(game, Game::marks)
}

fn lists(game: &Game, of: fn(&Game, Cell) -> DigitSet) -> Marks {
    let digits = |&cell: &Cell| of(game, cell).iter().map(Digit::get).collect();
    let rows = game.layout().cells().chunks(game.grid().shape().side());
    rows.map(|cells| cells.iter().map(digits).collect()).collect()
}

pub(super) fn saved(game: &Game) -> String {
    let saved = Saved { board: rows(game.grid()), candidates: marks(&super::marked(game)) };
    serde_json::to_string(&saved).expect("a game is plain data")
}

/// Version 1 has only candidates, which no filled peer rules out, in every cell that can have any.
fn fits_version_1(game: &Game) -> bool {
    let are_candidates = || {
        let position = game.position();
        game.cells().all(|cell| game.marks(cell) == position.candidates(cell))
    };
    !game.is_draft()
        && !game.has_notes()
        && (!game.has_complete_marks() || (game.marks_look_complete() && are_candidates()))
}

pub(super) fn own(game: &Game, source: Option<&Puzzle>, alphabet: Alphabet) -> String {
    let shape = game.grid().shape();
    let (rules, description) =
        (RulesRecord::of(game.layout()), source.and_then(Puzzle::description));
    let own = Own {
        format: FORMAT,
        version: match rules.is_some() || description.is_some() || game.has_corners() {
            true => VERSION,
            false if fits_version_1(game) => 1,
            false => 2,
        },
        title: description.and_then(|it| it.title.as_deref()),
        author: description.and_then(|it| it.author.as_deref()),
        ruleset: description.and_then(|it| it.ruleset.as_deref()),
        r#box: shape.boxes(),
        variant: game.layout().variant().name(),
        rules,
        alphabet: &String::from_utf8_lossy(alphabet.characters(shape).unwrap_or_default()),
        puzzle: rows(game.givens()),
        board: (game.grid() != game.givens()).then(|| rows(game.grid())),
        candidates: game.has_complete_marks().then(|| marks(game)),
        notes: game.has_notes().then(|| marks(game)),
        corners: game.has_corners().then(|| lists(game, Game::corners)),
        draft: game.is_draft(),
        solution: source.and_then(Puzzle::stated_solution).map(rows),
        rating: source.and_then(Puzzle::stated_rating),
        cosmetics: description.and_then(Description::cosmetics),
    };
    serde_json::to_string(&own).expect("a game is plain data")
}
