//! The values of an input, one at a time, from serde_json's stream. A long list gives its items,
//! which keeps memory flat, and a bad line of JSON Lines harms only itself.

use std::io::{self, ErrorKind, Read};
use std::mem;

use serde::de::IgnoredAny;

use super::node::MAX_GRID;
use super::python;
use super::window::{Cursor, Place, Window};
use crate::sudoku::read::ReadError;
use crate::sudoku::read::document::error::fault;
use crate::text::Lines;

/// A value that is sound for more lines than this is no record of JSON Lines that was cut short.
const MAX_SWALLOWED: u64 = 8;

const CUT_SHORT: &str = "the JSON that starts here is cut short, or a bracket is not closed";

/// The line and the text of a sound value.
type Value = Result<(u64, String), ReadError>;

pub(super) struct Values {
    window: Window,
    /// The line of the long list that is open.
    list: Option<u64>,
    /// The column of a bad value whose lines are being passed over.
    damaged: Option<usize>,
    /// The next line belongs to that value, whatever it opens with.
    is_continued: bool,
}

impl Values {
    pub fn new() -> Self {
        Self { window: Window::new(), list: None, damaged: None, is_continued: false }
    }

    /// The next value. It reads no byte past a list or an object.
    pub fn next<R: Read>(&mut self, lines: &mut Lines<R>) -> io::Result<Option<Value>> {
        self.read(lines).inspect_err(|error| {
            if error.kind() != ErrorKind::TimedOut {
                *self = Self::new();
            }
        })
    }

    fn read<R: Read>(&mut self, lines: &mut Lines<R>) -> io::Result<Option<Value>> {
        self.find_record(lines, u64::MAX)?;
        let mut is_respelt = false;
        while let Some(first) = self.window.get(lines, 0)? {
            let gap = match first {
                // Spaces, separators, and the byte-order marks of joined files.
                ..=b' ' | b',' | b';' | 0xef | 0xbb | 0xbf => 1,
                // A comment, or a Markdown fence.
                b'#' | b'/' | b'`' => self.window.line(lines)?.len(),
                b']' if self.list.take().is_some() => 1,
                _ if self.list.is_none() && !matches!(first, b'[' | b'{') => {
                    let cause = "expected a JSON list or object, which starts with [ or {";
                    return self.refuse(lines, 0, cause);
                }
                _ => {
                    let is_outer_list = first == b'[' && self.list.is_none();
                    let limit = if is_outer_list { MAX_GRID as u64 } else { u64::MAX };
                    match self.parse(lines, limit) {
                        (end, Ok(())) => return Ok(Some(Ok(self.take(end)))),
                        (_, Err(error)) if error.is_io() => return Err(error.into()),
                        (end, Err(_)) if end as u64 == limit => {
                            (self.list, is_respelt) = (Some(self.window.place(0).line), false);
                            1
                        }
                        (end, Err(error)) if error.is_eof() => {
                            return self.refuse(lines, end, CUT_SHORT);
                        }
                        (end, Err(error)) => {
                            let is_python = b"'N]".contains(&self.window.text()[end - 1]);
                            if !is_outer_list || !is_python || mem::replace(&mut is_respelt, true) {
                                let cause = self.cause(end - 1, &error);
                                return self.refuse(lines, end - 1, &cause);
                            }
                            python::respell(&mut self.window, lines)?;
                            0
                        }
                    }
                }
            };
            self.window.pass(gap);
        }
        Ok(self.list.take().map(|line| Err(fault(line, CUT_SHORT))))
    }

    /// Where the first value ends, or else how many bytes it took to find it bad.
    fn parse<R: Read>(
        &mut self,
        lines: &mut Lines<R>,
        limit: u64,
    ) -> (usize, serde_json::Result<()>) {
        let mut cursor = Cursor { window: &mut self.window, lines, offset: 0 };
        let text = cursor.by_ref().take(limit);
        let mut stream = serde_json::Deserializer::from_reader(text).into_iter::<IgnoredAny>();
        match stream.next().transpose() {
            Ok(_) => (stream.byte_offset(), Ok(())),
            Err(error) => (cursor.offset, Err(error)),
        }
    }

    fn take(&mut self, length: usize) -> (u64, String) {
        let line = self.window.place(0).line;
        let text = String::from_utf8_lossy(&self.window.text()[..length]).into_owned();
        self.window.pass(length);
        (line, text)
    }

    /// What is wrong with the byte at `offset`.
    fn cause(&mut self, offset: usize, error: &serde_json::Error) -> String {
        let (column, message) = (self.window.place(offset).column, error.to_string());
        let (before, rest) = self.window.text().split_at(offset);
        let cause = match rest[0] {
            b'\n' if message.starts_with("control") => "a string is not closed on its line",
            b'\'' => "write \" for the single quote",
            b'N' => "write null for None or NaN",
            b'T' | b'F' => "write true and false in lower case",
            b'#' | b'/' => "remove the comment",
            b']' | b'}' if before.trim_ascii_end().ends_with(b",") => {
                "remove the comma before the bracket"
            }
            _ => message.split(" at line").next().unwrap_or_default(),
        };
        format!("this is not valid JSON at column {column}: {cause}")
    }

    /// The error for the value whose fault is at `offset`, which may be the end of the input.
    fn refuse<R: Read>(
        &mut self,
        lines: &mut Lines<R>,
        offset: usize,
        cause: &str,
    ) -> io::Result<Option<Value>> {
        let (Place { line: first, column }, last) =
            (self.window.place(0), self.window.place(offset).line);
        if self.list.is_some() {
            lines.abandon();
            *self = Self::new();
            return Ok(Some(Err(fault(last, format_args!("{cause}; reading stops here")))));
        }
        let is_unfinished = offset == self.window.text().len();
        if last - first > MAX_SWALLOWED {
            self.window.pass(offset);
        }
        (self.damaged, self.is_continued) = (Some(column), true);
        let is_cut = self.find_record(lines, last)? || is_unfinished;
        Ok(Some(Err(if is_cut { fault(first, CUT_SHORT) } else { fault(last, cause) })))
    }

    /// Passes over the lines of a bad value up to `last`, and says whether one opens a new record.
    fn find_record<R: Read>(&mut self, lines: &mut Lines<R>, last: u64) -> io::Result<bool> {
        while let Some(column) = self.damaged.filter(|_| self.window.place(0).line <= last) {
            let line = self.window.line(lines)?;
            let count = |brackets: &[u8]| line.iter().filter(|it| brackets.contains(it)).count();
            let is_item = matches!(line.trim_ascii_end(), [.., b']' | b'}', b','])
                && count(b"[{") == count(b"]}");
            let (length, text) = (line.len(), line.trim_ascii_start());
            let opens = matches!(text, [b'[' | b'{', ..]) && length - text.len() < column;
            if length == 0 || (opens && !is_item && !self.is_continued) {
                self.damaged = None;
                return Ok(length > 0);
            }
            self.is_continued = is_item;
            self.window.pass(length);
        }
        Ok(false)
    }
}
