//! A grid of pencil marks, as a puzzle or as a game.

use csp_puzzles::sudoku::{Grid, Notation, ReadOptions, Solver, Status, Variant};

use crate::{read, records, write};

const PUZZLE: &str =
    ".7.2.4..8.6...13.2....5.97....9..235.........734..2....56.7....4.36...9.9..8.3.5.";
const SOLUTION: &str =
    "379264518865791342241358976618947235592136487734582169156479823483625791927813654";

/// 729 characters, in which each cell has its true digit. Unless it is `lone`, it has a 1 too.
fn places(is_lone: impl Fn(usize) -> bool) -> String {
    let cell = |(index, digit): (usize, char)| {
        let other = if digit == '1' { '2' } else { '1' };
        let is_marked = |place| place == digit || (place == other && !is_lone(index));
        String::from_iter(('1'..='9').map(|place| if is_marked(place) { place } else { '.' }))
    };
    SOLUTION.char_indices().map(cell).collect()
}

#[test]
fn marks_are_clues_where_the_lone_digits_are_no_puzzle() {
    for lone in [0, 3, 20] {
        let sukaku = read(&places(|index| index < lone));
        assert_eq!((sukaku.grid.filled().count(), sukaku.progress()), (lone, None));
        let answer = Solver::new().solution_limit(100).keep(100).solve(&sukaku.grid);
        let is_true = |it: &Grid| it.line(sukaku.alphabet).to_string() == SOLUTION;
        assert!(answer.count() < 100 && answer.solutions().iter().any(is_true));

        assert_eq!(Notation::Candidates.losses(&sukaku.game(), sukaku.alphabet), []);
        assert_eq!(read(&write(&sukaku, Notation::Candidates)), sukaku);
    }
}

#[test]
fn the_marks_of_a_proper_puzzle_are_a_game() {
    let game = read(&places(|index| PUZZLE.as_bytes()[index] != b'.'));
    assert_eq!((&game.grid, game.progress().is_some()), (&read(PUZZLE).grid, true));
    assert_eq!(Solver::new().solve(&game.grid).status(), Status::Unique);
}

#[test]
fn so_are_marks_with_an_entry_and_those_on_a_board() {
    let marks = "12 12 34 34\n34 34 12 12\n12 12 34 34\n34 34 12 12";
    let variant =
        |text: &str, options| records(text, options)[0].clone().unwrap().grid.layout().variant();
    assert_eq!(variant(marks, ReadOptions::new()), Variant::Custom);
    assert_eq!(variant(marks, ReadOptions::new().board()), Variant::Classic);
    assert_eq!(variant(&marks.replacen("12", "u1", 1), ReadOptions::new()), Variant::Classic);
    assert_eq!(variant(&marks.replacen("12", ".", 1), ReadOptions::new()), Variant::Classic);
}

#[test]
fn marks_stay_as_written_beside_a_given() {
    let sukaku =
        read("1 23 123 1234\n1234 1234 1234 1234\n1234 1234 1234 1234\n1234 1234 1234 1234");
    let layout = sukaku.grid.layout();
    assert_eq!(format!("{:?}", layout.allowed(layout.cells()[2])), "{1, 2, 3}");
}
