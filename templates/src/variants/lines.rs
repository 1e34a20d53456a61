//! Thermometers and arrows that fit a solution. None touches or crosses another, or turns back.

use csp_puzzles::Random;
use csp_puzzles::sudoku::rules::{Clue, kinds};
use csp_puzzles::sudoku::{Cell, Grid};

use super::area::{Area, only};

/// The steps of a line, in turn around a cell.
const STEPS: [[isize; 2]; 8] =
    [[0, 1], [1, 1], [1, 0], [1, -1], [0, -1], [-1, -1], [-1, 0], [-1, 1]];
/// The lines that are tried for each that is drawn.
const TRIES: usize = 150;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Line {
    Thermometer,
    Arrow,
}

/// The lines so far.
pub(super) struct Sheet<'s> {
    solution: &'s Grid,
    pub used: Area,
    /// The corners that a slanting step passes, each as the cell above it to the left.
    corners: Area,
}

struct Path {
    cells: Vec<Cell>,
    corners: Area,
    /// How far it turns in all, in eighths of a circle.
    turns: usize,
}

impl<'s> Sheet<'s> {
    pub fn new(solution: &'s Grid) -> Self {
        Self { solution, used: 0, corners: 0 }
    }

    /// Draws up to `count` lines, each the longest and straightest of many.
    pub fn draw(&mut self, line: Line, count: usize, random: &mut Random) -> Vec<Clue> {
        let mut clues = Vec::new();
        for _ in 0..count {
            let paths = (0..TRIES).filter_map(|_| self.walk(line, random));
            let Some(Path { cells, corners, .. }) = paths.max_by_key(Path::merit) else { continue };
            self.used |= cells.iter().copied().map(only).sum::<Area>();
            self.corners |= corners;
            clues.push(match line {
                Line::Thermometer => Clue::new(&kinds::THERMOMETER, cells),
                Line::Arrow => {
                    Clue::new(&kinds::ARROW, [cells[0]]).with_others(cells[1..].to_vec())
                }
            });
        }
        clues
    }

    /// A random line of three cells or more, if the walk gives one.
    fn walk(&self, line: Line, random: &mut Random) -> Option<Path> {
        let shape = self.solution.shape();
        let digit = |cell: Cell| self.solution.values()[cell.index()];
        let bulb = shape.cell_at(random.below(shape.cell_count()))?;
        if self.used & only(bulb) != 0 {
            return None;
        }
        let mut path = Path { cells: vec![bulb], corners: 0, turns: 0 };
        let (mut last, mut heading, mut rest) = (bulb, None::<usize>, digit(bulb));
        while path.cells.len() < 2 * shape.side() / 3 && (line == Line::Thermometer || rest > 0) {
            let first = random.below(STEPS.len());
            let mut ways = (first..first + STEPS.len()).map(|way| way % STEPS.len());
            let step = ways.find_map(|way| {
                let next = shape.step(last, STEPS[way])?;
                let turn = heading.map_or(0, |own| own.abs_diff(way).min(8 - own.abs_diff(way)));
                let above =
                    shape.cell(last.row().min(next.row()), last.column().min(next.column()))?;
                let corner = if way % 2 == 1 { only(above) } else { 0 };
                let fits = match line {
                    Line::Thermometer => digit(next) > digit(last),
                    Line::Arrow => digit(next) <= rest,
                };
                let is_free = self.used & only(next) == 0
                    && !path.cells.contains(&next)
                    && (self.corners | path.corners) & corner == 0;
                // A right angle between two slanting steps is a zigzag.
                (fits && is_free && turn + way % 2 <= 2).then_some((way, next, turn, corner))
            });
            let Some((way, next, turn, corner)) = step else { break };
            (last, heading, rest) = (next, Some(way), rest.saturating_sub(digit(next)));
            path.cells.push(next);
            (path.corners, path.turns) = (path.corners | corner, path.turns + turn);
        }
        (path.cells.len() >= 3 && (line == Line::Thermometer || rest == 0)).then_some(path)
    }
}

impl Path {
    fn merit(&self) -> usize {
        (5 * self.cells.len()).saturating_sub(self.turns + self.corners.count_ones() as usize)
    }
}
