//! Clues that stand in a cell, or where cells meet.

use std::collections::BTreeMap;

use csp_puzzles::sudoku::Cell;
use csp_puzzles::sudoku::rules::{Clue, Hue, Look, Rules, Value};

use super::figure::{fitting, text_width};
use super::{CELL, Corner, Figure, Nib, Sheet, Tone, centre, symbol};
use crate::drawing::{Point, at, circle, line, square};

/// The number of a clue whose kind has a default, if it is another.
pub(super) fn unusual_number(clue: &Clue, rules: &Rules) -> Option<u32> {
    let Value::Default(default) = clue.kind().value else { return None };
    clue.value().filter(|&value| value != default(rules.shape().side()))
}

/// The middle of the rectangle that holds `cells`.
fn middle(cells: &[Cell]) -> Point {
    let corner = |pick: fn(f32, f32) -> f32| {
        let centres = cells.iter().map(|&cell| centre(cell));
        centres.reduce(|a, b| at(pick(a.x, b.x), pick(a.y, b.y))).expect("a clue has a cell")
    };
    (corner(f32::min) + corner(f32::max)) * 0.5
}

impl Sheet<'_> {
    pub(super) fn tint_cells(&mut self) {
        for clue in self.rules.clues() {
            match clue.kind().look {
                Look::Inward | Look::Outward => self.shade(clue.cells(), Hue::Grey),
                Look::Letter(letter, hue) => {
                    self.shade(clue.cells(), hue);
                    self.tag(clue.cells()[0], Corner::TopRight, &letter.to_string());
                }
                _ => {}
            }
        }
    }

    pub(super) fn draw_cell_symbols(&mut self) {
        for clue in self.rules.clues() {
            let outline = match (clue.kind().look, clue.cells()) {
                (Look::Circle, &[cell]) => circle(centre(cell), 33.0),
                (Look::Square, &[cell]) => square(centre(cell), 31.0),
                (Look::Inward | Look::Outward, _) => {
                    self.draw_arrowheads(clue);
                    continue;
                }
                _ => continue,
            };
            self.under.extend(Figure::rimmed(outline, Tone::Light, Tone::Mid, 1.2));
        }
    }

    /// One by each neighbour that the cell is compared with.
    fn draw_arrowheads(&mut self, clue: &Clue) {
        let (cell, alike) = (clue.cells()[0], self.rules.clues_of(clue.kind()));
        let (tip, base) =
            if clue.kind().look == Look::Outward { (44.0, 35.0) } else { (34.0, 43.0) };
        let others = self.rules.shape().neighbours(cell);
        let others = others.filter(|&other| alike.iter().all(|it| it.cells() != [other]));
        let heads = others.flat_map(|other| {
            let out = (centre(other) - centre(cell)).unit();
            let [base, arm] = [centre(cell) + out * base, out.across() * 12.0];
            line([base + arm, centre(cell) + out * tip, base - arm])
        });
        self.under.push(Figure::line(heads.collect(), Tone::Ink, Nib::round(3.0)));
    }

    pub(super) fn draw_between_cells(&mut self) {
        let is_between = |look| {
            matches!(look, Look::WhiteDot | Look::BlackDot | Look::Numeral | Look::Quadruple)
        };
        let mut by_place = BTreeMap::<_, Vec<&Clue>>::new();
        for clue in self.clues(is_between) {
            let place = middle(clue.cells());
            by_place.entry([place.y as u32, place.x as u32]).or_default().push(clue);
        }
        for clues in by_place.into_values() {
            for (number, clue) in clues.iter().enumerate() {
                // Those that share an edge stand side by side along it.
                let (cells, shift) = (clue.cells(), number as f32 - (clues.len() - 1) as f32 / 2.0);
                let along = (centre(cells[cells.len() - 1]) - centre(cells[0])).unit().across();
                self.draw_between(clue, middle(cells) + along * (32.0 * shift));
            }
        }
    }

    fn draw_between(&mut self, clue: &Clue, place: Point) {
        let (cells, look) = (clue.cells(), clue.kind().look);
        let ways = cells.iter().map(|&cell| (centre(cell) - middle(cells)).length());
        let (is_corner, furthest) = (look == Look::Quadruple, ways.fold(0.0, f32::max));
        if furthest > if is_corner { 0.75 * CELL } else { 0.5 * CELL }
            || is_corner && cells.len() < 4
        {
            self.note("A mark with spokes is about the cells that they lead to.");
            let spokes = cells.iter().flat_map(|&cell| line([place, centre(cell)]));
            self.under.push(Figure::line(spokes.collect(), Tone::Mid, Nib::round(3.0)));
        }
        match look {
            Look::WhiteDot => self.draw_dot(place, Tone::White, unusual_number(clue, self.rules)),
            Look::BlackDot => self.draw_dot(place, Tone::Black, unusual_number(clue, self.rules)),
            Look::Numeral => {
                let numeral = if clue.value() == Some(5) { "V" } else { "X" };
                self.over.push(Figure::area(circle(place, 17.0), Tone::Paper));
                self.over.push(Figure::text(numeral, place, 25.0, Tone::Ink));
            }
            _ => self.draw_quadruple(clue, place),
        }
    }

    pub(super) fn draw_dot(&mut self, place: Point, fill: Tone, number: Option<u32>) {
        let radius = if number.is_some() { 16.0 } else { 11.5 };
        self.over.extend(Figure::rimmed(circle(place, radius), fill, Tone::Ink, 2.2));
        let tone = match fill {
            Tone::Black => Tone::White,
            Tone::White => Tone::Black,
            _ => Tone::Ink,
        };
        if let Some(text) = number.map(|number| number.to_string()) {
            self.over.push(Figure::text(&text, place, fitting(&text, 18.0, 25.0), tone));
        }
    }

    fn draw_quadruple(&mut self, clue: &Clue, place: Point) {
        self.over.extend(Figure::rimmed(circle(place, 29.0), Tone::Paper, Tone::Ink, 2.2));
        let symbols =
            Vec::from_iter(clue.digits().iter().map(|&it| symbol(it, self.rules.shape())));
        let across = if symbols.len() > 4 { 3 } else { 2 };
        let (rows, height) = (symbols.len().div_ceil(across), 34.0 / across as f32);
        for (row, symbols) in symbols.chunks(across).enumerate() {
            for (column, symbol) in symbols.iter().enumerate() {
                let offset = |place: usize, count: usize| place as f32 - (count - 1) as f32 / 2.0;
                let across = offset(column, symbols.len()) * (text_width(symbol, height) + 3.0);
                let place = place + at(across, offset(row, rows) * (height + 4.0));
                self.over.push(Figure::text(symbol, place, height, Tone::Ink));
            }
        }
    }
}
