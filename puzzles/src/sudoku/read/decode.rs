//! A record's symbols to a grid: its shape, its alphabet, and the digit in each cell.

use super::row::{Row, shape_with_cells};
use super::rules::Rules;
use super::symbol::Symbol;
use super::{Puzzle, ReadError, ReadErrorKind, ReadOptions, marks};
use crate::sudoku::{Alphabet, Case, Cell, Grid, Layout, Shape};

/// The puzzle of a line of 81 digits and dots, perhaps with a short remark. Most input is such
/// lines, so this is a short cut, without allocation, to what [`Decoder::line`] would give.
#[inline]
pub(super) fn plain_line(layout: &'static Layout, text: &[u8]) -> Option<Puzzle> {
    let (text, remark) = text.split_first_chunk::<81>()?;
    if !matches!(remark, [] | [b' ' | b'\t', ..]) || remark.len() > text.len() {
        return None;
    }
    if !remark.is_empty() && has_rules(remark) {
        return None;
    }
    let mut values = [0; 81];
    for (value, &byte) in values.iter_mut().zip(text) {
        // Any other byte becomes a value past 9, which the grid refuses.
        *value = if byte == b'.' { 0 } else { byte.wrapping_sub(b'0') };
    }
    let grid = Grid::from_values(layout, &values).ok()?;
    Some(Puzzle::new(grid, Alphabet::default()))
}

fn has_rules(remark: &[u8]) -> bool {
    let ends_in = |end: usize, name: &[u8]| {
        remark[end.saturating_sub(name.len())..end].eq_ignore_ascii_case(name)
    };
    memchr::memchr_iter(b'=', remark).any(|end| ends_in(end, b"variant") || ends_in(end, b"box"))
}

pub(super) struct Decoder {
    pub options: ReadOptions,
    /// The layout of the last puzzle, which the next is likely to share.
    last: Option<&'static Layout>,
}

impl Decoder {
    pub fn new(options: ReadOptions) -> Self {
        Self { options, last: None }
    }

    /// What `decode` gives under the `rules` of one record.
    pub fn under(
        &mut self,
        rules: Rules,
        decode: impl FnOnce(&mut Self) -> Result<Puzzle, ReadError>,
    ) -> Result<Puzzle, ReadError> {
        if rules.is_empty() {
            return decode(self);
        }
        rules.apply(self.options, |options| decode(&mut Self::new(options)))
    }

    /// The puzzle that fills one line.
    pub fn line(&mut self, row: &Row) -> Result<Puzzle, ReadError> {
        let found = row.len();
        if found == 729 && self.options.shape.is_none_or(|shape| shape == Shape::NINE) {
            if let Some(symbols) = marks::of_places(&row.symbols) {
                return self.decode(&[Row { symbols, ..*row }], Shape::NINE);
            } else if row
                .symbols
                .iter()
                .all(|s| matches!(s, Symbol::Blank(_) | Symbol::Number(..10)))
                && row.repeats()
            {
                return Err(ReadError { line: row.line, kind: ReadErrorKind::AmbiguousCandidates });
            }
        }
        let shape = self.options.shape.or(shape_with_cells(found));
        let shape = shape.unwrap_or_else(|| self.likeliest_shape(found));
        if found != shape.cell_count() {
            return Err(miscount(row, ReadErrorKind::WrongLength { found, shape }));
        }
        self.decode(std::slice::from_ref(row), shape)
    }

    /// The puzzle whose rows are `rows`, which are not empty.
    pub fn matrix(&mut self, rows: &[Row], side: usize) -> Result<Puzzle, ReadError> {
        let side = self.options.shape.map_or(side, Shape::side);
        if let Some(row) = rows.iter().position(|row| row.len() != side) {
            let kind = ReadErrorKind::WrongRowLength { row, found: rows[row].len(), side };
            return Err(miscount(&rows[row], kind));
        }
        let shape = self.options.shape.or(drawn_shape(rows));
        let shape = shape.map_or_else(|| Shape::with_side(side), Ok);
        let shape = shape.map_err(|error| miscount(&rows[0], ReadErrorKind::Shape(error)))?;
        if rows.len() != side {
            let kind = ReadErrorKind::MissingRows { found: rows.len(), side };
            return Err(miscount(&rows[rows.len() - 1], kind));
        }
        self.decode(rows, shape)
    }

