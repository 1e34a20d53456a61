//! Generates sudoku whose difficulty is true.

mod bank;
mod canonical;
mod seen;
mod symmetry;
mod transform;

pub use bank::{Bank, BankError, EntryError, Template};
pub use canonical::{Canonical, canonical};
pub use seen::Seen;
pub use symmetry::Symmetry;
pub use transform::{Move, Transform, TransformError};
