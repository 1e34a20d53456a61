//! When work must end.

use std::time::Duration;

use web_time::Instant;

use crate::{Cancel, Limit};

/// A moment at which to give up, which another thread may bring forward.
///
/// Unlike a time limit, which starts afresh for each search, one deadline can bound many calls.
///
/// ```
/// use std::time::Duration;
///
/// use csp::{Cancel, Deadline};
///
/// let signal = Cancel::new();
/// let deadline = Deadline::after(Duration::from_secs(3600)).cancel_on(&signal);
/// assert!(!deadline.has_passed());
/// signal.cancel();
/// assert!(deadline.has_passed());
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Deadline {
    end: Option<Instant>,
    cancel: Option<Cancel>,
}

impl Deadline {
    /// The deadline that never comes, which is the default.
    pub const NEVER: Self = Self { end: None, cancel: None };

    /// This long from now, or with `None`, never.
    pub fn after(time: impl Into<Option<Duration>>) -> Self {
        Self::NEVER.within(time)
    }

    /// The same deadline, but no later than `time` from now.
    pub fn within(&self, time: impl Into<Option<Duration>>) -> Self {
        // A moment too far off to represent never comes.
        let other = time.into().and_then(|time| Instant::now().checked_add(time));
        Self { end: self.end.into_iter().chain(other).min(), cancel: self.cancel.clone() }
    }

    /// Lets `signal`, in place of any earlier one, make the deadline pass at once.
    pub fn cancel_on(self, signal: &Cancel) -> Self {
        Self { cancel: Some(signal.clone()), ..self }
    }

    /// Whether work should end.
    #[inline]
    pub fn has_passed(&self) -> bool {
        self.limit_reached().is_some()
    }

    /// Why work should end, if it should.
    #[inline]
    pub fn limit_reached(&self) -> Option<Limit> {
        if self.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            return Some(Limit::Cancelled);
        }
        self.end.is_some_and(|end| Instant::now() >= end).then_some(Limit::Time)
    }
}
