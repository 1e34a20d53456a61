//! What other programs print and save, and what must not be lost from it.

use super::super::{Format, Puzzle};
use super::*;
use crate::sudoku::{Candidate, Digit, Position};

fn solution() -> String {
    full(Shape::NINE).line(Alphabet::default()).to_string()
}

/// Every empty cell keeps several candidates.
fn clues() -> String {
    solution().replace(['1', '2', '4', '5', '6'], ".")
}

fn only(options: ReadOptions, text: &str) -> Puzzle {
    let records: Vec<_> = options.read(text.as_bytes()).map(Result::unwrap).collect();
    assert_eq!(records.len(), 1, "{text}\n{records:?}");
    records[0].puzzle.clone().unwrap()
}

/// The clues have several solutions, so their marks alone would be a sukaku.
fn game_of(text: &str) -> Position {
    only(ReadOptions::new().board(), text).position()
}

/// The clues, with 4 struck from r1c1 and perhaps a digit `entered` at r1c2.
fn game(entered: Option<u8>) -> Position {
    let at = |column, digit| {
        Candidate::new(Shape::NINE.cell(0, column).unwrap(), Digit::new(digit).unwrap())
    };
    let mut game = game_of(&clues());
    game.eliminate(at(0, 4));
    entered.into_iter().for_each(|digit| game.place(at(1, digit)));
    game
}

fn words(game: &Position) -> Vec<String> {
    let digits = |cell| game.grid().get(cell).into_iter().chain(game.candidates(cell));
    Shape::NINE.cells().map(|cell| digits(cell).map(|d| d.to_string()).collect()).collect()
}

fn joined(words: &[String], separator: &str) -> String {
    words.chunks(9).map(|row| row.join(separator) + "\n").collect()
}

/// `words` between bars, with the three `rules` above, between and below the bands.
fn drawn(words: &[String], separator: &str, rules: [&str; 3]) -> String {
    let row = |row: &[String]| {
        let boxes = Vec::from_iter(row.chunks(3).map(|cells| cells.join(separator)));
        ["", &boxes[0], &boxes[1], &boxes[2], "\n"].join(&format!("{separator}|{separator}"))
    };
    let bands = Vec::from_iter(words.chunks(27).map(|b| String::from_iter(b.chunks(9).map(row))));
    format!("{}\n{}{}\n", rules[0], bands.join(&format!("{}\n", rules[1])), rules[2])
}

#[test]
fn pencil_grids_keep_their_candidates_within_any_border() {
    let (game, mut words) = (game(None), words(&game(None)));
    assert_eq!(game_of(&joined(&words, "\t")), game);
    for width in [6, 22, 30] {
        let rules = [".-.-.-.", ":-+-+-:", "'-'-'-'"].map(|r| r.replace('-', &"-".repeat(width)));
        assert_eq!(game_of(&drawn(&words, " ", rules.each_ref().map(String::as_str))), game);
    }
    for (index, sign) in [(0, "*"), (1, "#"), (9, "#"), (10, "@"), (12, "a")] {
        words[index].insert_str(0, sign);
    }
    assert_eq!(game_of(&drawn(&words, " ", ["+------+------+------+"; 3])), game);
}

#[test]
fn entries_stay_apart_from_givens() {
    let game = game(Some(2));
    let mut sdx = words(&game);
    sdx[1].insert(0, 'u');
    assert_eq!(game_of(&joined(&sdx, " ")), game);

    let lines = [game.givens(), game.grid()].map(|grid| grid.line(Alphabet::default()).to_string());
    let frame = ["*-----------*", "|---+---+---|", "*-----------*"];
    let [givens, state] = lines
        .each_ref()
        .map(|line| drawn(&Vec::from_iter(line.chars().map(String::from)), "", frame));
    let marks = drawn(&words(&game), " ", frame);
    assert_eq!(game_of(&format!("{givens}\n\n{state}\n\n{marks}")), game);

    let [givens, state] = lines.each_ref().map(|line| rows(line).join("\n"));
    let mut fields = words(&game);
    game.grid().filled().for_each(|(cell, _)| fields[cell.index()].clear());
    let sdk = |marks: &str| format!("[Puzzle]\n{givens}\n[State]\n{state}\n[PencilMarks]\n{marks}");
    assert_eq!(game_of(&sdk(&joined(&fields, ","))), game);
    assert_eq!(game_of(&sdk(&joined(&words(&game), " "))), game);
    for damaged in [joined(&fields[9..], ","), joined(&fields, ",").replacen(',', "z,", 1)] {
        let records = read(&sdk(&damaged));
        assert!(records.len() == 1 && records[0].contains("not pencil marks"), "{records:?}");
    }
}

