//! What one chunk of records comes to: results, notes and an exit status.

use std::fmt::{self, Display, Write};
use std::sync::Arc;

use serde::Serialize;

use super::feed::{Chunk, Origin};
use crate::output::Exit;

#[derive(Default)]
pub struct Report {
    /// For standard output.
    pub out: Vec<u8>,
    pub(super) notes: String,
    pub(super) exit: Exit,
    pub(super) records: u64,
    pub(super) tally: Tally,
    pub(super) offset: u64,
    preceding: u64,
    origin: Arc<Origin>,
}

/// How many records had each outcome, in order of first appearance.
#[derive(Default)]
pub(super) struct Tally(Vec<(&'static str, u64)>);

impl Tally {
    fn add(&mut self, outcome: &'static str, count: u64) {
        match self.0.iter_mut().find(|(known, _)| *known == outcome) {
            Some((_, total)) => *total += count,
            None => self.0.push((outcome, count)),
        }
    }

    pub fn merge(&mut self, other: &Self) {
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
    }

    /// Says why the record at `line` did not get the answer that was asked for.
    pub fn fail(&mut self, exit: Exit, line: u64, message: impl Display) {
        self.exit = self.exit.max(exit);
        self.note(line, message);
    }

    pub(super) fn input_failed(&mut self, cause: &impl Display) {
        self.exit = self.exit.max(Exit::Invalid);
        self.notes += &format!("{}: {cause}\n", self.origin.name);
    }

    /// Starts afresh for `chunk`, keeping the buffers.
    pub(super) fn begin<R>(&mut self, chunk: &Chunk<R>) {
        self.out.clear();
        self.notes.clear();
        self.tally.0.clear();
        self.exit = Exit::Done;
        self.records = chunk.len as u64;
        (self.offset, self.preceding) = (chunk.offset, chunk.preceding);
        self.origin = Arc::clone(&chunk.origin);
    }
}
