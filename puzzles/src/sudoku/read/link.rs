//! Puzzles in links, and the game IDs of Tatham's Solo.

use super::decode::Decoder;
use super::row::Row;
use super::symbol::Symbol;
use super::{Puzzle, ReadError, ReadErrorKind, ReadOptions, caption};
use crate::sudoku::{Shape, Variant};

/// The puzzle of `text`, if it is a link or a game ID.
pub(super) fn read(
    line: u64,
    text: &str,
    options: ReadOptions,
) -> Option<Result<Puzzle, ReadError>> {
    let word = text.split_whitespace().next()?;
    let is_link = word.starts_with("www.") || (word.starts_with("http") && word.contains("://"));
    let found = if is_link {
        let link = word.replace("%3A", ":").replace("%23", "#").replace("%2E", ".");
        let fragment = link.split_once('#').and_then(|(_, id)| game_id(id, options));
        fragment.or_else(|| {
            let mut runs = link.split(|c: char| !c.is_ascii_digit() && c != '.');
            let run = runs.find(|run| matches!(run.len(), 81 | 729))?;
            let address = &link[..link.find(run)?];
            let named = caption::named_rules(address)
                .filter(|_| !options.is_variant_set && options.variant == Variant::Classic);
            Some(named.map_or_else(
                || Ok((run.chars().map(Symbol::of_character).collect(), options)),
                Err,
            ))
        })?
    } else {
        game_id(word, options)?
    };
    Some(
        found
            .map_err(|kind| ReadError { line, kind })
            .and_then(|(symbols, options)| Decoder::new(options).line(&Row::spaced(line, symbols))),
    )
}

/// The cells of an ID such as `3x3:4a5_1…`, and the options that its parameters amount to.
fn game_id(
    id: &str,
    options: ReadOptions,
) -> Option<Result<(Vec<Symbol>, ReadOptions), ReadErrorKind>> {
    let (parameters, mut rest) = id.split_once([':', '#'])?;
    let number = |text: &'_ str| {
        let length = text.bytes().take_while(u8::is_ascii_digit).count();
        Some((text[..length].parse::<u32>().ok()?, length))
    };
    let (height, length) = number(parameters)?;
    let after = &parameters[length..];
    if after.starts_with('j') {
        return Some(Err(ReadErrorKind::OtherRules));
    }
    let (width, length) = number(after.strip_prefix('x')?)?;
    let flags = &after[1 + length..];
    if id[parameters.len()..].starts_with('#') {
        return Some(Err(ReadErrorKind::Seed));
    } else if rest.is_empty() {
        return None;
    } else if flags.contains(['j', 'k']) {
        return Some(Err(ReadErrorKind::OtherRules));
    }
    let mut options = match Shape::new(height as usize, width as usize) {
        Ok(shape) => options.shape(options.shape.unwrap_or(shape)),
        Err(error) => return Some(Err(ReadErrorKind::Shape(error))),
    };
    if flags.contains('x') {
        options = options.stating(Variant::Diagonal);
    }
    let mut symbols = Vec::new();
    while let Some(character) = rest.chars().next() {
        let mut length = character.len_utf8();
        match (character, number(rest)) {
            (_, Some((value, digits))) => {
                symbols.push(Symbol::Number(value));
                length = digits;
            }
            ('a'..='z', _) => symbols.extend(('a'..=character).map(|_| Symbol::Blank('.'))),
            ('_', _) => {}
            _ => return Some(Err(ReadErrorKind::StrayCharacter { character })),
        }
        rest = &rest[length..];
    }
    Some(Ok((symbols, options)))
}
