//! A stream of JSON values, whose ends serde_json finds without waiting for a byte past them.
//!
//! An outermost list comes in parts, which keeps memory flat. After a syntax error, reading resumes
//! at the next line that starts a record.

use std::io::{self, ErrorKind, Read};

use serde::de::IgnoredAny;

use super::dialect::Dialect;
use super::node::{MAX_GRID, line_ends};
use crate::sudoku::read::ReadError;
use crate::sudoku::read::document::error::fault;
use crate::text::Lines;

/// The most bytes that one value may have, after decompression.
const MAX_VALUE: usize = 64 << 20;

/// The most bytes that are taken at once. What follows a value among them is copied.
const CHUNK: usize = 256;

/// Spaces, separators, and the byte-order marks of joined files.
const BETWEEN_VALUES: &[u8] = b" ,;\xef\xbb\xbf";

/// Valid JSON, and the line where it starts.
pub(super) struct Value {
    pub line: u64,
    pub text: Vec<u8>,
}

#[derive(Default)]
pub(super) struct Stream {
    buffer: Dialect,
    /// How many lines came before the buffer.
    lines_before: u64,
    /// While a bad value is being skipped, the [`opening`] of its first line.
    skipping: Option<Vec<u8>>,
}

impl Stream {
    /// The next value. A source that times out between values may be asked again.
    pub fn next<R: Read>(
        &mut self,
        lines: &mut Lines<R>,
    ) -> io::Result<Option<Result<Value, ReadError>>> {
        let start = self.find_start(lines)?;
        let (line, mut cursor) = (self.lines_before + 1, Cursor::new(&mut self.buffer, lines));
        cursor.at = start;
        let is_valid = match cursor.buffer.text.get(start) {
            Some(b'[') => cursor.list()?,
            Some(b'{') => cursor.value()?,
            _ => false,
        };
        let end = cursor.at;
        if is_valid {
            let mut text = self.take(end);
            text.drain(..start);
            // A part ends at a comma, and the rest of its list is read as another.
            if let Some(comma @ b',') = text.last_mut() {
                *comma = b']';
                self.buffer.text.insert(0, b'[');
                self.buffer.settled += 1;
            }
            return Ok(Some(Ok(Value { line, text })));
        }
        if self.buffer.text.len() > MAX_VALUE {
            *self = Self::default();
            lines.abandon();
            let cause = format_args!("a JSON value is past the limit of {} MB", MAX_VALUE >> 20);
            return Ok(Some(Err(fault(line, cause))));
        }
        Ok((start < self.buffer.text.len()).then(|| Err(self.refuse(start, end))))
    }

    fn take(&mut self, length: usize) -> Vec<u8> {
        let text = self.buffer.take(length);
        self.lines_before += line_ends(&text);
        text
    }

    /// Drops the lines before the next value, and gives its place in its own.
    fn find_start<R: Read>(&mut self, lines: &mut Lines<R>) -> io::Result<usize> {
        loop {
            let mut cursor = Cursor::new(&mut self.buffer, lines);
            let is_skipped = |byte| self.skipping.is_some() || is_between_values(byte);
            if cursor.skip(|byte| byte != b'\n' && is_skipped(byte))? != Some(b'\n') {
                return Ok(cursor.at);
            }
            cursor.at += 1;
            let end = cursor.at;
            if let Some(bad) = &self.skipping {
                cursor.skip(is_opening)?;
                let (above, below) = self.buffer.text.split_at(end);
                self.skipping = (!starts_record(bad, above, below)).then(|| bad.clone());
            }
            self.take(end);
        }
    }

    /// The error of the value at `start`, which was read up to `end`.
    fn refuse(&mut self, start: usize, end: usize) -> ReadError {
        const CUT_SHORT: &str =
            "the JSON that starts here is cut short, or a bracket is not closed";
        let (text, line) = (&self.buffer.text, self.lines_before + 1);
        let (read, bad) = (&text[..end], opening(&text[..end]));
        // The start of the last line before `end` that is not blank.
        let line_before = |end: usize| {
            memchr::memrchr(b'\n', text[..end].trim_ascii_end()).map_or(0, |at| at + 1)
        };
        let last = line_before(end);
        // A line that is cut short may take the next for a value, and fail only at the one after.
        let resume = [line_before(last), last].into_iter().find(|&at| {
            let own = read[at..].split(|&byte| byte == b'\n').next().unwrap_or_default();
            let is_value = matches!(own, [b'[' | b'{', ..])
                && (at + 1 == end || serde_json::from_slice::<IgnoredAny>(own).is_ok());
            at > 0 && (is_value || starts_record(bad, &text[..at], &text[at..]))
        });
        let error = match serde_json::from_slice::<IgnoredAny>(&text[start..]) {
            _ if !b"[{".contains(&text[start]) => {
                fault(line, "expected a JSON list or object, which starts with [ or {")
            }
            Err(error) if error.is_syntax() && resume.is_none() => {
                let (message, column) = (error.to_string(), error.column());
                let cause = message.split(" at line").next().unwrap_or_default();
                let line = line + error.line() as u64 - 1;
                match read.last() {
                    Some(b'\n') if column == 0 => fault(self.lines_before + 1, CUT_SHORT),
                    Some(b'\n') if cause.starts_with("control character") => {
                        fault(line, "a JSON string is not closed on its line")
                    }
                    _ => fault(line, format!("this is not valid JSON: {cause} at column {column}")),
                }
            }
            _ => fault(line, CUT_SHORT),
        };
        self.skipping = resume.is_none().then(|| bad.to_vec());
        self.take(resume.unwrap_or(last));
        error
    }
}

