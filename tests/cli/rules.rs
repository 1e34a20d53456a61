//! A puzzle's variant and boxes, from one command to the next.

use crate::{pipe, run};

const KINDS: [(&str, &str); 4] = [
    ("--variant diagonal", "variant=diagonal"),
    ("--box 3x2", "box=3x2"),
    ("--box 3x2 --variant diagonal", "box=3x2 variant=diagonal"),
    ("--box 4x3 --difficulty easy", "box=4x3"),
];

/// The solutions of the puzzles in `text`, as bare lines.
fn solved(text: &str) -> Vec<String> {
    let done = pipe("sudoku solve --format line --require-unique", text);
    assert_eq!((done.status, done.err.as_str()), (0, ""), "{text}");
    done.out.lines().map(Into::into).collect()
}

#[test]
fn what_generate_writes_solves_under_its_own_rules() {
    for (kind, words) in KINDS {
        let generate = |format| run(&format!("sudoku generate {kind} --count 4 --seed 1 {format}"));
        let records = generate("--format json").json();
        let field = |name| Vec::from_iter(records.iter().map(|it| it[name].as_str().unwrap()));
        for format in
            ["", "--solution", "--format json", "--format grid", "--format grid --solution"]
        {
            assert_eq!(solved(&generate(format).out), field("solution"), "{kind} {format}");
        }
        generate("--format line").is(0, &field("puzzle"), "");
        assert!(generate("").out.lines().all(|line| line.split_once(' ').unwrap().1 == words));
    }
}

#[test]
fn every_command_that_writes_grids_keeps_the_rules() {
    for (kind, words) in KINDS {
        let puzzles = run(&format!("sudoku generate {kind} --count 3 --seed 2")).out;
        for command in ["solve", "transform --seed 1", "canonical", "convert"] {
            for format in ["", "--format grid", "--format json"] {
                let written = pipe(&format!("sudoku {command} {format}"), &puzzles).out;
                let again = pipe("sudoku solve --require-unique", &written);
                let rules = again.out.lines().map(|line| line.split_once(' ').map(|it| it.1));
                assert_eq!(
                    Vec::from_iter(rules),
                    [Some(words); 3],
                    "{command} {format}: {written}"
                );
                assert_eq!(again.status, 0);
            }
        }
    }
}

#[test]
fn puzzles_with_different_rules_share_a_file() {
    let kinds = KINDS.map(|(kind, _)| kind);
    let runs = kinds.iter().flat_map(|&kind| [kind, "", "--box 2x3"]);
    let runs =
        Vec::from_iter(runs.map(|kind| run(&format!("sudoku generate {kind} --seed 3")).out));
    assert_eq!(solved(&runs.concat()), Vec::from_iter(runs.iter().flat_map(|one| solved(one))));
}

#[test]
fn the_position_where_an_explanation_stops_keeps_the_rules() {
    let puzzle = run("sudoku generate --variant diagonal --seed 1").out;
    let stopped = &pipe("sudoku explain --max-steps 3 --format json", &puzzle).json()[0];
    assert_eq!(solved(stopped["position"].as_str().unwrap()), solved(&puzzle));
}
