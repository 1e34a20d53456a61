use proptest::prelude::*;

use super::*;
use crate::futoshiki::tests::random_puzzle;
use crate::futoshiki::{Emphasis, Generator};
use crate::random::Random;

const ID: &str = "3:0,0L,0DL,3,0,0,0U,0,0,";

/// Each record as a game ID, or as its error.
fn read(text: &str) -> Vec<String> {
    let show = |record: Record| record.puzzle.map_or_else(|e| e.to_string(), |p| p.to_string());
    Reader::new(text.as_bytes()).map(Result::unwrap).map(show).collect()
}

fn five_lines(puzzle: &Puzzle) -> String {
    let side = puzzle.side();
    let lists: [String; 4] = [
        puzzle.givens().map(|(cell, _)| format!("{} ", cell.index(side))).collect(),
        puzzle.givens().map(|(_, value)| format!("{value} ")).collect(),
        puzzle.inequalities().map(|sign| format!("{} ", sign.greater.index(side))).collect(),
        puzzle.inequalities().map(|sign| format!("{} ", sign.less.index(side))).collect(),
    ];
    format!("{side}\n{}\n", lists.join("\n"))
}

proptest! {
    #[test]
    fn any_mix_of_forms_is_read_back(
        seed: u64,
        records in prop::collection::vec((2..13usize, 0..4, "(\n|# note\n){0,2}"), 1..5),
        ending in "\n|\r\n|\r",
    ) {
        let (mut random, mut text, mut expected) = (Random::new(seed, 0), String::new(), Vec::new());
        for (side, form, gap) in records {
            let puzzle = random_puzzle(side, &mut random);
            let drawn = puzzle.drawing().to_string();
            text += &match form {
                0 => format!("{puzzle}\n"),
                1 => five_lines(&puzzle),
                2 if drawn.contains(['<', '>', '^', 'v']) => {
                    drawn.replace(['┌', '─', '┐', '│', '└', '┘'], "")
                }
                _ => drawn,
            };
            text += &gap;
            expected.push(puzzle.to_string());
        }
        prop_assert_eq!(read(&text.replace('\n', &ending)), expected);
    }

    #[test]
    fn no_text_causes_a_panic(text in "([0-3.<>^v:,#UR \t\n\n┌│└─\"-]|2:|\n2\n){0,40}") {
        prop_assert!(read(&text).len() <= text.lines().count());
    }
}

#[test]
fn a_solved_drawing_is_read_as_a_full_grid() {
    let made = Generator::new(5).unwrap().puzzle_at(0);
    for emphasis in [Emphasis::Brackets, Emphasis::Colour] {
        let drawing = made.puzzle.drawing().solved(&made.solution, emphasis);
        let full: Puzzle = drawing.to_string().parse().unwrap();
        assert!(full.cells().all(|cell| full.given(cell) == made.solution.get(cell)));
        assert!(full.inequalities().eq(made.puzzle.inequalities()));
    }
}

#[test]
fn another_layout_is_one_error_and_no_piece_of_it_is_a_puzzle() {
    let grid = "0 0 0 0\n0 3 0 0\n0 0 0 0\n2 0 0 0\n";
    let sudoku =
        "53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79";
    let rows = |gap: &str| {
        let cells = Vec::from_iter(sudoku.chars().map(String::from));
        String::from_iter(cells.chunks(9).map(|row| row.join(gap) + "\n"))
    };
    for text in [
        format!("4 2\n1 1 1 2\n3 4 4 4\n{grid}"),
        format!("{grid}\n1 1 1 2\n3 4 4 4\n"),
        format!("4\n{grid}2\n1 1 1 2\n3 4 4 4\n"),
        format!("4\n{grid}{}", "1 1 > 1 2\n".repeat(4)),
        format!("Givens\n{grid}\nSigns\n{}", "1 1 > 1 2\n".repeat(4)),
        format!("4\n{grid}"),
        format!("{grid}2\n0\n1\n"),
        format!("{sudoku}\n").repeat(100),
        format!("{}\n", sudoku.replace('.', "0")).repeat(12),
        format!("Grid 01\n{0}Grid 02\n{0}", rows("")),
        rows(" "),
        rows("!"),
        format!("Sudoku\n┌───┬───┐\n{}└───┴───┘\n", rows(" ")),
        "Dear reader\n\nhere is\nno puzzle.".into(),
        format!("{}\n", "1 ".repeat(40_000)).repeat(2),
    ] {
        let error = Fault::Layout.at(1).to_string();
        assert_eq!(read(&text), [error.as_str()], "{text}");
        assert_eq!(read(&format!("{text}\n{ID}")), [&error, ID], "{text}");
    }
}

