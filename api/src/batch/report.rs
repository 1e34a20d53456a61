//! What one chunk of records comes to: results, notes and an exit status.

use std::fmt::{self, Display, Write};
use std::sync::Arc;
use std::time::Duration;
use std::{io, iter};

use csp_puzzles::sudoku::rules::RulesRecord;
use csp_puzzles::sudoku::{Alphabet, Grid};
use csp_strategies::json::Rules;
use serde::Serialize;

use super::feed::{Chunk, Origin};
use crate::Exit;
use crate::text::Format;
use crate::words::{counted, time};

/// What a chunk of records comes to.
#[derive(Default)]
pub struct Report {
    /// For standard output.
    pub out: Vec<u8>,
    /// For standard error.
    pub notes: String,
    /// The lengths of `out` and `notes` after each note.
    marks: Vec<(usize, usize)>,
    exit: Exit,
    records: u64,
    tally: Tally,
    offset: u64,
    preceding: u64,
    origin: Arc<Origin>,
    /// Those of the puzzle that is being answered.
    drawings: Option<String>,
}

/// What a batch has come to. It displays how many puzzles there were, and how they came out.
#[derive(Default)]
pub struct Summary {
    /// The highest status of any record.
    pub exit: Exit,
    /// How many records there were.
    pub records: u64,
    /// How many bytes of the inputs they took.
    pub offset: u64,
    /// How long they took.
    pub elapsed: Duration,
    tally: Tally,
}

impl Summary {
    pub(super) fn add(&mut self, report: &Report, elapsed: Duration) {
        self.exit = self.exit.max(report.exit);
        self.records += report.records;
        (self.offset, self.elapsed) = (report.offset, elapsed);
        self.tally.merge(&report.tally);
    }
}

impl Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} in {}: {}", counted(self.records, "puzzle"), time(self.elapsed), self.tally)
    }
}

/// An answer, after the puzzle that it is about.
#[derive(Serialize)]
pub(crate) struct Record<P, T> {
    puzzle: P,
    #[serde(flatten)]
    rules: Option<Rules>,
    #[serde(flatten)]
    answer: T,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawings: Option<String>,
    #[serde(rename = "rules", skip_serializing_if = "Option::is_none")]
    custom: Option<RulesRecord>,
}

impl<T> Record<Option<String>, T> {
    pub(crate) fn new(puzzle: Option<(&Grid, Alphabet)>, answer: T) -> Self {
        let line = puzzle.map(|(grid, alphabet)| grid.line(alphabet).to_string());
        let rules = puzzle.map(|(grid, _)| Rules::of(grid));
        let custom = puzzle.and_then(|(grid, _)| RulesRecord::of(grid.layout()));
        Self { puzzle: line, rules, answer, drawings: None, custom }
    }
}

/// Why there is no answer, after that answer's `blank` fields.
#[derive(Serialize)]
struct Refusal<'a, T> {
    #[serde(flatten)]
    blank: T,
    status: &'a str,
    error: &'a str,
}

/// How many records had each outcome, in order of first appearance.
#[derive(Default)]
struct Tally(Vec<(&'static str, u64)>);

impl Tally {
    fn add(&mut self, outcome: &'static str, count: u64) {
        match self.0.iter_mut().find(|(known, _)| *known == outcome) {
            Some((_, total)) => *total += count,
            None => self.0.push((outcome, count)),
        }
    }

    fn merge(&mut self, other: &Self) {
        other.0.iter().for_each(|&(outcome, count)| self.add(outcome, count));
    }
}

impl Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let [(outcome, 1)] = self.0[..] {
            return f.write_str(outcome);
        }
        let parts: Vec<_> = self.0.iter().map(|(outcome, n)| format!("{n} {outcome}")).collect();
        f.write_str(&parts.join(", "))
    }
}

impl Report {
    /// How many records of the batch came before this chunk's.
    pub fn preceding(&self) -> u64 {
        self.preceding
    }

    /// Adds `value` to the results as one line of JSON.
    pub fn json(&mut self, value: &impl Serialize) {
        serde_json::to_writer(&mut self.out, value).expect("a record is plain data");
        self.out.push(b'\n');
    }

    /// Adds a line of JSON that has `puzzle` and its rules, and then the fields of `answer`.
    pub fn answer(&mut self, puzzle: &Grid, alphabet: Alphabet, answer: impl Serialize) {
        self.record(Some((puzzle, alphabet)), answer);
    }

