//! Rules as plain records: their one form in our JSON, in share links and in requests.

use serde::{Deserialize, Serialize};

use super::{Clue, Kind, RuleError, Rules};
use crate::sudoku::{Cell, Digit, Layout, Shape, ShapeError, Variant};

/// The rules of a puzzle that is neither classic nor diagonal. Its boxes are stated beside them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Rules))]
#[serde(deny_unknown_fields)]
pub struct RulesRecord {
    /// How many rows, columns and digits the grid has.
    pub side: usize,
    /// In place of boxes, the number of each cell's region, or null for a cell in none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub regions: Option<Vec<Option<u16>>>,
    /// The clues, and the rules of the whole grid.
    #[serde(default)]
    pub clues: Vec<ClueRecord>,
}

/// A cage, a line, a dot, a number outside the grid, or a rule such as anti-knight.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(as = Clue))]
#[serde(deny_unknown_fields)]
pub struct ClueRecord {
    /// The key of its kind, such as `killercage` or `antiknight`.
    pub kind: String,
    /// The row and column of each cell. A clue outside the grid has the cells that it looks along.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub cells: Vec<[usize; 2]>,
    /// An arrow's shaft, or the cells that a clone copies.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<[usize; 2]>,
    /// Its number, such as a cage's total.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub value: Option<u32>,
    /// A quadruple's digits, or a cell's given pencil marks.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub digits: Vec<u32>,
}

/// Why a [`RulesRecord`] gives no rules.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RecordError {
    /// No grid has the side.
    #[error(transparent)]
    Shape(#[from] ShapeError),
    /// The boxes are those of another side.
    #[error("the rules are for a side of {0}, but the boxes are of a {1} grid")]
    OtherSide(usize, Shape),
    /// There are regions as well as boxes.
    #[error("give boxes or regions, not both")]
    Both,
    /// The regions are too few or too many.
    #[error("the regions must have a number or null for each of the {} cells", .0.cell_count())]
    Regions(Shape),
    /// No kind has the key.
    #[error("the rule {0:?} is not known; a newer csp may help")]
    UnknownKind(String),
    /// A clue has a cell outside the grid.
    #[error("a {1} grid has no cell {0:?}; rows and columns count from 0")]
    Cell([usize; 2], Shape),
    /// A clue has a number that is no digit.
    #[error("a {1} grid has no digit {0}")]
    Digit(u32, Shape),
    /// A clue does not fit its kind.
    #[error(transparent)]
    Clue(#[from] RuleError),
}

impl RulesRecord {
    /// The record of the rules of `layout`, unless its boxes and its variant tell them.
    pub fn of(layout: &Layout) -> Option<Self> {
        (layout.variant() == Variant::Custom).then(|| layout.rules().into())
    }

    /// The rules, for a grid with these `boxes` or with none.
    pub fn rules(&self, boxes: Option<Shape>) -> Result<Rules, RecordError> {
        let latin = Shape::latin(self.side)?;
        let mut rules = match (boxes, &self.regions) {
            (Some(_), Some(_)) => return Err(RecordError::Both),
            (Some(boxes), _) if boxes.side() != self.side => {
                return Err(RecordError::OtherSide(self.side, boxes));
            }
            (_, Some(labels)) if labels.len() != latin.cell_count() => {
                return Err(RecordError::Regions(latin));
            }
            (_, Some(labels)) => Rules::irregular(latin, |cell| labels[cell.index()]),
            (boxes, None) => Rules::new(boxes.unwrap_or(latin)),
        };
        for clue in &self.clues {
            rules.add(clue.clue(latin)?)?;
        }
        Ok(rules)
    }
}

impl ClueRecord {
    /// The clue, on a grid of `shape`. [`Rules::add`] checks that it fits its kind.
    pub fn clue(&self, shape: Shape) -> Result<Clue, RecordError> {
        let unknown = || RecordError::UnknownKind(self.kind.chars().take(40).collect());
        let cells = |places: &[[usize; 2]]| -> Result<Vec<Cell>, RecordError> {
            let cell =
                |&at: &[usize; 2]| shape.cell(at[0], at[1]).ok_or(RecordError::Cell(at, shape));
            places.iter().map(cell).collect()
        };
        let digit = |&value: &u32| {
            u8::try_from(value).ok().and_then(Digit::new).ok_or(RecordError::Digit(value, shape))
        };
        Ok(Clue::new(Kind::with_key(&self.kind).ok_or_else(unknown)?, cells(&self.cells)?)
            .with_others(cells(&self.others)?)
            .with_value(self.value)
            .with_digits(self.digits.iter().map(digit).collect::<Result<Vec<_>, _>>()?))
    }
}

impl From<&Rules> for RulesRecord {
    fn from(rules: &Rules) -> Self {
        let shape = rules.shape();
        let labels = || shape.cells().map(|cell| Some(rules.region_of(cell)? as u16)).collect();
        Self {
            side: shape.side(),
            regions: (!shape.has_boxes() && !rules.regions().is_empty()).then(labels),
            clues: rules.clues().iter().map(ClueRecord::from).collect(),
        }
    }
}

impl From<&Clue> for ClueRecord {
    fn from(clue: &Clue) -> Self {
        let places =
            |cells: &[Cell]| cells.iter().map(|cell| [cell.row(), cell.column()]).collect();
        Self {
            kind: clue.kind().key.into(),
            cells: places(clue.cells()),
            others: places(clue.others()),
            value: clue.value(),
            digits: clue.digits().iter().map(|digit| digit.get().into()).collect(),
        }
    }
}
