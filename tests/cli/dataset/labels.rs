//! Rules, ratings and answers stay true on their way into arrays and traces.

use std::fs;

use super::{Folder, names};
use crate::{PUZZLE, SOLUTION, run};

/// A puzzle with two solutions, and the first of them.
const OPEN: &str = "..343412..434321";
const FIRST: &str = "1234341221434321";

fn generate(folder: &Folder, name: &str, options: &str) -> Vec<serde_json::Value> {
    let done = run(&format!("sudoku generate {options} --seed 1 --format json"));
    fs::write(folder.join(name), &done.out).unwrap();
    done.json()
}

#[test]
fn arrays_and_traces_keep_their_rules() {
    let folder = Folder::new();
    for (out, options) in
        ["--variant diagonal", "--box 3x2", "--box 3x2 --variant diagonal", "--size 2", "--size 4"]
            .into_iter()
            .enumerate()
    {
        let count = if options == "--size 4" { 1 } else { 16 };
        let made = generate(&folder, "in.jsonl", &format!("{options} --level 1 --count {count}"));
        assert_eq!(folder.run(&format!("prepare in.jsonl --out {out}")).status, 0);
        let has_rules = folder.join(&format!("{out}/lvl-1-rules.json")).exists();
        assert_eq!(has_rules, !options.starts_with("--size"));
        let is_as_made = |records: &[serde_json::Value]| {
            let fields = ["puzzle", "solution", "box", "variant"];
            records.len() == count
                && records.iter().zip(&made).all(|(a, b)| fields.iter().all(|&f| a[f] == b[f]))
        };
        folder.run(&format!("trace {out} --level 1 --out t.jsonl")).is(0, &[], "solved");
        assert!(is_as_made(&folder.records("t.jsonl")), "{options}");
        folder.run("trace t.jsonl --out again.jsonl").is(0, &[], "solved");
        assert!(is_as_made(&folder.records("again.jsonl")), "{options}");

        let day = folder.run(&format!("daily {out} --level 1 --format json")).json().remove(0);
        let same = |record: &&serde_json::Value| {
            ["puzzle", "box", "variant"].iter().all(|f| day[f] == record[f])
        };
        let records = folder.records("t.jsonl");
        let record = records.iter().find(same).unwrap();
        assert_eq!(day["steps"], record["steps"], "{options}");
    }
}

