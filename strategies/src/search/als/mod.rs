//! Almost locked sets: `n` cells of a house with `n + 1` digits among them.
//!
//! A digit is a *restricted common* of two sets if all its places in one see all those in the
//! other, so that at most one set holds it. Sets may share cells, though none with such a digit.

mod blossom;
mod chain;
mod sets;
mod wing;
mod xz;

pub(crate) use self::blossom::death_blossom;
pub(crate) use self::chain::{chain, xy_wing};
pub(super) use self::sets::AlsList;
pub(crate) use self::xz::xz;
pub(crate) use wing::wing;