#[test]
fn stated_pencil_marks_may_be_in_any_order_and_nothing_else_will_do() {
    let options = ReadOptions::new().format(Format::Candidates).board();
    let mut words = Vec::from_iter(words(&game(None)).iter().map(|w| w.chars().rev().collect()));
    assert_eq!(only(options, &joined(&words, " ")).position(), game(None));
    words[1] = String::from(".");
    assert!(only(options, &joined(&words, " ")).game().has_notes());
    assert!(read_with(options, NINE.as_bytes())[0].contains("not pencil marks"));
}

#[test]
fn counts_and_markdown_fences_are_no_records() {
    let sheet = joined(&Vec::from_iter(NINE.chars().map(String::from)), "\t");
    for form in [format!("{NINE}\n"), sheet] {
        for text in
            [format!("3\n1\n{form}"), format!("12345\n{form}"), format!("```text\n{form}```")]
        {
            assert_eq!(read(&text), [NINE], "{text}");
        }
    }
}

#[test]
fn what_forums_put_around_a_grid_is_passed_over() {
    let matrix = rows(NINE).join("\n");
    let banged = rows(NINE).into_iter().map(|row| [&row[..3], &row[3..6], &row[6..]].join("!"));
    for text in [
        format!("[code]{matrix}[/code]\n\nthanks for any help"),
        format!("> {}", matrix.replace('\n', "\n> ")),
        format!("2024-01-02\n{matrix}"),
        format!("9 9\n{matrix}"),
        Vec::from_iter(banged).join("\n"),
        rows(NINE).join("/"),
    ] {
        assert_eq!(read(&text), [NINE], "{text}");
    }
}

/// The game of `text` has only notes, and they are 2 and 4 at r1c1 and 6 at r1c2.
fn assert_has_the_notes(text: &str) {
    let game = only(ReadOptions::new(), text).game();
    let marks = Vec::from_iter(game.cells().map(|cell| game.marks(cell).bits()));
    assert_eq!(marks, [&[0b1010, 0b10_0000][..], &[0; 79]].concat(), "{text}");
    assert_eq!(game.position(), game_of(&clues()), "{text}");
}

#[test]
fn marks_in_only_some_cells_are_notes() {
    let with = |first: [&str; 2], rest: fn(char) -> String| {
        Vec::from_iter(first.map(String::from).into_iter().chain(clues().chars().skip(2).map(rest)))
    };
    let grid = joined(&with(["24", "(6)"], String::from), " ");
    assert_has_the_notes(&grid);
    assert_has_the_notes(&grid.replace('.', "0"));
    let section = joined(&with(["24", "6"], |_| String::new()), ",");
    let matrix = rows(&clues()).join("\n");
    assert_has_the_notes(&format!("[Puzzle]\n{matrix}\n[PencilMarks]\n{section}"));
    let lists = with(["[2,4]", "[6]"], |_| "[]".into()).join(",");
    for head in ["", r#""format": "csp-sudoku", "version": 1,"#] {
        for name in ["candidates", "notes"] {
            let puzzle = clues();
            assert_has_the_notes(&format!(
                r#"{{{head} "puzzle": "{puzzle}", "{name}": [{lists}]}}"#
            ));
        }
    }
}

