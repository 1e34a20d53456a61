//! A position's candidates as text, with a sign under each one that a deduction uses.

use std::collections::BTreeMap;
use std::io::Write;

use anstyle::{AnsiColor, Style};
use csp_puzzles::sudoku::{Alphabet, Candidate, Cell, Digit, Position};
use csp_strategies::{Deduction, Role};

use super::page::{self, BOLD, DIM, Page};

/// How one part of a deduction is shown. The sign says it all, and the colour helps the eye.
#[derive(Clone, Copy)]
struct Mark {
    sign: char,
    colour: AnsiColor,
    meaning: &'static str,
}

const PLACED: Mark = Mark { sign: '=', colour: AnsiColor::Green, meaning: "placed" };
const STRUCK: Mark = Mark { sign: 'x', colour: AnsiColor::Red, meaning: "struck" };

impl Mark {
    fn of(role: Role) -> Self {
        use AnsiColor::{Blue, Cyan, Magenta, Yellow};
        let (sign, colour, meaning) = match role {
            Role::Extra => ('*', Magenta, "extra"),
            Role::On => ('+', Yellow, "taken as true"),
            Role::Off => ('-', Blue, "taken as false"),
            Role::Set(number) => (
                char::from(b'a' + number % 23),
                [Yellow, Blue, Magenta, Cyan][usize::from(number % 4)],
                "one set",
            ),
            _ => ('^', Yellow, "pattern"),
        };
        Self { sign, colour, meaning }
    }

    fn style(self) -> Style {
        self.colour.on_default().bold()
    }
}

/// The candidates of a position, ready to be drawn.
pub struct Marks<'a> {
    page: Page,
    position: &'a Position,
    alphabet: Alphabet,
    marks: BTreeMap<Candidate, Mark>,
}

/// A stretch of a cell's text.
struct Piece {
    text: String,
    style: Style,
    mark: Option<Mark>,
}

impl<'a> Marks<'a> {
    pub fn new(page: Page, position: &'a Position, alphabet: Alphabet) -> Self {
        Self { page, position, alphabet, marks: BTreeMap::new() }
    }

    /// Marks the pattern and the conclusion of `deduction`, which has yet to be applied.
    pub fn showing(mut self, deduction: &Deduction) -> Self {
        if let Some(pattern) = deduction.pattern() {
            let key = Mark::of(Role::Key);
            let linked = pattern.links.iter().flat_map(|link| link.from.iter().chain(&link.to));
            self.marks.extend(linked.map(|&candidate| (candidate, key)));
            self.marks.extend(pattern.candidates.iter().map(|&(one, role)| (one, Mark::of(role))));
            for &cell in &pattern.cells {
                let filled = self.position.grid().get(cell);
                self.marks.extend(filled.map(|digit| (Candidate::new(cell, digit), key)));
            }
        }
        self.marks.extend(deduction.eliminations().iter().map(|&struck| (struck, STRUCK)));
        self.marks.extend(deduction.placement().map(|placed| (placed, PLACED)));
        self
    }

