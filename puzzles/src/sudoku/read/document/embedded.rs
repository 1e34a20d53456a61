//! A grid that is written as text, in a JSON string or an XML attribute.

use super::error::fault;
use super::{Format, Puzzle, ReadError, ReadOptions, Record};
use crate::sudoku::Shape;
use crate::sudoku::read::decode::plain_line;

/// The records of `text`, which may be in any of the formats of lines.
pub(super) fn records(line: u64, text: &str, options: ReadOptions) -> Vec<Record> {
    let reader = options.format(Format::Auto).read(text.as_bytes());
    let puzzles = reader.map(|record| match record {
        Ok(record) => record.puzzle.map_err(|error| ReadError { line, ..error }),
        Err(error) => Err(fault(line, error)),
    });
    puzzles.take(Shape::MAX_SIDE + 1).map(|puzzle| Record { line, puzzle }).collect()
}

/// The one puzzle of `text`.
pub(super) fn puzzle(line: u64, text: &str, options: ReadOptions) -> Result<Puzzle, ReadError> {
    let layout = options.plain_layout().filter(|_| text.len() == Shape::NINE.cell_count());
    let plain = layout.and_then(|layout| plain_line(layout, text.as_bytes()));
    plain.map_or_else(|| only(line, records(line, text, options)), Ok)
}

pub(super) fn only(
    line: u64,
    records: impl IntoIterator<Item = Record>,
) -> Result<Puzzle, ReadError> {
    let (mut last, mut count) = (None, 0);
    for record in records {
        (last, count) = (Some(record.puzzle?), count + 1);
    }
    let cause = || fault(line, format_args!("expected one grid, but found {count}"));
    last.filter(|_| count == 1).ok_or_else(cause)
}
