//! Splits an edge list into rows of fields.
//!
//! One separator holds for the whole input, so that among lines with commas, `New York` is one
//! name and not an edge. Lines are tidied into CSV, which is then split as such.

use std::borrow::Cow;
use std::collections::HashSet;

use smallvec::SmallVec;

use crate::colouring::read::error::{ReadError, at};
use crate::colouring::read::lines::{NumberedLines, has_comment_mark, is_padding};
use crate::text::CsvRecord;

/// The separators other than spaces. Of two that are on as many lines, the earlier wins.
pub const SEPARATORS: [&str; 8] = [";", ",", "\t", "|", "<->", "->", "--", " - "];

/// The separators of tables, in which `#` and `%` are characters like any other.
const DELIMITERS: [&str; 4] = [";", ",", "\t", "|"];

const SPACES: &str = " ";

/// The fields of a line, without the empty ones at its end.
pub type Row<'r> = [&'r str];

pub struct Rows {
    pub separator: &'static str,
    csv: String,
    /// The comments that would be rows of a table but for their mark.
    pub doubtful: Vec<(u64, String)>,
    /// The rows that only their mark could make comments, with their first name.
    pub marked: Vec<(u64, String)>,
}

impl Rows {
    pub fn new<'t>(lines: impl NumberedLines<'t>) -> Self {
        let separator = separator(lines.clone());
        let is_table = DELIMITERS.contains(&separator);
        // What looks like a comment is a row if it opens with a name that another row has.
        let mut marked_names = HashSet::new();
        for (_, line) in lines.clone().filter(|(_, line)| line.contains(['#', '%', '/'])) {
            let fields = line.split(separator).skip(1).map(|f| f.trim().trim_matches('"'));
            marked_names.extend(
                fields.filter(|f| has_comment_mark(f) && f.contains(char::is_alphanumeric)),
            );
        }
        let (csv, doubtful, marked) = Default::default();
        let (mut rows, mut last) = (Self { separator, csv, doubtful, marked }, 1);
        for (number, line) in lines {
            rows.csv.extend((last..number).map(|_| '\n'));
            last = number;
            let first = line.split(separator).next().unwrap_or(line).trim();
            let has_fields = is_table && line.contains(separator);
            if !has_comment_mark(line) || marked_names.contains(first) {
                rows.push(bare(if is_table { line } else { uncommented(line) }));
            } else if has_fields && !is_comment(line) {
                rows.push(bare(line));
                rows.marked.push((number, first.to_owned()));
            } else if has_fields || is_table && !is_comment(line) {
                rows.doubtful.push((number, line.to_owned()));
            }
        }
        rows
    }

    fn delimiter(&self) -> &'static str {
        if self.separator.len() == 1 { self.separator } else { "\t" }
    }

    /// Adds a line with no space around its separators, as CSV takes a quote after a
    /// space for part of a name.
    fn push(&mut self, line: &str) {
        let delimiter = self.delimiter();
        for (index, part) in line.split('"').enumerate() {
            self.csv.push_str(if index > 0 { "\"" } else { "" });
            if index % 2 == 1 {
                self.csv.push_str(part);
                continue;
            }
            let mut rest = part;
            while let Some((field, after)) = match self.separator {
                SPACES => rest.split_once(char::is_whitespace),
                separator => rest.split_once(separator),
            } {
                self.csv.extend([field.trim_end(), delimiter]);
                rest = after.trim_start_matches(|c: char| {
                    c.is_whitespace() && (c != '\t' || self.separator != "\t")
                });
            }
            self.csv.push_str(rest);
        }
    }

    /// Calls `visit` with the line number and fields of each row that has any, among the first
    /// `most`.
    pub fn each(
        &self,
        most: usize,
        mut visit: impl FnMut(u64, &Row) -> Result<(), ReadError>,
    ) -> Result<(), ReadError> {
        let (mut record, mut count) = (CsvRecord::default(), 0);
        let mut lines = (1..).zip(self.csv.lines());
        while count < most
            && let Some((number, line)) = lines.next()
        {
            record.split(line.as_bytes(), self.delimiter().as_bytes()[0]);
            // A quoted field may hold line breaks.
            while record.is_open() {
                let (_, line) = lines.next().ok_or_else(|| at(number, "a quote is not closed"))?;
                record.extend(line.as_bytes());
            }
            let field = |column| str::from_utf8(record.get(column)).expect("text cut at ASCII");
            let mut row: SmallVec<[&str; 4]> =
                (0..record.len()).map(|column| field(column).trim_matches(is_padding)).collect();
            row.truncate(row.iter().rposition(|field| !field.is_empty()).map_or(0, |at| at + 1));
            if !row.is_empty() {
                count += 1;
                visit(number, &row)?;
            }
        }
        Ok(())
    }
}

/// The separator that is on the most lines, or else white space.
fn separator<'t>(lines: impl NumberedLines<'t>) -> &'static str {
    let (mut counts, mut spaced, mut has_spaced_name) = ([0; SEPARATORS.len()], 0, false);
    let mut all_dashed = true;
    // Comments have no say, unless every line looks like one.
    let has_plain = lines.clone().any(|(_, line)| !has_comment_mark(line));
    for (_, line) in
        lines.filter(|(_, line)| !(has_plain && has_comment_mark(line) || is_comment(line)))
    {
        // A comma in a comment separates nothing, but one after "Apt # 3" does.
        let is_edge_before = uncommented(line).contains(|c: char| c.is_whitespace() || c == '-');
        let line = bare(if is_edge_before { uncommented(line) } else { line });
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
        all_dashed &= unquoted.contains('-');
    }
    match counts.into_iter().zip(SEPARATORS).rev().max_by_key(|&(count, _)| count) {
        // Tabs among lines that mostly have spaces are just white space.
        Some((count @ 1.., best)) if best != "\t" || has_spaced_name || count > spaced => best,
        _ if all_dashed && spaced == 0 => "-",
        _ => SPACES,
    }
}

/// `line` without what programs put around an edge: a closing semicolon, or a pair's brackets.
fn bare(line: &str) -> &str {
    let line = line.trim_end_matches(';');
    let inside = |[open, close]: [char; 2]| {
        let inside = line.strip_prefix(open)?.trim_end_matches(',').strip_suffix(close)?;
        (inside.contains(',') && !inside.contains([open, close])).then_some(inside.trim())
    };
    inside(['(', ')']).or_else(|| inside(['[', ']'])).unwrap_or(line)
}

/// `line` up to a `#` that stands between spaces and outside quotes.
fn uncommented(line: &str) -> &str {
    let opens_comment = |&(index, _): &(usize, &str)| {
        let before = &line[..index];
        before.ends_with(char::is_whitespace)
            && is_comment(&line[index..])
            && before.matches('"').count().is_multiple_of(2)
    };
    line.match_indices('#').find(opens_comment).map_or(line, |(index, _)| line[..index].trim_end())
}

/// Whether `text` opens with a comment mark that stands alone.
pub fn is_comment(text: &str) -> bool {
    let rest = text.trim_start_matches(['#', '%', '/']);
    has_comment_mark(text) && rest.chars().next().is_none_or(char::is_whitespace)
}
