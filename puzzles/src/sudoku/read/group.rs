//! Lines to records: which lines are a puzzle each, and which are the rows of one matrix.
//!
//! A line is held only while it may be a row of an unfinished matrix, so a record comes out as
//! soon as it is certain, and a bad one does not take its neighbours with it.

use std::cmp::Reverse;
use std::mem;

use super::decode::Decoder;
use super::library::LibraryLine;
use super::outline::Outline;
use super::row::{Content, Row, Symbol, has_repeat, shape_with_cells};
use super::rules::Rules;
use super::section::MarksSection;
use super::sequel::LastLine;
use super::{Format, Puzzle, ReadError, ReadErrorKind, ReadOptions, Record, link, marks};
use crate::sudoku::{Grid, Shape};
use crate::text::Line;

/// The most cells that a mistyped row is likely to gain or lose.
const SLIP: usize = 2;

pub(super) struct Grouper {
    shape: Option<Shape>,
    decoder: Decoder,
    held: Vec<Row>,
    /// What is stated about the held rows, or else the next record.
    rules: Rules,
    after_gap: bool,
    options: ReadOptions,
    /// How many lines came before the first cells.
    opening: u64,
    /// The last line and the side of the last matrix.
    last_row: Option<(u64, usize)>,
    last_line: LastLine,
    section: Option<MarksSection>,
    outline: Outline,
}

impl Grouper {
    pub fn new(options: ReadOptions) -> Self {
        Self {
            shape: options.shape,
            decoder: Decoder::new(options),
            held: Vec::new(),
            rules: Rules::default(),
            after_gap: false,
            options,
            opening: 0,
            last_row: None,
            last_line: LastLine::default(),
            section: None,
            outline: Outline::default(),
        }
    }

    #[inline]
    pub fn pop(&mut self) -> Option<Record> {
        self.outline.pop()
    }

    #[inline]
    pub fn holds_nothing(&self) -> bool {
        self.held.is_empty()
            && self.rules.is_empty()
            && self.section.is_none()
            && self.outline.holds_nothing()
    }

    /// Takes note of a one-line puzzle, in case its solution follows.
    #[inline]
    pub fn note_line(&mut self, grid: &Grid) {
        self.last_line.remember(grid);
    }

