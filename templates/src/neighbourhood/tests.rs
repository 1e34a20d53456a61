use csp_puzzles::sudoku::{Layout, Shape, Solver, Status, Variant};

use std::time::Duration;

use super::moves::without;
use super::*;
use crate::Symmetry;

static NEVER: Deadline = Deadline::NEVER;

fn layout(side: usize, variant: Variant) -> &'static Layout {
    Layout::of(Shape::with_side(side).unwrap(), variant)
}

fn is_unique(puzzle: &Grid) -> bool {
    Solver::new().solve(puzzle).status() == Status::Unique
}

/// A random puzzle from which no orbit can go.
fn dug(layout: &'static Layout, orbits: &[Vec<Cell>], random: &mut Random) -> ProperPuzzle {
    let mut first_row = Grid::empty(layout);
    for (&cell, digit) in layout.cells().iter().zip(random.shuffled(layout.shape().digits())) {
        first_row.set(cell, Some(digit));
    }
    let solution = Solver::new().solve(&first_row).solutions()[0].clone();
    let puzzle = random.shuffled(orbits).into_iter().fold(solution.clone(), |puzzle, orbit| {
        Some(without(&puzzle, orbit)).filter(is_unique).unwrap_or(puzzle)
    });
    ProperPuzzle { puzzle, solution }
}

fn given<'o>(puzzle: &Grid, orbits: &'o [Vec<Cell>]) -> Vec<&'o Vec<Cell>> {
    orbits.iter().filter(|orbit| puzzle.get(orbit[0]).is_some()).collect()
}

/// Every way to fill one empty orbit of `base` that leaves one solution, by trying them all.
fn repairs(base: &Grid, orbits: &[Vec<Cell>]) -> Vec<Grid> {
    let fill = |grids: Vec<Grid>, &cell: &Cell| {
        let each_digit = |grid: Grid| {
            grid.candidates(cell).iter().map(move |digit| {
                let mut grid = grid.clone();
                grid.set(cell, Some(digit));
                grid
            })
        };
        grids.into_iter().flat_map(each_digit).collect()
    };
    let empty = orbits.iter().filter(|orbit| base.get(orbit[0]).is_none());
    empty.flat_map(|orbit| orbit.iter().fold(vec![base.clone()], fill)).filter(is_unique).collect()
}

/// The goal of a puzzle whose `measure` is `wanted`.
fn exactly(
    wanted: usize,
    measure: impl Fn(&Grid) -> usize,
) -> impl Fn(&ProperPuzzle) -> ControlFlow<ProperPuzzle, u64> {
    move |next| match measure(&next.puzzle).abs_diff(wanted) {
        0 => ControlFlow::Break(next.clone()),
        far => ControlFlow::Continue(far as u64),
    }
}

fn to_clues(clues: usize) -> impl Fn(&ProperPuzzle) -> ControlFlow<ProperPuzzle, u64> {
    exactly(clues, |puzzle| puzzle.filled().count())
}

#[test]
fn the_neighbours_are_those_that_brute_force_finds() {
    for (side, variant, symmetry, reach) in [
        (4, Variant::Classic, Symmetry::None, MoveSet::Wide),
        (4, Variant::Diagonal, Symmetry::Rotational, MoveSet::Wide),
        (6, Variant::Classic, Symmetry::Rotational, MoveSet::Wide),
        (9, Variant::Classic, Symmetry::None, MoveSet::Wide),
        (9, Variant::Diagonal, Symmetry::None, MoveSet::Near),
    ] {
        let (layout, random) = (layout(side, variant), &mut Random::new(1, side as u64));
        let orbits = &symmetry.orbits(layout);
        let start = dug(layout, orbits, random);
        let mut expected: HashSet<Grid> = repairs(&start.puzzle, orbits).into_iter().collect();
        let given = given(&start.puzzle, orbits);
        for (index, orbit) in given.iter().enumerate() {
            let base = without(&start.puzzle, orbit);
            expected.extend(repairs(&base, orbits));
            for other in given[..index].iter().filter(|_| reach == MoveSet::Wide) {
                expected.extend(repairs(&without(&base, other), orbits));
            }
        }

        let mut moves = Moves { orbits, random, searches_left: u64::MAX, deadline: &NEVER };
        let found = moves.neighbours(&start, reach).unwrap();
        assert!(found.iter().all(|next| next.solution.solves(&next.puzzle)));
        assert_eq!(found.into_iter().map(|next| next.puzzle).collect::<HashSet<_>>(), expected);
    }
}

#[test]
fn walks_reach_counts_below_digging() {
    for (side, variant, symmetry, clues) in [
        (6, Variant::Classic, Symmetry::None, 9),
        (9, Variant::Classic, Symmetry::None, 21),
        (9, Variant::Classic, Symmetry::Rotational, 23),
        (9, Variant::Diagonal, Symmetry::None, 16),
    ] {
        let (layout, random) = (layout(side, variant), &mut Random::new(2, 0));
        let orbits = &symmetry.orbits(layout);
        let start = dug(layout, orbits, random);
        assert!(start.puzzle.filled().count() > clues);
        let walk = Walk { orbits, searches: 1_000_000, deadline: &NEVER };
        let end = walk.towards(start.clone(), &mut random.clone(), to_clues(clues)).unwrap();
        assert_eq!(end.puzzle.filled().count(), clues);
        assert!(is_unique(&end.puzzle) && end.solution.solves(&end.puzzle));
        assert!(symmetry.holds(&end.puzzle));
        assert_eq!(walk.towards(start, random, to_clues(clues)), Ok(end));
    }
}

#[test]
fn a_goal_need_not_be_a_count() {
    let (layout, random) = (layout(9, Variant::Classic), &mut Random::new(3, 0));
    let orbits = &Symmetry::None.orbits(layout);
    let in_top_rows = |puzzle: &Grid| puzzle.filled().filter(|(cell, _)| cell.row() < 2).count();
    let start = dug(layout, orbits, random);
    assert!(in_top_rows(&start.puzzle) > 1);
    let walk = Walk { orbits, searches: 1_000_000, deadline: &NEVER };
    let end = walk.towards(start, random, exactly(1, in_top_rows)).unwrap();
    assert!(is_unique(&end.puzzle));
    assert_eq!(in_top_rows(&end.puzzle), 1);
}

#[test]
fn a_hopeless_walk_halts() {
    let (layout, random) = (layout(9, Variant::Classic), &mut Random::new(4, 0));
    let orbits = &Symmetry::None.orbits(layout);
    let start = dug(layout, orbits, random);
    let counted = Walk { orbits, searches: 10_000, deadline: &NEVER };
    assert_eq!(counted.towards(start.clone(), random, to_clues(16)), Err(WalkError::Spent));
    let timed = Walk { orbits, searches: u64::MAX, deadline: &Deadline::after(Duration::ZERO) };
    assert_eq!(timed.towards(start, random, to_clues(16)), Err(WalkError::Deadline));
}
