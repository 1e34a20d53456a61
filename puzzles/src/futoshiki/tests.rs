//! The solver, the grader and the generator, each beside a plain definition.

use std::collections::BTreeSet;

use csp::{Options, Pruning};

use super::grade::grade;
use super::puzzle::{STEPS, lines};
use super::*;
use crate::random::Random;

/// Clues drawn at random, so that many puzzles have no solution.
pub(super) fn random_puzzle(side: usize, random: &mut Random) -> Puzzle {
    let mut puzzle = Puzzle::new(side).unwrap();
    for index in random.shuffled(0..side * side).into_iter().take(random.below(side)) {
        puzzle.give(Cell::at(index, side), 1 + random.below(side)).unwrap();
    }
    for _ in 0..random.below(side * side) {
        let greater = Cell::at(random.below(side * side), side);
        if let Some(less) = greater.neighbour(STEPS[random.below(4)].1, side)
            && !puzzle.has_inequality(less, greater)
        {
            puzzle.require(Inequality { greater, less }).unwrap();
        }
    }
    puzzle
}

fn latin_squares(side: usize) -> Vec<Square> {
    let mut partial: Vec<Vec<u8>> = vec![Vec::new()];
    for cell in (0..side * side).map(|index| Cell::at(index, side)) {
        let fits = |values: &[u8], new| {
            let mut earlier = values.iter().enumerate();
            earlier.all(|(n, &old)| old != new || !Cell::at(n, side).shares_a_line_with(cell))
        };
        let longer = partial.iter().flat_map(|values| {
            (1..=side as u8)
                .filter(|&new| fits(values, new))
                .map(|new| [values, &[new][..]].concat())
        });
        partial = longer.collect();
    }
    partial.into_iter().map(|values| Square { side, values }).collect()
}

fn solves(square: &Square, puzzle: &Puzzle) -> bool {
    puzzle.givens().all(|(cell, value)| square.get(cell) == Some(value))
        && puzzle.inequalities().all(|sign| square.get(sign.greater) > square.get(sign.less))
}

#[test]
fn the_solver_and_the_grader_agree_with_brute_force() {
    let (squares, mut counts) = (latin_squares(4), BTreeSet::new());
    assert_eq!(squares.len(), 576);
    for index in 0..500 {
        let puzzle = random_puzzle(4, &mut Random::new(1, index));
        let expected = Vec::from_iter(squares.iter().filter(|s| solves(s, &puzzle)).cloned());
        let pruning = [Pruning::Full, Pruning::Ac3, Pruning::ForwardChecking][index as usize % 3];
        let solver = Solver::new().solution_limit(1000).engine(Options::new().pruning(pruning));
        let mut found = solver.solve(&puzzle).solutions().to_vec();
        found.sort();
        assert_eq!(found, expected, "{puzzle}");
        assert!(expected.len() == 1 || grade(&puzzle, Difficulty::Hard).is_none(), "{puzzle}");
        counts.insert(expected.len().min(2));
    }
    assert_eq!(counts.len(), 3);
}

#[test]
fn a_contradiction_names_its_clues() {
    for (id, message) in [
        ("2:1,0,1,0", "the clues clash: 1 is at both r1c1 and r2c1, in column 1"),
        ("2:0R,0L,0,0", "the inequalities form a cycle: r1c1 > r1c2 > r1c1"),
        (
            "3:0R,0R,0D,0,0U,0L,0,0,0",
            "the inequalities form a cycle: r1c2 > r1c3 > r2c3 > r2c2 > r1c2",
        ),
        (
            "2:0R,0D,0,0",
            "r1c1 > r1c2 > r2c2 cannot hold, as the first is at most 2 and the last at least 1",
        ),
        (
            "3:0R,2R,3,0,0,0,0,0,0",
            "r1c2 > r1c3 cannot hold, as the first is at most 2 and the last at least 3",
        ),
    ] {
        assert_eq!(id.parse::<Puzzle>().unwrap().contradiction().unwrap().to_string(), message);
    }
}

#[test]
fn every_latin_square_can_be_drawn() {
    let drawn = (0..20_000).map(|index| Square::random(4, &mut Random::new(2, index)));
    assert_eq!(Vec::from_iter(BTreeSet::from_iter(drawn)), latin_squares(4));
}

/// Whether the steps of `level`, below hard, finish `puzzle`, going by their definitions.
fn plain_steps_finish(puzzle: &Puzzle, level: Difficulty) -> bool {
    let (side, medium) = (puzzle.side(), level == Difficulty::Medium);
    let range = |given: &Option<u8>| given.map_or(1..=side, |v| v.into()..=v.into());
    let mut cells = Vec::from_iter(puzzle.givens.iter().map(|g| BTreeSet::from_iter(range(g))));
    let subsets = (1..1u32 << side).filter(|set| set.count_ones() <= if medium { 4 } else { 1 });
    loop {
        let old = cells.clone();
        let of = |cell: Cell| &old[cell.index(side)];
        for (a, b) in puzzle.inequalities().flat_map(|a| puzzle.inequalities().map(move |b| (a, b)))
        {
            let clears = |x: Cell, y: Cell, holds: &dyn Fn(usize) -> bool| {
                let differ = medium && x != y && x.shares_a_line_with(y);
                of(x)
                    .iter()
                    .any(|&p| holds(p) && of(y).iter().any(|&q| holds(q) && !(differ && p == q)))
            };
            if a.greater == b.greater {
                cells[a.greater.index(side)].retain(|&v| clears(a.less, b.less, &|w| w < v));
            }
            if a.less == b.less {
                cells[a.less.index(side)].retain(|&v| clears(a.greater, b.greater, &|w| w > v));
            }
        }
        for (line, set) in
            lines(side).flat_map(|line| subsets.clone().map(move |s| (line.clone(), s)))
        {
            let (inside, size) = (|v: &usize| set >> (v - 1) & 1 == 1, set.count_ones() as usize);
            let (naked, rest): (Vec<_>, Vec<_>) =
                line.clone().partition(|&c| old[c].iter().all(inside));
            if naked.len() == size {
                rest.into_iter().for_each(|cell| cells[cell].retain(|v| !inside(v)));
            }
            let hidden = Vec::from_iter(line.filter(|&cell| old[cell].iter().any(inside)));
            if hidden.len() == size {
                hidden.into_iter().for_each(|cell| cells[cell].retain(inside));
            }
        }
        if cells == old {
            return cells.iter().all(|values| values.len() == 1);
        }
    }
}

#[test]
fn generated_puzzles_are_unique_and_need_what_their_grade_says() {
    for side in Generator::SIDES {
        for wanted in [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard] {
            let generator = Generator::new(side).unwrap().difficulty(wanted).seed(3);
            for index in 0..if side < 7 { 8 } else { 1 } {
                let Generated { puzzle, solution, difficulty } = generator.puzzle_at(index);
                assert_eq!(Solver::new().solve(&puzzle).solutions(), [solution], "{puzzle}");
                let mut levels = [Difficulty::Easy, Difficulty::Medium].into_iter();
                let plain = levels.find(|&level| plain_steps_finish(&puzzle, level));
                let plain = plain.unwrap_or(Difficulty::Hard);
                assert_eq!((difficulty, plain), (wanted, wanted), "{puzzle}");
            }
        }
    }
}
