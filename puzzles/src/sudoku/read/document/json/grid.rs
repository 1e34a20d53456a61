//! JSON lists as grids: flat, in rows, or as strings.

use super::node::Node;
use crate::sudoku::Shape;
use crate::sudoku::read::decode::Decoder;
use crate::sudoku::read::document::embedded;
use crate::sudoku::read::document::error::{fault, refusal};
use crate::sudoku::read::row::Row;
use crate::sudoku::read::{ReadOptions, Record};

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

pub(super) fn is_part_of_grid(item: Node<'_>, options: ReadOptions) -> bool {
    item.symbol().is_some() || item.row().is_some_and(|row| !may_be_whole(&row, options))
}

/// The records of a value that is no string or object, unless its items are to be read one by one.
pub(super) fn of_list(node: Node<'_>, options: ReadOptions) -> Option<Vec<Record>> {
    let (line, items) = (node.line, Vec::from_iter(node.items()));
    if items.is_empty() {
        return Some(vec![refusal(line, format_args!("{:.30} is not a grid", node.text))]);
    }
    if let Some(row) =
        node.row().filter(|_| items.iter().any(|item| item.text != "null") || items.len() > 9)
    {
        return Some(of_rows(&[row], options));
    }
    if let Some(rows) = items.iter().map(|item| item.row()).collect::<Option<Vec<_>>>() {
        return Some(of_rows(&rows, options));
    }
    // One typo in a grid is one error, and not one for each of its rows or cells.
    if 2 * items.iter().filter(|&&item| is_part_of_grid(item, options)).count() > items.len() {
        let odd = items.iter().find(|item| item.row().is_none() && item.symbol().is_none());
        let line = odd.map_or(line, |item| item.line);
        return Some(vec![refusal(line, "each cell must be one number, one symbol or null")]);
    }
    // Short strings may be rows, which the reader of lines tells from small puzzles.
    let is_short = |text: &String| {
        text.len() <= Shape::MAX_SIDE && !text.trim().is_empty() && !text.contains(['\n', '\r'])
    };
    let texts = node.parse::<Vec<String>>()?;
    (texts.len() <= Shape::MAX_SIDE && texts.iter().all(is_short))
        .then(|| embedded::records(line, &texts.join("\n"), options))
}
