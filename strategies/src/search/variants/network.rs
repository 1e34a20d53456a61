//! Every constraint of a puzzle: those of its clues, and those that they imply.

use std::sync::Arc;

use csp_puzzles::sudoku::rules::Clue;

use super::constraint::Constraint;
use super::implied::{Balance, HiddenRegion, Leftovers};
use crate::board::{Cells, Geometry, Units};

/// One constraint of a clue.
pub(super) struct Part<const W: usize> {
    /// The clue's place among the puzzle's.
    pub clue: usize,
    pub cells: Cells<W>,
    /// The houses that have two or more of its cells.
    pub houses: Units,
    pub constraint: Constraint,
}

/// A constraint, by its place in one of a [`Network`]'s lists.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Source {
    Part(usize),
    Balance(usize),
    HiddenRegion(usize),
}

pub(crate) struct Network<const W: usize> {
    pub(super) geometry: Arc<Geometry<W>>,
    pub(super) parts: Vec<Part<W>>,
    pub(super) balances: Vec<Balance<W>>,
    pub(super) leftovers: Vec<Leftovers<W>>,
    pub(super) hidden_regions: Vec<HiddenRegion<W>>,
}

impl<const W: usize> Network<W> {
    pub fn new(geometry: Arc<Geometry<W>>) -> Self {
        let layout = &geometry.layout;
        let (mut parts, mut cages) = (Vec::with_capacity(layout.clues().len()), Vec::new());
        for (number, (clue, conditions)) in layout.clues().enumerate() {
            for constraint in Constraint::of_clue(layout, clue, conditions) {
                let cells: Cells<W> = constraint.cells.iter().copied().collect();
                let is_plain = |factors: &[i64]| factors.iter().all(|&factor| factor == 1);
                if let Some(sum) = constraint.sum.as_ref().filter(|it| is_plain(&it.coefficients)) {
                    cages.push((cells, sum.total));
                }
                let (mut once, mut houses) = (Units::NONE, Units::NONE);
                for own in geometry.cells(cells).map(|cell| Units::of_cell(&geometry, cell)) {
                    (once, houses) = (once | own, houses | once & own);
                }
                parts.push(Part { clue: number, cells, houses, constraint });
            }
        }
        Self {
            parts,
            balances: Balance::all(&geometry, &cages),
            leftovers: Leftovers::all(&geometry),
            hidden_regions: HiddenRegion::all(&geometry),
            geometry,
        }
    }

    pub(super) fn constraint(&self, source: Source) -> &Constraint {
        match source {
            Source::Part(number) => &self.parts[number].constraint,
            Source::Balance(number) => self.balances[number].constraint(&self.geometry),
            Source::HiddenRegion(number) => &self.hidden_regions[number].constraint,
        }
    }

    /// The clue of the part with this number.
    pub(super) fn clue(&self, part: usize) -> &Clue {
        &self.geometry.layout.rules().clues()[self.parts[part].clue]
    }
}
