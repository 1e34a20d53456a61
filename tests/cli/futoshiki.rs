//! `csp futoshiki solve` and `csp futoshiki generate`.

use std::collections::HashSet;

use serde_json::json;

use crate::{pipe, run};

const PUZZLE: &str = "3:0,0L,0DL,3,0,0,0,0,0,";
const SOLUTION: &str = "1 2 3 3 1 2 2 3 1";
const OPEN: &str = "2:0,0,0,0";

#[test]
fn every_sample_has_one_solution_under_every_pruning() {
    let solve =
        "futoshiki solve --format json data/futoshiki/drawn.txt data/futoshiki/five-line.txt";
    let records = run(&format!("{solve} data/futoshiki/game-ids.txt")).json();
    assert_eq!(Vec::from_iter(records.iter().map(|record| &record["status"])), ["unique"; 6]);
    for pruning in ["none", "forward-checking", "ac-fc", "ac3", "full"] {
        assert_eq!(
            run(&format!("{solve} --pruning {pruning} --ordering mrv")).json(),
            records[..2]
        );
    }
}

#[test]
fn a_batch_goes_on_past_bad_records_and_names_each_fault() {
    let input = format!("3\n\n\n0\n4\n2:0R,0L,0,0\n2:0,0,7,0\n3:1,0,0,0,1,0,0,0,2\n{PUZZLE}");
    let done = pipe("futoshiki solve", input);
    let notes = "\
stdin:5: the inequality r1c1 > r2c2 is between cells that are not neighbours (cells 0 and 4)
stdin:6: no solution: the inequalities form a cycle: r1c1 > r1c2 > r1c1
stdin:7: the value 7 at r2c1 is out of range: a 2x2 grid has 1 to 2
stdin:8: no solution, although";
    done.is(2, &["invalid", "unsolvable", "invalid", "unsolvable", SOLUTION], notes);
}

#[test]
fn several_solutions_are_a_note_unless_one_is_required() {
    let (both, note) = (["1 2 2 1 multiple", "2 1 1 2 multiple"], "r1c1 can be 1 or 2");
    pipe("futoshiki solve", OPEN).is(0, &both[..1], note);
    pipe("futoshiki solve --require-unique", OPEN).is(1, &both[..1], note);
    pipe("futoshiki solve --max-solutions 5", OPEN).is(0, &both, note);
    assert_eq!(
        pipe("futoshiki solve --first --format json", OPEN).json(),
        [json!({"puzzle": "2:0,0,0,0,", "solution": [[1, 2], [2, 1]], "status": "solved"})]
    );
}

#[test]
fn a_limit_gives_unknown() {
    let blank = "9\n\n\n\n\n";
    pipe("futoshiki solve --node-limit 3", blank).is(3, &["unknown"], "--node-limit");
    pipe("futoshiki solve --timeout 1e-9 --pruning none", blank).is(3, &["unknown"], "--timeout");
    let record = &pipe("futoshiki solve --node-limit 3 --stats --format json", blank).json()[0];
    assert_eq!((&record["status"], &record["stats"]["nodes"]), (&json!("unknown"), &json!(3)));
}

#[test]
fn min_conflicts_finds_a_solution_and_proves_nothing() {
    let solve = "futoshiki solve --method min-conflicts --seed 1 --node-limit 2000";
    pipe(solve, PUZZLE).is(0, &[SOLUTION], "");
    assert_eq!(pipe(&format!("{solve} --format json"), PUZZLE).json()[0]["status"], "solved");
    pipe(solve, "3:1,0,0,0,1,0,0,0,2").is(3, &["unknown"], "before finding a solution");
    pipe(solve, "2:0R,0L,0,0").is(1, &["unsolvable"], "cycle");
    pipe(&format!("{solve} --require-unique"), PUZZLE).is(2, &[], "needs a complete search");
}

#[test]
fn wrong_usage_is_explained() {
    run("futoshiki solve").is(2, &[], "no puzzle given");
    run("futoshiki solve 5x5.txt").is(2, &[], "5x5.txt: no such file");
    run("futoshiki generate --size 10").is(2, &[], "a side of 4 to 9");
    run("futoshiki generate --size 3").is(2, &[], "a side of 4 to 9");
}

#[test]
fn what_is_generated_solves_in_every_format() {
    let generate = "futoshiki generate --size 6 --difficulty Hard --count 3 --seed 9 --format";
    let made = run(&format!("{generate} json")).json();
    assert_eq!(Vec::from_iter(made.iter().map(|record| &record["difficulty"])), ["hard"; 3]);
    let expected = Vec::from_iter(made.iter().map(
        |made| json!({"puzzle": made["puzzle"], "solution": made["solution"], "status": "unique"}),
    ));
    for format in ["grid", "line", "json"] {
        let text = run(&format!("{generate} {format}")).out;
        assert_eq!(pipe("futoshiki solve --format json", text).json(), expected);
    }
}

#[test]
fn what_is_solved_is_read_back_in_every_format() {
    let sizes =
        [4, 5, 9].map(|size| run(&format!("futoshiki generate --size {size} --seed 2")).out);
    let puzzles = format!("{}{PUZZLE}\n", sizes.concat());
    let solutions = pipe("futoshiki solve", puzzles.clone()).out;
    for format in ["grid", "line", "json"] {
        let solved = pipe(&format!("futoshiki solve --format {format}"), puzzles.clone()).out;
        pipe("futoshiki solve", solved).is(0, &Vec::from_iter(solutions.lines()), "");
    }
    let listed = pipe("futoshiki solve --max-solutions 5", OPEN).out;
    pipe("futoshiki solve", listed).is(0, &["1 2 2 1", "2 1 1 2"], "");
}

#[test]
fn another_layout_gets_one_sentence() {
    let pairs = "4 2\n1 1 1 2\n3 4 4 4\n0 0 0 0\n0 3 0 0\n0 0 0 0\n2 0 0 0\n";
    let grids = run("sudoku solve --format grid data/sudoku/sample.txt").out;
    for done in [
        pipe("futoshiki solve", pairs),
        pipe("futoshiki solve", grids),
        run("futoshiki solve data/sudoku/sample.txt"),
    ] {
        done.is(2, &["invalid"], "not in a layout that is read as futoshiki");
    }
}

#[test]
fn no_puzzle_is_made_twice() {
    let made = run("futoshiki generate --size 4 --difficulty medium --seed 1 --count 300").out;
    assert_eq!((made.lines().count(), HashSet::<_>::from_iter(made.lines()).len()), (300, 300));
}

#[test]
fn a_seed_fixes_the_series_at_any_count_and_threads() {
    let long = run("futoshiki generate --seed 4 --count 50 --threads 3").out;
    let short = run("futoshiki generate --seed 4 --count 20 --threads 1").out;
    assert!(long.starts_with(&short) && short.lines().count() == 20);
    assert_ne!(run("futoshiki generate --seed 5 --count 20").out, short);

    let unseeded = run("futoshiki generate --format json").json();
    let again = run(&format!("futoshiki generate --format json --seed {}", unseeded[0]["seed"]));
    assert_eq!(again.json(), unseeded);
}
