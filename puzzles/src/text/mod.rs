//! Bytes to numbered lines, for every puzzle's reader. Memory is flat whatever the input holds.
//!
//! The layers are `source` (gzip, zstd and UTF-16) and [`Lines`]. `file_type` names what is no
//! text, and `csv` splits a line into fields.

mod csv;
#[cfg(feature = "formats")]
mod decompress;
mod file_type;
mod peek;
mod source;
#[cfg(test)]
mod tests;
mod typography;
#[cfg(feature = "formats")]
pub(crate) mod zstd;

use std::collections::VecDeque;
use std::fmt::Display;
use std::io::{self, ErrorKind, Read};
use std::time::Duration;

use web_time::Instant;

pub(crate) use self::csv::CsvRecord;
pub(crate) use self::source::Text;
pub(crate) use self::typography::fold;

/// The most bytes that a line may have.
pub(crate) const MAX_LINE: usize = 64 * 1024;

/// The same for a line that a reader takes for a link.
pub(crate) const MAX_LINK: usize = 1 << 20;

/// How much of a line is looked at for the start of a link.
const LINK_HEAD: usize = 1024;

/// How much of a line that is too long is passed over in search of the next.
const MAX_SKIPPED: usize = 256 << 20;

/// The least time that is given to finding a record, so that a short limit cuts off no sound file.
const LEAST_TIME: Duration = Duration::from_secs(1);

/// The most that one wait for the source counts towards that time, since a writer may be idle.
const LONGEST_WAIT: Duration = Duration::from_millis(20);

/// How many lines that are not UTF-8 are remembered, which is more than a record has.
const GARBLED_KEPT: usize = 256;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

/// A line without its ending.
pub(crate) struct Line<'a> {
    /// The place in the input, from 1.
    pub number: u64,
    /// The bytes, unless there are more than [`MAX_LINE`], or for a link, [`MAX_LINK`].
    pub text: Option<&'a [u8]>,
}

