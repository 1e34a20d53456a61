//! Recognises grids that are equivalent to earlier ones.

use std::collections::HashSet;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use csp_puzzles::sudoku::{Grid, Variant};

use crate::canonical::{Colours, canonical, mix};

/// A set of grids up to equivalence, which keeps 64 bits of each.
///
/// It never takes an equivalent grid for a new one. It takes a new grid for an old one only if
/// their hashes collide, or if neither has an [exact](crate::Canonical::is_exact) canonical form.
#[derive(Clone, Debug, Default)]
pub struct Seen {
    fingerprints: HashSet<u64>,
}

impl Seen {
    /// The empty set.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds `grid`, and says whether it is new: false if an equivalent grid may be there already.
    pub fn insert(&mut self, grid: &Grid) -> bool {
        self.fingerprints.insert(fingerprint(grid))
    }

    /// Whether a grid equivalent to `grid` may be there.
    pub fn contains(&self, grid: &Grid) -> bool {
        self.fingerprints.contains(&fingerprint(grid))
    }

    /// How many grids were new.
    pub fn len(&self) -> usize {
        self.fingerprints.len()
    }

    /// Whether no grid has been added.
    pub fn is_empty(&self) -> bool {
        self.fingerprints.is_empty()
    }
}

/// A hash that equivalent grids share. They also take the same path to it.
fn fingerprint(grid: &Grid) -> u64 {
    // No transform keeps custom rules.
    if grid.layout().variant() == Variant::Custom {
        return BuildHasherDefault::<DefaultHasher>::default().hash_one(grid);
    }
    let shape = grid.shape();
    let mut colours = Colours::new(grid);
    let (distinct, _) = colours.refine();
    let form = (distinct < 2 * shape.side()).then(|| canonical(grid));
    let hash = match form.filter(|form| form.is_exact()) {
        Some(form) => form.grid().values().iter().fold(0, |hash, &v| mix(hash ^ u64::from(v))),
        None => colours.hash(),
    };
    let has_diagonals = grid.layout().variant() == Variant::Diagonal;
    let layout = [shape.box_height(), shape.box_width(), has_diagonals.into()];
    layout.into_iter().fold(hash, |hash, part| mix(hash ^ part as u64))
}
