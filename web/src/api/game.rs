//! A game as it travels, and the checks that make it a [`sudoku::Game`].

use std::fmt::Display;

use csp_puzzles::sudoku::{self, Cell, Digit, DigitSet, Grid, Layout, Position, Shape};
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
    /// Each cell's candidates, or null for all. A hint drops those that a filled peer rules out.
    /// If a cell that could take a digit has an empty list, they are taken as notes, unless they
    /// are `complete`.
    #[serde(skip_serializing_if = "Option::is_none")]
    candidates: Option<Vec<Option<Vec<i64>>>>,
    /// Take the candidates exactly as they are. An answer has this only where it matters.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    complete: bool,
    /// In place of candidates, each cell's pencil marks, which strike nothing.
    #[serde(skip_serializing_if = "Option::is_none")]
    notes: Option<Vec<Vec<i64>>>,
    /// Whether the givens are still being typed.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    draft: bool,
}

impl Game {
    pub fn position(&self) -> Result<Position, Failure> {
        Ok(self.checked()?.position())
    }

    pub fn checked(&self) -> Result<sudoku::Game, Failure> {
        let [height, width] = self.box_size;
        let shape = served(Shape::new(height, width).map_err(Failure::invalid)?)
            .map_err(Failure::invalid)?;
        let mut givens = Grid::empty(Layout::of(shape, self.variant.into()));
        for (cell, &value) in by_cell("givens", &self.givens, shape)? {
            givens.set(cell, digit("givens", value, cell, shape)?);
        }
        let mut game = sudoku::Game::new(&givens);
        game.set_draft(self.draft);
        if let Some(entries) = &self.entries {
            enter(&mut game, entries)?;
        }
        match (&self.candidates, &self.notes) {
            (Some(_), Some(_)) => {
                return Err(Failure::invalid("give candidates or notes, not both"));
            }
            (Some(candidates), None) => mark(&mut game, candidates, self.complete)?,
            (None, _) if self.complete => {
                return Err(Failure::invalid("only candidates can be complete"));
            }
            (None, Some(notes)) => {
                for (cell, values) in by_cell("notes", notes, shape)? {
                    game.set_marks(cell, digits("notes", values, cell, shape)?);
                }
            }
            (None, None) => {}
        }
        Ok(game)
    }
}

fn enter(game: &mut sudoku::Game, entries: &[i64]) -> Result<(), Failure> {
    let shape = game.layout().shape();
    for (cell, &value) in by_cell("entries", entries, shape)? {
        let Some(digit) = digit("entries", value, cell, shape)? else { continue };
        if game.givens().get(cell).is_some_and(|given| given != digit) {
            return Err(Failure::invalid(format_args!("the entry at {cell} covers a given")));
        }
        game.enter(cell, Some(digit));
    }
    Ok(())
}

fn mark(
    game: &mut sudoku::Game,
    candidates: &[Option<Vec<i64>>],
    is_complete: bool,
) -> Result<(), Failure> {
    let (shape, all) = (game.layout().shape(), game.position());
    let marks = by_cell("candidates", candidates, shape)?.map(|(cell, values)| match values {
        Some(values) => digits("candidates", values, cell, shape),
        None => Ok(all.candidates(cell)),
    });
    let marks = marks.collect::<Result<Vec<_>, _>>()?;
    if is_complete {
        shape.cells().zip(marks).for_each(|(cell, marks)| game.set_marks(cell, marks));
        game.set_marks_complete(true);
    } else {
        game.adopt_marks(marks);
    }
    Ok(())
}

/// Whether the marks of `game` come back the same if they are sent as bare `candidates`.
fn are_plain_candidates(game: &sudoku::Game) -> bool {
    let mut read = game.clone();
    read.adopt_marks(game.layout().cells().iter().map(|&cell| game.marks(cell)));
    read == *game
}

fn digits(field: &str, values: &[i64], cell: Cell, shape: Shape) -> Result<DigitSet, Failure> {
    values.iter().filter_map(|&value| digit(field, value, cell, shape).transpose()).collect()
}

impl From<&sudoku::Game> for Game {
    fn from(game: &sudoku::Game) -> Self {
        let (givens, grid, layout) = (game.givens(), game.grid(), game.layout());
        let entries = grid.values().iter().zip(givens.values()).map(|(now, given)| now - given);
        let list = |&cell| game.marks(cell).iter().map(|digit| i64::from(digit.get())).collect();
        let marks = || layout.cells().iter().map(list);
        let is_diagonal = layout.variant() == sudoku::Variant::Diagonal;
        Self {
            box_size: [layout.shape().box_height(), layout.shape().box_width()],
            variant: if is_diagonal { Variant::Diagonal } else { Variant::Classic },
            givens: givens.values().iter().copied().map(i64::from).collect(),
            entries: (grid != givens).then(|| entries.map(i64::from).collect()),
            candidates: game.has_complete_marks().then(|| marks().map(Some).collect()),
            complete: game.has_complete_marks() && !are_plain_candidates(game),
            notes: game.has_notes().then(|| marks().collect()),
            draft: game.is_draft(),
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
