//! Reads a graph from DIMACS, an edge list or GeoJSON, and tells which it is from the content.

mod dimacs;
mod edge_list;
mod geojson;
#[cfg(test)]
mod tests;

use std::fmt;
use std::io::{self, Read};

pub use geojson::Map;
use petgraph::graph::{NodeIndex, UnGraph};

use crate::text::{Lines, MAX_LINE, Text, fold};

const MAX_BYTES: usize = 512 << 20;
const MAX_LINES: u64 = 20_000_000;
const MAX_VERTICES: usize = 5_000_000;

/// How to read. The default suits most files.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct ReadOptions {
    tolerance: Option<f64>,
}

impl ReadOptions {
    /// The default settings.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets how far apart the two sides of a border may lie, in a map's own units. The default
    /// follows the size of the two regions and the detail of their outlines.
    pub fn tolerance(self, distance: f64) -> Self {
        Self { tolerance: Some(distance) }
    }

    /// Reads one graph, to the end of `source`.
    ///
    /// ```
    /// use csp_puzzles::colouring::{Options, ReadOptions, colour};
    ///
    /// let text = "France, Spain\nSpain, Andorra\nAndorra, France\nIceland\n";
    /// let graph = ReadOptions::new().read(text.as_bytes())?.graph;
    /// assert_eq!((graph.node_count(), colour(&graph, &Options::new()).colours), (4, Some(3)));
    /// # Ok::<(), csp_puzzles::colouring::ReadError>(())
    /// ```
    pub fn read(&self, source: impl Read) -> Result<Document, ReadError> {
        let (mut source, mut head) = (Text::new(source), Vec::new());
        source.by_ref().take(4096).read_to_end(&mut head)?;
        // JSON often has one line, longer than any line of text.
        if opens_json(&String::from_utf8_lossy(&head)) {
            source.take((MAX_BYTES + 1 - head.len()) as u64).read_to_end(&mut head)?;
            return if head.len() > MAX_BYTES {
                Err(too_large())
            } else {
                geojson::read(head, self)
            };
        }
        let text = decode(head.chain(source))?;
        let lines = content(&text);
        let first = lines.clone().filter(|(_, line)| !is_marked(line));
        if let Some((number, _)) = first.take(3).find(|(_, line)| opens_json(line)) {
            return Err(at(number, "GeoJSON must have nothing before its opening brace"));
        }
        // The vertices of DIMACS are numbers, but those of an edge list are names and stay as written.
        let folded = fold(&text);
        let plain = content(&folded).filter(|(_, line)| !is_marked(line));
        if dimacs::is_dimacs(plain.clone()) { dimacs::read(plain) } else { edge_list::read(lines) }
    }
}

/// A graph as it was read.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Document {
    /// The vertices with their names, all different, in input order. It has no self-loops.
    pub graph: UnGraph<String, ()>,
    /// What was skipped, or may not be what was meant.
    pub warnings: Vec<Warning>,
    /// The map, if the input was GeoJSON. Its features are the vertices.
    pub map: Option<Map>,
}

/// Why an input is no graph.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ReadError {
    /// The source failed, or is not text.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The content is wrong or past a limit. The message names the place and the cause.
    #[error("{0}")]
    Invalid(String),
}

/// A doubt about an input that was read all the same. It displays with its place.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    kind: Doubt,
    first: String,
    others: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Doubt {
    SelfLoop,
    Weight,
    LoneName,
    NoName,
    Header,
    Title,
    NoArea,
    SameName,
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.others {
            0 => f.write_str(&self.first),
            others => write!(f, "{} (and {others} more like it)", self.first),
        }
    }
}

fn content(text: &str) -> impl Content<'_> {
    (1..).zip(text.lines()).filter(|(_, line)| !line.is_empty())
}

/// Numbered lines, of which none is empty.
trait Content<'t>: Iterator<Item = (u64, &'t str)> + Clone {}
impl<'t, I: Iterator<Item = (u64, &'t str)> + Clone> Content<'t> for I {}

/// Whether `text` starts like a JSON object, or a list of objects or lists. A name in an edge list
/// may start with a bracket too.
fn opens_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|&c| !is_padding(c));
    matches!(
        (marks.next(), marks.next()),
        (Some('{'), None | Some('"' | '\'' | '}')) | (Some('['), Some('{' | '[' | ']'))
    )
}

/// Whether `line` opens with a mark that a comment may have.
fn is_marked(line: &str) -> bool {
    line.starts_with(['#', '%']) || line.starts_with("//")
}

fn is_padding(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}' | '\u{1a}')
}

/// The whole text, with its lines trimmed.
fn decode(source: impl Read) -> Result<String, ReadError> {
    let (mut lines, mut text) = (Lines::verbatim(source), String::new());
    while let Some(line) = lines.next()? {
        let Some(bytes) = line.text else {
            return Err(at(line.number, format_args!("the line is over {MAX_LINE} bytes long")));
        };
        let (number, content) = (line.number, String::from_utf8_lossy(bytes));
        let content = content.trim_matches(is_padding);
        text.extend([content, "\n"]);
        if number > MAX_LINES || lines.text_offset() > MAX_BYTES as u64 {
            return Err(too_large());
        }
    }
    Ok(text)
}

fn too_large() -> ReadError {
    let megabytes = MAX_BYTES >> 20;
    ReadError::Invalid(format!(
        "the input is past the limit of {megabytes} MB or {MAX_LINES} lines"
    ))
}

fn at(line: u64, cause: impl fmt::Display) -> ReadError {
    ReadError::Invalid(format!("line {line}: {cause}"))
}

/// A piece of the input as a message shows it: in quotes, cut short, with no control codes.
fn quote(text: &str) -> String {
    let start: String = text.chars().take(40).collect();
    format!("{start:?}{}", if start.len() < text.len() { "..." } else { "" })
}

impl Document {
    /// Notes a doubt, or counts it if one of its kind has been noted.
    fn warn(&mut self, kind: Doubt, message: impl FnOnce() -> String) {
        match self.warnings.iter_mut().find(|warning| warning.kind == kind) {
            Some(warning) => warning.others += 1,
            None => self.warnings.push(Warning { kind, first: message(), others: 0 }),
        }
    }

    fn join(&mut self, line: u64, a: NodeIndex, b: NodeIndex) {
        if a == b {
            let name = quote(&self.graph[a]);
            self.warn(Doubt::SelfLoop, || format!("line {line}: skipped a self-loop on {name}"));
        } else {
            self.graph.add_edge(a, b, ());
        }
    }
}
