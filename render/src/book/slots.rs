//! Where the boards stand on a page.

use crate::board::Board;
use crate::drawing::{Point, at};

/// The grid of places on a page. Each has a line for a label, under that a square board, and
/// under that any rules.
#[derive(Clone, Copy)]
pub(super) struct Slots {
    columns: usize,
    /// The size of a board, and of its label's type.
    pub board: f32,
    pub label: f32,
    /// Whether there is room for rules under the boards.
    pub has_rules: bool,
    /// The first board's corner within the area, and the way from one board to the next.
    first: Point,
    pitch: Point,
}

/// A label's line, in sizes of its type.
const LINE: f32 = 1.5;

impl Slots {
    /// The arrangement of `count` in `area` that has the largest boards, with room for the rules of
    /// any of `ruled`.
    pub fn new(count: usize, area: Point, ruled: &[&Board]) -> Self {
        let arrangements = (1..=count).filter(|&columns| count.is_multiple_of(columns));
        let slots = arrangements.map(|columns| Self::in_columns(count, columns, area, ruled));
        slots.max_by(|a, b| a.board.total_cmp(&b.board)).expect("a page has a slot")
    }

    fn in_columns(count: usize, columns: usize, area: Point, ruled: &[&Board]) -> Self {
        let (across, down) = (columns as f32, (count / columns) as f32);
        let rough = (area.x / across).min(area.y / down);
        let (gap, label) = ((0.11 * rough).min(30.0), (0.045 * rough).clamp(7.0, 20.0));
        let room =
            at(area.x - gap * (across - 1.0), area.y - gap * (down - 1.0) - LINE * label * down);
        let rules = |width| ruled.iter().map(|it| it.key(width).height()).fold(0.0, f32::max);
        let mut board = (room.x / across).min(room.y / down);
        let mut height = board + rules(board);
        // A narrower board has smaller type or more lines, so the excess is taken off by halves.
        while board > 0.0 && !ruled.is_empty() && height > room.y / down {
            board -= (0.5 * (height - room.y / down)).max(1.0);
            height = board + rules(board);
        }
        // What is left over is shared out evenly around the boards.
        let spare =
            at((room.x - board * across) / (across + 1.0), (room.y - height * down) / (down + 1.0));
        let pitch = at(board + gap, height + gap + LINE * label) + spare;
        let first = spare + at(0.0, LINE * label);
        Self { columns, board, label, has_rules: !ruled.is_empty(), first, pitch }
    }

    /// The corner of board `number` of a page, within the area.
    pub fn corner(self, number: usize) -> Point {
        let (column, row) = ((number % self.columns) as f32, (number / self.columns) as f32);
        self.first + at(column * self.pitch.x, row * self.pitch.y)
    }
}
