//! A JSON object: one game with what is known of it, or a wrapper around puzzles.

use std::collections::BTreeMap;
use std::iter;

use super::super::super::RATING;
use super::super::{Puzzle, ReadError, ReadOptions, Record, refusal};
use super::super::{adopt_saved_marks, cells, fault};
use super::node::{Members, Node};
use super::{Records, listed, or_refusal};
use crate::sudoku::notation::json::{FORMAT, VERSION};
use crate::sudoku::{Alphabet, Case, Digit, DigitSet, Position, Shape, Variant};

/// The names of the givens, by rank. A transform's result goes before the puzzle that it came from.
const GIVENS: &[&str] = &[
    "transformed",
    "canonical",
    "puzzle",
    "givens",
    "clues",
    "quiz",
    "quizzes",
    "question",
    "problem",
    "mission",
    "initial",
    "sudoku",
];
/// The names of the cells as they stand, which are the givens unless those have their own member.
const BOARD: &[&str] = &["board", "grid", "cells", "values", "value"];
const SOLUTION: &[&str] = &["solution", "solutions", "answer", "solved", "solvedboard"];
/// Rules that would be lost if the grid were read alone.
const RULES: &[&str] = &["cages", "killercage", "thermometer", "thermos", "arrows", "regions"];

/// The records of an object, which are none if nothing in it looks like a puzzle.
pub(super) fn records(object: Node<'_>, options: ReadOptions) -> Records<'_> {
    let line = object.line;
    let found = object.members().and_then(|members| {
        let (members, options) = (&members, stated_options(&members, options)?);
        let (givens, board) = (grid_member(members, GIVENS), grid_member(members, BOARD));
        let Some(node) = givens.or(board) else {
            let others = object.named().filter(|(name, _)| !SOLUTION.contains(&name.as_str()));
            return Ok(listed(others.flat_map(move |(_, node)| search(node, options))));
        };
        let mut rest = grids(node, members, options);
        let mut found = Vec::from_iter(rest.by_ref().take(2));
        if let [Record { puzzle: puzzle @ Ok(_), line: start }] = &mut found[..] {
            *start = line;
            *puzzle = puzzle.clone().and_then(|it| game(it, node, givens.and(board), members));
            if let (Ok(puzzle), Some(rating)) = (puzzle, rating(members)) {
                let is_own = members.get(&["secapped", "backtrackscapped"]).is_some()
                    && members.get(&["rating"]).is_none();
                puzzle.edit(|it| (it.rating, it.is_rating_own) = (Some(rating.into()), is_own));
            }
        }
        Ok(listed(found.into_iter().chain(rest)))
    });
    found.unwrap_or_else(|error| listed([Record { line, puzzle: Err(error) }]))
}

/// The best rating that is a word or a number. A lower bound ends in `+`, as `rate` prints it.
fn rating(members: &Members<'_>) -> Option<String> {
    RATING.split(' ').find_map(|name| {
        let node = members.get(&[name])?;
        let text = node.parse().or_else(|| node.parse::<f64>().map(|_| node.text.to_owned()))?;
        let is_bound =
            name == "se" && members.get(&["secapped"]).and_then(Node::parse) == Some(true);
        Some(if is_bound { text + "+" } else { text })
    })
}

/// The first of `names` whose value may be a grid, and is no count, flag or title.
fn grid_member<'t>(members: &Members<'t>, names: &[&str]) -> Option<Node<'t>> {
    let may_be_grid = |node: &Node<'_>| node.text.starts_with(['[', '{']) || node.text.len() >= 16;
    names.iter().filter_map(|name| members.get(&[name])).find(may_be_grid)
}

/// The records of a member whose name says nothing.
fn search(node: Node<'_>, options: ReadOptions) -> Records<'_> {
    if node.is_object() {
        return records(node, options);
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
    if is_grid { super::records(node, options) } else { listed([]) }
}

/// `options`, with the variant and the boxes that the object states.
fn stated_options(
    members: &Members<'_>,
    mut options: ReadOptions,
) -> Result<ReadOptions, ReadError> {
    let read = [
        GIVENS,
        BOARD,
        SOLUTION,
        RULES,
        &["entries", "candidates", "notes", "variant", "box", "alphabet"],
    ];
    if let Some((name, node)) = read.iter().find_map(|names| members.contradiction(names)) {
        return Err(fault(node.line, format_args!("\"{name}\" is given twice: keep one")));
    }
    if is_ours(members) && !matches!(version(members), Some(1..=VERSION)) {
        let cause =
            format_args!("only versions 1 to {VERSION} of {FORMAT} are read; a newer csp may help");
        return Err(fault(members.0[0].1.line, cause));
    }
    if let Some(node) = members.get(RULES).filter(|node| node.text != "[]") {
        return Err(fault(
            node.line,
            "only classic and diagonal sudoku are read, with no more rules",
        ));
    }
    if let Some(node) = members.get(&["variant"]) {
        match node.text.trim_matches('"').to_lowercase().as_str() {
            "classic" | "standard" | "normal" => {}
            "diagonal" | "x" => options = options.stating(Variant::Diagonal),
            other => {
                let cause = format_args!("the variant is classic or diagonal, not \"{other:.30}\"");
                return Err(fault(node.line, cause));
            }
        }
    }
    if let Some(node) = members.get(&["box"])
        && let Some((height, width)) = node.parse()
    {
        let shape = Shape::new(height, width).map_err(|error| fault(node.line, error))?;
        if options.shape.replace(shape).is_some_and(|asked| asked != shape) {
            return Err(fault(
                node.line,
                format_args!("the boxes are {height}x{width}, not as asked"),
            ));
        }
    }
    Ok(options)
}

fn version(members: &Members<'_>) -> Option<u32> {
    members.get(&["version"]).and_then(Node::parse)
}

fn is_served(members: &Members<'_>) -> bool {
    members.get(&["box"]).is_some() && members.get(&["givens"]).is_some()
}

fn is_ours(members: &Members<'_>) -> bool {
    members.get(&["format"]).and_then(Node::parse) == Some(FORMAT)
}

/// The grids of `node`, which may also be an object from the cells' indexes to their digits.
fn grids<'t>(node: Node<'t>, members: &Members<'_>, options: ReadOptions) -> Records<'t> {
    // Our own files and the server's games count from 1 in any alphabet, so nothing is left to infer.
    if (is_ours(members) || is_served(members))
        && let Some(values) = options.shape.and_then(|shape| values(node, shape))
    {
        let puzzle = cells::of_values(node.line, values.into_iter(), options);
        return listed([Record { line: node.line, puzzle }]);
    }
    let Some(cells) = node.parse::<BTreeMap<usize, u8>>() else {
        return super::records(node, options);
    };
    let shape = cells::stated_shape(members.get(&["size"]).and_then(Node::parse), cells.len());
    let count = options.shape.or(shape).unwrap_or(Shape::NINE).cell_count();
    let values = (0..count).map(|index| cells.get(&index).copied().unwrap_or_default());
    let puzzle = match cells.range(count..).next() {
        Some((index, _)) => Err(fault(node.line, format_args!("there is no cell {index}"))),
        None => cells::of_values(node.line, values, options),
    };
    listed([Record { line: node.line, puzzle }])
}

/// A number for each cell, in rows or all together.
fn values(node: Node<'_>, shape: Shape) -> Option<Vec<u8>> {
    let rows = node.parse::<Vec<Vec<u8>>>();
    let rows = rows.filter(|rows| rows.iter().all(|row| row.len() == shape.side()));
    let values = rows.map(|rows| rows.concat()).or_else(|| node.parse());
    values.filter(|values| values.len() == shape.cell_count())
}

/// `puzzle`, which was read from `source`, with what the other members add to it.
fn game(
    mut puzzle: Puzzle,
    source: Node<'_>,
    board: Option<Node<'_>>,
    members: &Members<'_>,
) -> Result<Puzzle, ReadError> {
    let (shape, variant) = (puzzle.grid.shape(), puzzle.grid.layout().variant());
    let options = ReadOptions::new().shape(shape).variant(variant);
    let read = |node: Node<'_>, options| cells::only(node.line, grids(node, members, options));
    if let Some(node) = grid_member(members, &["solution", "answer", "solvedboard"]) {
        let solution = read(node, options)?;
        if puzzle.alphabet_assumed && matches!(solution.alphabet, Alphabet::FromZero(_)) {
            puzzle = read(source, options.alphabet(solution.alphabet))?;
        }
        puzzle.edit(|extras| extras.solution = Some(solution.grid));
    }
    if let (Some(_), Some(node)) = (members.get(&["transformed"]), members.get(&["position"])) {
        return read(node, options);
    }
    if let Some(symbols) = members.get(&["alphabet"]).and_then(Node::parse::<&str>) {
        let kinds = [Alphabet::FromOne, Alphabet::FromZero, Alphabet::Letters];
        let mut all = kinds.into_iter().flat_map(|kind| [kind(Case::Upper), kind(Case::Lower)]);
        let stated = all.find(|alphabet| alphabet.characters(shape) == Some(symbols.as_bytes()));
        puzzle.alphabet = stated.filter(|_| is_ours(members)).unwrap_or(puzzle.alphabet);
    }

    // The server's games list only the entries, and others the givens too.
    let board = board.or_else(|| grid_member(members, &["entries"]).filter(|it| it.text != "[]"));
    let mut game = puzzle.game();
    if let Some(node) = board {
        let filled = read(node, options)?.grid;
        let differs = |&(cell, digit): &_| filled.get(cell).is_some_and(|other| other != digit);
        if let Some((cell, _)) = puzzle.grid.filled().find(differs) {
            return Err(fault(node.line, format_args!("the board changes the given at {cell}")));
        }
        game.enter_all(&filled);
    }
    let is_own = is_ours(members) || is_served(members);
    // In the files of others, notes may be words.
    let notes = members.get(&["notes", "pencilmarks", "marks"]).map(|node| marks(node, shape));
    if let Some(notes) = notes.filter(|notes| is_own || notes.is_ok()).transpose()? {
        shape
            .cells()
            .zip(notes)
            .for_each(|(cell, it)| game.set_marks(cell, it.unwrap_or_default()));
    } else if let Some(node) = members.get(&["candidates"]) {
        // To the server, null stands for all of a cell's candidates.
        let all = Position::new(game.grid());
        let unmarked = |cell| if is_own { all.candidates(cell) } else { DigitSet::EMPTY };
        let cells = shape.cells().zip(marks(node, shape)?);
        let marks = cells.map(|(cell, marks)| marks.unwrap_or_else(|| unmarked(cell)));
        let is_complete = is_own && members.get(&["complete"]).and_then(Node::parse) == Some(true);
        if is_complete || (is_ours(members) && version(members) != Some(1)) {
            shape.cells().zip(marks).for_each(|(cell, marks)| game.set_marks(cell, marks));
            game.set_marks_complete(true);
        } else if is_own {
            game.adopt_marks(marks);
        } else {
            adopt_saved_marks(&mut game, marks);
        }
    }
    game.set_draft(is_own && members.get(&["draft"]).and_then(Node::parse) == Some(true));
    Ok(puzzle.with_game(game))
}

/// A list of digits or null for each cell, in rows or all together.
fn marks(node: Node<'_>, shape: Shape) -> Result<Vec<Option<DigitSet>>, ReadError> {
    let side = shape.side();
    let rows = node.parse::<Vec<Vec<Option<Vec<u8>>>>>();
    let rows = rows.filter(|rows| rows.iter().all(|row| row.len() == side));
    let lists = rows.map(|rows| rows.concat()).or_else(|| node.parse());
    let lists = lists.filter(|lists| lists.len() == shape.cell_count()).ok_or_else(|| {
        fault(
            node.line,
            format_args!("the pencil marks must be {side} rows of {side} lists of digits"),
        )
    })?;
    let digit = |cell, value: u8| {
        Digit::new(value).filter(|digit| digit.index() < side).ok_or_else(|| {
            fault(node.line, format_args!("candidate {value} at {cell} is not from 1 to {side}"))
        })
    };
    let set = |cell, list: Vec<u8>| list.into_iter().map(|value| digit(cell, value)).collect();
    shape.cells().zip(lists).map(|(cell, list)| list.map(|it| set(cell, it)).transpose()).collect()
}
