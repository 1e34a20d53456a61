//! The text from the start of a value on. It is kept until it is passed, so that the lines which a
//! bad value swallowed can be read again.

use std::io::{self, ErrorKind, Read};
use std::mem;

use crate::text::Lines;

/// The most bytes that one value may have, after decompression.
const MAX_VALUE: usize = 64 << 20;

/// A line and a column, both from 1.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub line: u64,
    pub column: usize,
}

pub(super) struct Window {
    /// Its lines all end in LF.
    buffer: Vec<u8>,
    start: usize,
    place: Place,
    last: u8,
}

impl Window {
    pub fn new() -> Self {
        Self { buffer: Vec::new(), start: 0, place: Place { line: 1, column: 1 }, last: 0 }
    }

    /// The text that is in hand.
    pub fn text(&mut self) -> &mut [u8] {
        &mut self.buffer[self.start..]
    }

    /// Where `offset` of [`Self::text`] is in the input.
    pub fn place(&self, offset: usize) -> Place {
        let (Place { line, column }, passed) = (self.place, &self.buffer[self.start..][..offset]);
        let column = memchr::memrchr(b'\n', passed).map_or(column + offset, |end| offset - end);
        Place { line: line + line_ends(passed), column }
    }

    pub fn pass(&mut self, count: usize) {
        (self.place, self.start) = (self.place(count), self.start + count);
    }

    /// The byte at `offset`, unless the input ends before it. Only the wait for the first times out.
    #[inline]
    pub fn get<R: Read>(&mut self, lines: &mut Lines<R>, offset: usize) -> io::Result<Option<u8>> {
        match self.buffer.get(self.start + offset) {
            Some(&byte) => Ok(Some(byte)),
            None => self.fill(lines, offset),
        }
    }

    #[cold]
    fn fill<R: Read>(&mut self, lines: &mut Lines<R>, offset: usize) -> io::Result<Option<u8>> {
        if offset > MAX_VALUE {
            lines.abandon();
            let (line, limit) = (self.place.line, MAX_VALUE >> 20);
            let cause = format!("the JSON value at line {line} is past the limit of {limit} MB");
            return Err(io::Error::new(ErrorKind::InvalidData, cause));
        }
        self.buffer.drain(..mem::take(&mut self.start));
        while self.buffer.len() <= offset {
            let bytes = match lines.fill_buf() {
                Ok([]) => break,
                Err(error) if error.kind() == ErrorKind::TimedOut && offset > 0 => continue,
                bytes => bytes?,
            };
            for part in bytes.split_inclusive(|&byte| byte == b'\r') {
                let is_crlf = self.last == b'\r' && part[0] == b'\n';
                self.buffer.extend_from_slice(&part[usize::from(is_crlf)..]);
                self.last = part[part.len() - 1];
                if let Some(end @ b'\r') = self.buffer.last_mut() {
                    *end = b'\n';
                }
            }
            lines.consume(lines.ahead().len());
        }
        Ok(self.buffer.get(offset).copied())
    }

    /// The rest of the first line, with its ending.
    pub fn line<R: Read>(&mut self, lines: &mut Lines<R>) -> io::Result<&[u8]> {
        let mut length = 0;
        while let Some(byte) = self.get(lines, length)? {
            length += 1;
            if byte == b'\n' {
                break;
            }
        }
        Ok(&self.text()[..length])
    }
}

/// Reads on from the start of a window, and passes nothing.
pub(super) struct Cursor<'a, R: Read> {
    pub window: &'a mut Window,
    pub lines: &'a mut Lines<R>,
    pub offset: usize,
}

impl<R: Read> Read for Cursor<'_, R> {
    #[inline]
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        // A value is bounded by its size, and may take its time to arrive.
        self.lines.seek_record();
        let (Some(out), Some(byte)) = (out.first_mut(), self.window.get(self.lines, self.offset)?)
        else {
            return Ok(0);
        };
        (*out, self.offset) = (byte, self.offset + 1);
        Ok(1)
    }
}

pub(super) fn line_ends(text: &[u8]) -> u64 {
    memchr::memchr_iter(b'\n', text).count() as u64
}
