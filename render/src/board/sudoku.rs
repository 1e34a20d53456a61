//! A sudoku of any layout.

use std::sync::Arc;

use csp_puzzles::sudoku::{Alphabet, Candidate, Game, Grid, Position, Shape, Variant};

use super::{Board, Frame};
use crate::Document;
use crate::drawing::{Colour, Drawing, Point, TextStyle};
use crate::font::Font;
use crate::picture::{CELL, Geometry, Legend, Picture};

/// A sudoku to draw, with its givens in bold and any entries lighter.
#[derive(Clone, Debug)]
#[must_use]
pub struct Sudoku {
    pub(crate) position: Position,
    pub(crate) is_draft: bool,
    pub(crate) picture: Arc<Picture>,
    pub(crate) alphabet: Alphabet,
    has_marks: bool,
    /// The marks to show in place of the candidates.
    own_marks: Option<Vec<Candidate>>,
}

impl Sudoku {
    /// The givens and entries of `position`, in the default alphabet.
    pub fn new(position: Position) -> Self {
        Self {
            picture: Picture::of(position.layout()).into(),
            position,
            is_draft: false,
            alphabet: Alphabet::default(),
            has_marks: false,
            own_marks: None,
        }
    }

    /// The givens and entries of `game`. Its pencil marks are the player's, if there are any,
    /// and any corner notes stand among them.
    /// Complete marks are candidates, so those that an entry rules out are not shown.
    pub fn of_game(game: &Game) -> Self {
        let empty = game.layout().cells().iter().filter(|&&cell| game.grid().get(cell).is_none());
        let of_cell = |&cell| {
            let ruled_out = game.givens().candidates(cell) - game.grid().candidates(cell);
            let marks = game.marks(cell);
            let shown = if game.has_complete_marks() {
                marks - ruled_out
            } else {
                marks | game.corners(cell)
            };
            shown.iter().map(move |digit| Candidate { cell, digit })
        };
        let own_marks =
            (game.has_own_marks() || game.has_corners()).then(|| empty.flat_map(of_cell).collect());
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

    /// Its width with any outside clues, in cells.
    pub(crate) fn span(&self) -> f32 {
        self.picture.span / CELL
    }

    /// How many pencil marks would stand side by side in the width of a cell.
    pub(crate) fn mark_density(&self) -> f32 {
        let Picture { mark_area: [_, top, _, bottom], mark_grid: [across, down], .. } =
            *self.picture;
        across.max(down) as f32 * 0.9 * CELL / (bottom - top)
    }

    /// How many of the smallest things that it shows would stand side by side in a cell.
    pub(super) fn detail(&self) -> f32 {
        if self.has_marks || !self.picture.given_marks.is_empty() {
            return self.mark_density();
        }
        let has_text =
            self.picture.over.iter().any(|it| matches!(it.geometry, Geometry::Text { .. }));
        if has_text { 2.5 } else { 1.0 }
    }

    /// Its rules in words, unless they are the classic ones.
    pub(crate) fn key(&self) -> &[Legend] {
        if self.position.layout().variant() == Variant::Classic { &[] } else { &self.picture.key }
    }

    pub(crate) fn frame(&self, corner: Point, size: f32) -> Frame<'_> {
        Frame::new(&self.picture, self.side(), corner, size)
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
        let frame = self.frame(corner, size);
        frame.draw(drawing);
        self.draw_values(drawing, frame);
        let mut marks = match self.has_marks {
            true => self.own_marks.clone().unwrap_or_else(|| self.marks().collect()),
            false => Vec::new(),
        };
        for &candidate in &marks {
            self.draw_mark(drawing, frame, candidate, Font::Regular, Colour::grey(64));
        }
        marks.dedup_by_key(|mark| mark.cell);
        for &(cell, digits) in &self.picture.given_marks {
            if self.position.grid().get(cell).is_none() && marks.iter().all(|it| it.cell != cell) {
                for candidate in digits.iter().map(|digit| Candidate { cell, digit }) {
                    self.draw_mark(drawing, frame, candidate, Font::Regular, Colour::BLACK);
                }
            }
        }
    }

    pub(crate) fn marks(&self) -> impl Iterator<Item = Candidate> {
        let of_cell = |&cell| {
            self.position.candidates(cell).iter().map(move |digit| Candidate { cell, digit })
        };
        self.position.layout().cells().iter().flat_map(of_cell)
    }

    pub(crate) fn draw_values(&self, drawing: &mut Drawing, frame: Frame<'_>) {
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
        frame: Frame<'_>,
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
