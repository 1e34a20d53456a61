//! A JSON value that is parsed only as far as it is looked into, and knows its line.

use std::iter;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::window::line_ends;
use crate::sudoku::read::ReadError;
use crate::sudoku::read::document::error::{MAX_NESTING, fault};
use crate::sudoku::read::row::Row;
use crate::sudoku::read::symbol::Symbol;
use crate::text::fold;

/// A list of more bytes than this is no grid.
pub(super) const MAX_GRID: usize = 1 << 20;

/// The most members that an object may have.
const MAX_MEMBERS: usize = 1_000_000;

/// The longest list or object that is parsed whole, which leaves room for a 64x64's candidates.
const MAX_PARSED: usize = 8 << 20;

#[derive(Clone, Copy)]
pub(super) struct Node<'t> {
    pub line: u64,
    pub text: &'t str,
    /// How many lists and objects it lies within.
    depth: usize,
}

/// An object's members in the order of the text, with their names in lower case and without `_`.
pub(super) struct Members<'t>(pub Vec<(String, Node<'t>)>);

impl<'t> Members<'t> {
    /// The value of the first of `names` that is there and not null.
    pub fn get(&self, names: &[&str]) -> Option<Node<'t>> {
        names.iter().find_map(|name| {
            let mut named = self.0.iter().filter(|(key, _)| key == name).map(|member| member.1);
            named.find(|node| !matches!(node.text, "null" | "\"\""))
        })
    }

    /// The first member that has one of `names`, and another value than an earlier one of its name.
    pub fn contradiction(&self, names: &[&str]) -> Option<&(String, Node<'t>)> {
        names.iter().find_map(|name| {
            let mut named = self.0.iter().filter(|(key, node)| key == name && node.text != "null");
            let first = named.next()?.1;
            named.find(|(_, node)| node.text != first.text)
        })
    }
}

impl<'t> Node<'t> {
    /// The value of `text`, whose syntax has been checked.
    pub fn root(line: u64, text: &'t str) -> Self {
        Self { line, text, depth: 0 }
    }

    /// Fails if this lies too deep to have its parts looked into.
    pub fn check_depth(self) -> Result<(), ReadError> {
        let cause = format_args!("JSON is nested past the limit of {MAX_NESTING}");
        if self.depth < MAX_NESTING { Ok(()) } else { Err(fault(self.line, cause)) }
    }

    pub fn parse<T: Deserialize<'t>>(self) -> Option<T> {
        let is_modest = self.text.len() <= MAX_PARSED || self.text.starts_with('"');
        is_modest.then(|| serde_json::from_str(self.text).ok()).flatten()
    }

    /// Like [`Self::parse`], with the reason for a failure.
    pub fn try_parse<T: Deserialize<'t>>(self) -> Result<T, String> {
        if self.text.len() > MAX_PARSED {
            return Err(format!("this is past the limit of {} MiB", MAX_PARSED >> 20));
        }
        let cause =
            |error: String| format!("{:.200}", error.split(" at line").next().unwrap_or_default());
        serde_json::from_str(self.text).map_err(|error| cause(error.to_string()))
    }

    pub fn is_object(self) -> bool {
        self.text.starts_with('{')
    }

    /// The items of a list. Any other value has none.
    pub fn items(self) -> impl Iterator<Item = Self> + Clone {
        self.parts('[')
    }

    /// Each member of an object, as in [`Members`]. Any other value has none.
    pub fn named(self) -> impl Iterator<Item = (String, Self)> {
        let mut parts = self.parts('{');
        iter::from_fn(move || {
            let name = parts.next()?.parse::<String>().unwrap_or_default();
            Some((name.to_lowercase().replace('_', ""), parts.next()?))
        })
    }

    pub fn members(self) -> Result<Members<'t>, ReadError> {
        self.check_depth()?;
        let members = Vec::from_iter(self.named().take(MAX_MEMBERS + 1));
        if members.len() > MAX_MEMBERS {
            let cause = format_args!("a JSON object is past the limit of {MAX_MEMBERS} members");
            return Err(fault(self.line, cause));
        }
        Ok(Members(members))
    }

    /// The symbol of this value, if it is short and simple enough to be one cell.
    pub fn symbol(self) -> Option<Symbol> {
        let json = self.text;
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
            _ => text
                .chars()
                .find(|c| !c.is_ascii_digit())
                .or(text.chars().next())
                .map(Symbol::Stray),
        }
    }

    /// The cells of a list that has nothing else, and is not too long for a grid.
    pub fn row(self) -> Option<Row> {
        if !self.text.starts_with('[') || self.text.len() > MAX_GRID || self.depth >= MAX_NESTING {
            return None;
        }
        let symbols = self.items().map(|item| item.symbol()).collect::<Option<_>>()?;
        Some(Row::spaced(self.line, symbols))
    }

    /// The values and names just within this value, if `bracket` opens it. Each is found only when
    /// it is asked for, as a list of them may be many times as large as their text.
    fn parts(self, bracket: char) -> impl Iterator<Item = Self> + Clone {
        let inner = self.text.strip_prefix(bracket).filter(|_| self.depth < MAX_NESTING);
        let (mut line, mut rest) = (self.line, inner.unwrap_or_default());
        iter::from_fn(move || {
            let start = rest.trim_start_matches([' ', '\t', '\n', ',', ':']);
            let mut parser = serde_json::Deserializer::from_str(start);
            let is_end = start.starts_with([']', '}']) || start.is_empty();
            let text = (!is_end).then(|| <&RawValue>::deserialize(&mut parser).ok())??.get();
            let (gap, after) = (&rest[..rest.len() - start.len()], &start[text.len()..]);
            let part = Self { line: line + line_ends(gap.as_bytes()), text, depth: self.depth + 1 };
            (line, rest) = (part.line + line_ends(text.as_bytes()), after);
            Some(part)
        })
    }
}