    pub fn write(&self, out: &mut Vec<u8>) {
        let (page, shape) = (self.page, self.position.grid().shape());
        let (side, across) = (shape.side(), shape.box_width());
        let cells: Vec<Vec<Piece>> = shape.cells().map(|cell| self.pieces(cell)).collect();
        let heading = |column: usize| format!("c{}", column + 1);
        let width_of = |column| {
            let lengths = cells.iter().skip(column).step_by(side).map(|pieces| length(pieces));
            lengths.fold(heading(column).len(), usize::max)
        };
        let widths: Vec<usize> = (0..side).map(width_of).collect();
        let margin = heading(side - 1).len() + 1;
        let rule = |out: &mut Vec<u8>, [left, joint, right]: [&str; 3]| {
            let edge = |widths: &[usize]| "─".repeat(widths.iter().sum::<usize>() + across + 1);
            let edges: Vec<String> = widths.chunks(across).map(edge).collect();
            page::line(out, format_args!("{:margin$}{left}{}{right}", "", edges.join(joint)));
        };
        let row = |out: &mut Vec<u8>, label: &str, bar: &str, cells: &[Vec<Piece>]| {
            _ = write!(out, "{}", page.paint(DIM, format_args!("{label:margin$}")));
            for (column, pieces) in cells.iter().enumerate() {
                if column.is_multiple_of(across) {
                    _ = write!(out, "{bar} ");
                }
                for piece in pieces {
                    _ = write!(out, "{}", page.paint(piece.style, &piece.text));
                }
                _ = write!(out, "{:1$}", "", widths[column] + 1 - length(pieces));
            }
            out.extend(bar.bytes());
            out.truncate(out.trim_ascii_end().len());
            out.push(b'\n');
        };

        let headings: Vec<_> = (0..side).map(|column| vec![plain(heading(column), DIM)]).collect();
        row(out, "", " ", &headings);
        rule(out, ["┌", "┬", "┐"]);
        for (number, cells) in cells.chunks(side).enumerate() {
            if number > 0 && number.is_multiple_of(shape.box_height()) {
                rule(out, ["├", "┼", "┤"]);
            }
            row(out, &format!("r{}", number + 1), "│", cells);
            if cells.iter().flatten().any(|piece| piece.mark.is_some()) {
                let signs = cells.iter().map(|pieces| pieces.iter().map(sign).collect());
                row(out, "", "│", &signs.collect::<Vec<_>>());
            }
        }
        rule(out, ["└", "┴", "┘"]);
        self.write_key(out, margin, &cells);
    }

    /// Says what the signs that were drawn mean.
    fn write_key(&self, out: &mut Vec<u8>, margin: usize, cells: &[Vec<Piece>]) {
        let drawn = cells.iter().flatten().filter_map(|piece| piece.mark);
        let drawn: BTreeMap<char, Mark> = drawn.map(|mark| (mark.sign, mark)).collect();
        let drawn: Vec<Mark> = drawn.into_values().collect();
        let entry = |alike: &[Mark]| {
            let sign = |mark: &Mark| format!("{} ", self.page.paint(mark.style(), mark.sign));
            let meaning = if alike.len() > 1 { "one set each" } else { alike[0].meaning };
            alike.iter().map(sign).collect::<String>() + meaning
        };
        let key: Vec<String> = drawn.chunk_by(|a, b| a.meaning == b.meaning).map(entry).collect();
        if !key.is_empty() {
            page::line(out, format_args!("{:margin$}  {}", "", key.join("   ")));
        }
    }

    /// A filled cell's digit in brackets, or an empty cell's candidates.
    fn pieces(&self, cell: Cell) -> Vec<Piece> {
        let shape = self.position.grid().shape();
        let piece = |digit: Digit, style| {
            let mark = self.marks.get(&Candidate::new(cell, digit)).copied();
            let style = mark.map_or(style, |mark| mark.style().invert());
            Piece { text: self.alphabet.symbol(digit, shape), style, mark }
        };
        if let Some(digit) = self.position.grid().get(cell) {
            let is_given = self.position.givens().get(cell).is_some();
            let style = if is_given { BOLD } else { AnsiColor::Cyan.on_default() };
            return vec![plain("[", DIM), piece(digit, style), plain("]", DIM)];
        }
        let in_numbers = shape.digits().iter().any(|d| self.alphabet.symbol(d, shape).len() > 1);
        let mut pieces = Vec::new();
        for digit in self.position.candidates(cell) {
            if in_numbers && !pieces.is_empty() {
                pieces.push(plain(",", DIM));
            }
            pieces.push(piece(digit, Style::new()));
        }
        pieces
    }
}

fn plain(text: impl Into<String>, style: Style) -> Piece {
    Piece { text: text.into(), style, mark: None }
}

/// What stands under `piece`.
fn sign(piece: &Piece) -> Piece {
    let (sign, style) = piece.mark.map_or((' ', Style::new()), |mark| (mark.sign, mark.style()));
    plain(sign.to_string().repeat(piece.text.len()), style)
}

fn length(pieces: &[Piece]) -> usize {
    pieces.iter().map(|piece| piece.text.len()).sum()
}
