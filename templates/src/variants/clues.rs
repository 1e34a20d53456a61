//! The clues that a solution offers, before any is taken away.

use csp_puzzles::Random;
use csp_puzzles::sudoku::rules::{Clue, kinds};
use csp_puzzles::sudoku::{Cell, Grid};

use super::area::{Area, Plane, members, only, size};
use super::cages::Cutter;
use super::lines::{Line, Sheet};
use super::{Draft, Genre};

/// The clues of `genres`, which are in order. Cages and dots keep clear of the lines.
pub(super) fn read_off(draft: &Draft<'_>, genres: &[Genre], random: &mut Random) -> Vec<Clue> {
    let solution = &draft.solution;
    let (mut clues, mut sheet) = (Vec::new(), Sheet::new(solution));
    let lines = solution.shape().cell_count() / if genres.len() > 1 { 13 } else { 7 };
    for genre in genres {
        match genre {
            Genre::Thermo => clues.extend(sheet.draw(Line::Thermometer, lines, random)),
            Genre::Arrow => clues.extend(sheet.draw(Line::Arrow, lines, random)),
            Genre::Killer => {
                let cutter = Cutter::new(solution, draft.difficulty);
                let mut free = Plane::new(solution.shape()).all - sheet.used;
                for seed in random.shuffled(members(free)) {
                    let cage = cutter.grow(seed, free, random);
                    if free & seed != 0 && size(cage) > 1 {
                        free -= cage;
                        clues.push(cutter.clue(cage));
                    }
                }
            }
            _ => clues.extend(dots(solution, sheet.used, random)),
        }
    }
    clues
}

/// A dot wherever one fits, but between two cells of `lines`.
fn dots(solution: &Grid, lines: Area, random: &mut Random) -> Vec<Clue> {
    let is_clear = |pair: &[Cell; 2]| pair.iter().any(|&cell| lines & only(cell) == 0);
    let dot = |pair: [Cell; 2]| {
        let [a, b] = pair.map(|cell| solution.values()[cell.index()]);
        match (a.abs_diff(b) == 1, 2 * a.min(b) == a.max(b)) {
            (false, false) => None,
            (true, is_double) if !is_double || random.below(2) == 0 => {
                Some(Clue::new(&kinds::WHITE_DOT, pair))
            }
            _ => Some(Clue::new(&kinds::BLACK_DOT, pair)),
        }
    };
    solution.shape().pairs(&[[0, 1], [1, 0]]).filter(is_clear).filter_map(dot).collect()
}
