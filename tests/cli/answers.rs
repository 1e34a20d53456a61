//! Results, notes and exit statuses, in every format.

use std::collections::HashSet;

use serde_json::json;

use crate::{PUZZLE, Run, SOLUTION, csp, pipe, run};

/// A 4x4 whose empty cells can be filled in two ways.
const TWO: &str = "..343412..434321";

#[test]
fn every_engine_setting_gives_the_same_solution() {
    run(&format!("sudoku solve {PUZZLE}")).is(0, &[SOLUTION], "");
    for pruning in ["none", "forward-checking", "ac-fc", "ac3", "full"] {
        for ordering in ["none", "mrv", "fail-first", "dom-wdeg"] {
            let options =
                format!("--method backtracking --pruning {pruning} --ordering {ordering}");
            run(&format!("sudoku solve {options} {PUZZLE}")).is(0, &[SOLUTION], "");
        }
    }
}

#[test]
fn json_has_one_record_for_each_puzzle() {
    let done = pipe("sudoku solve --format json", format!("{PUZZLE}\n{}\n", &PUZZLE[1..]));
    let error = "line 2: 80 cells, but a 9x9 grid has 81";
    let expected = [
        json!({"puzzle": PUZZLE, "solution": SOLUTION, "status": "unique"}),
        json!({"puzzle": null, "solution": null, "status": "invalid", "error": error}),
    ];
    assert_eq!((done.json(), done.status), (expected.to_vec(), 2));
}

#[test]
fn first_does_not_claim_uniqueness_and_stats_count_the_search() {
    let done = run(&format!("sudoku solve --first --stats --pruning none --format json {PUZZLE}"));
    let record = &done.json()[0];
    assert_eq!(record["status"], "solved");
    let stats = &record["stats"];
    assert!(stats["nodes"].as_u64() > stats["backtracks"].as_u64());
    assert!(stats["backtracks"].as_u64() > Some(0) && stats["seconds"].is_f64());
}

#[test]
fn several_solutions_are_a_note_unless_one_is_required() {
    for (option, status) in [("", 0), ("--require-unique", 1), ("--max-solutions 1", 0)] {
        let done = run(&format!("sudoku solve {option} {TWO}"));
        let line = format!("{} multiple", &done.out[..16]);
        done.is(status, &[&line], "more than one solution: r1c1 can be 1 or 2");
    }
}

#[test]
fn solutions_are_listed_up_to_the_most_asked_for() {
    for (most, listed) in [(5, 5), (1000, 288)] {
        let command = format!("sudoku solve --max-solutions {most} ................");
        assert_eq!(run(&command).out.lines().collect::<HashSet<_>>().len(), listed);
        let records = run(&format!("{command} --format json")).json();
        assert_eq!(records[0]["solutions"].as_array().unwrap().len(), listed);
    }
}

#[test]
fn counts_stop_at_the_limit() {
    let input = format!("................\n{TWO}\n{PUZZLE}\n11..............\n");
    pipe("sudoku count", &input).is(1, &["288", "2", "1", "0"], "stdin:4: the clues clash");
    let records = pipe("sudoku count --limit 10 --format json", &input).json();
    let counts: Vec<_> = records.iter().map(|r| json!([r["count"], r["exact"]])).collect();
    assert_eq!(json!(counts), json!([[10, false], [2, true], [1, true], [0, true]]));
}

#[test]
fn no_solution_is_explained() {
    let cases = [
        (PUZZLE.replacen('.', "7", 1), "7 is at both r1c1 and r1c2, in row 1"),
        (PUZZLE.replacen('.', "1", 1), "no solution, although no two clues clash"),
        ("123........4....".into(), "no solution: r1c4 has no candidate"),
        (format!("--variant diagonal {PUZZLE}"), "this solves as a classic sudoku"),
        ("142536253614364125415263526341631452".into(), "this solves with --box 3x2"),
    ];
    for (arguments, cause) in cases {
        run(&format!("sudoku solve {arguments}")).is(1, &["unsolvable"], cause);
    }
}

