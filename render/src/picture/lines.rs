//! Clues that run through cells: lines of every pattern, and arrows.

use csp_puzzles::sudoku::Cell;
use csp_puzzles::sudoku::rules::{Clue, Ends, Hue, Look, Stroke};

use super::symbols::unusual_number;
use super::{CELL, Corner, Figure, Nib, Sheet, Tone, centre};
use crate::drawing::{Path, Point, at, capsule, circle, line};

/// The radius of the circle of an arrow or a between line.
const RING: f32 = 39.0;
const THIN: Nib = Nib::round(4.5);
/// How much further a bulb reaches than its line.
const BULB: f32 = 23.0;

/// The passes of the pen that make a line, from the lowest.
fn passes(stroke: Stroke, ends: Ends) -> Vec<(Tone, Nib)> {
    match stroke {
        Stroke::Band if ends == Ends::Bulb => vec![(Tone::Light, Nib::round(27.0))],
        Stroke::Band => vec![(Tone::Light, Nib::round(17.0))],
        Stroke::Tube => vec![(Tone::Mid, Nib::round(30.0)), (Tone::Pale, Nib::round(24.0))],
        Stroke::Cored => vec![(Tone::Pale, Nib::round(32.0)), (Tone::Mid, THIN)],
        Stroke::Dashed => vec![(Tone::Light, Nib::square(22.0).dashed(22.0, 10.0))],
        Stroke::Dotted => vec![(Tone::Light, Nib::round(19.0).dashed(0.2, 24.0))],
        Stroke::DashDot => vec![(Tone::Light, Nib::round(14.0))],
        Stroke::Zigzag => vec![(Tone::Light, Nib::round(8.0))],
        Stroke::Toothed => {
            vec![(Tone::Light, Nib::square(26.0).dashed(6.0, 8.0)), (Tone::Light, Nib::round(8.0))]
        }
        Stroke::Thin => vec![(Tone::Mid, THIN)],
        Stroke::Double => vec![(Tone::Mid, Nib::square(21.0)), (Tone::Paper, Nib::square(13.0))],
    }
}

fn path(stroke: Stroke, points: &[Point]) -> Path {
    let steps = points.windows(2).map(|step| (step[0], step[1] - step[0]));
    match stroke {
        // A line of one cell is a spot.
        _ if points.len() == 1 => line([points[0], points[0] + at(1.0, 0.0)]),
        Stroke::Zigzag => {
            let turns = steps.flat_map(|(start, step)| {
                let count = 2 * (step.length() / 36.0).round().max(1.0) as usize;
                let turn = move |turn: usize| {
                    let aside = step.unit().across() * [8.0, -8.0][turn % 2];
                    start + step * ((turn as f32 + 0.5) / count as f32) + aside
                };
                (0..count).map(turn).chain([start + step])
            });
            line([points[0]].into_iter().chain(turns))
        }
        Stroke::DashDot => {
            let pieces = [[0.11, 0.112], [0.33, 0.67], [0.888, 0.89]];
            let pieces = steps.flat_map(|(start, step)| {
                pieces.map(|shares| line(shares.map(|share| start + step * share)))
            });
            pieces.flatten().collect()
        }
        _ => line(points.iter().copied()),
    }
}

/// The point on the way from `from` to `to` that lies `length` from the start.
fn towards(from: Point, to: Point, length: f32) -> Point {
    from + (to - from).unit() * length
}

fn ring(path: Path) -> Figure {
    Figure::line(path, Tone::Mid, THIN)
}

/// The figures of a line, or of the branches of a thermometer.
fn figures(stroke: Stroke, ends: Ends, hue: Hue, mut branches: Vec<Vec<Point>>) -> Vec<Figure> {
    let (start, mut figures) = (branches[0][0], Vec::new());
    for points in branches.iter_mut().filter(|_| ends == Ends::Circles) {
        for _ in 0..2 {
            figures.push(ring(circle(points[0], RING)));
            points[0] = towards(points[0], *points.get(1).unwrap_or(&start), RING);
            points.reverse();
        }
    }
    let path = Vec::from_iter(branches.iter().flat_map(|points| path(stroke, points)));
    let rings = std::mem::take(&mut figures);
    for (tone, nib) in passes(stroke, ends) {
        figures.push(Figure::line(path.clone(), tone, nib));
        if ends == Ends::Bulb {
            figures.push(Figure::area(circle(start, nib.width / 2.0 + BULB), tone));
        }
    }
    figures.into_iter().chain(rings).map(|figure| figure.hue(hue)).collect()
}