fn is_between_values(byte: u8) -> bool {
    byte < b' ' || BETWEEN_VALUES.contains(&byte)
}

fn is_opening(byte: u8) -> bool {
    b" \t[{".contains(&byte)
}

/// The indentation and brackets that `line` starts with.
fn opening(line: &[u8]) -> &[u8] {
    &line[..line.iter().take_while(|&&byte| is_opening(byte)).count()]
}

/// Whether the line `below` is no part of the value that opened with `bad` and goes on `above`.
fn starts_record(bad: &[u8], above: &[u8], below: &[u8]) -> bool {
    let goes_on = above.trim_ascii_end().last().is_none_or(|last| b",:[{".contains(last))
        || below.first().is_some_and(|first| b" \t\n]}".contains(first));
    bad.trim_ascii().is_empty() || opening(below) == bad || !goes_on
}

/// A place in the buffer, which is filled as it moves on.
struct Cursor<'a, R> {
    buffer: &'a mut Dialect,
    lines: &'a mut Lines<R>,
    at: usize,
}

impl<'a, R: Read> Cursor<'a, R> {
    fn new(buffer: &'a mut Dialect, lines: &'a mut Lines<R>) -> Self {
        Self { buffer, lines, at: 0 }
    }

    /// Whether more has come, within the limit.
    fn fill(&mut self) -> io::Result<bool> {
        if self.buffer.text.len() > MAX_VALUE {
            return Ok(false);
        }
        let bytes = self.lines.fill_buf()?;
        let count = bytes.len().min(CHUNK);
        bytes[..count].iter().for_each(|&byte| self.buffer.push(byte));
        self.lines.consume(count);
        Ok(count > 0)
    }

    /// Moves to the first byte that is not to be skipped.
    fn skip(&mut self, is_skipped: impl Fn(u8) -> bool) -> io::Result<Option<u8>> {
        loop {
            match self.buffer.text.get(self.at).copied() {
                Some(byte) if is_skipped(byte) => self.at += 1,
                None if self.fill()? => {}
                byte => return Ok(byte),
            }
        }
    }

    /// Moves past a value and says so, or else stops at its error.
    fn value(&mut self) -> io::Result<bool> {
        let start = self.at;
        let mut values = serde_json::Deserializer::from_reader(&mut *self).into_iter();
        match values.next() {
            Some(Ok(IgnoredAny)) => self.at = start + values.byte_offset(),
            Some(Err(error)) if error.is_io() => return Err(error.into()),
            _ => return Ok(false),
        }
        Ok(true)
    }

    /// Like [`Self::value`] for a list, but it stops after a comma once it is too long for a grid.
    fn list(&mut self) -> io::Result<bool> {
        self.at += 1;
        let start = self.at;
        if self.next_token()? == Some(b']') {
            return Ok(true);
        }
        self.at = start;
        while self.value()? {
            match self.next_token()? {
                Some(b',') if self.at <= MAX_GRID => {}
                token => return Ok(matches!(token, Some(b',' | b']'))),
            }
        }
        Ok(false)
    }

    #[expect(clippy::unbuffered_bytes, reason = "the bytes come from the buffer")]
    fn next_token(&mut self) -> io::Result<Option<u8>> {
        self.bytes().find(|byte| !matches!(byte, Ok(b' ' | b'\t' | b'\n'))).transpose()
    }
}

/// Gives the settled text a byte at a time, as serde_json asks for it, and waits through pauses.
impl<R: Read> Read for Cursor<'_, R> {
    #[inline]
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        while self.at >= self.buffer.settled {
            match self.fill() {
                Ok(false) => return Ok(0),
                // A value is bounded by its size, and may take its time to arrive.
                Ok(true) if self.at < self.buffer.settled => self.lines.seek_record(),
                Err(error) if error.kind() != ErrorKind::TimedOut => return Err(error),
                _ => {}
            }
        }
        out[0] = self.buffer.text[self.at];
        self.at += 1;
        Ok(1)
    }
}
