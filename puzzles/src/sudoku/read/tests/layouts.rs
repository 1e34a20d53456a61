//! Captions, which are passed over, and layouts that are not read, which are one error.

use super::*;
use crate::sudoku::{Candidate, Digit, Position};

fn matrix() -> String {
    rows(NINE).join("\n")
}

fn each_row(change: impl Fn(usize, &str) -> String) -> String {
    rows(NINE).into_iter().enumerate().map(|(index, row)| change(index, row) + "\n").collect()
}

#[track_caller]
fn refuses(text: &str, message: &str) {
    let records = read(text);
    assert!(records.len() == 1 && records[0].contains(message), "{text}\n{records:?}");
}

#[test]
fn any_caption_above_a_grid_is_passed_over() {
    let link = format!("https://example.org/?bd=S9B{}", "0a2b".repeat(40));
    let drawn = ReadOptions::new().read(NINE.as_bytes()).next().unwrap().unwrap().puzzle.unwrap();
    let drawn = drawn.grid.boxed(Alphabet::default()).to_string();
    for caption in [
        "https://example.org/thread-1.html",
        "see www.example.org/a/12345678901234567890/b?c=d#e",
        &link,
        "1.",
        "17",
        "(3)",
        "4/5\n12.03.2024",
        "12/3/2024",
        "2024-01-02 10:20:30",
        "a bad one",
        "Sudoku 9x9",
        "9 x 9 sudoku",
        "Судоку 12",
        "Monday's puzzle\n----------------",
    ] {
        for grid in [matrix(), spaced(&matrix()), drawn.clone()] {
            for gap in ["\n", "\n\n"] {
                let text = format!("{caption}{gap}{grid}{gap}").repeat(2);
                assert_eq!(read(&text), [NINE; 2], "{text}");
            }
        }
    }
}

#[test]
fn the_labels_of_a_matrix_are_no_cells() {
    let numbered = each_row(|at, row| format!("{} | {}", at + 1, spaced(row)));
    let lettered = each_row(|at, row| format!("{} {}", &"ABCDEFGHJ"[at..=at], spaced(row)));
    for text in [
        format!("    A B C D E F G H I\n{numbered}"),
        format!("0 | 1 2 3 4 5 6 7 8 9\n{numbered}"),
        format!("  1 2 3 4 5 6 7 8 9\n  +----------------\n{lettered}"),
        format!("1 2 3 4 5 6 7 8 9\n=================\n{}\n", spaced(&matrix())),
        each_row(|at, row| format!("r{} {}", at + 1, spaced(row))),
        numbered,
    ] {
        assert_eq!(read(&format!("{text}\n{text}")), [NINE; 2], "{text}");
    }
}

#[test]
fn a_layout_that_is_not_read_is_one_error() {
    let wrapped = |width| {
        Vec::from_iter(NINE.as_bytes().chunks(width).map(String::from_utf8_lossy)).join("\n")
    };
    let side_by_side = each_row(|_, row| format!("{row}   {row}"));
    let regions = "111222333\n111222333\n111222333\n444555666\n444555666\n444555666\n\
        777888999\n777888999\n777888999";
    let cages = "15 r1c1 r1c2\n7 r2c1 r2c2\n12 r3c1 r3c2 r3c3";
    let code = "import sys\n\ndef solve(grid, row):\n    for i in range(9):\n        \
        x = grid[i][0] + 1\n    return f(x, 2)\n\nprint(solve(1, 2))\n";
    for text in [
        wrapped(27),
        wrapped(41),
        wrapped(80),
        side_by_side.repeat(2),
        side_by_side,
        format!("{}\n\n{regions}\n\n", matrix()).repeat(3),
        format!("{regions}\n\n{}", matrix()),
        format!("{}\n\n{cages}", matrix()),
        format!("{cages}\n{}", matrix()),
        "4 2\n1 1 1 2\n3 4 4 4\n0 0 0 0\n0 3 0 0\n0 0 0 0\n2 0 0 0".into(),
        ". < .   .   .\n^\n.   3   .   .\n        v\n.   .   . > .\n\n2   .   .   .".into(),
        "it was the best of times, it was\nthe worst of times\n".repeat(300),
        format!("S9B{}", "0a2b".repeat(41)),
        code.repeat(50),
    ] {
        refuses(&text, "line ");
    }
    refuses(&format!("https://example.org/?bd=S9B{}", "0a2b".repeat(40)), "this link");
    refuses(&format!("https://example.org/jigsaw.aspx?bd={NINE}"), "\"jigsaw\" names other rules");
    refuses(&format!("Killer sudoku 7\n{}", matrix()), "\"killer\" names other rules");
    refuses(&format!("Sudoku X\n{}", matrix()), "variant=diagonal");
    assert_eq!(read(&format!("Sudoku X, variant=diagonal\n{}", matrix())), [NINE]);
}

