//! `csp sudoku analyse`.

use serde_json::json;

use crate::{PUZZLE, pipe, run};

const KILLER: &str = include_str!("../../data/sudoku/killer.json");

#[test]
fn an_ambiguous_puzzle_gets_its_true_candidates_and_the_givens_that_settle_it() {
    let record = &run("sudoku analyse --format json 1.....2..3......").json()[0];
    assert_eq!((&record["status"], &record["candidates"][2]), (&json!("multiple"), &json!([3, 4])));
    let additions = record["additions"].as_array().unwrap();
    assert!(
        additions.contains(&json!({"name": "r1c3=3", "position": [0, 2], "value": 3})),
        "{record}"
    );
    assert!(record.get("redundant").is_none() && record.get("conflict").is_none());
}

#[test]
fn a_given_that_the_others_imply_is_redundant() {
    let done = run(&format!("sudoku analyse 3{}", &PUZZLE[1..]));
    assert!(done.status == 0 && done.out.starts_with("unique\tr1c1=3"), "{done:?}");
}

#[test]
fn a_broken_puzzle_names_the_clues_that_conflict() {
    let broken = KILLER.replace(r#""R2C3"], "value": "4""#, r#""R1C4"], "value": "4""#);
    let expected = "unsolvable\tkiller cage of 3 at r1c1\tkiller cage of 4 at r1c3";
    pipe("sudoku analyse", &broken).is(1, &[expected], "");
    let record = &pipe("sudoku analyse --format json", &broken).json()[0];
    let cage = json!({"kind": "killercage", "cells": [[0, 0], [0, 1]], "value": 3});
    assert_eq!(record["conflict"][0]["clue"], cage);
    pipe("sudoku solve", &broken).is(1, &["unsolvable"], "csp sudoku analyse");
}

#[test]
fn a_plain_clash_is_the_conflict() {
    let clashing = format!("{}55", &PUZZLE[..79]);
    run(&format!("sudoku analyse {clashing}")).is(1, &["unsolvable\tr9c8=5\tr9c9=5"], "");
}

#[test]
fn out_of_time_is_unknown() {
    let empty = ".".repeat(625);
    run(&format!("sudoku analyse --timeout 0.01 {empty}")).is(3, &["unknown"], "time limit");
}
