//! Walks a JSON value for its puzzles: grids, objects that hold one, and lists of those.

use std::collections::BTreeMap;
use std::iter;

use super::grid::{self, is_part_of_grid};
use super::node::{MAX_GRID, Members, Node};
use super::object::{self, BOARD, GIVENS, SOLUTION, grid_member};
use super::rules;
use crate::sudoku::read::document::error::{fault, refusal};
use crate::sudoku::read::document::{cells, embedded};
use crate::sudoku::read::row::shape_with_cells;
use crate::sudoku::read::{ReadOptions, Record, fpuzzles};
use crate::sudoku::{Layout, Shape};

/// Records that are made only as they are asked for, since one value may hold millions.
pub(super) type Records<'t> = Box<dyn Iterator<Item = Record> + Send + Sync + 't>;

fn listed<'t>(
    records: impl IntoIterator<Item = Record, IntoIter: Send + Sync + 't>,
) -> Records<'t> {
    Box::new(records.into_iter())
}

/// `records`, or if there are none, one that is refused for `cause`.
fn or_refusal<'t>(mut records: Records<'t>, line: u64, cause: &str) -> Records<'t> {
    let first = records.next().unwrap_or_else(|| refusal(line, cause));
    listed(iter::once(first).chain(records))
}

/// The records of a value that should hold puzzles.
pub(super) fn records(node: Node<'_>, options: ReadOptions) -> Records<'_> {
    let line = node.line;
    if node.is_object() {
        let cause = "this object has no grid; put one under \"puzzle\"";
        return or_refusal(of_object(node, options), line, cause);
    }
    if let Some(text) = node.parse::<String>() {
        return listed([Record { line, puzzle: embedded::puzzle(line, &text, options) }]);
    }
    if let Err(error) = node.check_depth() {
        return listed([Record { line, puzzle: Err(error) }]);
    }
    let as_grid = match node.text.len() > MAX_GRID {
        true => node
            .items()
            .take(Shape::MAX_SIDE)
            .all(|item| is_part_of_grid(item, options))
            .then(|| vec![refusal(line, "this list has far too many cells or rows for a grid")]),
        false => grid::of_list(node, options),
    };
    as_grid
        .map_or_else(|| listed(node.items().flat_map(move |item| records(item, options))), listed)
}

/// The records of an object, which are none if nothing in it looks like a puzzle.
fn of_object<'t>(object: Node<'t>, options: ReadOptions) -> Records<'t> {
    let line = object.line;
    let found = object.members().and_then(|members| {
        let members = &members;
        if rules::is_fpuzzles(members) {
            let puzzle = fpuzzles::puzzle(object.text, options).map_err(|it| fault(line, it));
            return Ok(listed([Record { line, puzzle }]));
        }
        object::check(members)?;
        let (options, layout) = rules::stated(members, options)?;
        let ruled = move |records: Records<'t>| match layout.clone() {
            Some(layout) => listed(records.map(move |record| under(record, &layout))),
            None => records,
        };
        let (givens, board) = (grid_member(members, GIVENS), grid_member(members, BOARD));
        let Some(node) = givens.or(board) else {
            let others = object.named().filter(|(name, _)| !SOLUTION.contains(&name.as_str()));
            return Ok(ruled(listed(others.flat_map(move |(_, node)| search(node, options)))));
        };
        let mut rest = ruled(grids(node, members, options));
        let mut found = Vec::from_iter(rest.by_ref().take(2));
        if let [Record { puzzle: puzzle @ Ok(_), line: start }] = &mut found[..] {
            *start = line;
            let read = |node: Node<'t>, options| {
                embedded::only(node.line, ruled(grids(node, members, options)))
            };
            *puzzle = puzzle
                .clone()
                .and_then(|it| object::game(it, node, givens.and(board), members, read));
            if let (Ok(puzzle), Some(rating)) = (puzzle, object::rating(members)) {
                let is_own = members.get(&["secapped", "backtrackscapped"]).is_some()
                    && members.get(&["rating"]).is_none();
                puzzle.edit(|it| (it.rating, it.is_rating_own) = (Some(rating.into()), is_own));
            }
        }
        Ok(listed(found.into_iter().chain(rest)))
    });
    found.unwrap_or_else(|error| listed([Record { line, puzzle: Err(error) }]))
}

/// `record` with the rules of the object that it is in, unless it has others of its own.
fn under(Record { line, puzzle }: Record, layout: &Layout) -> Record {
    let puzzle = puzzle.and_then(|puzzle| match puzzle.grid.layout() {
        own if own == layout => Ok(puzzle),
        own if own.rules().clues().is_empty() && own.shape() == layout.shape() => {
            Ok(puzzle.under(layout))
        }
        _ => Err(fault(line, "this puzzle has other rules than the object that it is in")),
    });
    Record { line, puzzle }
}

/// The records of a member whose name says nothing.
fn search(node: Node<'_>, options: ReadOptions) -> Records<'_> {
    if node.is_object() {
        return of_object(node, options);
    }
    if node.items().next().is_some_and(Node::is_object) {
        let mut items = node.items().enumerate();
        let first = items.find_map(|(index, item)| {
            let mut found = search(item, options);
            Some((index, iter::once(found.next()?).chain(found)))
        });
        let Some((index, first)) = first else { return listed([]) };
        // Among puzzles, an item without one is an error.
        let cause = "this item has no grid";
        let before = node.items().take(index).map(move |item| refusal(item.line, cause));
        let after =
            items.flat_map(move |(_, item)| or_refusal(search(item, options), item.line, cause));
        return listed(before.chain(first).chain(after));
    }
    let is_cell = |c: &char| c.is_ascii_digit() || matches!(c, '.' | '_' | ',');
    let count = node.text.chars().filter(is_cell).count();
    let is_grid = count >= 40 && 2 * count > node.text.split_whitespace().map(str::len).sum()
        || node.text.starts_with('[') && count >= 31;
    if is_grid { records(node, options) } else { listed([]) }
}

/// The grids of `node`, which may also be an object from the cells' indexes to their digits.
fn grids<'t>(node: Node<'t>, members: &Members<'_>, options: ReadOptions) -> Records<'t> {
    // Our own files and the server's games count from 1 in any alphabet, so nothing is left to infer.
    if object::is_own(members)
        && let Some(values) = options.shape.and_then(|shape| object::values(node, shape))
    {
        let puzzle = cells::of_values(node.line, values.into_iter(), options);
        return listed([Record { line: node.line, puzzle }]);
    }
    let Some(cells) = node.parse::<BTreeMap<usize, u8>>() else {
        return records(node, options);
    };
    let shape = stated_shape(members.get(&["size"]).and_then(Node::parse), cells.len());
    let count = options.shape.or(shape).unwrap_or(Shape::NINE).cell_count();
    let values = (0..count).map(|index| cells.get(&index).copied().unwrap_or_default());
    let puzzle = match cells.range(count..).next() {
        Some((index, _)) => Err(fault(node.line, format_args!("there is no cell {index}"))),
        None => cells::of_values(node.line, values, options),
    };
    listed([Record { line: node.line, puzzle }])
}

/// The shape of a grid of `count` cells whose boxes may be stated as `size` by `size`.
fn stated_shape(size: Option<usize>, count: usize) -> Option<Shape> {
    match size {
        Some(size) => {
            Shape::new(size, size).ok().filter(|_| size < 9).or(Shape::with_side(size).ok())
        }
        None => shape_with_cells(count),
    }
}
