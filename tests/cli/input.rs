//! Where puzzles come from, and what is said when there are none.

use crate::{PUZZLE, SOLUTION, pipe, run};

#[test]
fn with_nothing_piped_solve_takes_the_sample() {
    run("sudoku solve").is(0, &[SOLUTION], "This is a built-in sample. Pass a file");
    run("sudoku solve --size 4").is(2, &[], "no puzzle given");
    run("sudoku count").is(2, &[], "no puzzle given");
}

#[test]
fn an_empty_pipe_has_no_puzzle() {
    for input in ["", "\u{feff}# nothing yet\r\n\r\n"] {
        pipe("sudoku solve", input).is(2, &[], "stdin: no puzzle");
    }
}

#[test]
fn inputs_are_taken_in_order_past_a_missing_file() {
    let arguments = "sudoku count data/sudoku/matrix.txt puzles.txt - ..343412..434321";
    let done = pipe(arguments, "................\n");
    done.is(2, &["1", "288", "2"], "puzles.txt: no such file");
}

#[test]
fn an_argument_is_blamed_as_what_it_looks_like() {
    for name in ["mine", "2024-01-01-000001.txt", "data/17", "17"] {
        run(&format!("sudoku solve {name}")).is(2, &[], &format!("{name}: no such file"));
    }
    run("sudoku solve data").is(2, &[], "data: this is a folder");
    run(&format!("sudoku solve {}", &PUZZLE[1..])).is(2, &["invalid"], "typed puzzle: 80 cells");
}

#[test]
fn a_typed_puzzle_may_start_with_a_dash() {
    let dashed = PUZZLE.replace('.', "-");
    run(&format!("sudoku solve {dashed} --first")).is(0, &[SOLUTION], "");
    run("sudoku count ---------------- --limit 300").is(0, &["288"], "");
}

#[test]
fn a_bad_record_keeps_the_output_aligned() {
    let done = pipe("sudoku solve", format!("{PUZZLE}\n\n{}\n{PUZZLE}", PUZZLE.replace('9', "q")));
    done.is(2, &[SOLUTION, "invalid", SOLUTION], "stdin:3: \"q\" at r3c7");
}

#[test]
fn a_layout_that_is_not_read_gets_one_message() {
    let wrapped = format!("{}\n{}\n{}\n", &PUZZLE[..27], &PUZZLE[27..54], &PUZZLE[54..]);
    pipe("sudoku solve", wrapped).is(2, &["invalid"], "stdin:1: this is no sudoku in a known");
}

#[test]
fn input_that_is_no_text_or_past_the_limit_is_refused() {
    let utf32 = Vec::from_iter(
        format!("\u{feff}{PUZZLE}").chars().flat_map(|c| u32::from(c).to_le_bytes()),
    );
    pipe("sudoku solve", utf32).is(2, &[], "not UTF-8 text");
    let long = format!("{}\n{PUZZLE}", "1".repeat(1 << 20));
    pipe("sudoku solve", long).is(2, &["invalid", SOLUTION], "stdin:1: the line is longer");
}

#[test]
fn output_keeps_the_alphabet() {
    run("sudoku solve a.cdcd.b.adcdcb.").is(0, &["abcdcdabbadcdcba"], "");
    run("sudoku solve --alphabet from-zero 0.2323.1.032321.").is(0, &["0123230110323210"], "");
    assert!(run("sudoku solve data/sudoku/sixteen.txt").out.starts_with("4 9 11 8 2 "));
}

#[test]
fn what_is_printed_reads_back() {
    let samples = "data/sudoku/batch.txt data/sudoku/matrix.txt data/sudoku/sixteen.txt";
    let lines = run(&format!("sudoku solve {samples}"));
    assert_eq!((lines.status, lines.out.lines().count(), lines.err.as_str()), (0, 7, ""));
    for format in ["line", "grid"] {
        let printed = run(&format!("sudoku solve --format {format} {samples}")).out;
        assert_eq!(pipe("sudoku solve", printed), lines);
    }
}

#[test]
fn several_solutions_of_a_game_are_said_to_be_of_its_clues() {
    let game = format!(":0000:x:+1{}:::\n", ".".repeat(80));
    let done = pipe("sudoku solve", &game);
    assert!(done.status == 0 && done.err.contains("only the clues were solved"), "{done:?}");
}

#[test]
fn a_size_is_a_whole_grid_or_the_side_of_a_box() {
    for (size, same) in [("9x9", "--size 3"), ("6x6", "--box 2x3"), ("4X4", "--size 2")] {
        let made = run(&format!("sudoku generate --seed 1 --size {size}"));
        assert_eq!(made, run(&format!("sudoku generate --seed 1 {same}")));
        pipe(&format!("sudoku count --size {size}"), made.out).is(0, &["1"], "");
    }
    let futoshiki = |size| run(&format!("futoshiki generate --seed 1 --size {size}"));
    assert_eq!((futoshiki("4x4"), futoshiki("4x5").status), (futoshiki("4"), 2));

    let six = run(&format!("sudoku solve --size 6 {}", ".".repeat(36)));
    six.is(2, &["invalid"], "--size 6 means a 36x36 grid; for 6x6 use --size 6x6");
    run("sudoku generate --size 2x3").is(2, &[], "use --box 2x3");
    run("sudoku generate --size 3x3").is(2, &[], "use --box 3x3");
    run("sudoku generate --size 9x").is(2, &[], "expected a grid such as 9x9");
}
