//! A puzzle, drawn in a square.

mod futoshiki;
mod sudoku;

pub(crate) use futoshiki::Futoshiki;
pub(crate) use sudoku::Frame;
pub use sudoku::Sudoku;

use crate::Document;
use crate::drawing::{Colour, Drawing, Point, TextStyle, at};
use crate::font::Font;

#[derive(Clone, Debug)]
pub(crate) enum Board {
    Sudoku(Sudoku),
    Futoshiki(Futoshiki),
}

impl Board {
    /// Its width, in cells.
    pub fn span(&self) -> f32 {
        match self {
            Self::Sudoku(board) => board.side() as f32,
            Self::Futoshiki(board) => board.span(),
        }
    }

    /// Its width in its smallest parts: cells, or the places of pencil marks.
    pub fn span_in_marks(&self) -> f32 {
        self.span() * if let Self::Sudoku(board) = self { board.marks_across() as f32 } else { 1.0 }
    }

    /// The board alone, on a page that just holds it.
    pub fn document(&self) -> Document {
        const CELL: f32 = 36.0;
        const MARK: f32 = 12.0;
        const BORDER: Point = at(6.0, 6.0);
        let size = (CELL * self.span()).max(MARK * self.span_in_marks());
        let mut drawing = Drawing::new(at(size, size) + BORDER * 2.0);
        self.draw(&mut drawing, BORDER, size);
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
