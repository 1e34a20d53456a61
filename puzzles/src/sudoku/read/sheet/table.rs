//! A row of a table to its puzzle, with the solution checked.

use std::ops::Range;

use super::SheetError;
use super::columns::Columns;
use super::fields::{Fields, NOTHING, rounded_length, symbol};
use crate::sudoku::read::decode::{Decoder, plain_line};
use crate::sudoku::read::group::Grouper;
use crate::sudoku::read::row::{Row, shape_with_cells};
use crate::sudoku::read::{Format, Puzzle, ReadErrorKind, ReadOptions};
use crate::sudoku::{Grid, Layout, Shape, Variant};
use crate::text::Line;

pub(super) struct RowReader {
    options: ReadOptions,
    /// The layout of plain 9x9 fields, unless the options rule them out.
    plain: Option<&'static Layout>,
}

impl RowReader {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, plain: options.plain_layout() }
    }

    #[inline]
    pub fn read(&self, fields: &Fields, columns: &Columns) -> Result<Puzzle, ReadErrorKind> {
        let mut puzzle = self.puzzle(fields, &columns.puzzle)?;
        let solution = match &columns.solution {
            Some(columns) => self.solution(fields, columns, &puzzle)?,
            None => puzzle.stated_solution().cloned(),
        };
        let rating =
            columns.rating.map(|column| fields.get(column)).filter(|text| !text.is_empty());
        let rating = rating.map(|text| String::from_utf8_lossy(text).into());
        puzzle.edit(|extras| (extras.solution, extras.rating) = (solution, rating));
        Ok(puzzle)
    }

    #[inline]
    fn plain(&self, text: &[u8]) -> Option<Puzzle> {
        plain_line(self.plain.filter(|_| text.len() == Shape::NINE.cell_count())?, text)
    }

    #[inline]
    fn puzzle(&self, fields: &Fields, columns: &Range<usize>) -> Result<Puzzle, ReadErrorKind> {
        let text = fields.get(columns.start);
        // A number that was rounded and written out in full ends in a long run of zeros.
        if !text.ends_with(&[b'0'; 32])
            && let Some(puzzle) = self.plain(text)
        {
            return Ok(puzzle);
        }
        if columns.len() == 1
            && let Some(error) = self.damage(text, columns.start)
        {
            return Err(error.into());
        }
        decode(self.options, fields, columns)
    }

    /// What a spreadsheet did to a puzzle that it took for a number.
    fn damage(&self, text: &[u8], column: usize) -> Option<SheetError> {
        if text.is_empty() {
            return Some(SheetError::NoPuzzle { column });
        }
        if rounded_length(text).is_some() {
            let start = String::from_utf8_lossy(&text[..text.len().min(24)]);
            let number = format!("{start}{}", if text.len() > 24 { "..." } else { "" });
            return Some(SheetError::Rounded { number });
        }
        let largest = text.iter().map(|byte| usize::from(byte.wrapping_sub(b'0'))).max()?;
        let sizes =
            [4, 6, 8, 9].into_iter().filter(|&side| side >= largest).map(|side| side * side);
        let mut sizes = sizes.filter(|&cells| cells >= text.len());
        let needed = self.options.shape.map(Shape::cell_count).or_else(|| sizes.next())?;
        let found = text.len();
        let is_short = found < needed && 2 * found > needed;
        (is_short && largest <= 9 && text[0] != b'0' && text.contains(&b'0'))
            .then_some(SheetError::LostZeros { found, needed })
    }

    #[inline]
    fn solution(
        &self,
        fields: &Fields,
        columns: &Range<usize>,
        puzzle: &Puzzle,
    ) -> Result<Option<Grid>, SheetError> {
        let text = fields.get(columns.start);
        let plain = self.plain(text).filter(|_| puzzle.grid.shape() == Shape::NINE);
        if let Some(Puzzle { grid, .. }) = plain
            && solves_nine(&grid, &puzzle.grid)
        {
            return Ok(Some(grid));
        }
        // A count or a verdict is no grid, and a rounded one takes nothing from its puzzle.
        let length: usize = columns.clone().map(|column| fields.get(column).len()).sum();
        let shape = puzzle.grid.shape();
        let is_verdict =
            columns.len() == 1 && text.iter().all(|b| b.is_ascii_alphabetic() || *b == b' ');
        if 2 * length <= shape.cell_count()
            || (is_verdict && length < shape.cell_count() - 2)
            || rounded_length(text).is_some()
        {
            return Ok(None);
        }
        let mut options = self.options.shape(shape);
        if !puzzle.alphabet_assumed {
            options = options.alphabet(puzzle.alphabet);
        }
        let unreadable = |_| SheetError::UnreadableSolution { column: columns.start };
        let grid = decode(options, fields, columns).map_err(unreadable)?.grid;
        let differs = |&cell: &_| match (grid.get(cell), puzzle.grid.get(cell)) {
            (Some(digit), clue) => clue.is_some_and(|clue| clue != digit),
            (None, _) => true,
        };
        match (shape.cells().find(differs), grid.clash()) {
            (Some(cell), _) => Err(SheetError::SolutionDiffers { cell }),
            (_, Some(clash)) => Err(SheetError::SolutionClashes { cells: clash.cells }),
            _ => Ok(Some(grid)),
        }
    }
}

