//! DIMACS: `c` comments, `p edge VERTICES EDGES`, and `e A B` for each edge, counting from 1.

use petgraph::graph::NodeIndex;
use smallvec::SmallVec;

use super::document::{Document, MAX_VERTICES};
use super::error::{ReadError, at, quote};
use super::lines::NumberedLines;

const PROBLEMS: [&str; 4] = ["edge", "edges", "col", "graph"];

fn words(line: &str) -> SmallVec<[&str; 4]> {
    let content = line.split(['#', '%']).next().unwrap_or(line);
    let words = content.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
    words.filter(|word| !word.is_empty()).collect()
}

fn is_number(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_problem(word: &str) -> bool {
    PROBLEMS.iter().any(|problem| problem.eq_ignore_ascii_case(word))
}

/// An edge list may have vertices named `c`, `e` and `p`, so a whole line must have the form.
pub fn is_dimacs<'t>(lines: impl NumberedLines<'t>) -> bool {
    let mut lines = lines.map(|(_, line)| line).filter(|line| !line.starts_with(['c', 'C']));
    let opens = |line| match words(line)[..] {
        ["p" | "P", _, vertices, edges, ..] => is_number(vertices) && is_number(edges),
        ["e" | "E", a, b] => is_number(a) && is_number(b),
        _ => false,
    };
    let declares = |line| matches!(words(line)[..], ["p" | "P", kind, _, ..] if is_problem(kind));
    lines.clone().next().is_some_and(opens)
        || lines.any(|line| line.starts_with(['p', 'P']) && declares(line))
}

pub fn read<'t>(lines: impl NumberedLines<'t>) -> Result<Document, ReadError> {
    let mut document = Document::default();
    let (mut declared, mut listed) = (None, 0usize);
    for (number, line) in lines.filter(|(_, line)| !line.starts_with(['c', 'C'])) {
        let count = |word: &str| {
            let cause = || at(number, format_args!("{} is not a whole number", quote(word)));
            is_number(word).then(|| word.parse().unwrap_or(usize::MAX)).ok_or_else(cause)
        };
        let len = document.graph.node_count();
        let vertex = |word| match count(word)? {
            vertex if (1..=len).contains(&vertex) => Ok(NodeIndex::new(vertex - 1)),
            _ => Err(at(number, format_args!("vertex {} is not among 1 to {len}", quote(word)))),
        };
        match (&words(line)[..], declared) {
            // Weights, coordinates and a generator's parameters have no bearing on colours.
            ([] | ["n" | "N" | "d" | "D" | "v" | "V" | "x" | "X", _, ..], _) => {}
            (["p" | "P", ..], Some(_)) => {
                return Err(at(number, "a second p line, but an input holds one graph"));
            }
            (&["p" | "P", kind, vertices, edges], None) if is_problem(kind) => {
                let vertices = count(vertices)?;
                if vertices > MAX_VERTICES {
                    return Err(at(number, format_args!("the limit is {MAX_VERTICES} vertices")));
                }
                declared = Some((number, count(edges)?));
                for name in 1..=vertices {
                    document.graph.add_node(name.to_string());
                }
            }
            (&["e" | "E", a, b, ref weight @ ..], Some(_)) if weight.len() <= 1 => {
                document.add_edge(number, vertex(a)?, vertex(b)?);
                listed += 1;
            }
            (_, declared) => {
                let form = if declared.is_some() { "e A B" } else { "p edge VERTICES EDGES" };
                return Err(at(number, format_args!("expected \"{form}\", not {}", quote(line))));
            }
        }
    }
    // Public files differ on whether an edge is listed, or counted, once or in both directions.
    if let Some((number, edges)) = declared
        && listed < edges
        && edges != 2 * listed
    {
        let cause = format!("{edges} edges are declared, but the input lists {listed}");
        return Err(at(number, cause + "; if it is not cut short, correct this line"));
    }
    Ok(document)
}
