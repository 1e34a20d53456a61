//! A deduction as it is written. The `openapi` feature derives its schema from the same types.

use csp_puzzles::sudoku;
use serde::{Serialize, Serializer};

use super::Fields;
use crate::{Role, Strength};

/// A digit to place, or candidates to strike, and why.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Deduction<'a> {
    /// The strategy's name.
    r#type: &'a str,
    /// The row and column of a placement.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Vec<u32>>))]
    position: Option<[usize; 2]>,
    /// The digit that is placed.
    #[serde(skip_serializing_if = "Option::is_none")]
    value: Option<u8>,
    #[serde(skip_serializing_if = "<[_]>::is_empty", serialize_with = "by_cell")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Vec<Struck>>))]
    eliminations: &'a [sudoku::Candidate],
    /// Its Sudoku Explainer rating, on that ladder.
    #[serde(skip_serializing_if = "Option::is_none")]
    se: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(feature = "openapi", schema(value_type = Pattern, required = true))]
    pattern: Option<Pattern<'a>>,
    #[serde(skip_serializing_if = "str::is_empty")]
    #[cfg_attr(feature = "openapi", schema(required = true))]
    sentence: &'a str,
    /// The proof, if the sentence only sums it up.
    #[serde(skip_serializing_if = "<[_]>::is_empty", serialize_with = "each::<Remark, _, _>")]
    #[cfg_attr(feature = "openapi", schema(value_type = Option<Vec<Remark>>))]
    argument: &'a [crate::Remark],
}

/// A row and a column, and then the digits that leave that cell.
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema), schema(value_type = Vec<Vec<u32>>))]
pub struct Struck<'a>(&'a [sudoku::Candidate]);

/// What to point at on the grid.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
struct Pattern<'a> {
    /// The row and column of each cell that the argument rests on.
    #[serde(serialize_with = "positions")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Vec<u32>>))]
    cells: &'a [sudoku::Cell],
    /// The houses that it rests on.
    #[serde(serialize_with = "houses")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<House>))]
    houses: &'a [sudoku::House],
    /// The houses that it clears.
    #[serde(serialize_with = "houses")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<House>))]
    covers: &'a [sudoku::House],
    #[serde(serialize_with = "each::<Candidate, _, _>")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Candidate>))]
    candidates: &'a [(sudoku::Candidate, Role)],
    #[serde(serialize_with = "each::<Link, _, _>")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Link>))]
    links: &'a [crate::Link],
}

/// A group of cells that holds each digit once.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct House {
    /// `row`, `column`, `box`, `diagonal`, `region`, `extra_region` or `disjoint_group`.
    r#type: &'static str,
    /// Diagonal 0 starts at the top left.
    index: u16,
}

/// A digit in a cell.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
struct Candidate {
    /// The row and the column.
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<u32>))]
    position: [usize; 2],
    value: u8,
    /// Its part in a pattern: `key`, `extra`, `on`, `off` or `set`.
    #[serde(skip_serializing_if = "Option::is_none")]
    role: Option<&'static str>,
    /// The number of its set or colour.
    #[serde(skip_serializing_if = "Option::is_none")]
    set: Option<u8>,
}

/// One inference of a chain.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
struct Link<'a> {
    #[serde(serialize_with = "each::<Candidate, _, _>")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Candidate>))]
    from: &'a [sudoku::Candidate],
    #[serde(serialize_with = "each::<Candidate, _, _>")]
    #[cfg_attr(feature = "openapi", schema(value_type = Vec<Candidate>))]
    to: &'a [sudoku::Candidate],
    /// `strong` or `weak`.
    strength: &'static str,
}

/// One line of a proof.
#[derive(Serialize)]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
struct Remark<'a> {
    /// How many suppositions it stands under.
    #[cfg_attr(feature = "openapi", schema(value_type = u32))]
    depth: usize,
    text: &'a str,
}

