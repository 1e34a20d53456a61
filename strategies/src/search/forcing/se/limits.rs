//! What stops a search for chains.

use std::ops::ControlFlow;

use crate::{Findings, Flow};

/// The result of a search, unless it was stopped.
pub(super) type Interruptible<T> = ControlFlow<(), T>;

/// Stops a search when time is up, or after so many assumptions.
pub(super) struct Limits<'f, 's> {
    pub found: &'f mut Findings<'s>,
    pub left: u64,
}

impl Limits<'_, '_> {
    #[inline]
    pub fn tick(&mut self) -> Flow {
        self.left = self.left.saturating_sub(1);
        match self.left {
            0 => Flow::Break(()),
            left if left % 16 == 0 => self.found.check_time(),
            _ => Flow::Continue(()),
        }
    }
}
