//! One row of a table to its fields, and what a field looks like when taken alone.

use crate::sudoku::Shape;
use crate::sudoku::read::row::shape_with_cells;
use crate::sudoku::read::symbol::Symbol;
use crate::text::CsvRecord;

/// The fields of the last row that was split.
#[derive(Default)]
pub(super) struct Fields(CsvRecord);

impl Fields {
    pub fn split(&mut self, row: &[u8], delimiter: u8) {
        self.0.split(row, delimiter);
    }

    /// Whether the row ended inside quotation marks.
    pub fn is_open(&self) -> bool {
        self.0.is_open()
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// A field without the marks that keep it as text in a spreadsheet. Past the end, it is empty.
    #[inline]
    pub fn get(&self, column: usize) -> &[u8] {
        match self.0.get(column).trim_ascii() {
            [b'=', b'"', text @ .., b'"'] | [b'"', text @ .., b'"'] => text,
            [b'\'', text @ .., b'\''] | [b'\'', text @ ..] => text,
            text => text,
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &[u8]> + Clone {
        (0..self.len()).map(|column| self.get(column))
    }

    pub fn is_blank(&self) -> bool {
        self.iter().all(<[u8]>::is_empty)
    }
}

/// What stands for an empty field among the symbols of a row.
pub(super) const NOTHING: Symbol = Symbol::Blank(' ');

/// The symbol of a field that may be one cell.
pub(super) fn cell(field: &[u8]) -> Option<Symbol> {
    // Data frames write whole numbers as `4.0` in a column that has gaps.
    let text = str::from_utf8(field).ok()?.trim();
    let text = text.strip_suffix(".0").or(text.strip_suffix(",0")).unwrap_or(text);
    let mut characters = text.chars();
    match (characters.next(), characters.next()) {
        (None, _) => Some(NOTHING),
        (Some(only), None) => {
            Some(Symbol::of_character(only)).filter(|symbol| !matches!(symbol, Symbol::Stray(_)))
        }
        _ if ["-1", "NA", "NaN", "nan", "None", "null"].contains(&text) => Some(Symbol::Blank('.')),
        _ => text.parse().ok().filter(|_| text.len() == 2).map(Symbol::Number),
    }
}

/// The symbol of a field that must be one cell.
pub(super) fn symbol(field: &[u8]) -> Symbol {
    cell(field).unwrap_or_else(|| {
        let text = String::from_utf8_lossy(field);
        let stray = || text.chars().find(|c| !c.is_ascii_digit()).unwrap_or('?');
        text.parse().map_or_else(|_| Symbol::Stray(stray()), Symbol::Number)
    })
}

/// A field that seems to hold a whole grid, perhaps a damaged one.
#[derive(Clone, Copy)]
pub(super) struct GridField {
    pub cells: usize,
    pub is_full: bool,
}

impl GridField {
    pub fn of(field: &[u8]) -> Option<Self> {
        if let Some(cells) = rounded_length(field) {
            return Some(Self { cells, is_full: false });
        }
        let is_mark = |byte: &u8| b".-_*?xX".contains(byte);
        let is_gap = |byte: &u8| b" \n,[]|/".contains(byte);
        let is_symbol = |byte: &u8| byte.is_ascii_alphanumeric() || is_mark(byte) || *byte == b'@';
        let strays = field.iter().filter(|byte| !is_symbol(byte) && !is_gap(byte)).count();
        let words: Vec<_> = field.split(is_gap).filter(|word| !word.is_empty()).collect();
        let is_spaced = words.iter().all(|word| word.len() <= 2);
        let is_even = is_spaced || words.iter().all(|word| word.len() == words[0].len());
        if strays > 2 || !is_even || field.contains(&b':') || field.contains(&b'=') {
            return None;
        }
        let symbols: Vec<u8> = match is_spaced {
            true => words.iter().map(|word| word[0]).collect(),
            false => words.concat(),
        };
        let (cells, side) = (symbols.len(), symbols.len().isqrt());
        let count = |test: &dyn Fn(&u8) -> bool| symbols.iter().filter(|byte| test(byte)).count();
        let plain = count(&|byte| byte.is_ascii_digit() || is_mark(byte));
        let fitting = count(&|byte| is_mark(byte) || usize::from(byte.wrapping_sub(b'0')) <= side);
        let dots = count(&|byte| *byte == b'.');
        // Names, hashes and serial numbers come in the lengths of the small grids too.
        let is_grid = match shape_with_cells(cells) {
            Some(_) if side < 9 => fitting == cells || 4 * dots > cells,
            Some(_) if side > 9 => is_spaced || words.len() == 1 || words.len() == side,
            _ => cells >= 60 && (10 * plain >= 9 * cells || 4 * dots > cells),
        };
        // From 10x10 up, `0` and `X` may be digits.
        let open = count(&|byte| is_mark(byte) || *byte == b'0');
        let is_full = dots == 0 && open <= if side > 9 { 2 * side } else { 0 };
        is_grid.then_some(Self { cells, is_full })
    }
}

/// How many digits a number had before a spreadsheet rounded it, if `field` is such a number.
pub(super) fn rounded_length(field: &[u8]) -> Option<usize> {
    /// A spreadsheet keeps 15 digits, and some write out 17.
    const KEPT: usize = 17;
    let text = str::from_utf8(field).ok()?;
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|b| b.is_ascii_digit());
    if let Some((mantissa, exponent)) = text.split_once("E+").or(text.split_once("e+")) {
        let length = usize::from(exponent.parse::<u16>().ok()?) + 1;
        return (mantissa.split(['.', ',']).all(is_digits) && length >= 12).then_some(length);
    }
    let kept = text.trim_end_matches('0').len();
    let is_long = text.len() > Shape::MAX_SIDE && !text.starts_with('0');
    (is_long && kept <= KEPT && is_digits(text)).then_some(text.len())
}