impl<'a> Deduction<'a> {
    pub(super) fn new(deduction: &'a crate::Deduction, fields: Fields) -> Self {
        let placed = deduction.placement();
        Self {
            r#type: deduction.strategy().name(),
            position: placed.map(|placed| position(placed.cell)),
            value: placed.map(|placed| placed.digit.get()),
            eliminations: if placed.is_none() { deduction.eliminations() } else { &[] },
            se: fields.se.then(|| deduction.se()).flatten().map(f64::from),
            pattern: deduction.pattern().filter(|_| fields.pattern).map(Pattern::from),
            sentence: if fields.sentence { deduction.sentence() } else { "" },
            argument: if fields.sentence { deduction.argument() } else { &[] },
        }
    }
}

impl<'a> From<&'a crate::Pattern> for Pattern<'a> {
    fn from(
        crate::Pattern { cells, houses, covers, candidates, links }: &'a crate::Pattern,
    ) -> Self {
        Self { cells, houses, covers, candidates, links }
    }
}

impl From<&sudoku::House> for House {
    fn from(&house: &sudoku::House) -> Self {
        let (r#type, index) = match house {
            sudoku::House::Row(index) => ("row", index.into()),
            sudoku::House::Column(index) => ("column", index.into()),
            sudoku::House::Box(index) => ("box", index.into()),
            sudoku::House::Region(index) => ("region", index.into()),
            sudoku::House::ExtraRegion(index) => ("extra_region", index),
            sudoku::House::DisjointGroup(index) => ("disjoint_group", index.into()),
            other => ("diagonal", u16::from(other == sudoku::House::AntiDiagonal)),
        };
        Self { r#type, index }
    }
}

impl From<&sudoku::Candidate> for Candidate {
    fn from(&sudoku::Candidate { cell, digit }: &sudoku::Candidate) -> Self {
        Self { position: position(cell), value: digit.get(), role: None, set: None }
    }
}

impl From<&(sudoku::Candidate, Role)> for Candidate {
    fn from((candidate, role): &(sudoku::Candidate, Role)) -> Self {
        let (role, set) = match *role {
            Role::Key => ("key", None),
            Role::Extra => ("extra", None),
            Role::On => ("on", None),
            Role::Off => ("off", None),
            Role::Set(number) => ("set", Some(number)),
        };
        Self { role: Some(role), set, ..candidate.into() }
    }
}

impl<'a> From<&'a crate::Link> for Link<'a> {
    fn from(crate::Link { from, to, strength }: &'a crate::Link) -> Self {
        Self { from, to, strength: if *strength == Strength::Strong { "strong" } else { "weak" } }
    }
}

impl<'a> From<&'a crate::Remark> for Remark<'a> {
    fn from(crate::Remark { depth, text }: &'a crate::Remark) -> Self {
        Self { depth: *depth, text }
    }
}

impl Serialize for Struck<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let digits = super::List(self.0.iter().map(|struck| struck.digit.get()));
        (position(self.0[0].cell), digits).serialize(serializer)
    }
}

/// Writes a list of `houses`, each as a [`House`].
pub fn houses<S: Serializer>(houses: &[sudoku::House], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(houses.iter().map(House::from))
}

/// Writes each of `items` as the record `R`.
fn each<'a, R, T, S>(items: &'a [T], serializer: S) -> Result<S::Ok, S::Error>
where
    R: Serialize + From<&'a T>,
    S: Serializer,
{
    serializer.collect_seq(items.iter().map(R::from))
}

fn by_cell<S: Serializer>(struck: &[sudoku::Candidate], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(struck.chunk_by(|a, b| a.cell == b.cell).map(Struck))
}

fn positions<S: Serializer>(cells: &[sudoku::Cell], serializer: S) -> Result<S::Ok, S::Error> {
    serializer.collect_seq(cells.iter().copied().map(position))
}

fn position(cell: sudoku::Cell) -> [usize; 2] {
    [cell.row(), cell.column()]
}
