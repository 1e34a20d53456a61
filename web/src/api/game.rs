//! A game as it travels, and the checks that make it a [`Position`].

use std::fmt::Display;

use csp_puzzles::sudoku::{self, Candidate, Cell, Digit, DigitSet, Grid, Layout, Position, Shape};
use serde::{Deserialize, Serialize};
use utoipa::ToSchema;

use crate::failure::Failure;

/// The longest side served, and the largest square box.
const MAX_SIDE: usize = 25;
const MAX_SIZE: i64 = 5;

/// A row and a column.
pub type Place = [usize; 2];

/// For each cell, its digits. A filled cell has none.
pub type Marks = Vec<Vec<u8>>;

/// Whether the long diagonals hold each digit once too.
#[derive(Clone, Copy, Default, Deserialize, Serialize, ToSchema)]
#[serde(rename_all = "lowercase")]
pub enum Variant {
    #[default]
    Classic,
    Diagonal,
}

impl From<Variant> for sudoku::Variant {
    fn from(variant: Variant) -> Self {
        match variant {
            Variant::Classic => Self::Classic,
            Variant::Diagonal => Self::Diagonal,
        }
    }
}

/// A puzzle of up to 25x25, and perhaps the play so far.
#[derive(Deserialize, Serialize, ToSchema)]
#[serde(deny_unknown_fields)]
#[schema(example = json!({"box": [2, 2], "givens": [1, 0, 0, 0, 0, 4, 0, 0, 0, 0, 2, 0, 3, 0, 0, 4]}))]
pub struct Game {
    /// The height and width of a box.
    #[serde(rename = "box")]
    #[schema(min_items = 2, max_items = 2)]
    box_size: [usize; 2],
    #[serde(default)]
    variant: Variant,
    /// Each cell's clue, or 0.
    givens: Vec<i64>,
    /// Each cell's entry, right or wrong, or 0.
    #[serde(skip_serializing_if = "Option::is_none")]
    entries: Option<Vec<i64>>,
    /// Each cell's candidates, or null for all. Those that a filled peer rules out are dropped.
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<Option<Vec<i64>>>>,
}

impl Game {
    pub fn position(&self) -> Result<Position, Failure> {
        let [height, width] = self.box_size;
        let shape = served(Shape::new(height, width).map_err(Failure::invalid)?)
            .map_err(Failure::invalid)?;
        let mut givens = Grid::empty(Layout::of(shape, self.variant.into()));
        for (cell, &value) in by_cell("givens", &self.givens, shape)? {
            givens.set(cell, digit("givens", value, cell, shape)?);
        }
        let mut position = Position::new(&givens);
        if let Some(entries) = &self.entries {
            enter(&mut position, entries)?;
        }
        if let Some(candidates) = &self.candidates {
            mark(&mut position, candidates)?;
        }
        Ok(position)
    }
}

fn enter(position: &mut Position, entries: &[i64]) -> Result<(), Failure> {
    let shape = position.layout().shape();
    for (cell, &value) in by_cell("entries", entries, shape)? {
        let Some(digit) = digit("entries", value, cell, shape)? else { continue };
        if position.givens().get(cell).is_some_and(|given| given != digit) {
            return Err(Failure::invalid(format_args!("the entry at {cell} covers a given")));
        }
        position.place(Candidate::new(cell, digit));
    }
    Ok(())
}

fn mark(position: &mut Position, candidates: &[Option<Vec<i64>>]) -> Result<(), Failure> {
    let shape = position.layout().shape();
    for (cell, values) in by_cell("candidates", candidates, shape)? {
        let Some(values) = values else { continue };
        let mut struck = shape.digits();
        for &value in values {
            digit("candidates", value, cell, shape)?.into_iter().for_each(|it| struck.remove(it));
        }
        struck.iter().for_each(|digit| position.eliminate(Candidate::new(cell, digit)));
    }
    Ok(())
}

impl From<&Position> for Game {
    fn from(position: &Position) -> Self {
        let (givens, grid, layout) = (position.givens(), position.grid(), position.layout());
        let entries = grid.values().iter().zip(givens.values()).map(|(now, given)| now - given);
        let is_marked = marks(position) != marks(&Position::new(grid));
        let list = |digits: Vec<u8>| Some(digits.into_iter().map(i64::from).collect());
        let is_diagonal = layout.variant() == sudoku::Variant::Diagonal;
        Self {
            box_size: [layout.shape().box_height(), layout.shape().box_width()],
            variant: if is_diagonal { Variant::Diagonal } else { Variant::Classic },
            givens: givens.values().iter().copied().map(i64::from).collect(),
            entries: (grid != givens).then(|| entries.map(i64::from).collect()),
            candidates: is_marked.then(|| marks(position).into_iter().map(list).collect()),
        }
    }
}

/// `shape`, unless it is too large.
pub fn served(shape: Shape) -> Result<Shape, String> {
    let too_large = || format!("a {shape} grid is too large: the most is {MAX_SIDE}x{MAX_SIDE}");
    Some(shape).filter(|shape| shape.side() <= MAX_SIDE).ok_or_else(too_large)
}

/// The layout whose boxes are `size` by `size`.
pub fn square_layout(size: i64, variant: Variant) -> Result<&'static Layout, Failure> {
    let box_size = usize::try_from(size).ok().filter(|_| size <= MAX_SIZE);
    let shape = box_size.and_then(|it| Shape::new(it, it).ok()).ok_or_else(|| unserved(size))?;
    Ok(Layout::of(shape, variant.into()))
}

pub fn unserved(size: impl Display) -> Failure {
    Failure::invalid(format_args!("size {size} is not served: box sizes are 2 to {MAX_SIZE}"))
}

/// The digit of a `value` that stands at `cell` in the list called `field`, unless it is 0.
pub fn digit(field: &str, value: i64, cell: Cell, shape: Shape) -> Result<Option<Digit>, Failure> {
    let (side, index) = (shape.side(), cell.index());
    let fitting = u8::try_from(value).ok().filter(|&value| usize::from(value) <= side);
    fitting.map(Digit::new).ok_or_else(|| {
        Failure::invalid(format_args!(
            "the {value} at {field}[{index}], which is {cell}, is not from 0 to {side}"
        ))
    })
}

fn by_cell<'a, T>(
    field: &str,
    items: &'a [T],
    shape: Shape,
) -> Result<impl Iterator<Item = (Cell, &'a T)> + use<'a, T>, Failure> {
    let (found, needed) = (items.len(), shape.cell_count());
    if found != needed {
        let cause = format!("there are {found} {field}, but a {shape} grid has {needed} cells");
        return Err(Failure::invalid(cause));
    }
    Ok(shape.cells().zip(items))
}

pub fn place(cell: Cell) -> Place {
    [cell.row(), cell.column()]
}

pub fn numbers(digits: DigitSet) -> Vec<u8> {
    digits.iter().map(Digit::get).collect()
}

pub fn marks(position: &Position) -> Marks {
    position.layout().cells().iter().map(|&cell| numbers(position.candidates(cell))).collect()
}
