//! Warns where an edge list may not mean what it says.

use std::borrow::Cow;
use std::collections::HashMap;

use petgraph::graph::NodeIndex;
use unicode_normalization::UnicodeNormalization;

use super::super::quote;
use super::{Content, Document, Doubt, fields};

/// A line with one odd name that no edge has may be a title, or an edge with another separator.
/// One with further columns filled, which `lone` flags, may be a row of totals.
pub fn lone_names(document: &mut Document, lone: &[(u64, NodeIndex, bool)]) {
    let has_edges = document.graph.edge_count() > 0;
    let is_plain = |c: char| c.is_alphanumeric() || c == '_' || (has_edges && c == '-');
    for &(number, vertex, has_more) in lone {
        let name = &document.graph[vertex];
        let is_odd = has_more || !name.chars().all(is_plain);
        if is_odd && document.graph.neighbors(vertex).next().is_none() {
            let name = quote(name);
            let message = || format!("line {number}: read {name} as one vertex with no edges");
            document.warn(Doubt::LoneName, message);
        }
    }
}

/// Names that differ only in case, spacing, Unicode form or a last full stop may be slips.
pub fn similar_names(document: &mut Document) {
    let mut seen = HashMap::new();
    for vertex in document.graph.node_indices() {
        let name = document.graph[vertex].trim_end_matches('.');
        if !name.contains(char::is_alphabetic) {
            continue;
        }
        let folded = name.nfkc().filter(|c| !c.is_whitespace()).flat_map(char::to_lowercase);
        if let Some(earlier) = seen.insert(folded.collect::<String>(), vertex) {
            let [a, b] = [earlier, vertex].map(|vertex| quote(&document.graph[vertex]));
            document.warn(Doubt::SameName, || format!("read {a} and {b} as two vertices"));
        }
    }
}

/// A first edge that stands apart, when the second does not, may be an unfamiliar header.
pub fn first_edge(document: &mut Document) {
    let graph = &document.graph;
    let [first, second, ..] = graph.raw_edges() else { return };
    let [first, second] = [first, second].map(|edge| [edge.source(), edge.target()]);
    let stands_apart = |ends: [_; 2]| ends.iter().all(|&end| graph.neighbors(end).count() == 1);
    let are_words = first.iter().all(|&end| graph[end].contains(char::is_alphabetic));
    if are_words && stands_apart(first) && !stands_apart(second) {
        let [a, b] = first.map(|end| quote(&graph[end]));
        let message = || format!("read {a} and {b} as an edge; if they are a header, put # first");
        document.warn(Doubt::Header, message);
    }
}

/// Tools that take names for numbers write 7 as 7.0 or 007 in one column and not in the other.
pub fn similar_numbers(document: &mut Document, vertices: &HashMap<Cow<str>, NodeIndex>) {
    for vertex in document.graph.node_indices() {
        let name = &document.graph[vertex];
        if (name.starts_with('0') || name.ends_with(".0"))
            && let Ok(number) = name.strip_suffix(".0").unwrap_or(name).parse::<u64>()
            && vertices.get(number.to_string().as_str()).is_some_and(|&other| other != vertex)
        {
            let message = format!("read \"{number}\" and {} as two vertices", quote(name));
            document.warn(Doubt::SameName, || message);
        }
    }
}

/// Many lists of numbered vertices open with the numbers of vertices and edges.
pub fn counts<'t>(document: &mut Document, mut lines: impl Content<'t>, separator: Option<&str>) {
    if let Some((number, line)) = lines.next()
        && let Ok([vertices, edges]) = fields(line, separator).as_deref()
        && let (Ok(vertices), Ok(edges)) = (vertices.parse::<usize>(), edges.parse::<usize>())
        // The two counts may have added a vertex each.
        && document.graph.node_count() <= vertices.saturating_add(2)
        && vertices > 2
        && edges == lines.count()
    {
        document.warn(Doubt::Header, || {
            format!("line {number}: read as an edge; if it counts vertices and edges, put # first")
        });
    }
}
