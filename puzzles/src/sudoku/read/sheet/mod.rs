//! Tables, as spreadsheets save them: a puzzle in each row, or a grid with a field for each cell.
//!
//! `line` tells what is no row, and `fields` splits one. For a puzzle in each row, `columns` finds
//! it and `table` reads it. For grids, `grids` holds the rows, and `place` finds each grid among
//! `headings` and empty space.

mod columns;
mod error;
mod fields;
mod grids;
mod headings;
mod line;
mod place;
mod table;
#[cfg(test)]
mod tests;

use std::collections::VecDeque;

pub use self::error::SheetError;

use self::columns::{Columns, Header};
use self::fields::{Fields, GridField};
use self::grids::Grids;
use self::line::{DELIMITERS, declared_delimiter, is_comment, is_frame, is_pencil_row, is_words};
use self::table::RowReader;
use super::rules::Rules;
use super::{Format, Puzzle, ReadError, ReadErrorKind, ReadOptions, Record, caption};
use crate::sudoku::Shape;
use crate::text::{Line, MAX_LINE};

pub(super) struct Sheet {
    options: ReadOptions,
    /// The delimiter of the last row, which is tried first.
    delimiter: u8,
    fields: Fields,
    header: Option<Header>,
    /// Known once a row has had a puzzle.
    columns: Option<Columns>,
    reader: RowReader,
    grids: Grids,
    /// The line and text of a row whose quoted field goes on in the next line.
    open: Option<(u64, Vec<u8>)>,
    /// A cell alone on the last line, which may be a first row with its end left off.
    lone: Option<(u64, Vec<u8>)>,
    /// The last line had delimiters but was no row of a sheet, as with pencil marks between tabs.
    declined: bool,
    ready: VecDeque<Record>,
}

impl Sheet {
    pub fn new(options: ReadOptions) -> Self {
        Self {
            options,
            delimiter: b'\t',
            fields: Fields::default(),
            header: None,
            columns: None,
            reader: RowReader::new(options),
            grids: Grids::new(options),
            open: None,
            lone: None,
            declined: false,
            ready: VecDeque::new(),
        }
    }

    /// Whether no table is under way, so that a plain line of 81 cells need not be offered.
    #[inline]
    pub fn is_idle(&self) -> bool {
        self.header.is_none() && self.columns.is_none() && self.grids.is_empty()
    }

    /// Whether `line` belongs to a table. Records made before a refusal come before that line's.
    pub fn offer(&mut self, line: &Line<'_>) -> bool {
        if !matches!(self.options.format, Format::Auto | Format::Csv) {
            return false;
        }
        let Some(text) = line.text else {
            self.close_rows();
            return false;
        };
        self.continues_field(text) || self.take(line.number, text)
    }

    /// The source has gone quiet, so its writer may be waiting for an answer.
    pub fn pause(&mut self) {
        self.ready.extend(std::iter::from_fn(|| self.grids.cut_if_whole()));
    }

    /// The source has ended.
    pub fn close(&mut self) {
        let is_bare = self.columns.is_none() && self.open.is_none() && self.grids.filled() == 0;
        self.close_rows();
        if let Some(header) = self.header.take().filter(|header| is_bare && header.is_sure()) {
            self.add(header.line, Err(SheetError::HeaderOnly.into()));
        }
    }

    /// The next finished record.
    #[inline]
    pub fn pop(&mut self) -> Option<Record> {
        self.ready.pop_front()
    }

    /// Ends what is under way before a line that states rules. If it is a caption, so does the table.
    pub fn make_way(&mut self, text: &[u8]) {
        self.close_rows();
        if is_words(text) {
            (self.header, self.columns) = (None, None);
        }
    }

    /// Ends what is under way, and any table with it.
    pub fn end_table(&mut self) {
        self.close_rows();
        (self.header, self.columns) = (None, None);
    }

    fn close_rows(&mut self) {
        if let Some((line, _)) = self.open.take() {
            self.add(line, Err(SheetError::OpenQuote.into()));
        }
        self.ready.extend(std::iter::from_fn(|| self.grids.cut()));
        self.grids.clear();
    }

    #[inline]
    fn add(&mut self, line: u64, puzzle: Result<Puzzle, ReadErrorKind>) {
        let puzzle = puzzle.map_err(|kind| ReadError { line, kind });
        self.ready.push_back(Record { line, puzzle });
        self.state(Rules::default());
    }

    /// Takes `rules` for the next record.
    #[inline]
    pub fn state(&mut self, rules: Rules) {
        self.grids.rules = rules;
    }

    /// The puzzle of the row at hand, under the rules that are stated for it.
    #[inline]
    fn read(&self, line: u64, columns: &Columns) -> Result<Puzzle, ReadErrorKind> {
        let mut rules = self.grids.rules.clone();
        for &(column, name) in self.header.iter().flat_map(|header| &header.rules) {
            let value = String::from_utf8_lossy(self.fields.get(column));
            if !value.is_empty() {
                rules.state(line, name, &value);
            }
        }
        if rules.is_empty() {
            return self.reader.read(&self.fields, columns);
        }
        let read = |options| {
            let puzzle = RowReader::new(options).read(&self.fields, columns);
            puzzle.map_err(|kind| ReadError { line, kind })
        };
        rules.apply(self.options, read).map_err(|error| error.kind)
    }