    /// The shape that a line of the wrong length was probably meant to have.
    fn likeliest_shape(&self, cells: usize) -> Shape {
        let distance = |shape: &Shape| shape.cell_count().abs_diff(cells);
        let all = (4..=Shape::MAX_SIDE).filter_map(|side| Shape::with_side(side).ok());
        let usual = [self.last.map(Layout::shape), Some(Shape::NINE)].into_iter().flatten();
        let near = |shape: &Shape| distance(shape) <= 2 || cells > 2 * Shape::NINE.cell_count();
        usual.chain(all.filter(near)).min_by_key(distance).unwrap_or(Shape::NINE)
    }

    /// `rows` hold exactly the cells of `shape`.
    fn decode(&mut self, rows: &[Row], shape: Shape) -> Result<Puzzle, ReadError> {
        let layout = self.last.filter(|layout| layout.shape() == shape);
        let layout = layout.unwrap_or_else(|| Layout::of(shape, self.options.variant));
        self.last = Some(layout);
        let symbols: Vec<Symbol> = rows.iter().flat_map(|row| &row.symbols).copied().collect();
        if let Some(puzzle) = marks::puzzle(&symbols, layout, self.options.is_board) {
            return Ok(puzzle);
        }
        let error =
            |cell: Cell, kind| ReadError { line: rows[cell.index() / rows[0].len()].line, kind };

        let spaced = rows.iter().all(|row| row.spaced);
        let census = Census::of(&symbols, shape, spaced);
        let given = self.options.alphabet.map(|alphabet| alphabet.in_case(census.case));
        let alphabet = given.map_or_else(|| census.alphabet(), Ok).map_err(|index| {
            let cell = layout.cells()[index];
            error(cell, ReadErrorKind::AmbiguousZero { cell })
        })?;

        let values = symbols.iter().zip(layout.cells()).map(|(&symbol, &cell)| {
            value(symbol, alphabet, shape).ok_or_else(|| {
                let symbol = symbol.to_string();
                error(cell, ReadErrorKind::UnknownSymbol { symbol, cell, shape, alphabet })
            })
        });
        let values = values.collect::<Result<Vec<u8>, _>>()?;
        let grid = Grid::from_values(layout, &values).expect("the count and values were checked");
        let alphabet_assumed = self.options.alphabet.is_none()
            && matches!(alphabet, Alphabet::FromOne(_))
            && census.has_letters
            && !census.has_last;
        Ok(Puzzle { alphabet_assumed, ..Puzzle::new(grid, alphabet) })
    }
}

/// The error for cells that do not add up. A stray character is the likelier cause.
fn miscount(row: &Row, kind: ReadErrorKind) -> ReadError {
    let stray = row.symbols.iter().find_map(|&symbol| match symbol {
        Symbol::Stray(character) => Some(ReadErrorKind::StrayCharacter { character }),
        _ => None,
    });
    ReadError { line: row.line, kind: stray.unwrap_or(kind) }
}

/// The shape that the bars of a matrix draw, if they draw one.
fn drawn_shape(rows: &[Row]) -> Option<Shape> {
    // A band is as many boxes wide as a box is tall.
    let (height, side) = (rows[0].boxes, rows[0].len());
    let shape = Shape::new(height, side.checked_div(height)?).ok()?;
    (shape.side() == side && rows.iter().all(|row| row.boxes == height)).then_some(shape)
}