#[test]
fn a_diagonal_puzzle_solved_as_classic_gets_a_hint() {
    let done = run("sudoku solve data/sudoku/diagonal.txt");
    assert!(done.err.contains("it has just one with --variant diagonal"), "{done:?}");
    run("sudoku count --variant diagonal data/sudoku/diagonal.txt").is(0, &["1"], "");
}

#[test]
fn a_limit_gives_unknown_and_the_highest_status() {
    let blank = ".".repeat(81);
    let done = pipe("sudoku count --timeout 0.01", format!("{blank}\n{}\n", &blank[1..]));
    done.is(3, &["unknown", "invalid"], "reached the time limit");
    run(&format!("sudoku solve --node-limit 3 {blank}")).is(3, &["unknown"], "the node limit");
}

#[test]
fn givens_are_set_apart_with_colour_or_without() {
    let grid = |variable| {
        let mut command = csp(&format!("sudoku solve --format grid {PUZZLE}"));
        Run::from(command.env(variable, "1").output().unwrap()).out
    };
    assert!(grid("NO_COLOR").contains("│ 3 [7] 9 │[2] 6 [4]│ 5  1 [8]│"));
    assert!(grid("CLICOLOR_FORCE").contains("│ \x1b[36m3\x1b[0m \x1b[1m7\x1b[0m"));
}

#[test]
fn the_summary_counts_each_outcome() {
    let done = pipe("sudoku solve --format grid", format!("{PUZZLE}\n{TWO}\nhello\n{PUZZLE}"));
    let summary = done.err.lines().last().unwrap();
    assert!(summary.starts_with("4 puzzles in "), "{summary}");
    assert!(summary.ends_with(": 2 unique, 1 multiple, 1 invalid"), "{summary}");
}

#[test]
fn senseless_options_are_usage_errors() {
    let cases = [
        ("solve --first --require-unique", "cannot be used with"),
        ("solve --first --max-solutions 2", "cannot be used with"),
        ("solve --size 3 --box 2x3", "cannot be used with"),
        ("solve --size 9", "for 9x9 use --size 9x9"),
        ("solve --box 1x9", "at least 2 cells"),
        ("solve --box 9", "such as 2x3"),
        ("solve --threads 0", "--threads"),
        ("solve --max-solutions 0", "--max-solutions"),
        ("solve --timeout 0", "seconds above 0"),
        ("solve --timeout nan", "seconds above 0"),
        ("count --limit 0", "1 or more"),
    ];
    for (arguments, cause) in cases {
        run(&format!("sudoku {arguments} {PUZZLE}")).is(2, &[], cause);
    }
}

#[test]
fn min_conflicts_finds_a_solution_and_proves_nothing() {
    let method = "--method min-conflicts --node-limit 5000";
    let solve = |rest: &str| run(&format!("sudoku solve {method} {rest}"));
    let record = &solve(&format!("--format json {PUZZLE}")).json()[0];
    assert_eq!([&record["status"], &record["solution"]], ["solved", SOLUTION]);
    solve("123........4....").is(3, &["unknown"], "before finding a solution");
    solve("1.1.............").is(1, &["unsolvable"], "the clues clash");

    let seeded = |seed| solve(&format!("--seed {seed} {}", ".".repeat(81))).out;
    assert!(seeded(1) == seeded(1) && seeded(1) != seeded(2));

    for command in ["count", "solve --require-unique", "solve --max-solutions 2"] {
        run(&format!("sudoku {command} {method} {PUZZLE}")).is(2, &[], "needs a complete search");
    }
}

#[test]
fn a_message_guesses_the_cause() {
    run("sudoku solve l..4.4....2.3...").is(2, &["invalid"], "was 1 meant?");
    run("sudoku solve ..2.1..........1").is(1, &["unsolvable"], "1 has no place in row 1");
}
