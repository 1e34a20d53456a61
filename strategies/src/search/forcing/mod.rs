//! Forcing chains and nets: assume a literal, and propagate it.
//!
//! All work on one [link graph](graph), record inferences on a [trail], and give a [proof] that
//! one [writer] puts into words. [Sudoku Explainer](se) and [HoDoKu](hodoku) each have their own
//! order of propagation and their own way to rank proofs, as their ratings depend on those.

pub(super) mod graph;
pub(crate) mod hodoku;
mod proof;
pub(crate) mod se;
mod trail;
pub(super) mod writer;
