//! `csp sudoku print` and `csp futoshiki print`. Poppler reads the PDFs in `tests/python/books.py`.

use std::fs;

use tempfile::TempDir;

use crate::{PUZZLE, Run, SOLUTION, csp, pipe, run};

/// Prints `input` to a file with this `ending`, which held `old`.
fn print(command: &str, input: &str, ending: &str) -> (Run, Vec<u8>) {
    let folder = TempDir::new().unwrap();
    let out = folder.path().join(format!("out.{ending}"));
    fs::write(&out, "old").unwrap();
    let done = pipe(&format!("{command} --out {}", out.display()), input);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    (done, fs::read(out).unwrap())
}

fn svg(command: &str, input: &str) -> String {
    let (done, bytes) = print(command, input, "svg");
    assert_eq!(done.status, 0, "{done:?}");
    String::from_utf8(bytes).unwrap()
}

/// The text of the elements that are bold, or of those that are not.
fn texts(svg: &str, is_bold: bool) -> Vec<&str> {
    let elements =
        svg.lines().filter(|line| line.starts_with("<text") && line.contains("bold") == is_bold);
    elements.map(|line| line.split(['<', '>']).nth(2).unwrap()).collect()
}

#[test]
fn a_lone_svg_is_the_board_with_its_givens_in_bold() {
    let board = svg("sudoku print", PUZZLE);
    assert_eq!(
        (texts(&board, true).concat(), texts(&board, false)),
        (PUZZLE.replace('.', ""), vec![])
    );
    let marked = svg("sudoku print --candidates", "12.434.221434.21");
    assert_eq!(texts(&marked, false), ["3", "1", "3"]);
    assert!(
        svg("sudoku print --variant diagonal", &run("sudoku generate --variant diagonal").out)
            .contains("#dedede")
    );
}

