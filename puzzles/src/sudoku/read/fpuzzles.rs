//! The puzzles of f-puzzles objects, and of the links that hold one.

use super::{Puzzle, ReadError, ReadErrorKind, ReadOptions};
use crate::sudoku::fpuzzles::{self, link::Link};

/// The puzzle of an f-puzzles object, or why there is none.
pub(super) fn puzzle(json: &str, options: ReadOptions) -> Result<Puzzle, String> {
    let (game, solution, description) = fpuzzles::read(json)?;
    let layout = options.admit(game.layout())?;
    let mut puzzle = Puzzle::described(game.under(&layout), description);
    puzzle.edit(|extras| extras.solution = solution.map(|solution| solution.under(&layout)));
    Ok(puzzle)
}

/// Whether `line` is a link of f-puzzles or its neighbours, or words around one.
#[inline]
pub(super) fn is_in(line: &[u8]) -> bool {
    may_have_link(line) && !links(&String::from_utf8_lossy(line)).is_empty()
}

/// The puzzle of the link in `text`, if there is one.
pub(super) fn read(
    line: u64,
    text: &str,
    options: ReadOptions,
) -> Option<Result<Puzzle, ReadError>> {
    let links = if may_have_link(text.as_bytes()) { links(text) } else { return None };
    let json = match links[..] {
        [] => return None,
        [link] => link.json(),
        _ => Err("this line has several links: put each on its own line".into()),
    };
    let puzzle = json.and_then(|json| puzzle(&json, options));
    Some(puzzle.map_err(|cause| ReadError { line, kind: ReadErrorKind::Link { cause } }))
}

/// A quick test, which spares the lines of cells.
#[inline]
fn may_have_link(line: &[u8]) -> bool {
    memchr::memchr3(b'/', b'N', b'f', line).is_some()
}

/// The first links of `text`, up to any comment. One that only says where a puzzle is from is none.
fn links(text: &str) -> Vec<Link<'_>> {
    let text = text.trim_start();
    let gaps = text.match_indices([' ', '\t']).map(|(at, _)| at + 1);
    let words = [0].into_iter().chain(gaps).map(|at| &text[at..]);
    let words = words.take_while(|word| !word.starts_with('#')).take(MAX_WORDS);
    let is_cells = |run: &str| run.len() >= 81;
    let has_cells = || text.split(|c: char| !c.is_ascii_digit() && c != '.').any(is_cells);
    let is_meant = |(index, word): (usize, _)| {
        let link = Link::at(word)?;
        (index == 0 || link != Link::Short).then_some(link)
    };
    let links = Vec::from_iter(words.enumerate().filter_map(is_meant).take(2));
    let is_first = matches!(Link::at(text), Some(Link::Data(_)));
    if links.is_empty() || is_first || !has_cells() { links } else { Vec::new() }
}

/// How many words of a line are looked at.
const MAX_WORDS: usize = 500;
