//! What one chunk of records comes to: results, notes and an exit status.

use std::fmt::{Display, Write};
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
    pub(super) failures: u64,
    pub(super) offset: u64,
    preceding: u64,
    origin: Arc<Origin>,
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
        self.failures += 1;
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
        (self.exit, self.failures) = (Exit::Done, 0);
        self.records = chunk.records.len() as u64;
        (self.offset, self.preceding) = (chunk.offset, chunk.preceding);
        self.origin = Arc::clone(&chunk.origin);
    }
}
