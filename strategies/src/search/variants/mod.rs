//! The techniques of variants. They work on the conditions of clues, so they serve any kind.
//!
//! A [`Network`] holds a puzzle's constraints. A [`Technique`] lists the inferences to try on them.
//! An inference is a [step of its own](named), a line of a [contradiction], or part of a [`grade`].

mod account;
mod candidates;
mod constraint;
pub(crate) mod contradiction;
mod grade;
mod implied;
mod inference;
pub(crate) mod named;
mod network;
mod proof;
mod propagator;
mod prune;
mod sentences;
mod sequence;
mod supports;
mod technique;
mod writer;

pub(crate) use grade::grade;
pub(crate) use network::Network;
pub(crate) use technique::Technique;
