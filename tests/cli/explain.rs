//! `explain`, `hint`, `rate`, `strategies` and `solve --watch`.

use std::collections::BTreeSet;

use serde_json::{Value, json};

use crate::{PUZZLE, SOLUTION, csp, pipe, run};

/// A 4x4 whose solution is `1243342143122134`.
const SMALL: &str = "1.....2..3.....4";

fn digits(line: &str) -> Vec<u64> {
    line.chars().map(|cell| cell.to_digit(10).unwrap_or(0).into()).collect()
}

fn index(position: &Value) -> usize {
    (position[0].as_u64().unwrap() * 9 + position[1].as_u64().unwrap()) as usize
}

fn field(records: &[Value], name: &str) -> Vec<Value> {
    records.iter().map(|record| record[name].clone()).collect()
}

#[test]
fn the_steps_replay_to_the_solution() {
    let done = run("sudoku explain --format json");
    assert!(done.status == 0 && done.err.contains("built-in sample"), "{done:?}");
    let record = &done.json()[0];
    assert_eq!((&record["solved"], &record["puzzle"]), (&json!(true), &json!(PUZZLE)));
    let (mut grid, solution, mut struck) = (digits(PUZZLE), digits(SOLUTION), BTreeSet::new());
    for (number, step) in record["steps"].as_array().unwrap().iter().enumerate() {
        let deduction = &step["deductions"][0];
        if let Some(value) = deduction["value"].as_u64() {
            assert_eq!(std::mem::replace(&mut grid[index(&deduction["position"])], value), 0);
        }
        for cell in deduction["eliminations"].as_array().into_iter().flatten() {
            for value in cell[1].as_array().unwrap() {
                let (cell, value) = (index(&cell[0]), value.as_u64().unwrap());
                assert!(solution[cell] != value && struck.insert((cell, value)), "{step}");
            }
        }
        assert_eq!((&step["step"], &step["grid_state"]), (&json!(number), &json!(grid)));
        assert!(deduction["sentence"].is_string() && deduction["pattern"]["cells"][0].is_array());
    }
    assert!(grid == solution && !struck.is_empty());
}

#[test]
fn fields_can_be_left_out() {
    let omit = "--omit grid_state,pattern,sentence";
    let done = run(&format!("sudoku explain --format json --max-steps 1 {omit} {PUZZLE}"));
    let deduction = json!({"type": "naked_single", "position": [1, 3], "value": 7});
    let record = &done.json()[0];
    assert_eq!(record["steps"], json!([{"step": 0, "deductions": [deduction]}]));
    assert_eq!((&record["status"], &record["solved"]), (&json!("stopped"), &json!(false)));
}

#[test]
fn it_guesses_or_stops_at_a_position_that_it_can_go_on_from() {
    let explain = |options: &str, input: &str| {
        pipe(&format!("sudoku explain --format json {options}"), input).json().remove(0)
    };
    let steps = |record: &Value| field(record["steps"].as_array().unwrap(), "deductions");
    let guessed = explain("--strategies basics", PUZZLE);
    let stuck = explain("--strategies basics --no-guess", PUZZLE);
    let rest = explain("--strategies basics", stuck["position"].as_str().unwrap());
    assert_eq!((&stuck["status"], &steps(&rest)[0][0]["type"]), (&json!("stuck"), &json!("guess")));
    assert_eq!([steps(&stuck), steps(&rest)].concat(), steps(&guessed));
    pipe("sudoku hint --strategies basics", stuck["position"].as_str().unwrap()).is(
        0,
        &["stuck"],
        "",
    );
}

#[test]
fn every_record_gets_one_result_at_any_number_of_threads() {
    let input = format!(
        "{SMALL}\n1.1....2..3.....\n:0000:x:1+3....2..3.....4:::\n:0000:x:1..:::\n{}\n{SMALL}\n",
        ".".repeat(81)
    )
    .repeat(20);
    for command in ["explain", "hint", "rate"] {
        let done = pipe(&format!("sudoku {command} --format json --threads 3"), &input);
        let statuses = field(&done.json(), "status");
        assert_eq!((done.status, statuses.len()), (2, 120));
        assert_eq!(statuses[1..5], ["unsolvable", "mistake", "invalid", "multiple"]);
        assert_eq!(done, pipe(&format!("sudoku {command} --format json --threads 1"), &input));
        let lines = pipe(&format!("sudoku {command}"), &input).out;
        let lines: Vec<&str> = lines.lines().collect();
        assert_eq!(lines.len(), 120);
        assert_eq!(statuses[1..5], lines[1..5]);
        let late = run(&format!("sudoku {command} --timeout 0.000000001 {PUZZLE}"));
        late.is(3, &["unknown"], "--timeout");
    }
}

