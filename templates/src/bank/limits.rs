//! What a bank must keep to, which both the reader and its errors name.

use std::time::Duration;

/// The most bytes that a bank may have.
pub(super) const MAX_BYTES: usize = 64 << 20;

/// How long the search for one puzzle's solutions may take.
pub(super) const PROOF_TIME: Duration = Duration::from_secs(10);

/// The version line of the text form.
pub(super) const FIRST_LINE: &str = "csp-bank 1";
