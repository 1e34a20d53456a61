//! A futoshiki: separate cells, with the signs in the gaps between them.

use csp_puzzles::futoshiki::{Cell, Inequality, Puzzle, Square};

use crate::drawing::{Colour, Drawing, Pen, Point, at, line, square};

/// The width of a gap, in cells.
const GAP: f32 = 0.5;

#[derive(Clone, Debug)]
pub(crate) struct Futoshiki {
    pub puzzle: Puzzle,
    pub solution: Option<Square>,
}

impl Futoshiki {
    pub fn span(&self) -> f32 {
        self.puzzle.side() as f32 * (1.0 + GAP) - GAP
    }

    pub fn draw(&self, drawing: &mut Drawing, corner: Point, size: f32) {
        let pen = Pen::new(Colour::BLACK, (0.04 * size / self.span()).clamp(0.6, 2.5));
        let width = (size - pen.width) / self.span();
        let first = corner + at(1.0, 1.0) * ((pen.width + width) / 2.0);
        let centre =
            |cell: Cell| first + at(cell.column.into(), cell.row.into()) * (width * (1.0 + GAP));
        drawing.stroke(
            self.puzzle.cells().flat_map(|cell| square(centre(cell), width / 2.0)).collect(),
            pen,
        );

        let sign = |Inequality { greater, less }| {
            let (middle, along) = (
                (centre(greater) + centre(less)) * 0.5,
                (centre(less) - centre(greater)).unit() * width,
            );
            let (back, arm) = (middle - along * 0.12, along.across() * 0.17);
            line([back + arm, middle + along * 0.1, back - arm])
        };
        drawing.stroke(
            self.puzzle.inequalities().flat_map(sign).collect(),
            Pen { width: 1.3 * pen.width, ..pen },
        );

        for cell in self.puzzle.cells() {
            let given = self.puzzle.given(cell);
            if let Some(value) = given.or_else(|| self.solution.as_ref()?.get(cell)) {
                super::value(drawing, value.to_string(), centre(cell), width, given.is_some());
            }
        }
    }
}
