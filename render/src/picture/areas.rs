//! Clues that are sets of cells: cages, shaded areas and diagonals.

use csp_puzzles::sudoku::rules::{Clue, Condition, Hue, Look};
use csp_puzzles::sudoku::{Cell, Layout};

use super::border::{loops, pieces};
use super::figure::{polygons, text_width};
use super::{CELL, Corner, Figure, Nib, Sheet, Tone, centre, letter};
use crate::drawing::{at, line, polygon, rectangle};

const TOTAL_HEIGHT: f32 = 19.0;
/// A cage that overlaps others lies further in, and has other dashes.
const CAGE_LINES: [(f32, Nib); 4] = [
    (8.0, Nib::square(1.8).dashed(8.0, 5.5)),
    (14.0, Nib::round(3.0).dashed(0.2, 6.0)),
    (20.0, Nib::square(1.8).dashed(18.0, 5.0)),
    (25.0, Nib::square(1.4).dashed(4.0, 3.0)),
];

/// For each set of cells, the least depth that no earlier set which overlaps it has.
fn depths<'c>(sets: impl Iterator<Item = &'c [Cell]>, cell_count: usize) -> Vec<usize> {
    let mut taken = vec![0_u8; cell_count];
    let depth = |cells: &[Cell]| {
        let near = cells.iter().fold(0, |near, cell| near | taken[cell.index()]);
        let depth = (near.trailing_ones() as usize).min(CAGE_LINES.len() - 1);
        cells.iter().for_each(|cell| taken[cell.index()] |= 1 << depth);
        depth
    };
    sets.map(depth).collect()
}

