use std::io::ErrorKind;

use proptest::prelude::*;

use super::*;
use crate::sudoku::Variant;

const MAX_GRID: usize = 1 << 20;

const SMALL: &str = "1..4.4....2.3...";
const FLAT: &str = "[1,0,0,4,0,4,0,0,0,0,2,0,3,0,0,0]";
const NESTED: &str = "[[1,0,0,4],[0,4,0,0],[0,0,2,0],[3,0,0,0]]";

/// Gives one byte at a time, and times out before each.
struct Halting<'a>(&'a [u8], bool);

impl Read for Halting<'_> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        self.1 = !self.1;
        if self.1 { Err(ErrorKind::TimedOut.into()) } else { self.0.read(&mut out[..1]) }
    }
}

/// Each record as a line of digits or a message.
fn shown(source: impl Read) -> Vec<String> {
    let show = |record: Record| match record.puzzle {
        Ok(puzzle) => puzzle.grid.line(Default::default()).to_string(),
        Err(error) => error.to_string(),
    };
    ReadOptions::new().read(source).flatten().map(show).collect()
}

fn filled(template: &str) -> String {
    template.replace("SMALL", SMALL).replace("FLAT", FLAT).replace("NESTED", NESTED)
}

#[test]
fn documents_of_each_kind_give_their_puzzles() {
    for (count, template) in [
        (1, "FLAT"),
        (1, "```json\nNESTED\n```\n"),
        (1, "\r\n NESTED"),
        (1, "// one\n[[1,null,-1,4.0], ['','4','.',None],\n\t[0,0,2,0],[3,0,0,0,],]"),
        (1, "['1..4', '.4..', '..2.', '3...']"),
        (1, "[1,0,0,4]\n[0,4,0,0]\n[0,0,2,0]\n[3,0,0,0]"),
        (1, r#"["1..4", ".4..", "..2.", "3..."]"#),
        (
            1,
            r#"{"clues": 5, "Puzzle": "SMALL", "solution": null, "steps": [{"grid_state": FLAT}]}"#,
        ),
        (1, r#"{"puzzle": "................", "transformed": "SMALL"}"#),
        (1, r#"{"values": {"0": 1, "3": 4, "5": 4, "10": 2, "12": 3}, "size": 2}"#),
        (2, "FLAT\nFLAT\n"),
        (2, "[FLAT, FLAT]"),
        (2, "[NESTED, NESTED]"),
        (2, r#"["SMALL", "SMALL"]"#),
        (2, "{\"board\": NESTED}\r{\"grid\": FLAT}"),
        (2, r#"{"tags": ["a"], "data": {"easy": [{"value": NESTED}], "hard": [NESTED]}}"#),
        (
            2,
            "<opensudoku><!-- <game/> --><game data='SMALL'/><game data='SMALL'></game></opensudoku>",
        ),
    ] {
        let text = filled(template);
        assert_eq!(shown(text.as_bytes()), vec![SMALL; count], "{text}");
        assert_eq!(shown(Halting(text.as_bytes(), false)), vec![SMALL; count], "{text}");
    }
}

#[test]
fn errors_name_the_place_and_the_cause() {
    let deep = format!("{}1{}", "{\"a\":".repeat(99), "}".repeat(99));
    let deep_list = "[".repeat(50_000) + "1,1" + &"]".repeat(50_000);
    for (template, expected) in [
        ("[[1,0,0,4],\n[0,4,0],\n[0,0,2,0],[3,0,0,0]]", &["line 2: row 2 has 3 cells"][..]),
        ("[[1,0,0,4],\n[0,[4],0,0],[0,0,2,0],[3,0,0,0]]", &["line 2: each cell must be"]),
        (
            "[[1,0,0,4],\r\n[0,4 0,0],\r\n[0,0,2,0],\r\n[3,0,0,0]\r\n]",
            &["line 2: this is not valid JSON at column 6: expected `,`"],
        ),
        ("{'grid': FLAT}\nFLAT", &["line 1: this is not valid JSON at column 2: write \"", SMALL]),
        (r#"{"a": None}"#, &["line 1: this is not valid JSON at column 7: write null"]),
        ("{\"a\": 1,\n}", &["line 2: this is not valid JSON at column 1: remove the comma"]),
        ("[1, // one\n0]", &["line 1: this is not valid JSON at column 5: remove the comment"]),
        (
            " {\"a\" 1}\n {\"b\": 2,\n FLAT",
            &["line 1: this is not", "line 2: the JSON that", SMALL],
        ),
        (&deep_list, &["line 1: JSON is nested past the limit of 32"]),
        ("{\"grid\": [1,\n{\"grid\": FLAT}", &["line 1: the JSON that starts here is cut", SMALL]),
        (
            "{\"grid\": \"1\n{\"grid\": FLAT}",
            &["line 1: this is not valid JSON at column 12: a string is not closed", SMALL],
        ),
        ("{\"puzzle\": null}\nFLAT", &["line 1: this object has no grid", SMALL]),
        (r#"{"grid": FLAT, "variant": "killer"}"#, &["line 1: the variant is"]),
        (r#"{"format": "csp-sudoku", "version": 4}"#, &["line 1: only versions 1 to 3"]),
        (&deep, &["line 1: JSON is nested past the limit of 32"]),
        ("<html>", &["line 1: the only XML"]),
        ("<opensudoku>\r\n<game data='SMALL'/>\r\n<ga", &[SMALL, "line 3: the XML is cut short"]),
        ("\x07\0\x05\0\0\0", &["line 1: a saved game has 450 bytes, but this has 6"]),
    ] {
        let found = shown(filled(template).as_bytes());
        let agrees = found.iter().zip(expected).all(|(found, start)| found.starts_with(start));
        assert!(agrees && found.len() == expected.len(), "{template}: {found:?}");
    }
}

#[test]
fn a_json_line_that_is_cut_anywhere_harms_only_itself() {
    for line in ["FLAT", "NESTED", r#"{"tags": ["a", null], "b": {"c": 1}, "grid": NESTED}"#] {
        let line = filled(line);
        for cut in 1..line.len() {
            for after in 1..=3 {
                let rest = format!("{line}\n").repeat(after);
                let found = shown(format!("{line}\n{}\n{rest}", &line[..cut]).as_bytes());
                assert!(found[1].starts_with("line 2: "), "{}: {found:?}", &line[..cut]);
                assert_eq!(found[2..], vec![SMALL; after], "{}", &line[..cut]);
            }
        }
    }
}

#[test]
fn a_slip_in_a_value_of_many_lines_is_one_error() {
    for value in [
        "[[1,0 0,4],\n[0,4,0,0],\n[0,0,2,0],\n[3,0,0,0]]",
        "{\n  \"grid\": [\n    [1, 0 0],\n    [0, 4]\n  ],\n  \"id\": 1\n}",
        "{\"grid\" FLAT}",
        "no JSON,",
    ] {
        let found = shown(filled(&format!("FLAT\n{value}\n{{\"grid\": FLAT}}")).as_bytes());
        assert!(found.len() == 3 && found[1] != SMALL && found[2] == SMALL, "{found:?}");
    }
}

#[test]
fn a_json_line_is_answered_before_more_is_read() {
    struct Unread;
    impl Read for Unread {
        fn read(&mut self, _: &mut [u8]) -> io::Result<usize> {
            panic!("the reader waits for more")
        }
    }
    for line in ["NESTED", r#"{"grid": FLAT}"#, "['SMALL']"] {
        let text = filled(line);
        let mut reader = ReadOptions::new().read(text.as_bytes().chain(Unread));
        assert!(reader.next().unwrap().unwrap().puzzle.is_ok(), "{line}");
    }
}

#[test]
fn json_without_a_puzzle_is_one_error() {
    let feature = format!(r#"{{"geometry": {{"coordinates": [{:?}]}}}}"#, [[12.25, 47.75]; 9]);
    for (text, start) in [
        (format!(r#"{{"features": [{feature}, {feature}]}}"#), "this JSON has no sudoku"),
        (r#"[{"a": 1}, {"a": 2}]"#.into(), "this JSON has no sudoku"),
        ("{\"a\": 1}\n".repeat(10_001), "the start of this JSON has no sudoku"),
    ] {
        let found = shown(text.as_bytes());
        assert!(found.len() == 1 && found[0].starts_with(&format!("line 1: {start}")), "{found:?}");
    }
    assert_eq!(shown(filled("{}\n{}\nFLAT\n{}").as_bytes()).len(), 4);
}

#[test]
fn what_is_no_text_is_refused_once() {
    for format in [Format::Auto, Format::Json, Format::OpenSudoku] {
        let mut reader = ReadOptions::new().format(format).read(&b"\x01\x02\xff"[..]);
        assert!(reader.next().unwrap().is_err() && reader.next().is_none(), "{format:?}");
    }
}

/// Such a grid, with 0 for its empty cells, looks like a full one that counts from 0.
#[test]
fn a_10x10_that_lacks_only_its_tens_keeps_its_digits() {
    let value = |row: u8, column: u8| (5 * row + row / 2 + column) % 10;
    let rows = Vec::from_iter((0..10).map(|r| Vec::from_iter((0..10).map(|c| value(r, c)))));
    let values = rows.concat();
    let filled = values.iter().enumerate().filter(|cell| *cell.1 > 0);
    let indexed = Vec::from_iter(filled.map(|(index, value)| format!("\"{index}\": {value}")));
    let ours = r#""format": "csp-sudoku", "version": 1, "box": [2, 5]"#;
    for members in [
        format!(r#"{ours}, "puzzle": {rows:?}"#),
        format!(r#"{ours}, "puzzle": {:?}, "board": {rows:?}"#, [[0; 10]; 10]),
        format!(r#""size": 10, "values": {{{}}}"#, indexed.join(", ")),
    ] {
        let text = format!("{{{members}}}");
        let record = ReadOptions::new().read(text.as_bytes()).next().unwrap().unwrap();
        assert_eq!(record.puzzle.unwrap().position().grid().values(), values, "{text}");
    }
}

#[test]
fn an_object_states_its_best_rating() {
    for (members, expected) in [
        (r#""difficulty": "hard", "se": 7.10, "level": 5"#, Some("7.10")),
        (r#""se": 9.5, "se_capped": true"#, Some("9.5+")),
        (r#""se": 1.2, "rating": "12""#, Some("12")),
        (r#""rating": null, "level": 3, "difficulty": "easy""#, Some("easy")),
        (r#""rating": {"stars": 4}, "score": 310"#, Some("310")),
        (r#""clues": 5"#, None),
    ] {
        let text = format!(r#"{{"puzzle": "{SMALL}", {members}}}"#);
        let record = ReadOptions::new().read(text.as_bytes()).next().unwrap().unwrap();
        assert_eq!(record.puzzle.unwrap().stated_rating(), expected, "{text}");
    }
}

#[test]
fn a_long_list_is_streamed() {
    let item = filled(&format!("{{\"grid\": FLAT, \"name\": \"{}\"}},\n", "n".repeat(1000)));
    let text = format!("[{}]", item.repeat(3000).trim_end_matches([',', '\n']));
    let mut reader = ReadOptions::new().read(text.as_bytes());
    assert!(reader.next().is_some() && reader.offset() < text.len() as u64 / 2);
    assert!(
        reader.map(|it| it.unwrap()).map(|it| it.puzzle.map(|_| it.line)).eq((2..=3000).map(Ok))
    );
}

#[test]
fn a_long_list_that_is_damaged_says_so_after_its_puzzles() {
    let items = format!("\"{SMALL}\",{}\n", " ".repeat(MAX_GRID / 2)).repeat(3);
    for (end, said) in [("", "line 1: the JSON that starts here is cut"), ("\"1\n]", "stops here")]
    {
        let found = shown(format!("[{items}{end}").as_bytes());
        assert!(
            found.len() == 4 && found[..3] == [SMALL; 3] && found[3].contains(said),
            "{found:?}"
        );
    }
}

#[test]
fn a_large_value_gives_its_puzzles_or_one_message() {
    let (count, gap) = (100, format!(",\n{}", " ".repeat(MAX_GRID / 90)));
    for (item, list) in
        [("FLAT", "puzzles"), (r#"{"id": 1, "grid": FLAT}"#, "data"), ("NESTED", "puzzle")]
    {
        let items = vec![filled(item); count].join(&gap);
        let text = format!(r#"{{"{list}": [{items}], "variant": "diagonal"}}"#);
        let records = ReadOptions::new().read(text.as_bytes()).map(Result::unwrap);
        let found = records.map(|it| (it.line, it.puzzle.unwrap().grid.layout().variant()));
        assert!(found.eq((1..=count as u64).map(|line| (line, Variant::Diagonal))), "{item}");
    }
    for (text, expected) in [
        (format!(r#"{{"puzzle": [{}0]}}"#, "0,".repeat(MAX_GRID)), "far too many cells"),
        (format!("{{{}}}", r#""":0,"#.repeat(1_000_000) + r#""":0"#), "limit of 1000000 members"),
    ] {
        let found = shown(text.as_bytes());
        assert!(found.len() == 1 && found[0].contains(expected), "{found:?}");
    }
}

proptest! {
    #[test]
    fn no_bytes_make_a_document_panic(
        text in r#"(\[|\]|\{|\}|,|:|"|'|\\|\n|0|7|99|None|é|FLAT|NESTED|"SMALL"|\{"(board|puzzle|candidates|box|values)":|<opensudoku>|<game data=|/>){0,20}"#,
        bytes in prop::collection::vec(any::<u8>(), 0..3),
    ) {
        let bytes = [filled(&text).into_bytes(), bytes].concat();
        for format in [Format::Auto, Format::Json, Format::OpenSudoku, Format::SavedBinary] {
            prop_assert!(ReadOptions::new().format(format).read(&bytes[..]).nth(bytes.len() + 1).is_none());
        }
    }
}
