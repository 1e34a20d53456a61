//! One puzzle in the many ways that spreadsheets save it, and the ways that they damage it.

use proptest::prelude::*;
use proptest::sample::select;

use crate::sudoku::ReadOptions;

const NINE: &str =
    ".7.2.4..8.6...13.2....5.97....9..235.........734..2....56.7....4.36...9.9..8.3.5.";

fn solution() -> String {
    let puzzle = ReadOptions::new().read(NINE.as_bytes()).next().unwrap().unwrap().puzzle.unwrap();
    let answer = crate::sudoku::Solver::new().solve(&puzzle.grid);
    answer.solutions()[0].line(puzzle.alphabet).to_string()
}

/// Each record as its line, or as its error.
fn read(text: &str) -> Vec<String> {
    let records = ReadOptions::new().read(text.as_bytes()).map(|r| match r.unwrap().puzzle {
        Ok(puzzle) => puzzle.grid.line(puzzle.alphabet).to_string(),
        Err(error) => error.to_string(),
    });
    records.collect()
}

fn cells(line: &str, empty: &str) -> Vec<String> {
    line.chars().map(|c| if c == '.' { empty.into() } else { c.into() }).collect()
}

fn rows(line: &str, empty: &str) -> Vec<String> {
    cells(line, empty).chunks(line.len().isqrt()).map(|row| row.join(",")).collect()
}

fn each(line: &str, change: impl Fn(usize, &str) -> String) -> String {
    let rows = rows(line, "");
    rows.iter().enumerate().map(|(index, row)| change(index, row) + "\n").collect()
}

#[track_caller]
fn reads_as(text: &str, expected: &[&str]) {
    for separator in [",", ";", "\t"] {
        let text = text.replace(',', separator);
        assert_eq!(read(&text), expected, "{text}");
    }
}

#[track_caller]
fn refuses(text: &str, message: &str) {
    let found = read(text);
    assert!(found.len() == 1 && found[0].contains(message), "{text}\n{found:?}");
}

#[test]
fn a_grid_is_found_among_titles_headings_and_empty_space() {
    let top_empty = format!("{}{}", ".".repeat(9), &NINE[9..]);
    let bottom_empty = format!("{}{}", &NINE[..72], ".".repeat(9));
    let in_order = "123456789".to_owned() + ".4......." + &".".repeat(62) + "1";
    for line in [NINE, &top_empty, &bottom_empty, &in_order, "1..4.4....2.3..1"] {
        let side = line.len().isqrt();
        let plain = each(line, |_, row| row.into());
        let labels =
            |label: fn(usize) -> String| (0..side).map(label).collect::<Vec<_>>().join(",");
        let (numbers, letters) =
            (labels(|at| (at + 1).to_string()), labels(|at| char::from(b'A' + at as u8).into()));
        for text in [
            plain.clone(),
            rows(line, "0").join("\n"),
            rows(line, "\".\"").join("\n\n"),
            format!("sep=,\nMonday's puzzle,,,\n{plain}"),
            format!("{letters}\n{plain}"),
            format!("{}\n{plain}", labels(|at| at.to_string())),
            format!(",{numbers}\n{}", each(line, |at, row| format!("{},{row}", at + 1))),
            each(line, |at, row| format!("Row {},{row}", at + 1)),
            format!("{plain}\nFrom the paper,,\n"),
        ] {
            reads_as(&text, &[line]);
        }
        reads_as(&plain.repeat(30), &[line; 30]);
        reads_as(&format!("{plain}\n").repeat(30), &[line; 30]);
    }
    let plain = each(NINE, |_, row| row.into());
    reads_as(&each(NINE, |_, row| row.trim_end_matches(',').into()), &[NINE]);
    reads_as(&each(NINE, |_, row| format!("{row},")), &[NINE]);
    reads_as(&format!("1,2,3,4,5,6,7,8,9\n{plain}"), &[NINE]);
    reads_as(&format!(",,,,,,,,,\n{}", each(NINE, |_, row| format!(",{row}"))), &[NINE]);
    reads_as(&format!("{plain},,,,,,,,\n").repeat(30), &[NINE; 30]);
}

#[test]
fn a_grid_that_does_not_add_up_is_refused() {
    let with =
        |row: usize, text: &str| each(NINE, |at, old| if at == row { text } else { old }.into());
    refuses(&with(1, ",6,,,1,3,,2"), "line 2: row 2 has 8 cells");
    refuses(&with(1, ",6,,,,,1,3,,2"), "line 2: row 2 has 10 cells");
    refuses(&with(1, ",6,,,,10,3,,2"), "\"10\" at r2c6");
    refuses(&rows(NINE, "0")[..8].join("\n"), "ends after 8 rows");
    refuses(&format!("{}1,,,,,,,,\n", with(9, "")), "no 9x9 grid");
    refuses(
        &format!(",,,,,,,,\n{}", each(&format!("{:.<81}", "1.......9"), |_, r| r.into())),
        "edge",
    );
}

