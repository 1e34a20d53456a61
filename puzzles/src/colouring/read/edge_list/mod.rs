//! Edge lists: two names on a line for an edge, or one for a vertex that may have none.

mod header;
mod names;
mod rows;

use header::{FirstRow, Header};
use names::Names;
use petgraph::graph::NodeIndex;
use rows::{Row, Rows};
use smallvec::SmallVec;

use super::document::{Document, WarningKind};
use super::error::{ReadError, at, quote};
use super::lines::{NumberedLines, has_comment_mark};

pub fn read<'t>(lines: impl NumberedLines<'t>) -> Result<Document, ReadError> {
    let lines = lines.filter(|(_, line)| !is_markdown(line));
    let first = lines.clone().find(|(_, line)| !has_comment_mark(line));
    if let Some((number, _)) = first.filter(|(_, line)| opens_other_format(line)) {
        return Err(at(number, "DOT, GML and XML are not read; use an edge list or DIMACS"));
    }
    // Spreadsheets may name their separator on a line of its own.
    let rows = Rows::new(lines.clone().filter(|(_, l)| l.len() > 5 || !l.starts_with("sep=")));
    let header = Header::find(&rows)?;
    let mut list = List::read(&rows, header.as_ref(), |_, _| false)?;
    if let Some(first) = list.first.take().filter(|_| header.is_none())
        && let Some(kind) = first.other_reading(&list.document.graph)?
    {
        let titles = first.ends.map(|end| list.document.graph[end].clone());
        list = List::read(&rows, None, |line, row| line == first.line || *row == titles)?;
        let [a, b] = titles.map(|title| quote(&title));
        let message = || format!("line {}: took {a} and {b} for {kind}", first.line);
        list.document.warn(WarningKind::Header, message);
    }

    let List { mut document, names, lone, .. } = list;
    let may_be_row = |(line, comment): &&(u64, String)| match &header {
        Some(header) => header.line < *line,
        None => names.may_be_edge(comment, rows.separator),
    };
    let may_be_comment = rows.marked.iter().find(|(_, name)| names.is_commented_out(name));
    if let Some((line, _)) = rows.doubtful.iter().find(may_be_row).or(may_be_comment) {
        let cause = "this may be a comment, or a row; delete it, or quote its first name";
        return Err(at(*line, cause));
    }
    if document.graph.node_count() == 0 {
        return Err(ReadError::Invalid("there is no graph in this input".into()));
    }
    let mut quoted = lines.filter(|(_, line)| line.starts_with('"')).map(|(n, _)| n).peekable();
    // A list that opens with several lone names is naming its vertices.
    let may_have_title = header.is_none()
        && document.graph.edge_count() > 0
        && lone.get(1).is_none_or(|second| second.1.index() != 1);
    let mut title = None;
    for row @ (line, vertex, has_more) in lone.iter().copied() {
        while quoted.next_if(|&number| number < line).is_some() {}
        if has_more || quoted.peek() != Some(&line) {
            let is_odd = names.check_lone(&document.graph, row)?;
            let name = quote(&document.graph[vertex]);
            if may_have_title && vertex.index() == 0 && header::is_title(&document.graph, line)? {
                title = Some(vertex);
                document
                    .warn(WarningKind::Title, || format!("line {line}: skipped {name} as a title"));
            } else if is_odd {
                let message = || format!("line {line}: read {name} as one vertex with no edges");
                document.warn(WarningKind::LoneName, message);
            }
        }
    }
    names.check_similar(&document.graph, &lone.iter().map(|row| row.1).collect())?;
    if let Some(title) = title {
        let kept = |vertex, name: &String| (vertex != title).then(|| name.clone());
        document.graph = document.graph.filter_map(kept, |_, ()| Some(()));
    }
    Ok(document)
}

#[derive(Default)]
struct List {
    document: Document,
    names: Names,
    first: Option<FirstRow>,
    /// The rows with one name: their line, their vertex, and whether further columns are filled.
    lone: Vec<(u64, NodeIndex, bool)>,
}