fn decode(
    options: ReadOptions,
    fields: &Fields,
    columns: &Range<usize>,
) -> Result<Puzzle, ReadErrorKind> {
    if columns.len() > 1 {
        let mut symbols: Vec<_> = columns.clone().map(|at| symbol(fields.get(at))).collect();
        // Only empty cells can be left off the end, and not where they have a mark of their own.
        if symbols.iter().any(|&symbol| !symbol.is_clue() && symbol != NOTHING) {
            symbols.truncate(fields.len().saturating_sub(columns.start).max(1));
        }
        let shape = options.shape.or(shape_with_cells(columns.len()));
        let options = ReadOptions { shape, ..options };
        return Decoder::new(options).line(&Row::spaced(0, symbols)).map_err(|error| error.kind);
    }
    let field = fields.get(columns.start);
    let text: Vec<u8> =
        field.iter().map(|&byte| if b"\n,/".contains(&byte) { b' ' } else { byte }).collect();
    let mut grouper = Grouper::new(options.format(Format::Line));
    grouper.push(&Line { number: 1, text: Some(&text) }, false);
    grouper.close();
    match grouper.pop() {
        Some(record) if !matches!(&record.puzzle, Err(error) if is_words(&error.kind)) => {
            record.puzzle.map_err(|error| error.kind)
        }
        _ => Err(SheetError::NoPuzzle { column: columns.start }.into()),
    }
}

fn is_words(kind: &ReadErrorKind) -> bool {
    matches!(kind, ReadErrorKind::Words { .. })
}

/// A short cut to [`Grid::solves`] for classic 9x9 grids, which data sets hold by the million.
#[inline]
fn solves_nine(solution: &Grid, puzzle: &Grid) -> bool {
    const ALL: u16 = 0b11_1111_1110;
    let (Ok(digits), Ok(clues)) =
        (<&[u8; 81]>::try_from(solution.values()), <&[u8; 81]>::try_from(puzzle.values()))
    else {
        return false;
    };
    let keeps = digits.iter().zip(clues).fold(true, |ok, (&d, &c)| ok & ((c == 0) | (c == d)));
    let (mut rows, mut columns, mut boxes) = ([0u16; 9], [0u16; 9], [0u16; 9]);
    for row in 0..9 {
        for column in 0..9 {
            let bit = 1 << (digits[9 * row + column] & 15);
            rows[row] |= bit;
            columns[column] |= bit;
            boxes[row / 3 * 3 + column / 3] |= bit;
        }
    }
    keeps
        && [rows, columns, boxes] == [[ALL; 9]; 3]
        && puzzle.layout().variant() == Variant::Classic
}
