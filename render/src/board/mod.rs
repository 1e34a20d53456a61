//! A puzzle, drawn in a square.

mod frame;
mod futoshiki;
mod key;
mod sudoku;

use std::collections::HashSet;

pub(crate) use frame::Frame;
pub(crate) use futoshiki::Futoshiki;
pub(crate) use key::Key;
pub use sudoku::Sudoku;

use crate::Document;
use crate::drawing::{Colour, Drawing, Point, TextStyle, at};
use crate::font::Font;
use crate::picture::Legend;

#[derive(Clone, Debug)]
pub(crate) enum Board {
    Sudoku(Sudoku),
    Futoshiki(Futoshiki),
}

impl Board {
    /// Its width, in cells.
    pub fn span(&self) -> f32 {
        match self {
            Self::Sudoku(board) => board.span(),
            Self::Futoshiki(board) => board.span(),
        }
    }

    /// Its width in its smallest parts: cells, or the places of pencil marks.
    pub fn span_in_marks(&self) -> f32 {
        self.span() * if let Self::Sudoku(board) = self { board.detail() } else { 1.0 }
    }

    /// The rules that go under it, when it is this wide.
    pub fn key(&self, width: f32) -> Key<'_> {
        Key::new(self.legends(), width)
    }

    fn legends(&self) -> &[Legend] {
        if let Self::Sudoku(board) = self { board.key() } else { &[] }
    }

    /// One of `boards` for each wording of the rules that go under them.
    pub fn one_of_each_key<'b>(boards: impl Iterator<Item = &'b Self>) -> Vec<&'b Self> {
        let mut seen = HashSet::from([Vec::new()]);
        boards.filter(|it| seen.insert(it.legends().iter().map(|it| &it.text).collect())).collect()
    }

    /// The board alone, on a page that just holds it.
    pub fn document(&self) -> Document {
        const CELL: f32 = 36.0;
        const MARK: f32 = 12.0;
        const BORDER: Point = at(6.0, 6.0);
        let size = (CELL * self.span()).max(MARK * self.span_in_marks());
        let key = self.key(size);
        let mut drawing = Drawing::new(at(size, size + key.height()) + BORDER * 2.0);
        self.draw(&mut drawing, BORDER, size);
        key.draw(&mut drawing, BORDER + at(0.0, size));
        drawing.into()
    }

    /// Draws it, lines and all, within the square of `size` from `corner`.
    pub fn draw(&self, drawing: &mut Drawing, corner: Point, size: f32) {
        match self {
            Self::Sudoku(board) => board.draw(drawing, corner, size),
            Self::Futoshiki(board) => board.draw(drawing, corner, size),
        }
    }
}

/// Sets a cell's value. A given is bold, so that it stands apart in black and white.
fn value(drawing: &mut Drawing, symbol: String, centre: Point, cell: f32, is_given: bool) {
    let (font, colour) =
        if is_given { (Font::Bold, Colour::BLACK) } else { (Font::Regular, Colour::grey(64)) };
    let style = TextStyle { font, size: 0.6 * cell, colour }.fitting(&symbol, 0.74 * cell);
    drawing.centred(symbol, centre, style);
}
