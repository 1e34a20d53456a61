//! The Sudoku Explainer scale in `rate`, `explain`, `hint` and `strategies`.

use serde_json::{Value, json};

use crate::{PUZZLE, SOLUTION, pipe, run};

/// "Easter Monster", by JPF, which needs deeply nested chains from its first step.
const MONSTER: &str =
    "1.......2.9.4...5...6...7...5.9.3.......7.......85..4.7.....6...3...9.8...2.....1";

fn record(arguments: &str) -> Value {
    run(&format!("sudoku {arguments} --format json")).json().remove(0)
}

fn se_of(record: &Value) -> Value {
    json!([record["status"], record["se"], record["se_capped"], record["level"]])
}

#[test]
fn the_rating_is_the_same_alone_and_among_the_others() {
    for options in ["", "--timeout 600", "--scale se", "--up-to 4.1"] {
        let rated = record(&format!("rate {options} {PUZZLE}"));
        assert_eq!(se_of(&rated), json!(["rated", 4.0, false, 4]), "{options}");
        assert_eq!(rated["se_hardest"], "two_strong_links");
        assert_eq!(rated["score"].is_null(), options == "--scale se");
    }
    run(&format!("sudoku rate --scale se {PUZZLE}")).is(0, &["4.0 4 two_strong_links"], "");
    assert!(run(&format!("sudoku rate {PUZZLE}")).out.ends_with(" 4.0 4\n"));
}

#[test]
fn plain_rate_stops_at_a_bound_and_says_so_once() {
    let done = run(&format!("sudoku rate --format json {MONSTER} {MONSTER}"));
    let rated = &done.json()[1];
    assert_eq!((done.status, se_of(rated)), (0, json!(["rated", 9.5, true, 9])));
    assert!(rated["difficulty"] == "hard" && rated["score"].is_number());
    assert!(done.err.lines().count() == 1 && done.err.contains("--scale se"), "{done:?}");
}

#[test]
fn a_bound_gives_a_level_only_if_it_settles_it() {
    let rate = |top| run(&format!("sudoku rate --scale se --up-to {top} {MONSTER}"));
    rate("8.5").is(0, &["8.5+ - -"], "");
    rate("9").is(0, &["9.0+ 9 -"], "");
    rate("hard").is(2, &[], "such as 7.2");
    let open = record(&format!("rate --up-to 8.5 {MONSTER}"));
    assert_eq!(open.get("level"), Some(&Value::Null));
}

#[test]
fn out_of_time_is_unknown_with_the_bound_reached() {
    let done = run(&format!("sudoku rate --scale se --timeout 0.05 --format json {MONSTER}"));
    let late = &done.json()[0];
    let se = late["se"].as_f64().unwrap();
    let level = (se >= 9.0).then_some(9);
    assert_eq!((done.status, se_of(late)), (3, json!(["unknown", se, true, level])));
    assert!(done.err.contains("--timeout") && done.err.contains(&format!("{se:.1} or more")));
}

#[test]
fn the_summary_counts_every_record_once_and_leaves_the_results_alone() {
    let input = format!("{PUZZLE}\n{MONSTER}\n{SOLUTION}\n1.1....2..3.....\n{PUZZLE}\n").repeat(8);
    let rate = |more: &str| pipe(&format!("sudoku rate --scale se --up-to 5 {more}"), &input);
    let done = rate("--stats --threads 3");
    assert_eq!(done, rate("--stats --threads 1"));
    assert_eq!((done.status, &done.out), (1, &rate("").out));
    let bars: Vec<&str> = done.err.lines().filter(|line| line.contains('█')).collect();
    let half = "█".repeat(20);
    let expected = [
        format!("full grid         8   20.0%  {half}"),
        format!("level 4          16   40.0%  {half}{half}"),
        format!("level 5 or more   8   20.0%  {half}"),
        format!("unsolvable        8   20.0%  {half}"),
    ];
    assert_eq!(bars, expected);
    run(&format!("sudoku rate --stats --scale score {PUZZLE}")).is(2, &[], "--scale se");
}

#[test]
fn explain_names_the_step_behind_the_number() {
    let explained = record(&format!("explain --ladder se {PUZZLE}"));
    let steps = explained["steps"].as_array().unwrap().iter();
    let ratings: Vec<f64> = steps.map(|s| s["deductions"][0]["se"].as_f64().unwrap()).collect();
    let peak = ratings.iter().position(|&se| se >= 4.0).unwrap();
    assert_eq!(se_of(&explained), json!(["solved", 4.0, false, null]));
    assert_eq!(explained["se_step"], peak);

    let text = |options| run(&format!("sudoku explain --format grid {options} {PUZZLE}")).out;
    let (whole, number) = (text("--ladder se"), peak + 1);
    assert!(whole.contains(&format!("{number}. Two strong links (4.0): ")), "{whole}");
    assert!(whole.ends_with(&format!("SE 4.0, from step {number}: Two strong links\n")));
    assert!(text("--ladder se --max-steps 1").contains("SE 1.2 or more, from step 1"));
    assert!(!text("").contains("SE "));
}

#[test]
fn strategies_narrow_the_ladder_and_then_no_rating_is_claimed() {
    let hint = |list| run(&format!("sudoku hint --ladder se --strategies {list} {PUZZLE}"));
    hint("naked_single,skyscraper").is(0, &["naked_single(2.3):r2c4=7"], "left out: skyscraper");
    hint("skyscraper").is(2, &[], "Sudoku Explainer has none");
    assert!(hint("singles").out.starts_with("hidden_single_box(1.2):"));
    assert_eq!(record(&format!("hint --ladder se {PUZZLE}"))["deductions"][0]["se"], 1.2);
    let part = record(&format!("explain --ladder se --strategies singles {PUZZLE}"));
    assert!(part["se"].is_null() && part["se_step"].is_number(), "{part}");
}

#[test]
fn a_nested_argument_is_indented_and_wrapped() {
    let done = run(&format!("sudoku explain --format grid {MONSTER}"));
    let indent = |start| done.out.lines().find_map(|line| line.find(start)).unwrap();
    assert_eq!(indent("Suppose also that"), indent("Suppose r") + 2);
    assert!(done.out.lines().all(|line| line.chars().count() <= 100));
    assert!(done.out.contains("Solved in") && !done.out.contains("Guess"));
}

#[test]
fn the_ladder_is_listed_in_its_order() {
    let rungs = run("sudoku strategies --ladder se --format json").json();
    assert!(rungs.iter().all(|rung| rung["se"].is_number()));
    assert_eq!((&rungs[1]["name"], &rungs[1]["se"]), (&json!("hidden_single_box"), &json!(1.2)));
    let table = run("sudoku strategies --ladder se --format grid").out;
    assert!(table.lines().nth(2).unwrap().starts_with(" 1.2  hidden_single_box"), "{table}");
    assert_eq!(record("strategies skyscraper").get("se"), Some(&Value::Null));
}
