//! A source that can be looked into before it is read.

use std::io::{self, BufRead, ErrorKind, Read};

const CHUNK: usize = 16 * 1024;

/// Keeps what it has seen when a read fails, so a source that pauses may be asked again.
pub(super) struct Ahead<R> {
    pub source: R,
    buffer: Vec<u8>,
    start: usize,
    /// A terminal says so only once.
    ended: bool,
    /// How many bytes have been consumed.
    pub used: u64,
}

impl<R: Read> Ahead<R> {
    pub fn new(source: R) -> Self {
        Self { source, buffer: Vec::new(), start: 0, ended: false, used: 0 }
    }

    /// At least `count` bytes, unless the source ends first.
    pub fn peek(&mut self, count: usize) -> io::Result<&[u8]> {
        self.peek_until(|bytes| bytes.len() >= count)
    }

    /// The bytes to come, once they are `enough` or the source has ended.
    pub fn peek_until(&mut self, enough: impl Fn(&[u8]) -> bool) -> io::Result<&[u8]> {
        while !self.ended && !enough(&self.buffer[self.start..]) {
            self.buffer.drain(..std::mem::take(&mut self.start));
            let held = self.buffer.len();
            self.buffer.resize(held + CHUNK, 0);
            let count = self.source.read(&mut self.buffer[held..]);
            self.buffer.truncate(held + count.as_ref().unwrap_or(&0));
            match count {
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                count => self.ended = count? == 0,
            }
        }
        Ok(&self.buffer[self.start..])
    }

    /// How many bytes have been taken from the source.
    pub fn seen(&self) -> u64 {
        self.used + (self.buffer.len() - self.start) as u64
    }
}

impl<R: Read> Read for Ahead<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if self.start < self.buffer.len() || self.ended {
            let count = (&self.buffer[self.start..]).read(out)?;
            self.consume(count);
            return Ok(count);
        }
        self.source.read(out).inspect(|&count| self.used += count as u64)
    }
}

impl<R: Read> BufRead for Ahead<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        self.peek(1)
    }

    fn consume(&mut self, count: usize) {
        self.start += count;
        self.used += count as u64;
    }
}