#[test]
fn the_puzzle_is_found_by_its_header_or_its_shape() {
    let (p, s, zeros) = (NINE, solution(), NINE.replace('.', "0"));
    let names: Vec<_> = (0..81).map(|at| format!("r{}c{}", at / 9 + 1, at % 9 + 1)).collect();
    let (wide, wide_solution) = (cells(p, "").join(","), cells(&s, "").join(","));
    for (header, row) in [
        ("source,question,answer,rating\n", format!("puzzles0_kaggle1,{p},{s},7")),
        ("My puzzles,,\n,,\nSolution,Puzzle ID,PUZZLE\n", format!("{s},1,{zeros}")),
        ("Nr,Rätsel,Lösung\n", format!("1,\"{p}\",\"{s}\"")),
        ("#,puzzle\n", format!("#1,=\"{zeros}\"")),
        ("note,puzzle\n", format!("\"two\n\"\"lines\"\", even\",{p}")),
        ("puzzle,solutions\n", format!("{p},1")),
        ("quizzes,solutions\n", format!("{p},4.15238E+80")),
        ("quizzes\n", format!("'{zeros}")),
        ("", format!("{s},{p}")),
        ("", format!("1234567890123456,{p},{s},")),
        ("", wide.clone()),
        ("", format!("{wide_solution},{wide}")),
        (&format!("id,{},level\n", names.join(",")), format!("7,{wide},3")),
    ] {
        let again = header.lines().last().unwrap_or_default();
        reads_as(&format!("{header}{row}\n,,\n\n{row}\n{again}\n{row}"), &[p; 3]);
    }
    reads_as("puzzle,level\n1..4.4....2.3..1,easy", &["1..4.4....2.3..1"]);
    reads_as("1,,,4,,4,,,,,2,,3,,,1", &["1..4.4....2.3..1"]);
}

#[test]
fn a_record_carries_its_solution_and_rating() {
    let text = format!("rating,answer,question\n12,{},{NINE}", solution());
    let puzzle = ReadOptions::new().read(text.as_bytes()).next().unwrap().unwrap().puzzle.unwrap();
    assert_eq!(puzzle.stated_solution().unwrap().line(puzzle.alphabet).to_string(), solution());
    assert_eq!(puzzle.stated_rating(), Some("12"));
}

#[test]
fn a_bad_row_is_named_and_its_neighbours_are_read() {
    let (p, s, zeros) = (NINE, solution(), NINE.replace('.', "0"));
    for (row, message) in [
        (format!("a,4.05031E+80,{s}"), "spreadsheet rounded"),
        (format!("a,{:0<80},{s}", &zeros[1..16]), "spreadsheet rounded"),
        (format!("a,{},{s}", &zeros[1..]), "80 cells, but the grid has 81; a spreadsheet"),
        (format!("a,,{s}"), "no puzzle in column 2"),
        (format!("#N/A,,{s}"), "no puzzle in column 2"),
        (format!("a,{p},{}", s.replace('7', "x").replace('1', "7").replace('x', "1")), "r1c2"),
        (format!("a,{p},7{}", &s[1..]), "same digit at r1c1 and r1c2"),
        (format!("a,{p},{}", &s[1..]), "solution in column 3"),
        (format!("\"a,{p},{s}"), "quotation mark"),
        ("cut sh".into(), "no puzzle in column 2"),
    ] {
        let found = read(&format!("name,puzzle,solution\nb,{p},{s}\n{row}\nc,{p},{s}"));
        assert!(found[1].starts_with("line 3: ") && found[1].contains(message), "{found:?}");
        assert_eq!([&found[..1], &found[2..]], [[p], [p]]);
    }
    refuses("source,question,answer,rating\n", "line 1: there is a header, but no puzzle");
    refuses("quizzes;solutions\n4,05031E+80;4,15238E+80", "spreadsheet rounded");
    refuses(&format!("{p},{p}"), "columns 1 and 2");
}

#[test]
fn a_hash_or_a_percent_sign_is_data() {
    let p = NINE;
    for header in ["", "name,puzzle\n", "# name,puzzle\n"] {
        reads_as(&format!("{header}#a,{p}\n# 2,{p}\n# a note, no row\n%c,{p}\n#,{p}"), &[p; 4]);
    }
    let found = read(&format!("name,puzzle\n#a,\nb,{p}"));
    assert!(found.len() == 2 && found[0].contains("no puzzle in column 2"), "{found:?}");
}

#[test]
fn a_header_is_no_record_and_a_record_no_header() {
    let p = NINE;
    for header in ["0,1,2", "a,b,c", "id,p,r", ",0,1", "x,data,y"] {
        reads_as(&format!("{header}\n7,{p},easy"), &[p]);
    }
    for row in ["Monday,,easy", "Hard puzzle,,easy", "Sudoku 5,12345,easy", "1,,5"] {
        for (above, count) in [(String::new(), 2), (format!("name,puzzle,level\na,{p},easy\n"), 3)]
        {
            let found = read(&format!("{above}{row}\nb,{p},hard"));
            assert!(
                found.len() == count && found[count - 2].starts_with("line"),
                "{row} {found:?}"
            );
        }
    }
}

proptest! {
    #[test]
    fn no_table_makes_the_reader_panic(
        parts in prop::collection::vec(select(vec![
            ",", ",", ",,,,", ";", "\t", "\n", "\n", "\"", "1", "2", "0", "12", "A", "r1", "#", "é",
            "puzzle", "solution", "sep=", "1,2,3,4\n", "1,,,\n", ",,,\n", "4E+80", NINE,
        ]), 0..80),
    ) {
        let text = parts.concat();
        prop_assert!(read(&text).len() <= text.lines().count());
    }
}