#[test]
fn a_variant_has_its_rules_under_it_but_not_under_its_answer() {
    let cage = r#"{"kind":"killercage","cells":[[0,1],[0,2]],"value":5}"#;
    let givens = "[1,0,0,4,3,4,1,2,2,1,4,3,4,3,2,1]";
    let killer =
        format!(r#"{{"box":[2,2],"rules":{{"side":4,"clues":[{cage}]}},"givens":{givens}}}"#);
    let book = svg("sudoku print --per-page 6 --paper a5", &[killer.as_str(); 2].join("\n"));
    let words = texts(&book, false).join(" ");
    assert_eq!(words.matches("with 1 to 4, once each. Digits in a dashed cage").count(), 2);
    assert_eq!(book.matches("stroke-dasharray").count(), 4);
}

#[test]
fn the_answers_are_at_the_back_unless_left_out() {
    let book = svg("sudoku print --per-page 2", PUZZLE);
    let entered =
        PUZZLE.chars().zip(SOLUTION.chars()).filter(|pair| pair.0 == '.').map(|pair| pair.1);
    assert_eq!(texts(&book, false).concat(), format!("Hard1{}2", String::from_iter(entered)));
    assert!(
        book.contains(">Answers<") && !svg("sudoku print --no-answers", PUZZLE).contains("Answers")
    );
}

#[test]
fn labels_are_true_and_the_same_input_gives_the_same_bytes() {
    let puzzles = run("sudoku generate --count 12 --seed 1 --source fresh --minimal").out;
    let rated = pipe("sudoku rate --format json", &puzzles).json();
    let book = svg("sudoku print --no-answers", &puzzles).to_lowercase();
    let labels = texts(&book, false).into_iter().filter(|text| text.len() > 1);
    assert!(labels.eq(rated.iter().map(|rating| rating["difficulty"].as_str().unwrap())));

    let [(done, first), (_, second)] =
        [(); 2].map(|()| print("sudoku print --per-page 6", &puzzles, "pdf"));
    done.is(0, &[], "12 puzzles on 3 pages");
    assert!(first.starts_with(b"%PDF") && first == second);
}

#[test]
fn futoshiki_has_its_signs_and_its_grade() {
    for (grade, label) in [("easy", "Easy"), ("medium", "Medium"), ("hard", "Hard")] {
        let puzzle = run(&format!("futoshiki generate --difficulty {grade} --seed 1")).out;
        assert_eq!(texts(&svg("futoshiki print --no-answers", &puzzle), false), [label, "1"]);
    }
    let board = svg("futoshiki print", "3:0,0L,0LD,3,0,0,0,0,0");
    let strokes = Vec::from_iter(
        board
            .lines()
            .filter(|line| line.starts_with("<path"))
            .map(|path| path.matches('M').count()),
    );
    assert_eq!((strokes, texts(&board, true)), (vec![9, 3], vec!["3"]));
}

#[test]
fn a_title_stays_text() {
    let book = svg("sudoku print --title <b>&Cafe\u{301}", PUZZLE);
    assert!(book.contains(">&lt;b&gt;&amp;Café<") && !book.contains("<b>"));
}

#[test]
fn a_title_may_run_right_to_left() {
    assert!(svg("sudoku print --title סודוקו<1>", PUZZLE).contains(">סודוקו&lt;1&gt;<"));
}

#[test]
fn an_svg_needs_no_font() {
    let board = svg("sudoku print", PUZZLE);
    let mut texts = board.lines().filter(|line| line.starts_with("<text"));
    assert!(texts.all(|text| text.contains(r#"fill-opacity="0""#)));
    let used =
        Vec::from_iter(board.split("href=\"#").skip(1).filter_map(|it| it.split('"').next()));
    assert_eq!(used.len(), PUZZLE.replace('.', "").len());
    assert!(used.iter().all(|name| board.contains(&format!(r#"<path id="{name}" d="M"#))));
}

#[test]
fn a_board_can_be_a_png() {
    let (done, bytes) = print("sudoku print", "1.....2..3.....4", "png");
    done.is(0, &[], "1 puzzle on 1 page");
    // Four cells of half an inch and a border, at 300 dots to the inch.
    assert!(bytes.starts_with(b"\x89PNG") && bytes[16..24] == [650_u32.to_be_bytes(); 2].concat());
}

#[test]
fn a_label_has_the_ratings_of_its_puzzle() {
    let label = "{{{difficulty}}}/{minutes}/{se}/{level}/{clues}";
    let book = svg(&format!("sudoku print --no-answers --first-number 7 --label {label}"), PUZZLE);
    let clues = PUZZLE.replace('.', "").len();
    assert_eq!(texts(&book, false), [&format!("{{Hard}}/9/4.0/4/{clues}"), "1"]);
    assert_eq!(texts(&book, true)[0], "7");
}

#[test]
fn a_long_title_is_wrapped() {
    let title = ["The Big Book of Sudoku for Rainy Afternoons"; 2].join(" ");
    let folder = TempDir::new().unwrap();
    let out = folder.path().join("book.svg");
    let mut command = csp(&format!("sudoku print {PUZZLE} --paper a5 --title-page --no-answers"));
    assert!(
        command.args(["--title", &title, "--out"]).arg(&out).output().unwrap().status.success()
    );
    let book = fs::read_to_string(out).unwrap();
    assert!(texts(&book, true).join(" ").starts_with(&format!("{title} {title} 1 ")));
    assert!(texts(&book, true).iter().all(|line| line.len() < title.len()));
}

#[test]
fn a_game_with_a_mistake_gets_a_note() {
    let game = |entry| format!(r#"{{"puzzle": "{PUZZLE}", "board": "{entry}{}"}}"#, &PUZZLE[1..]);
    let noted = |entry| print("sudoku print", &game(entry), "svg").0.err.contains("has a mistake");
    assert_eq!([noted(3), noted(1)], [false, true]);
}

#[test]
fn whatever_stops_a_book_leaves_the_old_file() {
    let (open, clashing) = (".".repeat(81), format!("77{}", &PUZZLE[2..]));
    let long = format!("--title {}", "W".repeat(200));
    for (options, input, status, said) in [
        ("", format!("{PUZZLE}\n{open}"), 1, "stdin:2: puzzle 2: more than one solution: r"),
        ("", format!("{clashing}\n{PUZZLE}"), 1, "stdin:1: puzzle 1: the clues clash: "),
        ("", format!("{PUZZLE}\n{}", &PUZZLE[1..]), 2, "stdin:2: puzzle 2: "),
        ("", String::new(), 2, "no puzzle"),
        ("--title 数独", PUZZLE.into(), 2, "lacks '数' (U+6570)"),
        ("--title a\u{ffff}b", PUZZLE.into(), 2, "U+FFFF"),
        ("--candidates --paper 60x90mm --margin 2mm", PUZZLE.into(), 2, "pencil marks would be"),
        ("--title a\u{1b}b", PUZZLE.into(), 2, "U+001B"),
        (&long.replace("title", "label"), PUZZLE.into(), 2, "too long"),
        (&long, PUZZLE.into(), 2, "too long"),
        ("--paper 2x2in", PUZZLE.into(), 2, "larger paper"),
        ("--margin 95mm", PUZZLE.into(), 2, "smaller margins"),
        ("--paper 6x9", PUZZLE.into(), 2, "with its unit"),
        ("--per-page 3", PUZZLE.into(), 2, "1, 2, 4, 6"),
        ("--step 500", PUZZLE.into(), 2, "has only"),
        ("--hint", SOLUTION.into(), 1, "no step"),
        ("--hint", format!("{PUZZLE}\n{PUZZLE}"), 2, "one puzzle"),
        ("--hint --no-answers", PUZZLE.into(), 2, "not a book"),
    ] {
        let (done, bytes) = print(&format!("sudoku print {options}"), &input, "pdf");
        done.is(status, &[], said);
        assert_eq!(bytes, b"old", "{options}");
    }
    print("sudoku print", PUZZLE, "jpg").0.is(2, &[], "must end in .pdf, .svg or .png");
    print("sudoku print --title Tea", PUZZLE, "png").0.is(2, &[], "a PNG is one board");
    print("futoshiki print", "3:0,0,0,0,0,0,0,0,0", "pdf").0.is(1, &[], "puzzle 1: it has several");
}

#[test]
fn a_diagram_has_the_words_of_its_step_and_a_key() {
    let puzzle = run("sudoku generate --se 7.1 --seed 1").out;
    let explained = pipe("sudoku explain --format json", &puzzle).json().remove(0);
    for (step, number) in explained["steps"].as_array().unwrap().iter().zip(1..).step_by(4) {
        let (deduction, diagram) =
            (&step["deductions"][0], svg(&format!("sudoku print --step {number}"), &puzzle));
        let words = texts(&diagram, false).join(" ").replace("&apos;", "'");
        assert!(words.contains(deduction["sentence"].as_str().unwrap()), "{words}");
        assert!(words.contains(if deduction["value"].is_null() { " struck" } else { " placed" }));
    }
    assert_eq!(svg("sudoku print --hint", &puzzle), svg("sudoku print --step 1", &puzzle));
}

#[test]
fn the_readme_shows_a_diagram_that_the_program_drew() {
    let drawn = svg("sudoku print --step 36", include_str!("../../data/sudoku/hard.txt"));
    assert!(drawn == include_str!("../../docs/step.svg"));
}
