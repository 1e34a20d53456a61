//! The questions of `csp sudoku generate --interactive`.

use std::io::{self, BufRead, Read};

use anyhow::Context;
use csp_puzzles::sudoku::{Layout, Shape};
use csp_strategies::Difficulty;
use csp_templates::Request;

use super::args::{self, Hardness};
use crate::output;

/// So many bad answers in a row come from a file or a program, which will not do better.
const MAX_BAD_ANSWERS: usize = 100;

/// The most bytes that an answer may have.
const MAX_ANSWER: u64 = 4096;

/// Asks for the size of the grid. `None` at the end of input.
pub fn shape() -> anyhow::Result<Option<Shape>> {
    ask("Size (4x4, 6x6, 9x9, 12x12, 16x16, 25x25, ...)", "9x9", |answer| {
        let (rows, columns) = answer.split_once(['x', '×']).unwrap_or((answer, answer));
        let side = rows.trim().parse().ok().filter(|&side| columns.trim().parse() == Ok(side));
        let side = side.ok_or("expected the size of the whole grid, such as 9x9")?;
        Shape::with_side(side).map_err(|error| error.to_string())
    })
}

/// Asks for a difficulty, of which the first letters will do, or a level. `None` at the end of input.
pub fn hardness(layout: &'static Layout) -> anyhow::Result<Option<Hardness>> {
    ask("Difficulty (easy, medium, hard) or level (1 to 9)", "medium", |answer| {
        let difficulty = Difficulty::ALL.into_iter().find(|known| known.name().starts_with(answer));
        let hardness = Hardness { difficulty, se: args::level(answer).ok(), minutes: None };
        let hardness = Some(hardness).filter(Hardness::is_given);
        let hardness = hardness.ok_or("expected easy, medium, hard, or a level from 1 to 9")?;
        let refusal =
            hardness.se.and_then(|se| Request::new().layout(layout).se(se).generate(1).err());
        refusal.map_or(Ok(hardness), |reason| Err(reason.to_string()))
    })
}

/// Asks until `parse` takes the answer, which it gets in lower case and never empty.
fn ask<T>(
    question: &str,
    default: &str,
    parse: impl Fn(&str) -> Result<T, String>,
) -> anyhow::Result<Option<T>> {
    for _ in 0..MAX_BAD_ANSWERS {
        output::notes(&format!("{question} [{default}]: "));
        let mut line = Vec::new();
        let length = io::stdin().lock().take(MAX_ANSWER).read_until(b'\n', &mut line);
        match length.context("cannot read the answer")? as u64 {
            0 => {
                output::note("\nThe input ended, so no puzzle was made.");
                return Ok(None);
            }
            MAX_ANSWER => anyhow::bail!("an answer must be shorter than {MAX_ANSWER} bytes"),
            _ => {}
        }
        let answer = String::from_utf8_lossy(&line).trim().to_lowercase();
        match parse(if answer.is_empty() { default } else { &answer }) {
            Ok(value) => return Ok(Some(value)),
            Err(cause) => output::note(format_args!("Try again: {cause}.")),
        }
    }
    anyhow::bail!("{MAX_BAD_ANSWERS} answers in a row were not understood")
}
