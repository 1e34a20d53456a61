//! Lines to records: which lines are a puzzle each, and which are the rows of one matrix.
//!
//! A line is held only while it may be a row of an unfinished matrix, so a record comes out as
//! soon as it is certain, and a bad one does not take its neighbours with it.

use std::mem;

use super::assemble::Assembler;
use super::decode::Decoder;
use super::held::{Held, MAX_TYPO, is_about_as_long, is_border_beside};
use super::library::LibraryLine;
use super::row::{Content, Row};
use super::rules::Rules;
use super::section::MarksSection;
use super::solution::{LastLine, with_solution};
use super::symbol::Symbol;
use super::unparsed::LineClass;
use super::{
    Format, Puzzle, ReadError, ReadErrorKind, ReadOptions, Record, caption, link, marks, matrix,
    share,
};
use crate::sudoku::{Grid, Shape};
use crate::text::Line;

pub(super) struct Grouper {
    decoder: Decoder,
    held: Held,
    /// What is stated about the held rows, or else the next record.
    rules: Rules,
    after_gap: bool,
    options: ReadOptions,
    /// How many lines came before the first cells.
    opening: u64,
    /// The last matrix, with those that no gap parts from it.
    stack: Option<Stack>,
    last_line: LastLine,
    /// The last line of words.
    last_words: u64,
    /// The last one-line puzzle, if a line above it gave its rules. They may be meant for more.
    ruled_line: Option<u64>,
    section: Option<MarksSection>,
    assembler: Assembler,
}

#[derive(Clone, Copy)]
struct Stack {
    last_line: u64,
    side: usize,
    rows: usize,
}

