//! A drawn grid: rows of cells with `<` and `>`, and between them lines of `^` and `v`.
//!
//! A `^` or `v` belongs to the cells that it lines up with. Where that is in doubt it is refused.

use std::ops::Range;

use super::error::{Fault, ReadError, number};
use super::line::Line;
use crate::futoshiki::{Cell, Inequality, Puzzle};

const EMPTY: [char; 6] = ['.', '_', '*', '?', '·', '□'];
const TAB_STOP: usize = 8;

/// The tokens on one line. Places count characters from 0, with tabs expanded.
#[derive(Default)]
struct Tokens {
    line: u64,
    /// Where each cell stands, and its value, which is 0 if it is empty.
    cells: Vec<(Range<usize>, usize)>,
    /// Each is one of `< > ^ v`, or `!` for both directions, with its place.
    signs: Vec<(char, usize)>,
    /// The place of the frame's last bar.
    frame: Option<usize>,
}

/// How many cells `line` has, even if it has a slip in it.
pub(super) fn width(line: &str) -> usize {
    let numbers = line.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    numbers.count() + line.matches(EMPTY).count()
}

/// Whether `line` is the top or the bottom of a frame, or a rule between rows.
pub(super) fn is_rule(line: &str) -> bool {
    let is_stroke = |c: char| "-=+|".contains(c) || ('─'..='╿').contains(&c) || c.is_whitespace();
    line.contains(['-', '=', '─']) && line.chars().all(is_stroke)
}

/// Whether `line` is part of a grid and has an inequality. Without one, a grid could be a sudoku, or
/// the givens of a puzzle whose inequalities are listed apart.
pub(super) fn has_sign(line: &Line) -> bool {
    Tokens::of(line).is_ok_and(|tokens| tokens.signs.iter().any(|&(sign, _)| sign != '!'))
}

pub(super) fn parse(lines: &[Line]) -> Result<Puzzle, ReadError> {
    let marked = lines.iter().filter(|line| !is_rule(&line.text));
    let tokens = marked.map(|line| Tokens::of(line).map_err(|kind| kind.at(line.number)));
    let tokens = tokens.collect::<Result<Vec<_>, _>>()?;
    let rows = Vec::from_iter(tokens.iter().filter(|tokens| !tokens.cells.is_empty()));
    let (first, side) = (&lines[0], rows.first().map_or(0, |row| row.cells.len()));
    if side == 0 {
        return Err(Fault::unexpected("a row of cells", first.text.trim()).at(first.number));
    }
    if let Some(row) = rows.iter().find(|row| row.cells.len() != side) {
        return Err(Fault::RowLength { side, found: row.cells.len() }.at(row.line));
    }
    if rows.len() != side {
        return Err(Fault::RowCount { side, found: rows.len() }.at(first.number));
    }
    let mut puzzle = Puzzle::new(side).map_err(|e| Fault::from(e).at(first.number))?;
    for tokens in &tokens {
        let row = rows.partition_point(|row| row.line < tokens.line);
        tokens.add_to(&mut puzzle, row, &rows).map_err(|kind| kind.at(tokens.line))?;
    }
    Ok(puzzle)
}

impl Tokens {
    fn of(line: &Line) -> Result<Self, Fault> {
        let mut tokens = Self { line: line.number, ..Self::default() };
        let (mut rest, mut place) = (line.text.as_str(), 0);
        while let Some(first) = rest.chars().next() {
            // A colour takes no place.
            if let Some((_, after)) = rest.strip_prefix("\x1b[").and_then(|it| it.split_once('m')) {
                rest = after;
                continue;
            }
            let digits = rest.bytes().take_while(u8::is_ascii_digit).count();
            let (token, after) = rest.split_at(digits.max(first.len_utf8()));
            let span = place..place + digits.max(1);
            match first {
                '0'..='9' => tokens.cells.push((span.clone(), number(token, "a value")?)),
                _ if EMPTY.contains(&first) => tokens.cells.push((span.clone(), 0)),
                '<' | '>' | '!' => tokens.signs.push((first, place)),
                '^' | '∧' => tokens.signs.push(('^', place)),
                'v' | 'V' | '∨' => tokens.signs.push(('v', place)),
                '│' | '|' => tokens.frame = Some(place),
                _ if first.is_whitespace() || "[]".contains(first) => {}
                _ => {
                    let expected = "a grid of numbers, . and < > ^ v";
                    return Err(Fault::unexpected(expected, rest.trim_end()));
                }
            }
            place = if first == '\t' { span.end.next_multiple_of(TAB_STOP) } else { span.end };
            rest = after;
        }
        Ok(tokens)
    }

    /// Adds the clues of this line, which is row `row` of `rows`, or else stands just above it.
    fn add_to(&self, puzzle: &mut Puzzle, row: usize, rows: &[&Self]) -> Result<(), Fault> {
        for (column, &(_, value)) in self.cells.iter().enumerate().filter(|(_, cell)| cell.1 != 0) {
            puzzle.give(Cell::new(row as u8, column as u8), value)?;
        }
        let mut last_pair = None;
        for &(sign, place) in &self.signs {
            let pair = match sign {
                '<' | '>' => self.beside(place, row),
                '!' if !self.cells.is_empty() => self.beside(place, row),
                _ if !self.cells.is_empty() || row == 0 || row == rows.len() => None,
                _ if self.frame.is_some() && self.frame != rows[row].frame => {
                    return Err(Fault::Misaligned);
                }
                _ => Self::across(place, row, [rows[row - 1], rows[row]]),
            };
            let stray = Fault::StraySign { sign, place: place + 1 };
            let [first, second] = pair.filter(|_| pair != last_pair).ok_or(stray)?;
            if matches!(sign, '>' | 'v' | '!') {
                puzzle.require(Inequality { greater: first, less: second })?;
            }
            if matches!(sign, '<' | '^' | '!') {
                puzzle.require(Inequality { greater: second, less: first })?;
            }
            last_pair = pair;
        }
        Ok(())
    }

    /// The cells to the left and right of `place`.
    fn beside(&self, place: usize, row: usize) -> Option<[Cell; 2]> {
        let right = self.cells.iter().position(|(span, _)| span.start > place)?;
        Some([right.checked_sub(1)?, right].map(|column| Cell::new(row as u8, column as u8)))
    }

    /// The cells above and below `place`, where `lower` is the number of the second of `rows`.
    fn across(place: usize, lower: usize, rows: [&Self; 2]) -> Option<[Cell; 2]> {
        let column = match rows.map(|row| row.cells.iter().position(|c| c.0.contains(&place))) {
            [Some(above), Some(below)] if above != below => return None,
            [above, below] => above.or(below)?,
        };
        Some([lower - 1, lower].map(|row| Cell::new(row as u8, column as u8)))
    }
}
