//! Text for people: wrapped to a width, and perhaps in colour.

use std::fmt::{self, Display};
use std::io::Write;

use anstyle::Style;
use csp_puzzles::sudoku::{Alphabet, Emphasis, Position};
use csp_strategies::Deduction;
use textwrap::{Options, WordSplitter};

use super::grids;

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();

/// Where text goes.
#[derive(Clone, Copy)]
pub struct Page {
    /// Its columns.
    pub width: usize,
    /// Whether it takes ANSI styles.
    pub has_colour: bool,
}

/// Adds `text` and a newline to `out`.
pub fn line(out: &mut Vec<u8>, text: impl Display) {
    // Writing to a vector cannot fail.
    _ = writeln!(out, "{text}");
}

impl Page {
    /// How it sets a grid's givens apart.
    pub fn emphasis(self) -> Emphasis {
        if self.has_colour { Emphasis::Colour } else { Emphasis::Brackets }
    }

    pub(super) fn paint(self, style: Style, text: impl Display) -> impl Display {
        let style = if self.has_colour { style } else { Style::new() };
        fmt::from_fn(move |f| write!(f, "{style}{text}{style:#}"))
    }

    /// Adds `text` to a line that has reached `column`, and goes on at `indent` in the next ones.
    pub(super) fn wrap(self, out: &mut Vec<u8>, column: usize, indent: usize, text: &str) {
        let (written, indent) = (" ".repeat(column), " ".repeat(indent));
        let options = Options::new(self.width)
            .initial_indent(&written)
            .subsequent_indent(&indent)
            .word_splitter(WordSplitter::NoHyphenation)
            .break_words(false);
        line(out, textwrap::fill(text, options).trim_start_matches(' '));
    }

    /// Adds the digits of `position`, with the givens set apart.
    pub(super) fn grid(self, out: &mut Vec<u8>, position: &Position, alphabet: Alphabet) {
        let drawing = position.grid().boxed(alphabet).givens(position.givens(), self.emphasis());
        grids::draw(position.grid(), drawing, out);
    }

    /// Adds the technique and the reason of `deduction`, hanging from `label`.
    pub(super) fn deduction(
        self,
        out: &mut Vec<u8>,
        label: &str,
        deduction: &Deduction,
        with_se: bool,
    ) {
        let rating = deduction.se().filter(|_| with_se).map(|se| format!(" ({se})"));
        let title = format!("{}{}:", deduction.strategy().title(), rating.unwrap_or_default());
        let indent = label.len();
        _ = write!(out, "{}{} ", self.paint(DIM, label), self.paint(BOLD, &title));
        self.wrap(out, indent + title.chars().count() + 1, indent, deduction.sentence());
        for remark in deduction.argument() {
            let indent = (indent + 2 + 2 * remark.depth).min(self.width / 2);
            _ = write!(out, "{:indent$}", "");
            self.wrap(out, indent, indent + 2, &remark.text);
        }
    }
}

/// `deduction` as one word, such as `naked_single:r1c2=5` or `locked_pointing:r3c4<>7,r3c5<>7`.
/// With its rating, it is `naked_single(2.3):r1c2=5`.
pub fn word(
    deduction: &Deduction,
    position: &Position,
    alphabet: Alphabet,
    with_se: bool,
) -> impl Display {
    let shape = position.grid().shape();
    fmt::from_fn(move |f| {
        f.write_str(deduction.strategy().name())?;
        if let Some(se) = deduction.se().filter(|_| with_se) {
            write!(f, "({se})")?;
        }
        let placed = deduction.placement().map(|placed| (placed, "="));
        let struck = deduction.eliminations().iter().map(|&struck| (struck, "<>"));
        for (index, (candidate, sign)) in struck.chain(placed).enumerate() {
            let separator = if index == 0 { ':' } else { ',' };
            let symbol = alphabet.symbol(candidate.digit, shape);
            write!(f, "{separator}{}{sign}{symbol}", candidate.cell)?;
        }
        Ok(())
    })
}
