//! Files and links with custom rules, through each command.

use crate::{PUZZLE, pipe, run};

/// A jigsaw whose regions are AAAB, ABBB, CCCD and CDDD.
const JIGSAW: &str = "4j:1_2b3k,b_d_ca_____aa";
const KILLER: &str = "tests/compat/variants/killer.fpuzzles.json";
const KILLER_SOLUTION: &str = "1234341221434321";

fn with_drawing() -> String {
    run(&format!("sudoku convert --format fpuzzles {KILLER}")).out.replacen(
        '{',
        r#"{"circle":[{"cells":["R1C1"]}],"#,
        1,
    )
}

#[test]
fn a_variant_is_solved_from_every_format_that_holds_it() {
    for format in ["fpuzzles", "fpuzzles-link", "sudokupad", "json", "saved-json", "link"] {
        let written = run(&format!("sudoku convert --format {format} {KILLER}")).out;
        pipe("sudoku solve", &written).is(0, &[KILLER_SOLUTION], "");
        pipe("sudoku count", &written).is(0, &["1"], "");
        if format.contains("link") || format == "sudokupad" {
            run(&format!("sudoku solve {written}")).is(0, &[KILLER_SOLUTION], "");
        }
    }
}

#[test]
fn a_record_has_the_rules_and_only_boxes_that_are_there() {
    for (input, boxes) in [(KILLER, "[2,2]"), (JIGSAW, "null")] {
        let count = run(&format!("sudoku count {input}"));
        for command in ["solve", "count", "convert"] {
            let done = run(&format!("sudoku {command} --format json {input}"));
            let record = &done.json()[0];
            assert_eq!(
                (&*record["box"].to_string(), record["variant"].as_str()),
                (boxes, Some("custom"))
            );
            assert_eq!(pipe("sudoku count", done.out), count);
        }
    }
    let drawn = run(&format!("sudoku solve --format grid {JIGSAW}")).out;
    assert!(drawn.starts_with("# variant=custom\n┌───────────┬───┐\n│[1] [2]  4 │"), "{drawn}");
    assert_eq!(pipe("sudoku solve", drawn).status, 2);
}

#[test]
fn rules_are_left_out_only_on_request() {
    for format in ["", "--format line", "--format grid", "--format hodoku", "--format solo"] {
        run(&format!("sudoku convert {format} {KILLER}")).is(2, &["invalid"], "the puzzle's rules");
    }
    run(&format!("sudoku convert --lossy {JIGSAW}")).is(0, &["12..3..........."], "left out");
    run(&format!("sudoku convert --format solo {JIGSAW}")).is(0, &[JIGSAW], "");
    run(&format!("sudoku count --variant classic {KILLER}")).is(
        2,
        &["invalid"],
        "rules of its own",
    );
    run(&format!("sudoku count --box 2x2 {JIGSAW}")).is(2, &["invalid"], "has no boxes");
}

#[test]
fn drawings_are_named_beside_the_verdict() {
    let said = "no rule accounts for some drawings (1 circle)";
    pipe("sudoku solve", with_drawing()).is(0, &[KILLER_SOLUTION], said);
    pipe("sudoku count", with_drawing()).is(0, &["1"], said);
    let classic = run(&format!("sudoku convert --format fpuzzles {PUZZLE}")).out;
    let classic = classic.replacen('{', r#"{"circle":[{"cells":["R1C1"]}],"#, 1);
    for command in ["solve", "count", "rate", "hint", "explain", "canonical"] {
        let done = pipe(&format!("sudoku {command} --format json"), &classic);
        assert!(done.json()[0]["drawings"] == "1 circle" && done.err.contains(said), "{done:?}");
    }
    pipe("sudoku convert --format link", &classic).is(2, &["invalid"], "cannot hold the drawings");
}

#[test]
fn what_is_not_defined_for_custom_rules_is_refused() {
    for command in ["canonical", "transform --seed 1", "transform --apply mirror"] {
        run(&format!("sudoku {command} {KILLER}")).is(
            2,
            &["invalid"],
            "only for classic and diagonal",
        );
    }
    let folder = tempfile::tempdir().unwrap();
    for (command, out) in [("prepare", "arrays"), ("trace", "steps.jsonl")] {
        let done =
            run(&format!("dataset {command} {KILLER} --out {}", folder.path().join(out).display()));
        assert!(done.err.contains("only classic and diagonal"), "{done:?}");
    }
    let unsolvable = run(&format!("sudoku solve {}", JIGSAW.replace("1_2b3k", "1_2b2k")));
    assert!(unsolvable.status == 1 && !unsolvable.err.contains("--"), "{unsolvable:?}");
}

#[test]
fn a_game_of_a_variant_keeps_the_rules() {
    for play in ["r1c3=4", "--board 124............."] {
        let done = run(&format!("sudoku convert --format json {JIGSAW} {play}"));
        assert_eq!(done.json()[0]["board"][0], serde_json::json!([1, 2, 4, 0]));
        pipe("sudoku count", done.out).is(0, &["6"], "only the clues");
    }
    // A second puzzle with other rules is no board, although it has the clues of the first.
    let other = "2x2xk:1_2_4a3k,abbba____________,3a7a7a3a7a3a3a7a";
    assert_eq!(run(&format!("sudoku convert --format json {JIGSAW} {other}")).json().len(), 2);
}
