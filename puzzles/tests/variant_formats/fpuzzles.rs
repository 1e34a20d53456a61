//! f-puzzles' JSON.

use csp_puzzles::sudoku::{Notation, ReadOptions, Shape, Solver, Variant};
use serde_json::{Value, json};

use crate::{assert_refused, clues, object, read, records, write};

#[test]
fn each_form_is_read_as_its_clues() {
    let cases: [(&str, &[&str]); 10] = [
        (r#""antiking":true,"antiknight":false"#, &["anti-king rule"]),
        (r#""negative":["xv","foglight"]"#, &["negative XV rule"]),
        (r#""killercage":[{"cells":["r1c2","R1C1"],"value":3}]"#, &["killer cage of 3 at r1c1"]),
        (r#""killercage":[{"cells":["R1C1"],"value":"0"}]"#, &["killer cage at r1c1"]),
        (r#""xv":[{"cells":["R1C2","R1C1"],"value":"v"}]"#, &["XV sum of 5 between r1c1 and r1c2"]),
        (
            r#""arrow":[{"cells":["R1C1"],"lines":[["R1C1","R1C2"],["R1C1","R2C1"],["R1C1"]]}]"#,
            &["arrow from r1c1 to r1c2", "arrow from r1c1 to r2c1"],
        ),
        (
            r#""sandwichsum":[{"cell":"R2C5","value":"0"}]"#,
            &["sandwich sum of 0 from r2c4 to r2c1"],
        ),
        (
            r#""littlekillersum":[{"cell":"R0C4","direction":"DL","cells":[],"value":"6"}]"#,
            &["little killer of 6 from r1c3 to r3c1"],
        ),
        (
            r#""littlekillersum":[{"cell":"R5C5","direction":"UL","value":"8"}]"#,
            &["little killer of 8 from r4c4 to r1c1"],
        ),
        (
            r#""rowindexer":[{"cells":["R1C1","R1C2"]}]"#,
            &["row indexer at r1c1", "row indexer at r1c2"],
        ),
    ];
    for (members, expected) in cases {
        assert_eq!(clues(&read(&object("", members))), expected);
    }
    let in_cell = read(&object(r#""givenPencilMarks":[1,3],"parity":"Odd""#, ""));
    assert_eq!(clues(&in_cell), ["set of pencil marks at r1c1", "odd cell at r1c1"]);
    let dot = read(&object("", r#""ratio":[{"cells":["R1C1","R1C2"],"value":"0"}]"#));
    assert_eq!(dot.grid.layout().rules().clues()[0].value(), Some(2));
}

#[test]
fn what_says_nothing_leaves_a_classic_puzzle() {
    let members = r#""xv":[{"cells":["R1C1","R1C2"]}],"xsum":[{"cell":"R0C1","value":""}],
        "littlekillersum":[{"cell":"R0C2","direction":"DR","value":"0"}],"lockout":[],
        "arrow":[{"cells":["R1C1"],"lines":[]}],"quadruple":[{"cells":["R1C1"],"values":[]}],
        "thermometer":[{"lines":[[]]}],"disabledlogic":["tuples"],"solution":[]"#;
    let puzzle = read(&object(r#""givenPencilMarks":[1,2,3,4],"region":0,"given":true"#, members));
    assert_eq!(puzzle, read(&".".repeat(16)));
}

#[test]
fn what_may_be_a_rule_is_refused_by_name() {
    for (cell, members, cause) in [
        ("", r#""lockout":[{"lines":[["R1C1","R1C2"]]}]"#, r#"the rule "lockout" is not"#),
        ("", r#""negativexv":true"#, r#"the rule "negativexv""#),
        ("", r#""negative":["difference"]"#, r#"the negative rule "difference""#),
        ("", r#""cage":[{"cells":["R1C1"],"value":"DR5"}]"#, "digital root"),
        (r#""prime":true"#, "", r#"r1c1: the rule "prime""#),
        (r#""parity":"High""#, "", r#""High""#),
        (r#""value":5,"given":true"#, "", "5 is too large"),
        ("", r#""killercage":[{"cells":["R1C1"],"sum":3}]"#, r#""sum" is not known"#),
        ("", r#""killercage":[{"cells":["R1C1"],"value":"<3"}]"#, "not a whole number"),
        ("", r#""killercage":[{"cells":["R5C1"]}]"#, "has no cell R5C1"),
        ("", r#""xv":[{"cells":["R1C1","R1C2"],"value":"XV"}]"#, "neither"),
        ("", r#""xsum":[{"cell":"R0C0","value":"3"}]"#, "does not look into the grid"),
        ("", r#""ratio":[{"cells":["R1C1"]}]"#, "must have two cells"),
        ("", r#""odd":[{"cell":"R1C1"}],"odd":[]"#, r#""odd" is given twice"#),
        ("", r#""antiknight":"no""#, "neither true nor false"),
        ("", r#""solution":[1,2]"#, r#""solution": 2 cells"#),
    ] {
        assert_refused(&object(cell, members), cause);
    }
    assert_refused(&object("", "").replace(":4", ":5"), "5 rows of 5 cells");
    assert_refused(r#"{"grid":"................","antiking":true}"#, r#""antiking" would be lost"#);
    assert_refused(r#"{"puzzle":"................","variant":"custom"}"#, r#"no "rules""#);
}

#[test]
fn the_players_digits_and_marks_bind_nothing() {
    let puzzle = read(&object(r#""value":2,"centerPencilMarks":[1],"cornerPencilMarks":[3]"#, ""));
    let (game, first) = (puzzle.game(), puzzle.grid.layout().cells()[0]);
    assert_eq!(
        (
            game.grid().values()[0],
            game.marks(first).bits(),
            game.corners(first).bits(),
            game.has_notes()
        ),
        (2, 0b1, 0b100, true)
    );
    assert_eq!(Solver::new().solution_limit(1000).solve(&puzzle.grid).count(), 288);
}

#[test]
fn regions_default_to_boxes_or_to_the_rows_of_a_prime_side() {
    let shape = |side: usize, cell: Value| {
        let puzzle = read(&json!({"size": side, "grid": vec![vec![cell; side]; side]}).to_string());
        (puzzle.grid.shape().boxes(), puzzle.grid.layout().rules().regions().len())
    };
    assert_eq!(shape(6, json!({})), (Some([2, 3]), 6));
    assert_eq!(shape(5, json!({})), (None, 5));
    assert_eq!(shape(6, json!({"region": null})), (None, 0));
}

#[test]
fn objects_stand_among_other_records() {
    let (one, line) = (object("", r#""antiking":true"#), r#"{"puzzle":"1..............."}"#);
    let pretty = format!("{:#}", one.parse::<Value>().unwrap());
    for text in [
        format!("{one}\n{line}\n{pretty}"),
        format!("[{pretty},{line},{one}]"),
        format!(r#"{{"book":[{one},{line},{one}]}}"#),
    ] {
        let expected = [&one, line, &one].map(|it| Ok(read(it)));
        assert_eq!(records(&text, ReadOptions::new()), expected);
    }
}

#[test]
fn no_option_takes_the_rules_away() {
    let (custom, any) = (object("", r#""antiking":true"#), ReadOptions::new());
    for notation in [Notation::FPuzzles, Notation::Json, Notation::Link, Notation::SudokuPad] {
        let text = write(&read(&custom), notation);
        for options in
            [any.variant(Variant::Classic), any.variant(Variant::Diagonal), any.shape(Shape::NINE)]
        {
            assert!(matches!(records(&text, options)[..], [Err(_)]), "{text}");
        }
        assert_eq!(records(&text, any.shape(Shape::with_side(4).unwrap())), [Ok(read(&custom))]);
    }
}

#[test]
fn words_drawings_and_a_solution_survive() {
    let members = r#""title":"Ünïcode ✓","ruleset":"Green lines whisper.","fogofwar":["R1C1"],
        "renban":[{"lines":[["R1C1","R1C2"]]}],
        "line":[{"lines":[["R1C2","R1C1"]]},{"lines":[["R3C1","R3C2"]],"fromConstraint":"Renban"}],
        "text":[{"cells":["R0C1"],"value":"3","fromConstraint":"X Sum"}],
        "cage":[{"value":"author: Ann"},{"value":"solution: 1234341221434321"},{"value":"FOW"}]"#;
    let puzzle = read(&object(r##""c":"#FF0000","highlight":"#00FF00""##, members));
    assert_eq!(puzzle.drawings().unwrap(), "1 line, 1 text and 1 coloured cell");
    assert_eq!(puzzle.description().unwrap().author.as_deref(), Some("Ann"));
    assert!(puzzle.stated_solution().unwrap().solves(&puzzle.grid));
    for notation in
        [Notation::FPuzzles, Notation::FPuzzlesLink, Notation::SudokuPad, Notation::SavedJson]
    {
        assert_eq!(read(&write(&puzzle, notation)), puzzle);
    }
}

#[test]
fn what_is_written_is_what_the_sites_draw() {
    let members = r#""whispers":[{"lines":[["R4C1","R4C2"]]}],"ratio":[{"cells":["R1C1","R1C2"],"value":2}],
        "arrow":[{"cells":["R2C1","R2C2"],"lines":[["R2C2","R2C3"]]},
                 {"cells":["R2C1","R2C2"],"lines":[["R2C1","R3C1"]]}]"#;
    let written: Value = write(&read(&object("", members)), Notation::FPuzzles).parse().unwrap();
    let lines = [["R2C2", "R2C3"], ["R2C1", "R3C1"]];
    assert_eq!(written["arrow"], json!([{"cells": ["R2C1", "R2C2"], "lines": lines}]));
    assert_eq!(written["ratio"], json!([{"cells": ["R1C1", "R1C2"]}]));
    assert_eq!(written["whispers"][0]["value"], "2");
    assert_eq!(written["line"][0]["lines"], written["whispers"][0]["lines"]);
    assert_eq!(written["line"][0]["fromConstraint"], "German Whispers");
    assert!(written["ruleset"].as_str().unwrap().contains("arrow"));
}

#[test]
fn entries_that_solve_the_puzzle_are_its_solution() {
    let rows = [[1, 2, 3, 4], [3, 4, 1, 2], [2, 1, 4, 3], [4, 3, 2, 1]];
    let grid = rows.map(|row| row.map(|value| json!({"value": value})));
    let puzzle = read(&json!({"size": 4, "grid": grid}).to_string());
    assert_eq!(puzzle.progress(), None);
    assert_eq!(puzzle.stated_solution().unwrap().values(), rows.as_flattened());
}
