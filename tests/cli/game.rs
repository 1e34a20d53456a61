//! A player's entries and notes, typed as arguments or saved in a file.

use crate::{PUZZLE, SOLUTION, pipe, run};

/// Its solution starts 1243.
const SMALL: &str = "1.....2..3.....4";

fn line(arguments: &str) -> String {
    let done = run(&format!("sudoku convert --format hodoku {arguments}"));
    assert_eq!(done.status, 0, "{arguments}: {done:?}");
    done.out.trim_end().into()
}

#[test]
fn a_game_may_be_typed_in_many_ways() {
    for moves in [
        "--entries r1c2=2,r4c1=2 --notes r1c3=34",
        "--entry R1C2:2 --entry r4c1=2 --marks r1c3=3,4",
        "r1c2=2 r4c1=2 r1c3=34",
        "r1c2=4;r1c2=2,r1c3={3,4},r4c1=2,r2c1=3,r2c1=.",
        "12....2..3..2..4 r1c3=34",
        "--board .2..........2... --notes r1c3=43",
        "--entries 12....2..3..2..4 --notes r1c3=34",
    ] {
        assert_eq!(line(&format!("{SMALL} {moves}")), ":0000:x:1+2....2..3..+2..4::::r1c3=34");
    }
    let lone_note = format!(":0000:x:{SMALL}::::r1c2=4 r1c3=34");
    assert_eq!(line(&format!("--notes r1c3=34 r1c2=4 {SMALL}")), lone_note);
    let entered = format!("+3{}", &PUZZLE[1..]);
    assert_eq!(line(&entered), format!(":0000:x:{entered}:::"));
    for strike in ["r1c2<>4", "r1c2-4", "r1c2!=4"] {
        assert_eq!(line(&format!("{SMALL} {strike}")), format!(":0000:x:{SMALL}:412::"));
    }
    pipe("sudoku hint --input-format line r1c2=4", SMALL).is(1, &["mistake"], "4 entered at r1c2");
    run(&format!("sudoku explain {SMALL} r1c2=4")).is(1, &["mistake"], "4 entered at r1c2");
    run(&format!("sudoku hint {SMALL} r1c2-2")).is(1, &["mistake"], "r1c2");
    run(&format!("sudoku hint {PUZZLE} {SOLUTION}")).is(0, &["solved"], "");
    assert_eq!(run(&format!("sudoku rate {PUZZLE} 3{}", &PUZZLE[1..])).out.lines().count(), 2);
    run(&format!("sudoku convert {PUZZLE} {SOLUTION}")).is(0, &[PUZZLE, SOLUTION], "");
}

#[test]
fn a_bad_move_is_told_what_would_do() {
    for (moves, said) in [
        ("A1=3", "r2c5=7 is a 7 in row 2"),
        ("r1c2", "r2c5=7 is a 7 in row 2"),
        ("--entries 1,2,3", "r2c5=7 is a 7 in row 2"),
        ("r5c1=3", "no cell r5c1"),
        ("r0c0=3", "count from 1"),
        ("r1c2=5", "digits 1 to 4"),
        ("r1c1=2", "r1c1 has a clue"),
        ("--entries r1c2=24", "as notes"),
        ("r1c2=24 r1c3-3", "either notes or struck"),
        ("--board 2.....2..3.....4", "changes the clue at r1c1"),
        ("2............... r1c2=2", "one puzzle"),
    ] {
        run(&format!("sudoku hint {SMALL} {moves}")).is(2, &[], said);
    }
    let slip = "1 24 . .\n. . 2 .\n. 3 . .\n. . . 4";
    pipe("sudoku hint", slip).is(2, &["invalid"], "give --input-format candidates");
    assert_eq!(pipe("sudoku hint --input-format candidates", slip).status, 0);
    pipe("sudoku hint r1c1=3", format!("{PUZZLE}\n{PUZZLE}")).is(2, &[], "there are several");
}

#[test]
fn notes_that_lack_the_true_digit_are_no_mistake_and_are_not_lost() {
    let game = format!("{PUZZLE} --notes r1c1=15,r1c3=9");
    for format in ["json", "saved-json", "hodoku", "opensudoku", "candidates"] {
        let file = run(&format!("sudoku convert --format {format} {game}")).out;
        for command in ["hint", "explain", "rate"] {
            let plain = run(&format!("sudoku {command} {PUZZLE}"));
            assert_eq!(pipe(&format!("sudoku {command}"), &file), plain, "{format}");
        }
        pipe("sudoku convert", &file).is(2, &["invalid"], "cannot hold the player's notes");
        let mirrored = pipe("sudoku transform --apply mirror,digits:1-2", &file).out;
        assert!(mirrored.trim_end().ends_with(":r1c7=9 r1c9=25"), "{format}: {mirrored}");
    }
}

#[test]
fn print_draws_the_notes_and_no_other_marks() {
    let folder = tempfile::tempdir().unwrap();
    let drawn = |moves: &str| {
        let path = folder.path().join(format!("{}.svg", moves.len()));
        let mut command = crate::csp(&format!("sudoku print {PUZZLE} {moves} --out"));
        let done = crate::Run::from(command.arg(&path).output().unwrap());
        assert!(done.status == 0 && !done.err.contains("mistake"), "{done:?}");
        std::fs::read(path).unwrap().len()
    };
    let sizes = ["", "r1c1=15", "r1c1=15 r1c3=15", "--candidates"].map(drawn);
    assert!(sizes.is_sorted_by(|a, b| a < b), "{sizes:?}");
}

#[test]
fn a_stated_solution_is_left_out_only_if_the_clues_settle_it() {
    let settled = format!("{PUZZLE} {SOLUTION}");
    let done = pipe("sudoku convert", &settled);
    assert_eq!((done.out.trim_end(), &*done.err), (PUZZLE, ""));
    let open = format!("{:.<81} {SOLUTION}", &SOLUTION[..9]);
    pipe("sudoku convert", &open).is(2, &["invalid"], "cannot hold the stated solution");
    let saved = pipe("sudoku convert --format saved-json", &open).out;
    assert!(saved.contains(r#""solution":[[3,7,"#), "{saved}");
    assert_eq!(pipe("sudoku convert --format saved-json", &saved).out, saved);
}

#[test]
fn convert_carries_the_rules_unless_a_format_is_named() {
    let game = "tests/compat/games/diagonal.json";
    let whole = run(&format!("sudoku convert --format json {game}"));
    for format in ["", "--format grid"] {
        let text = run(&format!("sudoku convert {format} {game}")).out;
        assert_eq!(pipe("sudoku convert --format json", text), whole);
    }
    run(&format!("sudoku convert --format line {game}")).is(2, &["invalid"], "the variant");
}
