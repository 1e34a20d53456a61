//! Edge lists: two names on a line for an edge, or one for a vertex that may have none.

mod doubts;
mod fields;
mod header;

use std::borrow::Cow;
use std::collections::HashMap;

use fields::{Fields, fields};
use header::Header;
use smallvec::SmallVec;

use super::{Content, Document, Doubt, MAX_VERTICES, ReadError, at};

/// A line's names, and whether it has anything after them.
struct Row<'t> {
    names: SmallVec<[Cow<'t, str>; 2]>,
    has_more: bool,
}

pub fn read<'t>(lines: impl Content<'t>) -> Result<Document, ReadError> {
    let mut lines = lines.peekable();
    if let Some((number, _)) = lines.next_if(|(_, line)| opens_other_format(line)) {
        return Err(at(number, "DOT, GML and XML are not read; use an edge list or DIMACS"));
    }
    // Spreadsheets may name their separator on a line of its own.
    lines.next_if(|(_, line)| line.len() <= 5 && line.starts_with("sep="));
    let separator = fields::separator(lines.clone());
    let (mut document, mut vertices, mut lone) = (Document::default(), HashMap::new(), Vec::new());
    let header = Header::take(&mut lines, separator, &mut document)?;
    for (number, line) in lines.clone() {
        let fields = fields(line, separator).map_err(|cause| at(number, cause))?;
        let is_blank = fields.is_empty();
        let row = match &header {
            Some(header) if header.is_repeated_by(line) => continue,
            Some(header) => header.row(fields),
            None => plain_row(fields, separator),
        };
        let Row { names, has_more } = row.map_err(|cause| at(number, cause))?;
        if has_more && header.is_none() {
            document.warn(Doubt::Weight, || format!("line {number}: ignored a weight"));
        }
        let mut vertex = |name: Cow<'t, str>| {
            let entry = vertices.entry(name);
            *entry.or_insert_with_key(|name| document.graph.add_node(name.to_string()))
        };
        match names.into_iter().map(&mut vertex).collect::<SmallVec<[_; 2]>>()[..] {
            [a, b] => document.join(number, a, b),
            [only] if has_more || !line.starts_with('"') => lone.push((number, only, has_more)),
            [] if !is_blank => {
                document
                    .warn(Doubt::NoName, || format!("line {number}: skipped a row with no name"));
            }
            _ => {}
        }
        if vertices.len() > MAX_VERTICES {
            return Err(at(number, format_args!("the limit is {MAX_VERTICES} vertices")));
        }
    }
    if vertices.is_empty() {
        return Err(ReadError::Invalid("there is no graph in this input".into()));
    }
    doubts::lone_names(&mut document, &lone);
    doubts::similar_names(&mut document);
    doubts::similar_numbers(&mut document, &vertices);
    doubts::first_edge(&mut document);
    doubts::counts(&mut document, lines, separator);
    Ok(document)
}

fn opens_other_format(line: &str) -> bool {
    let mut words = line.split([' ', '\t', '{']);
    let is_graph = matches!(words.next(), Some("graph" | "digraph" | "strict"));
    (is_graph && (line.contains('{') || line.ends_with('[')))
        || ["<?xml", "<graphml", "<gexf"].iter().any(|tag| line.starts_with(tag))
}

/// A row with no header over it, which has one name, or two and perhaps a weight.
fn plain_row<'t>(mut fields: Fields<'t>, separator: Option<&str>) -> Result<Row<'t>, &'static str> {
    // Tabs are doubled to line names up.
    if separator == Some("\t") {
        fields.retain(|field| !field.is_empty());
    }
    let mut fields = fields.into_iter().skip_while(|field| field.is_empty());
    let names = fields.by_ref().take(2).filter(|name| !name.is_empty()).collect();
    match (fields.next(), fields.next()) {
        (None, _) => Ok(Row { names, has_more: false }),
        (Some(third), None) if is_weight(&third) => Ok(Row { names, has_more: true }),
        _ => Err("expected one or two names; quote a name with a space or a comma in it, \
            or name the columns in a header that has source and target"),
    }
}

/// A number, or the empty attributes that NetworkX writes.
fn is_weight(field: &str) -> bool {
    field == "{}" || field.replace(',', ".").parse().is_ok_and(f64::is_finite)
}
