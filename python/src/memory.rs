//! Raises `MemoryError` while there is still room, because an allocation that fails in Rust aborts.
//!
//! The engine counts its variables and constraints. This counts their size.

use std::sync::atomic::{AtomicUsize, Ordering};

use pyo3::prelude::*;

use crate::mistake;

/// The system is asked after every so many bytes.
const INTERVAL: usize = 16 << 20;

/// The most that a token takes, and that a constant does, while the engine lowers them.
pub const TOKEN: usize = 256;
pub const CONSTANT: usize = 64;

/// An upper estimate of the bytes that a model has taken.
#[derive(Default)]
pub struct Usage(AtomicUsize);

impl Usage {
    /// Counts `bytes` more, which belong to a variable or a constraint of `whole` bytes so far.
    pub fn grow(&self, bytes: usize, whole: usize) -> PyResult<()> {
        // Only the holder of the GIL gets here, so it needs no atomic addition.
        let before = self.0.load(Ordering::Relaxed);
        let after = before.saturating_add(bytes);
        if after / INTERVAL > before / INTERVAL {
            require(whole)?;
        }
        self.0.store(after, Ordering::Relaxed);
        Ok(())
    }

    /// Checks that there is room for a copy of the model's lists, which shares what they point to.
    pub fn allow_copy(&self) -> PyResult<()> {
        let bytes = self.0.load(Ordering::Relaxed);
        if bytes < INTERVAL { Ok(()) } else { require(bytes / 8) }
    }
}

fn require(bytes: usize) -> PyResult<()> {
    match csp::free_memory() {
        Some(free) if free < bytes.saturating_add(2 * INTERVAL) as u64 => {
            Err(mistake(csp::Error::OutOfMemory))
        }
        _ => Ok(()),
    }
}
