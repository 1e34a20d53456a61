//! A puzzle's rules, as data: its regions, and the clues of its variants.
//!
//! A [`Kind`] of clue states its meaning once, as [`Condition`]s. Checking, solving and explaining
//! work on those, and know no kind.
//!
//! ```
//! use csp_puzzles::sudoku::rules::{Clue, Rules, kinds};
//! use csp_puzzles::sudoku::{Grid, Layout, Shape, Solver};
//!
//! let shape = Shape::with_side(4)?;
//! let top_row = (0..4).filter_map(|column| shape.cell(0, column));
//! let mut rules = Rules::new(shape);
//! rules.add(Clue::new(&kinds::THERMOMETER, top_row))?;
//! rules.add(Clue::new(&kinds::ANTI_KNIGHT, []))?;
//!
//! let answer = Solver::new().solve(&Grid::empty(&Layout::new(rules)));
//! assert_eq!(answer.solutions()[0].values()[..8], [1, 2, 3, 4, 4, 3, 2, 1]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod clue;
mod condition;
mod error;
mod kind;
pub mod kinds;
mod look;
#[cfg(feature = "formats")]
mod record;
mod words;

use std::collections::BTreeMap;

pub use clue::Clue;
pub use condition::{Automaton, Condition, Relation, State};
pub use error::RuleError;
pub use kind::{Form, Kind, Value};
pub use look::{Badge, Ends, Hue, Look, Stroke};
#[cfg(feature = "formats")]
pub use record::{ClueRecord, RecordError, RulesRecord};

use super::{Cell, Shape};

/// What a solution must keep to, beside that no row or column repeats a digit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rules {
    shape: Shape,
    regions: Vec<Vec<Cell>>,
    clues: Vec<Clue>,
}

impl Rules {
    /// The most clues that a puzzle may have.
    pub const MAX_CLUES: usize = 2000;
    /// The most cells that its clues may list in all.
    pub const MAX_CELLS: usize = 5000;
    /// The longest side of a grid with clues on its cells. Rules of the whole grid have no limit.
    pub const MAX_SIDE: usize = 25;
    /// The same with clues outside the grid or between lines, whose automata grow fast with the side.
    pub const MAX_SIDE_FOR_AUTOMATA: usize = 16;

    /// The boxes of `shape`, if it has any, and no clues.
    pub fn new(shape: Shape) -> Self {
        let regions = regions(shape, |cell| shape.has_boxes().then(|| shape.box_of(cell)));
        Self { shape, regions, clues: Vec::new() }
    }

    /// A grid of the size of `shape` whose regions are the cells with one label, and no clues.
    /// Regions that are boxes of some height and width give the rules that shape.
    pub fn irregular<L: Ord>(shape: Shape, label: impl FnMut(Cell) -> Option<L>) -> Self {
        let regions = regions(shape, label);
        let side = shape.side();
        let boxes = (2..side).filter_map(|height| Shape::new(height, side / height).ok());
        let mut boxed = boxes.filter(|boxes| boxes.side() == side).map(Self::new);
        boxed.find(|boxed| boxed.regions == regions).unwrap_or(Self {
            shape: shape.without_boxes(),
            regions,
            clues: Vec::new(),
        })
    }

    /// Adds `clue`, unless it is there already.
    pub fn add(&mut self, clue: Clue) -> Result<(), RuleError> {
        let clue = clue.checked(self)?;
        if let Err(place) = self.clues.binary_search(&clue) {
            let cells = |clue: &Clue| clue.cells().len() + clue.others().len();
            let listed = self.clues.iter().chain([&clue]).map(cells).sum::<usize>();
            if self.clues.len() == Self::MAX_CLUES || listed > Self::MAX_CELLS {
                return Err(RuleError::TooManyClues);
            }
            self.clues.insert(place, clue);
        }
        Ok(())
    }

    /// Keeps only the clues that are `wanted`.
    pub fn retain(&mut self, wanted: impl FnMut(&Clue) -> bool) {
        self.clues.retain(wanted);
    }

    /// The grid's dimensions. It has boxes only if they are the regions.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// The boxes or irregular regions, each in reading order, and in the order of their first
    /// cells. None repeats a digit. A cell is in one at most.
    pub fn regions(&self) -> &[Vec<Cell>] {
        &self.regions
    }

    /// The index of the region that holds `cell`.
    pub fn region_of(&self, cell: Cell) -> Option<usize> {
        self.regions.iter().position(|region| region.binary_search(&cell).is_ok())
    }

    /// The clues, in the order of [`kinds::ALL`] and then of their cells.
    pub fn clues(&self) -> &[Clue] {
        &self.clues
    }

    /// The clues of one kind.
    pub fn clues_of(&self, kind: &Kind) -> &[Clue] {
        let start = self.clues.partition_point(|clue| clue.kind() < kind);
        &self.clues[start..self.clues.partition_point(|clue| clue.kind() <= kind)]
    }
}

fn regions<L: Ord>(shape: Shape, mut label: impl FnMut(Cell) -> Option<L>) -> Vec<Vec<Cell>> {
    let mut labelled: BTreeMap<L, Vec<Cell>> = BTreeMap::new();
    for cell in shape.cells() {
        if let Some(label) = label(cell) {
            labelled.entry(label).or_default().push(cell);
        }
    }
    let mut regions = Vec::from_iter(labelled.into_values());
    regions.sort_unstable();
    regions
}