impl Grouper {
    pub fn new(options: ReadOptions) -> Self {
        Self {
            decoder: Decoder::new(options),
            held: Held::new(options.shape),
            rules: Rules::default(),
            after_gap: false,
            options,
            opening: 0,
            stack: None,
            last_line: LastLine::default(),
            last_words: 0,
            ruled_line: None,
            section: None,
            assembler: Assembler::default(),
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Record> {
        self.assembler.pop()
    }

    #[inline]
    pub fn holds_nothing(&self) -> bool {
        self.held.rows.is_empty()
            && self.rules.is_empty()
            && self.ruled_line.is_none()
            && self.section.is_none()
            && self.assembler.holds_nothing()
    }

    /// Takes note of a one-line puzzle, in case its solution follows.
    #[inline]
    pub fn note_line(&mut self, grid: &Grid) {
        self.last_line.remember(grid);
        self.assembler.note_line();
    }

    /// Whether `grid` only solves the line before. A bare line is a record even so, as whoever
    /// wrote it may be waiting for its answer.
    fn is_last_solution(&self, grid: &Grid) -> bool {
        self.options.format != Format::Line && self.last_line.is_solved_by(grid)
    }

    /// Whether `line` is part of a `[PencilMarks]` section, whose commas make no spreadsheet.
    pub fn takes_section(&mut self, line: &Line<'_>) -> bool {
        if let (Some(section), Some(text)) = (&mut self.section, line.text)
            && section.take(line.number, &String::from_utf8_lossy(text))
        {
            return true;
        }
        self.close_section();
        self.section = line.text.and_then(|text| MarksSection::opened_by(line.number, text));
        if self.section.is_some() {
            self.close_rows();
        }
        self.section.is_some()
    }

    #[inline]
    fn close_section(&mut self) {
        if let Some(section) = self.section.take() {
            self.assembler.mark(&section);
        }
    }

    /// Queues a record that was made elsewhere, after those of the held lines.
    pub fn add(&mut self, record: Record) {
        self.close_rows();
        self.take_whole(record);
    }

    /// Takes a line. One that `had_rules` is no row of a matrix.
    pub fn push(&mut self, line: &Line<'_>, had_rules: bool) {
        let number = line.number;
        let opens = self.opening + 1 == number;
        let Some(bytes) = line.text else {
            self.close_rows();
            return self.refuse(number, ReadErrorKind::LineTooLong);
        };
        let text = String::from_utf8_lossy(bytes);
        if self.held.rows.is_empty() && self.assembler.takes_move(number, text.trim()) {
            return;
        }
        if let Some(puzzle) = whole_line(number, &text, &mut self.decoder) {
            self.close_rows();
            // A link often comes in a message.
            if super::is_link(bytes) {
                self.assembler.expect_titles();
            }
            let puzzle = match self.rules.is_empty() {
                true => puzzle,
                false => {
                    self.decode(|decoder| whole_line(number, &text, decoder).unwrap_or(puzzle))
                }
            };
            return self.take_whole(Record { line: number, puzzle });
        }
        match Content::of(number, bytes) {
            // Some programs put the box size or a count on a line before the grid.
            Content::Cells(_) if opens && is_count(text.trim()) => {
                self.assembler.expect_titles();
                self.push_words(number, text.trim());
            }
            Content::Cells(row) if self.options.format == Format::Candidates => {
                return self.push_marks(row, &text);
            }
            Content::Cells(row) if had_rules => {
                let puzzle = self.decode(|decoder| decoder.line(&row));
                return self.take_whole(Record { line: number, puzzle });
            }
            Content::Cells(row) => return self.push_row(row),
            Content::Gap => {
                self.push_gap();
                if self.held.rows.is_empty() && text.trim_start().starts_with("*-") {
                    self.assembler.frame();
                }
            }
            Content::Words(words) => {
                self.close_rows();
                if opens && !words.starts_with(char::is_lowercase) {
                    self.assembler.expect_titles();
                }
                self.push_words(number, &words);
            }
        }
        self.opening += u64::from(opens);
    }

    /// Takes `rules` for the next record.
    pub fn state(&mut self, rules: Rules) {
        self.close_rows();
        self.rules.extend(rules);
    }

    /// The stated rules, unless their record has begun.
    pub fn unused_rules(&self) -> Rules {
        if self.held.rows.len() < 4 { self.rules.clone() } else { Rules::default() }
    }

    fn decode(
        &mut self,
        decode: impl FnOnce(&mut Decoder) -> Result<Puzzle, ReadError>,
    ) -> Result<Puzzle, ReadError> {
        self.decoder.under(mem::take(&mut self.rules), decode)
    }

    /// The source has gone quiet, so its writer may be waiting for an answer.
    pub fn pause(&mut self) {
        if self.section.as_ref().is_some_and(|section| !section.is_whole()) {
            return;
        }
        if self.held.is_full() || !self.held.rows.iter().any(|row| self.held.is_surely_row(row)) {
            self.close_section();
            self.close_rows();
            self.assembler.close();
        }
    }

    /// The source has ended.
    pub fn close(&mut self) {
        self.close_section();
        self.close_rows();
        self.assembler.close();
    }

    /// Makes records of the held lines, since no more rows will join them.
    fn close_rows(&mut self) {
        matrix::drop_labels(&mut self.held.rows);
        let side = self.held.side();
        let rows = mem::take(&mut self.held.rows);
        let Some(first) = rows.first() else { return };
        let above = self.stack.take().filter(|stack| stack.last_line + 1 == first.line);
        if let Some(Stack { side, rows: count, .. }) = above
            && rows.len() < side
            && 2 * rows.iter().filter(|row| row.len() == side && !row.is_dashes()).count()
                > rows.len()
        {
            let kind = ReadErrorKind::SurplusRows { found: count + rows.len(), side };
            if self.assembler.fail_stack(first.line, kind) {
                return;
            }
        }
        let is_matrix = match self.options.format {
            Format::Grid => Ok(!rows.iter().all(Row::is_dashes)),
            _ => self.held.is_matrix(&rows, side, self.rules.shape),
        };
        match is_matrix {
            Ok(true) => self.take_matrix(&rows, side, above.filter(|stack| stack.side == side)),
            Ok(false) => rows.iter().for_each(|row| self.take_alone(row)),
            Err(kind) => self.refuse(first.line, kind),
        }
    }

    fn take_matrix(&mut self, rows: &[Row], side: usize, above: Option<Stack>) {
        let (line, last_line) = (rows[0].line, rows[rows.len() - 1].line);
        if let [row] = rows
            && matrix::is_heading(row)
        {
            return self.take_alone(row);
        }
        let puzzle = self.decode(|decoder| decoder.matrix(rows, side));
        let is_last_solution =
            puzzle.as_ref().is_ok_and(|puzzle| self.is_last_solution(&puzzle.grid));
        // The assembler holds a matrix, and joins its solution to it.
        self.last_line.forget();
        if self.options.format != Format::Grid && matrix::is_foreign(rows, side) {
            self.assembler.push_unparsed(
                LineClass::Foreign,
                Record::refused(line, ReadErrorKind::UnknownLayout),
            );
        } else if 2 * rows.iter().filter(|row| is_about_as_long(row, side)).count() <= side {
            self.assembler.push_unparsed(LineClass::Fragment, Record { line, puzzle });
        } else if !is_last_solution {
            let rows = rows.len() + above.map_or(0, |stack| stack.rows);
            self.stack = Some(Stack { last_line, side, rows });
            self.assembler.matrix(Record { line, puzzle }, above.is_some());
        }
    }

    fn push_gap(&mut self) {
        self.after_gap = true;
        if self.held.is_full() && !self.held.may_have_caption() {
            self.close_rows();
        }
    }

    fn push_words(&mut self, line: u64, text: &str) {
        self.last_words = line;
        if caption::is_remark(text) || self.assembler.takes_heading(text) {
            return;
        }
        let is_known = self.options.is_variant_set || self.rules.variant.is_some();
        let (class, kind) = caption::classify(text, is_known);
        if class == LineClass::Damaged {
            self.rules = Rules::default();
        }
        self.assembler.push_unparsed(class, Record::refused(line, kind));
    }

    /// A line of cells where only pencil marks will do.
    fn push_marks(&mut self, row: Row, text: &str) {
        match Row::of_marks(row.line, text, marks::of_stated_words) {
            Some(row) => self.push_row(row),
            None if row.len() == 729 => self.push_row(row),
            None if row.is_dashes() => self.push_gap(),
            // The other rows of its grid would be an error each.
            None if !self.held.rows.is_empty() && !self.held.is_full() => self.push_row(row),
            None => {
                self.close_rows();
                self.refuse(row.line, ReadErrorKind::NotPencilMarks);
            }
        }
    }

    fn push_row(&mut self, mut row: Row) {
        if row.is_dashes() {
            if self.held.rows.iter().any(|held| is_border_beside(&row, held)) {
                return self.push_gap();
            }
        } else if self.held.rows.iter().all(|held| is_border_beside(held, &row)) {
            self.close_rows();
        }
        row.after_gap = mem::take(&mut self.after_gap);

        if self.is_whole_puzzle(&row) {
            self.close_rows();
            return self.take_alone(&row);
        }
        if self.held.is_full() {
            let last = &self.held.rows[self.held.rows.len() - 1];
            let goes_on = row.len() == last.len() && (last.after_gap || !row.after_gap);
            if goes_on && self.held.may_have_caption() {
                let caption = self.held.rows.remove(0);
                self.take_alone(&caption);
            } else {
                // The rows since the last gap run on, so they begin a grid and do not end one.
                let gap = self.held.rows.iter().rposition(|held| held.after_gap);
                let start = gap.filter(|_| !row.after_gap && !self.held.has_even_bands());
                let next = self
                    .held
                    .rows
                    .split_off(start.filter(|&at| at > 0).unwrap_or(self.held.rows.len()));
                self.close_rows();
                self.held.rows = next;
            }
        }
        self.held.rows.push(row);
        if self.held.is_full() && self.held.has_even_bands() && !self.held.may_have_caption() {
            self.close_rows();
        }
    }

    /// Whether `row` is no row of a matrix, but a puzzle or an attempt at one.
    fn is_whole_puzzle(&self, row: &Row) -> bool {
        match self.options.format {
            Format::Line => true,
            Format::Grid => false,
            _ => self.held.excludes(row),
        }
    }

    /// A line of cells that is no row of a matrix.
    fn take_alone(&mut self, row: &Row) {
        // Dashes under words underline them, however many there are.
        let underlines = self.last_words + 1 == row.line && row.line > 1;
        if row.is_dashes() && (underlines || row.as_puzzle().is_none()) && row.len() < 81 {
            return;
        }
        let puzzle = self.decoder.under(self.rules.clone(), |decoder| decoder.line(row));
        let record = Record { line: row.line, puzzle };
        let is_cell = |s: &&Symbol| matches!(s, Symbol::Number(_) | Symbol::Blank(_));
        let cells = row.symbols.iter().filter(is_cell).count();
        let has_text = cells < row.len();
        let is_near =
            |side: usize| row.len().abs_diff(side * side) <= MAX_TYPO.max(side * side / 12);
        let is_attempt = [4, 6, 8, 9, 10, 12, 16, 25, 27, 36].into_iter().any(is_near)
            && (row.len() - cells <= row.len() / 12 || row.len() > Shape::MAX_SIDE);
        if record.puzzle.is_ok() && self.rules.is_empty() && self.ruled_line == Some(row.line - 1) {
            let cause =
                "the rules above hold for one puzzle: state them at the end of each line".into();
            self.ruled_line = None;
            self.refuse(row.line, ReadErrorKind::Rule { cause });
        } else if record.puzzle.is_ok() || is_attempt || self.options.format == Format::Line {
            self.ruled_line = self.rules.changes(self.options).then_some(row.line);
            self.take_whole(record);
        } else if row.len() < 16 || (has_text && row.len() < 60) {
            self.assembler.push_unparsed(LineClass::Label, record);
        } else {
            self.rules = Rules::default();
            let unknown = || Record::refused(row.line, ReadErrorKind::UnknownLayout);
            // Letters without a dot are more likely a code, as in SudokuWiki's positions.
            let is_code = has_text && !row.symbols.contains(&Symbol::Blank('.'));
            self.assembler
                .push_unparsed(LineClass::Fragment, if is_code { unknown() } else { record });
        }
    }

    fn take_whole(&mut self, record: Record) {
        self.rules = Rules::default();
        let is_headed = self.assembler.take_solution_heading();
        match &record.puzzle {
            Ok(puzzle) if is_headed && self.last_line.is_contradicted_by(&puzzle.grid) => {
                self.last_line.forget();
                return self.refuse(record.line, ReadErrorKind::Mismatch);
            }
            Ok(puzzle) if puzzle.stated_solution().is_some() => self.last_line.forget(),
            Ok(puzzle) if is_headed && self.is_last_solution(&puzzle.grid) => {
                return self.last_line.forget();
            }
            Ok(puzzle) => self.last_line.remember(&puzzle.grid),
            Err(_) => self.last_line.forget(),
        }
        match &record.puzzle {
            Ok(_) => self.assembler.line(record),
            Err(error) => self.assembler.push_unparsed(class_of(&error.kind), record),
        }
    }

    fn refuse(&mut self, line: u64, kind: ReadErrorKind) {
        self.rules = Rules::default();
        self.assembler.push_unparsed(LineClass::Damaged, Record::refused(line, kind));
    }
}

/// The record of a library line, a link, a game ID, or a puzzle with its solution beside it.
fn whole_line(line: u64, text: &str, decoder: &mut Decoder) -> Option<Result<Puzzle, ReadError>> {
    #[cfg(feature = "formats")]
    if let Some(puzzle) = super::fpuzzles::read(line, text, decoder.options) {
        return Some(puzzle);
    }
    share::read(line, text, decoder.options)
        .or_else(|| LibraryLine::of(text).map(|library| library.decode(line, decoder)))
        .or_else(|| link::read(line, text, decoder.options))
        .or_else(|| with_solution(line, text, decoder))
}

/// What an error in a whole line or a sheet says of its text.
fn class_of(kind: &ReadErrorKind) -> LineClass {
    use super::SheetError::{NoGrid, NoPuzzle};
    match kind {
        // The rest of a link may be on the next line, which must not take the blame.
        ReadErrorKind::UnknownLayout | ReadErrorKind::DamagedLink => LineClass::Foreign,
        ReadErrorKind::Shape(_) | ReadErrorKind::Sheet(NoGrid { .. } | NoPuzzle { .. }) => {
            LineClass::Fragment
        }
        _ => LineClass::Damaged,
    }
}

/// Whether `text` is a number or two, too short for a puzzle and not as long as any grid's row.
fn is_count(text: &str) -> bool {
    let digits = text.replacen(' ', "", 1);
    matches!(digits.len(), 1..=3 | 5 | 7) && digits.bytes().all(|byte| byte.is_ascii_digit())
}
