//! Grids that have a field for each cell, found among headings and empty rows and columns.

use super::SheetError;
use super::fields::Fields;
use super::headings::Entry;
use super::place::{Placement, Rows, SheetRow};
use crate::sudoku::Shape;
use crate::sudoku::read::decode::Decoder;
use crate::sudoku::read::row::Row;
use crate::sudoku::read::rules::Rules;
use crate::sudoku::read::{Puzzle, ReadError, ReadErrorKind, ReadOptions, Record, matrix};

/// How many rows are held before a grid is cut from them: the largest, and what follows it.
const LOOKAHEAD: usize = 3 * Shape::MAX_SIDE;

/// The most empty rows that are kept above a grid.
const MARGIN: usize = Shape::MAX_SIDE / 2;

pub(super) struct Grids {
    shape: Option<Shape>,
    decoder: Decoder,
    /// What is stated about the next record.
    pub rules: Rules,
    held: Vec<SheetRow>,
    filled: usize,
    has_cut: bool,
    /// How many rows parted the last two grids, as they are likely to part the next.
    gap: Option<usize>,
}

impl Grids {
    pub fn new(options: ReadOptions) -> Self {
        Self {
            shape: options.shape,
            decoder: Decoder::new(options),
            rules: Rules::default(),
            held: Vec::new(),
            filled: 0,
            has_cut: false,
            gap: None,
        }
    }

    /// How many held rows have something in them.
    pub fn filled(&self) -> usize {
        self.filled
    }

    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    pub fn clear(&mut self) {
        self.held.clear();
        (self.filled, self.has_cut, self.gap) = (0, false, None);
    }

    pub fn push(&mut self, line: u64, fields: &Fields) {
        let used = (0..fields.len()).rfind(|&at| !fields.get(at).is_empty()).map_or(0, |at| at + 1);
        // Enough to show that a row is too long.
        let entries: Vec<_> = fields.iter().take(used.min(LOOKAHEAD)).map(Entry::of).collect();
        let width = if fields.len() == 1 { used } else { fields.len() };
        if self.filled == 0 && self.held.len() > MARGIN {
            self.held.remove(0);
        }
        self.filled += usize::from(used > 0);
        self.held.push(SheetRow { line, entries, width });
    }

    /// Forgets the one held row if it is on `line`, has `width` fields, and names `column`.
    pub fn drop_header(&mut self, line: u64, width: usize, column: usize) {
        let is_header =
            |row: &SheetRow| (row.line, row.width) == (line, width) && !row.at(column).is_empty();
        if self.filled == 1 && width < 16 && self.held.last().is_some_and(is_header) {
            self.held.clear();
            self.filled = 0;
        }
    }

    /// The first grid, once so many rows are held that no more can change it.
    pub fn cut_if_full(&mut self) -> Option<Record> {
        (self.held.len() > LOOKAHEAD).then(|| self.cut())?
    }

    /// The first grid, if all its rows have come.
    pub fn cut_if_whole(&mut self) -> Option<Record> {
        let first = self.held.iter().position(|row| !row.is_empty())?;
        // The first rows of a large grid may pass for a small one.
        let width = self.held.iter().map(|row| row.width).max()?;
        let is_whole = Rows(&self.held)
            .placements(first, self.shape)
            .iter()
            .any(|place| place.side + 2 >= width);
        is_whole.then(|| self.cut())?
    }

