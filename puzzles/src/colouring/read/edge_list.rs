//! Edge lists: two names on a line for an edge, or one for a vertex that may have none.
//!
//! One separator holds for the whole input, so that among lines with commas, `New York` is one
//! name and not an edge.

use std::borrow::Cow;
use std::collections::HashMap;

use petgraph::graph::NodeIndex;
use smallvec::SmallVec;
use unicode_normalization::UnicodeNormalization;

use super::{Content, Document, Doubt, MAX_VERTICES, ReadError, at, quote};

/// The separators other than spaces. Of two that are on as many lines, the earlier wins.
const SEPARATORS: [&str; 8] = [";", ",", "\t", "|", "<->", "->", "--", " - "];

/// The first two columns of a header, in lower case and without spaces or underscores.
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

type Fields<'t> = SmallVec<[Cow<'t, str>; 3]>;

pub fn read<'t>(lines: impl Content<'t>) -> Result<Document, ReadError> {
    let mut lines = lines.peekable();
    // Spreadsheets may name their separator on a line of its own.
    lines.next_if(|(_, line)| line.len() <= 5 && line.starts_with("sep="));
    let separator = separator(lines.clone());
    let (mut document, mut vertices) = (Document::default(), HashMap::new());
    let (mut has_header, mut lone) = (false, Vec::new());
    for (number, line) in lines {
        let fields = fields(line, separator).map_err(|cause| at(number, cause))?;
        if document.graph.edge_count() == 0 && !has_header && is_header(&fields) {
            has_header = true;
            continue;
        }
        if fields.len() > 2 && !has_header {
            if fields.len() > 3 || !is_weight(&fields[2]) {
                let cause = "expected one or two names; quote a name with a space or a comma in it, \
                    or name further columns in a header that starts with source,target";
                return Err(at(number, cause));
            }
            document.warn(Doubt::Weight, || format!("line {number}: ignored a weight"));
        }
        let names = fields.into_iter().take(2).filter(|name| !name.is_empty());
        let mut vertex = |name: Cow<'t, str>| {
            let entry = vertices.entry(name);
            *entry.or_insert_with_key(|name| document.graph.add_node(name.to_string()))
        };
        match names.map(&mut vertex).collect::<SmallVec<[_; 2]>>()[..] {
            [a, b] => document.join(number, a, b),
            [only] if !line.starts_with('"') => lone.push((number, only)),
            _ => {}
        }
        if vertices.len() > MAX_VERTICES {
            return Err(at(number, format_args!("the limit is {MAX_VERTICES} vertices")));
        }
    }
    if vertices.is_empty() {
        return Err(ReadError::Invalid("there is no graph in this input".into()));
    }
    doubt_lone_names(&mut document, &lone);
    doubt_similar_names(&mut document);
    if !has_header {
        doubt_first_edge(&mut document);
    }
    Ok(document)
}

/// A line with one odd name that no edge has may be a title, or an edge with another separator.
fn doubt_lone_names(document: &mut Document, lone: &[(u64, NodeIndex)]) {
    let has_edges = document.graph.edge_count() > 0;
    let is_plain = |c: char| c.is_alphanumeric() || c == '_' || (has_edges && c == '-');
    for &(number, vertex) in lone {
        let name = &document.graph[vertex];
        if !name.chars().all(is_plain) && document.graph.neighbors(vertex).next().is_none() {
            let name = quote(name);
            let message = || format!("line {number}: read {name} as one vertex with no edges");
            document.warn(Doubt::LoneName, message);
        }
    }
}

