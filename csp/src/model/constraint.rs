//! Constraints as the user writes them.

use super::Call;

/// A statement about variables, which takes effect when it is [added](crate::Model::add).
#[derive(Clone)]
#[must_use = "a constraint does nothing until it is added to a model"]
pub struct Constraint {
    pub(super) call: Call,
}

impl Constraint {
    pub(crate) fn new(call: Call) -> Self {
        Self { call }
    }
}
