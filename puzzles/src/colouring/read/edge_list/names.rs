//! Which names stand for one vertex, and which may not be what was meant.

use std::borrow::Cow;
use std::collections::{HashMap, HashSet};

use petgraph::graph::{NodeIndex, UnGraph};
use unicode_normalization::UnicodeNormalization;

use super::rows::SEPARATORS;
use crate::colouring::read::document::{Document, MAX_VERTICES};
use crate::colouring::read::error::{ReadError, at, quote};

/// The vertices so far, by their [`key`].
#[derive(Default)]
pub struct Names(HashMap<String, NodeIndex>);

impl Names {
    /// The vertex called `name`, which is added if it is new.
    pub fn vertex(
        &mut self,
        document: &mut Document,
        line: u64,
        name: &str,
    ) -> Result<NodeIndex, ReadError> {
        let key = key(name);
        if let Some(&vertex) = self.0.get(&*key) {
            Ok(vertex)
        } else if name.contains(char::REPLACEMENT_CHARACTER) {
            Err(at(line, "this is not UTF-8 text; save it as UTF-8"))
        } else if name.contains(|c: char| c.is_control() && c != '\t') {
            Err(at(line, "a name has a line break or a control character in it"))
        } else if self.0.len() == MAX_VERTICES {
            Err(at(line, format_args!("the limit is {MAX_VERTICES} vertices")))
        } else {
            let vertex = document.graph.add_node(name.to_owned());
            self.0.insert(key.into_owned(), vertex);
            Ok(vertex)
        }
    }

    /// Refuses a name without edges that is an edge with another separator. Tells whether it is
    /// odd: one that is no single word, or has further columns, may be a caption or a row of totals.
    pub fn check_lone(
        &self,
        graph: &UnGraph<String, ()>,
        (line, vertex, has_more): (u64, NodeIndex, bool),
    ) -> Result<bool, ReadError> {
        if graph.neighbors(vertex).next().is_some() {
            return Ok(false);
        }
        let (name, shown) = (&graph[vertex], quote(&graph[vertex]));
        let mut parts = SEPARATORS.iter().chain(&[" ", "-"]).flat_map(|separator| {
            name.match_indices(separator).take(8).map(|(i, s)| (&name[..i], &name[i + s.len()..]))
        });
        if parts.any(|(a, b)| self.has(a) && self.has(b)) {
            let cure = "separate its names as on the other lines, or quote it if it is one name";
            return Err(at(line, format_args!("{shown} looks like an edge; {cure}")));
        }
        Ok(has_more || !name.chars().all(|c| c.is_alphanumeric() || matches!(c, '_' | '-')))
    }

    /// Refuses two names that may be one: `Peru` and `PERU`, `7` and `07`, or `b` and `b # a note`.
    /// Spelling counts in a list that has shown so, with two such names among those `listed` alone.
    pub fn check_similar(
        &self,
        graph: &UnGraph<String, ()>,
        listed: &HashSet<NodeIndex>,
    ) -> Result<(), ReadError> {
        let (mut seen, mut similar) = (HashMap::new(), Vec::new());
        for vertex in graph.node_indices() {
            let name = &graph[vertex];
            if let Some((before, note)) = name.split_once(" # ")
                && note.starts_with(char::is_alphabetic)
                && self.has(before)
            {
                return Err(ReadError::Invalid(format!(
                    "{} may be a name, or {} with a comment. Give a comment a line of its own, \
                    or take a space from beside the # of a name",
                    quote(name),
                    quote(before.trim())
                )));
            }
            // A single letter's case is meant, as in `a1` and `A1`.
            if name.matches(char::is_alphabetic).count() != 1 {
                let bare = name.trim_end_matches('.').trim_start_matches('0').nfkc();
                let folded = bare.filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase);
                let earlier = *seen.entry(folded.collect::<String>()).or_insert(vertex);
                similar.extend((earlier != vertex).then_some([earlier, vertex]));
            }
        }
        let is_shown = similar.iter().any(|pair| pair.iter().all(|v| listed.contains(v)));
        let Some(pair) = similar.first().filter(|_| !is_shown) else { return Ok(()) };
        let [a, b] = pair.map(|vertex| quote(&graph[vertex]));
        Err(ReadError::Invalid(format!(
            "{a} and {b} may be one vertex, or two. Spell them alike, or if spelling tells \
            vertices apart in this list, add a line for each of these two with its name alone"
        )))
    }

    /// Whether a comment ends like an edge, but does not start like one that was commented out.
    pub fn may_be_edge(&self, comment: &str, separator: &str) -> bool {
        let mut fields = comment.trim_start_matches(['#', '%', '/']).split(separator);
        fields.next().is_some_and(|name| !self.has(name))
            && fields.next().is_some_and(|name| self.has(name))
    }

    /// Whether `name` is another name with a comment's mark before it.
    pub fn is_commented_out(&self, name: &str) -> bool {
        self.has(name.trim_start_matches(['#', '%', '/']))
    }

    fn has(&self, name: &str) -> bool {
        self.0.contains_key(&*key(name.trim()))
    }
}

/// `name` without the differences that a reader cannot see, or that a program makes when it takes
/// names for numbers: Unicode form, the kind and number of spaces, and the `.0` of `7.0`.
fn key(name: &str) -> Cow<'_, str> {
    if name.bytes().all(|byte| byte.is_ascii_graphic()) {
        return name.strip_suffix(".0").filter(|n| n.parse::<i64>().is_ok()).unwrap_or(name).into();
    }
    Vec::from_iter(name.split_whitespace()).join(" ").nfc().collect()
}