    /// Whether `text` goes on with an open field. A stray quote must not swallow the next puzzles.
    fn continues_field(&mut self, text: &[u8]) -> bool {
        let Some((line, mut row)) = self.open.take() else { return false };
        self.fields.split(text, self.delimiter);
        let closes = memchr::memchr_iter(b'"', text).count() % 2 == 1;
        let is_row = !closes && self.fields.iter().any(|field| GridField::of(field).is_some());
        if is_row || row.len() + text.len() >= MAX_LINE {
            self.add(line, Err(SheetError::OpenQuote.into()));
            return false;
        }
        row.push(b'\n');
        row.extend_from_slice(text);
        if closes {
            return self.take(line, &row);
        }
        self.open = Some((line, row));
        true
    }

    fn take(&mut self, line: u64, text: &[u8]) -> bool {
        let (lone, declined) = (self.lone.take(), std::mem::take(&mut self.declined));
        let trimmed = text.trim_ascii();
        if is_frame(trimmed) {
            self.close_rows();
            return false;
        }
        if is_comment(line, trimmed, self.delimiter, self.header.as_ref(), self.columns.is_some()) {
            return false;
        }
        if self.columns.is_some() && self.take_known_row(line, text) {
            return true;
        }
        if text.contains(&b'"') && (self.header.is_some() || self.columns.is_some()) {
            self.fields.split(text, self.delimiter);
            if self.fields.is_open() {
                self.open = Some((line, text.to_vec()));
                return true;
            }
        }
        if self.is_idle() && is_pencil_row(text) {
            self.declined = true;
            return false;
        }
        if let Some(delimiter) = declared_delimiter(text) {
            self.delimiter = delimiter;
            return true;
        }
        let others = DELIMITERS.into_iter().filter(|&other| other != self.delimiter);
        // Tabs may only indent a row of a large matrix, which looks like a small puzzle.
        let may_be_row = trimmed.len() <= Shape::MAX_SIDE && GridField::of(trimmed).is_some();
        let inner = if may_be_row { trimmed } else { text };
        let present = |delimiter: &u8| inner.contains(delimiter);
        let delimiters: Vec<u8> =
            [self.delimiter].into_iter().chain(others).filter(present).collect();
        let Some(&likeliest) = delimiters.first() else { return self.take_unsplit(line, text) };

        for &delimiter in &delimiters {
            self.fields.split(text, delimiter);
            let is_row = self.take_first_row(line) || (!declined && self.take_cells(line, &lone));
            if is_row {
                self.delimiter = delimiter;
                // Tabs alone may be a blank line between plain grids.
                return !trimmed.is_empty();
            }
        }
        self.close_rows();
        self.fields.split(text, likeliest);
        let header = Header::of(line, &self.fields);
        let named = self.header.as_ref().and_then(Columns::named);
        if let Some(columns) =
            self.columns.clone().or(named).filter(|_| !header.starts_table(self.header.as_ref()))
        {
            return self.take_row(line, columns);
        }
        self.columns = None;
        self.header = Some(header).filter(|header| header.is_sure() || is_words(text));
        self.delimiter = likeliest;
        self.declined = self.header.is_none();
        !self.declined
    }

    /// The columns of a [firm](Header::is_firm) header.
    fn named(&self) -> Option<Columns> {
        self.header.as_ref().filter(|header| header.is_firm()).and_then(Columns::named)
    }

    /// A row with the puzzle where the rows before had it. Others are looked at afresh.
    #[inline]
    fn take_known_row(&mut self, line: u64, text: &[u8]) -> bool {
        let Some(columns) = &self.columns else { return false };
        self.fields.split(text, self.delimiter);
        let has_header = self.header.as_ref().is_some_and(Header::is_sure);
        let puzzle = self.fields.get(columns.puzzle.start);
        let may_have_solution = columns.puzzle.len() == 1 && text.len() > 2 * puzzle.len();
        if self.fields.is_open()
            || (self.fields.len() == 1 && !has_header)
            || (columns.solution.is_none() && may_have_solution)
        {
            return false;
        }
        if self.fields.is_blank() {
            return true;
        }
        match self.read(line, columns) {
            // A header or another table may start here.
            Err(_) if Header::of(line, &self.fields).starts_table(self.header.as_ref()) => false,
            Err(_) if self.fields.len() == 1 => false,
            // The row before may have been shifted by a stray delimiter.
            Err(_) if self.named().is_some_and(|named| named.puzzle != columns.puzzle) => false,
            Err(_) if columns.solution.is_none() && !has_header => false,
            puzzle => {
                self.add(line, puzzle);
                true
            }
        }
    }

