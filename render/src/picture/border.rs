//! The borders of sets of cells.

use std::collections::BTreeSet;

use csp_puzzles::sudoku::rules::Rules;
use csp_puzzles::sudoku::{Cell, Shape};

use super::CELL;
use crate::drawing::{Point, at};

/// Down and right, for each way in turn that a clockwise border can run.
const HEADINGS: [[isize; 2]; 4] = [[0, 1], [1, 0], [0, -1], [-1, 0]];
/// The corner of a cell from which its border runs each way.
const STARTS: [[isize; 2]; 4] = [[0, 0], [0, 1], [1, 1], [1, 0]];

fn point([down, right]: [isize; 2]) -> Point {
    at(right as f32, down as f32)
}

fn add(a: [isize; 2], b: [isize; 2]) -> [isize; 2] {
    [a[0] + b[0], a[1] + b[1]]
}

/// The corners of the loops that run `inset` inside the border of `cells`, with the cells on their
/// right. The first starts at the top left of the first cell in reading order.
pub(super) fn loops(cells: &[Cell], inset: f32) -> Vec<Vec<Point>> {
    let places =
        BTreeSet::from_iter(cells.iter().map(|it| [it.row(), it.column()].map(|n| n as _)));
    let sides = places.iter().flat_map(|&place| (0..4).map(move |heading| (place, heading)));
    let open = sides.filter(|&(place, way)| !places.contains(&add(place, HEADINGS[(way + 3) % 4])));
    let mut edges = BTreeSet::from_iter(open.map(|(place, way)| (add(place, STARTS[way]), way)));

    let mut loops = Vec::new();
    while let Some(&first) = edges.first() {
        let (mut corners, (mut vertex, mut way)) = (Vec::new(), first);
        loop {
            vertex = add(vertex, HEADINGS[way]);
            // Turning right keeps apart the cells that touch only at a corner.
            let mut turns = [1, 0, 3].into_iter().map(|turn| (way + turn) % 4);
            let next = turns.find(|&next| edges.remove(&(vertex, next))).expect("borders close");
            if next != way {
                let inward = add(HEADINGS[(way + 1) % 4], HEADINGS[(next + 1) % 4]);
                corners.push(point(vertex) * CELL + point(inward) * inset);
            }
            way = next;
            if (vertex, way) == first {
                break;
            }
        }
        corners.rotate_right(1);
        loops.push(corners);
    }
    loops
}

/// The pieces of `cells` that edges hold together, each in reading order.
pub(super) fn pieces(cells: &[Cell], shape: Shape) -> Vec<Vec<Cell>> {
    let (mut left, mut pieces) = (BTreeSet::from_iter(cells.iter().copied()), Vec::new());
    while let Some(first) = left.pop_first() {
        let (mut piece, mut seen) = (vec![first], 0);
        while let Some(&cell) = piece.get(seen) {
            piece.extend(shape.neighbours(cell).filter(|next| left.remove(next)));
            seen += 1;
        }
        piece.sort_unstable();
        pieces.push(piece);
    }
    pieces
}

/// The straight runs of border between regions, by their ends: those down, and then those across.
pub(super) fn walls(rules: &Rules) -> Vec<[[f32; 2]; 2]> {
    let side = rules.shape().side();
    let mut region_of = vec![None; side * side];
    for (number, region) in rules.regions().iter().enumerate() {
        region.iter().for_each(|cell| region_of[cell.index()] = Some(number));
    }
    let mut walls = Vec::new();
    for is_down in [true, false] {
        let place = |line: usize, along: usize| if is_down { [line, along] } else { [along, line] };
        let region = |[x, y]: [usize; 2]| region_of[y * side + x];
        for line in 1..side {
            let is_wall =
                |&along: &usize| region(place(line - 1, along)) != region(place(line, along));
            let edges = Vec::from_iter((0..side).filter(is_wall));
            for run in edges.chunk_by(|a, b| a + 1 == *b) {
                let ends = [run[0], run[0] + run.len()];
                walls.push(ends.map(|along| place(line, along).map(|it| it as f32 * CELL)));
            }
        }
    }
    walls
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Twice the area on the right of the loops.
    fn area(loops: &[Vec<Point>]) -> f32 {
        let sides = loops.iter().flat_map(|it| it.iter().zip(it.iter().cycle().skip(1)));
        sides.map(|(a, b)| a.x * b.y - a.y * b.x).sum()
    }

    #[test]
    fn the_loops_of_any_cells_enclose_just_those() {
        let shape = Shape::latin(3).unwrap();
        for chosen in 1..1 << 9 {
            let cells = Vec::from_iter(shape.cells().filter(|it| chosen >> it.index() & 1 == 1));
            let [border, inner] = [0.0, 10.0].map(|inset| loops(&cells, inset));
            assert_eq!(area(&border), 2.0 * CELL * CELL * cells.len() as f32, "{cells:?}");
            assert!(area(&inner) < area(&border));
            assert_eq!(inner[0][0], super::super::centre(cells[0]) - at(40.0, 40.0));
            let outer = border.chunks(1).filter(|it| area(it) > 0.0).count();
            assert_eq!(outer, pieces(&cells, shape).len(), "{cells:?}");
        }
    }
}