#[test]
fn every_version_of_open_sudoku_is_read() {
    for (name, version, unmarked, first, second) in [
        ("data", 1, "-", "2,4,", "6,"),
        ("data", 2, "0|", "10|", "32|"),
        ("data", 2, "0", "10", "32"),
        ("data", 3, "0", "10", "32"),
        ("cells_data", 4, "0|0", "2|8", "0|32"),
        ("cells_data", 5, "0|0|7", "2|8|1", "32|0|0"),
    ] {
        let cell = |clue| match clue {
            '.' => format!("0|{unmarked}|1|"),
            _ => format!("{clue}|{unmarked}|0|"),
        };
        let rest = String::from_iter(clues().chars().skip(2).map(cell));
        let data = format!("version: {version}&#10;0|{first}|1|0|{second}|1|{rest}");
        assert_has_the_notes(&format!(r#"<opensudoku><game {name}="{data}"/></opensudoku>"#));
    }
}

#[test]
fn one_cell_of_two_digits_among_dots_is_refused() {
    let slip = spaced(&rows(NINE).join("\n")).replacen('7', "17", 1);
    assert!(read(&slip)[0].contains("\"17\" at r1c2"), "{:?}", read(&slip));
}

#[test]
fn a_solo_id_states_its_variant() {
    for (id, variant) in [("3x3:1zzzb", Variant::Classic), ("3x3x:1zzzb", Variant::Diagonal)] {
        assert_eq!(game_of(id).layout().variant(), variant);
    }
}

#[test]
fn a_solution_is_a_record_only_as_a_bare_line() {
    let (clues, solution) = (clues(), solution());
    for between in ["", "\n", "Number of Givens: 36\n"] {
        for indent in ["", " "] {
            let pair = format!("{indent}{clues}\n{between}{indent}{solution}\n");
            assert_eq!(read(&pair.repeat(2)), [clues.as_str(), &solution].repeat(2));
        }
    }
    assert_eq!(read(&format!("{NINE}\n2 puzzles generated in 0.0123 seconds.")), [NINE]);
    let sheet = |line: &str| joined(&Vec::from_iter(line.chars().map(String::from)), ",");
    let both = format!("{}\n{}", sheet(&clues), sheet(&solution));
    assert_eq!(read(&both), [clues.as_str(), &solution]);
    for text in [
        format!("Puzzle\n{clues}\nSolution\n{solution}"),
        format!("{clues}\n{}", rows(&solution).join("\n")),
    ] {
        assert_eq!(read(&text), [clues.as_str()], "{text}");
    }
    for first in [NINE, &solution, &".".repeat(81)] {
        assert_eq!(read(&format!("{first}\n{solution}")), [first, &solution]);
    }
    assert!(read(&format!("{NINE}\nSolution:\n{solution}"))[1].contains("does not fit"));
    let pair = format!("{clues}\n{solution}");
    assert_eq!(read_with(ReadOptions::new().format(Format::Line), pair.as_bytes()).len(), 2);
}

#[test]
fn a_damaged_puzzle_is_never_a_title() {
    for damaged in [
        format!("Easy {}", &NINE[1..]),
        format!("Easy {}", spaced(NINE)),
        format!("{} Easy", rows(NINE).join(" ")),
        format!("https://example.org/?bd={}", &NINE[1..]),
        "Easy 1..4.4....2.3..".into(),
    ] {
        let records = read(&format!("Puzzles of 2024-01-02 10:20:30\n{NINE}\n{damaged}\n{NINE}"));
        assert!(records.len() == 3 && records[1].starts_with("line 3"), "{damaged}: {records:?}");
    }
}

#[test]
fn a_json_name_given_twice_loses_no_puzzle() {
    let twice = |name| read(&format!(r#"{{"{name}": "{NINE}", "{name}": "{}"}}"#, clues()));
    assert!(twice("puzzle")[0].contains("\"puzzle\" is given twice"));
    assert_eq!(twice("easy"), [NINE.into(), clues()]);
}