    /// A row that shows by itself where its puzzle is.
    fn take_first_row(&mut self, line: u64) -> bool {
        let untitled = Header::default();
        let header = self.header.as_ref().unwrap_or(&untitled);
        let own = Header::of(line, &self.fields);
        let may_be_cells = self.grids.filled() <= usize::from(header.is_wide()) && !own.is_wide();
        let cells = || Columns::of_cells(&self.fields, header, self.options.shape);
        let columns = match Columns::of_row(&self.fields, header) {
            None if may_be_cells => cells().map(Ok).inspect(|_| self.grids.clear()),
            columns => columns,
        };
        let Some(columns) = columns else { return false };
        if let (Ok(columns), None) = (&columns, &self.columns) {
            self.classify_line_above(line, columns.puzzle.start);
        }
        self.close_rows();
        let columns = columns.map_err(ReadErrorKind::from);
        let puzzle = columns.clone().and_then(|columns| self.read(line, &columns));
        self.columns = columns.ok();
        self.add(line, puzzle);
        true
    }

    /// Decides the line above a table's first row. With as many fields, it is a header if it names
    /// the puzzles' `column`, even by a letter or a number, and otherwise a row without its puzzle.
    fn classify_line_above(&mut self, line: u64, column: usize) {
        self.grids.drop_header(line - 1, self.fields.len(), column);
        let is_row =
            |header: &mut Header| header.len() == self.fields.len() && header.lacks(column);
        if let Some(header) = self.header.take_if(is_row) {
            self.add(header.line, Err(SheetError::NoPuzzle { column }.into()));
        }
    }

    /// A row of a grid, or its headings.
    fn take_cells(&mut self, line: u64, lone: &Option<(u64, Vec<u8>)>) -> bool {
        if self.fields.is_blank() {
            self.push_cells(line);
            return true;
        }
        let has_header = self.header.as_ref().is_some_and(Header::is_sure) && self.grids.is_empty();
        let in_table = self.columns.is_some()
            || (has_header && (self.fields.len() < 4 || self.named().is_some()));
        let own = Header::of(line, &self.fields);
        let is_too_wide = own.is_wide() && self.fields.len() > Shape::MAX_SIDE + 2;
        if !headings::is_grid_row(&self.fields)
            || is_too_wide
            || (in_table && self.fields.len() < 6)
        {
            return false;
        }
        // Sixteen numbered columns may head a 16x16 or a 4x4 in each row.
        self.header = Some(own).filter(Header::is_wide);
        self.columns = None;
        if let Some((line, text)) = lone {
            let mut fields = Fields::default();
            fields.split(text, self.delimiter);
            self.grids.push(*line, &fields);
        }
        self.push_cells(line);
        true
    }

    fn push_cells(&mut self, line: u64) {
        self.grids.push(line, &self.fields);
        self.ready.extend(self.grids.cut_if_full());
    }

    fn take_row(&mut self, line: u64, columns: Columns) -> bool {
        self.add(line, self.read(line, &columns));
        self.columns = Some(columns);
        true
    }

    /// A line without a delimiter: a row that has only its first field, or none of a table's.
    fn take_unsplit(&mut self, line: u64, text: &[u8]) -> bool {
        self.fields.split(text.trim_ascii(), self.delimiter);
        let field = self.fields.get(0);
        let is_cell = fields::cell(field).is_some();
        let is_rule =
            field.len() > 2 && field.len() < 81 && field.iter().all(|b| b"-=+ ".contains(b));
        if field.is_empty() || (self.grids.filled() > 0 && is_cell) {
            if self.columns.is_none() {
                self.push_cells(line);
            }
            return is_cell && !text.trim_ascii().is_empty();
        }
        if is_rule && self.grids.filled() > 0 {
            return true;
        }
        if str::from_utf8(field).is_ok_and(caption::is_remark) {
            return false;
        }
        let is_name = Header::is_lone_name(field);
        let is_marked = field.len() < text.trim_ascii().len();
        let is_sheets = self.header.is_some()
            || is_marked
            || fields::rounded_length(field).is_some_and(|n| n != field.len());
        // A shorter line may be a row of a large matrix.
        let is_whole = |grid: GridField| is_marked || grid.cells > Shape::MAX_SIDE;
        let is_puzzle = is_sheets && GridField::of(field).is_some_and(is_whole);
        let columns = self.columns.clone().or_else(|| self.named());
        let is_cut_short = columns.as_ref().is_some_and(|columns| columns.puzzle.start > 0);
        if is_cell && !is_cut_short {
            self.lone = Some((line, text.to_vec()));
            return false;
        }
        self.close_rows();
        self.columns = None;
        match columns {
            _ if is_puzzle => {
                self.take_row(line, Columns { puzzle: 0..1, solution: None, rating: None })
            }
            Some(columns) if is_cut_short && self.header.is_some() => self.take_row(line, columns),
            _ if !is_name && self.named().is_some() => false,
            _ => {
                self.header = is_name.then(|| Header::of(line, &self.fields));
                is_name
            }
        }
    }
}
