//! What a user can ask of futoshiki.

pub mod generate;
pub mod solve;