/// The value of `symbol`, with 0 for an empty cell, if `alphabet` allows it.
pub(super) fn value(symbol: Symbol, alphabet: Alphabet, shape: Shape) -> Option<u8> {
    let index = match (alphabet.characters(shape), symbol) {
        (Some(all), Symbol::Number(number @ ..10)) => {
            all.iter().position(|&character| character == b'0' + number as u8)
        }
        (Some(all), Symbol::Letter(letter)) => {
            all.iter().position(|character| character.eq_ignore_ascii_case(&letter))
        }
        (None, Symbol::Number(number @ 1..)) => Some(number as usize - 1),
        _ => None,
    };
    let is_blank = matches!(symbol, Symbol::Blank(_) | Symbol::Number(0)) || symbol.is_cross();
    let digit = index.filter(|&index| index < shape.side()).map(|index| index as u8 + 1);
    digit.or(is_blank.then_some(0))
}

/// The facts about a grid's symbols that settle its alphabet.
struct Census<'a> {
    symbols: &'a [Symbol],
    side: usize,
    zeros: usize,
    has_letters: bool,
    case: Case,
    /// The last digit is there when counting from 1, so there is no room for a digit `0`.
    has_last: bool,
    /// The alphabet, provided that `0` is no digit.
    from_one: Alphabet,
}

impl<'a> Census<'a> {
    fn of(symbols: &'a [Symbol], shape: Shape, spaced: bool) -> Self {
        let count = |test: fn(Symbol) -> bool| symbols.iter().filter(|&&s| test(s)).count();
        let letters = count(|symbol| matches!(symbol, Symbol::Letter(_)) && symbol.is_clue());
        let lower = count(|symbol| matches!(symbol, Symbol::Letter(b'a'..)) && symbol.is_clue());
        let numbers = count(|symbol| matches!(symbol, Symbol::Number(1..)));
        let long_numbers = count(|symbol| matches!(symbol, Symbol::Number(10..)));
        let case = if 2 * lower > letters { Case::Lower } else { Case::Upper };

        // Majorities decide, so that a typo is blamed and not the cells around it.
        let side = shape.side();
        let from_one = if side > 9 && spaced && long_numbers >= letters {
            Alphabet::Numbers
        } else if letters > 0 && side <= 26 && (numbers == 0 || (side <= 9 && letters > numbers)) {
            Alphabet::Letters(case)
        } else {
            Alphabet::FromOne(case)
        };
        Self {
            symbols,
            side,
            zeros: count(|symbol| symbol == Symbol::Number(0)),
            has_letters: letters > 0,
            case,
            has_last: symbols.iter().any(|&s| value(s, from_one, shape) == Some(side as u8)),
            from_one,
        }
    }

    /// The alphabet, or the index of a `0` that fits none.
    fn alphabet(&self) -> Result<Alphabet, usize> {
        let is_zero = |symbol: &&Symbol| **symbol == Symbol::Number(0);
        if self.side <= 9 || self.zeros == 0 || self.zeros > self.side + 1 {
            return Ok(self.from_one);
        }
        let has_blanks = self.symbols.iter().any(|symbol| matches!(symbol, Symbol::Blank(_)));
        let mut rows = self.symbols.chunks(self.side);
        let repeated = rows.any(|row| row.iter().filter(is_zero).count() > 1);
        match self.from_one {
            Alphabet::Letters(_) => Ok(self.from_one),
            _ if !has_blanks && (repeated || self.has_last) => Ok(self.from_one),
            Alphabet::FromOne(case) if !self.has_last => Ok(Alphabet::FromZero(case)),
            Alphabet::Numbers if self.side == 10 && !self.has_last => {
                Ok(Alphabet::FromZero(self.case))
            }
            _ if repeated || !has_blanks => Ok(self.from_one),
            _ => Err(self.symbols.iter().take_while(|symbol| !is_zero(symbol)).count()),
        }
    }
}
