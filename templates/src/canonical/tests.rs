//! Canonical forms and `Seen` against brute force over the whole group.

use std::collections::HashSet;

use csp_puzzles::Random;
use csp_puzzles::sudoku::{Digit, Layout, Solver};

use super::*;
use crate::transform::lines::{Lines, Pairing};
use crate::transform::tests::{VARIANTS, group, layout};
use crate::{Move, Seen, Symmetry, Transform};

/// The solution whose rows are shifts of each other. It ignores diagonals.
fn regular(layout: &'static Layout) -> Grid {
    let (height, width) = (layout.shape().box_height(), layout.shape().box_width());
    let shift = |row| row % height * width + row / height;
    let cells = layout.cells().iter();
    let values =
        cells.map(|cell| ((shift(cell.row()) + cell.column()) % (height * width) + 1) as u8);
    Grid::from_values(layout, &values.collect::<Vec<_>>()).unwrap()
}

/// `grid` with only `count` of its cells.
fn thinned(grid: &Grid, count: usize, random: &mut Random) -> Grid {
    let mut grid = grid.clone();
    for &cell in &random.shuffled(grid.layout().cells())[count..] {
        grid.set(*cell, None);
    }
    grid
}

/// Grids from empty to full: regular ones, clashing ones and, at small sizes, random solutions.
fn samples(layout: &'static Layout, random: &mut Random) -> Vec<Grid> {
    let (side, cells) = (layout.shape().side(), layout.cells().len());
    let mut full = vec![regular(layout)];
    for digits in [1, 2, side] {
        let values: Vec<u8> = (0..cells).map(|_| 1 + random.below(digits) as u8).collect();
        full.push(Grid::from_values(layout, &values).unwrap());
    }
    while side <= 9 && full.len() < 5 {
        let answer = Solver::new().solve(&thinned(&full[3], side / 2, random));
        full.extend(answer.solutions().first().cloned());
    }
    let counts = [0, 1, 3, side, cells / 3, cells - 1, cells];
    let pairs = full.iter().flat_map(|grid| counts.map(|count| (grid, count)));
    pairs.map(|(grid, count)| thinned(grid, count, random)).collect()
}

fn least_of(group: impl Iterator<Item = Arrangement>, grid: &Grid) -> Vec<u8> {
    let mut least = vec![u8::MAX];
    let mut image = Vec::new();
    let mut met = vec![0];
    for arrangement in group {
        met.truncate(1);
        image.clear();
        for value in arrangement.sources(grid.shape().side()).map(|at| grid.values()[at]) {
            if !met.contains(&value) {
                met.push(value);
            }
            image.extend(met.iter().position(|&other| other == value).map(|label| label as u8));
            if image > least {
                break;
            }
        }
        if image < least {
            least.clone_from(&image);
        }
    }
    least
}

#[test]
fn small_forms_are_the_least_of_the_whole_group() {
    let mut random = Random::new(1, 0);
    let classic = [(2, 2), (2, 3), (3, 2)].map(|(h, w)| layout(h, w, Variant::Classic));
    let diagonal = [(2, 2), (2, 3), (2, 4), (3, 3), (3, 4)];
    for layout in diagonal.map(|(h, w)| layout(h, w, Variant::Diagonal)).into_iter().chain(classic)
    {
        for grid in samples(layout, &mut random) {
            let least = least_of(group(layout, Symmetry::None), &grid);
            assert_eq!(canonical(&grid).grid.values(), least, "{grid:?}");
        }
    }
}

#[test]
fn an_8x8_solution_gets_the_least_of_the_whole_group() {
    let layout = layout(2, 4, Variant::Classic);
    let grid = samples(layout, &mut Random::new(5, 0)).pop().unwrap();
    assert_eq!(canonical(&grid).grid.values(), least_of(group(layout, Symmetry::None), &grid));
}

#[test]
fn a_9x9_puzzle_and_its_solution_get_the_least_of_the_whole_group() {
    let mut random = Random::new(2, 0);
    let solution = samples(layout(3, 3, Variant::Classic), &mut random).pop().unwrap();
    let orders = Lines::rows(Shape::NINE, Pairing::Free).all();
    for grid in [thinned(&solution, 22, &mut random), solution] {
        let pairs = orders.iter().flat_map(|&rows| orders.iter().map(move |&it| (rows, it)));
        let group = pairs.flat_map(|(rows, columns)| {
            [false, true].map(|transposed| Arrangement { transposed, rows, columns })
        });
        assert_eq!(canonical(&grid).grid.values(), least_of(group, &grid), "{grid:?}");
    }
}

#[test]
fn no_disguise_changes_a_form_or_gets_past_seen() {
    let mut random = Random::new(3, 0);
    for (height, width) in [(2, 4), (4, 2), (3, 3), (2, 5), (4, 4), (3, 6), (5, 4), (5, 5)] {
        for layout in VARIANTS.map(|variant| layout(height, width, variant)) {
            let mut seen = Seen::new();
            let is_quick = |grid: &Grid| grid.filled().count() <= 81.max(layout.cells().len() / 3);
            for grid in samples(layout, &mut random).into_iter().filter(is_quick) {
                let disguise = Transform::random(layout, &mut random).apply(&grid);
                let form = canonical(&grid);
                assert!(form.exact && canonical(&disguise) == form, "{grid:?}");
                seen.insert(&grid);
                assert!(!seen.insert(&disguise) && seen.contains(&form.grid), "{grid:?}");
            }
        }
    }
}

#[test]
fn large_solutions_have_exact_forms() {
    let mut random = Random::new(6, 0);
    for (height, width) in [(3, 4), (4, 4)] {
        let grid = regular(layout(height, width, Variant::Classic));
        let form = canonical(&Transform::random(grid.layout(), &mut random).apply(&grid));
        assert!(form.exact && form.grid.clash().is_none() && form == canonical(&grid));
    }
}

#[test]
fn one_clue_in_the_centre_column_decides_which_way_up_a_diagonal_grid_is() {
    let layout = layout(5, 7, Variant::Diagonal);
    let flip = Transform::of(layout, &[Move::Flip]).unwrap();
    for row in 0..17 {
        let mut grid = Grid::empty(layout);
        grid.set(layout.shape().cell(row, 17).unwrap(), Digit::new(1));
        assert!(canonical(&grid) == canonical(&flip.apply(&grid)), "row {row}");
    }
}

#[test]
fn ranking_and_seen_find_the_same_classes_as_minlex() {
    let mut random = Random::new(4, 0);
    for (height, width) in [(2, 2), (2, 3), (3, 3)] {
        for layout in VARIANTS.map(|variant| layout(height, width, variant)) {
            let (mut seen, mut forms, mut ranks) = (Seen::new(), HashSet::new(), HashSet::new());
            for _ in 0..1500 {
                let grid = thinned(&regular(layout), random.below(8), &mut random);
                let grid = Transform::random(layout, &mut random).apply(&grid);
                let is_new = forms.insert(canonical(&grid));
                assert_eq!(ranks.insert(refinement::form(&grid)), is_new, "{grid:?}");
                assert_eq!(seen.insert(&grid), is_new, "{grid:?}");
            }
        }
    }
}

#[test]
fn a_large_grid_of_one_digit_is_not_exact() {
    let layout = layout(4, 4, Variant::Classic);
    let [ones, twos] = [1, 2].map(|value| Grid::from_values(layout, &[value; 256]).unwrap());
    assert_eq!(canonical(&twos), Canonical { grid: ones, exact: false });
}
