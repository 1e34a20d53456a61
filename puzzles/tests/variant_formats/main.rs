//! Puzzles with custom rules, in each format that holds them.

mod fpuzzles;
mod links;
mod round_trip;
mod solo;
mod sukaku;

use csp_puzzles::sudoku::{Notation, Puzzle, ReadOptions, Writer};

fn records(text: &str, options: ReadOptions) -> Vec<Result<Puzzle, String>> {
    let records = options.read(text.as_bytes()).map(|record| record.unwrap().puzzle);
    records.map(|puzzle| puzzle.map_err(|error| error.to_string())).collect()
}

#[track_caller]
fn read(text: &str) -> Puzzle {
    let [record] = records(text, ReadOptions::new()).try_into().unwrap();
    record.unwrap()
}

#[track_caller]
fn assert_refused(text: &str, cause: &str) {
    let records = records(text, ReadOptions::new());
    assert!(
        matches!(&records[..], [Err(error)] if error.contains(cause)),
        "{text:.300}\n{records:?}"
    );
}

fn write(puzzle: &Puzzle, notation: Notation) -> String {
    let (mut writer, mut bytes) = (Writer::new(notation), Vec::new());
    writer.write_from(&puzzle.game(), puzzle, &mut bytes).unwrap();
    writer.finish(&mut bytes);
    String::from_utf8(bytes).unwrap()
}

/// A 4x4 f-puzzles object with these `members`, whose first cell has those of `cell`.
fn object(cell: &str, members: &str) -> String {
    let (row, comma) = ("[{},{},{},{}]", if members.is_empty() { "" } else { "," });
    format!(
        r#"{{"size":4,"grid":[[{{{cell}}},{{}},{{}},{{}}],{row},{row},{row}]{comma}{members}}}"#
    )
}

fn clues(puzzle: &Puzzle) -> Vec<String> {
    puzzle.grid.layout().rules().clues().iter().map(ToString::to_string).collect()
}
