//! A JSON value that is parsed only as far as it is looked into, and knows its line.

use std::fmt;

use serde::de::{MapAccess, Visitor};
use serde::{Deserialize, Deserializer};
use serde_json::value::RawValue;

use super::super::super::row::Row;
use super::super::{ReadError, cells, fault, line_ends};

#[derive(Clone, Copy)]
pub(super) struct Node<'t> {
    pub line: u64,
    pub text: &'t str,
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

/// Collects every member, where a map would keep only the last of those with one name.
struct Pairs;

impl<'t> Visitor<'t> for Pairs {
    type Value = Vec<(String, &'t RawValue)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'t>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        std::iter::from_fn(|| map.next_entry().transpose()).collect()
    }
}

impl<'t> Node<'t> {
    /// The value that `text` holds, once its syntax is checked.
    pub fn root(line: u64, text: &'t str) -> Result<Self, ReadError> {
        let raw: &RawValue = serde_json::from_str(text).map_err(|error| {
            let message = error.to_string();
            let cause = message.split(" at line").next().unwrap_or_default();
            let line = line + (error.line() as u64).saturating_sub(1);
            fault(
                line,
                format_args!("this is not valid JSON: {cause} at column {}", error.column()),
            )
        })?;
        Ok(Self { line, text: raw.get() })
    }

    pub fn parse<T: Deserialize<'t>>(self) -> Option<T> {
        serde_json::from_str(self.text).ok()
    }

    pub fn items(self) -> Option<Vec<Self>> {
        Some(self.locate(self.parse::<Vec<&RawValue>>()?))
    }

    pub fn members(self) -> Option<Members<'t>> {
        let members = serde_json::Deserializer::from_str(self.text).deserialize_map(Pairs).ok()?;
        let (names, values): (Vec<_>, Vec<_>) = members.into_iter().unzip();
        let names = names.iter().map(|name| name.to_lowercase().replace('_', ""));
        Some(Members(names.zip(self.locate(values)).collect()))
    }

    /// The cells of a list that has nothing else.
    pub fn row(self) -> Option<Row> {
        let items = self.parse::<Vec<&RawValue>>()?;
        let symbols = items.iter().map(|item| cells::symbol(item.get())).collect::<Option<_>>()?;
        Some(cells::row(self.line, symbols))
    }

    /// The nodes of `parts`, which lie within this one in order.
    fn locate(self, parts: Vec<&'t RawValue>) -> Vec<Self> {
        let (mut line, mut counted) = (self.line, 0);
        let locate = |part: &'t RawValue| {
            let start = part.get().as_ptr().addr() - self.text.as_ptr().addr();
            line += line_ends(0, &self.text.as_bytes()[counted..start]);
            counted = start;
            Self { line, text: part.get() }
        };
        parts.into_iter().map(locate).collect()
    }
}
