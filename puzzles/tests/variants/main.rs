//! Every kind of clue against its plain definition, by brute force on small grids.

mod analysis;
mod plain;
mod random;

use csp::{Method, Options, Pruning};
use csp_puzzles::sudoku::rules::{Clue, Form, Rules, kinds};
use csp_puzzles::sudoku::{Cell, Digit, Grid, Layout, Shape, Solver, Status};
use random::Setter;

fn seeds(count: u64) -> std::ops::Range<u64> {
    0..count
        * std::env::var("CSP_EFFORT")
            .map_or(1, |text| text.parse().expect("CSP_EFFORT is a number"))
}

fn solutions(solver: Solver, puzzle: &Grid) -> Vec<Vec<u8>> {
    let answer = solver.solution_limit(u64::MAX).keep(usize::MAX).solve(puzzle);
    let mut found = Vec::from_iter(answer.solutions().iter().map(|grid| grid.values().to_vec()));
    found.sort();
    found
}

/// Returns how many grids the clues allow, and how many they rule out.
fn assert_agrees(puzzle: &Grid, seed: u64) -> [usize; 2] {
    let rules = puzzle.layout().rules();
    let (allowed, others): (Vec<_>, Vec<_>) =
        plain::fillings(puzzle).into_iter().partition(|values| plain::keeps_clues(rules, values));
    let engine = match seed % 3 {
        0 => Options::new().method(Method::Learning),
        1 => Options::new().method(Method::Backtracking),
        _ => Options::new().pruning(Pruning::AcFc),
    };
    for solver in [Solver::new(), Solver::new().engine(engine)] {
        assert_eq!(solutions(solver, puzzle), allowed, "seed {seed}: {puzzle:?}");
    }
    for (grids, is_solution) in [(&allowed, true), (&others, false)] {
        for values in grids.iter().take(20) {
            let grid = Grid::from_values(puzzle.layout(), values).unwrap();
            assert_eq!(grid.solves(puzzle), is_solution, "seed {seed}: {grid:?}");
        }
    }
    [allowed.len(), others.len()]
}

#[test]
fn each_kind_is_its_definition() {
    for kind in kinds::ALL {
        let mut totals = [0, 0];
        for seed in seeds(32) {
            let mut setter = Setter::new(seed);
            (0..1 + seed % 2).for_each(|_| setter.add_in(if seed % 3 == 0 { 1 } else { 60 }, kind));
            if seed % 2 == 1 && (kind.form == Form::Negative || kind == &kinds::NON_CONSECUTIVE) {
                setter.mark_neighbours();
            }
            let counts = assert_agrees(&setter.puzzle(), seed);
            totals = [0, 1].map(|at| totals[at] + counts[at]);
        }
        assert!(
            totals[0] > 0 && totals[1] > 0,
            "{kind:?} allows {} and rules out {}",
            totals[0],
            totals[1]
        );
    }
}

#[test]
fn kinds_hold_together() {
    let mut solvable = 0;
    for seed in seeds(200) {
        solvable += usize::from(assert_agrees(&Setter::new(seed).mixed().puzzle(), seed)[0] > 0);
    }
    assert!(solvable > 60, "only {solvable} puzzles have solutions");
}

#[test]
fn implied_sums_lose_no_solution() {
    let mut solvable = 0;
    for seed in seeds(100) {
        let mut setter = Setter::new(seed);
        setter.cover_with_cages();
        (0..seed % 4)
            .for_each(|at| setter.add([&kinds::LITTLE_KILLER, &kinds::ARROW][at as usize % 2]));
        solvable += usize::from(assert_agrees(&setter.puzzle(), seed)[0] > 0);
    }
    assert!(solvable > 50, "only {solvable} puzzles have solutions");
}

/// Cages of three along the rows, where each row of each box could be 1 5 9, 2 6 7 or 3 4 8.
fn cages(total: impl Fn(usize) -> u32) -> Grid {
    let mut rules = Rules::new(Shape::NINE);
    for (index, cells) in Vec::from_iter(Shape::NINE.cells()).chunks(3).enumerate() {
        rules
            .add(Clue::new(&kinds::KILLER_CAGE, cells.iter().copied()).with_value(total(index)))
            .unwrap();
    }
    Grid::empty(&Layout::new(rules))
}

#[test]
fn a_mistyped_total_needs_no_search() {
    assert_eq!(Solver::new().solve(&cages(|_| 15)).status(), Status::Multiple);
    let answer = Solver::new().solve(&cages(|index| 15 + u32::from(index == 13)));
    assert_eq!((answer.status(), answer.stats().nodes), (Status::Unsolvable, 0));
}

#[test]
fn a_long_arrow_is_bounded_by_the_houses_that_it_crosses() {
    // Two whole rows add up to 90, which the pill can only be if its digits are 9 and 0.
    let (shape, mut rules) = (Shape::NINE, Rules::new(Shape::NINE));
    let pill = shape.cells().skip(18).take(2);
    rules.add(Clue::new(&kinds::ARROW, pill).with_others(shape.cells().take(18))).unwrap();
    let answer = Solver::new().solve(&Grid::empty(&Layout::new(rules)));
    assert_eq!((answer.status(), answer.stats().nodes), (Status::Unsolvable, 0));
}

#[test]
fn every_region_binds_however_many_there_are() {
    // The last region is two half rows, and the 288 cells above it are each a region.
    let shape = Shape::latin(18).unwrap();
    let label = |cell: Cell| match cell.row() {
        ..16 => Some(cell.index()),
        _ => (cell.column() < 9).then_some(usize::MAX),
    };
    let mut puzzle = Grid::empty(&Layout::new(Rules::irregular(shape, label)));
    [16, 17].iter().for_each(|&row| puzzle.set(shape.cell(row, row - 16).unwrap(), Digit::new(1)));
    assert_eq!(Solver::new().solve(&puzzle).status(), Status::Unsolvable);
}

#[test]
fn a_malformed_clue_is_refused_by_name() {
    let shape = Shape::with_side(4).unwrap();
    let [a, b, c] = [0, 1, 2].map(|index| shape.cell_at(index).unwrap());
    let foreign = Shape::NINE.cell(1, 0).unwrap();
    for (clue, expected) in [
        (Clue::new(&kinds::KILLER_CAGE, [a, b, a]), "the killer cage at r1c1 has r1c1 twice"),
        (Clue::new(&kinds::WHITE_DOT, [a]), "the white dot at r1c1 must have two cells"),
        (
            Clue::new(&kinds::ODD, [foreign]),
            "the odd cell at r2c1 has r2c1 of a grid that is not 4x4",
        ),
        (
            Clue::new(&kinds::XV, [a, b]).with_value(7),
            "the XV sum of 7 between r1c1 and r1c2 must be an X or a V",
        ),
        (
            Clue::new(&kinds::SANDWICH, [a, b, c]).with_value(2),
            "the sandwich sum of 2 from r1c1 to r1c3 must have a whole row or column",
        ),
        (
            Clue::new(&kinds::QUADRUPLE, [a, b]).with_digits(Digit::new(5)),
            "the quadruple at r1c1 has 5, too large for a 4x4 grid",
        ),
    ] {
        assert_eq!(Rules::new(shape).add(clue).unwrap_err().to_string(), expected);
    }
}
