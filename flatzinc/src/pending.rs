//! The answer that another thread can give if the solver cannot wait to be done.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use crate::Status;

/// What a run has yet to print if it must end now: `=====UNKNOWN=====`, the best solution so far,
/// or nothing. Its clones are the same answer, and it serves one run.
#[derive(Clone, Debug)]
pub struct PendingAnswer(Arc<Mutex<Option<Vec<u8>>>>);

impl Default for PendingAnswer {
    fn default() -> Self {
        Self(Arc::new(Mutex::new(Some(Status::Unknown.line().into()))))
    }
}

impl PendingAnswer {
    /// Calls `end` with the text, unless the run has printed all of its answer. The run prints
    /// nothing meanwhile, so `end` can print the text and exit.
    pub fn end_with(&self, end: impl FnOnce(&[u8])) {
        if let Some(text) = &*self.lock() {
            end(text);
        }
    }

    pub(crate) fn lock(&self) -> MutexGuard<'_, Option<Vec<u8>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