    /// The first grid or error, as no more rows will come.
    pub fn cut(&mut self) -> Option<Record> {
        let first = self.held.iter().position(|row| !row.is_empty())?;
        let places = Rows(&self.held).placements(first, self.shape);
        let (place, puzzle) = match places.as_slice() {
            // A number alone above a grid is its size.
            [] if self.held[first].width == 1
                && self.held.get(first + 1).is_some_and(|next| next.width > 3) =>
            {
                self.held.drain(..=first);
                return self.cut();
            }
            [] => self.misfit(first),
            [only] => (only.clone(), self.decode(only)),
            several => match several.iter().find(|place| Some(place.rows[0]) == self.gap) {
                Some(usual) if several.iter().all(|place| place.left == usual.left) => {
                    (usual.clone(), self.decode(usual))
                }
                _ => self.choose(several),
            },
        };
        self.gap = Some(place.rows[0]).filter(|_| self.has_cut && puzzle.is_ok());
        (self.has_cut, self.rules) = (true, Rules::default());
        let line = self.held[place.rows[0]].line;
        self.held.drain(..=place.rows[place.rows.len() - 1].max(first));
        self.filled = self.held.iter().filter(|row| !row.is_empty()).count();
        Some(Record { line, puzzle })
    }

    /// The one placement whose clues do not clash.
    fn choose(&mut self, places: &[Placement]) -> (Placement, Result<Puzzle, ReadError>) {
        let read: Vec<_> = places.iter().map(|place| (place.clone(), self.decode(place))).collect();
        let is_sound = |(_, puzzle): &&(_, Result<Puzzle, _>)| {
            puzzle.as_ref().is_ok_and(|puzzle| puzzle.grid.clash().is_none())
        };
        let mut sound = read.iter().filter(is_sound);
        match (sound.next(), sound.next()) {
            (Some(only), None) => only.clone(),
            _ if read[0].1.is_err() => read[0].clone(),
            _ => {
                let line = self.held[places[0].rows[0]].line;
                (places[0].clone(), Err(ReadError { line, kind: SheetError::UnclearEdge.into() }))
            }
        }
    }

    /// The rows from `first` that should have been a grid, and what is wrong with them.
    fn misfit(&mut self, first: usize) -> (Placement, Result<Puzzle, ReadError>) {
        let all = Rows(&self.held);
        let written: Vec<_> = all.written(first).collect();
        let widths = || written.iter().map(|&at| self.held[at].width);
        let commonest = widths().max_by_key(|&width| widths().filter(|&w| w == width).count());
        let longest = widths().max().unwrap_or(0);
        let side = commonest.filter(|_| all.is_marked() || !all.is_ragged()).unwrap_or(longest);
        let side = self.shape.map_or(side, Shape::side).max(1);
        let rows: Vec<_> = written.iter().copied().take(side).collect();
        let misfit =
            |row: usize, found| (rows[row], ReadErrorKind::WrongRowLength { row, found, side });
        let is_off = |at: &usize| {
            let row = &self.held[*at];
            row.entries.len() > side || (row.width < side && !all.is_ragged())
        };
        let (at, kind) = match (rows.iter().position(is_off), Shape::with_side(side)) {
            (Some(row), _) => misfit(row, self.held[rows[row]].width),
            (_, Err(error)) => (first, ReadErrorKind::Shape(error)),
            _ if rows.len() < side => {
                (rows[rows.len() - 1], ReadErrorKind::MissingRows { found: rows.len(), side })
            }
            _ => (first, SheetError::NoGrid { side }.into()),
        };
        let error = ReadError { line: self.held[at].line, kind };
        let is_extra = matches!(error.kind, ReadErrorKind::Sheet(_));
        let rest =
            written.iter().skip(side).take_while(|&&at| is_extra && !self.held[at].is_empty());
        let rows = rows.iter().chain(rest).copied().collect();
        (Placement { rows, left: 0, side }, Err(error))
    }

    fn decode(&mut self, place: &Placement) -> Result<Puzzle, ReadError> {
        let columns = place.left..place.left + place.side;
        let rows = place.rows.iter().map(|&at| {
            let row = &self.held[at];
            Row::spaced(row.line, columns.clone().map(|at| row.at(at).symbol).collect())
        });
        let rows: Vec<_> = rows.collect();
        if matrix::is_foreign(&rows, place.side) {
            return Err(ReadError { line: rows[0].line, kind: ReadErrorKind::UnknownLayout });
        }
        self.decoder.under(self.rules.clone(), |decoder| decoder.matrix(&rows, place.side))
    }
}