#[test]
fn arrays_that_do_not_say_their_boxes_are_not_misread() {
    let folder = Folder::new();
    generate(&folder, "tall.jsonl", "--box 3x2 --level 1 --count 20");
    folder.run("prepare tall.jsonl --out out");
    fs::remove_file(folder.join("out/lvl-1-rules.json")).unwrap();
    folder.run("trace out --level 1 --box 3x2 --out right.jsonl").is(0, &[], "20 solved");
    assert_eq!(folder.run("daily out --level 1 --box 3x2").status, 0);
    assert_eq!(folder.run("trace out --level 1 --out t.jsonl").status, 1);
    for (read, right) in folder.records("t.jsonl").iter().zip(folder.records("right.jsonl")) {
        assert!(read["solved"] == false || read["solution"] == right["solution"]);
    }

    fs::write(folder.join("out/lvl-1-rules.json"), r#"{"cages": []}"#).unwrap();
    folder.run("daily out --level 1").is(2, &[], "lvl-1-rules.json: unknown field `cages`");
}

#[test]
fn one_set_of_arrays_has_one_set_of_rules() {
    let folder = Folder::new();
    generate(&folder, "usual.jsonl", "--box 2x3 --count 2");
    for (options, found) in
        [("--box 3x2", "classic with 3x2"), ("--box 2x3 --variant diagonal", "diagonal with 2x3")]
    {
        generate(&folder, "other.jsonl", &format!("{options} --count 2"));
        let said = format!("other.jsonl:1: this puzzle is {found} boxes, but those before it");
        folder.run("prepare usual.jsonl other.jsonl --out out").is(2, &[], &said);
        assert!(names(&folder.join("out")).is_empty());
    }
}

#[test]
fn a_stated_answer_must_be_the_only_one() {
    let folder = Folder::new();
    let table = format!("question,answer,rating\n{OPEN},{FIRST},0\n123.341221434321,{FIRST},0\n");
    fs::write(folder.join("open.csv"), table).unwrap();
    let several = "open.csv:2: the puzzle has several solutions";
    folder.run("trace open.csv --out t.jsonl").is(1, &[], several);
    folder.run("prepare --require-unique open.csv --out out").is(1, &[], several);
    folder.run("prepare open.csv --out trusted --require-unique=false").is(0, &[], "2 kept");
    fs::write(folder.join("wrong.csv"), format!("question,answer\n2{},{FIRST}\n", ".".repeat(15)))
        .unwrap();
    folder.run("prepare wrong.csv --out no --require-unique=false").is(1, &[], "does not match");
    folder.run("prepare open.csv --out out").is(1, &[], "1 kept, 1 bad");

    let path = folder.join("out/lvl-0-inputs.npy");
    let mut array = fs::read(&path).unwrap();
    [0, 1, 8, 9].iter().for_each(|cell| array[128 + cell] = 0);
    fs::write(&path, &array).unwrap();
    assert_eq!(folder.run("daily out --level 0").status, 1);
    array[128..132].copy_from_slice(&[2, 1, 3, 4]);
    fs::write(&path, &array).unwrap();
    let wrong = "lvl-0-inputs.npy:1: the answer does not keep the 2";
    folder.run("daily out --level 0").is(1, &[], wrong);
    folder.run("trace out --level 0 --out t.jsonl").is(1, &[], wrong);
}

#[test]
fn our_own_json_keeps_its_rating_in_a_trace_and_goes_by_level() {
    let folder = Folder::new();
    let rated = generate(&folder, "rated.jsonl", "--level 7 --count 3");
    let plain = generate(&folder, "plain.jsonl", "--difficulty easy");
    folder.run("trace rated.jsonl plain.jsonl --out t.jsonl --max-steps 1");
    let expected = rated.iter().map(|it| it["se"].to_string().into());
    let expected = expected.chain([plain[0]["difficulty"].clone()]);
    assert!(folder.records("t.jsonl").iter().map(|it| it["rating"].clone()).eq(expected));

    folder.run("prepare rated.jsonl --out seven").is(0, &[], "by bucket: 7 (3)");
    folder.run("prepare plain.jsonl rated.jsonl --out both").is(0, &[], "4 with levels computed");
    fs::write(folder.join("own.jsonl"), format!(r#"{{"puzzle": "{PUZZLE}", "rating": 7.4}}"#))
        .unwrap();
    folder.run("prepare own.jsonl --out own").is(0, &[], "by bucket: 7.4 (1)");
}

#[test]
fn ratings_that_begin_late_are_not_dropped() {
    let folder = Folder::new();
    let unrated = format!("{PUZZLE},{SOLUTION},\n").repeat(1000);
    let table = format!("question,answer,rating\n{unrated}{PUZZLE},{SOLUTION},5\n");
    fs::write(folder.join("late.csv"), table).unwrap();
    folder.run("prepare late.csv --out out").is(2, &[], "late.csv:1002: this row has a rating");
}

#[test]
fn every_row_of_every_input_has_its_own_index() {
    let folder = Folder::new();
    fs::write(folder.join("odd.txt"), format!("{}\n\n{PUZZLE}\n", &PUZZLE[1..])).unwrap();
    fs::write(folder.join("none.txt"), "").unwrap();
    let done = folder.run("trace odd.txt none.txt train.csv --out t.jsonl --max-steps 1");
    done.is(2, &[], "odd.txt:1: ");
    let records = folder.records("t.jsonl");
    assert!(records.iter().map(|record| record["index"].as_u64().unwrap()).eq(0..62));
    assert_eq!(records[61]["puzzle"], folder.puzzles[59]);

    // A bad row keeps its place when the trace is read back.
    assert_eq!(folder.run("trace t.jsonl --out again.jsonl --max-steps 1").status, 2);
    let again = folder.records("again.jsonl");
    assert!(again.len() == 62 && again[1..] == records[1..]);
}
