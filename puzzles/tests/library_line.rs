//! Games in progress, read from HoDoKu's library lines and written as them.

use csp_puzzles::sudoku::{
    Alphabet, Candidate, Grid, Layout, Position, Puzzle, ReadOptions, Shape, Variant,
};
use proptest::prelude::*;

fn read(options: ReadOptions, text: &str) -> Vec<Result<Puzzle, String>> {
    let records = options.read(text.as_bytes());
    records.map(|record| record.unwrap().puzzle.map_err(|error| error.to_string())).collect()
}

#[test]
fn entries_and_struck_candidates_stay_apart_from_the_givens() {
    let text = "1.....2..3.....4\r\n :0003-1:3:1+2....2..3.....4:413 421::314:\r\n1.....2..3.....4";
    let puzzles: Vec<Puzzle> = read(ReadOptions::new(), text).into_iter().flatten().collect();
    assert!(puzzles.len() == 3 && puzzles.iter().all(|puzzle| puzzle.grid == puzzles[0].grid));
    let line = |puzzle: &Puzzle| puzzle.position().library_line(puzzle.alphabet).unwrap();
    assert_eq!(line(&puzzles[1]), ":0000:x:1+2....2..3.....4:413 421::");
    assert_eq!(line(&puzzles[2]), ":0000:x:1.....2..3.....4:::");
}

#[test]
fn a_bad_line_is_one_error_that_names_the_cause() {
    for (fields, cause) in [
        ("1+.....2..3.....4:::", "the + at r1c2"),
        ("1++2....2..3.....4:::", "the + at r1c2"),
        ("1.....2..3.....4+:::", "the + after the last cell"),
        ("1.....2..3.....4:512::", "\"512\" is not a candidate"),
        ("1.....2..3.....4:151::", "\"151\""),
        ("1.....2..3.....4:110::", "\"110\""),
        ("1.....2..3.....4:é1::", "\"é1\""),
        ("1.....2..3.....4:12::", "\"12\""),
        ("1.....2..3....4:::", "15 cells"),
        (":::", "0 cells"),
    ] {
        let records = read(ReadOptions::new(), &format!(":0000:x:{fields}"));
        assert!(matches!(&records[..], [Err(error)] if error.contains(cause)), "{records:?}");
    }
}

proptest! {
    #[test]
    fn a_written_position_reads_back(
        side in prop::sample::select(vec![4, 6, 9, 16]),
        moves in prop::collection::vec((0..3, 0..256_usize, 0..16_usize), 0..60),
    ) {
        let shape = Shape::with_side(side).unwrap();
        let of_kind = |wanted| moves.iter().filter(move |one| one.0 == wanted).map(|one| {
            let digit = shape.digits().iter().nth(one.2 % side).unwrap();
            Candidate::new(shape.cell_at(one.1 % shape.cell_count()).unwrap(), digit)
        });
        let mut givens = Grid::empty(Layout::of(shape, Variant::Classic));
        of_kind(0).for_each(|given| givens.set(given.cell, Some(given.digit)));
        let mut position = Position::new(&givens);
        of_kind(1).for_each(|entry| position.place(entry));
        of_kind(2).for_each(|struck| position.eliminate(struck));

        let line = position.library_line(Alphabet::default()).unwrap();
        // A few clues do not settle the alphabet.
        let puzzle = read(ReadOptions::new().alphabet(Alphabet::default()), &line).remove(0).unwrap();
        prop_assert_eq!(puzzle.position(), position);
    }
}
