//! The cells of a grid within a document, as numbers, as text or as JSON, to a puzzle.

use super::super::decode::{Decoder, plain_line};
use super::super::row::{Row, Symbol, shape_with_cells};
use super::{Format, Puzzle, ReadError, ReadOptions, Record, fault};
use crate::sudoku::{Layout, Shape};
use crate::text::fold;

pub(super) fn row(line: u64, symbols: Vec<Symbol>) -> Row {
    Row { line, symbols, spaced: true, boxes: 1, after_gap: false }
}

/// The puzzle whose cells hold `values`, with 0 for empty.
pub(super) fn of_values(
    line: u64,
    values: impl Iterator<Item = u8>,
    options: ReadOptions,
) -> Result<Puzzle, ReadError> {
    // As a number, 0 may be taken for a digit of a 10x10.
    let symbol = |value| if value == 0 { Symbol::Blank('.') } else { Symbol::Number(value) };
    let symbols = values.map(|value| symbol(value.into())).collect();
    Decoder::new(ReadOptions { alphabet: None, ..options }).line(&row(line, symbols))
}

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
pub(super) fn of_text(line: u64, text: &str, options: ReadOptions) -> Result<Puzzle, ReadError> {
    let is_usual = options.shape.is_none_or(|it| it == Shape::NINE) && options.alphabet.is_none();
    let plain = || plain_line(Layout::of(Shape::NINE, options.variant), text.as_bytes());
    let plain = (is_usual && text.len() == Shape::NINE.cell_count()).then(plain).flatten();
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

/// The symbol of a JSON value, if it is short and simple enough to be one cell.
pub(super) fn symbol(json: &str) -> Option<Symbol> {
    let text = match json.starts_with('"') {
        true => fold(&serde_json::from_str::<String>(json).ok()?).trim().to_owned(),
        false if json.starts_with(['[', '{']) => return None,
        false => json.trim_end_matches(".0").to_owned(),
    };
    let mut characters = text.chars();
    match (characters.next(), characters.next(), text.parse()) {
        (None, ..) => Some(Symbol::Blank('.')),
        _ if text == "-1" || text == "null" => Some(Symbol::Blank('.')),
        (Some(only), None, _) => Some(Symbol::of_character(only)),
        _ if json.starts_with('"') && text.len() > 2 => None,
        (.., Ok(number)) => Some(Symbol::Number(number)),
        _ => text.chars().find(|c| !c.is_ascii_digit()).or(text.chars().next()).map(Symbol::Stray),
    }
}

/// Whether `row` may be a whole puzzle.
pub(super) fn may_be_whole(row: &Row, options: ReadOptions) -> bool {
    match options.shape {
        Some(shape) => row.len() > shape.side() + 2,
        None => row.len() > Shape::MAX_SIDE || row.as_puzzle().is_some(),
    }
}

/// The records of lists of cells: the rows of one grid, or else a puzzle each.
pub(super) fn of_rows(rows: &[Row], options: ReadOptions) -> Vec<Record> {
    let Some(first) = rows.first() else { return Vec::new() };
    let mut decoder = Decoder::new(options);
    let is_square = rows.len() == first.len() && options.shape.is_none();
    let whole = rows.iter().filter(|row| may_be_whole(row, options)).count();
    let is_list = match is_square && rows.len() <= Shape::MAX_SIDE {
        true => whole == rows.len() && rows.iter().any(Row::repeats),
        false => 2 * whole > rows.len() || (rows.len() == 1 && first.len() > 9),
    };
    if is_list {
        return rows
            .iter()
            .map(|row| Record { line: row.line, puzzle: decoder.line(row) })
            .collect();
    }
    let is_usual =
        |&side: &usize| 2 * rows.iter().filter(|it| it.len() == side).count() > rows.len();
    let usual = rows.iter().take(3).map(Row::len).find(is_usual).unwrap_or(rows.len());
    let side = options.shape.map_or(usual, Shape::side);
    let puzzle = match rows.len() > side {
        true => Err(fault(first.line, format_args!("{} rows of {side} are no grid", rows.len()))),
        false => decoder.matrix(rows, side),
    };
    vec![Record { line: first.line, puzzle }]
}

/// The shape of a grid of `count` cells whose boxes may be stated as `size` by `size`.
pub(super) fn stated_shape(size: Option<usize>, count: usize) -> Option<Shape> {
    match size {
        Some(size) => {
            Shape::new(size, size).ok().filter(|_| size < 9).or(Shape::with_side(size).ok())
        }
        None => shape_with_cells(count),
    }
}
