//! What several targets share.
//!
//! An input is a plain file, so a finding can be given to `csp` as it is. Whatever else a target
//! varies, it picks by the input's length.

pub mod games;
mod trickle;

pub use trickle::Trickle;
