//! Bytes to numbered lines, for every puzzle's reader. Memory is flat whatever the input holds.

use std::io::{self, ErrorKind, Read};

/// The most bytes that a line may have.
pub(crate) const MAX_LINE: usize = 64 * 1024;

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
    source: R,
    buffer: Vec<u8>,
    /// `buffer[start..end]` is yet to be handed out, and `buffer[start..searched]` has no ending.
    start: usize,
    searched: usize,
    end: usize,
    bytes_read: u64,
    number: u64,
    after_carriage_return: bool,
    /// The line at `start` was reported as too long, and the rest of it is being dropped.
    skipping: bool,
    exhausted: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(source: R) -> Self {
        Self {
            source,
            buffer: vec![0; 2 * MAX_LINE],
            start: 0,
            searched: 0,
            end: 0,
            bytes_read: 0,
            number: 0,
            after_carriage_return: false,
            skipping: false,
            exhausted: false,
        }
    }

    /// How many bytes of the source have been handed out.
    pub fn offset(&self) -> u64 {
        self.bytes_read - (self.end - self.start) as u64
    }

    /// The next line, or `None` at the end. Fails on UTF-16, archives and the like.
    #[inline(always)]
    pub fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        let Some((start, end)) = self.find()? else { return Ok(None) };
        let text = &self.buffer[start..end];
        self.number += 1;
        if self.number == 1 && is_binary(text) {
            let cause = "this is not UTF-8 text; unpack it, or save it as plain text";
            return Err(io::Error::new(ErrorKind::InvalidData, cause));
        }
        // Files that were joined keep their marks, so one may open any line.
        let unmarked = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        Ok(Some(Line { number: self.number, text: (text.len() <= MAX_LINE).then_some(unmarked) }))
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
                self.advance(self.end);
            } else if self.end - start > MAX_LINE || (self.exhausted && start < self.end) {
                self.skipping = true;
                self.advance(self.end);
                return Ok(Some((start, self.end)));
            }
            if self.exhausted {
                return Ok(None);
            }
            self.refill()?;
        }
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
            Ok(count) => {
                self.exhausted = count == 0;
                self.end += count;
                self.bytes_read += count as u64;
                Ok(())
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(()),
            Err(error) => Err(error),
        }
    }
}

/// Whether an input that opens with `line` is no UTF-8 text. One NUL may be a slip in a record.
fn is_binary(line: &[u8]) -> bool {
    matches!(line, [0xff, 0xfe, ..] | [0xfe, 0xff, ..]) || memchr::memchr_iter(0, line).count() > 1
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn all(source: impl Read) -> Vec<Option<String>> {
        let (mut lines, mut found) = (Lines::new(source), Vec::new());
        while let Some(line) = lines.next().unwrap() {
            assert_eq!(line.number, found.len() as u64 + 1);
            found.push(line.text.map(|text| String::from_utf8_lossy(text).into_owned()));
        }
        found
    }

    proptest! {
        #[test]
        fn lines_do_not_depend_on_where_reads_end(text in "[ab\r\n]{0,20}", cut in 0..20usize) {
            let plain = text.replace("\r\n", "\n").replace('\r', "\n");
            let expected: Vec<_> = plain.lines().map(|line| Some(line.to_owned())).collect();
            let (head, tail) = text.as_bytes().split_at(cut.min(text.len()));
            prop_assert_eq!(all(head.chain(tail)), expected);
        }
    }

    #[test]
    fn a_long_line_is_reported_once_and_the_next_is_read() {
        for length in [MAX_LINE, MAX_LINE + 1, 10 * MAX_LINE] {
            let text = format!("\u{feff}a\n{}\r\nb", "1".repeat(length));
            let middle = (length == MAX_LINE).then(|| "1".repeat(length));
            assert_eq!(all(text.as_bytes()), [Some("a".into()), middle, Some("b".into())]);
        }
    }

    #[test]
    fn endless_input_is_refused_without_reading_it_all() {
        assert!(Lines::new(io::repeat(b'1')).next().unwrap().unwrap().text.is_none());
        assert!(Lines::new(io::repeat(0)).next().is_err());
    }
}