#[test]
fn a_lost_row_shifts_no_grid_in_silence() {
    refuses(&format!("{}\n{}\n{}", &matrix()[10..], matrix(), matrix()), "has 26 rows");
}

#[test]
fn bad_lines_keep_their_places_in_a_batch() {
    let bad = ["foo", &NINE[..40], "12", &NINE[1..], "invalid"];
    for text in [format!("{}\n{NINE}", bad.join("\n")), format!("{NINE}\n{}", bad.join("\n"))] {
        assert_eq!(read(&text).len(), 6, "{text}");
    }
    assert_eq!(read(&format!("{}\n", &NINE[1..]).repeat(500)).len(), 500);
    for bad in ["N/A\n".repeat(20), "timed out\n".repeat(20), "invalid\n".repeat(150) + "foo\n"] {
        assert_eq!(read(&format!("{NINE}\n{bad}{NINE}")).len(), bad.lines().count() + 2, "{bad}");
    }
}

#[test]
fn prose_around_one_line_puzzles_is_one_error() {
    let prose = "when a puzzle is hard to begin, look at\nits rows and (see 2)\n(3)\n".repeat(5);
    let records = read(&format!("{prose}{NINE}\n").repeat(3));
    assert!(records[0].contains("known layout") && records[1..] == [NINE; 3], "{records:?}");
    let commas = "Each of these has one solution, and the puzzles are all new\n".repeat(3);
    assert_eq!(read(&format!("{commas}and so, on\nthen\n{NINE}\n").repeat(3))[1..], [NINE; 3]);
    let cut = &NINE[..40];
    assert_eq!(read(&format!("{prose}{NINE}\n{cut}\n{NINE}\ninvalid\n{NINE}")), records);
}

#[test]
fn simple_sudoku_moves_are_the_game_so_far() {
    let game = |moves: &str| {
        let text = format!("{}\n\n{moves}", matrix());
        let records = Vec::from_iter(ReadOptions::new().read(text.as_bytes()).flatten());
        assert_eq!(records.len(), 1, "{records:?}");
        records[0].puzzle.as_ref().map(|puzzle| puzzle.position()).map_err(ToString::to_string)
    };
    let at = |index, digit| {
        Candidate::new(Shape::NINE.cell_at(index).unwrap(), Digit::new(digit).unwrap())
    };
    let mut wanted: Position = game("").unwrap();
    wanted.place(at(0, 1));
    wanted.eliminate(at(80, 4));
    assert_eq!(game("I005\nI029\nE80004\nI001\nI020"), Ok(wanted));
    for bad in ["I811", "I013", "E00012"] {
        assert!(game(bad).unwrap_err().contains(bad));
    }
}

#[test]
fn the_remarks_of_qqwing_are_no_records() {
    let remarks = "Puzzle is not possible.\nNo solve instructions - Puzzle is not possible to solve.\n\
        Round: 1 - Mark given (Row: 1 - Column: 2 - Value: 7)\nTime: 1.5 milliseconds";
    let closing = "2 puzzles solved in 0.06 seconds.";
    assert_eq!(read(&format!("{NINE}\n{remarks}\n{NINE}\n{closing}")), [NINE; 2]);
    assert_eq!(read(&format!("Puzzle,Difficulty,\n{NINE},Easy,\n{closing}")), [NINE]);
    let solved = full(Shape::NINE).line(Alphabet::default()).to_string();
    assert_eq!(read(&format!("Solution,\n{solved},")), [solved]);
}
