//! The five-line format: the side; the given cells; their values; the greater cells; the lesser.
//!
//! Cells count from 0 in reading order. An empty line is an empty list.

use super::error::{Fault, ReadError, number};
use super::line::Line;
use crate::futoshiki::{Cell, Inequality, Puzzle, PuzzleError};

pub(super) const LINES: usize = 5;

/// Whether `line` is a lone number of a digit or two, as only a side is.
pub(super) fn opens(line: &str) -> bool {
    let mut words = words(line);
    words
        .next()
        .is_some_and(|word| word.len() <= 2 && word.bytes().all(|byte| byte.is_ascii_digit()))
        && words.next().is_none()
}

/// Reads up to five lines. The last two may be missing, as editors drop empty lines at the end.
pub(super) fn parse(lines: &[Line]) -> Result<Puzzle, ReadError> {
    let side = List::of(lines, 0)?;
    let mut puzzle = Puzzle::new(side.numbers[0]).map_err(|error| side.fault(error))?;
    if lines.len() == 1 {
        return Err(side.fault(Fault::SideAlone));
    }

    let (given, values) = (List::of(lines, 1)?, List::of(lines, 2)?);
    given.pair_with(&values, ["given cells", "values"])?;
    for (cell, &value) in given.cells(puzzle.side())?.into_iter().zip(&values.numbers) {
        puzzle.give(cell, value).map_err(|error| values.fault(error))?;
    }

    let (above, below) = (List::of(lines, 3)?, List::of(lines, 4)?);
    above.pair_with(&below, ["greater cells", "lesser cells"])?;
    let side = puzzle.side();
    for (greater, less) in above.cells(side)?.into_iter().zip(below.cells(side)?) {
        puzzle.require(Inequality { greater, less }).map_err(|error| match error {
            PuzzleError::NotNeighbours(inequality) => {
                let cells = [greater.index(side), less.index(side)];
                below.fault(Fault::NotNeighbours { inequality, cells })
            }
            _ => below.fault(error),
        })?;
    }
    Ok(puzzle)
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|c: char| c.is_whitespace() || c == ',' || c == ';').filter(|word| !word.is_empty())
}

/// The numbers on one line.
struct List {
    line: u64,
    numbers: Vec<usize>,
}

impl List {
    fn of(lines: &[Line], place: usize) -> Result<Self, ReadError> {
        let line = lines[place.min(lines.len() - 1)].number;
        let words = words(lines.get(place).map_or("", |line| &line.text));
        let numbers = words.map(|word| number(word, "a whole number")).collect::<Result<_, _>>();
        Ok(Self { line, numbers: numbers.map_err(|kind| kind.at(line))? })
    }

    fn fault(&self, kind: impl Into<Fault>) -> ReadError {
        kind.into().at(self.line)
    }

    fn pair_with(&self, next: &Self, lists: [&'static str; 2]) -> Result<(), ReadError> {
        match [self.numbers.len(), next.numbers.len()] {
            [first, second] if first == second => Ok(()),
            counts => Err(next.fault(Fault::Unpaired { lists, counts })),
        }
    }

    fn cells(&self, side: usize) -> Result<Vec<Cell>, ReadError> {
        match self.numbers.iter().find(|&&index| index >= side * side) {
            Some(&index) => Err(self.fault(Fault::NoSuchCell { index, side })),
            None => Ok(self.numbers.iter().map(|&index| Cell::at(index, side)).collect()),
        }
    }
}
