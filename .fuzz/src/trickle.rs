//! A source that behaves as a slow pipe.

use std::io::{self, Read};

/// Gives its bytes a few at a time, so that reads end within every kind of token.
pub struct Trickle<'d>(pub &'d [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        let count = out.len().min(1 + self.0.len() % 23);
        self.0.read(&mut out[..count])
    }
}
