//! The constraints, one to a module: each has its constructor, its definition and its propagators.

mod all_different;
mod predicate;

pub(crate) use all_different::AllDifferent;
pub use all_different::all_different;
pub use predicate::predicate;
