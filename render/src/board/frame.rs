//! Where the parts of a sudoku lie on a page, and how its picture goes there.

use csp_puzzles::sudoku::{Candidate, Cell};

use crate::drawing::{Colour, Drawing, Path, Pen, Point, TextStyle, at, line, rectangle, square};
use crate::font::Font;
use crate::picture::{CELL, Figure, Geometry, Picture, Tone};

/// A picture, at its place and size on a page.
#[derive(Clone, Copy)]
pub(crate) struct Frame<'p> {
    picture: &'p Picture,
    side: usize,
    /// The middle of the outer line, at the top left.
    corner: Point,
    pub cell: f32,
    heavy: f32,
}

impl<'p> Frame<'p> {
    /// For a grid of this `side`, which with its outside clues fills the square of `size`.
    pub fn new(picture: &'p Picture, side: usize, corner: Point, size: f32) -> Self {
        let span = picture.span / CELL;
        let heavy = (0.07 * size / span).clamp(1.2, 3.0);
        let (cell, [left, top]) = ((size - heavy) / span, picture.origin);
        let corner = corner + at(heavy, heavy) * 0.5 + at(left, top) * (cell / CELL);
        Self { picture, side, corner, cell, heavy }
    }

    /// The point so many cells across and down.
    pub fn at(self, across: f32, down: f32) -> Point {
        self.corner + at(across, down) * self.cell
    }

    /// Where a point of the picture lies.
    pub fn place(self, [across, down]: [f32; 2]) -> Point {
        self.at(across / CELL, down / CELL)
    }

    pub fn centre(self, cell: Cell) -> Point {
        self.at(cell.column() as f32 + 0.5, cell.row() as f32 + 0.5)
    }

    /// The way from one pencil mark to the next, across and down, in cells.
    fn pitch(self) -> Point {
        let Picture { mark_area: [left, top, right, bottom], mark_grid: [columns, rows], .. } =
            *self.picture;
        at((right - left) / columns as f32, (bottom - top) / rows as f32) * (1.0 / CELL)
    }

    /// The width of a pencil mark's place.
    pub fn slot(self) -> f32 {
        self.pitch().x.min(self.pitch().y) * self.cell
    }

    pub fn mark(self, Candidate { cell, digit }: Candidate) -> Point {
        let Picture { mark_area: [left, top, ..], mark_grid: [columns, _], .. } = *self.picture;
        let [column, row] = [digit.index() % columns, digit.index() / columns].map(|it| it as f32);
        self.at(
            cell.column() as f32 + left / CELL + (column + 0.5) * self.pitch().x,
            cell.row() as f32 + top / CELL + (row + 0.5) * self.pitch().y,
        )
    }

    pub fn squares(self, cells: impl IntoIterator<Item = Cell>) -> Path {
        cells.into_iter().flat_map(|cell| square(self.centre(cell), self.cell / 2.0)).collect()
    }

    /// Draws the grid, with the figures under and over it.
    pub fn draw(self, drawing: &mut Drawing) {
        draw_figures(drawing, &self.picture.under, self.corner, self.cell);
        let end = self.side as f32;
        let thin = (1..self.side).map(|it| it as f32).flat_map(|it| {
            [line([self.at(it, 0.0), self.at(it, end)]), line([self.at(0.0, it), self.at(end, it)])]
        });
        let pen = Pen::new(Colour::BLACK, (self.heavy / 4.0).max(0.3));
        drawing.stroke(thin.flatten().collect(), pen);
        let walls = self.picture.walls.iter().flat_map(|wall| {
            let [from, to] = wall.map(|end| self.place(end));
            // Two walls that end together make a square corner.
            let beyond = (to - from).unit() * (self.heavy / 2.0);
            line([from - beyond, to + beyond])
        });
        let heavy = walls.chain(rectangle(self.corner, self.at(end, end)));
        drawing.stroke(heavy.collect(), Pen::new(Colour::BLACK, self.heavy));
        draw_figures(drawing, &self.picture.over, self.corner, self.cell);
    }
}

/// Draws `figures` in grey, from `corner`, with cells of this width.
pub(super) fn draw_figures(drawing: &mut Drawing, figures: &[Figure], corner: Point, cell: f32) {
    let scale = cell / CELL;
    let place = |point: Point| corner + point * scale;
    let placed = |path: &Path| path.iter().map(|segment| segment.map(place)).collect();
    for figure in figures {
        let colour = Colour::grey(match figure.tone {
            Tone::Paper | Tone::White => 255,
            Tone::Pale => 222,
            Tone::Light => 188,
            Tone::Mid => 128,
            Tone::Ink | Tone::Black => 0,
        });
        match &figure.geometry {
            Geometry::Area(outline) => drawing.fill(placed(&outline.0), colour),
            Geometry::Line(outline, nib) => {
                let dashes = nib.dashes.map(|lengths| lengths.map(|length| length * scale));
                let pen = Pen { colour, width: nib.width * scale, dashes, is_round: nib.is_round };
                drawing.stroke(placed(&outline.0), pen);
            }
            Geometry::Text { text, centre: [x, y], height } => {
                let size = height * scale / Font::Regular.cap_height();
                drawing.centred(
                    text,
                    place(at(*x, *y)),
                    TextStyle { font: Font::Regular, size, colour },
                );
            }
        }
    }
}
