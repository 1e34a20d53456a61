//! Where a grid lies among the rows of a sheet.
//!
//! An empty row may be part of a grid or the space around it, and a grid that is read one row off
//! is another puzzle. So every placement that fits is found, and none is guessed here.

use super::fields::NOTHING;
use super::headings::{Entry, Sequence};
use crate::sudoku::Shape;
use crate::sudoku::read::symbol::Symbol;

/// One row of a sheet.
#[derive(Clone)]
pub(super) struct SheetRow {
    pub line: u64,
    /// Without the empty ones at the end.
    pub entries: Vec<Entry>,
    /// How many fields were written: 0 for a blank line.
    pub width: usize,
}

impl SheetRow {
    pub fn at(&self, column: usize) -> Entry {
        self.entries.get(column).copied().unwrap_or(Entry::EMPTY)
    }

    pub fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub fn start(&self) -> Option<usize> {
        self.entries.iter().position(|entry| !entry.is_empty())
    }
}

/// Where a grid lies among the held rows.
#[derive(Clone)]
pub(super) struct Placement {
    pub rows: Vec<usize>,
    pub left: usize,
    pub side: usize,
}

pub(super) struct Rows<'a>(pub &'a [SheetRow]);

impl Rows<'_> {
    /// The ways in which the grid that has row `first`, the first with an entry, may lie.
    pub fn placements(&self, first: usize, shape: Option<Shape>) -> Vec<Placement> {
        let allowed = |side: usize| shape.is_none_or(|shape| shape.side() == side);
        let written: Vec<_> = self.written(0).collect();
        // Where the ends of rows are left off, an empty row is a blank line.
        let all: Vec<_> = (0..self.0.len()).collect();
        let readings = [Some(&all).filter(|_| self.is_ragged()), Some(&written)];
        let readings = || readings.into_iter().flatten();

        let heading = self.heading(first).filter(|(_, labels)| allowed(labels.len));
        if let Some((left, labels)) = heading {
            let below = self.0[first + 1..].iter().take(labels.len);
            let is_sure = labels.are_labels(below.flat_map(|row| row.entries.iter().copied()));
            let place = readings().find_map(|rows| self.under(rows, first, left, labels.len));
            let place = place.filter(|place| is_sure || self.needs_heading(first, place));
            if is_sure || place.is_some() {
                return place.into_iter().collect();
            }
        }
        if let Some(place) = self.beside_labels(first).filter(|place| allowed(place.side)) {
            return vec![place];
        }

        let width = self.written(first).take(9).map(|at| self.0[at].width).max().unwrap_or(0);
        let is_square = width.isqrt().pow(2) == width;
        let sides = (4..=Shape::MAX_SIDE).filter(|&side| Shape::with_side(side).is_ok());
        let mut sides: Vec<_> = sides.filter(|&side| allowed(side) && side <= width + 4).collect();
        sides.sort_by_key(|&side| (!(is_square && side == width), side != 9, side));
        let mut tries = readings().flat_map(|rows| sides.iter().map(move |&side| (rows, side)));
        let found = tries.find_map(|(rows, side)| {
            let first = rows.iter().position(|&at| at == first)?;
            let tops = (first + 1).saturating_sub(side)..=first;
            let tops = tops.filter(|&top| self.ends_grid(rows, top + side, side));
            let places = tops.flat_map(|top| self.across(&rows[top..top + side], shape.is_some()));
            Some(places.collect::<Vec<_>>()).filter(|places| !places.is_empty())
        });
        // Otherwise grids may follow one another without a gap.
        found.unwrap_or_else(|| {
            let side = shape.map_or(width, Shape::side);
            let is_stack = sides.contains(&side) && written.len() >= 2 * side;
            let rows = written.get(..side).filter(|rows| is_stack && rows.contains(&first));
            rows.map(|rows| self.across(rows, true)).unwrap_or_default()
        })
    }

    /// Whether a grid can end before `rows[end]`, leaving nothing or room for another.
    fn ends_grid(&self, rows: &[usize], end: usize, side: usize) -> bool {
        let Some(rest) = rows.get(end..) else { return false };
        let is_empty = |&at: &usize| self.0[at].is_empty();
        rest.iter().all(is_empty)
            || rest[0] > rows[end - 1] + 1
            || (is_empty(&rest[0]) && rest.len() >= side)
    }

    /// The placements of a grid whose rows are `rows`.
    fn across(&self, rows: &[usize], is_side_known: bool) -> Vec<Placement> {
        let side = rows.len();
        let sheet_rows = || rows.iter().map(|&at| &self.0[at]);
        let start = sheet_rows().filter_map(SheetRow::start).min().unwrap_or(0);
        let end = sheet_rows().map(|row| row.entries.len()).max().unwrap_or(0);
        let width = sheet_rows().map(|row| row.width).max().unwrap_or(0);
        let numbers = sheet_rows().flat_map(|row| &row.entries).map(|entry| match entry.symbol {
            Symbol::Number(number) => number as usize,
            Symbol::Letter(_) if entry.symbol.is_clue() => side,
            _ => 0,
        });
        let largest = numbers.max().unwrap_or(0);
        let is_likely = is_side_known || side == width || (largest..=largest + 2).contains(&side);
        if !is_likely || 3 * sheet_rows().filter(|row| row.width == 0).count() > side {
            return Vec::new();
        }
        let (is_ragged, is_marked) = (self.is_ragged(), self.is_marked());
        let fits = |&left: &usize| match (is_marked, is_ragged) {
            (true, _) => sheet_rows().all(|s| (left..left + side).all(|at| !s.at(at).is_empty())),
            (_, true) => left == 0 || end > side,
            _ => left + side <= width && sheet_rows().all(|s| s.is_empty() || s.width == width),
        };
        let lefts = (end.saturating_sub(side)..=start).filter(fits);
        lefts.map(|left| Placement { rows: rows.to_vec(), left, side }).collect()
    }

    /// The labels that fill row `at`, perhaps after a corner, and the column of the first.
    fn heading(&self, at: usize) -> Option<(usize, Sequence)> {
        let (row, start) = (&self.0[at], self.0[at].start()?);
        let from = |left: usize| {
            let labels = Sequence::of(row.entries[left..].iter().copied())?;
            (left + labels.len == row.entries.len()).then_some((left, labels))
        };
        from(start).or_else(|| from(start + 1))
    }

    /// The grid under the labels that start at column `left` of row `heading`.
    fn under(&self, rows: &[usize], heading: usize, left: usize, side: usize) -> Option<Placement> {
        let top = rows.iter().position(|&at| at == heading)? + 1;
        let body = rows.get(top..top + side)?;
        let sheet_rows = || body.iter().map(|&at| &self.0[at]);
        let is_labelled = |column: usize| {
            Sequence::of(sheet_rows().map(|row| row.at(column))).is_some_and(|s| s.len == side)
        };
        // Some writers leave out the corner, so that their rows are one field longer.
        let is_longer = sheet_rows().all(|row| row.width > self.0[heading].width);
        let left = left + usize::from(is_longer && is_labelled(left));
        let margin = left - usize::from(left > 0 && is_labelled(left - 1));
        let is_inside = |row: &SheetRow| {
            row.entries.len() <= left + side
                && row.start().is_none_or(|start| start >= margin)
                && (row.width >= left + side || row.is_empty() || self.is_ragged())
        };
        let repeats = |&next: &usize| self.0[next].entries == self.0[heading].entries;
        let ends =
            self.ends_grid(rows, top + side, side) || rows.get(top + side).is_some_and(repeats);
        (ends && sheet_rows().all(is_inside)).then(|| Placement { rows: body.to_vec(), left, side })
    }

    /// Whether row `heading`, which reads like a row of digits in order, cannot be one.
    fn needs_heading(&self, heading: usize, place: &Placement) -> bool {
        let sheet_rows = || place.rows.iter().map(|&at| &self.0[at]);
        let clashes = |at: usize| sheet_rows().any(|row| row.at(at) == self.0[heading].at(at));
        sheet_rows().next_back().is_some_and(|last| !last.is_empty())
            || (place.left..place.left + place.side).any(clashes)
    }

    /// The grid whose rows, from `first` on, each start with a label.
    fn beside_labels(&self, first: usize) -> Option<Placement> {
        let column = self.0[first].start()?;
        let rows: Vec<_> = self.written(first).collect();
        let labels = Sequence::of(rows.iter().map(|&at| self.0[at].at(column)))?;
        let (left, side) = (column + 1, labels.len);
        let sheet_rows = || rows[..side].iter().map(|&at| &self.0[at]);
        let cells = || sheet_rows().flat_map(|row| row.entries[left..].iter().copied());
        let end = sheet_rows().map(|row| row.entries.len()).max()?;
        let clashes = |row: &SheetRow| row.entries[left..].contains(&row.at(column));
        let is_wide = |row: &SheetRow| row.width >= left + side;
        let is_inside = end <= left + side && sheet_rows().all(|row| row.start() == Some(column));
        let are_labels = end == left + side
            || labels.are_labels(cells())
            || (sheet_rows().all(is_wide) && sheet_rows().any(clashes));
        (is_inside && are_labels && (self.is_ragged() || sheet_rows().all(is_wide)))
            .then(|| Placement { rows: rows[..side].to_vec(), left, side })
    }

    /// The rows from `start` on, without blank lines.
    pub fn written(&self, start: usize) -> impl Iterator<Item = usize> + Clone {
        (start..self.0.len()).filter(|&at| self.0[at].width > 0)
    }

    /// Whether empty cells have a mark such as `0`, so that an empty field is outside the grid.
    pub fn is_marked(&self) -> bool {
        let rows = self.0.iter().filter(|row| !row.is_empty());
        let marks = |row: &SheetRow| {
            let is_mark = |s: Symbol| matches!(s, Symbol::Blank(_) | Symbol::Number(0));
            row.entries.iter().filter(|e| e.symbol != NOTHING && is_mark(e.symbol)).count()
        };
        rows.take(9).filter(|row| marks(row) > 1).count() > 2
    }

    /// Whether the writer left off the empty fields at the ends of rows. A lone short row among
    /// rows that keep theirs has more likely lost a delimiter.
    pub fn is_ragged(&self) -> bool {
        let sheet_rows = || self.0.iter().filter(|row| row.width > 0);
        let width = sheet_rows().map(|row| row.width).max().unwrap_or(0);
        let is_trimmed = |row: &SheetRow| row.is_empty() || row.width == row.entries.len();
        let short = || sheet_rows().filter(|row| row.width < width && !row.is_empty());
        !self.is_marked()
            && (sheet_rows().all(is_trimmed) || (short().count() > 1 && short().all(is_trimmed)))
    }
}
