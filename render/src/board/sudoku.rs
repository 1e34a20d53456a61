//! A sudoku of any layout.

use csp_puzzles::sudoku::{Alphabet, Candidate, Cell, Game, Grid, House, Position, Shape};

use super::Board;
use crate::Document;
use crate::drawing::{Colour, Drawing, Path, Pen, Point, TextStyle, at, line, rectangle, square};
use crate::font::Font;

const DIAGONAL: Colour = Colour::grey(222);

/// A sudoku to draw, with its givens in bold and any entries lighter.
#[derive(Clone, Debug)]
#[must_use]
pub struct Sudoku {
    pub(crate) position: Position,
    pub(crate) is_draft: bool,
    alphabet: Alphabet,
    has_marks: bool,
    /// The marks to show in place of the candidates.
    own_marks: Option<Vec<Candidate>>,
}

/// Where the parts of a sudoku lie.
#[derive(Clone, Copy)]
pub(crate) struct Frame {
    shape: Shape,
    /// The middle of the outer line, at the top left.
    corner: Point,
    pub cell: f32,
    heavy: f32,
}

impl Frame {
    pub fn new(shape: Shape, corner: Point, size: f32) -> Self {
        let side = shape.side() as f32;
        let heavy = (0.07 * size / side).clamp(1.2, 3.0);
        Self { shape, corner: corner + at(heavy, heavy) * 0.5, cell: (size - heavy) / side, heavy }
    }

    /// The point so many cells across and down.
    pub fn at(self, across: f32, down: f32) -> Point {
        self.corner + at(across, down) * self.cell
    }

    pub fn centre(self, cell: Cell) -> Point {
        self.at(cell.column() as f32 + 0.5, cell.row() as f32 + 0.5)
    }

    /// The width of a pencil mark's place. They are laid out as the cells of a box are.
    pub fn slot(self) -> f32 {
        0.9 * self.cell / self.shape.box_width().max(self.shape.box_height()) as f32
    }

    pub fn mark(self, Candidate { cell, digit }: Candidate) -> Point {
        let (columns, rows) = (self.shape.box_width(), self.shape.box_height());
        let offset = |place: usize, count: usize| (place as f32 + 0.5) / count as f32 - 0.5;
        let offset =
            at(offset(digit.index() % columns, columns), offset(digit.index() / columns, rows));
        self.centre(cell) + offset * (0.9 * self.cell)
    }

    pub fn squares(self, cells: impl IntoIterator<Item = Cell>) -> Path {
        cells.into_iter().flat_map(|cell| square(self.centre(cell), self.cell / 2.0)).collect()
    }

    pub fn draw_lines(self, drawing: &mut Drawing) {
        let (side, end) = (self.shape.side(), self.shape.side() as f32);
        let lines = |is_heavy: bool| -> Path {
            let picked = move |every: usize| {
                (1..side).filter(move |at| (at % every == 0) == is_heavy).map(|at| at as f32)
            };
            let down = picked(self.shape.box_width())
                .flat_map(|x| line([self.at(x, 0.0), self.at(x, end)]));
            let across = picked(self.shape.box_height())
                .flat_map(|y| line([self.at(0.0, y), self.at(end, y)]));
            down.chain(across).collect()
        };
        drawing.stroke(lines(false), Pen::new(Colour::BLACK, (self.heavy / 4.0).max(0.3)));
        let heavy = [lines(true), rectangle(self.corner, self.at(end, end))].concat();
        drawing.stroke(heavy, Pen::new(Colour::BLACK, self.heavy));
    }
}

impl Sudoku {
    /// The givens and entries of `position`, in the default alphabet.
    pub fn new(position: Position) -> Self {
        Self {
            position,
            is_draft: false,
            alphabet: Alphabet::default(),
            has_marks: false,
            own_marks: None,
        }
    }

