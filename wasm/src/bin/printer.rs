//! The module that prints.

use csp_api::print;
use csp_wasm::{Reply, Request};
use wasm_bindgen::prelude::*;

/// Answers `game/print`.
#[wasm_bindgen]
pub fn ask(request: &Request) -> Reply {
    request.reply(|deadline| {
        let (games, design) = (request.json()?, request.options()?);
        print::print(print::Request { games, design }, deadline)
    })
}

fn main() {}
