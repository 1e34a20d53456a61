//! Tells a header or a title from a first edge or vertex, and refuses a line that may be either.

use petgraph::graph::{NodeIndex, UnGraph};

use super::rows::{Row, Rows};
use crate::colouring::read::error::{ReadError, at, quote};

/// How many lines may stand above a header.
const MAX_TITLES: usize = 4;

/// The titles of the columns of names, in lower case and without spaces or underscores.
const HEADERS: [[&str; 2]; 16] = [
    ["source", "target"],
    ["source", "destination"],
    ["src", "dst"],
    ["from", "to"],
    ["node1", "node2"],
    ["nodea", "nodeb"],
    ["vertex1", "vertex2"],
    ["name1", "name2"],
    ["id1", "id2"],
    ["region1", "region2"],
    ["country1", "country2"],
    ["state1", "state2"],
    ["region", "neighbour"],
    ["region", "neighbor"],
    ["country", "neighbour"],
    ["country", "neighbor"],
];

/// A row with familiar titles, which say in which two columns the names are.
pub struct Header {
    pub line: u64,
    pub titles: Vec<String>,
    /// The columns of the names, the left one first.
    pub columns: [usize; 2],
}

impl Header {
    /// The header among the first rows, if there is one.
    pub fn find(rows: &Rows) -> Result<Option<Self>, ReadError> {
        let (mut found, mut has_edge_above) = (None, false);
        rows.each(MAX_TITLES + 1, |line, row| {
            found = found.take().or_else(|| Self::of(line, row, rows.separator));
            has_edge_above |= found.is_none() && row.len() > 1;
            Ok(())
        })?;
        let Some(header) = found else { return Ok(None) };
        let [a, b] = &header.titles[..] else { return Ok(Some(header)) };

        // Vertices too may be called node1 and node2, or source and target.
        let (mut recurs, mut has_series) = (false, false);
        rows.each(usize::MAX, |_, row| {
            if !header.is_repeated_by(row) {
                recurs |= row.iter().any(|name| name == a || name == b);
                has_series |= row.iter().any(|name| are_same_series(a, name));
            }
            Ok(())
        })?;
        if are_same_series(a, b) && has_series || recurs && has_edge_above {
            Ok(None)
        } else if recurs {
            Err(undecided(header.line, [a, b], "a header"))
        } else {
            Ok(Some(header))
        }
    }

    fn of(line: u64, row: &Row, separator: &str) -> Option<Self> {
        // Tabs are doubled to line titles up.
        let titles = row.iter().filter(|title| separator != "\t" || !title.is_empty());
        let titles: Vec<_> = titles.map(|title| title.to_string()).collect();
        let plain = |title: &String| title.to_lowercase().replace([' ', '_', '#', '%'], "");
        let column = |name| titles.iter().position(|title| plain(title) == name);
        let (a, b) = HEADERS.iter().find_map(|&[a, b]| column(a).zip(column(b)))?;
        // Among spaces, a sentence that has "from" and "to" in it is no header.
        let columns = [a.min(b), a.max(b)];
        (separator != " " || columns == [0, 1]).then_some(Self { line, titles, columns })
    }

    /// Whether `row` is this header again, as it is where files were joined.
    pub fn is_repeated_by(&self, row: &Row) -> bool {
        row.len() == self.titles.len()
            && row.iter().zip(&self.titles).all(|(a, b)| a.eq_ignore_ascii_case(b))
    }
}

/// Whether the first vertex, which stands alone on `line` above the first edge, is a title.
pub fn is_title(graph: &UnGraph<String, ()>, line: u64) -> Result<bool, ReadError> {
    let (first, mut others) = (NodeIndex::new(0), graph.node_weights().skip(1));
    let name = &graph[first];
    let is_count = name.parse() == Ok(graph.node_count() - 1);
    if graph.neighbors(first).next().is_some()
        || !is_count && graph.node_weights().skip(1).any(|other| are_same_series(name, other))
    {
        Ok(false)
    } else if !is_number(name) && others.all(|other| is_number(other)) {
        Ok(true)
    } else {
        let cure = "If it is a vertex, put it in double quotes; if not, delete the line";
        Err(at(
            line,
            format_args!("{} may be a vertex with no edges, or a title. {cure}", quote(name)),
        ))
    }
}

fn is_number(name: &str) -> bool {
    name.parse::<f64>().is_ok()
}

/// Whether two names are of one series: `v1` and `v27`, `NodeA` and `NodeB`, or `a` and `b`.
fn are_same_series(a: &str, b: &str) -> bool {
    fn stem(name: &str) -> (&str, bool) {
        match name.trim_end_matches(|c: char| c.is_ascii_digit()) {
            stem if stem.len() < name.len() => (stem, true),
            _ => (name.strip_suffix(char::is_alphabetic).unwrap_or(name), false),
        }
    }
    stem(a) == stem(b)
}

/// The first row of two names in a list with no familiar header.
pub struct FirstRow {
    pub line: u64,
    pub ends: [NodeIndex; 2],
    /// How many such rows there are below it.
    pub below: usize,
    pub has_more: bool,
}

impl FirstRow {
    /// What the row is, if it is no edge: an unfamiliar header, or the size of the graph.
    pub fn other_reading(
        &self,
        graph: &UnGraph<String, ()>,
    ) -> Result<Option<&'static str>, ReadError> {
        if self.below == 0 || self.has_more {
            return Ok(None);
        }
        let names = self.ends.map(|end| &graph[end]);
        let is_linked = |v| graph.neighbors(v).any(|other| !self.ends.contains(&other));
        let others = graph.node_indices().filter(|&v| !self.ends.contains(&v) && is_linked(v));
        let mut others = others.map(|vertex| &graph[vertex]);

        let (kind, is_certain) = if let [Ok(vertices), Ok(edges)] =
            names.map(|n| n.parse::<usize>())
            && edges == self.below
            && vertices > 2
            && others.clone().all(|name| name.parse().is_ok_and(|v: usize| v <= vertices))
        {
            let is_no_edge = edges == vertices || edges > vertices && !is_linked(self.ends[1]);
            ("the numbers of vertices and edges", is_no_edge)
        } else if self.ends.into_iter().any(is_linked)
            || names.iter().all(|name| others.clone().any(|other| are_same_series(name, other)))
                && !matches!(names.map(String::as_str), ["u", "v"] | ["i", "j"] | ["x", "y"])
        {
            return Ok(None);
        } else {
            ("a header", !names.iter().any(|it| is_number(it)) && others.all(|it| is_number(it)))
        };
        if is_certain { Ok(Some(kind)) } else { Err(undecided(self.line, names, kind)) }
    }
}

fn undecided(line: u64, names: [&String; 2], kind: &str) -> ReadError {
    let titles = if names[0].eq_ignore_ascii_case("from") { HEADERS[0] } else { HEADERS[3] };
    let ([a, b], [from, to]) = (names.map(|name| quote(name)), titles);
    let cure = format!(
        "If they are an edge, put a header above them with the titles {from} and {to}; \
        if not, delete the line"
    );
    at(line, format_args!("{a} and {b} may be an edge, or {kind}. {cure}"))
}
