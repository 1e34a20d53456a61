//! The module that a page needs to put a puzzle on the board. It has no search and no strategies,
//! so it is about a tenth of the solver's size.

use csp_api::convert::File;
use csp_api::game::Game;
use csp_api::{Deadline, Error, generate, layout, progress, read};
use csp_puzzles::Random;
use csp_puzzles::sudoku::{self, Grid, Layout, Shape, Variant};
use csp_wasm::{Reply, Request, record};
use wasm_bindgen::prelude::*;

/// What `csp sudoku generate --difficulty easy --count 100 --seed 0 --format line` writes.
const FIRST: &str = include_str!("first.txt");

/// Answers `game/first`, `game/link`, `game/layout` and `game/progress`.
#[wasm_bindgen]
pub fn ask(request: &Request) -> Reply {
    request.reply(|deadline| answer(request, deadline))
}

fn answer(request: &Request, deadline: &Deadline) -> Result<File, Error> {
    let game = || request.json::<Game>();
    match &request.route()[..] {
        "game/first" => record(first()),
        "game/link" => record(read::share_link(&String::from_utf8_lossy(&request.body()))),
        "game/layout" => record(Ok(layout::layout(layout::Request { game: game()?.try_into()? }))),
        "game/progress" => {
            request.no_options()?;
            record(progress::progress(progress::Request { game: game()?.try_into()? }, deadline))
        }
        _ => Err(request.unknown()),
    }
}

/// An easy puzzle for a newcomer, who then need not wait for the generator.
fn first() -> Result<generate::Response, Error> {
    let lines = Vec::from_iter(FIRST.lines());
    let line = lines[Random::new(Random::fresh_seed(), 0).below(lines.len())];
    let values = Vec::from_iter(line.bytes().map(|symbol| symbol.saturating_sub(b'0')));
    let grid = Grid::from_values(Layout::of(Shape::NINE, Variant::Classic), &values);
    let game = Game::from(&sudoku::Game::new(&grid.map_err(Error::invalid)?));
    Ok(generate::Response { game, difficulty: "easy", seed: None })
}

fn main() {}
