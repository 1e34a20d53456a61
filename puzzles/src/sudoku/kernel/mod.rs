//! The 9x9 kernel: many puzzles at once, one in each 32-bit lane of a vector.
//!
//! The engine defines the answers. This is a faster way to them for classic and diagonal 9x9.
//!
//! # Representation
//!
//! A position is 27 words, one for each cell of a band. A word holds the candidates of that cell
//! in all three bands, side by side ([`fields`]). A board is 27 vectors of such words
//! ([`position`]). So one instruction works on nine digits in three bands of every puzzle, and
//! only reasoning along a column has to move bits within a word.
//!
//! # The sweep
//!
//! A [`sweep`] takes the stacks in turn. In the three boxes of each it keeps only the digits that
//! the other boxes of the band leave room for in each row, fills hidden singles, strikes naked
//! singles from their box, and then does for columns what it did for rows. It has no branches, and
//! is the same for every lane.
//!
//! # The search
//!
//! After each round of sweeps, the [`search`] attends to single lanes. One that has stalled makes
//! a [`guess`] and saves the other branch. One that has failed or is solved takes its last saved
//! branch, or else the next puzzle.
//!
//! All this is written once, over [`lanes::Lanes`]. Each instruction set adds only a dozen
//! operations. They are in `simd.rs`, which has this crate's only `unsafe` code.

#![allow(clippy::needless_range_loop, reason = "indexes are rows and columns")]

mod fields;
mod guess;
mod lanes;
mod placement;
mod position;
mod search;
#[cfg(any(target_arch = "x86_64", all(target_arch = "wasm32", target_feature = "simd128")))]
#[allow(unsafe_code, reason = "vector instructions are chosen at run time")]
mod simd;
mod sweep;
#[cfg(test)]
mod tests;

use std::time::Duration;

use csp::{Deadline, Limit};

use super::Variant;
use lanes::Portable;
pub(super) use placement::every_digit_fits;
use search::Batch;

/// A 9x9 grid's digits in reading order, with 0 for an empty cell.
pub(super) type Values = [u8; 81];

/// When the search of each puzzle stops.
#[derive(Clone, Copy, Debug)]
pub(super) struct Limits<'d> {
    /// The most solutions to count, at least 1. `u64::MAX` is no cap.
    pub(super) solutions: u64,
    /// How many of the first solutions to report.
    pub(super) kept: u64,
    /// Roughly the most guesses to make. Each solution found earns a few more.
    pub(super) guesses: u64,
    /// The longest time to search, from the first guess.
    pub(super) time: Option<Duration>,
    /// When every search stops.
    pub(super) deadline: Option<&'d Deadline>,
}

/// A puzzle and, after [`solve`], what its search came to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Job<'p> {
    givens: &'p Values,
    /// The solutions found.
    pub(super) count: u64,
    /// The guesses made.
    pub(super) guesses: u64,
    /// The guesses taken back.
    pub(super) backtracks: u64,
    /// Why the search ended early, if it did. [`Limit::Nodes`] is [`Limits::guesses`].
    pub(super) stopped: Option<Limit>,
}

impl<'p> Job<'p> {
    /// The job of solving `givens`, which may clash.
    pub(super) fn new(givens: &'p Values) -> Self {
        Self { givens, count: 0, guesses: 0, backtracks: 0, stopped: None }
    }
}

/// Does every job with the widest vectors that this processor has. `keep` takes each reported
/// solution with its job's index; one job's solutions come in the order they are found.
pub(super) fn solve(
    jobs: &mut [Job<'_>],
    variant: Variant,
    limits: Limits<'_>,
    keep: &mut dyn FnMut(usize, &Values),
) {
    fastest_version()(Batch { jobs, variant, limits, keep });
}

/// The search, compiled for one instruction set.
type Version = fn(Batch<'_, '_>);

fn fastest_version() -> Version {
    #[cfg(target_arch = "x86_64")]
    if let Some(version) = simd::avx512::detect().or_else(simd::avx2::detect) {
        return version;
    }
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    if let Some(version) = simd::simd128::detect() {
        return version;
    }
    search::run::<Portable<4>>
}
