//! The labels above and beside a grid: `1 2 3`, `0 1 2`, `A B C`, `r1 r2 r3` or `Row 1`.

use super::fields::{Fields, NOTHING, cell, symbol};
use crate::sudoku::Shape;
use crate::sudoku::read::symbol::Symbol;

/// One field of a grid's sheet.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Entry {
    pub symbol: Symbol,
    /// The number of a label such as `r1`, which cannot be a cell.
    label: Option<u32>,
}

impl Entry {
    pub const EMPTY: Self = Self { symbol: NOTHING, label: None };

    pub fn of(field: &[u8]) -> Self {
        let letters = field.iter().take_while(|byte| !byte.is_ascii_digit()).count();
        let stem = String::from_utf8_lossy(&field[..letters]).to_lowercase();
        let stem = stem.trim_end_matches([' ', '_']);
        let number = str::from_utf8(&field[letters..]).ok().and_then(|text| text.parse().ok());
        let is_label = ["r", "row", "c", "col", "column", "v"].contains(&stem);
        Self { symbol: symbol(field), label: number.filter(|_| is_label) }
    }

    pub fn is_empty(&self) -> bool {
        *self == Self::EMPTY
    }

    /// The kind of label that this may be, and its place among them.
    fn ordinal(self) -> Option<(Labels, u32)> {
        match (self.label, self.symbol) {
            (Some(number), _) => Some((Labels::Words, number)),
            (_, Symbol::Number(number)) => Some((Labels::Numbers, number)),
            (_, Symbol::Letter(letter)) => Some((Labels::Letters, u32::from(letter & 0x1f))),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Labels {
    Words,
    Numbers,
    Letters,
}

/// Entries that count upward from the first label, and so may be headings.
#[derive(Clone, Copy)]
pub(super) struct Sequence {
    pub len: usize,
    kind: Labels,
    start: u32,
}

impl Sequence {
    /// The sequence that `entries` start with, if it is as long as the side of a grid.
    pub fn of(entries: impl Iterator<Item = Entry>) -> Option<Self> {
        let mut ordinals = entries.map(Entry::ordinal).peekable();
        let (kind, start) = (*ordinals.peek()?).filter(|&(_, start)| start <= 1)?;
        // Rows are often lettered without I, which looks like 1.
        let fits = |(found, place): &(Option<(Labels, u32)>, u32)| {
            *found == Some((kind, *place)) || (*place == 9 && *found == Some((Labels::Letters, 10)))
        };
        let len = ordinals.zip(start..).take_while(fits).count();
        Shape::with_side(len).ok().map(|_| Self { len, kind, start })
    }

    /// Whether these cannot be cells of a grid whose other cells are `rest`.
    pub fn are_labels(self, mut rest: impl Iterator<Item = Entry>) -> bool {
        match self.kind {
            Labels::Words => true,
            Labels::Numbers => self.start == 0,
            Labels::Letters => rest.any(|entry| matches!(entry.symbol, Symbol::Number(1..))),
        }
    }
}

/// Whether `fields` are a row of a grid or its headings, allowing for a few typos.
pub(super) fn is_grid_row(fields: &Fields) -> bool {
    let filled = || fields.iter().filter(|field| !field.is_empty());
    let is_entry = |field: &[u8]| cell(field).is_some() || Entry::of(field).label.is_some();
    let others = filled().filter(|field| !is_entry(field)).count();
    let is_typo = |field: &[u8]| field.len() <= 8 && !field.contains(&b'[') && field != b"|";
    others == 0
        || (filled().all(|field| is_entry(field) || is_typo(field))
            && 2 * others <= filled().count()
            && others <= 2
            && fields.len() >= 4)
}
