//! `csp colour`.

use std::fs;
use std::process::Stdio;

use serde_json::{Value, json};

use crate::{Run, csp, pipe, run};

const ISLAND: &str = "data/colouring/island.geojson";
const PETERSEN: &str = "data/colouring/petersen.col";

/// A dense graph, far too hard to settle.
fn hard() -> String {
    let pairs = (0..300u64).flat_map(|a| (0..a).map(move |b| (a, b)));
    let edges = pairs.filter(|(a, b)| (a * 300 + b).pow(3) % 1009 % 2 == 0);
    edges.map(|(a, b)| format!("{a} {b}\n")).collect()
}

#[test]
fn each_format_shows_the_colouring() {
    let path = "a b\nb c\nc b\nalone\n";
    pipe("colour", path).is(0, &["a\t1", "b\t2", "c\t1", "alone\t1"], "2 colours, the fewest");
    pipe("color - --format grid", path).is(0, &["colour 1: a, c, alone", "colour 2: b"], "stdin");
    let assignment = json!({"a": 1, "b": 2, "c": 1, "alone": 1});
    let record =
        json!({"status": "optimal", "colours": 2, "lower_bound": 2, "assignment": assignment});
    assert_eq!(pipe("colour --format json", path).json(), [record]);
}

#[test]
fn no_name_reaches_a_spreadsheet_as_a_formula() {
    for (name, shown) in [
        ("=1+1", "'=1+1"),
        ("+a", "'+a"),
        ("-2+3", "'-2+3"),
        ("@a", "'@a"),
        (" =a", "' =a"),
        ("\"=a\"", "'\"=a\""),
        ("'=a", "''=a"),
        ("a;=b", "a;'=b"),
        ("\t=a", r#""\t=a""#),
        ("\r=a", r#""\r=a""#),
        ("-1", "-1"),
        ("a-b", "a-b"),
    ] {
        let map = json!({"type": "Feature", "properties": {"name": name}}).to_string();
        assert_eq!(pipe("colour", &map).out, format!("{shown}\t1\n"));
        assert_eq!(pipe("colour --format grid", &map).out, format!("colour 1: {shown}\n"));
        assert_eq!(pipe("colour --format json", &map).json()[0]["assignment"][name], 1);
    }
}

#[test]
fn a_number_of_colours_is_met_or_refuted() {
    let done = run(&format!("colour {PETERSEN} --colours 3 --format json --stats"));
    let record = &done.json()[0];
    assert_eq!(
        (done.status, &record["status"], &record["colours"]),
        (0, &json!("coloured"), &json!(3))
    );
    assert!(record["stats"]["nodes"].is_u64());
    run(&format!("colour {PETERSEN} --colors 2")).is(1, &["impossible"], "at least 3 colours");
    pipe("colour -k 2", "a b\nb c\nc a").is(1, &["impossible"], "all neighbours: a, b, c");
}

#[test]
fn a_limit_gives_the_best_so_far_with_status_3() {
    for limit in ["--timeout 4", "--node-limit 5 --pruning forward-checking --ordering mrv"] {
        let done = pipe(&format!("colour --format json {limit}"), hard());
        let record = &done.json()[0];
        assert_eq!((done.status, &record["status"]), (3, &json!("coloured")), "{}", done.err);
        assert_eq!(record["assignment"].as_object().unwrap().len(), 300);
    }
    pipe("colour --colours 25 --node-limit 5", hard()).is(3, &["unknown"], "--node-limit");
}

#[test]
fn a_node_limit_keeps_the_local_search_and_a_seed_steers_it() {
    let colour = |options: &str| {
        pipe(&format!("colour --format json --node-limit 5 {options}"), hard()).json().remove(0)
    };
    let seeded = colour("--seed 1");
    assert_eq!(seeded, colour("--seed 1 --timeout 1e30"));
    assert_ne!(seeded["assignment"], colour("--seed 2")["assignment"]);
    assert!(seeded["colours"].as_u64() < colour("--method backtracking")["colours"].as_u64());
}

#[test]
fn the_time_limit_holds_while_a_pipe_is_silent() {
    let mut child = csp("colour --timeout 0.05").stdin(Stdio::piped()).spawn().unwrap();
    let _held_open = child.stdin.take();
    Run::from(child.wait_with_output().unwrap()).is(3, &["unknown"], "while reading");
}

#[test]
fn bad_input_is_named_and_a_self_loop_is_skipped() {
    pipe("colour", "p edge 1 1\ne 1 1").is(
        0,
        &["1\t1"],
        "warning: stdin: line 2: skipped a self-loop",
    );
    pipe("colour", "p edge 1 1\ne 1 2").is(2, &[], "stdin: line 2: vertex \"2\"");
    run("colour missing.col").is(2, &[], "missing.col: no such file");
    run("colour").is(2, &[], "no graph given. Pass a DIMACS file");
    run(&format!("colour {PETERSEN} --out -")).is(2, &[], "--out writes colours into GeoJSON");
    run(&format!("colour {ISLAND} --out nowhere/map.json")).is(2, &[], "no such folder");
}

#[test]
fn a_map_is_written_whole_or_not_at_all() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("map.geojson");
    let write = |options: &str| {
        Run::from(csp(&format!("colour {ISLAND} {options} --out")).arg(&path).output().unwrap())
    };
    fs::write(&path, "before").unwrap();
    assert_eq!(write("--colours 2").status, 1);
    assert_eq!(fs::read_to_string(&path).unwrap(), "before");

    let record = &write("--format json").json()[0];
    let written = fs::read_to_string(&path).unwrap();
    let mut map: Value = serde_json::from_str(&written).unwrap();
    for feature in map["features"].as_array_mut().unwrap() {
        let properties = feature["properties"].as_object_mut().unwrap();
        let colour = properties.remove("colour").unwrap();
        assert_eq!(colour, record["assignment"][properties["name"].as_str().unwrap()]);
    }
    let original = include_str!("../../data/colouring/island.geojson");
    assert_eq!(map, serde_json::from_str::<Value>(original).unwrap());
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(pipe("colour --out -", &written).out, written);
}

#[test]
fn a_property_in_use_is_replaced_only_on_request() {
    let map = r#"{"type": "Feature", "properties": {"colour": "red"}}"#;
    pipe("colour --out -", map).is(2, &[], "--property");
    let kept = r#"{"type": "Feature", "properties": {"colour": "red", "class": 1}}"#;
    pipe("colour --out - --property class", map).is(0, &[kept], "1 colour");
}