#[test]
fn a_drawing_with_opposed_signs_is_read_back() {
    for id in ["2:0R,0L,0,0,", "2:0,0D,0,0U,"] {
        assert_eq!(read(&id.parse::<Puzzle>().unwrap().drawing().to_string()), [id]);
    }
}

#[test]
fn one_puzzle_is_read_as_people_write_it() {
    for text in [
        "\u{feff} 3de: 0, 0L, 0LD, 3, 0, 0, 0U, 0, 0  # from Monday",
        &format!("https://example.org/unequal.html#{ID}"),
        &format!("name,game_id\nfirst,\"{ID}\"\n"),
        &format!("{{\"puzzle\":\"{ID}\",\"seed\":1}}"),
        "3 # side\n# givens\n3\n3\n1,2, 2\t6\n0;1;5;3",
        "Puzzle 12\nhttps://example.org/12\n\n.<.<.\n    V\n3 _ 0\n∧\n. . .",
        "+-------+\n| .<.<. |\n|     v |\n| 3 . . |\n| ^     |\n| . . . |\n+-------+",
        ".\t<\t.\t<\t.\n\t\t\t\tv\n3\t\t.\t\t.\n^\n.\t\t.\t\t.",
    ] {
        assert_eq!(read(text), [ID], "{text}");
    }
    assert_eq!(read("2\n0\n1"), ["2:1,0,0,0,"]);
    assert_eq!(read("1 2 2 1\n2 1 1 2 multiple"), ["2:1,2,2,1,", "2:2,1,1,2,"]);
}

#[test]
fn a_fault_is_named_with_its_line_and_the_next_record_is_read() {
    for (text, message) in [
        ("2:0,3,0,0", "line 1: the value 3 at r1c2 is out of range: a 2x2 grid has 1 to 2"),
        ("2:0,0,0", "line 1: a 2x2 game ID has 4 cells, but this has 3"),
        ("2:0,0R,0,0", "line 1: r1c2 has no neighbour for its R"),
        ("2:0,0d,0,0", "line 1: expected a number and any of U, R, D and L, but found \"0d\""),
        ("2a:0R,0L,0,0", "line 1: this is a game of Adjacent"),
        ("5de#12345", "line 1: this is a random seed"),
        ("99:0", "line 1: a side of 99 is out of range: use 2 to 32"),
        ("3", "line 1: the side is not followed"),
        ("3\n0\n0\n\n", "line 3: the value 0 at r1c1 is out of range"),
        ("3\n0\n-1\n\n", "line 3: the number -1 is out of range"),
        ("3\n9\n1\n\n", "line 2: cell 9 is out of range: a 3x3 grid has cells 0 to 8"),
        ("3\n0 0\n1 2\n\n", "line 3: r1c1 is given twice, as 1 and as 2"),
        ("3\n0 1\n1\n\n", "line 3: the given cells number 2, but the values number 1"),
        ("3\n\n\n2\n3", "line 5: the inequality r1c3 > r2c1 is between cells that are not neigh"),
        (".<. .\n. .\n. . .", "line 2: the first row has 3 cells, but this one has 2"),
        (".<. .\n. . .\n\n", "line 1: a grid with 3 columns needs 3 rows, but this has 2"),
        (". .\n ^\n. .", "line 2: the ^ at character 2 does not stand between"),
        (". . <\n. .", "line 1: the < at character 5 does not stand between"),
        (".<>.\n. .", "line 1: the > at character 3 does not stand between"),
        ("│ . . │\n│ ^ │\n│ . . │", "line 2: the frame is out of line"),
        (".<.\n. x", "line 2: expected a grid of numbers"),
    ] {
        let records = read(&format!("{text}\n{ID}"));
        assert!(records[0].starts_with(message), "{text}: {records:?}");
        assert_eq!(records[1..], [ID], "{text}");
    }
}