/// Names that differ only in case, spacing, Unicode form or a last full stop may be slips.
fn doubt_similar_names(document: &mut Document) {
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
fn doubt_first_edge(document: &mut Document) {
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

/// The separator that is on the most lines, or `None` for white space.
fn separator<'t>(lines: impl Content<'t>) -> Option<&'static str> {
    let (mut counts, mut spaced, mut has_spaced_name) = ([0; SEPARATORS.len()], 0, false);
    for (_, line) in lines {
        let line = uncommented(line);
        let unquoted: Cow<str> =
            if line.contains('"') { line.split('"').step_by(2).collect() } else { line.into() };
        let mut is_separated = false;
        if unquoted.contains([';', ',', '\t', '|', '-']) {
            for (count, separator) in counts.iter_mut().zip(SEPARATORS) {
                is_separated |= unquoted.contains(separator);
                *count += usize::from(unquoted.contains(separator));
            }
        }
        let is_spaced = unquoted.split('\t').any(|field| field.trim().contains(' '));
        has_spaced_name |= is_spaced && unquoted.contains('\t');
        spaced += usize::from(is_spaced && !is_separated);
    }
    let (count, best) = counts.into_iter().zip(SEPARATORS).rev().max_by_key(|&(count, _)| count)?;
    // Tabs among lines that mostly have spaces are just white space.
    (count > 0 && (best != "\t" || has_spaced_name || count > spaced)).then_some(best)
}

/// `line` up to a `#` that stands between spaces and outside quotes.
fn uncommented(line: &str) -> &str {
    let opens_comment = |&(index, _): &(usize, &str)| {
        let (before, after) = (&line[..index], &line[index + 1..]);
        before.ends_with(char::is_whitespace)
            && after.chars().next().is_none_or(char::is_whitespace)
            && before.matches('"').count() % 2 == 0
    };
    line.match_indices('#').find(opens_comment).map_or(line, |(index, _)| line[..index].trim_end())
}

/// The fields of a line, without the empty ones at its ends.
fn fields<'t>(line: &'t str, separator: Option<&str>) -> Result<Fields<'t>, &'static str> {
    if line.contains(char::REPLACEMENT_CHARACTER) {
        return Err("this is not UTF-8 text; save it as UTF-8");
    }
    let split = |text: &'t str| match separator {
        Some(separator) => text.split_once(separator).unwrap_or((text, "")),
        None => text.split_once(char::is_whitespace).unwrap_or((text, "")),
    };
    let (mut fields, mut rest) = (Fields::new(), uncommented(line));
    while !rest.is_empty() {
        let (field, after) = match rest.strip_prefix('"') {
            Some(inside) => {
                let (name, after) = unquote(inside).ok_or("a quote is not closed")?;
                let (stray, after) = split(after);
                if !stray.trim().is_empty() {
                    return Err("expected a separator after the closing quote");
                }
                (name, after)
            }
            None => {
                let (name, after) = split(rest);
                if fields.is_empty() && (name.ends_with(':') || name.contains(": ")) {
                    return Err("expected one edge on each line; quote a name with a colon in it");
                }
                (name.trim().into(), after)
            }
        };
        if field.contains(|c: char| c.is_control() && c != '\t') {
            return Err("a name has a control character in it");
        }
        if !field.is_empty() || !fields.is_empty() {
            fields.push(field);
        }
        rest = after.trim_start();
    }
    while fields.last().is_some_and(|field| field.is_empty()) {
        fields.pop();
    }
    Ok(fields)
}

/// Splits `text` at its closing quote. A doubled quote stands for one, as in CSV.
fn unquote(text: &str) -> Option<(Cow<'_, str>, &str)> {
    let mut end = text.find('"')?;
    while text[end + 1..].starts_with('"') {
        end += 2 + text[end + 2..].find('"')?;
    }
    Some((text[..end].replace("\"\"", "\"").into(), &text[end + 1..]))
}

fn is_header(fields: &[Cow<str>]) -> bool {
    let plain = |field: &str| field.to_lowercase().replace([' ', '_'], "");
    let [a, b, ..] = fields else { return false };
    let (a, b) = (plain(a), plain(b));
    HEADERS.contains(&[&a, &b]) || HEADERS.contains(&[&b, &a])
}

/// A number, or the empty attributes that NetworkX writes.
fn is_weight(field: &str) -> bool {
    field == "{}" || field.replace(',', ".").parse().is_ok_and(f64::is_finite)
}
