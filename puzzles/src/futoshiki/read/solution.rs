//! A solution on one line, such as `1 2 2 1`.

use crate::futoshiki::Puzzle;

/// The full grid, if `line` is a Latin square in reading order. No row of a larger grid is, as a
/// row repeats no value.
pub(super) fn parse(line: &str) -> Option<Puzzle> {
    let words = line.trim_end().trim_end_matches(" multiple").split_whitespace();
    let values: Vec<usize> = words.map(|word| word.parse().ok()).collect::<Option<_>>()?;
    let side = values.len().isqrt();
    let mut puzzle = Puzzle::new(side).ok().filter(|_| side * side == values.len())?;
    for (cell, value) in puzzle.cells().zip(values) {
        puzzle.give(cell, value).ok()?;
    }
    puzzle.contradiction().is_none().then_some(puzzle)
}
