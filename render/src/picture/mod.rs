//! A puzzle's rules as plain shapes. Print, diagrams and the page all draw from these.
//!
//! Each kind of clue has a [`Look`], and nothing here knows a kind. Lengths are in hundredths of a
//! cell, from the top left of the grid.

mod areas;
mod border;
mod figure;
mod lines;
mod outside;
mod symbols;

use std::collections::HashMap;

use csp_puzzles::sudoku::rules::{Clue, Look, Rules};
use csp_puzzles::sudoku::{Alphabet, Cell, Digit, DigitSet, Layout, Shape};
pub use figure::{Figure, Geometry, Nib, Outline, Tone};

use crate::drawing::{Point, at};

/// The width of a cell.
pub const CELL: f32 = 100.0;

/// All of a puzzle that is drawn but its digits and the thin lines of its grid.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Picture {
    /// The side of a square that holds the grid and the clues outside it.
    pub span: f32,
    /// Where the grid starts in that square, across and down.
    pub origin: [f32; 2],
    /// The heavy lines between regions, by their ends.
    pub walls: Vec<[[f32; 2]; 2]>,
    /// What lies under the grid's lines, from the lowest.
    pub under: Vec<Figure>,
    /// What lies over them.
    pub over: Vec<Figure>,
    /// The pencil marks that the puzzle gives.
    pub given_marks: Vec<(Cell, DigitSet)>,
    /// How many pencil marks stand across a cell, and how many down.
    pub mark_grid: [usize; 2],
    /// The left, top, right and bottom of the part of a cell that is free for pencil marks.
    pub mark_area: [f32; 4],
    /// The rules in words. The first is that of the rows, columns and regions.
    pub key: Vec<Legend>,
}

/// A rule in words.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Legend {
    /// One sentence or two.
    pub text: String,
    /// A line of the kind, across three cells, if words would not tell it from others.
    pub sample: Vec<Figure>,
}

impl Picture {
    /// The picture of the rules of `layout`.
    pub fn of(layout: &Layout) -> Self {
        let (rules, shape) = (layout.rules(), layout.shape());
        let mut sheet = Sheet::new(rules);
        // From the broadest to the finest, so that nothing is hidden.
        sheet.shade_areas();
        sheet.tint_cells();
        sheet.draw_diagonals(layout);
        sheet.draw_lines(true);
        sheet.draw_cell_symbols();
        sheet.draw_lines(false);
        sheet.draw_arrows();
        sheet.draw_cages();
        sheet.tag_regions();
        sheet.draw_between_cells();
        let [left, top, right, bottom] = sheet.draw_outside();

        let grid = shape.side() as f32 * CELL;
        let span = grid + (left + right).max(top + bottom);
        let given = sheet.clues(|look| look == Look::PencilMarks).map(|clue| clue.cells()[0]);
        let has_cages = sheet.clues(|look| look == Look::Cage).next().is_some();
        Self {
            span,
            origin: [(span - grid + left - right) / 2.0, (span - grid + top - bottom) / 2.0],
            walls: border::walls(rules),
            given_marks: given.map(|cell| (cell, layout.allowed(cell))).collect(),
            mark_grid: mark_grid(shape),
            mark_area: if has_cages { [11.0, 26.0, 89.0, 91.0] } else { [5.0, 5.0, 95.0, 95.0] },
            key: key(layout, sheet.notes),
            under: sheet.under,
            over: sheet.over,
        }
    }

    /// The corners of the loops that run `inset` inside the border of `cells`.
    pub fn border(cells: &[Cell], inset: f32) -> Vec<Vec<[f32; 2]>> {
        let pairs = |corners: Vec<Point>| corners.iter().map(|it| [it.x, it.y]).collect();
        border::loops(cells, inset).into_iter().map(pairs).collect()
    }
}

/// As the cells of a box, or else as near to a square as can be.
fn mark_grid(shape: Shape) -> [usize; 2] {
    let across = if shape.has_boxes() { shape.box_width() } else { (shape.side() - 1).isqrt() + 1 };
    [across, shape.side().div_ceil(across)]
}

