//! Standard output in large writes, none of which is held back for long.

use std::io::{self, Write};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use crate::output;

const CAPACITY: usize = 1 << 16;
const LONGEST_WAIT: Duration = Duration::from_millis(20);

#[derive(Clone, Default)]
pub struct Printer(Arc<Mutex<Vec<u8>>>);

impl Printer {
    /// Starts a thread that flushes, as the search may be busy for hours after a solution.
    pub fn start() -> io::Result<Self> {
        let printer = Self::default();
        let shared = printer.clone();
        thread::Builder::new().spawn(move || {
            loop {
                thread::sleep(LONGEST_WAIT);
                shared.append(&[], 0);
            }
        })?;
        Ok(printer)
    }

    /// Adds `bytes`, and writes everything out if more than `room` is then waiting.
    fn append(&self, bytes: &[u8], room: usize) {
        let mut waiting = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        waiting.extend_from_slice(bytes);
        if waiting.len() > room {
            output::results(&waiting);
            waiting.clear();
        }
    }
}

impl Write for Printer {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.append(bytes, CAPACITY);
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.append(&[], 0);
        Ok(())
    }
}
