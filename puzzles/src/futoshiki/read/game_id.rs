//! The game IDs of Simon Tatham's Unequal, such as `2:0R,0,0,2,`.

use super::error::{Fault, number};
use crate::futoshiki::puzzle::STEPS;
use crate::futoshiki::{Inequality, Puzzle};

/// The game ID in `line`: all of it, the end of a link, or a quoted field of CSV or JSON.
pub(super) fn find(line: &str) -> Option<&str> {
    let line = line.split_once(".html#").map_or(line, |(_, id)| id);
    let quoted = line.split('"').skip(1).step_by(2);
    quoted.chain([line]).map(str::trim).find(|text| {
        let parameters = text.split_once([':', '#']).map_or("", |(head, _)| head.trim_end());
        matches!(split_number(parameters).0.len(), 1..=2)
            && parameters.chars().all(|c| c.is_ascii_alphanumeric())
    })
}

pub(super) fn parse(id: &str) -> Result<Puzzle, Fault> {
    let (parameters, cells) = id.split_once(':').ok_or(Fault::RandomSeed)?;
    let (side, mode) = split_number(parameters.trim_end());
    match mode.as_bytes() {
        // A difficulty says how the puzzle was made, and changes no rule.
        [] | [b'd', _] => {}
        [b'a', ..] => return Err(Fault::Adjacent),
        _ => return Err(Fault::unexpected("a side, as in 5:", parameters)),
    }
    let side = number(side, "a side")?;
    let mut puzzle = Puzzle::new(side)?;
    let cells = cells.trim_end_matches(|c: char| c == ',' || c.is_whitespace());
    let fields = Vec::from_iter(cells.split_terminator(',').map(str::trim));
    if fields.len() != side * side {
        return Err(Fault::CellCount { side, found: fields.len() });
    }
    for (cell, field) in puzzle.cells().zip(fields) {
        let malformed = || Fault::unexpected("a number and any of U, R, D and L", field);
        let (value, letters) = split_number(field);
        if value.is_empty() {
            return Err(malformed());
        }
        match number(value, "a value")? {
            0 => {}
            value => puzzle.give(cell, value)?,
        }
        // Lower case is not the same: to Unequal it means a run of empty cells.
        for letter in letters.chars() {
            let (_, step) =
                STEPS.into_iter().find(|step| step.0 == letter).ok_or_else(malformed)?;
            let less = cell.neighbour(step, side).ok_or(Fault::NoNeighbour { cell, letter })?;
            puzzle.require(Inequality { greater: cell, less })?;
        }
    }
    Ok(puzzle)
}

fn split_number(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_digit()).unwrap_or(text.len()))
}
