//! What the members of a JSON object say of a game: its entries, marks and solution.

use super::node::{Members, Node};
use super::rules;
use crate::sudoku::read::document::cells::adopt_saved_marks;
use crate::sudoku::read::document::error::fault;
use crate::sudoku::read::{Puzzle, RATING, ReadError, ReadOptions};
use crate::sudoku::{Alphabet, Case, Digit, DigitSet, Position, Shape};

/// The `format` member of our own form.
pub(in crate::sudoku) const FORMAT: &str = "csp-sudoku";
/// The newest version. A game is written as the lowest that says all of it.
pub(in crate::sudoku) const VERSION: u32 = 3;

/// The names of the givens, by rank. A transform's result goes before the puzzle that it came from.
pub(super) const GIVENS: &[&str] = &[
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
pub(super) const BOARD: &[&str] = &["board", "grid", "cells", "values", "value"];
pub(super) const SOLUTION: &[&str] = &["solution", "solutions", "answer", "solved", "solvedboard"];

/// The best rating that is a word or a number. A lower bound ends in `+`, as `rate` prints it.
pub(super) fn rating(members: &Members<'_>) -> Option<String> {
    RATING.split(' ').find_map(|name| {
        let node = members.get(&[name])?;
        let text = node.parse().or_else(|| node.parse::<f64>().map(|_| node.text.to_owned()))?;
        let is_bound =
            name == "se" && members.get(&["secapped"]).and_then(Node::parse) == Some(true);
        Some(if is_bound { text + "+" } else { text })
    })
}

/// The first of `names` whose value may be a grid, and is no count, flag or title.
pub(super) fn grid_member<'t>(members: &Members<'t>, names: &[&str]) -> Option<Node<'t>> {
    let may_be_grid = |node: &Node<'_>| node.text.starts_with(['[', '{']) || node.text.len() >= 16;
    names.iter().filter_map(|name| members.get(&[name])).find(may_be_grid)
}

/// Fails if the object contradicts itself, or is of a later version.
pub(super) fn check(members: &Members<'_>) -> Result<(), ReadError> {
    let read = [
        GIVENS,
        BOARD,
        SOLUTION,
        &["entries", "candidates", "notes", "corners", "variant", "box", "rules", "alphabet"],
    ];
    if let Some((name, node)) = read.iter().find_map(|names| members.contradiction(names)) {
        return Err(fault(node.line, format_args!("\"{name}\" is given twice: keep one")));
    }
    if is_ours(members) && !matches!(version(members), Some(1..=VERSION)) {
        let cause =
            format_args!("only versions 1 to {VERSION} of {FORMAT} are read; a newer csp may help");
        return Err(fault(members.0[0].1.line, cause));
    }
    Ok(())
}

fn version(members: &Members<'_>) -> Option<u32> {
    members.get(&["version"]).and_then(Node::parse)
}

/// Whether this is one of our own files, or a game from the server.
pub(super) fn is_own(members: &Members<'_>) -> bool {
    let has_shape = || members.get(&["box"]).or_else(|| rules::record(members)).is_some();
    is_ours(members) || (members.get(&["givens"]).is_some() && has_shape())
}

fn is_ours(members: &Members<'_>) -> bool {
    members.get(&["format"]).and_then(Node::parse) == Some(FORMAT)
}

/// A number for each cell, in rows or all together.
pub(super) fn values(node: Node<'_>, shape: Shape) -> Option<Vec<u8>> {
    let rows = node.parse::<Vec<Vec<u8>>>();
    let rows = rows.filter(|rows| rows.iter().all(|row| row.len() == shape.side()));
    let values = rows.map(|rows| rows.concat()).or_else(|| node.parse());
    values.filter(|values| values.len() == shape.cell_count())
}

/// `puzzle`, which was read from `source`, with what the other members add to it. `read` gives
/// the grid of a member.
pub(super) fn game<'t>(
    mut puzzle: Puzzle,
    source: Node<'t>,
    board: Option<Node<'t>>,
    members: &Members<'t>,
    read: impl Fn(Node<'t>, ReadOptions) -> Result<Puzzle, ReadError>,
) -> Result<Puzzle, ReadError> {
    let (shape, variant) = (puzzle.grid.shape(), puzzle.grid.layout().variant());
    let options = ReadOptions::new().shape(shape).variant(variant);
    if let Some(node) = grid_member(members, &["solution", "answer", "solvedboard"]) {
        let solution = read(node, options)?;
        if puzzle.alphabet_assumed && matches!(solution.alphabet, Alphabet::FromZero(_)) {
            puzzle = read(source, options.alphabet(solution.alphabet))?;
        }
        let solution = solution.grid.under(puzzle.grid.layout());
        puzzle.edit(|extras| extras.solution = Some(solution));
    }
    let options = options.board();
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
    let is_own = is_own(members);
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
    if let Some(node) = members.get(&["corners"]).filter(|_| is_own) {
        game.set_corners(marks(node, shape)?.into_iter().map(Option::unwrap_or_default));
    }
    game.set_draft(is_own && members.get(&["draft"]).and_then(Node::parse) == Some(true));
    let description = rules::description(members)?;
    puzzle.edit(|extras| extras.description = description);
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
