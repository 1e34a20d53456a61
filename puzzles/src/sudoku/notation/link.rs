//! A game as a share link to the page. docs/page.md has the fields.

use crate::sudoku::fpuzzles::MAX_JSON;
use crate::sudoku::fpuzzles::lz::Base64;
use crate::sudoku::read::share::{MAX_SIDE, hex_width};
use crate::sudoku::rules::RulesRecord;
use crate::sudoku::{Cell, Digit, DigitSet, Game};

/// Where `csp serve` has the page by default.
const PAGE: &str = "http://127.0.0.1:8000/";

/// The link, unless the grid or its rules are too large for one.
pub(super) fn link(game: &Game) -> Option<String> {
    let shape = Some(game.layout().shape()).filter(|shape| shape.side() <= MAX_SIDE)?;
    let symbols = |digit: &dyn Fn(Cell) -> Option<Digit>| -> String {
        let symbol =
            |digit: Option<Digit>| b"0123456789ABCDEFG"[digit.map_or(0, |it| it.index() + 1)];
        game.cells().map(|cell| char::from(symbol(digit(cell)))).collect()
    };
    let variant = game.layout().variant().name();
    let rules = RulesRecord::of(game.layout());
    let rules = rules.map(|rules| serde_json::to_string(&rules).expect("rules are plain data"));
    let version = if rules.is_some() || game.has_corners() { 2 } else { 1 };
    let mut link = format!("{PAGE}#v={version}");
    link.extend(shape.boxes().map(|[height, width]| format!("&box={height}x{width}")));
    link += &format!("&variant={variant}");
    if let Some(rules) = rules {
        (rules.len() <= MAX_JSON).then_some(())?;
        link += &format!("&rules={}", Base64::URL.compress(&rules));
    }
    if game.is_draft() {
        link += "&draft=1";
    }
    if game.grid() != game.givens() {
        let entry = |cell| game.grid().get(cell).filter(|_| game.givens().get(cell).is_none());
        link += &format!("&entries={}", symbols(&entry));
    }
    if game.has_complete_marks() {
        link += "&filled=1";
    }
    let masks = |of: fn(&Game, Cell) -> DigitSet| -> String {
        let width = hex_width(shape);
        game.cells().map(|cell| format!("{:0width$x}", of(game, cell).bits())).collect()
    };
    if game.has_complete_marks() || game.has_notes() {
        link += &format!("&marks={}", masks(Game::marks));
    }
    if game.has_corners() {
        link += &format!("&corners={}", masks(Game::corners));
    }
    // Last, so that a link which is cut short anywhere is refused.
    link += &format!("&givens={}", symbols(&|cell| game.givens().get(cell)));
    Some(link)
}
