//! Deductions and steps as records, for any serde format.
//!
//! Rows, columns, houses and steps count from 0, and digits are numbers from 1. The records borrow
//! what they show, and allocate nothing for a deduction.
//!
//! ```
//! use csp_puzzles::sudoku::ReadOptions;
//! use csp_strategies::Explainer;
//! use csp_strategies::json::Fields;
//!
//! let puzzle = ReadOptions::new().read(&b"123.341221434321"[..]).next().unwrap()?.puzzle?;
//! let steps = Explainer::new().steps(&puzzle.position())?.collect::<Result<Vec<_>, _>>()?;
//! assert_eq!(
//!     serde_json::to_string(&Fields::NONE.steps(&puzzle.grid, &steps))?,
//!     r#"[{"step":0,"deductions":[{"type":"full_house","position":[0,3],"value":4}]}]"#
//! );
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

pub mod record;

use csp_puzzles::sudoku::{Candidate, Grid, Layout, Variant};
use serde::Serialize;
use serde::ser::{SerializeMap, SerializeSeq, Serializer};

use crate::Deduction;

/// Which of the fields that may be left out are written. Start from [`Self::ALL`] or [`Self::NONE`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Fields {
    /// A step's `grid_state`: every cell after it, with 0 for empty.
    pub grid_state: bool,
    /// A deduction's `pattern`, if it has one.
    pub pattern: bool,
    /// A deduction's `sentence` and `argument`, if it has them.
    pub sentence: bool,
    /// A deduction's [`se`](Deduction::se), if it has one. It suits [`Ladder::se`](crate::Ladder::se).
    pub se: bool,
}

impl Fields {
    /// Everything but `se`.
    pub const ALL: Self = Self { grid_state: true, pattern: true, sentence: true, se: false };
    /// Only each deduction's type and what it changes.
    pub const NONE: Self = Self { grid_state: false, pattern: false, sentence: false, se: false };

    /// The record of one deduction.
    pub fn deduction(self, deduction: &Deduction) -> record::Deduction<'_> {
        record::Deduction::new(deduction, self)
    }

    /// A list of the records of `deductions`.
    pub fn deductions(self, deductions: &[Deduction]) -> impl Serialize {
        List(deductions.iter().map(move |deduction| self.deduction(deduction)))
    }

    /// A list of steps, one for each of `deductions`, which follow each other from `start`.
    pub fn steps<'a>(self, start: &'a Grid, deductions: &'a [Deduction]) -> impl Serialize {
        Steps { fields: self, start, deductions }
    }
}

impl Default for Fields {
    fn default() -> Self {
        Self::ALL
    }
}

/// The fields that a grid on one line needs beside it: `box` if its side and variant do not tell its
/// boxes, and `variant` unless it is classic. Flatten it into the grid's record.
#[derive(Clone, Debug)]
pub struct Rules(Layout);

impl Rules {
    /// The rules of `grid`.
    pub fn of(grid: &Grid) -> Self {
        Self(grid.layout().clone())
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (shape, mut map) = (self.0.shape(), serializer.serialize_map(None)?);
        let is_implied = shape.has_usual_boxes() && self.0.variant() != Variant::Custom;
        if shape.has_boxes() && !is_implied {
            map.serialize_entry("box", &[shape.box_height(), shape.box_width()])?;
        }
        if self.0.variant() != Variant::Classic {
            map.serialize_entry("variant", self.0.variant().name())?;
        }
        map.end()
    }
}

struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

struct Steps<'a> {
    fields: Fields,
    start: &'a Grid,
    deductions: &'a [Deduction],
}

impl Serialize for Steps<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { fields, start, deductions } = *self;
        let mut grid = start.clone();
        let mut list = serializer.serialize_seq(Some(deductions.len()))?;
        for (step, deduction) in deductions.iter().enumerate() {
            if let Some(Candidate { cell, digit }) = deduction.placement() {
                grid.set(cell, Some(digit));
            }
            let grid_state = fields.grid_state.then(|| grid.values());
            let deductions = [fields.deduction(deduction)];
            list.serialize_element(&Step { step, grid_state, deductions })?;
        }
        list.end()
    }
}

#[derive(Serialize)]
struct Step<'a> {
    step: usize,
    #[serde(skip_serializing_if = "Option::is_none")]
    grid_state: Option<&'a [u8]>,
    deductions: [record::Deduction<'a>; 1],
}
