//! The module that reads, solves, explains and generates.

use csp_api::convert::File;
use csp_api::game::Game;
use csp_api::{self as api, Deadline, Error};
use csp_wasm::{Reply, Request, record};
use wasm_bindgen::prelude::*;

/// The most bytes that are read, once they are unpacked. Every record is held in memory.
const MAX_INPUT: u64 = 16 << 20;

/// Answers the questions that the other modules do not.
#[wasm_bindgen]
pub fn ask(request: &Request) -> Reply {
    request.reply(|deadline| answer(request, deadline))
}

fn answer(request: &Request, deadline: &Deadline) -> Result<File, Error> {
    let game = || request.json::<Game>();
    let choice = || request.options::<api::ladder::Options>()?.try_into();
    let input = |options| {
        let (bytes, max_records) = (request.body(), request.records());
        api::read::Request { bytes, options, max_records, max_bytes: Some(MAX_INPUT) }
    };
    match &request.route()[..] {
        "strategies" => record(Ok(api::strategies::Response::all())),
        "game/new" => record(api::generate::generate(request.options()?, deadline)),
        "game/drill" => record(api::drill::drill(request.options()?, deadline)),
        "game/read" => record(api::read::read(input(request.options()?), deadline)),
        "game/solve-all" => record(api::solve_text::all(input(request.options()?), deadline)),
        "game/read-one" => {
            let puzzle = api::read::one(input(Default::default()), deadline)?;
            record(Ok(api::read::Record::of(1, &puzzle)))
        }
        "game/solve-one" => {
            record(api::solve_text::one(input(Default::default()), request.options()?, deadline))
        }
        "game/convert" => {
            let request = api::convert::Request { game: game()?, options: request.options()? };
            api::convert::convert(request, deadline)
        }
        "game/solve" => {
            let (game, options) = (game()?.try_into()?, request.options()?);
            record(api::solve::solve(api::solve::Request { game, options }, deadline))
        }
        "game/count" => {
            let (game, options) = (game()?.try_into()?, request.options()?);
            record(api::count::count(api::count::Request { game, options }, deadline))
        }
        "game/check" => {
            request.no_options()?;
            record(api::check::check(api::check::Request { game: game()?.try_into()? }, deadline))
        }
        "game/rate" => {
            request.no_options()?;
            let game = game()?.try_into()?;
            let request = api::rate::Request { game, scale: None, up_to: None, exact: false };
            record(api::rate::rate(request, deadline))
        }
        "game/hint" => {
            let (choice, game) = (choice()?, game()?.try_into()?);
            record(api::hint::hint(api::hint::Request { game, choice, all: false }, deadline))
        }
        "game/explain" => {
            let (choice, game) = (choice()?, game()?.try_into()?);
            record(api::explain::every_step(game, choice, deadline))
        }
        "game/search" => {
            let (game, options) = (game()?.try_into()?, request.options()?);
            record(api::watch::watch(api::watch::Request { game, options }, deadline))
        }
        _ => Err(request.unknown()),
    }
}

/// The banks, which are fetched only when a puzzle is to be drawn from one.
#[cfg(target_family = "wasm")]
mod banks {
    use csp_templates::Part;

    use super::*;

    /// The files that must be given to [`load`] before `request` is asked.
    #[wasm_bindgen]
    pub fn needs(request: &Request) -> Vec<String> {
        let parts = || {
            let asked: api::generate::Request = request.options().ok()?;
            let is_rated = asked.level.is_some() || asked.se.is_some();
            Some(Part::missing(asked.grid_shape().ok()?, is_rated))
        };
        let parts = (request.route() == "game/new").then(parts).flatten().unwrap_or_default();
        parts.into_iter().map(|part| part.file_name().into()).collect()
    }

    /// Takes the `text` of a file that [`needs`] has named.
    #[wasm_bindgen]
    pub fn load(file_name: &str, text: String) {
        if let Some(part) = Part::ALL.into_iter().find(|part| part.file_name() == file_name) {
            part.load(text);
        }
    }
}

fn main() {}
