//! The first bytes of a source, which tell its compression and its file type.

use std::io::{self, Chain, Cursor, ErrorKind, Read};

/// The most bytes that are looked at to tell what a source holds.
pub(super) const HEAD: usize = 8 * 1024;

/// The fewest, which is the length of zstd's magic number.
const MAGIC: usize = 4;

pub(super) type Peeked<R> = Chain<Cursor<Vec<u8>>, R>;

/// `source` with its first bytes in hand. It waits for no more than [`MAGIC`], as the writer may
/// be waiting for an answer.
pub(super) fn peek<R: Read>(mut source: R) -> io::Result<Peeked<R>> {
    let (mut head, mut length) = (vec![0; HEAD], 0);
    while length < MAGIC {
        match Blocking(&mut source).read(&mut head[length..])? {
            0 => break,
            count => length += count,
        }
    }
    head.truncate(length);
    Ok(Cursor::new(head).chain(source))
}

/// Retries a read that timed out or was interrupted.
pub(super) struct Blocking<R>(pub R);

impl<R: Read> Read for Blocking<R> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        loop {
            match self.0.read(out) {
                Err(error)
                    if matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
                result => return result,
            }
        }
    }
}