/// Splits a source at LF, CRLF and CR, and drops a byte-order mark that opens a line.
///
/// It reads only when it holds no whole line. [`ErrorKind::TimedOut`] from a source of plain text
/// is passed on as a pause, after which reading goes on. Any other error ends the input.
pub(crate) struct Lines<R: Read> {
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
    /// The numbers of the last lines that were to be folded and were not UTF-8.
    garbled: VecDeque<u64>,
    is_link: fn(&[u8]) -> bool,
    time_limit: Option<Duration>,
    /// When the search for the next record began, moved on by the long waits since.
    sought_since: Option<Instant>,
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
            garbled: VecDeque::new(),
            is_link: |_| false,
            time_limit: None,
            sought_since: None,
        }
    }

    /// Fails once the source has given more than `max_bytes`, counted after unpacking.
    pub fn up_to(self, max_bytes: Option<u64>) -> Self {
        Self { max_bytes: max_bytes.unwrap_or(u64::MAX), ..self }
    }

    /// Fails with [`ErrorKind::QuotaExceeded`] once it has read for longer than `time_limit` since
    /// [`Self::seek_record`].
    pub fn within(self, time_limit: Option<Duration>) -> Self {
        Self { time_limit: time_limit.map(|limit| limit.max(LEAST_TIME)), ..self }
    }

    /// Lets a line have [`MAX_LINK`] bytes if its start `is_link`.
    pub fn with_links(self, is_link: fn(&[u8]) -> bool) -> Self {
        Self { is_link, ..self }
    }

    #[inline]
    fn is_too_long(&self, start: usize, end: usize) -> bool {
        end - start > MAX_LINE
            && (end - start > MAX_LINK || !(self.is_link)(&self.buffer[start..start + LINK_HEAD]))
    }

    /// Starts the time for the next record.
    #[inline]
    pub fn seek_record(&mut self) {
        self.sought_since = None;
    }

    /// Whether the recent line `number` had bytes that are not UTF-8, each now U+FFFD.
    pub fn is_garbled(&self, number: u64) -> bool {
        self.garbled.contains(&number)
    }

    /// Fails, and ends the input, if it opens like a picture, a document or another binary file,
    /// or like XML. Nothing may have been consumed.
    #[cold]
    pub fn expect_plain_text(&mut self) -> io::Result<()> {
        let head = &self.buffer[..self.end.min(peek::HEAD)];
        file_type::refusal(head).map_or(Ok(()), |cause| Err(self.stop(invalid(cause))))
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

    /// The bytes [`Self::ahead`], read if there are none. They are empty only at the end.
    #[cfg(feature = "formats")]
    pub fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.ahead().is_empty() && self.look_further()? {}
        Ok(self.ahead())
    }

    /// Drops `count` of the bytes [`Self::ahead`].
    pub fn consume(&mut self, count: usize) {
        self.advance(self.start + count);
    }

    /// Ends the input here.
    pub fn abandon(&mut self) {
        (self.start, self.searched, self.end) = (0, 0, 0);
        self.exhausted = true;
    }

    fn stop(&mut self, error: io::Error) -> io::Error {
        self.abandon();
        error
    }

    /// The next line, or `None` at the end. Fails on what is no text, and on a damaged archive.
    #[inline(always)]
    pub fn next(&mut self) -> io::Result<Option<Line<'_>>> {
        let Some((start, end)) = self.find()? else { return Ok(None) };
        self.number += 1;
        if self.number == 1 {
            self.expect_plain_text()?;
        }
        let (number, is_too_long) = (self.number, self.is_too_long(start, end));
        let text = if self.is_ascii { &self.buffer[start..end] } else { self.tidy(start, end) };
        Ok(Some(Line { number, text: (!is_too_long).then_some(text) }))
    }

    #[cold]
    fn tidy(&mut self, start: usize, end: usize) -> &[u8] {
        let text = &self.buffer[start..end];
        // Files that were joined keep their marks, so one may open any line.
        let text = text.strip_prefix(BYTE_ORDER_MARK).unwrap_or(text);
        match &mut self.folded {
            Some(folded) if !text.is_ascii() => {
                if str::from_utf8(text).is_err() {
                    self.garbled.truncate(GARBLED_KEPT);
                    self.garbled.push_front(self.number);
                }
                *folded = fold(&String::from_utf8_lossy(text)).into_owned();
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
            } else if self.is_too_long(start, self.end) || (self.exhausted && start < self.end) {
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
        if self.buffer.len() < self.end + MAX_LINE {
            self.buffer.resize(self.end + MAX_LINE, 0);
        }
        let asked = self.time_limit.map(|_| Instant::now());
        let count = self.source.read(&mut self.buffer[self.end..]);
        let sought_for = asked.map(|asked| {
            let since = self.sought_since.get_or_insert(asked);
            *since += asked.elapsed().saturating_sub(LONGEST_WAIT);
            since.elapsed()
        });
        match count {
            Ok(count) if self.bytes_read + count as u64 > self.max_bytes => {
                let cause = format!("the input is over {} bytes once unpacked", self.max_bytes);
                Err(self.stop(io::Error::new(ErrorKind::FileTooLarge, cause)))
            }
            Ok(1..) if sought_for > self.time_limit => {
                let cause = "reached the time limit while reading, with no next puzzle in sight";
                Err(self.stop(io::Error::new(ErrorKind::QuotaExceeded, cause)))
            }
            Ok(count) => {
                self.exhausted = count == 0;
                self.end += count;
                self.bytes_read += count as u64;
                self.is_ascii = self.ahead().is_ascii();
                Ok(())
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(()),
            Err(error) if error.kind() == ErrorKind::TimedOut => Err(error),
            // What is in hand may be half a record.
            Err(error) => Err(self.stop(error)),
        }
    }
}

fn invalid(cause: impl Display) -> io::Error {
    io::Error::new(ErrorKind::InvalidData, cause.to_string())
}

/// As much of `total` as `part` is of `whole`.
fn share(total: u64, part: u64, whole: u64) -> u64 {
    (u128::from(total) * u128::from(part)).checked_div(whole.into()).map_or(0, |share| share as u64)
}
