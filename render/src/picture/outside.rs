//! Clues that stand outside the grid.

use std::collections::HashSet;

use csp_puzzles::sudoku::rules::{Badge, Clue, Look};

use super::figure::fitting;
use super::lines::pointer;
use super::{CELL, Figure, Nib, Sheet, Tone, centre};
use crate::drawing::{Point, at, circle, square};

/// How far a badge reaches from its middle.
const REACH: f32 = 38.0;

impl Sheet<'_> {
    /// Gives the room that they take on the left, the top, the right and the bottom.
    pub(super) fn draw_outside(&mut self) -> [f32; 4] {
        let grid = self.rules.shape().side() as f32 * CELL;
        let (mut taken, mut room) = (HashSet::new(), [0.0; 4]);
        for clue in self.rules.clues() {
            let Look::Outside(badge) = clue.kind().look else { continue };
            let (first, step) = (centre(clue.cells()[0]), heading(clue, grid));
            let mut places = (1..).map(|back| first - step * back as f32);
            let place = places.find(|place| taken.insert([place.x as i32, place.y as i32]));
            let place = place.expect("there is no end to the places");
            let middle = self.draw_badge(clue, badge, place, first - step * 0.5);
            let beyond = [-middle.x, -middle.y, middle.x - grid, middle.y - grid];
            room = std::array::from_fn(|side| (beyond[side] + REACH).max(room[side]));
        }
        room
    }

    /// Draws a clue in the cell's room at `place`, for cells that start at `edge`. Gives its middle.
    fn draw_badge(&mut self, clue: &Clue, badge: Badge, place: Point, edge: Point) -> Point {
        let (text, way) = (clue.value().unwrap_or_default().to_string(), (edge - place).unit());
        let middle = place + way * if badge == Badge::Arrow { 0.0 } else { 6.0 };
        let outline = match badge {
            Badge::Plain => None,
            Badge::Circled => Some(circle(middle, 34.0)),
            Badge::Boxed => Some(square(middle, 30.0)),
            Badge::Arrow => Some(pointer(&[place + way * 36.0, edge - way * 7.0], 11.0)),
        };
        self.over.extend(outline.map(|path| Figure::line(path, Tone::Ink, Nib::round(2.4))));
        let (height, room) = if badge == Badge::Plain { (36.0, 80.0) } else { (30.0, 50.0) };
        self.over.push(Figure::text(&text, middle, fitting(&text, height, room), Tone::Ink));
        middle
    }
}

/// The step from each cell of `clue` to the next.
fn heading(clue: &Clue, grid: f32) -> Point {
    let first = centre(clue.cells()[0]);
    match clue.cells().get(1) {
        Some(&second) => centre(second) - first,
        // A diagonal of one cell cuts off a corner.
        None => at((grid / 2.0 - first.x).signum(), (first.y - grid / 2.0).signum()) * CELL,
    }
}