    /// The same for a puzzle that is written with its rules.
    pub fn answer_to(&mut self, puzzle: impl Display, answer: impl Serialize) {
        self.json(&Record {
            puzzle: puzzle.to_string(),
            rules: None,
            answer,
            drawings: None,
            custom: None,
        });
    }

    /// Adds the result of a record that has no answer: its `status`, and in JSON the `error` and
    /// the answer's `blank` fields too.
    pub fn refuse(
        &mut self,
        format: Format,
        puzzle: Option<(&Grid, Alphabet)>,
        (status, error): (&str, &str),
        blank: impl Serialize,
    ) {
        match format {
            Format::Json => self.record(puzzle, Refusal { blank, status, error }),
            Format::Grid | Format::Line => crate::text::line(&mut self.out, status),
        }
    }

    fn record(&mut self, puzzle: Option<(&Grid, Alphabet)>, answer: impl Serialize) {
        self.json(&Record { drawings: self.drawings.clone(), ..Record::new(puzzle, answer) });
    }

    /// Adds what `answer` does for the puzzle at `line`. If that has `drawings` which no rule
    /// accounts for, its JSON record names them, and a note follows.
    #[inline]
    pub fn beside<T>(
        &mut self,
        line: u64,
        drawings: Option<String>,
        answer: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.drawings = drawings;
        let outcome = answer(self);
        if let Some(drawings) = self.drawings.take() {
            self.note(line, crate::why::drawn(&drawings));
        }
        outcome
    }

    /// Counts a record's `outcome` for the summary.
    pub fn count(&mut self, outcome: &'static str) {
        self.tally.add(outcome, 1);
    }

    /// Says something of the record at `line`.
    pub fn note(&mut self, line: u64, message: impl Display) {
        let Origin { name, has_lines } = &*self.origin;
        // Writing to a string cannot fail.
        let _ = match has_lines {
            true => writeln!(self.notes, "{name}:{line}: {message}"),
            false => writeln!(self.notes, "{name}: {message}"),
        };
        self.marks.push((self.out.len(), self.notes.len()));
    }

    /// Says why the record at `line` did not get the answer that was asked for.
    pub fn fail(&mut self, exit: Exit, line: u64, message: impl Display) {
        self.end_with(exit);
        self.note(line, message);
    }

    /// Raises the exit status, where the result itself says why.
    pub fn end_with(&mut self, exit: Exit) {
        self.exit = self.exit.max(exit);
    }

    pub(super) fn input_failed(&mut self, cause: &io::Error) {
        self.exit = self.exit.max(Exit::of_reading(cause));
        self.notes += &format!("{}: {cause}\n", self.origin.name);
    }

    /// The results and notes in the order they were added: some results, then the note on them.
    pub fn in_order(&self) -> impl Iterator<Item = (&[u8], &str)> {
        let starts = iter::once((0, 0)).chain(self.marks.iter().copied());
        let ends = self.marks.iter().copied().chain([(self.out.len(), self.notes.len())]);
        starts.zip(ends).map(|(from, to)| (&self.out[from.0..to.0], &self.notes[from.1..to.1]))
    }

    /// Roughly the memory that this takes.
    pub(super) fn size(&self) -> usize {
        size_of::<Self>() + self.out.capacity() + self.notes.capacity() + size_of_val(&*self.marks)
    }

    /// Starts afresh for `chunk`, keeping the buffers.
    pub(super) fn begin<R>(&mut self, chunk: &Chunk<R>) {
        self.out.clear();
        self.notes.clear();
        self.marks.clear();
        self.tally.0.clear();
        self.exit = Exit::Done;
        self.records = chunk.len as u64;
        (self.offset, self.preceding) = (chunk.offset, chunk.preceding);
        self.origin = Arc::clone(&chunk.origin);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_note_follows_the_result_that_it_is_about() {
        let origin = Arc::new(Origin { name: "in".into(), has_lines: true });
        let mut report = Report { origin, ..Report::default() };
        report.out.extend(b"a\nb\n");
        report.note(2, "on b");
        report.note(2, "more");
        report.out.extend(b"c\n");
        report.input_failed(&io::Error::other("cut short"));
        let expected: [(&[u8], &str); 3] =
            [(b"a\nb\n", "in:2: on b\n"), (b"", "in:2: more\n"), (b"c\n", "in: cut short\n")];
        assert_eq!(report.in_order().collect::<Vec<_>>(), expected);
    }
}