#[test]
fn a_mistake_comes_before_any_hint_and_solve_uses_the_givens() {
    let (wrong, struck) = (":0000:x:1+4....2..3.....4:::", &format!(":0000:x:{SMALL}:212::"));
    run(&format!("sudoku hint {wrong}")).is(1, &["mistake"], "the 4 entered at r1c2 is wrong");
    run(&format!("sudoku hint {struck}")).is(1, &["mistake"], "r1c2");
    run("sudoku hint :0000:x:a+a....b..c.....d:::").is(1, &["mistake"], "a entered at r1c2");
    run(&format!("sudoku solve {wrong} {struck}")).is(0, &["1243342143122134"; 2], "");
    run(&format!("sudoku count {wrong}")).is(0, &["1"], "");
    run(&format!("sudoku hint {SOLUTION}")).is(0, &["solved"], "");
}

#[test]
fn each_nudge_gives_away_more() {
    let hint = |options| run(&format!("sudoku hint {options} {PUZZLE}"));
    hint("--nudge where").is(0, &["Look at box 2."], "");
    hint("--nudge technique").is(0, &["Naked single: look at box 2."], "");
    hint("").is(0, &["naked_single:r2c4=7"], "");
    let nudge = json!([{"houses": [{"type": "box", "index": 1}], "sentence": "Look at box 2."}]);
    assert_eq!(hint("--nudge where --format json").json()[0]["deductions"], nudge);
    let all = ["r2c4=7", "r2c8=4", "r3c4=3", "r7c6=9", "r8c6=5"];
    let all = all.map(|step| format!("naked_single:{step}")).join(" ");
    hint("--all --strategies 0003").is(0, &[&all], "");
    hint("--strategies naked_singel").is(2, &[], "naked_single");
    hint("--candidates --format json").is(2, &[], "--format grid");
}

#[test]
fn sentences_and_grids_keep_the_alphabet() {
    let done = run("sudoku hint --candidates a.....b..c.....d");
    assert!(done.out.contains("so r1c4 is c.") && done.out.contains("[a]"), "{done:?}");
    let mut coloured = csp("sudoku hint --candidates a.....b..c.....d");
    let coloured = coloured.env("CLICOLOR_FORCE", "1").output().unwrap().stdout;
    let coloured = String::from_utf8(coloured).unwrap();
    assert!(coloured.contains('\x1b') && !done.out.contains('\x1b'));
    let plain = anstream::adapter::strip_str(&coloured).to_string();
    assert!(plain.lines().map(str::trim_end).eq(done.out.lines()), "{plain}");
}

#[test]
fn one_scale_agrees_with_them_all() {
    let rate = |options: &str| run(&format!("sudoku rate {options} data/sudoku/batch.txt"));
    let all = rate("--format json").json();
    assert_eq!(field(&all, "difficulty"), ["easy", "easy", "medium", "easy", "medium"]);
    for scale in ["minutes", "effort", "score"] {
        let alone = rate(&format!("--format json --scale {scale}")).json();
        assert_eq!(field(&alone, scale), field(&all, scale));
        assert!(alone[0][scale].is_number() && alone[0].get("difficulty").is_none());
    }
    let scores: Vec<String> = field(&all, "score").iter().map(Value::to_string).collect();
    assert!(rate("--scale score").out.lines().eq(&scores));
}

#[test]
fn a_backtrack_count_that_was_stopped_is_marked() {
    let stubborn = "--variant diagonal ..........567.....7....24........9....4........1.....6...2.5.....7.....9.8..1..27";
    let rated = run(&format!("sudoku rate --format json {stubborn}")).json().remove(0);
    assert_eq!((&rated["backtracks"], &rated["backtracks_capped"]), (&json!(10_000), &json!(true)));
    let plain = run(&format!("sudoku rate --format json {PUZZLE}")).json().remove(0);
    assert_eq!(plain["backtracks_capped"], false);
    assert!(run(&format!("sudoku rate {stubborn}")).out.contains(" 10000+ "));
}

#[test]
fn strategies_are_listed_in_every_format() {
    let all = run("sudoku strategies --format json").json();
    let table = run("sudoku strategies --format grid").out;
    assert!(all.len() > 80 && all.iter().all(|row| table.contains(row["name"].as_str().unwrap())));
    let line = "naked_single\tsingles\t4\t0003\tA cell with one candidate left\t2.3";
    run("sudoku strategies 0003").is(0, &[line], "");
}

#[test]
fn without_a_terminal_watch_lists_the_events_that_stats_counts() {
    let search = "--first --pruning forward-checking --ordering mrv --stats --format json";
    let done = run(&format!("sudoku solve --watch {search} {PUZZLE}"));
    let count = |start| done.err.lines().filter(|line| line.starts_with(start)).count();
    let record = &done.json()[0];
    assert_eq!((&record["solution"], count("solution")), (&json!(SOLUTION), 1));
    assert_eq!(record["stats"]["nodes"], count("try r"));
    assert!(record["stats"]["backtracks"] == count("take back r") && count("dead end") > 0);
}
