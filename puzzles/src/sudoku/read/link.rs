//! Puzzles in the links of other sites, and bare game IDs.

use super::decode::Decoder;
use super::row::Row;
use super::solo::Id;
use super::symbol::Symbol;
use super::{Puzzle, ReadError, ReadOptions, caption};
use crate::sudoku::Variant;

/// The link that `word` is, with the escapes undone that cells and IDs may have.
fn link(word: &str) -> Option<String> {
    let is_link = word.starts_with("www.") || (word.starts_with("http") && word.contains("://"));
    let escapes = [("%3A", ":"), ("%23", "#"), ("%2E", "."), ("%2C", ",")];
    is_link.then(|| escapes.iter().fold(word.to_owned(), |link, (from, to)| link.replace(from, to)))
}

/// The game ID that `word` is, or that its `link` ends in.
fn id<'t>(word: &'t str, link: Option<&'t str>) -> Option<Id<'t>> {
    Id::of(link.map_or(Some(word), |link| Some(link.split_once('#')?.1))?)
}

/// Whether `line` opens with a game ID that has commas.
#[inline]
pub(super) fn has_walls(line: &[u8]) -> bool {
    memchr::memchr2(b'j', b'k', line).is_some()
        && (String::from_utf8_lossy(line).split_whitespace().next())
            .is_some_and(|word| id(word, link(word).as_deref()).is_some_and(|id| id.has_walls()))
}

/// The puzzle of `text`, if it is a link or a game ID.
pub(super) fn read(
    line: u64,
    text: &str,
    options: ReadOptions,
) -> Option<Result<Puzzle, ReadError>> {
    let word = text.split_whitespace().next()?;
    let link = link(word);
    if let Some(id) = id(word, link.as_deref()) {
        return Some(id.puzzle(line, options));
    }
    let link = link?;
    let mut runs = link.split(|c: char| !c.is_ascii_digit() && c != '.');
    let run = runs.find(|run| matches!(run.len(), 81 | 729))?;
    let named = caption::named_rules(&link[..link.find(run)?])
        .filter(|_| !options.is_variant_set && options.variant == Variant::Classic);
    if let Some(kind) = named {
        return Some(Err(ReadError { line, kind }));
    }
    let symbols = run.chars().map(Symbol::of_character).collect();
    Some(Decoder::new(options).line(&Row::spaced(line, symbols)))
}