impl List {
    fn read(
        rows: &Rows,
        header: Option<&Header>,
        is_skipped: impl Fn(u64, &Row) -> bool,
    ) -> Result<Self, ReadError> {
        let (mut list, mut weighted, mut has_plain) = (Self::default(), None, false);
        let Self { document, names, first, lone } = &mut list;
        rows.each(usize::MAX, |line, row| {
            if is_skipped(line, row)
                || header.is_some_and(|h| h.line == line || h.is_repeated_by(row))
            {
                return Ok(());
            }
            let picked = pick(row, header, rows.separator);
            if header.is_some_and(|header| line < header.line) {
                let title = quote(&row.join(rows.separator));
                if picked.is_ok_and(|(ends, _)| ends.len() == 2) {
                    let cause = format!("{title} is above the header; if it is a title, delete it");
                    return Err(at(line, cause));
                }
                document.warn(WarningKind::Title, || {
                    format!("line {line}: skipped {title} as a title")
                });
                return Ok(());
            }
            let (ends, has_more) = picked.map_err(|cause| at(line, cause))?;
            let mut vertex = |name| names.vertex(document, line, name);
            match ends[..] {
                [a, b] => {
                    let ends = [vertex(a)?, vertex(b)?];
                    document.add_edge(line, ends[0], ends[1]);
                    let first = first.get_or_insert(FirstRow { line, ends, below: 0, has_more });
                    first.below += usize::from(line > first.line);
                    has_plain |= !has_more && line > first.line;
                    weighted = weighted.or(has_more.then_some(line));
                }
                [only] => lone.push((line, vertex(only)?, has_more)),
                _ => document.warn(WarningKind::NoName, || {
                    format!("line {line}: skipped a row with no name")
                }),
            }
            Ok(())
        })?;
        if let Some(line) = weighted.filter(|_| header.is_none()) {
            // Rows of unequal length among numbered vertices may list each vertex's neighbours.
            if has_plain && document.graph.node_weights().all(|name| is_weight(name)) {
                return Err(at(
                    line,
                    "the third number may be a weight, or a neighbour; give each \
                    edge a line, or put a header above with the titles from, to and weight",
                ));
            }
            document.warn(WarningKind::Weight, || {
                format!("line {line}: took the third column for weights")
            });
        }
        Ok(list)
    }
}

/// The names in a row, and whether it has anything after them.
fn pick<'r>(
    row: &Row<'r>,
    header: Option<&Header>,
    separator: &str,
) -> Result<(SmallVec<[&'r str; 2]>, bool), &'static str> {
    let mut row = SmallVec::<[&str; 4]>::from_slice(row);
    // Tabs that leave no column empty were doubled to line names up.
    if separator == "\t" && header.is_none_or(|header| row.len() > header.titles.len()) {
        row.retain(|field| !field.is_empty());
    }
    let start = row.iter().position(|field| !field.is_empty()).unwrap_or(0);
    let columns = match (header, &row[start..]) {
        (Some(header), _) if row.len() <= header.titles.len() => header.columns,
        (Some(_), _) => {
            return Err("this line has more columns than the header; give every column a title, \
                and quote a name with a space or a comma in it");
        }
        (None, [first, ..]) if first.ends_with(':') || first.contains(": ") => {
            return Err("expected one edge on each line; if the colon is part of a name, \
                put a header above with the titles from and to");
        }
        (None, [_] | [_, _]) => [start, start + 1],
        (None, [_, _, third]) if is_weight(third) => [start, start + 1],
        (None, [a, b, third, ..]) if rows::is_comment(third) && !b.is_empty() => {
            return Ok(([*a, *b].into(), false));
        }
        (None, _) => {
            return Err("expected one or two names; quote a name with a space or a comma in it, \
                or name the columns in a header that has source and target");
        }
    };
    let names = columns.iter().filter_map(|&column| row.get(column).copied());
    Ok((names.filter(|name| !name.is_empty()).collect(), row.len() > columns[1] + 1))
}

/// Whether `line` is a fence around code, or a rule under a title or a table's header.
fn is_markdown(line: &str) -> bool {
    let is_rule = line.chars().all(|c| "-=|: ".contains(c));
    line.starts_with("```") || is_rule && (line.contains("---") || line.contains("==="))
}

fn opens_other_format(line: &str) -> bool {
    let mut words = line.split([' ', '\t', '{']);
    let is_graph = matches!(words.next(), Some("graph" | "digraph" | "strict"));
    (is_graph && (line.contains('{') || line.ends_with('[')))
        || ["<?xml", "<graphml", "<gexf"].iter().any(|tag| line.starts_with(tag))
}

/// A number, or the empty attributes that NetworkX writes.
fn is_weight(field: &str) -> bool {
    field == "{}" || field.replace(',', ".").parse().is_ok_and(f64::is_finite)
}