impl Sheet<'_> {
    pub(super) fn draw_cages(&mut self) {
        let (shape, mut letters) = (self.rules.shape(), (0..).map(letter));
        let cages = Vec::from_iter(self.clues(|look| look == Look::Cage));
        let depths = depths(cages.iter().map(|cage| cage.cells()), shape.cell_count());
        let overlap = depths.iter().any(|&depth| depth > 0);
        let mut cages = Vec::from_iter(cages.into_iter().zip(depths));
        cages.sort_by_key(|cage| cage.1);
        for (cage, depth) in cages {
            let pieces = pieces(cage.cells(), shape);
            let mut label = cage.value().map(|total| total.to_string()).unwrap_or_default();
            if pieces.len() > 1 {
                label.extend(letters.next());
                self.note("Dashed areas with the same letter are parts of one cage.");
            }
            for piece in pieces {
                self.draw_cage(&piece, &label, depth, overlap);
            }
        }
        if overlap {
            self.note("Cages overlap. One that lies further in has its number further in.");
        }
    }

    fn draw_cage(&mut self, cells: &[Cell], label: &str, depth: usize, overlap: bool) {
        let (inset, nib) = CAGE_LINES[depth];
        let mut loops = loops(cells, inset);
        let mut outer = loops.remove(0);
        let border = if label.is_empty() {
            polygon(outer)
        } else {
            let height = super::figure::fitting(label, TOTAL_HEIGHT, 0.7 * CELL);
            let size = at(text_width(label, height), height);
            let middle = self.take(cells[0], Corner::TopLeft, size, inset - 2.0);
            let reach = size * 0.5 + at(2.0, 2.0);
            if overlap {
                self.over
                    .push(Figure::area(rectangle(middle - reach, middle + reach), Tone::Paper));
            }
            self.over.push(Figure::text(label, middle, height, Tone::Ink));
            // The line leaves a gap for the label.
            let (corner, end) = (outer[0], middle + reach + at(1.0, 2.0));
            outer[0].x = end.x.min(outer[1].x);
            line(outer.into_iter().chain([at(corner.x, end.y)]))
        };
        self.under.push(Figure::line([border, polygons(loops)].concat(), Tone::Ink, nib));
    }

    /// Extra regions and clones. Where shading alone would not tell them apart, each also has a
    /// border and a letter.
    pub(super) fn shade_areas(&mut self) {
        let shape = self.rules.shape();
        let clues = self.clues(|look| matches!(look, Look::Shaded(_)));
        let (regions, clones): (Vec<_>, Vec<_>) = clues.partition(|clue| clue.others().is_empty());
        let mut areas: Vec<(usize, &Clue, &[Cell])> = Vec::new();
        // Clones always show their letters, so they have the first.
        for (number, &clue) in clones.iter().chain(&regions).enumerate() {
            let both = [clue.cells(), clue.others()].into_iter().filter(|it| !it.is_empty());
            areas.extend(both.map(|cells| (number, clue, cells)));
        }
        let all = Vec::from_iter(areas.iter().flat_map(|area| area.2).copied());
        let apart = pieces(&all, shape);
        let are_plain = apart.len() == areas.len()
            && apart.iter().map(Vec::len).sum::<usize>() == all.len()
            && areas.iter().all(|area| pieces(area.2, shape).len() == 1);
        for &(_, clue, cells) in &areas {
            let Look::Shaded(hue) = clue.kind().look else { continue };
            self.shade(cells, hue);
        }
        let depths = depths(areas.iter().map(|area| area.2), shape.cell_count());
        for ((number, clue, cells), depth) in areas.into_iter().zip(depths) {
            if !are_plain {
                let border = polygons(loops(cells, CAGE_LINES[depth].0 + 3.0));
                self.under.push(Figure::line(border, Tone::Ink, Nib::square(2.2)));
            }
            let (name, pieces) = (letter(number), pieces(cells, shape));
            if !is_shifted(clue) {
                self.note("Clone cells with the same letter and number hold the same digit.");
                for (place, &cell) in (1..).zip(cells) {
                    self.tag(cell, Corner::BottomRight, &format!("{name}{place}"));
                }
            } else if pieces.len() > 1 || !clue.others().is_empty() {
                if clue.others().is_empty() {
                    self.note("Shaded areas with the same letter are parts of one region.");
                }
                for piece in pieces {
                    self.tag(piece[piece.len() - 1], Corner::BottomRight, &name);
                }
            }
        }
    }

    pub(super) fn shade(&mut self, cells: &[Cell], hue: Hue) {
        self.under.push(Figure::area(polygons(loops(cells, 0.0)), Tone::Pale).hue(hue));
    }

    /// Shaded as in a newspaper, unless shading means something else here.
    pub(super) fn draw_diagonals(&mut self, layout: &Layout) {
        let is_shaded = self.under.is_empty();
        let diagonals = layout.clues().filter(|clue| clue.0.kind().look == Look::Diagonal);
        for cells in diagonals.flat_map(|clue| clue.1).map(Condition::cells) {
            if is_shaded {
                self.shade(&cells, Hue::Purple);
            } else {
                let [first, last] = [cells[0], cells[cells.len() - 1]].map(centre);
                let half = (centre(cells[1]) - first) * 0.5;
                let path = line([first - half, last + half]);
                self.under.push(Figure::line(path, Tone::Mid, Nib::square(2.5)).hue(Hue::Purple));
            }
        }
    }

    /// Marks what the walls cannot show: regions in several pieces, and cells in none.
    pub(super) fn tag_regions(&mut self) {
        let (rules, mut letters) = (self.rules, (0..).map(letter));
        if rules.shape().has_boxes() || rules.regions().is_empty() {
            return;
        }
        let regions = rules.regions().iter().map(|region| pieces(region, rules.shape()));
        for (pieces, name) in regions.filter(|pieces| pieces.len() > 1).zip(&mut letters) {
            self.note("Outlined areas with the same letter at the lower left are one region.");
            pieces.iter().for_each(|piece| self.tag(piece[0], Corner::BottomLeft, &name));
        }
        for cell in rules.shape().cells().filter(|&cell| rules.region_of(cell).is_none()) {
            self.note("A cell with a dark corner is in no region.");
            let corner = centre(cell) + at(-0.5, 0.5) * CELL;
            let path = polygon([corner, corner + at(20.0, 0.0), corner - at(0.0, 20.0)]);
            self.under.push(Figure::area(path, Tone::Mid));
        }
    }
}

/// Whether any other cells of `clue` are its cells, moved without a turn.
fn is_shifted(clue: &Clue) -> bool {
    let mut shifts = clue.cells().iter().zip(clue.others()).map(|(&a, &b)| centre(b) - centre(a));
    shifts.next().is_none_or(|first| shifts.all(|shift| shift == first))
}
