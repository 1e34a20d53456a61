//! Bytes to numbered lines, for every puzzle's reader. Memory is flat whatever the input holds.
//!
//! The layers are `unpack` (gzip and zstd), `encoding` (UTF-16 and typography) and [`Lines`].

mod ahead;
mod encoding;
#[cfg(test)]
mod tests;
mod unpack;

use std::fmt::Display;
use std::io::{self, ErrorKind, Read};

pub(crate) use self::encoding::{Text, fold};

/// The most bytes that a line may have.
pub(crate) const MAX_LINE: usize = 64 * 1024;

/// How much of a line that is too long is passed over in search of the next.
const MAX_SKIPPED: usize = 256 << 20;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A line without its ending.
pub(crate) struct Line<'a> {
    /// The place in the input, from 1.
    pub number: u64,
    /// The bytes, unless there are more than [`MAX_LINE`].
    pub text: Option<&'a [u8]>,
}

/// Splits a source at LF, CRLF and CR, and drops a byte-order mark that opens a line.
///
/// It reads only when it holds no whole line, and loses nothing when a read fails, so a source
/// may say [`ErrorKind::WouldBlock`] and be asked again.
pub(crate) struct Lines<R> {
    source: Text<R>,
    buffer: Vec<u8>,
    /// Where a line is folded to plain characters, unless lines are to stay as they are.
    folded: Option<String>,
    /// The buffer has nothing to fold. One test of it is cheaper than one for each line.
    is_ascii: bool,
    /// `buffer[start..end]` is yet to be handed out, and `buffer[start..searched]` has no ending.
    start: usize,
    searched: usize,
    end: usize,
    bytes_read: u64,
    max_bytes: u64,
    number: u64,
    after_carriage_return: bool,
    /// The line at `start` was reported as too long, and the rest of it is being dropped.
    skipping: bool,
    skipped: usize,
    exhausted: bool,
}

impl<R: Read> Lines<R> {
    /// Lines of cells, which are UTF-8 and have been through [`fold`].
    pub fn new(source: R) -> Self {
        Self { folded: Some(String::new()), ..Self::verbatim(source) }
    }

    /// Lines that hold names, in which no character may change.
    pub fn verbatim(source: R) -> Self {
        Self {
            source: Text::new(source),
            folded: None,
            is_ascii: true,
            skipped: 0,
            buffer: vec![0; 2 * MAX_LINE],
            start: 0,
            searched: 0,
            end: 0,
            bytes_read: 0,
            max_bytes: u64::MAX,
            number: 0,
            after_carriage_return: false,
            skipping: false,
            exhausted: false,
        }
    }

    /// Fails once the source has given more than `max_bytes`, counted after unpacking.
    pub fn up_to(self, max_bytes: Option<u64>) -> Self {
        Self { max_bytes: max_bytes.unwrap_or(u64::MAX), ..self }
    }

    /// How many bytes of the source have been handed out.
    pub fn offset(&self) -> u64 {
        share(self.source.offset(), self.text_offset(), self.bytes_read)
    }

    /// How many bytes have been handed out, counted after unpacking.
    pub fn text_offset(&self) -> u64 {
        self.bytes_read - (self.end - self.start) as u64
    }

    /// The bytes in hand, for a reader of something other than lines.
    pub fn ahead(&self) -> &[u8] {
        &self.buffer[self.start..self.end]
    }

    /// Reads on, unless the source has ended or a longest line is [`Self::ahead`] already.
    pub fn look_further(&mut self) -> io::Result<bool> {
        if self.exhausted || self.ahead().len() > MAX_LINE {
            return Ok(false);
        }
        let filled = self.refill();
        self.searched = self.start;
        filled.map(|()| true)
    }

    /// Drops `count` of the bytes [`Self::ahead`].
    pub fn consume(&mut self, count: usize) {
        self.advance(self.start + count);
    }

    /// Ends the input here.
    pub fn abandon(&mut self) {
        self.advance(self.end);
        self.exhausted = true;
    }