fn key(layout: &Layout, notes: Vec<&str>) -> Vec<Legend> {
    let (rules, shape) = (layout.rules(), layout.shape());
    let mut basic = rules.basic_rule();
    if let Some(last) = shape.digits().iter().last().filter(|last| last.get() > 9) {
        let symbol = symbol(last, shape);
        let numbered = Some(format!(" Letters stand for the numbers from 10: {symbol} is {last}."));
        basic.extend(numbered.filter(|_| symbol.parse::<u8>().is_err()));
    }
    let plain = |text: String| Legend { text, sample: Vec::new() };
    let of_clues = rules.clue_rules().into_iter();
    let of_clues = of_clues.map(|(kind, text)| Legend { text, sample: lines::sample(kind.look) });
    let notes = notes.into_iter().map(|note| plain(note.into()));
    [plain(basic)].into_iter().chain(of_clues).chain(notes).collect()
}

/// A picture in the making.
struct Sheet<'r> {
    rules: &'r Rules,
    under: Vec<Figure>,
    over: Vec<Figure>,
    /// What the key must add about the drawing.
    notes: Vec<&'static str>,
    /// How far the tags in each corner of a cell reach.
    tagged: HashMap<(Cell, Corner), f32>,
}

/// Each sort of tag has its own corner of a cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Corner {
    TopLeft,
    TopRight,
    BottomLeft,
    BottomRight,
}

const TAG_HEIGHT: f32 = 15.0;

impl<'r> Sheet<'r> {
    fn new(rules: &'r Rules) -> Self {
        let (under, over, notes) = Default::default();
        Self { rules, under, over, notes, tagged: HashMap::new() }
    }

    /// The clues whose look is `wanted`.
    fn clues<F: Fn(Look) -> bool>(&self, wanted: F) -> impl Iterator<Item = &'r Clue> + use<'r, F> {
        self.rules.clues().iter().filter(move |clue| wanted(clue.kind().look))
    }

    fn note(&mut self, note: &'static str) {
        if !self.notes.contains(&note) {
            self.notes.push(note);
        }
    }

    /// Takes room of this `size` in a corner of `cell`, beside any that is taken. Gives its middle.
    fn take(&mut self, cell: Cell, corner: Corner, size: Point, inset: f32) -> Point {
        let taken = self.tagged.entry((cell, corner)).or_default();
        let start = taken.max(inset);
        *taken = start + size.x + 5.0;
        let offset = at(CELL - size.x, CELL - size.y) * 0.5 - at(start, inset);
        let (across, down) = match corner {
            Corner::TopLeft => (-1.0, -1.0),
            Corner::TopRight => (1.0, -1.0),
            Corner::BottomLeft => (-1.0, 1.0),
            Corner::BottomRight => (1.0, 1.0),
        };
        centre(cell) + at(offset.x * across, offset.y * down)
    }

    /// Writes `text` small in a corner of `cell`.
    fn tag(&mut self, cell: Cell, corner: Corner, text: &str) {
        let size = at(figure::text_width(text, TAG_HEIGHT), TAG_HEIGHT);
        let middle = self.take(cell, corner, size, 14.0);
        self.over.push(Figure::text(text, middle, TAG_HEIGHT, Tone::Ink));
    }
}

fn centre(cell: Cell) -> Point {
    at(cell.column() as f32 + 0.5, cell.row() as f32 + 0.5) * CELL
}

fn symbol(digit: Digit, shape: Shape) -> String {
    Alphabet::default().symbol(digit, shape)
}

/// `A` to `Z`, then `AA`, from 0.
fn letter(number: usize) -> String {
    let before = if number < 26 { String::new() } else { letter(number / 26 - 1) };
    format!("{before}{}", char::from(b'A' + (number % 26) as u8))
}

#[cfg(test)]
mod tests;