    /// The givens and entries of `game`. Its pencil marks are the player's, if there are any.
    /// Complete marks are candidates, so those that an entry rules out are not shown.
    pub fn of_game(game: &Game) -> Self {
        let empty = game.layout().cells().iter().filter(|&&cell| game.grid().get(cell).is_none());
        let of_cell = |&cell| {
            let ruled_out = game.givens().candidates(cell) - game.grid().candidates(cell);
            let marks = game.marks(cell);
            let shown = if game.has_complete_marks() { marks - ruled_out } else { marks };
            shown.iter().map(move |digit| Candidate { cell, digit })
        };
        let own_marks = game.has_own_marks().then(|| empty.flat_map(of_cell).collect());
        Self { own_marks, is_draft: game.is_draft(), ..Self::new(game.position()) }
    }

    /// Sets the symbols of the digits.
    pub fn alphabet(self, alphabet: Alphabet) -> Self {
        Self { alphabet, ..self }
    }

    /// Also shows the pencil marks of the empty cells.
    pub fn candidates(self) -> Self {
        Self { has_marks: true, ..self }
    }

    /// The board alone, on a page that just holds it.
    pub fn document(&self) -> Document {
        Board::Sudoku(self.clone()).document()
    }

    /// How many pencil marks stand side by side in a cell, if it shows any.
    pub(super) fn marks_across(&self) -> usize {
        if self.has_marks { self.shape().box_width().max(self.shape().box_height()) } else { 1 }
    }

    pub(crate) fn shape(&self) -> Shape {
        self.position.grid().shape()
    }

    pub(crate) fn side(&self) -> usize {
        self.shape().side()
    }

    /// The same givens, with `solution` entered.
    pub(crate) fn solved(&self, solution: &Grid) -> Self {
        let mut position = Position::new(self.position.givens());
        solution.filled().for_each(|(cell, digit)| position.place(Candidate { cell, digit }));
        Self::new(position).alphabet(self.alphabet)
    }

    pub(crate) fn draw(&self, drawing: &mut Drawing, corner: Point, size: f32) {
        let frame = Frame::new(self.shape(), corner, size);
        self.shade_diagonals(drawing, frame);
        frame.draw_lines(drawing);
        self.draw_values(drawing, frame);
        if !self.has_marks {
            return;
        }
        for candidate in self.own_marks.clone().unwrap_or_else(|| self.marks().collect()) {
            self.draw_mark(drawing, frame, candidate, Font::Regular, Colour::grey(64));
        }
    }

    pub(crate) fn marks(&self) -> impl Iterator<Item = Candidate> {
        let of_cell = |&cell| {
            self.position.candidates(cell).iter().map(move |digit| Candidate { cell, digit })
        };
        self.position.layout().cells().iter().flat_map(of_cell)
    }

    pub(crate) fn shade_diagonals(&self, drawing: &mut Drawing, frame: Frame) {
        let houses = self.position.layout().houses();
        let diagonals =
            houses.filter(|house| matches!(house.0, House::MainDiagonal | House::AntiDiagonal));
        drawing.fill(frame.squares(diagonals.flat_map(|house| house.1).copied()), DIAGONAL);
    }

    pub(crate) fn draw_values(&self, drawing: &mut Drawing, frame: Frame) {
        for (cell, digit) in self.position.grid().filled() {
            let (symbol, is_given) = (
                self.alphabet.symbol(digit, self.shape()),
                self.position.givens().get(cell).is_some(),
            );
            super::value(drawing, symbol, frame.centre(cell), frame.cell, is_given);
        }
    }

    pub(crate) fn draw_mark(
        &self,
        drawing: &mut Drawing,
        frame: Frame,
        candidate: Candidate,
        font: Font,
        colour: Colour,
    ) {
        let symbol = self.alphabet.symbol(candidate.digit, self.shape());
        let style = TextStyle { font, size: 0.68 * frame.slot(), colour }
            .fitting(&symbol, 0.7 * frame.slot());
        drawing.centred(symbol, frame.mark(candidate), style);
    }
}
