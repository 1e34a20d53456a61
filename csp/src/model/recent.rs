//! A small cache of the latest operators, so that the rules of a large model can share them.

use std::collections::VecDeque;
use std::sync::Arc;

const KEPT: usize = 8;

pub(crate) struct Recent<T>(VecDeque<Arc<T>>);

impl<T> Recent<T> {
    pub fn find(&self, is_wanted: impl Fn(&T) -> bool) -> Option<&Arc<T>> {
        self.0.iter().find(|kept| is_wanted(kept))
    }

    pub fn keep(&mut self, operator: T) -> Arc<T> {
        let operator = Arc::new(operator);
        self.0.truncate(KEPT - 1);
        self.0.push_front(Arc::clone(&operator));
        operator
    }
}

impl<T> Default for Recent<T> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

/// A copy starts afresh, which keeps a model cheap to clone.
impl<T> Clone for Recent<T> {
    fn clone(&self) -> Self {
        Self::default()
    }
}
