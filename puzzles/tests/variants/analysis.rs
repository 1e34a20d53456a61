//! The setter's questions, each against the list of all solutions.

use std::time::Duration;

use csp::Deadline;
use csp_puzzles::sudoku::{Analysis, Candidate, Digit, Grid, Layout, Shape, Statement, Variant};

use crate::random::Setter;
use crate::{plain, seeds};

fn solutions(puzzle: &Grid) -> Vec<Vec<u8>> {
    let mut all = plain::fillings(puzzle);
    all.retain(|values| plain::keeps_clues(puzzle.layout().rules(), values));
    all
}

fn statements(puzzle: &Grid) -> Vec<Statement> {
    let givens = puzzle.filled().map(|(cell, digit)| Statement::Given(Candidate::new(cell, digit)));
    givens.chain(puzzle.layout().rules().clues().iter().cloned().map(Statement::Clue)).collect()
}

fn without(puzzle: &Grid, statement: &Statement) -> Grid {
    let mut rules = puzzle.layout().rules().clone();
    rules.retain(|clue| Statement::Clue(clue.clone()) != *statement);
    let mut rest = Grid::from_values(&Layout::new(rules), puzzle.values()).unwrap();
    if let Statement::Given(given) = statement {
        rest.set(given.cell, None);
    }
    rest
}

fn assert_is_minimal_conflict(puzzle: &Grid, conflict: &[Statement]) {
    let (rules, fillings) =
        (puzzle.layout().rules(), plain::fillings(&Grid::empty(puzzle.layout())));
    let holds = |statement: &Statement, values: &[u8]| match statement {
        Statement::Given(given) => values[given.cell.index()] == given.digit.get(),
        Statement::Clue(clue) => plain::holds(clue, rules, values),
        Statement::Region(_) => panic!("the regions are whole"),
    };
    let is_possible = |dropped: Option<&Statement>| {
        fillings
            .iter()
            .any(|values| conflict.iter().all(|it| Some(it) == dropped || holds(it, values)))
    };
    assert!(
        !is_possible(None) && conflict.iter().all(|it| is_possible(Some(it))),
        "{conflict:?} in {puzzle:?}"
    );
}

#[test]
fn each_answer_is_what_the_solutions_show() {
    let mut met = [0; 3];
    // These seeds give 4x4 grids, where all that a smaller set of clues allows can be listed.
    for seed in seeds(240).filter(|seed| seed % 8 < 4) {
        let puzzle = Setter::new(seed).mixed().puzzle();
        let all = solutions(&puzzle);
        match Analysis::of(&puzzle, &Deadline::NEVER).unwrap() {
            Analysis::Unsolvable { conflict } => {
                assert_is_minimal_conflict(&puzzle, &conflict);
                met[0] += 1;
            }
            Analysis::Unique { solution, redundant } => {
                assert_eq!(all, [solution.values()]);
                let mut expected = statements(&puzzle);
                expected.retain(|it| solutions(&without(&puzzle, it)) == all);
                assert_eq!(redundant, expected, "{puzzle:?}");
                met[1] += 1;
            }
            analysis => {
                assert_counts(&puzzle, &all, analysis);
                met[2] += 1;
            }
        }
    }
    assert!(met.iter().all(|&count| count > 3), "{met:?}");
}

fn assert_counts(puzzle: &Grid, all: &[Vec<u8>], analysis: Analysis) {
    let Analysis::Multiple { candidates, additions } = analysis else { panic!("{analysis:?}") };
    for cell in puzzle.shape().cells() {
        for digit in puzzle.shape().digits() {
            let count = all.iter().filter(|values| values[cell.index()] == digit.get()).count();
            assert_eq!(candidates[cell.index()].contains(digit), count > 0, "{puzzle:?}");
            assert_eq!(additions.contains(&Candidate::new(cell, digit)), count == 1, "{puzzle:?}");
        }
    }
}

#[test]
fn candidates_are_true_where_the_solutions_are_too_many_to_list() {
    let mut large = 0;
    for seed in seeds(6) {
        let mut puzzle = Setter::of(Shape::with_side(6).unwrap(), seed).puzzle();
        let first = puzzle.filled().take(3).map(|given| given.0);
        Vec::from_iter(first).into_iter().for_each(|cell| puzzle.set(cell, None::<Digit>));
        let all = solutions(&puzzle);
        large += usize::from(all.len() > 200);
        assert_counts(&puzzle, &all, Analysis::of(&puzzle, &Deadline::NEVER).unwrap());
    }
    assert!(large > 0);
}

#[test]
fn out_of_time_is_no_answer() {
    let empty = Grid::empty(Layout::of(Shape::with_side(16).unwrap(), Variant::Classic));
    assert!(Analysis::of(&empty, &Deadline::after(Some(Duration::ZERO))).is_err());
}
