//! Reads a graph from DIMACS, an edge list or GeoJSON, and tells which it is from the content.

mod dimacs;
mod document;
mod edge_list;
mod error;
mod geojson;
mod lines;
mod map;
#[cfg(test)]
mod tests;

use std::io::Read;

pub use self::document::{Document, Warning};
pub use self::error::ReadError;
use self::error::at;
use self::lines::{content, has_comment_mark, is_padding};
pub use self::map::Map;
use crate::text::{Lines, MAX_LINE, Text, fold};

const MAX_BYTES: usize = 512 << 20;
const MAX_LINES: u64 = 20_000_000;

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
                geojson::read(head, self.tolerance)
            };
        }
        let text = decode(head.chain(source))?;
        let lines = content(&text);
        let first = lines.clone().filter(|(_, line)| !has_comment_mark(line));
        if let Some((number, _)) = first.take(3).find(|(_, line)| opens_json(line)) {
            return Err(at(number, "GeoJSON must have nothing before its opening brace"));
        }
        // The vertices of DIMACS are numbers, but those of an edge list are names and stay as written.
        let folded = fold(&text);
        let plain = content(&folded).filter(|(_, line)| !has_comment_mark(line));
        if dimacs::is_dimacs(plain.clone()) { dimacs::read(plain) } else { edge_list::read(lines) }
    }
}

/// Whether `text` starts like a JSON object, or a list of objects or lists. A name in an edge list
/// may start with a bracket too.
fn opens_json(text: &str) -> bool {
    let mut marks = text.chars().filter(|&c| !is_padding(c));
    matches!(
        (marks.next(), marks.next()),
        (Some('{'), None | Some('"' | '\'' | '}')) | (Some('['), Some('{' | '[' | ']'))
    )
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
