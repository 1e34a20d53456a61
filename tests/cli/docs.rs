//! The transcripts in the manual are what the program prints, apart from times.

use crate::run;

fn check(page: &str) {
    let blocks = page.split("```console\n").skip(1).map(|rest| rest.split("```").next().unwrap());
    let transcripts: Vec<&str> = blocks.flat_map(|block| block.split("$ ").skip(1)).collect();
    assert!(!transcripts.is_empty());
    for transcript in transcripts {
        let (command, shown) = transcript.split_once('\n').unwrap();
        let arguments =
            command.strip_prefix("csp ").or(command.strip_prefix("cargo run --release -- "));
        // A drawn grid is what a terminal gets by default.
        let format = if shown.contains('┌') { "--format grid" } else { "" };
        let done = run(&format!("{} {format}", arguments.unwrap()));

        // Where notes fall among the results is not fixed, so each stream is checked on its own.
        let is_timed = |line: &&str| line.starts_with("1 puzzle in ");
        let notes: Vec<&str> = done.err.lines().filter(|line| !is_timed(line)).collect();
        let shown = shown.lines().filter(|line| !is_timed(line));
        let (shown_notes, shown_results): (Vec<_>, Vec<_>) = shown.partition(|l| notes.contains(l));
        assert_eq!((shown_results, shown_notes), (done.out.lines().collect(), notes), "{command}");
    }
}

#[test]
fn the_readme_is_true() {
    check(include_str!("../../README.md"));
}

#[test]
fn the_sudoku_page_is_true() {
    check(include_str!("../../docs/sudoku.md"));
}

#[test]
fn the_explain_page_is_true() {
    check(include_str!("../../docs/explain.md"));
}

#[test]
fn the_symmetry_page_is_true() {
    check(include_str!("../../docs/symmetry.md"));
}

#[test]
fn the_flatzinc_page_is_true() {
    check(include_str!("../../docs/flatzinc.md"));
}

#[test]
fn the_futoshiki_page_is_true() {
    check(include_str!("../../docs/futoshiki.md"));
}

#[test]
fn the_colouring_page_is_true() {
    check(include_str!("../../docs/colouring.md"));
}

#[test]
fn the_generate_page_is_true() {
    check(include_str!("../../docs/generate.md"));
}

#[test]
fn the_formats_page_is_true() {
    check(include_str!("../../docs/formats.md"));
}
