//! Lines whose parts have equal totals.

use crate::sudoku::Cell;
use crate::sudoku::rules::{Condition, Ends, Form, Hue, Kind, Look, Stroke, Value};

/// Each visit to a region has the same total. Cells in no region are skipped.
pub static REGION_SUM_LINE: Kind = Kind {
    name: "region sum line",
    key: "regionsumline",
    form: Form::Line,
    value: Value::None,
    look: Look::Line(Stroke::Cored, Ends::Bare, Hue::Blue),
    rule: |_| {
        "Heavy borders cut a region sum line into pieces that all have the same total.".into()
    },
    conditions: |clue, rules| {
        let mut cells = clue.cells().to_vec();
        cells.retain(|&cell| rules.region_of(cell).is_some());
        all_equal(cells.chunk_by(|&a, &b| rules.region_of(a) == rules.region_of(b)).collect())
    },
};

/// Pairs equally far from the middle have one total, which a middle cell holds.
pub static ZIPPER_LINE: Kind = Kind {
    name: "zipper line",
    key: "zipperline",
    form: Form::Line,
    value: Value::None,
    look: Look::Line(Stroke::Toothed, Ends::Bare, Hue::Purple),
    rule: |_| {
        "Pairs equally far from the middle of a zipper line have the same total. If it has a middle cell, that holds the total.".into()
    },
    conditions: |clue, _| {
        let (cells, half) = (clue.cells(), clue.cells().len() / 2);
        let pairs =
            Vec::from_iter((0..half).map(|place| [cells[place], cells[cells.len() - 1 - place]]));
        let middle = (cells.len() % 2 == 1).then(|| &cells[half..=half]);
        all_equal(middle.into_iter().chain(pairs.iter().map(|pair| &pair[..])).collect())
    },
};

/// Compares each part with the shortest, whose total is known the soonest.
fn all_equal(mut parts: Vec<&[Cell]>) -> Vec<Condition> {
    parts.sort_by_key(|part| part.len());
    parts.iter().skip(1).map(|part| Condition::equal_sums(part, parts[0])).collect()
}
