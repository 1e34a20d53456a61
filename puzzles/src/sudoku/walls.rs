//! A grid without boxes as text, with lines around its regions.

use std::fmt::Write;

use super::{Cell, Layout};

/// The corner where walls meet, by those that lead up (1), down (2), left (4) and right (8).
const CORNERS: [char; 16] =
    [' ', '╵', '╷', '│', '╴', '┘', '┐', '┤', '╶', '└', '┌', '├', '─', '┴', '┬', '┼'];

impl Layout {
    /// Draws the `text` of each cell, which shows as `width` characters, within the walls of the
    /// regions. Every row ends with a newline.
    pub fn walled(&self, width: usize, mut text: impl FnMut(Cell) -> String) -> String {
        let (rules, shape, side) = (self.rules(), self.shape(), self.shape().side());
        let regions = Vec::from_iter(shape.cells().map(|cell| rules.region_of(cell)));
        // Rows and columns count from 1 here, so that those around the grid have numbers too.
        let cell =
            |row: usize, column: usize| shape.cell(row.checked_sub(1)?, column.checked_sub(1)?);
        let region = |row, column| cell(row, column).map(|cell| regions[cell.index()]);
        let has_wall_right = |row, column| region(row, column) != region(row, column + 1);
        let has_wall_below = |row, column| region(row, column) != region(row + 1, column);

        let mut drawing = String::new();
        for row in 0..=side {
            for column in (0..=side).filter(|_| row > 0) {
                drawing.extend(cell(row, column).map(&mut text));
                drawing.push(if has_wall_right(row, column) { '│' } else { ' ' });
            }
            if row > 0 {
                drawing.push('\n');
            }
            if row > 0 && row < side && rules.regions().is_empty() {
                continue;
            }
            for column in 0..=side {
                let walls = [
                    has_wall_right(row, column),
                    has_wall_right(row + 1, column),
                    has_wall_below(row, column),
                    has_wall_below(row, column + 1),
                ];
                let corner = walls.iter().rfold(0, |bits, &wall| bits << 1 | usize::from(wall));
                let edge = if walls[3] { "─" } else { " " };
                let width = if column < side { width } else { 0 };
                _ = write!(drawing, "{}{}", CORNERS[corner], edge.repeat(width));
            }
            drawing.push('\n');
        }
        drawing
    }
}