    /// The next line, or `None` at the end. Fails on what is no text, and on a damaged archive.
    #[inline(always)]
    pub fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        let Some((start, end)) = self.find()? else { return Ok(None) };
        self.number += 1;
        if self.number == 1 && is_binary(&self.buffer[start..end]) {
            self.abandon();
            return Err(invalid("this is not UTF-8 or UTF-16 text; save it as plain text"));
        }
        let number = self.number;
        let text = if self.is_ascii { &self.buffer[start..end] } else { self.tidy(start, end) };
        Ok(Some(Line { number, text: (end - start <= MAX_LINE).then_some(text) }))
    }

    #[cold]
    fn tidy(&mut self, start: usize, end: usize) -> &[u8] {
        let text = &self.buffer[start..end];
        // Files that were joined keep their marks, so one may open any line.
        let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        match &mut self.folded {
            Some(folded) if !text.is_ascii() => {
                *folded = fold(&encoding::decode_line(text)).into_owned();
                folded.as_bytes()
            }
            _ => text,
        }
    }

    /// Where the next line lies in the buffer. One that is too long is cut short.
    #[inline]
    fn find(&mut self) -> io::Result<Option<(usize, usize)>> {
        loop {
            if self.after_carriage_return && self.start < self.end {
                self.after_carriage_return = false;
                self.advance(self.start + usize::from(self.buffer[self.start] == b'\n'));
            }
            let start = self.start;
            let fresh = &self.buffer[self.searched..self.end];
            if let Some(distance) = memchr::memchr2(b'\n', b'\r', fresh) {
                let end = self.searched + distance;
                self.after_carriage_return = self.buffer[end] == b'\r';
                self.advance(end + 1);
                if std::mem::take(&mut self.skipping) {
                    continue;
                }
                return Ok(Some((start, end)));
            }
            if self.skipping {
                self.skip()?;
            } else if self.end - start > MAX_LINE || (self.exhausted && start < self.end) {
                (self.skipping, self.skipped) = (true, 0);
                self.advance(self.end);
                return Ok(Some((start, self.end)));
            }
            if self.exhausted {
                return Ok(None);
            }
            self.refill()?;
        }
    }

    /// Drops more of a line that is too long. A small archive may hold one that is all but endless.
    #[cold]
    fn skip(&mut self) -> io::Result<()> {
        self.skipped += self.ahead().len();
        self.advance(self.end);
        if self.skipped > MAX_SKIPPED && !self.exhausted {
            self.abandon();
            let (line, limit) = (self.number, MAX_SKIPPED >> 20);
            return Err(invalid(format_args!(
                "line {line} runs past {limit} MB, so reading stops"
            )));
        }
        Ok(())
    }

    #[inline]
    fn advance(&mut self, start: usize) {
        (self.start, self.searched) = (start, start);
    }

    #[cold]
    fn refill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.start..self.end, 0);
        self.end -= self.start;
        (self.start, self.searched) = (0, self.end);
        match self.source.read(&mut self.buffer[self.end..]) {
            Ok(count) if self.bytes_read + count as u64 > self.max_bytes => {
                self.abandon();
                let cause = format!("the input is over {} bytes once unpacked", self.max_bytes);
                Err(io::Error::new(ErrorKind::FileTooLarge, cause))
            }
            Ok(count) => {
                self.exhausted = count == 0;
                self.end += count;
                self.bytes_read += count as u64;
                self.is_ascii = self.ahead().is_ascii();
                Ok(())
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(()),
            Err(error) if error.kind() == ErrorKind::InvalidData => {
                // What is in hand may be half a record.
                self.abandon();
                Err(error)
            }
            Err(error) => Err(error),
        }
    }
}

/// Whether an input that opens with `line` is no text. One NUL may be a slip in a record.
fn is_binary(line: &[u8]) -> bool {
    memchr::memchr_iter(0, line).count() > 1
}

fn invalid(cause: impl Display) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause.to_string())
}

/// As much of `total` as `part` is of `whole`.
fn share(total: u64, part: u64, whole: u64) -> u64 {
    (u128::from(total) * u128::from(part)).checked_div(whole.into()).map_or(0, |share| share as u64)
}
