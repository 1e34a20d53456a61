//! A puzzle as a game ID of Tatham's Solo.

use crate::sudoku::read::solo::{areas, edges};
use crate::sudoku::rules::{Clue, kinds};
use crate::sudoku::{Cell, Grid, Shape};

/// Solo's limits on the side of a jigsaw, and of a killer.
const MAX_JIGSAW: usize = 31;
const MAX_KILLER: usize = 9;

/// Solo's reader and its writer disagree on longer runs of open edges.
const LONGEST_RUN: usize = 24;

/// The ID, if Solo has the rules of `grid`.
pub(super) fn id(grid: &Grid) -> Option<String> {
    let (rules, shape, side) = (grid.layout().rules(), grid.shape(), grid.shape().side());
    let cages = rules.clues_of(&kinds::KILLER_CAGE);
    let others = rules.clues().iter().map(Clue::kind).filter(|&kind| kind != &kinds::KILLER_CAGE);
    let others = Vec::from_iter(others);
    let mut parts = vec![numbers(&Vec::from_iter(grid.values().iter().map(|&it| u32::from(it))))];
    let mut parameters = match shape.boxes() {
        Some([height, width]) => format!("{height}x{width}"),
        None => {
            let regions = Vec::from_iter(rules.regions().iter().map(Vec::as_slice));
            (side <= MAX_JIGSAW && regions.iter().all(|it| it.len() == side)).then_some(())?;
            parts.push(walls(shape, &regions)?);
            format!("{side}j")
        }
    };
    if !others.is_empty() {
        (others == [&kinds::MAIN_DIAGONAL, &kinds::ANTI_DIAGONAL]).then_some(())?;
        parameters.push('x');
    }
    if !cages.is_empty() {
        let mut totals = vec![0; shape.cell_count()];
        for cage in cages {
            let fits = side <= MAX_KILLER && (2..=side).contains(&cage.cells().len());
            totals[cage.cells()[0].index()] = cage.value().filter(|&total| fits && total > 0)?;
        }
        parts.extend([
            walls(shape, &Vec::from_iter(cages.iter().map(Clue::cells)))?,
            numbers(&totals),
        ]);
        parameters.push('k');
    }
    Some(format!("{parameters}:{}", parts.join(",")))
}

/// Each cell's number, where 0 is none.
fn numbers(values: &[u32]) -> String {
    let mut text = String::new();
    for run in values.chunk_by(|&a, &b| (a == 0) == (b == 0)) {
        match run[0] {
            0 => text.extend(run.chunks(26).map(|empty| letter(empty.len()))),
            _ => text += &Vec::from_iter(run.iter().map(u32::to_string)).join("_"),
        }
    }
    text
}

fn letter(count: usize) -> char {
    if count == 0 { '_' } else { char::from(b'a' + count as u8 - 1) }
}

/// The walls around `groups`, if those are connected and hold each cell once.
fn walls(shape: Shape, groups: &[&[Cell]]) -> Option<String> {
    let mut firsts = vec![None; shape.cell_count()];
    for group in groups {
        for cell in *group {
            firsts[cell.index()].replace(group[0].index()).is_none().then_some(())?;
        }
    }
    let firsts: Vec<usize> = firsts.into_iter().collect::<Option<_>>()?;
    let edges = edges(shape);
    let runs = edges.split(|[a, b]| firsts[a.index()] != firsts[b.index()]);
    let walls: Option<String> =
        runs.map(|run| (run.len() <= LONGEST_RUN).then(|| letter(run.len()))).collect();
    walls.filter(|walls| areas(shape, walls) == Some(firsts))
}
