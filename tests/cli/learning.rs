//! The complete methods on every puzzle, on one thread and on several.

use serde_json::{Value, json};

use crate::{PUZZLE, pipe, run};

const METHODS: [&str; 3] = ["auto", "backtracking", "learning"];
/// Arto Inkala's puzzle of 2012, which no method solves without conflicts.
const HARD: &str =
    "8..........36......7..9.2...5...7.......457.....1...3...1....68..85...1..9....4..";
const HARD_SOLUTION: &str =
    "812753649943682175675491283154237896369845721287169534521974368438526917796318452";

/// The edges of Mycielski's graph with no triangle that needs `k` colours.
fn mycielski(k: usize) -> Vec<(usize, usize)> {
    let (mut len, mut edges) = (2, vec![(0, 1)]);
    for _ in 2..k {
        edges = edges.iter().flat_map(|&(a, b)| [(a, b), (a + len, b), (a, b + len)]).collect();
        edges.extend((len..2 * len).map(|shadow| (shadow, 2 * len)));
        len = 2 * len + 1;
    }
    edges
}

fn listed(edges: &[(usize, usize)]) -> String {
    edges.iter().map(|(a, b)| format!("v{a} v{b}\n")).collect()
}

fn record(arguments: &str, input: &str) -> Value {
    pipe(&format!("{arguments} --format json"), input).json().remove(0)
}

#[test]
fn every_method_solves_counts_and_refutes_sudoku() {
    let input = format!("................\n{HARD}\n{}\n", PUZZLE.replacen('.', "1", 1));
    for method in METHODS {
        pipe(&format!("sudoku solve --method {method}"), HARD).is(0, &[HARD_SOLUTION], "");
        let count = format!("sudoku count --method {method}");
        pipe(&count, &input).is(1, &["288", "1", "0"], "no solution");
        pipe(&format!("{count} --node-limit 3"), HARD).is(3, &["unknown"], "the node limit");
    }
}

#[test]
fn every_method_solves_futoshiki() {
    let solve = "futoshiki solve --format json data/futoshiki/game-ids.txt";
    for method in METHODS {
        assert_eq!(run(&format!("{solve} --method {method}")), run(solve));
        let all = format!("futoshiki solve --method {method} --max-solutions 1000");
        assert_eq!(record(&all, "4\n\n\n\n\n")["solutions"].as_array().unwrap().len(), 576);
    }
}

#[test]
fn every_method_proves_the_fewest_colours() {
    let graph = listed(&mycielski(5));
    for method in METHODS {
        let found = record(&format!("colour --method {method}"), &graph);
        assert_eq!([&found["status"], &found["colours"]], [&json!("optimal"), &json!(5)]);
        pipe(&format!("colour --method {method} -k 4"), &graph).is(1, &["impossible"], "least 5");
    }
}

#[test]
fn stats_tell_of_learning_only_where_it_took_part() {
    let graph = listed(&mycielski(5));
    let futoshiki = "5\n\n\n1 2 3 4\n0 1 2 3\n";
    for (command, input) in [
        ("sudoku solve", HARD),
        ("sudoku count", HARD),
        ("futoshiki solve --max-solutions 50", futoshiki),
        ("colour", &graph),
    ] {
        for (method, learns) in [("learning", true), ("backtracking", false)] {
            let arguments = format!("{command} --stats --threads 1 --method {method}");
            let stats = &record(&arguments, input)["stats"];
            assert!(stats["nodes"].as_u64() > Some(0) && stats["seconds"].is_f64(), "{stats}");
            assert_eq!(stats["nogoods"].as_u64() > Some(0), learns, "{arguments}: {stats}");
            assert!(stats["conflicts"].as_u64() >= stats["nogoods"].as_u64());
            assert_eq!(stats["restarts"].is_u64(), learns);
            let note = pipe(&arguments, input).err;
            assert_eq!(note.contains(&format!(", {} nogood", stats["nogoods"])), learns, "{note}");
        }
    }
}

#[test]
fn watch_lists_the_suppositions_and_jumps_of_learning() {
    let search = "--method learning --pruning ac-fc --stats --format json";
    let done = run(&format!("sudoku solve --watch {search} {HARD}"));
    let count = |start| done.err.lines().filter(|line| line.starts_with(start)).count();
    let found = &done.json()[0];
    assert_eq!((&found["solution"], count("solution")), (&json!(HARD_SOLUTION), 1));
    let stats = &found["stats"];
    assert_eq!(stats["nodes"], count("try r") + count("suppose r"));
    assert_eq!(stats["backtracks"], count("take back r"));
    assert_eq!(stats["conflicts"], count("dead end"));
    assert_eq!(stats["restarts"], count("restart"));
    assert!(count("suppose r") > 0 && count("jumped back") > 0 && count("restart") > 0, "{stats}");
}

#[test]
fn threads_agree_on_one_large_sudoku() {
    let made = record("sudoku generate --size 4 --difficulty hard --seed 1", "");
    let [puzzle, solution] = ["puzzle", "solution"].map(|field| made[field].as_str().unwrap());
    for method in METHODS {
        let solve = format!("sudoku solve --size 4 --threads 2 --method {method}");
        pipe(&solve, puzzle).is(0, &[solution], "");
    }

    let loose = solution.replace(['1', '2', '3', '4'], ".");
    let count = |options: &str| record(&format!("sudoku count --size 4 {options}"), &loose);
    let alone = count("--threads 1");
    assert!(alone["count"].as_u64() > Some(150) && alone["exact"] == true, "{alone}");
    assert_eq!(count("--threads 2"), alone);
    assert_eq!(count("--threads 2 --method learning"), alone);
    assert_eq!(count("--threads 2 --limit 150"), count("--threads 1 --limit 150"));
    let endless = "sudoku count --size 4 --threads 2 --timeout 0.3";
    pipe(endless, ".".repeat(256)).is(3, &["unknown"], "the time limit");
}

#[test]
fn threads_agree_on_one_hard_graph() {
    let edges = mycielski(6);
    let found = record("colour --threads 2 --stats", &listed(&edges));
    assert_eq!([&found["status"], &found["colours"]], [&json!("optimal"), &json!(6)]);
    assert!(found["stats"]["nogoods"].as_u64() > Some(0), "{found}");
    let colour = |vertex| &found["assignment"][format!("v{vertex}")];
    assert!(edges.iter().all(|&(a, b)| colour(a) != colour(b)));
}
