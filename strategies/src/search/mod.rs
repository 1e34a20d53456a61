//! The searches behind the strategies, a family to a module.
//!
//! Each is a function of a board, whose puzzle is known to have exactly one solution.

pub(crate) mod aligned;
pub(crate) mod als;
pub(crate) mod chains;
pub(crate) mod colouring;
pub(crate) mod direct;
pub(crate) mod fish;
pub(crate) mod forcing;
pub(crate) mod intersections;
pub(crate) mod kraken;
mod node;
pub(crate) mod pattern_overlay;
mod simplest;
pub(crate) mod single_digit;
pub(crate) mod singles;
pub(crate) mod subsets;
pub(crate) mod sue_de_coq;
pub(crate) mod uniqueness;
pub(crate) mod variants;
pub(crate) mod wings;
