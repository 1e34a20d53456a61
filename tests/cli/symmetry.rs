//! `csp sudoku transform` and `canonical`.

use std::collections::HashSet;

use crate::{PUZZLE, SOLUTION, pipe, run};

const SMALL: &str = "12.............3";

#[test]
fn copies_differ_but_share_a_form_at_any_thread_count() {
    let copies = run(&format!("sudoku transform {PUZZLE} --count 300 --seed 7 --threads 1"));
    assert_eq!(copies, pipe("sudoku transform --count 300 --seed 7 --threads 3", PUZZLE));
    assert_eq!(copies.out.lines().collect::<HashSet<_>>().len(), 300);
    let form = pipe("sudoku canonical", PUZZLE).out;
    pipe("sudoku canonical", &copies.out).is(0, &[form.trim_end(); 300], "");
}

#[test]
fn the_seed_that_is_shown_repeats_the_run() {
    let first = pipe("sudoku transform", PUZZLE);
    pipe(&format!("sudoku transform --{}", first.err), PUZZLE).is(0, &[first.out.trim_end()], "");
}

#[test]
fn one_seed_takes_a_solution_along_with_its_puzzle() {
    let [puzzle, solution] = [PUZZLE, SOLUTION].map(|it| pipe("sudoku transform --seed 2", it).out);
    assert_eq!(pipe("sudoku solve", puzzle).out, solution);
}

#[test]
fn a_diagonal_puzzle_keeps_its_one_solution() {
    let copies = run("sudoku transform --variant diagonal data/sudoku/diagonal.txt --count 20");
    let counts = pipe("sudoku count --variant diagonal", &copies.out).out;
    assert_eq!(counts.lines().collect::<HashSet<_>>(), HashSet::from(["1"]));
}

#[test]
fn named_moves_are_made_in_order() {
    let apply = |moves| pipe(&format!("sudoku transform --apply {moves}"), SMALL);
    apply("rotate").is(0, &["...1...2....3..."], "");
    apply("rows:1-2,transpose").is(0, &[".1...2.........3"], "");
    apply("bands:1-2 --apply digits:3-4").is(0, &[".......412......"], "");
}

#[test]
fn a_move_that_the_grid_forbids_is_refused_with_the_reason() {
    let six = ".".repeat(36);
    for (options, puzzle, reason) in [
        ("--apply rotate", six.as_str(), "boxes of 2x3 would become 3x2"),
        ("--apply rows:1-4", PUZZLE, "break up boxes"),
        ("--apply rows:1-2 --variant diagonal", PUZZLE, "break up the main diagonal"),
        ("--apply bands:1-4", PUZZLE, "there is no band 4"),
        ("--apply digits:5-1", SMALL, "there is no digit 5"),
        ("--symmetry rotational --seed 1", SMALL, "do not have the symmetry"),
    ] {
        pipe(&format!("sudoku transform {options}"), puzzle).is(2, &["invalid"], reason);
    }
    for (moves, reason) in [("spin", "expected a move"), ("rows:0-1", "two numbers from 1")] {
        pipe(&format!("sudoku transform --apply {moves}"), PUZZLE).is(2, &[], reason);
    }
}

#[test]
fn a_game_keeps_its_entries_and_pencil_marks() {
    let moved =
        pipe("sudoku transform --apply mirror,digits:1-4", ":0000:x:1+2.............3:421::");
    moved.is(0, &[":0000:x:..+24........3...:124::"], "");
}

#[test]
fn a_batch_goes_on_past_a_bad_record() {
    let input = format!("{SMALL}\n{}\n{SMALL}\n", &PUZZLE[1..]);
    let form = ".......1....23..";
    pipe("sudoku canonical", &input).is(2, &[form, "invalid", form], ":2: ");
    let copies = pipe("sudoku transform --count 2 --seed 1 --format json", &input);
    let refused: Vec<bool> = copies.json().iter().map(|it| it["status"] == "invalid").collect();
    assert_eq!(refused, [false, false, true, true, false, false]);
    assert_eq!((copies.status, copies.err.lines().count()), (2, 1));
}

#[test]
fn a_form_that_is_not_exact_says_so() {
    let done = pipe("sudoku canonical --format json", "1".repeat(256));
    assert_eq!((done.status, &done.json()[0]["exact"]), (3, &false.into()));
    assert!(done.err.contains("an equivalent puzzle may get another"), "{done:?}");
}