    /// Whether `grid` only solves the line before. A bare line is a record even so, as whoever
    /// wrote it may be waiting for its answer.
    fn is_sequel(&self, grid: &Grid) -> bool {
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
            self.outline.mark(&section);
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
        if let Some(puzzle) = whole_line(number, &text, &mut self.decoder) {
            self.close_rows();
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
                self.outline.expect_titles();
                self.outline.words(number, text.trim());
            }
            Content::Cells(row) if self.options.format == Format::Candidates => {
                return self.push_marks(row, &text);
            }
            Content::Cells(row) if had_rules => return self.take_alone(&row),
            Content::Cells(row) => return self.push_row(row),
            Content::Gap => {
                self.push_gap();
                if self.held.is_empty() && text.trim_start().starts_with("*-") {
                    self.outline.frame();
                }
            }
            Content::Words(words) => {
                self.close_rows();
                if opens && !words.starts_with(char::is_lowercase) {
                    self.outline.expect_titles();
                }
                if self.outline.words(number, &words) {
                    self.rules = Rules::default();
                }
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
        if self.held.iter().all(Row::is_dashes) { self.rules.clone() } else { Rules::default() }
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
        if self.is_full() || !self.held.iter().any(|row| self.is_surely_row(row)) {
            self.close_section();
            self.close_rows();
            self.outline.close();
        }
    }

    /// The source has ended.
    pub fn close(&mut self) {
        self.close_section();
        self.close_rows();
        self.outline.end();
    }

    /// Makes records of the held lines, since no more rows will join them.
    fn close_rows(&mut self) {
        let side = self.side();
        let rows = mem::take(&mut self.held);
        let Some(first) = rows.first() else { return };
        if let Some((last, side)) = self.last_row.take()
            && first.line == last + 1
            && rows.len() <= SLIP
            && rows.iter().all(|row| row.len() == side && !row.is_dashes())
        {
            let kind = ReadErrorKind::SurplusRows { found: side + rows.len(), side };
            if self.outline.spoil(ReadError { line: first.line, kind }) {
                return;
            }
        }
        let sure = rows.iter().filter(|row| self.is_surely_row(row)).count();
        let small = shape_with_cells(side).filter(|_| {
            self.shape.is_none() && self.rules.shape.is_none_or(|shape| shape.side() != side)
        });

        let is_matrix = match (small, Shape::with_side(side)) {
            _ if self.options.format == Format::Grid => !rows.iter().all(Row::is_dashes),
            (Some(small), Ok(large)) if rows.len() == side => {
                let column = |index| rows.iter().filter_map(move |row| row.symbols.get(index));
                let clashes = (0..side).any(|index| has_repeat(column(index).copied()));
                if sure == 0 && !clashes {
                    return self.refuse(first.line, ReadErrorKind::AmbiguousSize { large, small });
                }
                !clashes || 2 * sure > side
            }
            (Some(_), _) => sure > 1 && 2 * sure > rows.len(),
            _ if side < 4 || (rows.len() < side && rows.iter().all(Row::is_dashes)) => false,
            // A few long lines, or lines of any length, are more likely puzzles that were cut short.
            _ => {
                let alike = rows.iter().filter(|row| is_about_as_long(row, side)).count();
                4 * alike > side || (sure.min(alike) == rows.len() && (sure > 1 || side <= 9))
            }
        };
        if is_matrix {
            let puzzle = self.decode(|decoder| decoder.matrix(&rows, side));
            self.last_row = rows.last().map(|row| (row.line, side));
            if !puzzle.as_ref().is_ok_and(|puzzle| self.is_sequel(&puzzle.grid)) {
                self.outline.matrix(Record { line: first.line, puzzle });
            }
            // The outline holds a matrix, and joins its solution to it.
            self.last_line.forget();
        } else {
            rows.iter().for_each(|row| self.take_alone(row));
        }
    }

    fn push_gap(&mut self) {
        self.after_gap = true;
        if self.is_full() {
            self.close_rows();
        }
    }

    /// A line of cells where only pencil marks will do.
    fn push_marks(&mut self, row: Row, text: &str) {
        match Row::of_marks(row.line, text, marks::of_stated_words) {
            Some(row) => self.push_row(row),
            None if row.len() == 729 => self.push_row(row),
            None if row.is_dashes() => self.push_gap(),
            // The other rows of its grid would be an error each.
            None if !self.held.is_empty() && !self.is_full() => self.push_row(row),
            None => {
                self.close_rows();
                self.refuse(row.line, ReadErrorKind::NotPencilMarks);
            }
        }
    }

    fn push_row(&mut self, mut row: Row) {
        if row.is_dashes() {
            if self.held.iter().any(|held| is_border_beside(&row, held)) {
                return self.push_gap();
            }
        } else if self.held.iter().all(|held| is_border_beside(held, &row)) {
            self.close_rows();
        }
        row.after_gap = mem::take(&mut self.after_gap);

        if self.is_whole_puzzle(&row) {
            self.close_rows();
            return self.take_alone(&row);
        }
        if self.is_full() {
            // The rows since the last gap run on, so they begin a grid and do not end one.
            let start = self.held.iter().rposition(|held| held.after_gap).unwrap_or(0);
            let next = self.held.split_off(start);
            self.close_rows();
            self.held = next;
        } else if let [only] = self.held.as_slice()
            && only.len() >= 2 * row.len()
        {
            self.close_rows();
        }
        self.held.push(row);
        if self.is_full() && self.has_even_bands() {
            self.close_rows();
        }
    }

    /// Whether `row` is no row of a matrix, but a puzzle or an attempt at one.
    fn is_whole_puzzle(&self, row: &Row) -> bool {
        match self.options.format {
            Format::Line => return true,
            Format::Grid => return false,
            _ => {}
        }
        if let Some(shape) = self.shape {
            return row.len() >= 2 * shape.side();
        }
        let like_it =
            |held: &&Row| held.len().abs_diff(row.len()) <= SLIP && self.is_surely_row(held);
        let in_matrix = self.held.iter().filter(like_it).count() > 1;
        !in_matrix && (row.len() > Shape::MAX_SIDE || (row.as_puzzle().is_some() && row.repeats()))
    }

    /// Whether `row` makes sense as a row of a matrix, and not as a whole puzzle.
    fn is_surely_row(&self, row: &Row) -> bool {
        let fits = match self.shape {
            Some(shape) => row.len() == shape.side(),
            None => Shape::with_side(row.len()).is_ok(),
        };
        // Bars in a whole puzzle would part its rows, as they part the boxes of a large row.
        fits && !row.repeats()
            && (self.shape.is_some() || row.boxes > 1 || row.as_puzzle().is_none())
    }

    /// The side of the held matrix: the commonest length of its rows, or the first on a tie.
    fn side(&self) -> usize {
        let lengths = || self.held.iter().map(Row::len);
        let rarity = |&length: &usize| Reverse(lengths().filter(|&other| other == length).count());
        self.shape.map(Shape::side).or_else(|| lengths().min_by_key(rarity)).unwrap_or(0)
    }

    fn is_full(&self) -> bool {
        self.held.len() >= self.side().clamp(4, Shape::MAX_SIDE)
    }

    /// Whether the held rows have no gaps, or gaps only where bands would end.
    fn has_even_bands(&self) -> bool {
        let gaps = || self.held.iter().enumerate().skip(1);
        gaps().find(|(_, row)| row.after_gap).is_none_or(|(band, _)| {
            self.held.len().is_multiple_of(band)
                && gaps().all(|(index, row)| row.after_gap == index.is_multiple_of(band))
        })
    }

    fn take_alone(&mut self, row: &Row) {
        let is_border = row.is_dashes() && row.len() <= 80 && row.as_puzzle().is_none();
        if !is_border {
            let puzzle = self.decode(|decoder| decoder.line(row));
            self.take_whole(Record { line: row.line, puzzle });
        }
    }

    fn take_whole(&mut self, record: Record) {
        self.rules = Rules::default();
        let is_headed = self.outline.take_solution_heading();
        match &record.puzzle {
            Ok(puzzle) if is_headed && self.last_line.is_contradicted_by(&puzzle.grid) => {
                self.last_line.forget();
                return self.refuse(record.line, ReadErrorKind::Mismatch);
            }
            Ok(puzzle) if puzzle.stated_solution().is_some() => self.last_line.forget(),
            Ok(puzzle) if is_headed && self.is_sequel(&puzzle.grid) => {
                return self.last_line.forget();
            }
            Ok(puzzle) => self.note_line(&puzzle.grid),
            Err(_) => self.last_line.forget(),
        }
        self.outline.line(record);
    }

    fn refuse(&mut self, line: u64, kind: ReadErrorKind) {
        self.rules = Rules::default();
        self.outline.line(Record { line, puzzle: Err(ReadError { line, kind }) });
    }
}

/// The record of a library line, a link, a game ID, or a puzzle with its solution beside it.
fn whole_line(line: u64, text: &str, decoder: &mut Decoder) -> Option<Result<Puzzle, ReadError>> {
    LibraryLine::of(text)
        .map(|library| library.decode(line, decoder))
        .or_else(|| link::read(line, text, decoder.options))
        .or_else(|| with_solution(line, text, decoder))
}

fn with_solution(
    line: u64,
    text: &str,
    decoder: &mut Decoder,
) -> Option<Result<Puzzle, ReadError>> {
    let text = text.split('#').next()?;
    let long: Vec<&str> =
        text.split([' ', '\t', '|', ':']).filter(|word| word.len() >= 81).collect();
    let &[clues, solution] = long.as_slice() else { return None };
    let mut read = |word: &str| match Content::of(line, word.as_bytes()) {
        Content::Cells(row) => Some(decoder.line(&row)),
        _ => None,
    };
    let (mut puzzle, solution) = match (read(clues)?, read(solution)?) {
        (Ok(puzzle), Ok(solution)) => (puzzle, solution.grid),
        (Err(error), _) | (_, Err(error)) => return Some(Err(error)),
    };
    if solution.values().contains(&0) {
        return None;
    } else if !solution.solves(&puzzle.grid) {
        return Some(Err(ReadError { line, kind: ReadErrorKind::Mismatch }));
    }
    puzzle.edit(|extras| extras.solution = Some(solution));
    Some(Ok(puzzle))
}

/// Whether `text` is a number or two, too short for a puzzle and not as long as any grid's row.
fn is_count(text: &str) -> bool {
    let digits = text.replacen(' ', "", 1);
    matches!(digits.len(), 1..=3 | 5 | 7) && digits.bytes().all(|byte| byte.is_ascii_digit())
}

/// Whether `row` has `side` cells, or misses that by a slip and is no puzzle as it stands.
fn is_about_as_long(row: &Row, side: usize) -> bool {
    row.len() == side || (row.len().abs_diff(side) <= SLIP && row.as_puzzle().is_none())
}

/// Whether `line` is dashes that cannot be empty cells in the same matrix as `row`.
fn is_border_beside(line: &Row, row: &Row) -> bool {
    let other_marks = row.symbols.contains(&Symbol::Blank('.'));
    line.is_dashes()
        && !row.is_dashes()
        && line.len() != Shape::NINE.cell_count()
        && (line.len() != row.len() || other_marks)
}
