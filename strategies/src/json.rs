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

use csp_puzzles::sudoku::{Candidate, Cell, Grid, House, Layout, Shape, Variant};
use serde::ser::{Serialize, SerializeMap, SerializeSeq, Serializer};

use crate::{Deduction, Link, Pattern, Remark, Role, Strength};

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
    pub fn deduction(self, deduction: &Deduction) -> impl Serialize {
        Record((self, deduction))
    }

    /// A list of the records of `deductions`.
    pub fn deductions(self, deductions: &[Deduction]) -> impl Serialize {
        List(deductions.iter().map(move |deduction| self.deduction(deduction)))
    }

    /// A list of steps, one for each of `deductions`, which follow each other from `start`.
    pub fn steps<'a>(self, start: &'a Grid, deductions: &'a [Deduction]) -> impl Serialize {
        Record((self, start, deductions))
    }
}

impl Default for Fields {
    fn default() -> Self {
        Self::ALL
    }
}

/// The fields that a grid on one line needs beside it: `box` unless its boxes are the usual ones for
/// its side, and `variant` unless it is classic. Flatten it into the grid's record.
#[derive(Clone, Copy, Debug)]
pub struct Rules(&'static Layout);

impl Rules {
    /// The rules of `grid`.
    pub fn of(grid: &Grid) -> Self {
        Self(grid.layout())
    }
}

impl Serialize for Rules {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (shape, mut map) = (self.0.shape(), serializer.serialize_map(None)?);
        if Shape::with_side(shape.side()) != Ok(shape) {
            map.serialize_entry("box", &[shape.box_height(), shape.box_width()])?;
        }
        if self.0.variant() == Variant::Diagonal {
            map.serialize_entry("variant", "diagonal")?;
        }
        map.end()
    }
}

/// A list of `houses`, each as in a pattern.
pub fn houses(houses: &[House]) -> impl Serialize {
    List(houses.iter().map(Record))
}

/// Gives a value its shape in a record, which keeps that shape out of the value's own API.
struct Record<T>(T);

struct List<I>(I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for List<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.clone())
    }
}

fn position(cell: Cell) -> [usize; 2] {
    [cell.row(), cell.column()]
}

impl Serialize for Record<(Fields, &Grid, &[Deduction])> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (fields, start, deductions) = self.0;
        let mut grid = start.clone();
        let mut list = serializer.serialize_seq(Some(deductions.len()))?;
        for (number, deduction) in deductions.iter().enumerate() {
            if let Some(Candidate { cell, digit }) = deduction.placement() {
                grid.set(cell, Some(digit));
            }
            list.serialize_element(&Step { fields, number, after: &grid, deduction })?;
        }
        list.end()
    }
}

struct Step<'a> {
    fields: Fields,
    number: usize,
    after: &'a Grid,
    deduction: &'a Deduction,
}

impl Serialize for Step<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("step", &self.number)?;
        if self.fields.grid_state {
            map.serialize_entry("grid_state", self.after.values())?;
        }
        map.serialize_entry("deductions", &[self.fields.deduction(self.deduction)])?;
        map.end()
    }
}

impl Serialize for Record<(Fields, &Deduction)> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (fields, deduction) = self.0;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("type", deduction.strategy().name())?;
        if let Some(placed) = deduction.placement() {
            write_candidate(&mut map, placed)?;
        } else {
            let cells = deduction.eliminations().chunk_by(|a, b| a.cell == b.cell).map(|struck| {
                (position(struck[0].cell), List(struck.iter().map(|one| one.digit.get())))
            });
            map.serialize_entry("eliminations", &List(cells))?;
        }
        if let Some(se) = fields.se.then(|| deduction.se()).flatten() {
            map.serialize_entry("se", &f64::from(se))?;
        }
        if let Some(pattern) = deduction.pattern().filter(|_| fields.pattern) {
            map.serialize_entry("pattern", &Record(pattern))?;
        }
        if fields.sentence && !deduction.sentence().is_empty() {
            map.serialize_entry("sentence", deduction.sentence())?;
        }
        if fields.sentence && !deduction.argument().is_empty() {
            map.serialize_entry("argument", &List(deduction.argument().iter().map(Record)))?;
        }
        map.end()
    }
}

fn write_candidate<M: SerializeMap>(map: &mut M, candidate: Candidate) -> Result<(), M::Error> {
    map.serialize_entry("position", &position(candidate.cell))?;
    map.serialize_entry("value", &candidate.digit.get())
}

impl Serialize for Record<&Pattern> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Pattern { cells, houses: bases, covers, candidates, links } = self.0;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("cells", &List(cells.iter().copied().map(position)))?;
        map.serialize_entry("houses", &houses(bases))?;
        map.serialize_entry("covers", &houses(covers))?;
        map.serialize_entry("candidates", &List(candidates.iter().map(Record)))?;
        map.serialize_entry("links", &List(links.iter().map(Record)))?;
        map.end()
    }
}

impl Serialize for Record<&House> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let (kind, index) = match *self.0 {
            House::Row(index) => ("row", index),
            House::Column(index) => ("column", index),
            House::Box(index) => ("box", index),
            other => ("diagonal", u8::from(other == House::AntiDiagonal)),
        };
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("type", kind)?;
        map.serialize_entry("index", &index)?;
        map.end()
    }
}

impl Serialize for Record<&Candidate> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        write_candidate(&mut map, *self.0)?;
        map.end()
    }
}

impl Serialize for Record<&(Candidate, Role)> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &(candidate, role) = self.0;
        let mut map = serializer.serialize_map(None)?;
        write_candidate(&mut map, candidate)?;
        let name = match role {
            Role::Key => "key",
            Role::Extra => "extra",
            Role::On => "on",
            Role::Off => "off",
            Role::Set(_) => "set",
        };
        map.serialize_entry("role", name)?;
        if let Role::Set(number) = role {
            map.serialize_entry("set", &number)?;
        }
        map.end()
    }
}

impl Serialize for Record<&Link> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Link { from, to, strength } = self.0;
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("from", &List(from.iter().map(Record)))?;
        map.serialize_entry("to", &List(to.iter().map(Record)))?;
        let strength = if *strength == Strength::Strong { "strong" } else { "weak" };
        map.serialize_entry("strength", strength)?;
        map.end()
    }
}

impl Serialize for Record<&Remark> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("depth", &self.0.depth)?;
        map.serialize_entry("text", &self.0.text)?;
        map.end()
    }
}