/// A line of this `look` across three cells, or nothing for another look.
pub(super) fn sample(look: Look) -> Vec<Figure> {
    let Look::Line(stroke, ends, hue) = look else { return Vec::new() };
    figures(stroke, ends, hue, vec![[0.5, 1.5, 2.5].map(|x| at(x, 0.5) * CELL).into()])
}

/// A line through `points`, with a head of this `size` at the last.
pub(super) fn pointer(points: &[Point], size: f32) -> Path {
    let [.., before, tip] = *points else { return Path::new() };
    let back = (before - tip).unit() * size;
    let barbs = [tip + back + back.across() * 0.75, tip, tip + back - back.across() * 0.75];
    [line(points.iter().copied()), line(barbs)].concat()
}

fn centres(cells: &[Cell]) -> Vec<Point> {
    let mut centres = Vec::from_iter(cells.iter().copied().map(centre));
    centres.dedup();
    centres
}

impl Sheet<'_> {
    /// Either the lines that are wide, or the others.
    pub(super) fn draw_lines(&mut self, wide: bool) {
        let is_branch = |a: &Clue, b: &Clue| {
            matches!(a.kind().look, Look::Line(_, Ends::Bulb, _))
                && (a.kind(), a.cells().first()) == (b.kind(), b.cells().first())
        };
        for branches in self.rules.clues().chunk_by(is_branch) {
            let Look::Line(stroke, ends, hue) = branches[0].kind().look else { continue };
            if wide != (passes(stroke, ends)[0].1.width > 21.0) {
                continue;
            }
            let points = Vec::from_iter(branches.iter().map(|clue| centres(clue.cells())));
            if let Some(number) = unusual_number(&branches[0], self.rules) {
                let place = (points[0][0] + *points[0].get(1).unwrap_or(&points[0][0])) * 0.5;
                self.draw_dot(place, Tone::Paper, Some(number));
            }
            self.under.extend(figures(stroke, ends, hue, points));
        }
    }

    pub(super) fn draw_arrows(&mut self) {
        let arrows = Vec::from_iter(self.clues(|look| look == Look::Arrow));
        for alike in arrows.chunk_by(|a, b| a.cells() == b.cells()) {
            let bulb = centres(alike[0].cells());
            self.draw_bulb(alike[0].cells(), &bulb);
            for arrow in alike {
                let mut points = centres(arrow.others());
                let first = points[0];
                let way = |from: &Point| (*from - first).length();
                let from = bulb.iter().min_by(|a, b| way(a).total_cmp(&way(b)));
                points.insert(0, towards(*from.expect("an arrow has a bulb"), first, RING));
                self.under.push(Figure::line(pointer(&points, 17.0), Tone::Mid, THIN));
            }
        }
    }

    fn draw_bulb(&mut self, cells: &[Cell], centres: &[Point]) {
        let runs = |step: Point| centres.windows(2).all(|pair| pair[1] - pair[0] == step * CELL);
        if runs(at(1.0, 0.0)) || runs(at(0.0, 1.0)) {
            return self.under.push(ring(capsule(centres[0], centres[centres.len() - 1], RING)));
        }
        self.note("Joined circles are one pill, whose digits count as many times as they say.");
        self.under.extend(centres.iter().map(|&centre| ring(circle(centre, RING))));
        for pair in centres.windows(2) {
            let ends = [towards(pair[0], pair[1], RING), towards(pair[1], pair[0], RING)];
            self.under.push(Figure::line(line(ends), Tone::Mid, Nib::square(14.0)));
        }
        for (&cell, place) in cells.iter().rev().zip(0..) {
            self.tag(cell, Corner::TopRight, &10_u32.pow(place).to_string());
        }
    }
}
