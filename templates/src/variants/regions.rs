//! The regions of a jigsaw, and the windows of a windoku.

use csp_puzzles::Random;
use csp_puzzles::sudoku::Shape;
use csp_puzzles::sudoku::rules::{Clue, Rules, kinds};

use super::area::{Area, Plane, any_member, only, size};

/// The exchanges that are tried for each cell.
const EXCHANGES: usize = 3;

/// Compact regions, none of them a box, that look the same after a half turn.
pub(super) fn jigsaw(shape: Shape, random: &mut Random) -> Rules {
    let (plane, side) = (Plane::new(shape), shape.side());
    let mut boxes = vec![0; side];
    shape.cells().for_each(|cell| boxes[shape.box_of(cell)] |= only(cell));
    let mut regions = boxes.clone();
    // The box in the middle is its own image, and is the last to change.
    while regions.iter().any(|region| boxes.contains(region)) {
        (0..EXCHANGES * shape.cell_count()).for_each(|_| exchange(plane, &mut regions, random));
    }
    Rules::irregular(shape, |cell| regions.iter().position(|region| region & only(cell) != 0))
}

/// Lets two regions trade a cell each, and their images too, if all stay compact. The image of a
/// region is as far from the end of the list as that is from the start.
fn exchange(plane: Plane, regions: &mut [Area], random: &mut Random) {
    let own = random.below(regions.len());
    let taken = any_member(plane.around(regions[own]), random);
    let Some(other) = regions.iter().position(|region| region & taken != 0) else { return };
    let given = any_member(plane.around(regions[other] - taken) & regions[own], random);
    let (both, last) = (taken | given, regions.len() - 1);
    let image =
        if own + other == last && plane.turned(both) == both { 0 } else { plane.turned(both) };
    let changes = [(own, both), (other, both), (last - own, image), (last - other, image)];
    let toggle =
        |regions: &mut [Area]| changes.iter().for_each(|&(at, cells)| regions[at] ^= cells);
    toggle(regions);
    // Each block of four cells adds an inner edge. Without them a region looks like a snake.
    let fewest_edges = last + regions.len() / 4;
    let is_compact = |region: Area| {
        size(region) == regions.len()
            && plane.inner_edges(region) >= fewest_edges
            && plane.is_connected(region)
    };
    let is_partition = regions.iter().fold(0, |all, region| all | region) == plane.all;
    if !is_partition || !changes.iter().all(|&(at, _)| is_compact(regions[at])) {
        toggle(regions);
    }
}

/// Regions of the shape of the boxes, one cell in from the edge.
pub(super) fn windows(shape: Shape) -> impl Iterator<Item = Clue> {
    let (height, width, side) = (shape.box_height(), shape.box_width(), shape.side());
    let (top, left) = (side - 1 - height, side - 1 - width);
    let corners = [(1, 1), (top, left), (1, left), (top, 1)];
    // In a small grid only two fit.
    corners.into_iter().take(if left > width { 4 } else { 2 }).map(move |(top, left)| {
        let cells = (0..side).filter_map(|at| shape.cell(top + at / width, left + at % width));
        Clue::new(&kinds::EXTRA_REGION, cells)
    })
}
